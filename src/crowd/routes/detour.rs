//! A way round holders and back onto a route, on any ground.
//!
//! It is a weighted A* over straight walks, which keeps one place in each small square (after hybrid A*). Near holders
//! the walks are short, and bend along their rims. Elsewhere they lead to a grid's cells or through a mesh's portals, so
//! that no passage is too narrow to be found.

use super::follow::{LOOK_AHEAD, short_of};
use super::holders::{Holder, Holders};
use super::request::{DetourTarget, Request};
use super::route::{Route, Waypoint};
use super::shaping::Shaper;
use crate::batch::memory::TryVec;
use crate::crowd::ground::{DIRECTIONS, Terrain};
use crate::geometry::{clamp, max, min, xz};
use crate::navmesh::MeshPosition;
use crate::{NO_ID, Outcome, Result};
use glam::{IVec2, Vec2, Vec3};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A place takes as long to expand as this many nodes of the map's own search.
const NODES_PER_PLACE: u64 = 6;
/// An agent that has found no way among this many places is trapped.
const MOST_PLACES: usize = 1 << 15;
const MOST_TARGETS: usize = 16;
const GREED: f32 = 1.5;
/// A long walk, in radii.
const LONG: f32 = 4.0;

#[derive(Clone, Copy)]
struct Node {
    place: MeshPosition,
    cost: f32,
    parent: u32,
}

#[derive(Default)]
pub struct DetourSearch {
    nodes: Vec<Node>,
    /// An estimate's bits above a node.
    open: BinaryHeap<Reverse<u64>>,
    /// A kind of walk, a square, and a mesh's cell.
    seen: FxHashSet<(u8, IVec2, u32)>,
    near: Vec<Holder>,
    /// What is yet to be paid for the last place.
    owed: u64,
    /// The last node, and the target's index.
    arrival: Option<(u32, usize)>,
}

/// What a search is run with.
pub struct Problem<'a> {
    pub request: &'a Request,
    pub targets: &'a [DetourTarget],
    pub holders: &'a Holders,
}

/// Lists points of a route beyond the holders that are in view, ever farther apart, and then its end.
pub fn find_targets(
    request: &Request,
    route: &Route,
    (holders, view): (&Holders, f32),
    shaper: &mut Shaper,
    targets: &mut Vec<DetourTarget>,
) -> Result {
    targets.clear();
    let (radius, start) = (request.footprint.radius, xz(request.start.point));
    let (pace, is_free) = (shaper.terrain.pace(radius), |point| !holders.cover(radius, request.avoids, point));
    let (mut to_next, mut gap, mut walked) = (4.0 * pace, 4.0 * pace, 0.0);
    // A holder on a stretch that starts in view rules out the points before it.
    let mut last = request.start.point;
    let mut pass = |point: Vec3, walked: f32, targets: &mut Vec<DetourTarget>| {
        let back = std::mem::replace(&mut last, point);
        if walked < view && holders.block(radius, request.avoids, [back, point]) {
            targets.clear();
        }
    };
    for index in (route.next as usize).max(1)..route.waypoints.len() {
        let (before, waypoint) = (route.waypoints[index - 1], route.waypoints[index]);
        let (way, from) = (xz(waypoint.point - before.point), shaper.locate(before.point)?);
        let (direction, length) = (way.normalize_or_zero(), way.length());
        let mut at = if index == route.next as usize {
            clamp(direction.dot(start - xz(before.point)), 0.0, length)
        } else {
            0.0
        };
        let is_walk = before.link == NO_ID && waypoint.price < Waypoint::BLOCKED;
        while let Some(from) = from.filter(|_| is_walk && at + to_next < length && targets.len() < MOST_TARGETS) {
            (at, walked) = (at + to_next, walked + to_next);
            let point =
                shaper.terrain.advance(request.footprint, from, xz(from.point) + direction * at, shaper.flood)?.point;
            pass(point, walked - to_next, targets);
            if is_free(point) {
                targets.try_push(DetourTarget { point, range: 0.0, waypoint: index as u32 })?;
            }
            gap *= if walked < LOOK_AHEAD * pace { 1.0 } else { 2.0 };
            to_next = gap;
        }
        if is_walk {
            pass(waypoint.point, walked, targets);
        }
        (to_next, walked) = (max(to_next - (length - at), pace), walked + length - at);
        if (!is_walk || waypoint.link != NO_ID) && is_free(waypoint.point) && targets.len() < MOST_TARGETS {
            targets.try_push(DetourTarget { point: waypoint.point, range: 0.0, waypoint: index as u32 })?;
        }
    }
    let Some(end) = route.waypoints.last().map(|end| end.point) else { return Ok(()) };
    let range = max(request.range - xz(request.goal.nearest(xz(end)) - end).length(), 0.0);
    if range > 0.0 || is_free(end) {
        targets.try_push(DetourTarget {
            point: end,
            range: 0.97 * range,
            waypoint: route.waypoints.len() as u32 - 1,
        })?;
    }
    Ok(())
}

impl DetourSearch {
    pub fn start(&mut self, problem: &Problem) -> Result {
        self.nodes.clear();
        self.open.clear();
        self.seen.clear();
        (self.owed, self.arrival) = (0, None);
        if problem.targets.is_empty() {
            return Ok(());
        }
        self.push(problem, Node { place: problem.request.start, cost: 0.0, parent: NO_ID })
    }

    fn push(&mut self, problem: &Problem, node: Node) -> Result {
        let gaps = problem.targets.iter().map(|target| xz(target.point - node.place.point).length() - target.range);
        let estimate = node.cost + GREED * max(gaps.fold(f32::MAX, min), 0.0);
        self.open.try_reserve(1)?;
        self.open.push(Reverse(u64::from(estimate.to_bits()) << 32 | self.nodes.len() as u64));
        self.nodes.try_push(node)
    }

    /// Takes the nodes that it expands off a budget.
    pub fn advance(&mut self, problem: &Problem, shaper: &mut Shaper, budget: &mut u64) -> Result<Outcome> {
        loop {
            let paid = self.owed.min(*budget);
            (self.owed, *budget) = (self.owed - paid, *budget - paid);
            if self.arrival.is_some() {
                return Ok(Outcome::FOUND);
            } else if *budget == 0 {
                return Ok(Outcome::IN_PROGRESS);
            }
            let Some(Reverse(entry)) = self.open.pop().filter(|_| self.nodes.len() < MOST_PLACES) else {
                return Ok(Outcome::NONE);
            };
            self.owed = NODES_PER_PLACE;
            self.expand(problem, shaper, entry as u32)?;
        }
    }

    fn expand(&mut self, problem: &Problem, shaper: &mut Shaper, index: u32) -> Result {
        let (terrain, footprint, node) = (shaper.terrain, shaper.footprint, self.nodes[index as usize]);
        let (at, radius, pace) = (xz(node.place.point), footprint.radius, terrain.pace(footprint.radius));
        self.near.clear();
        for holder in problem.holders.near(problem.request.avoids, [node.place.point; 2], radius + 1.25 * LONG * pace) {
            self.near.try_push(*holder)?;
        }
        for (number, target) in problem.targets.iter().enumerate() {
            let end = short_of(at, xz(target.point), target.range);
            let rise = if matches!(terrain, Terrain::Mesh(_)) { max(shaper.floor_gap, target.range) } else { f32::MAX };
            if at.distance(end) <= 1.25 * LONG * pace
                && self.is_free(radius, at, end)
                && let Some(place) = terrain.walk(footprint, node.place, end, shaper.flood)?
                && (place.point.y - target.point.y).abs() <= rise
            {
                self.arrival = Some((self.nodes.len() as u32, number));
                return self.nodes.try_push(Node { place, cost: 0.0, parent: index });
            }
        }
        let is_tight =
            self.near.iter().any(|holder| holder.position.distance(at) < holder.radius + radius + LONG * radius);
        let (kind, stride) = if is_tight || node.cost < 3.0 * pace { (0, radius) } else { (1, LONG * radius) };
        if kind == 0 || !matches!(terrain, Terrain::Grid(_)) {
            for direction in DIRECTIONS {
                let to = self.near.iter().fold(at + direction * stride, |to, holder| {
                    let (away, radii) = (to - holder.position, holder.radius + radius);
                    if away.length() < radii { holder.position + away.normalize_or_zero() * radii } else { to }
                });
                self.step(problem, shaper, index, to, (kind, stride))?;
            }
        }
        let square = if let Terrain::Grid(grid) = terrain { (2, grid.size) } else { (kind, stride) };
        terrain.for_each_exit(footprint, node.place, stride, &mut |to| self.step(problem, shaper, index, to, square))
    }

    fn is_free(&self, radius: f32, from: Vec2, to: Vec2) -> bool {
        !self.near.iter().any(|holder| holder.blocks(radius, from, to))
    }

    fn step(
        &mut self,
        problem: &Problem,
        shaper: &mut Shaper,
        parent: u32,
        to: Vec2,
        (kind, stride): (u8, f32),
    ) -> Result {
        let (Node { place: from, cost, .. }, origin) = (self.nodes[parent as usize], xz(problem.request.start.point));
        let key = |point: Vec2, cell: u32| (kind, ((point - origin) / (0.7 * stride) + 0.5).floor().as_ivec2(), cell);
        let place = match shaper.terrain {
            Terrain::Mesh(_) => Some(shaper.terrain.advance(shaper.footprint, from, to, shaper.flood)?),
            _ if self.seen.contains(&key(to, from.cell.0)) => None,
            _ => shaper.terrain.walk(shaper.footprint, from, to, shaper.flood)?,
        };
        let Some(place) = place.filter(|place| self.is_free(shaper.footprint.radius, xz(from.point), xz(place.point)))
        else {
            return Ok(());
        };
        self.seen.try_reserve(1)?;
        if self.seen.insert(key(xz(place.point), place.cell.0)) {
            self.push(problem, Node { place, cost: cost + xz(place.point - from.point).length(), parent })?;
        }
        Ok(())
    }

    /// Makes the waypoints of a detour that was found, and gives the target that it ends at.
    pub fn finish(
        &self,
        problem: &Problem,
        shaper: &mut Shaper,
        waypoints: &mut Vec<Waypoint>,
    ) -> Result<Option<DetourTarget>> {
        let Some((mut index, target)) = self.arrival else { return Ok(None) };
        waypoints.clear();
        while let Some(node) = self.nodes.get(index as usize) {
            waypoints.try_push(Waypoint::at(node.place.point))?;
            index = node.parent;
        }
        waypoints.reverse();
        shaper.pull(waypoints, Some((problem.holders, problem.request.avoids)))?;
        if matches!(shaper.terrain, Terrain::Mesh(_)) {
            shaper.widen(waypoints)?;
        }
        Ok(Some(problem.targets[target]))
    }
}
