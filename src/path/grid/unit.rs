//! A grid as one kind of unit sees it: where it can stand, and what its steps cost.

use super::lattice::{DIRECTIONS, Node, unpack};
use super::{Grid, PathOptions};
use crate::Result;
use crate::error::{check_count, check_limit};
use crate::geometry::set_bits;
use crate::path::around;
use crate::path::cost::{self, Cost};
use glam::IVec2;

/// How many cells have each byte.
pub struct Histogram {
    counts: [u32; 256],
    present: [u64; 4],
}

impl Histogram {
    pub fn of(terrain: &[u8]) -> Self {
        let mut histogram = Self { counts: [0; 256], present: [0; 4] };
        terrain.chunk_by(|a, b| a == b).for_each(|run| histogram.add(run[0], run.len() as i32));
        histogram
    }

    pub fn add(&mut self, byte: u8, cells: i32) {
        let byte = usize::from(byte);
        self.counts[byte] = self.counts[byte].wrapping_add_signed(cells);
        self.present[byte / 64] &= !(1 << (byte % 64));
        self.present[byte / 64] |= u64::from(byte != 0 && self.counts[byte] != 0) << (byte % 64);
    }

    fn for_each_ground(&self, mut visit: impl FnMut(usize)) {
        for (word, bits) in self.present.into_iter().enumerate() {
            set_bits(bits).for_each(|bit| visit(word * 64 + bit));
        }
    }
}

#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub grid: &'a Grid,
    /// What a straight and a diagonal step onto each ground cost.
    pub steps: &'a [[Cost; 2]; 256],
    pub size: u32,
    /// The least that a straight and a diagonal step cost anywhere on the grid.
    pub cheapest: [Cost; 2],
    /// The most that a straight step costs.
    pub costliest: Cost,
    /// Whether the unit can stand on every cell but walls, so that the grid's regions and jumps hold for it.
    pub goes_anywhere: bool,
    pub max_cost: Cost,
}

impl<'a> Unit<'a> {
    pub fn new(grid: &'a Grid, options: &PathOptions<'a>) -> Result<Self> {
        check_count("options.unit_size", options.unit_size, 1, PathOptions::MAX_UNIT_SIZE)?;
        check_limit("options.snap_radius", options.snap_radius, Grid::MAX_SIDE)?;

        let (steps, size) = (&options.costs.steps, options.unit_size);
        let (mut least, mut costliest, mut goes_anywhere) = (Cost::MAX, 0, size == 1);
        grid.histogram.for_each_ground(|byte| match steps[byte][0] {
            0 => goes_anywhere = false,
            step => (least, costliest) = (least.min(step), costliest.max(step)),
        });
        (least, costliest) = if costliest == 0 { (cost::ONE, cost::ONE) } else { (least, costliest) };
        let cheapest = [least, if grid.lattice.is_hex() { least } else { cost::diagonal(least) }];
        let max_cost = cost::limit("options.max_cost", options.max_cost)?;
        Ok(Self { grid, steps, size, cheapest, costliest, goes_anywhere, max_cost })
    }

    /// No path that visits each cell once costs more, even with one further jump across the grid.
    pub fn greatest_cost(&self) -> Cost {
        cost::diagonal(self.costliest) * (self.grid.lattice.len() as u64 + u64::from(Grid::MAX_SIDE))
    }

    /// What a step in a direction onto some ground costs.
    #[inline]
    pub fn step(&self, ground: u8, direction: usize) -> Cost {
        self.steps[usize::from(ground)][usize::from(direction >= 4 && !self.grid.lattice.is_hex())]
    }

    /// The costliest byte under the unit at a cell of the grid or its border, or one that costs 0 if it cannot stand.
    #[inline(always)]
    pub fn ground(&self, cell: IVec2) -> u8 {
        if self.size == 1 { self.grid.terrain[self.grid.lattice.index_of(cell)] } else { self.wide_ground(cell) }
    }

    /// What a straight step into any cell costs, or 0 if the unit cannot stand there.
    #[inline]
    pub fn weight(&self, cell: IVec2) -> Cost {
        if self.grid.contains(cell) { self.step(self.ground(cell), 0) } else { 0 }
    }

    #[inline]
    pub fn can_stand(&self, cell: IVec2) -> bool {
        self.weight(cell) != 0
    }

    /// The steps allowed from a node.
    #[inline(always)]
    pub fn moves(&self, node: Node) -> u8 {
        if self.goes_anywhere { self.grid.moves.at(self.grid.lattice.index(node)) } else { self.look_around(node).0 }
    }

    /// The steps allowed from a node, and what each would cost.
    #[inline(always)]
    pub fn around(&self, node: Node) -> (u8, [Cost; 8]) {
        let (moves, grounds) = if self.goes_anywhere { self.read_around(node) } else { self.look_around(node) };
        (moves, std::array::from_fn(|direction| self.step(grounds[direction], direction)))
    }

    /// The steps allowed from a node and the ground that each enters, for a unit that goes anywhere.
    #[inline(always)]
    pub fn read_around(&self, node: Node) -> (u8, [u8; 8]) {
        let Grid { lattice, terrain, moves, .. } = self.grid;
        (moves.at(lattice.index(node)), around(terrain, lattice.index(node), lattice.stride))
    }

    /// Like [`Unit::read_around`], for any unit.
    #[inline(never)]
    pub fn look_around(&self, node: Node) -> (u8, [u8; 8]) {
        let grounds = DIRECTIONS.map(|step| self.ground(unpack(node) + step));
        let open = grounds.iter().rev().fold(0, |set, &ground| 2 * set + u8::from(self.step(ground, 0) != 0));
        (self.grid.lattice.moves(node, open), grounds)
    }

    #[inline(never)]
    fn wide_ground(&self, cell: IVec2) -> u8 {
        let Grid { lattice, terrain, clearance, .. } = self.grid;
        let index = lattice.index_of(cell);
        let mut costliest = terrain[index];
        if !lattice.is_hex() && clearance.at(index) >= self.size {
            return costliest;
        }
        for (first, length) in self.footprint(cell) {
            let mut x = 0;
            while x < length {
                let covered = first + IVec2::new(x, 0);
                let ground = self.grid.terrain(covered);
                if self.step(ground, 0) == 0 {
                    return 0;
                }
                costliest = if self.step(ground, 0) > self.step(costliest, 0) { ground } else { costliest };
                x += clearance.at(lattice.index_of(covered)) as i32;
            }
        }
        costliest
    }

    /// The first cell and the length of each row that the unit covers.
    fn footprint(&self, cell: IVec2) -> impl Iterator<Item = (IVec2, i32)> {
        let (lattice, size) = (&self.grid.lattice, self.size as i32);
        (if lattice.is_hex() { 1 - size } else { 0 }..size).map(move |dy| {
            if lattice.is_hex() {
                let first = lattice.straighten(cell) + IVec2::new(1 - size - dy.min(0), dy);
                (lattice.unstraighten(first), 2 * size - 1 - dy.abs())
            } else {
                (cell + IVec2::new(0, dy), size)
            }
        })
    }

    /// The cells of the grid from which the unit covers a given one.
    pub fn covering(&self, cell: IVec2) -> impl Iterator<Item = IVec2> {
        let lowest = if self.grid.lattice.is_hex() { cell } else { cell - IVec2::splat(self.size as i32 - 1) };
        let rows =
            self.footprint(lowest).flat_map(|(first, length)| (0..length).map(move |x| first + IVec2::new(x, 0)));
        rows.filter(|&cell| self.grid.contains(cell))
    }
}
