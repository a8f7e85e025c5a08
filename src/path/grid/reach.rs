//! Every cell within a movement budget, by Dijkstra's search.

use super::lattice::{neighbor, unpack};
use super::searcher::{SEARCHERS, Searcher};
use super::unit::Unit;
use super::{Grid, PathOptions};
use crate::Result;
use crate::batch::{Appender, Output};
use crate::geometry::set_bits;
use crate::path::cost;
use bytemuck::{Pod, Zeroable};
use glam::IVec2;

/// A cell that a unit can get to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct ReachedCell {
    /// The cell.
    pub cell: IVec2,
    /// The cost of the cheapest path to it.
    pub cost: f32,
}

impl Grid {
    /// Lists the cells that cost at most `max_cost` to reach, cheapest first and then row by row, and returns how
    /// many there are; `reached` gets those that fit. A start that is blocked or off the grid reaches none.
    /// Of the options, `costs`, `unit_size`, `snap_radius` and `max_cost` apply.
    pub fn reachable(
        &self,
        start: IVec2,
        max_cost: f32,
        options: &PathOptions,
        reached: &mut (impl Output<ReachedCell> + ?Sized),
    ) -> Result<usize> {
        let (unit, lattice) = (Unit::new(self, options)?, &self.lattice);
        let max_cost = cost::limit("max_cost", max_cost)?.min(unit.max_cost);
        let Ok(start) = unit.start_at(start, options.snap_radius) else { return Ok(0) };
        SEARCHERS.with(|Searcher { labels, exact_queue: queue, .. }| {
            labels.reset(lattice.len(), unit.greatest_cost())?;
            labels.open(lattice.index(start), 0);
            queue.reset(0, unit.cheapest[0] / 16);
            queue.push(0, start)?;
            let mut reached = Appender::new(reached.room());
            while let Some((_, node)) = queue.pop(|_| true)? {
                let Some(cost) = labels.close(lattice.index(node)) else { continue };
                reached.push(ReachedCell { cell: unpack(node), cost: cost::to_float(cost as i64) });
                let (moves, steps) = unit.around(node);
                for direction in set_bits(moves) {
                    let (next, cost) = (neighbor(node, direction), cost + steps[direction]);
                    if cost <= max_cost && labels.improves(lattice.index(next), cost) {
                        labels.open(lattice.index(next), cost);
                        queue.push(cost, next)?;
                    }
                }
            }
            Ok(reached.count())
        })
    }
}
