//! Finds where two agents that cannot pass each other could: a room, a side branch or a bay.
//!
//! It floods the ground behind the outer one. A *fork* is two places of which neither lies on the way to the other. Each
//! leads on, as a *siding*, to the farthest place that the flood reached through it.

use super::holders::Holders;
use super::shaping::Shaper;
use crate::batch::memory::TryVec;
use crate::crowd::ground::{DIRECTIONS, Terrain, away_from_segment};
use crate::geometry::{max, min, xz};
use crate::navmesh::MeshPosition;
use crate::{NO_ID, Result};
use glam::{IVec2, Vec2, Vec3};
use rustc_hash::FxHashSet;

/// The flood grows to each of these numbers of places in turn, until it holds a fork.
const FLOODS: [usize; 3] = [96, 384, 1536];
/// The places of a fork are found at most this many apart.
const WINDOW: usize = 24;
const MOST_FORKS: usize = 96;
/// A siding in the open takes this many abreast.
const ABREAST: f32 = 3.0;

#[derive(Clone, Copy)]
struct Node {
    place: MeshPosition,
    cost: f32,
    parent: u32,
    /// The costliest that was reached through it.
    farthest: u32,
    /// Who stands here, and how many do from the start to here.
    occupant: u32,
    passed: u32,
}

pub struct Pair<'a> {
    pub outer: MeshPosition,
    pub inner: Vec2,
    /// The sum of their radii.
    pub radii: f32,
    pub avoids: u32,
    pub holders: &'a Holders,
    /// How many would like to come out past the outer one, and how many a swap may move in all.
    pub inner_count: u32,
    pub most_moved: u32,
    /// A third agent that stands at a point, or `NO_ID`.
    pub occupant: &'a dyn Fn(Vec3) -> Result<u32>,
    /// What it adds to a fork's cost if the outer one is to wait at a point.
    pub penalty: &'a dyn Fn(Vec3) -> f32,
}

#[derive(Clone, Copy)]
pub struct Fork {
    /// The outer agent's side, and the inner ones'.
    nodes: [u32; 2],
    pub cost: f32,
    /// How many inner ones fit.
    pub takes: u32,
}

#[derive(Default)]
pub struct PassingSearch {
    nodes: Vec<Node>,
    seen: FxHashSet<(IVec2, u32)>,
}

impl PassingSearch {
    /// The best fork that costs less than a limit.
    pub fn find(&mut self, pair: &Pair, shaper: &mut Shaper, most_cost: f32) -> Result<Option<Fork>> {
        self.nodes.clear();
        self.seen.clear();
        self.nodes.try_push(Node {
            place: pair.outer,
            cost: 0.0,
            parent: NO_ID,
            farthest: 0,
            occupant: NO_ID,
            passed: 0,
        })?;
        let mut expanded = 0;
        for size in FLOODS {
            while expanded < self.nodes.len() && self.nodes.len() < size {
                self.expand(pair, shaper, expanded)?;
                expanded += 1;
            }
            let best = self.best_fork(pair, shaper, most_cost)?;
            let is_over = self.nodes.get(expanded).is_none_or(|next| next.cost > most_cost);
            if is_over || best.is_some_and(|fork| fork.takes == pair.inner_count || size > FLOODS[0]) {
                return Ok(best);
            }
        }
        Ok(None)
    }

    fn expand(&mut self, pair: &Pair, shaper: &mut Shaper, index: usize) -> Result {
        let (terrain, footprint, node) = (shaper.terrain, shaper.footprint, self.nodes[index]);
        let (at, stride, is_mesh) = (xz(node.place.point), 0.6 * pair.radii, matches!(terrain, Terrain::Mesh(_)));
        let square = if let Terrain::Grid(grid) = terrain { 0.5 * grid.size } else { 0.7 * stride };
        let mut step = |to: Vec2| {
            let place = match is_mesh {
                true => Some(terrain.advance(footprint, node.place, to, shaper.flood)?),
                // The first may stand against a wall.
                false if index == 0 => terrain.walk(terrain.narrowed(footprint, 0.5), node.place, to, shaper.flood)?,
                false => terrain.walk(footprint, node.place, to, shaper.flood)?,
            };
            let Some(place) = place else { return Ok(()) };
            let (to, least) = (xz(place.point), 0.99 * min(pair.radii, at.distance(pair.inner)));
            let is_free = (away_from_segment(at, to, pair.inner).length() >= least || node.cost > 4.0 * pair.radii)
                && !pair.holders.block(footprint.radius, pair.avoids, [node.place.point, place.point]);
            let key = (((to - xz(pair.outer.point)) / square + 0.5).floor().as_ivec2(), place.cell.0);
            self.seen.try_reserve(1)?;
            if is_free && to != at && self.seen.insert(key) {
                let occupant = (pair.occupant)(place.point)?;
                let passed = node.passed + u32::from(occupant != NO_ID && occupant != node.occupant);
                let (cost, parent) = (node.cost + at.distance(to), index as u32);
                self.nodes.try_push(Node { place, cost, parent, farthest: 0, occupant, passed })?;
            }
            Ok(())
        };
        terrain.for_each_exit(footprint, node.place, stride, &mut step)?;
        DIRECTIONS.into_iter().filter(|_| is_mesh).try_for_each(|direction| step(at + direction * stride))
    }

    fn best_fork(&mut self, pair: &Pair, shaper: &mut Shaper, most_cost: f32) -> Result<Option<Fork>> {
        (0..).zip(&mut self.nodes).for_each(|(index, node)| node.farthest = index);
        for index in (1..self.nodes.len()).rev() {
            let Node { parent, farthest, .. } = self.nodes[index];
            if self.node(farthest).cost > self.node(self.node(parent).farthest).cost {
                self.nodes[parent as usize].farthest = farthest;
            }
        }
        let (mut best, mut tried) = (None::<Fork>, 0);
        let pairs =
            (1..self.nodes.len()).flat_map(|b| (b.saturating_sub(WINDOW)..b).map(move |a| [a as u32, b as u32]));
        for [a, b] in pairs {
            let (cost, limit) = (max(self.node(a).cost, self.node(b).cost), best.map_or(most_cost, |best| best.cost));
            if tried == MOST_FORKS {
                break;
            } else if cost >= limit {
                continue;
            }
            let Some(shared) = self.parting([a, b], pair.radii, shaper.floor_gap) else { continue };
            tried += 1;
            let room = [self.room(a, shared, pair, shaper)?, self.room(b, shared, pair, shaper)?];
            for (nodes, [outer, inner]) in [([a, b], room), ([b, a], [room[1], room[0]])] {
                // Those who stand before the fork go ahead of the outer one.
                let ahead = self.node(shared).passed;
                let takes = inner.min(pair.inner_count).min(pair.most_moved.saturating_sub(1 + ahead));
                let trips = (pair.inner_count - takes) as f32 * (cost + 4.0 * pair.radii);
                let cost = cost + trips + (pair.penalty)(self.node(nodes[0]).place.point);
                if outer > ahead && takes > 0 && cost < best.map_or(most_cost, |best| best.cost) {
                    best = Some(Fork { nodes, cost, takes });
                }
            }
        }
        Ok(best)
    }

    fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    /// The last place on the ways to both of two, if they are a fork.
    fn parting(&self, ends: [u32; 2], radii: f32, floor_gap: f32) -> Option<u32> {
        let is_near = |index: u32, end: u32| {
            let [to, from, end] = [index, self.node(index).parent, end].map(|index| self.node(index).place.point);
            away_from_segment(xz(from), xz(to), xz(end)).length() < radii && (end.y - to.y).abs() <= floor_gap
        };
        let mut at = ends;
        while at[0] != at[1] {
            // A parent comes before its children.
            let side = usize::from(at[1] > at[0]);
            if is_near(at[side], ends[1 - side]) {
                return None;
            }
            at[side] = self.node(at[side]).parent;
        }
        let before = self.ancestors(at[0]).take(3).filter(|&index| index != 0);
        (!ends.contains(&at[0]) && !before.into_iter().any(|index| ends.iter().any(|&end| is_near(index, end))))
            .then_some(at[0])
    }

    /// From a place back to the start.
    fn ancestors(&self, index: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(index), |&index| Some(self.node(index).parent).filter(|&parent| parent != NO_ID))
    }

    /// The first place of a siding that lies a length past its start, or its end.
    fn along(&self, start: u32, length: f32) -> u32 {
        let (end, cost) = (self.node(start).farthest, self.node(start).cost + length);
        self.ancestors(end).take_while(|&index| index >= start && self.node(index).cost >= cost).last().unwrap_or(end)
    }

    fn is_wide(&self, start: u32, radii: f32, shaper: &mut Shaper) -> Result<bool> {
        let is_wide = |length: f32, shaper: &mut Shaper| -> Result<bool> {
            let place = self.node(self.along(start, length)).place;
            Ok(!shaper.terrain.is_narrow(shaper.footprint, place, radii, shaper.flood)?)
        };
        Ok(is_wide(0.5 * radii, shaper)? && is_wide(2.0 * radii, shaper)?)
    }

    /// How many more fit in the siding that starts at a place.
    fn room(&self, start: u32, shared: u32, pair: &Pair, shaper: &mut Shaper) -> Result<u32> {
        let end = self.node(self.node(start).farthest);
        let abreast = if self.is_wide(start, pair.radii, shaper)? { ABREAST } else { 1.0 };
        let places = abreast * (end.cost - self.node(start).cost) / pair.radii + 1.0;
        Ok((places as u32).saturating_sub(end.passed - self.node(shared).passed))
    }

    /// Adds the way from the outer agent to the end of one of a fork's sidings. Returns the index of the point from
    /// which on an agent is out of the way. In the open that is some way in, so that others can get round.
    pub fn write_siding(
        &self,
        (fork, side): (Fork, usize),
        radii: f32,
        shaper: &mut Shaper,
        points: &mut Vec<Vec3>,
    ) -> Result<usize> {
        let (start, first) = (fork.nodes[side], points.len());
        let clear = if self.is_wide(start, radii, shaper)? { self.along(start, radii) } else { start };
        self.ancestors(self.node(start).farthest)
            .try_for_each(|index| points.try_push(self.node(index).place.point))?;
        points[first..].reverse();
        Ok(first + self.ancestors(clear).count() - 1)
    }
}
