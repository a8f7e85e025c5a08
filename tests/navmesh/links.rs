//! Drops, jumps and added links, against the bodies that may be in their way.

use crate::levels::Frame;
use crate::*;

const HIGH: Vec3 = vec3(-9.0, 3.0, 0.0);
const LOW: Vec3 = vec3(-3.0, 0.0, 0.0);
const FAR: Vec3 = vec3(5.0, 0.0, 0.0);

/// A ledge, a floor below it, and another beyond a gap.
fn course(more: &[Body], max_drop: f32, max_jump: f32) -> NavMesh {
    let floors = [
        block([-12.0, -1.0, -4.0], [-6.0, 3.0, 4.0]),
        block([-6.0, -1.0, -4.0], [0.0, 0.0, 4.0]),
        block([2.0, -1.0, -4.0], [8.0, 0.0, 4.0]),
    ];
    let mut options = BakeOptions::default();
    (options.max_drop, options.max_jump) = (max_drop, max_jump);
    NavMesh::bake(&world_of(&[&floors, more].concat()), &ROOM, &WalkOptions::default(), &options).unwrap()
}

fn fences() -> [Body; 2] {
    [block([-6.2, 3.0, -4.0], [-6.0, 4.5, 4.0]), block([0.9, -1.0, -5.0], [1.1, 1.5, 5.0])]
}

/// Down the ledge, and over the gap each way.
fn ways(mesh: &NavMesh, clearance: f32) -> [bool; 3] {
    let options = options(|options| options.clearance = clearance);
    [(HIGH, LOW), (LOW, FAR), (FAR, LOW)].map(|(start, goal)| find(mesh, start, goal, &options).0.outcome.is_found())
}

#[test]
fn drops_and_jumps_are_made_only_where_the_world_allows() {
    assert!(!is_joined(&course(&[], 3.5, 2.5), LOW, HIGH));
    assert_eq!(ways(&course(&[], 3.5, 2.5), 0.0), [true; 3]);
    assert_eq!(ways(&course(&[], 2.5, 1.5), 0.0), [false; 3]);
    assert_eq!(ways(&course(&fences(), 3.5, 2.5), 0.0), [false; 3]);
}

#[test]
fn an_obstacle_on_the_ledge_or_in_the_gap_stops_a_link_while_it_is_there() {
    let (mut mesh, [on_ledge, in_gap]) = (course(&[], 3.5, 2.5), fences());
    let (shelf, pit) = (block([-6.0, 2.2, -4.0], [-3.0, 2.4, 4.0]), block([0.2, -3.0, -4.0], [1.8, 0.0, 4.0]));
    let cases = [
        (on_ledge, [false, true, true]),
        (in_gap, [true, false, false]),
        (shelf, [false, true, true]),
        (pit, [true; 3]),
    ];
    for (index, (obstacle, left)) in cases.into_iter().enumerate() {
        let id = add_obstacle(&mut mesh, obstacle);
        assert_eq!([ways(&mesh, 0.0), ways(&mesh, 0.6)], [left; 2], "case {index}");
        mesh.remove_obstacles(&[id]).unwrap();
        assert_eq!([ways(&mesh, 0.0), ways(&mesh, 0.6)], [[true; 3]; 2], "case {index}");
    }
}

#[test]
fn a_link_keeps_the_id_that_it_is_given_through_a_save() {
    let (mut mesh, mut next) = (course(&[], 0.0, 0.0), [0]);
    let link = NavLink { from: LOW, to: FAR, area: 0, two_way: 0 };
    mesh.add_link_as(70_000, &link).unwrap();
    mesh.add_link_as(5, &NavLink { from: HIGH, to: LOW, ..link }).unwrap();
    for taken in [5, FIRST_BAKED_LINK] {
        assert!(mesh.add_link_as(taken, &link).unwrap_err().to_string().contains("`id`"));
    }
    let mut loaded = NavMesh::load(&mesh.save().unwrap()).unwrap();
    let steps = find(&loaded, HIGH, FAR, &NavPathOptions::default()).1;
    assert!(steps.iter().map(|step| step.link).filter(|&id| id != igra::NO_ID).eq([5, 70_000]));
    loaded.add_links(&[link], &mut next).unwrap();
    assert_eq!(next, [70_001]);
}

#[test]
fn a_wide_agent_does_not_jump_through_a_narrow_window() {
    let window = [block([0.9, -1.0, -6.0], [1.1, 9.0, -1.9]), block([0.9, -1.0, 1.9], [1.1, 9.0, 6.0])];
    let (built, mut placed) = (course(&window, 0.0, 2.5), course(&[], 0.0, 2.5));
    placed.add_obstacles(&window, &mut [0; 2]).unwrap();
    for mesh in [NavMesh::load(&built.save().unwrap()).unwrap(), built, placed] {
        assert_eq!([0.0, 0.4, 1.5].map(|clearance| ways(&mesh, clearance)[1]), [true, true, false]);
    }
}

#[test]
fn a_sliced_search_heeds_an_obstacle_that_stops_only_a_wide_agent() {
    let (mut mesh, wide, mut search) =
        (course(&[], 0.0, 2.5), options(|options| options.clearance = 1.5), NavSearch::default());
    search.start(&RouteRequest { start: LOW, goal: FAR }, &wide).unwrap();
    assert_eq!(search.advance(&mesh, 1).unwrap().outcome, Outcome::IN_PROGRESS);
    let z = find(&mesh, LOW, FAR, &wide).1[1].point.z;
    add_obstacle(&mut mesh, block([1.0, 0.0, z + 0.8], [1.0, 2.0, z + 0.8]));
    search.advance(&mesh, 0).unwrap();
    assert_eq!(search.steps(), find(&mesh, LOW, FAR, &wide).1);
}

#[test]
fn every_drop_and_jump_in_use_has_room_on_generated_levels() {
    let mut checked = [0; 2];
    for seed in seeds(10) {
        let random = &mut Random::new(seed);
        let (frame, mut bake) = (Frame::new(seed, random), BakeOptions::default());
        (bake.max_drop, bake.max_jump) = (4.0 * frame.scale, 2.0 * frame.scale);
        let (level, obstacles) = (frame.level(random), [(); 25].map(|()| frame.clutter(random)));
        let mut mesh = NavMesh::bake(&world_of(&level), &frame.bounds(), &frame.walk(), &bake).unwrap();
        let (world, clearances) = (world_of(&[&level[..], &obstacles].concat()), [0.0, random.range(0.1, 0.5)]);
        let options = clearances.map(|clearance| options(|options| options.clearance = clearance * frame.scale));
        edges(&mesh, &options[1]);
        obstacles.into_iter().for_each(|obstacle| _ = add_obstacle(&mut mesh, obstacle));
        for ((clearance, options), checked) in clearances.into_iter().zip(options).zip(&mut checked) {
            for NavEdge { from, to, .. } in edges(&mesh, &options).into_iter().filter(|edge| edge.kind == NavEdge::LINK)
            {
                let above = to.with_y(from.y.max(to.y));
                for point in (0..=8).flat_map(|step| [from, to].map(|end| end.lerp(above, step as f32 / 8.0))) {
                    // An end may have moved a little, to get onto the mesh. The ground there is no obstacle.
                    let room = frame.room(&world, point, [1.2, 1.2]).min(0.75) / (0.5 + clearance).min(0.75);
                    assert!(room > 0.8, "seed {seed}, clearance {clearance}: {room} at {point}, from {from} to {to}");
                }
                *checked += 1;
            }
        }
    }
    assert!(checked.iter().all(|&count| count > 40), "{checked:?}");
}

#[test]
fn a_covered_end_of_a_link_never_moves_through_a_wall() {
    let mut mesh =
        baked(&[block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]), block([-0.05, 0.0, -20.0], [0.05, 9.0, 20.0])]);
    mesh.add_links(&[NavLink { from: Vec3::X * 10.0, to: Vec3::X * 0.6, area: 0, two_way: 1 }], &mut [0]).unwrap();
    add_obstacle(&mut mesh, block([1.0, 0.0, -1.0], [1.6, 1.0, 1.0]));
    assert_eq!(mesh.skipped_links(), 1);
    for clearance in [0.0, 0.6] {
        let options = options(|options| options.clearance = clearance);
        assert_eq!(find(&mesh, Vec3::X * 15.0, Vec3::X * -5.0, &options).0.outcome, Outcome::NONE);
    }
}
