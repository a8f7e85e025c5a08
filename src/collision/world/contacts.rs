//! Contact events (enter, stay, exit): which colliders touch, and what has changed since the last update. Moving
//! colliders on layers that all make contacts with each other are paired by sweep and prune. The others query the
//! moving BVH, which prunes by layer. Each queries the static BVH, so static colliders cost nothing until something
//! comes near.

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
/// Scratch for more than this is freed at once, which costs little beside finding so many.
const MAX_KEPT_PAIRS: usize = 1 << 22;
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
    /// The moving colliders that are swept, and their boxes.
    swept: Vec<u32>,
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
        SCRATCH.with(|Workspace { swept, boxes, pairs, before }| {
            self.find_candidates(swept, boxes, pairs)?;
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
            for pairs in [pairs, before].into_iter().filter(|pairs| pairs.capacity() > MAX_KEPT_PAIRS) {
                *pairs = Vec::new();
            }
            Ok(())
        })
    }

    fn partners(&self, entry: &Entry) -> u32 {
        set_bits(entry.collider.layers).fold(0, |partners, layer| partners | self.layer_matrix[layer])
    }

    /// Layers that all make contacts with themselves and each other, the most crowded first.
    fn mutual_layers(&self) -> u32 {
        let mut counts = [0u32; 32];
        self.moving
            .entries
            .iter()
            .flat_map(|entry| set_bits(entry.collider.layers))
            .for_each(|layer| counts[layer] += 1);
        let (mut chosen, mut open) = (0, (0..32).fold(0, |open, layer| open | self.layer_matrix[layer] & 1 << layer));
        while let Some(layer) = set_bits(open).max_by_key(|layer| counts[*layer]).filter(|layer| counts[*layer] > 0) {
            chosen |= 1 << layer;
            open &= self.layer_matrix[layer] & !chosen;
        }
        chosen
    }

    /// Pairs of ids whose boxes and layers meet.
    fn find_candidates(&self, swept: &mut Vec<u32>, boxes: &mut Vec<Aabb>, pairs: &mut Vec<Pair>) -> Result {
        let (entries, mutual) = (&self.moving.entries, self.mutual_layers());
        let is_swept = |item: u32| entries[item as usize].collider.layers & mutual != 0;
        swept.clear();
        boxes.clear();
        swept.try_reserve(entries.len())?;
        boxes.try_reserve(entries.len())?;
        swept.extend((0..entries.len() as u32).filter(|item| is_swept(*item)));
        boxes.extend(swept.iter().map(|item| self.moving.index.bounds(*item as usize)));
        // The last update is a guess at this one's size, but it may have been another world's.
        let mut found = (2 * pairs.len()).min(32 * boxes.len()) + boxes.len();
        pairs.clear();
        while found > pairs.len() {
            pairs.try_resize(found, APART)?;
            found = aabb_pairs(boxes, pairs)?;
        }
        pairs.truncate(found);
        let of = |a: &Entry, b: &Entry| Pair { a: a.id.min(b.id), b: a.id.max(b.id) };
        let entry_of = |index: u32| &entries[swept[index as usize] as usize];
        pairs.iter_mut().for_each(|pair| *pair = of(entry_of(pair.a), entry_of(pair.b)));

        let mut stored = Ok(());
        let mut keep = |pair| pairs.try_push(pair).map_err(|error| stored = Err(error)).is_ok();
        for (item, entry) in (0..).zip(entries) {
            let (bounds, partners) = (self.moving.index.bounds(item as usize), self.partners(entry));
            for set in self.fixed.views() {
                set.tree.touching(&bounds, partners, &mut |other| {
                    set.get(other).is_none_or(|other| keep(of(entry, other)))
                });
            }
            if !is_swept(item) {
                self.moving.index.tree.touching(&bounds, partners, &mut |other| {
                    other <= item && !is_swept(other) || keep(of(entry, &entries[other as usize]))
                });
            }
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
