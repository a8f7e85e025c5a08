//! A mesh's state: its floors, and its obstacles, volumes and links by id. Copies share all of these, and the carved cells.

use super::level::Tile;
use super::{NavLink, NavMesh, NextIds, save};
use crate::Result;
use crate::batch::memory::{boxed_with, reserve_for};
use crate::state::{Kind, boxed_state, same_kind};
use crate::state::{State, Stores, Writer, contract, kind, mix, record};
use glam::Vec3;
use std::sync::{Arc, PoisonError};

record! { struct StoredIds for NextIds { shape: u32, link: u32 } }
record! { struct StoredShape { id: u32, min: Vec3, max: Vec3, area: u32, digest: u64 } }
record! { struct Ends for NavLink { from: Vec3, to: Vec3, area: u32, two_way: u32 } }
record! { struct StoredLink { id: u32, link: Ends, is_on: u32 } }

kind!(NavMesh, save::FORMAT => unpack NavMesh::load);
contract!(NavMesh: hash);

impl NavMesh {
    /// Equal for meshes whose surfaces are.
    pub(super) fn surface_digest(&self) -> u64 {
        mix(self.setting, self.content)
    }

    /// Becomes the same as another mesh, sharing its tiles. Those that differ count as [changed](NavMesh::changed_tiles).
    /// It allocates nothing once it has had as many obstacles and links on each.
    pub fn copy_from(&mut self, source: &Self) -> Result {
        let revision = self.revision + 1;
        if self.setting != source.setting || self.level.tiles.len() != source.level.tiles.len() {
            std::mem::swap(self, &mut *boxed_with(|| source.try_clone())?);
            self.changed_at.fill(revision);
            self.revision = revision;
            return Ok(());
        }
        if self.content == source.content && self.listed.matches(&source.listed) {
            self.next_ids = source.next_ids;
            return Ok(());
        }
        self.shapes.try_reserve(source.shapes.len().saturating_sub(self.shapes.len()))?;
        self.links.try_reserve(source.links.len().saturating_sub(self.links.len()))?;
        self.share_tiles(source, revision)?;
        self.shapes.clear();
        self.shapes.extend(source.shapes.iter().map(|(id, shape)| (*id, shape.clone())));
        self.links.clear();
        self.links.extend(&source.links);
        (self.next_ids, self.listed) = (source.next_ids, source.listed.clone());
        Ok(())
    }

    fn share_tiles(&mut self, source: &Self, revision: u64) -> Result {
        let (wider, surfaces) = (self.wider.get_mut().unwrap_or_else(PoisonError::into_inner), source.wider_surfaces());
        reserve_for(wider, &surfaces)?;
        for (own, tile) in self.level.tiles.iter_mut().zip(&source.level.tiles) {
            reserve_for(&mut own.shapes, &tile.shapes).and_then(|()| reserve_for(&mut own.links, &tile.links))?;
        }
        for (own, Tile { floor, joined, shapes, links }) in self.level.tiles.iter_mut().zip(&source.level.tiles) {
            if !Arc::ptr_eq(&own.floor, floor) || !Arc::ptr_eq(&own.joined, joined) {
                (own.floor, own.joined) = (floor.clone(), joined.clone());
            }
            own.shapes.clone_from(shapes);
            own.links.clone_from(links);
        }
        self.plain.share(&source.plain, |tile| self.changed_at[tile] = revision);
        wider.clone_from(&surfaces);
        self.level.tiling.clone_from(&source.level.tiling);
        self.level.divided.clone_from(&source.level.divided);
        (self.level.area_users, self.content, self.revision) = (source.level.area_users, source.content, revision);
        Ok(())
    }
}

impl State for NavMesh {
    fn kind(&self) -> &'static Kind {
        Self::KIND
    }

    fn describe(&self, out: &mut Writer) -> Result {
        let Self {
            shapes,
            links,
            next_ids,
            content,
            setting,
            listed,
            origin: _,
            level: _,
            plain: _,
            wider: _,
            revision: _,
            changed_at: _,
        } = self;
        out.one("options", *setting)?;
        out.memoized(listed, &|out| {
            let mut shapes = shapes.iter().map(|(&id, shape)| {
                let area = shape.area.map_or(crate::NO_ID, u32::from);
                StoredShape { id, min: shape.bounds.min, max: shape.bounds.max, area, digest: shape.hash }
            });
            out.set("obstacle", &mut shapes)?;
            out.set(
                "link",
                &mut links.iter().map(|(&id, &(link, is_on))| StoredLink {
                    id,
                    link: Stores::of(link),
                    is_on: is_on.into(),
                }),
            )
        })?;
        out.one("ids to come", StoredIds::of(*next_ids))?;
        out.summary("floors", *content, &|out| out.rows("tile", self.tile_hashes()))
    }

    fn assign(&mut self, source: &dyn State) -> Result {
        self.copy_from(same_kind(source)?)
    }

    fn clone_boxed(&self) -> Result<Box<dyn State>> {
        boxed_state(|| self.try_clone())
    }

    fn pack(&self) -> Result<Vec<u8>> {
        self.save()
    }
}
