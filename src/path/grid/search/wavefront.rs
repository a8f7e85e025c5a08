//! Wavefront expansion: a search takes its best open nodes a few at a time. Each stage of their expansion is then one
//! loop, whose cache misses overlap and whose branches are few.
//!
//! The order is only roughly that of the keys. A search stays exact by reopening a node when its cost falls, and by
//! ending only when no lower key waits.

use crate::Result;
use crate::path::bucket_queue::BucketQueue;
use crate::path::cost::Cost;
use crate::path::grid::unit::Unit;
use crate::path::labels::Labels;

pub const WAVEFRONT: usize = 32;
const BUCKETS_PER_STEP: Cost = 16;

pub enum Progress {
    Paused,
    /// With the search's own name for the goal.
    Arrived(u32),
    Exhausted,
}

/// Takes what it can of a debt of nodes from a budget, and says whether that was all. Work is done only once it has been
/// paid for in full, so slices cannot change it.
pub fn pay(unpaid: &mut u64, budget: &mut u64) -> bool {
    let paid = (*unpaid).min(*budget);
    (*unpaid, *budget) = (*unpaid - paid, *budget - paid);
    *unpaid == 0
}

/// A search's open list.
#[derive(Default)]
pub struct Open {
    pub labels: Labels,
    pub queue: BucketQueue,
    /// The wavefront: closed, and yet to be expanded.
    pub nodes: [(Cost, u32); WAVEFRONT],
    pub len: usize,
    /// How many of them no budget has covered yet.
    unpaid: u64,
    /// The cheapest goal so far.
    arrival: Option<(Cost, u32)>,
    /// The open nodes, shifted by this, give the size of a wavefront.
    size_shift: u32,
}

impl Open {
    /// Empties it for keys from `least` on. A wavefront takes one in `open_per_taken`, a power of two, of its nodes.
    pub fn reset(&mut self, unit: &Unit, least: Cost, open_per_taken: usize) -> Result {
        (self.len, self.unpaid, self.arrival, self.size_shift) = (0, 0, None, open_per_taken.ilog2());
        self.queue.reset(least, unit.cheapest[0] / BUCKETS_PER_STEP);
        self.labels.reset(unit.layer.lattice.len(), unit.greatest_cost())
    }

    /// Expands one wavefront after another. `examine` takes what the queue holds, and gives its cost, whether it still
    /// needs expanding, and whether it is a goal.
    #[inline(always)]
    pub fn expand_all<Search>(
        &mut self,
        search: &mut Search,
        budget: &mut u64,
        examine: impl Fn(&Search, &mut Labels, u32) -> (Cost, bool, bool),
        expand: impl Fn(&mut Search, &mut Self) -> Result,
    ) -> Result<Progress> {
        loop {
            while self.len == 0 {
                if let Some((cost, goal)) = self.arrival
                    && !self.queue.skip_to_due_below(cost)
                {
                    return Ok(Progress::Arrived(goal));
                }
                if !self.take_wavefront(|labels, node| examine(search, labels, node))? {
                    return Ok(Progress::Exhausted);
                }
            }
            if !pay(&mut self.unpaid, budget) {
                return Ok(Progress::Paused);
            }
            expand(search, self)?;
            self.len = 0;
        }
    }

    /// Returns false if the queue is empty.
    #[inline(never)]
    fn take_wavefront(&mut self, examine: impl Fn(&mut Labels, u32) -> (Cost, bool, bool)) -> Result<bool> {
        let size = if self.arrival.is_some() { 1 } else { (self.queue.len() >> self.size_shift).clamp(1, WAVEFRONT) };
        let (taken, mut kept) = (self.queue.pop_into(&mut self.nodes[..size])?, 0);
        for at in 0..taken {
            let node = self.nodes[at % WAVEFRONT].1;
            let (cost, is_open, is_goal) = examine(&mut self.labels, node);
            if is_goal {
                self.arrival = self.arrival.into_iter().chain([(cost, node)]).min();
                continue;
            }
            self.nodes[kept % WAVEFRONT] = (cost, node);
            kept += usize::from(is_open);
        }
        (self.len, self.unpaid) = (kept, kept as u64);
        Ok(taken > 0)
    }
}
