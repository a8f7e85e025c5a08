//! A crowd's agent nodes: it reads what they want before a step, and moves their parents after it.
//!
//! Casting and borrowing a node take longer than stepping its agent, so a member is borrowed once a step and never cast.

use super::agent::{Agent, LinkExit, Order};
use super::*;
use igra::crowd::{self as core, AgentTraits};
use std::collections::HashSet;

pub struct Member {
    /// It may have been freed since the last step.
    pub node: Gd<Agent>,
    settings: Option<(core::Agent, AgentTraits)>,
    /// The distance that its order was given with, if it has been given.
    distance: Option<f32>,
    is_paused: bool,
    /// Whether the game gave an order in this step, which is owed an answer even if it changes nothing.
    was_ordered: bool,
    /// Where the node was after the last step, to tell whether the game has moved it.
    last_position: Vec3,
    /// The parent to move, and whether to turn it.
    parent: Option<(Gd<Spatial>, bool)>,
}

/// Where a step has put an agent node, in global coordinates.
pub struct Move {
    id: u32,
    node: Gd<Agent>,
    parent: Gd<Spatial>,
    position: Vec3,
    facing: Option<Vec3>,
}

impl Move {
    /// Returns the agent and where its node ended. An earlier move may have run a script that removed it.
    pub fn make(mut self) -> Option<(u32, Vec3)> {
        let is_there = |node: &Gd<Agent>| node.is_instance_valid() && node.is_inside_tree();
        if let Some(facing) = self.facing.filter(|_| is_there(&self.node)) {
            turn(&mut self.parent, facing);
        }
        if is_there(&self.node) {
            let feet = self.node.get_global_position() - self.parent.get_global_position();
            self.parent.set_global_position(narrow(self.position) - feet);
        }
        is_there(&self.node).then(|| (self.id, widen(self.node.get_global_position())))
    }
}

impl Member {
    pub fn forget_order(&mut self) {
        self.distance = None;
    }

    /// A seated node does not tick, and so would not notice that it has lost its crowd.
    pub fn wake(&self) {
        if self.node.is_instance_valid() {
            self.node.clone().upcast::<Node>().set_physics_process_internal(true);
        }
    }

    pub fn moved_to(&mut self, position: Vec3) {
        self.last_position = position;
    }

    /// Reads the node, unless it has left the tree or gone to another crowd.
    fn stays(&mut self, own: &Gd<Node>, id: u32, crowd: &mut core::Crowd, to_map: &Affine3A) -> bool {
        let mut node = self.node.clone();
        let agent = &mut *node.bind_mut();
        let is_seated =
            agent.seat.as_ref().is_some_and(|(crowd, _)| crowd.instance_id_unchecked() == own.instance_id_unchecked());
        if !(is_seated && self.node.is_inside_tree() && agent.belongs_to(own).unwrap_or(false)) {
            agent.seat.take_if(|_| is_seated);
            self.wake();
            return false;
        }
        self.was_ordered = false;
        let result = self.read(agent, id, crowd, to_map);
        if result.is_err() || agent.problem.0.is_some() {
            agent.problem.note(&self.node.clone().upcast(), result);
        }
        true
    }

    fn read(&mut self, agent: &mut Agent, id: u32, crowd: &mut core::Crowd, to_map: &Affine3A) -> Result<()> {
        let mut commands = Vec::new();
        let (position, is_paused) = (widen(self.node.get_global_position()), !self.node.can_process());
        self.parent = agent.parent_to_move().filter(|_| !is_paused);
        let last_position = std::mem::replace(&mut self.last_position, position);
        let (was_moved, link_exit) = (last_position != position, agent.link_exit.take());
        let is_placed = was_moved || !agent.move_parent;
        let status = (is_placed || link_exit.is_some()).then(|| crowd.state(id)).transpose()?.map(|state| state.status);
        let is_abandoned = link_exit == Some(LinkExit::Abandon);
        if status == Some(AgentStatus::ON_LINK) {
            // The game may be playing the crossing. A nudge, as from gravity, would drop the agent off every jump.
            let is_taken_off =
                agent.move_parent && !agent.manual_links && last_position.distance(position) > agent.radius;
            commands.extend(
                (is_abandoned || is_taken_off).then(|| Command::teleport(id, to_map.transform_point3(position))),
            );
        } else if is_abandoned && status == Some(AgentStatus::PAUSED) {
            // A pause hides whether it is on a link.
            commands.push(Command::teleport(id, to_map.transform_point3(position)));
        } else if is_placed {
            // A body that physics moves stays near its agent, and keeps its path.
            let (to, now) = (to_map.transform_point3(position), crowd.settings(id)?);
            let is_near = !was_moved || to.distance(now.position) <= 2.0 * now.radius + 0.25 * now.max_speed;
            commands.push(if is_near { Command::reposition(id, to) } else { Command::teleport(id, to) });
        }
        if std::mem::replace(&mut self.is_paused, is_paused) != is_paused {
            commands.push(if is_paused { Command::pause(id) } else { Command::resume(id) });
        }
        let knock = std::mem::take(&mut agent.knock);
        commands.extend((link_exit == Some(LinkExit::Finish)).then(|| Command::finish_link(id)));
        commands.extend((knock != Vec3::ZERO).then(|| Command::knock(id, to_map.transform_vector3(knock))));
        if !commands.is_empty() {
            crowd.command(&commands)?;
        }

        let distance = agent.target_desired_distance;
        let is_new_order = std::mem::take(&mut agent.is_new_order);
        if is_new_order || self.distance != Some(distance) {
            self.distance = None;
            let order = match agent.order {
                Order::Stop => Command::stop(id),
                Order::Hold => Command::hold(id),
                Order::MoveTo(goal) => Command::move_to(id, to_map.transform_point3(goal), distance),
            };
            crowd.command(&[order]).context("`target_position` or `target_desired_distance` is refused")?;
            (self.distance, self.was_ordered) = (Some(distance), is_new_order);
            agent.followed = (agent.order, distance);
        }
        let settings = agent.settings()?;
        if self.settings != Some(settings) {
            crowd.set(&[id], &[settings.0])?;
            crowd.set_traits(&[id], &[settings.1])?;
            self.settings = Some(settings);
        }
        Ok(())
    }
}

impl Crowd {
    fn admit(&mut self, mut node: Gd<Agent>, own: &Gd<Node>, to_map: &Affine3A) -> Result<()> {
        let (held, last_position, mut ids) = (node.clone(), widen(node.get_global_position()), [0]);
        let agent = &mut *node.bind_mut();
        if !agent.belongs_to(own)? {
            return Ok(());
        }
        let (new, crowd) = (agent.settings()?.0, self.core()?);
        crowd.add(&[core::Agent { position: to_map.transform_point3(last_position), ..new }], &mut ids)?;
        let (settings, distance, parent) = (None, None, None);
        let mut member =
            Member { node: held, settings, distance, is_paused: false, was_ordered: false, last_position, parent };
        let result = member.read(agent, ids[0], crowd, to_map);
        self.members.insert(ids[0], member);
        agent.seat = Some((self.to_gd(), ids[0]));
        result
    }

    pub fn read_members(&mut self) -> Result<()> {
        let (own, to_map) = (self.node(), self.frame.inverse());
        self.core()?;
        let Some((crowd, _)) = &mut self.crowd else { return Ok(()) };
        let mut removals = Vec::new();
        self.members.retain(|&id, member| {
            let stays = member.node.is_instance_valid() && member.stays(&own, id, crowd, &to_map);
            removals.extend((!stays).then(|| Command::remove(id)));
            stays
        });
        if !removals.is_empty() {
            crowd.command(&removals)?;
        }
        if scene::count(Agent::GROUP, &own) == self.members.len() {
            return Ok(());
        }
        let known = HashSet::<InstanceId>::from_iter(self.members.values().map(|member| member.node.instance_id()));
        for node in
            scene::in_group(Agent::GROUP, &own).iter_shared().filter(|node| !known.contains(&node.instance_id()))
        {
            if let Ok(mut agent) = node.clone().try_cast::<Agent>()
                && let Err(error) = self.admit(agent.clone(), &own, &to_map)
            {
                agent.bind_mut().problem.note::<()>(&node, Err(error));
            }
        }
        Ok(())
    }

    /// The moves of the step, and the signals.
    pub fn report_to_members(&self, events: &[CrowdEvent]) -> Result<Report> {
        let (Some((crowd, _)), mut report) = (&self.crowd, Report::default()) else { return Ok(Report::default()) };
        let mut happened = Vec::from_iter(events.iter().map(|event| (event.agent, event.kind)));
        happened.retain(|(id, _)| self.members.contains_key(id));
        let told = happened.len();
        for (&id, member) in &self.members {
            let state = crowd.state(id)?;
            let is_played = state.status == AgentStatus::ON_LINK && crowd.traits(id)?.manual_links != 0;
            if let Some((parent, turns)) = member.parent.clone().filter(|_| !is_played) {
                let facing = (turns && state.velocity != Vec3::ZERO).then(|| crowd.details(id)).transpose()?;
                let facing = facing.map(|details| self.frame.transform_vector3(details.facing));
                let position = self.frame.transform_point3(state.position);
                report.moves.push(Move { id, node: member.node.clone(), parent, position, facing });
            }
            // A script that awaits the answer to an order that was already met would wait for ever.
            let answer = match state.status {
                AgentStatus::ARRIVED if member.was_ordered => (id, CrowdEventKind::ARRIVED),
                AgentStatus::NO_PATH if member.was_ordered => (id, CrowdEventKind::NO_PATH),
                _ => continue,
            };
            if !happened[..told].contains(&answer) {
                happened.push(answer);
            }
        }
        for (id, kind) in happened {
            let (signal, arguments) = match kind {
                CrowdEventKind::ARRIVED => ("target_reached", Vec::new()),
                CrowdEventKind::STUCK => ("stuck", Vec::new()),
                CrowdEventKind::NO_PATH => ("target_unreachable", Vec::new()),
                _ => ("link_reached", vec![narrow(self.frame.transform_point3(crowd.details(id)?.next)).to_variant()]),
            };
            let subject = Subject::Node(self.members[&id].node.clone());
            report.notices.push(Notice { id, serial: crowd.serial(id), kind, subject, signal, arguments });
        }
        Ok(report)
    }

    /// An agent's state, with its velocity in global coordinates.
    pub fn state_of(&self, id: u32) -> Option<core::AgentState> {
        let state = self.crowd.as_ref()?.0.state(id).ok()?;
        Some(core::AgentState { velocity: self.global_velocity(state.velocity), ..state })
    }
}
