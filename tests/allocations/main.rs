//! Once warm, queries and rebuilds allocate nothing, on the caller or on the pool.

mod collision;
mod crowd;
mod inventory;
mod match3;
mod motion;
mod navmesh;
mod path;
mod rollback;
mod search;
mod spatial;
mod transform;

use igra::glam::{Mat4, Vec3};
use igra::transform::transform_points_in_place;
use std::sync::{Mutex, MutexGuard, PoisonError};
use testkit::allocations::{self, Counting};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The counter sees every thread, so each test holds this from its first line. The test's thread joins a rayon pool of two.
fn alone() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    igra::batch::pool::set_thread_count(2).unwrap();
    if rayon_core::current_thread_index().is_none() {
        std::mem::forget(rayon_core::ThreadPoolBuilder::new().num_threads(2).use_current_thread().build().unwrap());
    }
    turn
}

/// Each pool thread warms its own scratch, and which tasks it gets is chance, so warming may take a few rounds.
#[track_caller]
fn assert_no_allocation_once_warm(mut call: impl FnMut()) {
    (0..10).for_each(|_| call());
    let mut counts = Vec::new();
    while counts.last() != Some(&0) {
        assert!(counts.len() < 4, "allocations in each round of 1,000 calls: {counts:?}");
        counts.push(allocations::count(|| (0..1000).for_each(|_| call())));
    }
}

#[test]
fn from_outside_a_pool_only_rayons_queue_allocates() {
    let _alone = alone();
    let count_in_batches = || {
        let mut points = vec![Vec3::ONE; 500_000];
        let mut batches = |count| (0..count).for_each(|_| transform_points_in_place(&Mat4::IDENTITY, &mut points));
        batches(100);
        allocations::count(|| batches(630))
    };
    assert!(std::thread::spawn(count_in_batches).join().unwrap() <= 20);
}

#[test]
#[should_panic(expected = "allocations in each round")]
fn the_check_notices_an_allocation() {
    let _alone = alone();
    assert_no_allocation_once_warm(|| drop(std::hint::black_box(Box::new(1))));
}
