//! Adding, changing, moving and removing colliders. Each call checks everything and reserves its memory first.

use super::ids::Ids;
use super::{Collider, Entry, STATIC, World};
use crate::batch::{Output, Strided};
use crate::collision::Placement;
use crate::error::{check_items, check_length};
use crate::geometry::check_vectors;
use crate::{Error, Result, pages};
use glam::{Quat, Vec3};

/// Each live id's index, and its item among the static colliders or, with a `side` of 0, the moving ones.
#[inline]
fn items_on<'a>(side: u32, places: &'a Ids, ids: &'a [u32]) -> impl Iterator<Item = (usize, usize)> + Clone + 'a {
    let items = ids.iter().map(move |id| (places.live_place(*id) ^ side) as usize);
    items.enumerate().filter(|(_, item)| *item < STATIC as usize)
}

impl World {
    /// Adds one collider, and returns its id.
    pub fn add_one(&mut self, collider: Collider) -> Result<u32> {
        let mut id = [0];
        self.add(&[collider], &mut id).map(|()| id[0])
    }

    /// Adds colliders and writes their ids. The same calls give the same ids everywhere; a new world counts from 0.
    pub fn add(&mut self, colliders: &[Collider], ids: &mut (impl Output<u32> + ?Sized)) -> Result {
        let ids = ids.room_for("ids", colliders.len())?;
        self.ids.reserve("colliders", colliders.len())?;
        check_items("colliders", colliders, |collider| collider.body.fault())?;
        let static_count = colliders.iter().filter(|collider| collider.is_static).count();
        let leaves =
            |is_static| colliders.iter().filter(move |collider| collider.is_static == is_static).map(Collider::leaf);
        let (moving_before, moving_count) = (self.moving.entries.len(), colliders.len() - static_count);
        pages::reserve(&mut self.moving.entries, moving_count)?;
        if static_count > 0 {
            self.fixed.open(std::iter::empty(), static_count)?;
        }
        self.moving.index.extend(&mut leaves(false), moving_count)?;
        if static_count > 0
            && let Err(error) = self.fixed.writable().0.index.extend(&mut leaves(true), static_count)
        {
            (moving_before..moving_before + moving_count).rev().for_each(|item| self.moving.index.swap_remove(item));
            return Err(error);
        }
        for (collider, out) in colliders.iter().zip(ids) {
            let place = if collider.is_static { STATIC as usize + self.fixed.len() } else { self.moving.entries.len() };
            let entry = Entry { id: self.ids.issue(place as u32), group: 0, collider: collider.clone() };
            out.set(entry.id);
            self.may_have_lifts |= collider.is_lift();
            entry.count_in(&self.fixed_sum, true);
            if collider.is_static { self.fixed.push(entry) } else { self.moving.entries.push(entry) }
        }
        Ok(())
    }

    /// Removes colliders. Their contacts end at the next [`World::update_contacts`].
    pub fn remove(&mut self, ids: &[u32]) -> Result {
        let places = self.ids.check_distinct(ids)?;
        self.ids.reserve_releases(ids.len())?;
        if places >= STATIC {
            // The last items will fill the gaps.
            let removed = items_on(STATIC, &self.ids, ids).map(|(_, item)| item);
            let last = self.fixed.len() - removed.clone().count()..self.fixed.len();
            self.fixed.open(removed.chain(last), 0)?;
        }
        for &id in ids {
            let place = self.ids.live_place(id);
            let item = (place & !STATIC) as usize;
            let moved = if place < STATIC {
                self.moving.swap_remove(item);
                self.moving.entries.get(item)
            } else {
                self.fixed.get(item).count_in(&self.fixed_sum, false);
                self.fixed.swap_remove(item);
                (item < self.fixed.len()).then(|| self.fixed.get(item))
            };
            if let Some(moved) = moved {
                *self.ids.place_mut(moved.id) = place;
            }
            self.ids.release(id);
        }
        Ok(())
    }

    /// Gives colliders new shapes, places, layers and values. They keep their ids and groups, and must stay static or moving.
    pub fn replace(&mut self, ids: &[u32], colliders: &[Collider]) -> Result {
        check_length("colliders", colliders.len(), ids.len())?;
        check_items("colliders", colliders, |collider| collider.body.fault())?;
        for (index, (id, collider)) in ids.iter().zip(colliders).enumerate() {
            if self.live(index, *id)?.is_static != collider.is_static {
                return Err(Error::invalid_item(
                    "colliders",
                    index,
                    "cannot change between static and moving: add it again",
                ));
            }
        }
        self.may_have_lifts |= colliders.iter().any(Collider::is_lift);
        self.change(ids, |index, entry| entry.collider.clone_from(&colliders[index]))
    }

    /// Puts colliders in new places, without looking at what lies between. Without `rotations`, they keep theirs.
    pub fn move_to<'a>(
        &mut self,
        ids: &[u32],
        positions: impl Into<Strided<'a, Vec3>>,
        rotations: Option<&[Quat]>,
    ) -> Result {
        let positions = positions.into();
        check_length("positions", positions.len(), ids.len())?;
        check_length("rotations", rotations.map_or(ids.len(), <[Quat]>::len), ids.len())?;
        check_vectors("positions", positions.iter())?;
        let fault = |rotation: &Quat| (!Placement::is_rotation(*rotation)).then_some("is zero or not finite");
        check_items("rotations", rotations.unwrap_or_default(), fault)?;
        self.change(ids, |index, Entry { collider, .. }| {
            collider.body.placement.position = positions.get(index);
            if let Some(rotations) = rotations {
                collider.body.placement.rotation = rotations[index];
            }
        })
    }

    pub(super) fn change(&mut self, ids: &[u32], mut apply: impl FnMut(usize, &mut Entry)) -> Result {
        if self.ids.check(ids)? >= STATIC {
            let items = items_on(STATIC, &self.ids, ids);
            self.fixed.open(items.clone().map(|(_, item)| item), 0)?;
            let (set, slot_of) = self.fixed.writable();
            set.change(ids.len(), items.map(|(index, item)| (index, slot_of(item))), |index, entry| {
                entry.count_in(&self.fixed_sum, false);
                apply(index, entry);
                entry.count_in(&self.fixed_sum, true);
            });
        }
        self.moving.change(ids.len(), items_on(0, &self.ids, ids), apply);
        Ok(())
    }
}
