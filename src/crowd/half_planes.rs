//! The velocity nearest to a wanted one within a disc and some half-planes, by incremental linear programming
//! (Seidel, 1991). Its branches cannot be predicted, so a vector of agents is solved at once, a lane each.

use super::{MAX_NEIGHBORS, shortened};
use fearless_simd::{f32x16, prelude::*, u32x16};
use glam::Vec2;

pub(super) const AGENTS: usize = 16;
pub(super) const MAX_WALLS: usize = 16;
const CAPACITY: usize = MAX_WALLS + 2 * MAX_NEIGHBORS;

type Lanes = [f32; AGENTS];

#[repr(C, align(64))]
pub(super) struct Programs {
    /// Each half-plane allows the velocities with `normal · velocity >= least`. They are in order of importance.
    planes: [[Lanes; 3]; CAPACITY],
    wanted: [Lanes; 2],
    best: [Lanes; 2],
    speeds: Lanes,
    counts: [u32; AGENTS],
    firm_counts: [u32; AGENTS],
}

/// One agent's program, as it is written.
pub(super) struct HalfPlanes<'a> {
    programs: &'a mut Programs,
    lane: usize,
    pub speed: f32,
    pub count: usize,
}

impl HalfPlanes<'_> {
    /// Keeps the half-plane only if it cuts the disc.
    #[inline(always)]
    pub fn push(&mut self, normal: Vec2, least: f32) {
        let [xs, ys, leasts] = &mut self.programs.planes[self.count];
        (xs[self.lane], ys[self.lane], leasts[self.lane]) = (normal.x, normal.y, least);
        self.count += usize::from(least > -self.speed);
    }

    /// The first `firm` allow standing still, and always hold. Of the rest, those before the first that leaves no
    /// room do.
    #[inline(always)]
    pub fn finish(self, wanted: Vec2, firm: usize) {
        let Self { programs, lane, speed, count } = self;
        (programs.wanted[0][lane], programs.wanted[1][lane]) = wanted.into();
        (programs.best[0][lane], programs.best[1][lane]) = shortened(wanted, speed).into();
        (programs.speeds[lane], programs.counts[lane], programs.firm_counts[lane]) = (speed, count as u32, firm as u32);
    }
}

impl Programs {
    pub fn new() -> Self {
        let lanes = [0.0; AGENTS];
        let planes = [[lanes; 3]; CAPACITY];
        Self { planes, wanted: [lanes; 2], best: [lanes; 2], speeds: lanes, counts: [0; _], firm_counts: [0; _] }
    }

    #[inline(always)]
    pub fn start(&mut self, lane: usize, speed: f32) -> HalfPlanes<'_> {
        HalfPlanes { programs: self, lane: lane % AGENTS, speed, count: 0 }
    }

    #[inline(always)]
    pub fn answer(&self, lane: usize) -> Vec2 {
        Vec2::new(self.best[0][lane], self.best[1][lane])
    }

    #[inline(always)]
    pub fn solve<S: Simd>(&mut self, simd: S) {
        let (wanted_x, wanted_y) = (load(simd, &self.wanted[0]), load(simd, &self.wanted[1]));
        let (mut best_x, mut best_y) = (load(simd, &self.best[0]), load(simd, &self.best[1]));
        let (speed, zero) = (load(simd, &self.speeds), f32x16::splat(simd, 0.0));
        let (mut counts, firm) = (u32x16::from_slice(simd, &self.counts), u32x16::from_slice(simd, &self.firm_counts));
        let slack = speed * 1e-5;
        for (index, [x, y, least]) in self.planes[..counts.reduce_max() as usize].iter().enumerate() {
            let (x, y, least) = (load(simd, x), load(simd, y), load(simd, least));
            let is_broken = counts.simd_gt(index as u32) & (x * best_x + y * best_y).simd_lt(least - slack);
            if is_broken.all_false() {
                continue;
            }
            // The best velocity is now on this line: at its foot, and some way along (-y, x).
            let (foot_x, foot_y) = (x * least, y * least);
            let mut high = greater(speed * speed - least * least, zero).sqrt();
            let mut low = -high;
            for [other_x, other_y, other_least] in &self.planes[..index] {
                let (other_x, other_y) = (load(simd, other_x), load(simd, other_y));
                let rate = other_y * x - other_x * y;
                // Parallel lines give an infinite bound, on the side that says whether there is room.
                let bound = (load(simd, other_least) - slack - (other_x * foot_x + other_y * foot_y)) / (rate + 0.0);
                low = (rate.simd_ge(0.0) & bound.simd_gt(low)).select(bound, low);
                high = (rate.simd_lt(0.0) & bound.simd_lt(high)).select(bound, high);
            }
            let along = greater(x * wanted_y - y * wanted_x, low);
            let along = along.simd_lt(high).select(along, high);
            let (has_room, is_firm) = (low.simd_le(high) & least.simd_le(speed), firm.simd_gt(index as u32));
            let moves = is_broken & (has_room | is_firm);
            best_x = moves.select(has_room.select(foot_x - y * along, zero), best_x);
            best_y = moves.select(has_room.select(foot_y + x * along, zero), best_y);
            counts = (is_broken & !moves).select(u32x16::splat(simd, 0), counts);
        }
        best_x.store_slice(&mut self.best[0]);
        best_y.store_slice(&mut self.best[1]);
    }
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, lanes: &Lanes) -> f32x16<S> {
    f32x16::from_slice(simd, lanes)
}

#[inline(always)]
pub(super) fn greater<S: Simd>(a: f32x16<S>, b: f32x16<S>) -> f32x16<S> {
    a.simd_gt(b).select(a, b)
}
