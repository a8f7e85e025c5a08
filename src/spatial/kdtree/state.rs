//! A KD-tree's state is its points by id. How they are laid out changes no answer.

use super::KdTree;
use super::layout::{Entry, Tier};
use crate::Result;
use crate::batch::memory::{collected, reserve_for};
use crate::save::Format;
use crate::spatial::{Point, save};
use crate::state::{Extent, Keeping, Kind, State, Stores, Writer, boxed_state, hash_of, kept_by_cloning, record};
use glam::{Vec2, Vec3};

const FORMAT: Format = Format { tag: *b"KDTR", name: "KD-tree" };

record! { struct StoredPoint for Entry { id: u32, position: Vec3, layers: u32 } }

impl<P: Point> KdTree<P> {
    pub(crate) const KIND: &'static Kind = &Kind { format: FORMAT, keeping: Keeping::Clones(load_either) };

    /// Becomes the same as another. It allocates nothing once it has been as large.
    pub fn copy_from(&mut self, source: &Self) -> Result {
        if self.digest.matches(&source.digest) {
            return Ok(());
        }
        for (own, tier) in self.tiers.iter_mut().zip(&source.tiers) {
            reserve_for(&mut own.leaves, &tier.leaves).and_then(|()| reserve_for(&mut own.nodes, &tier.nodes))?;
        }
        for (own, Tier { leaves, nodes, level_starts, levels }) in self.tiers.iter_mut().zip(&source.tiers) {
            own.leaves.clone_from(leaves);
            own.nodes.clone_from(nodes);
            (own.level_starts, own.levels) = (*level_starts, *levels);
        }
        (self.len, self.loose, self.places_are_known) = (source.len, source.loose, false);
        self.digest.clone_from(&source.digest);
        Ok(())
    }

    /// A hash of its points, which is the same on every platform and whatever the order of edits.
    pub fn hash(&self) -> Result<u64> {
        hash_of(self)
    }

    /// Its points as bytes that load on any machine.
    pub fn save(&self) -> Result<Vec<u8>> {
        save::write(
            &FORMAT,
            P::DIMENSIONS,
            &mut entries(&self.tiers).map(|entry| (entry.id, entry.layers, entry.position, None)),
        )
    }

    /// The tree that was saved, which must have had these dimensions.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let (save::Items { ids, layers, boxes }, mut tree) = (save::read::<P>(&FORMAT, bytes)?, Self::new());
        let points = collected(boxes.iter().map(|corners| corners[0]))?;
        tree.rebuild_with_ids(&ids, &points, Some(&layers)).map_err(|error| FORMAT.blame(error)).map(|()| tree)
    }
}

fn entries(tiers: &[Tier]) -> impl Iterator<Item = Entry> {
    tiers.iter().flat_map(Tier::entries).map(|(_, entry)| entry)
}

fn load_either(bytes: &[u8]) -> Result<Box<dyn State>> {
    match save::saved_dimensions(bytes) {
        Some(2) => boxed_state(|| KdTree::<Vec2>::load(bytes)),
        _ => boxed_state(|| KdTree::<Vec3>::load(bytes)),
    }
}

impl<P: Point> State for KdTree<P> {
    kept_by_cloning!(|_own| Ok(Self::new()));

    fn extent(&self) -> Extent {
        Extent::Dimensions(P::DIMENSIONS as u32)
    }

    fn describe(&self, out: &mut Writer) -> Result {
        out.one("dimensions", P::DIMENSIONS as u32)?;
        out.memoized(&self.digest, &|out| out.set("point", &mut entries(&self.tiers).map(StoredPoint::of)))
    }

    fn pack(&self) -> Result<Vec<u8>> {
        self.save()
    }
}
