//! Transforms in batches. An array of them is laid out as a MultiMesh's buffer: rows of four floats.

use super::*;
use igra::glam::{Mat4, Quat};
use igra::transform::{self, VectorKind};

object! {
    IgraTransforms2D IgraTransforms3D,
    /// Transforms in batches, with the same bits on every platform.
    ///
    /// An array of transforms is a PackedFloat32Array that a MultiMesh takes as its `buffer`: 8 floats each in 2D, and 12
    /// in 3D.
    pub struct Transforms {}
}

pub fn write_rows(transform: &Affine3A, rows: &mut [f32]) {
    rows.copy_from_slice(&Mat4::from(*transform).transpose().to_cols_array()[..TRANSFORM_FLOATS]);
}

fn matrices(argument: &str, buffer: &PackedFloat32Array) -> Result<Vec<Mat4>> {
    let (each, rest) = buffer.as_slice().as_chunks::<TRANSFORM_FLOATS>();
    ensure!(rest.is_empty(), "`{argument}` has {} floats, but a transform takes {TRANSFORM_FLOATS}", buffer.len());
    let matrix = |rows: &[f32; TRANSFORM_FLOATS]| {
        let mut all = Mat4::IDENTITY.to_cols_array();
        all[..TRANSFORM_FLOATS].copy_from_slice(rows);
        Mat4::from_cols_array(&all).transpose()
    };
    Ok(each.iter().map(matrix).collect())
}

fn buffer(count: usize, fill: impl FnOnce(&mut Vec<Mat4>) -> igra::Result) -> Result<PackedFloat32Array> {
    let (mut matrices, mut floats) = (zeroed(count)?, zeroed::<f32>(count * TRANSFORM_FLOATS)?);
    fill(&mut matrices)?;
    for (matrix, rows) in matrices.into_iter().zip(floats.chunks_exact_mut(TRANSFORM_FLOATS)) {
        write_rows(&Affine3A::from_mat4(matrix), rows);
    }
    Ok(floats.as_slice().into())
}

/// Repeats one value, or with none the default.
fn for_each<T: Copy>(values: Vec<T>, default: T, count: usize) -> Vec<T> {
    if values.len() > 1 { values } else { vec![values.first().copied().unwrap_or(default); count] }
}

fn transformed(kind: VectorKind, transform: Transform, vectors: &Vectors) -> Result<Vectors> {
    let mut vectors = widen_all(vectors);
    transform::transform_vectors_in_place(kind, &[Mat4::from(affine(transform))], &mut vectors)?;
    Ok(packed(vectors))
}

#[godot_api]
impl Transforms {
    /// Each point through a transform.
    #[func]
    fn transform_points(transform: Transform, points: Vectors) -> Vectors {
        Self::guard("transform_points", || transformed(VectorKind::Point, transform, &points))
    }

    /// Each normal through a transform, at unit length and still perpendicular to its surface.
    #[func]
    fn transform_normals(transform: Transform, normals: Vectors) -> Vectors {
        Self::guard("transform_normals", || transformed(VectorKind::Normal, transform, &normals))
    }

    /// A transform for each position, which scales, rotates and then moves. There may be one rotation or scale for each,
    /// one for all, or none. A rotation is an angle in 2D, and a quaternion's x, y, z and w in 3D.
    #[func]
    fn compose(
        positions: Vectors,
        #[opt(default = &Rotations::new())] rotations: Rotations,
        #[opt(default = &Vectors::new())] scales: Vectors,
    ) -> PackedFloat32Array {
        Self::guard("compose", || {
            let rotations = for_each(quaternions(&rotations), Quat::IDENTITY, positions.len());
            let scales = for_each(widen_all(&scales), Vec3::ONE, positions.len());
            buffer(positions.len(), |out| transform::compose(&widen_all(&positions), &rotations, &scales, out))
        })
    }

    /// `left * right`, where each side has one transform for each, or one for all.
    #[func]
    fn multiply(left: PackedFloat32Array, right: PackedFloat32Array) -> PackedFloat32Array {
        Self::guard("multiply", || {
            let (left, right) = (matrices("left", &left)?, matrices("right", &right)?);
            buffer(if left.len() == 1 { right.len() } else { left.len() }, |out| {
                transform::multiply(&left, &right, out)
            })
        })
    }

    /// The global transforms of a hierarchy, from each one's local transform and its parent's index, or -1 for a root.
    #[func]
    fn to_global(locals: PackedFloat32Array, parents: PackedInt32Array) -> PackedFloat32Array {
        Self::guard("to_global", || {
            let locals = matrices("locals", &locals)?;
            buffer(locals.len(), |out| transform::world_matrices(&locals, convert::ids(&parents), out))
        })
    }
}
