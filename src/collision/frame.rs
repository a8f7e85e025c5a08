//! Where a shape stands: a pose in f32, and its local frame in f64.

use crate::geometry::{Aabb, max};
use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DVec3, Quat, Vec3};

/// A mesh that is scaled flat keeps this much, so that its space still has an inverse.
const LEAST_SCALE: f32 = 1e-9;

/// A pose: turn, then move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Placement {
    /// Where the shape's origin is.
    pub position: Vec3,
    /// Need not be unit length, but must not be zero.
    pub rotation: Quat,
}

impl Placement {
    /// Unturned.
    pub const fn at(position: Vec3) -> Self {
        Self { position, rotation: Quat::IDENTITY }
    }

    #[inline]
    pub(super) fn is_rotation(rotation: Quat) -> bool {
        (1e-12..=1e12).contains(&rotation.length_squared())
    }
}

#[derive(Clone, Copy)]
pub struct Frame {
    /// At right angles to each other, and unit length unless scaled.
    pub axes: DMat3,
    pub origin: DVec3,
}

pub fn invertible(scale: Vec3) -> DVec3 {
    scale.map(|factor| max(factor.abs(), LEAST_SCALE).copysign(factor)).as_dvec3()
}

impl Frame {
    #[inline]
    pub fn new(placement: &Placement) -> Self {
        let [x, y, z, w] = placement.rotation.as_dquat().to_array();
        let s = 2.0 / (x * x + y * y + z * z + w * w);
        let axes = DMat3::from_cols(
            DVec3::new(1.0 - s * (y * y + z * z), s * (x * y + w * z), s * (x * z - w * y)),
            DVec3::new(s * (x * y - w * z), 1.0 - s * (x * x + z * z), s * (y * z + w * x)),
            DVec3::new(s * (x * z + w * y), s * (y * z - w * x), 1.0 - s * (x * x + y * y)),
        );
        Self { axes, origin: placement.position.as_dvec3() }
    }

    /// The frame of something that is placed within this one.
    pub fn nested(&self, placement: &Placement) -> Self {
        Self { axes: self.axes * Self::new(placement).axes, origin: self.point(placement.position) }
    }

    pub fn scaled(&self, scale: Vec3) -> Self {
        Self { axes: self.axes * DMat3::from_diagonal(invertible(scale)), origin: self.origin }
    }

    pub fn inverse(&self) -> Self {
        let row = |axis: DVec3| axis / axis.length_squared();
        let axes = DMat3::from_cols(row(self.axes.x_axis), row(self.axes.y_axis), row(self.axes.z_axis)).transpose();
        Self { axes, origin: -(axes * self.origin) }
    }

    #[inline]
    pub fn point(&self, point: Vec3) -> DVec3 {
        self.axes * point.as_dvec3() + self.origin
    }

    /// A vector's dot product with each axis, which undoes an unscaled frame's rotation.
    #[inline]
    pub fn along_axes(&self, vector: DVec3) -> DVec3 {
        DVec3::new(self.axes.x_axis.dot(vector), self.axes.y_axis.dot(vector), self.axes.z_axis.dot(vector))
    }

    #[inline]
    pub fn bounds(&self, center: DVec3, half_extents: DVec3) -> Aabb {
        let (center, reach) = (self.axes * center + self.origin, self.axes.abs() * half_extents);
        Aabb::new((center - reach).as_vec3(), (center + reach).as_vec3())
    }

    #[inline]
    pub fn bounds_of(&self, bounds: &Aabb) -> Aabb {
        let (min, max) = (bounds.min.as_dvec3(), bounds.max.as_dvec3());
        self.bounds((min + max) * 0.5, (max - min) * 0.5)
    }
}
