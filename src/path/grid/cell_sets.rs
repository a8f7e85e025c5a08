//! Distances, neighbours, rings and lines, counted in steps and blind to the terrain.

use super::Grid;
use super::lattice::{DIRECTIONS, Lattice, Neighbors};
use super::rect::CellRect;
use crate::batch::{Appender, Output};
use crate::{Error, Result};
use glam::{I64Vec2, IVec2};

impl Lattice {
    /// The fewest steps between two cells on open ground.
    fn distance(&self, a: IVec2, b: IVec2) -> u64 {
        let straighten =
            |cell: IVec2| cell.as_i64vec2() - I64Vec2::X * i64::from(cell.y >> 1) * i64::from(self.is_hex());
        let span = straighten(b) - straighten(a);
        let steps = match self.neighbors {
            Neighbors::Eight => span.abs().max_element(),
            Neighbors::Four => span.abs().element_sum(),
            Neighbors::Hex => span.abs().max_element().max(span.element_sum().abs()),
        };
        steps as u64
    }

    /// Two steps that are next to each other on the compass, in straightened coordinates, and how many of each make
    /// up a span.
    fn decompose(&self, span: IVec2) -> [(IVec2, i32); 2] {
        let compass = self.compass(0);
        let step = |point: usize| self.straighten(DIRECTIONS[usize::from(compass[point % compass.len()])]);
        let split =
            |point| [(step(point), span.perp_dot(step(point + 1))), (step(point + 1), step(point).perp_dot(span))];
        (0..compass.len()).map(split).find(|[a, b]| a.1 >= 0 && b.1 >= 0).expect("the compass covers the plane")
    }
}

impl Grid {
    /// The fewest steps between any two cells on open ground, up to `i32::MAX`.
    pub fn distance(&self, a: IVec2, b: IVec2) -> u32 {
        self.lattice.distance(a, b).min(i32::MAX as u64) as u32
    }

    /// The cells of the grid that are one step from a cell of it, anticlockwise from +x.
    pub fn neighbors(&self, cell: IVec2) -> impl Iterator<Item = IVec2> {
        let compass = if self.contains(cell) { self.lattice.compass(cell.y) } else { &[] };
        compass
            .iter()
            .map(move |&direction| cell + DIRECTIONS[usize::from(direction)])
            .filter(|&cell| self.contains(cell))
    }

    /// Lists the cells of the grid that are from `inner` to `outer` steps from a cell of it, row by row, and returns
    /// how many there are; `cells` gets those that fit.
    pub fn ring(
        &self,
        center: IVec2,
        inner: u32,
        outer: u32,
        cells: &mut (impl Output<IVec2> + ?Sized),
    ) -> Result<usize> {
        self.check_cell("center", center)?;
        if inner > outer {
            return Err(Error::invalid("inner", format_args!("is {inner}, which is more than `outer`, {outer}")));
        }
        let (lattice, mut cells) = (&self.lattice, Appender::new(cells.room()));
        let [inner, outer] = [inner, outer].map(|steps| steps.min(4 * Self::MAX_SIDE) as i32);
        // The columns of a row that are at most so many steps away, if the row has any.
        let within = |steps: i32, y: i32| {
            let rows = y - center.y;
            let [low, high] = match lattice.neighbors {
                Neighbors::Eight => [-steps, steps],
                Neighbors::Four => [rows.abs() - steps, steps - rows.abs()],
                Neighbors::Hex => [-steps - rows.min(0), steps - rows.max(0)],
            };
            let column = |x: i32| lattice.unstraighten(lattice.straighten(center) + IVec2::new(x, rows)).x;
            (rows.abs() <= steps).then(|| column(low)..column(high) + 1)
        };
        for y in lattice.near(CellRect { low: center, high: center }, outer).rows() {
            let all = within(outer, y).unwrap_or_default();
            let hole = within(inner - 1, y).unwrap_or(all.end..all.end);
            for columns in [all.start..hole.start, hole.end..all.end] {
                (columns.start.max(0)..columns.end.min(lattice.width)).for_each(|x| cells.push(IVec2::new(x, y)));
            }
        }
        Ok(cells.count())
    }

    /// Lists the steps that keep closest to the straight line between two cells of the grid, both included, and returns
    /// how many cells that is; `cells` gets those that fit. The way back has the same cells.
    pub fn line(&self, start: IVec2, goal: IVec2, cells: &mut (impl Output<IVec2> + ?Sized)) -> Result<usize> {
        self.check_cell("start", start)?;
        self.check_cell("goal", goal)?;
        let (lattice, is_reversed) = (&self.lattice, (goal.y, goal.x) < (start.y, start.x));
        let [from, to] = if is_reversed { [goal, start] } else { [start, goal] }.map(|cell| lattice.straighten(cell));
        let [(first, firsts), (second, seconds)] = lattice.decompose(to - from);
        let length = firsts + seconds;
        cells.set_each((0..=length).map(|done| {
            let steps = if is_reversed { length - done } else { done };
            let with = |seconds: i32| lattice.unstraighten(from + first * (steps - seconds) + second * seconds);
            let nearest =
                (2 * i64::from(steps) * i64::from(seconds) + i64::from(length)) / i64::from(2 * length).max(1);
            // Along the zigzag border of hexagons, one of two cells that are as near is off the grid.
            Some(with(nearest as i32)).filter(|&cell| self.contains(cell)).unwrap_or(with(nearest as i32 - 1))
        }));
        Ok(length as usize + 1)
    }
}
