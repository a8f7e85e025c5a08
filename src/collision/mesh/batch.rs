//! Ray packets against a mesh. Leaves are tested in two passes without branches: a conservative SIMD test of all their
//! triangles, and then the exact test of the few that pass.

use super::Mesh;
use super::packet::{Spare, TrianglePacket};
use super::raycast::Closest;
use crate::batch::memory::{filled_array, prefetch};
use crate::batch::scratch::{Fresh, Scratch};
use crate::batch::simd::dispatch;
use crate::batch::{Out, Output, pool};
use crate::collision::bvh::{Candidate, IN_FLIGHT, PACKET_RAYS, RayPacket, STOP, Wavefront, at, at_mut};
use crate::collision::ray::triangle::Shears;
use crate::collision::{CastOptions, Hit, Ray, answer_each};
use crate::{NO_ID, Result};
use fearless_simd::Simd;
use std::hint::select_unpredictable;

const NANOS_PER_RAY: usize = 100;

struct Searches {
    shears: Shears,
    /// The extra one takes the crossings that lose.
    closest: Box<[Closest; PACKET_RAYS + 1]>,
    spares: [Spare; IN_FLIGHT],
}

impl Fresh for Searches {
    fn fresh() -> Result<Self> {
        Ok(Self { shears: Shears::EMPTY, closest: filled_array(Closest::NONE)?, spares: [None; _] })
    }
}

impl Mesh {
    /// Casts every ray. An invalid one spoils its own hit only.
    pub fn raycast(&self, rays: &[Ray], options: &CastOptions, hits: &mut (impl Output<Hit> + ?Sized)) -> Result {
        static SEARCHES: Scratch<Searches> = Scratch::new();
        let hits = hits.room_for("hits", rays.len())?;
        if rays.len() < Wavefront::MIN_RAYS {
            for (ray, hit) in rays.iter().zip(hits.chunks_mut(1)) {
                self.cast_over_miss(ray, options, &mut hit.init(|_| Hit::MISS)[0]);
            }
            return Ok(());
        }
        if !self.hull.is_empty() || self.is_chain || !self.tiles().is_empty() {
            answer_each(hits, &|index| self.cast_ray(&rays[index], options));
            return Ok(());
        }
        let tasks = rays.chunks(PACKET_RAYS).zip(hits.chunks_mut(PACKET_RAYS));
        pool::try_for_each(rays.len().saturating_mul(NANOS_PER_RAY), tasks, |(rays, hits)| {
            Wavefront::with(|wavefront| {
                SEARCHES.with(|searches| {
                    self.cast_packet(wavefront, searches, rays, options, hits);
                    Ok(())
                })
            })
        })
    }

    fn cast_packet(
        &self,
        wavefront: &mut Wavefront,
        searches: &mut Searches,
        rays: &[Ray],
        options: &CastOptions,
        hits: &mut [Out<Hit>],
    ) {
        let hits = wavefront.load(rays, hits);
        // A lone mesh is on every layer, even for a ray that names none.
        wavefront.rays.layers.fill([u32::MAX; 8]);
        searches.shears.load(&wavefront.rays);
        searches.closest[..rays.len()].iter_mut().for_each(|closest| closest.triangle = NO_ID);
        wavefront.run(
            &self.tree,
            &mut |candidates, rays| dispatch!(simd => searches.visit(simd, self, candidates, rays, options)),
        );

        let (mut found, mut count) = ([0u16; PACKET_RAYS], 0);
        for (ray, closest) in (0..).zip(&searches.closest[..rays.len()]) {
            found[count % PACKET_RAYS] = ray;
            count += usize::from(closest.triangle != NO_ID);
        }
        for ray in found[..count].iter().copied().map(usize::from) {
            let closest @ Closest { leaf, lane, .. } = searches.closest[ray];
            let corners = || self.packet(leaf, &mut None).corners(usize::from(lane) % 8);
            hits[ray] = closest.to_hit(&wavefront.rays.ray(ray), options, corners);
        }
    }
}

impl Searches {
    #[inline(always)]
    fn visit<S: Simd>(
        &mut self,
        simd: S,
        mesh: &Mesh,
        candidates: &[Candidate],
        rays: &mut RayPacket,
        options: &CastOptions,
    ) {
        let mut packets = [TrianglePacket::EMPTY; IN_FLIGHT];
        for ((packet, spare), candidate) in packets.iter_mut().zip(&mut self.spares).zip(candidates) {
            *packet = mesh.packet(candidate.item, spare);
            prefetch(packet.rows);
        }
        // A candidate's place, and a bit for each of its triangles that is still to be tested.
        let (mut queue, mut queued) = ([[0u8; 2]; IN_FLIGHT], 0);
        for (place, (packet, candidate)) in (0..).zip(packets.iter().zip(candidates)) {
            let lanes = self.shears.get(candidate.query as usize).candidates(simd, packet.rows, packet.count());
            queue[queued % IN_FLIGHT] = [place, lanes as u8];
            queued += usize::from(lanes != 0);
        }
        while queued > 0 {
            for turn in 0..std::mem::take(&mut queued) {
                let [place, lanes] = queue[turn % IN_FLIGHT];
                let (packet, candidate) = (packets[usize::from(place) % IN_FLIGHT], candidates[usize::from(place)]);
                let (ray, lane) = (candidate.query as usize % PACKET_RAYS, lanes.trailing_zeros() as usize % 8);
                let crossing = self.shears.get(ray).cross(|corner, axis| packet.coordinate(lane, corner, axis));
                let (triangle, limit) = (packet.id(lane), at(&rays.limits, ray));
                let wins = Closest::is_beaten(limit, self.closest[ray].triangle, &crossing, triangle, options);
                self.closest[select_unpredictable(wins, ray, PACKET_RAYS)] =
                    Closest { crossing, triangle, leaf: candidate.item, lane: lane as u8 };
                let lowered = if options.any_hit { STOP } else { crossing.distance };
                *at_mut(&mut rays.limits, ray) =
                    f32::from_bits(select_unpredictable(wins, lowered.to_bits(), limit.to_bits()));
                let rest = lanes & lanes.wrapping_sub(1);
                queue[queued % IN_FLIGHT] = [place, rest];
                queued += usize::from(rest != 0);
            }
        }
    }
}
