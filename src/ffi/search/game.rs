//! Making, playing and solving the built-in games.

use crate::Result;
use crate::error::check_limit;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::options::{self, options_for};
use crate::ffi::types::*;
use crate::search::{self, Game, GameOptions};
use bytemuck::{Pod, Zeroable};

/// The greatest width or height of a k-in-a-row board.
pub const IGRA_MAX_BOARD_SIDE: u32 = 19;
/// The most memory that a search's table may be given, in bytes.
pub const IGRA_MAX_TABLE_BYTES: u32 = 1_073_741_824;
const _: () = assert!(IGRA_MAX_BOARD_SIDE == search::MAX_BOARD_SIDE && IGRA_MAX_TABLE_BYTES == search::MAX_TABLE_BYTES);

/// The most nodes in a game tree.
pub const IGRA_MAX_GAME_TREE_NODES: u32 = 16_777_216;
/// The move of a Reversi player who can place no disc.
pub const IGRA_REVERSI_PASS: u32 = 64;
const _: () =
    assert!(IGRA_MAX_GAME_TREE_NODES as usize == search::MAX_TREE_NODES && IGRA_REVERSI_PASS == search::REVERSI_PASS);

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
    /// The most memory for the solver's table, which the first solve allocates. Default 16 MiB.
    pub table_bytes: u32,
}

options_for! { options: IgraGameOptions => GameOptions { table_bytes } }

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
    /// A move that achieves the value, the same one after the same calls. While unsolved, any legal one.
    /// IGRA_NO_ID where the game is over.
    pub r#move: u32,
    /// The positions that this call visited.
    pub nodes: u64,
}

/// One position of a game tree. Children come after their parent, and may have several parents.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraGameTreeNode {
    /// The player who chooses a child, or IGRA_TURN_CHANCE. A node without children ignores it.
    pub turn: i32,
    /// The children are this node and those that follow it.
    pub first_child: u32,
    /// 0 where the game is over, and at most IGRA_MAX_MOVES.
    pub child_count: u32,
    /// How likely a parent of chance is to choose this node, against its other children.
    pub weight: u32,
    /// For player 0. The others score its negative, unless the tree has an array of scores.
    pub score: i32,
}

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_game_options_init(options: *mut IgraGameOptions, size: u32) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_game_options_init", move || unsafe { options::init(options, size) })
}

unsafe fn create(
    options: *const IgraGameOptions,
    out: *mut IgraGame,
    make: impl FnOnce(&GameOptions) -> Result<Game>,
) -> Result {
    // SAFETY: the caller lends `options` to read, and `out` to write.
    let (out, options) = unsafe { (args::output("out", out)?, IgraGameOptions::read(options)?) };
    out.write(IgraGame::new(make(&options)?)?)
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
    // SAFETY: the caller lends `options` to read, and `out` to write.
    guard("igra_game_create_in_a_row", move || unsafe {
        create(options, out, |options| Game::in_a_row(width, height, k, args::flag("gravity", gravity)?, options))
    })
}

/// English draughts. Take moves from `igra_game_legal_moves`, and their paths from `igra_game_move_cells`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_game_create_draughts(options: *const IgraGameOptions, out: *mut IgraGame) -> IgraStatus {
    // SAFETY: the caller lends `options` to read, and `out` to write.
    guard("igra_game_create_draughts", move || unsafe { create(options, out, Game::draughts) })
}

/// Reversi. A move is a cell, y * 8 + x, or IGRA_REVERSI_PASS.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_game_create_reversi(options: *const IgraGameOptions, out: *mut IgraGame) -> IgraStatus {
    // SAFETY: the caller lends `options` to read, and `out` to write.
    guard("igra_game_create_reversi", move || unsafe { create(options, out, Game::reversi) })
}

/// A deal of whist for 3 or 4 players, with 8 cards each. A move is a card, suit * 8 + rank, and suit 3 is trumps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_game_create_whist(
    players: u32,
    seed: u64,
    options: *const IgraGameOptions,
    out: *mut IgraGame,
) -> IgraStatus {
    // SAFETY: the caller lends `options` to read, and `out` to write.
    guard("igra_game_create_whist", move || unsafe {
        create(options, out, |options| Game::whist(players, seed, options))
    })
}

/// A game given as a tree, which is copied. It starts at node 0, and a move is a child's index.
/// `scores` holds every player's score of every node, at node * players + player, or is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_game_create_tree(
    nodes: *const IgraGameTreeNode,
    count: u32,
    players: u32,
    scores: *const i32,
    options: *const IgraGameOptions,
    out: *mut IgraGame,
) -> IgraStatus {
    // SAFETY: the caller lends `nodes`, `scores` and `options` to read, and `out` to write.
    guard("igra_game_create_tree", move || unsafe {
        check_limit("count", count, IGRA_MAX_GAME_TREE_NODES)?;
        search::check_players("players", players)?;
        let nodes = args::slice("nodes", nodes, count as usize)?;
        let scores = args::optional_slice("scores", scores, (count * players) as usize)?;
        create(options, out, |options| Game::tree(nodes, players, scores, options))
    })
}

/// Makes the game that `igra_game_save` saved, with its history.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_game_load(
    bytes: *const u8,
    size: u32,
    options: *const IgraGameOptions,
    out: *mut IgraGame,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `options` to read, and `out` to write.
    guard("igra_game_load", move || unsafe {
        let bytes = args::saved(bytes, size)?;
        create(options, out, |options| Game::load(bytes, options))
    })
}

/// Writes the game, its position and its history, as bytes that load on any platform and in later releases. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_game_save(game: IgraGame, bytes: *mut u8, capacity: u32, needed: *mut u32) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_game_save", move || unsafe {
        let game = game.read("game")?;
        args::out_buffer("bytes", bytes, capacity, needed)?.copy_from(&game.save()?)
    })
}

/// Makes a move. An illegal one, or one after the end, is refused with the reason. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_game_play(game: IgraGame, r#move: u32) -> IgraStatus {
    guard("igra_game_play", move || game.write("game")?.play(r#move))
}

/// Takes back the last move. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_game_undo(game: IgraGame) -> IgraStatus {
    guard("igra_game_undo", move || game.write("game")?.undo())
}

/// Goes back to the position that the game was made with, and forgets what earlier solves learned. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_game_reset(game: IgraGame) -> IgraStatus {
    guard("igra_game_reset", move || game.write("game").map(|mut game| game.reset()))
}

/// Works out the result of perfect play of a board game.
/// A `max_nodes` of 0 sets no limit. A spent budget or a cancellation gives
/// IGRA_NONE; the move is then still legal, and another call carries on. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_game_solve(game: IgraGame, max_nodes: u64, out: *mut IgraSolution) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_game_solve", move || unsafe {
        let mut game = game.write("game")?;
        let (out, cancelled) = (args::output("out", out)?, game.cancellation());
        out.write(game.solve_until(max_nodes, &cancelled)?)
    })
}

/// Stops the solve or search of this game that is running on another thread, if there is one. Never busy.
#[unsafe(no_mangle)]
pub extern "C" fn igra_game_cancel(game: IgraGame) -> IgraStatus {
    guard("igra_game_cancel", move || game.cancel("game"))
}

/// Frees the game.
#[unsafe(no_mangle)]
pub extern "C" fn igra_game_destroy(game: IgraGame) -> IgraStatus {
    guard("igra_game_destroy", move || game.destroy("game"))
}
