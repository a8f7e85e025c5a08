//! Checks the velocities of pairs that the hard constraints alone do not keep apart.
//!
//! An agent that keeps to its half of the gap to a neighbour is safe whatever that one does, but could follow it only
//! slowly. So it may count on the neighbour moving on, and is slowed here if that did not happen. Slowing keeps every
//! other constraint met, since standing still meets them all.

use super::choice::Choice;
use crate::Result;
use crate::geometry::{max, saturate};
use glam::Vec2;

/// Slowing spreads back along a queue by a sweep an agent. After this many, those who still need it keep to their half.
const SWEEPS: usize = 8;

#[derive(Clone, Copy)]
pub struct Guard {
    /// In the spatial hash.
    pub places: [u32; 2],
    /// The unit vector from the first to the second.
    pub toward: Vec2,
    /// The speed at which they may close.
    pub closing: f32,
}

/// A crack in a mesh can stop an agent that no wall seemed to. So each that is counted on tries its step: `walk` gives
/// the velocity that it would really have, if it is stopped.
pub fn rehearse(
    lists: &[Vec<Guard>],
    choices: &mut [Choice],
    mut walk: impl FnMut(usize, Vec2) -> Result<Option<Vec2>>,
) -> Result {
    for place in lists.iter().flatten().map(|guard| guard.places[1] as usize) {
        let velocity = choices[place].velocity;
        if let Some(real) = walk(place, velocity)?.filter(|real| real.dot(velocity) < 0.9 * velocity.length_squared()) {
            choices[place].slow(saturate(real.dot(velocity) / velocity.length_squared()));
        }
    }
    Ok(())
}

pub fn enforce(lists: &[Vec<Guard>], choices: &mut [Choice]) {
    for sweep in 0.. {
        let mut is_changed = false;
        for &Guard { places, toward, closing } in lists.iter().flatten() {
            let velocity = |end: usize| choices[places[end] as usize].velocity;
            let speeds = [toward.dot(velocity(0)), -toward.dot(velocity(1))];
            if speeds[0] + speeds[1] <= closing {
                continue;
            }
            for end in 0..2 {
                let allowed = max(0.5 * closing, if sweep < SWEEPS { closing - speeds[1 - end] } else { 0.0 });
                if speeds[end] > allowed * 1.001 + 1e-20 {
                    choices[places[end] as usize].slow(allowed / speeds[end]);
                    is_changed = true;
                }
            }
        }
        if !is_changed || sweep > SWEEPS + 1024 {
            return;
        }
    }
}
