//! Collide and slide: moves a convex shape through a world, keeping a skin width round it. A sweep inflates the shape
//! by half a skin and stops a whole one short, so a shape that slides along a surface never catches on its internal
//! edges. Every move is swept, depenetration too, so nothing tunnels through a wall.

use super::World;
use super::nearby::{Nearby, Visit};
use crate::NO_ID;
use crate::collision::CastOptions;
use crate::collision::bvh::Region;
use crate::collision::convex::{Convex, Impact};
use crate::geometry::{Aabb, max, min};
use glam::DVec3;

const MAX_SLIDES: usize = 5;
const MAX_PUSHES: usize = 4;

pub struct Mover<'a> {
    pub world: &'a World,
    /// Round the origin; a position moves it.
    pub shape: Convex<'a>,
    pub skin: f64,
    pub layers: u32,
    pub ignore: u32,
    /// Whether what it starts inside stops it even on the way out. It may still leave what it only touches.
    pub is_sticky: bool,
    /// One-way colliders block a character only as ground.
    pub ground: GroundRule,
    /// The collider that is carrying it, or [`NO_ID`]. That one and its other riders do not block it.
    pub carrier: u32,
    pub nearby: Option<&'a Nearby>,
}

/// Which surfaces are ground.
#[derive(Clone, Copy)]
pub struct GroundRule {
    pub up: DVec3,
    /// Of the steepest slope.
    pub min_cosine: f64,
}

impl GroundRule {
    /// For what is not a character, and finds one-way colliders solid.
    pub const NONE: Self = Self { up: DVec3::ZERO, min_cosine: f64::INFINITY };

    pub fn is_level(&self, normal: DVec3) -> bool {
        normal.dot(self.up) >= self.min_cosine
    }
}

/// What stopped a sweep.
#[derive(Clone, Copy)]
pub struct Blocker {
    /// Where the shape stops.
    pub position: DVec3,
    pub impact: Impact,
    pub id: u32,
    pub part: u32,
}

/// The least skin that the rounding of an f32 position cannot use up.
pub fn skin_at(position: DVec3, wanted: f64) -> f64 {
    max(wanted, position.abs().element_sum() * 4.0 * f64::from(f32::EPSILON))
}

/// Drops the rounding noise in a normal's z, so that a 2D mover stays exactly in its plane, where chains are.
fn in_plane(normal: DVec3, is_planar: bool) -> DVec3 {
    if is_planar && normal.z != 0.0 && normal.z.abs() < 1e-4 { normal.with_z(0.0).normalize() } else { normal }
}

fn any(_collider: u32) -> bool {
    true
}

/// Up to three surfaces that a motion must not go into; a fourth replaces the oldest.
#[derive(Clone, Copy, Default)]
pub struct ClipPlanes {
    normals: [DVec3; 3],
    count: usize,
}

impl ClipPlanes {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn add(&mut self, normal: DVec3) {
        self.normals[self.count % 3] = normal;
        self.count += 1;
    }

    /// The nearest motion that goes into none of them: itself, along one, along the crease of two, or none.
    pub fn clip(&self, motion: DVec3) -> DVec3 {
        let normals = &self.normals[..self.count.min(3)];
        let is_free = |clipped: &DVec3| normals.iter().all(|normal| clipped.dot(*normal) >= -1e-9 * motion.length());
        let along_one = normals
            .iter()
            .filter(|normal| motion.dot(**normal) < 0.0)
            .map(|normal| motion.reject_from_normalized(*normal));
        let creases = [(0, 1), (0, 2), (1, 2)]
            .into_iter()
            .filter_map(|(a, b)| normals.get(a)?.cross(*normals.get(b)?).try_normalize());
        let along_two = creases.map(|crease| motion.project_onto_normalized(crease));
        let longer = |a: DVec3, b: DVec3| if b.length_squared() > a.length_squared() { b } else { a };
        std::iter::once(motion)
            .chain(along_one)
            .find(is_free)
            .unwrap_or_else(|| along_two.filter(is_free).fold(DVec3::ZERO, longer))
    }
}

impl Mover<'_> {
    /// What stops the shape before it has made the whole move, if anything does.
    pub fn sweep(&self, from: DVec3, motion: DVec3) -> Option<Blocker> {
        self.sweep_ahead(from, motion, 0.0)
    }

    /// A sweep that looks past its end, and so keeps a whole skin from what it meets at a shallow angle too.
    pub fn sweep_ahead(&self, from: DVec3, motion: DVec3, ahead: f64) -> Option<Blocker> {
        let (direction, length) = motion.normalize_and_length();
        let (blocker, travel) = self.first_blocker(from, direction, length + ahead, any)?;
        (travel <= length).then_some(blocker)
    }

    /// The first of some colliders that the shape meets, however near the end of the move.
    pub fn first_among(&self, from: DVec3, motion: DVec3, is_wanted: &dyn Fn(u32) -> bool) -> Option<Blocker> {
        let (direction, length) = motion.normalize_and_length();
        self.first_blocker(from, direction, length, is_wanted).map(|(blocker, _)| blocker)
    }

    /// Like [`Mover::sweep`], but it stops exactly a skin from an edge or a curve too, where that stops sooner.
    pub fn settle(&self, from: DVec3, motion: DVec3) -> Option<Blocker> {
        let (direction, length) = motion.normalize_and_length();
        let (blocker, mut travel) = self.first_blocker(from, direction, length, any)?;
        if !blocker.impact.started_inside && blocker.impact.normal.dot(direction) > -0.999 {
            let (own, mut exact) = (self.inflated(from, self.skin), blocker.impact.travel);
            self.search(&own, Some(direction), exact as f32, &mut |piece, names| {
                if names == [blocker.id, blocker.part]
                    && let Some(impact) = own.time_of_impact(direction, piece, exact as f32)
                {
                    exact = impact.travel;
                }
                exact as f32
            });
            travel = max(travel, exact);
        }
        (travel <= length).then_some(Blocker { position: from + direction * travel, ..blocker })
    }

    /// Whether a collider blocks the shape, which is at a position, where they meet.
    fn is_blocked_by(&self, id: u32, position: DVec3, &Impact { point, normal, .. }: &Impact) -> bool {
        if self.carrier != NO_ID && (id == self.carrier || self.world.ground_of(id) == self.carrier) {
            return false;
        }
        let is_character = self.ground.min_cosine.is_finite();
        if !is_character || !self.world.get(id).is_some_and(|collider| collider.is_one_way) {
            return true;
        }
        let gap = (position + self.shape.core.support(-normal) - point).dot(normal) - self.shape.radius;
        self.ground.is_level(normal) && gap > 0.0
    }

    fn inflated(&self, position: DVec3, margin: f64) -> Convex<'_> {
        Convex { radius: self.shape.radius + margin, ..self.shape.moved(position) }
    }

    /// Visits at least the pieces that are within a limit of the shape or, given a direction, that it meets so soon.
    #[inline]
    fn search(&self, own: &Convex, direction: Option<DVec3>, limit: f32, visit: &mut Visit) {
        let region = Region::new(own.bounds(), direction.map(|direction| direction.as_vec3()), self.layers);
        match self.nearby {
            Some(nearby) if nearby.covers(&region.reach(limit)) => {
                nearby.search(|limit| region.reach(limit), limit, visit)
            }
            _ => self.search_world(&region, limit, visit),
        }
    }

    fn search_world(&self, region: &Region, mut limit: f32, visit: &mut Visit) {
        self.world.search(region, limit, self.ignore, &CastOptions::CLOSEST, |id, other, _| {
            other.pieces(region, limit, &mut |piece, part| {
                limit = visit(piece, [id, part]);
                limit
            });
            limit
        });
    }

    /// Gathers the pieces in a box, for sweeps that stay inside it.
    pub fn gather(&self, bounds: Aabb, nearby: &mut Nearby) {
        nearby.gather(bounds, |visit| self.search_world(&Region::new(bounds, None, self.layers), 0.0, visit));
    }

    /// The first blocker, which may be a little past the length, and the travel to a skin from its tangent plane.
    fn first_blocker(
        &self,
        from: DVec3,
        direction: DVec3,
        length: f64,
        is_wanted: impl Fn(u32) -> bool,
    ) -> Option<(Blocker, f64)> {
        if length == 0.0 {
            return None;
        }
        let own = self.inflated(from, 0.5 * self.skin);
        // What is already too close may be passed, if that can cost no more than a tenth of the skin.
        let grazing = min(1e-3, 0.1 * self.skin / length);
        let is_sunk = |impact: &Impact| (impact.point - from).dot(impact.normal) + self.shape.radius > 0.5 * self.skin;
        let is_in_the_way = |impact: &Impact| {
            !impact.started_inside || -impact.normal.dot(direction) > grazing || self.is_sticky && is_sunk(impact)
        };
        let (mut best, mut rank) = (None, ((length + self.skin) as f32, [NO_ID; 2]));
        self.search(&own, Some(direction), rank.0, &mut |piece, names| {
            if is_wanted(names[0])
                && let Some(impact) = own.time_of_impact(direction, piece, rank.0)
                && (impact.travel as f32, names) <= rank
                && is_in_the_way(&impact)
                && self.is_blocked_by(names[0], from, &impact)
            {
                (best, rank) = (Some(impact), (impact.travel as f32, names));
            }
            rank.0
        });
        let (mut impact, [id, part]) = (best?, rank.1);
        impact.normal = in_plane(impact.normal, from.z == 0.0 && direction.z == 0.0);
        let travel = max(impact.travel - 0.5 * self.skin / max(-impact.normal.dot(direction), 1e-9), 0.0);
        Some((Blocker { position: from + direction * travel, impact, id, part }, travel))
    }

    /// Where a sweep ends.
    pub fn advance(&self, from: DVec3, motion: DVec3) -> DVec3 {
        self.sweep(from, motion).map_or(from + motion, |blocker| blocker.position)
    }

    /// Moves, gliding along what it meets. `wall` gives the normal to glide along, or none to stop there.
    pub fn slide(
        &self,
        mut position: DVec3,
        mut motion: DVec3,
        wall: &mut dyn FnMut(&Blocker) -> Option<DVec3>,
    ) -> DVec3 {
        let (mut walls, wish) = (ClipPlanes::default(), motion);
        for _ in 0..MAX_SLIDES {
            let Some(blocker) = self.sweep(position, motion) else { return position + motion };
            let Some(normal) = wall(&blocker) else { return blocker.position };
            let left = motion - (blocker.position - position);
            walls.add(if left.dot(normal) < -1e-9 * left.length() { normal } else { blocker.impact.normal });
            (position, motion) = (blocker.position, walls.clip(left));
            if motion.dot(wish) <= 1e-12 * wish.length_squared() {
                break;
            }
        }
        position
    }

    /// Whatever is nearest within a reach, or deepest, and the gap to it.
    pub fn nearest(&self, position: DVec3, reach: f64) -> Option<(Blocker, f64)> {
        let (own, mut nearest, mut rank) = (self.shape.moved(position), None, (reach as f32, [NO_ID; 2]));
        self.search(&own, None, rank.0, &mut |piece, names @ [id, part]| {
            if !own.stays_clear(piece, DVec3::ZERO, max(rank.0, 0.0).into()) {
                let gap = own.gap(piece);
                let (point, normal) = (gap.on_second(), -in_plane(gap.normal, position.z == 0.0));
                let impact = Impact { travel: 0.0, point, normal, started_inside: gap.distance <= 0.0 };
                if (gap.distance as f32, names) <= rank && self.is_blocked_by(id, position, &impact) {
                    (nearest, rank) =
                        (Some((Blocker { position, impact, id, part }, gap.distance)), (gap.distance as f32, names));
                }
            }
            max(rank.0, 0.0)
        });
        nearest
    }

    /// Pushes the shape out of whatever has come within its skin.
    pub fn depenetrate(&self, mut position: DVec3) -> DVec3 {
        for _ in 0..MAX_PUSHES {
            let Some((nearest, gap)) = self.nearest(position, 0.75 * self.skin) else { break };
            let push = nearest.impact.normal * (self.skin - gap);
            position = self.slide(position, push, &mut |blocker| Some(blocker.impact.normal));
        }
        position
    }
}
