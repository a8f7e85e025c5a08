//! Makes a search's points into a route that a disc can follow: pulled taut, wide of a mesh's corners, and priced.

use super::holders::Holders;
use super::route::{Membership, Need, Route, Waypoint};
use crate::batch::memory::TryVec;
use crate::crowd::body::*;
use crate::crowd::ground::{Footprint, Survey, Terrain};
use crate::geometry::{max, xz};
use crate::navmesh::{Flood, MeshPosition};
use crate::{NO_ID, Result};
use glam::{Vec2, Vec3};

/// A lane of a formation has a waypoint every so many paces.
const LANE_SPACING: f32 = 16.0;

/// In radii.
const WIDEST_GATE: f32 = 24.0;

pub struct Shaper<'a> {
    pub terrain: &'a Terrain<'a>,
    pub footprint: Footprint,
    pub floor_gap: f32,
    pub flood: &'a mut Flood,
    /// What it has done, as a number of a search's nodes.
    pub work: u64,
}

impl Shaper<'_> {
    pub fn locate(&mut self, point: Vec3) -> Result<Option<MeshPosition>> {
        self.work += 2;
        self.terrain.locate(self.footprint, point, self.flood)
    }

    pub fn price(&mut self, from: MeshPosition, to: Vec3) -> Result<Option<f32>> {
        self.work +=
            2 + (xz(to - from.point).length() / (16.0 * self.terrain.pace(self.footprint.radius))).min(1e4) as u64;
        self.terrain.price(self.footprint, from, to, self.floor_gap, self.flood)
    }

    /// Where a straight walk by an offset ends, if it is clear.
    pub fn walk(&mut self, from: MeshPosition, offset: Vec2) -> Result<Option<MeshPosition>> {
        self.work += 2;
        self.terrain.walk(self.footprint, from, xz(from.point) + offset, self.flood)
    }

    fn price_of_leg(&mut self, from: &Waypoint, to: &Waypoint) -> Result<f32> {
        let price = match (self.terrain, self.locate(from.point)?) {
            (Terrain::Mesh(mesh), _) if from.link != NO_ID => {
                let area = mesh.view(self.footprint).link_area(from.link, [from.point, to.point])?;
                area.map(|area| mesh.options(self.footprint).area_costs[usize::from(area)]).filter(|&cost| cost > 0.0)
            }
            (_, Some(start)) if xz(start.point - from.point).length() <= 0.1 * self.footprint.radius => {
                self.price(start, to.point)?
            }
            _ => None,
        };
        Ok(price.unwrap_or(Waypoint::BLOCKED))
    }

    /// Prices each leg, and gives each waypoint that has no room yet the usual.
    pub fn measure(&mut self, waypoints: &mut [Waypoint]) -> Result {
        let room = self.terrain.leeway(self.footprint.radius);
        waypoints.iter_mut().filter(|waypoint| waypoint.room == 0.0).for_each(|waypoint| waypoint.room = room);
        for index in 1..waypoints.len() {
            waypoints[index].price = self.price_of_leg(&waypoints[index - 1], &waypoints[index])?;
        }
        Ok(())
    }

    /// String pulling: drops the waypoints that a straight line passes at no more cost. It gallops, so that a long
    /// line takes few tries.
    pub fn pull(&mut self, waypoints: &mut Vec<Waypoint>, holders: Option<(&Holders, u32)>) -> Result {
        self.measure(waypoints)?;
        let Some(last) = waypoints.len().checked_sub(1) else { return Ok(()) };
        let cost = |legs: &[Waypoint]| -> f32 {
            legs.windows(2).map(|leg| xz(leg[1].point - leg[0].point).length() * leg[1].price).sum()
        };
        let (mut kept, mut anchor) = (0, 0);
        while anchor < last {
            let (mut best, mut stride, from) = (anchor + 1, 1, self.locate(waypoints[anchor].point)?);
            let mut price = waypoints[best].price;
            while let Some(from) = from.filter(|_| best < last) {
                let probe = (best + stride).min(last);
                let to = waypoints[probe].point;
                let is_free = holders.is_none_or(|(holders, avoids)| {
                    !holders.block(1.05 * self.footprint.radius, avoids, [from.point, to])
                });
                let pays =
                    |price: &f32| price * xz(to - from.point).length() <= 1.001 * cost(&waypoints[anchor..=probe]);
                match if is_free { self.price(from, to)?.filter(pays) } else { None } {
                    Some(found) => (best, price, stride) = (probe, found, 2 * stride),
                    None if stride > 1 => stride = 1,
                    None => break,
                }
            }
            (kept, anchor) = (kept + 1, best);
            waypoints[kept] = Waypoint { price, ..waypoints[best] };
        }
        waypoints.truncate(kept + 1);
        Ok(())
    }

    /// Moves each corner of a path on a mesh into the open, so that the next comes into view before it is reached.
    pub fn widen(&mut self, waypoints: &mut [Waypoint]) -> Result {
        let radius = self.footprint.radius;
        for index in 1..waypoints.len().saturating_sub(1) {
            let [before, corner, after] = [index - 1, index, index + 1].map(|at| waypoints[at]);
            let out = outward(waypoints, index);
            let (Some(out), Some(start), Some(place)) = (out, self.locate(before.point)?, self.locate(corner.point)?)
            else {
                continue;
            };
            let free = self.terrain.advance(self.footprint, place, xz(place.point) + out * radius, self.flood)?;
            let room = max(0.5 * xz(free.point - place.point).length(), 0.01 * radius);
            waypoints[index].room = 0.25 * room;
            for room in [room, 0.25 * room] {
                if let Some(wide) = self.walk(place, out * room)?
                    && self.price(start, wide.point)?.is_some()
                    && self.price(wide, after.point)?.is_some()
                {
                    (waypoints[index].point, waypoints[index].room) = (wide.point, room);
                    break;
                }
            }
        }
        self.measure(waypoints)?;
        self.find_gates(waypoints)
    }

    /// Measures the passage at each corner.
    pub fn find_gates(&mut self, waypoints: &mut [Waypoint]) -> Result {
        let radius = self.footprint.radius;
        for index in 1..waypoints.len().saturating_sub(1) {
            let Some((out, place)) = outward(waypoints, index).zip(self.locate(waypoints[index].point)?) else {
                continue;
            };
            let across = self.terrain.room(self.footprint, place, out * (WIDEST_GATE * radius), self.flood)?;
            // A disc on a grid stops short of the far wall.
            let inset = if matches!(self.terrain, Terrain::Grid(_)) { radius } else { waypoints[index].room };
            // Where two cannot go abreast, spreading only wedges them.
            waypoints[index].gate = if across - inset < 2.0 * radius { Vec2::ZERO } else { out * (across - inset) };
            self.work += 4;
        }
        Ok(())
    }

    /// A member's lane beside its group's route. Where a wall comes between the two, it closes up onto that route.
    pub fn spread(
        &mut self,
        start: MeshPosition,
        shared: &[Waypoint],
        offset: Vec2,
        lane: &mut Vec<Waypoint>,
    ) -> Result {
        let (radius, spacing) = (self.footprint.radius, LANE_SPACING * self.terrain.pace(self.footprint.radius));
        lane.clear();
        lane.try_push(Waypoint::at(start.point))?;
        // The lane's last point, the point of the route abreast of that, and the route's next waypoint from there.
        let (mut last, mut abreast, mut passed) = (start, None, 0);
        for (index, (before, waypoint)) in (1..).zip(shared.iter().zip(shared.iter().skip(1))) {
            let Some((mut on_route, end)) = self.locate(before.point)?.zip(self.locate(waypoint.point)?) else {
                continue;
            };
            let (way, is_link) = (xz(waypoint.point - before.point), before.link != NO_ID);
            let (direction, parts) =
                (way.normalize_or_zero(), if is_link { 1 } else { (way.length() / spacing).min(1e4) as u32 + 1 });
            for part in 1..=parts {
                on_route =
                    if part == parts { end } else { self.walk(on_route, way / parts as f32)?.unwrap_or(on_route) };
                let rest = waypoint.rest + xz(waypoint.point - on_route.point).length();
                let (is_end, ahead) = (part == parts && index + 1 == shared.len(), direction.dot(offset));
                // Those in front start past the route's first points, and those behind stop short of its last.
                if !is_end
                    && !is_link
                    && (shared[0].rest - rest < ahead + 0.5 * spacing || rest < 0.5 * spacing - ahead)
                {
                    continue;
                }
                let (mut beside, aside) = (None, if is_end { offset } else { offset - direction * ahead });
                for share in [1.0, 0.75, 0.5, 0.25].into_iter().take(if is_end { 4 } else { usize::from(!is_link) }) {
                    beside = if beside.is_some() { beside } else { self.walk(on_route, aside * share)? };
                }
                let is_clear = !is_link && self.price(last, beside.unwrap_or(on_route).point)?.is_some();
                if !is_clear {
                    let by_route = abreast.take().into_iter().chain(shared[passed.min(index)..index].iter().copied());
                    for by in by_route {
                        lane.pop_if(|same| same.point == by.point && same.link == NO_ID && !same.is_kept);
                        lane.try_push(by)?;
                    }
                }
                let here =
                    if part == parts { Waypoint { link: NO_ID, ..*waypoint } } else { Waypoint::at(on_route.point) };
                if !is_clear || beside.is_none() {
                    lane.try_push(here)?;
                }
                if let Some(beside) = beside {
                    lane.try_push(Waypoint { is_kept: true, room: 2.0 * radius, ..Waypoint::at(beside.point) })?;
                }
                (last, abreast, passed) = (beside.unwrap_or(on_route), Some(here), index);
            }
        }
        self.measure(lane)
    }

    /// Prices again the legs that a change may have touched, and asks for a new path if one now costs more.
    pub fn verify(&mut self, body: &mut Body, route: &mut Route, survey: &Survey) -> Result {
        if body.is(ON_DETOUR)
            && route
                .waypoints
                .windows(2)
                .any(|leg| survey.touches(xz(leg[0].point), xz(leg[1].point), 2.0 * body.radius))
        {
            route.clear(body);
        }
        if !body.is(TO_GOAL) || matches!(route.need, Need::Path | Need::Spread | Need::Grounding) {
            return Ok(());
        }
        let (mut is_worse, reach) = (body.is(NO_PATH), 2.0 * self.footprint.radius);
        is_worse |=
            route.membership == Membership::Finishing && survey.touches(body.position, xz(route.goal.point), reach);
        for index in (route.next as usize + usize::from(body.is(ON_LINK))).max(1)..route.waypoints.len() {
            let [from, to] = [route.waypoints[index - 1], route.waypoints[index]];
            if survey.touches(xz(from.point), xz(to.point), reach) {
                route.waypoints[index].price = self.price_of_leg(&from, &to)?;
                is_worse |= route.waypoints[index].price > to.price;
            }
        }
        if is_worse {
            route.ask_again(body);
        }
        Ok(())
    }
}

/// The direction from a corner into the open.
fn outward(waypoints: &[Waypoint], index: usize) -> Option<Vec2> {
    let [before, corner, after] = [index - 1, index, index + 1].map(|at| waypoints[at]);
    let from = |other: Waypoint| xz(corner.point - other.point).normalize_or_zero();
    (from(before) + from(after)).try_normalize().filter(|_| before.link == NO_ID && corner.link == NO_ID)
}
