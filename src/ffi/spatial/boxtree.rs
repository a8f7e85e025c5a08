//! The quadtree and the octree.

use super::types::*;
use super::{Either, either, floats, item_count, shared_calls};
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::types::*;
use crate::spatial::{Octree, Quadtree};
use bytemuck::{Pod, Zeroable};

/// A quadtree (2D) or octree (3D) of boxes under the caller's ids. It grows to hold them, up to 1e18 from the origin.
/// A vector is as many floats as the tree has dimensions, and a box is its lowest corner and then its highest.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraBoxTree {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraBoxTree => Either<Quadtree, Octree>);
shared_calls!(IgraBoxTree);

/// A box that a ray meets.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraBoxHit {
    /// The item.
    pub id: u32,
    /// Where the ray enters it, in world units; 0 if it starts inside.
    pub distance: f32,
}

/// One cell of a quadtree or octree, for drawing.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraTreeCell {
    /// The middle of the cell; z is 0 in 2D.
    pub center: IgraVec3,
    /// Half of its side.
    pub half_size: f32,
    /// 0 for the root.
    pub depth: u32,
    /// How many items it holds itself.
    pub item_count: u32,
}

/// Makes an empty quadtree (`dimensions` 2) or octree (3).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_boxtree_create(dimensions: u32, out: *mut IgraBoxTree) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_boxtree_create", move || unsafe {
        args::output("out", out)?.write(IgraBoxTree::new(Either::new(dimensions)?)?)
    })
}

/// Adds boxes under ids that are not in use. `layers` holds a bit mask per box, or is NULL for all layers. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_boxtree_insert(
    tree: IgraBoxTree,
    ids: *const u32,
    boxes: *const f32,
    count: u32,
    layers: *const u32,
) -> IgraStatus {
    // SAFETY: the caller lends `ids`, `boxes` and `layers` to read.
    guard("igra_boxtree_insert", move || unsafe {
        let mut tree = tree.write("tree")?;
        let count = item_count(count)?;
        let ids = args::slice("ids", ids, count)?;
        let layers = args::optional_slice("layers", layers, count)?;
        either!(&mut *tree, |tree, _P| tree.insert(ids, floats("boxes", boxes, count)?, layers))
    })
}

/// Gives items new boxes. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_boxtree_move(
    tree: IgraBoxTree,
    ids: *const u32,
    boxes: *const f32,
    count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `ids` and `boxes` to read.
    guard("igra_boxtree_move", move || unsafe {
        let mut tree = tree.write("tree")?;
        let count = item_count(count)?;
        let ids = args::slice("ids", ids, count)?;
        either!(&mut *tree, |tree, _P| tree.move_to(ids, floats("boxes", boxes, count)?))
    })
}

/// Removes everything, and keeps the memory. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_boxtree_clear(tree: IgraBoxTree) -> IgraStatus {
    guard("igra_boxtree_clear", move || {
        let mut tree = tree.write("tree")?;
        either!(&mut *tree, |tree, _P| tree.clear());
        Ok(())
    })
}

/// Removes boxes that are in the tree. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_boxtree_remove(tree: IgraBoxTree, ids: *const u32, count: u32) -> IgraStatus {
    // SAFETY: the caller lends `ids` to read.
    guard("igra_boxtree_remove", move || unsafe { remove(tree, ids, count) })
}

/// The number of boxes in the tree. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_boxtree_count(tree: IgraBoxTree, out: *mut u32) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_boxtree_count", move || unsafe { args::write("out", out, count(tree)?) })
}

/// Writes k slots per query, nearest first, equal distances by lowest id, unused slots with IGRA_NO_ID.
/// found[i] is the number of slots used, or IGRA_INVALID_ITEM. count * k is at most IGRA_MAX_COUNT. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_boxtree_nearest(
    tree: IgraBoxTree,
    queries: *const f32,
    stride: u32,
    count: u32,
    k: u32,
    options: *const IgraNearestOptions,
    neighbors: *mut IgraNeighbor,
    found: *mut i32,
) -> IgraStatus {
    // SAFETY: the caller lends `queries` and `options` to read, and `neighbors` and `found` to write.
    guard("igra_boxtree_nearest", move || unsafe {
        nearest(tree, (queries, stride), (count, k), options, (neighbors, found))
    })
}

/// The ids that touch each box, in ascending order. A box is its lowest corner and then its highest. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_boxtree_in_boxes(
    tree: IgraBoxTree,
    boxes: *const f32,
    count: u32,
    layers: u32,
    slots: *mut IgraSlots,
    ids: *mut u32,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `boxes` to read, and `slots`, `ids` and `needed` to write.
    guard("igra_boxtree_in_boxes", move || unsafe {
        in_boxes(tree, (boxes, count, layers), slots, (ids, capacity, needed))
    })
}

/// The items that touch each sphere or circle, nearest first. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_boxtree_in_spheres(
    tree: IgraBoxTree,
    centers: *const f32,
    radii: *const f32,
    count: u32,
    layers: u32,
    slots: *mut IgraSlots,
    neighbors: *mut IgraNeighbor,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `centers` and `radii` to read, and `slots`, `neighbors` and `needed` to write.
    guard("igra_boxtree_in_spheres", move || unsafe {
        let tree = tree.read("tree")?;
        let count = args::count("count", count)?;
        let radii = args::slice("radii", radii, count)?;
        let slots = args::out_slice("slots", slots, count)?;
        let out = args::out_buffer("neighbors", neighbors, capacity, needed)?;
        let total = either!(&*tree, |tree, _P| {
            tree.in_spheres(floats("centers", centers, count)?, radii, layers, slots, out.items)
        })?;
        out.finish(total)
    })
}

/// The items along each ray, nearest first. A ray is an origin and then a direction of any length.
/// `max_distance` is inclusive, and may be infinite. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_boxtree_along_rays(
    tree: IgraBoxTree,
    rays: *const f32,
    count: u32,
    max_distance: f32,
    layers: u32,
    slots: *mut IgraSlots,
    hits: *mut IgraBoxHit,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `rays` to read, and `slots`, `hits` and `needed` to write.
    guard("igra_boxtree_along_rays", move || unsafe {
        let tree = tree.read("tree")?;
        let count = args::count("count", count)?;
        let slots = args::out_slice("slots", slots, count)?;
        let out = args::out_buffer("hits", hits, capacity, needed)?;
        let total = either!(&*tree, |tree, _P| {
            tree.along_rays(floats("rays", rays, count)?, max_distance, layers, slots, out.items)
        })?;
        out.finish(total)
    })
}

/// The ids, in ascending order, of the items that reach the inner side of every plane of a frustum. There are `count`
/// frusta of `plane_count` planes each. A plane is a normal n and then d, and is inner where n . p + d >= 0. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_boxtree_in_frusta(
    tree: IgraBoxTree,
    planes: *const f32,
    plane_count: u32,
    count: u32,
    layers: u32,
    slots: *mut IgraSlots,
    ids: *mut u32,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `planes` to read, and `slots`, `ids` and `needed` to write.
    guard("igra_boxtree_in_frusta", move || unsafe {
        let tree = tree.read("tree")?;
        let count = args::count("count", count)?;
        let all = args::count("plane_count", plane_count.saturating_mul(count.max(1) as u32))? * count.min(1);
        let slots = args::out_slice("slots", slots, count)?;
        let out = args::out_buffer("ids", ids, capacity, needed)?;
        let total =
            either!(&*tree, |tree, _P| tree.in_frusta(floats("planes", planes, all)?, layers, slots, out.items))?;
        out.finish(total)
    })
}

/// Lists the cells, parents first. Unlike the answers to queries, they depend on the order of past edits. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_boxtree_cells(
    tree: IgraBoxTree,
    cells: *mut IgraTreeCell,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `cells` and `needed` to write.
    guard("igra_boxtree_cells", move || unsafe {
        let tree = tree.read("tree")?;
        let out = args::out_buffer("cells", cells, capacity, needed)?;
        let total = either!(&*tree, |tree, _P| tree.cells(out.items));
        out.finish(total)
    })
}

/// Writes 2 or 3. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_boxtree_dimensions(tree: IgraBoxTree, out: *mut u32) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_boxtree_dimensions", move || unsafe { args::write("out", out, tree.read("tree")?.dimensions()) })
}

/// Frees the tree.
#[unsafe(no_mangle)]
pub extern "C" fn igra_boxtree_destroy(tree: IgraBoxTree) -> IgraStatus {
    guard("igra_boxtree_destroy", move || tree.destroy("tree"))
}
