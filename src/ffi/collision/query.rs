//! Queries of a world. All are readers.

use super::body::IgraBody;
use super::cast::{IgraCastOptions, IgraHit, IgraRay, cast_options};
use super::world::IgraWorld;
use crate::batch::scratch::Scratch;
use crate::collision::{Hit, Ray, ShapeQuery, answer_each};
use crate::error::check_limit;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::Handle;
use crate::ffi::types::*;
use crate::{NO_ID, Outcome, Result};
use bytemuck::{Pod, Zeroable};

/// A body to cast, to overlap, or to find the nearest collider to.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraShapeQuery {
    /// Where it starts.
    pub body: IgraBody,
    /// For a cast, any length but zero.
    pub direction: IgraVec3,
    /// How far a cast goes, or how far the nearest collider may be. Inclusive, and may be infinite.
    pub max_distance: f32,
    /// Only colliders on one of these count.
    pub layers: u32,
    /// A collider that does not count, or IGRA_NO_ID.
    pub ignore: u32,
}

/// Where one query's results are in a shared buffer. Ranges are complete even with IGRA_BUFFER_TOO_SMALL, and the
/// buffer then holds as much of its start as fits.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraResultRange {
    /// IGRA_FOUND if there are any, IGRA_NONE, or IGRA_INVALID_ITEM.
    pub outcome: IgraOutcome,
    /// The index of the first.
    pub offset: u32,
    /// How many there are.
    pub count: u32,
}

static HITS: Scratch<Vec<Hit>> = Scratch::new();
static IDS: Scratch<Vec<u32>> = Scratch::new();

impl IgraShapeQuery {
    #[inline]
    fn to_query(self) -> Option<ShapeQuery> {
        let Self { body, direction, max_distance, layers, ignore } = self;
        Some(ShapeQuery {
            body: body.to_body("queries", 0).ok()?,
            direction: bytemuck::must_cast(direction),
            max_distance,
            layers,
            ignore,
        })
    }
}

/// Lays each query's results end to end.
fn gather<T: Copy + Send>(
    scratch: &'static Scratch<Vec<T>>,
    ranges: &mut [IgraResultRange],
    buffer: args::Buffer<T>,
    answer: &dyn Fn(usize, &mut Vec<T>) -> Result<Outcome>,
) -> Result {
    scratch.with(|found| {
        let mut total = 0;
        for (index, range) in ranges.iter_mut().enumerate() {
            found.clear();
            *range =
                IgraResultRange { outcome: answer(index, found)?.0, offset: total as u32, count: found.len() as u32 };
            buffer.items.iter_mut().skip(total).zip(&*found).for_each(|(slot, item)| *slot = *item);
            check_limit("needed", total as u64 + found.len() as u64, u32::MAX)?;
            total += found.len();
        }
        buffer.finish(total)
    })
}

/// Writes a hit for each ray. `ignored` has a collider for each ray to pass through, or is NULL. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_raycast(
    world: IgraWorld,
    rays: *const IgraRay,
    ignored: *const u32,
    count: u32,
    options: *const IgraCastOptions,
    hits: *mut IgraHit,
) -> IgraStatus {
    guard("igra_world_raycast", || unsafe {
        let (world, count) = (world.read("world")?, args::count("count", count)?);
        let (rays, ignored) =
            (args::slice::<_, Ray>("rays", rays, count)?, args::optional_slice("ignored", ignored, count)?);
        world.raycast(rays, ignored, &cast_options(options)?, args::slice_mut("hits", hits, count)?)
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
    ranges: *mut IgraResultRange,
    hits: *mut IgraHit,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    guard("igra_world_raycast_all", || unsafe {
        let (world, count) = (world.read("world")?, args::count("count", count)?);
        let (rays, ignored) =
            (args::slice::<_, Ray>("rays", rays, count)?, args::optional_slice("ignored", ignored, count)?);
        let options = cast_options(options)?;
        let (ranges, hits) = (args::slice_mut("ranges", ranges, count)?, args::buffer("hits", hits, capacity, needed)?);
        gather(&HITS, ranges, hits, &|index, hits| {
            world.cast_ray_all(&rays[index], ignored.map_or(NO_ID, |ids| ids[index]), &options, hits)
        })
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
    guard("igra_world_cast", || unsafe {
        let (world, count) = (world.read("world")?, args::count("count", count)?);
        let (queries, options) = (args::slice::<_, IgraShapeQuery>("queries", queries, count)?, cast_options(options)?);
        let world = &*world;
        answer_each(args::slice_mut("hits", hits, count)?, &|index| {
            queries[index].to_query().map_or(Hit::INVALID, |query| world.cast_shape(&query, &options))
        });
        Ok(())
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
    guard("igra_world_nearest", || unsafe {
        let (world, count) = (world.read("world")?, args::count("count", count)?);
        let (queries, options) = (args::slice::<_, IgraShapeQuery>("queries", queries, count)?, cast_options(options)?);
        let world = &*world;
        answer_each(args::slice_mut("hits", hits, count)?, &|index| {
            queries[index].to_query().map_or(Hit::INVALID, |query| world.nearest(&query, &options))
        });
        Ok(())
    })
}

/// Writes the first hit on every collider along each body's way, nearest first. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_cast_all(
    world: IgraWorld,
    queries: *const IgraShapeQuery,
    count: u32,
    options: *const IgraCastOptions,
    ranges: *mut IgraResultRange,
    hits: *mut IgraHit,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    guard("igra_world_cast_all", || unsafe {
        let (world, count) = (world.read("world")?, args::count("count", count)?);
        let (queries, options) = (args::slice::<_, IgraShapeQuery>("queries", queries, count)?, cast_options(options)?);
        let (ranges, hits) = (args::slice_mut("ranges", ranges, count)?, args::buffer("hits", hits, capacity, needed)?);
        gather(&HITS, ranges, hits, &|index, hits| {
            queries[index]
                .to_query()
                .map_or(Ok(Outcome::INVALID_ITEM), |query| world.cast_shape_all(&query, &options, hits))
        })
    })
}

/// Writes the colliders that each body overlaps or touches, by rising id. With `any_hit` there are no ids, only the
/// range's outcome. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_overlap(
    world: IgraWorld,
    queries: *const IgraShapeQuery,
    count: u32,
    options: *const IgraCastOptions,
    ranges: *mut IgraResultRange,
    ids: *mut u32,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    guard("igra_world_overlap", || unsafe {
        let (world, count) = (world.read("world")?, args::count("count", count)?);
        let (queries, options) = (args::slice::<_, IgraShapeQuery>("queries", queries, count)?, cast_options(options)?);
        let (ranges, ids) = (args::slice_mut("ranges", ranges, count)?, args::buffer("ids", ids, capacity, needed)?);
        gather(&IDS, ranges, ids, &|index, ids| {
            queries[index].to_query().map_or(Ok(Outcome::INVALID_ITEM), |query| world.overlap(&query, &options, ids))
        })
    })
}
