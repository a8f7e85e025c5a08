//! Reversi on bitboards. A move is a cell, or a pass when the player has no other.

use super::{BuiltIn, cells_holding, check_cells, impossible, members, shifted};
use crate::Result;
use crate::search::rules::{Rules, Turn, WIN, mix};

/// The move of a Reversi player who can place no disc.
pub const REVERSI_PASS: u32 = 64;

const DIRECTIONS: [(i32, i32); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
const OPENING: [u64; 2] = [1 << 28 | 1 << 35, 1 << 27 | 1 << 36];
const CORNERS: u64 = 0x8100_0000_0000_0081;
const BESIDE_CORNERS: u64 = 0x42C3_0000_0000_C342;

#[derive(Clone, Copy)]
struct Position {
    discs: [u64; 2],
    player: usize,
    placements: u64,
}

impl Position {
    fn new(discs: [u64; 2], player: usize) -> Self {
        Self { discs, player, placements: placements(discs[player], discs[1 - player]) }
    }

    fn waiting_placements(&self) -> u64 {
        placements(self.discs[1 - self.player], self.discs[self.player])
    }

    fn flips(&self, chosen: u32) -> u64 {
        let (own, other) = (self.discs[self.player], self.discs[1 - self.player]);
        DIRECTIONS.iter().fold(0, |flips, &direction| {
            let run = run_from(1 << chosen, other, direction);
            if shifted(run, direction) & own != 0 { flips | run } else { flips }
        })
    }
}

/// The unbroken runs of `discs` that begin one step from `starts`.
#[inline]
fn run_from(starts: u64, discs: u64, direction: (i32, i32)) -> u64 {
    (0..5).fold(shifted(starts, direction) & discs, |run, _| run | shifted(run, direction) & discs)
}

fn placements(own: u64, other: u64) -> u64 {
    DIRECTIONS.iter().fold(0, |ends, &way| ends | shifted(run_from(own, other, way), way)) & !(own | other)
}

pub struct Reversi {
    now: Position,
    earlier: Vec<Position>,
}

impl Reversi {
    pub fn new() -> Self {
        Self { now: Position::new(OPENING, 0), earlier: Vec::new() }
    }
}

impl Rules for Reversi {
    fn turn(&self) -> Turn {
        let is_over = self.now.placements == 0 && self.now.waiting_placements() == 0;
        if is_over { Turn::Over } else { Turn::Player(self.next_player()) }
    }

    fn moves(&self, moves: &mut Vec<u32>) {
        if self.now.placements == 0 {
            moves.push(REVERSI_PASS);
        }
        for cells in [CORNERS, !(CORNERS | BESIDE_CORNERS), BESIDE_CORNERS] {
            moves.extend(members(self.now.placements & cells));
        }
    }

    fn play(&mut self, chosen: u32) {
        let Position { mut discs, player, .. } = self.now;
        if chosen != REVERSI_PASS {
            let flips = self.now.flips(chosen);
            discs[player] |= flips | 1 << chosen;
            discs[1 - player] ^= flips;
        }
        self.earlier.push(std::mem::replace(&mut self.now, Position::new(discs, 1 - player)));
    }

    fn undo(&mut self, _: u32) {
        self.now = self.earlier.pop().unwrap_or(self.now);
    }

    /// Corners and freedom to move matter until late in the game, and only then the discs.
    fn score(&self, player: u32) -> i32 {
        let (own, other) = (self.now.discs[self.now.player], self.now.discs[1 - self.now.player]);
        let lead = |cells: u64| (own & cells).count_ones() as i32 - (other & cells).count_ones() as i32;
        let (empty, replies) = (!(own | other), self.now.waiting_placements());
        let score = if self.now.placements | replies == 0 {
            WIN * lead(!0).signum()
        } else {
            let around = |cells: u64| DIRECTIONS.iter().fold(0, |around, &way| around | shifted(cells, way));
            let freedom = self.now.placements.count_ones() as i32 - replies.count_ones() as i32;
            let lateness = (16 - empty.count_ones() as i32).max(0);
            let exposure = 30 * lead(around(CORNERS & empty)) + 4 * lead(around(empty));
            120 * lead(CORNERS) + 10 * freedom + lateness * lead(!0) - exposure
        };
        if player == self.next_player() { score } else { -score }
    }

    fn hash(&self) -> Option<u64> {
        Some(mix(mix(self.now.discs[0]) ^ self.now.discs[1]) ^ self.now.player as u64)
    }
}

impl BuiltIn for Reversi {
    fn size(&self) -> (u32, u32) {
        (8, 8)
    }

    fn cell(&self, cell: usize) -> u8 {
        ((self.now.discs[0] >> cell & 1) + 2 * (self.now.discs[1] >> cell & 1)) as u8
    }

    fn move_cells(&self, chosen: u32, add: &mut dyn FnMut(u32)) {
        if chosen != REVERSI_PASS {
            add(chosen);
            members(self.now.flips(chosen)).for_each(add);
        }
    }

    fn set_up(&mut self, cells: &[u8], player: u32) -> Result {
        check_cells(cells, 2)?;
        if let Some(cell) = members(cells_holding(cells, 0) & (OPENING[0] | OPENING[1])).next() {
            return impossible(format_args!("the centre cell {cell} is empty"));
        }
        self.now = Position::new([1, 2].map(|owner| cells_holding(cells, owner)), player as usize);
        self.earlier.clear();
        Ok(())
    }

    fn reset(&mut self) {
        self.now = Position::new(OPENING, 0);
        self.earlier.clear();
    }

    fn next_player(&self) -> u32 {
        self.now.player as u32
    }

    fn why_illegal(&self, chosen: u32) -> String {
        match chosen {
            _ if self.now.placements == 0 => "the player must pass, with move 64",
            REVERSI_PASS => "a player who can place a disc may not pass",
            65.. => "the last cell is 63",
            _ if self.cell(chosen as usize) != 0 => "that cell is taken",
            _ => "a disc there would flip none",
        }
        .into()
    }
}
