//! Describes the machine that a suite ran on, and how quiet it was. Only Linux tells.

/// The share of the processor that other work may take without being mentioned.
const QUIET: f64 = 0.05;

/// Processor time so far, in clock ticks over all cores.
#[derive(Clone, Copy, Default)]
pub struct Ticks {
    elapsed: u64,
    busy: u64,
    /// Of this process, and of the children that it has waited for.
    own: u64,
}

impl Ticks {
    pub fn now() -> Self {
        Self::parse(&read("/proc/stat"), &read("/proc/self/stat")).unwrap_or_default()
    }

    fn parse(system: &str, process: &str) -> Option<Self> {
        fn numbers(line: &str, skipped: usize, count: usize) -> Option<Vec<u64>> {
            line.split_whitespace().skip(skipped).take(count).map(|word| word.parse().ok()).collect()
        }
        let (states, own) = (numbers(system, 1, 8)?, numbers(process.rsplit_once(')')?.1, 11, 4)?);
        let (elapsed, idle) = (states.iter().sum::<u64>(), states.get(3..5)?.iter().sum::<u64>());
        Some(Self { elapsed, busy: elapsed - idle, own: own.iter().sum() })
    }

    fn others_share_since(self, start: Self) -> f64 {
        let others = (self.busy.saturating_sub(start.busy)).saturating_sub(self.own.saturating_sub(start.own));
        others as f64 / self.elapsed.saturating_sub(start.elapsed).max(1) as f64
    }
}

/// The caption of a table whose suite has been running since `start`.
pub fn caption(start: Ticks) -> String {
    let info = read("/proc/cpuinfo");
    let model = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": ")).map(|(_, model)| model);
    let simd =
        [("avx512_vbmi2", " with AVX-512"), ("avx2", " with AVX2")].into_iter().find(|(flag, _)| info.contains(flag));
    let (model, simd) = (model.unwrap_or(std::env::consts::ARCH), simd.unwrap_or_default().1);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let share = Ticks::now().others_share_since(start);
    let load = if share > QUIET { format!(" Other work took {:.0}% of them.", 100.0 * share) } else { String::new() };
    format!("On {cores} cores of an {model} processor{simd}.{load}")
}

fn read(path: &str) -> String {
    std::fs::read_to_string(path).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_work_is_all_but_idle_time_and_our_own() {
        let start = Ticks::parse("cpu 10 0 0 10 0 0 0 0 0 0", "7 (a b) S 1 1 1 0 0 0 0 0 0 0 1 1 1 1 20").unwrap();
        let end = Ticks::parse("cpu 120 0 20 60 10 0 0 10 9 9", "7 (a b) S 1 1 1 0 0 0 5 5 5 5 1 1 71 21 20").unwrap();
        assert_eq!(end.others_share_since(start), 0.25);
    }
}
