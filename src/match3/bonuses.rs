//! What bonuses strike, alone and in pairs.

use super::engine::Engine;
use super::state::Piece;
use super::{Bonus, EventKind, MAX_COLORS, MAX_SIDE};

const ALL: usize = MAX_SIDE as usize;

impl Engine {
    #[inline(never)]
    pub(super) fn trigger(&mut self, piece: Piece, at: usize) {
        self.emit_at(EventKind::Triggered, piece, at, 0);
        match piece.bonus {
            Bonus::None => {}
            Bonus::Row => self.blast(at, ALL, 0),
            Bonus::Column => self.blast(at, 0, ALL),
            Bonus::Bomb => self.blast(at, self.rules.bomb_radius as usize, self.rules.bomb_radius as usize),
            Bonus::ColorBomb => {
                let mut counts = [0u32; MAX_COLORS as usize + 1];
                self.state.keys.iter().for_each(|&key| counts[usize::from(key)] += 1);
                let commonest = (1..=MAX_COLORS as u8).rev().max_by_key(|&key| counts[usize::from(key)]);
                self.strike_color(commonest.unwrap_or(1), Bonus::None);
            }
        }
    }

    /// Sets off the pair that has just been swapped, with the player's piece at `b`. Without combos, a colour
    /// bomb takes only its partner's colour, and every other bonus goes off as it would in a blast.
    pub(super) fn combine(&mut self, a: usize, b: usize) {
        let mut pair = [self.state.piece(a), self.state.piece(b)];
        let combos = self.rules.combos;
        if !combos && pair[0].bonus == pair[1].bonus {
            self.strike(a);
            return self.strike(b);
        }
        for (at, piece) in [(a, pair[0]), (b, pair[1])] {
            if piece.bonus == Bonus::ColorBomb || combos && piece.bonus != Bonus::None {
                // Its own effect gives way to the pair's.
                self.emit_at(EventKind::Triggered, piece, at, 0);
                self.state.put(at, Piece { bonus: Bonus::None, ..piece });
            }
            self.strike(at);
        }
        if pair[0].bonus as u32 > pair[1].bonus as u32 {
            pair.reverse();
        }
        let radius = self.rules.bomb_radius as usize;
        match pair.map(|piece| piece.bonus) {
            [Bonus::ColorBomb, _] => self.blast(b, ALL, ALL),
            [other, Bonus::ColorBomb] => self.strike_color(pair[0].key, if combos { other } else { Bonus::None }),
            [Bonus::Bomb, _] => self.blast(b, 2 * radius, 2 * radius),
            [_, other] => {
                let thickness = if other == Bonus::Bomb { radius } else { 0 };
                self.blast(b, ALL, thickness);
                self.blast(b, thickness, ALL);
            }
        }
    }

    fn blast(&mut self, at: usize, across: usize, down: usize) {
        let cell = self.state.cell(at);
        let (x, y) = (cell.x as usize, cell.y as usize);
        for y in y.saturating_sub(down)..self.state.height.min(y + down + 1) {
            for x in x.saturating_sub(across)..self.state.width.min(x + across + 1) {
                self.strike(self.state.at(x, y));
            }
        }
    }

    /// Strikes every piece of a colour, and gives the plain ones a bonus to set off. Lines take turns in direction.
    fn strike_color(&mut self, key: u8, mut bonus: Bonus) {
        for at in self.state.span() {
            if self.state.keys[at] == key {
                let (piece, already_struck) = (self.state.piece(at), self.struck.len());
                self.strike(at);
                if piece.bonus == Bonus::None && self.struck.len() > already_struck {
                    self.state.put(at, Piece { bonus, ..piece });
                    bonus = match bonus {
                        Bonus::Row => Bonus::Column,
                        Bonus::Column => Bonus::Row,
                        other => other,
                    };
                }
            }
        }
    }
}
