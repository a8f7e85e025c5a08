//! The ground plane, and so the up axis.

use glam::{Vec2, Vec3};

/// The plane of the world in which a grid, a level, a navigation mesh or a crowd lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GridPlane {
    /// Rows follow one another along z, and heights are along y.
    #[default]
    Xz,
    /// Rows follow one another along y, and heights are along z.
    Xy,
}

impl GridPlane {
    /// The two coordinates that lie in the plane.
    #[inline]
    pub fn flatten(self, vector: Vec3) -> Vec2 {
        Vec2::new(vector.x, if self == Self::Xz { vector.z } else { vector.y })
    }

    /// The vector with these coordinates in the plane, at a height above it.
    #[inline]
    pub fn lift(self, flat: Vec2, height: f32) -> Vec3 {
        if self == Self::Xz { Vec3::new(flat.x, height, flat.y) } else { flat.extend(height) }
    }

    /// Converts between the caller's axes and those with y up, either way.
    #[inline]
    pub(crate) fn swap_up(self, point: Vec3) -> Vec3 {
        if self == Self::Xy { Vec3::new(point.x, point.z, point.y) } else { point }
    }
}

/// Projects a point with y up onto the ground plane.
#[inline]
pub fn xz(point: Vec3) -> Vec2 {
    Vec2::new(point.x, point.z)
}
