//! The loose tree itself. Cells are cubes on a power-of-two grid about the origin, so their corners are exact. An item
//! lives in the deepest cell whose loose bounds hold it, or in the root, which can hold anything: where memory for a
//! cell cannot be had, the item goes there, and so a batch never fails halfway.

use super::buckets::{BLOCK, Buckets, Chain, Item, NONE};
use crate::Result;
use crate::batch::memory::{prefetch, reserve_for};
use crate::geometry::Aabb;
use crate::spatial::ids::Places;
use glam::Vec3;

pub const ROOT: u32 = 0;
/// A cell's loose bounds reach this many half sides from its centre.
pub const LOOSENESS: f32 = 1.25;
/// How many of a batch's items are fetched before any is stored, so that their cache misses overlap.
pub const FETCHED: usize = 32;
const SPLIT_ABOVE: usize = 32;
const MERGE_AT: u32 = 12;
/// Blocks that a split may hand to the root before it has freed its own.
const SPLIT_HEADROOM: usize = 16;

#[derive(Clone, Debug)]
pub struct Cell {
    pub center: Vec3,
    pub half: f32,
    pub children: [u32; 8],
    /// A bit for each child that exists.
    pub child_bits: u8,
    is_split: bool,
    /// Also links the free cells.
    parent: u32,
    pub chain: Chain,
    /// Items here and below.
    total: u32,
}

#[derive(Clone, Debug)]
pub struct Cells {
    pub dimensions: usize,
    pub cells: Vec<Cell>,
    first_free: u32,
    pub buckets: Buckets,
    pub places: Places,
    /// Blocks kept back for the root during a batch.
    reserved: usize,
}

impl Cell {
    fn new(center: Vec3, half: f32, parent: u32) -> Self {
        Self {
            center,
            half,
            children: [NONE; 8],
            child_bits: 0,
            is_split: false,
            parent,
            chain: Chain::default(),
            total: 0,
        }
    }

    /// The root is not loose: no child could take an item from its margin, so they would pile up in it.
    #[inline]
    fn keeps(&self, region: &Aabb) -> bool {
        Aabb::cube(self.center, self.half * if self.parent == NONE { 1.0 } else { LOOSENESS }).contains(region)
    }

    /// Whether a descent from the root would bring a box here.
    #[inline]
    fn suits(&self, region: &Aabb) -> bool {
        let middle = region.min.midpoint(region.max);
        Aabb::cube(self.center, self.half).contains(&Aabb { min: middle, max: middle }) & self.keeps(region)
    }

    /// Halving stops where f32 could no longer hold the corners exactly, which also bounds the depth.
    fn should_split(&self) -> bool {
        !self.is_split
            && self.chain.len as usize == SPLIT_ABOVE + 1
            && self.half > self.center.abs().max_element().max(1.0 / 64.0) / (1 << 18) as f32
    }
}

impl Cells {
    pub fn new(dimensions: usize) -> Self {
        let cells = vec![Cell::new(Vec3::ZERO, 1.0, NONE)];
        Self {
            dimensions,
            cells,
            first_free: NONE,
            buckets: Buckets::default(),
            places: Places::default(),
            reserved: 0,
        }
    }

    /// All or nothing.
    pub fn copy_from(&mut self, source: &Self) -> Result {
        reserve_for(&mut self.cells, &source.cells)?;
        self.places.reserve_for(&source.places)?;
        self.buckets.copy_from(&source.buckets)?;
        self.cells.clone_from(&source.cells);
        self.places.copy_from(&source.places);
        self.first_free = source.first_free;
        Ok(())
    }

    /// In no order.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.cells.iter().flat_map(|cell| self.buckets.items(cell.chain))
    }

    pub fn clear(&mut self) {
        self.cells.truncate(1);
        (self.cells[ROOT as usize], self.first_free) = (Cell::new(Vec3::ZERO, 1.0, NONE), NONE);
        self.buckets.clear();
        self.places.clear();
    }

    /// After this, `count` items can be added or moved without failing.
    pub fn reserve(&mut self, count: usize) -> Result {
        self.reserved = count.div_ceil(BLOCK) + SPLIT_HEADROOM;
        self.buckets.reserve(self.reserved)
    }

    #[inline]
    pub fn child_center(&self, cell: &Cell, octant: usize) -> Vec3 {
        let side = |axis: usize| if octant >> axis & 1 == 1 { 0.5 } else { -0.5 };
        cell.center + Vec3::new(side(0), side(1), if self.dimensions == 2 { 0.0 } else { side(2) }) * cell.half
    }

    /// Looks for the item's place from a cell that may be near it. Returns a cell that is.
    pub fn add(&mut self, mut near: u32, item: Item) -> u32 {
        while !self.cells[ROOT as usize].keeps(&item.region) && self.grow() {}
        while near != ROOT && !self.cells[near as usize].suits(&item.region) {
            near = self.cells[near as usize].parent;
        }
        let mut above = near;
        while above != ROOT {
            above = self.cells[above as usize].parent;
            self.cells[above as usize].total += 1;
        }
        let Some(taker) = self.add_below(near, item) else { return ROOT };
        let mut full = Some(taker);
        while let Some(at) = full.filter(|&at| self.cells[at as usize].should_split()) {
            full = self.split(at);
        }
        taker
    }

    /// Starts fetching the items and cells that moving these ids reads.
    pub fn prefetch(&mut self, ids: &[u32; FETCHED]) {
        let places = ids.map(|id| self.places.get(id));
        places.iter().for_each(|&place| self.buckets.prefetch_at(place));
        places.iter().for_each(|&place| prefetch(&self.cells[self.buckets.at(place).1 as usize]));
    }

    pub fn move_to(&mut self, id: u32, region: Aabb) {
        let place = self.places.get(id);
        let (item, at) = self.buckets.at(place);
        item.region = region;
        let (item, cell) = (*item, &self.cells[at as usize]);
        if !cell.keeps(&region) || self.fitting_octant(cell, &region).is_some() {
            self.remove(place);
            self.add(ROOT, item);
        }
    }

    pub fn remove(&mut self, place: u32) {
        let mut at = self.buckets.at(place).1;
        let (last, last_place) = self.buckets.pop(&mut self.cells[at as usize].chain).expect("the cell holds the item");
        if last_place != place {
            *self.buckets.at(place).0 = last;
            self.places.set(last.id, place);
        }
        let mut sparse = NONE;
        while at != NONE {
            let cell = &mut self.cells[at as usize];
            cell.total -= 1;
            let parent = cell.parent;
            if cell.total == 0 && at != ROOT {
                self.release(at);
            } else if cell.is_split && cell.total <= MERGE_AT {
                sparse = at;
            }
            at = parent;
        }
        if sparse != NONE {
            self.merge(sparse, sparse);
            self.cells[sparse as usize].is_split = false;
        }
    }

    #[inline]
    fn fitting_octant(&self, cell: &Cell, region: &Aabb) -> Option<usize> {
        let octant = || (region.min + region.max).cmpgt(cell.center * 2.0).bitmask() as usize;
        let fits = |&octant: &usize| {
            Aabb::cube(self.child_center(cell, octant), cell.half * (0.5 * LOOSENESS)).contains(region)
        };
        cell.is_split.then(octant).filter(fits)
    }

    /// Counts the item in `from` and below; those above have counted it already. Returns the cell that took it,
    /// unless memory ran out.
    fn add_below(&mut self, from: u32, item: Item) -> Option<u32> {
        let mut at = from;
        self.cells[at as usize].total += 1;
        if self.buckets.reserve(self.reserved + 1).is_err() {
            self.store_in_root(from, item);
            return None;
        }
        while let Some(child) =
            self.fitting_octant(&self.cells[at as usize], &item.region).and_then(|octant| self.child(at, octant))
        {
            at = child;
            self.cells[at as usize].total += 1;
        }
        self.store(at, item);
        Some(at)
    }

    #[cold]
    fn store_in_root(&mut self, mut counted_in: u32, item: Item) {
        while counted_in != ROOT {
            self.cells[counted_in as usize].total -= 1;
            counted_in = self.cells[counted_in as usize].parent;
        }
        self.store(ROOT, item);
    }

    fn store(&mut self, at: u32, item: Item) {
        let place = self.buckets.push(&mut self.cells[at as usize].chain, at, item);
        self.places.set(item.id, place);
    }

    /// Returns the cell that took the last item, which is the only one that can be full in its turn.
    #[inline(never)]
    fn split(&mut self, at: u32) -> Option<u32> {
        let cell = &mut self.cells[at as usize];
        let items: [Item; SPLIT_ABOVE + 1] =
            std::array::from_fn(|_| self.buckets.pop(&mut cell.chain).expect("a full cell").0);
        (cell.is_split, cell.total) = (true, 0);
        items.into_iter().fold(None, |_, item| self.add_below(at, item))
    }

    /// Moves every item below `at` into `into`. Each push follows a pop, so at most one block more is in use.
    fn merge(&mut self, at: u32, into: u32) {
        for child in self.cells[at as usize].children.into_iter().filter(|&child| child != NONE) {
            self.merge(child, into);
            while let Some((item, _)) = self.buckets.pop(&mut self.cells[child as usize].chain) {
                self.store(into, item);
            }
            self.release(child);
        }
    }

    /// Doubles the root about the origin. Each old child gets a new parent, whose innermost corner it is.
    fn grow(&mut self) -> bool {
        if self.cells.try_reserve(8).is_err() {
            return false;
        }
        let root = &mut self.cells[ROOT as usize];
        let children = std::mem::replace(&mut root.children, [NONE; 8]);
        root.half *= 2.0;
        for (octant, old) in children.into_iter().enumerate().filter(|&(_, old)| old != NONE) {
            let between = self.child(ROOT, octant).expect("the cells were reserved");
            let (inner, total) = (octant ^ ((1 << self.dimensions) - 1), self.cells[old as usize].total);
            self.cells[old as usize].parent = between;
            let cell = &mut self.cells[between as usize];
            (cell.children[inner], cell.child_bits, cell.is_split, cell.total) = (old, 1 << inner, true, total);
        }
        true
    }

    /// The child in an octant, made if need be.
    fn child(&mut self, parent: u32, octant: usize) -> Option<u32> {
        let above = &self.cells[parent as usize];
        if above.children[octant] != NONE {
            return Some(above.children[octant]);
        }
        let cell = Cell::new(self.child_center(above, octant), above.half * 0.5, parent);
        let mut index = self.first_free;
        if index == NONE {
            self.cells.try_reserve(1).ok()?;
            index = self.cells.len() as u32;
            self.cells.push(cell);
        } else {
            self.first_free = std::mem::replace(&mut self.cells[index as usize], cell).parent;
        }
        let above = &mut self.cells[parent as usize];
        above.children[octant] = index;
        above.child_bits |= 1 << octant;
        Some(index)
    }

    fn release(&mut self, at: u32) {
        let parent = std::mem::replace(&mut self.cells[at as usize].parent, self.first_free);
        self.first_free = at;
        let above = &mut self.cells[parent as usize];
        let octant = above.children.iter().position(|&child| child == at).expect("a cell is its parent's child");
        above.children[octant] = NONE;
        above.child_bits &= !(1 << octant);
    }
}
