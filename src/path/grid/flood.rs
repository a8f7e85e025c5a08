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
    /// Takes all the memory that a flood from up to eight seeds can need, so that an edit cannot fail half done.
    pub fn reserve(&mut self, lattice: &Lattice) -> Result {
        self.clear();
        self.lattice = *lattice;
        self.parents.try_reserve(8)?;
        self.waiting.try_reserve(8)?;
        self.seen.try_reserve_exact(lattice.len())?;
        self.owners.try_resize(self.owners.len().max(lattice.len()), UNSEEN)
    }

    pub fn clear(&mut self) {
        self.seen.drain(..).for_each(|node| self.owners[self.lattice.index(node)] = UNSEEN);
        self.parents.clear();
        self.waiting.clear();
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

    /// Floods the cells that `is_open` accepts, given a cell and a direction from it.
    pub fn run(&mut self, is_open: impl Fn(Node, usize) -> bool) {
        let (mut growing, mut next) = (self.parents.len(), 0);
        while growing > 1 {
            let node = self.seen[next];
            next += 1;
            let Some(group) = self.group_at(node) else { continue };
            for direction in set_bits(self.lattice.links(node)).filter(|&direction| is_open(node, direction)) {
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

    /// Visits the index of every cell in an enclosed part, with the part's number.
    pub fn for_each_enclosed(&mut self, mut visit: impl FnMut(usize, u32)) {
        for at in 0..self.seen.len() {
            if let Some(pocket) = self.pocket_at(self.seen[at]) {
                visit(self.lattice.index(self.seen[at]), pocket);
            }
        }
    }
}
