//! A board's save: its rules, its position and its random state, without the undo history.

use super::state::{Piece, State};
use super::{Board, Bonus, Goal, Level, Rules, Square};
use crate::batch::memory::TryVec;
use crate::random::Random;
use crate::save::{Format, List};
use crate::{NO_ID, Result};

const FORMAT: Format = Format { tag: *b"MAT3", name: "match-3 board", version: 1 };

type Body = ([u32; 4], Rules, List<Square>, List<u32>, List<Goal>, Random, u64);

impl Board {
    /// The board, as bytes that load on any machine and play on alike.
    pub fn save(&self) -> Result<Vec<u8>> {
        let (state, mut squares) = (&self.engine.state, Vec::new());
        // Adding 1 turns NO_ID into 0, which takes one byte.
        self.squares().try_for_each(|square| squares.try_push(offset(square, 1)))?;
        let counts = [state.width as u32, state.height as u32, state.moves, state.next_id];
        let weights = self.engine.palette.weights.clone();
        let body: Body = (
            counts,
            self.engine.rules,
            List(squares),
            List(weights),
            List(state.goals.clone()),
            state.random.clone(),
            state.score,
        );
        FORMAT.write(&body)
    }

    /// Makes a board from what [`Board::save`] gave.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let ([width, height, moves, next_id], rules, List(mut layout), List(weights), List(goals), random, score): Body =
            FORMAT.read(bytes)?;
        layout.iter_mut().for_each(|square| *square = offset(*square, u32::MAX));
        Level { layout: &layout, weights: &weights, goals: &goals }
            .check(width, height, &rules)
            .map_err(|error| FORMAT.blame(error))?;
        let mut state = State::new(width as usize, height as usize, random)?;
        (state.goals, state.score, state.moves, state.next_id) = (goals, score, moves, next_id);
        for (index, square) in layout.iter().enumerate() {
            let has_color = square.takes_piece() && square.bonus != Bonus::ColorBomb;
            if (square.piece != NO_ID) != square.takes_piece() || (square.color != NO_ID) != has_color {
                return Err(FORMAT.damaged("a piece does not suit its cell"));
            }
            let at = state.at(index % state.width, index / state.width);
            state.set_ground(at, square);
            state.put(at, Piece { id: square.piece, key: square.color.wrapping_add(1) as u8, bonus: square.bonus });
        }
        if layout.is_empty() || state.has_match() || next_id == NO_ID {
            return Err(FORMAT.damaged("it is not a board at rest"));
        }
        Self::assemble(state, rules, &weights)
    }
}

fn offset(square: Square, by: u32) -> Square {
    Square { piece: square.piece.wrapping_add(by), color: square.color.wrapping_add(by), ..square }
}
