//! Makes a level from walkable triangles: divides large ones, welds them, merges them into polygons, and groups those
//! into tiles.

mod divide;
mod merge;
mod tiles;
mod weld;

use super::level::Level;
use super::plan::{flat, orient, rounding};
use super::{MAX_TRIANGLES, NavLink, checked_area};
use crate::batch::Strided;
use crate::batch::memory::TryVec;
use crate::error::{check_length, check_limit};
use crate::geometry::{Aabb, GridPlane, MAGNITUDES, check_range, check_vectors};
use crate::{Error, Result};
use glam::Vec3;

/// How triangles are joined, and who they were made for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NavMeshOptions {
    /// The plane that the floors roughly lie on.
    pub plane: GridPlane,
    /// Edges that run together within this distance seen from above are joined.
    pub weld_distance: f32,
    /// The most that joined edges may differ in height. A lower obstacle is stepped over.
    pub step_height: f32,
    /// A link with an end farther than this from the mesh is skipped.
    pub link_reach: f32,
    /// The radius by which the triangles were shrunk, and by which obstacles are grown.
    pub radius: f32,
    /// An obstacle that is this far above a floor leaves it whole.
    pub height: f32,
}

impl Default for NavMeshOptions {
    fn default() -> Self {
        Self { plane: GridPlane::Xz, weld_distance: 0.01, step_height: 0.4, link_reach: 1.0, radius: 0.0, height: 2.0 }
    }
}

/// What a mesh is made from. Vertices may repeat, corners may lie on other triangles' edges, and winding is free.
#[derive(Clone, Copy, Debug)]
pub struct NavMeshSource<'a> {
    /// The corners.
    pub vertices: Strided<'a, Vec3>,
    /// Three indices each.
    pub triangles: &'a [[u32; 3]],
    /// Each triangle's area. Without them, all are 0.
    pub areas: Option<&'a [u32]>,
    /// Ways between points that the triangles do not join.
    pub links: &'a [NavLink],
}

impl<'a> NavMeshSource<'a> {
    /// Triangles of area 0, with no links.
    pub fn new(vertices: impl Into<Strided<'a, Vec3>>, triangles: &'a [[u32; 3]]) -> Self {
        Self { vertices: vertices.into(), triangles, areas: None, links: &[] }
    }
}

struct Triangle {
    /// With y up, and anticlockwise seen from above.
    corners: [Vec3; 3],
    /// Its index in the input.
    id: u32,
    area: u8,
}

impl Triangle {
    /// Its area seen from above.
    fn cover(&self) -> f64 {
        let [a, b, c] = self.corners.map(flat);
        0.5 * orient(a, b, c)
    }

    /// Whether it is wider than its coordinates' rounding, seen from above.
    fn has_width(&self) -> bool {
        let bounds = Aabb::from_points(self.corners);
        2.0 * self.cover() > f64::from(rounding(&bounds)) * flat(bounds.max - bounds.min).length()
    }
}

fn ends(triangles: &[Triangle], edge: u32) -> [Vec3; 2] {
    [edge % 3, (edge + 1) % 3].map(|corner| triangles[edge as usize / 3].corners[corner as usize])
}

/// Also returns how many of the triangles it has kept.
pub fn level(source: &NavMeshSource, options: &NavMeshOptions) -> Result<(Level, usize)> {
    check_limit("triangles", source.triangles.len(), MAX_TRIANGLES)?;
    check_limit("links", source.links.len(), MAX_TRIANGLES)?;
    check_range("options.weld_distance", options.weld_distance, MAGNITUDES)?;
    check_range("options.step_height", options.step_height, MAGNITUDES)?;
    check_range("options.link_reach", options.link_reach, MAGNITUDES)?;
    check_range("options.radius", options.radius, MAGNITUDES)?;
    check_range("options.height", options.height, MAGNITUDES)?;
    let mut triangles = kept_triangles(source, options.plane)?;
    let (kept, most_cover) = (triangles.len(), divide::most_cover(&triangles, options));
    let divided = divide::divide(&mut triangles, most_cover)?.into();
    let connections = weld::weld(&triangles, options)?;
    let merged = merge::merge(&triangles, &connections, most_cover)?;
    Ok((Level { divided, ..tiles::level(&triangles, &connections, &merged, most_cover, options)? }, kept))
}

fn kept_triangles(source: &NavMeshSource, plane: GridPlane) -> Result<Vec<Triangle>> {
    check_length("areas", source.areas.map_or(source.triangles.len(), <[u32]>::len), source.triangles.len())?;
    check_vectors("vertices", source.vertices.iter())?;
    let mut kept = Vec::new();
    for (id, indices) in source.triangles.iter().enumerate() {
        let count = source.vertices.len();
        if let Some(corner) = indices.iter().position(|&index| index as usize >= count) {
            let reason =
                format_args!("is {}, a corner of triangle {id}, but there are {count} vertices", indices[corner]);
            return Err(Error::invalid_item("triangles.as_flattened()", 3 * id + corner, reason));
        }
        let area = checked_area("areas", id, source.areas.map_or(0, |areas| areas[id]))?;
        // Adding zero makes -0 the same vertex as 0.
        let [a, b, c] = indices.map(|index| plane.swap_up(source.vertices.get(index as usize)) + Vec3::ZERO);
        let corners = if orient(flat(a), flat(b), flat(c)) > 0.0 { [a, b, c] } else { [a, c, b] };
        let triangle = Triangle { corners, id: id as u32, area };
        if triangle.has_width() {
            kept.try_push(triangle)?;
        }
    }
    Ok(kept)
}
