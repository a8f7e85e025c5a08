//! Snapshots, as another crowd or as bytes.

mod checks;
mod records;
mod state;
mod v1;

use super::Crowd;
use crate::Result;
use crate::batch::memory::reserve_for;
use crate::save::{Format, List};
use crate::state::{Image, State, restore_saved};
use bytemuck::Pod;

const FORMAT: Format = Format { tag: *b"CRWD", name: "crowd" };
const _: () = assert!(cfg!(target_endian = "little"));

/// The elements of an array of little-endian words.
fn items<Saved: Pod>(bytes: &[u8]) -> Result<Vec<Saved>> {
    if !bytes.len().is_multiple_of(size_of::<Saved>()) {
        return Err(FORMAT.damaged("an array ends in the middle of an element"));
    }
    Ok(List::of(bytes.chunks(size_of::<Saved>()).map(bytemuck::pod_read_unaligned::<Saved>))?.0)
}

impl Crowd {
    /// Makes this crowd the same as another, which both takes a snapshot and restores one. It allocates nothing once
    /// the crowd and its paths have been as large.
    pub fn copy_from(&mut self, source: &Self) -> Result {
        self.reserve(source.bodies.len())?;
        reserve_for(&mut self.events, &source.events)?;
        reserve_for(&mut self.profiles.0, &source.profiles.0)?;
        let routes = &source.routes[..source.bodies.len()];
        self.routes.iter_mut().zip(routes).try_for_each(|(route, from)| route.reserve_for(from))?;
        self.planner.jobs.iter_mut().zip(&source.planner.jobs).try_for_each(|(job, from)| job.reserve_for(from))?;
        reserve_for(&mut self.swaps.items, &source.swaps.items)?;
        reserve_for(&mut self.swaps.points, &source.swaps.points)?;
        // Nothing after this can fail.
        self.survey.copy_from(&source.survey)?;
        self.planner.jobs.iter_mut().zip(&source.planner.jobs).try_for_each(|(job, from)| job.copy_from(from))?;
        self.routes.iter_mut().zip(routes).for_each(|(route, from)| route.copy_from(from));
        self.bodies.clone_from(&source.bodies);
        self.orders.clone_from(&source.orders);
        self.swaps.items.clone_from(&source.swaps.items);
        self.swaps.points.clone_from(&source.swaps.points);
        self.events.clone_from(&source.events);
        self.profiles.0.clone_from(&source.profiles.0);
        (self.options, self.counters, self.widths) = (source.options, source.counters, source.widths);
        (self.planner.lanes, self.first_free) = (source.planner.lanes, source.first_free);
        self.forget_places();
        Ok(())
    }

    /// The crowd as bytes that load on any machine. The ground is saved apart.
    pub fn save(&self) -> Result<Vec<u8>> {
        Image::without_notes(&|out| self.describe(out))?.save(&FORMAT)
    }

    /// A crowd that carries on exactly as the saved one would, on equal ground. If that was a grid or a mesh, a first
    /// step on open ground is refused.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let stored = FORMAT.open(bytes)?;
        let image = match stored.version {
            1 => Self::migrate(stored.decode()?)?,
            _ => stored.decode()?,
        };
        let mut crowd = Self::default();
        restore_saved(&mut crowd, &image).map(|()| crowd)
    }

    #[inline(never)]
    fn migrate(old: v1::CrowdV1) -> Result<Image> {
        let crowd = old.restore().map_err(|error| FORMAT.blame(error))?;
        Image::without_notes(&|out| crowd.describe(out))
    }
}
