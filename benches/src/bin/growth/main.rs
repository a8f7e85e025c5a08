//! Time and peak memory per item at a usual size and at ten and a hundred times it, on usual and on awkward input.
//! Each job builds an object, uses it and destroys it.

mod jobs;

use igra_bench::call;
use std::time::Instant;

/// Prepares the input for so many items, and returns the job.
type Prepare = dyn Fn(usize) -> Box<dyn FnMut()>;

fn resident_bytes(field: &str) -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix(field))?.trim().strip_suffix(" kB")?;
    Some(kilobytes.parse::<f64>().ok()? * 1024.0)
}

/// How far a cold run raises the memory in use, scratch included. Only Linux tells.
fn peak_bytes(job: &mut dyn FnMut()) -> Option<f64> {
    call!(igra_shutdown());
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0)
    };
    std::fs::write("/proc/self/clear_refs", "5").ok()?;
    let before = resident_bytes("VmRSS:")?;
    job();
    Some(resident_bytes("VmHWM:")? - before)
}

fn measure(prepare: &Prepare, items: usize) -> String {
    let (mut job, mut fastest, start) = (prepare(items), f64::MAX, Instant::now());
    while start.elapsed().as_millis() < 100 {
        let run = Instant::now();
        job();
        fastest = fastest.min(run.elapsed().as_secs_f64());
    }
    let memory = peak_bytes(&mut job).map(|bytes| format!(", {:.0} B", bytes / items as f64));
    format!("{:.0} ns{}", fastest * 1e9 / items as f64, memory.unwrap_or_default())
}

fn main() {
    let filter = std::env::args().nth(1).unwrap_or_default();
    call!(igra_set_thread_count(1));
    println!("| Work | Items | Each item, at that size | At 10× | At 100× |\n|---|--:|--:|--:|--:|");
    jobs::for_each(|name, items, prepare| {
        if name.contains(&filter) {
            let figures = [1, 10, 100].map(|scale| measure(prepare, items * scale));
            println!("| {name} | {items} | {} |", figures.join(" | "));
        }
    });
}
