//! Obstacles, volumes and links on navigation meshes.

use super::mesh::IgraNavMesh;
use super::mesh::{IGRA_MAX_NAVMESH_TRIANGLES, IgraNavLink};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::collision::Body;
use crate::error::check_limit;
use crate::ffi::args;
use crate::ffi::collision::body::IgraBody;
use crate::ffi::guard::guard;
use crate::ffi::types::*;

pub(super) unsafe fn bodies_of(bodies: *const IgraBody, argument: &'static str, count: u32) -> Result<Vec<Body>> {
    check_limit(argument, count, IGRA_MAX_NAVMESH_TRIANGLES)?;
    // SAFETY: the caller lends `bodies` to read.
    let (given, mut bodies) = (unsafe { args::slice::<_, IgraBody>("bodies", bodies, count as usize)? }, Vec::new());
    given.iter().enumerate().try_for_each(|(index, body)| bodies.try_push(body.to_body("bodies", index)?))?;
    Ok(bodies)
}

/// Cuts convex bodies, or compounds of them, out of the floors on which they are in the walker's way. They are grown by
/// its radius, and may overlap. The next query sees the change. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_add_obstacles(
    mesh: IgraNavMesh,
    bodies: *const IgraBody,
    count: u32,
    ids: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bodies` to read, and `ids` to write.
    guard("igra_navmesh_add_obstacles", move || unsafe {
        mesh.change(|mesh| {
            mesh.add_obstacles(&bodies_of(bodies, "count", count)?, args::out_slice("ids", ids, count as usize)?)
        })
    })
}

/// Gives the floor inside each body an area, in place of cutting it. Where volumes overlap, the highest area wins. They
/// share their ids with obstacles, and are moved and removed as those are. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_add_volumes(
    mesh: IgraNavMesh,
    bodies: *const IgraBody,
    areas: *const u32,
    count: u32,
    ids: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bodies` and `areas` to read, and `ids` to write.
    guard("igra_navmesh_add_volumes", move || unsafe {
        mesh.change(|mesh| {
            let bodies = bodies_of(bodies, "count", count)?;
            mesh.add_volumes(
                &bodies,
                args::slice("areas", areas, bodies.len())?,
                args::out_slice("ids", ids, count as usize)?,
            )
        })
    })
}

/// Gives obstacles or volumes new bodies. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_move_obstacles(
    mesh: IgraNavMesh,
    ids: *const u32,
    bodies: *const IgraBody,
    count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `ids` and `bodies` to read.
    guard("igra_navmesh_move_obstacles", move || unsafe {
        mesh.change(|mesh| {
            let bodies = bodies_of(bodies, "count", count)?;
            mesh.move_obstacles(args::slice("ids", ids, bodies.len())?, &bodies)
        })
    })
}

/// Removes obstacles or volumes. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_remove_obstacles(mesh: IgraNavMesh, ids: *const u32, count: u32) -> IgraStatus {
    // SAFETY: the caller lends `ids` to read.
    guard("igra_navmesh_remove_obstacles", move || unsafe {
        mesh.change(|mesh| mesh.remove_obstacles(args::slice("ids", ids, args::count("count", count)?)?))
    })
}

/// Adds links, switched on. Their ids count on from those that the mesh was made with. A link is in use while both of
/// its ends are within reach of the mesh. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_add_links(
    mesh: IgraNavMesh,
    links: *const IgraNavLink,
    count: u32,
    ids: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `links` to read, and `ids` to write.
    guard("igra_navmesh_add_links", move || unsafe {
        mesh.change(|mesh| {
            check_limit("count", count, IGRA_MAX_NAVMESH_TRIANGLES)?;
            mesh.add_links(args::slice("links", links, count as usize)?, args::out_slice("ids", ids, count as usize)?)
        })
    })
}

/// Switches links on or off. They keep their ids. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_switch_links(
    mesh: IgraNavMesh,
    ids: *const u32,
    count: u32,
    on: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `ids` to read.
    guard("igra_navmesh_switch_links", move || unsafe {
        mesh.change(|mesh| {
            mesh.switch_links(args::slice("ids", ids, args::count("count", count)?)?, args::flag("on", on)?)
        })
    })
}

/// Removes links. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_navmesh_remove_links(mesh: IgraNavMesh, ids: *const u32, count: u32) -> IgraStatus {
    // SAFETY: the caller lends `ids` to read.
    guard("igra_navmesh_remove_links", move || unsafe {
        mesh.change(|mesh| mesh.remove_links(args::slice("ids", ids, args::count("count", count)?)?))
    })
}
