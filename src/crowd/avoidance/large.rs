//! The neighbours of large agents. Nearness between centres means little for them, so each lists those round its rim,
//! and is added to their lists in turn.

use super::guards::Guard;
use super::spatial_hash::SpatialHash;
use super::{CORE, MERGED, MOST_LARGE, TOUCH};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::crowd::body::Body;
use crate::crowd::frame::Frame;
use crate::crowd::options::Avoidance;
use crate::geometry::max;

/// An agent's place in the spatial hash, the bits of a distance, and the id of a neighbour.
pub type Pair = (u32, u32, u32);

/// Sorted.
#[derive(Default)]
pub struct Pairs(Vec<Pair>);

impl Pairs {
    /// A large agent cannot consider all that touch it, so each pair that could meet gets a guard.
    pub fn find(&mut self, frame: &Frame, bodies: &[Body], hash: &SpatialHash, guards: &mut Vec<Guard>) -> Result {
        let (pairs, options, cells) = (&mut self.0, &frame.options, hash.cells);
        pairs.clear();
        guards.clear();
        for own_place in (hash.usual_count..hash.entries.len()).filter(|_| options.max_neighbors > 0) {
            let own_id = hash.ids[own_place];
            let own = &bodies[own_id as usize];
            let look = |radii: f32| max(TOUCH * radii, radii + 0.5 * cells.range);
            let mut meet = |place: usize| {
                let id = hash.ids[place];
                let other = &bodies[id as usize];
                let (offset, radii) = (other.position - own.position, own.radius + other.radius);
                let distance = offset.length();
                let is_lesser = (other.radius, id) < (own.radius, own_id);
                if !is_lesser || distance > look(radii) || (own.height - other.height).abs() > options.floor_gap {
                    return Ok(());
                }
                let considers = [own.avoids & other.layers != 0, other.avoids & own.layers != 0];
                // Positive floats order as their bits do.
                let nearness = (distance / radii).to_bits();
                let listed =
                    [(own_place as u32, nearness, id), (place as u32, nearness, own_id)].into_iter().zip(considers);
                listed.filter(|pair| pair.1).try_for_each(|pair| pairs.try_push(pair.0))?;
                let closing = max(distance - CORE * radii, 0.0) * frame.rate;
                let fastest = [own, other].map(|body| max(max(body.max_speed, body.radius), body.velocity.length()));
                let is_guarded =
                    options.avoidance == Avoidance::Orca && considers == [true; 2] && distance > MERGED * radii;
                if is_guarded && closing < fastest[0] + fastest[1] {
                    guards.try_push(Guard {
                        places: [own_place as u32, place as u32],
                        toward: offset / distance,
                        closing,
                    })?;
                }
                Ok(())
            };
            hash.for_each_within(false, own.position, look(own.radius + cells.usual_radius), &mut meet)?;
            hash.for_each_within(true, own.position, look(2.0 * own.radius), &mut meet)?;
        }
        pairs.sort_unstable();
        Ok(())
    }

    /// Those of the agents at some places.
    #[inline]
    pub fn between(&self, first: usize, end: usize) -> &[Pair] {
        let rest = &self.0[self.0.partition_point(|pair| (pair.0 as usize) < first)..];
        &rest[..rest.partition_point(|pair| (pair.0 as usize) < end)]
    }

    /// How many an agent considers.
    pub fn most(is_large: bool) -> usize {
        if is_large { super::MOST_CONSIDERED } else { MOST_LARGE }
    }
}
