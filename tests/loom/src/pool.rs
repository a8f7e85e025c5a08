//! Loom fails a test that deadlocks, which is what a lost wake-up does.

#[path = "../../../src/batch/pool/private.rs"]
mod private;
#[path = "../../../src/batch/pool/queue.rs"]
mod queue;

use crate::model;
use loom::cell::UnsafeCell;
use loom::sync::{Condvar, Mutex};
use loom::thread::spawn;

const MAX_THREADS: usize = 256;
/// So that threads sleep at once, where spinning would hide a lost wake-up.
const IS_PHONE: bool = true;

type Work<'a> = &'a (dyn Fn() + Sync);

mod placement {
    pub type Placement = ();

    pub fn current() -> Option<Placement> {
        None
    }

    pub fn as_worker(start: impl FnOnce(usize)) {
        start(1);
    }
}

mod worker {
    pub struct Worker(loom::thread::JoinHandle<()>);

    impl Worker {
        pub fn start() -> Option<Self> {
            Some(Self(loom::thread::spawn(super::queue::serve)))
        }

        pub fn join(self) {
            self.0.join().unwrap();
        }
    }
}

fn fork_join(width: usize, pool_size: usize, work: Work) {
    // SAFETY: a panic ends the whole model.
    unsafe { private::fork_join(width, || pool_size, work) }
}

struct Output(UnsafeCell<u32>);

// SAFETY: loom checks for races.
unsafe impl Sync for Output {}

/// Each task must have run once, and its write must be visible, when the batch returns.
fn run_batch(pool_size: usize) {
    let outputs = [0, 0].map(|zero| Output(UnsafeCell::new(zero)));
    let tasks = Mutex::new(outputs.iter());
    let next = || tasks.lock().unwrap().next();
    // SAFETY: loom checks for races.
    let run = |output: &Output| output.0.with_mut(|runs| unsafe { *runs += 1 });
    fork_join(2, pool_size, &|| std::iter::from_fn(next).for_each(run));
    // SAFETY: as above.
    assert!(outputs.iter().all(|output| output.0.with(|runs| unsafe { *runs }) == 1));
}

#[test]
fn every_worker_wakes_for_a_job_that_wants_it() {
    model(2, || {
        let (arrived, signal) = (Mutex::new(0), Condvar::new());
        fork_join(3, 3, &|| {
            let mut arrived = arrived.lock().unwrap();
            *arrived += 1;
            signal.notify_all();
            while *arrived < 3 {
                arrived = signal.wait(arrived).unwrap();
            }
        });
        private::stop();
    });
}

#[test]
fn two_callers_each_get_all_their_tasks_run() {
    model(2, || {
        let other = spawn(|| run_batch(2));
        run_batch(2);
        other.join().unwrap();
        private::stop();
    });
}

#[test]
fn a_batch_survives_a_stop_and_the_pool_starts_again() {
    model(2, || {
        let stopper = spawn(private::stop);
        run_batch(2);
        stopper.join().unwrap();
        run_batch(2);
        private::stop();
    });
}
