//! The minimum translation that frees a body from many convex pieces at once. The free space is not convex, but beyond
//! one supporting plane of each piece it is, and its nearest point there is a small quadratic program (the convex
//! feasible set method: Liu, Lin and Tomizuka, 2018). Planes are taken from the contacts, from the triangles' faces, and
//! from where rays in 26 directions come free. Every candidate is free, and the shortest wins.

use super::bvh::STOP;
use super::convex::{Convex, Core, Separation};
use super::shape::placed::Placed;
use super::{Body, Hit, Shape};
use crate::NO_ID;
use crate::geometry::{MAX_COORDINATE, max, min, narrow};
use glam::DVec3;
use std::cell::Cell;

const MAX_PLANES: usize = 64;
const MAX_ROUNDS: usize = 24;
/// Once about this many pairs of pieces have been tested, as between two tangled meshes, the first free push is taken.
const MAX_PAIRS: u64 = 1 << 20;
/// A ray that comes free within this many times the shortest push so far may lead to a shorter one.
const PROMISING: f64 = 1.5;

/// Gets a piece of the body, another piece, and that one's collider and part. Returns whether to go on.
pub(super) type Visit<'a> = dyn FnMut(&Convex, &Convex, [u32; 2]) -> bool + 'a;
/// Visits at least the pairs of pieces that are within a reach of each other.
pub(super) type Obstacles<'a> = dyn Fn(&Placed, f32, &mut Visit) + 'a;

/// The directions that a push may have.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Freedom {
    Space,
    Plane,
}

impl Body {
    /// The push that takes this body clear of the whole of another, as a hit's `normal` times its `distance`. The hit's
    /// point and triangle are those of the deepest piece. It is a miss if they do not touch. A plane cannot be pushed.
    pub fn push_out(&self, other: &Self) -> Hit {
        self.push_out_of_body(other, Freedom::Space)
    }

    /// Like [`Body::push_out`], within the plane of 2D shapes.
    pub fn push_out_2d(&self, other: &Self) -> Hit {
        self.push_out_of_body(other, Freedom::Plane)
    }

    fn push_out_of_body(&self, other: &Self, freedom: Freedom) -> Hit {
        if other.fault().is_some() {
            return Hit::INVALID;
        }
        let other = Placed::new(other);
        self.push_out_of(&|own, reach, visit| _ = own.visit_near(&other, NO_ID, reach, visit), freedom)
    }

    pub(super) fn push_out_of(&self, obstacles: &Obstacles, freedom: Freedom) -> Hit {
        if self.fault().is_some() || matches!(self.shape, Shape::Plane { .. }) {
            return Hit::INVALID;
        }
        let (body, mut deepest, mut largest) = (Placed::new(self), None::<(Separation, [u32; 2])>, 0.0);
        let mut pairs = 0;
        obstacles(&body, 0.0, &mut |own, other, names| {
            let gap = own.touches(other).then(|| own.gap(other));
            pairs += u64::from(gap.is_some());
            if gap.is_some() && !matches!(other.core, Core::Plane(..)) {
                largest = max(largest, f64::from(other.bounds().half_extents().length()));
            }
            if gap.is_some_and(|gap| deepest.is_none_or(|(best, least)| (gap.distance, names) < (best.distance, least)))
            {
                deepest = gap.map(|gap| (gap, names));
            }
            true
        });
        let Some((gap, [id, triangle])) = deepest else { return Hit::MISS };
        let (depth, size) = (max(-gap.distance, 0.0), f64::from(body.bounds().half_extents().length()));
        let rounding = (self.placement.position.as_dvec3().abs().element_sum() + depth) * f64::from(f32::EPSILON);
        let margin = 1e-6 + 1e-5 * size + 1e-9 * largest + 4.0 * rounding;
        let search = Search { body, obstacles, freedom, margin, passes_left: Cell::new(MAX_PAIRS / pairs) };
        let hit = Hit { point: narrow(gap.on_second()), id, triangle, ..Hit::FOUND };
        match search.shortest(depth).map(DVec3::normalize_and_length) {
            Some((direction, length)) => Hit { distance: length as f32, normal: narrow(direction), ..hit },
            None => Hit { flags: Hit::STARTED_INSIDE, ..hit },
        }
    }
}

impl Placed<'_> {
    /// Serves as [`Obstacles`] for one collider. False if a visit has stopped it.
    pub(super) fn visit_near(&self, other: &Placed, id: u32, reach: f32, visit: &mut Visit) -> bool {
        let mut goes_on = true;
        self.pairs(other, None, reach, |own, piece, [_, part]| {
            goes_on = goes_on && visit(own, piece, [id, part]);
            if goes_on { reach } else { STOP }
        });
        goes_on
    }
}

/// The pushes that go at least a distance along a unit normal.
type HalfSpace = (DVec3, f64);

/// How far a piece must go in a direction to be wholly beyond another.
fn travel_past(own: &Convex, other: &Convex, direction: DVec3) -> f64 {
    (other.core.support(direction) - own.core.support(-direction)).dot(direction) + own.radius + other.radius
}

/// The nearest point to the origin in up to four half-spaces, given that it lies on the first. Keeps those it lies on.
fn nearest_in(planes: &mut [HalfSpace; 4], count: &mut usize) -> Option<DVec3> {
    let all = &planes[..*count];
    let members = |set: u32| crate::geometry::set_bits(set).map(|index| all[index]);
    let on_all = |set: u32| {
        let (mut point, mut basis) = (DVec3::ZERO, [DVec3::ZERO; 3]);
        for (index, (normal, distance)) in members(set).enumerate() {
            let free = basis.iter().fold(normal, |free, axis| free.reject_from_normalized(*axis));
            let (axis, length) = Some(free.normalize_and_length()).filter(|(_, length)| *length > 1e-7 && index < 3)?;
            (point, basis[index]) = (point + axis * ((distance - normal.dot(point)) / length), axis);
        }
        all.iter()
            .all(|(normal, distance)| normal.dot(point) >= distance - 1e-10 * point.length())
            .then_some((set, point))
    };
    let candidates = (1..1u32 << *count).step_by(2).filter_map(on_all);
    let (set, point) = candidates.min_by(|a, b| a.1.length_squared().total_cmp(&b.1.length_squared()))?;
    let mut kept = *planes;
    members(set).zip(&mut kept).for_each(|(plane, slot)| *slot = plane);
    (*planes, *count) = (kept, set.count_ones() as usize);
    Some(point)
}

struct Search<'a> {
    body: Placed<'a>,
    obstacles: &'a Obstacles<'a>,
    freedom: Freedom,
    /// Pushes aim at this gap and accept half of it, which an f32 position cannot round away.
    margin: f64,
    /// Over the pairs. Counting those one by one would depend on the shape of a tree.
    passes_left: Cell<u64>,
}

impl Search<'_> {
    fn shortest(&self, depth: f64) -> Option<DVec3> {
        let by_contacts = self.project(DVec3::ZERO, false);
        // No push is shorter than the deepest piece's own.
        if by_contacts.is_some_and(|push| push.length() <= depth + 2.0 * self.margin) {
            return by_contacts;
        }
        let mut best = None::<DVec3>;
        let offer = |best: &mut Option<DVec3>, push: DVec3| {
            let push = self.shorten(push);
            *best = best.filter(|best| best.length() <= push.length()).or(Some(push));
        };
        by_contacts.into_iter().chain(self.project(DVec3::ZERO, true)).for_each(|push| offer(&mut best, push));
        let lattice =
            (0..27).map(|index| DVec3::from_array([index % 3, index / 3 % 3, index / 9].map(f64::from)) - 1.0);
        let directions = lattice.filter(|step| self.allowed(*step) == *step).filter_map(DVec3::try_normalize);
        // The reach doubles, so that no ray runs far along a floor while the way up is short.
        let mut reach = 2.0 * (depth + self.margin);
        loop {
            let is_last =
                best.is_some_and(|best| PROMISING * best.length() <= reach) || reach > 8.0 * f64::from(MAX_COORDINATE);
            for direction in directions.clone() {
                if best.is_some() && self.passes_left.get() == 0 {
                    return best;
                }
                let reach = best.map_or(reach, |best| min(PROMISING * best.length(), reach));
                self.exit(direction, reach).into_iter().for_each(|travel| offer(&mut best, direction * travel));
            }
            if is_last {
                return best;
            }
            reach *= 2.0;
        }
    }

    fn allowed(&self, vector: DVec3) -> DVec3 {
        if self.freedom == Freedom::Plane { vector.with_z(0.0) } else { vector }
    }

    /// Visits the pairs that are too close after a push, with the body's piece grown by the margin.
    fn touching(&self, push: DVec3, visit: &mut Visit) {
        self.passes_left.set(self.passes_left.get().saturating_sub(1));
        (self.obstacles)(&self.body.moved(push), self.margin as f32, &mut |own, other, names| {
            let grown = |margin: f64| Convex { radius: own.radius + margin, ..*own };
            !grown(0.5 * self.margin).touches(other) || visit(&grown(self.margin), other, names)
        });
    }

    /// The shortest push beyond the planes that the pieces in its way turn to the body when that is pushed to a
    /// viewpoint. With `by_faces`, a triangle's plane is its own, so that the edges within a floor push no one aside.
    fn project(&self, viewpoint: DVec3, by_faces: bool) -> Option<DVec3> {
        let (mut push, mut planes, mut count) = (DVec3::ZERO, [(DVec3::ZERO, 0.0); 4], 0);
        let center = self.body.bounds().center().as_dvec3();
        for _ in (0..MAX_PLANES).take_while(|_| self.passes_left.get() > 0) {
            let mut nearest = None::<((f64, [u32; 2]), Option<HalfSpace>)>;
            self.touching(push, &mut |own, other, names| {
                let gap = own.moved(viewpoint - push).gap(other);
                if nearest.is_none_or(|(rank, _)| (gap.distance, names) < rank) {
                    let face = match other.core {
                        Core::Triangle([a, b, c]) if by_faces => {
                            let front = (b - a).cross(c - a);
                            self.allowed(front * 1f64.copysign(front.dot(center - a))).try_normalize()
                        }
                        _ => None,
                    };
                    let is_plane = matches!(other.core, Core::Plane(..));
                    let normal = face.or_else(|| self.allowed(-gap.normal).try_normalize());
                    let normal = normal.filter(|normal| !is_plane || normal.dot(gap.normal) < 1e-12 - 1.0);
                    let plane = normal.map(|normal| (normal, travel_past(own, other, normal) + push.dot(normal)));
                    nearest = Some(((gap.distance, names), plane));
                }
                true
            });
            let Some((_, plane)) = nearest else { return Some(push) };
            planes.rotate_right(1);
            (planes[0], count) = (plane?, count + 1);
            push = nearest_in(&mut planes, &mut count)?;
        }
        None
    }

    /// Slides a push that frees the body down to a local minimum.
    fn shorten(&self, mut push: DVec3) -> DVec3 {
        for _ in 0..MAX_ROUNDS {
            let Some(next) = self.project(push, false).filter(|next| next.length() < push.length()) else { break };
            let gain = push.length() - next.length();
            push = next;
            if gain < 1e-4 * push.length() {
                break;
            }
        }
        push
    }

    /// How far the body goes in a direction before it is first free, if that is within a reach.
    fn exit(&self, direction: DVec3, reach: f64) -> Option<f64> {
        let mut travel = 0.0;
        while travel <= reach {
            let (mut step, room) = (0.0, reach - travel);
            self.touching(direction * travel, &mut |own, other, _| {
                step = max(step, max(self.leave(own, other, direction, room), 0.5 * self.margin));
                step <= room
            });
            if step == 0.0 {
                return Some(travel);
            }
            travel += max(step, travel * f64::EPSILON);
        }
        None
    }

    /// How far one piece goes before it has left another, found by casting it back. Infinite if that is past `room`.
    fn leave(&self, own: &Convex, other: &Convex, direction: DVec3, room: f64) -> f64 {
        if let Core::Plane(normal, _) = other.core {
            let rate = normal.dot(direction);
            return if rate > 1e-9 { travel_past(own, other, normal) / rate } else { f64::INFINITY };
        }
        let far = min(travel_past(own, other, direction) + self.margin, room);
        let beyond = own.moved(direction * far);
        if beyond.touches(other) {
            return f64::INFINITY;
        }
        beyond.time_of_impact(-direction, other, f32::INFINITY).map_or(0.0, |impact| far - impact.travel)
    }
}
