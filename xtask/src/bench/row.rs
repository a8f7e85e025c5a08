//! Reads the ratios back from recorded tables.

pub struct Row {
    /// `work / peer`, or the work alone.
    pub label: String,
    pub ratio: f64,
    pub target: Option<f64>,
}

impl Row {
    /// Every row that has a ratio.
    pub fn all_in(tables: &str) -> Vec<Self> {
        tables.lines().filter_map(Self::parse).collect()
    }

    fn parse(line: &str) -> Option<Self> {
        let cells: Vec<&str> = line.split('|').map(str::trim).collect();
        let ["", work, peer, _, _, ratio, target, ""] = cells[..] else { return None };
        let number = |cell: &str| cell.split_once('×')?.0.parse().ok();
        let label = if peer.is_empty() { work.to_owned() } else { format!("{work} / {peer}") };
        Some(Self { label, ratio: number(ratio)?, target: number(target) })
    }
}
