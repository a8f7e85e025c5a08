//! A box tree's state is its boxes by id. Which cells hold them changes no answer.

use super::buckets::Item;
use super::{BoxTree, Octree, Quadtree};
use crate::Result;
use crate::geometry::Aabb;
use crate::save::Format;
use crate::spatial::{Point, save};
use crate::state::{Extent, Keeping, Kind, State, Stores, Writer, boxed_state, hash_of, kept_by_cloning, record};
use glam::Vec3;

const FORMAT: Format = Format { tag: *b"BXTR", name: "box tree" };

record! { struct StoredBox for Aabb { min: Vec3, max: Vec3 } }
record! { struct StoredItem for Item { id: u32, region: StoredBox, layers: u32 } }

impl<P: Point> BoxTree<P> {
    pub(crate) const KIND: &'static Kind = &Kind { format: FORMAT, keeping: Keeping::Clones(load_either) };

    /// Becomes the same as another. It allocates nothing once it has been as large.
    pub fn copy_from(&mut self, source: &Self) -> Result {
        if !self.digest.matches(&source.digest) {
            self.cells.copy_from(&source.cells)?;
            self.digest.clone_from(&source.digest);
        }
        Ok(())
    }

    /// A hash of its items, which is the same on every platform and whatever the order of edits.
    pub fn hash(&self) -> Result<u64> {
        hash_of(self)
    }

    /// Its items as bytes that load on any machine.
    pub fn save(&self) -> Result<Vec<u8>> {
        let mut items = self.cells.items().map(|item| (item.id, item.layers, item.region.min, Some(item.region.max)));
        save::write(&FORMAT, P::DIMENSIONS, &mut items)
    }

    /// The tree that was saved, which must have had these dimensions.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let (save::Items { ids, layers, boxes }, mut tree) = (save::read::<P>(&FORMAT, bytes)?, Self::new());
        tree.insert(&ids, &boxes, Some(&layers)).map_err(|error| FORMAT.blame(error)).map(|()| tree)
    }
}

fn load_either(bytes: &[u8]) -> Result<Box<dyn State>> {
    match save::saved_dimensions(bytes) {
        Some(2) => boxed_state(|| Quadtree::load(bytes)),
        _ => boxed_state(|| Octree::load(bytes)),
    }
}

impl<P: Point> State for BoxTree<P> {
    kept_by_cloning!(|_own| Ok(Self::new()));

    fn extent(&self) -> Extent {
        Extent::Dimensions(P::DIMENSIONS as u32)
    }

    fn describe(&self, out: &mut Writer) -> Result {
        out.one("dimensions", P::DIMENSIONS as u32)?;
        out.memoized(&self.digest, &|out| out.set("item", &mut self.cells.items().copied().map(StoredItem::of)))
    }

    fn pack(&self) -> Result<Vec<u8>> {
        self.save()
    }
}
