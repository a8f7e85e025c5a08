//! The links that a game adds, removes and switches.

use super::edit::check_ids;
use super::level::Link;
use super::{FIRST_BAKED_LINK, MAX_TRIANGLES, NavLink, NavMesh, Origin, checked_area};
use crate::batch::Output;
use crate::batch::memory::TryVec;
use crate::error::check_limit;
use crate::geometry::is_in_range;
use crate::{Error, Result};

pub fn check_link(index: usize, link: &NavLink) -> Result {
    checked_area("links", index, link.area)?;
    if !is_in_range(link.from) || !is_in_range(link.to) || link.two_way > 1 {
        return Err(Error::invalid_item("links", index, "needs finite ends, and a `two_way` of 0 or 1"));
    }
    Ok(())
}

impl NavMesh {
    /// Adds links, switched on. Ids count on from those that the mesh was made with. A link is in use while both of its
    /// ends are within reach of the mesh.
    pub fn add_links(&mut self, links: &[NavLink], ids: &mut (impl Output<u32> + ?Sized)) -> Result {
        check_limit("links", links.len(), MAX_TRIANGLES)?;
        let ids = ids.room_for("ids", links.len())?;
        let first = self.next_ids.link;
        check_limit("links ever added", first as usize + links.len(), FIRST_BAKED_LINK)?;
        self.add_links_from(first, links)?;
        ids.set_each(first..);
        Ok(())
    }

    /// Adds a link under an id that no other has, below [`FIRST_BAKED_LINK`]. This is for an engine that rolls back its
    /// scene and not the mesh, and so must give a link the id that it had. Later ids count on from the highest.
    pub fn add_link_as(&mut self, id: u32, link: &NavLink) -> Result {
        if id >= FIRST_BAKED_LINK || self.links.contains_key(&id) {
            return Err(Error::invalid("id", format_args!("is {id}, which is taken or not below {FIRST_BAKED_LINK}")));
        }
        self.add_links_from(id, &[*link])
    }

    fn add_links_from(&mut self, first: u32, links: &[NavLink]) -> Result {
        links.iter().enumerate().try_for_each(|(index, link)| check_link(index, link))?;
        let plane = self.level.plane;
        let upright = |link: &NavLink| NavLink { from: plane.swap_up(link.from), to: plane.swap_up(link.to), ..*link };
        self.insert_links((first..).zip(links.iter().map(|link| (upright(link), true))))?;
        self.next_ids.link = self.next_ids.link.max(first + links.len() as u32);
        Ok(())
    }

    /// Removes links.
    pub fn remove_links(&mut self, ids: &[u32]) -> Result {
        self.switch_links(ids, false)?;
        ids.iter().for_each(|id| _ = self.links.remove(id));
        Ok(())
    }

    /// Switches links on or off. They keep their ids.
    pub fn switch_links(&mut self, ids: &[u32], is_on: bool) -> Result {
        check_ids(ids, &self.links, "added link")?;
        let (reach, mut switched) = (self.link_reach(), Vec::new());
        for id in ids.iter().copied().filter(|id| self.links[id].1 != is_on) {
            switched.try_push(Link { id, link: self.links[&id].0, reach, flight: None })?;
        }
        self.edit(|edit| {
            switched.iter().try_for_each(|&link| if is_on { edit.add_link(link) } else { edit.remove_link(link) })
        })?;
        ids.iter().for_each(|id| self.links.get_mut(id).expect("it was checked").1 = is_on);
        Ok(())
    }

    /// How many added links are switched on, but out of use for having an end too far from the mesh.
    pub fn skipped_links(&self) -> usize {
        let exits = self.plain.tiles.iter().flat_map(|tile| tile.exits());
        let in_use = exits.filter(|exit| exit.link < FIRST_BAKED_LINK && !exit.is_backwards).count();
        self.links.values().filter(|(_, is_on)| *is_on).count() - in_use
    }

    pub(super) fn insert_links(&mut self, links: impl Iterator<Item = (u32, (NavLink, bool))> + Clone) -> Result {
        self.links.try_reserve(links.size_hint().0)?;
        let (reach, mut switched_on) = (self.link_reach(), links.clone().filter(|(_, (_, is_on))| *is_on));
        self.edit(|edit| {
            switched_on.try_for_each(|(id, (link, _))| edit.add_link(Link { id, link, reach, flight: None }))
        })?;
        self.links.extend(links);
        Ok(())
    }

    fn link_reach(&self) -> f32 {
        match &self.origin {
            Origin::Triangles { options, .. } => options.link_reach,
            Origin::Baked(recipe) => 2.0 * recipe.agent.radius + recipe.cell,
        }
    }
}
