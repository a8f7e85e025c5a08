//! The map's own search, for a goal with a range round it.

use super::request::Request;
use super::route::{Extent, Waypoint};
use super::shaping::Shaper;
use crate::batch::memory::{TryVec, boxed_with};
use crate::crowd::ground::{GridTerrain, MeshTerrain, Terrain, lifted};
use crate::geometry::{max, xz};
use crate::navmesh::{CellId, MeshPosition, NavPathOptions, PathQuery};
use crate::path::{GridSearch, PathOptions, PathShape};
use crate::{Outcome, Result};
use glam::{Vec2, Vec3};

/// What starting a search counts for.
const NODES_TO_START: u64 = 16;
/// A sixteenth of a turn.
const TURN: Vec2 = Vec2::new(0.923_879_5, 0.382_683_43);

#[derive(Default)]
pub struct PathSearch {
    /// Made on first use: in place, it would be most of a crowd's size on the stack.
    on_grid: Option<Box<GridSearch>>,
    on_mesh: PathQuery,
    /// Where it is bound.
    aim: Vec3,
    /// How far out of range a path that gets there may end, for being as near as walls allow.
    tolerance: f32,
}

impl PathSearch {
    /// Where something stands between a goal and the edge of its range, the search makes for the edge: the part that is
    /// nearest to the agent, of those that it can reach.
    pub fn start(&mut self, request: &Request, shaper: &mut Shaper) -> Result {
        let (from, centre, range) = (xz(request.start.point), xz(request.goal.point), request.range);
        let goal = request.goal.nearest(from);
        if range > 0.5 * shaper.terrain.pace(request.footprint.radius) && !matches!(shaper.terrain, Terrain::Open) {
            let size = if let Extent::Box { half, .. } = request.goal.extent { half.length() } else { 0.0 };
            let mut ways = [(from - centre).normalize_or(Vec2::X); 2];
            for turn in 0..16 {
                if turn > 0 {
                    ways[turn % 2] =
                        ways[turn % 2].rotate(TURN * Vec2::new(1.0, if turn % 2 == 0 { 1.0 } else { -1.0 }));
                }
                let outside = if turn == 0 { from } else { centre + ways[turn % 2] * (size + range) };
                let inner = request.goal.nearest(outside);
                let edge = inner + lifted((outside - xz(inner)).normalize_or_zero() * (0.97 * range), 0.0);
                let Some(edge) =
                    stand_at(request, edge, shaper)?.filter(|edge| is_in_range(request, edge.point, shaper))
                else {
                    continue;
                };
                let sees_goal = turn == 0 && shaper.price(edge, goal)?.is_some();
                if sees_goal && self.aim_at(request, goal, false, shaper)?
                    || self.aim_at(request, edge.point, false, shaper)?
                {
                    return Ok(());
                }
            }
        }
        self.aim_at(request, goal, true, shaper).map(drop)
    }

    /// Whether the point can be reached. If not, a `partial` search makes for the nearest that can.
    fn aim_at(&mut self, request: &Request, aim: Vec3, partial: bool, shaper: &mut Shaper) -> Result<bool> {
        (self.aim, self.tolerance) = (aim, 2.0 * request.footprint.radius);
        shaper.work += NODES_TO_START;
        let outcome = match shaper.terrain {
            Terrain::Open => Outcome::FOUND,
            Terrain::Grid(grid) => self.start_on_grid(grid, request, partial)?,
            Terrain::Mesh(mesh) => self.start_on_mesh(mesh, request, partial, shaper)?,
        };
        Ok(outcome == Outcome::IN_PROGRESS || outcome == Outcome::FOUND)
    }

    fn start_on_grid(&mut self, grid: &GridTerrain, request: &Request, partial: bool) -> Result<Outcome> {
        let search = match &mut self.on_grid {
            Some(search) => search,
            none => none.insert(boxed_with(|| Ok(GridSearch::default()))?),
        };
        let (unit_size, profile) =
            (grid.unit_size(request.footprint.radius), grid.profiles.get(request.footprint.profile));
        let (snap_radius, shape) = (2 * (unit_size - 1), PathShape::Corners);
        let mut options = PathOptions { unit_size, snap_radius, partial, shape, ..PathOptions::default() };
        if profile.checksum != 0 {
            options.costs = &profile.table;
        }
        let [start, goal] = [request.start.point, self.aim].map(|end| grid.clamped(grid.unit_at(xz(end), unit_size)));
        search.start(grid.grid, start, &[goal], &options)?;
        Ok(search.advance(grid.grid, 1)?.outcome)
    }

    fn start_on_mesh(
        &mut self,
        mesh: &MeshTerrain,
        request: &Request,
        partial: bool,
        shaper: &mut Shaper,
    ) -> Result<Outcome> {
        let (plain, snap) = (mesh.mesh.view(), mesh.snap(request.footprint, request.range));
        let mut goal = plain.locate(self.aim, snap, shaper.flood)?;
        if goal.is_none() {
            (goal, self.tolerance) = (plain.locate(self.aim, 1e9, shaper.flood)?, f32::MIN);
        }
        if let Some(narrow) = goal.filter(|_| request.footprint.surface != 0) {
            goal = mesh.view(request.footprint).footing(MeshPosition { cell: CellId::WALL, ..narrow }, shaper.flood)?;
        }
        mesh.mesh.query(&NavPathOptions { partial, ..mesh.options(request.footprint) }, |query| {
            self.on_mesh.start(&query, goal.map(|goal| [request.start, goal]).ok_or(Outcome::GOAL_OUTSIDE))?;
            Ok(self.on_mesh.advance(&query, &mut 0)?.outcome)
        })
    }

    /// Takes the nodes that it expands off a budget, which is not 0.
    pub fn advance(&mut self, terrain: &Terrain, request: &Request, budget: &mut u64) -> Result<Outcome> {
        match (terrain, &mut self.on_grid) {
            (Terrain::Grid(grid), Some(search)) => {
                let outcome = search.advance(grid.grid, *budget)?.outcome;
                *budget = budget.saturating_sub(search.nodes_expanded());
                Ok(outcome)
            }
            (Terrain::Mesh(mesh), _) => mesh
                .mesh
                .query(&mesh.options(request.footprint), |query| Ok(self.on_mesh.advance(&query, budget)?.outcome)),
            _ => Ok(Outcome::FOUND),
        }
    }

    /// Makes the route of a finished search, and says whether it meets the goal.
    pub fn finish(
        &self,
        request: &Request,
        outcome: Outcome,
        shaper: &mut Shaper,
        waypoints: &mut Vec<Waypoint>,
    ) -> Result<bool> {
        waypoints.clear();
        waypoints.try_push(Waypoint::at(request.start.point))?;
        let mut tolerance = if outcome == Outcome::FOUND { self.tolerance } else { f32::MIN };
        match shaper.terrain {
            Terrain::Open => {
                waypoints.try_push(Waypoint::at(self.aim.with_y(request.start.point.y)))?;
                shaper.measure(waypoints)?;
            }
            Terrain::Grid(grid) => {
                let unit_size = grid.unit_size(request.footprint.radius);
                for &cell in self.on_grid.iter().flat_map(|search| search.cells()) {
                    waypoints.try_push(Waypoint::at(grid.centre_of_unit(cell, unit_size)))?;
                }
                // The last cell's centre is not as near as the agent can come.
                let last = xz(waypoints[waypoints.len() - 1].point);
                let nearer = grid.advance(
                    request.footprint,
                    last,
                    last + crate::crowd::clamp_length(xz(self.aim) - last, 2.0 * unit_size as f32 * grid.size),
                );
                let is_open = xz(nearer).distance(xz(self.aim)) <= 4.0 * grid.rounding;
                let end = grid.fit(request.footprint, if is_open { xz(self.aim) } else { xz(nearer) });
                if grid.price(request.footprint, last, xz(end)).is_some() {
                    waypoints.try_push(Waypoint::at(end))?;
                }
                tolerance = match request.goal.extent {
                    Extent::Box { .. } => 1.5 * grid.size,
                    _ if is_open => 2.0 * request.footprint.radius,
                    _ => f32::MIN,
                };
                shaper.pull(waypoints, None)?;
                shaper.find_gates(waypoints)?;
            }
            Terrain::Mesh(_) => {
                waypoints.truncate(usize::from(self.on_mesh.steps().is_empty()));
                for step in self.on_mesh.steps() {
                    waypoints.try_push(Waypoint { link: step.link, ..Waypoint::at(step.point) })?;
                }
                shaper.widen(waypoints)?;
            }
        }
        let end = waypoints[waypoints.len() - 1].point;
        Ok(is_in_range(request, end, shaper)
            || xz(request.goal.nearest(xz(end)) - end).length() <= request.range + tolerance)
    }
}

fn stand_at(request: &Request, point: Vec3, shaper: &mut Shaper) -> Result<Option<MeshPosition>> {
    let Terrain::Grid(grid) = shaper.terrain else { return shaper.locate(point) };
    let is_open = grid.is_open(request.footprint, grid.cell_at(xz(point)));
    Ok(is_open.then(|| MeshPosition { point: grid.fit(request.footprint, xz(point)), ..request.start }))
}

fn is_in_range(request: &Request, point: Vec3, shaper: &Shaper) -> bool {
    let ahead = request.goal.nearest(xz(point)) - point;
    let is_level = !matches!(shaper.terrain, Terrain::Mesh(_)) || ahead.y.abs() <= max(shaper.floor_gap, request.range);
    is_level && xz(ahead).length() <= request.range
}
