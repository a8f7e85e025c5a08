//! Where a capsule can stand and walk in a collision world. It follows the ground in strides of its radius, held a
//! step's height above it, so that kerbs pass under it and anything taller stops it.

use crate::collision::{CastOptions, Ray, Shape, ShapeQuery, World};
use crate::geometry::check_range;
use crate::{NO_ID, Outcome, Result};
use glam::Vec3;

/// A line longer than this many radii is followed in longer strides.
const MOST_STRIDES: f32 = 4096.0;

/// The unit for which a grid or a waypoint graph is made from a collision world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WalkOptions {
    /// Its radius.
    pub radius: f32,
    /// Its height.
    pub height: f32,
    /// The steepest ground that it can stand on, in radians.
    pub max_slope: f32,
    /// The highest step that it can take, up or down.
    pub step_height: f32,
    /// The layers of its ground and obstacles. Sensors never count.
    pub layers: u32,
    /// Whether positions are those of its feet on the ground. If not, as in 2D or in flight, they are of its centre.
    pub on_ground: bool,
}

impl Default for WalkOptions {
    fn default() -> Self {
        let max_slope = std::f32::consts::FRAC_PI_4;
        Self { radius: 0.5, height: 2.0, max_slope, step_height: 0.3, layers: u32::MAX, on_ground: true }
    }
}

impl WalkOptions {
    pub(crate) fn check(&self) -> Result {
        check_range("walk.radius", self.radius, 1e-4..=1e6)?;
        check_range("walk.height", self.height, 0.0..=1e6)?;
        check_range("walk.max_slope", self.max_slope, 0.0..=1.5)?;
        check_range("walk.step_height", self.step_height, 0.0..=1e6)
    }
}

/// A place to stand, and the slope there.
#[derive(Clone, Copy, Default)]
pub struct GroundPoint {
    pub point: Vec3,
    normal: Vec3,
}

#[derive(Clone, Copy)]
pub struct Walkability<'a> {
    world: &'a World,
    options: WalkOptions,
    up: Vec3,
    least_cosine: f32,
}

impl<'a> Walkability<'a> {
    pub fn new(world: &'a World, options: &WalkOptions, up: Vec3) -> Result<Self> {
        options.check()?;
        // The margin lets ground of exactly the greatest slope count.
        Ok(Self { world, options: *options, up, least_cosine: libm::cosf(options.max_slope) - 1e-5 })
    }

    /// For a unit that has strayed closer to a wall than its radius.
    pub fn slimmer(&self) -> Self {
        Self { options: WalkOptions { radius: self.options.radius / 4.0, ..self.options }, ..*self }
    }

    fn tolerance(&self) -> f32 {
        self.options.step_height + self.options.radius / 100.0
    }

    fn body(&self, point: Vec3) -> ShapeQuery {
        let WalkOptions { radius, height, step_height, layers, on_ground, .. } = self.options;
        // The lower cap clears a step, and the steepest slope with a step on it.
        let lowest = step_height + 1.01 * radius / self.least_cosine;
        let shape = match on_ground {
            true => Shape::Capsule { a: self.up * lowest, b: self.up * (height - radius).max(lowest), radius },
            false => Shape::capsule_unchecked(Vec3::ZERO, self.up, radius, height),
        };
        ShapeQuery::new(shape.at(point)).on_layers(layers)
    }

    pub fn fits(&self, at: GroundPoint) -> bool {
        self.world.overlap_one(&self.body(at.point), &CastOptions::ANY_HIT, &mut Vec::new()) == Ok(Outcome::NONE)
    }

    /// The first surface from `above` a point to `below` it, if that can be stood on.
    pub fn ground_point(&self, point: Vec3, above: f32, below: f32) -> Option<GroundPoint> {
        if !self.options.on_ground {
            return Some(GroundPoint { point, normal: self.up });
        }
        let origin = point + self.up * above;
        let ray = Ray { origin, direction: -self.up, max_distance: above + below, layers: self.options.layers };
        let hit = self.world.raycast_one(&ray, NO_ID, &CastOptions::default());
        let is_inside = hit.flags & crate::collision::Hit::STARTED_INSIDE != 0;
        let can_stand = hit.is_found() && !is_inside && hit.normal.dot(self.up) >= self.least_cosine;
        can_stand.then_some(GroundPoint { point: hit.point, normal: hit.normal })
    }

    /// The ground for a position that is anywhere from a step below the unit's feet to its height above them.
    pub fn ground_point_near(&self, point: Vec3) -> Option<GroundPoint> {
        self.ground_point(point, self.tolerance(), self.options.height + self.tolerance())
    }

    /// Whether the unit can go straight from one place where it fits to another.
    pub fn goes(&self, from: GroundPoint, to: GroundPoint) -> bool {
        if !self.options.on_ground {
            return self.sweeps(from.point, to.point);
        }
        let level = |vector: Vec3| vector - self.up * vector.dot(self.up);
        let span = level(to.point - from.point);
        let strides = libm::ceilf(span.length() / self.options.radius).clamp(1.0, MOST_STRIDES);
        let reach = self.tolerance() + span.length() / strides * libm::tanf(self.options.max_slope);
        let mut here = from;
        for stride in 1..=strides as u32 {
            let ahead = level(from.point + span * (stride as f32 / strides) - here.point);
            let Some(next) = self.ground_point(here.point + ahead, reach, reach) else { return false };
            // The rise lies between what the two slopes account for, give or take a step.
            let [a, b] = [here, next].map(|at| -at.normal.dot(ahead) / at.normal.dot(self.up));
            let rise = (next.point - here.point).dot(self.up);
            if rise < a.min(b) - self.tolerance()
                || rise > a.max(b) + self.tolerance()
                || !self.sweeps(here.point, next.point)
            {
                return false;
            }
            here = next;
        }
        (to.point - here.point).dot(self.up).abs() <= self.tolerance()
    }

    fn sweeps(&self, from: Vec3, to: Vec3) -> bool {
        let query = self.body(from).along(to - from, from.distance(to));
        from == to || self.world.cast_one(&query, &CastOptions::ANY_HIT).outcome == Outcome::NONE
    }
}
