//! What the batches need of a matrix, in 3D and in 2D.

use super::points::transform_one;
use bytemuck::Pod;
use glam::{Affine2, DMat4, Mat3, Mat4, Vec2, Vec3};
use std::ops::Mul;

/// A determinant this small, against the terms that cancelled to make it, is the rounding of the entries alone.
const SINGULAR: f64 = 1.0 / (1 << 22) as f64;

mod sealed {
    pub trait Sealed {}
    impl Sealed for glam::Mat4 {}
    impl Sealed for glam::Affine2 {}
}

/// [`Mat4`] or [`Affine2`].
pub trait Matrix: Pod + Send + Sync + Mul<Output = Self> + sealed::Sealed {
    /// [`Vec3`] or [`Vec2`].
    type Vector: Pod + Send + Sync;

    /// A point through the affine part.
    fn point(&self, point: Self::Vector) -> Self::Vector;
    /// A direction, which is neither moved nor normalised.
    fn direction(&self, direction: Self::Vector) -> Self::Vector;
    /// A normal, kept perpendicular to its surface and on the same side. It is unit length, or zero if flattened.
    fn normal(&self, normal: Self::Vector) -> Self::Vector;
    /// A point through the whole matrix, divided by its w.
    fn project(&self, point: Self::Vector) -> Self::Vector;
    /// The tightest box round a transformed box. It holds the image of every point inside, rounding included.
    fn bounds(&self, corners: [Self::Vector; 2]) -> [Self::Vector; 2];
    /// `None` if the matrix is singular, or so nearly that its inverse would be noise. Scale alone never makes it so.
    fn inverted(&self) -> Option<Self>;
}

/// The least and greatest images of an interval along one column.
fn span<const N: usize>(column: [f32; N], low: f32, high: f32) -> [[f32; N]; 2] {
    // An endless side adds nothing to an axis that it does not reach, though 0 times infinity is NaN.
    let image = |entry: f32, end: f32| if entry == 0.0 && end.is_infinite() { 0.0 } else { entry * end };
    let ends = |least: bool| column.map(|entry| image(entry, if (entry < 0.0) == least { high } else { low }));
    [ends(true), ends(false)]
}

impl Matrix for Mat4 {
    type Vector = Vec3;

    #[inline]
    fn point(&self, point: Vec3) -> Vec3 {
        transform_one(self, point)
    }

    #[inline]
    fn direction(&self, direction: Vec3) -> Vec3 {
        Mat3::from_mat4(*self) * direction
    }

    #[inline]
    fn normal(&self, normal: Vec3) -> Vec3 {
        let [x, y, z] = [self.x_axis, self.y_axis, self.z_axis].map(|column| column.truncate().as_dvec3());
        let (normal, mirror) = (normal.as_dvec3(), if x.dot(y.cross(z)) < 0.0 { -1.0 } else { 1.0 });
        let turned = (y.cross(z) * normal.x + z.cross(x) * normal.y + x.cross(y) * normal.z) * mirror;
        if turned == glam::DVec3::ZERO { Vec3::ZERO } else { (turned / turned.length()).as_vec3() }
    }

    #[inline]
    fn project(&self, point: Vec3) -> Vec3 {
        let image = self.x_axis * point.x + self.y_axis * point.y + self.z_axis * point.z + self.w_axis;
        image.truncate() / image.w
    }

    #[inline]
    fn bounds(&self, [min, max]: [Vec3; 2]) -> [Vec3; 2] {
        let [x, y, z] =
            [0, 1, 2].map(|axis| span(self.col(axis).truncate().into(), min[axis], max[axis]).map(Vec3::from));
        [0, 1].map(|end| x[end] + y[end] + z[end] + self.w_axis.truncate())
    }

    fn inverted(&self) -> Option<Self> {
        let exact = self.as_dmat4();
        let is_regular = exact.determinant().abs() > SINGULAR * permanent(&exact.abs());
        is_regular.then(|| exact.inverse().as_mat4()).filter(Mat4::is_finite)
    }
}

/// The determinant's terms, all added.
fn permanent(matrix: &DMat4) -> f64 {
    let columns = matrix.to_cols_array_2d();
    let minor = |first: usize, a: usize, b: usize| {
        columns[first][a] * columns[first + 1][b] + columns[first][b] * columns[first + 1][a]
    };
    let splits = [[0, 1, 2, 3], [0, 2, 1, 3], [0, 3, 1, 2], [1, 2, 0, 3], [1, 3, 0, 2], [2, 3, 0, 1]];
    splits.into_iter().map(|[a, b, c, d]| minor(0, a, b) * minor(2, c, d)).sum()
}

impl Matrix for Affine2 {
    type Vector = Vec2;

    #[inline]
    fn point(&self, point: Vec2) -> Vec2 {
        self.transform_point2(point)
    }

    #[inline]
    fn direction(&self, direction: Vec2) -> Vec2 {
        self.transform_vector2(direction)
    }

    fn normal(&self, normal: Vec2) -> Vec2 {
        lift(self).normal(normal.extend(0.0)).truncate()
    }

    fn project(&self, point: Vec2) -> Vec2 {
        self.point(point)
    }

    #[inline]
    fn bounds(&self, [min, max]: [Vec2; 2]) -> [Vec2; 2] {
        let [x, y] = [0, 1].map(|axis| span(self.matrix2.col(axis).into(), min[axis], max[axis]).map(Vec2::from));
        [0, 1].map(|end| x[end] + y[end] + self.translation)
    }

    fn inverted(&self) -> Option<Self> {
        lift(self).inverted().map(flatten)
    }
}

/// The same transform of the xy plane, leaving z alone.
fn lift(matrix: &Affine2) -> Mat4 {
    let [x, y, origin] = matrix.to_cols_array_2d();
    Mat4::from_cols_array_2d(&[
        [x[0], x[1], 0.0, 0.0],
        [y[0], y[1], 0.0, 0.0],
        [0.0, 0.0, 1.0, 0.0],
        [origin[0], origin[1], 0.0, 1.0],
    ])
}

/// What a matrix does to the xy plane.
pub(super) fn flatten(matrix: Mat4) -> Affine2 {
    let [x, y, origin] = [matrix.x_axis, matrix.y_axis, matrix.w_axis].map(|column| Vec2::new(column.x, column.y));
    Affine2::from_cols(x, y, origin)
}
