//! Queries of a world that take 2D vectors. All are readers.

use super::cast::{IgraCastOptions, IgraHit};
use super::planar::{IgraBody2, refill};
use super::query::{Query, RayForm, with_batch, with_rays};
use super::world::IgraWorld;
use crate::Result;
use crate::batch::scratch::Scratch;
use crate::collision::{Ray, ShapeQuery, SweepQuery, World};
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::types::*;
use bytemuck::{Pod, Zeroable, must_cast};
use glam::{Vec2, Vec3};

/// A ray in 2D. Start from `igra_ray_init_2d`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraRay2 {
    /// Where it starts.
    pub origin: IgraVec2,
    /// Any length but zero.
    pub direction: IgraVec2,
    /// Inclusive. Default infinity.
    pub max_distance: f32,
    /// Selects colliders. Default all.
    pub layers: u32,
}

/// A 2D body to cast, to overlap, or to find the nearest collider to. Start from `igra_shape_query_init_2d`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraShapeQuery2 {
    /// Where it starts.
    pub body: IgraBody2,
    /// For a cast, any length but zero.
    pub direction: IgraVec2,
    /// How far a cast goes, or how far the nearest collider may be. Inclusive. Default infinity.
    pub max_distance: f32,
    /// Only colliders on one of these count. Default all.
    pub layers: u32,
    /// A collider or a group that does not count. Default IGRA_NO_ID.
    pub ignore: u32,
    /// Padding, which is ignored.
    pub reserved: u32,
}

/// Like `igra_ray_init`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_ray_init_2d(out: *mut IgraRay2) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_ray_init_2d", move || unsafe {
        args::write("out", out, IgraRay2 { max_distance: f32::INFINITY, layers: u32::MAX, ..Zeroable::zeroed() })
    })
}

/// Like `igra_shape_query_init`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_shape_query_init_2d(out: *mut IgraShapeQuery2) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_shape_query_init_2d", move || unsafe {
        args::write(
            "out",
            out,
            IgraShapeQuery2 { max_distance: f32::INFINITY, layers: u32::MAX, ignore: IGRA_NO_ID, ..Zeroable::zeroed() },
        )
    })
}

impl RayForm for IgraRay2 {
    fn with(rays: &[Self], work: impl FnOnce(&[Ray]) -> Result) -> Result {
        static LIFTED: Scratch<Vec<Ray>> = Scratch::new();
        let lift = |&Self { origin, direction, max_distance, layers }: &Self| Ray {
            max_distance,
            layers,
            ..Ray::new_2d(must_cast(origin), must_cast(direction))
        };
        LIFTED.with(|lifted| work(refill(lifted, rays.iter().map(lift))?))
    }
}

impl Query for IgraShapeQuery2 {
    type Domain = ShapeQuery;

    fn to_query(&self) -> Option<ShapeQuery> {
        let Self { body, direction, max_distance, layers, ignore, .. } = *self;
        let direction = must_cast::<_, Vec2>(direction).extend(0.0);
        Some(ShapeQuery { body: body.lift(0).ok()?, direction, max_distance, layers, ignore })
    }
}

/// Like `igra_world_raycast`. `ignored` has a collider for each ray to pass through, or is NULL. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_raycast_2d(
    world: IgraWorld,
    rays: *const IgraRay2,
    ignored: *const u32,
    count: u32,
    options: *const IgraCastOptions,
    hits: *mut IgraHit,
) -> IgraStatus {
    // SAFETY: the caller lends `rays`, `ignored` and `options` to read, and `hits` to write.
    guard("igra_world_raycast_2d", move || unsafe {
        with_rays(world, (rays, ignored, count), options, |batch| batch.raycast(hits))
    })
}

/// Like `igra_world_raycast_all`. `ignored` has a collider for each ray to pass through, or is NULL. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_raycast_all_2d(
    world: IgraWorld,
    rays: *const IgraRay2,
    ignored: *const u32,
    count: u32,
    options: *const IgraCastOptions,
    slots: *mut IgraSlots,
    hits: *mut IgraHit,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `rays`, `ignored` and `options` to read, and `slots`, `hits` and `needed` to write.
    guard("igra_world_raycast_all_2d", move || unsafe {
        with_rays(world, (rays, ignored, count), options, |batch| batch.raycast_all(slots, hits, capacity, needed))
    })
}

/// Like `igra_world_cast`. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_cast_2d(
    world: IgraWorld,
    queries: *const IgraShapeQuery2,
    count: u32,
    options: *const IgraCastOptions,
    hits: *mut IgraHit,
) -> IgraStatus {
    // SAFETY: the caller lends `queries` and `options` to read, and `hits` to write.
    guard("igra_world_cast_2d", move || unsafe {
        with_batch(world, queries, count, options, &|batch| batch.hit_each(World::cast_one, hits))
    })
}

/// Like `igra_world_nearest`. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_nearest_2d(
    world: IgraWorld,
    queries: *const IgraShapeQuery2,
    count: u32,
    options: *const IgraCastOptions,
    hits: *mut IgraHit,
) -> IgraStatus {
    // SAFETY: the caller lends `queries` and `options` to read, and `hits` to write.
    guard("igra_world_nearest_2d", move || unsafe {
        with_batch(world, queries, count, options, &|batch| batch.hit_each(World::nearest_one, hits))
    })
}

/// Like `igra_world_cast_all`. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_cast_all_2d(
    world: IgraWorld,
    queries: *const IgraShapeQuery2,
    count: u32,
    options: *const IgraCastOptions,
    slots: *mut IgraSlots,
    hits: *mut IgraHit,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `queries` and `options` to read, and `slots`, `hits` and `needed` to write.
    guard("igra_world_cast_all_2d", move || unsafe {
        with_batch(world, queries, count, options, &|batch| {
            batch.list_each(World::cast_one_all, slots, hits, capacity, needed)
        })
    })
}

/// Like `igra_world_overlap`. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_overlap_2d(
    world: IgraWorld,
    queries: *const IgraShapeQuery2,
    count: u32,
    options: *const IgraCastOptions,
    slots: *mut IgraSlots,
    ids: *mut u32,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `queries` and `options` to read, and `slots`, `ids` and `needed` to write.
    guard("igra_world_overlap_2d", move || unsafe {
        with_batch(world, queries, count, options, &|batch| batch.overlap(slots, ids, capacity, needed))
    })
}

/// Like `igra_world_overlap_parts`. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_overlap_parts_2d(
    world: IgraWorld,
    queries: *const IgraShapeQuery2,
    count: u32,
    options: *const IgraCastOptions,
    slots: *mut IgraSlots,
    hits: *mut IgraHit,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `queries` and `options` to read, and `slots`, `hits` and `needed` to write.
    guard("igra_world_overlap_parts_2d", move || unsafe {
        with_batch(world, queries, count, options, &|batch| {
            batch.list_each(World::overlap_parts, slots, hits, capacity, needed)
        })
    })
}

/// Like `igra_world_push_out`, within the plane. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_push_out_2d(
    world: IgraWorld,
    queries: *const IgraShapeQuery2,
    count: u32,
    options: *const IgraCastOptions,
    hits: *mut IgraHit,
) -> IgraStatus {
    // SAFETY: the caller lends `queries` and `options` to read, and `hits` to write.
    guard("igra_world_push_out_2d", move || unsafe {
        with_batch(world, queries, count, options, &|batch| batch.hit_each(World::push_out_2d, hits))
    })
}

/// A 2D body that moves and turns at steady rates, from time 0 to time 1. Start from `igra_sweep_query_init_2d`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraSweepQuery2 {
    /// Where it starts. Any shape but a half-plane.
    pub body: IgraBody2,
    /// How far the pivot moves.
    pub movement: IgraVec2,
    /// Anticlockwise, in radians.
    pub turn: f32,
    /// What it turns about, as an offset in world space from the body's position.
    pub pivot: IgraVec2,
    /// Only colliders on one of these count. Default all.
    pub layers: u32,
    /// A collider or a group that does not count. Default IGRA_NO_ID.
    pub ignore: u32,
    /// Padding, which is ignored.
    pub reserved: u32,
}

impl Query for IgraSweepQuery2 {
    type Domain = SweepQuery;

    fn to_query(&self) -> Option<SweepQuery> {
        let [movement, pivot] = [self.movement, self.pivot].map(|vector| must_cast::<_, Vec2>(vector).extend(0.0));
        let Self { turn, layers, ignore, .. } = *self;
        Some(SweepQuery { body: self.body.lift(0).ok()?, movement, turn: Vec3::Z * turn, pivot, layers, ignore })
    }
}

/// Like `igra_sweep_query_init`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_sweep_query_init_2d(out: *mut IgraSweepQuery2) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_sweep_query_init_2d", move || unsafe {
        args::write("out", out, IgraSweepQuery2 { layers: u32::MAX, ignore: IGRA_NO_ID, ..Zeroable::zeroed() })
    })
}

/// Like `igra_world_sweep`. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_sweep_2d(
    world: IgraWorld,
    queries: *const IgraSweepQuery2,
    count: u32,
    options: *const IgraCastOptions,
    hits: *mut IgraHit,
) -> IgraStatus {
    // SAFETY: the caller lends `queries` and `options` to read, and `hits` to write.
    guard("igra_world_sweep_2d", move || unsafe {
        with_batch(world, queries, count, options, &|batch| batch.hit_each(World::sweep_one, hits))
    })
}

/// Like `igra_world_sweep_all`. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_sweep_all_2d(
    world: IgraWorld,
    queries: *const IgraSweepQuery2,
    count: u32,
    options: *const IgraCastOptions,
    slots: *mut IgraSlots,
    hits: *mut IgraHit,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `queries` and `options` to read, and `slots`, `hits` and `needed` to write.
    guard("igra_world_sweep_all_2d", move || unsafe {
        with_batch(world, queries, count, options, &|batch| {
            batch.list_each(World::sweep_one_all, slots, hits, capacity, needed)
        })
    })
}
