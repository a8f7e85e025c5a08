//! Matrices applied to vectors, boxes and other matrices. NaN passes through.

use super::batch::{ForAllOrEach, ITEMS_PER_TASK, fill};
use super::matrix::Matrix;
use super::rotation::turn;
use crate::batch::{Output, Strided, StridedMut, pool};
use crate::error::check_length;
use crate::{Error, Outcome, Result};
use glam::{Quat, Vec3};

/// What a vector stands for, which decides how a matrix acts on it. See the methods of [`Matrix`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VectorKind {
    /// [`Matrix::point`].
    Point,
    /// [`Matrix::direction`].
    Direction,
    /// [`Matrix::normal`].
    Normal,
    /// [`Matrix::project`].
    Projected,
}

/// Transforms vectors by a matrix for all or for each.
pub fn transform_vectors<'a, M: Matrix>(
    kind: VectorKind,
    matrices: &[M],
    vectors: impl Into<Strided<'a, M::Vector>>,
    out: impl Into<StridedMut<'a, M::Vector>>,
) -> Result {
    let (vectors, out) = (vectors.into(), out.into());
    check_length("out", out.len(), vectors.len())?;
    transform_into(kind, matrices, Some(vectors), out)
}

/// Like [`transform_vectors`], overwriting each vector with its image.
pub fn transform_vectors_in_place<'a, M: Matrix>(
    kind: VectorKind,
    matrices: &[M],
    vectors: impl Into<StridedMut<'a, M::Vector>>,
) -> Result {
    transform_into(kind, matrices, None, vectors.into())
}

fn transform_into<M: Matrix>(
    kind: VectorKind,
    matrices: &[M],
    vectors: Option<Strided<M::Vector>>,
    out: StridedMut<M::Vector>,
) -> Result {
    let matrices = ForAllOrEach::new("matrices", matrices, out.len())?;
    pool::for_each(out.len() * 3, out.chunks(ITEMS_PER_TASK).enumerate(), |(task, mut out)| {
        for offset in 0..out.len() {
            let index = task * ITEMS_PER_TASK + offset;
            let (matrix, vector) =
                (matrices.get(index), vectors.map_or_else(|| out.get(offset), |vectors| vectors.get(index)));
            let image = match kind {
                VectorKind::Point => matrix.point(vector),
                VectorKind::Direction => matrix.direction(vector),
                VectorKind::Normal => matrix.normal(vector),
                VectorKind::Projected => matrix.project(vector),
            };
            out.set(offset, image);
        }
    });
    Ok(())
}

/// The bounds of boxes, each its lowest and highest corners, under a matrix for all or for each.
pub fn transform_boxes<M: Matrix>(
    matrices: &[M],
    boxes: &[[M::Vector; 2]],
    out: &mut (impl Output<[M::Vector; 2]> + ?Sized),
) -> Result {
    let out = out.room_for("out", boxes.len())?;
    let matrices = ForAllOrEach::new("matrices", matrices, out.len())?;
    fill(out, 6, |index| matrices.get(index).bounds(boxes[index]));
    Ok(())
}

/// `left * right`, in which the right one applies first. Each side is for all or for each.
pub fn multiply<M: Matrix>(left: &[M], right: &[M], out: &mut (impl Output<M> + ?Sized)) -> Result {
    let out = out.room();
    let (left, right) = (ForAllOrEach::new("left", left, out.len())?, ForAllOrEach::new("right", right, out.len())?);
    fill(out, 6, |index| *left.get(index) * *right.get(index));
    Ok(())
}

/// Inverts each matrix. A singular one gives the outcome none, one that is not finite is invalid, and both give zeros.
pub fn invert<M: Matrix>(
    matrices: &[M],
    out: &mut (impl Output<M> + ?Sized),
    outcomes: &mut (impl Output<Outcome> + ?Sized),
) -> Result {
    let out = out.room_for("out", matrices.len())?;
    let outcomes = outcomes.room_for("outcomes", matrices.len())?;
    let tasks =
        matrices.chunks(ITEMS_PER_TASK).zip(out.chunks_mut(ITEMS_PER_TASK)).zip(outcomes.chunks_mut(ITEMS_PER_TASK));
    pool::for_each(matrices.len().saturating_mul(50), tasks, |((matrices, out), outcomes)| {
        for ((matrix, out), outcome) in matrices.iter().zip(out).zip(outcomes) {
            let is_finite = || bytemuck::cast_slice::<M, f32>(&[*matrix]).iter().all(|entry| entry.is_finite());
            let (inverse, found) = match matrix.inverted() {
                Some(inverse) => (inverse, Outcome::FOUND),
                None => (M::zeroed(), if is_finite() { Outcome::NONE } else { Outcome::INVALID_ITEM }),
            };
            out.set(inverse);
            outcome.set(found);
        }
    });
    Ok(())
}

/// Moves positions by their velocities, and turns rotations by their angular velocities, for some seconds.
pub fn advance(
    (positions, velocities): (&mut [Vec3], &[Vec3]),
    (rotations, angular_velocities): (&mut [Quat], &[Vec3]),
    seconds: f32,
) -> Result {
    check_length("velocities", velocities.len(), positions.len())?;
    check_length("angular_velocities", angular_velocities.len(), rotations.len())?;
    if !seconds.is_finite() {
        return Err(Error::invalid("seconds", "is not finite"));
    }
    positions.iter_mut().zip(velocities).for_each(|(position, velocity)| *position += *velocity * seconds);
    let tasks = rotations.chunks_mut(ITEMS_PER_TASK).zip(angular_velocities.chunks(ITEMS_PER_TASK));
    pool::for_each(angular_velocities.len().saturating_mul(20), tasks, |(rotations, velocities)| {
        rotations
            .iter_mut()
            .zip(velocities)
            .for_each(|(rotation, &velocity)| *rotation = turn(*rotation, velocity, seconds));
    });
    Ok(())
}
