//! Agents sorted into rows of cells. The rows are wrapped round a table whose size follows their number, so a row's
//! agents lie side by side and far-flung crowds cost no more memory.

use super::agent::*;
use super::{Avoidance, CrowdOptions, greater, lesser, resize};
use crate::batch::memory::prefetch;
use crate::{NO_ID, Result};
use glam::{Vec2, Vec3};

/// A row is as high as the range. Columns are narrower, since a longer run costs little.
pub(super) const COLUMNS_PER_RANGE: i32 = 4;
pub(super) const LEAST_ROW_LENGTH: u32 = 40;
/// Cells are numbered no further out than this, where conversions to integers are the same on every machine.
pub(super) const LAST_CELL: f32 = 1e9;

/// What is true of all the agents that stand on the ground.
pub(super) struct Census {
    /// Those that any has.
    pub flags: u32,
    count: usize,
    largest_radius: f32,
    low: Vec3,
    high: Vec3,
    /// Those that all are on, and all avoid.
    layers: u32,
}

impl Census {
    pub fn new() -> Self {
        Self { flags: 0, count: 0, largest_radius: 1e-3, low: Vec3::MAX, high: Vec3::MIN, layers: u32::MAX }
    }

    #[inline]
    pub fn add(&mut self, walker: &Walker) {
        self.flags |= walker.flags;
        if walker.is_on_ground() {
            let (point, low, high) = (walker.point(), self.low, self.high);
            self.low = Vec3::new(lesser(low.x, point.x), lesser(low.y, point.y), lesser(low.z, point.z));
            self.high = Vec3::new(greater(high.x, point.x), greater(high.y, point.y), greater(high.z, point.z));
            (self.count, self.largest_radius) = (self.count + 1, greater(self.largest_radius, walker.radius));
            self.layers &= walker.layers & walker.avoids;
        }
    }
}

/// What a search needs of an agent.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub position: Vec2,
    pub height: f32,
    pub layers: u32,
    pub id: u32,
}

/// How positions map to buckets.
#[derive(Clone, Copy, Default)]
pub(super) struct Cells {
    /// How far agents look.
    pub range: f32,
    pub per_unit: Vec2,
    pub row_length: u32,
    /// One less than the number of buckets.
    pub mask: u32,
    /// Whether every agent avoids every other, and is on its floor.
    pub all_meet: bool,
}

impl Cells {
    pub fn new(census: &Census, options: &CrowdOptions) -> Self {
        let range = match options.avoidance {
            Avoidance::Orca => greater(options.neighbor_distance, 4.0 * census.largest_radius),
            Avoidance::Separation => 2.7 * census.largest_radius,
        };
        let (per_unit, extent) = (Vec2::new(COLUMNS_PER_RANGE as f32, 1.0) / range, census.high - census.low);
        let spanned = flat(extent) * per_unit + 3.0;
        let size = ((spanned.x * spanned.y) as usize).min(2 * census.count).next_power_of_two().max(256) as u32;
        let all_meet = census.layers != 0 && extent.y <= options.floor_gap;
        Self {
            range,
            per_unit,
            row_length: (spanned.x as u32).clamp(LEAST_ROW_LENGTH, size / 4),
            mask: size - 1,
            all_meet,
        }
    }

    /// `NO_ID` for an agent that nobody heeds.
    #[inline]
    pub fn bucket(&self, walker: &Walker) -> u32 {
        let [column, row] = (walker.position * self.per_unit)
            .to_array()
            .map(|at| lesser(greater(at, -LAST_CELL), LAST_CELL) as i32 as u32);
        if walker.is_on_ground() { row.wrapping_mul(self.row_length).wrapping_add(column) & self.mask } else { NO_ID }
    }
}

#[derive(Default)]
pub(super) struct Table {
    pub cells: Cells,
    /// By bucket, and then by id.
    pub entries: Vec<Entry>,
    /// By id: each agent's bucket before sorting, and its place in `entries` after.
    pub places: Vec<u32>,
    /// Where each bucket starts in `entries`.
    pub starts: Vec<u32>,
}

impl Table {
    pub fn sort(&mut self, walkers: &[Walker], cells: Cells) -> Result {
        self.cells = cells;
        self.starts.clear();
        resize(&mut self.starts, cells.mask as usize + 3, 0)?;
        let starts = &mut self.starts[..];
        self.places.iter().filter(|&&bucket| bucket != NO_ID).for_each(|&bucket| starts[bucket as usize + 2] += 1);
        let mut count = 0;
        for start in starts.iter_mut() {
            count += *start;
            *start = count;
        }
        resize(&mut self.entries, count as usize, Entry::default())?;
        for place in self.places.iter_mut().filter(|place| **place != NO_ID) {
            let next = &mut starts[*place as usize + 1];
            (*place, *next) = (*next, *next + 1);
        }
        let (entries, places) = (&mut self.entries[..], &self.places[..]);
        for (id, (&place, walker)) in places.iter().zip(walkers).enumerate() {
            places.get(id + 16).and_then(|&later| entries.get(later as usize)).inspect(|entry| prefetch(*entry));
            if let Some(entry) = entries.get_mut(place as usize) {
                *entry =
                    Entry { position: walker.position, height: walker.height, layers: walker.layers, id: id as u32 };
            }
        }
        Ok(())
    }
}
