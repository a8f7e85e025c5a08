//! The KD-tree.

use super::types::*;
use super::{Either, either, floats, item_count, shared_calls};
use crate::ffi::args;
use crate::ffi::collision::world::IgraWorld;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::types::*;
use crate::spatial::{KdTree, Seeker, Sight};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

/// Points in 2D or 3D, each with an id and a layer mask. A point is as many floats as the tree has dimensions.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraKdTree {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraKdTree => Either<KdTree<Vec2>, KdTree<Vec3>>);
shared_calls!(IgraKdTree);

/// Someone who looks for points, with their own range, view and layers. A 2D tree ignores z. Start from
/// `igra_seeker_init`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraSeeker {
    /// Where the search starts.
    pub position: IgraVec3,
    /// Inclusive. Default infinity.
    pub range: f32,
    /// The view cone's axis, of any length. Zero sees all round.
    pub forward: IgraVec3,
    /// The angle from the cone's axis to its edge.
    pub half_angle: f32,
    /// Finds points that share a bit with this. Default all.
    pub layers: u32,
    /// An id to leave out, such as the seeker's own. Default IGRA_NO_ID.
    pub ignore: u32,
}

/// What a seeker has chosen. Zero it before the first call.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraTarget {
    /// IGRA_FOUND, IGRA_NONE, or IGRA_INVALID_ITEM where the seeker was invalid.
    pub outcome: IgraOutcome,
    /// IGRA_NO_ID unless found.
    pub id: u32,
    /// Where the target is; z is 0 in 2D.
    pub position: IgraVec3,
    /// The square of its distance from the seeker.
    pub distance_squared: f32,
}

/// Writes a seeker at the origin that sees every point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_seeker_init(out: *mut IgraSeeker) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_seeker_init", move || unsafe { args::write("out", out, Seeker::at(Vec3::ZERO)) })
}

/// Makes an empty tree. `dimensions` is 2 or 3.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_kdtree_create(dimensions: u32, out: *mut IgraKdTree) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_kdtree_create", move || unsafe {
        args::output("out", out)?.write(IgraKdTree::new(Either::new(dimensions)?)?)
    })
}

/// Replaces the contents. A point's id is its index. `layers` holds a bit mask per point, or is NULL for all layers. A
/// writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_kdtree_rebuild(
    tree: IgraKdTree,
    points: *const f32,
    stride: u32,
    count: u32,
    layers: *const u32,
) -> IgraStatus {
    // SAFETY: the caller lends `points` and `layers` to read.
    guard("igra_kdtree_rebuild", move || unsafe {
        let mut tree = tree.write("tree")?;
        let count = item_count(count)?;
        let layers = args::optional_slice("layers", layers, count)?;
        either!(&mut *tree, |tree, P| tree
            .rebuild(args::strided::<_, P>(["points", "stride"], points, stride, count)?, layers))
    })
}

/// Replaces the contents, under the caller's own ids, which must differ. `layers` may be NULL. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_kdtree_rebuild_with_ids(
    tree: IgraKdTree,
    ids: *const u32,
    points: *const f32,
    stride: u32,
    count: u32,
    layers: *const u32,
) -> IgraStatus {
    // SAFETY: the caller lends `ids`, `points` and `layers` to read.
    guard("igra_kdtree_rebuild_with_ids", move || unsafe {
        let mut tree = tree.write("tree")?;
        let count = item_count(count)?;
        let ids = args::slice("ids", ids, count)?;
        let layers = args::optional_slice("layers", layers, count)?;
        either!(&mut *tree, |tree, P| {
            tree.rebuild_with_ids(ids, args::strided::<_, P>(["points", "stride"], points, stride, count)?, layers)
        })
    })
}

/// Adds points under ids that are not in use. `layers` may be NULL. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_kdtree_insert(
    tree: IgraKdTree,
    ids: *const u32,
    points: *const f32,
    stride: u32,
    count: u32,
    layers: *const u32,
) -> IgraStatus {
    // SAFETY: the caller lends `ids`, `points` and `layers` to read.
    guard("igra_kdtree_insert", move || unsafe {
        let mut tree = tree.write("tree")?;
        let count = item_count(count)?;
        let ids = args::slice("ids", ids, count)?;
        let layers = args::optional_slice("layers", layers, count)?;
        either!(&mut *tree, |tree, P| {
            tree.insert(ids, args::strided::<_, P>(["points", "stride"], points, stride, count)?, layers)
        })
    })
}

/// Moves points that are in the tree. If most of them move, a rebuild is faster. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_kdtree_move(
    tree: IgraKdTree,
    ids: *const u32,
    points: *const f32,
    stride: u32,
    count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `ids` and `points` to read.
    guard("igra_kdtree_move", move || unsafe {
        let mut tree = tree.write("tree")?;
        let count = item_count(count)?;
        let ids = args::slice("ids", ids, count)?;
        either!(&mut *tree, |tree, P| tree
            .move_to(ids, args::strided::<_, P>(["points", "stride"], points, stride, count)?))
    })
}

/// Removes points that are in the tree. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_kdtree_remove(tree: IgraKdTree, ids: *const u32, count: u32) -> IgraStatus {
    // SAFETY: the caller lends `ids` to read.
    guard("igra_kdtree_remove", move || unsafe { remove(tree, ids, count) })
}

/// The number of points in the tree. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_kdtree_count(tree: IgraKdTree, out: *mut u32) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_kdtree_count", move || unsafe { args::write("out", out, count(tree)?) })
}

/// Writes k slots per query, nearest first, equal distances by lowest id, unused slots with IGRA_NO_ID.
/// found[i] is the number of slots used, or IGRA_INVALID_ITEM. count * k is at most IGRA_MAX_COUNT. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_kdtree_nearest(
    tree: IgraKdTree,
    queries: *const f32,
    stride: u32,
    count: u32,
    k: u32,
    options: *const IgraNearestOptions,
    neighbors: *mut IgraNeighbor,
    found: *mut i32,
) -> IgraStatus {
    // SAFETY: the caller lends `queries` and `options` to read, and `neighbors` and `found` to write.
    guard("igra_kdtree_nearest", move || unsafe {
        nearest(tree, (queries, stride), (count, k), options, (neighbors, found))
    })
}

/// The ids that touch each box, in ascending order. A box is its lowest corner and then its highest. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_kdtree_in_boxes(
    tree: IgraKdTree,
    boxes: *const f32,
    count: u32,
    layers: u32,
    slots: *mut IgraSlots,
    ids: *mut u32,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `boxes` to read, and `slots`, `ids` and `needed` to write.
    guard("igra_kdtree_in_boxes", move || unsafe {
        in_boxes(tree, (boxes, count, layers), slots, (ids, capacity, needed))
    })
}

/// Like `igra_kdtree_nearest`, where each query has its own range, view and layers. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_kdtree_nearest_to(
    tree: IgraKdTree,
    seekers: *const IgraSeeker,
    count: u32,
    k: u32,
    neighbors: *mut IgraNeighbor,
    found: *mut i32,
) -> IgraStatus {
    // SAFETY: the caller lends `seekers` to read, and `neighbors` and `found` to write.
    guard("igra_kdtree_nearest_to", move || unsafe {
        let tree = tree.read("tree")?;
        let count = args::count("count", count)?;
        let (neighbors, found) = nearest_outputs(count, k, neighbors, found)?;
        let seekers = args::slice("seekers", seekers, count)?;
        either!(&*tree, |tree, _P| tree.nearest_to(seekers, k as usize, neighbors, found))
    })
}

/// Everything that each seeker sees, nearest first. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_kdtree_within(
    tree: IgraKdTree,
    seekers: *const IgraSeeker,
    count: u32,
    slots: *mut IgraSlots,
    neighbors: *mut IgraNeighbor,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `seekers` to read, and `slots`, `neighbors` and `needed` to write.
    guard("igra_kdtree_within", move || unsafe {
        let tree = tree.read("tree")?;
        let count = args::count("count", count)?;
        let seekers = args::slice("seekers", seekers, count)?;
        let slots = args::out_slice("slots", slots, count)?;
        let out = args::out_buffer("neighbors", neighbors, capacity, needed)?;
        let total = either!(&*tree, |tree, _P| tree.within(seekers, slots, out.items))?;
        out.finish(total)
    })
}

unsafe fn choose(
    tree: &Either<KdTree<Vec2>, KdTree<Vec3>>,
    sight: Option<Sight>,
    (seekers, count): (*const IgraSeeker, u32),
    (scores, score_count): (*const f32, u32),
    targets: *mut IgraTarget,
) -> crate::Result {
    let (count, score_count) = (args::count("count", count)?, args::count("score_count", score_count)?);
    // SAFETY: the caller lends `scores` to read.
    let scores = unsafe { args::optional_slice("scores", scores, score_count)? };
    let (seekers, targets) =
        // SAFETY: the caller lends `targets` to write.
        unsafe { (args::slice("seekers", seekers, count)?, args::slice_mut("targets", targets, count)?) };
    either!(tree, |tree, _P| tree.choose(seekers, scores, sight, targets))
}

/// Chooses each seeker's target as a turret does. One that `targets` already holds as found is kept for as long as it
/// qualifies. If `scores` is NULL, the nearest wins. Otherwise the highest scores[id] does, and then the nearest; a
/// point whose score is NaN or past the array's end does not qualify. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_kdtree_choose(
    tree: IgraKdTree,
    seekers: *const IgraSeeker,
    count: u32,
    scores: *const f32,
    score_count: u32,
    targets: *mut IgraTarget,
) -> IgraStatus {
    // SAFETY: the caller lends `seekers` and `scores` to read, and `targets` to write.
    guard("igra_kdtree_choose", move || unsafe {
        choose(&*tree.read("tree")?, None, (seekers, count), (scores, score_count), targets)
    })
}

/// Like `igra_kdtree_choose`, among the points that no collider on `blocking_layers` hides. Leave the seekers' and the
/// targets' own colliders off those layers. A target may lie on the ground, if the seeker is above it. `scores` may be
/// NULL. A reader of both objects.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_kdtree_choose_in_sight(
    tree: IgraKdTree,
    world: IgraWorld,
    blocking_layers: u32,
    seekers: *const IgraSeeker,
    count: u32,
    scores: *const f32,
    score_count: u32,
    targets: *mut IgraTarget,
) -> IgraStatus {
    // SAFETY: the caller lends `seekers` and `scores` to read, and `targets` to write.
    guard("igra_kdtree_choose_in_sight", move || unsafe {
        let (tree, world) = (tree.read("tree")?, world.read("world")?);
        let world = &*world;
        let sight = |from, to| world.sees(from, to, blocking_layers);
        choose(&tree, Some(&sight), (seekers, count), (scores, score_count), targets)
    })
}

/// Writes 2 or 3. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_kdtree_dimensions(tree: IgraKdTree, out: *mut u32) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_kdtree_dimensions", move || unsafe { args::write("out", out, tree.read("tree")?.dimensions()) })
}

/// Frees the tree.
#[unsafe(no_mangle)]
pub extern "C" fn igra_kdtree_destroy(tree: IgraKdTree) -> IgraStatus {
    guard("igra_kdtree_destroy", move || tree.destroy("tree"))
}
