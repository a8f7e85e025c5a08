//! A board's save: its rules, its position and its random state, without the undo history.

use super::engine::Engine;
use super::state::{Piece, State};
use super::{Board, Bonus, Goal, GoalKind, Level, Rules, Square};
use crate::random::Random;
use crate::save::{Body, Format, List, saved_as};
use crate::{NO_ID, Result};
use serde::{Deserialize, Serialize};

const FORMAT: Format = Format { tag: *b"MAT3", name: "match-3 board" };

saved_as! { enum BonusV1 for Bonus { None, Row, Column, Bomb, ColorBomb } }
saved_as! { struct SquareV1 for Square { piece: u32, color: u32, bonus: BonusV1, blocker: u32, ice: u32, hole: u32 } }
saved_as! { enum GoalKindV1 for GoalKind { Score, Color, Blockers, Ice } }
saved_as! { struct GoalV1 for Goal { kind: GoalKindV1, color: u32, target: u32, progress: u32 } }
saved_as! { struct RandomV1 for Random { state: u64, increment: u64 } }
saved_as! {
    struct RulesV1 for Rules {
        colors: u32, move_limit: u32, line_bonuses: bool, bombs: bool, color_bombs: bool, combos: bool,
        bomb_radius: u32, piece_score: u32, bonus_score: u32, layer_score: u32, cascade_percent: u32,
        auto_shuffle: bool, max_waves: u32, undo_depth: u32,
    }
}

/// The width, height, moves played and next id; the rules; the squares; the colours' weights; the goals; the random
/// state; and the score.
#[derive(Serialize, Deserialize)]
struct BoardV1([u32; 4], RulesV1, List<SquareV1>, List<u32>, List<GoalV1>, RandomV1, u64);

impl Body<'_> for BoardV1 {}

impl Board {
    /// The board, as bytes that load on any machine and play on alike.
    pub fn save(&self) -> Result<Vec<u8>> {
        self.save_position(&self.engine.state)
    }

    pub(super) fn save_position(&self, state: &State) -> Result<Vec<u8>> {
        let Engine { rules, palette, .. } = &self.engine;
        // Adding 1 turns NO_ID into 0, which takes one byte.
        let squares = List::of(state.squares().map(|square| offset(square, 1)))?;
        let counts = [state.width as u32, state.height as u32, state.moves, state.next_id];
        let (weights, goals) = (List(palette.weights.clone()), List::of(state.goals.iter().copied())?);
        let random = state.random.clone().into();
        FORMAT.write(&BoardV1(counts, (*rules).into(), squares, weights, goals, random, state.score))
    }

    /// Makes a board from what [`Board::save`] gave.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let BoardV1([width, height, moves, next_id], rules, squares, List(weights), goals, random, score) =
            FORMAT.read(bytes)?;
        let List(layout) = List::of(squares.0.into_iter().map(|square| offset(square.into(), u32::MAX)))?;
        let (rules, goals) = (rules.into(), goals.convert()?);
        Level { layout: &layout, weights: &weights, goals: &goals }
            .check(width, height, &rules)
            .map_err(|error| FORMAT.blame(error))?;
        let mut state = State::new(width as usize, height as usize, random.into())?;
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
