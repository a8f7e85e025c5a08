//! An oriented bounding box (OBB) of a convex hull. The hull's largest faces and their edges give candidate axes, and a
//! local search by small rotations refines the best.

use super::round_up;
use crate::Result;
use crate::batch::Strided;
use crate::batch::sort::CompactSort;
use crate::collision::frame::Frame;
use crate::collision::{Body, Mesh, Placement, Shape};
use crate::geometry::{max, min};
use glam::{DMat3, DQuat, DVec3, Quat, Vec3};

const FACES_TRIED: usize = 64;
const MAX_TURNS: usize = 100;

fn frame(rotation: Quat) -> Frame {
    Frame::new(&Placement { position: Vec3::ZERO, rotation })
}

/// The lowest and highest coordinates along a frame's axes.
fn span(points: Strided<Vec3>, frame: &Frame) -> (DVec3, DVec3) {
    let each =
        |pick: fn(f64, f64) -> f64, a: DVec3, b: DVec3| DVec3::new(pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z));
    let locals = points.iter().map(|point| frame.along_axes(point.as_dvec3() - frame.origin));
    locals.fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(low, high), local| {
        (each(min, low, local), each(max, high, local))
    })
}

pub fn round(points: Strided<Vec3>, rotation: Quat) -> Body {
    let (low, high) = span(points, &frame(rotation));
    let position = (frame(rotation).axes * (low + high) / 2.0).as_vec3();
    let (low, high) = span(points, &Frame::new(&Placement { position, rotation }));
    let half_extents = Vec3::from_array([0, 1, 2].map(|axis| round_up(max(-low[axis], high[axis])) + 0.0));
    Shape::cuboid(half_extents).at(position).turned(rotation)
}

pub fn best_rotation(hull: &Mesh) -> Result<Quat> {
    let mut faces = Vec::new();
    faces.try_reserve_exact(hull.triangle_count())?;
    hull.for_each_triangle(&mut |corners, id| {
        let [a, b, c] = corners.map(DVec3::from);
        faces.push(((b - a).cross(c - a), [b - a, c - b, a - c], id));
    });
    faces.sort_compact_by(|a, b| b.0.length_squared().total_cmp(&a.0.length_squared()).then(a.2.cmp(&b.2)));

    let mut best = (f64::INFINITY, Quat::IDENTITY);
    let consider = |best: &mut (f64, Quat), rotation: DQuat| {
        let rotation = rotation.normalize().as_quat();
        let (low, high) = span(hull.hull().into(), &frame(rotation));
        let [x, y, z] = (high - low).to_array();
        let is_better = x * y + y * z + z * x < best.0 * (1.0 - 1e-7);
        *best = if is_better { (x * y + y * z + z * x, rotation) } else { *best };
        is_better
    };
    consider(&mut best, DQuat::IDENTITY);
    for (normal, edges, _) in faces.into_iter().take(FACES_TRIED) {
        for edge in edges.into_iter().filter_map(DVec3::try_normalize) {
            let normal = normal.reject_from_normalized(edge).normalize_or(edge.any_orthonormal_vector());
            consider(&mut best, DQuat::from_mat3(&DMat3::from_cols(edge, normal.cross(edge), normal)));
        }
    }
    let mut size = 0.1;
    for _ in 0..MAX_TURNS {
        let (from, turns) = (best.1.as_dquat(), DVec3::AXES.into_iter().flat_map(|axis| [axis * size, axis * -size]));
        if !turns.into_iter().any(|turn| consider(&mut best, from * DQuat::from_vec4(turn.extend(1.0)))) {
            size /= 2.0;
        }
        if size < 1e-4 {
            break;
        }
    }
    Ok(best.1)
}
