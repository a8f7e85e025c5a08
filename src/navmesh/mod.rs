//! Navigation meshes (navmeshes), from walkable triangles that may lie on floors above floors.
//!
//! Inside, y is always up; a mesh on the XY plane has its y and z swapped on the way in and out. Left, right and most
//! lengths are as seen from above: projected onto the ground plane.

mod build;
mod funnel;
mod locate;
mod paths;
mod raycast;
mod save;
mod search;
mod weld;

pub use build::{NavLink, NavMeshOptions, NavMeshSource};
pub use locate::NavPoint;
pub use paths::{NavPathOptions, NavSearch, NavStep};
pub use raycast::NavWalk;
pub(crate) use {paths::PathQuery, raycast::Flood};

use crate::collision::bvh::Bvh;
use crate::geometry::{saturate, side};
use glam::Vec3;
use std::ops::Range;

/// Areas are numbered below this, as Unity's are.
pub const AREAS: usize = 32;
/// The most triangles in a mesh, and the most links.
pub const MAX_TRIANGLES: usize = 1 << 22;

/// Walkable triangles and the links between them. It never changes: close a door by giving its area a cost of 0.
#[derive(Debug, Default)]
pub struct NavMesh {
    options: NavMeshOptions,
    triangles: Vec<Triangle>,
    portals: Vec<Portal>,
    /// The parts of edges that lead nowhere, with the floor on their left.
    walls: Vec<[Vec3; 2]>,
    /// As given, skipped ones included, since paths name them by index.
    links: Vec<NavLink>,
    /// The surface up to and including each triangle.
    surface_sums: Vec<f64>,
    bvh: Bvh,
    /// A bit for each area that a triangle or a link has.
    used_areas: u32,
    skipped_triangles: u32,
    skipped_links: u32,
}

#[derive(Clone, Debug, Default)]
struct Triangle {
    /// Anticlockwise seen from above.
    corners: [Vec3; 3],
    /// Its index in the input.
    id: u32,
    area: u8,
    /// Triangles of different regions have no path between them.
    region: u32,
    portals: Range<u32>,
    walls: Range<u32>,
}

/// A way out of a triangle: all or part of an edge, or a link.
#[derive(Clone, Copy, Debug)]
struct Portal {
    /// As seen while leaving. For a link, where it starts and then where it lands.
    right: Vec3,
    left: Vec3,
    to: u32,
    /// [`crate::NO_ID`] for an edge.
    link: u32,
}

/// A point on the mesh, with y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct MeshPosition {
    pub point: Vec3,
    /// Counts the kept triangles only, unlike the ids that users see.
    pub triangle: u32,
}

impl NavMesh {
    /// The number of triangles in use.
    pub fn triangle_count(&self) -> usize {
        self.triangles.len()
    }

    /// How many triangles were left out for having no area when seen from above.
    pub fn skipped_triangles(&self) -> usize {
        self.skipped_triangles as usize
    }

    /// How many links were left out for having an end too far from the mesh.
    pub fn skipped_links(&self) -> usize {
        self.skipped_links as usize
    }

    /// Between the caller's axes and those with y up, either way.
    #[inline]
    pub(crate) fn swap_up(&self, point: Vec3) -> Vec3 {
        self.options.plane.swap_up(point)
    }

    #[inline]
    fn exits(&self, triangle: u32) -> impl Iterator<Item = (u32, &Portal)> {
        let range = self.triangles[triangle as usize].portals.clone();
        range.clone().zip(&self.portals[range.start as usize..range.end as usize])
    }

    #[inline]
    fn walls_of(&self, triangle: u32) -> &[[Vec3; 2]] {
        let range = &self.triangles[triangle as usize].walls;
        &self.walls[range.start as usize..range.end as usize]
    }
}

/// The point of a segment where a line crosses it, seen from above, or else its nearer end.
#[inline]
fn crossing([right, left]: [Vec3; 2], from: Vec3, to: Vec3) -> Vec3 {
    let (at_right, at_left) = (side(from, to, right), side(from, to, left));
    right.lerp(left, saturate(at_right / (at_right - at_left)))
}
