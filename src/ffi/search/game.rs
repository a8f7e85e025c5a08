//! Making, playing and solving the built-in games.

use crate::Result;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::options::{self, Options};
use crate::ffi::types::*;
use crate::search::{self, Game, GameOptions};
use bytemuck::{Pod, Zeroable};

/// The greatest width or height of a k-in-a-row board.
pub const IGRA_MAX_BOARD_SIDE: u32 = 19;
/// The most memory that a search's table may be given, in bytes.
pub const IGRA_MAX_TABLE_BYTES: u32 = 1_073_741_824;
const _: () = assert!(IGRA_MAX_BOARD_SIDE == search::MAX_BOARD_SIDE && IGRA_MAX_TABLE_BYTES == search::MAX_TABLE_BYTES);

/// A built-in game and its position.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraGame {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraGame => Game);

/// How to make a game.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraGameOptions {
    /// Set by `igra_game_options_init`.
    pub struct_size: u32,
    /// The most memory for the table of `igra_game_solve`, which the first solve allocates. Default 16 MiB.
    pub table_bytes: u32,
}

impl Options for IgraGameOptions {
    fn defaults() -> Self {
        Self { struct_size: 0, table_bytes: GameOptions::default().table_bytes }
    }
}

/// The result of perfect play, for the side to move.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraSolution {
    /// IGRA_FOUND, or IGRA_NONE if the budget ran out first.
    pub outcome: IgraOutcome,
    /// 1 wins, 0 draws and -1 loses.
    pub value: i32,
    /// The moves until a win or loss, with the winner hurrying and the loser delaying. Otherwise 0.
    pub plies: u32,
    /// A move that achieves the value, the same one after the same calls. IGRA_NO_ID where the game is over.
    pub r#move: u32,
    /// The positions that this call visited.
    pub nodes: u64,
}

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_game_options_init(options: *mut IgraGameOptions, size: u32) -> IgraStatus {
    guard("igra_game_options_init", || unsafe { options::init(options, size) })
}

pub(super) unsafe fn create(
    options: *const IgraGameOptions,
    out: *mut IgraGame,
    make: impl FnOnce(&GameOptions) -> Result<Game>,
) -> Result {
    let (out, options) = unsafe { (args::output("out", out)?, options::read(options)?) };
    *out = IgraGame::new(make(&GameOptions { table_bytes: options.table_bytes })?)?;
    Ok(())
}

/// k in a row, where k fits the board. A move is a cell, y * width + x, or with gravity (1) a column.
/// (3, 3, 3, 0) is tic-tac-toe, (7, 6, 4, 1) Connect Four and (15, 15, 5, 0) Gomoku.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_game_create_in_a_row(
    width: u32,
    height: u32,
    k: u32,
    gravity: u32,
    options: *const IgraGameOptions,
    out: *mut IgraGame,
) -> IgraStatus {
    guard("igra_game_create_in_a_row", || unsafe {
        create(options, out, |options| Game::in_a_row(width, height, k, args::flag("gravity", gravity)?, options))
    })
}

/// Makes a move. An illegal one, or one after the end, is refused with the reason. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_game_play(game: IgraGame, r#move: u32) -> IgraStatus {
    guard("igra_game_play", || game.write("game")?.play(r#move))
}

/// Goes back to the first position, and forgets what earlier solves learned. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_game_reset(game: IgraGame) -> IgraStatus {
    guard("igra_game_reset", || game.write("game").map(|mut game| game.reset()))
}

/// Works out the result of perfect play. A `max_nodes` of 0 sets no limit. A spent budget or a cancellation gives
/// IGRA_NONE; the move is then still legal, and another call carries on. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_game_solve(game: IgraGame, max_nodes: u64, out: *mut IgraSolution) -> IgraStatus {
    guard("igra_game_solve", || unsafe {
        let mut game = game.write("game")?;
        let (out, cancelled) = (args::output("out", out)?, game.cancellation());
        *out = game.solve_until(max_nodes, &cancelled)?;
        Ok(())
    })
}

/// Stops the `igra_game_solve` that is running on another thread, if there is one. Never busy.
#[unsafe(no_mangle)]
pub extern "C" fn igra_game_cancel(game: IgraGame) -> IgraStatus {
    guard("igra_game_cancel", || game.cancel("game"))
}

/// Frees the game.
#[unsafe(no_mangle)]
pub extern "C" fn igra_game_destroy(game: IgraGame) -> IgraStatus {
    guard("igra_game_destroy", || game.destroy("game"))
}
