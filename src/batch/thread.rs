//! Spreads threads over cache lines, so that concurrent small calls share no written memory.

use super::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::cell::Cell;

pub const LANES: usize = 64;

/// A value alone on its cache line, and on the neighbour that processors fetch with it.
#[repr(align(128))]
pub struct Padded<T>(pub T);

static THREADS_SEEN: AtomicUsize = AtomicUsize::new(0);

/// This thread's lane, below [`LANES`]. Threads may share one, so it is a hint and not a lock.
#[inline]
pub fn lane() -> usize {
    thread_local!(static LANE: Cell<usize> = const { Cell::new(LANES) });
    LANE.with(|lane| {
        if lane.get() == LANES {
            lane.set(THREADS_SEEN.fetch_add(1, SeqCst) % LANES);
        }
        lane.get() % LANES
    })
}

/// Every lane given out so far is below this.
#[inline]
pub fn lanes_in_use() -> usize {
    THREADS_SEEN.load(SeqCst).min(LANES)
}
