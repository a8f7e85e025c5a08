//! A crowd in a scene. It works in its map's own space, and converts at its edges.

mod drawing;
mod members;
mod orders;

use super::agent::Agent;
use super::followed::area_costs;
use super::map::Map;
use super::overlay::Overlay;
use super::*;
use crate::objects::grid::Edits;
use crate::objects::history::Stateful;
use drawing::Drawing;
use godot::classes::Mesh;
use igra::crowd::{self as core, AgentStatus, Avoidance, Command, CrowdEvent, CrowdEventKind, CrowdOptions, Ground};
use igra::rollback::State;
use members::{Member, Move};
use std::collections::{BTreeMap, HashSet};

/// A step that would take more is shortened, so that a long hitch does not cause another.
const MAX_SUBSTEPS: f32 = 32.0;

node! {
    IgraCrowd2D IgraCrowd3D,
    /// Moves thousands of agents on a region, a grid or open ground, and draws them through a MultiMesh.
    ///
    /// Agents are numbers from `add_agents`, or IgraAgent nodes, and all avoid each other. An agent whose goal can be
    /// reached gets there, and one that cannot says so. All positions are global. The properties of avoidance can change
    /// only while it has no agents.
    pub struct Crowd {
        /// The IgraRegion or IgraGridRegion that it walks on. If empty, it is the nearest in the tree, or else open ground.
        #[export]
        map_path: NodePath,
        /// Whether it steps at the end of each physics tick. If not, call `step`.
        #[export]
        #[init(val = true)]
        auto_step: bool,
        /// Whether the agents from `add_agents` are drawn.
        #[export_group(name = "Drawing")]
        #[export]
        #[init(val = true)]
        draw_agents: bool,
        /// What an agent looks like, scaled to its diameter. In 3D it stands on the floor and faces -z, and its material
        /// shows agents' colours if it uses vertex colours as albedo. In 2D it faces +x. Without one, a plain shape is drawn.
        #[export]
        mesh: Option<Gd<Mesh>>,
        /// Whether drawn agents turn to the way that they walk.
        #[export]
        #[init(val = true)]
        turn_agents: bool,
        /// Whether agents' paths are drawn. They also are with Debug > Visible Navigation.
        #[export]
        debug_enabled: bool,
        /// ORCA sees collisions coming. Separation only pushes apart those that touch, and is cheaper.
        #[export_group(name = "Avoidance")]
        #[export]
        #[var(hint = ENUM, hint_string = "ORCA,Separation")]
        avoidance: i64,
        /// How many neighbours an agent considers. 0 turns avoidance off.
        #[export(range = (0.0, 16.0))]
        #[init(val = 10)]
        max_neighbors: i64,
        /// How far an agent looks. It is raised to four times the usual radius.
        #[export]
        #[init(val = 3.0 * METRE)]
        neighbor_distance: f32,
        /// How many seconds ahead an agent looks.
        #[export]
        #[init(val = 1.0)]
        time_horizon: f32,
        /// The seconds without progress after which an agent is stuck.
        #[export]
        #[init(val = 3.0)]
        stuck_time: f32,
        crowd: Option<(core::Crowd, CrowdOptions)>,
        /// From the map's space to the global one.
        #[init(val = Affine3A::IDENTITY)]
        frame: Affine3A,
        found: scene::Found,
        /// The map that the frame is of.
        map: Option<InstanceId>,
        /// The agent nodes, by their ids.
        members: BTreeMap<u32, Member>,
        steps: u64,
        /// Whether the last step had no map to walk on.
        is_waiting: bool,
        /// How long agents have waited for a map that has gone.
        seconds_lost: f32,
        /// Notices that a new order overtook. The core does not repeat one that holds for the new order too.
        overtaken: Vec<Notice>,
        drawing: Drawing,
        overlay: Overlay,
        problem: Problem,
    }
    only_2d {
        /// A picture for each agent, as wide as the agent.
        #[export_group(name = "")]
        #[export]
        #[var(hint = RESOURCE_TYPE, hint_string = "Texture2D")]
        pub texture: Option<Gd<Resource>>,
    }
}

/// What is left to do after a step. It can run scripts, so the crowd is not borrowed meanwhile.
#[derive(Default)]
pub struct Report {
    moves: Vec<Move>,
    notices: Vec<Notice>,
}

/// A signal about an agent.
struct Notice {
    id: u32,
    serial: Option<u32>,
    kind: CrowdEventKind,
    subject: Subject,
    signal: &'static str,
    arguments: Vec<Variant>,
}

enum Subject {
    Node(Gd<Agent>),
    /// With its status and its goal after the step. Any other order changes one of them.
    Numbered(Option<(AgentStatus, Vec3)>),
}

enum Footing {
    Open,
    On(Map),
    /// The map could not be built. Agents wait, since they would walk through its walls.
    Missing,
    /// The map has left the tree. Agents wait for another.
    Gone,
}

pub fn live_ids(crowd: &core::Crowd) -> impl Iterator<Item = u32> {
    (0..crowd.id_count() as u32).filter(|&id| crowd.serial(id).is_some())
}

impl Crowd {
    fn options(&self) -> Result<CrowdOptions> {
        ensure!((0..=1).contains(&self.avoidance), "`avoidance` is {}, but must be 0 or 1", self.avoidance);
        let max_neighbors = unsigned("max_neighbors", self.max_neighbors)?;
        Ok(options(|it: &mut CrowdOptions| {
            it.avoidance = if self.avoidance == 0 { Avoidance::Orca } else { Avoidance::Separation };
            (it.plane, it.max_neighbors, it.neighbor_distance) = (PLANE, max_neighbors, self.neighbor_distance);
            (it.time_horizon, it.stuck_time) = (self.time_horizon, self.stuck_time);
        }))
    }

    /// Igra's crowd, which is made anew for other options if it is empty.
    pub fn core(&mut self) -> Result<&mut core::Crowd> {
        let options = self.options();
        let serves = |(crowd, made_with): &(core::Crowd, CrowdOptions)| {
            options.as_ref().is_ok_and(|options| options == made_with) || live_ids(crowd).next().is_some()
        };
        let kept = match self.crowd.take().filter(serves) {
            Some(kept) => kept,
            None => {
                let options = options?;
                let mut crowd = core::Crowd::new(&options)?;
                (0..).zip(area_costs()).try_for_each(|(area, cost)| crowd.set_area_cost(area, cost))?;
                (crowd, options)
            }
        };
        Ok(&mut self.crowd.insert(kept).0)
    }

    /// What is wrong, but does not fail a step.
    fn check(&self) -> Result<()> {
        ensure!(
            self.seconds_lost < scene::PATIENCE_SECONDS,
            "its map has left the scene, and its agents wait for another IgraRegion{SUFFIX} or IgraGridRegion{SUFFIX}"
        );
        let options = self.options()?;
        let is_in_force = self.crowd.as_ref().is_none_or(|(_, made_with)| *made_with == options);
        ensure!(is_in_force, "the properties of avoidance have changed, but take effect only once it has no agents");
        Ok(())
    }

    /// Finds the map, and takes its frame.
    fn footing(&mut self, must_update: fn(&Map) -> bool) -> Result<Footing> {
        self.require_tree()?;
        let node = self.node();
        let Some(found) = self.found.get(map::GROUP, &node, "map_path", &self.map_path)? else {
            return Ok(if self.map.is_some() { Footing::Gone } else { Footing::Open });
        };
        let (id, mut map) = (found.instance_id(), Map::of(found).context("the map is of another dimension")?);
        if must_update(&map) {
            map.update();
        }
        let Some(frame) = map.frame() else { return Ok(Footing::Missing) };
        let old = std::mem::replace(&mut self.frame, frame);
        if self.map.replace(id) != Some(id) && old != frame {
            self.carry_over(frame.inverse() * old)?;
        }
        Ok(Footing::On(map))
    }

    /// Agents ride a map that moves, but on another map they keep their global places and goals.
    fn carry_over(&mut self, change: Affine3A) -> Result<()> {
        self.members.values_mut().for_each(Member::forget_order);
        let (crowd, mut commands) = (self.core()?, Vec::new());
        for id in live_ids(crowd) {
            commands.push(Command::teleport(id, change.transform_point3(crowd.state(id)?.position)));
            let details = crowd.details(id)?;
            if ![core::AgentProgress::NO_GOAL, core::AgentProgress::HOLDING].contains(&details.progress) {
                commands.push(Command::move_to(id, change.transform_point3(details.goal), crowd.settings(id)?.radius));
            }
        }
        Ok(crowd.command(&commands)?)
    }

    /// From global space to the map's.
    pub fn inverse_frame(&mut self) -> Result<Affine3A> {
        self.footing(|_| false).map(|_| self.frame.inverse())
    }

    fn advance(&mut self, seconds: f32, must_update: fn(&Map) -> bool) -> Result<Report> {
        ensure!(seconds >= 0.0, "`delta` is {seconds}, but must be at least 0");
        let footing = self.footing(must_update)?;
        self.read_members()?;
        let (crowd, longest) = (self.core()?, CrowdOptions::default().max_seconds);
        let (substeps, mut events) = ((seconds / longest).ceil().clamp(1.0, MAX_SUBSTEPS), Vec::<CrowdEvent>::new());
        let mut is_waiting = false;
        for _ in 0..substeps as u32 {
            let mut step = |ground: Ground| crowd.step(seconds / substeps, ground);
            let stepped = match &footing {
                Footing::Open => Some(step(Ground::Open)),
                Footing::On(map) => map.with_ground(step),
                Footing::Missing | Footing::Gone => None,
            };
            is_waiting = stepped.transpose()?.is_none();
            events.extend(if is_waiting { &[] } else { crowd.events() });
        }
        let at_rest = [AgentStatus::IDLE, AgentStatus::ARRIVED, AgentStatus::PAUSED];
        let is_held_up = |id| crowd.state(id).is_ok_and(|state| !at_rest.contains(&state.status));
        let is_lost = matches!(footing, Footing::Gone) && live_ids(crowd).any(is_held_up);
        self.seconds_lost = if is_lost { self.seconds_lost + seconds } else { 0.0 };
        (self.steps, self.is_waiting) = (self.steps + 1, is_waiting);
        let mut report = self.report_to_members(&events)?;
        let numbered = events.iter().filter(|event| !self.members.contains_key(&event.agent));
        let mut happened = Vec::from_iter(numbered.map(|event| (event.agent, event.kind)));
        if !is_waiting && !self.overtaken.is_empty() {
            let told = HashSet::<_>::from_iter(happened.iter().map(|&(id, kind)| (id, kind.0)));
            let overtaken = std::mem::take(&mut self.overtaken).into_iter().filter(|notice| self.still_holds(notice));
            happened.extend(overtaken.map(|it| (it.id, it.kind)).filter(|&(id, kind)| !told.contains(&(id, kind.0))));
        }
        for (id, kind) in happened {
            let signal = match kind {
                CrowdEventKind::ARRIVED => "agent_arrived",
                CrowdEventKind::STUCK => "agent_stuck",
                CrowdEventKind::NO_PATH => "agent_found_no_path",
                _ => "agent_reached_link",
            };
            let (serial, subject) = (self.serial(id), Subject::Numbered(self.standing(id)));
            report.notices.push(Notice { id, serial, kind, subject, signal, arguments: vec![id.to_variant()] });
        }
        self.draw()?;
        Ok(report)
    }

    fn global_velocity(&self, velocity: Vec3) -> Vec3 {
        if self.is_waiting { Vec3::ZERO } else { self.frame.transform_vector3(velocity) }
    }

    fn serial(&self, id: u32) -> Option<u32> {
        self.crowd.as_ref().and_then(|(crowd, _)| crowd.serial(id))
    }

    fn standing(&self, id: u32) -> Option<(AgentStatus, Vec3)> {
        let (crowd, _) = self.crowd.as_ref()?;
        Some((crowd.state(id).ok()?.status, crowd.details(id).ok()?.goal))
    }

    fn still_holds(&self, notice: &Notice) -> bool {
        let told = match notice.kind {
            CrowdEventKind::ARRIVED => AgentStatus::ARRIVED,
            CrowdEventKind::NO_PATH => AgentStatus::NO_PATH,
            _ => AgentStatus::STUCK,
        };
        self.serial(notice.id) == notice.serial && self.standing(notice.id).is_some_and(|(status, _)| status == told)
    }

    fn deliver(mut this: Gd<Self>, report: Report) {
        let moved = Vec::from_iter(report.moves.into_iter().filter_map(Move::make));
        if this.is_instance_valid() && !moved.is_empty() {
            let members = &mut this.bind_mut().members;
            moved.into_iter().for_each(|(id, position)| {
                members.get_mut(&id).into_iter().for_each(|member| member.moved_to(position))
            });
        }
        for notice in report.notices {
            // An earlier handler may have freed the crowd, removed the agent, or given it another order.
            if !this.is_instance_valid() || this.bind().serial(notice.id) != notice.serial {
                continue;
            }
            let outlasts_order = notice.kind == CrowdEventKind::LINK;
            let mut object: Gd<Object> = match &notice.subject {
                Subject::Node(node)
                    if node.is_instance_valid() && (outlasts_order || !node.bind().has_other_order()) =>
                {
                    node.clone().upcast()
                }
                Subject::Node(_) => continue,
                Subject::Numbered(then) if outlasts_order || *then == this.bind().standing(notice.id) => {
                    this.clone().upcast()
                }
                Subject::Numbered(_) => {
                    this.bind_mut().overtaken.push(notice);
                    continue;
                }
            };
            object.emit_signal(notice.signal, &notice.arguments);
        }
    }
}

#[godot_api]
impl Crowd {
    /// It has no goal.
    #[constant]
    const STATUS_IDLE: u32 = AgentStatus::IDLE.0;
    /// It is on its way.
    #[constant]
    const STATUS_MOVING: u32 = AgentStatus::MOVING.0;
    /// It is at its goal, or stands behind others who are.
    #[constant]
    const STATUS_ARRIVED: u32 = AgentStatus::ARRIVED.0;
    /// It has made no progress for `stuck_time`, and keeps trying.
    #[constant]
    const STATUS_STUCK: u32 = AgentStatus::STUCK.0;
    /// Its goal is out of reach. It goes as near as it can, and tries again when the map changes.
    #[constant]
    const STATUS_NO_PATH: u32 = AgentStatus::NO_PATH.0;
    /// It is crossing a link.
    #[constant]
    const STATUS_ON_LINK: u32 = AgentStatus::ON_LINK.0;
    /// It is a node whose processing is disabled.
    #[constant]
    const STATUS_PAUSED: u32 = AgentStatus::PAUSED.0;
    /// It waits for a search, and walks meanwhile.
    #[constant]
    const STATUS_PLANNING: u32 = AgentStatus::PLANNING.0;

    /// An agent is at its goal, or stands behind others who are. Agent nodes have signals of their own.
    #[signal]
    fn agent_arrived(id: i64);

    /// An agent has made no progress for `stuck_time`, in a long queue too.
    #[signal]
    fn agent_stuck(id: i64);

    /// An agent's goal is out of reach.
    #[signal]
    fn agent_found_no_path(id: i64);

    /// An agent began to cross a link.
    #[signal]
    fn agent_reached_link(id: i64);

    /// Updates the map, moves everyone by some seconds, and emits the signals. It is for a crowd without `auto_step`.
    #[func(gd_self)]
    fn step(mut this: Gd<Self>, delta: f32) {
        let report = Self::guard("step", || this.bind_mut().advance(delta, |_| true));
        let (node, result) = (this.bind().node(), this.bind().check());
        this.bind_mut().problem.note(&node, result);
        Self::deliver(this, report);
    }

    #[func(gd_self)]
    fn _step_after_tick(mut this: Gd<Self>, delta: f32) {
        if !this.is_inside_tree() {
            return;
        }
        let _mode = igra::batch::DefaultFloatMode::enter();
        let (mut crowd, mut report) = (this.bind_mut(), Report::default());
        let result =
            crowd.advance(delta, |map| !map.is_prepared()).map(|new| report = new).and_then(|()| crowd.check());
        let node = crowd.node();
        crowd.problem.note(&node, result);
        drop(crowd);
        Self::deliver(this, report);
    }
}

impl SceneNode for Crowd {
    const GROUP: &str = "crowd";

    fn warnings(&self) -> Vec<String> {
        let map = scene::warning(scene::find(map::GROUP, &self.node(), "map_path", &self.map_path));
        map.into_iter()
            .chain(scene::warning(self.options().and_then(|options| Ok(core::Crowd::new(&options)?))))
            .collect()
    }

    fn enter(&mut self) {
        self.found = scene::Found::default();
    }

    fn exit(&mut self) {
        self.members.values().for_each(Member::wake);
    }

    fn tick(&mut self) -> bool {
        // By the end of the tick, scripts have given their orders and the map has been updated.
        if self.auto_step && !is_editor() {
            let delta = self.base().get_physics_process_delta_time();
            self.base_mut().call_deferred("_step_after_tick", vslice![delta]);
        }
        true
    }
}

#[godot_dyn]
impl Stateful for Crowd {
    fn state(&mut self) -> Result<&mut dyn State> {
        ensure!(self.members.is_empty(), "a crowd with agent nodes cannot be rolled back: use `add_agents`");
        self.footing(|_| false)?;
        Ok(self.core()?)
    }

    fn restored(&mut self, _: Option<&Edits>) {
        self.overtaken.clear();
        self.steps += 1;
        Self::guard("draw", || self.draw());
    }
}
