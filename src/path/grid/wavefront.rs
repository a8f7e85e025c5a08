//! Wavefront expansion: a grid search takes its best open nodes a few at a time. Each stage of their expansion is then
//! one loop, whose cache misses overlap and whose branches are few.
//!
//! The order is only roughly that of the keys. A search stays exact by reopening a node when its cost falls, and by
//! ending only when no lower key waits.

use super::searcher::{Progress, Searcher};
use super::unit::Unit;
use crate::Result;
use crate::path::cost::Cost;

pub const WAVEFRONT: usize = 32;
const BUCKETS_PER_STEP: Cost = 16;

#[derive(Default)]
pub struct Wavefront {
    /// Closed, and yet to be expanded.
    pub nodes: [(Cost, u32); WAVEFRONT],
    pub len: usize,
    /// How many of them no budget has covered yet. A wavefront is expanded whole, so slices cannot change it.
    unpaid: u64,
    /// The cheapest goal so far.
    arrival: Option<(Cost, u32)>,
    /// The open nodes, shifted by this, give the size of a wavefront.
    size_shift: u32,
}

impl Searcher {
    /// Empties the queue for keys from `least` on. A wavefront takes one in `open_per_taken`, a power of two, of its
    /// nodes.
    pub(super) fn clear_wavefront(&mut self, least: Cost, unit: &Unit, open_per_taken: usize) {
        let wavefront = &mut self.wavefront;
        (wavefront.len, wavefront.unpaid, wavefront.arrival, wavefront.size_shift) =
            (0, 0, None, open_per_taken.ilog2());
        self.queue.reset(least, unit.cheapest[0] / BUCKETS_PER_STEP);
    }

    /// Expands one wavefront after another. `examine` takes what the queue holds, and gives its cost, whether it still
    /// needs expanding, and whether it is a goal.
    #[inline(always)]
    pub(super) fn expand_all(
        &mut self,
        budget: &mut u64,
        examine: impl Fn(&mut Self, u32) -> (Cost, bool, bool),
        expand: impl Fn(&mut Self) -> Result,
    ) -> Result<Progress> {
        loop {
            while self.wavefront.len == 0 {
                if let Some((cost, goal)) = self.wavefront.arrival
                    && !self.queue.skip_to_due_below(cost)
                {
                    return Ok(Progress::Arrived(goal));
                }
                if !self.take_wavefront(&examine)? {
                    return Ok(Progress::Exhausted);
                }
            }
            let paid = self.wavefront.unpaid.min(*budget);
            (self.wavefront.unpaid, *budget) = (self.wavefront.unpaid - paid, *budget - paid);
            if self.wavefront.unpaid > 0 {
                return Ok(Progress::Paused);
            }
            expand(self)?;
            self.wavefront.len = 0;
        }
    }

    /// Returns false if the queue is empty.
    #[inline(never)]
    fn take_wavefront(&mut self, examine: &impl Fn(&mut Self, u32) -> (Cost, bool, bool)) -> Result<bool> {
        let Self { queue, wavefront, .. } = self;
        let size =
            if wavefront.arrival.is_some() { 1 } else { (queue.len() >> wavefront.size_shift).clamp(1, WAVEFRONT) };
        let (taken, mut kept) = (queue.pop_into(&mut wavefront.nodes[..size])?, 0);
        for at in 0..taken {
            let node = self.wavefront.nodes[at % WAVEFRONT].1;
            let (cost, is_open, is_goal) = examine(self, node);
            if is_goal {
                self.wavefront.arrival = self.wavefront.arrival.into_iter().chain([(cost, node)]).min();
                continue;
            }
            self.wavefront.nodes[kept % WAVEFRONT] = (cost, node);
            kept += usize::from(is_open);
        }
        (self.wavefront.len, self.wavefront.unpaid) = (kept, kept as u64);
        Ok(taken > 0)
    }
}
