//! One path, sliced across frames. Slicing never changes a search, so its state is its request and how many nodes it has
//! had: one that was restored runs that many again. A digest of the tiles that it has met tells whether an edit matters.

use super::paths::PathQuery;
use super::{Located, NavPathOptions, NavStep, Query};
use crate::batch::Output;
use crate::batch::memory::TryVec;
use crate::navmesh::hash::Visited;
use crate::navmesh::view::MeshPosition;
use crate::navmesh::{AREAS, NavMesh};
use crate::path::{Path, RouteRequest, StoredPath};
use crate::state::{Kind, Reader, State, Stores, Writer, contract, digest_of, kind, mix, record, require, term};
use crate::{Outcome, Result};
use glam::Vec3;

type Plan = Located<([MeshPosition; 2], bool)>;

/// A search that can stop and carry on. However it is sliced, it ends with the path of [`NavMesh::find_paths`].
/// It starts again only if the mesh changes where it has already been.
#[derive(Default)]
pub struct NavSearch {
    request: Option<(RouteRequest, NavPathOptions)>,
    progress: Progress,
    path: Path,
    steps: Vec<NavStep>,
    /// The rest follows from those, once `is_current`.
    is_current: bool,
    query: PathQuery,
    trail: Trail,
}

record! {
    /// The nodes since it last began, and digests of the mesh when it last ran and of its trail then.
    #[derive(Default)]
    struct Progress { nodes: u64, mesh: u64, trail: u64 }
}

/// All that a search has relied on so far.
#[derive(Default)]
struct Trail {
    tiles: Visited,
    /// How many of its nodes and roots have been read.
    read: [usize; 2],
    sum: u64,
}

impl Trail {
    fn restart(&mut self, query: &Query, plan: Plan) {
        let end = |end: MeshPosition| mix(digest_of(end.point), end.cell.0.into());
        let plan = plan.map_or_else(
            |outcome| outcome.0 as u64,
            |(ends, is_partial)| ends.map(end).into_iter().fold(is_partial.into(), mix),
        );
        self.tiles.clear();
        (self.read, self.sum) = ([0; 2], mix(mix(plan, query.mesh.setting), query.mesh.used_areas().into()));
    }

    /// Adds the tiles that the search has come to since the last call, with those that their clearance reaches.
    fn extend(&mut self, query: &Query, paths: &PathQuery) -> Result<u64> {
        let (nodes, roots, level) = (&paths.search.nodes, &paths.search.roots, query.view.level);
        let cells = nodes[self.read[0]..]
            .iter()
            .map(|node| node.cell)
            .chain(roots[self.read[1]..].iter().map(|root| root.at.cell));
        for tile in cells.map(|cell| cell.tile()).filter(|&tile| tile < level.tiles.len()) {
            if self.tiles.add(tile as u32)? {
                let near = level.tiling.bounds_of(tile).grown(1.1 * query.options.clearance + level.weld_distance);
                level.tiling.under(&near, &mut |other| {
                    let hashes = [query.mesh.view(), query.view].map(|view| view.tiles[other].hash());
                    self.sum =
                        self.sum.wrapping_add(term((tile as u64) << 32 | other as u64, bytemuck::must_cast(hashes)));
                    Ok(())
                })?;
            }
        }
        self.read = [nodes.len(), roots.len()];
        Ok(self.sum)
    }
}

impl NavSearch {
    /// Begins a new search, in place of any earlier one.
    pub fn start(&mut self, request: &RouteRequest, options: &NavPathOptions) -> Result {
        options.open_areas()?;
        // The bits of a NaN differ between machines, and any end that is not finite has the same outcome.
        let [start, goal] = [request.start, request.goal].map(|end| if end.is_finite() { end } else { Vec3::INFINITY });
        (self.request, self.is_current) = (Some((RouteRequest { start, goal }, *options)), false);
        (self.progress, self.path) = (Progress::default(), Path::without_steps(Outcome::IN_PROGRESS));
        self.steps.clear();
        Ok(())
    }

    /// Expands at most `max_nodes` nodes, or any number if that is 0. The outcome is in progress until it is done.
    pub fn advance(&mut self, mesh: &NavMesh, max_nodes: u64) -> Result<Path> {
        let Some((request, options)) = self.request else { return Ok(self.path) };
        mesh.query(&options, |query| {
            // A slice that fails leaves the search behind, so the next one runs it again.
            let (was_current, now) = (std::mem::take(&mut self.is_current), mesh.surface_digest());
            let spent = match was_current && self.progress.mesh == now {
                true => self.progress.nodes,
                false => self.catch_up(&query, &request, was_current)?,
            };
            let path = self.query.advance(&query, &mut if max_nodes == 0 { u64::MAX } else { max_nodes })?;
            if path.outcome == Outcome::IN_PROGRESS {
                let trail = self.trail.extend(&query, &self.query)?;
                (self.progress, self.is_current) =
                    (Progress { nodes: spent.saturating_add(max_nodes), mesh: now, trail }, true);
            } else {
                self.steps.try_resize(path.count as usize, NavStep::default())?;
                mesh.write_steps(self.query.steps(), self.steps.room());
                (self.request, self.progress, self.path) = (None, Progress::default(), path);
            }
            Ok(path)
        })
    }

    /// The steps of the finished path.
    pub fn steps(&self) -> &[NavStep] {
        &self.steps
    }

    /// Brings the search to where it was, if the mesh still allows, or else to its start. Returns the nodes that it has had.
    fn catch_up(&mut self, query: &Query, request: &RouteRequest, was_current: bool) -> Result<u64> {
        let ends = query.locate_ends(request, &mut self.query.flood)?;
        let (plan, nodes) = (self.query.plan(query, &*query.regions()?, ends)?, self.progress.nodes);
        if nodes > 0 && plan.is_ok() {
            if !was_current {
                self.query.follow(query, plan)?;
                self.query.advance(query, &mut { nodes })?;
            }
            self.trail.restart(query, plan);
            if self.trail.extend(query, &self.query)? == self.progress.trail {
                return Ok(nodes);
            }
        }
        self.trail.restart(query, plan);
        self.query.follow(query, plan).map(|()| 0)
    }
}

record! { struct StoredStep for NavStep { point: Vec3, link: u32 } }
record! { struct StoredRequest for RouteRequest { start: Vec3, goal: Vec3 } }
record! {
    struct StoredOptions for NavPathOptions {
        area_costs: [f32; AREAS], snap_distance: f32, partial: u32, clearance: f32, corners_only: u32,
    }
}

kind!(NavSearch, b"NSRC", "navigation search", blank Ok(NavSearch::default()));
contract!(NavSearch: hash, copy_from, save);

impl State for NavSearch {
    fn kind(&self) -> &'static Kind {
        Self::KIND
    }

    fn describe(&self, out: &mut Writer) -> Result {
        let Self { request, progress, path, steps, is_current: _, query: _, trail: _ } = self;
        out.one("path", StoredPath::of(*path))?;
        out.rows("step", steps.iter().copied().map(StoredStep::of))?;
        let Some((request, options)) = *request else { return Ok(()) };
        out.one("request", StoredRequest::of(request))?;
        out.one("options", StoredOptions::of(options))?;
        out.one("progress", *progress)
    }

    fn restore(&mut self, from: &mut Reader) -> Result {
        let (path, mut request, mut progress): (Path, _, _) =
            (from.one::<StoredPath>()?.get(), None, Progress::default());
        from.fill::<StoredStep, NavStep>(&mut self.steps)?;
        if path.outcome == Outcome::IN_PROGRESS {
            request = Some((from.one::<StoredRequest>()?.get(), from.one::<StoredOptions>()?.get()));
            progress = from.one()?;
        }
        if from.commits() {
            (self.path, self.request, self.progress, self.is_current) = (path, request, progress, false);
        }
        Ok(())
    }

    fn finish_loading(&mut self) -> Result {
        self.request.map_or(Ok(0), |(_, options)| options.open_areas())?;
        require(self.path.count as usize == self.steps.len(), "the path")
    }
}
