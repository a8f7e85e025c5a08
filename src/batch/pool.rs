//! The private thread pool. It starts on first use, and work that cannot have it runs on the caller.

use super::float_mode::DefaultFloatMode;
use crate::error::check_limit;
use crate::{Error, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::cell::Cell;
use std::sync::{Mutex, OnceLock, PoisonError, RwLock};
use std::thread::{self, JoinHandle};

/// The most threads that the pool takes.
pub const MAX_THREADS: usize = 256;

/// Waking the pool and being woken by it costs tens of microseconds, so shorter work stays on the caller.
const WORTH_SPREADING_NANOS: usize = 200_000;

struct Workers {
    pool: ThreadPool,
    /// Dropping a rayon pool does not wait for its threads, and a library must not be unloaded under them.
    threads: Vec<JoinHandle<()>>,
}

struct State {
    requested_threads: usize,
    /// Holds `None` where work must run serially.
    workers: OnceLock<Option<Workers>>,
}

static STATE: RwLock<State> = RwLock::new(State { requested_threads: 0, workers: OnceLock::new() });

thread_local!(static USES_POOL: Cell<bool> = const { Cell::new(true) });

/// Sets how many threads share large batches: 0 is one per core, and 1 keeps all work on the caller.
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

fn restart(threads: Option<usize>) {
    let mut state = STATE.write().unwrap_or_else(PoisonError::into_inner);
    state.requested_threads = threads.unwrap_or(state.requested_threads);
    if let Some(Workers { pool, threads }) = state.workers.take().flatten() {
        drop(pool);
        join_all(threads);
    }
}

fn join_all(threads: Vec<JoinHandle<()>>) {
    // A task's panic has already reached the call that ran it.
    threads.into_iter().for_each(|thread| drop(thread.join()));
}

fn start(requested_threads: usize) -> Option<Workers> {
    let count = match requested_threads {
        0 => thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS),
        count => count,
    };
    if count == 1 {
        return None;
    }
    let mut threads = Vec::new();
    let built = ThreadPoolBuilder::new()
        .num_threads(count)
        .spawn_handler(|worker| {
            threads.push(thread::Builder::new().name(format!("igra-{}", worker.index())).spawn(|| {
                let _mode = DefaultFloatMode::enter();
                USES_POOL.set(false);
                worker.run();
            })?);
            Ok(())
        })
        .build();
    match built {
        Ok(pool) => Some(Workers { pool, threads }),
        Err(_) => {
            join_all(threads);
            None
        }
    }
}

/// Runs `drain` on up to `width` pool threads at once, or once on the caller.
fn spread(width: usize, drain: &(dyn Fn() + Sync)) {
    fn fork(width: usize, drain: &(dyn Fn() + Sync)) {
        if width == 1 {
            drain();
        } else {
            rayon::join(|| fork(width / 2, drain), || fork(width - width / 2, drain));
        }
    }
    // The lock is refused only while the pool is being stopped.
    let state = STATE.try_read().ok();
    match state.as_ref().and_then(|state| state.workers.get_or_init(|| start(state.requested_threads)).as_ref()) {
        Some(workers) => workers.pool.install(|| fork(width.min(workers.threads.len()), drain)),
        None => drain(),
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
mod tests {
    use super::*;

    fn threads_that_ran() -> Vec<String> {
        let mut names = vec![String::new(); 8];
        for_each(usize::MAX, names.iter_mut(), |name| *name = thread::current().name().unwrap().to_owned());
        names
    }

    #[test]
    fn the_pool_spreads_opts_out_fails_in_order_and_restarts() {
        let on_pool = |name: &String| name.starts_with("igra-");
        set_thread_count(3).unwrap();
        assert!(threads_that_ran().iter().all(on_pool));

        set_thread_uses_pool(false);
        assert!(!threads_that_ran().iter().any(on_pool));
        set_thread_uses_pool(true);

        let fail_from_five = |task| if task < 5 { Ok(()) } else { Err(Error::invalid_item("tasks", task, "failed")) };
        assert_eq!(try_for_each(usize::MAX, 0..100, fail_from_five).unwrap_err().to_string(), "`tasks[5]` failed");
        assert!(std::panic::catch_unwind(|| for_each(usize::MAX, 0..4, |task| assert_ne!(task, 2))).is_err());

        stop();
        assert!(threads_that_ran().iter().all(on_pool));
        set_thread_count(1).unwrap();
        assert!(!threads_that_ran().iter().any(on_pool));
    }
}
