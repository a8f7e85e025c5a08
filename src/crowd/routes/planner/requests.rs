//! Turns what an agent needs into what a search is told.

use super::{Service, rejoined};
use crate::Result;
use crate::crowd::body::*;
use crate::crowd::ground::{Terrain, lifted};
use crate::crowd::routes::detour::find_targets;
use crate::crowd::routes::follow::{LOOK_AHEAD, view};
use crate::crowd::routes::{Extent, Goal, Job, Need, Request, Waypoint};

impl Service<'_, '_> {
    pub(super) fn prepare(&mut self, id: usize, job: &mut Job) -> Result {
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
}
