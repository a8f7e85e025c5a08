//! Times Igra and a peer in turns, so that both meet the same noise, and reports the peer's time over Igra's.

use crate::call;
use crate::figures::{agreement_row, duration, figure, limit_row, median, ratio_cell, target_cell};
use bytemuck::{Pod, cast_slice, zeroed_vec};
use std::hint::black_box;
use std::time::{Duration, Instant};

const SAMPLE: Duration = Duration::from_millis(10);
const ROW_BUDGET: Duration = Duration::from_secs(2);
const ROUNDS: std::ops::RangeInclusive<usize> = 5..=21;

/// One comparison. Check that both sides give the same answers before racing them.
pub struct Row<'a> {
    pub name: &'a str,
    pub peer: &'a str,
    /// How many items one run of either side handles; times are shown per item.
    pub items: usize,
    /// The ratio to reach, or 0 for a figure that is only recorded.
    pub target: f64,
}

pub struct Suite {
    filter: String,
}

impl Suite {
    /// Keeps Igra on one thread, takes a row filter from the command line, and prints the table's head.
    /// `IGRA_SIMD_LIMIT` holds Igra to a lower SIMD level.
    pub fn start() -> Self {
        call!(igra_set_thread_count(1));
        if let Ok(limit) = std::env::var("IGRA_SIMD_LIMIT") {
            call!(igra_set_simd_limit(limit.parse().expect("IGRA_SIMD_LIMIT is 0, 1 or 2")));
        }
        println!("| Work | Peer | Igra | Peer's time | Ratio (quartiles) | Target |\n|---|---|--:|--:|--:|--:|");
        Self { filter: std::env::args().nth(1).unwrap_or_default() }
    }

    /// Whether a row will run, so that its set-up can be skipped.
    pub fn wants(&self, name: &str) -> bool {
        name.contains(&self.filter)
    }

    /// Prints the row, and returns its median ratio unless it was filtered out.
    pub fn race<A, B>(&self, row: Row, mut igra: impl FnMut() -> A, mut peer: impl FnMut() -> B) -> Option<f64> {
        if !self.wants(row.name) {
            return None;
        }
        let repeats = |once: f64| (SAMPLE.as_secs_f64() / once).clamp(1.0, 1e6) as u32;
        let (igra_repeats, peer_repeats) = (repeats(seconds(&mut igra, 1)), repeats(seconds(&mut peer, 1)));
        let (start, mut rounds) = (Instant::now(), Vec::new());
        while rounds.len() < *ROUNDS.start() || (rounds.len() < *ROUNDS.end() && start.elapsed() < ROW_BUDGET) {
            rounds.push((seconds(&mut igra, igra_repeats), seconds(&mut peer, peer_repeats)));
        }
        let ratios = Vec::from_iter(rounds.iter().map(|(igra, peer)| peer / igra));
        let (igra, peer): (Vec<_>, Vec<_>) = rounds.into_iter().unzip();
        let [igra, peer] = [igra, peer].map(|times| duration(median(&times) / row.items as f64));
        let (ratio, target) = (ratio_cell(&ratios), target_cell(median(&ratios), row.target));
        println!("| {} | {} | {igra} | {peer} | {ratio} | {target} |", row.name, row.peer);
        Some(median(&ratios))
    }

    /// Races Igra on two threads against itself on one, after a check that both write the same answer for each item.
    pub fn race_threads<T: Pod>(&self, name: &str, items: usize, target: f64, work: impl FnMut(&mut [T])) {
        let work = std::cell::RefCell::new(work);
        let run = |uses_pool, answers: &mut [T]| {
            call!(igra_set_thread_uses_pool(uses_pool));
            work.borrow_mut()(answers);
        };
        call!(igra_set_thread_count(2));
        let [mut on_two, mut on_one] = [zeroed_vec(items), zeroed_vec(items)];
        run(1, &mut on_two);
        run(0, &mut on_one);
        let [two, one] = [&on_two, &on_one].map(|answers| cast_slice::<T, u8>(answers));
        assert!(two == one && one.iter().any(|byte| *byte != 0), "{name}: the answers differ, or there are none");
        let row = Row { name, peer: "Igra on one thread", items, target };
        self.race(row, || run(1, &mut on_two), || run(0, &mut on_one));
        call!(igra_set_thread_uses_pool(1));
        call!(igra_set_thread_count(1));
    }

    /// Prints the geometric mean of several rows' ratios, if all of them ran.
    pub fn mean(&self, name: &str, target: f64, ratios: &[Option<f64>]) {
        if let Some(product) = ratios.iter().copied().product::<Option<f64>>().filter(|_| !ratios.is_empty()) {
            let mean = product.powf(1.0 / ratios.len() as f64);
            println!("| {name} | | | | {}× | {} |", figure(mean), target_cell(mean, target));
        }
    }

    /// Prints the nanoseconds per item of work that has no peer, beside the most that it may take.
    pub fn time_at_most<R>(&self, name: &str, items: usize, limit: f64, mut work: impl FnMut() -> R) {
        if self.wants(name) {
            let times = Vec::from_iter((0..*ROUNDS.end()).map(|_| seconds(&mut work, 1)));
            self.at_most(name, median(&times) * 1e9 / items as f64, limit, "ns");
        }
    }

    /// Prints a figure that has no peer, such as bytes per item, beside its target. A miss is only marked.
    pub fn at_most(&self, name: &str, value: f64, limit: f64, unit: &str) {
        if self.wants(name) {
            println!("{}", limit_row(name, value, limit, unit));
        }
    }

    /// Prints how far Igra's answers are from the truth or the peer's, and fails the run if that is past the limit.
    #[track_caller]
    pub fn agree_within(&self, name: &str, difference: f64, limit: f64, unit: &str) {
        let row = agreement_row(name, difference, limit, unit);
        if self.wants(name) {
            println!("{row}");
        }
    }
}

fn seconds<R>(work: &mut impl FnMut() -> R, repeats: u32) -> f64 {
    let start = Instant::now();
    (0..repeats).for_each(|_| drop(black_box(work())));
    start.elapsed().as_secs_f64() / f64::from(repeats)
}
