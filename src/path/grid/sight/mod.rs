//! What can be seen from a cell, and fog of war.

mod counters;
mod fog;
mod fog_save;
mod fog_state;
mod shadowcast;
mod slopes;
mod viewer;
mod window;

pub use fog::{Fog, Visibility};
pub use viewer::{SightOptions, Viewer};

use super::Grid;
use crate::batch::scratch::Scratch;
use crate::batch::{Appender, Output, pool};
use crate::error::check_length;
use crate::{Error, Outcome, Result};
use glam::IVec2;
use shadowcast::{Beam, View, reserve};

static BEAMS: Scratch<Vec<Beam>> = Scratch::new();

impl Grid {
    /// Lists the cells that a viewer sees, its own first and each once, and returns how many there are; `cells` gets
    /// those that fit. The opaque cells that bound the view are among them.
    pub fn field_of_view(
        &self,
        viewer: &Viewer,
        options: &SightOptions,
        cells: &mut (impl Output<IVec2> + ?Sized),
    ) -> Result<usize> {
        options.check()?;
        if let Some(fault) = viewer.fault() {
            return Err(Error::invalid("viewer", fault));
        }
        let Some(view) = View::new(&self.terrain, options, viewer) else { return Ok(0) };
        if let Some(window) = view.window() {
            return Ok(window.list(cells.room()));
        }
        let mut cells = Appender::new(cells.room());
        BEAMS.with(|beams| {
            reserve(beams, viewer.radius)?;
            view.visit_all(beams, |first, step, count| {
                if cells.count() + count as usize <= cells.capacity() {
                    let mut next = first - step;
                    cells.push_many(count as usize, |_| {
                        next += step;
                        next
                    });
                } else {
                    (0..count).for_each(|steps| cells.push(first + step * steps));
                }
            });
            Ok(cells.count())
        })
    }

    /// For each viewer and its target, [`Outcome::FOUND`] if the target is in its field of view and [`Outcome::NONE`]
    /// if not; or `START_OUTSIDE`, `GOAL_OUTSIDE`, or `INVALID_ITEM` for a bad viewer.
    pub fn can_see(
        &self,
        viewers: &[Viewer],
        targets: &[IVec2],
        options: &SightOptions,
        outcomes: &mut (impl Output<Outcome> + ?Sized),
    ) -> Result {
        const PER_TASK: usize = 256;
        options.check()?;
        check_length("targets", targets.len(), viewers.len())?;
        let outcomes = outcomes.room_for("outcomes", viewers.len())?;
        let tasks = viewers.chunks(PER_TASK).zip(targets.chunks(PER_TASK)).zip(outcomes.chunks_mut(PER_TASK));
        pool::try_for_each(viewers.len().saturating_mul(200), tasks, |((viewers, targets), outcomes)| {
            BEAMS.with(|beams| {
                // Only a cell's width of light is cast, which no shadow is narrow enough to split.
                reserve(beams, 1)?;
                outcomes.set_each(viewers.iter().zip(targets).map(|(viewer, &target)| {
                    match viewer.fault().is_none().then(|| View::new(&self.terrain, options, viewer)) {
                        None => Outcome::INVALID_ITEM,
                        Some(None) => Outcome::START_OUTSIDE,
                        Some(Some(_)) if !self.contains(target) => Outcome::GOAL_OUTSIDE,
                        Some(Some(view)) if view.sees(target, beams) => Outcome::FOUND,
                        Some(Some(_)) => Outcome::NONE,
                    }
                }));
                Ok(())
            })
        })
    }
}
