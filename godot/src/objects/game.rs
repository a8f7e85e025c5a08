//! The built-in board and card games.

use super::history::Stateful;
use crate::convert::{packed_ids, unsigned};
use crate::report::Guard;
use anyhow::Result;
use godot::prelude::*;
use igra::rollback::State;
use igra::search::{Game, GameOptions, Turn};

/// A built-in game and its position, for an IgraOpponent to play.
///
/// Players count from 0. A cell is `y * width + x`, with row 0 at the bottom.
#[derive(GodotClass)]
#[class(no_init)]
pub struct IgraGame {
    pub game: Game,
}

impl IgraGame {
    fn made_by(method: &str, make: impl FnOnce(&GameOptions) -> Result<Game>) -> Option<Gd<Self>> {
        Self::attempt(method, || Ok(Gd::from_object(Self { game: make(&GameOptions::default())? })))
    }
}

#[godot_api]
impl IgraGame {
    /// The turn once a game has ended.
    #[constant]
    pub const OVER: i64 = -1;
    /// The turn of a die or a shuffled deck.
    #[constant]
    pub const CHANCE: i64 = -2;
    /// The score of a player who has won. Any score before the end lies within 900,000 of zero.
    #[constant]
    const WIN: i32 = igra::search::WIN;
    /// The score of a player who has lost.
    #[constant]
    const LOSS: i32 = igra::search::LOSS;

    /// k in a row: tic-tac-toe is (3, 3, 3), gomoku (15, 15, 5), and Connect Four (7, 6, 4, true). A move is a cell, or
    /// with gravity a column.
    #[func]
    fn in_a_row(width: i64, height: i64, k: i64, #[opt(default = false)] gravity: bool) -> Option<Gd<Self>> {
        Self::made_by("in_a_row", |options| {
            Ok(Game::in_a_row(
                unsigned("width", width)?,
                unsigned("height", height)?,
                unsigned("k", k)?,
                gravity,
                options,
            )?)
        })
    }

    /// English draughts. Take moves from `get_moves`, and their paths from `get_move_cells`.
    #[func]
    fn draughts() -> Option<Gd<Self>> {
        Self::made_by("draughts", |options| Ok(Game::draughts(options)?))
    }

    /// Reversi. A move is a cell. A player with no cell to take has one move, which passes.
    #[func]
    fn reversi() -> Option<Gd<Self>> {
        Self::made_by("reversi", |options| Ok(Game::reversi(options)?))
    }

    /// A deal of whist for 3 or 4 players. A move is a card, `suit * 8 + rank`, and suit 3 is trumps.
    #[func]
    fn whist(players: i64, seed: i64) -> Option<Gd<Self>> {
        Self::made_by("whist", |options| Ok(Game::whist(unsigned("players", players)?, seed as u64, options)?))
    }

    /// The game that `to_bytes` saved, with its history.
    #[func]
    fn from_bytes(bytes: PackedByteArray) -> Option<Gd<Self>> {
        Self::made_by("from_bytes", |options| Ok(Game::load(bytes.as_slice(), options)?))
    }

    /// The game as bytes that load on any platform.
    #[func]
    fn to_bytes(&self) -> PackedByteArray {
        Self::guard("to_bytes", || Ok(self.game.save()?.into()))
    }

    /// The player to move, or OVER.
    #[func]
    fn get_turn(&self) -> i64 {
        match self.game.turn() {
            Turn::Player(player) => player.into(),
            Turn::Chance => Self::CHANCE,
            _ => Self::OVER,
        }
    }

    /// The player who won. It is -1 for a draw, and until the end.
    #[func]
    fn get_winner(&self) -> i64 {
        self.game.winner().map_or(-1, i64::from)
    }

    /// The legal moves, lowest first.
    #[func]
    fn get_moves(&self) -> PackedInt32Array {
        packed_ids(self.game.legal_moves())
    }

    /// The cells of a legal move: where a stone lands, a disc and those that it flips, or a piece's path.
    #[func]
    fn get_move_cells(&self, chosen: i32) -> PackedInt32Array {
        Self::guard("get_move_cells", || {
            let mut cells = PackedInt32Array::new();
            self.game.move_cells(chosen as u32, |cell| cells.push(cell as i32))?;
            Ok(cells)
        })
    }

    /// The board's width and height.
    #[func]
    fn get_size(&self) -> Vector2i {
        let (width, height) = self.game.size();
        Vector2i::new(width as i32, height as i32)
    }

    /// Each cell: 0 if it is empty, or 1 plus its player. A king adds 2. In whist there is a cell for each card, with its
    /// player plus 1 in the hand, 5 on the table and 9 in a won trick.
    #[func]
    fn get_board(&self) -> PackedByteArray {
        self.game.board().collect()
    }

    /// Makes a legal move.
    #[func]
    fn play(&mut self, chosen: i32) {
        Self::guard("play", || Ok(self.game.play(chosen as u32)?));
    }

    /// Takes back the last move.
    #[func]
    fn undo(&mut self) {
        Self::guard("undo", || Ok(self.game.undo()?));
    }
}

#[godot_dyn]
impl Stateful for IgraGame {
    fn state(&mut self) -> Result<&mut dyn State> {
        Ok(&mut self.game)
    }
}
