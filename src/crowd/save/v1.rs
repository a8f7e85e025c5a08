//! The first format. Its agents are given their orders again, and so find new routes.

use super::{FORMAT, items};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::crowd::body::*;
use crate::crowd::ground::{GroundKind, lifted};
use crate::crowd::routes::Waypoint;
use crate::crowd::{Agent, Avoidance, Command, Crowd, CrowdEvent, CrowdEventKind, CrowdOptions, FARTHEST};
use crate::geometry::GridPlane;
use crate::save::saved_as;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

saved_as! { enum AvoidanceV1 for Avoidance { Orca, Separation } }
saved_as! { enum PlaneV1 for GridPlane { Xz, Xy } }
saved_as! {
    struct OptionsV1 for CrowdOptions {
        avoidance: AvoidanceV1, plane: PlaneV1, max_neighbors: u32, neighbor_distance: f32, time_horizon: f32,
        floor_gap: f32, max_seconds: f32, stuck_time: f32, max_nodes: u32,
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct AgentV1 {
    priority: u32,
    avoids: u32,
    /// From the lowest bit up: live, placed, paused, arrived, stuck, no path, on a link, wants a path, searching, to a
    /// point, on a field, and driven.
    flags: u32,
    field: u32,
    position: Vec2,
    velocity: Vec2,
    steering: [f32; 4],
    radius: f32,
    rank: f32,
    max_speed: f32,
    acceleration: f32,
    height: f32,
    /// The goal or the set velocity, with y up.
    target: Vec3,
    distance: f32,
    remaining: f32,
    least_remaining: f32,
    stalled_seconds: f32,
    knocked_seconds: f32,
    layers: u32,
    waypoint: u32,
    unused: [u32; 5],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct StepV1(Vec3, u32);

/// The options, the count of steps, and six arrays of little-endian words: the 32 area costs, the ground's checksum and
/// the search under way, each [`AgentV1`], their paths' lengths, each path's [`StepV1`]s, and each event's agent, kind
/// and link.
#[derive(Serialize, Deserialize)]
pub struct CrowdV1<'a>(OptionsV1, u32, #[serde(borrow)] [&'a [u8]; 6]);

impl<'a> crate::save::Body<'a> for CrowdV1<'a> {}

impl CrowdV1<'_> {
    pub fn restore(self) -> Result<Crowd> {
        let Self(options, _, [costs, progress, agents, lengths, steps, events]) = self;
        let (mut crowd, agents, lengths) =
            (Crowd::new(&options.into())?, items::<AgentV1>(agents)?, items::<u32>(lengths)?);
        for (area, cost) in (0..).zip(items::<f32>(costs)?).filter(|pair| pair.1 != 1.0) {
            crowd.set_area_cost(area, cost)?;
        }
        let (steps, plane) = (items::<StepV1>(steps)?, crowd.options.plane);
        let mut rest = &steps[..];
        for (id, old) in (0..).zip(&agents) {
            let path = lengths.get(id as usize).and_then(|&length| rest.split_off(..length as usize));
            let path = path.ok_or_else(|| FORMAT.damaged("an agent has no path"))?;
            let &AgentV1 { radius, max_speed, acceleration, priority, layers, avoids, distance, .. } = old;
            let (position, target) = (lifted(old.position, old.height), plane.swap_up(old.target));
            // One that has walked past what `add` takes is put back there afterwards.
            let within = position.clamp(Vec3::splat(-FARTHEST), Vec3::splat(FARTHEST));
            crowd.add(
                &[Agent { position: within, radius, max_speed, acceleration, priority, layers, avoids }],
                &mut [0],
            )?;
            crowd.bodies[id as usize].put(position);
            let has = |bit: u32| old.flags >> bit & 1 == 1;
            let orders = [
                (9, Command::move_to(id, target, distance)),
                (10, Command::follow(id, old.field, distance)),
                (11, Command::set_velocity(id, target)),
            ];
            orders.into_iter().filter(|order| has(order.0)).try_for_each(|order| crowd.command(&[order.1]))?;
            let (body, route) = (&mut crowd.bodies[id as usize], &mut crowd.routes[id as usize]);
            let flags = [(2, PAUSED), (3, ARRIVED | SETTLED | MEETS_SETTLED), (4, STUCK), (5, NO_PATH), (6, ON_LINK)];
            body.flags = flags.into_iter().filter(|flag| has(flag.0)).fold(body.flags, |all, flag| all | flag.1);
            if old.knocked_seconds > 0.0 {
                body.flags = body.flags & !UNHINDERED | KNOCKED;
            }
            (body.velocity, body.stalled_seconds) = (old.velocity, old.stalled_seconds);
            if let Some(end) = path.get(old.waypoint as usize).filter(|_| has(6)) {
                route.waypoints.try_push(Waypoint::at(end.0))?;
            }
            // It has had its turn at looking for a better place.
            crowd.orders[id as usize].jostled = if has(3) { u8::MAX } else { 0 };
        }
        for (id, _) in (0..).zip(&agents).filter(|(_, old)| old.flags & 1 == 0) {
            crowd.command(&[Command::remove(id)])?;
        }
        for [agent, kind, link] in items::<[u32; 3]>(events)? {
            crowd.events.try_push(CrowdEvent { agent, kind: CrowdEventKind(kind), link })?;
        }
        let has_ground = items::<u32>(progress)?.first().is_some_and(|&checksum| checksum != 0);
        crowd.survey.kind = if has_ground { GroundKind::Either } else { GroundKind::Open };
        Ok(crowd)
    }
}
