//! Two-way traffic through winding passages in which nobody can pass.

use crate::stage::*;
use crate::*;
use igra::path::Neighbors;
use igra::random::Random;

const ROOM: i32 = 11;

/// A walk from one room to the next, which never turns back.
fn passage(rows: i32, random: &mut Random) -> Vec<IVec2> {
    let mut cells = vec![IVec2::new(ROOM / 2, ROOM - 1)];
    for row in 0..=rows {
        let mut cell = cells[cells.len() - 1] + IVec2::Y;
        cells.push(cell);
        // A sidestep in every row would make it wide.
        let aside = if row % 2 == 1 && row + 1 < rows { random.between(0, 4) as i32 - 2 } else { 0 };
        for _ in 0..aside.abs() {
            cell.x = (cell.x + aside.signum()).clamp(0, ROOM - 1);
            cells.push(cell);
        }
    }
    cells.dedup();
    cells
}

/// Returns how long it took, against the time for each to walk the passage alone.
fn play(seed: u64) -> f32 {
    let random = &mut Random::new(seed);
    let (kind, rows) = (seed % 4, random.between(3, 9) as i32);
    let (cells, height) = (passage(rows, random), 2 * ROOM + rows);
    let map = if kind == 0 {
        let half = random.range(0.02, 0.3);
        let centres: Vec<_> = cells.iter().map(|cell| cell.as_vec2() + 0.5).collect();
        let (low, high) = (ROOM as f32, (ROOM + rows) as f32);
        let joints = centres[1..centres.len() - 1].iter().map(|&at| (at - half, at + half));
        let legs = centres.windows(2).map(|leg| {
            let inset = (leg[1] - leg[0]).abs() * 2.0 * half - half;
            (leg[0].min(leg[1]) + inset, leg[0].max(leg[1]) - inset)
        });
        let parts = joints.chain(legs).map(|(from, to)| [from.x, from.y.max(low), to.x, to.y.min(high)]);
        floors(&parts.chain([[0.0, 0.0, low, low], [0.0, high, low, height as f32]]).collect::<Vec<_>>())
    } else {
        let is_open = |cell: IVec2| cell.y < ROOM || cell.y >= ROOM + rows || cells.contains(&cell);
        let terrain: Vec<u8> = (0..ROOM * height).map(|at| is_open(IVec2::new(at % ROOM, at / ROOM)).into()).collect();
        let mut options = GridOptions::default();
        options.neighbors = if kind == 1 { Neighbors::Hex } else { Neighbors::Eight };
        let grid = Grid::new(ROOM as u32, height as u32, &terrain, &options).unwrap();
        let fields = [height - 2, 1].map(|row| field_to(&grid, &[IVec2::new(ROOM / 2, row)]));
        Map::Grid(grid, fields.into())
    };
    let mut stage = Stage::new(&format!("passage-{seed}"), map);
    (stage.rate, stage.leave) = ([10.0, 20.0, 30.0, 60.0, 144.0][random.below(5) as usize], true);
    let (each, speed, usual) = (random.between(1, 10) as i32, random.range(2.0, 8.0), random.range(0.3, 0.49));
    let is_mixed = random.below(2) == 0;
    for (side, place) in (0..2 * each).map(|index| (index % 2, index / 2)) {
        let spot = |side, place: i32| {
            let (x, depth) = (1 + 2 * (place % 5), 2 + 2 * (place / 5));
            let cell = IVec2::new(x, if side == 0 { ROOM - 1 - depth } else { ROOM + rows + depth });
            let Map::Grid(grid, _) = &stage.map else { return at(cell.x as f32 + 0.5, cell.y as f32 + 0.5) };
            grid.position_of(cell)
        };
        let (start, goal) = (spot(side, place), spot(1 - side, 10 + place));
        let radius = if is_mixed { random.range(0.3, 0.49) } else { usual };
        let acceleration = speed * random.range(2.0, 8.0);
        let id = stage.add_agent(Agent { radius, max_speed: speed, acceleration, ..Agent::at(start) });
        stage.order(if kind == 3 { Command::follow(id, side as u32, 2.0) } else { Command::move_to(id, goal, 0.3) });
    }
    let in_turn = (20 + 2 * each * cells.len() as i32) as f32 / speed + 2.0 * each as f32;
    stage.all_arrive(4.0 * in_turn);
    stage.time() / in_turn
}

#[test]
fn a_winding_passage_drains_in_both_directions() {
    let mut times: Vec<_> = seeds(100).map(|seed| (play(seed), seed)).collect();
    times.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (kind, name) in (0..).zip(["mesh", "hexagons", "squares", "fields"]) {
        let times: Vec<_> = times.iter().filter(|time| time.1 % 4 == kind).collect();
        let mean = times.iter().map(|time| time.0).sum::<f32>() / times.len() as f32;
        println!("{name}: {mean:.2} on average, and the slowest {:.2?}", &times[..times.len().min(5)]);
    }
    assert!(times[0].0 < 2.5, "seed {} takes {} times as long as going in turn", times[0].1, times[0].0);
}
