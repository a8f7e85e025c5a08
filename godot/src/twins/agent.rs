//! An agent that is a node. It only holds what it wants: its crowd does the rest.

use super::*;
use igra::crowd::{AgentState, AgentStatus, AgentTraits};

node! {
    IgraAgent2D IgraAgent3D,
    /// Walks its parent to a target, among the other agents of an IgraCrowd.
    ///
    /// Put it at its parent's feet, and set `target_position`. To move a CharacterBody yourself, turn `move_parent` off
    /// and read `get_velocity`. It joins its crowd, and follows its properties, at the end of each physics tick.
    pub struct Agent {
        /// Its radius. A wider agent takes only the routes that it fits.
        #[export]
        #[init(val = 0.5 * METRE)]
        pub radius: f32,
        /// Its top speed.
        #[export]
        #[init(val = 3.5 * METRE)]
        max_speed: f32,
        /// How fast it changes velocity.
        #[export]
        #[init(val = 20.0 * METRE)]
        acceleration: f32,
        /// How near to the target is near enough.
        #[export]
        #[init(val = 0.25 * METRE)]
        pub target_desired_distance: f32,
        /// Whether it moves its parent. If not, it goes wherever the parent does.
        #[export]
        #[init(val = true)]
        pub move_parent: bool,
        /// Whether it also turns its parent to the way that it walks: -z in 3D, and +x in 2D.
        #[export]
        turn_parent: bool,
        /// Whether it waits at the start of a link for `finish_link` or `abandon_link`, while the game plays the jump or the ladder.
        #[export]
        pub manual_links: bool,
        /// Its IgraCrowd. If empty, it is the nearest in the tree.
        #[export]
        crowd_path: NodePath,
        /// It makes way for agents with a higher priority.
        #[export_group(name = "Avoidance")]
        #[export]
        avoidance_priority: i64,
        /// The layers that it is on. The agents from `add_agents` are on the first.
        #[export]
        #[var(hint = LAYERS_AVOIDANCE)]
        #[init(val = 1)]
        avoidance_layers: u32,
        /// The layers that it keeps away from.
        #[export]
        #[var(hint = LAYERS_AVOIDANCE)]
        #[init(val = u32::MAX)]
        avoidance_mask: u32,
        /// Where it walks to, in global coordinates. It may be set in every frame.
        #[var(get, set = set_target_position, usage_flags = [NONE])]
        target_position: Vector,
        pub order: Order,
        /// Whether the order has been given since the last step.
        pub is_new_order: bool,
        /// The order and the distance that its crowd last read.
        pub followed: (Order, f32),
        pub knock: Vec3,
        pub link_exit: Option<LinkExit>,
        /// How long it has had an order and no crowd.
        seconds_alone: f32,
        /// The crowd that has it, and its id there.
        pub seat: Option<(Gd<Crowd>, u32)>,
        /// While it is in the tree.
        parent: Option<Gd<Spatial>>,
        found: scene::Found,
        pub problem: Problem,
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum LinkExit {
    Finish,
    Abandon,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Order {
    #[default]
    Stop,
    Hold,
    MoveTo(Vec3),
}

impl Agent {
    pub fn belongs_to(&mut self, crowd: &Gd<Node>) -> Result<bool> {
        if self.found.is(crowd, &self.crowd_path) {
            return Ok(true);
        }
        let node = self.node();
        Ok(self.found.get(Crowd::GROUP, &node, "crowd_path", &self.crowd_path)?.as_ref() == Some(crowd))
    }

    fn crowd(&mut self) -> Result<Gd<Node>> {
        let node = self.node();
        self.found.get(Crowd::GROUP, &node, "crowd_path", &self.crowd_path)?.with_context(no_crowd)
    }

    /// Its position is left at the origin.
    pub fn settings(&self) -> Result<(igra::crowd::Agent, AgentTraits)> {
        let Self { radius, max_speed, acceleration, avoidance_layers: layers, avoidance_mask: avoids, .. } = *self;
        let priority = unsigned("avoidance_priority", self.avoidance_priority)?;
        let agent =
            igra::crowd::Agent { position: Vec3::ZERO, radius, max_speed, acceleration, priority, layers, avoids };
        Ok((agent, AgentTraits { manual_links: self.manual_links.into(), ..AgentTraits::default() }))
    }

    /// Its crowd and its id, while that crowd is in the tree.
    fn seated(&self) -> Option<&(Gd<Crowd>, u32)> {
        self.seat.as_ref().filter(|(crowd, _)| crowd.is_instance_valid() && crowd.is_inside_tree())
    }

    fn told(&self) -> Option<AgentState> {
        self.seated().and_then(|(crowd, id)| crowd.bind().state_of(*id))
    }

    /// With whether to turn it.
    pub fn parent_to_move(&self) -> Option<(Gd<Spatial>, bool)> {
        Some((self.parent.clone().filter(|_| self.move_parent)?, self.turn_parent))
    }

    /// Whether it wants something else than what its crowd last read.
    pub fn has_other_order(&self) -> bool {
        self.followed != (self.order, self.target_desired_distance)
    }

    fn give(&mut self, order: Order) {
        (self.order, self.is_new_order) = (order, true);
    }
}

fn no_crowd() -> String {
    format!("it needs an IgraCrowd{SUFFIX} in the scene")
}

#[godot_api]
impl Agent {
    /// It is at its target, or stands behind others who are. This comes again if it is shoved away and returns.
    #[signal]
    fn target_reached();

    /// Its target is out of reach. It goes as near as it can, and tries again when the map changes.
    #[signal]
    fn target_unreachable();

    /// It has made no progress for its crowd's `stuck_time`. It keeps trying.
    #[signal]
    fn stuck();

    /// It is at the start of a link, which ends at a global position.
    #[signal]
    fn link_reached(end_position: Vector);

    #[func]
    fn set_target_position(&mut self, position: Vector) {
        Self::guard("set_target_position", || {
            self.give(Order::MoveTo(finite("position", position)?));
            self.target_position = position;
            Ok(())
        });
    }

    /// Drops the target. It stands, and steps aside for those who walk.
    #[func]
    fn stop(&mut self) {
        self.give(Order::Stop);
    }

    /// Drops the target, and stands firm. Others find a way round it.
    #[func]
    fn hold(&mut self) {
        self.give(Order::Hold);
    }

    /// Throws it with a velocity. It keeps its target.
    #[func]
    fn knock(&mut self, velocity: Vector) {
        Self::guard("knock", || finite("velocity", velocity).map(|velocity| self.knock += velocity));
    }

    /// With `manual_links`, lands at the end of the link and carries on.
    #[func]
    fn finish_link(&mut self) {
        self.link_exit = Some(LinkExit::Finish);
    }

    /// Leaves the link that it is on, and carries on from where its parent is. It keeps its target, and so may take the
    /// link again.
    #[func]
    fn abandon_link(&mut self) {
        self.link_exit = Some(LinkExit::Abandon);
    }

    /// Its velocity along the ground, with avoidance.
    #[func]
    fn get_velocity(&self) -> Vector {
        narrow(self.told().map_or(Vec3::ZERO, |state| state.velocity))
    }

    /// One of IgraCrowd's STATUS constants.
    #[func]
    fn get_status(&self) -> u32 {
        let status = self.told().map_or(AgentStatus::IDLE, |state| state.status);
        // What it was told is of its last order.
        let is_settled = [AgentStatus::IDLE, AgentStatus::ARRIVED, AgentStatus::NO_PATH].contains(&status);
        if is_settled && self.is_new_order && matches!(self.order, Order::MoveTo(_)) {
            AgentStatus::PLANNING.0
        } else {
            status.0
        }
    }

    /// About how far it has to go. Until its crowd has stepped, a new target gives an estimate that may be too low.
    #[func]
    fn get_remaining_distance(&self) -> f32 {
        let Order::MoveTo(goal) = self.order else { return 0.0 };
        let by_old_way = match (self.told(), self.followed.0) {
            (Some(state), Order::MoveTo(old)) if old == goal => return state.remaining,
            // A target that moves a little in each frame is still as far round the walls.
            (Some(state), Order::MoveTo(old)) => state.remaining - old.distance(goal),
            _ => 0.0,
        };
        let place = self.base().is_inside_tree().then(|| widen(self.base().get_global_position()));
        place.map_or(0.0, |place| place.distance(goal).max(by_old_way))
    }

    /// Its way, from where it is to where it will stop.
    #[func]
    fn get_current_path(&self) -> Vectors {
        self.seated().map(|(crowd, id)| crowd.bind().get_agent_path(*id as i32)).unwrap_or_default()
    }

    /// Its id in its crowd, for others to chase. It is -1 until it has joined.
    #[func]
    fn get_agent_id(&self) -> i64 {
        self.seated().map_or(-1, |&(_, id)| id.into())
    }
}

impl SceneNode for Agent {
    const GROUP: &str = "agent";

    fn warnings(&self) -> Vec<String> {
        let crowd = scene::find(Crowd::GROUP, &self.node(), "crowd_path", &self.crowd_path);
        // A character's own scene has no crowd, and finds one when it is put in a level.
        let is_in_level = !scene::members(map::GROUP, &self.node()).is_empty();
        let crowd = scene::warning(
            crowd.and_then(|crowd| crowd.map(drop).or((!is_in_level).then_some(())).with_context(no_crowd)),
        );
        let is_orphan = self.move_parent && self.parent.is_none();
        crowd.into_iter().chain(is_orphan.then(|| format!("Its parent must be a Node{SUFFIX} to be moved."))).collect()
    }

    fn enter(&mut self) {
        self.found = scene::Found::default();
        self.parent = self.base().get_parent().and_then(|parent| parent.try_cast().ok());
    }

    /// Says so if it has an order and nobody to carry it out.
    fn tick(&mut self) -> bool {
        let has_order = !matches!(self.order, Order::Stop);
        let is_seated = self.seated().is_some();
        if is_editor() || is_seated || !has_order {
            self.seconds_alone = 0.0;
            return !is_seated;
        }
        self.seconds_alone += self.base().get_physics_process_delta_time() as f32;
        let (node, crowd) = (self.node(), self.crowd());
        if crowd.is_err() && (self.is_new_order || self.seconds_alone >= scene::PATIENCE_SECONDS) {
            self.problem.note(&node, crowd);
        }
        true
    }
}
