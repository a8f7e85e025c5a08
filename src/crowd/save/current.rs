//! The second format: all that decides what a crowd does next.

use super::v1::{CrowdV1, OptionsV1};
use super::{FORMAT, items};
use crate::Result;
use crate::batch::memory::{TryVec, collected, copied};
use crate::crowd::body::*;
use crate::crowd::ground::{Footprint, GroundKind};
use crate::crowd::orders::Order;
use crate::crowd::routes::{DetourTarget, Extent, Goal, Holder, Job, Lane, Membership, Need, Request, Route, Waypoint};
use crate::crowd::{Agent, AgentTraits, Counters, Crowd, CrowdEvent, CrowdEventKind, MAX_AGENTS, agent};
use crate::navmesh::{CellId, MeshPosition};
use crate::save::{List, Stored, saved_as};
use bytemuck::{Pod, Zeroable, cast_slice};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// Far past what play can reach, and short of where a step's squares would overflow.
const MOST_DISTANCE: f32 = 1e15;
const MOST_SPEED: f32 = 1e12;

saved_as! { enum KindV2 for GroundKind { Open, Grid, Mesh, Either } }
saved_as! { enum NeedV2 for Need { Nothing, Path, Rejoin, Detour, Spread, Grounding } }
saved_as! { enum MembershipV2 for Membership { Shared, Alone, Stranded, Finishing } }
saved_as! { struct LaneV2 for Lane { turn: u32, debt: u32 } }
saved_as! { struct FootprintV2 for Footprint { radius: f32, profile: u8, surface: u8 } }
saved_as! { struct GoalV2 for Goal { point: Vec3, extent: ExtentV2 } }
saved_as! { struct DetourTargetV2 for DetourTarget { point: Vec3, range: f32, waypoint: u32 } }
saved_as! { struct HolderV2 for Holder { position: Vec2, height: f32, radius: f32, layers: u32 } }
saved_as! { struct WaypointV2 for Waypoint { point: Vec3, link: u32, price: f32, room: f32, gate: Vec2, rest: f32, is_kept: bool } }
saved_as! {
    struct OrderV2 for Order {
        drift: Vec2, facing: Vec2, turn_rate: f32, serial: u32, since_moved: u16, drift_left: u16, rivals: u16,
        jostled: u8, apart: u8, escape: u8, escapes: u8,
    }
}
saved_as! {
    #[derive(Pod, Zeroable)] #[repr(C)]
    struct BodyV2 for Body {
        priority: u32, avoids: u32, flags: u32, group: u32, tier: u32, rank: u32, position: Vec2, velocity: Vec2,
        preferred: Vec2, intent: Vec2, radius: f32, mass: f32, max_speed: f32, acceleration: f32, height: f32,
        residue: Vec2, heading: Vec2, range: f32, remaining: f32, setback: f32, stalled_seconds: f32,
        layers: u32, cell: u32, age: u16, failing: u8, strikes: u8, events: u8, profile: u8,
        surface: u8, manual_links: u8, keeping_side: u16, claims: u8, led: u8,
    }
}

/// `BodyV2::flags` has these in its bits from the lowest up, and then the caution.
const _: () = {
    let flags = [
        LIVE,
        PLACED,
        PAUSED,
        ON_LINK,
        KNOCKED,
        TURNS,
        PILED,
        HOLDING,
        DRIVEN,
        ON_FIELD,
        TO_GOAL,
        CHASES,
        SETTLED,
        ARRIVED,
        IN_RANGE,
        RETURNING,
        STUCK,
        NO_PATH,
        TRAPPED,
        WANTS_ROUTE,
        ON_DETOUR,
        GIVES_WAY,
        JOSTLES,
        ESCAPES,
        UNHINDERED,
        MEETS_SETTLED,
        OUSTED,
        IN_FORMATION,
        1 << CAUTION_SHIFT,
    ];
    let mut bit = 0;
    while bit < flags.len() {
        assert!(flags[bit] == 1 << bit);
        bit += 1;
    }
};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum ExtentV2 {
    Point,
    Box(Vec2, Vec2),
    Agent(u32, f32),
    Slot(Vec2, u32),
    Path(u32),
}

impl From<Extent> for ExtentV2 {
    fn from(extent: Extent) -> Self {
        match extent {
            Extent::Point => Self::Point,
            Extent::Box { axis, half } => Self::Box(axis, half),
            Extent::Agent { serial, gap } => Self::Agent(serial, gap),
            Extent::Slot { offset, formation } => Self::Slot(offset, formation),
            Extent::Path { checksum } => Self::Path(checksum),
        }
    }
}

impl From<ExtentV2> for Extent {
    fn from(extent: ExtentV2) -> Self {
        match extent {
            ExtentV2::Point => Self::Point,
            ExtentV2::Box(axis, half) => Self::Box { axis, half },
            ExtentV2::Agent(serial, gap) => Self::Agent { serial, gap },
            ExtentV2::Slot(offset, formation) => Self::Slot { offset, formation },
            ExtentV2::Path(checksum) => Self::Path { checksum },
        }
    }
}

/// The waypoints, the goal, the next waypoint, how far the goal has moved, the need, whether it is long, searching and
/// given, the ticks to a retry, the lane and the traffic, and the membership.
#[derive(Serialize, Deserialize)]
struct RouteV2(List<WaypointV2>, GoalV2, u32, f32, NeedV2, [bool; 3], [u8; 3], MembershipV2);

/// A slow search.
#[derive(Serialize, Deserialize)]
struct JobV2 {
    agent: u32,
    need: NeedV2,
    start: (Vec3, u32),
    footprint: FootprintV2,
    avoids: u32,
    goal: GoalV2,
    range: f32,
    targets: List<DetourTargetV2>,
    holders: List<HolderV2>,
    nodes: u32,
    is_stale: bool,
}

#[derive(Serialize, Deserialize)]
pub struct CrowdV2 {
    options: OptionsV1,
    /// The costs of areas, and then of terrain.
    profiles: List<List<f32>>,
    /// [`BodyV2`]s as little-endian words.
    bodies: List<u8>,
    orders: List<OrderV2>,
    routes: List<RouteV2>,
    events: List<[u32; 3]>,
    /// The clock, the count of agents, and the holders' checksum.
    counters: [u32; 3],
    is_changed: bool,
    widths: [(f32, u32); 6],
    /// The kind and hash, and a grid's blocks in a row and their bits.
    ground: (KindV2, u64, u32, List<u8>),
    lanes: [LaneV2; 4],
    jobs: [JobV2; 2],
}

impl<'a> crate::save::Body<'a> for CrowdV2 {
    const VERSION: u32 = 2;

    fn migrate(old: Stored<'a>) -> Result<Self> {
        Self::of(&old.decode::<CrowdV1>()?.restore().map_err(|error| FORMAT.blame(error))?)
    }
}

impl CrowdV2 {
    pub fn of(crowd: &Crowd) -> Result<Self> {
        let (mut profiles, mut routes) = (Vec::new(), Vec::new());
        for profile in &crowd.profiles.0 {
            profiles.try_push(List::of(profile.mesh.area_costs.into_iter().chain(profile.terrain))?)?;
        }
        for route in &crowd.routes[..crowd.bodies.len()] {
            let &Route {
                ref waypoints,
                goal,
                next,
                moved,
                need,
                is_long,
                is_searching,
                is_given,
                membership,
                retry,
                lane,
                traffic,
            } = route;
            let waypoints = List::of(waypoints.iter().copied())?;
            routes.try_push(RouteV2(
                waypoints,
                goal.into(),
                next,
                moved,
                need.into(),
                [is_long, is_searching, is_given],
                [retry, lane, traffic],
                membership.into(),
            ))?;
        }
        let job = |job: &Job| {
            let (Request { agent, need, start, footprint, avoids, goal, range }, &Job { nodes, is_stale, .. }) =
                (job.request, job);
            let (targets, holders) =
                (List::of(job.targets.iter().copied())?, List::of(job.holders.items.iter().copied())?);
            let (need, start, footprint, goal) =
                (need.into(), (start.point, start.cell.0), footprint.into(), goal.into());
            Result::Ok(JobV2 { agent, need, start, footprint, avoids, goal, range, targets, holders, nodes, is_stale })
        };
        let (Counters { clock, agents, holders, is_changed, .. }, survey) = (crowd.counters, &crowd.survey);
        Ok(Self {
            options: crowd.options.into(),
            profiles: List(profiles),
            bodies: List(copied(cast_slice(&collected(crowd.bodies.iter().copied().map(BodyV2::from))?))?),
            orders: List::of(crowd.orders.iter().copied())?,
            routes: List(routes),
            events: List::of(crowd.events.iter().map(|event| [event.agent, event.kind.0, event.link]))?,
            counters: [clock, agents, holders],
            is_changed,
            widths: crowd.widths,
            ground: (survey.kind.into(), survey.hash, survey.columns, List(copied(cast_slice(&survey.open))?)),
            lanes: crowd.planner.lanes.map(Into::into),
            jobs: [job(&crowd.planner.jobs[0])?, job(&crowd.planner.jobs[1])?],
        })
    }

    pub fn restore(self) -> Result<Crowd> {
        let (mut crowd, bodies) = (Crowd::new(&self.options.into())?, items::<BodyV2>(&self.bodies.0)?);
        for (profile, costs) in (0..).zip(&self.profiles.0) {
            let (areas, terrain) = costs.0.split_at(costs.0.len().min(32));
            (0..).zip(areas).try_for_each(|(area, &cost)| crowd.set_profile_area_cost(profile, area, cost))?;
            let mut changed = (0..=u8::MAX).zip(terrain).filter(|&(byte, &cost)| cost != f32::from(byte));
            changed.try_for_each(|(byte, &cost)| crowd.set_profile_terrain_cost(profile, byte, cost))?;
        }
        if [self.orders.0.len(), self.routes.0.len()] != [bodies.len(); 2] || bodies.len() > MAX_AGENTS {
            return Err(crate::Error::invalid("agents", "have arrays of different lengths"));
        }
        crowd.reserve(bodies.len())?;
        crowd.bodies.extend(bodies.into_iter().map(Body::from));
        crowd.orders.extend(self.orders.0.into_iter().map(Order::from));
        for (route, saved) in crowd.routes.iter_mut().zip(self.routes.0) {
            let RouteV2(
                waypoints,
                goal,
                next,
                moved,
                need,
                [is_long, is_searching, is_given],
                [retry, lane, traffic],
                membership,
            ) = saved;
            let (waypoints, goal, need) = (List::of(waypoints.0)?.0, goal.into(), need.into());
            *route = Route {
                waypoints,
                goal,
                next,
                moved,
                need,
                is_long,
                is_searching,
                is_given,
                membership: membership.into(),
                retry,
                lane,
                traffic,
            };
        }
        crowd.events = collected(self.events.0.into_iter().map(|[agent, kind, link]| CrowdEvent {
            agent,
            kind: CrowdEventKind(kind),
            link,
        }))?;
        let ([clock, agents, holders], loaded_on) = (self.counters, self.ground.0.into());
        crowd.counters = Counters { clock, agents, holders, is_changed: self.is_changed, has_chasers: true, loaded_on };
        (crowd.survey.kind, crowd.survey.hash, crowd.survey.columns) = (loaded_on, self.ground.1, self.ground.2);
        (crowd.survey.open, crowd.widths, crowd.planner.lanes) =
            (items(&self.ground.3.0)?, self.widths, self.lanes.map(Into::into));
        for (job, saved) in crowd.planner.jobs.iter_mut().zip(self.jobs) {
            let JobV2 { agent, need, start, footprint, avoids, goal, range, .. } = saved;
            let start = MeshPosition { point: start.0, cell: CellId(start.1) };
            job.request = Request {
                agent,
                need: need.into(),
                start,
                footprint: footprint.into(),
                avoids,
                goal: goal.into(),
                range,
            };
            (job.targets, job.nodes, job.is_stale) = (List::of(saved.targets.0)?.0, saved.nodes, saved.is_stale);
            job.holders.set(&List::<Holder>::of(saved.holders.0)?.0, crowd.options.floor_gap)?;
        }
        let mut agents = crowd.bodies.iter().zip(&crowd.orders).zip(&crowd.routes);
        let is_sound = agents.all(|((body, order), route)| is_sound_agent(body, order) && is_sound_route(route))
            && crowd.planner.jobs.iter().all(is_sound_job)
            && crowd.widths.iter().all(|width| (0.0..=1e6).contains(&width.0));
        if is_sound { Ok(crowd) } else { Err(crate::Error::invalid("agents", "or their routes are out of range")) }
    }
}

fn are_within(limit: f32, numbers: &[&[f32]]) -> bool {
    numbers.iter().copied().flatten().all(|number| number.abs() <= limit)
}

fn is_sound_agent(body: &Body, order: &Order) -> bool {
    let &Body { radius, max_speed, acceleration, mass, range, remaining, setback, stalled_seconds, .. } = body;
    let velocities = [body.velocity, body.preferred, body.intent, order.drift, order.facing];
    let traits = AgentTraits { mass, profile: body.profile.into(), ..AgentTraits::default() };
    are_within(
        MOST_DISTANCE,
        &[body.point().as_ref(), body.heading.as_ref(), &[range, remaining, setback, stalled_seconds]],
    ) && body.keeping_side <= 256
        && are_within(MOST_SPEED, &[cast_slice(&velocities), body.residue.as_ref()])
        && (0.0..=f32::MAX).contains(&order.turn_rate)
        && (body.is(LIVE) || body.flags == 0)
        && agent::check_all(&[Agent { radius, max_speed, acceleration, ..Agent::at(Vec3::ZERO) }]).is_ok()
        && agent::check_traits(&[traits]).is_ok()
}

fn is_sound_goal(goal: &Goal) -> bool {
    let extent = match goal.extent {
        Extent::Point | Extent::Path { .. } => [Vec2::ZERO; 2],
        Extent::Box { axis, half } => [axis * 1e14, half],
        Extent::Agent { gap, .. } => [Vec2::splat(gap); 2],
        Extent::Slot { offset, .. } => [offset; 2],
    };
    are_within(MOST_DISTANCE, &[goal.point.as_ref(), cast_slice(&extent)])
}

fn is_sound_route(route: &Route) -> bool {
    let is_sound = |at: &Waypoint| {
        are_within(MOST_DISTANCE, &[at.point.as_ref(), at.gate.as_ref(), &[at.price, at.room, at.rest]])
    };
    route.waypoints.iter().all(is_sound) && is_sound_goal(&route.goal) && route.moved.is_finite()
}

fn is_sound_job(job: &Job) -> bool {
    let Request { start, footprint, goal, range, .. } = job.request;
    are_within(MOST_DISTANCE, &[start.point.as_ref(), &[range]])
        && (job.nodes == 0 || (1e-3..=1e6).contains(&footprint.radius))
        && is_sound_goal(&goal)
        && job.targets.iter().all(|target| are_within(MOST_DISTANCE, &[target.point.as_ref(), &[target.range]]))
        && job
            .holders
            .items
            .iter()
            .all(|at| are_within(MOST_DISTANCE, &[at.position.as_ref(), &[at.height, at.radius]]))
}
