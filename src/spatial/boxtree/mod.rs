//! A loose quadtree and loose octree (Ulrich, "Loose Octrees", 2000), for things that have a size and come and go.

mod box_packet;
mod box_tests;
mod buckets;
mod cells;
mod query;
mod state;
mod traversal;

pub use query::{BoxHit, TreeCell};

use super::morton::Order;
use super::{ALL_LAYERS, Point};
use crate::Result;
use crate::batch::scratch::Scratch;
use crate::error::{check_items, check_length};
use crate::geometry::Aabb;
use crate::state::Memo;
use buckets::Item;
use cells::{Cells, FETCHED, ROOT};
use glam::{Vec2, Vec3};
use std::marker::PhantomData;

/// How far from the origin a stored box may reach. Squared distances stay finite within it.
pub const MAX_COORDINATE: f32 = 1e18;

/// Boxes under the caller's ids, each given by its lowest and highest corners. The tree grows to hold them.
#[derive(Clone, Debug)]
pub struct BoxTree<P> {
    cells: Cells,
    digest: Memo,
    point: PhantomData<P>,
}

/// Rectangles in 2D.
pub type Quadtree = BoxTree<Vec2>;
/// Boxes in 3D.
pub type Octree = BoxTree<Vec3>;

impl<P: Point> Default for BoxTree<P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Point> BoxTree<P> {
    /// An empty tree.
    pub fn new() -> Self {
        Self { cells: Cells::new(P::DIMENSIONS), digest: Memo::default(), point: PhantomData }
    }

    /// The number of items.
    pub fn len(&self) -> usize {
        self.cells.places.len()
    }

    /// Whether there are no items.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Removes everything, and keeps the memory.
    pub fn clear(&mut self) {
        self.digest.forget();
        self.cells.clear();
    }

    /// Adds items under ids that are not in use. Without `layers` they are on all layers.
    pub fn insert(&mut self, ids: &[u32], boxes: &[[P; 2]], layers: Option<&[u32]>) -> Result {
        static ORDER: Scratch<Order> = Scratch::new();
        check_length("layers", layers.map_or(ids.len(), <[u32]>::len), ids.len())?;
        self.prepare(ids, boxes)?;
        let item = |index: usize| {
            let layers = layers.map_or(ALL_LAYERS, |layers| layers[index]);
            Item { region: region(&boxes[index]), id: ids[index], layers }
        };
        if ids.len() < FETCHED {
            self.cells.places.claim(ids)?;
            (0..ids.len()).for_each(|index| _ = self.cells.add(ROOT, item(index)));
            return Ok(());
        }
        ORDER.with(|order| {
            order.sort(boxes.len(), &|index| boxes[index][0].widen())?;
            self.cells.places.claim(ids)?;
            let (mut items, mut near) = ([Item::default(); FETCHED], ROOT);
            // A cell is read newest first, and a tie is settled soonest when the lowest ids come first.
            for keys in order.keys.rchunks(FETCHED) {
                items.iter_mut().zip(keys).for_each(|(to, &key)| *to = item(key as u32 as usize));
                // Looking the ids up together brings their entries into the cache.
                items[..keys.len()].iter().for_each(|item| _ = std::hint::black_box(self.cells.places.get(item.id)));
                near = items[..keys.len()].iter().rfold(near, |near, item| self.cells.add(near, *item));
            }
            Ok(())
        })
    }

    /// Gives items new boxes. If an id repeats, its last box holds.
    pub fn move_to(&mut self, ids: &[u32], boxes: &[[P; 2]]) -> Result {
        self.prepare(ids, boxes)?;
        self.cells.places.check_present(ids)?;
        for (ids, boxes) in ids.chunks(FETCHED).zip(boxes.chunks(FETCHED)) {
            if let Some(ids) = ids.first_chunk() {
                self.cells.prefetch(ids);
            }
            ids.iter().zip(boxes).for_each(|(&id, corners)| self.cells.move_to(id, region(corners)));
        }
        Ok(())
    }

    /// Removes items that are in the tree.
    pub fn remove(&mut self, ids: &[u32]) -> Result {
        self.digest.forget();
        self.cells.reserve(0)?;
        self.cells.places.check_removable(ids)?;
        for &id in ids {
            let place = self.cells.places.forget(id);
            self.cells.remove(place);
        }
        Ok(())
    }

    fn prepare(&mut self, ids: &[u32], boxes: &[[P; 2]]) -> Result {
        check_length("boxes", boxes.len(), ids.len())?;
        check_items("boxes", boxes.iter().map(region), |bounds| {
            match Aabb::cube(Vec3::ZERO, MAX_COORDINATE).contains(&bounds) {
                false => Some("is not finite, or reaches past 1e18"),
                true => (!bounds.is_valid()).then_some("is inside out: its lowest corner must come first"),
            }
        })?;
        self.digest.forget();
        self.cells.reserve(ids.len())
    }
}

#[inline]
fn region<P: Point>([min, max]: &[P; 2]) -> Aabb {
    Aabb { min: min.widen(), max: max.widen() }
}
