//! One map in the forms that Igra and the `pathfinding` crate take.

use igra_bench::abi::*;
use igra_bench::call;
use pathfinding::prelude::{astar, dijkstra_all};
use std::collections::HashMap;
use std::hash::BuildHasher;
use std::ptr::null;

const STRAIGHT: u64 = 1 << 24;
const DIAGONAL: u64 = 23_726_566;
const STEPS: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

pub struct Map {
    pub width: u32,
    pub height: u32,
    pub terrain: Vec<u8>,
    /// The steps allowed from each cell, worked out beforehand for the peer.
    moves: Vec<u8>,
    /// Published requests, spread evenly from the shortest to the longest.
    pub requests: Vec<IgraPathRequest>,
}

impl Map {
    pub fn published(name: &str, requests: usize) -> Option<Self> {
        let (testkit::movingai::Map { width, height, terrain }, scenarios) = testkit::movingai::published(name)?;
        let spread = (0..requests).map(|at| scenarios[(2 * at + 1) * scenarios.len() / (2 * requests)]);
        let requests = spread.map(|scenario| bytemuck::cast([scenario.start, scenario.goal])).collect();
        let mut map = Self { width, height, terrain, moves: Vec::new(), requests };
        map.moves = (0..width * height).map(|index| map.moves_from(map.cell(index))).collect();
        Some(map)
    }

    /// Gives each square of 16 cells a side a cost from 1 to 8.
    pub fn with_patches(mut self) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let patches: Vec<u8> = (0..64 * 64).map(|_| random.u8(1..=8)).collect();
        for (index, byte) in (0..).zip(&mut self.terrain) {
            *byte *= patches[(index / self.width / 16 * 64 + index % self.width / 16) as usize];
        }
        self
    }

    pub fn grid(&self) -> IgraGrid {
        let mut grid = IgraGrid { bits: 0 };
        call!(igra_grid_create(self.width, self.height, self.terrain.as_ptr(), null(), &mut grid));
        grid
    }

    pub fn cell(&self, index: u32) -> IgraCell {
        IgraCell { x: (index % self.width) as i32, y: (index / self.width) as i32 }
    }

    pub fn index(&self, cell: IgraCell) -> u32 {
        cell.y as u32 * self.width + cell.x as u32
    }

    pub fn is_open(&self, x: i32, y: i32) -> bool {
        (x as u32) < self.width && (y as u32) < self.height && self.terrain[self.index(IgraCell { x, y }) as usize] != 0
    }

    fn moves_from(&self, IgraCell { x, y }: IgraCell) -> u8 {
        let allowed = |(dx, dy)| self.is_open(x + dx, y + dy) && self.is_open(x + dx, y) && self.is_open(x, y + dy);
        (0..).zip(STEPS).map(|(bit, step)| u8::from(allowed(step)) << bit).sum()
    }

    pub fn set(&mut self, cell: IgraCell, byte: u8) {
        let index = self.index(cell);
        self.terrain[index as usize] = byte;
        for (dx, dy) in STEPS.into_iter().chain([(0, 0)]) {
            let near = IgraCell { x: cell.x + dx, y: cell.y + dy };
            if self.is_open(near.x, near.y) {
                let index = self.index(near);
                self.moves[index as usize] = self.moves_from(near);
            }
        }
    }

    fn successors(&self, index: u32) -> impl Iterator<Item = (u32, u64)> + use<'_> {
        let mut moves = self.moves[index as usize];
        std::iter::from_fn(move || {
            let direction = (moves != 0).then(|| moves.trailing_zeros() as usize)?;
            moves &= moves - 1;
            let (dx, dy) = STEPS[direction];
            let next = index.wrapping_add_signed(dy * self.width as i32 + dx);
            Some((next, u64::from(self.terrain[next as usize]) * if direction < 4 { STRAIGHT } else { DIAGONAL }))
        })
    }

    /// The peer's cheapest path, as indices, and its cost.
    pub fn astar(&self, IgraPathRequest { start, goal }: IgraPathRequest) -> (Vec<u32>, f32) {
        let octile = |&index: &u32| {
            let cell = self.cell(index);
            let (dx, dy) = (u64::from(cell.x.abs_diff(goal.x)), u64::from(cell.y.abs_diff(goal.y)));
            dx.max(dy) * STRAIGHT + dx.min(dy) * (DIAGONAL - STRAIGHT)
        };
        let end = self.index(goal);
        let found = astar(&self.index(start), |&index| self.successors(index), octile, |&index| index == end);
        found.map_or((Vec::new(), 0.0), |(path, cost)| (path, to_float(cost)))
    }

    /// The peer's parent and cost for every cell.
    pub fn dijkstra(&self, from: IgraCell) -> HashMap<u32, (u32, u64), impl BuildHasher + use<>> {
        dijkstra_all(&self.index(from), |&index| self.successors(index))
    }
}

pub fn to_float(cost: u64) -> f32 {
    cost as f32 / STRAIGHT as f32
}

#[track_caller]
pub fn assert_agree(ours: f32, theirs: f32) {
    assert!((ours - theirs).abs() <= 1e-5 * theirs.abs().max(1.0), "Igra says {ours}, and the peer {theirs}");
}
