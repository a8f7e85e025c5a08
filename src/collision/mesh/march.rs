//! One ray against a tile of a heightfield. It marches through the cells a column at a time, and tests the triangles of
//! those whose heights it is among. Cells are padded by more than that test's rounding, so it finds what a tree would.

use super::heightfield::{Grid, Layout};
use super::raycast::Closest;
use crate::NO_ID;
use crate::collision::ray::triangle::{Crossing, Shear};
use crate::collision::{CastOptions, Hit, Ray};
use crate::geometry::{Aabb, max, min};
use glam::{DVec3, Vec3};

const PREFETCHED_COLUMNS: u32 = 6;

impl Grid {
    /// `bounds` holds its triangles. Distances are in lengths of the direction.
    pub fn cast(&self, bounds: &Aabb, ray: &Ray, options: &CastOptions) -> Hit {
        let Layout { samples, scale, .. } = self.layout;
        let size = ray.origin.abs() + bounds.min.abs() + bounds.max.abs();
        let padding = f64::from(size.element_sum()) * 8.0 * f64::from(f32::EPSILON);
        // In cells along x and z, from the tile's corner.
        let to_cells = scale.as_dvec3().recip().with_y(1.0);
        let corner = DVec3::new(samples.x.into(), 0.0, samples.z.into());
        let (origin, direction, pad) =
            (ray.origin.as_dvec3() * to_cells - corner, ray.direction.as_dvec3() * to_cells, padding * to_cells);
        let (inverse, counts) = (direction.recip(), [samples.columns - 1, 0, samples.rows - 1]);
        // Along a face, 0 × ∞ gives NaN, which these comparisons pass over.
        let clip = |axis: usize, [low, high]: [f64; 2], [start, end]: [f64; 2]| {
            let [low, high] = [low - pad[axis], high + pad[axis]].map(|side| (side - origin[axis]) * inverse[axis]);
            let [near, far] = if inverse[axis] < 0.0 { [high, low] } else { [low, high] };
            [max(near, start), min(far, end)]
        };
        let covered = |axis: usize, part: [f64; 2]| {
            let [from, to] = part.map(|along| origin[axis] + direction[axis] * along);
            [min(from, to) - pad[axis], max(from, to) + pad[axis]]
        };
        let cells = |axis: usize, part: [f64; 2]| covered(axis, part).map(|at| (at as u32).min(counts[axis] - 1));

        let whole = clip(1, [bounds.min.y.into(), bounds.max.y.into()], [0.0, min(ray.max_distance, f32::MAX).into()]);
        let whole = clip(0, [0.0, counts[0].into()], clip(2, [0.0, counts[2].into()], whole));
        if whole[0] > whole[1] {
            return Hit::MISS;
        }
        let (major, minor) = if direction.x.abs() >= direction.z.abs() { (0, 2) } else { (2, 0) };
        let ([first, last], shear) = (cells(major, whole), Shear::new(ray.origin, ray.direction));
        // The heights are seldom in the cache, and each row of them is in a line of its own.
        let (start, stride) = (origin + direction * whole[0], direction * inverse[major].abs());
        for step in 0..PREFETCHED_COLUMNS {
            let at = start + stride * f64::from(step);
            self.prefetch(at.x as u32, at.z as u32);
        }
        let (mut best, mut limit) = ((Crossing::NONE, NO_ID, [Vec3::ZERO; 3]), ray.max_distance);
        for step in 0..last - first + 1 {
            let column = if inverse[major] < 0.0 { last - step } else { first + step };
            let part = clip(major, [column.into(), f64::from(column + 1)], whole);
            if part[0] > f64::from(limit) {
                break;
            }
            let ([lowest, highest], [first_row, last_row]) = (covered(1, part), cells(minor, part));
            for row in first_row..last_row + 1 {
                let cell = if major == 0 { (column, row) } else { (row, column) };
                let [a, b, c, d] = self.corners(cell);
                let is_apart = f64::from(max(max(a.y, b.y), max(c.y, d.y))) < lowest
                    || f64::from(min(min(a.y, b.y), min(c.y, d.y))) > highest;
                if is_apart || self.is_hole(cell) {
                    continue;
                }
                for (triangle, corners) in (self.first_triangle(cell)..).zip([[a, b, c], [a, c, d]]) {
                    let crossing = shear.cross(|corner, axis| corners[corner][axis]);
                    if Closest::is_beaten(limit, best.1, &crossing, triangle, options) {
                        (best, limit) = ((crossing, triangle, corners), crossing.distance);
                    }
                }
            }
        }
        match best {
            (_, NO_ID, _) => Hit::MISS,
            _ if options.any_hit => Hit::FOUND,
            (crossing, triangle, corners) => Hit { triangle, ..crossing.to_hit(ray.origin, ray.direction, corners) },
        }
    }
}
