//! Samples flow fields for a batch of agents. One sample is a long chain of dependent divisions and loads, so each
//! stage is done for the whole batch before the next.

use super::Ground;
use super::agent::*;
use super::lanes::{max_lanes, min_lanes};
use super::spatial_hash::LAST_CELL;
use crate::batch::simd::dispatch;
use crate::path::{FlowField, Grid};
use fearless_simd::prelude::*;
use glam::{IVec2, Vec2};

pub(super) const RUN: usize = 64;

/// The field of each agent that follows one.
type Followed<'a> = [Option<&'a FlowField>; RUN];

/// One agent's sample: the next step of its field.
pub(super) struct FlowStep {
    /// From the agent's cell, and from the next.
    pub costs: [f32; 2],
    pub next: IVec2,
    /// To the middle of the next cell.
    pub direction: Vec2,
    pub distance: f32,
}

/// The arrays are by axis, and then by agent.
#[repr(C, align(64))]
pub(super) struct FlowSamples {
    /// Positions in cells, which then become directions.
    vectors: [[f32; RUN]; 2],
    /// The agents' cells, which then become the next ones.
    cells: [[i32; RUN]; 2],
    costs: [[f32; RUN]; 2],
    distances: [f32; RUN],
    found: u64,
}

impl FlowSamples {
    pub fn new() -> Self {
        Self { vectors: [[0.0; _]; _], cells: [[0; _]; _], costs: [[0.0; _]; _], distances: [0.0; _], found: 0 }
    }

    pub fn read(&mut self, ground: Ground, agents: &[CrowdAgent]) {
        self.found = 0;
        if let Ground::Grid(grid, fields @ [_, ..]) = ground {
            dispatch!(simd => self.read_fields(simd, grid, fields, agents));
        }
    }

    /// Nothing for an agent that follows no field, or stands where its field has no way.
    #[inline]
    pub fn get(&self, at: usize) -> Option<FlowStep> {
        (self.found >> at & 1 != 0).then(|| FlowStep {
            costs: [self.costs[0][at], self.costs[1][at]],
            next: IVec2::new(self.cells[0][at], self.cells[1][at]),
            direction: Vec2::new(self.vectors[0][at], self.vectors[1][at]),
            distance: self.distances[at],
        })
    }

    #[inline(always)]
    fn read_fields<S: Simd>(&mut self, simd: S, grid: &Grid, fields: &[&FlowField], agents: &[CrowdAgent]) {
        let (layout, width) = (grid.layout(), S::f32s::LEN);
        let last = S::f32s::splat(simd, LAST_CELL);
        let mut followed = [None; RUN];
        self.read_walkers(grid, fields, agents, &mut followed);
        let vectors = self.vectors.as_flattened_mut().chunks_exact_mut(width);
        for (along, cells) in vectors.zip(self.cells.as_flattened_mut().chunks_exact_mut(width)) {
            let local = min_lanes(max_lanes(S::f32s::from_slice(simd, along) / layout.cell_size, -last), last);
            local.store_slice(along);
            local.floor().to_int::<S::i32s>().store_slice(cells);
        }
        self.read_cells(&mut followed);
        for first in (0..RUN).step_by(width) {
            let mut ahead = [last; 2];
            for (axis, ahead) in ahead.iter_mut().enumerate() {
                let middle = S::i32s::from_slice(simd, &self.cells[axis][first..][..width]).to_float::<S::f32s>() + 0.5;
                *ahead = middle - S::f32s::from_slice(simd, &self.vectors[axis][first..][..width]);
            }
            let length = (ahead[0] * ahead[0] + ahead[1] * ahead[1]).sqrt();
            for (vectors, ahead) in self.vectors.iter_mut().zip(ahead) {
                (ahead / max_lanes(length, S::f32s::splat(simd, 1e-20))).store_slice(&mut vectors[first..][..width]);
            }
            (length * layout.cell_size).store_slice(&mut self.distances[first..][..width]);
        }
    }

    #[inline(never)]
    fn read_walkers<'a>(
        &mut self,
        grid: &Grid,
        fields: &[&'a FlowField],
        agents: &[CrowdAgent],
        followed: &mut Followed<'a>,
    ) {
        let layout = grid.layout();
        let origin = layout.plane.flatten(layout.origin);
        for (at, agent) in agents.iter().enumerate().take(RUN) {
            followed[at] = fields.get(agent.group as usize).copied().filter(|_| agent.is(ON_FIELD));
            let mut local = agent.position - origin;
            if let Some(size @ 2..) = followed[at].map(FlowField::unit_size) {
                local -= (size - 1) as f32 * 0.5 * layout.cell_size;
            }
            (self.vectors[0][at], self.vectors[1][at]) = local.into();
        }
    }

    /// Agents stand all over a field, so most reads miss the cache. Short loops let the misses overlap.
    #[inline(never)]
    fn read_cells(&mut self, followed: &mut Followed) {
        let [columns, rows] = &mut self.cells;
        for (at, field) in followed.iter_mut().enumerate() {
            match field.and_then(|field| field.next(IVec2::new(columns[at], rows[at]))) {
                Some((next, cost)) => (columns[at], rows[at], self.costs[0][at]) = (next.x, next.y, cost),
                None => *field = None,
            }
        }
        for (at, field) in followed.iter().enumerate() {
            if let Some((_, cost)) = field.and_then(|field| field.next(IVec2::new(columns[at], rows[at]))) {
                (self.costs[1][at], self.found) = (cost, self.found | 1 << at);
            }
        }
    }
}
