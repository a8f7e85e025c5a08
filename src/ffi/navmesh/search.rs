//! One path on a navigation mesh, sliced across frames.

use super::mesh::{IgraNavMesh, SharedMesh};
use super::query::{IgraNavPathOptions, IgraNavStep};
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::path::{IgraPath, IgraRouteRequest};
use crate::ffi::types::*;
use crate::navmesh::NavSearch;
use bytemuck::{Pod, Zeroable};

/// A search on a navigation mesh that can stop and carry on. Slicing never changes its path.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraNavSearch {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraNavSearch => (NavSearch, SharedMesh));

/// Makes a search with nothing to do yet. It keeps the mesh alive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_nav_search_create(mesh: IgraNavMesh, out: *mut IgraNavSearch) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_nav_search_create", move || unsafe {
        let mesh = mesh.read("mesh")?;
        args::output("out", out)?.write(IgraNavSearch::new((NavSearch::default(), mesh.clone()))?)
    })
}

/// Begins a new search, in place of any earlier one. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_nav_search_start(
    search: IgraNavSearch,
    request: *const IgraRouteRequest,
    options: *const IgraNavPathOptions,
) -> IgraStatus {
    // SAFETY: the caller lends `request` and `options` to read.
    guard("igra_nav_search_start", move || unsafe {
        let mut search = search.write("search")?;
        search.0.start(args::input("request", request)?, &IgraNavPathOptions::read(options)?)
    })
}

/// Expands at most `max_nodes` nodes, or any number if that is 0. The outcome is IGRA_IN_PROGRESS until it is done.
/// It starts again if the mesh has changed where it has been. A writer of the search, and a reader of its mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_nav_search_advance(
    search: IgraNavSearch,
    max_nodes: u64,
    out: *mut IgraPath,
) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_nav_search_advance", move || unsafe {
        let mut search = search.write("search")?;
        let (search, mesh) = &mut *search;
        args::output("out", out)?.write(mesh.query(|mesh| search.advance(mesh, max_nodes))?)
    })
}

/// Writes the finished path's steps. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_nav_search_steps(
    search: IgraNavSearch,
    steps: *mut IgraNavStep,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `steps` and `needed` to write.
    guard("igra_nav_search_steps", move || unsafe {
        let search = search.read("search")?;
        args::out_buffer("steps", steps, capacity, needed)?.copy_from(search.0.steps())
    })
}

/// Frees the search.
#[unsafe(no_mangle)]
pub extern "C" fn igra_nav_search_destroy(search: IgraNavSearch) -> IgraStatus {
    guard("igra_nav_search_destroy", move || search.destroy("search"))
}
