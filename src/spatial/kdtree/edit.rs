//! Edits between rebuilds. A removal leaves a hole, and a point that stays inside its leaf's box moves in place.
//! Other points join a short unsorted tier, which is folded into a small tree, and that in time into the main one.

use super::build::{Labels, build};
use super::layout::{Entry, FANOUT, LEAF_SIZE, Leaf, Tier};
use super::{KdTree, LOOSE, MAIN, RECENT};
use crate::Result;
use crate::batch::Strided;
use crate::batch::scratch::Scratch;
use crate::error::check_length;
use crate::geometry::check_finite;
use crate::spatial::ids::Places;
use crate::spatial::{ALL_LAYERS, Point};
use glam::Vec3;

/// A place is a tier above an index within it.
const TIER_SHIFT: u32 = 29;

#[derive(Default)]
struct Survivors {
    positions: Vec<Vec3>,
    ids: Vec<u32>,
    layers: Vec<u32>,
}

static SURVIVORS: Scratch<Survivors> = Scratch::new();

impl<P: Point> KdTree<P> {
    /// Adds points under ids that are not in use. Without `layers` they are on all layers.
    pub fn insert<'a>(&mut self, ids: &[u32], points: impl Into<Strided<'a, P>>, layers: Option<&[u32]>) -> Result {
        let points = points.into();
        check_length("layers", layers.map_or(ids.len(), <[u32]>::len), ids.len())?;
        self.prepare(ids, points)?;
        self.places.claim(ids)?;
        for (index, (&id, point)) in ids.iter().zip(points.iter()).enumerate() {
            self.append(Entry {
                id,
                position: point.widen(),
                layers: layers.map_or(ALL_LAYERS, |layers| layers[index]),
            });
        }
        self.len += ids.len();
        self.settle();
        Ok(())
    }

    /// Moves points that are in the tree. If an id repeats, its last position holds.
    pub fn move_to<'a>(&mut self, ids: &[u32], points: impl Into<Strided<'a, P>>) -> Result {
        let points = points.into();
        self.prepare(ids, points)?;
        self.places.check_present(ids)?;
        for (&id, point) in ids.iter().zip(points.iter()) {
            let (tier, leaf, lane) = locate(&mut self.tiers, self.places.get(id));
            let entry = Entry { position: point.widen(), ..tier.leaves[leaf].get(lane) };
            if tier.levels == 0 || tier.nodes[leaf / FANOUT].contains(leaf % FANOUT, entry.position) {
                tier.leaves[leaf].set(lane, entry);
            } else {
                tier.leaves[leaf].set(lane, Entry::EMPTY);
                self.append(entry);
            }
        }
        self.settle();
        Ok(())
    }

    /// Removes points that are in the tree.
    pub fn remove(&mut self, ids: &[u32]) -> Result {
        self.locate_all()?;
        self.places.check_removable(ids)?;
        for &id in ids {
            let (tier, leaf, lane) = locate(&mut self.tiers, self.places.forget(id));
            tier.leaves[leaf].set(lane, Entry::EMPTY);
        }
        self.len -= ids.len();
        self.settle();
        Ok(())
    }

    fn prepare(&mut self, ids: &[u32], points: Strided<P>) -> Result {
        check_length("points", points.len(), ids.len())?;
        check_finite("points", points.iter().map(P::widen))?;
        self.tiers[LOOSE].leaves.try_reserve(ids.len().div_ceil(LEAF_SIZE))?;
        self.locate_all()
    }

    /// A game that only rebuilds never needs the places, so they are found on the first edit.
    fn locate_all(&mut self) -> Result {
        if !self.places_are_known {
            self.places.clear();
            self.places.reserve(self.len)?;
            record_places(&mut self.places, &self.tiers, MAIN);
            self.places_are_known = true;
        }
        Ok(())
    }

    fn append(&mut self, entry: Entry) {
        let leaves = &mut self.tiers[LOOSE].leaves;
        leaves.resize(self.loose / LEAF_SIZE + 1, Leaf::EMPTY);
        leaves[self.loose / LEAF_SIZE].set(self.loose % LEAF_SIZE, entry);
        self.places.set(entry.id, place(LOOSE, self.loose));
        self.loose += 1;
    }

    fn settle(&mut self) {
        self.digest.forget();
        let [main, recent, _] = self.tiers.each_ref().map(|tier| tier.leaves.len() * LEAF_SIZE);
        let holes = main + recent + self.loose - self.len;
        let into = if holes + recent + self.loose > main / 4 + 8 * LEAF_SIZE {
            MAIN
        } else if self.loose > (4 * recent.isqrt()).max(4 * LEAF_SIZE) {
            RECENT
        } else {
            return;
        };
        // Without the memory to fold them, the tiers stay as they are: slower, but right.
        let _ = self.fold(into);
    }

    fn fold(&mut self, into: usize) -> Result {
        SURVIVORS.with(|Survivors { positions, ids, layers }| {
            positions.clear();
            positions.try_reserve(self.len)?;
            for labels in [&mut *ids, layers] {
                labels.clear();
                labels.try_reserve(self.len)?;
            }
            for (_, entry) in self.tiers[into..].iter().flat_map(Tier::entries) {
                positions.push(entry.position);
                ids.push(entry.id);
                layers.push(entry.layers);
            }
            let labels = Labels { ids: Some(ids), layers: Some(layers) };
            build::<P>(&mut self.tiers[into], Strided::of_field(positions, 0), labels)
        })?;
        self.tiers[into + 1..].iter_mut().for_each(Tier::clear);
        self.loose = 0;
        record_places(&mut self.places, &self.tiers, into);
        Ok(())
    }
}

fn place(tier: usize, index: usize) -> u32 {
    (tier as u32) << TIER_SHIFT | index as u32
}

fn locate(tiers: &mut [Tier], place: u32) -> (&mut Tier, usize, usize) {
    let index = place as usize % (1 << TIER_SHIFT);
    (&mut tiers[(place >> TIER_SHIFT) as usize], index / LEAF_SIZE, index % LEAF_SIZE)
}

fn record_places(places: &mut Places, tiers: &[Tier], from: usize) {
    for (number, tier) in tiers.iter().enumerate().skip(from) {
        tier.entries().for_each(|(index, entry)| places.set(entry.id, place(number, index)));
    }
}
