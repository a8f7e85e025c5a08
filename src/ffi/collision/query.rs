//! Queries of a world. All are readers.

use super::body::IgraBody;
use super::cast::{IgraCastOptions, IgraHit, IgraRay};
use super::world::IgraWorld;
use crate::collision::{CastOptions, Hit, Ray, ShapeQuery, World, answer_each, gather_hits};
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::Handle;
use crate::ffi::types::*;
use crate::{Outcome, Result};
use bytemuck::{Pod, Zeroable};

/// A body to cast, to overlap, or to find the nearest collider to. Start from `igra_shape_query_init`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraShapeQuery {
    /// Where it starts.
    pub body: IgraBody,
    /// For a cast, any length but zero.
    pub direction: IgraVec3,
    /// How far a cast goes, or how far the nearest collider may be. Inclusive. Default infinity.
    pub max_distance: f32,
    /// Only colliders on one of these count. Default all.
    pub layers: u32,
    /// A collider or a group that does not count. Default IGRA_NO_ID.
    pub ignore: u32,
}

/// Writes a query for a point at the origin, which reaches any distance and leaves no collider out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_shape_query_init(out: *mut IgraShapeQuery) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_shape_query_init", move || unsafe {
        args::write(
            "out",
            out,
            IgraShapeQuery { max_distance: f32::INFINITY, layers: u32::MAX, ignore: IGRA_NO_ID, ..Zeroable::zeroed() },
        )
    })
}

impl Query for IgraShapeQuery {
    type Domain = ShapeQuery;

    #[inline]
    fn to_query(&self) -> Option<ShapeQuery> {
        let Self { body, direction, max_distance, layers, ignore } = *self;
        Some(ShapeQuery {
            body: body.to_body("queries", 0).ok()?,
            direction: bytemuck::must_cast(direction),
            max_distance,
            layers,
            ignore,
        })
    }
}

/// A C form of a query with a body.
pub(super) trait Query: Pod + Sync {
    type Domain;

    fn to_query(&self) -> Option<Self::Domain>;
}

/// What every batch of such queries is given.
pub(super) struct Batch<'a, Q> {
    world: &'a World,
    count: usize,
    queries: &'a (dyn Fn(usize) -> Option<Q> + Sync + 'a),
    options: CastOptions,
}

pub(super) unsafe fn with_batch<Q: Query>(
    world: IgraWorld,
    queries: *const Q,
    count: u32,
    options: *const IgraCastOptions,
    work: &dyn Fn(Batch<Q::Domain>) -> Result,
) -> Result {
    let (world, count) = (world.read("world")?, args::count("count", count)?);
    // SAFETY: the caller lends `queries` and `options` to read.
    let (queries, options) =
        unsafe { (args::slice::<_, Q>("queries", queries, count)?, IgraCastOptions::read(options)?) };
    work(Batch { world: &world, count, queries: &|index| queries[index].to_query(), options })
}

impl<Q> Batch<'_, Q> {
    pub(super) unsafe fn hit_each(self, ask: fn(&World, &Q, &CastOptions) -> Hit, hits: *mut IgraHit) -> Result {
        // SAFETY: the caller lends `hits` to write.
        answer_each(unsafe { args::out_slice("hits", hits, self.count)? }, &|index| {
            (self.queries)(index).map_or(Hit::INVALID, |query| ask(self.world, &query, &self.options))
        });
        Ok(())
    }

    pub(super) unsafe fn list_each(
        self,
        ask: fn(&World, &Q, &CastOptions, &mut Vec<Hit>) -> Result<Outcome>,
        slots: *mut IgraSlots,
        hits: *mut IgraHit,
        capacity: u32,
        needed: *mut u32,
    ) -> Result {
        let (slots, hits) =
            // SAFETY: the caller lends `slots`, `hits` and `needed` to write.
            unsafe { (args::out_slice("slots", slots, self.count)?, args::out_buffer("hits", hits, capacity, needed)?) };
        let total = gather_hits(slots, hits.items, &|index, hits| {
            (self.queries)(index)
                .map_or(Ok(Outcome::INVALID_ITEM), |query| ask(self.world, &query, &self.options, hits))
        })?;
        hits.finish(total)
    }
}

impl Batch<'_, ShapeQuery> {
    pub(super) unsafe fn overlap(
        self,
        slots: *mut IgraSlots,
        ids: *mut u32,
        capacity: u32,
        needed: *mut u32,
    ) -> Result {
        let (slots, ids) =
            // SAFETY: the caller lends `slots`, `ids` and `needed` to write.
            unsafe { (args::out_slice("slots", slots, self.count)?, args::out_buffer("ids", ids, capacity, needed)?) };
        let total = self.world.overlap_each(self.queries, &self.options, slots, ids.items)?;
        ids.finish(total)
    }
}

/// A C form of a ray.
pub(super) trait RayForm: Pod {
    /// Lends the domain's form of the rays.
    fn with(rays: &[Self], work: impl FnOnce(&[Ray]) -> Result) -> Result;
}

impl RayForm for IgraRay {
    #[inline(always)]
    fn with(rays: &[Self], work: impl FnOnce(&[Ray]) -> Result) -> Result {
        work(bytemuck::must_cast_slice(rays))
    }
}

/// What every batch of rays is given.
pub(super) struct Rays<'a> {
    world: &'a World,
    rays: &'a [Ray],
    ignored: Option<&'a [u32]>,
    options: &'a CastOptions,
}

#[inline(always)]
pub(super) unsafe fn with_rays<R: RayForm>(
    world: IgraWorld,
    (rays, ignored, count): (*const R, *const u32, u32),
    options: *const IgraCastOptions,
    work: impl FnOnce(Rays) -> Result,
) -> Result {
    let (world, count) = (world.read("world")?, args::count("count", count)?);
    // SAFETY: the caller lends `rays`, `ignored` and `options` to read.
    unsafe {
        let (rays, ignored) = (args::slice("rays", rays, count)?, args::optional_slice("ignored", ignored, count)?);
        IgraCastOptions::lend(options, |options| {
            R::with(rays, |rays| work(Rays { world: &world, rays, ignored, options }))
        })
    }
}

impl Rays<'_> {
    #[inline(always)]
    pub(super) unsafe fn raycast(self, hits: *mut IgraHit) -> Result {
        // SAFETY: the caller lends `hits` to write.
        let hits = unsafe { args::out_slice("hits", hits, self.rays.len())? };
        self.world.raycast(self.rays, self.ignored, self.options, hits)
    }

    pub(super) unsafe fn raycast_all(
        self,
        slots: *mut IgraSlots,
        hits: *mut IgraHit,
        capacity: u32,
        needed: *mut u32,
    ) -> Result {
        let (slots, hits) =
            // SAFETY: the caller lends `slots`, `hits` and `needed` to write.
            unsafe { (args::out_slice("slots", slots, self.rays.len())?, args::out_buffer("hits", hits, capacity, needed)?) };
        let total = self.world.raycast_all(self.rays, self.ignored, self.options, slots, hits.items)?;
        hits.finish(total)
    }
}

/// Writes a hit for each ray. `ignored` has a collider or a group for each ray to pass through, or is NULL. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_raycast(
    world: IgraWorld,
    rays: *const IgraRay,
    ignored: *const u32,
    count: u32,
    options: *const IgraCastOptions,
    hits: *mut IgraHit,
) -> IgraStatus {
    // SAFETY: the caller lends `rays`, `ignored` and `options` to read, and `hits` to write.
    guard("igra_world_raycast", move || unsafe {
        with_rays(world, (rays, ignored, count), options, |batch| batch.raycast(hits))
    })
}

/// Writes the first hit on every collider along each ray, nearest first. `ignored` has a collider for each ray to pass
/// through, or is NULL. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_raycast_all(
    world: IgraWorld,
    rays: *const IgraRay,
    ignored: *const u32,
    count: u32,
    options: *const IgraCastOptions,
    slots: *mut IgraSlots,
    hits: *mut IgraHit,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `rays`, `ignored` and `options` to read, and `slots`, `hits` and `needed` to write.
    guard("igra_world_raycast_all", move || unsafe {
        with_rays(world, (rays, ignored, count), options, |batch| batch.raycast_all(slots, hits, capacity, needed))
    })
}

/// Moves each body in a line, without turning, until it touches a collider. If it starts touching one, the distance is
/// 0 and the normal is the way out. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_cast(
    world: IgraWorld,
    queries: *const IgraShapeQuery,
    count: u32,
    options: *const IgraCastOptions,
    hits: *mut IgraHit,
) -> IgraStatus {
    // SAFETY: the caller lends `queries` and `options` to read, and `hits` to write.
    guard("igra_world_cast", move || unsafe {
        with_batch(world, queries, count, options, &|batch| batch.hit_each(World::cast_one, hits))
    })
}

/// Writes the collider that is nearest each body, with its closest point. Those that overlap it are at distance 0. A
/// reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_nearest(
    world: IgraWorld,
    queries: *const IgraShapeQuery,
    count: u32,
    options: *const IgraCastOptions,
    hits: *mut IgraHit,
) -> IgraStatus {
    // SAFETY: the caller lends `queries` and `options` to read, and `hits` to write.
    guard("igra_world_nearest", move || unsafe {
        with_batch(world, queries, count, options, &|batch| batch.hit_each(World::nearest_one, hits))
    })
}

/// Writes the first hit on every collider along each body's way, nearest first. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_cast_all(
    world: IgraWorld,
    queries: *const IgraShapeQuery,
    count: u32,
    options: *const IgraCastOptions,
    slots: *mut IgraSlots,
    hits: *mut IgraHit,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `queries` and `options` to read, and `slots`, `hits` and `needed` to write.
    guard("igra_world_cast_all", move || unsafe {
        with_batch(world, queries, count, options, &|batch| {
            batch.list_each(World::cast_one_all, slots, hits, capacity, needed)
        })
    })
}

/// Writes the colliders that each body overlaps or touches, by rising id. With `any_hit` there are no ids, only the
/// outcome. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_overlap(
    world: IgraWorld,
    queries: *const IgraShapeQuery,
    count: u32,
    options: *const IgraCastOptions,
    slots: *mut IgraSlots,
    ids: *mut u32,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `queries` and `options` to read, and `slots`, `ids` and `needed` to write.
    guard("igra_world_overlap", move || unsafe {
        with_batch(world, queries, count, options, &|batch| batch.overlap(slots, ids, capacity, needed))
    })
}

/// Writes a hit for each triangle, part and plain collider that each body touches, by collider and then by triangle. Its
/// `distance` is the depth as a negative number, and its normal is the way out of that piece. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_overlap_parts(
    world: IgraWorld,
    queries: *const IgraShapeQuery,
    count: u32,
    options: *const IgraCastOptions,
    slots: *mut IgraSlots,
    hits: *mut IgraHit,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `queries` and `options` to read, and `slots`, `hits` and `needed` to write.
    guard("igra_world_overlap_parts", move || unsafe {
        with_batch(world, queries, count, options, &|batch| {
            batch.list_each(World::overlap_parts, slots, hits, capacity, needed)
        })
    })
}

/// Writes the push that takes each body clear of all colliders, as a hit's `normal` times its `distance`. The hit's
/// point and ids are those of the deepest piece. It is a miss if the body touches nothing. If half-spaces leave it no
/// room, the distance is 0 and the flag IGRA_HIT_STARTED_INSIDE is set. A half-space cannot be pushed. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_push_out(
    world: IgraWorld,
    queries: *const IgraShapeQuery,
    count: u32,
    options: *const IgraCastOptions,
    hits: *mut IgraHit,
) -> IgraStatus {
    // SAFETY: the caller lends `queries` and `options` to read, and `hits` to write.
    guard("igra_world_push_out", move || unsafe {
        with_batch(world, queries, count, options, &|batch| batch.hit_each(World::push_out, hits))
    })
}
