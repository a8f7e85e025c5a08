//! Adding, changing, moving and removing colliders. Each call checks everything and reserves its memory first.

use super::{Collider, Entry, Group, STATIC, World};
use crate::batch::{Output, Strided};
use crate::collision::Placement;
use crate::error::{check_items, check_length};
use crate::geometry::check_vectors;
use crate::{Error, Result, pages};
use glam::{Quat, Vec3};
use std::sync::Arc;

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
            self.own_static(STATIC)?;
            pages::reserve(&mut self.group_mut(STATIC).entries, static_count)?;
        }
        self.moving.index.extend(&mut leaves(false), moving_count)?;
        if static_count > 0
            && let Err(error) = self.group_mut(STATIC).index.extend(&mut leaves(true), static_count)
        {
            (moving_before..moving_before + moving_count).rev().for_each(|item| self.moving.index.swap_remove(item));
            return Err(error);
        }
        for (collider, out) in colliders.iter().zip(ids) {
            let side = if collider.is_static { STATIC } else { 0 };
            let place = side | self.group_mut(side).entries.len() as u32;
            let id = self.ids.issue(place);
            out.set(id);
            self.group_mut(side).entries.push(Entry { id, collider: collider.clone() });
        }
        Ok(())
    }

    /// Removes colliders. Their contacts end at the next [`World::update_contacts`].
    pub fn remove(&mut self, ids: &[u32]) -> Result {
        let places = self.ids.check_distinct(ids)?;
        self.ids.reserve_releases(ids.len())?;
        self.own_static(places)?;
        for &id in ids {
            let place = *self.ids.place_mut(id);
            let (group, item) = (self.group_mut(place), (place & !STATIC) as usize);
            group.entries.swap_remove(item);
            group.index.swap_remove(item);
            if let Some(&Entry { id: last, .. }) = group.entries.get(item) {
                *self.ids.place_mut(last) = place;
            }
            self.ids.release(id);
        }
        Ok(())
    }

    /// Gives colliders new shapes, places, layers and values. They keep their ids, and must stay static or moving.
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
        self.change(ids, |index, collider| collider.clone_from(&colliders[index]))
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
        self.change(ids, |index, collider| {
            collider.body.placement.position = positions.get(index);
            if let Some(rotations) = rotations {
                collider.body.placement.rotation = rotations[index];
            }
        })
    }

    fn change(&mut self, ids: &[u32], mut apply: impl FnMut(usize, &mut Collider)) -> Result {
        let places = self.ids.check(ids)?;
        self.own_static(places)?;
        for side in [0, STATIC].into_iter().filter(|side| places >= *side) {
            let group = if side == 0 { &mut self.moving } else { owned(&mut self.fixed) };
            let (is_sparse, mut changes) = (group.index.is_sparse(ids.len()), 0);
            for (index, id) in ids.iter().enumerate() {
                let item = (*self.ids.place_mut(*id) ^ side) as usize;
                if let Some(Entry { collider, .. }) = group.entries.get_mut(item) {
                    apply(index, collider);
                    group.index.set(item, &collider.leaf(), is_sparse);
                    changes += 1;
                }
            }
            group.index.finish_update(changes, is_sparse);
        }
        Ok(())
    }

    /// If any of the places is static, stops sharing the static colliders with snapshots.
    fn own_static(&mut self, places: u32) -> Result {
        if places >= STATIC && Arc::get_mut(&mut self.fixed).is_none() {
            let mut own = Group::default();
            own.copy_from(&self.fixed)?;
            self.fixed = Arc::new(own);
        }
        Ok(())
    }

    fn group_mut(&mut self, place: u32) -> &mut Group {
        if place < STATIC { &mut self.moving } else { owned(&mut self.fixed) }
    }
}

fn owned(group: &mut Arc<Group>) -> &mut Group {
    Arc::get_mut(group).expect("`own_static` comes first")
}
