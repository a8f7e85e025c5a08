//! Connected components: a label for each connected part of the grid. Only equality of labels means anything, since
//! they depend on edits.

use super::flood::Flood;
use super::lattice::{Lattice, Node, neighbor, pack};
use crate::Result;
use crate::batch::memory::filled;
use crate::geometry::{set_bits, union_find};
use glam::IVec2;

const WALL: u32 = 0;

pub struct Regions {
    labels: Vec<u32>,
    unused: u32,
}

impl Regions {
    pub fn new(lattice: &Lattice, terrain: &[u8]) -> Result<Self> {
        let mut regions = Self { labels: filled(WALL, lattice.len())?, unused: 0 };
        regions.rebuild(lattice, terrain);
        Ok(regions)
    }

    #[inline]
    pub fn at(&self, index: usize) -> u32 {
        self.labels[index]
    }

    /// Union-find in place: a label is first the index of an earlier cell of the region, then that of its first cell.
    pub fn rebuild(&mut self, lattice: &Lattice, terrain: &[u8]) {
        const EARLIER: u8 = 0b1100_1100;
        let labels = &mut self.labels;
        for y in 0..lattice.height {
            let links = lattice.links(pack(IVec2::new(0, y))) & EARLIER;
            for index in lattice.row(y) {
                labels[index] = if terrain[index] == 0 { WALL } else { index as u32 };
                let linked = set_bits(links).map(|direction| index.wrapping_add(lattice.offset(direction)));
                for other in linked.filter(|&other| terrain[index] != 0 && terrain[other] != 0) {
                    union_find::union(labels, index as u32, other as u32);
                }
            }
        }
        for index in 0..labels.len() {
            labels[index] = labels[labels[index] as usize];
        }
        self.unused = labels.len() as u32;
    }

    /// Follows a cell's change from wall to ground or back. `flood` has been reserved.
    pub fn update(&mut self, lattice: &Lattice, terrain: &[u8], node: Node, flood: &mut Flood) -> Result {
        if self.unused > u32::MAX - 16 {
            self.rebuild(lattice, terrain);
            return Ok(());
        }
        let index = lattice.index(node);
        let beside = |index: usize, direction| index.wrapping_add(lattice.offset(direction));
        let opened = terrain[index] != 0;
        self.labels[index] = WALL;
        flood.clear();
        // Opening joins regions, so one seed stands for each; closing may part any two neighbours.
        let mut seeds = [(0, WALL); 8];
        for direction in set_bits(lattice.links(node)) {
            let label = self.labels[beside(index, direction)];
            if label != WALL && !(opened && seeds.iter().any(|&(_, seeded)| seeded == label)) {
                seeds[direction] = (neighbor(node, direction), label);
                flood.seed(neighbor(node, direction))?;
            }
        }
        flood.run(|from, direction| self.labels[beside(lattice.index(from), direction)] != WALL);
        if opened {
            let largest = seeds.iter().find(|&&(seed, label)| label != WALL && flood.pocket_at(seed).is_none());
            let label = largest.map_or(self.unused, |&(_, label)| label);
            flood.for_each_enclosed(|index, _| self.labels[index] = label);
            self.labels[index] = label;
        } else {
            flood.for_each_enclosed(|index, pocket| self.labels[index] = self.unused + pocket);
        }
        self.unused += 8;
        Ok(())
    }
}
