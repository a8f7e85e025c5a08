//! Finds agents' paths in turn, within a budget of nodes a step.
//!
//! A snapshot holds only the request of the search that is under way and the nodes that it has had. Slicing never
//! changes a search, so running that many again restores it.

use super::agent::*;
use super::ground::cell_of;
use super::{Crowd, Ground};
use crate::batch::memory::{TryVec, boxed_with};
use crate::geometry::xz;
use crate::navmesh::{Flood, NavStep, PathQuery};
use crate::path::{Grid, GridSearch, Neighbors, PathOptions, PathShape};
use crate::{Error, NO_ID, Outcome, Result};
use glam::{IVec2, Vec3};

/// What starting a search and shaping its path count for.
const NODES_PER_SEARCH: u64 = 16;

/// The part of planning that a snapshot keeps.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// A checksum of the ground, so that an equal map counts as the same one.
    pub ground: u32,
    /// Whose turn it is.
    pub agent: u32,
    pub nodes: u32,
    pub radius: f32,
    pub start: Vec3,
    pub goal: Vec3,
}

#[derive(Default)]
pub(super) struct Planner {
    pub progress: Progress,
    /// Whether the searches below are as far as `progress` says.
    pub is_current: bool,
    /// Made on first use: in place, it would be most of a crowd's size on the stack.
    grid_search: Option<Box<GridSearch>>,
    mesh_query: PathQuery,
    flood: Flood,
    /// The grid that was last summed, with its checksum.
    known_grid: ([u64; 2], u32),
}

impl Planner {
    fn checksum(&mut self, ground: Ground) -> u32 {
        match ground {
            Ground::Open => 0,
            Ground::Grid(grid, _) => {
                if self.known_grid.0 != grid.identity() {
                    let (mut sum, layout) = (crc32fast::Hasher::new(), grid.layout());
                    sum.update(bytemuck::bytes_of(&layout.origin.extend(layout.cell_size)));
                    sum.update(&grid.width().to_le_bytes());
                    grid.rows().for_each(|row| sum.update(row));
                    (self.known_grid, self.is_current) = ((grid.identity(), sum.finalize()), false);
                }
                self.known_grid.1
            }
            Ground::Mesh(mesh) => (mesh.content_hash() >> 32) as u32,
        }
    }
}

fn unit_size(grid: &Grid, radius: f32) -> u32 {
    ((2.0 * radius / grid.layout().cell_size + 0.999) as u32).clamp(1, PathOptions::MAX_UNIT_SIZE)
}

impl Crowd {
    pub(super) fn replan_all(&mut self) {
        for agent in &mut self.agents {
            agent.flags &= !SEARCHING;
            agent.ask_for_path();
        }
    }

    /// Refuses ground that the crowd cannot walk on, and notices when it has changed.
    pub(super) fn check_ground(&mut self, ground: Ground) -> Result {
        let up = self.options.plane.swap_up(Vec3::Y);
        match ground {
            Ground::Grid(grid, _) if grid.options().neighbors == Neighbors::Hex => {
                return Err(Error::invalid("grid", "has hexagons, but a crowd walks on square cells"));
            }
            Ground::Grid(grid, _) if grid.layout().plane != self.options.plane => {
                return Err(Error::invalid("grid", "lies in another plane than the crowd's options.plane"));
            }
            Ground::Mesh(mesh) if mesh.swap_up(Vec3::Y) != up => {
                return Err(Error::invalid("mesh", "lies in another plane than the crowd's options.plane"));
            }
            _ => {}
        }
        let checksum = self.planner.checksum(ground);
        if std::mem::replace(&mut self.planner.progress.ground, checksum) != checksum {
            self.agents.iter_mut().for_each(|agent| agent.flags &= !PLACED);
            self.replan_all();
        }
        Ok(())
    }

    pub(super) fn plan(&mut self, ground: Ground) -> Result {
        if matches!(ground, Ground::Open) {
            return Ok(());
        }
        let mut budget = if self.options.max_nodes == 0 { u64::MAX } else { self.options.max_nodes.into() };
        let count = self.agents.len();
        for _ in 0..count {
            let id = self.planner.progress.agent as usize % count;
            let (agent, progress) = (&mut self.agents[id], &mut self.planner.progress);
            if agent.is(WANTS_PATH) && !agent.is(SEARCHING | ON_LINK) {
                agent.flags ^= WANTS_PATH | SEARCHING;
                (progress.start, progress.goal) = (agent.point(), agent.target);
                (progress.radius, progress.nodes, self.planner.is_current) = (agent.radius, 0, false);
            }
            if agent.is(SEARCHING) {
                let outcome = self.search(ground, &mut budget)?;
                if outcome == Outcome::IN_PROGRESS {
                    break;
                }
                self.take_path(id, ground, outcome)?;
                budget = budget.saturating_sub(NODES_PER_SEARCH);
            }
            self.planner.progress.agent = ((id + 1) % count) as u32;
            if budget == 0 {
                break;
            }
        }
        Ok(())
    }

    fn search(&mut self, ground: Ground, budget: &mut u64) -> Result<Outcome> {
        let Planner { progress, is_current, grid_search, mesh_query, flood, .. } = &mut self.planner;
        // It stays false if memory runs out, so that the next step starts the search again.
        let is_new = !std::mem::take(is_current);
        let repeated = if is_new { progress.nodes.into() } else { 0 };
        let mut left = budget.saturating_add(repeated);
        let outcome = match ground {
            Ground::Open => Outcome::NONE,
            Ground::Grid(grid, _) => {
                let grid_search = match grid_search {
                    Some(search) => search,
                    none => none.insert(boxed_with(|| Ok(GridSearch::default()))?),
                };
                if is_new {
                    let unit_size = unit_size(grid, progress.radius);
                    let (snap_radius, shape) = (unit_size - 1, PathShape::Smooth);
                    let options =
                        PathOptions { unit_size, snap_radius, partial: true, shape, ..PathOptions::default() };
                    let overhang = (unit_size - 1) as f32 * 0.5 * grid.layout().cell_size;
                    let [start, goal] = [progress.start, progress.goal].map(|end| cell_of(grid, xz(end) - overhang));
                    let last = IVec2::new(grid.width() as i32, grid.height() as i32) - 1;
                    grid_search.start(grid, start, &[goal.clamp(IVec2::ZERO, last)], &options)?;
                }
                let outcome = grid_search.advance(grid, left)?.outcome;
                left -= grid_search.nodes_expanded();
                outcome
            }
            Ground::Mesh(mesh) => mesh.query(&self.mesh_options, |query| {
                if is_new {
                    let mut locate = |end| mesh.view().locate(end, 1e9, flood);
                    let ends = locate(progress.start)?.zip(locate(progress.goal)?);
                    mesh_query.start(&query, ends.map(Into::into).ok_or(Outcome::GOAL_OUTSIDE))?;
                }
                Ok(mesh_query.advance(&query, &mut left)?.outcome)
            })?,
        };
        progress.nodes = progress.nodes.saturating_add(budget.saturating_sub(left) as u32);
        (*budget, *is_current) = (left.min(*budget), true);
        Ok(outcome)
    }

    fn take_path(&mut self, id: usize, ground: Ground, mut outcome: Outcome) -> Result {
        let (agent, path, Progress { goal, radius, .. }) =
            (&mut self.agents[id], &mut self.paths[id], self.planner.progress);
        agent.flags &= !SEARCHING;
        if agent.is(ON_LINK) {
            agent.ask_for_path();
            return Ok(());
        }
        path.clear();
        match ground {
            Ground::Open => {}
            Ground::Grid(grid, _) => {
                for &cell in self.planner.grid_search.iter().flat_map(|search| search.cells()) {
                    let mut point = [Vec3::ZERO];
                    grid.positions_of(&[cell], unit_size(grid, radius), &mut point)?;
                    path.try_push(NavStep { point: self.options.plane.swap_up(point[0]), link: NO_ID })?;
                }
                if outcome.is_found() && !grid.is_open(cell_of(grid, xz(goal))) {
                    outcome = Outcome::PARTIAL;
                } else if let Some(last) = path.last_mut().filter(|_| outcome.is_found()) {
                    last.point = goal.with_y(last.point.y);
                }
            }
            Ground::Mesh(mesh) => {
                let steps = self.planner.mesh_query.steps();
                path.try_reserve(steps.len())?;
                path.extend_from_slice(steps);
                // A mesh stops a radius short of its walls, so a goal may lie a little way off it.
                let gap = steps.last().map_or(0.0, |end| xz(end.point - goal).length());
                if outcome.is_found() && gap > agent.arrival_distance + 2.0 * radius {
                    outcome = Outcome::PARTIAL;
                }
                // Aim a little wide of each corner, so that the next one comes into view.
                for (turn, wide) in steps.windows(3).zip(path.iter_mut().skip(1)) {
                    let from = |step: &NavStep| xz(turn[1].point - step.point).normalize_or_zero();
                    let out = from(&turn[0]) + from(&turn[2]);
                    if turn[0].link == NO_ID && turn[1].link == NO_ID && out.length_squared() > 1e-4 {
                        let out = out.normalize() * (0.5 * radius);
                        let location = mesh.view().locate(
                            wide.point + Vec3::new(out.x, 0.0, out.y),
                            radius,
                            &mut self.planner.flood,
                        )?;
                        wide.point = location.map_or(wide.point, |location| location.point);
                    }
                }
            }
        }
        agent.waypoint = u32::from(path.len() > 1 && path[0].link == NO_ID);
        if outcome.is_found() {
            agent.flags &= !NO_PATH;
        } else {
            agent.raise(NO_PATH, CrowdEventKind::NO_PATH);
        }
        Ok(())
    }
}
