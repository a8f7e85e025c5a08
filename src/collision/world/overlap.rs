//! Overlap queries: the colliders that bodies touch.

use super::{Entry, SetView, ShapeQuery, World};
use crate::batch::memory::{TryVec, prefetch};
use crate::batch::scratch::Scratch;
use crate::batch::slots::Packer;
use crate::batch::{Out, Output, Slots};
use crate::collision::bvh::{BoxTraversal, Candidate, PACKET_BOXES};
use crate::collision::hit_lists::split;
use crate::collision::shape::placed::Placed;
use crate::collision::{Body, CastOptions, Shape};
use crate::geometry::Aabb;
use crate::{Outcome, Result};
use glam::Vec3;

/// Fewer queries than this are faster one at a time.
const PACKETS_FROM: usize = 8;
/// How many candidates are grouped by shape at once. Their places fit a byte.
const GROUPED: usize = 256;

/// The query at an index, unless it cannot be read.
type Queries<'a> = dyn Fn(usize) -> Option<ShapeQuery> + Sync + 'a;

impl ShapeQuery {
    #[inline(always)]
    fn reach(&self) -> Aabb {
        match self.body.shape {
            Shape::Sphere { center: Vec3::ZERO, radius } => {
                Aabb::around(self.body.placement.position, Vec3::splat(radius))
            }
            _ => Placed::new(&self.body).bounds(),
        }
        .padded()
    }

    #[inline(always)]
    fn touches(&self, entry: &Entry, options: &CastOptions) -> bool {
        #[inline(never)]
        fn in_general(own: &Body, other: &Body) -> bool {
            Placed::new(own).touches(&Placed::new(other))
        }
        if entry.is_skipped(self.ignore, options) {
            return false;
        }
        let (own, other) = (&self.body, &entry.collider.body);
        let clearly = match own.shape {
            Shape::Sphere { center: Vec3::ZERO, radius } => {
                other.quick_touches_sphere(own.placement.position.into(), radius.into())
            }
            _ => None,
        };
        clearly.unwrap_or_else(|| in_general(own, other))
    }
}

impl World {
    /// Replaces `ids` with the colliders that the body overlaps or touches, in order. With `any_hit` there are no ids,
    /// only the outcome.
    pub fn overlap_one(&self, query: &ShapeQuery, options: &CastOptions, ids: &mut Vec<u32>) -> Result<Outcome> {
        ids.clear();
        let outcome = self.visit_touched(query, options, &mut |id| ids.try_push(id));
        ids.sort_unstable();
        outcome
    }

    /// [`World::overlap_one`] for a batch. Writes as many ids as fit, and returns how many there are in all.
    pub fn overlap(
        &self,
        queries: &[ShapeQuery],
        options: &CastOptions,
        slots: &mut (impl Output<Slots> + ?Sized),
        ids: &mut (impl Output<u32> + ?Sized),
    ) -> Result<usize> {
        let slots = slots.room_for("slots", queries.len())?;
        self.overlap_each(&|index| Some(queries[index].clone()), options, slots, ids.room())
    }

    pub(crate) fn overlap_each(
        &self,
        queries: &Queries,
        options: &CastOptions,
        slots: &mut [Out<Slots>],
        ids: &mut [Out<u32>],
    ) -> Result<usize> {
        // A result is its id, under its query's place in the packet, so that one sort orders them all.
        static PACKERS: Scratch<Packer<u64>> = Scratch::new();
        let answer = |first: usize, slots: &mut [Slots], found: &mut Vec<u64>| {
            if slots.len() >= PACKETS_FROM && !options.any_hit {
                let mut packets = (first..).step_by(PACKET_BOXES).zip(slots.chunks_mut(PACKET_BOXES));
                return BoxTraversal::with(|traversal| {
                    packets.try_for_each(|(first, slots)| {
                        self.overlap_packet(traversal, queries, first, options, slots, found)
                    })
                });
            }
            (first..).zip(slots).try_for_each(|(index, slots)| {
                let start = found.len();
                let outcome = queries(index).map_or(Ok(Outcome::INVALID_ITEM), |query| {
                    self.visit_touched(&query, options, &mut |id| found.try_push(id.into()))
                })?;
                found[start..].sort_unstable();
                *slots = Slots { outcome, offset: 0, count: (found.len() - start) as u32 };
                Ok(())
            })
        };
        let write = |keys: &[u64], ids: &mut [Out<u32>]| ids.set_each(keys.iter().map(|&key| key as u32));
        PACKERS.with(|packer| packer.pack(split(slots.len()), slots, ids, &answer, &write))
    }

    fn visit_touched(
        &self,
        query: &ShapeQuery,
        options: &CastOptions,
        visit: &mut dyn FnMut(u32) -> Result,
    ) -> Result<Outcome> {
        if query.body.fault().is_some() {
            return Ok(Outcome::INVALID_ITEM);
        }
        let (bounds, mut goes_on, mut found) = (query.reach(), true, Ok(Outcome::NONE));
        for set in self.sets() {
            set.tree.touching(&bounds, query.layers * u32::from(goes_on), &mut |item| {
                if let Some(entry) = set.get(item).filter(|entry| query.touches(entry, options)) {
                    found = if options.any_hit { Ok(()) } else { visit(entry.id) }.map(|()| Outcome::FOUND);
                    goes_on = !options.any_hit && found.is_ok();
                }
                goes_on
            });
        }
        found
    }

    /// Answers up to [`PACKET_BOXES`] queries together.
    fn overlap_packet(
        &self,
        traversal: &mut BoxTraversal,
        source: &Queries,
        first: usize,
        options: &CastOptions,
        slots: &mut [Slots],
        found: &mut Vec<u64>,
    ) -> Result {
        let mut queries = [const { None }; PACKET_BOXES];
        let mut boxes = [(Aabb::new(Vec3::ZERO, Vec3::ZERO), 0); PACKET_BOXES];
        for ((index, query), reach) in (first..first + slots.len()).zip(&mut queries).zip(&mut boxes) {
            *query = source(index);
            match query {
                Some(query) if query.body.fault().is_none() => *reach = (query.reach(), query.layers),
                _ => *query = None,
            }
        }
        let start = found.len();
        for set in self.sets() {
            traversal.run(set.tree, &boxes, slots.len(), &mut |candidates| {
                candidates
                    .chunks(GROUPED)
                    .try_for_each(|candidates| keep_touched(set, candidates, &queries, options, found))
            })?;
        }
        Slots::sort_and_count(&mut found[start..], slots);
        for (slots, _) in slots.iter_mut().zip(&queries).filter(|(_, query)| query.is_none()) {
            slots.outcome = Outcome::INVALID_ITEM;
        }
        Ok(())
    }
}

/// Tests candidates one kind of shape after another, which makes the choice of test predictable.
fn keep_touched(
    set @ SetView { entries, .. }: SetView,
    candidates: &[Candidate],
    queries: &[Option<ShapeQuery>; PACKET_BOXES],
    options: &CastOptions,
    found: &mut Vec<u64>,
) -> Result {
    let (mut places, mut counts) = ([[0u8; GROUPED]; 4], [0; 4]);
    candidates.iter().for_each(|candidate| prefetch(&entries[candidate.item as usize]));
    for (place, candidate) in candidates.iter().enumerate() {
        let shape = &entries[candidate.item as usize].collider.body.shape;
        let kind = usize::from(matches!(shape, Shape::Sphere { .. }))
            + 2 * usize::from(matches!(shape, Shape::Capsule { .. }))
            + 3 * usize::from(matches!(shape, Shape::Box { .. }));
        places[kind % 4][counts[kind % 4] % GROUPED] = place as u8;
        counts[kind % 4] += 1;
    }
    let mut kept = found.len();
    found.try_resize(kept + candidates.len(), 0)?;
    for (places, count) in places.iter().zip(counts) {
        for &place in &places[..count] {
            let Candidate { query, item } = candidates[usize::from(place)];
            let Some(entry) = set.get(item) else { continue };
            found[kept] = u64::from(query) << 32 | u64::from(entry.id);
            if let Some(query) = &queries[query as usize % PACKET_BOXES] {
                kept += usize::from(query.touches(entry, options));
            }
        }
    }
    found.truncate(kept);
    Ok(())
}
