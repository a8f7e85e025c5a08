//! The private pool's fork-join queue. The caller works on its own job too, so it never waits for a worker to wake.

use super::Work;
use crate::batch::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// With more jobs than this at once, a further one runs on its caller alone.
const MAX_JOBS: usize = 8;
/// Waking takes tens of microseconds, so a thread spins for about that long before it sleeps. Phones save the battery.
const SPINS: usize = if super::IS_PHONE { 0 } else { 100 };

struct Job {
    work: Work<'static>,
    /// How many more workers may join in.
    wanted: usize,
    running: usize,
}

struct Queue {
    jobs: [Option<Job>; MAX_JOBS],
    is_closed: bool,
}

type Locked = MutexGuard<'static, Queue>;

static QUEUE: Mutex<Queue> = Mutex::new(Queue { jobs: [const { None }; MAX_JOBS], is_closed: false });
static FORKED: Condvar = Condvar::new();
static FINISHED: Condvar = Condvar::new();

fn lock() -> Locked {
    QUEUE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn wait_until(mut queue: Locked, signal: &'static Condvar, holds: &dyn Fn(&mut Queue) -> bool) -> Locked {
    for _ in (0..).take(SPINS) {
        if holds(&mut queue) {
            return queue;
        }
        drop(queue);
        std::thread::yield_now();
        queue = lock();
    }
    signal.wait_while(queue, |queue| !holds(queue)).unwrap_or_else(PoisonError::into_inner)
}

impl Queue {
    fn open_job(&self) -> Option<usize> {
        self.jobs.iter().position(|job| job.as_ref().is_some_and(|job| job.wanted > 0))
    }

    fn job(&mut self, index: usize) -> &mut Job {
        self.jobs[index].as_mut().expect("a job stays until its workers have left")
    }
}

/// Runs `work` here, and at once on up to `workers` others.
///
/// # Safety
/// `work` must not unwind.
pub unsafe fn fork_join(workers: usize, work: Work) {
    let mut queue = lock();
    let Some(index) = queue.jobs.iter().position(Option::is_none) else {
        drop(queue);
        return work();
    };
    // SAFETY: only workers use the longer lifetime, and this call does not end until they have left.
    let work = unsafe { std::mem::transmute::<Work, Work<'static>>(work) };
    queue.jobs[index] = Some(Job { work, wanted: workers, running: 0 });
    drop(queue);
    FORKED.notify_one();

    work();
    let mut queue = lock();
    queue.job(index).wanted = 0;
    wait_until(queue, &FINISHED, &|queue| queue.job(index).running == 0).jobs[index] = None;
}

/// A worker's loop, until the queue is closed.
pub fn serve() {
    loop {
        let mut queue = wait_until(lock(), &FORKED, &|queue| queue.is_closed || queue.open_job().is_some());
        let Some(index) = queue.open_job().filter(|_| !queue.is_closed) else { return };
        let job = queue.job(index);
        (job.wanted, job.running) = (job.wanted - 1, job.running + 1);
        let (work, wants_more) = (job.work, queue.open_job().is_some());
        drop(queue);
        // Each worker wakes two more, which spares the caller the cost of waking them all.
        if wants_more {
            (0..2).for_each(|_| FORKED.notify_one());
        }
        work();
        lock().job(index).running -= 1;
        FINISHED.notify_all();
    }
}

/// Ends the workers' loops, or lets new ones run.
pub fn set_closed(is_closed: bool) {
    lock().is_closed = is_closed;
    FORKED.notify_all();
}
