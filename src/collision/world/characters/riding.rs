//! Riding platforms. The world notes where each rider's ground was, and before the next move carries the rider as far as
//! the point under its feet has gone since.

use super::{CharacterOptions, CharacterTouch};
use crate::collision::Placement;
use crate::collision::frame::Frame;
use crate::collision::shape::placed::Placed;
use crate::collision::world::World;
use crate::collision::world::ids::Ids;
use crate::collision::world::slide::{GroundRule, Mover};
use crate::geometry::{is_in_range, narrow};
use crate::{NO_ID, Result};
use glam::{DVec3, Quat, Vec3};

/// In skins: a character that is farther from where its ground was has been put somewhere else.
const MAX_GAP: f64 = 3.0;

/// What a character last stood on, and where that was.
#[derive(Clone, Copy, Debug)]
pub struct Footing {
    pub character: u32,
    pub ground: u32,
    pub placement: Placement,
    /// The ride that began the move under way.
    ride: (Vec3, Quat),
}

impl Footing {
    pub fn new(character: u32, ground: u32, placement: Placement) -> Self {
        Self { character, ground, placement, ride: (Vec3::ZERO, Quat::IDENTITY) }
    }

    pub fn is_live(&self, world: &World) -> bool {
        world.get(self.character).and(world.get(self.ground)).is_some()
    }

    /// Where a character is, or would be, in a sorted list.
    pub(super) fn find(list: &[Self], character: u32) -> std::result::Result<usize, usize> {
        list.binary_search_by_key(&character, |footing| footing.character)
    }

    /// Makes room for more characters, at the cost of removed ones if it can.
    pub(super) fn reserve(list: &mut Vec<Self>, ids: &Ids, characters: &[u32]) -> Result {
        let count = characters.iter().filter(|id| Self::find(list, **id).is_err()).count();
        if list.capacity() - list.len() >= count {
            return Ok(());
        }
        list.retain(|footing| ids.place(footing.character).is_some());
        Ok(list.try_reserve(count + list.len())?)
    }
}

/// How far a point has gone with a collider that has changed its place.
pub(super) fn motion_of(point: DVec3, before: &Placement, now: &Placement) -> DVec3 {
    let (old, new) = (Frame::new(before), Frame::new(now));
    new.axes * old.along_axes(point - old.origin) + new.origin - point
}

/// Where a ride ends. Ground that goes along, such as the next wagon, is a step in the straight way of a ride that rises
/// or falls, but not in the way over the top.
fn carry(mover: &Mover, start: DVec3, motion: DVec3) -> DVec3 {
    let rise = motion.dot(mover.ground.up);
    let first = if rise > 0.0 { mover.ground.up * rise } else { motion - mover.ground.up * rise };
    let is_clear = |from, leg| mover.sweep(from, leg).is_none();
    if is_clear(start, motion) || is_clear(start, first) && is_clear(start + first, motion - first) {
        return start + motion;
    }
    mover.slide(start, motion, &mut |blocker| Some(blocker.impact.normal))
}

impl World {
    fn footing_of(&self, character: u32) -> std::result::Result<usize, usize> {
        Footing::find(&self.footings, character)
    }

    pub(in crate::collision::world) fn ground_of(&self, character: u32) -> u32 {
        self.footing_of(character).map_or(NO_ID, |index| self.footings[index].ground)
    }

    /// Carries a character along with its ground. What stands still stops it.
    pub(super) fn ride(&mut self, id: u32, options: &CharacterOptions, rule: GroundRule) -> Result {
        let Ok(index) = self.footing_of(id) else { return Ok(()) };
        let (Footing { ground, placement: before, .. }, body) = (self.footings[index], &self.live(0, id)?.body);
        let Some(platform) = self.get(ground).map(|collider| &collider.body).filter(|body| body.placement != before)
        else {
            return Ok(());
        };
        let (now, mover) =
            (platform.placement, Mover { carrier: ground, ..self.character_mover(id, body, options, rule) });
        let (old, start) = (Frame::new(&before), body.placement.position.as_dvec3());
        let support = Placed::new(body).gap(&Placed::in_frame(&platform.shape, old), (MAX_GAP * mover.skin) as f32);
        let Some((support, _)) = support else { return Ok(()) };

        let down = -rule.up;
        let feet = start + down * (support.on_first - start).dot(down);
        let motion = motion_of(feet, &before, &now);
        let end = narrow(carry(&mover, start, motion));
        let turn = (now.rotation.as_dquat() * before.rotation.as_dquat().conjugate()).normalize().as_quat();
        self.footings[index] = Footing { placement: now, ride: (narrow(motion), turn), ..self.footings[index] };
        if is_in_range(end) {
            self.move_to(&[id], &[end], None)?;
        }
        // Ground that has tilted may have come up round another part of the foot.
        self.keep_above(&Footing::new(id, ground, before), start, options, rule)
    }

    /// Writes a character's ride into its touches, and notes its new ground, which may be [`NO_ID`].
    pub(super) fn end_ride(&mut self, id: u32, ground: u32, touches: &mut [CharacterTouch]) {
        let placement = self.get(ground).map_or(Placement::default(), |collider| collider.body.placement);
        match self.footing_of(id) {
            Ok(index) => {
                let last = std::mem::replace(&mut self.footings[index], Footing::new(id, ground, placement));
                let ridden = touches.iter_mut().filter(|touch| touch.collider == last.ground);
                ridden.for_each(|touch| (touch.carried, touch.turn) = last.ride);
            }
            Err(index) if ground != NO_ID => self.footings.insert(index, Footing::new(id, ground, placement)),
            Err(_) => {}
        }
    }
}
