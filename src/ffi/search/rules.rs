//! The caller's own game, as a table of callbacks.

use super::subtree::IgraSubtree;
use crate::ffi::guard::guard;
use crate::ffi::types::*;
use crate::search::{self, Rules, Subtree, TreeNode, Turn};
use crate::{Error, Result};
use std::ffi::c_void;

/// The turn of a game that has ended.
pub const IGRA_TURN_OVER: i32 = -1;
/// The turn of a die or a shuffled deck.
pub const IGRA_TURN_CHANCE: i32 = -2;
/// The score of a player who has won. A search reports a win after n more moves as IGRA_SCORE_WIN - n.
pub const IGRA_SCORE_WIN: i32 = 1_000_000;
/// The score of a player who has lost.
pub const IGRA_SCORE_LOSS: i32 = -1000000;
/// The greatest size of any other score.
pub const IGRA_MAX_SCORE: i32 = 900_000;
/// The most players in a game.
pub const IGRA_MAX_PLAYERS: u32 = 8;
/// The most legal moves in one position.
pub const IGRA_MAX_MOVES: u32 = 4096;
const _: () = {
    assert!(IGRA_TURN_CHANCE == TreeNode::CHANCE && IGRA_MAX_SCORE == search::MAX_SCORE);
    assert!(IGRA_SCORE_WIN == search::WIN && IGRA_SCORE_LOSS == search::LOSS);
    assert!(IGRA_MAX_PLAYERS == search::MAX_PLAYERS && IGRA_MAX_MOVES as usize == search::MAX_MOVES);
};

/// A turn-based game of your own. Start from zeros. A move is any number but IGRA_NO_ID; a player may move twice in a
/// row, and a pass is a move like any other. Callbacks run on the calling thread, during the call, and must not throw.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct IgraGameRules {
    /// Set it to `sizeof(IgraGameRules)`.
    pub struct_size: u32,
    /// From 1 to IGRA_MAX_PLAYERS.
    pub players: u32,
    /// Passed to every callback.
    pub user: *mut c_void,
    /// The player to move, from 0, or IGRA_TURN_OVER or IGRA_TURN_CHANCE.
    pub turn: Option<unsafe extern "C" fn(user: *mut c_void) -> i32>,
    /// Writes the legal moves, the likely best first, and returns how many: from 1 to IGRA_MAX_MOVES, for which there
    /// is room. Not called after the end.
    pub moves: Option<unsafe extern "C" fn(user: *mut c_void, moves: *mut u32) -> u32>,
    /// Makes a legal move.
    pub play: Option<unsafe extern "C" fn(user: *mut c_void, chosen: u32)>,
    /// Takes back the last move, which was `chosen`.
    pub undo: Option<unsafe extern "C" fn(user: *mut c_void, chosen: u32)>,
    /// How good the position is for a player, within IGRA_MAX_SCORE of 0. After the end it may be IGRA_SCORE_WIN or
    /// IGRA_SCORE_LOSS.
    pub score: Option<unsafe extern "C" fn(user: *mut c_void, player: u32) -> i32>,
    /// Optional. A number that differs between positions, whose turn it is included. Without it there is no table.
    pub hash: Option<unsafe extern "C" fn(user: *mut c_void) -> u64>,
    /// Optional. How likely chance is to make this move, against the weights of the others: from 1 to INT32_MAX.
    pub weight: Option<unsafe extern "C" fn(user: *mut c_void, chosen: u32) -> u32>,
    /// Optional, for secrets. Sets aside all that `observer` cannot see, and puts in its place a guess that depends
    /// only on what they have seen and on `seed`.
    pub deal: Option<unsafe extern "C" fn(user: *mut c_void, observer: u32, seed: u64)>,
    /// Given together with `deal`. Puts back what it set aside.
    pub undeal: Option<unsafe extern "C" fn(user: *mut c_void)>,
    /// Optional. A callback sets this to nonzero to fail the call, which then only takes back its moves.
    /// A `play` or `deal` that fails must change nothing.
    pub failed: *const u32,
}

type Move = unsafe extern "C" fn(*mut c_void, u32);
pub(super) type Search = unsafe extern "C" fn(*mut c_void, *mut IgraSubtree);

/// A table whose required callbacks are all there. It lives only for the call that was given it.
pub(super) struct Callbacks {
    table: IgraGameRules,
    turn: unsafe extern "C" fn(*mut c_void) -> i32,
    moves: unsafe extern "C" fn(*mut c_void, *mut u32) -> u32,
    play: Move,
    undo: Move,
    score: unsafe extern "C" fn(*mut c_void, u32) -> i32,
    search: Option<Search>,
}

impl Callbacks {
    /// # Safety
    /// `rules` is null, or covers as many bytes as its first field says, and its callbacks do as the header says.
    pub(super) unsafe fn read(rules: *const IgraGameRules, search: Option<Search>) -> Result<Self> {
        if rules.is_null() {
            return Err(Error::invalid("rules", "is null"));
        }
        // SAFETY: the caller lends `rules` to read.
        let (size, known) = (unsafe { rules.cast::<u32>().read_unaligned() }, size_of::<IgraGameRules>());
        if size as usize != known {
            return Err(Error::invalid(
                "rules.struct_size",
                format_args!("is {size}, but this library knows {known} bytes"),
            ));
        }
        // SAFETY: the caller lends `rules` to read.
        let table = unsafe { rules.read_unaligned() };
        let missing = |name| move || Error::invalid(name, "is null");
        if table.deal.is_some() != table.undeal.is_some() {
            return Err(Error::invalid("rules.undeal", "must be given together with `rules.deal`"));
        }
        Ok(Self {
            table,
            turn: table.turn.ok_or_else(missing("rules.turn"))?,
            moves: table.moves.ok_or_else(missing("rules.moves"))?,
            play: table.play.ok_or_else(missing("rules.play"))?,
            undo: table.undo.ok_or_else(missing("rules.undo"))?,
            score: table.score.ok_or_else(missing("rules.score"))?,
            search,
        })
    }
}

impl Rules for Callbacks {
    fn turn(&self) -> Turn {
        // SAFETY: `read`'s caller vouched for the callback and its `user`.
        match unsafe { (self.turn)(self.table.user) } {
            IGRA_TURN_OVER => Turn::Over,
            IGRA_TURN_CHANCE => Turn::Chance,
            player => Turn::Player(player as u32),
        }
    }

    fn moves(&self, moves: &mut Vec<u32>) {
        // Too large to clear for every node, and so only the part that the callback claims to have written is read.
        let mut room = std::mem::MaybeUninit::<[u32; search::MAX_MOVES]>::uninit();
        let first = room.as_mut_ptr().cast::<u32>();
        // SAFETY: `read`'s caller vouched for the callback and its `user`, and `room` is as large as the header says.
        match unsafe { (self.moves)(self.table.user, first) } as usize {
            _ if self.has_failed() => {}
            count @ ..=search::MAX_MOVES => {
                // SAFETY: the callback wrote `count` moves, which fit `room`.
                moves.extend_from_slice(unsafe { std::slice::from_raw_parts(first, count) })
            }
            _ => moves.resize(search::MAX_MOVES + 1, 0),
        }
    }

    fn play(&mut self, chosen: u32) {
        // SAFETY: `read`'s caller vouched for the callback and its `user`.
        unsafe { (self.play)(self.table.user, chosen) }
    }

    fn undo(&mut self, chosen: u32) {
        // SAFETY: `read`'s caller vouched for the callback and its `user`.
        unsafe { (self.undo)(self.table.user, chosen) }
    }

    fn score(&self, player: u32) -> i32 {
        // SAFETY: `read`'s caller vouched for the callback and its `user`.
        unsafe { (self.score)(self.table.user, player) }
    }

    fn players(&self) -> u32 {
        self.table.players
    }

    fn hash(&self) -> Option<u64> {
        // SAFETY: `read`'s caller vouched for the callback and its `user`.
        self.table.hash.map(|hash| unsafe { hash(self.table.user) })
    }

    fn weight(&self, chosen: u32) -> u32 {
        // SAFETY: `read`'s caller vouched for the callback and its `user`.
        self.table.weight.map_or(1, |weight| unsafe { weight(self.table.user, chosen) })
    }

    fn has_secrets(&self) -> bool {
        self.table.deal.is_some()
    }

    fn deal(&mut self, observer: u32, seed: u64) {
        if let Some(deal) = self.table.deal {
            // SAFETY: `read`'s caller vouched for the callback and its `user`.
            unsafe { deal(self.table.user, observer, seed) }
        }
    }

    fn undeal(&mut self) {
        if let Some(undeal) = self.table.undeal {
            // SAFETY: `read`'s caller vouched for the callback and its `user`.
            unsafe { undeal(self.table.user) }
        }
    }

    fn searches_subtrees(&self) -> bool {
        self.search.is_some()
    }

    fn search_subtree(&mut self, subtree: &mut Subtree) {
        if let Some(search) = self.search {
            // SAFETY: `read`'s caller vouched for the callback and its `user`, and the subtree's memory is borrowed.
            IgraSubtree::exchange(subtree, |lent| unsafe { search(self.table.user, lent) });
        }
    }

    #[inline]
    fn has_failed(&self) -> bool {
        // SAFETY: `read`'s caller vouched that `failed`, when it is not null, outlives the call.
        !self.table.failed.is_null() && unsafe { self.table.failed.read_unaligned() } != 0
    }
}

/// Plays `games` random games from the current position, and returns to it. Fails with the callback and the moves at
/// fault if an undo, a hash or a deal is wrong.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_game_rules_check(rules: *const IgraGameRules, seed: u64, games: u32) -> IgraStatus {
    guard("igra_game_rules_check", move || {
        // SAFETY: the caller lends `rules` to read.
        search::check_rules(&mut unsafe { Callbacks::read(rules, None)? }, seed, games)
    })
}
