//! Hands the result of a search to the agent that asked, and to those who can share it.

use super::{Service, rejoined};
use crate::batch::memory::TryVec;
use crate::crowd::agent::CrowdEventKind;
use crate::crowd::body::*;
use crate::crowd::frame::TICKS_PER_SECOND;
use crate::crowd::routes::detour::Problem;
use crate::crowd::routes::{Extent, Job, LOOK_AHEAD, Membership, Need, Request, Waypoint};
use crate::geometry::xz;
use crate::{NO_ID, Outcome, Result};

/// A trapped agent tries again after this long, or sooner if something changes.
const RETRY_TICKS: u8 = 10 * TICKS_PER_SECOND as u8;

impl Service<'_, '_> {
    pub(super) fn finish(&mut self, job: &Job, outcome: Outcome, is_slow: bool) -> Result {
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
