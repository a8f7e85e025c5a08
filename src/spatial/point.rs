//! The trees work in 3D inside; a 2D point lies at z = 0.

use bytemuck::Pod;
use glam::{Vec2, Vec3, Vec4};

mod sealed {
    pub trait Sealed {}
    impl Sealed for glam::Vec2 {}
    impl Sealed for glam::Vec3 {}
}

/// [`Vec2`] or [`Vec3`].
pub trait Point: Pod + Send + Sync + sealed::Sealed {
    /// 2 or 3.
    const DIMENSIONS: usize;

    /// A normal and then an offset: [`Vec3`] in 2D, and [`Vec4`] in 3D.
    type Plane: Pod + Sync;

    /// The plane in 3D.
    fn widen_plane(plane: Self::Plane) -> Vec4;

    /// The point in 3D.
    fn widen(self) -> Vec3;

    /// Drops z in 2D.
    fn narrow(point: Vec3) -> Self;
}

impl Point for Vec2 {
    const DIMENSIONS: usize = 2;
    type Plane = Vec3;

    fn widen_plane(line: Vec3) -> Vec4 {
        Vec4::new(line.x, line.y, 0.0, line.z)
    }

    #[inline(always)]
    fn widen(self) -> Vec3 {
        self.extend(0.0)
    }

    #[inline(always)]
    fn narrow(point: Vec3) -> Self {
        point.truncate()
    }
}

impl Point for Vec3 {
    const DIMENSIONS: usize = 3;
    type Plane = Vec4;

    fn widen_plane(plane: Vec4) -> Vec4 {
        plane
    }

    #[inline(always)]
    fn widen(self) -> Vec3 {
        self
    }

    #[inline(always)]
    fn narrow(point: Vec3) -> Self {
        point
    }
}
