//! Position, rotation and scale to matrices.

use crate::Result;
use crate::error::check_length;
use glam::{Mat4, Quat, Vec3};

/// Builds matrices that scale, then rotate, then translate. Rotations should be unit length.
pub fn compose(positions: &[Vec3], rotations: &[Quat], scales: &[Vec3], out: &mut [Mat4]) -> Result {
    check_length("rotations", rotations.len(), positions.len())?;
    check_length("scales", scales.len(), positions.len())?;
    check_length("out", out.len(), positions.len())?;
    for (index, out) in out.iter_mut().enumerate() {
        *out = Mat4::from_scale_rotation_translation(scales[index], rotations[index], positions[index]);
    }
    Ok(())
}
