//! Fork-join over a batch's tasks: on the caller's rayon pool in a Rust program, and in the C library on the host's
//! scheduler or a private pool. Each thread pulls tasks from one iterator, so any number of them finishes the batch.

mod placement;
mod private;
mod queue;
mod worker;

use super::{DefaultFloatMode, allocator};
use crate::Result;
use crate::error::check_limit;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

pub(crate) use private::stop;

/// The most threads that run one batch.
pub const MAX_THREADS: usize = 256;

/// Waking a thread costs tens of microseconds, so shorter work stays on the caller.
const MIN_PARALLEL_NANOS: usize = 200_000;
const IS_PHONE: bool = cfg!(any(target_os = "android", all(target_vendor = "apple", not(target_os = "macos"))));

/// What each thread of a fork-join runs.
pub(crate) type Work<'a> = &'a (dyn Fn() + Sync);

/// Runs work on up to so many of the host's threads, or returns false.
pub(crate) static HOST_FORK_JOIN: OnceLock<fn(usize, Work) -> bool> = OnceLock::new();
static THREAD_COUNT: AtomicUsize = AtomicUsize::new(0);

thread_local!(static USES_POOL: Cell<bool> = const { Cell::new(true) });

/// Sets the most threads that run a large batch. 0, the default, is all of the pool's, and 1 keeps work on the caller.
pub fn set_thread_count(threads: usize) -> Result {
    check_limit("threads", threads, MAX_THREADS)?;
    THREAD_COUNT.store(threads, Relaxed);
    stop();
    Ok(())
}

/// Says whether calls from this thread may use other threads. Jobs that each take a sub-range should not.
pub fn set_thread_uses_pool(uses_pool: bool) {
    USES_POOL.set(uses_pool);
}

fn rayon_threads() -> usize {
    // Rayon panics if its global pool cannot start.
    static GLOBAL: LazyLock<usize> = LazyLock::new(|| catch_unwind(rayon_core::current_num_threads).unwrap_or(1));
    rayon_core::current_thread_index().map_or_else(|| *GLOBAL, |_| rayon_core::current_num_threads())
}

/// `join` keeps its jobs on the stack, where `scope` would allocate each.
fn on_rayon(width: usize, work: Work) {
    match width {
        0 | 1 => work(),
        _ => _ = rayon_core::join(|| on_rayon(width / 2, work), || on_rayon(width - width / 2, work)),
    }
}

/// Runs every task, in any order. `total_nanos` is a rough time for all of them on one thread.
/// Tasks are usually zipped chunks of input and output, so results never depend on who ran them.
#[inline]
pub(crate) fn for_each<I>(total_nanos: usize, tasks: I, run: impl Fn(I::Item) + Sync)
where
    I: ExactSizeIterator + Send,
{
    let finished = try_for_each(total_nanos, tasks, |task| {
        run(task);
        Ok(())
    });
    debug_assert!(finished.is_ok());
}

/// Like [`for_each`], but returns the error of the first task in order that fails. Later ones may have run.
#[inline]
pub(crate) fn try_for_each<I>(total_nanos: usize, mut tasks: I, run: impl Fn(I::Item) -> Result + Sync) -> Result
where
    I: ExactSizeIterator + Send,
{
    let width = tasks.len();
    if total_nanos < MIN_PARALLEL_NANOS || width < 2 || !USES_POOL.get() {
        return tasks.try_for_each(|task| run_task(&run, task));
    }
    let queue = Mutex::new(tasks.enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    fork_join(width, &|| next().map(|(index, task)| (index, run_task(&run, task))))
}

/// Keeps the serial and the pooled loop from each having a copy of the kernel.
#[inline(never)]
fn run_task<Task>(run: &impl Fn(Task) -> Result, task: Task) -> Result {
    run(task)
}

#[inline(never)]
fn fork_join(tasks: usize, run_next: &(dyn Fn() -> Option<(usize, Result)> + Sync)) -> Result {
    let (first_error, panic) = (Mutex::new((usize::MAX, Ok(()))), OnceLock::new());
    let work = &|| {
        // The thread may be the host's, so it is left as it was found. A nested batch stays on it.
        let (_mode, used_pool) = (DefaultFloatMode::enter(), USES_POOL.replace(false));
        match catch_unwind(AssertUnwindSafe(|| std::iter::from_fn(run_next).find(|(_, result)| result.is_err()))) {
            Ok(None) => {}
            Ok(Some(error)) => {
                let mut first = first_error.lock().unwrap_or_else(PoisonError::into_inner);
                if error.0 < first.0 {
                    *first = error;
                }
            }
            Err(payload) => _ = panic.set(Mutex::new(payload)),
        }
        USES_POOL.set(used_pool);
    };
    let width = Some(THREAD_COUNT.load(Relaxed)).filter(|&threads| threads > 0).unwrap_or(MAX_THREADS).min(tasks);
    match HOST_FORK_JOIN.get() {
        _ if width == 1 => work(),
        Some(on_host) if on_host(width, work) => {}
        // SAFETY: `work` catches panics.
        _ if allocator::is_c_library() => unsafe { private::fork_join(width, || THREAD_COUNT.load(Relaxed), work) },
        _ => on_rayon(width.min(rayon_threads()), work),
    }
    if let Some(payload) = panic.into_inner() {
        resume_unwind(payload.into_inner().unwrap_or_else(PoisonError::into_inner));
    }
    first_error.into_inner().unwrap_or_else(PoisonError::into_inner).1
}

#[cfg(test)]
mod tests;
