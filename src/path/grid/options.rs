//! The choices for a grid and for its queries.

use super::GridLayout;
use super::lattice::{CornerRule, Neighbors};
use crate::error::{check_count, check_limit};
use crate::geometry::check_not_negative;
use crate::path::cost::{self, Cost};
use crate::state::{Reader, Stores, Writer, choices, record, require};
use crate::{Error, Result};

/// How a grid's cells connect, and where they lie.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct GridOptions {
    /// Which cells are a step apart.
    pub neighbors: Neighbors,
    /// Applies to eight neighbours only.
    pub corner_rule: CornerRule,
    /// Where the cells lie in the world.
    pub layout: GridLayout,
    /// Whether straight lines keep to the ground between the centres of open cells, for walls that reach into the
    /// cells beside them. [`Grid::from_world`](super::Grid::from_world) sets it.
    pub wide_lines: bool,
}

/// Which cells of a path are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathShape {
    /// Every cell.
    #[default]
    Cells,
    /// The ends, and the cells where it turns.
    Corners,
    /// The ends of straight lines at any angle, which cross no wall and cost no more than the steps they replace.
    Smooth,
}

/// Who is walking, and what path is wanted. Queries other than paths read only the fields that apply to them.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PathOptions<'a> {
    /// What each terrain byte costs this unit. By default a byte is its own cost.
    pub costs: &'a TerrainCosts,
    /// The side of the square that the unit covers, with its cell as the lowest corner. On hexagons it covers the
    /// cells fewer than this many steps away. It pays for the costliest ground that it covers.
    pub unit_size: u32,
    /// Costlier paths are not found. Inclusive, and infinite by default.
    pub max_cost: f32,
    /// An end that is blocked or off the grid moves to the nearest open cell within this many cells.
    pub snap_radius: u32,
    /// Whether a goal that is blocked or out of reach gives the path to the closest cell within reach.
    pub partial: bool,
    /// Which cells of the path are written.
    pub shape: PathShape,
    /// The most that a step may rise, in the units of the grid's heights. Inclusive, and infinite by default.
    pub max_climb: f32,
    /// The most that a step may fall.
    pub max_drop: f32,
}

impl PathOptions<'_> {
    /// The greatest `unit_size`.
    pub const MAX_UNIT_SIZE: u32 = 32;

    /// The same options over another table, so that a long-lived search can own its copy.
    pub(crate) fn with_costs<'b>(&self, costs: &'b TerrainCosts) -> PathOptions<'b> {
        let &Self { unit_size, max_cost, snap_radius, partial, shape, max_climb, max_drop, .. } = self;
        PathOptions { costs, unit_size, max_cost, snap_radius, partial, shape, max_climb, max_drop }
    }

    pub(super) fn check(&self) -> Result {
        check_count("options.unit_size", self.unit_size, 1, Self::MAX_UNIT_SIZE)?;
        check_limit("options.snap_radius", self.snap_radius, super::Grid::MAX_SIDE)?;
        check_not_negative("options.max_cost", self.max_cost)?;
        check_not_negative("options.max_climb", self.max_climb)?;
        check_not_negative("options.max_drop", self.max_drop)
    }
}

impl Default for PathOptions<'_> {
    fn default() -> Self {
        let (costs, shape) = (&BYTES_AS_COSTS, PathShape::Cells);
        let [max_cost, max_climb, max_drop] = [f32::INFINITY; 3];
        Self { costs, unit_size: 1, max_cost, snap_radius: 0, partial: false, shape, max_climb, max_drop }
    }
}

/// Options that outlive the call that gave them.
#[derive(Clone, Debug, Default)]
pub(crate) struct KeptOptions {
    costs: TerrainCosts,
    rest: PathOptions<'static>,
}

impl KeptOptions {
    pub fn set(&mut self, options: &PathOptions) {
        self.costs.steps = options.costs.steps;
        self.rest = options.with_costs(&BYTES_AS_COSTS);
    }

    pub fn get(&self) -> PathOptions<'_> {
        self.rest.with_costs(&self.costs)
    }

    pub fn describe(options: &PathOptions, out: &mut Writer) -> Result {
        let &PathOptions { costs, unit_size, max_cost, snap_radius, partial, shape, max_climb, max_drop } = options;
        let (partial, shape) = (partial.into(), u32::of(shape));
        out.one("options", StoredOptions { unit_size, max_cost, snap_radius, partial, shape, max_climb, max_drop })?;
        let changed = (0..=u8::MAX).filter(|&byte| costs.of(byte) != BYTES_AS_COSTS.of(byte));
        out.some("costs", &mut changed.map(|byte| StoredCost { terrain: byte.into(), cost: costs.of(byte) }))
    }

    pub fn restore(&mut self, from: &mut Reader) -> Result {
        let StoredOptions { unit_size, max_cost, snap_radius, partial, shape, max_climb, max_drop } = from.one()?;
        let (costs, partial, shape, changed) =
            (&BYTES_AS_COSTS, partial.get(), shape.get(), from.rows::<StoredCost>()?);
        let options = PathOptions { costs, unit_size, max_cost, snap_radius, partial, shape, max_climb, max_drop };
        let is_sound = |StoredCost { terrain, cost }| {
            (1..256).contains(&terrain) && (cost == 0 || (cost::ONE / 256..=1024 * cost::ONE).contains(&cost))
        };
        options.check().and(require(changed.iter().all(is_sound), "a cost"))?;
        if from.commits() {
            self.set(&options);
            for StoredCost { terrain, cost } in changed.iter() {
                self.costs.steps[terrain as usize] = [cost, cost::diagonal(cost)];
            }
        }
        Ok(())
    }
}

choices!(u32 for PathShape { Cells, Corners, Smooth });
record! { struct StoredCost { terrain: u32, cost: Cost } }
record! {
    struct StoredOptions {
        unit_size: u32, max_cost: f32, snap_radius: u32, partial: u32, shape: u32, max_climb: f32, max_drop: f32,
    }
}

/// What a step of length 1 into each kind of terrain costs one kind of unit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TerrainCosts {
    /// A straight and a diagonal step, both 0 where the unit cannot go.
    pub(super) steps: [[Cost; 2]; 256],
}

static BYTES_AS_COSTS: TerrainCosts = {
    let (mut steps, mut byte) = ([[0; 2]; 256], 0);
    while byte < 256 {
        steps[byte] = [byte as Cost * cost::ONE, cost::diagonal(byte as Cost * cost::ONE)];
        byte += 1;
    }
    TerrainCosts { steps }
};

impl TerrainCosts {
    /// The least cost of open ground.
    pub const MIN: f32 = 1.0 / 256.0;
    /// The greatest cost of open ground.
    pub const MAX: f32 = 1024.0;

    /// Whether this is the table of the default options, which needs no comparing.
    pub(super) fn is_shared_default(&self) -> bool {
        std::ptr::eq(self, &BYTES_AS_COSTS)
    }

    #[inline]
    pub(super) fn of(&self, terrain: u8) -> Cost {
        self.steps[usize::from(terrain)][0]
    }

    /// Sets what a byte costs: 0 or infinity bars it. Byte 0 is a wall to every unit.
    pub fn set(&mut self, terrain: u8, cost: f32) -> Result {
        let refuse = |reason| Error::invalid("cost", format!("is {cost}, but {reason}"));
        self.steps[usize::from(terrain)] = match cost {
            0.0 | f32::INFINITY => [0; 2],
            _ if terrain == 0 => return Err(refuse("byte 0 is always a wall")),
            Self::MIN..=Self::MAX => [cost::from_float(cost) as Cost, cost::diagonal(cost::from_float(cost) as Cost)],
            _ => return Err(refuse("must be 0, infinite, or from 1/256 to 1024")),
        };
        Ok(())
    }
}

impl Default for TerrainCosts {
    /// Each byte is its own cost.
    fn default() -> Self {
        BYTES_AS_COSTS.clone()
    }
}
