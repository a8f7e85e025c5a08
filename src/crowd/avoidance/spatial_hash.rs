//! A spatial hash of agents, built by a counting sort. Rows of cells wrap round a table whose size follows the number
//! of agents, so a row's agents lie side by side, and a widely spread crowd costs no more memory. Agents
//! that are far larger than is usual have a second table, so that they do not coarsen the first.

use crate::batch::pool;
use crate::crowd::body::*;
use crate::crowd::{Avoidance, CrowdOptions, resize};
use crate::geometry::{Aabb, clamp, max, xz};
use crate::{NO_ID, Result};
use glam::{Vec2, Vec3};

/// A row is as high as the range. Columns are narrower, since a longer run costs little.
pub const COLUMNS_PER_RANGE: i32 = 4;
pub const LEAST_ROW_LENGTH: u32 = 40;
/// Cells are numbered no further out than this, where conversions to integers are the same on every machine.
pub const LAST_CELL: f32 = 1e9;
/// An agent is large if its radius is over this many times the lower quartile.
const LARGE: f32 = 1.75;
/// Radii are counted by the bits above these, which is in quarters of an octave.
const BIN_SHIFT: u32 = 21;
const BINS: usize = 128;
const ENTRIES_PER_TASK: usize = 2048;

/// Totals and bounds over all the agents that stand on the ground.
pub struct Summary {
    /// Those that any has.
    pub flags: u32,
    count: usize,
    /// How many have a radius in each bin, and the largest of those.
    radii: [(u32, f32); BINS],
    bounds: Aabb,
    /// Those that all are on, and all avoid.
    layers: u32,
}

impl Default for Summary {
    fn default() -> Self {
        Self { flags: 0, count: 0, radii: [(0, 0.0); _], bounds: Aabb::new(Vec3::MAX, Vec3::MIN), layers: u32::MAX }
    }
}

impl Summary {
    #[inline]
    pub fn add(&mut self, agent: &Body) {
        self.flags |= agent.flags;
        if agent.is_on_ground() {
            self.bounds = self.bounds.merge(&Aabb::new(agent.point(), agent.point()));
            let bin =
                &mut self.radii[(agent.radius.to_bits().wrapping_sub(9e-4f32.to_bits()) >> BIN_SHIFT) as usize % BINS];
            (self.count, *bin) = (self.count + 1, (bin.0 + 1, max(bin.1, agent.radius)));
            self.layers &= agent.layers & agent.avoids;
        }
    }

    pub fn merge(&mut self, other: &Self) {
        (self.flags, self.layers) = (self.flags | other.flags, self.layers & other.layers);
        (self.count, self.bounds) = (self.count + other.count, self.bounds.merge(&other.bounds));
        for (bin, other) in self.radii.iter_mut().zip(&other.radii) {
            *bin = (bin.0 + other.0, max(bin.1, other.1));
        }
    }

    pub fn widest(&self) -> f32 {
        self.radii.iter().map(|bin| bin.1).fold(0.0, max)
    }

    /// The largest radius that is not large, and whether any is.
    fn usual_radius(&self) -> (f32, bool) {
        let (mut counted, mut quartile, mut usual, mut has_large) = (0, 1e-3, 1e-3, false);
        for &(count, radius) in self.radii.iter().filter(|bin| bin.0 > 0) {
            quartile = if 4 * counted < self.count { radius } else { quartile };
            (usual, has_large) = if radius <= LARGE * quartile { (radius, false) } else { (usual, true) };
            counted += count as usize;
        }
        (usual, has_large)
    }
}

/// What a search needs of an agent.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Entry {
    pub position: Vec2,
    pub height: f32,
    pub layers: u32,
}

/// How positions map to buckets.
#[derive(Clone, Copy, Default)]
pub struct Cells {
    /// How far agents look.
    pub range: f32,
    /// Wider agents are large.
    pub usual_radius: f32,
    pub has_large: bool,
    pub per_unit: Vec2,
    pub row_length: u32,
    /// One less than the number of buckets.
    pub mask: u32,
    /// Whether every agent avoids every other, and is on its floor.
    pub all_meet: bool,
}

impl Cells {
    pub fn new(summary: &Summary, options: &CrowdOptions) -> Self {
        let (usual_radius, has_large) = summary.usual_radius();
        let range = match options.avoidance {
            Avoidance::Orca => max(options.neighbor_distance, 4.0 * usual_radius),
            Avoidance::Separation => 2.7 * usual_radius,
        };
        let (per_unit, extent) =
            (Vec2::new(COLUMNS_PER_RANGE as f32, 1.0) / range, summary.bounds.max - summary.bounds.min);
        let spanned = xz(extent) * per_unit + 3.0;
        let most = if has_large { summary.count } else { 2 * summary.count };
        let size = ((spanned.x * spanned.y) as usize).min(most).next_power_of_two().max(256) as u32;
        let all_meet = summary.layers != 0 && extent.y <= options.floor_gap;
        Self {
            range,
            usual_radius,
            has_large,
            per_unit,
            row_length: (spanned.x as u32).clamp(LEAST_ROW_LENGTH, size / 4),
            mask: size - 1,
            all_meet,
        }
    }

    /// `NO_ID` for an agent that takes no part in avoidance.
    #[inline]
    pub fn bucket(&self, agent: &Body) -> u32 {
        let table = if agent.radius > self.usual_radius { self.mask + 1 } else { 0 };
        if agent.is_on_ground() { table + self.wrapped(self.cell(agent.position)) } else { NO_ID }
    }

    #[inline]
    fn cell(&self, position: Vec2) -> [i32; 2] {
        (position * self.per_unit).to_array().map(|at| clamp(at, -LAST_CELL, LAST_CELL) as i32)
    }

    #[inline]
    fn wrapped(&self, [column, row]: [i32; 2]) -> u32 {
        (row as u32).wrapping_mul(self.row_length).wrapping_add(column as u32) & self.mask
    }
}

#[derive(Default)]
pub struct SpatialHash {
    pub cells: Cells,
    /// By bucket, and then by id.
    pub ids: Vec<u32>,
    /// For each of those. Sorting only the ids keeps the part that threads cannot share within the cache.
    pub entries: Vec<Entry>,
    /// By id: each agent's bucket before sorting, and its place in `entries` after.
    pub places: Vec<u32>,
    /// Where each bucket starts in `entries`.
    pub starts: Vec<u32>,
    /// The entries after these are large.
    pub usual_count: usize,
}

impl SpatialHash {
    pub fn sort(&mut self, agents: &[Body], cells: Cells) -> Result {
        self.cells = cells;
        self.starts.clear();
        resize(&mut self.starts, ((cells.mask as usize + 1) << u8::from(cells.has_large)) + 2, 0)?;
        let starts = &mut self.starts[..];
        self.places.iter().filter(|&&bucket| bucket != NO_ID).for_each(|&bucket| starts[bucket as usize + 2] += 1);
        let mut count = 0;
        for start in starts.iter_mut() {
            count += *start;
            *start = count;
        }
        resize(&mut self.entries, count as usize, Entry::default())?;
        resize(&mut self.ids, count as usize, 0)?;
        for (id, place) in (0..).zip(&mut self.places).filter(|(_, place)| **place != NO_ID) {
            let next = &mut starts[*place as usize + 1];
            (self.ids[*next as usize], *place, *next) = (id, *next, *next + 1);
        }
        self.usual_count = starts[cells.mask as usize + 1] as usize;
        let tasks = self.entries.chunks_mut(ENTRIES_PER_TASK).zip(self.ids.chunks(ENTRIES_PER_TASK));
        pool::for_each(8 * count as usize, tasks, |(entries, ids)| {
            for (entry, &id) in entries.iter_mut().zip(ids) {
                let &Body { position, height, layers, .. } = &agents[id as usize];
                *entry = Entry { position, height, layers };
            }
        });
        Ok(())
    }

    /// Visits the ids of the agents of any size whose centres are within a distance of a point.
    pub fn for_each_near(&self, centre: Vec2, reach: f32, visit: &mut dyn FnMut(u32) -> Result) -> Result {
        let mut visit = |place: usize| visit(self.ids[place]);
        [false, true].into_iter().try_for_each(|is_large| self.for_each_within(is_large, centre, reach, &mut visit))
    }

    /// Visits the places of the large agents, or of the others, within a distance of a point.
    pub fn for_each_within(
        &self,
        is_large: bool,
        centre: Vec2,
        reach: f32,
        mut visit: impl FnMut(usize) -> Result,
    ) -> Result {
        let (cells, size) = (self.cells, self.cells.mask as usize + 1);
        let (table, all) =
            if is_large { (size, self.usual_count..self.entries.len()) } else { (0, 0..self.usual_count) };
        let is_within = |place: &usize| self.entries[*place].position.distance_squared(centre) <= reach * reach;
        let [low, high] = [centre - reach, centre + reach].map(|corner| cells.cell(corner));
        let [columns, rows] = [0, 1].map(|axis| low[axis].abs_diff(high[axis]) as usize + 1);
        if columns >= size || rows >= all.len() / 4 {
            return all.filter(is_within).try_for_each(visit);
        }
        for row in low[1]..=high[1] {
            let first = cells.wrapped([low[0], row]) as usize;
            let runs = [first..size.min(first + columns), 0..(first + columns).saturating_sub(size)];
            let places = runs
                .into_iter()
                .flat_map(|run| self.starts[table + run.start] as usize..self.starts[table + run.end] as usize);
            // Other rows wrap onto the same buckets.
            places
                .filter(is_within)
                .filter(|&place| cells.cell(self.entries[place].position)[1] == row)
                .try_for_each(&mut visit)?;
        }
        Ok(())
    }
}
