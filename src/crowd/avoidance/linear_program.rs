//! ORCA's linear program: the velocity nearest to a wanted one within a disc and some half-planes, by incremental
//! linear programming (Seidel, 1991). Its branches cannot be predicted, so several agents are solved at once, one in
//! each SIMD lane.

use super::MOST_CONSIDERED;
use super::lanes::{Floats, Mask, Vectors, max_lanes, min_lanes, splat};
use crate::geometry::min;
use fearless_simd::prelude::*;
use glam::Vec2;

pub const MAX_WALLS: usize = 16;
const MAX_HARD: usize = MAX_WALLS + MOST_CONSIDERED;
/// The `least` of a lane that has no half-plane.
const ANY: f32 = f32::MIN;
/// A half-plane may be missed by this much of the top speed, for rounding.
const SLACK: f32 = 2e-6;

/// Allows the velocities with `normal · velocity >= least`.
#[derive(Clone, Copy)]
pub struct HalfPlane<S: Simd> {
    pub normal: Vectors<S>,
    pub least: Floats<S>,
}

/// Half-planes in order of importance. Hard ones allow standing still, and always hold. Of the soft ones, those before
/// the first that leaves no room do.
pub struct LinearProgram<S: Simd> {
    simd: S,
    planes: [HalfPlane<S>; MAX_HARD + MOST_CONSIDERED],
    pub speed: Floats<S>,
    pub hard_count: usize,
    soft_count: usize,
}

impl<S: Simd> LinearProgram<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let (zero, normal) = (splat(simd, 0.0), Vectors::zero(simd));
        Self { simd, planes: [HalfPlane { normal, least: zero }; _], speed: zero, hard_count: 0, soft_count: 0 }
    }

    #[inline(always)]
    pub fn start(&mut self, speed: Floats<S>) {
        (self.speed, self.hard_count, self.soft_count) = (speed, 0, 0);
    }

    /// Returns whether it cuts any lane's disc.
    #[inline(always)]
    fn put(&mut self, index: usize, plane: HalfPlane<S>, lanes: Mask<S>) -> bool {
        let cuts = lanes & plane.least.simd_gt(-self.speed);
        self.planes[index] = HalfPlane { least: cuts.select(plane.least, splat(self.simd, ANY)), ..plane };
        cuts.any_true()
    }

    /// Keeps the speed against the normal to at most `approach`, or to 0 if that is negative.
    #[inline(always)]
    pub fn push_hard(&mut self, normal: Vectors<S>, approach: Floats<S>, lanes: Mask<S>) {
        let plane = HalfPlane { normal, least: min_lanes(-approach, splat(self.simd, 0.0)) };
        self.hard_count += usize::from(self.put(self.hard_count, plane, lanes));
    }

    /// Like [`Self::push_hard`] for one lane, which must have `index` hard half-planes so far.
    #[inline(always)]
    pub fn set_hard(&mut self, index: usize, lane: usize, normal: Vec2, approach: f32) {
        let plane = &mut self.planes[index];
        if index == self.hard_count {
            *plane = HalfPlane { normal: Vectors::zero(self.simd), least: splat(self.simd, ANY) };
            self.hard_count += 1;
        }
        plane.normal.set_lane(lane, normal);
        plane.least[lane] = min(-approach, 0.0);
    }

    #[inline(always)]
    pub fn drop_hard(&mut self, from: usize, lanes: Mask<S>) {
        for plane in &mut self.planes[from..self.hard_count] {
            plane.least = lanes.select(splat(self.simd, ANY), plane.least);
        }
    }

    /// It follows all the hard ones.
    #[inline(always)]
    pub fn push_soft(&mut self, plane: HalfPlane<S>, lanes: Mask<S>) {
        self.put(self.hard_count + self.soft_count, plane, lanes);
        self.soft_count += 1;
    }

    /// The best velocity on one half-plane's line that those before an index allow, and whether there is any.
    #[inline(always)]
    fn best_on(&self, plane: HalfPlane<S>, index: usize, wanted: Vectors<S>) -> (Vectors<S>, Mask<S>) {
        let (HalfPlane { normal, least }, speed, slack) = (plane, self.speed, self.speed * SLACK);
        let (foot, far) = (normal.times(least), splat(self.simd, f32::MAX));
        let (mut low, mut high) = (-far, far);
        for earlier in &self.planes[..index] {
            let rate = normal.perp_dot(earlier.normal);
            // Parallel lines give an infinite bound, on the side that says whether there is room.
            let bound = (earlier.least - slack - earlier.normal.dot(foot)) / rate;
            let is_upper = rate.bitcast::<S::i32s>().simd_lt(0);
            low = is_upper.select(low, max_lanes(bound, low));
            high = is_upper.select(min_lanes(bound, high), high);
        }
        let half_chord = max_lanes(speed * speed - least * least, splat(self.simd, 0.0)).sqrt();
        let (low, high) = (max_lanes(low, -half_chord), min_lanes(high, half_chord));
        let along = min_lanes(max_lanes(normal.perp_dot(wanted), low), high);
        (foot + normal.perp().times(along), low.simd_le(high) & least.simd_le(speed))
    }

    #[inline(always)]
    pub fn solve(&self, wanted: Vectors<S>, uses_soft: Mask<S>) -> Vectors<S> {
        self.solve_first(self.hard_count + self.soft_count, wanted, uses_soft)
    }

    /// The velocity nearest to a wanted one within the first hard half-planes and, in some lanes, one more. Where those
    /// leave no room, it is the one that comes nearest to that half-plane.
    #[inline(always)]
    pub fn solve_with(&self, count: usize, wanted: Vectors<S>, plane: HalfPlane<S>, lanes: Mask<S>) -> Vectors<S> {
        let none = Mask::<S>::splat(self.simd, false);
        let best = self.solve_first(count, wanted, none);
        let is_broken = lanes & plane.normal.dot(best).simd_lt(plane.least - self.speed * SLACK);
        if is_broken.all_false() {
            return best;
        }
        let (nearest, has_room) = self.best_on(plane, count, wanted);
        let (best, lacks_room) = (best.replaced(is_broken, nearest), is_broken & !has_room);
        if lacks_room.all_false() {
            return best;
        }
        best.replaced(lacks_room, self.solve_first(count, wanted + plane.normal.times(self.speed * 8.0), none))
    }

    #[inline(always)]
    pub fn solve_first(&self, count: usize, wanted: Vectors<S>, mut uses_soft: Mask<S>) -> Vectors<S> {
        let Self { simd, speed, hard_count, .. } = *self;
        let (slack, mut best) = (speed * SLACK, wanted.clamp_length(speed));
        for (index, &HalfPlane { normal, least }) in self.planes[..count].iter().enumerate() {
            let is_hard = Mask::<S>::splat(simd, index < hard_count);
            let is_broken = (is_hard | uses_soft) & normal.dot(best).simd_lt(least - slack);
            if is_broken.all_false() {
                continue;
            }
            let (nearest, has_room) = self.best_on(HalfPlane { normal, least }, index, wanted);
            let moves = is_broken & (has_room | is_hard);
            best = best.replaced(moves, Vectors::zero(simd).replaced(has_room, nearest));
            uses_soft &= moves | !is_broken;
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::batch::simd::dispatch;
    use crate::random::Random;

    /// Solves for the same half-planes in every lane. They all allow standing still.
    #[inline(always)]
    fn solved<S: Simd>(simd: S, planes: &[(Vec2, f32)], wanted: Vec2) -> Vec2 {
        let (mut program, all) = (LinearProgram::new(simd), Mask::<S>::splat(simd, true));
        program.start(splat(simd, 1.0));
        for &(normal, least) in planes {
            program.push_soft(HalfPlane { normal: Vectors::splat(simd, normal), least: splat(simd, least) }, all);
        }
        program.solve(Vectors::splat(simd, wanted), all).lane(0)
    }

    #[test]
    fn no_allowed_velocity_on_a_fine_lattice_is_nearer_to_the_wish() {
        let random = &mut Random::new(1);
        for case in 0..200 {
            // Parallel, opposite and equal lines divide by zero.
            let axes = [Vec2::X, Vec2::NEG_X, Vec2::Y];
            let plane = |index: usize| match case % 2 {
                0 => (random.direction_2d(), random.range(-1.2, 0.0)),
                _ => (axes[index % 3], random.range(-4.0, 0.9).floor() / 4.0),
            };
            let planes: Vec<_> = (0..case % 13).map(plane).collect();
            let wanted = random.direction_2d() * random.range(0.0, 2.0);
            let allows = |velocity: Vec2, slack: f32| {
                velocity.length() <= 1.0 + slack
                    && planes.iter().all(|(normal, least)| normal.dot(velocity) >= least - slack)
            };
            let best = dispatch!(simd => solved(simd, &planes, wanted));
            assert!(allows(best, 1e-4), "case {case}");
            for at in 0..81 * 81 {
                let other = Vec2::new((at % 81) as f32, (at / 81) as f32) / 40.0 - 1.0;
                assert!(!allows(other, 0.0) || best.distance(wanted) <= other.distance(wanted) + 1e-4, "case {case}");
            }
        }
    }
}
