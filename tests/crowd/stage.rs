//! A crowd with its ground, which checks at each step that agents keep apart and out of walls.

use crate::at;
use igra::crowd::*;
use igra::glam::{IVec2, Vec3};
use igra::navmesh::{NavMesh, NavMeshOptions, NavMeshSource};
use igra::path::{FlowField, Grid, Neighbors};
use std::fmt::Write;

#[expect(clippy::large_enum_variant)]
pub enum Map {
    Open,
    Grid(Grid, Vec<FlowField>),
    Mesh(NavMesh),
}

/// Level rectangles, each `[x0, z0, x1, z1]` with an area, put in place by a function.
pub fn floors_at(rectangles: &[([f32; 4], u32)], scale: f32, place: impl Fn(Vec3) -> Vec3) -> Map {
    let corners =
        |&([x0, z0, x1, z1], _): &([f32; 4], u32)| [at(x0, z0), at(x1, z0), at(x1, z1), at(x0, z1)].map(&place);
    let vertices: Vec<_> = rectangles.iter().flat_map(corners).collect();
    let halves = |quad: u32| [[0, 1, 2], [0, 2, 3]].map(|corners| corners.map(|corner| 4 * quad + corner));
    let triangles: Vec<_> = (0..rectangles.len() as u32).flat_map(halves).collect();
    let areas: Vec<_> = rectangles.iter().flat_map(|rectangle| [rectangle.1; 2]).collect();
    let mut source = NavMeshSource::new(&vertices, &triangles);
    source.areas = Some(&areas);
    let mut options = NavMeshOptions::default();
    (options.weld_distance, options.step_height, options.height) = (0.01 * scale, 0.4 * scale, 2.0 * scale);
    Map::Mesh(NavMesh::new(&source, &options).unwrap())
}

pub fn floors(rectangles: &[[f32; 4]]) -> Map {
    floors_at(&rectangles.iter().map(|&rectangle| (rectangle, 0)).collect::<Vec<_>>(), 1.0, |point| point)
}

pub fn cells(width: i32, height: i32, is_open: impl Fn(i32, i32) -> bool) -> Map {
    Map::Grid(crate::grid_of(width, height, is_open), Vec::new())
}

pub struct Stage {
    pub crowd: Crowd,
    pub map: Map,
    pub rate: f32,
    pub steps: u32,
    /// Agents are removed when they arrive.
    pub leave: bool,
    pub checks: bool,
    /// Each with its time.
    pub events: Vec<(f32, CrowdEvent)>,
    pub faults: Vec<String>,
    /// Where each agent was after the last step, and its radius.
    last: Vec<Option<(Vec3, f32)>>,
    /// Those on top of each other after the last two steps. They may shove as they part.
    piled: [Vec<usize>; 2],
    /// `IGRA_TRACES` names a folder for the runs.
    trace: Option<(String, String)>,
}

impl Stage {
    /// At 60 steps a second on a mesh, and otherwise 20.
    pub fn new(name: &str, map: Map) -> Self {
        let trace = std::env::var("IGRA_TRACES").ok().map(|folder| (format!("{folder}/{name}.csv"), String::new()));
        let rate = if matches!(map, Map::Mesh(_)) { 60.0 } else { 20.0 };
        let (events, faults, last) = Default::default();
        Self {
            crowd: Crowd::default(),
            map,
            rate,
            steps: 0,
            leave: false,
            checks: true,
            events,
            faults,
            last,
            piled: Default::default(),
            trace,
        }
    }

    /// Of speed 3.5 and acceleration 8 on a mesh, and otherwise 8 and 40.
    pub fn add(&mut self, position: Vec3, radius: f32) -> u32 {
        let (max_speed, acceleration) = if matches!(self.map, Map::Mesh(_)) { (3.5, 8.0) } else { (8.0, 40.0) };
        self.add_agent(Agent { radius, max_speed, acceleration, ..Agent::at(position) })
    }

    pub fn add_agent(&mut self, agent: Agent) -> u32 {
        let mut id = [0];
        self.crowd.add(&[agent], &mut id).unwrap();
        id[0]
    }

    pub fn send(&mut self, start: Vec3, radius: f32, goal: Vec3, distance: f32) -> u32 {
        let id = self.add(start, radius);
        self.order(Command::move_to(id, goal, distance));
        id
    }

    pub fn order(&mut self, command: Command) {
        self.crowd.command(&[command]).unwrap();
    }

    pub fn grid(&mut self) -> &mut Grid {
        let Map::Grid(grid, _) = &mut self.map else { panic!("not a grid") };
        grid
    }

    pub fn mesh(&mut self) -> &mut NavMesh {
        let Map::Mesh(mesh) = &mut self.map else { panic!("not a mesh") };
        mesh
    }

    pub fn time(&self) -> f32 {
        self.steps as f32 / self.rate
    }

    pub fn ids(&self) -> Vec<u32> {
        (0..self.crowd.id_count() as u32).filter(|&id| self.crowd.state(id).is_ok()).collect()
    }

    pub fn position(&self, id: u32) -> Vec3 {
        self.crowd.state(id).unwrap().position
    }

    pub fn status(&self, id: u32) -> AgentStatus {
        self.crowd.state(id).unwrap().status
    }

    pub fn progress(&self, id: u32) -> AgentProgress {
        self.crowd.details(id).unwrap().progress
    }

    pub fn count(&self, kind: CrowdEventKind) -> usize {
        self.events.iter().filter(|event| event.1.kind == kind).count()
    }

    /// An edit may put agents on top of each other.
    pub fn forget_positions(&mut self) {
        self.last.clear();
        self.piled[1] = (0..self.crowd.id_count()).collect();
    }

    pub fn step(&mut self) {
        let fields: Vec<_> = if let Map::Grid(_, fields) = &self.map { fields.iter().collect() } else { Vec::new() };
        let ground = match &self.map {
            Map::Open => Ground::Open,
            Map::Grid(grid, _) => Ground::Grid(grid, &fields),
            Map::Mesh(mesh) => Ground::Mesh(mesh),
        };
        self.crowd.step(1.0 / self.rate, ground).unwrap();
        self.steps += 1;
        if self.checks {
            self.check();
        }
        self.record();
        for event in self.crowd.events().to_vec() {
            self.events.push((self.time(), event));
            if self.leave && event.kind == CrowdEventKind::ARRIVED {
                self.order(Command::remove(event.agent));
                self.last.get_mut(event.agent as usize).map(Option::take);
            }
        }
    }

    pub fn run(&mut self, seconds: f32) {
        (0..(seconds * self.rate).round() as u32).for_each(|_| self.step());
    }

    /// Whether it came true in time.
    pub fn run_until(&mut self, seconds: f32, mut is_done: impl FnMut(&mut Self) -> bool) -> bool {
        (0..(seconds * self.rate).round() as u32).any(|_| {
            self.step();
            is_done(self)
        })
    }

    /// Whether all who have a goal came to have arrived at once, or to have left.
    pub fn all_arrive(&mut self, seconds: f32) -> bool {
        let has_arrived = |status| [AgentStatus::ARRIVED, AgentStatus::IDLE, AgentStatus::PAUSED].contains(&status);
        self.run_until(seconds, |stage| {
            (0..stage.crowd.id_count() as u32)
                .all(|id| stage.crowd.state(id).map_or(true, |state| has_arrived(state.status)))
        })
    }

    fn check(&mut self) {
        let on_ground = |id| self.crowd.state(id).is_ok_and(|state| state.status != AgentStatus::ON_LINK);
        let disc =
            |id| on_ground(id).then(|| self.crowd.settings(id).unwrap()).map(|agent| (agent.position, agent.radius));
        let now: Vec<_> = (0..self.crowd.id_count() as u32).map(disc).collect();
        let mut sorted: Vec<_> = now.iter().enumerate().filter_map(|(id, disc)| Some((id, (*disc)?))).collect();
        sorted.sort_unstable_by(|a, b| (a.1.0.x - a.1.1).total_cmp(&(b.1.0.x - b.1.1)));
        let apart =
            |a: (Vec3, f32), b: (Vec3, f32)| ((a.0 - b.0).with_y(0.0).length() + 4e-7 * a.0.length()) / (a.1 + b.1);
        let mut piled = Vec::new();
        for (index, &(id, own)) in sorted.iter().enumerate() {
            for &(other_id, other) in
                sorted[index + 1..].iter().take_while(|other| other.1.0.x - other.1.1 < own.0.x + own.1)
            {
                let before = self.last.get(id).copied().flatten().zip(self.last.get(other_id).copied().flatten());
                if apart(own, other) < 0.885 {
                    piled.extend([id, other_id]);
                }
                let rank = |own: (Vec3, f32), other: (Vec3, f32)| {
                    self.last
                        .iter()
                        .flatten()
                        .filter(|third| (third.0 - own.0).with_y(0.0).length() < (other.0 - own.0).with_y(0.0).length())
                        .count()
                };
                // The promise is to those who are among each other's ten nearest.
                let was_free = |(a, b)| {
                    self.piled.iter().flatten().all(|&piled| piled != id && piled != other_id)
                        && rank(a, b).max(rank(b, a)) <= 10
                };
                if apart(own, other) < 0.885 && (own.0.y - other.0.y).abs() < 1.0 && before.is_some_and(was_free) {
                    self.faults.push(format!(
                        "{id} and {other_id} come to {:.2} at {:.2}",
                        apart(own, other),
                        self.time()
                    ));
                }
            }
            if let Map::Grid(grid, _) = &self.map
                && self.last.get(id).is_some_and(|last| last.is_some_and(|last| !is_in_wall(grid, last)))
                && is_in_wall(grid, own)
            {
                self.faults.push(format!("{id} is in a wall at {} at {:.2}", own.0, self.time()));
            }
        }
        self.piled.rotate_left(1);
        (self.piled[1], self.last) = (piled, now);
    }

    fn record(&mut self) {
        let (is_due, time, ids) = (
            self.steps.is_multiple_of((self.rate as u32 / 10).max(1)),
            self.time(),
            self.trace.as_ref().map(|_| self.ids()),
        );
        let Some(((_, text), ids)) = self.trace.as_mut().zip(ids).filter(|_| is_due) else { return };
        for id in ids {
            let (state, details) = (self.crowd.state(id).unwrap(), self.crowd.details(id).unwrap());
            let (Vec3 { x, z, .. }, radius, next) =
                (state.position, self.crowd.settings(id).unwrap().radius, details.next);
            writeln!(
                text,
                "agent,{time:.2},{id},{x},{z},{radius},{},{},{},{}",
                state.status.0, details.progress.0, next.x, next.z
            )
            .unwrap();
        }
    }
}

fn is_in_wall(grid: &Grid, (position, radius): (Vec3, f32)) -> bool {
    let (size, middle) = (grid.layout().cell_size, grid.cell_at(position));
    if grid.options().neighbors == Neighbors::Hex {
        return !grid.is_open(middle);
    }
    let reach = (radius / size) as i32 + 1;
    let near = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| middle + IVec2::new(x, y)));
    near.filter(|&cell| !grid.is_open(cell)).any(|cell| {
        let offset = (position - grid.position_of(cell)).with_y(0.0);
        (offset.abs() - at(0.5, 0.5) * size).max(Vec3::ZERO).length() < 0.99 * radius - 6e-7 * position.length()
    })
}

impl Drop for Stage {
    fn drop(&mut self) {
        if let Some((file, text)) = &mut self.trace {
            match &self.map {
                Map::Open => {}
                Map::Grid(grid, _) => {
                    let all =
                        (0..grid.height() as i32).flat_map(|y| (0..grid.width() as i32).map(move |x| IVec2::new(x, y)));
                    for centre in all.filter(|&cell| grid.is_open(cell)).map(|cell| grid.position_of(cell)) {
                        writeln!(text, "cell,{},{},{}", centre.x, centre.z, grid.layout().cell_size).unwrap();
                    }
                }
                Map::Mesh(mesh) => {
                    let write = |[a, b, c]: [Vec3; 3], _| {
                        writeln!(text, "triangle,{},{},{},{},{},{}", a.x, a.z, b.x, b.z, c.x, c.z).unwrap()
                    };
                    mesh.triangles(&Default::default(), write).unwrap();
                }
            }
            std::fs::write(file, text).unwrap();
        }
        assert!(self.faults.is_empty() || std::thread::panicking(), "{}", self.faults.join("\n"));
    }
}
