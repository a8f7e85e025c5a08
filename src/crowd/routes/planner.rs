//! Serves agents' requests in turn, within a budget of nodes a step. Agents that are bound for one goal share a search.

use super::detour::{Problem, find_targets};
use super::follow::{Follower, LOOK_AHEAD, SIGHT, view};
use super::queues::*;
use super::request::Request;
use super::route::{Extent, Goal, Membership, Need, Route, Waypoint};
use super::shaping::Shaper;
use crate::batch::memory::TryVec;
use crate::batch::scratch::Scratch;
use crate::crowd::agent::CrowdEventKind;
use crate::crowd::body::*;
use crate::crowd::frame::TICKS_PER_SECOND;
use crate::crowd::ground::{Terrain, lifted};
use crate::geometry::xz;
use crate::navmesh::Flood;
use crate::path::Version;
use crate::{NO_ID, Outcome, Result};

/// The nodes that a quick search may have, for a near goal and a far one.
const QUICK_NODES: [u64; 2] = [512, 1024];
/// So many of those who wait behind an agent are offered its path.
const SHARERS: usize = 1024;
/// A trapped agent tries again after this long, or sooner if something changes.
const RETRY_TICKS: u8 = 10 * TICKS_PER_SECOND as u8;

#[derive(Default)]
pub struct Planner {
    pub lanes: [Lane; 4],
    /// Those of the two slow lanes.
    pub jobs: [Job; 2],
    /// The grid that they last ran on. A search restarts by itself on another, even an equal one.
    pub version: Version,
}

/// What the planner works on.
pub struct Site<'a> {
    pub follower: Follower<'a>,
    pub bodies: &'a mut [Body],
    pub routes: &'a mut [Route],
}

#[derive(Default)]
struct Workspace {
    /// For each lane, agents with what tells their goals apart.
    queues: [Vec<(u32, u32)>; 4],
    quick: Job,
    waypoints: Vec<Waypoint>,
    flood: Flood,
}

/// One lane at work.
struct Service<'a, 'b> {
    site: &'a mut Site<'b>,
    queues: &'a [Vec<(u32, u32)>; 4],
    waypoints: &'a mut Vec<Waypoint>,
    shaper: Shaper<'a>,
    lane: usize,
    /// The place in the lane's queue.
    place: usize,
}

impl Site<'_> {
    fn lane_of(&self, id: usize) -> Option<usize> {
        let (body, route, terrain) = (&self.bodies[id], &self.routes[id], self.follower.frame.terrain);
        let is_far = || body.position.distance(xz(route.goal.point)) > 2.0 * SIGHT * terrain.pace(body.radius);
        body.is_on_ground().then_some(match route.need {
            Need::Nothing => return None,
            Need::Detour if route.is_long => LONG_DETOURS,
            Need::Path if route.is_long => LONG_PATHS,
            Need::Path if is_far() => FAR,
            _ => NEAR,
        })
    }
}

impl Planner {
    /// `waiting` is in order of id.
    pub fn plan(&mut self, site: &mut Site, waiting: &[u32]) -> Result {
        static WORKSPACES: Scratch<Workspace> = Scratch::new();
        let frame = site.follower.frame;
        if let Terrain::Grid(grid) = frame.terrain
            && std::mem::replace(&mut self.version, grid.grid.version()) != self.version
        {
            self.jobs.iter_mut().for_each(|job| job.is_current = false);
        }
        WORKSPACES.with(|Workspace { queues, quick, waypoints, flood }| {
            queues.iter_mut().for_each(Vec::clear);
            for &id in waiting {
                let key = site.routes[id as usize].group().unwrap_or(site.bodies[id as usize].group);
                site.lane_of(id as usize).map_or(Ok(()), |lane| queues[lane].try_push((id, key)))?;
            }
            for (queue, lane) in queues.iter_mut().zip(&self.lanes) {
                let first = queue.partition_point(|entry| entry.0 < lane.turn);
                queue.rotate_left(first);
            }
            let mut budget = if frame.options.max_nodes == 0 { u64::MAX >> 2 } else { frame.options.max_nodes.into() };
            for lane in (0..4).filter(|&lane| !queues[lane].is_empty()) {
                // What a lane leaves goes to those after it.
                let share =
                    budget.div_ceil(queues[lane..].iter().filter(|queue| !queue.is_empty()).count() as u64).max(1);
                let (terrain, floor_gap, work) = (frame.terrain, frame.options.floor_gap, self.lanes[lane].debt.into());
                let shaper = Shaper { terrain, footprint: Default::default(), floor_gap, flood, work };
                let mut service = Service { site, queues, waypoints, shaper, lane, place: 0 };
                let job = if lane < LONG_PATHS { &mut *quick } else { &mut self.jobs[lane - LONG_PATHS] };
                service.run(job, share, &mut self.lanes[lane].turn)?;
                let work = service.shaper.work;
                self.lanes[lane].debt = work.saturating_sub(share).min(u32::MAX.into()) as u32;
                budget = budget.saturating_sub(work.min(share));
            }
            Ok(())
        })
    }

    /// For a step in which nobody waits.
    pub fn rest(&mut self) {
        self.lanes.iter_mut().for_each(|lane| lane.debt = 0);
    }
}

impl Service<'_, '_> {
    fn run(&mut self, job: &mut Job, share: u64, turn: &mut u32) -> Result {
        while let Some(&(id, _)) = self.queues[self.lane].get(self.place).filter(|_| self.shaper.work < share) {
            *turn = id;
            if self.site.lane_of(id as usize) == Some(self.lane) {
                self.shaper.footprint = self.site.bodies[id as usize].footprint();
                if self.lane < LONG_PATHS {
                    self.serve_quickly(id as usize, job)?;
                } else if !self.serve_slowly(id as usize, job, share - self.shaper.work)? {
                    break;
                }
            }
            (*turn, self.place) = (id + 1, self.place + 1);
        }
        Ok(())
    }

    fn serve_quickly(&mut self, id: usize, job: &mut Job) -> Result {
        let (follower, body, route) = (self.site.follower, &mut self.site.bodies[id], &mut self.site.routes[id]);
        match (route.need, route.goal.extent) {
            (Need::Spread, Extent::Slot { offset, .. }) => {
                self.shaper.spread(body.place(), &route.waypoints, offset, self.waypoints)?;
                if self.waypoints.get(1).is_none_or(|entry| entry.price >= Waypoint::BLOCKED) {
                    route.leave_group(body, Membership::Alone);
                    return Ok(());
                }
                route.ask(body, Need::Nothing);
                return route.splice(None, self.waypoints);
            }
            (Need::Spread | Need::Grounding, _) => {
                self.waypoints.clear();
                self.waypoints.try_push(Waypoint::at(body.point()))?;
                for waypoint in route.ahead() {
                    let point = follower.frame.terrain.ground(body, waypoint.point, self.shaper.flood)?;
                    self.waypoints.try_push(Waypoint { point, ..*waypoint })?;
                }
                self.shaper.measure(self.waypoints)?;
                route.ask(body, Need::Nothing);
                return route.splice(None, self.waypoints);
            }
            (Need::Path, _) => {
                self.shaper.work += if matches!(follower.frame.terrain, Terrain::Open) { 0 } else { 4 };
                if follower.sees_goal(body, route.goal.nearest(body.position), false, self.shaper.flood)? {
                    route.clear(body);
                    body.flags &= !NO_PATH;
                    return Ok(());
                }
            }
            _ => {}
        }
        self.prepare(id, job)?;
        let (holders, most) = (Some(follower.holders), follower.frame.options.max_nodes);
        job.start(holders, &mut self.shaper)?;
        let nodes = if most == 0 { u64::MAX } else { QUICK_NODES[self.lane].min(most.into()) };
        let (outcome, nodes) = job.advance(holders, &mut self.shaper, nodes)?;
        self.shaper.work += nodes;
        if outcome != Outcome::IN_PROGRESS || job.request.need == Need::Rejoin {
            return self.finish(job, outcome, false);
        }
        self.for_each_sharer(id, &mut |service, other| {
            service.site.routes[other].is_long = true;
            Ok(())
        })?;
        self.site.routes[id].is_long = true;
        Ok(())
    }

    /// Whether the search has ended.
    fn serve_slowly(&mut self, id: usize, job: &mut Job, mut nodes: u64) -> Result<bool> {
        let Request { agent, need, start, footprint, .. } = job.request;
        let carries_on = (agent, need) == (id as u32, self.site.routes[id].need) && self.site.routes[id].is_searching;
        if !carries_on || job.is_stale || !self.shaper.terrain.holds(footprint, start) {
            // A search that edits keep restarting gets twice as much each time, and so ends.
            nodes += if carries_on { 2 * u64::from(job.nodes) } else { 0 };
            self.site.routes[id].is_searching = false;
            self.prepare(id, job)?;
            let holders = self.site.follower.holders;
            job.holders.set(if job.request.need == Need::Detour { &holders.items } else { &[] }, holders.floor_gap)?;
            (job.nodes, job.is_stale, job.is_current) = (0, false, false);
            self.site.routes[id].is_searching = true;
        }
        self.shaper.footprint = job.request.footprint;
        // It stays false if memory runs out, so that the next step starts the search again.
        if !std::mem::take(&mut job.is_current) {
            let work = self.shaper.work;
            job.start(None, &mut self.shaper)?;
            if job.nodes > 0 {
                job.advance(None, &mut self.shaper, job.nodes.into())?;
                self.shaper.work = work;
            }
        }
        let (outcome, nodes) = job.advance(None, &mut self.shaper, nodes)?;
        (job.nodes, job.is_current) = (job.nodes.saturating_add(nodes.min(u32::MAX.into()) as u32), true);
        self.shaper.work += nodes;
        if outcome != Outcome::IN_PROGRESS {
            self.finish(job, outcome, true)?;
            self.site.routes[id].is_searching = false;
            job.holders.items.clear();
        }
        Ok(outcome != Outcome::IN_PROGRESS)
    }

    /// Makes an agent's request.
    fn prepare(&mut self, id: usize, job: &mut Job) -> Result {
        let (body, route) = (&self.site.bodies[id], &mut self.site.routes[id]);
        job.request = Request::of(id, body, route.need, route.goal);
        job.targets.clear();
        match (route.need, route.goal.extent) {
            (Need::Detour, _) => {
                if body.is(ON_FIELD) {
                    // A field's range is in whole cells, which hold a smaller circle.
                    let end = route.waypoints.last().map_or(body.point(), |end| end.point);
                    let range = if route.ahead().first().is_some_and(|next| next.price < Waypoint::BLOCKED) {
                        0.7 * body.range
                    } else {
                        0.0
                    };
                    (job.request.goal, job.request.range) = (Goal::at(end), range);
                } else if route.waypoints.is_empty() {
                    let goal = route.goal.nearest(body.position);
                    let end =
                        if matches!(self.shaper.terrain, Terrain::Open) { goal.with_y(body.height) } else { goal };
                    route.splice(None, &[Waypoint::at(body.point()), Waypoint::at(end)])?;
                    self.shaper.measure(&mut route.waypoints)?;
                    route.moved = 0.0;
                }
                let view = view(self.shaper.terrain, body) + LOOK_AHEAD * self.shaper.terrain.pace(body.radius);
                find_targets(
                    &job.request,
                    route,
                    (self.site.follower.holders, view),
                    &mut self.shaper,
                    &mut job.targets,
                )?;
            }
            (Need::Rejoin, _) => {
                let point = route.waypoints.get(rejoined(route)).map_or(route.goal.point, |waypoint| waypoint.point);
                (job.request.goal, job.request.range) = (Goal::at(point), 0.0);
            }
            (_, Extent::Slot { offset, .. }) if route.group().is_some() => {
                // The widest member's route from the group's middle fits all.
                let (goal, mut widest) = (route.goal.point - lifted(offset, 0.0), (id, offset));
                self.for_each_sharer(id, &mut |service, other| {
                    let key =
                        |(id, offset): (usize, glam::Vec2)| (service.site.bodies[id].radius, -offset.length_squared());
                    if let Extent::Slot { offset, .. } = service.site.routes[other].goal.extent
                        && key((other, offset)) > key(widest)
                    {
                        widest = (other, offset);
                    }
                    Ok(())
                })?;
                let (leader, offset) = (&self.site.bodies[widest.0], widest.1);
                self.shaper.footprint = leader.footprint();
                let start = self.shaper.walk(leader.place(), -offset)?.unwrap_or(leader.place());
                job.request = Request { start, range: 0.0, ..Request::of(id, leader, Need::Path, Goal::at(goal)) };
            }
            _ => {}
        }
        Ok(())
    }

    /// Visits the others who wait for the same as an agent does, for the same goal or group.
    fn for_each_sharer(&mut self, id: usize, visit: &mut dyn FnMut(&mut Self, usize) -> Result) -> Result {
        let (queues, Route { need, goal, .. }, own) = (self.queues, &self.site.routes[id], self.site.bodies[id]);
        let (need, goal, key) = (*need, *goal, queues[self.lane][self.place].1);
        let is_group = need == Need::Path && self.site.routes[id].group().is_some();
        let (lanes, skipped, most) =
            if is_group { (0..4, 0, usize::MAX) } else { (self.lane..self.lane + 1, self.place, SHARERS) };
        let entries = queues[lanes].iter().flatten().skip(skipped).take(most);
        for other in entries.filter(|entry| entry.1 == key && entry.0 != id as u32).map(|entry| entry.0 as usize) {
            let (body, route) = (&self.site.bodies[other], &self.site.routes[other]);
            let shares = match is_group {
                true => route.group() == goal.formation() && body.profile == own.profile,
                false => {
                    route.goal == goal
                        && (body.footprint(), body.range, body.avoids) == (own.footprint(), own.range, own.avoids)
                }
            };
            if shares && route.need == need && !route.is_searching {
                visit(self, other)?;
            }
        }
        Ok(())
    }

    fn finish(&mut self, job: &Job, outcome: Outcome, is_slow: bool) -> Result {
        let (request, id) = (&job.request, job.request.agent as usize);
        if request.need == Need::Detour {
            let holders = if is_slow { &job.holders } else { self.site.follower.holders };
            return self.take_detour(job, &Problem { request, targets: &job.targets, holders });
        }
        let meets_goal =
            outcome != Outcome::IN_PROGRESS && job.path.finish(request, outcome, &mut self.shaper, self.waypoints)?;
        if request.need == Need::Path {
            self.for_each_sharer(id, &mut |service, other| service.take_path(other, request, meets_goal))?;
            return self.take_path(id, request, meets_goal);
        }
        let (body, route) = (&mut self.site.bodies[id], &mut self.site.routes[id]);
        let (through, count) = (rejoined(route), self.waypoints.len());
        let is_clear = meets_goal && self.waypoints[1..].iter().all(|waypoint| waypoint.price < Waypoint::BLOCKED);
        match route.waypoints.get(through) {
            Some(old)
                if is_clear && count > 1 && xz(old.point - self.waypoints[count - 1].point).length() <= old.room =>
            {
                self.waypoints[count - 1] = *old;
                self.shaper.measure(&mut self.waypoints[count - 2..])?;
                route.ask(body, Need::Nothing);
                route.splice(Some(through), self.waypoints)?;
            }
            // A given point that cannot be reached is left out, unless it is the goal.
            _ if route.is_given && !meets_goal && outcome != Outcome::IN_PROGRESS => {
                route.is_given = through + 1 < route.waypoints.len();
                if route.is_given {
                    (route.next, route.waypoints[through + 1].price) = (through as u32 + 1, Waypoint::BLOCKED);
                }
                route.ask(body, if route.is_given { Need::Rejoin } else { Need::Path });
            }
            _ => route.ask(body, if meets_goal || route.is_given { Need::Detour } else { Need::Path }),
        }
        Ok(())
    }

    /// Gives an agent the path that was just found, if it was found for it, or it can join it at little cost.
    fn take_path(&mut self, id: usize, request: &Request, meets_goal: bool) -> Result {
        let (body, route, found) = (&mut self.site.bodies[id], &mut self.site.routes[id], &*self.waypoints);
        let straight = body.position.distance(xz(route.goal.point));
        let length = || found.windows(2).map(|leg| leg[0].point.distance(leg[1].point)).sum::<f32>();
        if route.membership == Membership::Finishing && (!meets_goal || length() > 3.0 * straight + 8.0 * body.radius) {
            route.ask(body, Need::Nothing);
            route.moved = 0.0;
            return route.splice(None, &found[..1]);
        } else if route.group().is_some() {
            if !meets_goal {
                // It may fit where the widest does not, or have a slot that the middle's wall does not hide.
                route.leave_group(body, Membership::Stranded);
                return Ok(());
            }
            route.splice(None, found)?;
            route.ask(body, if found.len() > 1 { Need::Spread } else { Need::Nothing });
        } else if id == request.agent as usize {
            route.splice(None, found)?;
            route.ask(body, Need::Nothing);
        } else {
            let near = 0.1 * xz(found[found.len() - 1].point - found[0].point).length() + 4.0 * body.radius;
            let mut entry = None;
            for index in (0..found.len().min(2)).filter(|_| body.point().distance(request.start.point) <= near).rev() {
                if entry.is_none() && (index == 0 || found[0].link == NO_ID) {
                    entry = self.shaper.price(body.place(), found[index].point)?.map(|_| index);
                }
            }
            let Some(index) = entry else { return Ok(()) };
            let mut first = [Waypoint::at(body.point()), found[index]];
            self.shaper.measure(&mut first)?;
            route.splice(None, &found[index..])?;
            route.splice(Some(0), &first)?;
            route.ask(body, Need::Nothing);
        }
        self.shaper.work += found.len() as u64 / 4;
        body.remaining = route.waypoints.first().map_or(body.remaining, |first| first.rest);
        route.moved = if route.group().is_some() { 0.0 } else { route.goal.point.distance(request.goal.point) };
        body.flags &= !TRAPPED;
        // A member whose slot is in a wall has done its part if it comes as near to it as the group's goal is.
        let is_near_slot = |end: &Waypoint| match (route.membership, route.goal.extent) {
            (Membership::Alone, Extent::Slot { offset, .. }) => {
                xz(end.point - route.goal.point).length() <= offset.length() + 2.0 * body.radius
            }
            _ => false,
        };
        if meets_goal || found.last().is_some_and(is_near_slot) {
            body.flags &= !NO_PATH;
        } else {
            body.raise(NO_PATH, CrowdEventKind::NO_PATH);
        }
        Ok(())
    }

    fn take_detour(&mut self, job: &Job, problem: &Problem) -> Result {
        let id = problem.request.agent as usize;
        let Some(target) = job.detour.finish(problem, &mut self.shaper, self.waypoints)? else {
            // Those beside it would fail alike.
            let (start, radius) = (problem.request.start, problem.request.footprint.radius);
            let near = LOOK_AHEAD * self.shaper.terrain.pace(radius);
            self.for_each_sharer(id, &mut |service, other| {
                let (point, avoids) = (service.site.bodies[other].point(), problem.request.avoids);
                if point.distance(start.point) < near
                    && !problem.holders.block(radius, avoids, [start.point, point])
                    && service.shaper.price(start, point)?.is_some()
                {
                    service.trap(other);
                }
                Ok(())
            })?;
            self.trap(id);
            return Ok(());
        };
        let (body, route, index) = (&mut self.site.bodies[id], &mut self.site.routes[id], target.waypoint as usize);
        route.ask(body, Need::Nothing);
        body.flags &= !TRAPPED;
        match route.waypoints.get(index).filter(|_| !body.is(ON_FIELD) && target.range == 0.0) {
            Some(&after) => {
                self.waypoints.pop_if(|last| xz(last.point) == xz(after.point));
                self.waypoints.try_push(after)?;
                let last_leg = self.waypoints.len().saturating_sub(2);
                self.shaper.measure(&mut self.waypoints[last_leg..])?;
                route.splice(Some(index), self.waypoints)
            }
            None => {
                body.flags |= if body.is(ON_FIELD) { ON_DETOUR } else { 0 };
                route.splice(None, self.waypoints)
            }
        }
    }

    fn trap(&mut self, id: usize) {
        let (body, route) = (&mut self.site.bodies[id], &mut self.site.routes[id]);
        route.ask(body, Need::Nothing);
        body.stalled_seconds = if body.is(TRAPPED | STUCK) { body.stalled_seconds } else { 0.0 };
        (route.retry, body.flags) = (RETRY_TICKS, body.flags & !ON_DETOUR | TRAPPED);
    }
}

/// The waypoint that an agent which has lost its way makes for: the one after its next, if that may be left out.
fn rejoined(route: &Route) -> usize {
    let may_skip = matches!(route.ahead(), [here, _, ..] if !here.is_kept && here.link == NO_ID);
    route.next as usize + usize::from(may_skip)
}
