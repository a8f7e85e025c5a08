//! A plane's state, a page to a row. Labels are written above their base, and those that have gone out of range as never
//! reached, so that a finished field is described alike however it was repaired.

use super::{FIRST_BASE, NEVER_REACHED, OPEN, Phase, Plane, RAISED, REAIM, Way};
use crate::batch::memory::copied;
use crate::path::changes::Version;
use crate::path::cost::Cost;
use crate::path::grid::lattice::{Lattice, Node, pack, unpack};
use crate::path::grid::rect::{CellRect, StoredRect};
use crate::state::{Reader, Stores, Style, Writer, mix, record, require};
use crate::{Outcome, Result, pages};
use glam::IVec2;

record! {
    /// Both are 0 for a cell that has never been reached.
    struct Cell { label: u64, way: u32 }
}
record! {
    struct Wave {
        has_cells: u32, reached: StoredRect, fault: Outcome, is_outdated: u32, limit: u64,
        shown_limit: u64, phase: u32, done: u32, is_first: u32, shift: Cost,
    }
}

impl Plane {
    /// Whether it is laid out for a field's lattice.
    fn has_cells(&self, lattice: &Lattice) -> bool {
        self.lattice == *lattice && lattice.width > 0
    }

    fn wave(&self, lattice: &Lattice) -> Wave {
        let (phase, done) = match self.phase {
            Phase::Idle => (0, 0),
            Phase::Raising => (1, 0),
            Phase::Seeding(done) => (2, done as u32),
            Phase::Lowering => (3, 0),
            Phase::Clearing(done) => (4, done as u32),
        };
        let [limit, shown_limit] = [self.limit, self.shown_limit].map(|limit| limit.wrapping_sub(2 * self.base));
        Wave {
            has_cells: self.has_cells(lattice).into(),
            reached: Stores::of(self.reached),
            fault: self.fault.unwrap_or(Outcome::FOUND),
            is_outdated: self.is_outdated.into(),
            limit,
            shown_limit,
            phase,
            done,
            is_first: (self.is_first_wave && self.phase != Phase::Idle).into(),
            shift: if self.phase == Phase::Raising { self.shift } else { 0 },
        }
    }

    /// `field` is a digest of the field's lattice and sizes.
    pub fn describe(&self, out: &mut Writer, lattice: &Lattice, field: u64) -> Result {
        let Self {
            labels,
            ways,
            base,
            goals,
            next_goals,
            seen,
            worked_on,
            edited,
            suspects,
            pending,
            retired,
            queue,
            pages,
            size: _,
            lattice: _,
            limit: _,
            shown_limit: _,
            reached: _,
            shift: _,
            fault: _,
            is_outdated: _,
            phase: _,
            is_first_wave: _,
            touched: _,
        } = self;
        if !self.has_cells(lattice) {
            return out.one("wave", Self::new(self.size).wave(lattice));
        }
        let (wave, greatest) = (self.wave(lattice), self.limit.max(self.shown_limit));
        out.one("wave", wave)?;
        out.notes(&|out| out.one("base", *base))?;
        let cell = |(&label, way): (&u64, &Way)| match label & !RAISED {
            cost if cost > greatest => Cell { label: label & OPEN, way: 0 },
            _ => Cell { label: label - 2 * base + 2, way: !way.0 },
        };
        out.pages(
            ("cell", Style::Cells),
            (pages, setting(mix(field, self.size.into()), *base, wave)),
            lattice.height as usize,
            |y, row| row.rows(labels[lattice.row(y as i32)].iter().zip(&ways[lattice.row(y as i32)]).map(cell)),
        )?;
        let lists = [
            ("goals", goals),
            ("next goals", next_goals),
            ("suspects", suspects),
            ("pending", pending),
            ("retired", retired),
        ];
        lists.into_iter().try_for_each(|(name, nodes)| out.table(name, nodes))?;
        out.rows("edited", edited.iter().copied().map(StoredRect::of))?;
        seen.describe(out)?;
        worked_on.describe(out)?;
        if matches!(self.phase, Phase::Seeding(_) | Phase::Lowering) { queue.describe(out) } else { Ok(()) }
    }

    pub fn restore(&mut self, from: &mut Reader, lattice: &Lattice, field: u64) -> Result {
        let (wave, commits): (Wave, _) = (from.one()?, from.commits());
        if wave.has_cells == 0 {
            if commits && self.lattice.width > 0 {
                *self = Self::new(self.size);
            }
            return Ok(());
        }
        let base: Cost = from.one()?;
        require(lattice.width > 0 && (1 << 40..=FIRST_BASE).contains(&base), "the base")?;
        let width = lattice.width as usize;
        if commits {
            if !self.has_cells(lattice) {
                self.reset(lattice)?;
            }
            self.take_wave(wave, base);
        }
        let Self { labels, ways, .. } = self;
        from.pages::<Cell>(
            (&mut self.pages, setting(mix(field, self.size.into()), base, wave)),
            lattice.height as usize,
            |y, cells| {
                let row = lattice.row(y as i32).filter(|_| commits);
                for (index, Cell { label, way }) in row.zip(cells.iter()) {
                    labels[index] =
                        if label <= OPEN { NEVER_REACHED | label } else { label.wrapping_add(2 * base - 2) };
                    ways[index] = Way(!way);
                }
                require(cells.len() == width, "a row")
            },
        )?;
        if !commits {
            pages::reserve(labels, lattice.len().saturating_sub(labels.len()))?;
            pages::reserve(ways, lattice.len().saturating_sub(ways.len()))?;
        }
        for nodes in [&mut self.goals, &mut self.next_goals, &mut self.suspects, &mut self.pending, &mut self.retired] {
            from.fill::<Node, _>(nodes)?;
        }
        from.fill::<StoredRect, CellRect>(&mut self.edited)?;
        let versions = (Version::read(from)?, Version::read(from)?);
        if commits {
            (self.seen, self.worked_on) = versions;
        }
        let is_queued = |node: Node| {
            lattice.contains(unpack(node & !REAIM)) && self.labels[lattice.index(node & !REAIM)] <= self.limit
        };
        if matches!(wave.phase, 2 | 3) { self.queue.restore(from, &is_queued) } else { Ok(()) }
    }

    fn take_wave(&mut self, wave: Wave, base: Cost) {
        let Wave { has_cells: _, reached, fault, is_outdated, limit, shown_limit, phase, done, is_first, shift } = wave;
        let before = std::mem::replace(&mut self.reached, reached.get());
        if self.base != FIRST_BASE && before.join(self.reached) != self.reached {
            // Labels that are out of range do not tell two rows apart, and a reset would miss them now.
            let (greatest, before) = (self.limit.max(self.shown_limit), self.lattice.near(before, 1));
            for index in before.rows().flat_map(|y| self.lattice.row_of(before, y)) {
                if self.labels[index] & !RAISED > greatest {
                    (self.labels[index], self.ways[index]) = (NEVER_REACHED | self.labels[index] & OPEN, Way::NONE);
                }
            }
        }
        let phases = [
            Phase::Idle,
            Phase::Raising,
            Phase::Seeding(done as usize),
            Phase::Lowering,
            Phase::Clearing(done as usize),
        ];
        [self.limit, self.shown_limit] = [limit, shown_limit].map(|limit| limit.wrapping_add(2 * base));
        (self.base, self.shift, self.phase) = (base, shift, phases[phase.min(4) as usize]);
        (self.is_outdated, self.is_first_wave) = (is_outdated.get(), is_first.get());
        self.fault = Some(fault).filter(|fault| !fault.is_found());
    }

    /// Checks what a wave relies on to stay within its tables and its numbers.
    pub fn check(&self) -> Result {
        let (lattice, least) = (&self.lattice, 2 * self.base);
        if lattice.width == 0 {
            return Ok(());
        }
        let lists = [&self.goals, &self.next_goals, &self.suspects, &self.pending, &self.retired];
        require(lists.into_iter().flatten().all(|&node| lattice.contains(unpack(node))), "a listed cell")?;
        let is_inside = |rect: &CellRect| !rect.is_empty() && rect.lies_in(lattice.bounds());
        require(self.reached.lies_in(lattice.bounds()) && self.edited.iter().all(is_inside), "an area")?;
        let (Phase::Seeding(done) | Phase::Clearing(done)) = self.phase else { return self.check_cells(least) };
        require(done <= self.pending.len(), "the wave").and_then(|()| self.check_cells(least))
    }

    fn check_cells(&self, least: u64) -> Result {
        require(self.shift <= self.base / 2 && self.limit.max(self.shown_limit) < NEVER_REACHED - RAISED, "the range")?;
        let is_sound = |(&label, &way): (&u64, &Way)| {
            label & !RAISED >= least && (way == Way::NONE || self.lattice.contains(way.aim()))
        };
        require(self.labels.iter().zip(&self.ways).all(is_sound), "a cell")?;
        // A reset would leave any other behind, below the new base.
        let (lattice, mut pending) = (&self.lattice, copied(&self.pending)?);
        pending.sort_unstable();
        let (bounds, reached) = (lattice.bounds(), lattice.near(self.reached, 1));
        let is_covered = |cell: IVec2| {
            self.labels[lattice.index_of(cell)] >= NEVER_REACHED
                || reached.contains(cell)
                || pending.binary_search(&pack(cell)).is_ok()
        };
        require(bounds.cells().all(is_covered), "the area reached")
    }
}

/// All that a row's description depends on besides its cells.
fn setting(field: u64, base: Cost, wave: Wave) -> u64 {
    [base, wave.limit, wave.shown_limit].into_iter().fold(field, mix)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::path::{FlowField, Grid, GridOptions, PathOptions};

    #[test]
    fn a_save_with_costs_outside_the_area_reached_is_refused() {
        let (grid, mut field) = (Grid::new(9, 9, &[1; 81], &GridOptions::default()).unwrap(), FlowField::default());
        field.build(&grid, &[IVec2::ZERO], &PathOptions::default()).unwrap();
        assert!(FlowField::load(&field.save().unwrap()).is_ok());
        field.planes[0].reached = CellRect::default();
        let error = FlowField::load(&field.save().unwrap()).err().unwrap();
        assert!(error.to_string().contains("the area reached"), "{error}");
    }
}
