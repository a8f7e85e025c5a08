//! What scripts tell and ask a crowd's agents, in batches.

use super::*;
use crate::convert::{ids, packed_ids};
use igra::crowd::{Agent, AgentState, Command, Formation, GroupOptions};

impl Crowd {
    /// Names a bad id as the script knows it. Agent nodes take their orders themselves.
    pub fn check_ids(&mut self, argument: &str, agents: &[u32]) -> Result<()> {
        for (index, &id) in agents.iter().enumerate() {
            let is_live = self.crowd.as_ref().is_some_and(|(crowd, _)| crowd.serial(id).is_some());
            ensure!(is_live, "`{argument}[{index}]` is {}, which is no agent of this crowd", id as i32);
            ensure!(!self.members.contains_key(&id), "`{argument}[{index}]` is {id}, which belongs to an agent node");
        }
        Ok(())
    }

    /// `command` takes an agent's index and id, and the transform to the map's space.
    fn order(&mut self, agents: &PackedInt32Array, command: impl Fn(usize, u32, &Affine3A) -> Command) -> Result<()> {
        let to_map = self.inverse_frame()?;
        self.check_ids("ids", ids(agents))?;
        let commands = Vec::from_iter(ids(agents).iter().enumerate().map(|(index, &id)| command(index, id, &to_map)));
        Ok(self.core()?.command(&commands)?)
    }

    fn order_each(
        &mut self,
        agents: &PackedInt32Array,
        (argument, vectors): (&str, &Vectors),
        command: impl Fn(u32, Vec3, &Affine3A) -> Command,
    ) -> Result<()> {
        same_size(["ids", argument], [agents.len(), vectors.len()])?;
        let vectors = all_finite(argument, vectors)?;
        self.order(agents, |index, id, to_map| command(id, vectors[index], to_map))
    }

    fn states(&mut self, agents: &PackedInt32Array) -> Result<Vec<AgentState>> {
        self.check_ids("ids", ids(agents))?;
        let crowd = self.core()?;
        ids(agents).iter().map(|&id| Ok(crowd.state(id)?)).collect()
    }
}

#[godot_api(secondary)]
impl Crowd {
    /// Adds agents that stand still, and returns their ids. A new agent takes the lowest free id, and makes way for those
    /// of a higher priority.
    #[func]
    fn add_agents(
        &mut self,
        positions: Vectors,
        #[opt(default = 0.5 * METRE)] radius: f32,
        #[opt(default = 3.5 * METRE)] max_speed: f32,
        #[opt(default = 20.0 * METRE)] acceleration: f32,
        #[opt(default = 0)] priority: i64,
    ) -> PackedInt32Array {
        Self::guard("add_agents", || {
            let (to_map, priority) = (self.inverse_frame()?, unsigned("priority", priority)?);
            let at = |position| Agent {
                radius,
                max_speed,
                acceleration,
                priority,
                ..Agent::at(to_map.transform_point3(position))
            };
            let (agents, mut added) =
                (Vec::from_iter(all_finite("positions", &positions)?.into_iter().map(at)), zeroed(positions.len())?);
            self.core()?.add(&agents, &mut added)?;
            self.drawing.set_color(&added, Color::WHITE);
            Ok(packed_ids(&added))
        })
    }

    /// Removes agents, and frees their ids.
    #[func]
    fn remove_agents(&mut self, ids: PackedInt32Array) {
        Self::guard("remove_agents", || self.order(&ids, |_, id, _| Command::remove(id)));
    }

    /// The ids of all agents from `add_agents`.
    #[func]
    fn get_agent_ids(&self) -> PackedInt32Array {
        let live = self.crowd.iter().flat_map(|(crowd, _)| live_ids(crowd));
        packed_ids(&Vec::from_iter(live.filter(|id| !self.members.contains_key(id))))
    }

    /// Gives agents another top speed.
    #[func]
    fn set_max_speed(&mut self, ids: PackedInt32Array, max_speed: f32) {
        Self::guard("set_max_speed", || {
            let ids = convert::ids(&ids);
            self.check_ids("ids", ids)?;
            let crowd = self.core()?;
            let agents =
                ids.iter().map(|&id| Ok(Agent { max_speed, ..crowd.settings(id)? })).collect::<Result<Vec<_>>>()?;
            Ok(crowd.set(ids, &agents)?)
        });
    }

    /// Gives agents the colour in which they are drawn.
    #[func]
    fn set_color(&mut self, ids: PackedInt32Array, color: Color) {
        Self::guard("set_color", || {
            self.check_ids("ids", convert::ids(&ids)).map(|()| self.drawing.set_color(convert::ids(&ids), color))
        });
    }

    /// Sends agents to within a distance of one goal, round which they spread. Repeating an order changes nothing.
    #[func]
    fn move_to(&mut self, ids: PackedInt32Array, goal: Vector, #[opt(default = 0.5 * METRE)] distance: f32) {
        Self::guard("move_to", || {
            let goal = finite("goal", goal)?;
            self.order(&ids, |_, id, to_map| Command::move_to(id, to_map.transform_point3(goal), distance))
        });
    }

    /// Sends each agent to its own goal.
    #[func]
    fn move_each_to(&mut self, ids: PackedInt32Array, goals: Vectors, #[opt(default = 0.5 * METRE)] distance: f32) {
        Self::guard("move_each_to", || {
            self.order_each(&ids, ("goals", &goals), |id, goal, to_map| {
                Command::move_to(id, to_map.transform_point3(goal), distance)
            })
        });
    }

    /// Sends agents to a goal as a group that keeps pace, closes up at gaps, and forms a box there.
    #[func]
    fn move_group(&mut self, ids: PackedInt32Array, goal: Vector, #[opt(default = 0.0)] spacing: f32) {
        Self::guard("move_group", || {
            let (goal, ids) = (self.inverse_frame()?.transform_point3(finite("goal", goal)?), convert::ids(&ids));
            self.check_ids("ids", ids)?;
            let options = options(|it: &mut GroupOptions| (it.formation, it.spacing) = (Formation::Box, spacing));
            Ok(self.core()?.move_group(ids, goal, &options)?)
        });
    }

    /// Keeps agents within a gap of another agent, rim to rim.
    #[func]
    fn chase(&mut self, ids: PackedInt32Array, quarry: i32, #[opt(default = 0.0)] gap: f32) {
        Self::guard("chase", || {
            ensure!(
                self.core()?.serial(quarry as u32).is_some(),
                "`quarry` is {quarry}, which is no agent of this crowd"
            );
            self.order(&ids, |_, id, _| Command::chase(id, quarry as u32, gap))
        });
    }

    /// Makes each agent keep to a velocity, as far as its top speed, walls and others allow.
    #[func]
    fn set_velocities(&mut self, ids: PackedInt32Array, velocities: Vectors) {
        Self::guard("set_velocities", || {
            self.order_each(&ids, ("velocities", &velocities), |id, velocity, to_map| {
                Command::set_velocity(id, to_map.transform_vector3(velocity))
            })
        });
    }

    /// Throws each agent with a velocity. It keeps its order.
    #[func]
    fn knock(&mut self, ids: PackedInt32Array, velocities: Vectors) {
        Self::guard("knock", || {
            self.order_each(&ids, ("velocities", &velocities), |id, velocity, to_map| {
                Command::knock(id, to_map.transform_vector3(velocity))
            })
        });
    }

    /// Puts each agent somewhere else. It keeps its order.
    #[func]
    fn teleport(&mut self, ids: PackedInt32Array, positions: Vectors) {
        Self::guard("teleport", || {
            self.order_each(&ids, ("positions", &positions), |id, position, to_map| {
                Command::teleport(id, to_map.transform_point3(position))
            })
        });
    }

    /// Makes agents stand, and step aside for those who walk.
    #[func]
    fn stop(&mut self, ids: PackedInt32Array) {
        Self::guard("stop", || self.order(&ids, |_, id, _| Command::stop(id)));
    }

    /// Makes agents stand firm. Others find a way round them.
    #[func]
    fn hold(&mut self, ids: PackedInt32Array) {
        Self::guard("hold", || self.order(&ids, |_, id, _| Command::hold(id)));
    }

    /// Where the agents' feet are.
    #[func]
    fn get_positions(&mut self, ids: PackedInt32Array) -> Vectors {
        Self::guard("get_positions", || {
            Ok(packed(self.states(&ids)?.iter().map(|state| self.frame.transform_point3(state.position))))
        })
    }

    /// The agents' velocities along the ground.
    #[func]
    fn get_velocities(&mut self, ids: PackedInt32Array) -> Vectors {
        Self::guard("get_velocities", || {
            Ok(packed(self.states(&ids)?.iter().map(|state| self.global_velocity(state.velocity))))
        })
    }

    /// One of the STATUS constants for each agent.
    #[func]
    fn get_statuses(&mut self, ids: PackedInt32Array) -> PackedInt32Array {
        Self::guard("get_statuses", || Ok(self.states(&ids)?.iter().map(|state| state.status.0 as i32).collect()))
    }

    /// An agent's way, from where it is to where it will stop.
    #[func]
    pub fn get_agent_path(&self, id: i32) -> Vectors {
        Self::guard("get_agent_path", || {
            let (crowd, _) =
                self.crowd.as_ref().with_context(|| format!("`id` is {id}, but the crowd has no agents"))?;
            Ok(packed(crowd.path(id as u32)?.map(|step| self.frame.transform_point3(step.point))))
        })
    }
}
