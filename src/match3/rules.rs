//! Rules, scoring and authored levels, and their checks.

use super::{Bonus, Goal, GoalKind, MAX_COLORS, MAX_GOALS, MAX_LAYERS, MAX_NUMBER, MAX_SIDE, Square};
use crate::error::{check_count, check_items, check_length, check_limit};
use crate::{Error, NO_ID, Result};

/// The rules and the scoring of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// How many colours there are, from 3 to 64.
    pub colors: u32,
    /// The moves that the player has, or 0 for no limit.
    pub move_limit: u32,
    /// Whether four in a line leave a piece that clears a row or a column.
    pub line_bonuses: bool,
    /// Whether an L or a T leaves a bomb.
    pub bombs: bool,
    /// Whether five in a line leave a colour bomb.
    pub color_bombs: bool,
    /// Whether two neighbouring bonuses can be swapped to combine.
    pub combos: bool,
    /// How many cells a bomb reaches each way, at most 256.
    pub bomb_radius: u32,
    /// Points for each cleared piece.
    pub piece_score: u32,
    /// Points for making a bonus.
    pub bonus_score: u32,
    /// Points for each layer of blocker or ice.
    pub layer_score: u32,
    /// How much each further wave of a cascade adds to its points, in per cent.
    pub cascade_percent: u32,
    /// Whether a board with no move shuffles itself.
    pub auto_shuffle: bool,
    /// After this many waves, from 1 to 1000, a shuffle ends a cascade.
    pub max_waves: u32,
    /// How many changes can be undone, at most 1000.
    pub undo_depth: u32,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            colors: 6,
            move_limit: 0,
            line_bonuses: true,
            bombs: true,
            color_bombs: true,
            combos: true,
            bomb_radius: 1,
            piece_score: 10,
            bonus_score: 50,
            layer_score: 20,
            cascade_percent: 100,
            auto_shuffle: true,
            max_waves: 100,
            undo_depth: 16,
        }
    }
}

impl Rules {
    pub(super) fn check_square(&self, argument: &'static str, index: usize, square: &Square) -> Result {
        let reason = if square.color != NO_ID && square.color >= self.colors {
            "has a colour that the board does not"
        } else if square.hole > 1 || square.blocker.max(square.ice) > MAX_LAYERS {
            "has a hole that is not 0 or 1, or more than 255 layers"
        } else if square.hole == 1 && square.blocker | square.ice != 0
            || !square.takes_piece() && square.bonus != Bonus::None
        {
            "puts something in a hole, or a bonus in a blocker"
        } else {
            return Ok(());
        };
        Err(Error::invalid_item(argument, index, reason))
    }
}

/// What a designer authors. Each part may be empty.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Level<'a> {
    /// The starting squares, at `y * width + x`, with row 0 at the top.
    pub layout: &'a [Square],
    /// How often each colour is drawn, from 0 to 65,535. At least three must be above 0.
    pub weights: &'a [u32],
    /// All of these win the game.
    pub goals: &'a [Goal],
}

impl Level<'_> {
    pub(super) fn check(&self, width: u32, height: u32, rules: &Rules) -> Result {
        for (argument, value, least, most) in [
            ("width", width, 1, MAX_SIDE),
            ("height", height, 1, MAX_SIDE),
            ("rules.colors", rules.colors, 3, MAX_COLORS),
            ("rules.bomb_radius", rules.bomb_radius, 0, MAX_SIDE),
            ("rules.max_waves", rules.max_waves, 1, 1000),
            ("rules.undo_depth", rules.undo_depth, 0, 1000),
            ("rules.move_limit", rules.move_limit, 0, MAX_NUMBER),
            ("rules.piece_score", rules.piece_score, 0, MAX_NUMBER),
            ("rules.bonus_score", rules.bonus_score, 0, MAX_NUMBER),
            ("rules.layer_score", rules.layer_score, 0, MAX_NUMBER),
            ("rules.cascade_percent", rules.cascade_percent, 0, MAX_NUMBER),
        ] {
            check_count(argument, value, least, most)?;
        }
        if !self.layout.is_empty() {
            check_length("layout", self.layout.len(), (width * height) as usize)?;
        }
        self.layout.iter().enumerate().try_for_each(|(index, square)| rules.check_square("layout", index, square))?;
        if !self.weights.is_empty() {
            check_length("weights", self.weights.len(), rules.colors as usize)?;
            check_items("weights", self.weights, |&weight| (weight > 65_535).then_some("is not from 0 to 65,535"))?;
            if self.weights.iter().filter(|&&weight| weight > 0).count() < 3 {
                return Err(Error::invalid("weights", "must have at least three above 0"));
            }
        }
        check_limit("goals", self.goals.len(), MAX_GOALS)?;
        check_items("goals", self.goals, |goal| match goal.kind {
            GoalKind::Color if goal.color >= rules.colors => Some("counts a colour that the board does not have"),
            _ => (goal.target > MAX_NUMBER).then_some("has a target not from 0 to 2,147,483,647"),
        })
    }
}
