//! A navigation mesh as it is now, for drawing.

use super::mesh::IgraNavMesh;
use super::query::IgraNavPathOptions;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::types::*;
use crate::navmesh::{NavEdge, NavPathOptions};
use bytemuck::must_cast;
use bytemuck::{Pod, Zeroable};

/// Part of the outline.
pub const IGRA_NAV_EDGE_WALL: u32 = 0;
/// A join between two polygons.
pub const IGRA_NAV_EDGE_PORTAL: u32 = 1;
/// One way over a link.
pub const IGRA_NAV_EDGE_LINK: u32 = 2;
const _: () = assert!(
    IGRA_NAV_EDGE_WALL == NavEdge::WALL
        && IGRA_NAV_EDGE_PORTAL == NavEdge::PORTAL
        && IGRA_NAV_EDGE_LINK == NavEdge::LINK
);

/// A line of a navigation mesh.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraNavEdge {
    /// Where it starts.
    pub from: IgraVec3,
    /// Where it ends.
    pub to: IgraVec3,
    /// One of IGRA_NAV_EDGE_*.
    pub kind: u32,
    /// The link's id, or IGRA_NO_ID.
    pub link: u32,
}

/// A triangle of a navigation mesh's surface. (b - a) x (c - a) points up.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraNavFace {
    /// The first corner.
    pub a: IgraVec3,
    /// The second corner.
    pub b: IgraVec3,
    /// The third corner.
    pub c: IgraVec3,
    /// Its area.
    pub area: u32,
}

/// Writes the surface as it is now, with its heights: three corners a triangle. `capacity` and `needed` count corners.
/// A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_triangles(
    mesh: IgraNavMesh,
    corners: *mut IgraVec3,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `corners` and `needed` to write.
    guard("igra_navmesh_triangles", move || unsafe {
        mesh.query(|mesh| {
            args::out_buffer("corners", corners, capacity, needed)?.fill(|list| {
                mesh.triangles(&NavPathOptions::default(), |corners, _| {
                    corners.into_iter().for_each(|corner| list.push(corner))
                })
            })
        })
    })
}

/// Like `igra_navmesh_triangles`, with each triangle's area, and for any clearance. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_faces(
    mesh: IgraNavMesh,
    options: *const IgraNavPathOptions,
    faces: *mut IgraNavFace,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `options` to read, and `faces` and `needed` to write.
    guard("igra_navmesh_faces", move || unsafe {
        mesh.query(|mesh| {
            let options = IgraNavPathOptions::read(options)?;
            args::out_buffer("faces", faces, capacity, needed)?.fill(|list| {
                mesh.triangles(&options, |corners, area| {
                    let [a, b, c] = must_cast(corners);
                    list.push(IgraNavFace { a, b, c, area });
                })
            })
        })
    })
}

/// Writes the walls, each join between polygons once, and the links that are in use. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_edges(
    mesh: IgraNavMesh,
    options: *const IgraNavPathOptions,
    edges: *mut IgraNavEdge,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `options` to read, and `edges` and `needed` to write.
    guard("igra_navmesh_edges", move || unsafe {
        mesh.query(|mesh| {
            let options = IgraNavPathOptions::read(options)?;
            args::out_buffer("edges", edges, capacity, needed)?
                .fill(|list| mesh.edges(&options, |edge| list.push(edge)))
        })
    })
}

/// Writes the corners of a polygon in order. A reference is good until its tile changes, and for one clearance. A
/// reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_polygon(
    mesh: IgraNavMesh,
    polygon: u64,
    options: *const IgraNavPathOptions,
    corners: *mut IgraVec3,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `options` to read, and `corners` and `needed` to write.
    guard("igra_navmesh_polygon", move || unsafe {
        mesh.query(|mesh| {
            let options = IgraNavPathOptions::read(options)?;
            args::out_buffer("corners", corners, capacity, needed)?
                .fill(|list| mesh.polygon(polygon, &options, |corner| list.push(corner)))
        })
    })
}
