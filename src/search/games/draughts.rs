//! English draughts on bitboards. Captures are forced, and a chain of jumps is one move.
//!
//! A move holds its first cell in 6 bits and its number of jumps in 4, then 2 bits for the direction of each step.

use super::{BuiltIn, cells_holding, check_cells, impossible, members, shifted};
use crate::search::rules::{LOSS, Rules, Turn, WIN, mix};
use crate::{Error, Result};

/// The first player's men go the first two ways, and the second's the last two.
const DIRECTIONS: [(i32, i32); 4] = [(-1, 1), (1, 1), (-1, -1), (1, -1)];
const DARK_CELLS: u64 = 0xAA55_AA55_AA55_AA55;
const CROWNING_ROWS: [u64; 2] = [0xFF << 56, 0xFF];
const ONE_JUMP: u32 = 1 << 6;
const FIRST_STEP_BIT: u32 = 10;
/// Forty moves each, with no capture and no move of a man, are a draw.
const IDLE_PLIES_TO_DRAW: u32 = 80;

#[derive(Clone, Copy)]
struct Position {
    pieces: [u64; 2],
    kings: u64,
    player: usize,
    idle_plies: u32,
}

const OPENING: Position =
    Position { pieces: [DARK_CELLS & !0 >> 40, DARK_CELLS & !0 << 40], kings: 0, player: 0, idle_plies: 0 };

fn jump_count(chosen: u32) -> u32 {
    chosen >> 6 & 15
}

/// For each step of a move, the cell jumped over, if any, and the cell reached, both as sets.
fn steps(chosen: u32) -> impl Iterator<Item = (u64, u64)> {
    (0..jump_count(chosen).max(1)).scan(1 << (chosen & 63), move |at, step| {
        let direction = DIRECTIONS[(chosen >> (FIRST_STEP_BIT + 2 * step) & 3) as usize];
        let next = shifted(*at, direction);
        let step = if jump_count(chosen) == 0 { (0, next) } else { (next, shifted(next, direction)) };
        *at = step.1;
        Some(step)
    })
}

impl Position {
    fn empty(&self) -> u64 {
        !(self.pieces[0] | self.pieces[1])
    }

    /// The mover's pieces that may go this way.
    fn facing(&self, way: usize) -> u64 {
        self.pieces[self.player] & if way / 2 == self.player { !0 } else { self.kings }
    }

    fn steppers(&self, way: usize) -> u64 {
        self.facing(way) & shifted(self.empty(), DIRECTIONS[3 - way])
    }

    fn jumpers(&self) -> u64 {
        (0..4).fold(0, |jumpers, way| {
            let back = DIRECTIONS[3 - way];
            jumpers | self.facing(way) & shifted(self.pieces[1 - self.player] & shifted(self.empty(), back), back)
        })
    }

    fn can_move(&self) -> bool {
        (0..4).any(|way| self.steppers(way) != 0) || self.jumpers() != 0
    }

    /// Adds every way to finish the chain `so_far`. The board has room for nine jumps at most.
    fn add_jumps(&self, so_far: u32, at: u64, targets: u64, moves: &mut Vec<u32>) {
        let (from, count_before) = (1 << (so_far & 63), moves.len());
        for way in (0..4).filter(|&way| self.facing(way) & from != 0) {
            let over = shifted(at, DIRECTIONS[way]) & targets;
            let to = shifted(over, DIRECTIONS[way]) & (self.empty() | from);
            if to != 0 {
                let longer = (so_far + ONE_JUMP) | (way as u32) << (FIRST_STEP_BIT + 2 * jump_count(so_far));
                self.add_jumps(longer, to, targets ^ over, moves);
            }
        }
        if moves.len() == count_before {
            moves.push(so_far);
        }
    }

    fn worth(&self, player: usize) -> i32 {
        const CENTRE: u64 = 0x0000_3C3C_3C3C_0000;
        let count = |cells: u64| (self.pieces[player] & cells).count_ones() as i32;
        let (men, far_half) = (!self.kings, [!0 << 32, !0 >> 32][player]);
        let guards = count(men & CROWNING_ROWS[1 - player]);
        100 * count(men) + 140 * count(self.kings) + 6 * count(men & far_half) + 5 * guards + 4 * count(CENTRE)
    }

    /// How far, in all, a player's kings are from the nearest enemy.
    fn pursuit(&self, player: usize) -> i32 {
        let distance = |a: u32, b: u32| (a % 8).abs_diff(b % 8).max((a / 8).abs_diff(b / 8)) as i32;
        let nearest = |king| members(self.pieces[1 - player]).map(|enemy| distance(king, enemy)).min();
        members(self.pieces[player] & self.kings).filter_map(nearest).sum()
    }
}

pub struct Draughts {
    now: Position,
    earlier: Vec<Position>,
}

impl Draughts {
    pub fn new() -> Self {
        Self { now: OPENING, earlier: Vec::new() }
    }
}

impl Rules for Draughts {
    fn turn(&self) -> Turn {
        let goes_on = self.now.can_move() && self.now.idle_plies < IDLE_PLIES_TO_DRAW;
        if goes_on { Turn::Player(self.next_player()) } else { Turn::Over }
    }

    fn moves(&self, moves: &mut Vec<u32>) {
        let (now, jumpers) = (&self.now, self.now.jumpers());
        members(jumpers).for_each(|from| now.add_jumps(from, 1 << from, now.pieces[1 - now.player], moves));
        if jumpers == 0 {
            for way in 0..4 {
                moves.extend(members(now.steppers(way)).map(|from| from | (way as u32) << FIRST_STEP_BIT));
            }
        }
    }

    fn play(&mut self, chosen: u32) {
        self.earlier.push(self.now);
        let (now, from) = (&mut self.now, 1 << (chosen & 63));
        let (captured, to) = steps(chosen).fold((0, from), |(captured, _), (over, to)| (captured | over, to));
        let is_king = now.kings & from != 0;
        now.pieces[now.player] ^= from ^ to;
        now.pieces[1 - now.player] ^= captured;
        now.kings = now.kings & !(from | captured) | if is_king { to } else { to & CROWNING_ROWS[now.player] };
        now.idle_plies = if is_king && captured == 0 { now.idle_plies + 1 } else { 0 };
        now.player = 1 - now.player;
    }

    fn undo(&mut self, _: u32) {
        self.now = self.earlier.pop().unwrap_or(self.now);
    }

    /// The side that is ahead gains by trading pieces and by closing in.
    fn score(&self, player: u32) -> i32 {
        let (now, player) = (&self.now, player as usize);
        if !now.can_move() {
            return if player == now.player { LOSS } else { WIN };
        }
        if now.idle_plies >= IDLE_PLIES_TO_DRAW {
            return 0;
        }
        let lead = now.worth(player) - now.worth(1 - player);
        let pursuit = match lead {
            50.. => now.pursuit(player),
            ..=-50 => -now.pursuit(1 - player),
            _ => 0,
        };
        lead * 64 / (40 + (!now.empty()).count_ones() as i32) - 3 * pursuit
    }

    fn hash(&self) -> Option<u64> {
        // Pieces stand on dark cells only, so the light ones have room for the kings.
        let Position { pieces, kings, player, idle_plies } = self.now;
        Some(mix(mix(pieces[0] | kings.swap_bytes()) ^ pieces[1]) ^ (u64::from(idle_plies) << 1 | player as u64))
    }
}

impl BuiltIn for Draughts {
    fn size(&self) -> (u32, u32) {
        (8, 8)
    }

    fn cell(&self, cell: usize) -> u8 {
        let holds = |set: u64| (set >> cell & 1) as u8;
        holds(self.now.pieces[0]) + 2 * holds(self.now.pieces[1]) + 2 * holds(self.now.kings)
    }

    fn move_cells(&self, chosen: u32, add: &mut dyn FnMut(u32)) {
        add(chosen & 63);
        steps(chosen).for_each(|(_, to)| add(to.trailing_zeros()));
    }

    fn set_up(&mut self, cells: &[u8], player: u32) -> Result {
        check_cells(cells, 4)?;
        let [men, kings] = [[1, 2], [3, 4]].map(|values| values.map(|value| cells_holding(cells, value)));
        let (pieces, player) = ([men[0] | kings[0], men[1] | kings[1]], player as usize);
        for (misplaced, reason) in [
            ((pieces[0] | pieces[1]) & !DARK_CELLS, "is a piece on a light cell"),
            (men[0] & CROWNING_ROWS[0] | men[1] & CROWNING_ROWS[1], "is a man on the row that crowns it"),
        ] {
            if let Some(cell) = members(misplaced).next() {
                return Err(Error::invalid_item("cells", cell as usize, reason));
            }
        }
        if pieces.iter().any(|set| set.count_ones() > 12) {
            return impossible("a player has more than 12 pieces");
        }
        if pieces[1 - player] == 0 {
            return impossible("the player who moved last has no piece");
        }
        self.now = Position { pieces, kings: kings[0] | kings[1], player, idle_plies: 0 };
        self.earlier.clear();
        Ok(())
    }

    fn reset(&mut self) {
        self.now = OPENING;
        self.earlier.clear();
    }

    fn next_player(&self) -> u32 {
        self.now.player as u32
    }

    fn why_illegal(&self, _: u32) -> String {
        let reason = if self.now.jumpers() != 0 { "a capture is forced" } else { "no piece can make that move" };
        format!("{reason}: take one from the list of legal moves")
    }
}
