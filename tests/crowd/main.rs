//! Crowds, judged from outside by the positions that they write.

mod doors;
mod generated;
mod goals;
mod groups;
mod hordes;
mod orders;
mod pace;
mod passages;
mod routes;
mod scenes;
mod stage;
mod swaps;

use igra::crowd::*;
use igra::glam::{IVec2, Vec3};
use igra::path::{FlowField, Grid, GridOptions, PathOptions};
use std::collections::HashMap;

const RADIUS: f32 = 0.3;
const STEP: f32 = 1.0 / 20.0;

/// `IGRA_SEEDS` and `IGRA_FIRST_SEED` choose others.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    let number = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    number("IGRA_FIRST_SEED", 0)..number("IGRA_FIRST_SEED", 0) + number("IGRA_SEEDS", usual)
}

fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

fn agent(position: Vec3) -> Agent {
    Agent { radius: RADIUS, max_speed: 3.0, ..Agent::at(position) }
}

fn options(change: impl FnOnce(&mut CrowdOptions)) -> CrowdOptions {
    let mut options = CrowdOptions::default();
    change(&mut options);
    options
}

fn crowd_of(options: &CrowdOptions, starts: &[Vec3], order: impl Fn(u32) -> Command) -> Crowd {
    let (mut crowd, mut ids) = (Crowd::new(options).unwrap(), vec![0; starts.len()]);
    crowd.add(&starts.iter().copied().map(agent).collect::<Vec<_>>(), &mut ids).unwrap();
    crowd.command(&ids.into_iter().map(order).collect::<Vec<_>>()).unwrap();
    crowd
}

fn block(corner: Vec3, columns: usize, count: usize) -> Vec<Vec3> {
    (0..count).map(|index| corner + at((index % columns) as f32, (index / columns) as f32) * 0.8).collect()
}

fn grid_of(width: i32, height: i32, is_open: impl Fn(i32, i32) -> bool) -> Grid {
    let terrain: Vec<u8> = (0..width * height).map(|at| is_open(at % width, at / width).into()).collect();
    Grid::new(width as u32, height as u32, &terrain, &GridOptions::default()).unwrap()
}

fn field_to(grid: &Grid, goals: &[IVec2]) -> FlowField {
    let mut field = FlowField::default();
    field.build(grid, goals, &PathOptions::default()).unwrap();
    field
}

fn positions(crowd: &Crowd) -> Vec<(u32, Vec3)> {
    (0..crowd.id_count() as u32).filter_map(|id| Some((id, crowd.state(id).ok()?.position))).collect()
}

/// The agents that overlap another by more than a quarter of a radius.
fn overlapping(positions: &[(u32, Vec3)]) -> Vec<u32> {
    let mut sorted = positions.to_vec();
    sorted.sort_by(|a, b| a.1.x.total_cmp(&b.1.x));
    let mut ids = Vec::new();
    for (index, a) in sorted.iter().enumerate() {
        let near = sorted[index + 1..].iter().take_while(|b| b.1.x - a.1.x < 1.75 * RADIUS);
        near.filter(|b| a.1.distance_squared(b.1) < 1.75 * RADIUS * 1.75 * RADIUS).for_each(|b| ids.extend([a.0, b.0]));
    }
    ids
}

fn assert_clear_of_walls(grid: &Grid, position: Vec3) {
    for offset in [at(-1.0, -1.0), at(-1.0, 1.0), at(1.0, -1.0), at(1.0, 1.0)] {
        let cell = grid.cell_at(position + offset * RADIUS);
        if !grid.is_open(cell) {
            let corner = at(cell.x as f32, cell.y as f32);
            let gap = position.clamp(corner, corner + at(1.0, 1.0)).distance(position);
            assert!(gap > RADIUS - 0.005, "{position} is {gap} from a wall");
        }
    }
}

/// Steps until all have arrived, and returns how many ever overlapped. `IGRA_TRACES` names a folder for the runs.
fn run(name: &str, crowd: &mut Crowd, ground: Ground, leaves: bool, most_steps: usize) -> usize {
    let (mut left, mut overlapped, mut trace) = (crowd.id_count(), HashMap::new(), String::from("step,agent,x,y\n"));
    let mut arrived = 0;
    let folder = std::env::var("IGRA_TRACES").ok();
    for step in 0..most_steps {
        crowd.step(STEP, ground).unwrap();
        let now = positions(crowd);
        overlapped.extend(overlapping(&now).into_iter().map(|id| (id, step)));
        if let Ground::Grid(grid, _) = ground {
            now.iter().for_each(|&(_, position)| assert_clear_of_walls(grid, position));
        }
        if folder.is_some() && step % 20 == 0 {
            trace.extend(now.iter().map(|(id, position)| format!("{step},{id},{},{}\n", position.x, position.z)));
        }
        let arrivals = crowd.events().iter().filter(|event| event.kind == CrowdEventKind::ARRIVED);
        let removals: Vec<_> = arrivals.map(|event| Command::remove(event.agent)).collect();
        arrived += removals.len();
        let is_there = |id| crowd.state(id).unwrap().status == AgentStatus::ARRIVED;
        left = now.iter().filter(|&&(id, _)| !is_there(id)).count();
        crowd.command(if leaves { &removals } else { &[] }).unwrap();
        if left == 0 {
            println!("{name}: {step} steps, {arrived} arrivals, {} overlapped", overlapped.len());
            break;
        }
    }
    if let Some(folder) = folder {
        std::fs::write(format!("{folder}/{name}.csv"), trace).unwrap();
    }
    assert_eq!(left, 0, "{name}: some never arrived");
    overlapped.len()
}
