//! The classic trials of a crowd.

use crate::*;
use igra::navmesh::{NavMesh, NavMeshOptions, NavMeshSource};

fn doorway(name: &str, avoidance: Avoidance, count: usize, door: i32) -> usize {
    let grid = grid_of(60, 50, |x, y| x != 50 || (22..22 + door).contains(&y));
    let field = field_to(&grid, &(0..50).map(|y| IVec2::new(58, y)).collect::<Vec<_>>());
    let starts = block(at(1.0, 1.0), 60, count);
    let mut crowd = crowd_of(&options(|o| o.avoidance = avoidance), &starts, |id| Command::follow(id, 0, 0.0));
    run(name, &mut crowd, Ground::Grid(&grid, &[&field]), true, 9000)
}

#[test]
fn three_thousand_clear_a_doorway() {
    assert!(doorway("doorway", Avoidance::Orca, 3000, 5) <= 30);
}

#[test]
fn a_door_one_cell_wide_does_not_jam() {
    assert!(doorway("narrow", Avoidance::Orca, 200, 1) <= 2);
    doorway("horde", Avoidance::Separation, 600, 2);
}

#[test]
fn two_streams_pass_in_a_corridor() {
    for (width, rows) in [(8, 8), (2, 1), (3, 3), (4, 4), (6, 5), (14, 16)] {
        let (grid, each) = (grid_of(90, width, |_, _| true), 25 * rows);
        let starts = [block(at(1.0, 0.8), 25, each), block(at(69.0, 0.9), 25, each)].concat();
        let ends = [88, 1].map(|x| field_to(&grid, &(0..width).map(|y| IVec2::new(x, y)).collect::<Vec<_>>()));
        for by_field in [false, true] {
            let mut crowd = crowd_of(&CrowdOptions::default(), &starts, |id| {
                let side = id as usize / each;
                let goal = at([88.5, 1.5][side], starts[id as usize].z);
                if by_field { Command::follow(id, side as u32, 0.0) } else { Command::move_to(id, goal, 1.0) }
            });
            let name = format!("corridor-{width}-{by_field}");
            assert!(run(&name, &mut crowd, Ground::Grid(&grid, &ends.each_ref()), true, 2500) <= each / 50);
        }
    }
}

#[test]
fn a_circle_swaps_sides() {
    for (count, radius) in [(2, 5.0), (8, 5.0), (250, 40.0)] {
        let angles = (0..count).map(|index| index as f32 * std::f32::consts::TAU / count as f32);
        let starts: Vec<_> = angles.map(|angle| at(libm::cosf(angle), libm::sinf(angle)) * radius).collect();
        let mut crowd =
            crowd_of(&CrowdOptions::default(), &starts, |id| Command::move_to(id, -starts[id as usize], 0.1));
        assert!(run("circle", &mut crowd, Ground::Open, false, 3000) <= count / 100);
    }
}

#[test]
fn a_group_settles_round_a_point_and_stays_still() {
    for avoidance in [Avoidance::Orca, Avoidance::Separation] {
        let (starts, goal) = (block(at(0.0, 0.0), 20, 300), at(40.0, 6.0));
        let mut crowd = crowd_of(&options(|o| o.avoidance = avoidance), &starts, |id| Command::move_to(id, goal, 0.1));
        run(&format!("settle-{avoidance:?}"), &mut crowd, Ground::Open, false, 2000);
        (0..300).for_each(|_| crowd.step(STEP, Ground::Open).unwrap());
        let settled = positions(&crowd);
        (0..20).for_each(|_| crowd.step(STEP, Ground::Open).unwrap());
        assert!(positions(&crowd) == settled, "{avoidance:?} jitters");
        let middle = settled.iter().map(|pair| pair.1).sum::<Vec3>() / 300.0;
        assert!(middle.distance(goal) < 3.0, "{avoidance:?} settles round {middle}");
        assert!(settled.iter().all(|(_, position)| position.distance(goal) < 10.0));
        assert_eq!(overlapping(&settled), []);
    }
}

#[test]
fn agents_find_their_own_ways_through_a_dungeon() {
    let grid = grid_of(40, 40, |x, y| x % 8 != 7 || (y + x / 8 * 17) % 40 < 2);
    let mut crowd = crowd_of(&CrowdOptions::default(), &block(at(0.5, 5.5), 8, 150), |id| {
        Command::move_to(id, at(36.5, 20.5), 1.0)
    });
    assert!(run("dungeon", &mut crowd, Ground::Grid(&grid, &[]), true, 6000) <= 1);
}

#[test]
fn a_wave_from_one_spot_is_not_wedged_in_a_dungeons_doors() {
    for (seed, count, radius) in [(0, 20, 0.4), (0, 50, 0.4), (8, 125, 0.45)] {
        let level = igra::maze::Maze::generate(seed, 32, 32, &Default::default()).unwrap();
        let (grid, route) = (level.path_grid(&GridOptions::default()).unwrap(), level.route().unwrap());
        let (mut crowd, mut ids) = (Crowd::default(), vec![0; count]);
        crowd.add(&vec![Agent { radius, ..Agent::at(grid.position_of(route.entrance)) }; count], &mut ids).unwrap();
        let orders: Vec<_> = ids.iter().map(|&id| Command::move_to(id, grid.position_of(route.exit), 0.1)).collect();
        crowd.command(&orders).unwrap();
        run("wave", &mut crowd, Ground::Grid(&grid, &[]), true, 4000);
    }
}

#[test]
fn a_crowd_climbs_to_the_floor_above_its_own() {
    let strip = |x: [f32; 2], y: [f32; 2], z: [f32; 2]| {
        [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(i, k)| Vec3::new(x[i], y[i], z[k]))
    };
    let quads = [
        strip([0.0, 10.0], [0.0, 0.0], [0.0, 8.0]),
        strip([10.0, 20.0], [0.0, 2.0], [0.0, 3.0]),
        strip([20.0, 24.0], [2.0, 2.0], [0.0, 8.0]),
        strip([10.0, 20.0], [4.0, 2.0], [5.0, 8.0]),
        strip([0.0, 10.0], [4.0, 4.0], [0.0, 8.0]),
    ];
    let triangles: Vec<_> =
        (0..5).flat_map(|quad| [[0, 1, 2], [0, 2, 3]].map(|corners| corners.map(|corner| 4 * quad + corner))).collect();
    let mesh = NavMesh::new(&NavMeshSource::new(quads.as_flattened(), &triangles), &NavMeshOptions::default());
    let mesh = mesh.unwrap();
    let mut crowd = crowd_of(&CrowdOptions::default(), &block(at(1.0, 1.0), 8, 60), |id| {
        Command::move_to(id, Vec3::new(4.0, 4.0, 4.0), 0.2)
    });
    assert_eq!(run("floors", &mut crowd, Ground::Mesh(&mesh), false, 2000), 0);
    assert!(positions(&crowd).iter().all(|(_, position)| position.y > 3.9 && position.x >= 0.0));
}

#[test]
fn two_streams_share_a_doorway() {
    let grid = grid_of(41, 16, |x, y| x != 20 || (7..9).contains(&y));
    let fields = [39, 1].map(|x| field_to(&grid, &(0..16).map(|y| IVec2::new(x, y)).collect::<Vec<_>>()));
    let starts = [block(at(4.0, 4.0), 10, 100), block(at(29.0, 4.0), 10, 100)].concat();
    let mut crowd = crowd_of(&CrowdOptions::default(), &starts, |id| Command::follow(id, id / 100, 0.0));
    assert!(run("both-ways", &mut crowd, Ground::Grid(&grid, &fields.each_ref()), true, 6000) <= 2);
}
