//! The static colliders of a scene, kept from one bake to the next so that only what has changed is baked again.

use crate::report::blame;
use crate::solid::Part;
use anyhow::Result;
use godot::prelude::{Gd, Node};
use igra::collision::{Aabb, Collider, Shape, World};
use std::collections::{BTreeMap, HashSet};

/// A part of the scene, and where it came from.
pub struct Piece {
    pub part: Part,
    pub node: Gd<Node>,
    pub layers: u32,
}

#[derive(Default)]
pub struct Level {
    pub world: World,
    /// Each collider's id and bounds, by its part's key.
    colliders: BTreeMap<u64, (u32, Aabb)>,
}

impl Level {
    /// Returns the bounds of all that came or went. A bad piece is logged and left out.
    pub fn replace(&mut self, pieces: &[Piece]) -> Result<Vec<Aabb>> {
        let (mut present, mut keys, mut added, mut changed) = (HashSet::new(), Vec::new(), Vec::new(), Vec::new());
        for Piece { part, node, .. } in pieces {
            let key = part.key();
            if present.insert(key) && !self.colliders.contains_key(&key) {
                match part.body().and_then(|body| Ok((body.bounds()?, body))) {
                    Ok((bounds, body)) => {
                        keys.push(key);
                        changed.push(bounds);
                        added.push(Collider::fixed(body));
                    }
                    Err(error) => blame(node, error.context("it is left out of the bake")),
                }
            }
        }
        let mut ids = vec![0; added.len()];
        self.world.add(&added, &mut ids)?;
        self.colliders.extend(keys.into_iter().zip(ids.into_iter().zip(changed.iter().copied())));

        let gone = self.colliders.extract_if(.., |key, _| !present.contains(key));
        let (ids, bounds): (Vec<u32>, Vec<Aabb>) = gone.map(|(_, collider)| collider).unzip();
        self.world.remove(&ids)?;
        changed.extend(bounds);
        Ok(changed)
    }

    /// Round all but the endless planes.
    pub fn bounds(&self) -> Option<Aabb> {
        let is_plane =
            |id| self.world.get(id).is_some_and(|collider| matches!(collider.body.shape, Shape::Plane { .. }));
        let finite = self.colliders.values().filter(|&&(id, _)| !is_plane(id));
        finite.map(|&(_, bounds)| bounds).reduce(|all, bounds| all.merge(&bounds))
    }
}
