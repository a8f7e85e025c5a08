//! A flood fill from several seeds at once, which finds out which of them are connected.
//!
//! Fills that meet become one group, by union-find, and the work stops when at most one group still grows. So it covers
//! the parts that are cut off, or the detour round a new wall, and not the rest of the map.

use super::lattice::{Lattice, Node, neighbor};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::batch::scratch::Scratch;
use crate::geometry::{set_bits, union_find};

pub static FLOODS: Scratch<Flood> = Scratch::new();

const UNSEEN: u32 = u32::MAX;
const BARRED: u32 = u32::MAX - 1;

#[derive(Default)]
pub struct Flood {
    lattice: Lattice,
    /// The seed that reached each cell. Only the cells in `seen` are not `UNSEEN`.
    owners: Vec<u32>,
    seen: Vec<Node>,
    /// For each seed, its parent in the union-find, and how many cells of its group have yet to spread.
    parents: Vec<u32>,
    waiting: Vec<u32>,
}

impl Flood {
    /// Forgets the last flood, and takes the memory for the cells of another.
    pub fn reset(&mut self, lattice: &Lattice) -> Result {
        self.seen.drain(..).for_each(|node| self.owners[self.lattice.index(node)] = UNSEEN);
        self.parents.clear();
        self.waiting.clear();
        self.lattice = *lattice;
        self.seen.try_reserve_exact(lattice.len())?;
        self.owners.try_resize(self.owners.len().max(lattice.len()), UNSEEN)
    }

    fn claim(&mut self, node: Node, owner: u32) -> bool {
        let slot = &mut self.owners[self.lattice.index(node)];
        let is_new = *slot == UNSEEN;
        if is_new {
            *slot = owner;
            self.seen.push(node);
        }
        is_new
    }

    /// Keeps floods out of a cell. Call it before seeding.
    pub fn bar(&mut self, node: Node) {
        self.claim(node, BARRED);
    }

    pub fn is_barred(&self, node: Node) -> bool {
        self.owners[self.lattice.index(node)] == BARRED
    }

    pub fn seed(&mut self, node: Node) -> Result {
        let parent = self.parents.len() as u32;
        if self.claim(node, parent) {
            self.parents.try_push(parent)?;
            self.waiting.try_push(1)?;
        }
        Ok(())
    }

    /// Floods along the directions that `steps` gives for each cell, until only so many groups still grow.
    pub fn run(&mut self, left_growing: usize, steps: impl Fn(Node) -> u8) {
        let (mut growing, mut next) = (self.parents.len(), 0);
        while growing > left_growing {
            let node = self.seen[next];
            next += 1;
            let Some(group) = self.group_at(node) else { continue };
            for direction in set_bits(self.lattice.links(node) & steps(node)) {
                let reached = neighbor(node, direction);
                if self.claim(reached, group) {
                    self.waiting[group as usize] += 1;
                } else if let Some(other) = self.group_at(reached).filter(|&other| other != group) {
                    self.parents[other as usize] = group;
                    self.waiting[group as usize] += self.waiting[other as usize];
                    growing -= 1;
                }
            }
            self.waiting[group as usize] -= 1;
            growing -= usize::from(self.waiting[group as usize] == 0);
        }
    }

    fn group_at(&mut self, node: Node) -> Option<u32> {
        let owner = self.owners[self.lattice.index(node)];
        (owner < BARRED).then(|| union_find::find(&mut self.parents, owner))
    }

    /// The number of the enclosed part that a cell is in, which is below the number of seeds, or `None` in the rest.
    pub fn pocket_at(&mut self, node: Node) -> Option<u32> {
        self.group_at(node).filter(|&group| self.waiting[group as usize] == 0)
    }
}
