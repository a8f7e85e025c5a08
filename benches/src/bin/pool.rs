//! Where the pool starts to pay, and what it costs when idle.

use bytemuck::zeroed_vec;
use glam::Vec3;
use igra_bench::abi::{IgraKdTree, IgraNeighbor};
use igra_bench::scenes::point;
use igra_bench::{Suite, call};
use std::ptr::null;
use std::time::Duration;

fn processor_seconds() -> f64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) };
    time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
}

fn main() {
    let (suite, random) = (Suite::start(), &mut fastrand::Rng::with_seed(1));
    let points: Vec<Vec3> = (0..100_000).map(|_| point(random)).collect();
    let (mut tree, from) = (IgraKdTree { bits: 0 }, points.as_ptr().cast());
    call!(igra_kdtree_create(3, &mut tree));
    call!(igra_kdtree_rebuild(tree, from, 12, points.len() as u32, null()));
    let mut found = vec![0; points.len()];
    let mut ask = |neighbors: &mut [IgraNeighbor]| {
        let count = neighbors.len() as u32;
        call!(igra_kdtree_nearest(tree, from, 12, count, 1, null(), neighbors.as_mut_ptr(), found.as_mut_ptr()));
    };
    for count in [500, 1000, 2000, 4000, 16_000] {
        suite.race_threads(&format!("A batch of {count} nearest queries, with the pool"), count, 0.0, &mut ask);
    }

    call!(igra_set_thread_count(4));
    ask(&mut zeroed_vec(points.len()));
    std::thread::sleep(Duration::from_millis(100));
    let before = processor_seconds();
    std::thread::sleep(Duration::from_secs(1));
    suite.at_most("Processor time in an idle second", (processor_seconds() - before) * 1e3, 1.0, "ms");
}
