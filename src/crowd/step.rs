//! One step of the whole crowd. Each pass reads only what the one before it wrote, so threads cannot change the result.

use super::agent::{CrowdEvent, CrowdEventKind};
use super::avoidance::{Avoider, Cells, Choice, Guard, Pairs, Workspace, enforce, rehearse};
use super::body::*;
use super::frame::Frame;
use super::ground::{Ground, GroundKind, Terrain};
use super::orders::{Gatherings, Passages, SingleFile, Steering, check_places, exchange_slots, track_quarries};
use super::routes::{Follower, Holder, RUN, Route, Shaper, Site};
use super::stock::{Stock, Tally};
use super::{Crowd, FARTHEST, resize};
use crate::batch::memory::{TryVec, prefetch};
use crate::batch::pool;
use crate::batch::scratch::Scratch;
use crate::geometry::{check_not_negative, min, xz};
use crate::navmesh::Flood;
use crate::path::FlowSample;
use crate::{Error, NO_ID, Result};
use glam::{Vec2, Vec3};

const AGENTS_PER_TASK: usize = 256;
/// A shorter step moves nobody.
const LEAST_SECONDS: f32 = 1e-6;

static WORKSPACES: Scratch<Workspace> = Scratch::new();

/// What one pass of a step leaves for another.
#[derive(Default)]
struct Lists {
    stock: Stock,
    tally: Tally,
    holders: Vec<Holder>,
    gatherings: Gatherings,
    single_file: SingleFile,
    pairs: Pairs,
    /// Those of large agents, and then those of each task.
    guards: Vec<Vec<Guard>>,
    /// For each task, whether its agents are known to have no events.
    are_quiet: Vec<bool>,
}

/// Runs a pass over the agents in chunks, and tells it the index of each chunk's first.
fn run_pass<Chunk>(
    nanos: usize,
    chunks: impl ExactSizeIterator<Item = Chunk> + Send,
    pass: impl Fn(usize, Chunk, &mut Workspace) -> Result + Sync,
) -> Result {
    pool::try_for_each(nanos, chunks.enumerate(), |(task, chunk)| {
        WORKSPACES.with(|workspace| pass(task * AGENTS_PER_TASK, chunk, workspace))
    })
}

impl Crowd {
    /// Moves everyone. A step of 0 only puts agents on the ground, one past `max_seconds` is shortened to it, and one
    /// that is negative or NaN is an error. One that runs out of memory may be partly taken; the next carries on.
    pub fn step(&mut self, seconds: f32, ground: Ground) -> Result {
        static LISTS: Scratch<Lists> = Scratch::new();
        check_not_negative("seconds", seconds)?;
        self.check_ground(ground)?;
        self.forget_places();
        self.events.clear();
        let profiles = std::mem::take(&mut self.profiles);
        let result = LISTS.with(|lists| {
            let mut terrain = Terrain::new(ground, &profiles, &self.widths)?;
            let changed = self.survey.compare(ground, &profiles)?;
            lists.are_quiet.clear();
            WORKSPACES
                .with(|workspace| self.take_stock(&mut terrain, changed.is_some(), lists, &mut workspace.flood))?;
            if let Some(hash) = changed {
                self.survey.accept(ground, hash)?;
                self.planner.jobs.iter_mut().for_each(|job| job.is_stale = true);
            }
            self.counters.is_changed |= self.note_holders(&lists.holders)? || changed.is_some();
            self.counters.loaded_on = GroundKind::Open;
            let frame = Frame::new(&terrain, self.options, self.counters.clock, min(seconds, self.options.max_seconds));
            if frame.seconds >= LEAST_SECONDS {
                self.steer(&frame, lists)?;
                self.avoid(&frame, lists)?;
                self.walk(&frame, &mut lists.are_quiet)?;
                (self.counters.clock, self.counters.is_changed) = (frame.clock, false);
            }
            self.collect_events(&lists.are_quiet)
        });
        self.profiles = profiles;
        result
    }

    fn check_ground(&self, ground: Ground) -> Result {
        let missing = |kind| format!("is open, but the crowd was saved on a {kind}: give it that again");
        match (ground, self.counters.loaded_on) {
            (Ground::Open, GroundKind::Grid) => Err(Error::invalid("ground", missing("grid"))),
            (Ground::Open, GroundKind::Mesh) => Err(Error::invalid("ground", missing("navigation mesh"))),
            (Ground::Open, GroundKind::Either) => Err(Error::invalid("ground", missing("grid or navigation mesh"))),
            (Ground::Grid(grid, _), _) if grid.layout().plane != self.options.plane => {
                Err(Error::invalid("grid", "lies in another plane than the crowd's options.plane"))
            }
            (Ground::Mesh(mesh), _) if mesh.swap_up(Vec3::Y) != self.options.plane.swap_up(Vec3::Y) => {
                Err(Error::invalid("mesh", "lies in another plane than the crowd's options.plane"))
            }
            _ => Ok(()),
        }
    }

    /// Puts on the ground those who are not, checks the routes that a change touches, and lists who needs more.
    fn take_stock(&mut self, terrain: &mut Terrain, is_changed: bool, lists: &mut Lists, flood: &mut Flood) -> Result {
        let Self { bodies, orders, routes, survey, widths, options, counters, .. } = self;
        let Lists { stock, tally, holders, .. } = lists;
        if counters.has_chasers {
            counters.has_chasers = track_quarries(bodies, orders, routes);
        }
        let is_placed =
            |terrain: &Terrain, body: &Body| body.is(PLACED) && terrain.holds(body.footprint(), body.place());
        stock.take(bodies, tally, |body| body.is(LIVE) && (is_changed || !is_placed(terrain, body)))?;
        for id in tally.set_aside() {
            let (body, route) = (&mut bodies[id], &mut routes[id]);
            let footprint = body.footprint();
            let is_touched =
                !is_placed(terrain, body) || survey.touches(body.position, body.position, 2.0 * body.radius);
            if !body.is(ON_LINK) && (is_touched || matches!(terrain, Terrain::Mesh(_))) {
                terrain.place(body, survey, widths, flood)?;
            }
            if footprint != body.footprint() {
                route.ask_again(body);
            } else if is_changed {
                Shaper { terrain, footprint, floor_gap: options.floor_gap, flood, work: 0 }
                    .verify(body, route, survey)?;
            }
            stock.add(id as u32, body)?;
        }
        stock.put_in_order();
        holders.clear();
        stock.holders.iter().try_for_each(|&id| holders.try_push(Holder::of(&bodies[id as usize])))?;
        (1..)
            .zip(widths)
            .filter(|(surface, _)| stock.surfaces >> surface & 1 == 0)
            .for_each(|(_, unused)| *unused = (0.0, 0));
        Ok(())
    }

    /// Whether they differ from the last step's.
    fn note_holders(&mut self, holders: &[Holder]) -> Result<bool> {
        let sum = if holders.is_empty() { 0 } else { crc32fast::hash(bytemuck::cast_slice(holders)) | 1 };
        if self.holders.0 != sum {
            self.holders.1.set(holders, self.options.floor_gap)?;
            self.holders.0 = sum;
        }
        self.holders.1.floor_gap = self.options.floor_gap;
        Ok(std::mem::replace(&mut self.counters.holders, sum) != sum)
    }

    fn steer(&mut self, frame: &Frame, lists: &mut Lists) -> Result {
        let Self { bodies, orders, routes, planner, swaps, hash, .. } = self;
        let Stock { summary, waiting, returning, claimants, .. } = &mut lists.stock;
        let (follower, count) = (Follower { frame, holders: &self.holders.1 }, bodies.len());
        if waiting.is_empty() {
            planner.rest();
        } else {
            planner.plan(&mut Site { follower, bodies, routes }, waiting)?;
        }
        WORKSPACES.with(|Workspace { flood, .. }| {
            lists.gatherings.count((bodies, routes), summary.flags, frame.terrain, flood)
        })?;
        let steering = Steering { follower, gatherings: &lists.gatherings, is_changed: self.counters.is_changed };
        let cells = Cells::new(summary, &frame.options);
        resize(&mut hash.places, count, NO_ID)?;
        let chunks = (bodies.chunks_mut(AGENTS_PER_TASK).zip(hash.places.chunks_mut(AGENTS_PER_TASK)))
            .zip(orders.chunks_mut(AGENTS_PER_TASK).zip(routes.chunks_mut(AGENTS_PER_TASK)));
        run_pass(30 * count, chunks, |first, ((bodies, buckets), (orders, routes)), workspace| {
            let mut samples = [FlowSample::default(); RUN];
            for (start, bodies) in (0..).step_by(RUN).zip(bodies.chunks_mut(RUN)) {
                if summary.flags & ON_FIELD != 0 {
                    follower.sample_fields(bodies, &mut samples);
                }
                let agents = (bodies, &mut orders[start..], &mut routes[start..]);
                steering.steer((first + start) as u32, agents, &samples, &mut workspace.flood)?;
            }
            buckets.iter_mut().zip(&*bodies).for_each(|(bucket, body)| *bucket = cells.bucket(body));
            Ok(())
        })?;
        hash.sort(bodies, cells)?;
        check_places(returning, frame, (bodies, routes), (hash, summary.widest()))?;
        WORKSPACES.with(|Workspace { flood, .. }| {
            lists.single_file.clear(
                claimants,
                swaps,
                &mut Passages { follower, bodies, routes, hash, widest: summary.widest(), flood },
            )
        })?;
        lists.single_file.crossed_goals.exchanges.iter().for_each(|&ids| exchange_slots(ids, bodies, orders, routes));
        Ok(())
    }

    fn avoid(&mut self, frame: &Frame, Lists { pairs, guards, .. }: &mut Lists) -> Result {
        let Self { bodies, hash, choices, .. } = self;
        resize(choices, hash.entries.len(), Choice::default())?;
        let (usual, large) = choices.split_at_mut(hash.usual_count);
        let tasks = 1 + usual.len().div_ceil(AGENTS_PER_TASK) + large.len().div_ceil(AGENTS_PER_TASK);
        guards.try_resize(guards.len().max(tasks), Vec::new())?;
        let mut lists = &mut guards[..tasks];
        pairs.find(frame, bodies, hash, lists.split_off_first_mut().expect("there is one for large agents"))?;
        let avoider = Avoider { frame, bodies, hash, pairs };
        for (start, choices) in [(0, usual), (hash.usual_count, large)] {
            let own = lists.split_off_mut(..choices.len().div_ceil(AGENTS_PER_TASK)).unwrap_or_default();
            run_pass(
                100 * choices.len(),
                choices.chunks_mut(AGENTS_PER_TASK).zip(own),
                |first, (choices, guards), workspace| avoider.choose(start + first, choices, guards, workspace),
            )?;
        }
        if let Terrain::Mesh(mesh) = frame.terrain {
            WORKSPACES.with(|workspace| {
                rehearse(&guards[..tasks], choices, |place, velocity| {
                    let body = &bodies[hash.ids[place] as usize];
                    let to = body.position + velocity * frame.seconds;
                    let (end, is_clear) = mesh.step(body.footprint(), body.place(), to, &mut workspace.flood)?;
                    Ok((!is_clear).then(|| (xz(end.point) - body.position) * frame.rate))
                })
            })?;
        }
        enforce(&guards[..tasks], choices);
        Ok(())
    }

    fn walk(&mut self, frame: &Frame, are_quiet: &mut Vec<bool>) -> Result {
        let Self { bodies, routes, hash, choices, .. } = self;
        let (count, choice_of) = (bodies.len(), |id: usize| choices.get(*hash.places.get(id)? as usize));
        are_quiet.try_resize(count.div_ceil(AGENTS_PER_TASK), false)?;
        let chunks = bodies.chunks_mut(AGENTS_PER_TASK).zip(routes.chunks_mut(AGENTS_PER_TASK)).zip(are_quiet);
        run_pass(10 * count, chunks, |first, ((bodies, routes), is_quiet), workspace| {
            let mut events = 0;
            for (id, (body, route)) in (first..).zip(bodies.iter_mut().zip(routes)) {
                choice_of(id + 12).inspect(|later| prefetch(*later));
                match choice_of(id) {
                    Some(choice) => walk(frame, body, choice, &mut workspace.flood)?,
                    None => cross_link(frame, body, route),
                }
                events |= body.events;
            }
            *is_quiet = events == 0;
            Ok(())
        })
    }

    fn collect_events(&mut self, are_quiet: &[bool]) -> Result {
        let tasks = self.bodies.chunks_mut(AGENTS_PER_TASK).enumerate();
        let eventful = tasks.filter(|(task, _)| are_quiet.get(*task) != Some(&true));
        let bodies = eventful.flat_map(|(task, bodies)| (task * AGENTS_PER_TASK..).zip(bodies));
        for (id, body) in bodies.filter(|(_, body)| body.events != 0) {
            for kind in (0..4).filter(|kind| body.events >> kind & 1 == 1).map(CrowdEventKind) {
                let route = &self.routes[id];
                let start = route.waypoints.get((route.next as usize).wrapping_sub(1));
                let link = start.filter(|_| kind == CrowdEventKind::LINK).map_or(NO_ID, |start| start.link);
                self.events.try_push(CrowdEvent { agent: id as u32, kind, link })?;
            }
            body.events = 0;
        }
        Ok(())
    }
}

#[inline]
fn walk(frame: &Frame, body: &mut Body, choice: &Choice, flood: &mut Flood) -> Result {
    // Processors differ in the sign of a zero that a minimum gives. Adding zero drops it.
    let (velocity, intent) = (choice.velocity + 0.0, choice.intent + 0.0);
    (body.velocity, body.tier, body.rank) = (velocity, choice.tier, choice.rank);
    body.flags = body.flags & !(FINDINGS | KNOCKED) | choice.flags & FINDINGS;
    body.set_intent(intent);
    let (from, shift) = (body.position, velocity * frame.seconds + body.residue);
    let to = from + shift;
    match (frame.terrain, choice.clear_cell()) {
        _ if velocity == Vec2::ZERO => {}
        // Open ground ends where coordinates do.
        _ if to.abs().max_element() > FARTHEST && matches!(frame.terrain, Terrain::Open) => {
            body.position = to.clamp(Vec2::splat(-FARTHEST), Vec2::splat(FARTHEST));
        }
        (Terrain::Open, _) => (body.position, body.residue) = (to, shift - (to - from)),
        (Terrain::Grid(grid), Some(cell)) => {
            (body.position, body.residue, body.height) = (to, shift - (to - from), grid.centre(cell).y)
        }
        _ => slide(frame, body, shift, flood)?,
    }
    if choice.flags & KNOCKED != 0 {
        body.knock(intent);
    }
    Ok(())
}

/// One that a wall stops short loses its speed.
#[inline(never)]
fn slide(frame: &Frame, body: &mut Body, shift: Vec2, flood: &mut Flood) -> Result {
    let (from, to) = (body.position, body.position + shift);
    let (place, is_clear) = match frame.terrain {
        Terrain::Mesh(mesh) => mesh.step(body.footprint(), body.place(), to, flood)?,
        terrain => terrain.advance(body.footprint(), body.place(), to, flood).map(|end| (end, xz(end.point) == to))?,
    };
    body.put_at(place);
    body.residue = if is_clear { shift - (body.position - from) } else { Vec2::ZERO };
    if !is_clear && (body.position - from).length_squared() < 0.25 * shift.length_squared() {
        (body.velocity, body.flags) = ((body.position - from) * frame.rate, body.flags & !UNHINDERED);
    }
    Ok(())
}

/// Goes straight to the link's end, avoiding nobody, unless the game takes it there.
fn cross_link(frame: &Frame, body: &mut Body, route: &mut Route) {
    if body.flags & (LIVE | ON_LINK | PAUSED) != LIVE | ON_LINK {
        return;
    }
    let end = route.ahead().first().map_or(body.point(), |end| end.point);
    let (ahead, stride) = (end - body.point(), body.max_speed * frame.seconds);
    body.heading = if xz(ahead) == Vec2::ZERO { body.heading } else { xz(ahead) };
    if body.manual_links != 0 {
        body.halt();
    } else if ahead.length() > stride {
        body.velocity = xz(ahead) * (body.max_speed / ahead.length());
        body.put(body.point() + ahead * (stride / ahead.length()));
    } else if body.events >> CrowdEventKind::LINK.0 & 1 == 0 {
        route.land(body);
    }
}
