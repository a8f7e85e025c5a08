//! Contact events (enter, stay, exit): which colliders touch, and what has changed since the last update. Moving
//! colliders are paired by sweep and prune, and each queries the static BVH, so static colliders cost nothing until
//! something comes near.

use super::{Entry, World, reserve_for};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::batch::pool;
use crate::batch::scratch::Scratch;
use crate::collision::shape::placed::Placed;
use crate::collision::{Pair, aabb_pairs};
use crate::error::check_limit;
use crate::geometry::{Aabb, set_bits};

const PAIRS_PER_TASK: usize = 256;
const NANOS_PER_PAIR: usize = 100;
const APART: Pair = Pair { a: 0, b: 0 };

/// Where a pair of colliders is in its contact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContactPhase {
    /// They touch, and did not at the update before.
    Enter,
    /// They touch, as they did at the update before.
    Stay,
    /// They touched at the update before, and now do not, or one has been removed.
    Exit,
}

#[derive(Default)]
struct Workspace {
    boxes: Vec<Aabb>,
    pairs: Vec<Pair>,
    before: Vec<Pair>,
}

impl World {
    /// Says whether colliders on two layers, numbered from 0 to 31, make contacts.
    pub fn set_layers_touch(&mut self, layer_a: u32, layer_b: u32, touch: bool) -> Result {
        check_limit("layer_a", layer_a, 31)?;
        check_limit("layer_b", layer_b, 31)?;
        for (row, column) in [(layer_a, layer_b), (layer_b, layer_a)] {
            let row = &mut self.layer_matrix[row as usize];
            *row = *row & !(1 << column) | u32::from(touch) << column;
        }
        Ok(())
    }

    /// The pairs of ids in a phase at the last [`World::update_contacts`], sorted.
    pub fn contacts(&self, phase: ContactPhase) -> &[Pair] {
        &self.contacts[phase as usize]
    }

    /// Finds every pair of colliders whose shapes touch, whose layers make contacts, and that are not both static.
    pub fn update_contacts(&mut self) -> Result {
        static SCRATCH: Scratch<Workspace> = Scratch::new();
        SCRATCH.with(|Workspace { boxes, pairs, before }| {
            self.find_candidates(boxes, pairs)?;
            pool::for_each(pairs.len().saturating_mul(NANOS_PER_PAIR), pairs.chunks_mut(PAIRS_PER_TASK), |pairs| {
                let placed = |id| Placed::new(&self.get(id).expect("candidates are live").body);
                pairs.iter_mut().filter(|pair| !placed(pair.a).touches(&placed(pair.b))).for_each(|pair| *pair = APART);
            });
            pairs.retain(|pair| *pair != APART);
            pairs.sort_unstable_by_key(|pair| u64::from(pair.a) << 32 | u64::from(pair.b));

            let [entered, stayed, exited] = &mut self.contacts;
            before.clear();
            before.try_reserve(entered.len() + stayed.len())?;
            merge(entered, stayed, |pair, _| before.push(pair));
            reserve_for(entered, pairs)?;
            reserve_for(stayed, pairs)?;
            reserve_for(exited, before)?;
            self.contacts.iter_mut().for_each(Vec::clear);
            merge(pairs, before, |pair, phase| self.contacts[phase as usize].push(pair));
            Ok(())
        })
    }

    fn partners(&self, entry: &Entry) -> u32 {
        set_bits(entry.collider.layers).fold(0, |partners, layer| partners | self.layer_matrix[layer])
    }

    /// Pairs of ids whose boxes and layers meet.
    fn find_candidates(&self, boxes: &mut Vec<Aabb>, pairs: &mut Vec<Pair>) -> Result {
        let entries = &self.moving.entries;
        boxes.clear();
        boxes.try_reserve(entries.len())?;
        boxes.extend((0..entries.len()).map(|item| self.moving.index.bounds(item)));
        let mut found = pairs.len() * 2 + entries.len();
        pairs.clear();
        while found > pairs.len() {
            pairs.try_resize(found, APART)?;
            found = aabb_pairs(boxes, pairs)?;
        }
        pairs.truncate(found);
        let of = |a: &Entry, b: &Entry| Pair { a: a.id.min(b.id), b: a.id.max(b.id) };
        pairs.retain_mut(|pair| {
            let (a, b) = (&entries[pair.a as usize], &entries[pair.b as usize]);
            *pair = of(a, b);
            self.partners(a) & b.collider.layers != 0
        });
        let mut stored = Ok(());
        for (entry, bounds) in entries.iter().zip(&*boxes) {
            self.fixed.index.tree.touching(bounds, self.partners(entry), &mut |item| {
                pairs
                    .try_push(of(entry, &self.fixed.entries[item as usize]))
                    .map_err(|error| stored = Err(error))
                    .is_ok()
            });
        }
        stored
    }
}

/// Visits the union of two sorted lists in order, saying which of them have each pair.
fn merge(mut now: &[Pair], mut before: &[Pair], mut visit: impl FnMut(Pair, ContactPhase)) {
    loop {
        let (pair, phase) = match (now.first(), before.first()) {
            (None, None) => return,
            (Some(new), Some(old)) if new == old => (*new, ContactPhase::Stay),
            (Some(new), Some(old)) if old < new => (*old, ContactPhase::Exit),
            (Some(new), _) => (*new, ContactPhase::Enter),
            (None, Some(old)) => (*old, ContactPhase::Exit),
        };
        visit(pair, phase);
        now = &now[usize::from(phase != ContactPhase::Exit)..];
        before = &before[usize::from(phase != ContactPhase::Enter)..];
    }
}
