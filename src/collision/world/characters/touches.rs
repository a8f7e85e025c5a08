//! The list of what characters touched in their moves.

use super::CharacterMove;
use crate::collision::world::slide::Blocker;
use crate::geometry::narrow;
use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3};
use std::cell::RefCell;

/// Something that a character touched in a move.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct CharacterTouch {
    /// The character.
    pub character: u32,
    /// What it touched.
    pub collider: u32,
    /// The triangle of a mesh or heightfield, the part of a compound, or [`NO_ID`](crate::NO_ID).
    pub triangle: u32,
    /// What that was to it: one of the flags of a [`CharacterMove`].
    pub flags: u32,
    /// On the collider.
    pub point: Vec3,
    /// Out of the collider.
    pub normal: Vec3,
    /// How far this collider carried it, if it rode it. Over the frame's time, that is the ground's velocity.
    pub carried: Vec3,
    /// How the collider turned meanwhile, in world space.
    pub turn: Quat,
}

impl CharacterTouch {
    /// The most that are kept of one move. The ground that it ends on is always among them.
    pub const MAX_PER_MOVE: usize = 32;
}

/// Appends one move's touches to a list that has room for them.
pub struct Touches<'a> {
    list: RefCell<&'a mut Vec<CharacterTouch>>,
    first: usize,
    character: u32,
}

impl<'a> Touches<'a> {
    pub fn new(list: &'a mut Vec<CharacterTouch>, character: u32) -> Self {
        Self { first: list.len(), list: RefCell::new(list), character }
    }

    /// Where the list ends, to take back what follows.
    pub fn mark(&self) -> usize {
        self.list.borrow().len()
    }

    pub fn rewind(&self, mark: usize) {
        self.list.borrow_mut().truncate(mark);
    }

    fn find(&self, blocker: &Blocker, flags: u32) -> Option<usize> {
        let is_same =
            |touch: &CharacterTouch| (touch.collider, touch.triangle, touch.flags) == (blocker.id, blocker.part, flags);
        self.list.borrow()[self.first..].iter().position(is_same).map(|index| self.first + index)
    }

    pub fn add(&self, blocker: &Blocker, flags: u32) {
        if self.mark() - self.first < CharacterTouch::MAX_PER_MOVE - 1 && self.find(blocker, flags).is_none() {
            self.push(blocker, flags);
        }
    }

    /// Puts the ground that the move ends on last.
    pub fn end_on(&self, ground: &Blocker) {
        if let Some(index) = self.find(ground, CharacterMove::GROUNDED) {
            self.list.borrow_mut().remove(index);
        }
        self.push(ground, CharacterMove::GROUNDED);
    }

    fn push(&self, &Blocker { id, part, impact, .. }: &Blocker, flags: u32) {
        let (point, normal) = (narrow(impact.point), narrow(impact.normal));
        let (character, carried, turn) = (self.character, Vec3::ZERO, Quat::IDENTITY);
        self.list.borrow_mut().push(CharacterTouch {
            character,
            collider: id,
            triangle: part,
            flags,
            point,
            normal,
            carried,
            turn,
        });
    }
}
