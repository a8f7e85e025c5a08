//! Every cell within a movement budget, by Dijkstra's search, with the rules of a tactics game.

use super::lattice::{neighbor, pack, unpack};
use super::unit::Unit;
use super::{Grid, PathOptions};
use crate::batch::memory::TryVec;
use crate::batch::scratch::Scratch;
use crate::batch::{Appender, Output};
use crate::error::check_items;
use crate::geometry::set_bits;
use crate::path::cost::{self, Cost};
use crate::path::labels::Labels;
use crate::path::queue::Queue;
use crate::{NO_ID, Result};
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

/// What holds on one cell for one move. It holds wherever the unit would cover the cell, except where it starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct CellRule {
    /// The cell. One off the grid is ignored.
    pub cell: IVec2,
    /// Any of this type's constants. Rules for one cell add up.
    pub effects: u32,
}

impl CellRule {
    /// A unit that enters goes no further, as in a zone of control.
    pub const ENDS_MOVE: u32 = 1;
    /// A unit may pass but not stop, as where a friend stands.
    pub const PASS_ONLY: u32 = 2;
    /// A unit may not enter, as where an enemy stands. Unlike a wall, it does not hinder diagonal steps beside it.
    pub const BLOCKED: u32 = 4;
    const ALL: u32 = 7;
}

/// A cell of a movement range, and the way there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct RangeCell {
    /// The cell.
    pub cell: IVec2,
    /// The cost of the cheapest way to it that keeps the rules.
    pub cost: f32,
    /// The place in the range of the cell before it on that way, which is an earlier one, or `NO_ID` for the start.
    pub previous: u32,
    /// The effects of the rules that hold there.
    pub effects: u32,
}

#[derive(Default)]
struct RangeSearch {
    labels: Labels,
    queue: Queue,
    /// The rules' effects on each cell, which are 0 between searches. For a cell that this search has reached, the
    /// bits above them hold the place of the one before.
    notes: Vec<u32>,
}

static SEARCHES: Scratch<RangeSearch> = Scratch::new();
const EFFECT_BITS: u32 = CellRule::ALL.count_ones();

impl RangeSearch {
    fn run(&mut self, unit: &Unit, start: u32, max_cost: Cost, visit: &mut impl FnMut(RangeCell)) -> Result {
        let (Self { labels, queue, notes }, lattice) = (self, &unit.layer.lattice);
        labels.reset(lattice.len(), unit.greatest_cost())?;
        labels.open(lattice.index(start), 0);
        notes[lattice.index(start)] = 0;
        queue.reset(0, unit.cheapest[0] / 16);
        queue.push(0, start)?;
        let mut place = 0;
        while let Some((_, node)) = queue.pop(|_| true)? {
            let index = lattice.index(node);
            let Some(cost) = labels.close(index) else { continue };
            let (previous, effects) =
                (if place == 0 { NO_ID } else { notes[index] >> EFFECT_BITS }, notes[index] & CellRule::ALL);
            visit(RangeCell { cell: unpack(node), cost: cost::to_float(cost as i64), previous, effects });
            for direction in set_bits(if effects & CellRule::ENDS_MOVE == 0 { unit.layer.moves[index] } else { 0 }) {
                let (next, cost) = (neighbor(node, direction), cost + unit.step_from(index, direction));
                let note = &mut notes[lattice.index(next)];
                if cost <= max_cost && *note & CellRule::BLOCKED == 0 && labels.improves(lattice.index(next), cost) {
                    labels.open(lattice.index(next), cost);
                    *note = *note & CellRule::ALL | place << EFFECT_BITS;
                    queue.push(cost, next)?;
                }
            }
            place += 1;
        }
        Ok(())
    }
}

impl Grid {
    /// Lists the cells that cost at most `max_cost` to reach, cheapest first and then row by row, and returns how
    /// many there are; `reached` gets those that fit. A start that is blocked or off the grid reaches none.
    /// Of the options, those that describe the unit apply, with `snap_radius` and `max_cost`.
    pub fn reachable(
        &self,
        start: IVec2,
        max_cost: f32,
        options: &PathOptions,
        reached: &mut (impl Output<ReachedCell> + ?Sized),
    ) -> Result<usize> {
        let mut reached = Appender::new(reached.room());
        self.visit_range(start, max_cost, &[], options, |RangeCell { cell, cost, .. }| {
            reached.push(ReachedCell { cell, cost })
        })?;
        Ok(reached.count())
    }

    /// Like [`Grid::reachable`], under some rules, and with the way to each cell.
    pub fn movement_range(
        &self,
        start: IVec2,
        max_cost: f32,
        rules: &[CellRule],
        options: &PathOptions,
        range: &mut (impl Output<RangeCell> + ?Sized),
    ) -> Result<usize> {
        let mut range = Appender::new(range.room());
        self.visit_range(start, max_cost, rules, options, |cell| range.push(cell))?;
        Ok(range.count())
    }

    fn visit_range(
        &self,
        start: IVec2,
        max_cost: f32,
        rules: &[CellRule],
        options: &PathOptions,
        mut visit: impl FnMut(RangeCell),
    ) -> Result {
        let (layer, lattice) = (self.layer_for(options)?, &self.lattice);
        let unit = Unit::new(self, &layer, options);
        let max_cost = cost::limit("max_cost", max_cost)?.min(unit.max_cost);
        let is_unknown = |rule: &CellRule| rule.effects > CellRule::ALL;
        check_items("rules", rules, |rule| is_unknown(rule).then(|| format!("has unknown effects: {}", rule.effects)))?;
        let Ok(start) = unit.start_at(start, options.snap_radius) else { return Ok(()) };
        let ruled = || {
            let rules = rules.iter().filter(|rule| self.contains(rule.cell));
            rules.flat_map(|rule| {
                lattice.covering(rule.cell, unit.size).map(|cell| (lattice.index(pack(cell)), rule.effects))
            })
        };
        SEARCHES.with(|search| {
            search.notes.try_resize(search.notes.len().max(lattice.len()), 0)?;
            ruled().for_each(|(index, effects)| search.notes[index] |= effects);
            let result = search.run(&unit, start, max_cost, &mut visit);
            ruled().for_each(|(index, _)| search.notes[index] = 0);
            result
        })
    }
}
