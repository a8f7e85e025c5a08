//! Walks a crowd across a Moving AI map to one goal, and writes its trace: `crowd MAP AGENTS TRACE SEED`.

use igra::crowd::{Agent, Command, Crowd, CrowdOptions, Ground};
use igra::glam::IVec2;
use igra::path::{FlowField, Grid, GridOptions, PathOptions};
use igra::random::Random;
use std::error::Error;
use std::io::{BufWriter, Write};
use std::process::ExitCode;
use testkit::movingai::Map;

const SECONDS_PER_STEP: f32 = 0.1;
/// Agents leave this near to the middle of the goal's cell.
const EXIT_RADIUS: f32 = 1.0;
const MOST_STEPS_BETWEEN_ARRIVALS: u32 = 100_000;

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Result<(), Box<dyn Error>> {
    let [_, map, count, trace, seed] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: crowd MAP AGENTS TRACE SEED".into());
    };
    let (map, count) = (Map::read(map.as_ref())?, count.parse::<usize>()?);
    let grid = Grid::new(map.width, map.height, &map.terrain, &GridOptions::default())?;
    let mut cells = largest_region(&grid);
    if cells.len() < count {
        return Err(format!("the map's largest open region has room for {} agents, not {count}", cells.len()).into());
    }
    let goal = most_open_near_middle(&grid, &cells).ok_or("the map has no open cell")?;
    let mut field = FlowField::default();
    field.build(&grid, &[goal], &PathOptions::default())?;

    Random::new(seed.parse()?).shuffle(&mut cells);
    let agents: Vec<_> = cells[..count]
        .iter()
        .map(|&cell| Agent { radius: 0.3, max_speed: 2.0, ..Agent::at(grid.position_of(cell)) })
        .collect();
    let (mut crowd, mut walking) = (Crowd::new(&CrowdOptions::default())?, vec![0; count]);
    crowd.add(&agents, &mut walking)?;
    crowd.command(&walking.iter().map(|&id| Command::follow(id, 0, 0.0)).collect::<Vec<_>>())?;

    let file = std::fs::File::create(trace).map_err(|error| format!("cannot write {trace}: {error}"))?;
    let mut trace = BufWriter::new(file);
    writeln!(trace, "step,agent,x,y")?;
    let (mut step, mut last_arrival) = (0, 0);
    loop {
        let mut arrived = Vec::new();
        for &id in &walking {
            let position = crowd.state(id)?.position;
            writeln!(trace, "{step},{id},{:.4},{:.4}", position.x, position.z)?;
            if position.distance(grid.position_of(goal)) <= EXIT_RADIUS {
                arrived.push(id);
            }
        }
        if !arrived.is_empty() {
            crowd.command(&arrived.iter().copied().map(Command::remove).collect::<Vec<_>>())?;
            walking.retain(|id| !arrived.contains(id));
            last_arrival = step;
        }
        if walking.is_empty() {
            println!("{count} agents reached cell ({}, {}) in {step} steps of {SECONDS_PER_STEP} s", goal.x, goal.y);
            return Ok(trace.flush()?);
        }
        if step - last_arrival > MOST_STEPS_BETWEEN_ARRIVALS {
            return Err(format!("{} agents are stuck after {step} steps", walking.len()).into());
        }
        crowd.step(SECONDS_PER_STEP, Ground::Grid(&grid, &[&field]))?;
        step += 1;
    }
}

fn largest_region(grid: &Grid) -> Vec<IVec2> {
    let cells = (0..grid.height() as i32).flat_map(|y| (0..grid.width() as i32).map(move |x| IVec2::new(x, y)));
    let (mut rest, mut largest): (Vec<_>, _) = (cells.filter(|&cell| grid.is_open(cell)).collect(), Vec::new());
    while rest.len() > largest.len() {
        let region: Vec<_>;
        (region, rest) = rest.iter().partition(|&&cell| grid.connected(rest[0], cell));
        largest = std::cmp::max_by_key(largest, region, Vec::len);
    }
    largest
}

fn most_open_near_middle(grid: &Grid, cells: &[IVec2]) -> Option<IVec2> {
    let middle = IVec2::new(grid.width() as i32, grid.height() as i32) / 2;
    let walls_round = |cell| (0..49).filter(|at| !grid.is_open(cell + IVec2::new(at % 7, at / 7) - 3)).count();
    cells.iter().copied().min_by_key(|&cell| (walls_round(cell), cell.distance_squared(middle)))
}
