//! The mesh as it is now, for drawing.

use super::{FLOODS, NavPathOptions};
use crate::geometry::GridPlane;
use crate::navmesh::NavMesh;
use crate::{Error, NO_ID, Result};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// A line of a mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct NavEdge {
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// [`NavEdge::WALL`], [`NavEdge::PORTAL`] or [`NavEdge::LINK`].
    pub kind: u32,
    /// The link's id, or [`NO_ID`].
    pub link: u32,
}

impl NavEdge {
    /// Part of the outline.
    pub const WALL: u32 = 0;
    /// A join between two polygons.
    pub const PORTAL: u32 = 1;
    /// One way over a link.
    pub const LINK: u32 = 2;
}

impl NavMesh {
    /// Visits the triangles of the surface, with its heights, and each one's area. They face up: (b − a) × (c − a) is
    /// along +y, or along +z on the XY plane.
    pub fn triangles(&self, options: &NavPathOptions, mut visit: impl FnMut([Vec3; 3], u32)) -> Result {
        self.query(options, |query| {
            FLOODS.with(|flood| {
                for (id, cell) in (0..self.level.tiles.len()).flat_map(|tile| query.view.cells_of(tile)) {
                    query.view.triangles(id, &mut flood.clipped, &mut |[a, b, c], _| {
                        let facing_up = if self.level.plane == GridPlane::Xz { [a, c, b] } else { [a, b, c] };
                        visit(facing_up.map(|corner| self.swap_up(corner)), cell.area.into());
                    });
                }
                Ok(())
            })
        })
    }

    /// Visits the walls, each portal once, and the links that are in use.
    pub fn edges(&self, options: &NavPathOptions, mut visit: impl FnMut(NavEdge)) -> Result {
        self.query(options, |query| {
            let mut line =
                |from, to, kind, link| visit(NavEdge { from: self.swap_up(from), to: self.swap_up(to), kind, link });
            for tile in 0..self.level.tiles.len() {
                for (id, _) in query.view.cells_of(tile) {
                    for side in query.view.sides(id).iter().filter(|side| side.across > id) {
                        let [from, to] = side.ends().map(|end| query.view.on_floor(id, end).point);
                        line(from, to, if side.is_wall() { NavEdge::WALL } else { NavEdge::PORTAL }, NO_ID);
                    }
                }
                query.view.tiles[tile]
                    .exits()
                    .iter()
                    .for_each(|exit| line(exit.from.point, exit.to.point, NavEdge::LINK, exit.link));
            }
            Ok(())
        })
    }

    /// Visits the corners of a polygon in order. A reference is good until its tile changes, and for one clearance.
    pub fn polygon(&self, polygon: u64, options: &NavPathOptions, mut visit: impl FnMut(Vec3)) -> Result {
        self.query(options, |query| {
            let stale =
                || Error::invalid("polygon", "is not one of this mesh at this clearance, or its tile has changed");
            let id = query.resolve(polygon).ok_or_else(stale)?;
            query
                .view
                .sides(id)
                .iter()
                .for_each(|side| visit(self.swap_up(query.view.on_floor(id, side.ends()[0]).point)));
            Ok(())
        })
    }
}
