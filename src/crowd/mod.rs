//! Crowds: agents that walk to their goals and keep out of each other's way, on grids, meshes or open ground.
//!
//! A step plans paths, steers each agent to a preferred velocity, turns those into safe ones by local avoidance (ORCA),
//! and moves. Each pass reads only what the one before it wrote, so threads cannot change the result.

mod agent;
mod agent_lanes;
mod avoid;
mod command;
mod contacts;
mod flow_samples;
mod ground;
mod groups;
mod lanes;
mod linear_program;
mod nearest;
mod options;
mod plan;
mod save;
mod spatial_hash;
mod speed_limit;
mod steer;
mod step;
mod wall_segments;

pub use agent::{Agent, AgentState, AgentStatus, CrowdEvent, CrowdEventKind};
pub use command::Command;
pub use ground::Ground;
pub use options::{Avoidance, CrowdOptions};

use crate::batch::Output;
use crate::error::{check_length, check_limit};
use crate::geometry::is_within;
use crate::navmesh::{NavPathOptions, NavStep};
use crate::{Error, Result};
use agent::{CrowdAgent, LIVE, PLACED};
use glam::Vec3;

/// The most agents in a crowd.
pub const MAX_AGENTS: usize = 1 << 22;
/// The most neighbours that an agent considers.
pub const MAX_NEIGHBORS: usize = 16;

/// Agents that move together. An id is an index into the arrays that a step writes; new agents take the lowest free.
///
/// ```
/// use igra::crowd::{Agent, Command, Crowd, CrowdOptions, Ground};
/// use igra::glam::Vec3;
///
/// let (mut crowd, mut ids) = (Crowd::new(&CrowdOptions::default())?, [0]);
/// crowd.add(&[Agent::at(Vec3::ZERO)], &mut ids)?;
/// crowd.command(&[Command::move_to(ids[0], Vec3::X, 0.1)])?;
/// while crowd.events().is_empty() {
///     crowd.step(1.0 / 30.0, Ground::Open)?;
/// }
/// assert!(crowd.state(ids[0])?.position.distance(Vec3::X) <= 0.1);
/// # Ok::<(), igra::Error>(())
/// ```
#[derive(Default)]
pub struct Crowd {
    options: CrowdOptions,
    mesh_options: NavPathOptions,
    agents: Vec<CrowdAgent>,
    /// With y up. There may be more than agents, kept for their memory.
    paths: Vec<Vec<NavStep>>,
    events: Vec<CrowdEvent>,
    steps: u32,
    /// No lower id is free.
    first_free: usize,
    planner: plan::Planner,
    hash: spatial_hash::SpatialHash,
    choices: Vec<avoid::Choice>,
}

impl Crowd {
    /// A crowd with no agents.
    pub fn new(options: &CrowdOptions) -> Result<Self> {
        options.check()?;
        let mut crowd = Self { options: *options, ..Self::default() };
        crowd.mesh_options.partial = true;
        Ok(crowd)
    }

    /// One more than the highest id so far: the length that arrays of positions need.
    pub fn id_count(&self) -> usize {
        self.agents.len()
    }

    /// Adds agents that stand still, and writes their ids.
    pub fn add(&mut self, agents: &[Agent], ids: &mut (impl Output<u32> + ?Sized)) -> Result {
        let ids = ids.room_for("ids", agents.len())?;
        let free = self.agents[self.first_free..].iter().filter(|agent| !agent.is(LIVE)).take(agents.len()).count();
        let total = self.agents.len() + agents.len() - free;
        check_limit("agents", total, MAX_AGENTS)?;
        agent::check_all(agents)?;
        make_room(&mut self.agents, total)?;
        self.keep_paths_for(total)?;
        for (description, id) in agents.iter().zip(ids) {
            while self.agents.get(self.first_free).is_some_and(|agent| agent.is(LIVE)) {
                self.first_free += 1;
            }
            let agent = CrowdAgent::new(description, self.options.plane);
            match self.agents.get_mut(self.first_free) {
                Some(slot) => *slot = agent,
                None => self.agents.push(agent),
            }
            self.paths[self.first_free].clear();
            id.set(self.first_free as u32);
        }
        Ok(())
    }

    /// Gives agents new sizes, speeds, priorities and layers. The positions are not used.
    pub fn set(&mut self, ids: &[u32], agents: &[Agent]) -> Result {
        check_length("agents", agents.len(), ids.len())?;
        agent::check_all(agents)?;
        ids.iter().enumerate().try_for_each(|(index, &id)| self.check_id("ids", index, id))?;
        for (&id, description) in ids.iter().zip(agents) {
            let agent = &mut self.agents[id as usize];
            if agent.radius != description.radius {
                agent.flags &= !PLACED;
                agent.ask_for_path();
            }
            agent.set_parameters(description);
        }
        Ok(())
    }

    /// Where an agent is and what it is doing.
    pub fn state(&self, id: u32) -> Result<AgentState> {
        let agent = self.agents.get(id as usize).filter(|agent| agent.is(LIVE));
        agent.map(|agent| agent.describe(self.options.plane)).ok_or_else(|| Error::invalid("id", no_agent(id)))
    }

    /// What happened in the last step, in order of id.
    pub fn events(&self) -> &[CrowdEvent] {
        &self.events
    }

    /// Sets what a unit of length costs in an area of a navigation mesh, from 1/1024 to 1024. 0 closes the area.
    pub fn set_area_cost(&mut self, area: u32, cost: f32) -> Result {
        let mut options = self.mesh_options;
        *options.area_costs.get_mut(area as usize).ok_or_else(|| Error::invalid("area", "must be below 32"))? = cost;
        options.open_areas().map_err(|_| Error::invalid("cost", "must be 0, or from 1/1024 to 1024"))?;
        if std::mem::replace(&mut self.mesh_options, options) != options {
            self.replan_all();
        }
        Ok(())
    }

    fn keep_paths_for(&mut self, count: usize) -> Result {
        make_room(&mut self.paths, count)?;
        self.paths.resize_with(count.max(self.paths.len()), Vec::new);
        Ok(())
    }

    fn check_id(&self, argument: &'static str, index: usize, id: u32) -> Result {
        let is_live = self.agents.get(id as usize).is_some_and(|agent| agent.is(LIVE));
        if is_live { Ok(()) } else { Err(Error::invalid_item(argument, index, no_agent(id))) }
    }
}

/// Grows an array of one element per agent by a little, since doubling would double the bytes that an agent takes.
fn make_room<T>(items: &mut Vec<T>, count: usize) -> Result {
    if count > items.capacity() {
        items.try_reserve_exact(count + count / 32 - items.len())?;
    }
    Ok(())
}

fn resize<T: Clone>(items: &mut Vec<T>, count: usize, value: T) -> Result {
    make_room(items, count)?;
    items.resize(count, value);
    Ok(())
}

fn no_agent(id: u32) -> String {
    format!("names agent {id}, which is not in the crowd")
}

fn is_in_range(vector: Vec3) -> bool {
    is_within(vector, 1e7)
}

#[inline(always)]
fn clamp_length(vector: glam::Vec2, length: f32) -> glam::Vec2 {
    let squared = vector.length_squared();
    if squared > length * length { vector * (length / squared.sqrt()) } else { vector }
}
