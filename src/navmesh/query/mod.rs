//! What can be asked of a mesh.

mod around;
mod drawing;
mod paths;
mod places;
mod points;
mod search;
mod sliced;
mod trace;

pub use around::NavReach;
pub use drawing::NavEdge;
pub(crate) use paths::PathQuery;
pub use places::{NavHit, NavPlace};
pub use points::{NavPoint, NavWalk};
pub use sliced::NavSearch;

use super::cells::CellId;
use super::flood::Flood;
use super::surface::Surface;
use super::view::{MeshPosition, View};
use super::{AREAS, NavMesh};
use crate::batch::scratch::Scratch;
use crate::batch::{Out, pool};
use crate::geometry::{MAGNITUDES, MAX_COORDINATE, check_not_negative, check_range, is_within};
use crate::{Error, Outcome, Result};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use std::sync::Arc;

/// How many clearances, each with its closed areas, keep their surfaces.
const KEPT_SURFACES: usize = 8;
const QUERIES_PER_TASK: usize = 128;

static FLOODS: Scratch<Flood> = Scratch::new();

/// A point of a path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct NavStep {
    /// On the mesh.
    pub point: Vec3,
    /// The link that leads from here to the next step, or [`crate::NO_ID`] for a walk.
    pub link: u32,
}

/// Who is walking.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NavPathOptions {
    /// What a unit of length costs in each area, from 1/1024 to 1024. 0 closes the area.
    pub area_costs: [f32; AREAS],
    /// How far from the mesh an end may be.
    pub snap_distance: f32,
    /// Where the goal is out of reach, go as near to it as can be.
    pub partial: bool,
    /// How much wider the agent's radius is than the one that the mesh was made for.
    pub clearance: f32,
    /// Leave out the steps at changes of slope.
    pub corners_only: bool,
}

impl Default for NavPathOptions {
    fn default() -> Self {
        Self { area_costs: [1.0; AREAS], snap_distance: 2.0, partial: false, clearance: 0.0, corners_only: false }
    }
}

impl NavPathOptions {
    /// Checks the options, and returns a bit for each area that may be entered.
    pub(crate) fn open_areas(&self) -> Result<u32> {
        check_not_negative("options.snap_distance", self.snap_distance)?;
        check_range("options.clearance", self.clearance, MAGNITUDES)?;
        if self.area_costs == [1.0; AREAS] {
            return Ok(u32::MAX);
        }
        self.area_costs.iter().enumerate().try_fold(0, |open, (area, &cost)| match cost {
            0.0 => Ok(open),
            0.000_976_562_5..=1024.0 => Ok(open | 1 << area),
            _ => Err(Error::invalid_item("options.area_costs", area, "must be 0, or from 1/1024 to 1024")),
        })
    }
}

/// A mesh as the agent of some options finds it.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    mesh: &'a NavMesh,
    surface: &'a Surface,
    view: View<'a>,
    options: &'a NavPathOptions,
    /// A bit for each area that may be entered. Those that the mesh does not use count as open.
    open: u32,
}

/// A position, or the outcome that says why there is none.
type Located<T = MeshPosition> = std::result::Result<T, Outcome>;

#[inline]
fn is_valid(position: Vec3) -> bool {
    is_within(position, 2.0 * MAX_COORDINATE)
}

/// Answers a batch on the pool.
#[inline(always)]
fn answer_each<T: Pod + Send>(
    nanos_each: usize,
    answers: &mut [Out<T>],
    answer: &(impl Fn(usize, &mut Flood) -> Result<T> + Sync),
) -> Result {
    answer_tasks(nanos_each, answers, &|first, answers, flood| {
        (first..).zip(answers).try_for_each(|(index, slot)| answer(index, flood).map(|own| slot.set(own)))
    })
}

/// Answers a task's queries, from an index on.
type Task<'a, T> = dyn Fn(usize, &mut [Out<T>], &mut Flood) -> Result + Sync + 'a;

fn answer_tasks<T: Pod + Send>(nanos_each: usize, answers: &mut [Out<T>], answer: &Task<T>) -> Result {
    let (nanos, tasks) = (answers.len().saturating_mul(nanos_each), answers.chunks_mut(QUERIES_PER_TASK).enumerate());
    pool::try_for_each(nanos, tasks, |(task, answers)| {
        FLOODS.with(|flood| answer(task * QUERIES_PER_TASK, answers, flood))
    })
}

impl NavMesh {
    /// Checks the options. The first query with a new clearance carves a surface for it.
    pub(crate) fn query<R>(&self, options: &NavPathOptions, ask: impl FnOnce(Query) -> Result<R>) -> Result<R> {
        let open = self.open_areas(options)?;
        let wider = (options.clearance > 0.0).then(|| self.wider_surface(options.clearance, open)).transpose()?;
        let surface = wider.as_deref().unwrap_or(&self.plain);
        ask(Query { mesh: self, surface, view: surface.view(&self.level), options, open })
    }

    /// Those that the mesh does not use count as open, so that they tell no two surfaces apart.
    pub(crate) fn open_areas(&self, options: &NavPathOptions) -> Result<u32> {
        options.open_areas().map(|open| if open == u32::MAX { open } else { open | !self.used_areas() })
    }

    pub(crate) fn wider_surface(&self, clearance: f32, open: u32) -> Result<Arc<Surface>> {
        let mut kept = self.wider_surfaces();
        match kept.iter().position(|surface| (surface.clearance, surface.open) == (clearance, open)) {
            Some(index) => kept[..=index].rotate_right(1),
            None => {
                kept.insert(0, Arc::new(Surface::wider(self.view(), clearance, open)?));
                kept.truncate(KEPT_SURFACES);
            }
        }
        Ok(kept[0].clone())
    }
}

impl Query<'_> {
    /// Where a position in the caller's axes is on the mesh. `outside` is the outcome where it is too far away.
    #[inline]
    fn locate(&self, position: Vec3, outside: Outcome, flood: &mut Flood) -> Result<Located> {
        if !is_valid(position) {
            return Ok(Err(Outcome::INVALID_ITEM));
        }
        let plain = self.mesh.view();
        let found = plain.locate(self.mesh.swap_up(position), self.options.snap_distance, flood)?;
        let found = found.map(|found| plain.on_open_side(found, self.open, flood)).transpose()?;
        match found {
            Some(found) if self.options.clearance > 0.0 => {
                let reach = self.options.snap_distance + 1.5 * self.options.clearance;
                Ok(self.view.make_room(plain, found, reach, self.open, flood)?.ok_or(outside))
            }
            _ => Ok(found.ok_or(outside)),
        }
    }

    /// A cell, with its tile's generation above it.
    #[inline]
    fn reference(&self, cell: CellId) -> u64 {
        u64::from(self.view.tiles[cell.tile()].cells.generation) << 32 | u64::from(cell.0)
    }

    /// The cell of a reference, unless its tile has changed since.
    #[inline]
    fn resolve(&self, reference: u64) -> Option<CellId> {
        Some(CellId(reference as u32)).filter(|&cell| self.view.contains(cell) && self.reference(cell) == reference)
    }
}
