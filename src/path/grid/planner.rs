//! D* Lite on a grid: one agent's path, repaired as the agent moves and as cells change.

use super::corners::{keep_corners, shape_path, write_cells};
use super::heuristic::Heuristic;
use super::lattice::{Node, neighbor, pack, unpack};
use super::options::KeptOptions;
use super::rect::CellRect;
use super::unit::Unit;
use super::{Grid, PathOptions};
use crate::batch::Output;
use crate::batch::memory::TryVec;
use crate::geometry::set_bits;
use crate::path::Path;
use crate::path::changes::Version;
use crate::path::cost::{self, Cost};
use crate::path::dstar_lite::{DStarLite, Network};
use crate::state::{Kind, Reader, State, Stores, Writer, contract, kind, record, require};
use crate::{Outcome, Result};
use glam::IVec2;

/// Past this, starting afresh is likely to be quicker.
const MOST_CELLS_UPDATED: u64 = 1 << 16;

impl Network for Unit<'_> {
    fn indices(&self) -> usize {
        self.grid.lattice.len()
    }

    #[inline]
    fn index(&self, node: Node) -> usize {
        self.grid.lattice.index(node)
    }

    fn has(&self, node: Node) -> bool {
        self.grid.contains(unpack(node))
    }

    #[inline]
    fn for_each_step_from(&self, node: Node, mut visit: impl FnMut(Node, Cost)) {
        let index = self.index(node);
        for direction in set_bits(self.layer.moves[index]) {
            visit(neighbor(node, direction), self.step_from(index, direction));
        }
    }

    #[inline]
    fn for_each_step_to(&self, node: Node, mut visit: impl FnMut(Node, Cost)) {
        let index = self.index(node);
        for direction in set_bits(self.layer.entries(index)) {
            visit(neighbor(node, direction), self.step(self.layer.ground[index], direction));
        }
    }

    #[inline]
    fn estimate(&self, from: Node, to: Node) -> Cost {
        Heuristic::new(self, &[to]).from(&self.grid.lattice, from)
    }
}

/// A D* Lite planner, which keeps one unit's cheapest path to a goal up to date. It takes 20 bytes a cell.
#[derive(Default)]
pub struct GridWalker {
    planner: DStarLite,
    goal: Option<IVec2>,
    options: KeptOptions,
    seen: Version,
    /// The step costs that the queued estimates assume.
    cheapest: [Cost; 2],
    corners: Vec<Node>,
    cells: Vec<IVec2>,
}

impl GridWalker {
    /// Forgets the plan, and takes a new goal. All options but `partial` apply.
    pub fn set_goal(&mut self, grid: &Grid, goal: IVec2, options: &PathOptions) -> Result {
        grid.layer_for(options)?;
        self.options.set(options);
        self.cells.clear();
        (self.goal, self.seen) = (Some(goal), Version::default());
        Ok(())
    }

    /// Plans from where the walker is now, catching up with the grid's edits; after more than 1,024 it starts afresh.
    /// It expands up to `max_nodes` nodes, or with 0 as many as it takes, and is [`Outcome::IN_PROGRESS`] until done.
    pub fn plan(&mut self, grid: &Grid, from: IVec2, max_nodes: u64) -> Result<Path> {
        self.cells.clear();
        let Some(goal) = self.goal else { return Ok(Path::default()) };
        let options = self.options.get();
        let layer = grid.layer_for(&options)?;
        let mut unit = Unit::new(grid, &layer, &options);
        let start = unit.start_at(from, options.snap_radius);
        let (start, goal) =
            match start.and_then(|start| Ok((start, unit.goal_at(goal, options.snap_radius, Some(start))?))) {
                Ok((start, goal)) if unit.may_reach(start, goal) => (start, goal),
                Ok(_) => return Ok(Path::default()),
                Err(outcome) => return Ok(Path::without_steps(outcome)),
            };
        // A plan that fails half repaired is left with no version, so the next one starts afresh.
        let edits = grid.changes_since(std::mem::take(&mut self.seen));
        let edits = edits.map(|edits| edits.map(|rect| layer.affected_by(rect)));
        let edits = edits.filter(|edits| edits.clone().map(CellRect::area).sum::<u64>() <= MOST_CELLS_UPDATED);
        match edits.filter(|_| self.planner.can_continue_to(&unit, goal) && unit.cheapest[0] >= self.cheapest[0]) {
            Some(edits) => {
                unit.cheapest = self.cheapest;
                self.planner.move_to(&unit, start);
                edits.flat_map(CellRect::cells).try_for_each(|cell| self.planner.update_vertex(&unit, pack(cell)))?;
            }
            None => {
                self.cheapest = unit.cheapest;
                self.planner.reset(&unit, start, goal)?;
            }
        }
        let outcome = self.planner.advance(&unit, cost::budget(max_nodes))?;
        self.seen = grid.changes.version();
        let cost = self.planner.cost(&unit);
        if !outcome.is_found() || cost > unit.max_cost {
            return Ok(Path::without_steps(if outcome.is_found() { Outcome::NONE } else { outcome }));
        }
        self.corners.clear();
        self.corners.try_reserve(self.planner.path().len())?;
        self.corners.extend(self.planner.path());
        keep_corners(&grid.lattice, &mut self.corners);
        let path = shape_path(&unit, options.shape, &mut self.corners, outcome, cost);
        self.cells.try_resize(path.count as usize, IVec2::ZERO)?;
        write_cells(&grid.lattice, &self.corners, self.cells.room());
        Ok(path)
    }

    /// The path of the last plan.
    pub fn cells(&self) -> &[IVec2] {
        &self.cells
    }
}

record! { struct Aim { has_goal: u32, goal: IVec2 } }

kind!(GridWalker, b"GWLK", "grid walker", blank Ok(GridWalker::default()));
contract!(GridWalker: hash, copy_from, save);

impl State for GridWalker {
    fn kind(&self) -> &'static Kind {
        Self::KIND
    }

    fn describe(&self, out: &mut Writer) -> Result {
        let Self { planner, goal, options, seen, cheapest, cells, corners: _ } = self;
        out.one("walker", Aim { has_goal: goal.is_some().into(), goal: goal.unwrap_or_default() })?;
        KeptOptions::describe(&options.get(), out)?;
        out.table("cells", cells)?;
        seen.describe(out)?;
        // Having seen no map, it will start afresh.
        if *seen == Version::default() {
            Ok(())
        } else {
            out.one("cheapest steps", *cheapest).and_then(|()| planner.describe(out))
        }
    }

    fn restore(&mut self, from: &mut Reader) -> Result {
        let Aim { has_goal, goal } = from.one()?;
        self.options.restore(from)?;
        from.fill::<IVec2, _>(&mut self.cells)?;
        let (mut seen, mut cheapest) = (Version::read(from)?, [0; 2]);
        if seen == Version::default() {
            seen = Version::default();
        } else {
            cheapest = from.one()?;
            self.planner.restore(from)?;
        }
        if from.commits() {
            (self.goal, self.seen, self.cheapest) = (Some(goal).filter(|_| has_goal.get()), seen, cheapest);
        }
        Ok(())
    }

    fn finish_loading(&mut self) -> Result {
        let [straight, diagonal] = self.cheapest;
        require(
            straight <= 1024 * cost::ONE && (straight..=cost::diagonal(straight)).contains(&diagonal),
            "a step's cost",
        )
    }
}
