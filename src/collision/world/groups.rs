//! Groups of colliders, such as a fighter's limbs and weapon, which a query can ignore as one. Ids are below 2³¹, so
//! the top bit is free to say that what is ignored is a group.

use super::World;
use crate::error::{check_items, check_length};
use crate::{NO_ID, Result};

pub(super) const GROUP: u32 = 1 << 31;
/// The highest number of a group.
pub const MAX_GROUP: u32 = (NO_ID ^ GROUP) - 1;

/// Stands for every collider of a group, wherever a collider to ignore is taken.
pub const fn whole_group(group: u32) -> u32 {
    GROUP | group
}

impl World {
    /// Puts each collider in a group, or with 0 in none. A character passes through the colliders of its own group.
    pub fn set_groups(&mut self, ids: &[u32], groups: &[u32]) -> Result {
        check_length("groups", groups.len(), ids.len())?;
        check_items("groups", groups, |group| (*group > MAX_GROUP).then_some("is past 2,147,483,646"))?;
        self.change(ids, |index, entry| entry.group = groups[index])
    }

    /// The group of a live collider, which is 0 for none.
    pub fn group(&self, id: u32) -> Option<u32> {
        self.entry(id).map(|entry| entry.group)
    }

    /// What a collider ignores as it moves.
    pub(super) fn own_parts(&self, id: u32) -> u32 {
        self.group(id).filter(|group| *group != 0).map_or(id, whole_group)
    }
}
