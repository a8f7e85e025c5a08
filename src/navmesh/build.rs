//! From raw triangles and links to a mesh.

use super::weld::{Connection, weld};
use super::{AREAS, MAX_TRIANGLES, MeshPosition, NavMesh, Portal, Triangle};
use crate::batch::Strided;
use crate::batch::memory::TryVec;
use crate::collision::bvh::{Item, Leaves};
use crate::error::{check_length, check_limit};
use crate::geometry::{
    Aabb, GridPlane, MAGNITUDES, check_range, check_vectors, is_in_range, max, side, union_find, xz,
};
use crate::{Error, NO_ID, Result};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// A jump, a ladder or a door between two points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct NavLink {
    /// Where it starts.
    pub from: Vec3,
    /// Where it lands.
    pub to: Vec3,
    /// Crossing it costs its length times this area's cost.
    pub area: u32,
    /// 1 if it can also be crossed backwards.
    pub two_way: u32,
}

/// How triangles are joined.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NavMeshOptions {
    /// The plane that the floors roughly lie on.
    pub plane: GridPlane,
    /// Edges that run together within this distance, seen from above, are joined.
    pub weld_distance: f32,
    /// The most that joined edges may differ in height.
    pub step_height: f32,
    /// A link with an end farther than this from the mesh is skipped.
    pub link_reach: f32,
}

impl Default for NavMeshOptions {
    fn default() -> Self {
        Self { plane: GridPlane::Xz, weld_distance: 0.01, step_height: 0.4, link_reach: 1.0 }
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

impl NavMesh {
    /// Joins triangles into a mesh. Those with no area when seen from above are skipped and counted.
    pub fn new(source: &NavMeshSource, options: &NavMeshOptions) -> Result<Self> {
        check_limit("triangles", source.triangles.len(), MAX_TRIANGLES)?;
        check_limit("links", source.links.len(), MAX_TRIANGLES)?;
        check_range("options.weld_distance", options.weld_distance, MAGNITUDES)?;
        check_range("options.step_height", options.step_height, MAGNITUDES)?;
        check_range("options.link_reach", options.link_reach, MAGNITUDES)?;
        let mut mesh = Self { options: *options, ..Self::default() };
        mesh.keep_triangles(source)?;
        mesh.index_triangles()?;
        let mut exits = mesh.edge_portals()?;
        mesh.add_links(source.links, &mut exits)?;

        // The order ends in every field that can differ, so that it is the same whatever the sort.
        exits.sort_unstable_by_key(|(from, portal)| {
            (
                *from,
                portal.to,
                portal.link,
                portal.right.to_array().map(f32::to_bits),
                portal.left.to_array().map(f32::to_bits),
            )
        });
        mesh.portals.try_reserve_exact(exits.len())?;
        for run in exits.chunk_by(|a, b| a.0 == b.0) {
            let start = mesh.portals.len() as u32;
            mesh.portals.extend(run.iter().map(|exit| exit.1));
            mesh.triangles[run[0].0 as usize].portals = start..mesh.portals.len() as u32;
        }
        mesh.label_regions(&exits)?;
        Ok(mesh)
    }

    fn keep_triangles(&mut self, source: &NavMeshSource) -> Result {
        check_length("areas", source.areas.map_or(source.triangles.len(), <[u32]>::len), source.triangles.len())?;
        check_vectors("vertices", source.vertices.iter())?;
        for (id, indices) in source.triangles.iter().enumerate() {
            let count = source.vertices.len();
            if let Some(corner) = indices.iter().position(|&index| index as usize >= count) {
                let reason =
                    format_args!("is {}, a corner of triangle {id}, but there are {count} vertices", indices[corner]);
                return Err(Error::invalid_item("triangles.as_flattened()", 3 * id + corner, reason));
            }
            let area = checked_area("areas", id, source.areas.map_or(0, |areas| areas[id]))?;
            // Adding zero makes -0 the same vertex as 0.
            let [a, b, c] = indices.map(|index| self.swap_up(source.vertices.get(index as usize)) + Vec3::ZERO);
            let (twice_area, perimeter) = (side(a, b, c), xz(a - b).length() + xz(b - c).length() + xz(c - a).length());
            if twice_area.abs() <= 1e-6 * perimeter * perimeter {
                self.skipped_triangles += 1;
                continue;
            }
            self.used_areas |= 1 << area;
            let corners = if twice_area > 0.0 { [a, b, c] } else { [a, c, b] };
            self.triangles.try_push(Triangle { corners, id: id as u32, area, ..Triangle::default() })?;
        }
        Ok(())
    }

    fn index_triangles(&mut self) -> Result {
        let (mut items, mut surface) = (Vec::new(), 0.0);
        for (index, Triangle { corners: [a, b, c], .. }) in (0..).zip(&self.triangles) {
            items.try_push(Item::new(Aabb::from_points([*a, *b, *c]), index))?;
            surface += (b - a).as_dvec3().cross((c - a).as_dvec3()).length();
            self.surface_sums.try_push(surface)?;
        }
        self.bvh.build(&mut items, Leaves::Single)
    }

    /// Also makes walls of whatever is left of each edge.
    fn edge_portals(&mut self) -> Result<Vec<(u32, Portal)>> {
        let (connections, mut exits) = (weld(&self.triangles, &self.options)?, Vec::new());
        let mut connections = connections.iter().peekable();
        for (index, triangle) in (0..).zip(&mut self.triangles) {
            let first_wall = self.walls.len() as u32;
            for corner in 0..3 {
                let [from, to] = [corner, (corner + 1) % 3].map(|corner| triangle.corners[corner]);
                let at = |t: f32| if t == 1.0 { to } else { from + (to - from) * t };
                let (mut open_until, least) = (0.0, self.options.weld_distance / xz(to - from).length());
                while let Some(&Connection { span: [start, end], into, .. }) =
                    connections.next_if(|connection| connection.edge == 3 * index + corner as u32)
                {
                    if start - open_until > least {
                        self.walls.try_push([at(open_until), at(start)])?;
                    }
                    open_until = max(end, open_until);
                    exits.try_push((index, Portal { right: at(start), left: at(end), to: into, link: NO_ID }))?;
                }
                if open_until == 0.0 || 1.0 - open_until > least {
                    self.walls.try_push([at(open_until), to])?;
                }
            }
            triangle.walls = first_wall..self.walls.len() as u32;
        }
        Ok(exits)
    }

    fn add_links(&mut self, links: &[NavLink], exits: &mut Vec<(u32, Portal)>) -> Result {
        for (index, link) in links.iter().enumerate() {
            self.used_areas |= 1 << checked_area("links", index, link.area)?;
            if !is_in_range(link.from) || !is_in_range(link.to) || link.two_way > 1 {
                return Err(Error::invalid_item("links", index, "needs finite ends, and a `two_way` of 0 or 1"));
            }
            self.links.try_push(*link)?;
            let [Some(from), Some(to)] =
                [link.from, link.to].map(|end| self.locate(self.swap_up(end), self.options.link_reach))
            else {
                self.skipped_links += 1;
                continue;
            };
            let exit = |from: MeshPosition, to: MeshPosition| {
                (from.triangle, Portal { right: from.point, left: to.point, to: to.triangle, link: index as u32 })
            };
            [exit(from, to), exit(to, from)]
                .into_iter()
                .take(1 + link.two_way as usize)
                .try_for_each(|exit| exits.try_push(exit))?;
        }
        Ok(())
    }

    /// Labels connected components. A one-way link joins its ends too.
    fn label_regions(&mut self, exits: &[(u32, Portal)]) -> Result {
        let mut parents = union_find::singletons(self.triangles.len())?;
        exits.iter().for_each(|(from, portal)| _ = union_find::union(&mut parents, *from, portal.to));
        (0..)
            .zip(&mut self.triangles)
            .for_each(|(index, triangle)| triangle.region = union_find::find(&mut parents, index));
        Ok(())
    }
}

fn checked_area(argument: &'static str, index: usize, area: u32) -> Result<u8> {
    let too_high =
        || Error::invalid_item(argument, index, format_args!("has area {area}, but areas go up to {}", AREAS - 1));
    u8::try_from(area).ok().filter(|&area| usize::from(area) < AREAS).ok_or_else(too_high)
}
