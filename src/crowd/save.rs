//! Snapshots, as another crowd or as bytes.

use super::agent::{self, Agent, CrowdAgent, LIVE};
use super::plan::Progress;
use super::{Crowd, CrowdEvent, CrowdOptions, MAX_AGENTS, make_room};
use crate::Result;
use crate::batch::memory::{TryVec, filled};
use crate::geometry::is_within;
use crate::navmesh::NavStep;
use crate::save::Format;
use bytemuck::{Pod, bytes_of, cast_slice};
use glam::Vec3;

const FORMAT: Format = Format { tag: *b"CRWD", name: "crowd", version: 1 };

/// Far past what play can reach, and short of where a step's squares would overflow.
const MOST_DISTANCE: f32 = 1e15;
const MOST_SPEED: f32 = 1e12;

/// The options, the count of steps, and the little-endian words of the area costs, the planner's progress, the
/// agents, their paths' lengths, the paths and the events.
type Body<'a> = (CrowdOptions, u32, [&'a [u8]; 6]);
const _: () = assert!(cfg!(target_endian = "little"));

fn items<T: Pod>(bytes: &[u8]) -> Result<Vec<T>> {
    if !bytes.len().is_multiple_of(size_of::<T>()) {
        return Err(FORMAT.damaged("an array ends in the middle of an element"));
    }
    let mut items = filled(T::zeroed(), bytes.len() / size_of::<T>())?;
    bytemuck::cast_slice_mut(&mut items).copy_from_slice(bytes);
    Ok(items)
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
        let (mut lengths, mut steps) = (Vec::new(), Vec::<NavStep>::new());
        for path in &self.paths[..self.agents.len()] {
            lengths.try_push(path.len() as u32)?;
            steps.try_reserve(path.len())?;
            steps.extend_from_slice(path);
        }
        let parts = [
            bytes_of(&self.mesh_options.area_costs),
            bytes_of(&self.planner.progress),
            cast_slice(&self.agents),
            cast_slice(&lengths),
            cast_slice(&steps),
            cast_slice(&self.events),
        ];
        FORMAT.write(&(self.options, self.steps, parts))
    }

    /// A crowd that carries on exactly as the saved one would, on equal ground.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let (options, steps, [costs, progress, agents, lengths, points, events]): Body = FORMAT.read(bytes)?;
        let mut crowd = Self::new(&options).map_err(|error| FORMAT.blame(error))?;
        let damaged = |_| FORMAT.damaged("a part has the wrong size");
        crowd.mesh_options.area_costs = bytemuck::try_pod_read_unaligned(costs).map_err(damaged)?;
        crowd.mesh_options.open_areas().map_err(|error| FORMAT.blame(error))?;
        crowd.planner.progress = bytemuck::try_pod_read_unaligned::<Progress>(progress).map_err(damaged)?;
        (crowd.steps, crowd.agents, crowd.events) = (steps, items(agents)?, items::<CrowdEvent>(events)?);
        let (lengths, points) = (items::<u32>(lengths)?, items::<NavStep>(points)?);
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
        && agent::check_all(&[Agent { radius, max_speed, acceleration, ..Agent::at(Vec3::ZERO) }]).is_ok()
}
