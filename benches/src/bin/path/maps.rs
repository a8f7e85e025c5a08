//! One map in the forms that Igra and the `pathfinding` crate take.

use bytemuck::Zeroable;
use igra_bench::abi::*;
use igra_bench::call;
use pathfinding::prelude::{astar, dijkstra_all};
use std::collections::HashMap;
use std::hash::BuildHasher;

const STRAIGHT: u64 = 1 << 24;
const DIAGONAL: u64 = 23_726_566;
const STEPS: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

pub struct Map {
    pub width: u32,
    pub height: u32,
    pub terrain: Vec<u8>,
    /// One of `IGRA_NEIGHBORS_*`.
    neighbors: u32,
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
        Some(Self::new(width, height, terrain, requests))
    }

    pub fn new(width: u32, height: u32, terrain: Vec<u8>, requests: Vec<IgraPathRequest>) -> Self {
        Self { width, height, terrain, neighbors: 0, moves: Vec::new(), requests }.with_neighbors(IGRA_NEIGHBORS_EIGHT)
    }

    /// A depth-first maze with passages of one cell, in which some more of the walls between rooms are open.
    pub fn maze(open_in_100: u32, requests: usize) -> Self {
        const SIDE: i32 = 511;
        let (mut terrain, mut random, mut trail) =
            (vec![0; (SIDE * SIDE) as usize], fastrand::Rng::with_seed(3), vec![(1, 1)]);
        let at = |x: i32, y: i32| (y * SIDE + x) as usize;
        while let Some(&(x, y)) = trail.last() {
            terrain[at(x, y)] = 1;
            let is_new = |x, y| (1..SIDE).contains(&x) && (1..SIDE).contains(&y) && terrain[at(x, y)] == 0;
            let ways: Vec<_> = STEPS[..4].iter().filter(|(dx, dy)| is_new(x + 2 * dx, y + 2 * dy)).collect();
            if let Some((dx, dy)) = random.choice(ways) {
                terrain[at(x + dx, y + dy)] = 1;
                trail.push((x + 2 * dx, y + 2 * dy));
            } else {
                trail.pop();
            }
        }
        for (x, y) in (1..SIDE - 1).flat_map(|y| (1 + y % 2..SIDE - 1).step_by(2).map(move |x| (x, y))) {
            terrain[at(x, y)] |= u8::from(random.u32(..100) < open_in_100);
        }
        let requests =
            (0..requests).map(|_| bytemuck::cast([(); 4].map(|()| 2 * random.i32(0..SIDE / 2) + 1))).collect();
        Self::new(SIDE as u32, SIDE as u32, terrain, requests)
    }

    pub fn with_neighbors(mut self, neighbors: u32) -> Self {
        self.neighbors = neighbors;
        self.moves = (0..self.width * self.height).map(|index| self.moves_from(self.cell(index))).collect();
        self
    }

    /// Gives each open cell a cost, from its place and from a table of random numbers below 256.
    pub fn with_costs(mut self, cost: impl Fn(usize, usize, &[u8]) -> u8) -> Self {
        let mut random = fastrand::Rng::with_seed(4);
        let (table, width): (Vec<u8>, _) = (self.terrain.iter().map(|_| random.u8(..)).collect(), self.width as usize);
        self.terrain
            .iter_mut()
            .enumerate()
            .for_each(|(index, byte)| *byte *= cost(index % width, index / width, &table));
        self
    }

    /// Gives each square of 16 cells a side a cost from 1 to 8.
    pub fn with_patches(self) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let patches: Vec<u8> = (0..64 * 64).map(|_| random.u8(1..=8)).collect();
        self.with_costs(|x, y, _| patches[y / 16 * 64 + x / 16])
    }

    pub fn grid(&self) -> IgraGrid {
        let (mut grid, mut options) = (IgraGrid::zeroed(), IgraGridOptions::zeroed());
        call!(igra_grid_options_init(&mut options, size_of_val(&options) as u32));
        options.neighbors = self.neighbors;
        call!(igra_grid_create(self.width, self.height, self.terrain.as_ptr(), &options, &mut grid));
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
        let allowed = |(dx, dy)| {
            self.is_open(x + dx, y + dy)
                && match self.neighbors {
                    IGRA_NEIGHBORS_EIGHT => self.is_open(x + dx, y) && self.is_open(x, y + dy),
                    IGRA_NEIGHBORS_FOUR => dx * dy == 0,
                    _ => dx * dy == 0 || dx == 2 * (y & 1) - 1,
                }
        };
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

    pub fn successors(&self, index: u32) -> impl Iterator<Item = (u32, u64)> + use<'_> {
        let mut moves = self.moves[index as usize];
        let diagonal = if self.neighbors == IGRA_NEIGHBORS_HEX { STRAIGHT } else { DIAGONAL };
        std::iter::from_fn(move || {
            let direction = (moves != 0).then(|| moves.trailing_zeros() as usize)?;
            moves &= moves - 1;
            let (dx, dy) = STEPS[direction];
            let next = index.wrapping_add_signed(dy * self.width as i32 + dx);
            Some((next, u64::from(self.terrain[next as usize]) * if direction < 4 { STRAIGHT } else { diagonal }))
        })
    }

    /// The cost from a cell to the goal, if nothing were in the way.
    pub fn estimate(&self, index: u32, goal: IgraCell) -> u64 {
        let cell = self.cell(index);
        let (dx, dy) = (u64::from(cell.x.abs_diff(goal.x)), u64::from(cell.y.abs_diff(goal.y)));
        let half_cells = || u64::from((2 * cell.x + (cell.y & 1)).abs_diff(2 * goal.x + (goal.y & 1)));
        match self.neighbors {
            IGRA_NEIGHBORS_EIGHT => dx.max(dy) * STRAIGHT + dx.min(dy) * (DIAGONAL - STRAIGHT),
            IGRA_NEIGHBORS_FOUR => (dx + dy) * STRAIGHT,
            _ => dy.max((half_cells() + dy) / 2) * STRAIGHT,
        }
    }

    /// The peer's cheapest path, as indices, and its cost.
    pub fn astar(&self, IgraPathRequest { start, goal }: IgraPathRequest) -> (Vec<u32>, f32) {
        let (end, estimate) = (self.index(goal), |&index: &u32| self.estimate(index, goal));
        let found = astar(&self.index(start), |&index| self.successors(index), estimate, |&index| index == end);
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
