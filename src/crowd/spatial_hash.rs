//! A spatial hash of agents, built by a counting sort. Rows of cells wrap round a table whose size follows the number
//! of agents, so a row's agents lie side by side, and a widely spread crowd costs no more memory.

use super::agent::*;
use super::{Avoidance, CrowdOptions, resize};
use crate::batch::memory::prefetch;
use crate::geometry::{Aabb, clamp, max, xz};
use crate::{NO_ID, Result};
use glam::{Vec2, Vec3};

/// A row is as high as the range. Columns are narrower, since a longer run costs little.
pub(super) const COLUMNS_PER_RANGE: i32 = 4;
pub(super) const LEAST_ROW_LENGTH: u32 = 40;
/// Cells are numbered no further out than this, where conversions to integers are the same on every machine.
pub(super) const LAST_CELL: f32 = 1e9;

/// Totals and bounds over all the agents that stand on the ground.
pub(super) struct Summary {
    /// Those that any has.
    pub flags: u32,
    count: usize,
    largest_radius: f32,
    bounds: Aabb,
    /// Those that all are on, and all avoid.
    layers: u32,
}

impl Summary {
    pub fn new() -> Self {
        Self { flags: 0, count: 0, largest_radius: 1e-3, bounds: Aabb::new(Vec3::MAX, Vec3::MIN), layers: u32::MAX }
    }

    #[inline]
    pub fn add(&mut self, agent: &CrowdAgent) {
        self.flags |= agent.flags;
        if agent.is_on_ground() {
            self.bounds = self.bounds.merge(&Aabb::new(agent.point(), agent.point()));
            (self.count, self.largest_radius) = (self.count + 1, max(self.largest_radius, agent.radius));
            self.layers &= agent.layers & agent.avoids;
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
    pub fn new(summary: &Summary, options: &CrowdOptions) -> Self {
        let range = match options.avoidance {
            Avoidance::Orca => max(options.neighbor_distance, 4.0 * summary.largest_radius),
            Avoidance::Separation => 2.7 * summary.largest_radius,
        };
        let (per_unit, extent) =
            (Vec2::new(COLUMNS_PER_RANGE as f32, 1.0) / range, summary.bounds.max - summary.bounds.min);
        let spanned = xz(extent) * per_unit + 3.0;
        let size = ((spanned.x * spanned.y) as usize).min(2 * summary.count).next_power_of_two().max(256) as u32;
        let all_meet = summary.layers != 0 && extent.y <= options.floor_gap;
        Self {
            range,
            per_unit,
            row_length: (spanned.x as u32).clamp(LEAST_ROW_LENGTH, size / 4),
            mask: size - 1,
            all_meet,
        }
    }

    /// `NO_ID` for an agent that takes no part in avoidance.
    #[inline]
    pub fn bucket(&self, agent: &CrowdAgent) -> u32 {
        let [column, row] =
            (agent.position * self.per_unit).to_array().map(|at| clamp(at, -LAST_CELL, LAST_CELL) as i32 as u32);
        if agent.is_on_ground() { row.wrapping_mul(self.row_length).wrapping_add(column) & self.mask } else { NO_ID }
    }
}

#[derive(Default)]
pub(super) struct SpatialHash {
    pub cells: Cells,
    /// By bucket, and then by id.
    pub entries: Vec<Entry>,
    /// By id: each agent's bucket before sorting, and its place in `entries` after.
    pub places: Vec<u32>,
    /// Where each bucket starts in `entries`.
    pub starts: Vec<u32>,
}

impl SpatialHash {
    pub fn sort(&mut self, agents: &[CrowdAgent], cells: Cells) -> Result {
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
        for (id, (&place, agent)) in places.iter().zip(agents).enumerate() {
            places.get(id + 16).and_then(|&later| entries.get(later as usize)).inspect(|entry| prefetch(*entry));
            if let Some(entry) = entries.get_mut(place as usize) {
                *entry = Entry { position: agent.position, height: agent.height, layers: agent.layers, id: id as u32 };
            }
        }
        Ok(())
    }
}
