use super::*;
use crate::Error;
use std::collections::HashSet;
use std::sync::Barrier;
use std::thread;

/// The names of the threads that ran tasks which each wait until `threads` of them are running.
fn threads_that_met(threads: usize) -> HashSet<Option<String>> {
    let (mut names, barrier) = (vec![None; 4 * threads], Barrier::new(threads));
    for_each(usize::MAX, names.iter_mut(), |name| {
        barrier.wait();
        *name = thread::current().name().map(str::to_owned);
    });
    names.into_iter().collect()
}

fn in_pool_of(threads: usize, test: impl FnOnce() + Send) {
    let builder = rayon_core::ThreadPoolBuilder::new().thread_name(|index| format!("game {index}"));
    builder.num_threads(threads).build().unwrap().install(test);
}

#[test]
fn batches_run_in_the_callers_pool_unless_it_opts_out() {
    in_pool_of(5, || {
        assert_eq!(threads_that_met(5), (0..5).map(|index| Some(format!("game {index}"))).collect());
        set_thread_uses_pool(false);
        let own = thread::current().id();
        for_each(usize::MAX, 0..1000, |_| assert_eq!((thread::yield_now(), thread::current().id()).1, own));
    });
}

#[test]
fn the_first_error_in_order_and_any_threads_panic_reach_the_caller() {
    in_pool_of(2, || {
        let fail_from_five = |task| if task < 5 { Ok(()) } else { Err(Error::invalid_item("tasks", task, "failed")) };
        assert_eq!(try_for_each(usize::MAX, 0..100, fail_from_five).unwrap_err().to_string(), "`tasks[5]` failed");
        for on_caller in [true, false] {
            let (barrier, own) = (Barrier::new(2), thread::current().id());
            let task = |_| assert_ne!((barrier.wait(), thread::current().id()).1 == own, on_caller);
            assert!(catch_unwind(|| for_each(usize::MAX, 0..2, task)).is_err());
        }
    });
}

#[test]
fn the_private_pool_serves_more_callers_than_it_queues_while_it_restarts() {
    let call = || {
        for _ in 0..200 {
            let (entered, left) = (AtomicUsize::new(0), AtomicUsize::new(0));
            let work = || _ = (entered.fetch_add(1, Relaxed), thread::yield_now(), left.fetch_add(1, Relaxed));
            // SAFETY: the work cannot panic.
            unsafe { private::fork_join(3, || 5, &work) };
            assert!((1..=3).contains(&left.load(Relaxed)) && entered.into_inner() == left.into_inner());
        }
    };
    thread::scope(|scope| {
        (0..12).for_each(|_| drop(scope.spawn(call)));
        (0..20).for_each(|_| stop());
    });
}

#[test]
#[cfg(target_os = "linux")]
fn a_phones_slowest_cores_are_left_out() {
    let fast_cores = |file: &str, speeds: &[u32]| {
        let folder = std::env::temp_dir().join(format!("igra-cores-{}", std::process::id()));
        for (core, speed) in speeds.iter().enumerate() {
            std::fs::create_dir_all(folder.join(format!("cpu{core}/cpufreq"))).unwrap();
            std::fs::write(folder.join(format!("cpu{core}/{file}")), format!("{speed}\n")).unwrap();
        }
        (placement::fast_cores(folder.to_str().unwrap()), std::fs::remove_dir_all(folder).unwrap()).0
    };
    assert_eq!(fast_cores("cpu_capacity", &[160, 160, 160, 160, 498, 498, 1024, 1024]), Some(0b1111_0000));
    assert_eq!(fast_cores("cpufreq/cpuinfo_max_freq", &[2_200_000, 2_200_000, 1_800_000, 1_800_000]), Some(0b0011));
    assert_eq!(fast_cores("cpu_capacity", &[1024; 4]), None);
}
