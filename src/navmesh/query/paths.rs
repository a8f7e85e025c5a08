//! Paths in batches.

use super::search::Search;
use super::trace::Trace;
use super::{Located, NavPathOptions, NavStep, Query};
use crate::batch::memory::{TryVec, filled};
use crate::batch::scratch::Scratch;
use crate::batch::sort::CompactSort;
use crate::batch::{Out, Output};
use crate::collision::Body;
use crate::error::check_length;
use crate::navmesh::NavMesh;
use crate::navmesh::flood::Flood;
use crate::navmesh::plan::flat;
use crate::navmesh::regions::{Reach, Regions};
use crate::navmesh::view::MeshPosition;
use crate::path::{Path, RouteRequest, batch};
use crate::{Outcome, Result};
use glam::Vec3;
use std::ops::Range;

/// The most goals that get a search of their own, so that a thousand goals cost little more than a few.
const RIVAL_GOALS: usize = 16;

pub(super) static SEARCHES: Scratch<PathQuery> = Scratch::new();

/// One search at a time, with its working memory.
#[derive(Default)]
pub(crate) struct PathQuery {
    pub(super) search: Search,
    pub(super) flood: Flood,
    trace: Trace,
    reach: Reach,
    goals: Vec<(MeshPosition, u32)>,
    path: Path,
    is_partial: bool,
}

impl Query<'_> {
    pub(super) fn regions(&self) -> Result<std::sync::Arc<Regions>> {
        self.surface.regions(self.view.level, self.open)
    }

    #[inline]
    pub(super) fn locate_ends(&self, request: &RouteRequest, flood: &mut Flood) -> Result<Located<[MeshPosition; 2]>> {
        let start = self.locate(request.start, Outcome::START_OUTSIDE, flood)?;
        Ok(match (start, self.locate(request.goal, Outcome::GOAL_OUTSIDE, flood)?) {
            (Ok(start), Ok(goal)) => Ok([start, goal]),
            (_, Err(Outcome::INVALID_ITEM)) => Err(Outcome::INVALID_ITEM),
            (Err(outcome), _) | (_, Err(outcome)) => Err(outcome),
        })
    }
}

impl PathQuery {
    pub fn start(&mut self, query: &Query, ends: Located<[MeshPosition; 2]>) -> Result {
        let plan = self.plan(query, &*query.regions()?, ends)?;
        self.follow(query, plan)
    }

    /// The ends to search between, and whether the goal stands in for one that is out of reach.
    pub(super) fn plan(
        &mut self,
        query: &Query,
        regions: &Regions,
        ends: Located<[MeshPosition; 2]>,
    ) -> Result<Located<([MeshPosition; 2], bool)>> {
        let Ok([start, goal]) = ends else { return Ok(ends.map(|ends| (ends, false))) };
        let region = |cell| regions.of(query.view, cell);
        if region(start.cell) == region(goal.cell)
            || self.reach.fill(regions, region(start.cell)).map(|()| self.reach.has(region(goal.cell)))?
        {
            return Ok(Ok(([start, goal], false)));
        } else if !query.options.partial {
            return Ok(Err(Outcome::NONE));
        }
        let limit = start.point.distance(goal.point);
        let nearest = query.view.nearest(goal.point, limit, &|cell| self.reach.has(region(cell)), &mut self.flood);
        Ok(Ok(([start, nearest.unwrap_or(start)], true)))
    }

    pub(super) fn follow(&mut self, query: &Query, plan: Located<([MeshPosition; 2], bool)>) -> Result {
        self.trace.clear();
        self.path = Path::without_steps(plan.err().unwrap_or(Outcome::NONE));
        if let Ok(([start, goal], is_partial)) = plan {
            self.search.start(query, start, [(goal, 0)].into_iter(), f32::INFINITY)?;
            (self.path.outcome, self.is_partial) = (Outcome::IN_PROGRESS, is_partial);
        }
        Ok(())
    }

    /// Takes the nodes that it expands off the budget.
    pub fn advance(&mut self, query: &Query, budget: &mut u64) -> Result<Path> {
        if self.path.outcome == Outcome::IN_PROGRESS {
            self.path.outcome =
                self.search.advance(query, budget).inspect_err(|_| self.path.outcome = Outcome::NONE)?;
            if let Some((goal, _, last)) = self.search.arrival().filter(|_| self.path.outcome == Outcome::FOUND) {
                self.path.outcome = Outcome::NONE;
                let cost = self.trace.build(query, &self.search, goal, last)?;
                let outcome = if self.is_partial { Outcome::PARTIAL } else { Outcome::FOUND };
                self.path = Path { outcome, cost, offset: 0, count: self.steps().len() as u32 };
            }
        }
        Ok(self.path)
    }

    /// The path to the cheapest of `goals`. A search for many at once has none to aim at where the cost changes, and
    /// crosses squarely. So with several costs, its choice and the nearest others each get a search of their own.
    fn find_cheapest(&mut self, query: &Query, start: MeshPosition) -> Result<Path> {
        let count = self.goals.len();
        let mut path = self.find_among(query, start, 0..count)?;
        let Some((_, chosen, _)) = self.search.arrival().filter(|_| count > 1 && !self.search.is_uniform) else {
            return Ok(path);
        };
        let distance = |goal: MeshPosition| start.point.distance(goal.point);
        self.goals.sort_compact_by_key(|&(goal, index)| (index != chosen, distance(goal).to_bits(), index));
        let (mut best, mut last) = (0..count, 0..count);
        for place in 0..count.min(RIVAL_GOALS) {
            if distance(self.goals[place].0) * self.search.least_cost < path.cost {
                last = place..place + 1;
                let rival = self.find_among(query, start, last.clone())?;
                if rival.outcome == Outcome::FOUND && rival.cost < path.cost {
                    (path, best) = (rival, last.clone());
                }
            }
        }
        if best == last { Ok(path) } else { self.find_among(query, start, best) }
    }

    fn find_among(&mut self, query: &Query, start: MeshPosition, goals: Range<usize>) -> Result<Path> {
        self.search.start(query, start, self.goals[goals].iter().copied(), f32::INFINITY)?;
        (self.path, self.is_partial) = (Path::without_steps(Outcome::IN_PROGRESS), false);
        self.advance(query, &mut { u64::MAX })
    }

    /// With y up.
    pub fn steps(&self) -> &[NavStep] {
        &self.trace.steps
    }
}

impl NavMesh {
    /// Finds the cheapest paths. Writes those that fit in `steps`, and returns how many steps all have.
    pub fn find_paths(
        &self,
        requests: &[RouteRequest],
        options: &NavPathOptions,
        paths: &mut (impl Output<Path> + ?Sized),
        steps: &mut (impl Output<NavStep> + ?Sized),
    ) -> Result<usize> {
        let stage = |_: &Query, found: &PathQuery, staged: &mut Vec<u32>| {
            let words = bytemuck::must_cast_slice(found.steps());
            staged.try_reserve(words.len())?;
            staged.extend_from_slice(words);
            Ok(found.steps().len())
        };
        self.find_each(requests, options, false, paths.room(), steps.room(), &stage, &|staged, steps| {
            self.write_steps(bytemuck::cast_slice(staged), steps)
        })
    }

    /// Like [`NavMesh::find_paths`], giving each path as the polygons that it crosses: its corridor.
    pub fn find_corridors(
        &self,
        requests: &[RouteRequest],
        options: &NavPathOptions,
        paths: &mut (impl Output<Path> + ?Sized),
        polygons: &mut (impl Output<u64> + ?Sized),
    ) -> Result<usize> {
        let stage = |query: &Query, found: &PathQuery, staged: &mut Vec<u32>| {
            let halves = found
                .trace
                .corridor()
                .map(|cell| query.reference(cell))
                .flat_map(|whole| [whole as u32, (whole >> 32) as u32]);
            halves.into_iter().try_for_each(|half| staged.try_push(half)).map(|()| found.trace.corridor().count())
        };
        self.find_each(requests, options, true, paths.room(), polygons.room(), &stage, &|staged, polygons| {
            polygons.set_each(staged.as_chunks().0.iter().map(|[low, high]| u64::from(*high) << 32 | u64::from(*low)));
        })
    }

    #[expect(clippy::type_complexity, reason = "it is named once")]
    fn find_each<T: Send>(
        &self,
        requests: &[RouteRequest],
        options: &NavPathOptions,
        keeps_corridors: bool,
        paths: &mut [Out<Path>],
        items: &mut [T],
        stage: &(dyn Fn(&Query, &PathQuery, &mut Vec<u32>) -> Result<usize> + Sync),
        write: &crate::batch::slots::Write<u32, T>,
    ) -> Result<usize> {
        check_length("paths", paths.len(), requests.len())?;
        self.query(options, |query| {
            let regions = query.regions()?;
            let search = |index: usize, staged: &mut Vec<u32>| {
                SEARCHES.with(|own| {
                    let ends = query.locate_ends(&requests[index], &mut own.flood)?;
                    let plan = own.plan(&query, &regions, ends)?;
                    own.follow(&query, plan)?;
                    own.trace.keeps_corridor = keeps_corridors;
                    let path = own.advance(&query, &mut { u64::MAX })?;
                    Ok(Path { count: stage(&query, own, staged)? as u32, ..path })
                })
            };
            batch::find_paths(2000 + 100 * self.level.tiles.len().min(10_000), paths, items, &search, write)
        })
    }

    /// The path to whichever goal is the cheapest to reach, and that goal's index. Goals off the mesh are passed over.
    /// It writes the steps if they fit.
    pub fn find_path_to_nearest(
        &self,
        start: Vec3,
        goals: &[Vec3],
        options: &NavPathOptions,
        steps: &mut (impl Output<NavStep> + ?Sized),
    ) -> Result<(Path, Option<u32>)> {
        self.query(options, |query| {
            SEARCHES.with(|own| {
                let start = match query.locate(start, Outcome::START_OUTSIDE, &mut own.flood)? {
                    Ok(start) => start,
                    Err(outcome) => return Ok((Path::without_steps(outcome), None)),
                };
                let regions = query.regions()?;
                own.reach.fill(&regions, regions.of(query.view, start.cell))?;
                own.goals.clear();
                for (index, goal) in (0..).zip(goals) {
                    let goal = query.locate(*goal, Outcome::GOAL_OUTSIDE, &mut own.flood)?.ok();
                    let reachable = goal.filter(|goal| own.reach.has(regions.of(query.view, goal.cell)));
                    reachable.map_or(Ok(()), |goal| own.goals.try_push((goal, index)))?;
                }
                if own.goals.is_empty() {
                    return Ok((Path::without_steps(Outcome::NONE), None));
                }
                let path = own.find_cheapest(&query, start)?;
                if let Some(steps) = steps.room().get_mut(..path.count as usize) {
                    self.write_steps(own.steps(), steps);
                }
                Ok((path, own.search.arrival().map(|(_, index, _)| index)))
            })
        })
    }

    /// The first request that has a path now, but would have none or an end covered, with the bodies as obstacles.
    pub fn would_block(
        &self,
        bodies: &[Body],
        requests: &[RouteRequest],
        options: &NavPathOptions,
    ) -> Result<Option<usize>> {
        let mut built = self.try_clone()?;
        // The copy then carves only what the bodies change, and not a whole new surface.
        if options.clearance > 0.0 {
            let wider = self.query(options, |query| query.surface.try_clone())?;
            built.wider = vec![std::sync::Arc::new(wider)].into();
        }
        built.add_obstacles(bodies, &mut filled(0, bodies.len())?)?;
        let options = NavPathOptions { partial: false, ..*options };
        let route = |query: &Query, request: &RouteRequest, own: &mut PathQuery| {
            let ends = query.locate_ends(request, &mut own.flood)?;
            Result::Ok(own.plan(query, &*query.regions()?, ends)?.ok().map(|plan| plan.0))
        };
        self.query(&options, |now| {
            built.query(&options, |then| {
                SEARCHES.with(|own| {
                    for (index, request) in requests.iter().enumerate() {
                        let Some(before) = route(&now, request, own)? else { continue };
                        // An end that is built over would move, perhaps to the far side of the building.
                        let stays = |(old, new): (&MeshPosition, MeshPosition)| {
                            flat(old.point).distance(flat(new.point)) <= 16.0 * now.view.slack(old.cell)
                        };
                        if !route(&then, request, own)?.is_some_and(|after| before.iter().zip(after).all(stays)) {
                            return Ok(Some(index));
                        }
                    }
                    Ok(None)
                })
            })
        })
    }

    pub(super) fn write_steps(&self, steps: &[NavStep], out: &mut [Out<NavStep>]) {
        out.set_each(steps.iter().map(|step| NavStep { point: self.swap_up(step.point), ..*step }));
    }
}
