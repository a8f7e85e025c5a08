//! The records of a crowd's state, which are also the second format of its save. Each stops compiling when its working
//! type gains a field. Their sizes are whole words.

use crate::crowd::body::*;
use crate::crowd::ground::Footprint;
use crate::crowd::orders::{MOST_MEMBERS, Member, Order, Phase, Swap};
use crate::crowd::routes::{DetourTarget, Extent, Goal, Holder, Lane, Membership, Need, Request, Route, Waypoint};
use crate::crowd::{Avoidance, CrowdEvent, CrowdEventKind, CrowdOptions};
use crate::navmesh::{CellId, MeshPosition};
use crate::state::{Stores, choices, record};
use glam::{Vec2, Vec3};

choices!(u32 for Avoidance { Orca, Separation });
choices!(u32 for Phase { Leaving, Returning, Failed });
choices!(u8 for Need { Nothing, Path, Rejoin, Detour, Spread, Grounding });
choices!(u8 for Membership { Shared, Alone, Stranded, Finishing });

record! {
    pub struct StoredOptions for CrowdOptions {
        avoidance: u32, plane: u32, max_neighbors: u32, neighbor_distance: f32, time_horizon: f32, floor_gap: f32,
        max_seconds: f32, stuck_time: f32, max_nodes: u32,
    }
}
record! {
    pub struct StoredBody for Body {
        position: Vec2, velocity: Vec2, radius: f32, flags: u32, group: u32, priority: u32, preferred: Vec2,
        intent: Vec2, avoids: u32, tier: u32, rank: u32, mass: f32, max_speed: f32, acceleration: f32, height: f32,
        residue: Vec2, heading: Vec2, range: f32, remaining: f32, setback: f32, stalled_seconds: f32,
        layers: u32, cell: u32, age: u16, failing: u8, strikes: u8, events: u8, profile: u8,
        surface: u8, manual_links: u8, keeping_side: u16, claims: u8, led: u8,
    }
}
record! {
    pub struct StoredOrder for Order {
        drift: Vec2, facing: Vec2, turn_rate: f32, serial: u32, since_moved: u16, drift_left: u16, rivals: u16,
        lost: u16, jostled: u8, apart: u8, escape: u8, escapes: u8,
    }
}
record! {
    pub struct StoredWaypoint for Waypoint {
        point: Vec3, link: u32, price: f32, room: f32, gate: Vec2, rest: f32, is_kept: u32,
    }
}
record! { pub struct StoredGoal for Goal { point: Vec3, extent: StoredExtent } }
record! { pub struct StoredEvent for CrowdEvent { agent: u32, kind: u32, link: u32 } }
record! { pub struct StoredLane for Lane { turn: u32, debt: u32 } }
record! { pub struct StoredTarget for DetourTarget { point: Vec3, range: f32, waypoint: u32 } }
record! { pub struct StoredHolder for Holder { position: Vec2, height: f32, radius: f32, layers: u32 } }
record! { pub struct StoredFootprint for Footprint { radius: f32, profile: u32, surface: u32 } }
record! { pub struct StoredPlace for MeshPosition { point: Vec3, cell: u32 } }
record! {
    pub struct StoredRequest for Request {
        agent: u32, need: u32, start: StoredPlace, footprint: StoredFootprint, avoids: u32, goal: StoredGoal, range: f32,
    }
}
record! { pub struct StoredMember for Member { id: u32, side: u8, waits: u8, leg: u16 } }
record! {
    pub struct StoredSwap for Swap {
        phase: u32, claimant: u32, goal: Vec3, radii: f32, lengths: [u32; 2], marks: [u32; 2], best: f32, ticks: u32,
        count: u32, members: [StoredMember; MOST_MEMBERS],
    }
}
record! {
    /// The vectors are a box's axis and half size, a slot's offset, or the gap to a quarry.
    pub struct StoredExtent { kind: u32, id: u32, vectors: [Vec2; 2] }
}
record! {
    /// All but its waypoints.
    pub struct StoredRoute {
        goal: StoredGoal, next: u32, moved: f32, need: u8, is_long: u8, is_searching: u8, is_given: u8, membership: u8,
        retry: u8, lane: u8, traffic: u8,
    }
}

/// `StoredBody::flags` has these in its bits from the lowest up, and then the caution.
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

impl Stores<Extent> for StoredExtent {
    #[inline]
    fn of(extent: Extent) -> Self {
        let (kind, id, vectors) = match extent {
            Extent::Point => (0, 0, [Vec2::ZERO; 2]),
            Extent::Box { axis, half } => (1, 0, [axis, half]),
            Extent::Agent { serial, gap } => (2, serial, [Vec2::new(gap, 0.0), Vec2::ZERO]),
            Extent::Slot { offset, formation } => (3, formation, [offset, Vec2::ZERO]),
            Extent::Path { checksum } => (4, checksum, [Vec2::ZERO; 2]),
        };
        Self { kind, id, vectors }
    }

    #[inline]
    fn get(self) -> Extent {
        match self {
            Self { kind: 1, vectors: [axis, half], .. } => Extent::Box { axis, half },
            Self { kind: 2, id, vectors } => Extent::Agent { serial: id, gap: vectors[0].x },
            Self { kind: 3, id, vectors } => Extent::Slot { offset: vectors[0], formation: id },
            Self { kind: 4, id, .. } => Extent::Path { checksum: id },
            _ => Extent::Point,
        }
    }
}

impl StoredRoute {
    #[inline]
    pub fn of(route: &Route) -> Self {
        let &Route {
            waypoints: _,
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
        let [is_long, is_searching, is_given] = [is_long, is_searching, is_given].map(u8::from);
        let (goal, need, membership) = (Stores::of(goal), Stores::of(need), Stores::of(membership));
        Self { goal, next, moved, need, is_long, is_searching, is_given, membership, retry, lane, traffic }
    }

    #[inline]
    pub fn route(self, waypoints: Vec<Waypoint>) -> Route {
        let Self { goal, next, moved, need, is_long, is_searching, is_given, membership, retry, lane, traffic } = self;
        let [is_long, is_searching, is_given] = [is_long, is_searching, is_given].map(Stores::get);
        let (goal, need, membership) = (goal.get(), need.get(), membership.get());
        Route { waypoints, goal, next, moved, need, is_long, is_searching, is_given, membership, retry, lane, traffic }
    }
}

impl Stores<[Member; MOST_MEMBERS]> for [StoredMember; MOST_MEMBERS] {
    fn of(members: [Member; MOST_MEMBERS]) -> Self {
        members.map(Stores::of)
    }

    fn get(self) -> [Member; MOST_MEMBERS] {
        self.map(Stores::get)
    }
}

impl Stores<Need> for u32 {
    fn of(need: Need) -> Self {
        u8::of(need).into()
    }

    fn get(self) -> Need {
        (self as u8).get()
    }
}

impl Stores<CrowdEventKind> for u32 {
    fn of(kind: CrowdEventKind) -> Self {
        kind.0
    }

    fn get(self) -> CrowdEventKind {
        CrowdEventKind(self)
    }
}

impl Stores<CellId> for u32 {
    fn of(cell: CellId) -> Self {
        cell.0
    }

    fn get(self) -> CellId {
        CellId(self)
    }
}
