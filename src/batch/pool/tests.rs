use super::*;
use std::collections::HashSet;
use std::panic::catch_unwind;
use std::sync::Barrier;

/// How many threads ran tasks that each wait until `meeting` of them are running.
fn threads_that_met(meeting: usize) -> usize {
    let (mut ids, barrier) = (vec![None; 4 * meeting], Barrier::new(meeting));
    for_each(usize::MAX, ids.iter_mut(), |id| {
        barrier.wait();
        *id = Some(thread::current().id());
    });
    ids.into_iter().collect::<HashSet<_>>().len()
}

fn panics_only_on(caller: bool) -> bool {
    let (barrier, own) = (Barrier::new(2), thread::current().id());
    let task = |_| {
        barrier.wait();
        assert_ne!(thread::current().id() == own, caller);
    };
    catch_unwind(|| for_each(usize::MAX, 0..2, task)).is_err()
}

fn many_callers_each_get_all_their_tasks_run() {
    let call = |caller: usize| {
        for round in 0..200 {
            let mut results = [0; 16];
            for_each(usize::MAX, results.iter_mut().enumerate(), |(task, result)| {
                thread::yield_now();
                *result += caller + round + task;
            });
            assert_eq!(results, std::array::from_fn(|task| caller + round + task));
        }
    };
    thread::scope(|scope| {
        (0..12).for_each(|caller| drop(scope.spawn(move || call(caller))));
        (0..20).for_each(|_| stop());
    });
}

/// One test, because the pool is global.
#[test]
fn the_pool_spreads_opts_out_fails_in_order_and_restarts() {
    set_thread_count(5).unwrap();
    assert_eq!(threads_that_met(5), 5);

    set_thread_uses_pool(false);
    assert_eq!(threads_that_met(1), 1);
    set_thread_uses_pool(true);

    let fail_from_five = |task| if task < 5 { Ok(()) } else { Err(Error::invalid_item("tasks", task, "failed")) };
    assert_eq!(try_for_each(usize::MAX, 0..100, fail_from_five).unwrap_err().to_string(), "`tasks[5]` failed");
    assert!(panics_only_on(true) && panics_only_on(false));
    many_callers_each_get_all_their_tasks_run();

    stop();
    assert_eq!(threads_that_met(5), 5);
    set_thread_count(1).unwrap();
    assert_eq!(threads_that_met(1), 1);
}
