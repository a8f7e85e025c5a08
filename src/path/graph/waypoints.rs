//! Graphs of waypoints in a collision world, whose up is y.

use super::searcher::{SEARCHERS, Searcher};
use super::{Edge, Graph, GraphOptions, GraphSearchOptions};
use crate::batch::memory::{TryVec, filled};
use crate::batch::{Out, Output, Strided, pool};
use crate::collision::World;
use crate::error::check_limit;
use crate::geometry::check_finite;
use crate::path::cost::{self, Cost};
use crate::path::walkability::{GroundPoint, Walkability};
use crate::path::{Path, WalkOptions, batch};
use crate::{Error, NO_ID, Outcome, Result};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// The two ends of a route through a world, or on a navigation mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct RouteRequest {
    /// Where the route begins.
    pub start: Vec3,
    /// Where it ends.
    pub goal: Vec3,
}

/// One end of a route, with the body that fits there.
struct End<'a> {
    walk: Walkability<'a>,
    at: GroundPoint,
}

impl<'a> End<'a> {
    fn new(walk: &Walkability<'a>, point: Vec3) -> Option<Self> {
        let at = walk.ground_point_near(point)?;
        [*walk, walk.slimmer()].into_iter().find(|walk| walk.fits(at)).map(|walk| Self { walk, at })
    }

    fn cost_to(&self, point: Vec3) -> Cost {
        (cost::from_float(self.at.point.distance(point)) as Cost).min(FARTHEST)
    }

    fn reaches(&self, point: Vec3) -> bool {
        self.walk.ground_point_near(point).is_some_and(|other| self.walk.goes(self.at, other))
    }
}

/// More than any distance within a world.
const FARTHEST: Cost = 1 << 57;

impl Graph {
    /// The most waypoints that can be linked at once. The time grows with the square of their number.
    pub const MAX_WAYPOINTS: u32 = 16_384;

    /// Links every two waypoints within `max_length` that the unit can walk straight between, by an edge that weighs
    /// their distance. Each is first set on the ground below it; one where the unit cannot stand gets no edges.
    pub fn from_waypoints<'a>(
        world: &World,
        waypoints: impl Into<Strided<'a, Vec3>>,
        max_length: f32,
        walk: &WalkOptions,
    ) -> Result<Self> {
        let (walk, waypoints) = (Walkability::new(world, walk, Vec3::Y)?, waypoints.into());
        check_limit("waypoints", waypoints.len(), Self::MAX_WAYPOINTS)?;
        cost::limit("max_length", max_length)?;
        check_finite("waypoints", waypoints.iter())?;
        let count = waypoints.len();
        let (mut ground_points, mut positions, mut rows) =
            (filled(None, count)?, filled(Vec3::ZERO, count)?, filled(Vec::new(), count)?);
        for (node, point) in waypoints.iter().enumerate() {
            ground_points[node] = walk.ground_point_near(point).filter(|&at| walk.fits(at));
            positions[node] = ground_points[node].map_or(point, |at| at.point);
        }
        pool::try_for_each(count.saturating_mul(count * 2000), rows.iter_mut().enumerate(), |(from, row)| {
            for to in from + 1..count {
                let weight = positions[from].distance(positions[to]);
                if weight <= max_length
                    && ground_points[from].zip(ground_points[to]).is_some_and(|(a, b)| walk.goes(a, b))
                {
                    row.try_push(Edge { from: from as u32, to: to as u32, weight })?;
                }
            }
            Ok(())
        })?;
        let mut edges = Vec::new();
        rows.into_iter().flatten().try_for_each(|edge| edges.try_push(edge))?;
        let mut graph = Self::new(count as u32, &edges, &GraphOptions::default())?;
        graph.set_positions(&positions)?;
        Ok(graph)
    }

    /// Finds the cheapest route for each request: straight if the unit can, and otherwise by the graph's edges from
    /// and to waypoints that it can walk to. Returns how many points the routes have together, their ends included.
    /// `paths` is always complete, and `points` gets those routes that fit.
    pub fn find_routes(
        &self,
        world: &World,
        requests: &[RouteRequest],
        walk: &WalkOptions,
        paths: &mut (impl Output<Path> + ?Sized),
        points: &mut (impl Output<Vec3> + ?Sized),
    ) -> Result<usize> {
        let paths = paths.room_for("paths", requests.len())?;
        self.refuse_negative_weights("a route")?;
        if self.positions.len() != self.outgoing.node_count() {
            return Err(Error::invalid("graph", "has no positions, which a route needs"));
        }
        let walk = Walkability::new(world, walk, Vec3::Y)?;
        let route = |request: usize, staged: &mut Vec<u32>| self.route(&walk, requests[request], staged);
        batch::find_paths(50_000, paths, points.room(), &route, &|staged, points| {
            batch::copy(staged, Out::parts(points))
        })
    }

    fn route(
        &self,
        walk: &Walkability,
        RouteRequest { start, goal }: RouteRequest,
        staged: &mut Vec<u32>,
    ) -> Result<Path> {
        let (start, goal) = match (End::new(walk, start), End::new(walk, goal)) {
            _ if !(start.is_finite() && goal.is_finite()) => return Ok(Path::without_steps(Outcome::INVALID_ITEM)),
            (None, _) => return Ok(Path::without_steps(Outcome::START_BLOCKED)),
            (_, None) => return Ok(Path::without_steps(Outcome::GOAL_BLOCKED)),
            (Some(start), Some(goal)) => (start, goal),
        };
        SEARCHERS.with(|searcher| {
            let narrower = if start.walk.fits(goal.at) { &start.walk } else { &goal.walk };
            let is_straight = narrower.goes(start.at, goal.at);
            let found = if is_straight {
                Some((start.cost_to(goal.at.point), None))
            } else {
                self.search_between(searcher, &start, &goal)?
            };
            let Some((cost, last)) = found else { return Ok(Path::default()) };
            let nodes = std::iter::successors(last, |&node| searcher.previous(self, node));
            let points = [goal.at.point].into_iter().chain(nodes.map(|node| self.positions[node as usize]));
            let first = staged.len();
            for point in points.chain([start.at.point]) {
                [point.z, point.y, point.x]
                    .into_iter()
                    .try_for_each(|coordinate| staged.try_push(coordinate.to_bits()))?;
            }
            staged[first..].reverse();
            let count = (staged.len() - first) as u32 / 3;
            Ok(Path { outcome: Outcome::FOUND, cost: cost::to_float(cost as i64), offset: 0, count })
        })
    }

    /// A* with lazy edges: those from the start and to the goal are queued unchecked, and tested only when they come
    /// first. Returns the cost and the last waypoint.
    fn search_between(&self, searcher: &mut Searcher, start: &End, goal: &End) -> Result<Option<(Cost, Option<u32>)>> {
        const FROM_START: u32 = 1 << 30;
        const TO_GOAL: u32 = 1 << 31;
        searcher.begin(self, NO_ID, &GraphSearchOptions::default())?;
        let Searcher { labels, parent_edges, queue, .. } = searcher;
        labels.reset(self.positions.len(), 2 * self.weights.total + FARTHEST)?;
        let rate = self.weights.rate().min(1.0 - 1e-6);
        let estimate = |node: u32| (rate * goal.cost_to(self.positions[node as usize]) as f64) as Cost;
        for (node, &position) in (0..).zip(&self.positions) {
            queue.push(start.cost_to(position) + estimate(node), node | FROM_START)?;
        }
        while let Some((key, entry)) = queue.pop(|_| true)? {
            let node = entry & !(FROM_START | TO_GOAL);
            let position = self.positions[node as usize];
            if entry & TO_GOAL != 0 {
                if goal.reaches(position) {
                    return Ok(Some((key, Some(node))));
                }
                continue;
            }
            if entry & FROM_START != 0 {
                if !(labels.improves(node as usize, start.cost_to(position)) && start.reaches(position)) {
                    continue;
                }
                labels.open(node as usize, start.cost_to(position));
                parent_edges[node as usize] = NO_ID;
            }
            let Some(cost) = labels.close(node as usize) else { continue };
            queue.push(cost + goal.cost_to(position), node | TO_GOAL)?;
            for link in self.outgoing.open(node) {
                let cost = cost + link.weight as Cost;
                if labels.improves(link.node as usize, cost) {
                    labels.open(link.node as usize, cost);
                    parent_edges[link.node as usize] = link.edge;
                    queue.push(cost + estimate(link.node), link.node)?;
                }
            }
        }
        Ok(None)
    }
}
