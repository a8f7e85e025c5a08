//! Batches of rays against a mesh. Leaves are tested in passes without branches: all their triangles roughly, and then
//! the few candidates exactly.

use super::Mesh;
use super::packet::{Packet, Spare};
use super::raycast::Closest;
use crate::batch::memory::prefetch;
use crate::batch::pool;
use crate::batch::scratch::{Fresh, Scratch};
use crate::batch::simd::dispatch;
use crate::collision::bvh::{BUNDLE, Bundle, Meeting, STOP, WAVE, Wave, at, at_mut};
use crate::collision::ray::triangle::Shears;
use crate::collision::{CastOptions, Hit, Ray};
use crate::error::check_length;
use crate::{NO_ID, Result};
use fearless_simd::Simd;
use std::hint::select_unpredictable;

const NANOS_PER_RAY: usize = 100;

struct Searches {
    shears: Shears,
    /// The extra one takes the crossings that lose.
    closest: [Closest; BUNDLE + 1],
    spares: [Spare; WAVE],
}

impl Fresh for Searches {
    fn fresh() -> Result<Self> {
        Ok(Self { shears: Shears::EMPTY, closest: [Closest::NONE; _], spares: [None; _] })
    }
}

impl Mesh {
    /// Casts every ray. An invalid one spoils its own hit only.
    pub fn raycast(&self, rays: &[Ray], options: &CastOptions, hits: &mut [Hit]) -> Result {
        static SEARCHES: Scratch<Searches> = Scratch::new();
        check_length("hits", hits.len(), rays.len())?;
        if rays.len() < Wave::WORTHWHILE || !self.hull.is_empty() {
            hits.iter_mut().zip(rays).for_each(|(hit, ray)| *hit = self.cast_ray(ray, options));
            return Ok(());
        }
        let tasks = rays.chunks(BUNDLE).zip(hits.chunks_mut(BUNDLE));
        pool::try_for_each(rays.len().saturating_mul(NANOS_PER_RAY), tasks, |(rays, hits)| {
            Wave::with(|wave| {
                SEARCHES.with(|searches| {
                    self.cast_bundle(wave, searches, rays, options, hits);
                    Ok(())
                })
            })
        })
    }

    fn cast_bundle(
        &self,
        wave: &mut Wave,
        searches: &mut Searches,
        rays: &[Ray],
        options: &CastOptions,
        hits: &mut [Hit],
    ) {
        wave.load(rays, hits);
        // A lone mesh is on every layer, even for a ray that names none.
        wave.rays.layers.fill([u32::MAX; 8]);
        searches.shears.load(&wave.rays);
        searches.closest[..rays.len()].iter_mut().for_each(|closest| closest.triangle = NO_ID);
        wave.run(
            &self.tree,
            &mut |meetings, rays| dispatch!(simd => searches.visit(simd, self, meetings, rays, options)),
        );

        let (mut found, mut count) = ([0u16; BUNDLE], 0);
        for (ray, closest) in (0..).zip(&searches.closest[..rays.len()]) {
            found[count % BUNDLE] = ray;
            count += usize::from(closest.triangle != NO_ID);
        }
        for ray in found[..count].iter().copied().map(usize::from) {
            hits[ray] = searches.closest[ray].to_hit(self, &wave.rays.ray(ray), options);
        }
    }
}

impl Searches {
    #[inline(always)]
    fn visit<S: Simd>(&mut self, simd: S, mesh: &Mesh, meetings: &[Meeting], rays: &mut Bundle, options: &CastOptions) {
        let mut packets = [Packet::EMPTY; WAVE];
        for ((packet, spare), meeting) in packets.iter_mut().zip(&mut self.spares).zip(meetings) {
            *packet = mesh.packet(meeting.item, spare);
            prefetch(packet.rows);
        }
        // A meeting's place, and a bit for each of its triangles that is still to be tested.
        let (mut queue, mut queued) = ([[0u8; 2]; WAVE], 0);
        for (place, (packet, meeting)) in (0..).zip(packets.iter().zip(meetings)) {
            let lanes = self.shears.get(meeting.query as usize).candidates(simd, packet.rows, packet.count());
            queue[queued % WAVE] = [place, lanes as u8];
            queued += usize::from(lanes != 0);
        }
        while queued > 0 {
            for turn in 0..std::mem::take(&mut queued) {
                let [place, lanes] = queue[turn % WAVE];
                let (packet, meeting) = (packets[usize::from(place) % WAVE], meetings[usize::from(place)]);
                let (ray, lane) = (meeting.query as usize % BUNDLE, lanes.trailing_zeros() as usize % 8);
                let crossing = self.shears.get(ray).cross(|corner, axis| packet.coordinate(lane, corner, axis));
                let (triangle, limit) = (packet.id(lane), at(&rays.limits, ray));
                let wins = Closest::is_beaten(limit, self.closest[ray].triangle, &crossing, triangle, options);
                self.closest[select_unpredictable(wins, ray, BUNDLE)] =
                    Closest { crossing, triangle, leaf: meeting.item, lane: lane as u8 };
                let lowered = if options.any_hit { STOP } else { crossing.distance };
                *at_mut(&mut rays.limits, ray) =
                    f32::from_bits(select_unpredictable(wins, lowered.to_bits(), limit.to_bits()));
                let rest = lanes & lanes.wrapping_sub(1);
                queue[queued % WAVE] = [place, rest];
                queued += usize::from(rest != 0);
            }
        }
    }
}
