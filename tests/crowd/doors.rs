//! Traffic through narrow places, and round those who will not move.

use crate::stage::*;
use crate::*;
use igra::collision::{Collider, Mesh, Shape, World};
use igra::navmesh::{BakeOptions, NavMesh};
use igra::path::WalkOptions;
use igra::random::Random;

#[test]
fn a_door_drains_in_both_directions() {
    for (door, each, limit) in [(0.6, 16, 120.0), (2.4, 48, 120.0)] {
        for seed in seeds(3) {
            let rooms = [[-30.0, -10.0, -0.9, 10.0], [0.9, -10.0, 30.0, 10.0], [-0.9, -door / 2.0, 0.9, door / 2.0]];
            let (mut stage, random) =
                (Stage::new(&format!("door-{each}-{seed}"), floors(&rooms)), &mut Random::new(seed));
            for index in 0..2 * each {
                let (side, place) = (if index < each { -1.0 } else { 1.0 }, index % each);
                let start =
                    at(side * (5.0 + 1.5 * (place / 8) as f32), 1.5 * (place % 8) as f32 - 5.0 + random.unit() * 0.2);
                stage.send(start, 0.6, at(-side * random.range(2.0, 29.0), random.range(-9.0, 9.0)), 0.5);
            }
            stage.leave = true;
            assert!(stage.all_arrive(limit), "door {door}, seed {seed}: {:?} are left", stage.ids());
            println!("door {door}: {:.1}", stage.time());
        }
    }
}

pub fn level(name: &str) -> Option<NavMesh> {
    let (vertices, indices) = testkit::data::mesh(name)?;
    let level = Mesh::new(&vertices.into_iter().map(Vec3::from).collect::<Vec<_>>(), &indices).unwrap();
    let (bounds, mut world, mut walk) = (level.bounds(), World::new(), WalkOptions::default());
    world.add_one(Collider::fixed(Shape::mesh(level).at(Vec3::ZERO))).unwrap();
    (walk.radius, walk.step_height) = (0.6, 0.9);
    Some(NavMesh::bake(&world, &bounds, &walk, &BakeOptions::default()).unwrap())
}

/// Points of the largest part of a mesh that is joined up, if that is most of it.
pub fn joined_points(mesh: &NavMesh, count: usize, random: &mut Random) -> Vec<Vec3> {
    let points: Vec<_> = (0..4 * count + 40).map(|_| mesh.random_point(random).unwrap().point).collect();
    let is_joined = |start, goal| {
        let mut path = [igra::path::Path::default()];
        mesh.find_paths(
            &[igra::path::RouteRequest { start, goal }],
            &Default::default(),
            &mut path,
            &mut Vec::<igra::navmesh::NavStep>::new(),
        )
        .unwrap();
        path[0].outcome.is_found()
    };
    let hub = *points[..8]
        .iter()
        .max_by_key(|&&hub| points[8..40].iter().filter(|&&point| is_joined(hub, point)).count())
        .unwrap();
    points.into_iter().filter(|&point| is_joined(hub, point)).take(count).collect()
}

#[test]
fn most_of_two_thousand_cross_a_dungeon_within_a_minute() {
    let Some(mesh) = level("dungeon.obj") else { return };
    let points = joined_points(&mesh, 4000, &mut Random::new(1));
    let mut stage = Stage::new("two-thousand", Map::Mesh(mesh));
    points.as_chunks().0.iter().for_each(|&[start, goal]| _ = stage.send(start, 0.25, goal, 0.5));
    (stage.leave, stage.checks) = (true, false);
    stage.run(60.0);
    println!("dungeon: {} arrive", stage.count(CrowdEventKind::ARRIVED));
    assert!(stage.count(CrowdEventKind::ARRIVED) > 1520);
}

#[test]
fn a_paused_agent_by_a_wall_is_walked_round() {
    let mut stage = Stage::new("paused", floors(&[[0.0, 0.0, 16.0, 8.0]]));
    let paused = stage.add(at(8.0, 0.0), 0.5);
    stage.order(Command::pause(paused));
    stage.send(at(2.0, 0.0), 0.5, at(14.0, 0.0), 0.1);
    assert!(stage.all_arrive(6.0));
}

#[test]
fn holders_in_a_door_or_a_bowl_are_walked_round() {
    for (by_field, command) in
        [(false, Command::pause as fn(u32) -> Command), (false, Command::hold), (true, Command::hold)]
    {
        for (name, other_door) in [("near-door", 16), ("far-door", 70), ("bowl", 0)] {
            let grid = grid_of(40, 80, |x, y| other_door == 0 || x != 20 || y == 10 || y == other_door);
            let field = field_to(&grid, &[IVec2::new(35, 10)]);
            let mut stage = Stage::new(name, Map::Grid(grid, vec![field]));
            let bowl = (0..15)
                .map(|index| (index as f32 - 7.0) * 0.24)
                .map(|angle| at(16.5 + 4.0 * libm::cosf(angle), 10.5 + 4.0 * libm::sinf(angle)));
            for place in if other_door == 0 { bowl.collect() } else { vec![at(20.5, 10.5)] } {
                let id = stage.add(place, 0.5);
                stage.order(command(id));
            }
            let id = stage.send(at(5.5, 10.5), 0.5, at(35.5, 10.5), 0.1);
            if by_field {
                stage.order(Command::follow(id, 0, 0.0));
            }
            assert!(stage.all_arrive(8.0 + other_door as f32 / 3.0), "{name}, by field: {by_field}");
        }
    }
}

#[test]
fn a_trap_is_told_from_a_queue_and_ends_when_a_holder_leaves() {
    let mut stage = Stage::new("trap", cells(30, 9, |x, y| x != 15 || y == 4));
    let (holder, walker) = (stage.add(at(15.5, 4.5), 0.5), stage.send(at(3.5, 4.5), 0.4, at(27.5, 4.5), 0.1));
    stage.order(Command::hold(holder));
    stage.run(8.0);
    assert_eq!((stage.status(walker), stage.progress(walker)), (AgentStatus::STUCK, AgentProgress::TRAPPED));
    assert_eq!((stage.position(holder), stage.progress(holder)), (at(15.5, 4.5), AgentProgress::HOLDING));
    stage.order(Command::stop(holder));
    let queue: Vec<_> = (0..30)
        .map(|at| stage.send(crate::at(2.5 + (at / 8) as f32, 0.5 + (at % 8) as f32), 0.45, crate::at(27.5, 4.5), 1.0))
        .collect();
    stage.leave = true;
    let is_queued =
        |stage: &Stage, id| stage.crowd.details(id).is_ok_and(|details| details.progress == AgentProgress::QUEUED);
    assert!(stage.run_until(10.0, |stage| queue.iter().any(|&id| is_queued(stage, id))));
    assert!(stage.all_arrive(40.0));
}

#[test]
fn those_in_a_dead_end_come_out_for_one_that_goes_in() {
    for length in [3, 8] {
        let mut stage = Stage::new(&format!("dead-end-{length}"), cells(10 + length, 9, |x, y| x < 10 || y == 4));
        stage.send(at(9.5, 4.5), 0.45, at(9.5 + length as f32, 4.5), 0.1);
        (0..2).for_each(|place| {
            _ = stage.send(at((9 + length - place) as f32 + 0.5, 4.5), 0.45, at(0.5, 0.5 + 8.0 * place as f32), 0.1)
        });
        assert!(stage.all_arrive(20.0), "{length}");
    }
}

#[test]
fn an_idle_agent_is_driven_round_a_bend() {
    let mut stage = Stage::new("bend", cells(20, 20, |x, y| y == 0 && x <= 10 || x == 10 || y > 10));
    stage.add(at(5.5, 0.5), 0.45);
    stage.send(at(0.5, 0.5), 0.45, at(2.5, 15.5), 0.1);
    assert!(stage.all_arrive(20.0));
}

#[test]
fn narrow_floors_are_followed_round_their_corners() {
    let mut stage = Stage::new("rail", floors(&[[0.0, 0.0, 6.0, 0.05], [6.0, 0.0, 6.05, 6.0]]));
    let id = stage.add_agent(Agent { acceleration: 50.0, ..Agent::at(at(0.0, 0.025)) });
    stage.order(Command::move_to(id, at(6.025, 5.0), 0.0));
    assert!(stage.all_arrive(5.0));

    let rooms = [[-3.0, -3.0, 3.0, 0.0], [-3.0, 0.0, 0.0, 8.0], [0.0, 6.0, 3.0, 14.0], [-3.0, 14.0, 3.0, 17.0]];
    for degrees in 0..360 {
        let (sine, cosine) = libm::sincosf((degrees as f32).to_radians());
        let place =
            |point: Vec3| at(point.x * cosine - point.z * sine + 1000.0, point.x * sine + point.z * cosine + 1000.0);
        let mut stage = Stage::new("turned", floors_at(&rooms.map(|room| (room, 0)), 1.0, place));
        stage.send(place(at(-2.0, 15.5)), 0.3, place(at(2.0, -1.5)), 0.1);
        assert!(stage.all_arrive(10.0), "{degrees} degrees");
    }
}

#[test]
fn an_agent_wider_than_a_neck_passes_it_as_its_path_does() {
    for seed in seeds(100) {
        let rooms = [[-10.0, -5.0, -1.0, 5.0], [-1.0, -0.15, 1.0, 0.15], [1.0, -5.0, 10.0, 5.0]];
        let (mut stage, random) = (Stage::new("neck", floors(&rooms)), &mut Random::new(seed));
        let [start, goal] = [-1.0, 1.0].map(|side| at(side * random.range(1.0, 10.0), random.range(-5.0, 5.0)));
        stage.send(start, 1.0, goal, 0.1);
        assert!(stage.all_arrive(11.0), "seed {seed}");
    }
}
