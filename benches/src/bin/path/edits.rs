//! What edits cost a large grid and a flow field.

use super::grids::{Finder, milliseconds};
use super::maps::Map;
use bytemuck::Zeroable;
use igra_bench::abi::*;
use igra_bench::{Row, Suite, call};
use std::ptr::null;

fn large_grid(suite: &Suite) {
    const SIDE: u32 = 4096;
    let names = ["Fill 500² of an open 4096² grid, against making it", "Open or shut the only door between its halves"];
    if !names.iter().any(|name| suite.wants(name)) {
        return;
    }
    let (terrain, mut grid, mut byte) = (vec![1; (SIDE * SIDE) as usize], IgraGrid::zeroed(), 1);
    let make = |grid: &mut IgraGrid| call!(igra_grid_create(SIDE, SIDE, terrain.as_ptr(), null(), grid));
    make(&mut grid);
    let fill = || {
        byte = 1 - byte;
        call!(igra_grid_fill(grid, 1000, 1000, 500, 500, byte));
    };
    suite.race(Row { name: names[0], peer: "Igra's set-up", items: 1, target: 1.0 }, fill, || {
        let mut other = IgraGrid::zeroed();
        make(&mut other);
        call!(igra_grid_destroy(other));
    });

    call!(igra_grid_fill(grid, 2048, 0, 1, SIDE, 0));
    let (across, mut is_open, mut connected): (IgraPathRequest, _, _) = (bytemuck::cast([0, 0, 4095, 0]), 0, 0);
    let toggle = || {
        is_open = 1 - is_open;
        call!(igra_grid_fill(grid, 2048, 2000, 1, 1, is_open.into()));
        call!(igra_grid_connected(grid, &across, 1, &mut connected));
        assert_eq!(connected, is_open);
    };
    suite.at_most(names[1], milliseconds(toggle), 1.0, "ms");
    call!(igra_grid_destroy(grid));
}

/// Each change is made and then undone. `moves_goal` is false for a wall of 3 by 3 cells.
fn repair(suite: &Suite, name: &str, moves_goal: bool) -> Option<f64> {
    let map = suite.wants(name).then(|| Map::published("Aftershock", 12))??;
    let is_clear = |cell: &IgraCell| (0..9).all(|under| map.is_open(cell.x + under % 3, cell.y + under / 3));
    let places: Vec<_> = map.requests.iter().map(|request| request.start).filter(is_clear).collect();
    let (goal, walls) = (places[0], &places[1..]);
    let sides = [(); 2].map(|()| (Finder::new(&map), std::cell::Cell::new(IgraFlowField::zeroed())));
    for (finder, field) in &sides {
        call!(igra_flow_field_create(field.as_ptr()));
        call!(igra_flow_field_start(field.get(), finder.grid, &goal, 1, null()));
    }
    let probes: Vec<_> =
        places.iter().map(|cell| IgraVec3 { x: cell.x as f32 + 0.5, y: 0.0, z: cell.y as f32 + 0.5 }).collect();
    let run = |side: usize| {
        let (grid, field, mut all) = (sides[side].0.grid, sides[side].1.get(), Vec::new());
        for (turn, (wall, byte)) in (0..).zip(walls.iter().flat_map(|wall| [(wall, 0), (wall, 1)])) {
            let goal = if moves_goal { IgraCell { x: goal.x + turn % 2, y: goal.y + turn / 2 % 2 } } else { goal };
            call!(igra_grid_fill(grid, wall.x, wall.y, 3, 3 * u32::from(!moves_goal), byte));
            match side {
                0 => call!(igra_flow_field_move_goals(field, &goal, 1)),
                _ => call!(igra_flow_field_start(field, grid, &goal, 1, null())),
            }
            call!(igra_flow_field_advance(field, grid, 0, &mut 0));
            let mut samples = vec![IgraFlowSample::zeroed(); probes.len()];
            call!(igra_flow_field_sample(field, probes.as_ptr(), 12, probes.len() as u32, samples.as_mut_ptr()));
            all.extend_from_slice(bytemuck::cast_slice::<_, u32>(&samples));
        }
        all
    };
    assert_eq!(run(0), run(1));
    let ratio =
        suite.race(Row { name, peer: "Igra's whole field", items: 2 * walls.len(), target: 0.0 }, || run(0), || run(1));
    sides.iter().for_each(|(_, field)| call!(igra_flow_field_destroy(field.get())));
    ratio
}

pub fn run(suite: &Suite) {
    large_grid(suite);
    repair(suite, "Repair a flow field round a building, Aftershock", false);
    repair(suite, "Repair a flow field whose goal took a step, Aftershock", true);
}
