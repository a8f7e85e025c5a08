//! Match-3 rules. Every change leaves a list of events that is enough to animate it.
//! Row 0 is the top, and pieces fall towards greater `y`.

mod bonuses;
mod cascade;
mod deal;
mod engine;
mod hints;
mod palette;
mod refill;
mod rules;
mod save;
mod snapshot;
mod state;
mod types;

pub use rules::{Level, Rules};
pub use types::{Bonus, Event, EventKind, Goal, GoalKind, Info, Playthrough, Progress, Square, Swap};

use crate::batch::memory::TryVec;
use crate::error::{check_items, check_length, check_limit};
use crate::random::Random;
use crate::{Error, NO_ID, Result};
use engine::Engine;
use glam::IVec2;
use palette::Palette;
use state::{Piece, State};

/// The greatest width or height of a board.
pub const MAX_SIDE: u32 = 256;
/// The most colours.
pub const MAX_COLORS: u32 = 64;
/// The most goals.
pub const MAX_GOALS: u32 = 256;
/// The most layers of a blocker, or of ice.
pub const MAX_LAYERS: u32 = 255;
/// The greatest move limit, target or figure of the scoring. Past it lie C#'s negative numbers.
const MAX_NUMBER: u32 = i32::MAX as u32;

/// A board and the game on it. Between calls it is full, and has no match.
#[derive(Clone, Debug)]
pub struct Board {
    engine: Engine,
    trial: Engine,
    /// A ring of earlier positions, one longer than the undo depth: the spare one takes back a failed change.
    history: Vec<State>,
    /// Those that a copy has taken out of the ring, kept for their memory.
    spare_positions: Vec<State>,
    next_in_history: usize,
    undo_count: u32,
}

impl Board {
    /// Deals a board with no match and at least one move.
    pub fn new(seed: u64, width: u32, height: u32, rules: &Rules, level: &Level) -> Result<Self> {
        level.check(width, height, rules)?;
        let mut state = State::new(width as usize, height as usize, Random::new(seed))?;
        for (index, goal) in level.goals.iter().enumerate() {
            let target = match (goal.target, goal.kind) {
                (0, GoalKind::Blockers) => level.layout.iter().map(|square| square.blocker).sum(),
                (0, GoalKind::Ice) => level.layout.iter().map(|square| square.ice).sum(),
                (target, _) => target,
            };
            if target == 0 {
                return Err(Error::invalid_item("goals", index, "asks for nothing: give it a target, or its layers"));
            }
            state.goals.push(Goal { target, progress: 0, ..*goal });
        }
        let mut board = Self::assemble(state, *rules, level.weights)?;
        let Engine { state, pool, .. } = &mut board.engine;
        for index in 0..state.width * state.height {
            let (at, square) =
                (state.at(index % state.width, index / state.width), level.layout.get(index).unwrap_or(&Square::ANY));
            state.set_ground(at, square);
            if square.takes_piece() {
                let piece = state.new_piece(square.color.wrapping_add(1) as u8, square.bonus);
                state.put(at, piece);
                pool.extend((piece.key == 0 && piece.bonus != Bonus::ColorBomb).then_some((piece, at)));
            }
        }
        if let Some(IVec2 { x, y }) = state.first_match().map(|at| state.cell(at)) {
            return Err(Error::invalid("layout", format_args!("starts with three in a line, at ({x}, {y})")));
        }
        if !board.engine.deal() {
            let argument = if level.layout.is_empty() { "width" } else { "layout" };
            return Err(Error::invalid(argument, "leaves no way to start with a move and no match: free more cells"));
        }
        Ok(board)
    }

    fn assemble(state: State, rules: Rules, weights: &[u32]) -> Result<Self> {
        let engine = Engine::new(state, rules, Palette::new(rules.colors, weights))?;
        let (history, spare_positions) = Default::default();
        Ok(Self { trial: engine.try_clone()?, engine, history, spare_positions, next_in_history: 0, undo_count: 0 })
    }

    /// The board's size and standing.
    pub fn info(&self) -> Info {
        let Engine { state, rules, .. } = &self.engine;
        let open = || if state.has_move(rules) { Progress::Playing } else { Progress::Stuck };
        Info {
            score: state.score,
            width: state.width as u32,
            height: state.height as u32,
            moves_played: state.moves,
            moves_left: if rules.move_limit == 0 { NO_ID } else { rules.move_limit.saturating_sub(state.moves) },
            state: self.engine.ending().unwrap_or_else(open),
            undo_count: self.undo_count,
        }
    }

    /// What a cell holds. Outside the board there are holes.
    pub fn square(&self, cell: IVec2) -> Square {
        self.engine.state.square(self.engine.state.index(cell).unwrap_or(0))
    }

    /// Every square, in reading order.
    pub fn squares(&self) -> impl ExactSizeIterator<Item = Square> {
        self.engine.state.squares()
    }

    /// The goals, with their progress.
    pub fn goals(&self) -> &[Goal] {
        &self.engine.state.goals
    }

    /// What the last change did, in order.
    pub fn events(&self) -> &[Event] {
        &self.engine.events
    }

    /// Swaps two neighbours and plays out the cascade. If that is not a legal move, it gives false and no events.
    pub fn swap(&mut self, from: IVec2, to: IVec2) -> Result<bool> {
        let Engine { state, rules, .. } = &self.engine;
        let is_legal = |&(a, b): &(usize, usize)| (from - to).abs().element_sum() == 1 && state.is_legal(a, b, rules);
        let Some((a, b)) =
            state.index(from).zip(state.index(to)).filter(is_legal).filter(|_| self.engine.ending().is_none())
        else {
            self.engine.events.clear();
            return Ok(false);
        };
        self.change(&|engine| engine.swap(a, b)).map(|()| true)
    }

    /// Strikes cells as a blast does, and plays out the cascade. It costs no move.
    pub fn clear_cells(&mut self, cells: &[IVec2]) -> Result {
        self.check_cells(cells)?;
        self.change(&|engine| {
            cells.iter().for_each(|cell| engine.strike(engine.state.at(cell.x as usize, cell.y as usize)));
            engine.clear_struck();
        })
    }

    /// Replaces what cells hold, layers included, and plays out any cascade. No cell may come twice, or become or
    /// stop being a hole. It costs no move. What it removes earns no points, but layers count towards the goals.
    pub fn set_cells(&mut self, cells: &[IVec2], squares: &[Square]) -> Result {
        check_length("squares", squares.len(), cells.len())?;
        check_limit("cells", cells.len(), self.squares().len())?;
        self.check_cells(cells)?;
        if let Some(index) = self.engine.first_repeat(cells) {
            return Err(Error::invalid_item("cells", index, "repeats an earlier cell"));
        }
        for (index, (&cell, square)) in cells.iter().zip(squares).enumerate() {
            self.engine.rules.check_square("squares", index, square)?;
            if square.hole != self.square(cell).hole {
                return Err(Error::invalid_item("squares", index, "makes or fills a hole: a board keeps its shape"));
            }
        }
        self.change(&|engine| {
            for (cell, square) in cells.iter().zip(squares) {
                let at = engine.state.at(cell.x as usize, cell.y as usize);
                let old = engine.state.square(at);
                if old.piece != NO_ID {
                    engine.emit_at(EventKind::Cleared, engine.state.piece(at), at, 0);
                }
                engine.state.set_ground(at, square);
                engine.gaps.mark(*cell);
                for (kind, goal, before, after) in [
                    (EventKind::BlockerHit, GoalKind::Blockers, old.blocker, square.blocker),
                    (EventKind::IceHit, GoalKind::Ice, old.ice, square.ice),
                ] {
                    if before != after {
                        engine.state.count(goal, 0, before.saturating_sub(after));
                        engine.emit_at(kind, Piece::NONE, at, after);
                    }
                }
                if square.takes_piece() {
                    let key = if square.color == NO_ID {
                        engine.palette.draw(&mut engine.state.random)
                    } else {
                        square.color as u8 + 1
                    };
                    let piece = engine.state.new_piece(key, square.bonus);
                    engine.state.put(at, piece);
                    engine.emit_at(EventKind::Created, piece, at, 0);
                }
            }
            engine.step += 1;
        })
    }

    /// Raises the move limit, which lets a lost game go on. Undo does not take it back.
    pub fn add_moves(&mut self, moves: u32) -> Result {
        let limit = &mut self.engine.rules.move_limit;
        if *limit == 0 {
            return Err(Error::invalid("board", "has no move limit"));
        }
        check_limit("moves", moves, MAX_NUMBER - *limit)?;
        *limit += moves;
        Ok(())
    }

    /// Rearranges the pieces to have no match and a move. Colours change only if no arrangement is found.
    pub fn shuffle(&mut self) -> Result {
        self.change(&Engine::shuffle)
    }

    /// Takes back the last change, random state included, or gives false. It leaves no events.
    pub fn undo(&mut self) -> bool {
        self.engine.events.clear();
        if self.undo_count == 0 {
            return false;
        }
        self.undo_count -= 1;
        self.next_in_history = self.next_in_history.checked_sub(1).unwrap_or(self.history.len() - 1);
        self.engine.state.copy_from(&self.history[self.next_in_history]);
        true
    }

    fn check_cells(&self, cells: &[IVec2]) -> Result {
        check_items("cells", cells, |&cell| self.engine.state.index(cell).is_none().then_some("is outside the board"))
    }

    fn change(&mut self, start: &dyn Fn(&mut Engine)) -> Result {
        let (slot, depth) = (self.next_in_history, self.engine.rules.undo_depth);
        if slot == self.history.len() {
            self.history.try_push(self.spare_positions.pop().map_or_else(|| self.engine.state.try_clone(), Ok)?)?;
        }
        self.history[slot].copy_from(&self.engine.state);
        self.engine.begin()?;
        start(&mut self.engine);
        if let Err(error) = self.engine.settle() {
            self.engine.state.copy_from(&self.history[slot]);
            self.engine.events.clear();
            return Err(error);
        }
        self.next_in_history = if slot == depth as usize { 0 } else { slot + 1 };
        self.undo_count = depth.min(self.undo_count + 1);
        Ok(())
    }
}
