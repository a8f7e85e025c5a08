//! The built-in games.

pub mod in_a_row;

use super::rules::Rules;

/// What a built-in game offers besides its rules.
pub trait BuiltIn: Rules + Send + Sync {
    /// Goes back to the opening position.
    fn reset(&mut self);

    /// Who would move next if the game were not over.
    fn next_player(&self) -> u32;

    /// Completes "`move` is 9, but ...".
    fn why_illegal(&self, chosen: u32) -> String;

    /// The same position as bitboards, if the Connect Four solver can take it.
    fn as_connect_four(&self) -> Option<super::connect_four::Position> {
        None
    }
}
