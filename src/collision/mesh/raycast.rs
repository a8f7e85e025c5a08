//! Rays against a mesh. Of triangles at the same distance, the lowest id wins.

use super::Mesh;
use super::packet::Spare;
use crate::batch::pool;
use crate::batch::simd::dispatch;
use crate::collision::bvh::{Probe, STOP, WAVE, Wave};
use crate::collision::ray::triangle::{Crossing, Shear};
use crate::collision::{CastOptions, Hit, Ray, set_bits};
use crate::error::check_length;
use crate::{NO_ID, Result};
use fearless_simd::Simd;
use glam::Vec3;

const RAYS_PER_TASK: usize = 4 * WAVE;
const NANOS_PER_RAY: usize = 100;

/// One ray's closest triangle so far.
#[derive(Clone, Copy, Default)]
struct Search {
    direction: Vec3,
    shear: Shear,
    /// Its distance starts as the ray's reach.
    best: Crossing,
    triangle: u32,
    leaf: u32,
    lane: u8,
}

impl Search {
    #[inline(always)]
    fn start(ray: &Ray) -> (Self, Probe) {
        let best = Crossing { distance: ray.max_distance, ..Crossing::default() };
        let shear = Shear::new(ray.origin, ray.direction);
        let probe = Probe::new(ray.origin, ray.direction, Vec3::ZERO, u32::MAX);
        (Self { direction: ray.direction, shear, best, triangle: NO_ID, leaf: 0, lane: 0 }, probe)
    }

    /// Tests a leaf, and returns the new limit.
    #[inline(always)]
    fn visit<S: Simd>(&mut self, simd: S, mesh: &Mesh, leaf: u32, options: &CastOptions, spare: &mut Spare) -> f32 {
        let packet = mesh.packet(leaf, spare);
        for lane in set_bits(self.shear.candidates(simd, packet.rows, packet.count)) {
            if let Some(crossing) = self.shear.cross(|corner, axis| packet.coordinate(lane, corner, axis))
                && !(options.skip_back_faces && crossing.is_from_behind)
                && (crossing.distance, packet.id(lane)) < (self.best.distance, self.triangle)
            {
                (self.best, self.triangle, self.leaf, self.lane) = (crossing, packet.id(lane), leaf, lane as u8);
                if options.any_hit {
                    return STOP;
                }
            }
        }
        self.best.distance
    }

    #[inline]
    fn finish(&self, mesh: &Mesh, origin: Vec3, options: &CastOptions) -> Hit {
        if self.triangle == NO_ID {
            Hit::MISS
        } else if options.any_hit {
            Hit::FOUND
        } else {
            let corners = mesh.packet(self.leaf, &mut None).corners(self.lane.into());
            Hit { triangle: self.triangle, ..self.best.to_hit(origin, self.direction, corners) }
        }
    }
}

impl Mesh {
    /// Casts every ray. An invalid one spoils its own hit only.
    pub fn raycast(&self, rays: &[Ray], options: &CastOptions, hits: &mut [Hit]) -> Result {
        check_length("hits", hits.len(), rays.len())?;
        if rays.len() < Wave::WORTHWHILE || !self.hull.is_empty() {
            hits.iter_mut().zip(rays).for_each(|(hit, ray)| *hit = self.cast_ray(ray, options));
            return Ok(());
        }
        let tasks = rays.chunks(RAYS_PER_TASK).zip(hits.chunks_mut(RAYS_PER_TASK));
        pool::try_for_each(rays.len().saturating_mul(NANOS_PER_RAY), tasks, |(rays, hits)| {
            Wave::with(|wave| {
                dispatch!(simd => self.cast_waves(simd, wave, rays, options, hits));
                Ok(())
            })
        })
    }

    /// Distances are in lengths of the direction, which need not be 1.
    pub(in crate::collision) fn cast_checked(&self, ray: &Ray, options: &CastOptions) -> Hit {
        // A hull has no back, even when it is flat.
        let is_surface = self.hull.is_empty();
        let options = &CastOptions { skip_back_faces: options.skip_back_faces && is_surface, ..*options };
        let ((mut search, probe), mut spare) = (Search::start(ray), None);
        dispatch!(simd => self.tree.cast_with(simd, &probe, ray.max_distance, #[inline(always)] |leaf| {
            search.visit(simd, self, leaf, options, &mut spare)
        }));
        let hit = search.finish(self, ray.origin, options);
        Hit { flags: hit.flags * u32::from(is_surface), ..hit }
    }

    #[inline(always)]
    fn cast_waves<S: Simd>(&self, simd: S, wave: &mut Wave, rays: &[Ray], options: &CastOptions, hits: &mut [Hit]) {
        let (mut searches, mut spare) = ([Search::default(); WAVE], None);
        for (rays, hits) in rays.chunks(WAVE).zip(hits.chunks_mut(WAVE)) {
            let mut valid = 0u64;
            for (index, ray) in rays.iter().enumerate() {
                if let Some(ray) = ray.checked() {
                    let (search, probe) = Search::start(&ray);
                    searches[index] = search;
                    wave.set(index, probe, ray.max_distance);
                    valid |= 1 << index;
                } else {
                    wave.set(index, Probe::default(), STOP);
                }
            }
            wave.run(
                simd,
                &self.tree,
                rays.len(),
                #[inline(always)]
                |index, leaf| searches[index].visit(simd, self, leaf, options, &mut spare),
            );
            for (index, ((hit, ray), search)) in hits.iter_mut().zip(rays).zip(&searches).enumerate() {
                *hit = if valid >> index & 1 == 0 { Hit::INVALID } else { search.finish(self, ray.origin, options) };
            }
        }
    }
}
