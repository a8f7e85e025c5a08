//! A mesh's links. Agents' routes hold link ids, so a link's id comes from its ends, cost and directions. It is then the
//! same after a rollback and for every peer, whatever links came and went before.

use super::*;
use igra::navmesh::FIRST_BAKED_LINK;
use igra::random::Random;
use std::collections::{BTreeMap, BTreeSet};

/// The link of a node that is enabled.
pub type Claim = Option<NavLink>;

/// Links with the same ends, cost and directions are one link.
type Key = [u32; 8];

fn key(link: &NavLink) -> Key {
    bytemuck::must_cast(*link)
}

struct Known {
    id: u32,
    link: NavLink,
    nodes: u32,
}

#[derive(Default)]
pub struct Links {
    known: BTreeMap<Key, Known>,
    ids: BTreeSet<u32>,
}

impl Links {
    /// Replaces what a node has claimed.
    pub fn place(&mut self, mesh: &mut NavMesh, made: &mut Claim, new: Claim) -> Result<()> {
        new.map_or(Ok(()), |link| self.claim(mesh, link))?;
        std::mem::replace(made, new).map_or(Ok(()), |link| self.release(mesh, key(&link)))
    }

    fn claim(&mut self, mesh: &mut NavMesh, link: NavLink) -> Result<()> {
        if let Some(known) = self.known.get_mut(&key(&link)) {
            known.nodes += 1;
            return Ok(());
        }
        // The standard library's hashers differ between versions.
        let mut random =
            Random::new(key(&link).iter().fold(0, |hash, &word| Random::with_stream(hash, word.into()).next_u64()));
        let mut id = random.below(FIRST_BAKED_LINK);
        while self.ids.contains(&id) {
            id = random.below(FIRST_BAKED_LINK);
        }
        mesh.add_link_as(id, &link)?;
        self.ids.insert(id);
        self.known.insert(key(&link), Known { id, link, nodes: 1 });
        Ok(())
    }

    fn release(&mut self, mesh: &mut NavMesh, key: Key) -> Result<()> {
        let Some(known) = self.known.get_mut(&key) else { return Ok(()) };
        known.nodes -= 1;
        if known.nodes == 0 {
            mesh.remove_links(&[known.id])?;
            self.ids.remove(&known.id);
            self.known.remove(&key);
        }
        Ok(())
    }

    /// With their ids.
    pub fn switched_on(&self) -> impl Iterator<Item = (u32, NavLink)> {
        self.known.values().map(|known| (known.id, known.link))
    }
}
