//! Routes are local and fair: searches share a budget, and a change disturbs only those whose way it touches.

use crate::doors::{joined_points, level};
use crate::stage::*;
use crate::*;
use igra::collision::Aabb;
use igra::collision::{Collider, Shape, World};
use igra::navmesh::{BakeOptions, NavMesh};
use igra::path::WalkOptions;
use igra::random::Random;

fn published(name: &str) -> Option<Grid> {
    let (map, _) = testkit::movingai::published(name)?;
    Some(Grid::new(map.width, map.height, &map.terrain, &GridOptions::default()).unwrap())
}

fn planning(stage: &Stage) -> usize {
    stage.ids().into_iter().filter(|&id| stage.status(id) == AgentStatus::PLANNING).count()
}

#[test]
fn an_edit_at_every_step_starves_no_search() {
    for max_nodes in [8192, 300] {
        let mut stage = Stage::new("edits", cells(96, 96, |x, y| x != 48 || y >= 92));
        stage.crowd = Crowd::new(&options(|o| o.max_nodes = max_nodes)).unwrap();
        stage.grid().set_cells(&[IVec2::new(90, 90)], &[2]).unwrap();
        stage.send(at(44.5, 2.5), 0.5, at(52.5, 2.5), 0.1);
        stage.send(at(5.5, 20.5), 0.5, at(9.5, 20.5), 0.1);
        assert!(stage.run_until(32.0, |stage| {
            let byte = (stage.steps % 2) as u8;
            stage.grid().set_cells(&[IVec2::new(80, 50)], &[byte]).unwrap();
            stage.count(CrowdEventKind::ARRIVED) == 2
        }));
        assert!(stage.events[0].0 < 1.0);
    }
}

#[test]
fn an_army_and_a_short_walk_all_set_off_at_once() {
    let Some(grid) = published("Aftershock") else { return };
    let near = (0..1600).map(|index| at(180.0, 45.0) + at((index % 40 - 20) as f32, (index / 40 - 20) as f32) * 1.3);
    let is_roomy =
        |start: &Vec3| (0..25).all(|at| grid.is_open(grid.cell_at(*start) + IVec2::new(at % 5 - 2, at / 5 - 2)));
    let starts: Vec<_> = near
        .filter(is_roomy)
        .filter(|start| grid.connected(grid.cell_at(*start), IVec2::new(240, 290)))
        .take(400)
        .collect();
    let mut stage = Stage::new("army", Map::Grid(grid, Vec::new()));
    starts.iter().for_each(|&start| _ = stage.send(start, 0.51, at(240.0, 290.0), 3.0));
    let short = stage.send(at(240.5, 290.5), 0.51, at(240.5, 285.5), 0.1);
    stage.run(0.25);
    assert_eq!((starts.len(), planning(&stage)), (400, 0));
    stage.leave = true;
    assert!(stage.run_until(1.0, |stage| stage.crowd.state(short).is_err()));
    assert!(stage.all_arrive(150.0));
    println!("army: {}", stage.time());
}

#[test]
fn a_change_disturbs_only_those_whose_way_it_touches() {
    let Some(mesh) = level("nav_test.obj") else { return };
    let points = joined_points(&mesh, 400, &mut Random::new(2));
    let mut stage = Stage::new("local", Map::Mesh(mesh));
    // A budget this small shows every search.
    points.as_chunks().0.iter().for_each(|&[start, goal]| _ = stage.send(start, 0.3, goal, 0.5));
    assert!(stage.run_until(0.5, |stage| planning(stage) == 0));
    let paths = |stage: &Stage| {
        stage.ids().into_iter().map(|id| stage.crowd.path(id).unwrap().collect()).collect::<Vec<Vec<_>>>()
    };
    let mut twin = Stage::new("local-twin", Map::Mesh(stage.mesh().try_clone().unwrap()));
    twin.crowd.copy_from(&stage.crowd).unwrap();
    let (before, crate_) = (paths(&stage), points[1]);
    stage.crowd.set_area_cost(9, 5.0).unwrap();
    stage.mesh().add_obstacles(&[Shape::cuboid(Vec3::ONE).at(crate_)], &mut [0]).unwrap();
    stage.forget_positions();
    stage.step();
    twin.step();
    let passes = |path: &[igra::navmesh::NavStep]| {
        path.windows(2).any(|leg| {
            (0..=200).any(|part| {
                leg[0].point.lerp(leg[1].point, part as f32 / 200.0).with_y(crate_.y).distance(crate_) < 6.0
            })
        })
    };
    let corners = |path: &[igra::navmesh::NavStep]| path[1..].iter().map(|step| step.point).collect::<Vec<_>>();
    let differ: Vec<_> =
        paths(&stage).iter().zip(paths(&twin)).map(|(own, other)| corners(own) != corners(&other)).collect();
    assert!(differ.contains(&true) && before.iter().zip(differ).all(|(path, differs)| !differs || passes(path)));
    stage.faults.clear();
    twin.faults.clear();
}

#[test]
fn those_sent_behind_a_wall_say_so_and_go_when_it_opens() {
    let mut stage = Stage::new("cut", cells(256, 256, |x, _| x != 128));
    for index in 0..200 {
        stage.send(
            at(110.0 + (index % 10) as f32, 20.0 + 10.0 * (index / 10) as f32),
            0.4,
            at(140.0, 10.0 + index as f32),
            0.3,
        );
    }
    stage.run(6.0);
    assert!(
        stage.count(CrowdEventKind::NO_PATH) == 200 && stage.ids().into_iter().all(|id| stage.position(id).x > 124.0)
    );
    stage.grid().fill(IVec2::new(128, 100), 1, 30, 1).unwrap();
    stage.leave = true;
    assert!(stage.all_arrive(60.0) && stage.count(CrowdEventKind::NO_PATH) == 200);
}

#[test]
fn an_agent_leaves_a_door_that_closes_on_it() {
    let rooms = [([0.0, 0.0, 5.0, 4.0], 0), ([5.0, 0.0, 10.0, 4.0], 1), ([10.0, 0.0, 15.0, 4.0], 0)];
    let mut stage = Stage::new("closing", floors_at(&rooms, 1.0, |point| point));
    let [inside, outside] = [6.0, 1.0].map(|x| stage.send(at(x, 1.0), 0.5, at(14.0, 3.0), 0.1));
    stage.step();
    stage.crowd.set_area_cost(1, 0.0).unwrap();
    stage.run(6.0);
    assert_eq!([inside, outside].map(|id| stage.status(id)), [AgentStatus::ARRIVED, AgentStatus::NO_PATH]);
    assert!(stage.position(outside).x <= 5.0);
}

#[test]
fn one_that_is_built_over_comes_out_on_its_own_side() {
    let mut stage = Stage::new("built-over", cells(40, 20, |x, _| x != 20));
    let id = stage.add(at(19.4, 10.0), 0.5);
    stage.step();
    let saved = stage.crowd.save().unwrap();
    stage.grid().fill(IVec2::new(14, 6), 6, 8, 0).unwrap();
    for _ in 0..2 {
        stage.forget_positions();
        stage.step();
        assert!(stage.position(id).x < 20.0, "{}", stage.position(id));
        stage.crowd = Crowd::load(&saved).unwrap();
    }
    let mut stage = Stage::new("carved-over", floors(&[[0.0, 0.0, 19.5, 20.0], [20.5, 0.0, 40.0, 20.0]]));
    let id = stage.add(at(19.4, 10.0), 0.5);
    stage.step();
    stage.mesh().add_obstacles(&[Shape::cuboid(Vec3::new(3.0, 1.0, 4.0)).at(at(17.0, 10.0))], &mut [0]).unwrap();
    stage.step();
    assert!(stage.position(id).x < 20.0, "{}", stage.position(id));
}

#[test]
fn a_loaded_crowd_needs_its_ground() {
    let mut stage = Stage::new("loaded", cells(4, 4, |_, _| true));
    stage.send(at(1.0, 1.0), 0.5, at(3.0, 3.0), 0.1);
    stage.step();
    let mut loaded = Crowd::load(&stage.crowd.save().unwrap()).unwrap();
    assert!(loaded.step(0.1, Ground::Open).unwrap_err().to_string().contains("saved on a grid"));
    assert_eq!(loaded.save().unwrap(), stage.crowd.save().unwrap());
}

#[test]
fn a_wide_follower_gets_out_of_a_notch() {
    let Some(grid) = published("Aftershock") else { return };
    let (mut field, mut options) = (FlowField::default(), PathOptions::default());
    (options.unit_size, options.snap_radius) = (3, 3);
    field.build(&grid, &[IVec2::new(240, 290)], &options).unwrap();
    let mut stage = Stage::new("notch", Map::Grid(grid, vec![field]));
    let id = stage.add(at(216.9, 119.1), 0.9);
    stage.order(Command::follow(id, 0, 1.0));
    assert!(stage.all_arrive(60.0));
}

#[test]
fn an_agent_wider_than_the_mesh_was_baked_for_takes_the_wide_door() {
    let (mut world, walk) = (World::new(), WalkOptions::default());
    let walls = [
        ([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]),
        ([-0.5, 0.0, 1.1], [0.5, 3.0, 12.0]),
        ([-0.5, 0.0, -20.0], [0.5, 3.0, -1.1]),
    ];
    for bounds in walls.map(|(low, high)| Aabb::new(low.into(), high.into())) {
        world
            .add_one(Collider::fixed(Shape::cuboid(bounds.half_extents()).at(bounds.min.midpoint(bounds.max))))
            .unwrap();
    }
    let mesh =
        NavMesh::bake(&world, &Aabb::around(Vec3::ZERO, Vec3::splat(20.0)), &walk, &BakeOptions::default()).unwrap();
    let mut stage = Stage::new("wide", Map::Mesh(mesh));
    let ids = [(0.5, -5.0), (1.5, -10.0)].map(|(radius, x)| stage.send(at(x, 0.0), radius, at(-x, 0.0), 0.1));
    let mut farthest = [0.0f32; 2];
    assert!(stage.run_until(20.0, |stage| {
        farthest = ids.map(|id| farthest[id as usize].max(stage.position(id).z));
        stage.count(CrowdEventKind::ARRIVED) == 2
    }));
    assert!(farthest[0] < 1.0 && farthest[1] >= 13.45, "{farthest:?}");
}

#[test]
fn each_profile_has_its_own_terrain() {
    let mut stage = Stage::new("profiles", cells(40, 30, |_, _| true));
    stage.grid().fill(IVec2::new(18, 0), 4, 25, 9).unwrap();
    stage.crowd.set_profile_terrain_cost(1, 9, 1.0).unwrap();
    stage.crowd.set_profile_terrain_cost(2, 9, 0.0).unwrap();
    let [swimmer, walker] = [3.5, 20.5].map(|z| stage.send(at(3.5, z), 0.4, at(36.5, z), 0.1));
    stage
        .crowd
        .set_traits(&[swimmer, walker], &[1, 2].map(|profile| AgentTraits { profile, ..AgentTraits::default() }))
        .unwrap();
    assert!(stage.run_until(7.0, |stage| {
        let Vec3 { x, z, .. } = stage.position(walker);
        assert!((stage.position(swimmer).z - 3.5).abs() < 0.1 && !((18.0..22.0).contains(&x) && z < 25.39));
        stage.count(CrowdEventKind::ARRIVED) == 2
    }));
    stage.order(Command::set_velocity(walker, Vec3::NEG_X * 8.0));
    stage.run(4.0);
    assert!((stage.position(walker).x - 22.4).abs() < 0.01);
}
