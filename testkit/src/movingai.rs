//! Grid maps and scenarios in the format of the Moving AI Lab's benchmarks.

use anyhow::{Context, Result, bail, ensure};
use std::path::Path;

/// A `.map` file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    /// Cells in a row.
    pub width: u32,
    /// Rows, the top one first.
    pub height: u32,
    /// One byte per cell: 1 is open and 0 is blocked.
    pub terrain: Vec<u8>,
}

/// One line of a `.map.scen` file.
#[derive(Clone, Copy, Debug)]
pub struct Scenario {
    /// The start's x and y.
    pub start: [i32; 2],
    /// The goal's x and y.
    pub goal: [i32; 2],
    /// The length of the shortest path.
    pub length: f64,
}

impl Map {
    /// Reads a map. An error names the file and the line.
    pub fn read(path: &Path) -> Result<Self> {
        let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        Self::parse(&text).with_context(|| format!("{} is not a Moving AI map", path.display()))
    }

    fn parse(text: &str) -> Result<Self> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let end = text.lines().count() + 1;
        let numbered = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
        let mut lines = numbered.filter(|(_, line)| !line.is_empty());
        let (mut width, mut height) = (None, None);
        let (width, height) = loop {
            let (number, line) = lines.next().with_context(|| format!("line {end}: the file ends before `map`"))?;
            let side = |value: &str| {
                let side = value.parse::<u32>().ok().filter(|&side| side > 0);
                side.with_context(|| format!("line {number}: `{value}` is not a whole number above 0"))
            };
            match line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
                ["type", _] => {}
                ["width", value] => width = Some(side(value)?),
                ["height", value] => height = Some(side(value)?),
                ["map"] => {
                    break width
                        .zip(height)
                        .with_context(|| format!("line {number}: `map` needs a width and height"))?;
                }
                _ => bail!("line {number}: expected `type octile`, `height H`, `width W` or `map`, not `{line:.40}`"),
            }
        };
        let mut terrain = Vec::new();
        for row in 0..height {
            let (number, line) =
                lines.next().with_context(|| format!("line {end}: the file ends after {row} of {height} rows"))?;
            for (column, letter) in (1..).zip(line.chars()) {
                terrain.push(match letter {
                    '.' | 'G' | 'S' => 1,
                    '@' | 'O' | 'T' | 'W' => 0,
                    _ => bail!("line {number}, column {column}: {letter:?} is none of . G S @ O T W"),
                });
            }
            ensure!(line.len() == width as usize, "line {number}: {} cells, but the width is {width}", line.len());
        }
        if let Some((number, _)) = lines.next() {
            bail!("line {number}: more rows than the height of {height}");
        }
        Ok(Self { width, height, terrain })
    }
}

/// A published map with its scenarios, by name, where the data is present.
pub fn published(name: &str) -> Option<(Map, Vec<Scenario>)> {
    let path = crate::data::find(&format!("movingai/{name}.map"))?;
    let text = std::fs::read_to_string(path.with_extension("map.scen")).expect("a map has scenarios");
    let scenarios = text.lines().skip(1).filter(|line| !line.trim().is_empty()).map(|line| {
        let fields: Vec<f64> = line.split_whitespace().skip(4).map(|field| field.parse().expect("a number")).collect();
        let cell = |at: usize| [fields[at] as i32, fields[at + 1] as i32];
        Scenario { start: cell(0), goal: cell(2), length: fields[4] }
    });
    Some((Map::read(&path).expect("the map is readable"), scenarios.collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "type octile\nheight 2\nwidth 3\nmap\n.@G\nTS.\n";

    #[test]
    fn a_map_as_editors_save_it_reads_like_a_clean_one() {
        let expected = Map { width: 3, height: 2, terrain: vec![1, 0, 1, 0, 1, 1] };
        let saved = [
            CLEAN.replace('\n', "\r"),
            CLEAN.replace('\n', "\r\n"),
            format!("\u{feff}{CLEAN}\n\n"),
            CLEAN.replace('\n', " \n"),
        ];
        for text in saved.iter().map(String::as_str).chain([CLEAN, CLEAN.trim_end()]) {
            assert_eq!(Map::parse(text).unwrap(), expected);
        }
    }

    #[test]
    fn a_malformed_map_names_the_line() {
        for (text, message) in [
            (String::new(), "line 1: the file ends before `map`"),
            (CLEAN.replace("height 2", "height two"), "line 2: `two` is not a whole number above 0"),
            (CLEAN.replace("width 3\n", ""), "line 3: `map` needs a width and height"),
            (CLEAN.replace(".@G", ".@"), "line 5: 2 cells, but the width is 3"),
            (CLEAN.replace("TS.", "T#."), "line 6, column 2: '#' is none of . G S @ O T W"),
            (CLEAN.replace("height 2", "height 4000000000"), "line 7: the file ends after 2 of 4000000000 rows"),
            (format!("{CLEAN}...\n"), "line 7: more rows than the height of 2"),
        ] {
            assert_eq!(Map::parse(&text).unwrap_err().to_string(), message);
        }
    }
}
