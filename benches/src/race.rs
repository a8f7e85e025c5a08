//! Times Igra and a peer in turns, so that both meet the same noise, and reports the peer's time over Igra's.

use crate::call;
use std::hint::black_box;
use std::time::{Duration, Instant};

const SAMPLE: Duration = Duration::from_millis(10);
const ROW_BUDGET: Duration = Duration::from_millis(600);
const ROUNDS: std::ops::RangeInclusive<usize> = 3..=21;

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
        let [low, ratio, high] = quartiles(rounds.iter().map(|(igra, peer)| peer / igra));
        let per_item =
            |side: fn(&(f64, f64)) -> f64| duration(quartiles(rounds.iter().map(side))[1] / row.items as f64);
        let (igra, peer) = (per_item(|round| round.0), per_item(|round| round.1));
        let (spread, verdict) = (format!("{}–{}", figure(low), figure(high)), verdict(ratio, row.target));
        println!("| {} | {} | {igra} | {peer} | {}× ({spread}) | {verdict} |", row.name, row.peer, figure(ratio));
        Some(ratio)
    }

    /// Races Igra on two threads against itself on one.
    pub fn race_threads(&self, name: &str, items: usize, target: f64, work: impl FnMut()) {
        let work = std::cell::RefCell::new(work);
        let run = |uses_pool| {
            call!(igra_set_thread_uses_pool(uses_pool));
            work.borrow_mut()();
        };
        call!(igra_set_thread_count(2));
        self.race(Row { name, peer: "Igra on one thread", items, target }, || run(1), || run(0));
        call!(igra_set_thread_uses_pool(1));
        call!(igra_set_thread_count(1));
    }

    /// Prints the geometric mean of several rows' ratios, if all of them ran.
    pub fn mean(&self, name: &str, target: f64, ratios: &[Option<f64>]) {
        if let Some(product) = ratios.iter().copied().product::<Option<f64>>().filter(|_| !ratios.is_empty()) {
            let mean = product.powf(1.0 / ratios.len() as f64);
            println!("| {name} | | | | {}× | {} |", figure(mean), verdict(mean, target));
        }
    }

    /// Prints the nanoseconds per item of work that has no peer, beside the most that it may take.
    pub fn time_at_most<R>(&self, name: &str, items: usize, limit: f64, mut work: impl FnMut() -> R) {
        if self.wants(name) {
            let [_, median, _] = quartiles((0..*ROUNDS.end()).map(|_| seconds(&mut work, 1)));
            self.at_most(name, median * 1e9 / items as f64, limit, "ns");
        }
    }

    /// Prints a figure that has no peer, such as bytes per item, beside the most that it may be.
    pub fn at_most(&self, name: &str, value: f64, limit: f64, unit: &str) {
        if self.wants(name) {
            let missed = if value > limit { " **missed**" } else { "" };
            println!("| {name} | | {} {unit} | | | ≤ {limit} {unit}{missed} |", figure(value));
        }
    }
}

fn seconds<R>(work: &mut impl FnMut() -> R, repeats: u32) -> f64 {
    let start = Instant::now();
    (0..repeats).for_each(|_| drop(black_box(work())));
    start.elapsed().as_secs_f64() / f64::from(repeats)
}

fn quartiles(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarter| values[values.len() * quarter / 4])
}

fn verdict(ratio: f64, target: f64) -> String {
    match (target > 0.0, ratio < target) {
        (false, _) => String::new(),
        (true, false) => format!("{target}×"),
        (true, true) => format!("{target}× **missed**"),
    }
}

/// Three significant digits, or all the whole ones.
fn figure(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (scale, unit) = units.into_iter().find(|(scale, _)| seconds >= *scale).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", figure(seconds / scale))
}
