//! Pieces fall straight down, past holes and blockers, so every column can fill.

use super::engine::Engine;
use super::palette::Palette;
use super::state::{BONUS, State, issue_id, takes_piece};
use super::{Bonus, Event, EventKind};
use crate::NO_ID;
use glam::IVec2;

impl Engine {
    /// Returns how many rows, from the top, may have changed.
    pub(super) fn refill(&mut self) -> usize {
        let Self { state, palette, events, step, gaps, .. } = self;
        let (before, mut rows) = (events.len(), 0);
        gaps.drain(|x, depth| {
            rows = rows.max(depth);
            fill_column(state, palette, events, *step, x, depth);
        });
        *step += u32::from(events.len() > before);
        rows
    }
}

/// As arguments, the references are known not to overlap, which keeps their lengths in registers.
#[inline(never)]
fn fill_column(state: &mut State, palette: &Palette, events: &mut Vec<Event>, step: u32, x: usize, depth: usize) {
    let (stride, top) = (state.stride(), state.at(x, 0));
    let cells = top..top + depth * stride;
    let (keys, ids, traits) = (&mut state.keys[cells.clone()], &mut state.ids[cells.clone()], &mut state.traits[cells]);
    let mut emit = |kind, piece, key: u8, bonus, rows: [i32; 2]| {
        let (color, [from, to]) = (u32::from(key).wrapping_sub(1), rows.map(|y| IVec2::new(x as i32, y)));
        assert!(events.len() < events.capacity(), "the wave was reserved");
        events.push(Event { kind, step, piece, color, bonus, from, to, value: 0 });
    };
    let mut unfilled = depth;
    for y in (0..depth).rev() {
        let from = y * stride;
        if ids[from] == NO_ID {
            continue;
        }
        unfilled -= 1;
        while !takes_piece(traits[unfilled * stride]) {
            unfilled -= 1;
        }
        if unfilled != y {
            let (to, id, key, bonus) = (unfilled * stride, ids[from], keys[from], traits[from][BONUS]);
            (ids[to], keys[to], traits[to][BONUS]) = (id, key, bonus);
            emit(EventKind::Fell, id, key, Bonus::ALL[usize::from(bonus)], [y as i32, unfilled as i32]);
        }
    }
    let mut above = 0;
    for y in (0..unfilled).rev() {
        let to = y * stride;
        if takes_piece(traits[to]) {
            let (id, key) = (issue_id(&mut state.next_id), palette.draw(&mut state.random));
            (ids[to], keys[to], traits[to][BONUS]) = (id, key, Bonus::None as u8);
            above -= 1;
            emit(EventKind::Spawned, id, key, Bonus::None, [above, y as i32]);
        }
    }
}
