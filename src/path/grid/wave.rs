//! The open nodes of a grid search, taken a few at a time. Each stage of their expansion is then one loop, whose cache
//! misses overlap and whose branches are few.
//!
//! The order is only roughly that of the keys. A search stays exact by opening a node again when its cost falls, and
//! by ending only when no lesser key waits.

use super::searcher::{Progress, Searcher};
use super::unit::Unit;
use crate::Result;
use crate::path::cost::Cost;

pub const WAVE: usize = 32;
const BUCKETS_PER_STEP: Cost = 16;

#[derive(Default)]
pub struct Wave {
    /// Closed, and yet to be expanded.
    pub nodes: [(Cost, u32); WAVE],
    pub len: usize,
    /// How many of them no budget has covered yet. A wave is expanded whole, so slices cannot change it.
    unpaid: u64,
    /// The cheapest goal so far.
    arrival: Option<(Cost, u32)>,
    /// The open nodes, shifted by this, give the size of a wave.
    share: u32,
}

impl Searcher {
    /// Empties the queue for keys from `least` on. A wave takes one in `open_per_taken`, a power of two, of its nodes.
    pub(super) fn clear_waves(&mut self, least: Cost, unit: &Unit, open_per_taken: usize) {
        let wave = &mut self.wave;
        (wave.len, wave.unpaid, wave.arrival, wave.share) = (0, 0, None, open_per_taken.ilog2());
        self.queue.reset(least, unit.cheapest[0] / BUCKETS_PER_STEP);
    }

    /// Expands wave after wave. `examine` takes what the queue holds, and gives its cost, whether it still needs
    /// expanding, and whether it is a goal.
    #[inline(always)]
    pub(super) fn spread(
        &mut self,
        budget: &mut u64,
        examine: impl Fn(&mut Self, u32) -> (Cost, bool, bool),
        expand: impl Fn(&mut Self) -> Result,
    ) -> Result<Progress> {
        loop {
            while self.wave.len == 0 {
                if let Some((cost, goal)) = self.wave.arrival
                    && !self.queue.skip_to_due_below(cost)
                {
                    return Ok(Progress::Arrived(goal));
                }
                if !self.take_wave(&examine)? {
                    return Ok(Progress::Exhausted);
                }
            }
            let paid = self.wave.unpaid.min(*budget);
            (self.wave.unpaid, *budget) = (self.wave.unpaid - paid, *budget - paid);
            if self.wave.unpaid > 0 {
                return Ok(Progress::Paused);
            }
            expand(self)?;
            self.wave.len = 0;
        }
    }

    /// Returns false if the queue is empty.
    #[inline(never)]
    fn take_wave(&mut self, examine: &impl Fn(&mut Self, u32) -> (Cost, bool, bool)) -> Result<bool> {
        let Self { queue, wave, .. } = self;
        let size = if wave.arrival.is_some() { 1 } else { (queue.len() >> wave.share).clamp(1, WAVE) };
        let (taken, mut kept) = (queue.pop_into(&mut wave.nodes[..size])?, 0);
        for at in 0..taken {
            let node = self.wave.nodes[at % WAVE].1;
            let (cost, is_open, is_goal) = examine(self, node);
            if is_goal {
                self.wave.arrival = self.wave.arrival.into_iter().chain([(cost, node)]).min();
                continue;
            }
            self.wave.nodes[kept % WAVE] = (cost, node);
            kept += usize::from(is_open);
        }
        (self.wave.len, self.wave.unpaid) = (kept, kept as u64);
        Ok(taken > 0)
    }
}
