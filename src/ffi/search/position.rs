//! Reading and setting up the position of a built-in game.

use super::game::IgraGame;
use super::rules::{IGRA_TURN_CHANCE, IGRA_TURN_OVER};
use crate::Result;
use crate::batch::{Out, Output};
use crate::ffi::args::{self, Buffer};
use crate::ffi::guard::guard;
use crate::ffi::handle::Handle;
use crate::ffi::types::*;
use crate::search::{GameKind, Turn};
use bytemuck::{Pod, Zeroable};

/// k in a row.
pub const IGRA_GAME_IN_A_ROW: u32 = 0;
/// English draughts.
pub const IGRA_GAME_DRAUGHTS: u32 = 1;
/// Reversi.
pub const IGRA_GAME_REVERSI: u32 = 2;
/// Whist.
pub const IGRA_GAME_WHIST: u32 = 3;
/// A tree given as arrays.
pub const IGRA_GAME_TREE: u32 = 4;
const _: () = assert!(IGRA_GAME_TREE == GameKind::Tree as u32);

/// Which game this is, and how it stands.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraGameInfo {
    /// Which game it is. One of IGRA_GAME_*.
    pub kind: u32,
    /// Cells in a row of the board. A tree has none, and whist has a row for each suit.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// How many play.
    pub players: u32,
    /// The player to move, from 0, or IGRA_TURN_OVER or IGRA_TURN_CHANCE.
    pub turn: i32,
    /// The player who ended with the highest score. IGRA_NO_ID for a draw, and until the end.
    pub winner: u32,
    /// How many moves can be taken back.
    pub moves_played: u32,
}

/// Fills a buffer with as many as fit of the items that `list` adds.
pub(super) fn fill<T: Pod>(buffer: Buffer<Out<T>>, list: impl FnOnce(&mut dyn FnMut(T)) -> Result) -> Result {
    buffer.fill(|items| list(&mut |item| items.push(item)))
}

/// Says which game this is, whose turn it is and who has won. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_game_info(game: IgraGame, out: *mut IgraGameInfo) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_game_info", move || unsafe {
        let game = game.read("game")?;
        let (width, height) = game.size();
        args::write(
            "out",
            out,
            IgraGameInfo {
                kind: game.kind() as u32,
                width,
                height,
                players: game.players(),
                turn: match game.turn() {
                    Turn::Player(player) => player as i32,
                    Turn::Chance => IGRA_TURN_CHANCE,
                    Turn::Over => IGRA_TURN_OVER,
                },
                winner: game.winner().unwrap_or(IGRA_NO_ID),
                moves_played: game.history().len() as u32,
            },
        )
    })
}

/// Writes the legal moves, lowest first. There are none after the end. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_game_legal_moves(
    game: IgraGame,
    moves: *mut u32,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `moves` and `needed` to write.
    guard("igra_game_legal_moves", move || unsafe {
        let game = game.read("game")?;
        args::out_buffer("moves", moves, capacity, needed)?.copy_from(game.legal_moves())
    })
}

/// Writes the moves played since the first position, or since the one that was set up. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_game_history(
    game: IgraGame,
    moves: *mut u32,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `moves` and `needed` to write.
    guard("igra_game_history", move || unsafe {
        let game = game.read("game")?;
        args::out_buffer("moves", moves, capacity, needed)?.copy_from(game.history())
    })
}

/// Writes a byte per cell, at y * width + x, with row 0 at the bottom: 0 if empty, or 1 + its player. A king adds 2.
/// In whist, a card is 0 if it was not dealt, or its player plus 1 in the hand, 5 on the table and 9 in a won trick.
/// A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_game_board(
    game: IgraGame,
    cells: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `cells` and `needed` to write.
    guard("igra_game_board", move || unsafe {
        let game = game.read("game")?;
        let buffer = args::out_buffer::<u8, u8>("cells", cells, capacity, needed)?;
        buffer.items.set_each(game.board());
        buffer.finish(game.board().len())
    })
}

/// Writes the cells of every line of k in a row, lowest first. Other games have none. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_game_winning_line(
    game: IgraGame,
    cells: *mut u32,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `cells` and `needed` to write.
    guard("igra_game_winning_line", move || unsafe {
        let game = game.read("game")?;
        fill(args::out_buffer("cells", cells, capacity, needed)?, |add| {
            game.winning_line(add);
            Ok(())
        })
    })
}

/// Writes the cells of a legal move: where a stone lands, a disc and those that it flips, a piece's path from start
/// to end, or the card. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_game_move_cells(
    game: IgraGame,
    r#move: u32,
    cells: *mut u32,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `cells` and `needed` to write.
    guard("igra_game_move_cells", move || unsafe {
        let game = game.read("game")?;
        fill(args::out_buffer("cells", cells, capacity, needed)?, |add| game.move_cells(r#move, add))
    })
}

/// Starts from another position, with `player` to move. `cells` is a whole board, as `igra_game_board` writes it.
/// An impossible position is refused with the reason. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_game_set_up(game: IgraGame, cells: *const u8, count: u32, player: u32) -> IgraStatus {
    // SAFETY: the caller lends `cells` to read.
    guard("igra_game_set_up", move || unsafe {
        let mut game = game.write("game")?;
        game.set_up(args::slice("cells", cells, args::count("count", count)?)?, player)
    })
}
