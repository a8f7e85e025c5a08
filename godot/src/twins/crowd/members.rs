//! A crowd's agent nodes: it reads what they want before a step, and tells them what happened after it.

use super::agent::{Agent, Order};
use super::*;
use igra::crowd::{self as core, AgentStatus, AgentTraits, Command, CrowdEvent, CrowdEventKind};

pub struct Member {
    pub node: InstanceId,
    /// The last step that saw the node.
    seen: u64,
    settings: Option<(core::Agent, AgentTraits)>,
    /// The distance that its order was given with, if it has been given.
    distance: Option<f32>,
    is_paused: bool,
    /// Whether the game gave an order in this step, which is owed an answer even if it changes nothing.
    was_ordered: bool,
}

impl Member {
    pub fn forget_order(&mut self) {
        self.distance = None;
    }

    fn read(&mut self, agent: &mut Agent, id: u32, crowd: &mut core::Crowd, to_map: &Affine3A) -> Result<()> {
        let mut commands = Vec::new();
        let position = agent.position();
        if position != agent.last_position && !agent.is_on_link() {
            // A body that physics moves stays near its agent, and keeps its path.
            let (to, now) = (to_map.transform_point3(position), crowd.settings(id)?);
            let is_near = to.distance(now.position) <= 2.0 * now.radius + 0.25 * now.max_speed;
            commands.push(if is_near { Command::reposition(id, to) } else { Command::teleport(id, to) });
        } else if !agent.move_parent {
            commands.push(Command::reposition(id, to_map.transform_point3(position)));
        }
        let is_paused = !agent.base().can_process();
        if std::mem::replace(&mut self.is_paused, is_paused) != is_paused {
            commands.push(if is_paused { Command::pause(id) } else { Command::resume(id) });
        }
        let (knock, finishes_link) = (std::mem::take(&mut agent.knock), std::mem::take(&mut agent.finishes_link));
        commands.extend(finishes_link.then(|| Command::finish_link(id)));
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
    fn read_member(&mut self, agent: &mut Agent, to_map: &Affine3A) -> Result<()> {
        let (own, node, seen) = (self.base().instance_id(), agent.base().instance_id(), self.steps);
        let Some((crowd, _)) = &mut self.crowd else { return Ok(()) };
        let is_seated = |&(holder, id): &(InstanceId, u32)| {
            holder == own && self.members.get(&id).is_some_and(|member| member.node == node)
        };
        let id = match agent.seat.filter(is_seated) {
            Some((_, id)) => id,
            None => {
                let mut ids = [0];
                crowd.add(
                    &[core::Agent { position: to_map.transform_point3(agent.position()), ..agent.settings()?.0 }],
                    &mut ids,
                )?;
                (agent.seat, agent.state, agent.last_position) = (Some((own, ids[0])), None, agent.position());
                ids[0]
            }
        };
        let new = Member { node, seen, settings: None, distance: None, is_paused: false, was_ordered: false };
        let member = self.members.entry(id).or_insert(new);
        (member.seen, member.was_ordered) = (seen, false);
        member.read(agent, id, crowd, to_map)
    }

    pub fn read_members(&mut self) -> Result<()> {
        self.core()?;
        let (own, to_map) = (self.node(), self.frame.inverse());
        for node in scene::members(Agent::GROUP, &own) {
            let Ok(mut agent) = node.clone().try_cast::<Agent>() else { continue };
            let agent = &mut *agent.bind_mut();
            let result = match agent.crowd() {
                Ok(crowd) if crowd != own => continue,
                found => found.and_then(|_| self.read_member(agent, &to_map)),
            };
            agent.problem.note(&node, result);
        }
        let (steps, mut removals) = (self.steps, Vec::new());
        for (id, member) in self.members.extract_if(.., |_, member| member.seen != steps) {
            removals.push(Command::remove(id));
            if let Ok(mut agent) = Gd::<Agent>::try_from_instance_id(member.node) {
                let agent = &mut *agent.bind_mut();
                if agent.seat == Some((own.instance_id(), id)) {
                    (agent.seat, agent.state) = (None, None);
                }
            }
        }
        if !removals.is_empty() {
            self.core()?.command(&removals)?;
        }
        Ok(())
    }

    pub fn report_to_members(&mut self, events: &[CrowdEvent]) -> Result<Vec<(u32, Notice)>> {
        let Some((crowd, _)) = &self.crowd else { return Ok(Vec::new()) };
        let mut happened = Vec::from_iter(events.iter().map(|event| (event.agent, event.kind)));
        happened.retain(|(id, _)| self.members.contains_key(id));
        for (&id, member) in &self.members {
            let Ok(mut agent) = Gd::<Agent>::try_from_instance_id(member.node) else { continue };
            let (mut state, facing) = (crowd.state(id)?, self.frame.transform_vector3(crowd.details(id)?.facing));
            (state.position, state.velocity) =
                (self.frame.transform_point3(state.position), self.global_velocity(state.velocity));
            agent.bind_mut().state = Some((state, facing));
            // A script that awaits the answer to an order that was already met would wait for ever.
            let answer = match state.status {
                AgentStatus::ARRIVED if member.was_ordered => (id, CrowdEventKind::ARRIVED),
                AgentStatus::NO_PATH if member.was_ordered => (id, CrowdEventKind::NO_PATH),
                _ => continue,
            };
            if !happened.contains(&answer) {
                happened.push(answer);
            }
        }
        let notice = |(id, kind)| {
            let (signal, arguments) = match kind {
                CrowdEventKind::ARRIVED => ("target_reached", Vec::new()),
                CrowdEventKind::STUCK => ("stuck", Vec::new()),
                CrowdEventKind::NO_PATH => ("target_unreachable", Vec::new()),
                _ => ("link_reached", vec![narrow(self.frame.transform_point3(crowd.details(id)?.next)).to_variant()]),
            };
            Ok((id, Notice { object: self.members[&id].node, signal, arguments }))
        };
        happened.into_iter().map(notice).collect()
    }
}
