//! A board's state is what its save holds. A copy also takes its undo history and events, which a hash leaves out.

use super::engine::Engine;
use super::state::State as Position;
use super::{Board, Bonus, Goal, GoalKind, Rules, Square};
use crate::Result;
use crate::batch::memory::{TryVec, boxed_with, reserve_for};
use crate::random::Random;
use crate::save::{Body, Format, List};
use crate::state::{Extent, State, Stores, Writer, choices, contract, digest, kept_by_cloning, kind, record, require};
use serde::{Deserialize, Serialize};

const FORMAT: Format = Format { tag: *b"MATS", name: "match-3 board" };

/// A save of the board, and then one of each position that can be undone, from the earliest.
#[derive(Serialize, Deserialize)]
struct WithUndoV1(List<u8>, List<List<u8>>);

impl Body<'_> for WithUndoV1 {}

choices!(u32 for Bonus { None, Row, Column, Bomb, ColorBomb });
choices!(u32 for GoalKind { Score, Color, Blockers, Ice });
record! { struct StoredSquare for Square { piece: u32, color: u32, bonus: u32, blocker: u32, ice: u32, hole: u32 } }
record! { struct StoredGoal for Goal { kind: u32, color: u32, target: u32, progress: u32 } }
record! { struct StoredRandom for Random { state: u64, increment: u64 } }
record! { struct Standing { score: u64, moves: u32, next_id: u32, random: StoredRandom } }
record! {
    struct StoredRules for Rules {
        colors: u32, move_limit: u32, line_bonuses: u32, bombs: u32, color_bombs: u32, combos: u32, bomb_radius: u32,
        piece_score: u32, bonus_score: u32, layer_score: u32, cascade_percent: u32, auto_shuffle: u32, max_waves: u32,
        undo_depth: u32,
    }
}

kind!(Board, FORMAT => unpack Board::unpack);
contract!(Board: hash);

impl Board {
    /// Becomes the same as another, undo history included. It allocates nothing once it has had that size and history.
    pub fn copy_from(&mut self, source: &Self) -> Result {
        let Engine { state, rules, palette, events, .. } = &source.engine;
        if self.extent() != source.extent() || self.engine.palette.weights != palette.weights {
            let mut board = boxed_with(|| source.of_same_size())?;
            return board.copy_from(source).map(|()| std::mem::swap(self, &mut board));
        }
        reserve_for(&mut self.engine.events, events)?;
        while self.history.len() + self.spare_positions.len() < source.history.len() {
            self.spare_positions.try_push(state.try_clone()?)?;
        }
        reserve_for(&mut self.history, &source.history)?;
        self.spare_positions.try_reserve(self.history.len())?;
        self.spare_positions.extend(self.history.drain(source.history.len().min(self.history.len())..));
        self.history.resize_with(source.history.len(), || self.spare_positions.pop().expect("it was made above"));
        self.history.iter_mut().zip(&source.history).for_each(|(own, position)| own.copy_from(position));
        for engine in [&mut self.engine, &mut self.trial] {
            engine.state.copy_from(state);
            engine.rules = *rules;
        }
        self.engine.events.clone_from(events);
        (self.next_in_history, self.undo_count) = (source.next_in_history, source.undo_count);
        Ok(())
    }

    fn of_same_size(&self) -> Result<Self> {
        Self::assemble(self.engine.state.try_clone()?, self.engine.rules, &self.engine.palette.weights)
    }

    /// From the earliest.
    fn undoable(&self) -> impl Iterator<Item = &Position> {
        let (ring, first) = (self.history.len(), self.next_in_history + self.history.len());
        (1..=self.undo_count as usize).rev().map(move |back| &self.history[(first - back) % ring])
    }

    fn unpack(bytes: &[u8]) -> Result<Self> {
        let WithUndoV1(List(saved), List(earlier)) = FORMAT.read(bytes)?;
        let mut board = Self::load(&saved)?;
        for List(saved) in &earlier {
            let position = boxed_with(|| Self::load(saved))?;
            let fits = position.extent() == board.extent() && position.engine.rules == board.engine.rules;
            require(fits && board.undo_count < board.engine.rules.undo_depth, "an undo")
                .map_err(|error| FORMAT.blame(error))?;
            board.history.try_push(position.engine.state)?;
            (board.next_in_history, board.undo_count) = (board.history.len(), board.undo_count + 1);
        }
        Ok(board)
    }
}

fn describe_position(position: &Position, out: &mut Writer) -> Result {
    let &Position {
        width,
        height,
        ref goals,
        ref random,
        score,
        moves,
        next_id,
        keys: _,
        ids: _,
        traits: _,
        has_blockers: _,
    } = position;
    out.cells("square", height, |y, row| {
        row.rows((0..width).map(|x| StoredSquare::of(position.square(position.at(x, y)))))
    })?;
    out.rows("goal", goals.iter().copied().map(StoredGoal::of))?;
    out.one("board", Standing { score, moves, next_id, random: Stores::of(random.clone()) })
}

impl State for Board {
    kept_by_cloning!(|own| own.of_same_size());

    fn extent(&self) -> Extent {
        Extent::Cells(self.engine.state.width as u32, self.engine.state.height as u32)
    }

    fn describe(&self, out: &mut Writer) -> Result {
        let Engine { state, rules, palette, events, .. } = &self.engine;
        out.one("rules", StoredRules::of(*rules))?;
        out.table("weight of colour", &palette.weights)?;
        describe_position(state, out)?;
        out.notes(&|out| {
            out.one("events", digest(events))?;
            self.undoable().try_for_each(|position| describe_position(position, out))
        })
    }

    fn pack(&self) -> Result<Vec<u8>> {
        let earlier = List::try_of(self.undoable().map(|position| self.save_position(position).map(List)))?;
        FORMAT.write(&WithUndoV1(List(self.save()?), earlier))
    }
}
