//! The private thread pool. It starts on first use, and work that cannot have it runs on the caller.

mod board;
mod worker;

use crate::error::check_limit;
use crate::{Error, Result};
use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError, RwLock};
use std::thread;
use worker::Worker;

/// The most threads that the pool takes.
pub const MAX_THREADS: usize = 256;

/// Waking a thread costs tens of microseconds, so shorter work stays on the caller.
const WORTH_SPREADING_NANOS: usize = 200_000;

struct State {
    requested_threads: usize,
    /// One fewer than share a batch, since its caller does too.
    workers: OnceLock<Vec<Worker>>,
}

static STATE: RwLock<State> = RwLock::new(State { requested_threads: 0, workers: OnceLock::new() });

/// The id of the process in which the workers run, or 0 without any.
static OWNER: AtomicU32 = AtomicU32::new(0);

thread_local!(static USES_POOL: Cell<bool> = const { Cell::new(true) });

/// Sets how many threads share a large batch, its caller included: 0 is one per core, and 1 keeps all work on the caller.
/// Waits for batches that are using the pool.
pub fn set_thread_count(threads: usize) -> Result {
    check_limit("threads", threads, MAX_THREADS)?;
    restart(Some(threads));
    Ok(())
}

/// Says whether calls from this thread may use the pool. An engine's own worker threads should not.
pub fn set_thread_uses_pool(uses_pool: bool) {
    USES_POOL.set(uses_pool);
}

pub(super) fn stop() {
    restart(None);
}

/// A forked child has the pool's memory, perhaps locked, but not its threads. It leaves all of that alone.
fn is_inherited() -> bool {
    let owner = OWNER.load(Relaxed);
    owner != 0 && owner != std::process::id()
}

fn restart(threads: Option<usize>) {
    if is_inherited() {
        return;
    }
    let mut state = STATE.write().unwrap_or_else(PoisonError::into_inner);
    state.requested_threads = threads.unwrap_or(state.requested_threads);
    if let Some(workers) = state.workers.take() {
        board::set_closed(true);
        workers.into_iter().for_each(Worker::join);
        board::set_closed(false);
        OWNER.store(0, Relaxed);
    }
}

/// Keeps as many as the system lets it start.
fn start(requested_threads: usize) -> Vec<Worker> {
    let count = match requested_threads {
        0 => thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS),
        count => count,
    };
    let mut workers = Vec::new();
    if workers.try_reserve(count - 1).is_ok() {
        workers.extend((1..count).map_while(|_| Worker::start()));
    }
    if !workers.is_empty() {
        OWNER.store(std::process::id(), Relaxed);
    }
    workers
}

/// Runs `drain` on up to `width` threads at once, of which the caller is one.
fn spread(width: usize, drain: &(dyn Fn() + Sync)) {
    if is_inherited() {
        return drain();
    }
    // The lock is refused only while the pool is being stopped.
    let state = STATE.try_read().ok();
    match state.as_ref().map_or(0, |state| state.workers.get_or_init(|| start(state.requested_threads)).len()) {
        0 => drain(),
        workers => board::share(workers.min(width - 1), drain),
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
    if total_nanos < WORTH_SPREADING_NANOS || width < 2 || !USES_POOL.get() {
        return tasks.try_for_each(|task| run_task(&run, task));
    }
    let queue = Mutex::new(tasks.enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    drain_on_pool(width, &|| next().map(|(index, task)| (index, run_task(&run, task))))
}

/// Keeps the serial and the pooled loop from each having a copy of the kernel.
#[inline(never)]
fn run_task<Task>(run: &impl Fn(Task) -> Result, task: Task) -> Result {
    run(task)
}

#[inline(never)]
fn drain_on_pool(width: usize, run_next: &(dyn Fn() -> Option<(usize, Result)> + Sync)) -> Result {
    let first_failure = Mutex::new(None::<(usize, Error)>);
    spread(width, &|| {
        while let Some((index, result)) = run_next() {
            if let Err(error) = result {
                let mut failure = first_failure.lock().unwrap_or_else(PoisonError::into_inner);
                if failure.as_ref().is_none_or(|(earliest, _)| index < *earliest) {
                    *failure = Some((index, error));
                }
                return;
            }
        }
    });
    first_failure.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), |(_, error)| Err(error))
}

#[cfg(test)]
mod tests;
