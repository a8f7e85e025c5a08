//! One move of a character. On the ground it keeps its horizontal displacement and follows the surface in strides,
//! which are halved where the ground breaks, so a long move ends where many short ones would. In the air it moves and
//! slides in three passes: up, across and down.

use super::ground::Ground;
use super::{Character, CharacterMove};
use crate::NO_ID;
use crate::collision::world::slide::{Blocker, ClipPlanes, skin_at};
use crate::collision::{CastOptions, Hit, Ray};
use crate::geometry::{Aabb, max, min, narrow};
use glam::{DVec3, Vec3};

/// In skins: ground that is no farther below is stood on.
const CONTACT: f64 = 2.0;
/// In skins: what is nearer has intruded, since sweeps keep half a skin.
pub const INTRUSION: f64 = 0.45;
/// In skins: a stride that is no longer is not halved.
const SHORTEST_STRIDE: f64 = 2.0;
/// In skins: how far a sweep down a steep slope may go before it meets ground that is nearly as steep, and as near.
const FOOT_SEARCH: f64 = 200.0;
/// In skins. Without it, short moves zigzag into a shallow corner, meeting its walls in turn.
const LOOK_AHEAD: f64 = 10.0;
/// A very long move takes longer strides, and what is left after this many tries goes through the air.
const MAX_STRIDES: usize = 512;
const MAX_SWEEPS: usize = 8;

/// Where a move across ends.
struct Crossing {
    position: DVec3,
    /// The last that it met.
    wall: Option<Blocker>,
    /// The height of the last step that it was lifted over.
    step: Option<f64>,
}

/// Where a move down ends.
struct Descent {
    position: DVec3,
    ground: Option<Ground>,
    /// What it came down on first, if that was too steep.
    steep: Option<Blocker>,
}

impl Character<'_> {
    /// A box that nearly all the sweeps of a move stay in.
    pub(super) fn surroundings(&self, start: DVec3, displacement: DVec3) -> Aabb {
        let (own, up, length) = (self.mover.shape.bounds(), self.up(), displacement.length());
        let across = self.horizontal(displacement).normalize_or_zero();
        let depth = self.snap_distance + self.reach(across) + self.reach(-across) + length;
        let ends = [displacement, up * self.step_height, up * -depth].map(|offset| (start + offset).as_vec3());
        let path = Aabb::from_points(ends).grown((length + (LOOK_AHEAD + 3.0) * self.mover.skin) as f32);
        Aabb::new(path.min + own.min, path.max + own.max)
    }

    pub(super) fn walk(&self, start: DVec3, displacement: DVec3) -> CharacterMove {
        let (mover, up) = (&self.mover, self.up());
        let (mut position, mut ground) = self.stand(start);
        // Rising ground has already done that much of a rise, which then is no jump.
        let (wanted, lifted) = (displacement.dot(up), max((position - start).dot(up), 0.0));
        let rise = if wanted > 0.0 { max(wanted - lifted, 0.0) } else { wanted };
        let rounding = skin_at(start, 1e-6 * displacement.length());
        let is_jump = rise > if ground.is_some() { rounding } else { 0.0 };
        let (mut flags, mut wall, mut across) = (0, None, self.horizontal(displacement));
        if let Some(ground) = &ground {
            self.touches.add(&ground.contact, CharacterMove::GROUNDED);
        }
        if is_jump {
            ground = None;
            position = mover.slide(position, up * rise, &mut |blocker| {
                let is_ceiling = blocker.impact.normal.dot(up) < -0.1;
                flags |= CharacterMove::HIT_CEILING * u32::from(is_ceiling);
                self.touches
                    .add(blocker, if is_ceiling { CharacterMove::HIT_CEILING } else { CharacterMove::HIT_WALL });
                Some(blocker.impact.normal)
            });
        }
        if let Some(support) = ground {
            (position, ground) = self.follow_ground(support, &mut across, &mut wall);
        }
        if across != DVec3::ZERO {
            let crossing = self.cross(position, across, up, false, None);
            (position, wall, ground) = (crossing.position, crossing.wall.or(wall), None);
        }
        if ground.is_none() && !is_jump {
            Descent { position, ground, .. } = self.descend(position, max(-rise, 0.0));
            if ground.is_none()
                && let Some(contact) = self.contact_below(position)
            {
                ground = self.ground_at(&contact);
                if ground.is_none() {
                    flags |= CharacterMove::ON_STEEP;
                    self.touches.add(&contact, CharacterMove::ON_STEEP);
                }
            }
            position = ground.map_or(position, |ground| ground.contact.position);
        }
        if let Some(ground) = &ground {
            self.touches.end_on(&ground.contact);
        }
        CharacterMove {
            position: narrow(position),
            flags: flags
                + CharacterMove::GROUNDED * u32::from(ground.is_some())
                + CharacterMove::HIT_WALL * u32::from(wall.is_some()),
            ground_normal: ground.map_or(Vec3::ZERO, |ground| narrow(ground.normal)),
            ground: ground.map_or(NO_ID, |ground| ground.contact.id),
            wall_normal: wall.map_or(Vec3::ZERO, |blocker| narrow(blocker.impact.normal)),
            wall: wall.map_or(NO_ID, |blocker| blocker.id),
        }
    }

    /// Frees the character from whatever has come into it, and finds its ground.
    fn stand(&self, mut position: DVec3) -> (DVec3, Option<Ground>) {
        let mover = &self.mover;
        let mut nearest = mover.nearest(position, (1.0 + CONTACT) * mover.skin);
        if nearest.is_some_and(|(_, gap)| gap < INTRUSION * mover.skin) {
            if let Some((intruder, _)) = nearest.filter(|(intruder, _)| !self.is_level(intruder.impact.normal)) {
                self.touches.add(&intruder, CharacterMove::HIT_WALL);
            }
            position = mover.depenetrate(self.lift_out_of_ground(position));
            nearest = mover.nearest(position, (1.0 + CONTACT) * mover.skin);
        }
        let Some((nearest, gap)) = nearest else { return (position, None) };
        let touched = || (gap <= 1.1 * mover.skin).then(|| self.as_ground(&nearest)).flatten();
        let ground = if self.is_level(nearest.impact.normal) {
            touched().or_else(|| self.ground_below(position))
        } else {
            self.ground_below(position).or_else(touched)
        };
        let Some(ground) = ground else { return (position, None) };
        let lifted = self.restore_skin(ground);
        (
            if lifted.contact.position == ground.contact.position { position } else { lifted.contact.position },
            Some(lifted),
        )
    }

    /// Lifts the character to a whole skin from ground that it has come nearer to.
    fn restore_skin(&self, mut ground: Ground) -> Ground {
        let (mover, up, position) = (&self.mover, self.up(), ground.contact.position);
        if let Some(normal) = ground.slope {
            let lack = mover.skin + self.reach(-normal) - (position - ground.contact.impact.point).dot(normal);
            if lack > skin_at(position, 1e-4 * mover.skin) {
                ground.contact.position = mover.advance(position, up * min(lack / normal.dot(up), mover.skin));
            }
        }
        ground
    }

    /// Lifts a character whose lower half is sunk in the ground. The triangles of a mesh would each push it aside.
    fn lift_out_of_ground(&self, position: DVec3) -> DVec3 {
        let (mover, up) = (&self.mover, self.up());
        let middle = position + mover.shape.bounds().center().as_dvec3() + up * mover.skin;
        let depth = middle.dot(up) - self.sole(position);
        let max_distance = (depth - mover.skin - mover.shape.radius) as f32;
        let ray = Ray { max_distance, layers: mover.layers, ..Ray::new(middle.as_vec3(), -up.as_vec3()) };
        let hit = mover.world.raycast_one(&ray, mover.ignore, &CastOptions::default());
        let is_floor = hit.flags & Hit::STARTED_INSIDE == 0 && self.is_level(hit.normal.into());
        let is_floor = is_floor && mover.world.get(hit.id).is_some_and(|floor| !floor.is_one_way);
        if is_floor { position + up * (depth - f64::from(hit.distance)) } else { position }
    }

    fn ground_below(&self, position: DVec3) -> Option<Ground> {
        self.ground_at(&self.contact_below(position)?)
    }

    /// What it all but rests on.
    fn contact_below(&self, position: DVec3) -> Option<Blocker> {
        let (mover, up) = (&self.mover, self.up());
        // A sweep's half skin meets a steep contact this far below where a whole skin rests on it.
        let depth = (mover.shape.radius * mover.skin).sqrt() + 8.0 * mover.skin;
        let contact = mover.settle(position, up * -depth)?;
        ((position - contact.position).dot(up) <= CONTACT * mover.skin).then_some(contact)
    }

    /// The ground at a contact, or right beside it: at the foot of a steep slope, the slope may be met first.
    fn ground_at(&self, contact: &Blocker) -> Option<Ground> {
        let (mover, up) = (&self.mover, self.up());
        self.as_ground(contact).or_else(|| {
            let downhill = (-up).reject_from_normalized(contact.impact.normal).normalize_or_zero();
            let floor = mover.sweep(contact.position, downhill * (FOOT_SEARCH * mover.skin))?;
            self.as_ground(&floor).filter(|_| floor.position.distance(contact.position) <= mover.skin)
        })
    }

    /// Walks until the ground or the move ends, and leaves the rest of the move in `across`.
    fn follow_ground(
        &self,
        mut ground: Ground,
        across: &mut DVec3,
        wall: &mut Option<Blocker>,
    ) -> (DVec3, Option<Ground>) {
        let ((direction, mut left), skin) = (across.normalize_and_length(), self.mover.skin);
        let width = self.reach(direction) + self.reach(-direction);
        let longest = max(max(0.25 * width, SHORTEST_STRIDE * skin), 4.0 * left / MAX_STRIDES as f64);
        let (mut length, lowest) = (longest, ground.contact.position.dot(self.up()) - CONTACT * skin);
        let (snaps, mut may_step, mut too_steep, mut tries) = (self.snap_distance > 0.0, true, None, 0);
        let mut mark = self.touches.mark();
        while left > 0.0 && tries < MAX_STRIDES {
            self.touches.rewind(mark);
            (length, tries) = (min(length, left), tries + 1);
            let (from, is_shortest) = (ground.contact.position, length <= SHORTEST_STRIDE * skin);
            let slope = ground.slope.filter(|slope| snaps || slope.dot(direction) < 0.0).unwrap_or(self.up());
            let crossing = self.cross(from, direction * length, slope, may_step, too_steep);
            let fall = max(self.sole(crossing.position) - self.sole(from), 0.0) + self.snap_distance + length + width;
            let (crossed, descent) = (self.touches.mark(), self.descend(crossing.position, fall));
            // That only looks for ground, perhaps far below.
            self.touches.rewind(crossed);
            let landing = descent.ground.filter(|landing| {
                self.follows(&ground, &crossing, landing, is_shortest)
                    && (snaps || landing.contact.position.dot(self.up()) >= lowest)
            });
            // Ground that curves past the steepest slope does so below the stride, where no sweep across meets it.
            let uphill = descent.steep.filter(|steep| {
                let (stride, rise) =
                    (self.horizontal(crossing.position - from), (steep.position - from).dot(self.up()));
                let is_against = steep.impact.normal.dot(stride) < -0.01 * stride.length() && rise > -CONTACT * skin;
                landing.is_none() && (is_against || rise > 0.0)
            });
            if landing.is_none() && !is_shortest {
                length *= 0.5;
                continue;
            }
            if landing.is_none() && crossing.step.is_some() {
                may_step = false;
                continue;
            }
            if uphill.is_some() && too_steep.is_none() {
                too_steep = uphill;
                continue;
            }
            (*wall, left) = (crossing.wall.or(*wall), left - length);
            let Some(landing) = landing.or(uphill.and(Some(ground))) else {
                *across = direction * left;
                return (crossing.position, None);
            };
            self.touches.add(&landing.contact, CharacterMove::GROUNDED);
            mark = self.touches.mark();
            if landing.contact.position.distance(from) <= 1e-6 * length {
                left = 0.0;
            }
            (ground, length, may_step, too_steep) = (landing, min(2.0 * length, longest), true, None);
        }
        *across = direction * left;
        let ground = self.restore_skin(ground);
        (ground.contact.position, Some(ground))
    }

    /// Whether one step at most lies between the ground before a stride and the ground after it.
    fn follows(&self, before: &Ground, crossing: &Crossing, landing: &Ground, is_shortest: bool) -> bool {
        let (up, from) = (self.up(), before.contact);
        let Blocker { position, impact, .. } = landing.contact;
        // It may slip a little off a steep slope beside it, but not be carried down one.
        let stride = self.horizontal(crossing.position - from.position).length();
        if self.horizontal(position - crossing.position).length() > 0.5 * stride + 0.01 * self.mover.skin {
            return false;
        }
        let offset = impact.point - from.impact.point;
        let (rise, over_slope) = (offset.dot(up), offset.dot(landing.normal) / landing.normal.dot(up));
        let (highest, deepest) = (self.step_height + self.tolerance(), -self.snap_distance - self.tolerance());
        let is_reached = if is_shortest {
            max(rise, over_slope) >= deepest || (position - from.position).dot(up) >= -CONTACT * self.mover.skin
        } else {
            (deepest..=highest).contains(&rise) || over_slope.abs() <= self.tolerance()
        };
        // While it was lifted over one step, it may have passed over a higher one.
        let is_climbed = crossing.step.is_none_or(|height| {
            let sole = self.sole(from.position);
            impact.point.dot(up) <= height + self.tolerance()
                || self.is_slope(&landing.contact, sole)
                || self.as_step(&landing.contact, sole, self.step_height).is_some()
        });
        is_reached && is_climbed
    }

    /// Moves across, along a slope and up those that it meets, and slides along everything that it cannot climb.
    /// `wall` is one that it is already known to touch.
    fn cross(&self, from: DVec3, across: DVec3, mut slope: DVec3, may_step: bool, wall: Option<Blocker>) -> Crossing {
        let (mover, up) = (&self.mover, self.up());
        let mut crossing = Crossing { position: from, wall, step: None };
        let (mut walls, mut left) = (ClipPlanes::default(), across);
        // Without an up, the slope is zero too.
        let cosine = |slope: DVec3| max(slope.dot(up), self.mover.ground.min_cosine);
        // A wall runs where its blocker meets the slope, so that a steep one cannot be climbed.
        let facing = |normal: DVec3, slope: DVec3| (normal - slope * (normal.dot(up) / cosine(slope))).try_normalize();
        wall.and_then(|wall| facing(wall.impact.normal, slope)).into_iter().for_each(|facing| walls.add(facing));
        wall.iter().for_each(|wall| self.touches.add(wall, CharacterMove::HIT_WALL));
        for _ in 0..MAX_SWEEPS {
            let level = walls.clip(left);
            if level.dot(left) <= 1e-12 * across.length_squared() {
                break;
            }
            let motion = level - up * (level.dot(slope) / cosine(slope));
            let Some(blocker) = mover.sweep_ahead(crossing.position, motion, LOOK_AHEAD * mover.skin) else {
                crossing.position += motion;
                break;
            };
            left *= 1.0 - blocker.position.distance(crossing.position) / motion.length();
            crossing.position = blocker.position;
            let (normal, sole) = (blocker.impact.normal, min(self.sole(from), self.sole(blocker.position)));
            if self.is_slope(&blocker, sole) {
                slope = normal;
                continue;
            }
            if may_step && let Some(step) = self.as_step(&blocker, sole, self.step_height) {
                // The least lift fits under a lintel. A flat foot needs more where the step's top slopes.
                let height = if crossing.step.is_some() { step.limit } else { step.height };
                let lifted = mover.advance(blocker.position, up * max(height - self.sole(blocker.position), 0.0));
                if (lifted - blocker.position).dot(up) > 0.01 * mover.skin {
                    (crossing.position, crossing.step, slope) = (lifted, Some(step.height), up);
                    continue;
                }
            }
            crossing.wall = Some(blocker);
            self.touches.add(&blocker, CharacterMove::HIT_WALL);
            let Some(facing) = facing(normal, slope) else { break };
            walls.add(facing);
        }
        crossing
    }

    /// Moves down, and slides down steep slopes, until it is on the ground.
    fn descend(&self, from: DVec3, depth: f64) -> Descent {
        let (mover, up) = (&self.mover, self.up());
        let Some(first) = mover.settle(from, up * -depth) else {
            return Descent { position: from - up * depth, ground: None, steep: None };
        };
        let mut ground = self.as_ground(&first);
        if ground.is_some() {
            return Descent { position: first.position, ground, steep: None };
        }
        self.touches.add(&first, CharacterMove::ON_STEEP);
        let (left, mut last, mut slopes) = (depth - (from - first.position).dot(up), first, 0);
        let position = mover.slide(first.position, up * -left, &mut |blocker| {
            let is_first = slopes == 0 && (blocker.id, blocker.part) == (first.id, first.part);
            (ground, last, slopes) = (if is_first { None } else { self.as_ground(blocker) }, *blocker, slopes + 1);
            if ground.is_none() {
                self.touches.add(blocker, CharacterMove::ON_STEEP);
            }
            ground.is_none().then_some(blocker.impact.normal)
        });
        // Steep slopes that hold it between them are ground, or it could never jump out.
        let is_wedged = slopes > 1 && (from - position).dot(up) < 1e-3 * depth;
        let wedge = is_wedged.then_some(Ground { contact: Blocker { position, ..last }, normal: up, slope: None });
        Descent { position, ground: ground.or(wedge), steep: Some(first) }
    }
}
