//! What every agent needs to know of a step.

use super::ground::Terrain;
use super::options::CrowdOptions;

/// The crowd's clock counts this many a second, and wraps.
const CLOCK_RATE: f32 = 65_536.0;
/// Timers count ticks of the clock, so that they run alike at any step rate.
pub const TICKS_PER_SECOND: u32 = 16;
const TICK: u32 = CLOCK_RATE as u32 / TICKS_PER_SECOND;
/// An agent looks ahead eight times a second.
const LOOK: u32 = 2 * TICK;

pub struct Frame<'a> {
    pub terrain: &'a Terrain<'a>,
    pub options: CrowdOptions,
    pub seconds: f32,
    /// Steps a second.
    pub rate: f32,
    /// At the end of the step.
    pub clock: u32,
    elapsed: u32,
    /// How many end within the step.
    pub ticks: u8,
}

impl<'a> Frame<'a> {
    pub fn new(terrain: &'a Terrain<'a>, options: CrowdOptions, clock: u32, seconds: f32) -> Self {
        let elapsed = ((seconds * CLOCK_RATE + 0.5) as u32).clamp(1, 100 * TICK);
        let ticks = ((clock % TICK + elapsed) / TICK) as u8;
        Self { terrain, options, seconds, rate: 1.0 / seconds, clock: clock.wrapping_add(elapsed), elapsed, ticks }
    }

    /// Which second the step ends in.
    pub fn second(&self) -> u32 {
        self.clock / CLOCK_RATE as u32
    }

    /// Whether it is this agent's turn to look ahead.
    #[inline]
    pub fn looks(&self, id: u32) -> bool {
        self.clock.wrapping_add(id.wrapping_mul(0x9E37_79B9) >> 16) % LOOK < self.elapsed
    }
}
