//! A baked mesh's tiles, one by one: replacing and removing them, and asking which have changed.

use super::bake::{MAX_BAKED_LINKS, Recipe};
use super::floor::{BakedLink, Floor};
use super::level::Link;
use super::stitch::Stitcher;
use super::surface::EVERYWHERE;
use super::{FIRST_BAKED_LINK, NavMesh, Origin};
use crate::batch::memory::{TryVec, filled};
use crate::batch::pool;
use crate::geometry::Aabb;
use crate::{Error, Result};
use bytemuck::{Pod, Zeroable};
use glam::IVec2;
use std::sync::Arc;

const NANOS_TO_STITCH: usize = 20_000;

/// A part of a mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct NavTile {
    /// The same for as long as the mesh lives, and in every mesh that was baked with the same bounds and options.
    pub id: u32,
    /// How many convex polygons it has now.
    pub polygon_count: u32,
    /// All that it can hold.
    pub bounds: Aabb,
}

impl NavMesh {
    /// A number that rises with each change, and with each copy or rollback that changes the mesh.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The tiles whose floor or links have changed after a revision. After 0, that is all that ever had any.
    pub fn changed_tiles(&self, since: u64) -> impl Iterator<Item = NavTile> {
        (0..self.changed_at.len()).filter(move |&tile| self.changed_at[tile] > since).map(|tile| {
            let Aabb { min, max } = self.level.tiling.bounds_of(tile);
            let polygon_count = self.view().cells_of(tile).count() as u32;
            NavTile { id: tile as u32, polygon_count, bounds: Aabb::new(self.swap_up(min), self.swap_up(max)) }
        })
    }

    /// Empties tiles of a baked mesh. Obstacles and links there stay, for when the floor comes back.
    pub fn remove_tiles(&mut self, ids: &[u32]) -> Result {
        let (mut floors, empty) = (Vec::new(), Arc::<Floor>::default());
        for (index, &id) in ids.iter().enumerate() {
            floors.try_push((
                self.checked_tile(id).map_err(|reason| Error::invalid_item("ids", index, reason))?,
                empty.clone(),
            ))?;
        }
        self.set_floors(&floors)
    }

    pub(super) fn checked_tile(&self, id: u32) -> std::result::Result<usize, String> {
        let count = self.level.tiles.len();
        Some(id as usize).filter(|&id| id < count).ok_or_else(|| format!("is {id}, but the mesh has {count} tiles"))
    }

    pub(super) fn recipe(&self) -> Result<&Recipe> {
        match &self.origin {
            Origin::Baked(recipe) => Ok(recipe),
            Origin::Triangles { .. } => {
                Err(Error::invalid("mesh", "was made from triangles, and only a baked mesh's tiles can be replaced"))
            }
        }
    }

    pub(super) fn set_floors(&mut self, floors: &[(usize, Arc<Floor>)]) -> Result {
        let recipe = *self.recipe()?;
        let grid = &recipe.grid;
        self.edit(|edit| {
            let mut near = Vec::new();
            for (tile, floor) in floors {
                let old = edit.level.tiles[*tile].floor.clone();
                if old.hash(0) == floor.hash(0) {
                    continue;
                }
                let first = FIRST_BAKED_LINK + (tile * MAX_BAKED_LINKS) as u32;
                let reach = recipe.agent.radius.max(recipe.cell);
                let link = |(id, baked): (u32, &BakedLink)| Link {
                    id,
                    link: baked.link,
                    reach,
                    flight: Some(baked.clearance),
                };
                (first..).zip(&old.links).try_for_each(|old| edit.remove_link(link(old)))?;
                (first..).zip(&floor.links).try_for_each(|new| edit.add_link(link(new)))?;
                edit.set_floor(*tile, floor.clone())?;
                // An island lies within two tiles each way, so that is as far as it can come or go.
                let steps = (-2..=2).flat_map(|y| (-2..=2).map(move |x| IVec2::new(x, y)));
                for step in steps {
                    let is_beside = step.abs().element_sum() <= 1;
                    grid.tile_at(grid.square_of(*tile) + step)
                        .map_or(Ok(()), |other| near.try_push((other, !is_beside)))?;
                }
            }
            near.sort_unstable();
            near.dedup_by_key(|entry| entry.0);
            near.retain(|&(tile, _)| {
                edit.level.tiles[tile].floor.polygons.len() + edit.level.tiles[tile].joined.cells.len() > 0
            });

            let (stitcher, mut joined) =
                (Stitcher { level: edit.level, grid, least_area: recipe.least_area }, filled(None, near.len())?);
            pool::try_for_each(near.len() * NANOS_TO_STITCH, near.iter().zip(&mut joined), |((tile, _), joined)| {
                stitcher.cells(*tile).map(|cells| *joined = Some(Arc::new(cells)))
            })?;
            for ((tile, is_far), joined) in near.into_iter().zip(joined.into_iter().flatten()) {
                if !is_far || joined != edit.level.tiles[tile].joined {
                    edit.tile(tile, &EVERYWHERE)?.joined = joined;
                }
            }
            Ok(())
        })
    }
}
