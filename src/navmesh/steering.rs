//! What a crowd needs of a mesh, besides its views and searches.

use super::flood::Flood;
use super::plan::{flat, rounding};
use super::surface::Surface;
use super::view::{MeshPosition, View};
use super::{NavMesh, Origin};
use crate::Result;
use crate::geometry::Aabb;
use glam::Vec3;

impl NavMesh {
    /// The radius that has been taken off the floor, unless the mesh was made from triangles that do not say.
    pub(crate) fn agent_radius(&self) -> Option<f32> {
        Some(self.level.agent.radius).filter(|&radius| radius > 0.0 || matches!(self.origin, Origin::Baked(_)))
    }

    /// A bit for each area that a floor, a volume or a link has.
    pub(crate) fn used_areas(&self) -> u32 {
        self.level.area_users.iter().rev().fold(0, |used, &users| 2 * used + u32::from(users > 0))
    }

    #[inline]
    pub(crate) fn view_of<'a>(&'a self, surface: &'a Surface) -> View<'a> {
        surface.view(&self.level)
    }

    /// Of each tile's cells and links.
    pub(crate) fn tile_hashes(&self) -> impl ExactSizeIterator<Item = u32> {
        self.view().tiles.iter().map(|tile| tile.hash())
    }

    pub(crate) fn tile_bounds(&self, tile: usize) -> Aabb {
        self.level.tiling.bounds_of(tile)
    }
}

impl View<'_> {
    /// The area of a link that leads from one point to another, if it still does.
    pub fn link_area(&self, link: u32, ends: [Vec3; 2]) -> Result<Option<u8>> {
        let (mut area, near) = (None, Aabb::new(ends[0], ends[0]).grown(self.level.weld_distance));
        self.level.tiling.under(&near.grown(rounding(&near)), &mut |tile| {
            let mut exits = self.tiles[tile].exits().iter();
            let exit = exits.find(|exit| exit.link == link && [exit.from.point, exit.to.point] == ends);
            area = area.or(exit.map(|exit| exit.area));
            Ok(())
        })?;
        Ok(area)
    }

    /// Where an agent stands whose cell may be stale. One that an obstacle now covers leaves it by the floor that it was
    /// on, and so not through a wall.
    pub fn footing(&self, old: MeshPosition, flood: &mut Flood) -> Result<Option<MeshPosition>> {
        let at = flat(old.point);
        if self.contains(old.cell) {
            let same = self.closest(old.cell, at);
            if f64::from(same.point.distance(old.point)) <= self.slack(old.cell) {
                return Ok(Some(MeshPosition { cell: old.cell, ..old }));
            }
        }
        let Some(nearest) = self.locate(old.point, 1e9, flood)? else { return Ok(None) };
        if flat(nearest.point).distance(at) <= self.slack(nearest.cell) {
            return Ok(Some(nearest));
        }
        for reach in [1.5, 4.0, 16.0].map(|factor| factor * nearest.point.distance(old.point)) {
            if let Some(found) = self.nearest_on_own_floor(old.point, reach, flood)? {
                return Ok(Some(found));
            }
        }
        Ok(Some(nearest))
    }
}
