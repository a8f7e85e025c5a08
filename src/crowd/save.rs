//! Snapshots, as another crowd or as bytes.

use super::agent::*;
use super::plan::Progress;
use super::{Avoidance, Crowd, CrowdEvent, CrowdEventKind, CrowdOptions, MAX_AGENTS, make_room};
use crate::Result;
use crate::geometry::{GridPlane, is_within};
use crate::navmesh::NavStep;
use crate::save::{Body, Format, List, saved_as};
use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

const FORMAT: Format = Format { tag: *b"CRWD", name: "crowd" };

/// Far past what play can reach, and short of where a step's squares would overflow.
const MOST_DISTANCE: f32 = 1e15;
const MOST_SPEED: f32 = 1e12;

saved_as! { enum AvoidanceV1 for Avoidance { Orca, Separation } }
saved_as! { enum PlaneV1 for GridPlane { Xz, Xy } }
saved_as! {
    struct OptionsV1 for CrowdOptions {
        avoidance: AvoidanceV1, plane: PlaneV1, max_neighbors: u32, neighbor_distance: f32, time_horizon: f32,
        floor_gap: f32, max_seconds: f32, stuck_time: f32, max_nodes: u32,
    }
}
saved_as! {
    #[derive(Pod, Zeroable)] #[repr(C)]
    struct ProgressV1 for Progress { ground: u32, agent: u32, nodes: u32, radius: f32, start: Vec3, goal: Vec3 }
}
saved_as! {
    #[derive(Pod, Zeroable)] #[repr(C)]
    struct AgentV1 for CrowdAgent {
        priority: u32, avoids: u32, flags: u32, group: u32, position: Vec2, velocity: Vec2, preferred: Vec2,
        intent: Vec2, radius: f32, rank: f32, max_speed: f32, acceleration: f32, height: f32, target: Vec3,
        arrival_distance: f32, remaining: f32, least_remaining: f32, stalled_seconds: f32, knocked_seconds: f32,
        layers: u32, waypoint: u32, cell: u32, padding: [u32; 4],
    }
}
saved_as! { #[derive(Pod, Zeroable)] #[repr(C)] struct StepV1 for NavStep { point: Vec3, link: u32 } }

/// The options, the count of steps, and six arrays of little-endian words: the 32 area costs, a [`ProgressV1`], each
/// [`AgentV1`], their paths' lengths, each path's [`StepV1`]s, and each event's agent, kind and link.
#[derive(Serialize, Deserialize)]
struct CrowdV1<'a>(OptionsV1, u32, #[serde(borrow)] [&'a [u8]; 6]);

impl<'a> Body<'a> for CrowdV1<'a> {}

// `AgentV1::flags` has these in its bits from the lowest up, then the caution and the events.
const _: () = assert!(matches!(
    [LIVE, PLACED, PAUSED, ARRIVED, STUCK, NO_PATH, ON_LINK, WANTS_PATH, SEARCHING, TO_POINT, ON_FIELD, DRIVEN],
    [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048]
));
const _: () = assert!(CAUTION_SHIFT == 12 && FIRST_EVENT == 16 && cfg!(target_endian = "little"));

fn items<Saved: Pod, T>(bytes: &[u8], convert: impl Fn(Saved) -> T) -> Result<Vec<T>> {
    if !bytes.len().is_multiple_of(size_of::<Saved>()) {
        return Err(FORMAT.damaged("an array ends in the middle of an element"));
    }
    Ok(List::of(bytes.chunks(size_of::<Saved>()).map(bytemuck::pod_read_unaligned).map(convert))?.0)
}

impl Crowd {
    /// Makes this crowd the same as another, which both takes a snapshot and restores one. It allocates nothing once
    /// the crowd and its paths have been as large.
    pub fn copy_from(&mut self, source: &Self) -> Result {
        let count = source.agents.len();
        self.keep_paths_for(count)?;
        make_room(&mut self.agents, count)?;
        self.events.try_reserve(source.events.len().saturating_sub(self.events.len()))?;
        self.paths.iter_mut().zip(&source.paths).try_for_each(|(path, from)| make_room(path, from.len()))?;
        self.paths.iter_mut().zip(&source.paths).for_each(|(path, from)| path.clone_from(from));
        self.agents.clone_from(&source.agents);
        self.events.clone_from(&source.events);
        (self.options, self.mesh_options) = (source.options, source.mesh_options);
        (self.steps, self.first_free) = (source.steps, source.first_free);
        (self.planner.progress, self.planner.is_current) = (source.planner.progress, false);
        Ok(())
    }

    /// The crowd as bytes that load on any machine. The ground is saved apart.
    pub fn save(&self) -> Result<Vec<u8>> {
        let (paths, progress) = (&self.paths[..self.agents.len()], ProgressV1::from(self.planner.progress));
        let agents = List::<AgentV1>::of(self.agents.iter().copied())?;
        let lengths = List::<u32>::of(paths.iter().map(|path| path.len() as u32))?;
        let steps = List::<StepV1>::of(paths.iter().flatten().copied())?;
        let events = List::<[u32; 3]>::of(self.events.iter().map(|event| [event.agent, event.kind.0, event.link]))?;
        let parts = [
            bytes_of::<[f32; 32]>(&self.mesh_options.area_costs),
            bytes_of(&progress),
            cast_slice(&agents.0),
            cast_slice(&lengths.0),
            cast_slice(&steps.0),
            cast_slice(&events.0),
        ];
        FORMAT.write(&CrowdV1(self.options.into(), self.steps, parts))
    }

    /// A crowd that carries on exactly as the saved one would, on equal ground.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let CrowdV1(options, steps, [costs, progress, agents, lengths, points, events]) = FORMAT.read(bytes)?;
        let mut crowd = Self::new(&options.into()).map_err(|error| FORMAT.blame(error))?;
        let damaged = |_| FORMAT.damaged("a part has the wrong size");
        crowd.mesh_options.area_costs = bytemuck::try_pod_read_unaligned(costs).map_err(damaged)?;
        crowd.mesh_options.open_areas().map_err(|error| FORMAT.blame(error))?;
        crowd.planner.progress = bytemuck::try_pod_read_unaligned::<ProgressV1>(progress).map_err(damaged)?.into();
        crowd.events =
            items(events, |[agent, kind, link]: [u32; 3]| CrowdEvent { agent, kind: CrowdEventKind(kind), link })?;
        (crowd.steps, crowd.agents) = (steps, items::<AgentV1, _>(agents, CrowdAgent::from)?);
        let (lengths, points) = (items(lengths, u32::from_le_bytes)?, items::<StepV1, _>(points, NavStep::from)?);
        if lengths.len() != crowd.agents.len()
            || lengths.len() > MAX_AGENTS
            || lengths.iter().map(|&length| u64::from(length)).sum::<u64>() != points.len() as u64
            || !points.iter().all(|step| is_within(step.point, MOST_DISTANCE))
            || !crowd.agents.iter().all(is_sound)
        {
            return Err(FORMAT.damaged("an agent or its path is out of range"));
        }
        crowd.keep_paths_for(lengths.len())?;
        let mut rest = &points[..];
        for (path, length) in crowd.paths.iter_mut().zip(lengths) {
            make_room(path, length as usize)?;
            path.extend_from_slice(rest.split_off(..length as usize).unwrap_or_default());
        }
        Ok(crowd)
    }
}

fn is_sound(agent: &CrowdAgent) -> bool {
    let &CrowdAgent { radius, max_speed, acceleration, .. } = agent;
    let floats: &[f32] = &cast_slice(bytes_of(agent))[CrowdAgent::FLOATS];
    floats.iter().all(|float| float.is_finite())
        && agent.point().abs().max(agent.target.abs()).max_element() <= MOST_DISTANCE
        && agent.velocity.abs().max(agent.preferred.abs()).max(agent.intent.abs()).max_element() <= MOST_SPEED
        && (agent.is(LIVE) || agent.flags == 0)
        && check_all(&[Agent { radius, max_speed, acceleration, ..Agent::at(Vec3::ZERO) }]).is_ok()
}
