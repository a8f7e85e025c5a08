//! The plain data that goes into a board and comes out of it.

use crate::NO_ID;
use glam::IVec2;

/// What a piece does when it is cleared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::NoUninit)]
#[repr(u32)]
#[non_exhaustive]
pub enum Bonus {
    /// Nothing: a plain piece.
    None,
    /// Clears its row. Four in a row leave one.
    Row,
    /// Clears its column. Four in a column leave one.
    Column,
    /// Clears the square round it. An L or a T leaves one.
    Bomb,
    /// Has no colour, and clears all the pieces of one. Five in a line leave one.
    ColorBomb,
}

impl Bonus {
    pub(crate) const ALL: [Self; 5] = [Self::None, Self::Row, Self::Column, Self::Bomb, Self::ColorBomb];
}

/// What a cell of a board holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::NoUninit)]
#[repr(C)]
pub struct Square {
    /// The piece's id, which no other piece of the game has, or NO_ID without a piece. Ignored as input.
    pub piece: u32,
    /// The piece's colour, from 0, or NO_ID for none. As input, NO_ID draws one.
    pub color: u32,
    /// The piece's bonus.
    pub bonus: Bonus,
    /// Layers of a blocker that fills the cell. A match beside it or a blast removes one.
    pub blocker: u32,
    /// Layers of ice under the piece. Clearing a piece here removes one.
    pub ice: u32,
    /// 1 if the cell is not part of the board, else 0.
    pub hole: u32,
}

impl Square {
    /// As input, a plain piece of a drawn colour. On a board, a cell without a piece.
    pub const ANY: Self = Self { piece: NO_ID, color: NO_ID, bonus: Bonus::None, blocker: 0, ice: 0, hole: 0 };

    pub(super) fn takes_piece(&self) -> bool {
        self.blocker | self.hole == 0
    }
}

/// What a goal counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::NoUninit)]
#[repr(u32)]
#[non_exhaustive]
pub enum GoalKind {
    /// Points.
    Score,
    /// Cleared pieces of one colour.
    Color,
    /// Layers of blocker removed.
    Blockers,
    /// Layers of ice removed.
    Ice,
}

impl GoalKind {
    pub(crate) const ALL: [Self; 4] = [Self::Score, Self::Color, Self::Blockers, Self::Ice];
}

/// Something that the player must do to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::NoUninit)]
#[repr(C)]
pub struct Goal {
    /// What to count.
    pub kind: GoalKind,
    /// The colour, for a goal that counts one.
    pub color: u32,
    /// The count to reach. For blockers and ice, 0 stands for every layer of the layout.
    pub target: u32,
    /// The count so far, which stops at the target. Ignored as input.
    pub progress: u32,
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::NoUninit)]
#[repr(u32)]
#[non_exhaustive]
pub enum Progress {
    /// There is a move to make.
    Playing,
    /// Every goal is met.
    Won,
    /// The moves ran out first.
    Lost,
    /// No swap is legal. A shuffle or a booster may help.
    Stuck,
}

/// A board's size and standing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::NoUninit)]
#[repr(C)]
pub struct Info {
    /// The points so far.
    pub score: u64,
    /// Cells in a row.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// The swaps so far.
    pub moves_played: u32,
    /// The swaps that remain, or NO_ID with no limit.
    pub moves_left: u32,
    /// How the game stands.
    pub state: Progress,
    /// How many changes can be undone now.
    pub undo_count: u32,
}

/// What happened on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::NoUninit)]
#[repr(u32)]
#[non_exhaustive]
pub enum EventKind {
    /// The player moved the piece. A swap gives two of these.
    Swapped,
    /// The piece left the board.
    Cleared,
    /// A new piece appeared in place: a bonus, or one that the host set.
    Created,
    /// The piece fell.
    Fell,
    /// A new piece fell in from a negative row, above the board.
    Spawned,
    /// A match or a blast earned `value` points.
    Scored,
    /// The piece's bonus went off.
    Triggered,
    /// A blocker now has `value` layers.
    BlockerHit,
    /// The ice now has `value` layers.
    IceHit,
    /// A shuffle moved the piece, and may have changed its colour.
    Shuffled,
}

/// One thing to animate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::NoUninit)]
#[repr(C)]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// Never decreases. Events of one step can be animated together.
    pub step: u32,
    /// The piece's id, or NO_ID.
    pub piece: u32,
    /// The piece's colour, or NO_ID.
    pub color: u32,
    /// The piece's bonus.
    pub bonus: Bonus,
    /// Where the piece was.
    pub from: IVec2,
    /// Where it is now, or where the event happened.
    pub to: IVec2,
    /// Points or layers, where the kind says so.
    pub value: u32,
}

/// A swap of two neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Swap {
    /// The upper or left cell.
    pub from: IVec2,
    /// The other cell.
    pub to: IVec2,
}

/// How one automatic game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Playthrough {
    /// The final score.
    pub score: u64,
    /// The moves that it made.
    pub moves: u32,
    /// 1 if it met every goal, else 0.
    pub won: u32,
}
