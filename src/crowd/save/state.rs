//! A crowd's state: all that decides what it does next.

use super::records::*;
use super::{FORMAT, checks};
use crate::Result;
use crate::crowd::profiles::{Profile, Profiles};
use crate::crowd::routes::{Job, Planner};
use crate::crowd::{Counters, Crowd, CrowdOptions, MAX_AGENTS, MAX_PROFILES};
use crate::navmesh::AREAS;
use crate::state::{Kind, Reader, Rows, State, Stores, Writer, contract, kind, record, require, same_kind};
use glam::Vec3;

record! { struct Standing { clock: u32, agents: u32, holders: u32, is_changed: u32 } }
record! { struct Costs { areas: [f32; AREAS], terrain: [f32; 256] } }
record! { struct Width { clearance: f32, open: u32 } }
record! { struct Search { request: StoredRequest, nodes: u32, is_stale: u32 } }

kind!(Crowd, FORMAT => blank Ok(Crowd::default()));
contract!(Crowd: hash);

fn costs_of(profile: &Profile) -> Costs {
    Costs { areas: profile.mesh.area_costs, terrain: profile.terrain }
}

impl Profiles {
    /// Any that are set to the defaults at the end change nothing.
    fn in_use(&self) -> &[Profile] {
        let is_plain = |profile: &Profile| profile.checksum == 0 && profile.mesh.area_costs == [1.0; AREAS];
        &self.0[..self.0.iter().rposition(|profile| !is_plain(profile)).map_or(0, |last| last + 1)]
    }

    /// Sets the costs that differ, which checks them.
    #[inline(never)]
    fn restore(&mut self, wanted: Rows<Costs>, commits: bool) -> Result {
        require(wanted.len() <= MAX_PROFILES, "the number of profiles")?;
        self.0.try_reserve(wanted.len().saturating_sub(self.0.len()))?;
        if commits {
            self.0.truncate(wanted.len());
            for (index, Costs { areas, terrain }) in (0..).zip(wanted.iter()) {
                let own = costs_of(self.get(index as u8));
                let mut areas =
                    (0..).zip(areas).filter(|&(area, cost)| cost.to_bits() != own.areas[area as usize].to_bits());
                areas.try_for_each(|(area, cost)| self.set_area_cost(index, area, cost))?;
                let mut terrain =
                    (0..=u8::MAX).zip(terrain).filter(|&(byte, cost)| cost != own.terrain[usize::from(byte)]);
                terrain.try_for_each(|(byte, cost)| self.set_terrain_cost(index, byte, cost))?;
            }
        }
        Ok(())
    }
}

impl Job {
    fn describe(&self, out: &mut Writer) -> Result {
        let &Self { request, ref targets, ref holders, nodes, is_stale, is_current: _, path: _, detour: _ } = self;
        out.one("slow search", Search { request: Stores::of(request), nodes, is_stale: is_stale.into() })?;
        out.rows("target of a slow search", targets.iter().copied().map(StoredTarget::of))?;
        out.rows("holder in a slow search", holders.items.iter().copied().map(StoredHolder::of))
    }

    fn restore(&mut self, from: &mut Reader, floor_gap: f32) -> Result {
        let Search { request, nodes, is_stale } = from.one()?;
        from.fill::<StoredTarget, _>(&mut self.targets)?;
        from.fill::<StoredHolder, _>(&mut self.holders.items)?;
        if from.commits() {
            self.holders.sort(floor_gap);
            (self.request, self.nodes, self.is_stale, self.is_current) = (request.get(), nodes, is_stale.get(), false);
        }
        Ok(())
    }
}

impl State for Crowd {
    fn kind(&self) -> &'static Kind {
        Self::KIND
    }

    fn describe(&self, out: &mut Writer) -> Result {
        let Self {
            options,
            profiles,
            bodies,
            orders,
            routes,
            events,
            counters,
            widths,
            survey,
            planner,
            swaps,
            first_free: _,
            holders: _,
            hash: _,
            choices: _,
            places: _,
        } = self;
        let (&Counters { clock, agents, holders, is_changed, has_chasers: _, loaded_on: _ }, routes) =
            (counters, &routes[..bodies.len()]);
        let Planner { lanes, jobs, version: _ } = planner;
        out.one("options", StoredOptions::of(*options))?;
        out.rows("profile", profiles.in_use().iter().map(costs_of))?;
        out.rows("agent", bodies.iter().copied().map(StoredBody::of))?;
        out.rows("order of agent", orders.iter().copied().map(StoredOrder::of))?;
        out.rows("route of agent", routes.iter().map(StoredRoute::of))?;
        out.lists("waypoints of agent", routes.len(), |agent, list| {
            list.rows(routes[agent].waypoints.iter().copied().map(StoredWaypoint::of))
        })?;
        out.rows("event", events.iter().copied().map(StoredEvent::of))?;
        out.one("crowd", Standing { clock, agents, holders, is_changed: is_changed.into() })?;
        out.rows("width", widths.iter().map(|&(clearance, open)| Width { clearance, open }))?;
        out.rows("queue", lanes.iter().copied().map(StoredLane::of))?;
        jobs.iter().try_for_each(|job| job.describe(out))?;
        out.rows("swap", swaps.items.iter().copied().map(StoredSwap::of))?;
        out.rows("point of a swap", swaps.points.iter().copied())?;
        survey.describe(out)
    }

    fn restore(&mut self, from: &mut Reader) -> Result {
        let (options, commits): (CrowdOptions, _) = (from.one::<StoredOptions>()?.get(), from.commits());
        options.check()?;
        self.profiles.restore(from.rows()?, commits)?;
        let (bodies, orders, routes) =
            (from.rows::<StoredBody>()?, from.rows::<StoredOrder>()?, from.rows::<StoredRoute>()?);
        let waypoints = from.lists::<StoredWaypoint>()?;
        require(
            [orders.len(), routes.len(), waypoints.len()] == [bodies.len(); 3] && bodies.len() <= MAX_AGENTS,
            "the number of agents",
        )?;
        self.reserve(bodies.len())?;
        bodies.fill(commits, &mut self.bodies)?;
        orders.fill(commits, &mut self.orders)?;
        for (route, (stored, waypoints)) in self.routes.iter_mut().zip(routes.iter().zip(waypoints)) {
            waypoints.fill(commits, &mut route.waypoints)?;
            if commits {
                *route = stored.route(std::mem::take(&mut route.waypoints));
            }
        }
        from.fill::<StoredEvent, _>(&mut self.events)?;
        let Standing { clock, agents, holders, is_changed } = from.one()?;
        let (widths, lanes) = (from.rows::<Width>()?, from.rows::<StoredLane>()?);
        if commits {
            self.counters = Counters {
                clock,
                agents,
                holders,
                is_changed: is_changed.get(),
                has_chasers: true,
                ..Counters::default()
            };
            self.widths.iter_mut().zip(widths.iter()).for_each(|(own, width)| *own = (width.clearance, width.open));
            self.planner.lanes.iter_mut().zip(lanes.iter()).for_each(|(own, lane)| *own = lane.get());
            (self.options, self.first_free) = (options, 0);
            self.forget_places();
        }
        self.planner.jobs.iter_mut().try_for_each(|job| job.restore(from, options.floor_gap))?;
        from.fill::<StoredSwap, _>(&mut self.swaps.items)?;
        from.fill::<Vec3, _>(&mut self.swaps.points)?;
        self.survey.restore(from)
    }

    fn finish_loading(&mut self) -> Result {
        self.counters.loaded_on = self.survey.kind;
        require(checks::is_sound(self), "an agent or its route")
    }

    fn assign(&mut self, source: &dyn State) -> Result {
        self.copy_from(same_kind(source)?)
    }
}
