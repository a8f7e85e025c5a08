//! Convex decomposition of a polygon with holes. Each reflex vertex gets the best diagonal that it can see, until none
//! is left. A diagonal splits a ring or joins two, and on linked rings that is the same step.

use super::buffers::at_least;
use super::contours::{Bounds, Point, UNIT, orient};
use crate::batch::memory::TryVec;
use crate::{NO_ID, Result};
use glam::I64Vec2;
use std::ops::Range;

/// What lies beyond a diagonal. Any region's number would do.
const DIAGONAL: u32 = 0;
const FIRST_REACH: i64 = 16 * UNIT;
const WORST_SCORE: i64 = i64::MAX;

#[derive(Clone, Copy)]
struct Node {
    point: Point,
    previous: usize,
    next: usize,
    /// If its edge is a side of a diagonal: twice that diagonal, plus which side.
    side: u32,
    is_done: bool,
}

#[derive(Default)]
pub struct Partition {
    nodes: Vec<Node>,
    near: Vec<usize>,
    /// A score, and a node.
    candidates: Vec<(i64, usize)>,
    /// The nodes that each diagonal starts from, one way and the other.
    diagonals: Vec<[usize; 2]>,
    ring: Vec<Point>,
}

impl Partition {
    pub fn cut(
        &mut self,
        points: &[Point],
        rings: &[Range<usize>],
        visit: &mut dyn FnMut(&[Point]) -> Result,
    ) -> Result {
        self.nodes.clear();
        self.diagonals.clear();
        for ring in rings {
            let (first, count) = (self.nodes.len(), ring.len());
            for (place, point) in points[ring.clone()].iter().enumerate() {
                let (previous, next) = (first + (place + count - 1) % count, first + (place + 1) % count);
                self.nodes.try_push(Node { point: *point, previous, next, side: NO_ID, is_done: false })?;
            }
        }
        let mut index = 0;
        while index < self.nodes.len() {
            match self.is_reflex(index).then(|| self.best_diagonal(index)).transpose()?.flatten() {
                Some(other) => self.connect(index, other)?,
                None => index += 1,
            }
        }
        self.drop_needless_diagonals();
        for first in 0..self.nodes.len() {
            let (mut at, mut is_convex) = (first, true);
            self.ring.clear();
            while !std::mem::replace(&mut self.nodes[at].is_done, true) {
                self.ring.try_push(self.nodes[at].point)?;
                (is_convex, at) = (is_convex && !self.is_reflex(at), self.nodes[at].next);
            }
            // Rounding an apex can turn a sliver inside out, and that is left out.
            if is_convex && self.ring.windows(2).any(|edge| orient(self.ring[0].at, edge[0].at, edge[1].at) > 0) {
                visit(&self.ring)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn corner(&self, index: usize) -> [I64Vec2; 3] {
        let node = &self.nodes[index];
        [self.nodes[node.previous].point.at, node.point.at, self.nodes[node.next].point.at]
    }

    #[inline(always)]
    fn is_reflex(&self, index: usize) -> bool {
        is_reflex(self.corner(index))
    }

    /// A short one is best, and better if it leaves no reflex angle at either end.
    fn best_diagonal(&mut self, index: usize) -> Result<Option<usize>> {
        // Whether a diagonal starts inside a corner, and if so whether it leaves both halves convex.
        let splits = |corner @ [before, at, after]: [I64Vec2; 3], to: I64Vec2| {
            let sides = [orient(before, at, to), orient(at, after, to)];
            let is_inside = if is_reflex(corner) {
                sides[0] > 0 || sides[1] > 0 || (sides == [0; 2] && (to - at).dot(after - at) < 0)
            } else {
                sides[0] > 0 && sides[1] > 0
            };
            is_inside.then_some(is_reflex(corner) && sides[0] >= 0 && sides[1] >= 0)
        };
        let own = self.corner(index);
        at_least(&mut self.near, self.nodes.len(), 0)?;
        // The search widens, since the best is seldom far. A score is no less than the square of a length.
        let (mut tried, mut most) = (-1, FIRST_REACH * FIRST_REACH);
        while tried < WORST_SCORE {
            let mut count = 0;
            for (other, node) in self.nodes.iter().enumerate() {
                self.near[count] = other;
                count += usize::from(node.point.at.distance_squared(own[1]) <= most);
            }
            if count == self.nodes.len() {
                most = WORST_SCORE;
            }
            self.candidates.clear();
            for &other in &self.near[..count] {
                let at = self.nodes[other].point.at;
                if let Some(mends_own) = splits(own, at)
                    && let Some(mends_other) = splits(self.corner(other), own[1])
                {
                    let weight = if mends_own { 1 } else { 8 } * if mends_other { 1 } else { 3 };
                    let score = at.distance_squared(own[1]) * weight;
                    if tried < score && score <= most {
                        self.candidates.try_push((score, other))?;
                    }
                }
            }
            while let Some((place, &(_, other))) =
                self.candidates.iter().enumerate().min_by_key(|(_, candidate)| **candidate)
            {
                if self.is_clear(own[1], self.nodes[other].point.at) {
                    return Ok(Some(other));
                }
                self.candidates.swap_remove(place);
            }
            (tried, most) = (most, most.saturating_mul(4));
        }
        Ok(None)
    }

    /// Whether no edge crosses a segment, and no vertex lies on it between its ends.
    fn is_clear(&self, from: I64Vec2, to: I64Vec2) -> bool {
        let bounds = Bounds::of(from, to);
        self.nodes.iter().all(|node| {
            let (a, b) = (node.point.at, self.nodes[node.next].point.at);
            if !Bounds::of(a, b).meets(bounds) {
                return true;
            }
            match (orient(from, to, a), orient(from, to, b)) {
                (0, _) => (from - a).dot(to - a) >= 0,
                (first, second) if second != 0 && (first < 0) != (second < 0) => {
                    orient(a, b, from).signum() * orient(a, b, to).signum() >= 0
                }
                _ => true,
            }
        })
    }

    fn connect(&mut self, a: usize, b: usize) -> Result {
        // The new nodes take over the edges that left `a` and `b`, which now start the diagonal's two sides.
        let (new_a, new_b) = (self.nodes.len(), self.nodes.len() + 1);
        for (old, new, before) in [(a, new_a, b), (b, new_b, a)] {
            let node = self.nodes[old];
            self.nodes.try_push(Node { previous: before, ..node })?;
            self.nodes[node.next].previous = new;
            (self.nodes[old].point.beyond, self.nodes[old].side) =
                (DIAGONAL, (2 * self.diagonals.len() + new - new_a) as u32);
            if let Some(start) = self.diagonals.as_flattened_mut().get_mut(node.side as usize) {
                *start = new;
            }
        }
        (self.nodes[a].next, self.nodes[b].next) = (new_b, new_a);
        self.diagonals.try_push([a, b])
    }

    /// A later diagonal may have made an earlier one needless.
    fn drop_needless_diagonals(&mut self) {
        for index in 0..self.diagonals.len() {
            let [a, b] = self.diagonals[index];
            let joints = [(a, self.nodes[b].next), (b, self.nodes[a].next)];
            let joined =
                |(end, start): (usize, usize)| [self.corner(end)[0], self.nodes[end].point.at, self.corner(start)[2]];
            if joints.into_iter().all(|joint| !is_reflex(joined(joint))) {
                for (end, start) in joints {
                    let before = self.nodes[end].previous;
                    (self.nodes[before].next, self.nodes[start].previous, self.nodes[end].is_done) =
                        (start, before, true);
                }
            }
        }
    }
}

/// The tip of a slit is reflex too.
#[inline(always)]
fn is_reflex([before, at, after]: [I64Vec2; 3]) -> bool {
    let turn = orient(before, at, after);
    turn < 0 || (turn == 0 && (at - before).dot(after - at) < 0)
}
