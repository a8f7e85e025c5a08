//! A matrix back to position, rotation and scale. A mirror becomes a negative x scale, and a flattened axis a zero one
//! with the rotation completed from the other axes. Shear has no place in the result, and is lost.

use glam::{Affine2, DMat3, DQuat, DVec3, Mat4, Quat, Vec2, Vec3};

/// The position, rotation and scale of the affine part. The rotation is unit length, with w not negative.
pub fn decompose(matrix: &Mat4) -> (Vec3, Quat, Vec3) {
    let mut columns = [0, 1, 2].map(|axis| matrix.col(axis).truncate().as_dvec3());
    let mut scale = DVec3::from_array(columns.map(DVec3::length));
    if columns[0].dot(columns[1].cross(columns[2])) < 0.0 {
        (columns[0], scale.x) = (-columns[0], -scale.x);
    }
    let rotation = DQuat::from_mat3(&frame(columns)).normalize();
    (matrix.w_axis.truncate(), if rotation.w < 0.0 { -rotation } else { rotation }.as_quat(), scale.as_vec3())
}

/// The rotation that follows the first two independent columns.
fn frame(columns: [DVec3; 3]) -> DMat3 {
    let units = columns.map(DVec3::try_normalize);
    let Some((first, lead)) = (0..3).find_map(|axis| Some((axis, units[axis]?))) else { return DMat3::IDENTITY };
    let across = |axis: usize, toward: DVec3| {
        let rest = toward.reject_from_normalized(lead);
        (axis != first && rest.length_squared() > 1e-12).then(|| (axis, rest.normalize()))
    };
    let own = (0..3).find_map(|axis| across(axis, units[axis]?));
    let (second, side) = own
        .or_else(|| (0..3).find_map(|axis| across(axis, DVec3::AXES[axis])))
        .expect("no direction lies along two axes");
    let (mut axes, third) = ([lead; 3], 3 - first - second);
    axes[second] = side;
    axes[third] = axes[(third + 1) % 3].cross(axes[(third + 2) % 3]);
    DMat3::from_cols(axes[0], axes[1], axes[2])
}

/// The position, angle and scale in 2D. The angle is within ±π.
pub fn decompose_2d(matrix: &Affine2) -> (Vec2, f32, Vec2) {
    let (x, y) = (matrix.matrix2.x_axis.as_dvec2(), matrix.matrix2.y_axis.as_dvec2());
    let mirror = if x.perp_dot(y) < 0.0 { -1.0 } else { 1.0 };
    let ahead = (x * mirror).try_normalize().or((-y.perp()).try_normalize()).unwrap_or(glam::DVec2::X);
    (
        matrix.translation,
        libm::atan2(ahead.y, ahead.x) as f32,
        Vec2::new((x.length() * mirror) as f32, y.length() as f32),
    )
}
