//! Simplifies contours without letting any cross, and without bringing a wall's closer to it.
//!
//! Douglas and Peucker's method runs one-sided along walls. That keeps every vertex round a convex corner, so pairs of
//! those are then collapsed to where their outer edges meet, as in a progressive hull.

use super::buffers::{at_least, refill};
use super::contours::{BORDER, Bounds, Contours, Point, UNIT, WALL, orient};
use crate::Result;
use crate::batch::memory::TryVec;
use glam::I64Vec2;
use std::hint::select_unpredictable;
use std::ops::Range;

/// How far a chord may come toward a wall. The outline is traced that much farther from it.
const TOWARD_WALL: f64 = 0.04 * UNIT as f64;
/// How much floor a wall's outline may give up.
const FROM_WALL: f64 = 0.65 * UNIT as f64;
/// How far the line between two regions may stray. It is enough to straighten a staircase of cells.
const BETWEEN_REGIONS: f64 = 0.95 * UNIT as f64;

const RUN: usize = 16;

#[derive(Clone, Copy, Default)]
struct Vertex {
    copies: u8,
    is_fixed: bool,
    is_dropped: bool,
    is_in_chain: bool,
}

#[derive(Default)]
pub struct Simplifier {
    /// By key.
    vertices: Vec<Vertex>,
    /// Round each run of [`RUN`] points while chains are simplified, and then round each ring.
    bounds: Vec<Bounds>,
    chain: Vec<Point>,
    pending: Vec<(usize, usize)>,
    /// How far each point of one ring has been moved.
    moved: Vec<f64>,
}

impl Simplifier {
    pub fn simplify(&mut self, contours: &mut Contours, samples: usize) -> Result {
        at_least(&mut self.vertices, 3 * samples, Vertex::default())?;
        contours.points.iter().for_each(|point| self.vertices[point.key as usize] = Vertex::default());
        contours.rings.iter().for_each(|ring| self.fix_junctions(&contours.points[ring.clone()]));
        for ring in &contours.rings {
            let points = &contours.points[ring.clone()];
            if points.iter().all(|point| !self.vertices[point.key as usize].is_fixed) {
                let ends = [
                    points.iter().min_by_key(|point| point.at.to_array()),
                    points.iter().max_by_key(|point| point.at.to_array()),
                ];
                ends.into_iter().flatten().for_each(|point| self.vertices[point.key as usize].is_fixed = true);
            }
        }
        self.bounds.clear();
        contours.points.chunks(RUN).try_for_each(|run| self.bounds.try_push(Bounds::around(run)))?;
        for (region, own) in (0..).zip(&contours.regions) {
            for points in contours.rings[own.rings.clone()].iter().map(|ring| &contours.points[ring.clone()]) {
                for (start, first) in points.iter().enumerate() {
                    // The lower region simplifies a line for both.
                    if self.vertices[first.key as usize].is_fixed && first.beyond != BORDER && first.beyond > region {
                        self.chain.clear();
                        for point in points[start..].iter().chain(points) {
                            self.chain.try_push(*point)?;
                            if self.chain.len() > 1 && self.vertices[point.key as usize].is_fixed {
                                break;
                            }
                        }
                        let others = if first.beyond == WALL { 0..0 } else { points_of(contours, first.beyond) };
                        self.simplify_chain(&contours.points, &[points_of(contours, region), others])?;
                    }
                }
            }
        }
        self.bounds.clear();
        for ring in &mut contours.rings {
            let mut end = ring.start;
            for index in ring.clone() {
                contours.points[end] = contours.points[index];
                end += usize::from(!self.vertices[contours.points[index].key as usize].is_dropped);
            }
            ring.end = if end < ring.start + 3 { ring.start } else { end };
            self.bounds.try_push(Bounds::around(&contours.points[ring.clone()]))?;
        }
        for region in &contours.regions {
            for ring in region.rings.clone() {
                self.collapse_corners(&mut contours.points, &mut contours.rings, region.rings.clone(), ring)?;
            }
        }
        Ok(())
    }

    /// A vertex stays where what lies beyond changes, and where more than two regions meet.
    fn fix_junctions(&mut self, ring: &[Point]) {
        for (before, point) in edges(ring) {
            let vertex = &mut self.vertices[point.key as usize];
            vertex.copies += 1;
            vertex.is_fixed |= before.beyond != point.beyond || point.beyond == BORDER || vertex.copies > 2;
        }
    }

    fn simplify_chain(&mut self, points: &[Point], nearby: &[Range<usize>; 2]) -> Result {
        let (inward, outward) =
            if self.chain[0].beyond == WALL { (TOWARD_WALL, FROM_WALL) } else { (BETWEEN_REGIONS, BETWEEN_REGIONS) };
        self.pending.clear();
        self.pending.try_push((0, self.chain.len() - 1))?;
        while let Some((first, last)) = self.pending.pop() {
            let (from, to, between) = (self.chain[first].at, self.chain[last].at, first + 1..last);
            if between.is_empty() {
                continue;
            }
            let length = (to - from).as_dvec2().length();
            let (mut most, mut least) = ((i64::MIN, 0), (i64::MAX, 0));
            for (index, point) in between.clone().zip(&self.chain[between.clone()]) {
                let offset = orient(from, to, point.at);
                most = select_unpredictable(offset >= most.0, (offset, index), most);
                least = select_unpredictable(offset < least.0, (offset, index), least);
            }
            let overshoots = |point: &Point| {
                !(-UNIT as f64 * length..=(length + UNIT as f64) * length)
                    .contains(&((point.at - from).dot(to - from) as f64))
            };
            let split = if most.0 as f64 > inward * length && (inward < outward || most.0 >= -least.0) {
                Some(most.1)
            } else if -least.0 as f64 > outward * length {
                Some(least.1)
            } else {
                let is_blocked = from == to
                    || self.chain[between.clone()].iter().any(overshoots)
                    || self.sweeps_a_vertex(first..last + 1, points, nearby);
                is_blocked.then_some(first.midpoint(last))
            };
            match split {
                Some(split) => {
                    [(first, split), (split, last)].into_iter().try_for_each(|half| self.pending.try_push(half))?
                }
                None => {
                    self.chain[between].iter().for_each(|point| self.vertices[point.key as usize].is_dropped = true)
                }
            }
        }
        Ok(())
    }

    /// Whether another vertex lies between a stretch of the chain and its chord. If none does, no edge is crossed.
    fn sweeps_a_vertex(&mut self, stretch: Range<usize>, points: &[Point], nearby: &[Range<usize>; 2]) -> bool {
        let stretch = &self.chain[stretch];
        let bounds = Bounds::around(stretch);
        stretch.iter().for_each(|point| self.vertices[point.key as usize].is_in_chain = true);
        let is_swept = |other: &Point| {
            let vertex = self.vertices[other.key as usize];
            Bounds::of(other.at, other.at).meets(bounds) & !vertex.is_in_chain & !vertex.is_dropped
                && encloses(stretch, other.at)
        };
        let is_swept = nearby.iter().any(|&Range { start, end }| {
            let mut runs = (start / RUN..end.div_ceil(RUN)).filter(|&run| self.bounds[run].meets(bounds));
            runs.any(|run| points[start.max(run * RUN)..end.min(run * RUN + RUN)].iter().any(is_swept))
        });
        stretch.iter().for_each(|point| self.vertices[point.key as usize].is_in_chain = false);
        is_swept
    }

    fn collapse_corners(
        &mut self,
        points: &mut [Point],
        rings: &mut [Range<usize>],
        region: Range<usize>,
        ring: usize,
    ) -> Result {
        refill(&mut self.moved, rings[ring].len(), 0.0)?;
        // The flattest pairs go first.
        for tolerance in [0.1, 0.35, 1.0].map(|share| share * FROM_WALL) {
            let mut place = 0;
            while place < rings[ring].len() && rings[ring].len() > 4 {
                let (start, count) = (rings[ring].start, rings[ring].len());
                let wrap = |place: usize| if place < count { place } else { place - count };
                let [a, b, c, d] = [count - 1, 0, 1, 2].map(|step| points[start + wrap(place + step)]);
                let next = wrap(place + 1);
                let turn = (b.at - a.at).perp_dot(d.at - c.at);
                if [a, b, c].iter().all(|point| point.beyond == WALL)
                    && orient(a.at, b.at, c.at) < 0
                    && orient(b.at, c.at, d.at) < 0
                    && turn < 0
                {
                    let ahead = (c.at - b.at).perp_dot(d.at - c.at) as f64 / turn as f64;
                    let apex = b.at + ((b.at - a.at).as_dvec2() * ahead).round().as_i64vec2();
                    let moved = orient(b.at, c.at, apex) as f64 / (c.at - b.at).as_dvec2().length()
                        + 0.5 * (self.moved[place] + self.moved[next]);
                    // No other vertex may lie under the new corner, and no other edge may run across it.
                    let corner = Bounds::of(b.at, c.at).with(apex);
                    let is_near = |(from, to): &(&Point, &Point)| Bounds::of(from.at, to.at).meets(corner);
                    let is_in_the_way = |(from, to): (&Point, &Point)| {
                        let parts = |[p, q]: [I64Vec2; 2], [r, s]: [I64Vec2; 2]| {
                            orient(p, q, r).signum() * orient(p, q, s).signum() <= 0
                        };
                        let (edge, side) = ([from.at, to.at], [b.at, apex]);
                        from.key != b.key
                            && from.key != c.key
                            && (encloses(&[b, Point { at: apex, ..b }, c], from.at)
                                || (from.key != a.key && parts(edge, side) && parts(side, edge)))
                    };
                    let is_crossed = |ring: usize| {
                        self.bounds[ring].meets(corner)
                            && edges(&points[rings[ring].clone()]).filter(is_near).any(is_in_the_way)
                    };
                    if moved <= tolerance && apex != a.at && apex != d.at && !region.clone().any(is_crossed) {
                        (points[start + place].at, self.moved[place]) = (apex, moved);
                        points[start + next..start + count].rotate_left(1);
                        self.bounds[ring] = self.bounds[ring].with(apex);
                        self.moved.remove(next);
                        rings[ring].end -= 1;
                    }
                }
                place += 1;
            }
        }
        Ok(())
    }
}

/// The points of all of a region's rings.
fn points_of(contours: &Contours, region: u32) -> Range<usize> {
    let rings = &contours.rings[contours.regions[region as usize].rings.clone()];
    rings[0].start..rings[rings.len() - 1].end
}

#[inline(always)]
fn edges(ring: &[Point]) -> impl Iterator<Item = (&Point, &Point)> {
    (0..ring.len()).map(|end| (&ring[if end == 0 { ring.len() } else { end } - 1], &ring[end]))
}

/// Whether a point is inside a ring, or on it, by the even-odd rule.
#[inline]
fn encloses(ring: &[Point], point: I64Vec2) -> bool {
    let mut is_inside = false;
    for (from, to) in edges(ring).map(|(from, to)| (from.at, to.at)) {
        if (from.y >= point.y) | (to.y >= point.y) && (from.y <= point.y) | (to.y <= point.y) {
            let side = orient(from, to, point);
            if side == 0 && (from - point).dot(to - point) <= 0 {
                return true;
            }
            is_inside ^= (from.y > point.y) != (to.y > point.y) && (side > 0) == (to.y > from.y);
        }
    }
    is_inside
}
