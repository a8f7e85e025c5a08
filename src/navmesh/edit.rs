//! A change to a mesh, as a transaction: each tile is set aside before its first edit, and put back if anything fails.

use super::NavMesh;
use super::floor::Floor;
use super::hash;
use super::level::{Change, Level, Link, Tile};
use super::shape::Shape;
use super::surface::EVERYWHERE;
use crate::batch::memory::TryVec;
use crate::batch::sort::CompactSort;
use crate::geometry::Aabb;
use crate::{Error, Result};
use rustc_hash::FxHashMap;
use std::sync::{Arc, PoisonError};

pub struct Edit<'a> {
    pub level: &'a mut Level,
    content: u64,
    /// Each tile as it was, and its place in `changes`.
    saved: FxHashMap<usize, (Tile, usize)>,
    changes: Vec<Change>,
    /// Those that were added or removed.
    links: Vec<Link>,
}

impl NavMesh {
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Edit) -> Result) -> Result {
        self.listed.forget();
        let area_users = self.level.area_users;
        let (saved, changes, links) = Default::default();
        let mut edit = Edit { level: &mut self.level, content: self.content, saved, changes, links };
        let result = change(&mut edit);
        let Edit { content, saved, changes, links, .. } = edit;
        for (tile, _) in &changes {
            self.level.tiles[*tile].shapes.sort_compact_by_key(|shape| shape.rank());
            self.level.tiles[*tile].links.sort_compact_by_key(|link| link.id);
        }
        let different =
            result.and_then(|()| self.plain.update(&self.level, None, &changes, &links)).inspect_err(|_| {
                saved.into_iter().for_each(|(index, (tile, _))| self.level.tiles[index] = tile);
                self.level.area_users = area_users;
            })?;
        (self.content, self.revision) = (content, self.revision + 1);
        different.into_iter().for_each(|tile| self.changed_at[tile] = self.revision);
        // Copies of the mesh keep the surface as it was. One that cannot follow is dropped, and made again when asked for.
        let plain = self.plain.view(&self.level);
        let wider = self.wider.get_mut().unwrap_or_else(PoisonError::into_inner);
        wider.retain_mut(|surface| {
            let is_own =
                Arc::get_mut(surface).is_some() || surface.try_clone().map(|own| *surface = Arc::new(own)).is_ok();
            let own = Arc::get_mut(surface).filter(|_| is_own);
            own.is_some_and(|surface| surface.update(plain.level, Some(plain), &changes, &links).is_ok())
        });
        Ok(())
    }
}

impl Edit<'_> {
    /// A tile to change, within some bounds.
    pub fn tile(&mut self, index: usize, bounds: &Aabb) -> Result<&mut Tile> {
        if !self.saved.contains_key(&index) {
            self.saved.try_reserve(1)?;
            self.changes.try_push((index, Aabb::EMPTY))?;
            self.saved.insert(index, (self.level.tiles[index].try_clone()?, self.changes.len() - 1));
        }
        let changed = &mut self.changes[self.saved[&index].1].1;
        *changed = changed.merge(bounds);
        Ok(&mut self.level.tiles[index])
    }

    pub fn add_shape(&mut self, shape: &Arc<Shape>) -> Result {
        self.count(shape.hash, shape.area.map_or(0, |area| 1 << area), 1);
        let bounds = self.level.reach_of(shape);
        self.level.tiling.clone().under(&bounds, &mut |tile| self.tile(tile, &bounds)?.shapes.try_push(shape.clone()))
    }

    pub fn remove_shape(&mut self, shape: &Arc<Shape>) -> Result {
        self.count(shape.hash, shape.area.map_or(0, |area| 1 << area), -1);
        let bounds = self.level.reach_of(shape);
        let remove = |tile: &mut Tile| tile.shapes.retain(|other| !Arc::ptr_eq(other, shape));
        self.level.tiling.clone().under(&bounds, &mut |tile| self.tile(tile, &bounds).map(remove))
    }

    pub fn add_link(&mut self, link: Link) -> Result {
        self.count(hash::of(link.id.into(), &[link.link]), 1 << link.link.area, 1);
        self.change_near(&link, &|tile| match tile.links.last() {
            Some(last) if last.id == link.id => Ok(()),
            _ => tile.links.try_push(link),
        })
    }

    pub fn remove_link(&mut self, link: Link) -> Result {
        self.count(hash::of(link.id.into(), &[link.link]), 1 << link.link.area, -1);
        self.change_near(&link, &|tile| {
            tile.links.retain(|other| other.id != link.id);
            Ok(())
        })
    }

    /// The caller joins it to its neighbours.
    pub fn set_floor(&mut self, index: usize, floor: Arc<Floor>) -> Result {
        let old = std::mem::replace(&mut self.tile(index, &EVERYWHERE)?.floor, floor.clone());
        for (floor, change) in [(old, -1), (floor, 1)].into_iter().filter(|(floor, _)| !floor.polygons.is_empty()) {
            self.count(floor.hash(index as u64), floor.areas(), change);
        }
        Ok(())
    }

    fn change_near(&mut self, link: &Link, change: &dyn Fn(&mut Tile) -> Result) -> Result {
        let tiling = self.level.tiling.clone();
        self.links.try_push(*link)?;
        link.boxes(0.0).try_for_each(|bounds| tiling.under(&bounds, &mut |tile| change(self.tile(tile, &Aabb::EMPTY)?)))
    }

    fn count(&mut self, hash: u64, areas: u32, change: i32) {
        self.content = if change > 0 { self.content.wrapping_add(hash) } else { self.content.wrapping_sub(hash) };
        self.level.count_users(areas, change);
    }
}

/// Checks that ids are in use, and that none comes twice.
pub fn check_ids<T>(ids: &[u32], known: &FxHashMap<u32, T>, kind: &str) -> Result {
    let mut seen = <hash::Visited>::default();
    for (index, &id) in ids.iter().enumerate() {
        if !known.contains_key(&id) {
            return Err(Error::invalid_item("ids", index, format_args!("is {id}, which is no {kind} of this mesh")));
        } else if ids.len() > 1 && !seen.add(id)? {
            return Err(Error::invalid_item("ids", index, format_args!("is {id} again")));
        }
    }
    Ok(())
}
