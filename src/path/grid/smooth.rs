//! Path smoothing (string pulling) by line of sight, for any-angle paths. A line replaces two others if it is clear,
//! costs no more, and meets no costlier ground. It costs its length times the mean cost of the cells that it enters,
//! which for a run of steps is their sum.

use super::lattice::{Node, pack, unpack};
use super::unit::Unit;
use crate::path::cost::Cost;

#[derive(Clone, Copy, Default)]
struct Line {
    cost: Cost,
    costliest: Cost,
}

impl Unit<'_> {
    fn line(&self, from: Node, to: Node) -> Option<Line> {
        let (from, to) = (unpack(from), unpack(to));
        let (mut sum, mut cells, mut costliest) = (0, 0, 0);
        let is_clear = self
            .walk_line(from, to, |weight| (sum, cells, costliest) = (sum + weight, cells + 1, costliest.max(weight)));
        let length = (self.grid.lattice.separation(from, to) as f64).sqrt() / 2.0;
        is_clear.then(|| Line { cost: (length * sum as f64 / f64::from(cells.max(1))) as Cost, costliest })
    }

    fn clear_line(&self, from: Node, to: Node) -> Line {
        self.line(from, to).expect("each piece of a path is clear")
    }

    /// The line from `from` to `to`, if it can replace `first` and the line on from `via`.
    fn shortcut(&self, from: Node, first: Line, via: Node, to: Node) -> Option<Line> {
        const ROUNDING: Cost = 2;
        let line = self.line(from, to)?;
        let second = self.clear_line(via, to);
        let pays =
            line.cost <= first.cost + second.cost + ROUNDING && line.costliest <= first.costliest.max(second.costliest);
        pays.then_some(line)
    }

    /// Turns the corners of a path of steps into those of a smooth one, and returns its cost.
    pub fn smooth(&self, corners: &mut Vec<Node>) -> Cost {
        self.pull(corners, true);
        let mut before = usize::MAX;
        while corners.len() < std::mem::replace(&mut before, corners.len()) {
            self.pull(corners, false);
        }
        corners.windows(2).map(|ends| self.clear_line(ends[0], ends[1]).cost).sum()
    }

    /// Drops each corner that a shortcut passes. Along runs of steps, one that stays slides as far on as it can.
    fn pull(&self, corners: &mut Vec<Node>, along_runs: bool) {
        let [first, mut via, ..] = corners[..] else { return };
        let lattice = &self.grid.lattice;
        let (mut kept, mut line) = (0, self.clear_line(first, via));
        for next in 2..corners.len() {
            let (from, to) = (corners[kept], corners[next]);
            if let Some(shortcut) = self.shortcut(from, line, via, to) {
                (line, via) = (shortcut, to);
                continue;
            }
            if along_runs {
                let ((step, mut fails), mut works) = (lattice.run(via, to), 0);
                let along = |steps: i32| pack(lattice.unstraighten(lattice.straighten(unpack(via)) + step * steps));
                while works + 1 < fails {
                    let middle = (works + fails) / 2;
                    *if self.shortcut(from, line, via, along(middle)).is_some() { &mut works } else { &mut fails } =
                        middle;
                }
                via = along(works);
            }
            kept += 1;
            corners[kept] = via;
            (line, via) = (self.clear_line(via, to), to);
        }
        corners[kept + 1] = via;
        corners.truncate(kept + 2);
    }
}
