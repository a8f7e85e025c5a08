//! Each cell's items, in chains of small blocks from one pool. Only a chain's first block may be partly full.

use crate::batch::memory::{prefetch, reserve_for};
use crate::geometry::Aabb;

pub const NONE: u32 = u32::MAX;
pub const BLOCK: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
pub struct Item {
    pub region: Aabb,
    pub id: u32,
    pub layers: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Block {
    items: [Item; BLOCK],
    next: u32,
    cell: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Chain {
    first: u32,
    pub len: u32,
}

/// A place is an item's index among all blocks.
#[derive(Clone, Debug, Default)]
pub struct Buckets {
    blocks: Vec<Block>,
    first_free: u32,
    free: usize,
}

impl Buckets {
    /// Tries to make sure that this many blocks can be taken without allocating.
    pub fn reserve(&mut self, blocks: usize) -> crate::Result {
        crate::pages::reserve(&mut self.blocks, blocks.saturating_sub(self.free))
    }

    /// All or nothing.
    pub fn copy_from(&mut self, source: &Self) -> crate::Result {
        reserve_for(&mut self.blocks, &source.blocks)?;
        self.blocks.clone_from(&source.blocks);
        (self.first_free, self.free) = (source.first_free, source.free);
        Ok(())
    }

    pub fn clear(&mut self) {
        self.blocks.clear();
        self.free = 0;
    }

    /// The item at a place, and its cell.
    #[inline]
    pub fn at(&mut self, place: u32) -> (&mut Item, u32) {
        let block = &mut self.blocks[place as usize / BLOCK];
        (&mut block.items[place as usize % BLOCK], block.cell)
    }

    /// Starts fetching what [`Self::at`] reads.
    #[inline]
    pub fn prefetch_at(&self, place: u32) {
        let block = &self.blocks[place as usize / BLOCK];
        let item = &block.items[place as usize % BLOCK];
        prefetch(item);
        prefetch(&item.layers);
        prefetch(&block.cell);
    }

    /// Returns the item's place.
    pub fn push(&mut self, chain: &mut Chain, cell: u32, item: Item) -> u32 {
        let lane = chain.len as usize % BLOCK;
        if lane == 0 {
            let index = if self.free == 0 {
                self.blocks.push(Block::default());
                self.blocks.len() as u32 - 1
            } else {
                self.free -= 1;
                let next = self.blocks[self.first_free as usize].next;
                std::mem::replace(&mut self.first_free, next)
            };
            let block = &mut self.blocks[index as usize];
            (block.next, block.cell, chain.first) = (chain.first, cell, index);
        }
        self.blocks[chain.first as usize].items[lane] = item;
        chain.len += 1;
        chain.first * BLOCK as u32 + lane as u32
    }

    /// Takes the newest item, with the place that it had.
    pub fn pop(&mut self, chain: &mut Chain) -> Option<(Item, u32)> {
        chain.len = chain.len.checked_sub(1)?;
        let (index, lane) = (chain.first, chain.len as usize % BLOCK);
        let block = &mut self.blocks[index as usize];
        if lane == 0 {
            chain.first = std::mem::replace(&mut block.next, self.first_free);
            (self.first_free, self.free) = (index, self.free + 1);
        }
        Some((block.items[lane], index * BLOCK as u32 + lane as u32))
    }

    /// Starts fetching a chain's first block.
    #[inline]
    pub fn prefetch(&self, chain: Chain) {
        // An empty chain's block is stale, so the first, which is seldom cold, stands in for it without a branch.
        if let Some(block) = self.blocks.get((chain.first * u32::from(chain.len > 0)) as usize) {
            prefetch(block);
        }
    }

    /// Takes the first block off a copy of a chain. Returns it with the number of its items that are in use.
    #[inline]
    pub fn next_block(&self, chain: &mut Chain) -> Option<(&[Item; BLOCK], usize)> {
        let used = (chain.len as usize).checked_sub(1)? % BLOCK + 1;
        let block = &self.blocks[chain.first as usize];
        (chain.first, chain.len) = (block.next, chain.len - used as u32);
        Some((&block.items, used))
    }

    pub fn items(&self, mut chain: Chain) -> impl Iterator<Item = &Item> {
        std::iter::from_fn(move || self.next_block(&mut chain)).flat_map(|(items, used)| &items[..used])
    }
}
