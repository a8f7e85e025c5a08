//! The C library's own thread pool, which starts on first use. It is not rayon's, because it must leave nothing behind
//! when the library is unloaded.

use super::worker::Worker;
use super::{MAX_THREADS, Work, placement, queue};
use crate::batch::sync::atomic::{AtomicU32, Ordering::Relaxed};
use crate::batch::sync::{Mutex, PoisonError};
use std::cell::Cell;

struct Pool {
    workers: Vec<Worker>,
    stops: u32,
}

static POOL: Mutex<Pool> = Mutex::new(Pool { workers: Vec::new(), stops: 0 });
/// The id of the process that uses the pool, or 0.
static OWNER: AtomicU32 = AtomicU32::new(0);

// A thread that could start no worker tries again only when the pool's or its own circumstances have changed.
thread_local!(static LAST_ATTEMPT: Cell<Option<(u32, Option<placement::Placement>)>> = const { Cell::new(None) });

/// False in a forked child, which has the pool's memory, perhaps locked, but not its threads.
fn claim() -> bool {
    let process = if cfg!(unix) { std::process::id() } else { 1 };
    OWNER.compare_exchange(0, process, Relaxed, Relaxed).err().is_none_or(|owner| owner == process)
}

/// Runs `work` on up to `width` threads at once, the caller included. `pool_size` counts it too, and 0 is one per core.
///
/// # Safety
/// `work` must not unwind.
pub unsafe fn fork_join(width: usize, pool_size: impl FnOnce() -> usize, work: Work) {
    if !claim() {
        return work();
    }
    if let Ok(mut pool) = POOL.try_lock()
        && pool.workers.is_empty()
        && let attempt = Some((pool.stops, placement::current()))
        && LAST_ATTEMPT.with(|last| last.replace(attempt)) != attempt
    {
        placement::as_worker(|cores| {
            let threads = Some(pool_size()).filter(|&threads| threads > 0).unwrap_or(cores.min(MAX_THREADS));
            if pool.workers.try_reserve(threads - 1).is_ok() {
                pool.workers.extend((1..threads).map_while(|_| Worker::start()));
            }
        });
    }
    // SAFETY: the caller's promise is passed on.
    unsafe { queue::fork_join(width - 1, work) }
}

/// Joins the workers. Running batches go on without them.
pub fn stop() {
    if claim() {
        let mut pool = POOL.lock().unwrap_or_else(PoisonError::into_inner);
        queue::set_closed(true);
        std::mem::take(&mut pool.workers).into_iter().for_each(Worker::join);
        queue::set_closed(false);
        pool.stops = pool.stops.wrapping_add(1);
        drop(pool);
        OWNER.store(0, Relaxed);
    }
}
