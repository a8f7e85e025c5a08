//! One ray against a mesh. Of triangles at the same distance, the lowest id wins.

use super::packet::TrianglePacket;
use super::{Mesh, Triangles};
use crate::NO_ID;
use crate::batch::simd::dispatch;
use crate::collision::bvh::{LeafData, STOP, SlabRay};
use crate::collision::ray::Entry;
use crate::collision::ray::triangle::{Crossing, Shear};
use crate::collision::{CastOptions, Hit, Ray};
use crate::geometry::set_bits;
use fearless_simd::Simd;
use glam::Vec3;

/// A ray's closest triangle so far, and where the mesh keeps it.
#[derive(Clone, Copy)]
pub struct Closest {
    pub crossing: Crossing,
    pub triangle: u32,
    pub leaf: u32,
    pub lane: u8,
}

impl Closest {
    pub const NONE: Self = Self { crossing: Crossing::NONE, triangle: NO_ID, leaf: 0, lane: 0 };

    /// Whether a triangle's crossing counts, and comes before that of the `best_triangle` of the ray's limit.
    #[inline(always)]
    pub fn is_beaten(
        limit: f32,
        best_triangle: u32,
        crossing: &Crossing,
        triangle: u32,
        options: &CastOptions,
    ) -> bool {
        let is_closer = (crossing.distance < limit) | ((crossing.distance == limit) & (triangle < best_triangle));
        is_closer & crossing.is_hit & !(options.skip_back_faces & crossing.is_from_behind)
    }

    /// It must have a triangle.
    #[inline(always)]
    pub fn to_hit(self, ray: &Ray, options: &CastOptions, corners: impl FnOnce() -> [Vec3; 3]) -> Hit {
        if options.any_hit {
            return Hit::FOUND;
        }
        Hit { triangle: self.triangle, ..self.crossing.to_hit(ray.origin, ray.direction, corners()) }
    }
}

impl Mesh {
    /// Casts one ray. No ray slips between triangles that share an edge or a corner; one in a triangle's plane misses
    /// it.
    pub fn cast_ray(&self, ray: &Ray, options: &CastOptions) -> Hit {
        let mut hit = Hit::MISS;
        self.cast_over_miss(ray, options, &mut hit);
        hit
    }

    /// Writes in place, since copying a hit that was just written field by field stalls the processor.
    #[inline(always)]
    pub(super) fn cast_over_miss(&self, ray: &Ray, options: &CastOptions, hit: &mut Hit) {
        // A direction that is unit length to well within the slab test's slack culls as it is. Only a ray that reaches
        // a leaf then pays for the square root and the division.
        match (&self.triangles, ray.near_unit_square()) {
            (Triangles::Packed(rows), Some(square)) if self.hull.is_empty() && !self.is_chain => {
                self.cast_packed(rows, ray, square, options, hit);
            }
            _ => *hit = self.check_and_cast(ray, options),
        }
    }

    #[inline(never)]
    fn check_and_cast(&self, ray: &Ray, options: &CastOptions) -> Hit {
        match ray.checked() {
            None => Hit::INVALID,
            Some(ray) if !self.holds(ray.origin.into()) => self.cast_checked(&ray, options),
            Some(_) if options.any_hit && !options.skip_started_inside => Hit::FOUND,
            Some(ray) => Entry::StartsInside.to_hit(&ray, options).unwrap_or(Hit::MISS),
        }
    }

    /// Distances are in lengths of the direction, which need not be 1.
    pub(in crate::collision) fn cast_checked(&self, ray: &Ray, options: &CastOptions) -> Hit {
        let rows = match &self.triangles {
            Triangles::Packed(rows) => rows,
            Triangles::Grid(grid) => return grid.cast(&self.bounds, ray, options),
            Triangles::Tiles(..) => return self.cast_at_tiles(ray, options),
        };
        // A hull has no back, even when it is flat.
        let (is_surface, mut hit) = (self.hull.is_empty(), Hit::MISS);
        let options = if is_surface { options } else { &CastOptions { skip_back_faces: false, ..*options } };
        self.cast_packed(rows, ray, 1.0, options, &mut hit);
        hit.flags *= u32::from(is_surface);
        if self.can_be_grazed(ray) { self.graze(ray, options, hit) } else { hit }
    }

    /// Triangles meet the direction divided by the root of `square`, which is all but 1. `hit` starts as a miss.
    #[inline(never)]
    fn cast_packed(&self, rows: &[f32], ray: &Ray, square: f64, options: &CastOptions, hit: &mut Hit) {
        dispatch!(simd => self.cast_packed_with(simd, rows, ray, square, options, hit));
    }

    #[inline(always)]
    fn cast_packed_with<S: Simd>(
        &self,
        simd: S,
        rows: &[f32],
        ray: &Ray,
        square: f64,
        options: &CastOptions,
        hit: &mut Hit,
    ) {
        let slab_ray = SlabRay::new(ray.origin, ray.direction, Vec3::ZERO, u32::MAX);
        let (mut closest, mut limit) = (Closest::NONE, ray.max_distance);
        let mut exact = None;
        // A leaf's number is about eight times its first triangle's place.
        let data = LeafData::new(rows, size_of::<[f32; TrianglePacket::ROWS]>() / 8, 4 * TrianglePacket::ROOM);
        self.tree.cast_with(
            simd,
            slab_ray,
            limit,
            Some(data),
            #[inline(always)]
            |leaf| {
                let packet = TrianglePacket::of_leaf(rows, leaf);
                let (_, shear) = exact.get_or_insert_with(
                    #[inline(always)]
                    || {
                        let unit = ray.scaled(1.0 / square.sqrt());
                        (unit, Shear::new(unit.origin, unit.direction))
                    },
                );
                for lane in set_bits(shear.candidates(simd, packet.rows, packet.count()) as u8) {
                    let crossing = shear.cross(|corner, axis| packet.coordinate(lane, corner, axis));
                    let triangle = packet.id(lane);
                    if Closest::is_beaten(limit, closest.triangle, &crossing, triangle, options) {
                        closest = Closest { crossing, triangle, leaf, lane: lane as u8 };
                        limit = if options.any_hit { STOP } else { crossing.distance };
                    }
                }
                limit
            },
        );
        if let Some((ray, _)) = &exact
            && closest.triangle != NO_ID
        {
            *hit = closest.to_hit(ray, options, || {
                TrianglePacket::of_leaf(rows, closest.leaf).corners(usize::from(closest.lane) % 8)
            });
        }
    }

    #[inline(never)]
    fn cast_at_tiles(&self, ray: &Ray, options: &CastOptions) -> Hit {
        let (slab_ray, mut ray, mut best) =
            (SlabRay::new(ray.origin, ray.direction, Vec3::ZERO, u32::MAX), *ray, Hit::MISS);
        self.tree.cast(&slab_ray, ray.max_distance, None, &mut |tile| {
            let hit = self.tiles()[tile as usize].cast_checked(&ray, options);
            if hit.is_found() && (!best.is_found() || (hit.distance, hit.triangle) < (best.distance, best.triangle)) {
                (best, ray.max_distance) = (hit, if options.any_hit { STOP } else { hit.distance });
            }
            ray.max_distance
        });
        best
    }
}
