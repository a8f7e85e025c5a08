//! The short cuts of a search for one goal: past dead ends, along passages and straight at the goal. A search for
//! several goals takes none of them.

use crate::cases::quads;
use crate::levels::Frame;
use crate::walls::Walls;
use crate::*;

const ROOMS: u32 = 7;
const PITCH: f32 = 4.0;

fn middle(room: u32) -> Vec3 {
    vec3((room % ROOMS) as f32 - 3.0, 0.0, (room / ROOMS) as f32 - 3.0) * PITCH
}

/// Each room has a door to one of the two before it, and a few have both.
fn maze(frame: &Frame, random: &mut Random) -> NavMesh {
    let mut floors = Vec::new();
    for room in 0..ROOMS * ROOMS {
        floors.push((middle(room), vec3(1.5, 0.0, 1.5)));
        let (has, choice) = ([room % ROOMS > 0, room >= ROOMS], random.below(9));
        for (axis, back) in [Vec3::X, Vec3::Z].into_iter().enumerate() {
            if has[axis] && (!has[1 - axis] || choice == 8 || choice as usize % 2 == axis) {
                let (along, half) = (Vec3::X + Vec3::Z - back, random.range(0.3, 0.9));
                let door = middle(room) - 0.5 * PITCH * back + along * random.range(-0.5, 0.5);
                floors.push((door, 0.5 * back + half * along));
            }
        }
    }
    let steps = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let corners = floors.iter().flat_map(|&(at, half)| steps.map(|(x, z)| frame.point(at + half * vec3(x, 0.0, z))));
    let mut options = NavMeshOptions::default();
    (options.height, options.step_height) = (2.0 * frame.scale, 0.3 * frame.scale);
    (options.weld_distance, options.link_reach) = (0.01 * frame.scale, frame.scale);
    soup(&Vec::from_iter(corners), &options)
}

fn assert_near_cheapest(mesh: &NavMesh, frame: &Frame, [start, goal]: [Vec3; 2], seed: u64) -> f32 {
    let ((path, steps), exact) =
        (find(mesh, start, goal, &frame.options()), exact_cost(mesh, start, goal, &frame.options()));
    let (case, slack) = (format!("seed {seed}, {start} to {goal}"), 1e-3 * frame.scale + 1e-6 * frame.origin.length());
    assert!((exact - slack..=1.01 * exact + slack).contains(&path.cost), "{case}: {path:?} for {exact}");
    for leg in steps.windows(2).filter(|leg| leg[0].link == NO_ID) {
        assert_eq!(walk(mesh, leg[0].point, leg[1].point).end.outcome, Outcome::FOUND, "{case}: {leg:?}");
    }
    exact
}

#[test]
fn paths_in_and_out_of_dead_ends_are_the_shortest_as_obstacles_make_more() {
    for seed in seeds(15) {
        let random = &mut Random::new(seed);
        let frame = Frame::new(seed, random);
        let mut mesh = maze(&frame, random);
        for round in 0..24 {
            if round % 3 == 2 {
                add_obstacle(&mut mesh, frame.clutter(random));
            }
            let ends = [(); 2].map(|()| anywhere(&mesh, random));
            let exact = assert_near_cheapest(&mesh, &frame, ends, seed);
            // The visibility graph needs walls that meet exactly.
            if frame.turn == Quat::IDENTITY && round % 3 == 0 {
                let shortest = Walls::of(&mesh, &frame.options()).shortest(ends[0], ends[1]);
                assert!((exact - shortest.unwrap_or(0.0)).abs() < 5e-3, "seed {seed}: {exact} for {shortest:?}");
            }
        }
    }
}

#[test]
fn a_dead_end_is_entered_for_its_link() {
    let mut shortened = 0;
    for seed in seeds(15) {
        let random = &mut Random::new(seed);
        let frame = Frame::new(seed, random);
        let mut mesh = maze(&frame, random);
        let routes = [(); 16].map(|()| [(); 2].map(|()| anywhere(&mesh, random)));
        let before = routes.map(|ends| assert_near_cheapest(&mesh, &frame, ends, seed));
        let mut room = || frame.point(middle(random.below(ROOMS * ROOMS)));
        let links = [0, 1, 0, 1].map(|two_way| NavLink { from: room(), to: room(), area: 0, two_way });
        mesh.add_links(&links, &mut [0; 4]).unwrap();
        let after = routes.map(|ends| assert_near_cheapest(&mesh, &frame, ends, seed));
        shortened += before.iter().zip(after).filter(|(before, after)| *after < 0.95 * **before).count();
    }
    assert!(shortened > 0);
}

#[test]
fn corners_alone_leave_a_level_path_and_its_corridor_as_they_are() {
    for seed in seeds(10) {
        let random = &mut Random::new(seed);
        let mesh = maze(&Frame::PLAIN, random);
        for _ in 0..10 {
            let [start, goal] = [(); 2].map(|()| anywhere(&mesh, random));
            let [full, brief] = [false, true].map(|corners_only| {
                let (options, mut polygons) = (options(|options| options.corners_only = corners_only), [0; 256]);
                let request = [RouteRequest { start, goal }];
                let count = mesh.find_corridors(&request, &options, &mut [Path::default()], &mut polygons).unwrap();
                (find(&mesh, start, goal, &options).1, polygons[..count].to_vec())
            });
            assert_eq!(full, brief, "seed {seed}");
        }
    }
}

#[test]
fn every_door_of_a_hall_with_many_is_a_way() {
    let door = |index: u32| 0.1 * index as f32;
    let doors = (0..70).map(|index| ([door(index), 1.0, door(index) + 0.05, 2.0, 0.0, 0.0], 0));
    let mesh = quads(&Vec::from_iter(doors.chain([([0.0, 0.0, 7.0, 1.0, 0.0, 0.0], 0)])), &[]);
    for index in 1..70 {
        let [start, goal] = [0, index].map(|index| vec3(door(index) + 0.025, 0.0, 1.5));
        let cost = find(&mesh, start, goal, &NavPathOptions::default()).0.cost;
        assert!(
            (cost - (door(index) - 0.05 + 2.0 * Vec2::new(0.5, 0.025).length())).abs() < 1e-4,
            "door {index}: {cost}"
        );
        assert_eq!(walk(&mesh, goal.with_z(0.5), goal).end.outcome, Outcome::FOUND, "door {index}");
    }
}

#[test]
fn a_walk_takes_the_longer_of_two_floors_beyond_one_edge() {
    for [upper, lower] in [[3.0, 9.0], [9.0, 3.0]] {
        let floors =
            [[0.0, 0.0, 2.0, 2.0, 0.0, 0.0], [2.0, 0.0, upper, 2.0, 0.3, 0.3], [2.0, 0.0, lower, 2.0, -0.3, -0.3]];
        let end = walk(&quads(&floors.map(|floor| (floor, 0)), &[]), vec3(0.5, 0.0, 0.7), vec3(8.0, 0.0, 1.1)).end;
        assert_eq!(end.outcome, Outcome::FOUND, "{end:?}");
    }
}
