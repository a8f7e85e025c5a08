//! Paths in batches, and one path sliced across frames.

use super::funnel::FunnelPath;
use super::locate::is_valid;
use super::search::Search;
use super::{AREAS, MeshPosition, NavMesh};
use crate::batch::scratch::Scratch;
use crate::error::check_length;
use crate::geometry::check_not_negative;
use crate::path::{Path, RouteRequest, batch};
use crate::{Error, Outcome, Result};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use std::sync::Arc;

static SEARCHES: Scratch<PathQuery> = Scratch::new();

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
}

impl Default for NavPathOptions {
    fn default() -> Self {
        Self { area_costs: [1.0; AREAS], snap_distance: 2.0, partial: false }
    }
}

impl NavPathOptions {
    /// Checks the options, and returns a bit for each area that may be entered.
    pub(crate) fn open_areas(&self) -> Result<u32> {
        check_not_negative("options.snap_distance", self.snap_distance)?;
        self.area_costs.iter().enumerate().try_fold(0, |open, (area, &cost)| match cost {
            0.0 => Ok(open),
            0.000_976_562_5..=1024.0 => Ok(open | 1 << area),
            _ => Err(Error::invalid_item("options.area_costs", area, "must be 0, or from 1/1024 to 1024")),
        })
    }
}

/// One search at a time, with its working memory.
#[derive(Default)]
pub(crate) struct PathQuery {
    search: Search,
    funnel: FunnelPath,
    path: Path,
}

impl PathQuery {
    /// The options have been checked.
    pub fn start(
        &mut self,
        mesh: &NavMesh,
        ends: std::result::Result<[MeshPosition; 2], Outcome>,
        options: &NavPathOptions,
    ) -> Result {
        self.funnel.steps.clear();
        self.path = Path::without_steps(ends.err().unwrap_or(Outcome::NONE));
        if let Ok([start, goal]) = ends {
            self.search.start(mesh, start, goal, options)?;
            self.path.outcome = Outcome::IN_PROGRESS;
        }
        Ok(())
    }

    /// Takes the nodes that it expands off the budget.
    pub fn advance(&mut self, mesh: &NavMesh, budget: &mut u64) -> Result<Path> {
        if self.path.outcome == Outcome::IN_PROGRESS {
            let outcome = self.search.advance(mesh, budget)?;
            let has_steps = outcome == Outcome::FOUND || outcome == Outcome::PARTIAL;
            let cost = if has_steps { self.funnel.build(mesh, &self.search)? } else { 0.0 };
            self.path = Path { outcome, cost, offset: 0, count: self.steps().len() as u32 };
        }
        Ok(self.path)
    }

    /// With y up.
    pub fn steps(&self) -> &[NavStep] {
        &self.funnel.steps
    }
}

impl NavMesh {
    /// Finds paths, by A* and the funnel algorithm. Writes those that fit in `steps`, and returns how many steps all
    /// have.
    pub fn find_paths(
        &self,
        requests: &[RouteRequest],
        options: &NavPathOptions,
        paths: &mut [Path],
        steps: &mut [NavStep],
    ) -> Result<usize> {
        check_length("paths", paths.len(), requests.len())?;
        options.open_areas()?;
        let search = |index: usize, draft: &mut Vec<u32>| {
            SEARCHES.with(|query| {
                query.start(self, self.locate_ends(&requests[index], options), options)?;
                let path = query.advance(self, &mut { u64::MAX })?;
                let words = bytemuck::must_cast_slice(query.steps());
                draft.try_reserve(words.len())?;
                draft.extend_from_slice(words);
                Ok(path)
            })
        };
        let write = |draft: &[u32], steps: &mut [NavStep]| self.write_steps(bytemuck::cast_slice(draft), steps);
        batch::find_paths(1000 + 10 * self.triangles.len().min(100_000), paths, steps, &search, &write)
    }

    fn write_steps(&self, steps: &[NavStep], out: &mut [NavStep]) {
        out.iter_mut().zip(steps).for_each(|(out, step)| *out = NavStep { point: self.swap_up(step.point), ..*step });
    }

    pub(super) fn locate_start(
        &self,
        request: &RouteRequest,
        options: &NavPathOptions,
    ) -> std::result::Result<MeshPosition, Outcome> {
        if !is_valid(request.start) || !is_valid(request.goal) {
            return Err(Outcome::INVALID_ITEM);
        }
        self.locate(self.swap_up(request.start), options.snap_distance).ok_or(Outcome::START_OUTSIDE)
    }

    pub(crate) fn locate_ends(
        &self,
        request: &RouteRequest,
        options: &NavPathOptions,
    ) -> std::result::Result<[MeshPosition; 2], Outcome> {
        let start = self.locate_start(request, options)?;
        Ok([start, self.locate(self.swap_up(request.goal), options.snap_distance).ok_or(Outcome::GOAL_OUTSIDE)?])
    }
}

/// A search that can stop and carry on. However it is sliced, it ends with the path of [`NavMesh::find_paths`].
pub struct NavSearch {
    mesh: Arc<NavMesh>,
    query: PathQuery,
}

impl NavSearch {
    /// A search with nothing to do yet. It keeps the mesh alive.
    pub fn new(mesh: Arc<NavMesh>) -> Self {
        Self { mesh, query: PathQuery::default() }
    }

    /// Begins a new search, in place of any earlier one.
    pub fn start(&mut self, request: &RouteRequest, options: &NavPathOptions) -> Result {
        options.open_areas()?;
        self.query.start(&self.mesh, self.mesh.locate_ends(request, options), options)
    }

    /// Expands at most `max_nodes` portals, or any number if that is 0. The outcome is in progress until it is done.
    pub fn advance(&mut self, max_nodes: u64) -> Result<Path> {
        self.query.advance(&self.mesh, &mut if max_nodes == 0 { u64::MAX } else { max_nodes })
    }

    /// Writes as many steps of the finished path as fit, and returns how many it has.
    pub fn steps(&self, out: &mut [NavStep]) -> usize {
        self.mesh.write_steps(self.query.steps(), out);
        self.query.steps().len()
    }
}
