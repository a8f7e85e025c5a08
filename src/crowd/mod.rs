//! Crowds: agents that walk to their goals and keep out of each other's way, on grids, meshes or open ground.
//!
//! An agent whose goal can be reached sets off at once and gets there, and one that cannot says so. Three layers see to
//! that: *orders* ask whether it has, *routes* know the way, and *avoidance* decides who gives way.

mod agent;
mod avoidance;
mod body;
mod frame;
mod ground;
mod options;
mod orders;
mod profiles;
mod report;
mod routes;
mod save;
mod step;
mod stock;

pub use agent::{Agent, AgentDetails, AgentProgress, AgentState, AgentStatus, AgentTraits, CrowdEvent, CrowdEventKind};
pub use ground::Ground;
pub use options::{Avoidance, CrowdOptions};
pub use orders::{Command, Formation, GroupOptions};

use crate::batch::Output;
use crate::error::{check_length, check_limit};
use crate::geometry::{check_range, is_within};
use crate::{Error, Result};
use avoidance::SpatialHash;
use body::{Body, LIVE, PLACED, TURNS};
use glam::{Vec2, Vec3};
use ground::GroundKind;
use orders::Order;
use routes::{Extent, Route};
use std::sync::{Mutex, PoisonError};

/// The most agents in a crowd.
pub const MAX_AGENTS: usize = 1 << 22;
/// The most neighbours that an agent considers.
pub const MAX_NEIGHBORS: usize = 16;
/// The most sets of costs in a crowd.
pub const MAX_PROFILES: usize = 32;
/// The most points in a path that an agent is given.
pub const MAX_PATH_POINTS: usize = 1 << 16;
/// The greatest size of a coordinate, a distance or a speed that a crowd is given.
const FARTHEST: f32 = 1e7;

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
    profiles: profiles::Profiles,
    bodies: Vec<Body>,
    orders: Vec<Order>,
    /// There may be more than agents, kept for their memory.
    routes: Vec<Route>,
    events: Vec<CrowdEvent>,
    counters: Counters,
    widths: ground::Widths,
    survey: ground::Survey,
    planner: routes::Planner,
    swaps: orders::Swaps,
    /// No lower id is free.
    first_free: usize,
    /// The rest is working memory. These have their checksum.
    holders: (u32, routes::Holders),
    hash: SpatialHash,
    choices: Vec<avoidance::Choice>,
    places: Mutex<Places>,
}

#[derive(Clone, Copy, Default)]
struct Counters {
    clock: u32,
    /// How many there have been.
    agents: u32,
    /// The checksum of the last step's holders.
    holders: u32,
    /// They or the ground have changed since agents last moved.
    is_changed: bool,
    /// Whether any may.
    has_chasers: bool,
    /// What it was saved on, until its first step.
    loaded_on: GroundKind,
}

/// Where agents are now, for the game's questions. The first one after a change sorts them.
#[derive(Default)]
struct Places {
    hash: SpatialHash,
    /// The largest radius, once they are sorted.
    largest: Option<f32>,
    found: Vec<(f32, u32)>,
}

impl Crowd {
    /// A crowd with no agents.
    pub fn new(options: &CrowdOptions) -> Result<Self> {
        options.check()?;
        Ok(Self { options: *options, ..Self::default() })
    }

    /// One more than the highest id so far: the length that arrays of positions need.
    pub fn id_count(&self) -> usize {
        self.bodies.len()
    }

    /// Adds agents that stand still, and writes their ids.
    pub fn add(&mut self, agents: &[Agent], ids: &mut (impl Output<u32> + ?Sized)) -> Result {
        let ids = ids.room_for("ids", agents.len())?;
        let free = self.bodies[self.first_free..].iter().filter(|body| !body.is(LIVE)).take(agents.len()).count();
        let total = self.bodies.len() + agents.len() - free;
        check_limit("agents", total, MAX_AGENTS)?;
        agent::check_all(agents)?;
        self.reserve(total)?;
        self.bodies.resize(total, Body::default());
        self.orders.resize(total, Order::default());
        for (description, id) in agents.iter().zip(ids) {
            while self.bodies[self.first_free].is(LIVE) {
                self.first_free += 1;
            }
            let (index, serial) = (self.first_free, self.counters.agents.wrapping_add(1).max(1));
            (self.bodies[index], self.orders[index]) =
                (Body::new(description, self.options.plane), Order { serial, ..Order::default() });
            self.routes[index].reset();
            self.counters.agents = serial;
            id.set(index as u32);
        }
        Ok(())
    }

    /// Gives agents new sizes, speeds, priorities and layers. The positions are not used.
    pub fn set(&mut self, ids: &[u32], agents: &[Agent]) -> Result {
        check_length("agents", agents.len(), ids.len())?;
        agent::check_all(agents)?;
        self.check_ids(ids)?;
        self.forget_places();
        for (&id, description) in ids.iter().zip(agents) {
            let (body, route) = (&mut self.bodies[id as usize], &mut self.routes[id as usize]);
            if body.radius != description.radius {
                if let Extent::Box { .. } = route.goal.extent {
                    body.range += orders::RIM_TO_RIM * (description.radius - body.radius);
                }
                body.flags &= !PLACED;
                route.ask_again(body);
            }
            body.set_parameters(description);
        }
        Ok(())
    }

    /// Gives agents new masses, turn rates and profiles, and says who crosses links by hand.
    pub fn set_traits(&mut self, ids: &[u32], traits: &[AgentTraits]) -> Result {
        check_length("traits", traits.len(), ids.len())?;
        agent::check_traits(traits)?;
        self.check_ids(ids)?;
        for (id, traits) in ids.iter().map(|&id| id as usize).zip(traits) {
            let (body, order) = (&mut self.bodies[id], &mut self.orders[id]);
            if u32::from(body.profile) != traits.profile {
                (body.profile, body.flags) = (traits.profile as u8, body.flags & !PLACED);
                self.routes[id].ask_again(body);
            }
            if body.is(TURNS) {
                body.heading = if traits.turn_rate.is_finite() { body.heading } else { order.facing };
            } else {
                order.facing = body.heading.normalize_or(Vec2::Y);
            }
            body.flags = body.flags & !TURNS | if traits.turn_rate.is_finite() { TURNS } else { 0 };
            body.manual_links = traits.manual_links as u8;
            (body.mass, order.turn_rate) = (traits.mass, if body.is(TURNS) { traits.turn_rate } else { 0.0 });
        }
        Ok(())
    }

    /// What happened in the last step, in order of id.
    pub fn events(&self) -> &[CrowdEvent] {
        &self.events
    }

    /// Sets what a unit of length costs in an area of a navigation mesh, from 1/1024 to 1024, for profile 0, which agents
    /// start with. 0 closes the area, and its links.
    pub fn set_area_cost(&mut self, area: u32, cost: f32) -> Result {
        self.profiles.set_area_cost(0, area, cost)
    }

    /// Like [`Crowd::set_area_cost`], for the agents of any profile. Each profile starts with every cost at 1.
    pub fn set_profile_area_cost(&mut self, profile: u32, area: u32, cost: f32) -> Result {
        self.profiles.set_area_cost(profile, area, cost)
    }

    /// Sets what a grid's terrain byte costs the agents of a profile, from 1/256 to 1024. 0 makes it a wall to them. Each
    /// byte starts as its own cost.
    pub fn set_profile_terrain_cost(&mut self, profile: u32, terrain: u8, cost: f32) -> Result {
        self.profiles.set_terrain_cost(profile, terrain, cost)
    }

    fn reserve(&mut self, count: usize) -> Result {
        make_room(&mut self.bodies, count)?;
        make_room(&mut self.orders, count)?;
        make_room(&mut self.routes, count)?;
        self.routes.resize_with(count.max(self.routes.len()), Route::default);
        Ok(())
    }

    fn forget_places(&mut self) {
        self.places.get_mut().unwrap_or_else(PoisonError::into_inner).largest = None;
    }

    fn check_id(&self, argument: &'static str, index: impl Into<Option<usize>>, id: u32) -> Result {
        if self.bodies.get(id as usize).is_some_and(|body| body.is(LIVE)) {
            return Ok(());
        }
        Err(Error::invalid(argument, format_args!("names agent {id}, which is not in the crowd"))
            .blaming(argument, index.into()))
    }

    fn check_ids(&self, ids: &[u32]) -> Result {
        ids.iter().enumerate().try_for_each(|(index, &id)| self.check_id("ids", index, id))
    }
}

/// Grows an array of one element per agent by a little, since doubling would double the bytes that an agent takes.
fn make_room<T>(items: &mut Vec<T>, count: usize) -> Result {
    if count > items.capacity() {
        items.try_reserve_exact(count + count / 64 - items.len())?;
    }
    Ok(())
}

fn resize<T: Clone>(items: &mut Vec<T>, count: usize, value: T) -> Result {
    make_room(items, count)?;
    items.resize(count, value);
    Ok(())
}

fn is_in_range(vector: Vec3) -> bool {
    is_within(vector, FARTHEST)
}

fn check_distance(argument: &'static str, distance: f32) -> Result {
    check_range(argument, distance, 0.0..=FARTHEST)
}

#[inline(always)]
fn clamp_length(vector: Vec2, length: f32) -> Vec2 {
    let squared = vector.length_squared();
    if squared > length * length { vector * (length / squared.sqrt()) } else { vector }
}
