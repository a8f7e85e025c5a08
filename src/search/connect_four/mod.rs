//! An exact solver for four in a row with gravity: null-window probes over bitboards, after Pascal Pons's tutorial.
//!
//! A score is for the side to move: 0 is a draw, and a win is 1 more than the stones that the winner has left to play.
//! Each node weighs all its moves at once in SIMD lanes, looks all of them up in the table before it searches any,
//! and is cut off where the opponent holds the game by following (Victor Allis's claimeven).

mod endgame;
mod position;
mod table;

pub use endgame::Endgame;
pub use position::Position;

use super::Solution;
use crate::batch::simd::dispatch;
use crate::{Outcome, Result};
use position::{MAX_COLUMNS, Shape};
use table::{Table, UNKNOWN};

const NODES_BETWEEN_POLLS: u64 = 4096;

/// A position in which the mover has a safe move and cannot win at once. Does it score at least `target`?
#[derive(Clone, Copy, Default)]
struct Node {
    mover: u64,
    filled: u64,
    /// The opponent's.
    threats: u64,
    safe_moves: u64,
    empty_cells: i32,
    target: i32,
}

/// A node whose moves are being searched. Arrays go by a column's place in [`Shape::columns`].
#[derive(Clone, Copy, Default)]
struct Frame {
    node: Node,
    threats: [u64; MAX_COLUMNS],
    replies: [u64; MAX_COLUMNS],
    /// The move with the highest goes next; 0 is no move. The low bits hold the place, inverted.
    priorities: [u16; MAX_COLUMNS],
    place: usize,
    best: i32,
}

pub struct Solver {
    table: Table,
    frames: Vec<Frame>,
    height: usize,
    position: Option<Position>,
    root: Node,
    /// The node that the running probe visits next.
    next: Option<Node>,
    /// The root's score lies in `low..=high`, and `best_move` achieves `low`.
    low: i32,
    high: i32,
    best_move: u64,
}

impl Solver {
    pub fn new(table_bytes: u32) -> Result<Self> {
        let (table, frames, root) = (Table::new(table_bytes)?, vec![Frame::default(); 64], Node::default());
        Ok(Self { table, frames, height: 0, position: None, root, next: None, low: 0, high: 0, best_move: 0 })
    }

    pub fn forget(&mut self) {
        if self.position.take().is_some() {
            self.table.clear();
        }
    }

    /// The game must not be over.
    pub fn solve(&mut self, position: Position, max_nodes: u64, cancelled: &dyn Fn() -> bool) -> Solution {
        if self.position != Some(position) {
            self.start(position);
        }
        let (limit, mut nodes) = (if max_nodes == 0 { u64::MAX } else { max_nodes }, 0);
        while self.low < self.high && nodes < limit && !cancelled() {
            let budget = (limit - nodes).min(NODES_BETWEEN_POLLS);
            nodes += dispatch!(_ => self.probe(&position.shape, budget));
        }
        let best_move = self.best_move.trailing_zeros() / position.shape.stride;
        if self.low < self.high {
            return Solution { outcome: Outcome::NONE, value: 0, plies: 0, best_move, nodes };
        }
        let (score, empty_cells) = (self.low, self.root.empty_cells);
        let plies = match score {
            0 => 0,
            1.. => 2 * ((empty_cells + 1) / 2 - score) + 1,
            _ => 2 * (empty_cells / 2 + score) + 2,
        };
        Solution { outcome: Outcome::FOUND, value: score.signum(), plies: plies as u32, best_move, nodes }
    }

    fn start(&mut self, position: Position) {
        let Position { shape, mover, filled } = position;
        let empty_cells = position.empty_cells() as i32;
        let (playable, threats) = (shape.playable(filled), shape.threats(mover ^ filled, filled));
        let (wins, safe_moves) = (shape.threats(mover, filled) & playable, shape.safe_moves(filled, threats));
        let moves;
        (moves, self.low, self.high) = if wins != 0 {
            (wins, (empty_cells + 1) / 2, (empty_cells + 1) / 2)
        } else if safe_moves == 0 {
            (if playable & threats != 0 { playable & threats } else { playable }, -empty_cells / 2, -empty_cells / 2)
        } else {
            (safe_moves, -(empty_cells - 2) / 2, (empty_cells - 1) / 2)
        };
        self.best_move = shape.columns.iter().map(|column| column & moves).find(|&bit| bit != 0).unwrap_or(moves);
        self.root = Node { mover, filled, threats, safe_moves, empty_cells, target: 0 };
        (self.position, self.next, self.height) = (Some(position), None, 0);
    }

    /// A target far from 0 asks about a quick end, which is cheap, so probes close in from both sides.
    fn next_target(&self) -> i32 {
        let step = |bound: i32| (bound / 4).max(1);
        let target = if self.high >= -self.low { self.high + 1 - step(self.high) } else { self.low + step(-self.low) };
        target.clamp(self.low + 1, self.high)
    }

    /// Searches until the probe ends or the budget is spent. Returns the nodes visited.
    #[inline(always)]
    fn probe(&mut self, shape: &Shape, budget: u64) -> u64 {
        let mut node = self.next.take().unwrap_or_else(|| Node { target: self.next_target(), ..self.root });
        let mut height = self.height;
        for visited in 1..=budget {
            let mut pending = self.frames[height].open(node, shape, &self.table);
            // Hand scores up until some frame has another move to try.
            node = loop {
                let score = match pending {
                    Some(score) => score,
                    None => {
                        let frame = &mut self.frames[height];
                        if let Some(child) = frame.next_child(shape) {
                            height += 1;
                            break child;
                        }
                        self.table.put(
                            frame.node.mover.wrapping_add(frame.node.filled),
                            frame.best,
                            frame.is_cut_off(),
                        );
                        frame.best
                    }
                };
                if height == 0 {
                    self.end_probe(score, shape);
                    return visited;
                }
                height -= 1;
                let parent = &mut self.frames[height];
                (parent.best, pending) = (parent.best.max(-score), None);
            };
        }
        (self.next, self.height) = (Some(node), height);
        budget
    }

    fn end_probe(&mut self, score: i32, shape: &Shape) {
        let root = &self.frames[0];
        if score >= root.node.target {
            (self.low, self.best_move) = (score, root.node.safe_moves & shape.columns[root.place]);
        } else {
            self.high = score.max(self.low);
        }
        self.height = 0;
    }
}

impl Frame {
    #[inline(always)]
    fn is_cut_off(&self) -> bool {
        self.best >= self.node.target
    }

    /// Returns a bound that settles the node, or else gets its moves ready.
    #[inline(always)]
    fn open(&mut self, node: Node, shape: &Shape, table: &Table) -> Option<i32> {
        let Node { mover, filled, threats, safe_moves, empty_cells, target } = node;
        self.node = node;
        let (slowest_loss, quickest_win) = (-(empty_cells - 2) / 2, (empty_cells - 1) / 2);
        if slowest_loss >= target {
            return Some(slowest_loss);
        }
        if quickest_win < target {
            return Some(quickest_win);
        }
        if target >= 0
            && let Some(bound) = shape.claimeven_bound(mover, filled, threats, empty_cells)
            && bound < target
        {
            return Some(bound);
        }

        let mut winning = 0;
        for place in 0..MAX_COLUMNS {
            let stone = safe_moves & shape.columns[place];
            self.threats[place] = shape.threats(mover | stone, filled | stone);
            self.replies[place] = shape.safe_moves(filled | stone, self.threats[place]);
            winning |= if self.replies[place] == 0 { stone } else { 0 };
        }
        if winning != 0 {
            self.place = shape.columns.iter().position(|column| column & winning != 0).unwrap_or(0);
            return Some(quickest_win);
        }
        let next_quickest_win = (empty_cells - 3) / 2;
        if next_quickest_win < target {
            return Some(next_quickest_win);
        }

        let child_key = (mover ^ filled).wrapping_add(filled);
        let (mut best, mut cut) = (-UNKNOWN, -UNKNOWN << 3);
        for place in 0..MAX_COLUMNS {
            let stone = safe_moves & shape.columns[place];
            let (least, most) = table.bounds(child_key.wrapping_add(stone));
            let (is_move, falls_short) = (stone != 0, -least < target);
            cut = cut.max(if is_move { -most << 3 | place as i32 } else { cut });
            best = best.max(if is_move & falls_short { -least } else { best });
            let priority = (self.threats[place].count_ones() as u16 + 1) << 3 | (7 - place as u16);
            self.priorities[place] = if is_move & !falls_short { priority } else { 0 };
        }
        if cut >> 3 >= target {
            self.place = (cut & 7) as usize;
            return Some(cut >> 3);
        }
        self.best = best;
        None
    }

    #[inline(always)]
    fn next_child(&mut self, shape: &Shape) -> Option<Node> {
        if self.is_cut_off() {
            return None;
        }
        let priority = self.priorities.into_iter().fold(0, u16::max);
        if priority == 0 {
            return None;
        }
        self.priorities = self.priorities.map(|other| if other == priority { 0 } else { other });
        self.place = usize::from(!priority & 7);
        let Node { mover, filled, safe_moves, empty_cells, target, .. } = self.node;
        Some(Node {
            mover: mover ^ filled,
            filled: filled | safe_moves & shape.columns[self.place],
            threats: self.threats[self.place],
            safe_moves: self.replies[self.place],
            empty_cells: empty_cells - 1,
            target: 1 - target,
        })
    }
}
