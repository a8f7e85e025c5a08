//! Serves agents' requests in turn, within a budget of nodes a step. Agents that are bound for one goal share a search.

mod answers;
mod requests;

use super::follow::{Follower, SIGHT};
use super::queues::*;
use super::request::Request;
use super::route::{Extent, Membership, Need, Route, Waypoint};
use super::shaping::Shaper;
use crate::batch::memory::TryVec;
use crate::batch::scratch::Scratch;
use crate::crowd::body::*;
use crate::crowd::ground::Terrain;
use crate::geometry::xz;
use crate::navmesh::Flood;
use crate::path::Version;
use crate::{NO_ID, Outcome, Result};

/// The nodes that a quick search may have, for a near goal and a far one.
const QUICK_NODES: [u64; 2] = [512, 1024];
/// So many of those who wait behind an agent are offered its path.
const SHARERS: usize = 1024;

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
}

/// The waypoint that an agent which has lost its way makes for: the one after its next, if that may be left out.
fn rejoined(route: &Route) -> usize {
    let may_skip = matches!(route.ahead(), [here, _, ..] if !here.is_kept && here.link == NO_ID);
    route.next as usize + usize::from(may_skip)
}
