//! Keeps `docs/performance.md`: written text, and then a section per suite that a recorded run replaces.

use super::chart;
use crate::project::shell;
use anyhow::{Context, Result};
use std::collections::BTreeMap;

const PAGE: &str = "docs/performance.md";
const CHART: &str = "docs/images/performance.svg";
const TABLES_START: &str = "<!-- `cargo xtask bench --record` writes everything below. -->\n";

pub fn record(suite: &str, rows: &[String]) -> Result<()> {
    let shell = shell()?;
    let page = shell.read_file(PAGE)?;
    let (text, tables) = page.split_once(TABLES_START).context("the performance page has lost its marker")?;
    let mut sections: BTreeMap<&str, &str> = tables
        .split("\n### ")
        .filter_map(|section| section.split_once('\n'))
        .filter(|(name, _)| !name.is_empty())
        .collect();
    let section = format!("\nOn {}.\n\n{}\n", processor(), rows.join("\n"));
    sections.insert(suite, &section);
    let tables: String = sections.iter().map(|(suite, section)| format!("\n### {suite}\n{section}")).collect();
    shell.write_file(PAGE, format!("{text}{TABLES_START}{tables}"))?;
    Ok(shell.write_file(CHART, chart::draw(&tables))?)
}

fn processor() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": ")).map(|(_, model)| model);
    let simd =
        [("avx512_vbmi2", " with AVX-512"), ("avx2", " with AVX2")].into_iter().find(|(flag, _)| info.contains(flag));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    format!("{cores} cores of an {} processor{}", model.unwrap_or(std::env::consts::ARCH), simd.unwrap_or_default().1)
}
