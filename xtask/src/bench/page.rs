//! Keeps the recorded figures. `docs/performance.md` ends in a section per suite, which a recorded run replaces. Its
//! headlines, the README's and the chart are made from those sections.

use super::row::Row;
use super::{chart, headlines};
use crate::project::shell;
use anyhow::{Context, Result};
use std::collections::BTreeMap;

const PAGE: &str = "docs/performance.md";
const README: &str = "README.md";
const CHART: &str = "docs/images/performance.svg";
const TABLES_START: &str = "<!-- `cargo xtask bench --record` writes everything below. -->\n";
const HEADLINES_START: &str = "<!-- `cargo xtask bench --record` writes this table. -->\n\n";

fn split_at_tables(page: &str) -> Result<(&str, &str)> {
    page.split_once(TABLES_START).context("the performance page has lost its marker")
}

pub fn record(suite: &str, caption: &str, rows: &[String]) -> Result<()> {
    let shell = shell()?;
    let page = shell.read_file(PAGE)?;
    let (text, tables) = split_at_tables(&page)?;
    let mut sections: BTreeMap<&str, &str> = tables
        .split("\n### ")
        .filter_map(|section| section.split_once('\n'))
        .filter(|(name, _)| !name.is_empty())
        .collect();
    let section = format!("\n{caption}\n\n{}\n", rows.join("\n"));
    sections.insert(suite, &section);
    let tables: String = sections.iter().map(|(suite, section)| format!("\n### {suite}\n{section}")).collect();
    Ok(shell.write_file(PAGE, format!("{text}{TABLES_START}{tables}"))?)
}

/// Brings the headlines and the chart up to date with the recorded tables.
pub fn redraw() -> Result<()> {
    derived_files()?.into_iter().try_for_each(|(path, text)| Ok(shell()?.write_file(path, text)?))
}

fn derived_files() -> Result<[(&'static str, String); 3]> {
    let shell = shell()?;
    let rows = Row::all_in(split_at_tables(&shell.read_file(PAGE)?)?.1);
    let table = headlines::table(&rows)?;
    let with_headlines = |path| -> Result<_> {
        let text = shell.read_file(path)?;
        let (before, rest) = text.split_once(HEADLINES_START).with_context(|| format!("{path} has lost its marker"))?;
        let after = rest.split_once("\n\n").with_context(|| format!("{path} ends in its headlines"))?.1;
        Ok((path, format!("{before}{HEADLINES_START}{table}\n{after}")))
    };
    Ok([with_headlines(PAGE)?, with_headlines(README)?, (CHART, chart::draw(&rows))])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_headlines_and_the_chart_follow_from_the_recorded_rows() {
        for (path, text) in derived_files().unwrap() {
            assert!(shell().unwrap().read_file(path).unwrap() == text, "{path} is stale: `cargo xtask bench --redraw`");
        }
    }
}
