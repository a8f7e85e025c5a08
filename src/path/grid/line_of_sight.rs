//! Whether a unit can walk a straight line, by the supercover line: every cell that the exact line between two centres
//! touches, in integers.

use super::lattice::Neighbors;
use super::unit::Unit;
use super::{Grid, PathOptions, PathRequest};
use crate::batch::{Output, pool};
use crate::path::cost::Cost;
use crate::{Outcome, Result};
use glam::IVec2;

impl Unit<'_> {
    /// Gives `enter` the weight of each cell after `from`, and says whether the line got to `to`. The unit can stand
    /// at both.
    #[inline]
    pub fn walk_line(&self, from: IVec2, to: IVec2, mut enter: impl FnMut(Cost)) -> bool {
        let enter = |cell| enter(self.weight(cell));
        let is_clear = match self.layer.lattice.is_hex() {
            true => self.walk_hexagons(from, to, enter),
            false => self.walk_squares(from, to, enter),
        };
        is_clear && (!self.grid.wide_lines || self.keeps_between_centres(from, to))
    }

    #[inline]
    fn walk_squares(&self, from: IVec2, to: IVec2, mut enter: impl FnMut(IVec2)) -> bool {
        let (step, span) = ((to - from).signum(), (to - from).abs());
        let (across, along) = (IVec2::new(step.x, 0), IVec2::new(0, step.y));
        // Positive while the line leaves the cell through a side that faces x, and 0 through the corner.
        let (mut cell, mut error) = (from, span.x - span.y);
        while cell != to {
            let (moves_x, moves_y) = (i32::from(error >= 0), i32::from(error <= 0));
            let next = cell + across * moves_x + along * moves_y;
            let goes_round = |side: IVec2| self.can_step(cell, cell + side) && self.can_step(cell + side, next);
            let is_clear = match error == 0 && self.layer.lattice.neighbors == Neighbors::Four {
                true => goes_round(across) && goes_round(along),
                false => self.can_step(cell, next),
            };
            if !is_clear {
                return false;
            }
            error += 2 * (span.x * moves_y - span.y * moves_x);
            cell = next;
            enter(cell);
        }
        true
    }

    /// The line leaves each hexagon across the nearest bisector with a neighbour. At a corner it touches two. The
    /// grid's own border, which zigzags, may be touched.
    fn walk_hexagons(&self, from: IVec2, to: IVec2, mut enter: impl FnMut(IVec2)) -> bool {
        const STEPS: [[i32; 2]; 6] = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];
        let dot = |a: IVec2, b: IVec2| i64::from(a.dot(b) + a.element_sum() * b.element_sum());
        let lattice = &self.layer.lattice;
        let (origin, room) = (lattice.straighten(from), lattice.room_for(self.size));
        let (span, mut at) = (lattice.straighten(to) - origin, IVec2::ZERO);
        while at != span {
            let cell = |step| lattice.unstraighten(origin + at + step);
            let exits = STEPS.map(IVec2::from).into_iter().filter(|&step| dot(span, step) > 0);
            let sooner = |a, b| ((1 + dot(at, a)) * dot(span, b)).cmp(&((1 + dot(at, b)) * dot(span, a)));
            let rank = |step| (-dot(span, step), !room.contains(cell(step)));
            let exit = exits.clone().min_by(|&a, &b| sooner(a, b).then_with(|| rank(a).cmp(&rank(b))));
            let exit = exit.expect("some neighbour lies ahead");
            let mut met = exits.filter(|&step| step == exit || sooner(step, exit).is_eq() && room.contains(cell(step)));
            if !met.all(|step| self.can_step(cell(IVec2::ZERO), cell(step))) {
                return false;
            }
            enter(cell(exit));
            at += exit;
        }
        true
    }

    /// Whether the line is a run of steps, or else crosses only quadrilaterals that have an open centre at each corner.
    fn keeps_between_centres(&self, from: IVec2, to: IVec2) -> bool {
        let lattice = &self.layer.lattice;
        let (origin, span) = (lattice.straighten(from), lattice.straighten(to) - lattice.straighten(from));
        let (step, size) = (span.signum(), span.abs());
        let is_run = size.min_element() == 0 || size.x == size.y && (!lattice.is_hex() || step.x != step.y);
        let is_open = |x, y| {
            let cell = lattice.unstraighten(origin + step * IVec2::new(x, y));
            self.can_stand(cell) || !lattice.room_for(self.size).contains(cell)
        };
        let rows = |x: i32| x * size.y / size.x..=((x + 1) * size.y + size.x - 1) / size.x;
        is_run || (0..size.x).all(|x| rows(x).all(|y| is_open(x, y) && is_open(x + 1, y)))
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

impl Grid {
    /// Whether both cells are open and the line between their centres meets no wall.
    pub fn line_of_sight(&self, from: IVec2, to: IVec2) -> bool {
        Unit::new(self, &self.layers.plain, &PathOptions::default()).sight(from, to).is_found()
    }

    /// For each line, [`Outcome::FOUND`] if the unit can step along every cell that it meets, [`Outcome::NONE`] if not,
    /// or what is wrong with an end. Of the options, those that describe the unit apply.
    pub fn lines_of_sight(
        &self,
        lines: &[PathRequest],
        options: &PathOptions,
        outcomes: &mut (impl Output<Outcome> + ?Sized),
    ) -> Result {
        const PER_TASK: usize = 256;
        let outcomes = outcomes.room_for("outcomes", lines.len())?;
        let layer = self.layer_for(options)?;
        let unit = Unit::new(self, &layer, options);
        let tasks = lines.chunks(PER_TASK).zip(outcomes.chunks_mut(PER_TASK));
        pool::for_each(lines.len().saturating_mul(100), tasks, |(lines, outcomes)| {
            outcomes.set_each(lines.iter().map(|line| unit.sight(line.start, line.goal)));
        });
        Ok(())
    }
}
