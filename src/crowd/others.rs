//! An agent's neighbours relative to it, a lane each, and their velocity obstacles.

use super::MAX_NEIGHBORS;
use super::agent::{PAUSED, Walker};
use super::half_planes::{HalfPlanes, greater, load};
use super::neighbors::Neighbors;
use fearless_simd::{f32x16, prelude::*};
use glam::Vec2;

/// Against one with a lower, equal or higher priority, and one that will not move.
static SHARES: [f32; 4] = [0.1, 0.5, 0.9, 1.0];

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Others {
    xs: [f32; MAX_NEIGHBORS],
    ys: [f32; MAX_NEIGHBORS],
    velocity_xs: [f32; MAX_NEIGHBORS],
    velocity_ys: [f32; MAX_NEIGHBORS],
    radii: [f32; MAX_NEIGHBORS],
    /// How much of the avoiding falls to this agent: 1 against one that will not move for it.
    pub shares: [f32; MAX_NEIGHBORS],
    /// In `neighbors.seen`, nearest first.
    pub places: [u32; MAX_NEIGHBORS],
    count: usize,
}

impl Others {
    #[inline(always)]
    pub fn fill(&mut self, walker: &Walker, neighbors: &Neighbors, places: impl Iterator<Item = u32>) {
        let (seen, mut count) = (&neighbors.seen[..], 0);
        let (xs, ys) = (&neighbors.xs[..seen.len()], &neighbors.ys[..seen.len()]);
        for (lane, place) in (0..MAX_NEIGHBORS).zip(places) {
            let other = &seen[place as usize];
            (self.xs[lane], self.ys[lane], self.places[lane]) = (xs[place as usize], ys[place as usize], place);
            (self.velocity_xs[lane], self.velocity_ys[lane]) = other.velocity.into();
            let is_fixed = (other.flags & PAUSED != 0) | (other.avoids & walker.layers == 0);
            let standing =
                usize::from(other.priority >= walker.priority) + usize::from(other.priority > walker.priority);
            (self.radii[lane], self.shares[lane]) = (other.radius, SHARES[if is_fixed { 3 } else { standing }]);
            count = lane + 1;
        }
        self.count = count;
    }

    #[inline(always)]
    pub fn offset(&self, walker: &Walker, lane: usize) -> Vec2 {
        Vec2::new(self.xs[lane], self.ys[lane]) - walker.position
    }

    /// The lanes of those in the narrow cone that the agent wants to walk into.
    #[inline(always)]
    pub fn ahead<S: Simd>(&self, simd: S, walker: &Walker) -> Lanes {
        let ((x, y, _), wish) = (self.relative(simd, walker), walker.wish);
        self.lanes((x * wish.x + y * wish.y).simd_gt((x * wish.y - y * wish.x).abs() * 2.0).to_bitmask())
    }

    /// The lanes of those nearer than `share * radii + extra`, for either pair.
    #[inline(always)]
    pub fn within<S: Simd>(&self, simd: S, walker: &Walker, [first, second]: [(f32, f32); 2]) -> Lanes {
        let (x, y, radii) = self.relative(simd, walker);
        let reach = greater(radii * first.0 + first.1, radii * second.0 + second.1);
        self.lanes((x * x + y * y).simd_lt(reach * reach).to_bitmask())
    }

    /// For each neighbour, the half-plane that touches its velocity obstacle nearest to the present velocity. The
    /// rates are one over the seconds in which to avoid a collision, and to end an overlap.
    #[inline(always)]
    pub fn push_obstacles<S: Simd>(&self, simd: S, walker: &Walker, rates: [f32; 2], planes: &mut HalfPlanes) {
        let ((x, y, radii), own) = (self.relative(simd, walker), walker.velocity);
        let (closing_x, closing_y) = (-load(simd, &self.velocity_xs) + own.x, -load(simd, &self.velocity_ys) + own.y);
        let (square, shares) = (x * x + y * y, load(simd, &self.shares));
        let overlaps = square.simd_le(radii * radii);
        let rate = overlaps.select(f32x16::splat(simd, rates[1]), f32x16::splat(simd, rates[0]));
        let (from_cap_x, from_cap_y) = (closing_x - rate * x, closing_y - rate * y);
        let (cap_square, toward) = (from_cap_x * from_cap_x + from_cap_y * from_cap_y, from_cap_x * x + from_cap_y * y);
        let on_cap = overlaps | toward.simd_lt(0.0) & (toward * toward).simd_gt(radii * radii * cap_square);
        let root = on_cap.select(cap_square, square - radii * radii).sqrt();
        let leg = (x * from_cap_y).simd_gt(y * from_cap_x).select(root, -root);
        let scale = f32x16::splat(simd, 1.0) / greater(on_cap.select(root, square), f32x16::splat(simd, 1e-20));
        let normal_x = scale * on_cap.select(from_cap_x, -y * leg - x * radii);
        let normal_y = scale * on_cap.select(from_cap_y, x * leg - y * radii);
        let depth = on_cap.select(radii * rate - root, -(closing_x * normal_x + closing_y * normal_y));
        let least = normal_x * own.x + normal_y * own.y + shares * depth;
        let least = (shares.simd_gt(0.0) & root.simd_gt(1e-10)).select(least, f32x16::splat(simd, f32::MIN));
        let (xs, ys, leasts) = (normal_x.to_array(), normal_y.to_array(), least.to_array());
        for lane in 0..self.count.min(MAX_NEIGHBORS) {
            planes.push(Vec2::new(xs[lane], ys[lane]), leasts[lane]);
        }
    }

    /// The offsets, and the sums of radii.
    #[inline(always)]
    fn relative<S: Simd>(&self, simd: S, walker: &Walker) -> (f32x16<S>, f32x16<S>, f32x16<S>) {
        let Walker { position, radius, .. } = *walker;
        (load(simd, &self.xs) - position.x, load(simd, &self.ys) - position.y, load(simd, &self.radii) + radius)
    }

    #[inline(always)]
    fn lanes(&self, bits: u64) -> Lanes {
        Lanes(bits & ((1 << self.count) - 1))
    }
}

pub(super) struct Lanes(u64);

impl Iterator for Lanes {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let bits = std::num::NonZero::new(self.0)?;
        self.0 &= self.0 - 1;
        Some(bits.trailing_zeros() as usize % MAX_NEIGHBORS)
    }
}
