//! k in a row. Every run of k cells is a window that counts each player's stones, so a move updates the result and
//! the evaluation by touching only the windows through its cell.

use super::{BuiltIn, check_cells, impossible};
use crate::batch::sort::CompactSort;
use crate::error::check_count;
use crate::search::connect_four::Position;
use crate::search::rules::{LOSS, MAX_SCORE, Rules, Turn, WIN, mix};
use crate::{Error, Result};

/// The greatest width or height of a k-in-a-row board.
pub const MAX_BOARD_SIDE: u32 = 19;

/// What a window's counts come to, or the sum of that over the board.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// For the first player.
    score: i32,
    /// Windows that each player has filled.
    lines: [u16; 2],
}

/// What one more stone does to a window.
#[derive(Clone, Copy, Default)]
struct Gain {
    score: i32,
    /// For ordering: the stone's worth to both players, with the two top bits for a win and a block.
    urgency: u32,
}
const WINS: u32 = 1 << 31;
const BLOCKS: u32 = 1 << 30;

pub struct InARow {
    width: usize,
    height: usize,
    k: usize,
    gravity: bool,
    /// 0 for empty, or 1 + the player. Row 0 is the bottom.
    cells: Vec<u8>,
    column_heights: Vec<u8>,
    /// The first player's stones in each window, plus `k + 1` times the second's.
    windows: Vec<u16>,
    windows_through: Vec<Vec<u16>>,
    /// By the player who moves, then by the window's counts.
    gains: [Vec<Gain>; 2],
    /// Every move, from the centre outwards.
    central_first: Vec<u32>,
    tally: Tally,
    stones: usize,
    hash: u64,
}

impl InARow {
    pub fn new(width: u32, height: u32, k: u32, gravity: bool) -> Result<Self> {
        check_count("width", width, 1, MAX_BOARD_SIDE)?;
        check_count("height", height, 1, MAX_BOARD_SIDE)?;
        check_count("k", k, 1, MAX_BOARD_SIDE)?;
        if k > width.max(height) {
            return Err(Error::invalid("k", format_args!("is {k}, but no such line fits {width} by {height} cells")));
        }
        let off_centre = |at: u32, side: u32| (2 * at + 1).abs_diff(side).pow(2);
        let mut central_first: Vec<u32> = (0..if gravity { width } else { width * height }).collect();
        central_first.sort_compact_by_key(|&at| (off_centre(at % width, width) + off_centre(at / width, height), at));

        let (width, height, k) = (width as usize, height as usize, k as usize);
        let mut game = Self {
            width,
            height,
            k,
            gravity,
            cells: vec![0; width * height],
            column_heights: vec![0; width],
            windows: Vec::new(),
            windows_through: vec![Vec::new(); width * height],
            gains: [0, 1].map(|player| gains(k, player)),
            central_first,
            tally: Tally::default(),
            stones: 0,
            hash: 0,
        };
        for (first, step) in runs(width, height, k) {
            (0..k).for_each(|index| game.windows_through[first + index * step].push(game.windows.len() as u16));
            game.windows.push(0);
        }
        Ok(game)
    }

    #[inline]
    fn cell_of(&self, chosen: u32) -> usize {
        let chosen = chosen as usize;
        if self.gravity { usize::from(self.column_heights[chosen]) * self.width + chosen } else { chosen }
    }

    #[inline]
    fn is_open(&self, chosen: u32) -> bool {
        self.cells.get(self.cell_of(chosen)) == Some(&0)
    }

    /// What a player's stone adds to a window's counts.
    #[inline]
    fn unit(&self, player: usize) -> u16 {
        if player == 0 { 1 } else { self.k as u16 + 1 }
    }

    fn lines_through(&self, cell: usize) -> usize {
        let full = [0, 1].map(|player| self.k as u16 * self.unit(player));
        self.windows_through[cell].iter().filter(|&&window| full.contains(&self.windows[usize::from(window)])).count()
    }

    #[inline]
    fn put(&mut self, cell: usize, player: usize) {
        let (unit, gains, windows) = (self.unit(player), &self.gains[player][..], &mut self.windows[..]);
        let (mut score, mut lines) = (0, 0);
        for &window in &self.windows_through[cell] {
            let counts = &mut windows[usize::from(window)];
            let gain = gains[usize::from(*counts)];
            (score, lines) = (score + gain.score, lines + (gain.urgency >> 31) as u16);
            *counts += unit;
        }
        self.tally.score += score;
        self.tally.lines[player] += lines;
        self.cells[cell] = player as u8 + 1;
        self.stones += 1;
        self.hash ^= mix((2 * cell + player + 1) as u64);
    }

    #[inline]
    fn take(&mut self, cell: usize, player: usize) {
        let (unit, gains, windows) = (self.unit(player), &self.gains[player][..], &mut self.windows[..]);
        let mut score = 0;
        for &window in &self.windows_through[cell] {
            let counts = &mut windows[usize::from(window)];
            *counts -= unit;
            score += gains[usize::from(*counts)].score;
        }
        // Nobody had a line before the last move.
        self.tally = Tally { score: self.tally.score - score, lines: [0; 2] };
        self.cells[cell] = 0;
        self.stones -= 1;
        self.hash ^= mix((2 * cell + player + 1) as u64);
    }
}

/// The first cell and the step of every run of k cells.
fn runs(width: usize, height: usize, k: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..width * height).flat_map(move |cell| {
        let (x, y) = (cell % width, cell / width);
        let (left, right, up) = (x + 1 >= k, x + k <= width, y + k <= height);
        let directions = [(right, 1), (up, width), (right && up, width + 1), (left && up, width - 1)];
        directions.into_iter().filter(|direction| direction.0).map(move |(_, step)| (cell, step))
    })
}

/// A window that one player alone has entered is worth four times as much with each stone, over its last five.
fn gains(k: usize, player: usize) -> Vec<Gain> {
    let worth = |own: usize, other: usize| match (own, other) {
        (1.., 0) => 1 << (2 * (own - 1).saturating_sub(k.saturating_sub(5))),
        _ => 0,
    };
    let gain = |counts: usize| {
        let counts = [counts % (k + 1), counts / (k + 1)];
        let (own, other) = (counts[player], counts[1 - player]);
        let score: i32 = worth(own + 1, other) - worth(own, other) + worth(other, own) - worth(other, own + 1);
        let wins = if own + 1 == k && other == 0 { WINS } else { 0 };
        let blocks = if other + 1 == k && own == 0 { BLOCKS } else { 0 };
        let urgency = (2 * worth(own + 1, other) + worth(other + 1, own)) as u32 | wins | blocks;
        Gain { score: if player == 0 { score } else { -score }, urgency }
    };
    (0..(k + 1) * (k + 1)).map(gain).collect()
}

impl Rules for InARow {
    fn turn(&self) -> Turn {
        let is_over = self.tally.lines != [0; 2] || self.stones == self.cells.len();
        if is_over { Turn::Over } else { Turn::Player(self.next_player()) }
    }

    fn moves(&self, moves: &mut Vec<u32>) {
        moves.extend(self.central_first.iter().filter(|&&chosen| self.is_open(chosen)));
    }

    fn ordered_moves(&self, depth: u32, moves: &mut Vec<u32>) -> bool {
        const PLACE_BITS: u32 = 9;
        const LAST_PLACE: u32 = (1 << PLACE_BITS) - 1;
        let gains = &self.gains[self.stones % 2];
        let (mut block, mut has_idle_move) = (None, false);
        for (place, &chosen) in (0..).zip(&self.central_first).filter(|&(_, &chosen)| self.is_open(chosen)) {
            let (mut flags, mut sum) = (0, 0u32);
            for &window in &self.windows_through[self.cell_of(chosen)] {
                let urgency = gains[usize::from(self.windows[usize::from(window)])].urgency;
                (flags, sum) = (flags | urgency, sum.wrapping_add(urgency));
            }
            if flags & WINS != 0 {
                moves.clear();
                moves.push(chosen);
                return true;
            }
            if flags & BLOCKS != 0 && depth > 1 {
                block = Some(chosen);
            }
            // Cells that no line can use any more are all alike.
            if flags != 0 || self.gravity || !std::mem::replace(&mut has_idle_move, true) {
                moves.push(!(sum << PLACE_BITS) & !LAST_PLACE | place);
            }
        }
        if let Some(block) = block {
            moves.clear();
            moves.push(block);
        } else {
            moves.sort_unstable();
            moves.iter_mut().for_each(|key| *key = self.central_first[(*key & LAST_PLACE) as usize]);
        }
        true
    }

    fn play(&mut self, chosen: u32) {
        self.put(self.cell_of(chosen), self.stones % 2);
        if self.gravity {
            self.column_heights[chosen as usize] += 1;
        }
    }

    fn undo(&mut self, chosen: u32) {
        if self.gravity {
            self.column_heights[chosen as usize] -= 1;
        }
        self.take(self.cell_of(chosen), 1 - self.stones % 2);
    }

    fn score(&self, player: u32) -> i32 {
        let score = match self.tally.lines {
            [0, 0] => self.tally.score.clamp(-MAX_SCORE, MAX_SCORE),
            [_, 0] => WIN,
            _ => LOSS,
        };
        if player == 0 { score } else { -score }
    }

    fn hash(&self) -> Option<u64> {
        Some(self.hash)
    }
}

impl BuiltIn for InARow {
    fn size(&self) -> (u32, u32) {
        (self.width as u32, self.height as u32)
    }

    fn cell(&self, cell: usize) -> u8 {
        self.cells[cell]
    }

    fn move_cells(&self, chosen: u32, add: &mut dyn FnMut(u32)) {
        add(self.cell_of(chosen) as u32);
    }

    fn winning_line(&self, add: &mut dyn FnMut(u32)) {
        (0..self.cells.len()).filter(|&cell| self.lines_through(cell) > 0).for_each(|cell| add(cell as u32));
    }

    fn set_up(&mut self, cells: &[u8], player: u32) -> Result {
        check_cells(cells, 2)?;
        let mut game = Self::new(self.width as u32, self.height as u32, self.k as u32, self.gravity)?;
        for (cell, &owner) in cells.iter().enumerate().filter(|(_, owner)| **owner != 0) {
            if self.gravity && game.cell_of((cell % self.width) as u32) != cell {
                return Err(Error::invalid_item("cells", cell, "floats above an empty cell"));
            }
            game.column_heights[cell % self.width] += u8::from(self.gravity);
            game.put(cell, usize::from(owner) - 1);
        }
        let [first, second] = [1, 2].map(|owner| cells.iter().filter(|&&other| other == owner).count());
        if first != second + player as usize {
            return impossible(format_args!("player {player} is not next after {first} and {second} stones"));
        }
        let (lines, last_mover) = (game.tally.lines, 1 - player as usize);
        let is_on_top = |cell: usize| !self.gravity || cells.get(cell + self.width).is_none_or(|&above| above == 0);
        let could_be_last = |cell: usize| is_on_top(cell) && game.lines_through(cell) == usize::from(lines[last_mover]);
        if lines[1 - last_mover] > 0 || (lines[last_mover] > 0 && !(0..cells.len()).any(could_be_last)) {
            return impossible("play went on after a line was made");
        }
        *self = game;
        Ok(())
    }

    fn reset(&mut self) {
        self.cells.fill(0);
        self.column_heights.fill(0);
        self.windows.fill(0);
        (self.tally, self.stones, self.hash) = (Tally::default(), 0, 0);
    }

    fn next_player(&self) -> u32 {
        self.stones as u32 % 2
    }

    fn why_illegal(&self, chosen: u32) -> String {
        let count = self.central_first.len();
        match (self.gravity, (chosen as usize) < count) {
            (true, true) => "that column is full".into(),
            (false, true) => "that cell is taken".into(),
            (true, false) => format!("the last column is {}", count - 1),
            (false, false) => format!("the last cell is {}", count - 1),
        }
    }

    fn as_connect_four(&self) -> Option<Position> {
        let mover = self.next_player() as u8 + 1;
        (self.gravity && self.k == 4).then(|| Position::new(self.width, self.height, &self.cells, mover))?
    }
}
