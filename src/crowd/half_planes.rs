//! The velocity nearest to a wanted one within a disc and some half-planes, by incremental linear programming
//! (Seidel, 1991).

use super::{MAX_NEIGHBORS, greater, lesser, shortened};
use glam::Vec2;

pub(super) const MAX_WALLS: usize = 16;
const CAPACITY: usize = MAX_WALLS + 2 * MAX_NEIGHBORS;

/// Each allows the velocities with `normal · velocity >= least`. They are in order of importance.
pub(super) struct HalfPlanes {
    xs: [f32; CAPACITY],
    ys: [f32; CAPACITY],
    leasts: [f32; CAPACITY],
    pub count: usize,
}

impl HalfPlanes {
    pub fn new() -> Self {
        Self { xs: [0.0; _], ys: [0.0; _], leasts: [0.0; _], count: 0 }
    }

    /// Keeps the half-plane only if it cuts the disc of this speed.
    #[inline(always)]
    pub fn push(&mut self, normal: Vec2, least: f32, speed: f32) {
        (self.xs[self.count], self.ys[self.count], self.leasts[self.count]) = (normal.x, normal.y, least);
        self.count += usize::from(least > -speed);
    }

    /// The first `firm` allow standing still, and always hold. Of the rest, those before the first that leaves no
    /// room do.
    #[inline(always)]
    pub fn solve(&self, wanted: Vec2, speed: f32, firm: usize) -> Vec2 {
        let (mut best, slack) = (shortened(wanted, speed), 1e-5 * speed);
        for index in 0..self.count.min(CAPACITY) {
            let (normal, least) = (Vec2::new(self.xs[index], self.ys[index]), self.leasts[index]);
            if normal.dot(best) >= least - slack {
                continue;
            }
            let (foot, along) = (normal * least, normal.perp());
            let half_chord = greater(speed * speed - least * least, 0.0).sqrt();
            let (mut low, mut high) = (-half_chord, half_chord);
            for earlier in 0..index {
                let other = Vec2::new(self.xs[earlier], self.ys[earlier]);
                let (rate, need) = (other.dot(along), self.leasts[earlier] - slack - other.dot(foot));
                // Parallel lines give an infinite bound, on the side that says whether there is room.
                let bound = need / (rate + 0.0);
                low = greater(if rate >= 0.0 { bound } else { low }, low);
                high = lesser(if rate < 0.0 { bound } else { high }, high);
            }
            if low <= high && least <= speed {
                best = foot + along * lesser(greater(along.dot(wanted), low), high);
            } else if index < firm {
                best = Vec2::ZERO;
            } else {
                break;
            }
        }
        best
    }
}
