//! One ray against a mesh. Of triangles at the same distance, the lowest id wins.

use super::{Mesh, Triangles};
use crate::NO_ID;
use crate::batch::simd::dispatch;
use crate::collision::bvh::{STOP, SlabRay};
use crate::collision::ray::Entry;
use crate::collision::ray::triangle::{Crossing, Shear};
use crate::collision::{CastOptions, Hit, Ray};
use crate::geometry::set_bits;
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

    #[inline]
    pub fn to_hit(self, mesh: &Mesh, ray: &Ray, options: &CastOptions) -> Hit {
        if self.triangle == NO_ID {
            Hit::MISS
        } else if options.any_hit {
            Hit::FOUND
        } else {
            let corners = mesh.packet(self.leaf, &mut None).corners(usize::from(self.lane) % 8);
            Hit { triangle: self.triangle, ..self.crossing.to_hit(ray.origin, ray.direction, corners) }
        }
    }
}

impl Mesh {
    /// Casts one ray. No ray slips between triangles that share an edge or a corner; one in a triangle's plane misses
    /// it.
    pub fn cast_ray(&self, ray: &Ray, options: &CastOptions) -> Hit {
        match ray.checked() {
            None => Hit::INVALID,
            Some(ray) if !self.holds(ray.origin.into()) => self.cast_checked(&ray, options),
            Some(_) if options.any_hit && !options.skip_started_inside => Hit::FOUND,
            Some(ray) => Entry::StartsInside.to_hit(&ray, options).unwrap_or(Hit::MISS),
        }
    }

    /// Distances are in lengths of the direction, which need not be 1.
    pub(in crate::collision) fn cast_checked(&self, ray: &Ray, options: &CastOptions) -> Hit {
        match &self.triangles {
            Triangles::Packed(_) => {}
            Triangles::Grid(grid) => return grid.cast(&self.bounds, ray, options),
            Triangles::Tiles(..) => return self.cast_at_tiles(ray, options),
        }
        // A hull has no back, even when it is flat.
        let is_surface = self.hull.is_empty();
        let options = if is_surface { options } else { &CastOptions { skip_back_faces: false, ..*options } };
        let shear = Shear::new(ray.origin, ray.direction);
        let slab_ray = SlabRay::new(ray.origin, ray.direction, Vec3::ZERO, u32::MAX);
        let (mut closest, mut limit, mut spare) = (Closest::NONE, ray.max_distance, None);
        dispatch!(simd => self.tree.cast_with(simd, &slab_ray, limit, #[inline(always)] |leaf| {
            let packet = self.packet(leaf, &mut spare);
            for lane in set_bits(shear.candidates(simd, packet.rows, packet.count())).map(|lane| lane % 8) {
                let (crossing, triangle) = (shear.cross(|corner, axis| packet.coordinate(lane, corner, axis)), packet.id(lane));
                if Closest::is_beaten(limit, closest.triangle, &crossing, triangle, options) {
                    closest = Closest { crossing, triangle, leaf, lane: lane as u8 };
                    limit = if options.any_hit { STOP } else { crossing.distance };
                }
            }
            limit
        }));
        let hit = closest.to_hit(self, ray, options);
        let hit = Hit { flags: hit.flags * u32::from(is_surface), ..hit };
        if self.can_be_grazed(ray) { self.graze(ray, options, hit) } else { hit }
    }

    #[inline(never)]
    fn cast_at_tiles(&self, ray: &Ray, options: &CastOptions) -> Hit {
        let (slab_ray, mut ray, mut best) =
            (SlabRay::new(ray.origin, ray.direction, Vec3::ZERO, u32::MAX), *ray, Hit::MISS);
        self.tree.cast(&slab_ray, ray.max_distance, &mut |tile| {
            let hit = self.tiles()[tile as usize].cast_checked(&ray, options);
            if hit.is_found() && (!best.is_found() || (hit.distance, hit.triangle) < (best.distance, best.triangle)) {
                (best, ray.max_distance) = (hit, if options.any_hit { STOP } else { hit.distance });
            }
            ray.max_distance
        });
        best
    }
}
