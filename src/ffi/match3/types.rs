//! The plain data of match-3.

use crate::ffi::guard::guard;
use crate::ffi::options::{self, options_for};
use crate::ffi::types::*;
use crate::match3::{Bonus, EventKind, GoalKind, Progress, Rules};
use bytemuck::{Pod, Zeroable};

/// Nothing: a plain piece.
pub const IGRA_MATCH3_BONUS_NONE: u32 = 0;
/// Clears its row. Four in a row leave one.
pub const IGRA_MATCH3_BONUS_ROW: u32 = 1;
/// Clears its column. Four in a column leave one.
pub const IGRA_MATCH3_BONUS_COLUMN: u32 = 2;
/// Clears the square round it. An L or a T leaves one.
pub const IGRA_MATCH3_BONUS_BOMB: u32 = 3;
/// Has no colour, and clears all the pieces of one. Five in a line leave one.
pub const IGRA_MATCH3_BONUS_COLOR_BOMB: u32 = 4;
const _: () = assert!(IGRA_MATCH3_BONUS_COLOR_BOMB == Bonus::ColorBomb as u32);

/// Points.
pub const IGRA_MATCH3_GOAL_SCORE: u32 = 0;
/// Cleared pieces of one colour.
pub const IGRA_MATCH3_GOAL_COLOR: u32 = 1;
/// Layers of blocker removed.
pub const IGRA_MATCH3_GOAL_BLOCKERS: u32 = 2;
/// Layers of ice removed.
pub const IGRA_MATCH3_GOAL_ICE: u32 = 3;
const _: () = assert!(IGRA_MATCH3_GOAL_ICE == GoalKind::Ice as u32);

/// There is a move to make.
pub const IGRA_MATCH3_STATE_PLAYING: u32 = 0;
/// Every goal is met.
pub const IGRA_MATCH3_STATE_WON: u32 = 1;
/// The moves ran out first.
pub const IGRA_MATCH3_STATE_LOST: u32 = 2;
/// No swap is legal. A shuffle or a booster may help.
pub const IGRA_MATCH3_STATE_STUCK: u32 = 3;
const _: () = assert!(IGRA_MATCH3_STATE_STUCK == Progress::Stuck as u32);

/// The player moved the piece. A swap gives two of these.
pub const IGRA_MATCH3_EVENT_SWAPPED: u32 = 0;
/// The piece left the board.
pub const IGRA_MATCH3_EVENT_CLEARED: u32 = 1;
/// A new piece appeared in place: a bonus, or one that the host set.
pub const IGRA_MATCH3_EVENT_CREATED: u32 = 2;
/// The piece fell.
pub const IGRA_MATCH3_EVENT_FELL: u32 = 3;
/// A new piece fell in from a negative row, above the board.
pub const IGRA_MATCH3_EVENT_SPAWNED: u32 = 4;
/// A match or a blast earned `value` points.
pub const IGRA_MATCH3_EVENT_SCORED: u32 = 5;
/// The piece's bonus went off.
pub const IGRA_MATCH3_EVENT_TRIGGERED: u32 = 6;
/// A blocker now has `value` layers.
pub const IGRA_MATCH3_EVENT_BLOCKER_HIT: u32 = 7;
/// The ice now has `value` layers.
pub const IGRA_MATCH3_EVENT_ICE_HIT: u32 = 8;
/// A shuffle moved the piece, and may have changed its colour.
pub const IGRA_MATCH3_EVENT_SHUFFLED: u32 = 9;
const _: () = assert!(IGRA_MATCH3_EVENT_SHUFFLED == EventKind::Shuffled as u32);

/// What a cell of a board holds. As input, start from `igra_match3_square_init`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraMatch3Square {
    /// The piece's id, which no other piece of the game has, or IGRA_NO_ID without a piece. Ignored as input.
    pub piece: u32,
    /// The piece's colour, from 0, or IGRA_NO_ID for none. As input, IGRA_NO_ID draws one.
    pub color: u32,
    /// The piece's bonus. One of IGRA_MATCH3_BONUS_*.
    pub bonus: u32,
    /// Layers of a blocker that fills the cell. A match beside it or a blast removes one.
    pub blocker: u32,
    /// Layers of ice under the piece. Clearing a piece here removes one.
    pub ice: u32,
    /// Whether the cell is left out of the board.
    pub hole: u32,
}

/// Something that the player must do to win.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraMatch3Goal {
    /// What to count. One of IGRA_MATCH3_GOAL_*.
    pub kind: u32,
    /// The colour, for a goal that counts one.
    pub color: u32,
    /// The count to reach. For blockers and ice, 0 stands for every layer of the layout.
    pub target: u32,
    /// The count so far, which stops at the target. Ignored as input.
    pub progress: u32,
}

/// One thing to animate.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraMatch3Event {
    /// What happened. One of IGRA_MATCH3_EVENT_*.
    pub kind: u32,
    /// Never decreases. Events of one step can be animated together.
    pub step: u32,
    /// The piece's id, or IGRA_NO_ID.
    pub piece: u32,
    /// The piece's colour, or IGRA_NO_ID.
    pub color: u32,
    /// The piece's bonus. One of IGRA_MATCH3_BONUS_*.
    pub bonus: u32,
    /// Where the piece was.
    pub from: IgraCell,
    /// Where it is now, or where the event happened.
    pub to: IgraCell,
    /// Points or layers, where the kind says so.
    pub value: u32,
}

/// A swap of two neighbours.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraMatch3Move {
    /// The upper or left cell.
    pub from: IgraCell,
    /// The other cell.
    pub to: IgraCell,
}

/// How one automatic game ended.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraMatch3Playthrough {
    /// The final score.
    pub score: u64,
    /// The moves that it made.
    pub moves: u32,
    /// Whether it met every goal.
    pub won: u32,
}

/// A board's size and standing.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraMatch3Info {
    /// The points so far.
    pub score: u64,
    /// Cells in a row.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// The swaps so far.
    pub moves_played: u32,
    /// The swaps that remain, or IGRA_NO_ID with no limit.
    pub moves_left: u32,
    /// How the game stands. One of IGRA_MATCH3_STATE_*.
    pub state: u32,
    /// How many changes can be undone now.
    pub undo_count: u32,
}

/// The rules and the scoring of a board.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraMatch3Options {
    /// Set by `igra_match3_options_init`.
    pub struct_size: u32,
    /// How many colours there are, from 3 to 64. Default 6.
    pub colors: u32,
    /// The moves that the player has, or 0 for no limit. Default 0.
    pub move_limit: u32,
    /// Whether four in a line leave a piece that clears a row or a column. Default 1.
    pub line_bonuses: u32,
    /// Whether an L or a T leaves a bomb. Default 1.
    pub bombs: u32,
    /// Whether five in a line leave a colour bomb. Default 1.
    pub color_bombs: u32,
    /// Whether two neighbouring bonuses can be swapped to combine. Default 1.
    pub combos: u32,
    /// How many cells a bomb reaches each way, at most 256. Default 1.
    pub bomb_radius: u32,
    /// Points for each cleared piece. Default 10.
    pub piece_score: u32,
    /// Points for making a bonus. Default 50.
    pub bonus_score: u32,
    /// Points for each layer of blocker or ice. Default 20.
    pub layer_score: u32,
    /// How much each further wave of a cascade adds to its points, in per cent. Default 100.
    pub cascade_percent: u32,
    /// Whether a board with no move shuffles itself. Default 1.
    pub auto_shuffle: u32,
    /// After this many waves, from 1 to 1000, a shuffle ends a cascade. Default 100.
    pub max_waves: u32,
    /// How many changes can be undone, at most 1000. Default 16.
    pub undo_depth: u32,
}

options_for! {
    options: IgraMatch3Options => Rules {
        colors, move_limit, line_bonuses, bombs, color_bombs, combos, bomb_radius, piece_score, bonus_score,
        layer_score, cascade_percent, auto_shuffle, max_waves, undo_depth,
    }
}

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_match3_options_init(options: *mut IgraMatch3Options, size: u32) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_match3_options_init", move || unsafe { options::init(options, size) })
}
