//! Line of sight, by the supercover line: every cell that the exact line between two centres touches, in integers.

use super::lattice::Lattice;
use super::unit::Unit;
use super::{CornerRule, Grid, Neighbors, PathOptions, PathRequest};
use crate::batch::{Output, pool};
use crate::path::cost::Cost;
use crate::{Outcome, Result};
use glam::IVec2;

impl Unit<'_> {
    /// Gives `enter` the weight of each cell after `from`, and says whether the line got to `to`.
    #[inline]
    pub fn walk_line(&self, from: IVec2, to: IVec2, mut enter: impl FnMut(Cost)) -> bool {
        let mut enters = |cell| Some(self.weight(cell)).filter(|&weight| weight != 0).map(&mut enter).is_some();
        let lattice = &self.grid.lattice;
        if lattice.is_hex() {
            return walk_hexagons(lattice, from, to, &mut enters, &|cell| self.can_stand(cell));
        }
        let (step, span) = ((to - from).signum(), (to - from).abs());
        let (across, along) = (IVec2::new(step.x, 0), IVec2::new(0, step.y));
        // Positive while the line leaves the cell through a side that faces x, and 0 through the corner.
        let (mut cell, mut error) = (from, span.x - span.y);
        while cell != to {
            if error == 0 && !self.passes_corner(cell + across, cell + along) {
                return false;
            }
            let (moves_x, moves_y) = (i32::from(error >= 0), i32::from(error <= 0));
            cell += across * moves_x + along * moves_y;
            error += 2 * (span.x * moves_y - span.y * moves_x);
            if !enters(cell) {
                return false;
            }
        }
        true
    }

    fn passes_corner(&self, a: IVec2, b: IVec2) -> bool {
        match (self.grid.lattice.neighbors, self.grid.lattice.corner_rule) {
            (Neighbors::Eight, CornerRule::Always) => true,
            (Neighbors::Eight, CornerRule::OneOpen) => self.can_stand(a) || self.can_stand(b),
            _ => self.can_stand(a) && self.can_stand(b),
        }
    }

    /// `FOUND` if the line is clear, `NONE` if it is not, or what is wrong with an end.
    pub fn sight(&self, from: IVec2, to: IVec2) -> Outcome {
        match self.start_at(from, 0).and(self.goal_at(to, 0, None)) {
            Ok(_) if self.walk_line(from, to, |_| ()) => Outcome::FOUND,
            Ok(_) => Outcome::NONE,
            Err(outcome) => outcome,
        }
    }
}

/// The line leaves each hexagon across the nearest bisector with a neighbour. At a corner it touches two.
fn walk_hexagons(
    lattice: &Lattice,
    from: IVec2,
    to: IVec2,
    enters: &mut dyn FnMut(IVec2) -> bool,
    touches: &dyn Fn(IVec2) -> bool,
) -> bool {
    const STEPS: [[i32; 2]; 6] = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];
    let dot = |a: IVec2, b: IVec2| i64::from(a.dot(b) + a.element_sum() * b.element_sum());
    let origin = lattice.straighten(from);
    let (span, mut at) = (lattice.straighten(to) - origin, IVec2::ZERO);
    while at != span {
        let exits = STEPS.map(IVec2::from).into_iter().filter(|&step| dot(span, step) > 0);
        let sooner = |a, b| ((1 + dot(at, a)) * dot(span, b)).cmp(&((1 + dot(at, b)) * dot(span, a)));
        let exit = exits.clone().min_by(|&a, &b| sooner(a, b).then(dot(span, b).cmp(&dot(span, a))));
        let exit = exit.expect("some neighbour lies ahead");
        let cell = |step| lattice.unstraighten(origin + at + step);
        if exits.filter(|&step| sooner(step, exit).is_eq()).any(|step| !touches(cell(step))) || !enters(cell(exit)) {
            return false;
        }
        at += exit;
    }
    true
}

impl Grid {
    /// Whether both cells are open and the line between their centres meets no wall.
    pub fn line_of_sight(&self, from: IVec2, to: IVec2) -> bool {
        Unit::new(self, &PathOptions::default()).is_ok_and(|unit| unit.sight(from, to).is_found())
    }

    /// For each line, [`Outcome::FOUND`] if the unit can stand on every cell that it meets, [`Outcome::NONE`] if not,
    /// or what is wrong with an end. Of the options, `costs` and `unit_size` apply.
    pub fn lines_of_sight(
        &self,
        lines: &[PathRequest],
        options: &PathOptions,
        outcomes: &mut (impl Output<Outcome> + ?Sized),
    ) -> Result {
        const PER_TASK: usize = 256;
        let outcomes = outcomes.room_for("outcomes", lines.len())?;
        let unit = Unit::new(self, options)?;
        let tasks = lines.chunks(PER_TASK).zip(outcomes.chunks_mut(PER_TASK));
        pool::for_each(lines.len().saturating_mul(100), tasks, |(lines, outcomes)| {
            outcomes.set_each(lines.iter().map(|line| unit.sight(line.start, line.goal)));
        });
        Ok(())
    }
}
