//! What a map has made of each obstacle or link, so that it edits only for those that change.

use super::*;
use std::collections::BTreeMap;

pub const MAX_COST: i64 = igra::navmesh::AREAS as i64;

/// A mesh's areas stand for costs: each costs one more than its number.
pub fn area_costs() -> [f32; igra::navmesh::AREAS] {
    std::array::from_fn(|area| area as f32 + 1.0)
}

pub fn checked_cost(cost: i64, least: i64) -> Result<u32> {
    ensure!((least..=MAX_COST).contains(&cost), "`cost` is {cost}, but must be from {least} to {MAX_COST}");
    Ok(cost as u32)
}

/// A node that changes maps.
pub trait Modifier: SceneNode + Inherits<Node> + godot::obj::Bounds<Declarer = godot::obj::bounds::DeclUser> {
    type Effect;

    fn is_enabled(&self) -> bool;

    fn map_path(&self) -> &NodePath;

    /// What it does now, with a hash of that.
    fn effect(&self) -> Result<(u64, Self::Effect)>;

    fn map_warning(&self) -> Option<String> {
        let map = scene::find(map::GROUP, &self.node(), "map_path", self.map_path());
        scene::warning(map.and_then(|map| map.with_context(|| format!("Add an IgraRegion{SUFFIX} for it to change."))))
    }
}

#[derive(Default)]
pub struct Followed<Made>(BTreeMap<InstanceId, (u64, Made)>);

impl<Made: Default> Followed<Made> {
    /// `apply` replaces what was made with a new effect, or with none. A node's error is logged once.
    pub fn follow<M: Modifier>(
        &mut self,
        map: &Gd<Node>,
        mut apply: impl FnMut(&mut Made, Option<M::Effect>) -> Result<()>,
    ) -> Result<()> {
        let mut unseen = std::mem::take(&mut self.0);
        for node in scene::lasting_members(M::GROUP, map) {
            let Ok(modifier) = node.clone().try_cast::<M>() else { continue };
            let modifier = modifier.bind();
            let path = modifier.map_path();
            let named = (!path.is_empty()).then(|| scene::find(map::GROUP, &node, "map_path", path)).transpose();
            if !modifier.is_enabled() || matches!(&named, Ok(Some(Some(other))) if other != map) {
                continue;
            }
            let effect = named.and_then(|_| modifier.effect());
            let key = effect.as_ref().map_or_else(|error| crate::solid::hash_of(error.to_string()), |&(key, _)| key);
            let (old_key, mut made) = unseen.remove(&node.instance_id()).unwrap_or((!key, Made::default()));
            if key != old_key
                && let Err(error) = effect.and_then(|(_, effect)| apply(&mut made, Some(effect)))
            {
                blame(&node, error);
                apply(&mut made, None)?;
            }
            self.0.insert(node.instance_id(), (key, made));
        }
        unseen.into_values().try_for_each(|(_, mut made)| apply(&mut made, None))
    }
}
