//! A mesh's links. Agents' routes hold link ids, and a mesh never gives an id twice. So a link that is disabled, moved or
//! freed is only switched off, and has its old id when a rollback brings it back.

use super::*;
use std::collections::{BTreeMap, VecDeque};

/// How many links are remembered that no node has any more. One that moves leaves another in each tick.
const MOST_SPARES: usize = 4096;

/// A link, and whether its node is enabled.
pub type Claim = Option<(NavLink, bool)>;

/// Links with the same ends, cost and directions are one link.
type Key = ([[u32; 3]; 2], u32, u32);

fn key(link: &NavLink) -> Key {
    ([link.from, link.to].map(|end| end.to_array().map(f32::to_bits)), link.area, link.two_way)
}

struct Known {
    id: u32,
    link: NavLink,
    nodes: u32,
    enabled_nodes: u32,
}

#[derive(Default)]
pub struct Links {
    known: BTreeMap<Key, Known>,
    /// Those without a node, oldest first.
    spares: VecDeque<Key>,
}

impl Links {
    /// Replaces what a node has claimed.
    pub fn place(&mut self, mesh: &mut NavMesh, made: &mut Claim, new: Claim) -> Result<()> {
        if let Some((link, is_enabled)) = new {
            self.claim(mesh, link, is_enabled)?;
        }
        std::mem::replace(made, new).map_or(Ok(()), |(link, is_enabled)| self.release(mesh, key(&link), is_enabled))
    }

    fn claim(&mut self, mesh: &mut NavMesh, link: NavLink, is_enabled: bool) -> Result<()> {
        let (key, mut ids) = (key(&link), [0]);
        match self.known.get(&key) {
            None => mesh.add_links(&[link], &mut ids)?,
            Some(known) if known.nodes == 0 => self.spares.retain(|spare| *spare != key),
            Some(_) => {}
        }
        let known = self.known.entry(key).or_insert(Known { id: ids[0], link, nodes: 0, enabled_nodes: 0 });
        known.nodes += 1;
        known.enabled_nodes += u32::from(is_enabled);
        Ok(mesh.switch_links(&[known.id], known.enabled_nodes > 0)?)
    }

    fn release(&mut self, mesh: &mut NavMesh, key: Key, was_enabled: bool) -> Result<()> {
        let Some(known) = self.known.get_mut(&key) else { return Ok(()) };
        known.nodes -= 1;
        known.enabled_nodes -= u32::from(was_enabled);
        mesh.switch_links(&[known.id], known.enabled_nodes > 0)?;
        self.spares.extend((known.nodes == 0).then_some(key));
        if self.spares.len() > MOST_SPARES
            && let Some(oldest) = self.spares.pop_front().and_then(|key| self.known.remove(&key))
        {
            mesh.remove_links(&[oldest.id])?;
        }
        Ok(())
    }

    /// With their ids.
    pub fn switched_on(&self) -> impl Iterator<Item = (u32, NavLink)> {
        self.known.values().filter(|known| known.enabled_nodes > 0).map(|known| (known.id, known.link))
    }
}
