//! One query's unit: the layer of its kind, and what its steps cost.

use super::lattice::{Node, direction_of, unpack};
use super::layer::Layer;
use super::{Grid, PathOptions};
use crate::path::cost::{self, Cost};
use glam::IVec2;

#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub grid: &'a Grid,
    pub layer: &'a Layer,
    /// What a straight and a diagonal step onto each ground cost.
    pub steps: &'a [[Cost; 2]; 256],
    pub size: u32,
    /// The least that a straight and a diagonal step cost anywhere on the grid.
    pub cheapest: [Cost; 2],
    /// The most that a straight step costs.
    pub costliest: Cost,
    pub max_cost: Cost,
}

impl<'a> Unit<'a> {
    /// `layer` is what [`Grid::layer_for`] gave for the options.
    #[inline]
    pub fn new(grid: &'a Grid, layer: &'a Layer, options: &PathOptions<'a>) -> Self {
        let costs = grid.terrain.grounds().map(|byte| options.costs.of(byte)).filter(|&cost| cost != 0);
        let range = costs.map(|cost| (cost, cost)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (least, costliest) = range.unwrap_or((cost::ONE, cost::ONE));
        let cheapest = [least, if grid.lattice.is_hex() { least } else { cost::diagonal(least) }];
        let (steps, max_cost) = (&options.costs.steps, cost::checked_limit(options.max_cost));
        Self { grid, layer, steps, size: options.unit_size, cheapest, costliest, max_cost }
    }

    /// No path that visits each cell once costs more.
    pub fn greatest_path(&self) -> Cost {
        cost::diagonal(self.costliest) * self.layer.lattice.len() as Cost
    }

    /// Like [`Unit::greatest_path`], with one further jump across the grid.
    pub fn greatest_cost(&self) -> Cost {
        self.greatest_path() + cost::diagonal(self.costliest) * Cost::from(Grid::MAX_SIDE)
    }

    /// What a straight step and one in directions 4 to 7 cost onto some ground.
    #[inline(always)]
    pub fn steps_onto(&self, ground: u8) -> [Cost; 2] {
        let [straight, diagonal] = self.steps[usize::from(ground)];
        [straight, if self.layer.lattice.is_hex() { straight } else { diagonal }]
    }

    /// What a step in a direction onto some ground costs.
    #[inline(always)]
    pub fn step(&self, ground: u8, direction: usize) -> Cost {
        self.steps[usize::from(ground)][usize::from(direction >= 4 && !self.layer.lattice.is_hex())]
    }

    /// What a step in a direction from a cell costs.
    #[inline(always)]
    pub fn step_from(&self, index: usize, direction: usize) -> Cost {
        self.step(self.layer.ground[index.wrapping_add(self.layer.lattice.offset(direction))], direction)
    }

    /// What a straight step into any cell costs, or 0 if the unit cannot stand there.
    #[inline]
    pub fn weight(&self, cell: IVec2) -> Cost {
        let lattice = &self.layer.lattice;
        if lattice.contains(cell) { self.step(self.layer.ground[lattice.index_of(cell)], 0) } else { 0 }
    }

    #[inline]
    pub fn can_stand(&self, cell: IVec2) -> bool {
        self.layer.lattice.contains(cell) && self.layer.ground[self.layer.lattice.index_of(cell)] != 0
    }

    /// Whether a step leads from a cell of the grid to one of the eight round it.
    #[inline]
    pub fn can_step(&self, from: IVec2, to: IVec2) -> bool {
        self.layer.moves[self.layer.lattice.index_of(from)] >> direction_of(to - from) & 1 != 0
    }

    /// Whether two cells where the unit can stand are in one region. A path then joins them, unless steps are directed.
    #[inline]
    pub fn may_reach(&self, start: Node, goal: Node) -> bool {
        self.layer.regions.at(unpack(start)) == self.layer.regions.at(unpack(goal))
    }
}
