//! The built-in games.

pub mod draughts;
pub mod in_a_row;
pub mod reversi;
pub mod tree;
pub mod whist;

use super::connect_four;
use super::rules::Rules;
use crate::error::check_items;
use crate::geometry::set_bits;
use crate::{Error, Result};
use std::fmt::Display;

/// What a built-in game offers besides its rules.
pub trait BuiltIn: Rules + Send + Sync {
    /// The board's width and height.
    fn size(&self) -> (u32, u32);

    fn cell(&self, cell: usize) -> u8;

    /// The cells that a legal move touches.
    fn move_cells(&self, chosen: u32, add: &mut dyn FnMut(u32));

    /// Takes a whole board and a player that exists, and changes nothing unless the position is possible.
    fn set_up(&mut self, cells: &[u8], player: u32) -> Result;

    /// Goes back to the opening position.
    fn reset(&mut self);

    /// Who would move next if the game were not over.
    fn next_player(&self) -> u32;

    /// Completes "`move` is 9, but ...".
    fn why_illegal(&self, chosen: u32) -> String;

    fn winning_line(&self, _add: &mut dyn FnMut(u32)) {}

    /// The same position as bitboards, if the Connect Four solver can take it.
    fn as_connect_four(&self) -> Option<connect_four::Position> {
        None
    }
}

fn check_cells(cells: &[u8], last: u8) -> Result {
    check_items("cells", cells, |&cell| (cell > last).then(|| format!("is {cell}, but must be from 0 to {last}")))
}

fn impossible(reason: impl Display) -> Result {
    Err(Error::invalid("cells", format_args!("is an impossible position: {reason}")))
}

/// The set of up to 64 cells that hold a value.
fn cells_holding(cells: &[u8], value: u8) -> u64 {
    cells.iter().rev().fold(0, |set, &cell| set << 1 | u64::from(cell == value))
}

/// The members of a set, lowest first.
fn members(set: u64) -> impl Iterator<Item = u32> {
    set_bits(set).map(|member| member as u32)
}

/// Moves a set of cells of an 8 by 8 board one step, dropping those that leave it.
#[inline]
fn shifted(set: u64, (dx, dy): (i32, i32)) -> u64 {
    const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
    let staying = match dx {
        1 => set & !(FIRST_COLUMN << 7),
        -1 => set & !FIRST_COLUMN,
        _ => set,
    };
    let step = dy * 8 + dx;
    if step > 0 { staying << step } else { staying >> -step }
}
