//! The computer player.

use super::game::IgraGame;
use super::position::fill;
use super::rules::{Callbacks, IgraGameRules, Search};
use super::subtree::IgraSubtreeSearch;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::options::{self, options_for};
use crate::ffi::types::*;
use crate::search::{self, Algorithm, Decision, Opponent, OpponentOptions};
use crate::{Error, Result};
use bytemuck::{Pod, Zeroable};

/// Alpha-beta with a table. It is paranoid search with more than two players, and expectimax where there is chance.
pub const IGRA_GAME_SEARCH_ALPHA_BETA: u32 = 0;
/// Plain minimax: the same values, with nothing pruned.
pub const IGRA_GAME_SEARCH_MINIMAX: u32 = 1;
/// Max^n: each player takes what is best for themselves.
pub const IGRA_GAME_SEARCH_MAX_N: u32 = 2;
/// Monte Carlo tree search, which needs scores only at the end.
pub const IGRA_GAME_SEARCH_MONTE_CARLO: u32 = 3;
const ALGORITHMS: [Algorithm; 4] = [Algorithm::AlphaBeta, Algorithm::Minimax, Algorithm::MaxN, Algorithm::MonteCarlo];

/// No search looks further ahead than this many moves, so a game need not end.
pub const IGRA_MAX_SEARCH_DEPTH: u32 = 500;
/// The most deals in one search.
pub const IGRA_MAX_DEALS: u32 = 65_536;
const _: () = assert!(IGRA_MAX_SEARCH_DEPTH == search::MAX_DEPTH && IGRA_MAX_DEALS == search::MAX_DEALS);

/// A flag of a decision: a deeper search would give the same value.
pub const IGRA_DECISION_EXACT: u32 = 1;
/// A flag of a decision: this slice was cancelled.
pub const IGRA_DECISION_CANCELLED: u32 = 2;

/// A computer player for any game. Each search starts afresh, so a position, options and seed always give one move.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraOpponent {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraOpponent => Opponent);

/// How an opponent searches.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraOpponentOptions {
    /// Set by `igra_opponent_options_init`.
    pub struct_size: u32,
    /// The kind of search. One of IGRA_GAME_SEARCH_*. Default alpha-beta.
    pub algorithm: u32,
    /// Varies mistakes, playouts, deals and the choice among equal moves. With the default of 0, equal moves go by what
    /// shallower searches found, and then by the game's order.
    pub seed: u64,
    /// The positions to visit for one decision, over all its slices. 0 sets no limit. Default 500,000.
    pub max_nodes: u64,
    /// How many moves to look ahead. The default of 0 is IGRA_MAX_SEARCH_DEPTH.
    pub max_depth: u32,
    /// From 0, a beginner, to the default of 1, full strength.
    pub difficulty: f32,
    /// The memory for the transposition table, or for the Monte Carlo tree. Default 4 MiB.
    pub table_bytes: u32,
    /// In a game with secrets, how many guesses at them share the nodes. Default 32.
    pub deals: u32,
    /// Whether to find a value for every legal move, for hints. The search is then less deep. Default 0.
    pub values_every_move: u32,
    /// Padding, which is ignored.
    pub reserved: u32,
}

options_for! {
    options: IgraOpponentOptions => OpponentOptions {
        algorithm in ALGORITHMS, difficulty, seed, max_nodes, max_depth, table_bytes, deals, values_every_move,
    }
}

/// Where a search stands after a slice.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraDecision {
    /// IGRA_FOUND once the search has ended. After IGRA_IN_PROGRESS, another call carries on.
    pub outcome: IgraOutcome,
    /// The move to play: legal after any slice, and IGRA_NO_ID only where the game is over.
    pub r#move: u32,
    /// Its value for the player to move, on the scale of the game's scores.
    pub value: i32,
    /// The moves until the win or loss that `value` stands for. Otherwise 0.
    pub plies: u32,
    /// How many moves ahead every line was searched.
    pub depth: u32,
    /// IGRA_DECISION_EXACT and IGRA_DECISION_CANCELLED.
    pub flags: u32,
    /// The positions visited, over all slices.
    pub nodes: u64,
}

impl From<Decision> for IgraDecision {
    fn from(Decision { is_done, chosen, value, plies, depth, is_exact, was_cancelled, nodes }: Decision) -> Self {
        Self {
            outcome: if is_done { IGRA_FOUND } else { IGRA_IN_PROGRESS },
            r#move: chosen.unwrap_or(IGRA_NO_ID),
            value,
            plies: plies.unwrap_or(0),
            depth,
            flags: u32::from(is_exact) * IGRA_DECISION_EXACT + u32::from(was_cancelled) * IGRA_DECISION_CANCELLED,
            nodes,
        }
    }
}

/// A legal move, and what it is worth to the player who makes it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraMoveValue {
    /// The move.
    pub r#move: u32,
    /// On the scale of the game's scores.
    pub value: i32,
}

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_opponent_options_init(options: *mut IgraOpponentOptions, size: u32) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_opponent_options_init", move || unsafe { options::init(options, size) })
}

/// Makes a computer player, and allocates its table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_opponent_create(
    options: *const IgraOpponentOptions,
    out: *mut IgraOpponent,
) -> IgraStatus {
    // SAFETY: the caller lends `options` to read, and `out` to write.
    guard("igra_opponent_create", move || unsafe {
        args::output("out", out)?.write(IgraOpponent::new(Opponent::new(&IgraOpponentOptions::read(options)?)?)?)
    })
}

/// Changes the options. If they differ, an unfinished search starts again. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_opponent_set_options(
    opponent: IgraOpponent,
    options: *const IgraOpponentOptions,
) -> IgraStatus {
    guard("igra_opponent_set_options", move || {
        // SAFETY: the caller lends `options` to read.
        opponent.write("opponent")?.set_options(&unsafe { IgraOpponentOptions::read(options)? })
    })
}

/// Writes the options in use. `size` is `sizeof *options`. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_opponent_get_options(
    opponent: IgraOpponent,
    options: *mut IgraOpponentOptions,
    size: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_opponent_get_options", move || unsafe {
        options::write(options, size, &IgraOpponentOptions::of(*opponent.read("opponent")?.options()))
    })
}

/// Searches a built-in game for up to `slice_nodes` positions, or with 0 to the end. It carries on with an unfinished
/// search of the same position, and otherwise starts one. A writer of both objects, which leaves the game as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_opponent_think(
    opponent: IgraOpponent,
    game: IgraGame,
    slice_nodes: u64,
    out: *mut IgraDecision,
) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_opponent_think", move || unsafe {
        let (mut opponent, mut game) = (opponent.write("opponent")?, game.write("game")?);
        let (out, cancellations) = (args::output("out", out)?, (opponent.cancellation(), game.cancellation()));
        let cancelled = || cancellations.0() || cancellations.1();
        out.write(IgraDecision::from(opponent.think_until(&mut game, slice_nodes, &cancelled)?))
    })
}

/// Like `igra_opponent_think`, for a game of your own. The game ends up where it started, even after a failure.
/// A writer, so a callback that uses this opponent gets IGRA_BUSY, unless it cancels or destroys it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_opponent_think_custom(
    opponent: IgraOpponent,
    rules: *const IgraGameRules,
    slice_nodes: u64,
    out: *mut IgraDecision,
) -> IgraStatus {
    // SAFETY: the caller lends `rules` to read, and `out` to write.
    guard("igra_opponent_think_custom", move || unsafe { think_custom(opponent, rules, Ok(None), slice_nodes, out) })
}

/// Like `igra_opponent_think_custom`, but calls `search` once below each first move, where that calls the rules at
/// every node. It suits a language that is slow to call back into. Monte Carlo search still calls the rules. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_opponent_think_subtrees(
    opponent: IgraOpponent,
    rules: *const IgraGameRules,
    search: *const IgraSubtreeSearch,
    slice_nodes: u64,
    out: *mut IgraDecision,
) -> IgraStatus {
    // SAFETY: the caller lends `rules` and `search` to read, and `out` to write.
    guard("igra_opponent_think_subtrees", move || unsafe {
        let search = if search.is_null() { None } else { search.read_unaligned().search };
        let search = search.map(Some).ok_or_else(|| Error::invalid("search", "is null, or holds no callback"));
        think_custom(opponent, rules, search, slice_nodes, out)
    })
}

/// A bad `search` is reported after a bad handle, as in every export.
///
/// # Safety
/// `rules` is as [`Callbacks::read`] needs it, and `out` is null or lent to write.
#[inline(never)]
unsafe fn think_custom(
    opponent: IgraOpponent,
    rules: *const IgraGameRules,
    search: Result<Option<Search>>,
    slice_nodes: u64,
    out: *mut IgraDecision,
) -> Result {
    let mut opponent = opponent.write("opponent")?;
    // SAFETY: the caller vouches for both pointers.
    let (out, mut rules) = unsafe { (args::output("out", out)?, Callbacks::read(rules, search?)?) };
    let cancelled = opponent.cancellation();
    out.write(IgraDecision::from(opponent.think_custom_until(&mut rules, slice_nodes, &cancelled)?))
}

/// Writes the expected moves, starting with the chosen one. It stops at chance, at secrets and after a mistake.
/// A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_opponent_line(
    opponent: IgraOpponent,
    moves: *mut u32,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `moves` and `needed` to write.
    guard("igra_opponent_line", move || unsafe {
        let opponent = opponent.read("opponent")?;
        args::out_buffer("moves", moves, capacity, needed)?.copy_from(opponent.line())
    })
}

/// Writes every legal move and its value, best first. There are none unless the options ask for them. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_opponent_move_values(
    opponent: IgraOpponent,
    values: *mut IgraMoveValue,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `values` and `needed` to write.
    guard("igra_opponent_move_values", move || unsafe {
        let opponent = opponent.read("opponent")?;
        fill(args::out_buffer("values", values, capacity, needed)?, |add| {
            opponent.move_values().iter().for_each(|&(r#move, value)| add(IgraMoveValue { r#move, value }));
            Ok(())
        })
    })
}

/// Drops an unfinished search. Needed only when rules without a hash have changed position since the last slice.
/// A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_opponent_restart(opponent: IgraOpponent) -> IgraStatus {
    guard("igra_opponent_restart", move || opponent.write("opponent").map(|mut opponent| opponent.restart()))
}

/// Stops the slice that is running, if there is one. It returns its best move so far. Never busy.
#[unsafe(no_mangle)]
pub extern "C" fn igra_opponent_cancel(opponent: IgraOpponent) -> IgraStatus {
    guard("igra_opponent_cancel", move || opponent.cancel("opponent"))
}

/// Frees the opponent.
#[unsafe(no_mangle)]
pub extern "C" fn igra_opponent_destroy(opponent: IgraOpponent) -> IgraStatus {
    guard("igra_opponent_destroy", move || opponent.destroy("opponent"))
}
