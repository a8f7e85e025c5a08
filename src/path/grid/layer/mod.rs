//! The grid as one kind of unit sees it, as if it were a unit of one cell on a grid of its own. Building a layer is
//! repairing all of it, so a repaired layer equals a new one.

mod cache;
mod dead_ends;
mod footprint;
pub mod hops;
pub mod jump_table;
mod kind;
mod regions;
pub mod tiles;
pub mod traits;

pub use cache::{LayerRef, Layers};
pub use dead_ends::DeadEnds;

use super::lattice::{CornerRule, DIRECTIONS, Lattice, Neighbors, bits_of, opposite, pack};
use super::rect::CellRect;
use super::terrain::Terrain;
use crate::Result;
use crate::batch::memory::filled;
use crate::path::around;
use footprint::fold_footprints;
use glam::IVec2;
use jump_table::JumpTable;
use kind::Kind;
use regions::Regions;
use tiles::Tiles;
use traits::Traits;

/// Where a unit can stand and step.
pub struct Steps {
    pub lattice: Lattice,
    /// A byte that costs as much as the costliest under the unit, or 0 where it cannot stand.
    pub ground: Vec<u8>,
    /// The steps allowed from each cell, as a bit for each direction.
    pub moves: Vec<u8>,
    /// The steps that are too steep, or empty for a unit without limits.
    steep: Vec<u8>,
    /// Whether a step may have no way back.
    pub is_directed: bool,
}

impl Steps {
    /// The directions of the cells from which a step leads to this one.
    #[inline(always)]
    pub fn entries(&self, index: usize) -> u8 {
        if self.is_directed { self.gather_entries(index) } else { self.moves[index] }
    }

    fn gather_entries(&self, index: usize) -> u8 {
        let moves = around(&self.moves, index, self.lattice.stride);
        bits_of(std::array::from_fn(|direction| moves[direction] >> opposite(direction) & 1 != 0))
    }

    /// The directions of the cells on which the unit can stand.
    #[inline(always)]
    fn open_around(&self, index: usize) -> u8 {
        bits_of(around(&self.ground, index, self.lattice.stride).map(|ground| ground != 0))
    }

    pub fn has_limits(&self) -> bool {
        !self.steep.is_empty()
    }

    fn update_moves(&mut self, rect: CellRect) {
        for y in rect.rows() {
            let row = pack(IVec2::new(0, y));
            for index in self.lattice.row_of(rect, y) {
                let open = if self.ground[index] == 0 { 0 } else { self.open_around(index) };
                let moves = self.lattice.moves(row, open);
                self.moves[index] = if self.has_limits() { self.gentle_moves(index, moves, open) } else { moves };
            }
        }
    }

    /// A cell beside a diagonal counts as open if the way through it is gentle, so the corner rule holds for cliffs.
    fn gentle_moves(&self, index: usize, moves: u8, open: u8) -> u8 {
        let (gentle, steep_around) = (open & !self.steep[index], around(&self.steep, index, self.lattice.stride));
        let leads_round = |first: usize, then: usize| gentle >> first & !steep_around[first] >> then & 1;
        let needed = match (self.lattice.neighbors, self.lattice.corner_rule) {
            (Neighbors::Eight, CornerRule::BothOpen) => 2,
            (Neighbors::Eight, CornerRule::OneOpen) => 1,
            _ => 0,
        };
        let passes =
            |corner: usize| leads_round(corner, (corner + 1) % 4) + leads_round((corner + 1) % 4, corner) >= needed;
        moves & gentle & bits_of(std::array::from_fn(|direction| direction < 4 || passes(direction - 4)))
    }
}

pub struct Layer {
    kind: Kind,
    steps: Steps,
    pub traits: Traits,
    pub regions: Regions,
    /// Only where every step has a way back.
    pub dead_ends: Option<DeadEnds>,
    /// Only on eight neighbours.
    pub jumps: Option<JumpTable>,
    pub tiles: Tiles,
}

impl std::ops::Deref for Layer {
    type Target = Steps;

    #[inline(always)]
    fn deref(&self) -> &Steps {
        &self.steps
    }
}

impl Layer {
    fn new(terrain: &Terrain, kind: Kind) -> Result<Self> {
        let (lattice, is_directed) = (terrain.lattice, kind.limits.is_some_and(|[climb, drop]| climb != drop));
        let (ground, moves) = (filled(0, lattice.len())?, filled(0, lattice.len())?);
        let steep = filled(0, kind.limits.map_or(0, |_| lattice.len()))?;
        let mut layer = Self {
            kind,
            steps: Steps { lattice, ground, moves, steep, is_directed },
            traits: Traits::new(&lattice)?,
            regions: Regions::new(&lattice)?,
            dead_ends: (!is_directed).then(|| DeadEnds::new(&lattice)).transpose()?,
            jumps: (lattice.neighbors == Neighbors::Eight).then(|| JumpTable::new(&lattice)).transpose()?,
            tiles: Tiles::new(&lattice)?,
        };
        layer.repair(terrain, &[lattice.bounds()]);
        Ok(layer)
    }

    /// What `ground` holds where the costliest cell under the unit has a byte.
    pub fn ground_for(&self, byte: u8) -> u8 {
        self.kind.delegates[usize::from(self.kind.ranks[usize::from(byte)])]
    }

    /// The cells whose steps may differ after an edit of a rectangle.
    pub fn affected_by(&self, edited: CellRect) -> CellRect {
        self.lattice.near(self.lattice.covering_rect(edited, self.kind.size), 1)
    }

    /// Each table is finished over all the rectangles before the next one reads it.
    #[inline(never)]
    fn repair(&mut self, terrain: &Terrain, edited: &[CellRect]) {
        let (lattice, size, whole) = (self.lattice, self.kind.size, [self.lattice.bounds()]);
        // For a wide unit, the rectangles may overlap many times.
        let work = edited.iter().map(|&rect| self.affected_by(rect).area()).sum::<u64>();
        let edited = if work > whole[0].area() { &whole } else { edited };
        let near =
            |margin: i32| edited.iter().map(move |&rect| lattice.near(lattice.covering_rect(rect, size), margin));
        let (mut is_changed, mut is_reshaped) = (false, false);
        for rect in near(0) {
            self.update_ground(terrain, rect, |old, new| {
                is_changed |= old != new;
                is_reshaped |= (old == 0) != (new == 0);
            });
        }
        if let Some(limits) = self.kind.limits {
            near(1).for_each(|rect| self.update_steep(terrain, limits, rect, |old, new| is_reshaped |= old != new));
        }
        let Self { steps, traits, regions, dead_ends, jumps, tiles, .. } = self;
        if is_reshaped {
            let set_moves = |steps: &mut Steps| near(1).for_each(|rect| steps.update_moves(rect));
            match dead_ends {
                Some(dead_ends) => dead_ends.repair(steps, near(1), set_moves),
                None => set_moves(steps),
            }
            regions.repair(steps, near(1));
        }
        if is_changed || is_reshaped {
            near(1).for_each(|rect| traits.classify(steps, rect));
            near(1).for_each(|rect| tiles.repair(steps, rect));
            if let Some(jumps) = jumps {
                near(2).for_each(|rect| traits.find_rough(steps, rect));
                jumps.repair(steps, traits, near(3));
            }
        }
    }

    fn update_ground(&mut self, terrain: &Terrain, rect: CellRect, changed: impl FnMut(u8, u8)) {
        let Kind { size, ranks, delegates, .. } = &self.kind;
        let (rank, delegate) = (|cell| ranks[usize::from(terrain.byte(cell))], |rank, _| delegates[usize::from(rank)]);
        fold_footprints(&terrain.lattice, *size, rect, &mut self.steps.ground, rank, u8::max, delegate, changed);
    }

    /// A step is too steep for a wide unit if it is for any cell under it. Rows of hexagons number their directions
    /// differently, so the fold is over points of the compass.
    fn update_steep(
        &mut self,
        terrain: &Terrain,
        [climb, drop]: [f32; 2],
        rect: CellRect,
        changed: impl FnMut(u8, u8),
    ) {
        let lattice = &terrain.lattice;
        let points = |y: i32| (0u8..).zip(lattice.compass(y));
        let steep_points = |cell: IVec2| {
            let rise = |direction: u8| terrain.height(cell + DIRECTIONS[usize::from(direction)]) - terrain.height(cell);
            points(cell.y)
                .map(|(point, &direction)| u8::from(!(-drop..=climb).contains(&rise(direction))) << point)
                .sum()
        };
        let directions = |set: u8, y| points(y).map(|(point, direction)| (set >> point & 1) << direction).sum();
        let table = &mut self.steps.steep;
        fold_footprints(lattice, self.kind.size, rect, table, steep_points, |a, b| a | b, directions, changed);
    }
}
