//! What a cast asks and what it finds.

use crate::error::check_limit;
use crate::geometry::is_in_range;
use crate::{NO_ID, Outcome, Result};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// A ray, or the path of a swept shape.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Any length but zero; distances are in world units whatever it is.
    pub direction: Vec3,
    /// Inclusive, and may be infinite.
    pub max_distance: f32,
    /// Selects colliders in a world. A lone mesh or shape ignores it.
    pub layers: u32,
}

impl Ray {
    /// An endless ray that meets every layer.
    pub const fn new(origin: Vec3, direction: Vec3) -> Self {
        Self { origin, direction, max_distance: f32::INFINITY, layers: u32::MAX }
    }

    /// The ray from one point that ends at another. It is invalid if they are the same.
    pub fn between(from: Vec3, to: Vec3) -> Self {
        Self { max_distance: from.distance(to), ..Self::new(from, to - from) }
    }

    /// The same ray with a unit direction and no negative zero for its reach, unless it is invalid.
    #[inline]
    pub(super) fn checked(&self) -> Option<Self> {
        // In f64 no direction's square overflows or vanishes.
        let length = self.direction.as_dvec3().length_squared().sqrt();
        let is_valid =
            is_in_range(self.origin) & (length > 0.0) & (length < f64::INFINITY) & (self.max_distance >= 0.0);
        is_valid.then(|| self.scaled(1.0 / length))
    }

    /// The square of the direction's length, if the ray is valid and that is 1 but for rounding.
    #[inline(always)]
    pub(super) fn near_unit_square(&self) -> Option<f64> {
        let square = self.direction.as_dvec3().length_squared();
        let is_near = (square - 1.0).abs() <= f64::from(4.0 * f32::EPSILON);
        (is_near & is_in_range(self.origin) & (self.max_distance >= 0.0)).then_some(square)
    }

    #[inline(always)]
    pub(super) fn scaled(&self, factor: f64) -> Self {
        Self {
            direction: (self.direction.as_dvec3() * factor).as_vec3(),
            max_distance: self.max_distance + 0.0,
            ..*self
        }
    }
}

/// What a query met. Ids that do not apply are [`NO_ID`], and other fields that do not apply are 0.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Hit {
    /// Found, a miss, or an invalid query.
    pub outcome: Outcome,
    /// How far the ray or shape went.
    pub distance: f32,
    /// Where it touched.
    pub point: Vec3,
    /// Unit length, facing the ray.
    pub normal: Vec3,
    /// The collider.
    pub id: u32,
    /// The triangle of a mesh or heightfield, or the part of a compound.
    pub triangle: u32,
    /// For a ray, the weight of the triangle's second corner.
    pub u: f32,
    /// For a ray, the weight of the triangle's third corner.
    pub v: f32,
    /// [`Hit::STARTED_INSIDE`] and [`Hit::BACK_FACE`].
    pub flags: u32,
}

impl Hit {
    /// The query began inside a solid, or touching it.
    pub const STARTED_INSIDE: u32 = 1;
    /// The ray runs along (b − a) × (c − a), not against it.
    pub const BACK_FACE: u32 = 2;

    /// Nothing was met.
    pub const MISS: Self = Self {
        outcome: Outcome::NONE,
        distance: 0.0,
        point: Vec3::ZERO,
        normal: Vec3::ZERO,
        id: NO_ID,
        triangle: NO_ID,
        u: 0.0,
        v: 0.0,
        flags: 0,
    };
    pub(crate) const INVALID: Self = Self { outcome: Outcome::INVALID_ITEM, ..Self::MISS };
    pub(super) const FOUND: Self = Self { outcome: Outcome::FOUND, ..Self::MISS };

    /// Whether something was met.
    #[inline]
    pub fn is_found(&self) -> bool {
        self.outcome.is_found()
    }
}

impl Default for Hit {
    fn default() -> Self {
        Self::MISS
    }
}

/// What counts as a hit. The default is the closest, on either face of a triangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CastOptions {
    /// Stop at the first hit, as for a line of sight. Only the outcome is set, since which hit comes first is chance.
    pub any_hit: bool,
    /// Pass through triangles from behind.
    pub skip_back_faces: bool,
    /// Pass through whatever the cast starts inside.
    pub skip_started_inside: bool,
    /// Meet a world's sensors too.
    pub include_sensors: bool,
    /// A list of hits has each triangle of a mesh and each part of a compound, and not only a collider's first.
    pub every_part: bool,
    pub(crate) ignored_count: u32,
    pub(crate) ignored: [u32; Self::MAX_IGNORED],
}

impl CastOptions {
    /// The most colliders and groups that [`CastOptions::ignoring`] takes.
    pub const MAX_IGNORED: usize = 16;
    pub(super) const CLOSEST: Self = Self {
        any_hit: false,
        skip_back_faces: false,
        skip_started_inside: false,
        include_sensors: false,
        every_part: false,
        ignored_count: 0,
        ignored: [0; _],
    };
    /// For a line of sight.
    pub const ANY_HIT: Self = Self { any_hit: true, ..Self::CLOSEST };

    /// The same options with these as the colliders and [groups](super::whole_group) that every query passes through.
    pub fn ignoring(self, ignored: &[u32]) -> Result<Self> {
        check_limit("ignored", ignored.len(), Self::MAX_IGNORED)?;
        let mut options = Self { ignored_count: ignored.len() as u32, ignored: [0; _], ..self };
        options.ignored[..ignored.len()].copy_from_slice(ignored);
        Ok(options)
    }

    /// What [`CastOptions::ignoring`] was given.
    #[inline(always)]
    pub fn ignored(&self) -> &[u32] {
        &self.ignored[..self.ignored_count as usize]
    }
}
