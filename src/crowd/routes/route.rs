//! A goal, and the waypoints that lead to it.

use crate::crowd::body::*;
use crate::crowd::ground::lifted;
use crate::geometry::{clamp, xz};
use crate::{NO_ID, Result};
use glam::{Vec2, Vec3};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Extent {
    #[default]
    Point,
    /// Round the point, with a unit vector along its first side.
    Box { axis: Vec2, half: Vec2 },
    /// The point is another agent's, with this serial number. The gap is between their rims.
    Agent { serial: u32, gap: f32 },
    /// The point lies this far from the goal of a group.
    Slot { offset: Vec2, formation: u32 },
    /// The point ends a path that the game gave.
    Path { checksum: u32 },
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Goal {
    /// With y up.
    pub point: Vec3,
    pub extent: Extent,
}

impl Goal {
    pub fn at(point: Vec3) -> Self {
        Self { point, extent: Extent::Point }
    }

    #[inline]
    pub fn nearest(&self, position: Vec2) -> Vec3 {
        let Extent::Box { axis, half } = self.extent else { return self.point };
        let offset = position - xz(self.point);
        let (along, across) = (clamp(axis.dot(offset), -half.x, half.x), clamp(axis.perp_dot(offset), -half.y, half.y));
        self.point + lifted(axis * along + axis.perp() * across, 0.0)
    }

    #[inline]
    pub fn formation(&self) -> Option<u32> {
        if let Extent::Slot { formation, .. } = self.extent { Some(formation) } else { None }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Waypoint {
    /// With y up.
    pub point: Vec3,
    /// The link that leads from here to the next, or `NO_ID`.
    pub link: u32,
    /// What a unit of the leg that ends here cost when it was last measured, or [`Waypoint::BLOCKED`].
    pub price: f32,
    /// How far off it an agent may pass.
    pub room: f32,
    /// At a corner, from here across the passage. Those in traffic spread along it.
    pub gate: Vec2,
    /// The length from here to the end.
    pub rest: f32,
    /// An agent goes to it even when it sees the next.
    pub is_kept: bool,
}

impl Waypoint {
    pub const BLOCKED: f32 = 1e6;

    pub fn at(point: Vec3) -> Self {
        Self { point, link: NO_ID, price: 1.0, room: 0.0, gate: Vec2::ZERO, rest: 0.0, is_kept: false }
    }
}

/// What an agent waits for from the planner.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Need {
    #[default]
    Nothing,
    /// A whole new route.
    Path,
    /// A way back to a waypoint that it has lost sight of.
    Rejoin,
    /// A way round those who hold their positions, or out of a place that the map's own search does not know.
    Detour,
    /// Its own lane beside its group's route.
    Spread,
    /// The game's points, put on the ground.
    Grounding,
}

/// How a member of a group finds its way.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Membership {
    /// Beside the group's route.
    #[default]
    Shared,
    /// By its own search, since it cannot join that route.
    Alone,
    /// By its own search, since the group's found no way.
    Stranded,
    /// Its lane has ended short of its slot. It goes on only if the way there is short.
    Finishing,
}

/// Without waypoints, it is the straight line to the goal.
#[derive(Default)]
pub struct Route {
    pub waypoints: Vec<Waypoint>,
    pub goal: Goal,
    /// The waypoint that the agent makes for.
    pub next: u32,
    /// How far the goal has gone since the route was found.
    pub moved: f32,
    pub need: Need,
    /// A quick search did not meet the need.
    pub is_long: bool,
    pub is_searching: bool,
    /// The game gave it, so it is repaired but never replaced.
    pub is_given: bool,
    pub membership: Membership,
    /// Ticks until a trapped agent tries again.
    pub retry: u8,
    /// How far along the next waypoint's gate the agent aims, in 255ths.
    pub lane: u8,
    /// Looks for which it still reckons with a queue, in the low four bits, and with oncoming traffic.
    pub traffic: u8,
}

impl Route {
    pub fn reserve_for(&mut self, source: &Self) -> Result {
        Ok(self.waypoints.try_reserve(source.waypoints.len().saturating_sub(self.waypoints.len()))?)
    }

    #[inline]
    pub fn copy_from(&mut self, source: &Self) {
        let mut waypoints = std::mem::take(&mut self.waypoints);
        waypoints.clone_from(&source.waypoints);
        *self = Self { waypoints, ..*source };
    }

    /// Keeps only the memory.
    pub fn reset(&mut self) {
        self.waypoints.clear();
        *self = Self { waypoints: std::mem::take(&mut self.waypoints), ..Self::default() };
    }

    /// Takes the place of any earlier request.
    pub fn ask(&mut self, body: &mut Body, need: Need) {
        (self.need, self.is_long, self.is_searching) = (need, false, false);
        body.flags = body.flags & !WANTS_ROUTE | if need == Need::Nothing { 0 } else { WANTS_ROUTE };
    }

    /// The formation whose search it shares.
    #[inline]
    pub fn group(&self) -> Option<u32> {
        self.goal.formation().filter(|_| self.membership == Membership::Shared)
    }

    /// Asks for a search of its own.
    pub fn leave_group(&mut self, body: &mut Body, membership: Membership) {
        self.membership = membership;
        self.clear(body);
        self.ask(body, Need::Path);
    }

    /// Whether any has been oncoming lately.
    #[inline]
    pub fn has_met_traffic(&self) -> bool {
        self.traffic >> 4 > 0
    }

    /// A trapped agent waits between its tries.
    pub fn may_search(&self, body: &Body) -> bool {
        !body.is(WANTS_ROUTE) && (!body.is(TRAPPED) || self.retry == 0)
    }

    /// Asks for a path, unless one is coming or the route is the game's own.
    pub fn ask_again(&mut self, body: &mut Body) {
        if self.need != Need::Path && body.is(TO_GOAL) && !self.is_given {
            self.ask(body, Need::Path);
        }
    }

    /// An agent on a link still needs the link's end.
    pub fn clear(&mut self, body: &mut Body) {
        self.waypoints.truncate(if body.is(ON_LINK) { self.next as usize + 1 } else { 0 });
        (self.moved, self.is_given) = (0.0, false);
        body.flags &= !(TRAPPED | ON_DETOUR);
        self.ask(body, Need::Nothing);
    }

    /// Replaces the waypoints up to and including one, or all of them, and starts on the new ones.
    pub fn splice(&mut self, through: Option<usize>, new: &[Waypoint]) -> Result {
        let end = through.map_or(usize::MAX, |index| index + 1).min(self.waypoints.len());
        self.waypoints.try_reserve(new.len().saturating_sub(end))?;
        self.waypoints.splice(..end, new.iter().copied());
        self.lane = 0;
        self.next = u32::from(self.waypoints.len() > 1 && self.waypoints[0].link == NO_ID);
        let mut after = None::<Waypoint>;
        for waypoint in self.waypoints.iter_mut().rev() {
            waypoint.rest = after.map_or(0.0, |after| after.rest + after.point.distance(waypoint.point));
            after = Some(*waypoint);
        }
        Ok(())
    }

    /// Ends the crossing of a link, if there is one.
    pub fn land(&mut self, body: &mut Body) {
        if body.is(ON_LINK) {
            body.put(self.ahead().first().map_or(body.point(), |end| end.point));
            body.flags &= !(ON_LINK | PLACED);
            body.intent = Vec2::ZERO;
            if !body.is(TO_GOAL) {
                self.clear(body);
            }
        }
    }

    /// The waypoints that are yet to be reached.
    #[inline]
    pub fn ahead(&self) -> &[Waypoint] {
        self.waypoints.get(self.next as usize..).unwrap_or_default()
    }
}
