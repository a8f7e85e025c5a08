//! The short table that leads the performance page and the README. Each line gives the lowest and the highest ratio of
//! all the recorded rows of a job, so that none is picked by hand.

use super::row::Row;
use anyhow::{Context, Result};
use regex::Regex;

struct Headline {
    job: &'static str,
    rival: &'static str,
    /// Matches the whole label of each of the job's rows.
    rows: &'static str,
}

const HEADLINES: &[Headline] = &[
    Headline {
        job: "Grid path at one cost, by precomputed jump points (JPS+) where they suit",
        rival: "General A* with nothing precomputed, such as `pathfinding`'s",
        rows: r"(Optimal path|Path on another map), .* / .*A\*.*",
    },
    Headline {
        job: "Grid path over terrain with costs, mostly by A* over tiles",
        rival: "the same",
        rows: r"Path (on .* )?over .* / .*A\*.*",
    },
    Headline {
        job: "Grid path through noise or a narrow maze, by A* over tiles or along corridors",
        rival: "the same",
        rows: r"Path (on a noisy map|in (a|that) maze).* / pathfinding A\*",
    },
    Headline { job: "Bake a navigation mesh", rival: "Recast", rows: "Bake .* / Recast, .*" },
    Headline { job: "Path on a navigation mesh", rival: "Detour", rows: "Paths on .* / Detour" },
    Headline {
        job: "Step a crowd of 200 or 2,000; a dense one arrives later",
        rival: "DetourCrowd, at its finest avoidance",
        rows: ".* agents on .* / DetourCrowd",
    },
    Headline { job: "Move a character", rival: "`rapier3d`", rows: "Level: a .* move, .* / rapier3d" },
    Headline { job: "Rays, in a batch", rival: "Embree", rows: "Rays on [^,]* / Embree" },
    Headline { job: "Rays, one per call", rival: "Embree", rows: "Rays on .*, one per call / Embree" },
    Headline {
        job: "Nearest of 10,000 or 100,000 scattered points",
        rival: "`kiddo`",
        rows: "KD-tree nearest 1, .* (uniform|clustered) points, .* / kiddo",
    },
    Headline { job: "Transform points by a matrix", rival: "`glam`", rows: ".* points by one matrix / glam" },
    Headline {
        job: "Search a game written in C#, on .NET or Mono",
        rival: "plain C#",
        rows: "A (node of|decision in) a game .* / plain C#",
    },
    Headline {
        job: "A frame of the demo, on .NET or Mono",
        rival: "plain C#",
        rows: "A frame of the demo, .* / plain C#",
    },
];

impl Headline {
    fn line(&self, rows: &[Row]) -> Result<String> {
        let pattern = Regex::new(&format!("^(?:{})$", self.rows))?;
        let ratios = || rows.iter().filter(|row| pattern.is_match(&row.label)).map(|row| row.ratio);
        let (low, high) = ratios().reduce(f64::min).zip(ratios().reduce(f64::max)).with_context(|| {
            format!("no recorded row is for \"{}\"; update {} and run `cargo xtask bench --redraw`", self.job, file!())
        })?;
        let range = if low == high { rounded_down(low) } else { [low, high].map(rounded_down).join(" to ") };
        Ok(format!("| {} | {} | {range}× |\n", self.job, self.rival))
    }
}

/// To two significant digits or a whole number, so that a narrow loss never shows as a draw.
fn rounded_down(ratio: f64) -> String {
    let hundredths = (ratio * 100.0).round() as u64;
    match hundredths {
        ..100 => format!("0.{hundredths:02}"),
        100..1000 => format!("{}.{}", hundredths / 100, hundredths / 10 % 10),
        _ => (hundredths / 100).to_string(),
    }
}

pub fn table(rows: &[Row]) -> Result<String> {
    let lines = HEADLINES.iter().map(|headline| headline.line(rows)).collect::<Result<String>>()?;
    Ok(format!("| Job | Rival | Igra's speed over the rival's |\n|---|---|--:|\n{lines}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_headline_spans_all_of_its_rows_and_needs_one() {
        let rows = Row::all_in(
            "| Bake a | Recast | 1 ms | 2 ms | 2.99× (2.90–3.10) | 2× |\n\
             | Bake b | Recast | 1 ms | 1 ms | 0.99× (5 rounds) | 2× **missed** |\n\
             | Bake c | Recast, whole | 1 ms | 50 ms | 50.0× | |",
        );
        let line = |pattern| Headline { job: "Bake", rival: "Recast", rows: pattern }.line(&rows);
        assert_eq!(line("Bake .* / Recast").unwrap(), "| Bake | Recast | 0.99 to 2.9× |\n");
        assert_eq!(line("Bake c .*").unwrap(), "| Bake | Recast | 50× |\n");
        assert!(line("Bake .* / Detour").is_err());
    }
}
