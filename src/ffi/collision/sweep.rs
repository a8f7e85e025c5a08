//! Sweeps of bodies that turn as they move. All are readers.

use super::body::{IgraBody, rotation};
use super::cast::{IgraCastOptions, IgraHit};
use super::query::{Query, with_batch};
use super::world::IgraWorld;
use crate::collision::{SweepQuery, World};
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::types::*;
use bytemuck::{Pod, Zeroable, must_cast};

/// The greatest angle of a sweep, in radians.
pub const IGRA_MAX_SWEEP_TURN: u32 = 32;
const _: () = assert!(IGRA_MAX_SWEEP_TURN as f32 == SweepQuery::MAX_TURN);

/// A body that moves and turns at steady rates, from time 0 to time 1. Start from `igra_sweep_query_init`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraSweepQuery {
    /// Where it starts. Any shape but a half-space.
    pub body: IgraBody,
    /// How far the pivot moves.
    pub movement: IgraVec3,
    /// The axis in world space, times the angle in radians.
    pub turn: IgraVec3,
    /// What it turns about, as an offset in world space from the body's position.
    pub pivot: IgraVec3,
    /// Only colliders on one of these count. Default all.
    pub layers: u32,
    /// A collider or a group that does not count. Default IGRA_NO_ID.
    pub ignore: u32,
    /// Padding, which is ignored.
    pub reserved: u32,
}

impl Query for IgraSweepQuery {
    type Domain = SweepQuery;

    fn to_query(&self) -> Option<SweepQuery> {
        let ([movement, turn, pivot], Self { layers, ignore, .. }) =
            (must_cast([self.movement, self.turn, self.pivot]), *self);
        Some(SweepQuery { body: self.body.to_body("queries", 0).ok()?, movement, turn, pivot, layers, ignore })
    }
}

/// Writes a sweep of a point at the origin, which stands still and leaves no collider out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_sweep_query_init(out: *mut IgraSweepQuery) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_sweep_query_init", move || unsafe {
        args::write("out", out, IgraSweepQuery { layers: u32::MAX, ignore: IGRA_NO_ID, ..Zeroable::zeroed() })
    })
}

/// Writes the turn from one rotation to another, the short way round. All zeros mean unturned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_sweep_turn(from: *const IgraQuat, to: *const IgraQuat, out: *mut IgraVec3) -> IgraStatus {
    // SAFETY: the caller lends `from` and `to` to read, and `out` to write.
    guard("igra_sweep_turn", move || unsafe {
        let (from, to) = (rotation(*args::input("from", from)?), rotation(*args::input("to", to)?));
        args::write("out", out, SweepQuery::turn_between(from, to)?)
    })
}

/// Writes the first collider that each body touches as it moves and turns. A hit's `distance` is the time, from 0 to 1.
/// A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_sweep(
    world: IgraWorld,
    queries: *const IgraSweepQuery,
    count: u32,
    options: *const IgraCastOptions,
    hits: *mut IgraHit,
) -> IgraStatus {
    // SAFETY: the caller lends `queries` and `options` to read, and `hits` to write.
    guard("igra_world_sweep", move || unsafe {
        with_batch(world, queries, count, options, &|batch| batch.hit_each(World::sweep_one, hits))
    })
}

/// Writes the first hit on every collider along each body's way, earliest first. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_sweep_all(
    world: IgraWorld,
    queries: *const IgraSweepQuery,
    count: u32,
    options: *const IgraCastOptions,
    slots: *mut IgraSlots,
    hits: *mut IgraHit,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `queries` and `options` to read, and `slots`, `hits` and `needed` to write.
    guard("igra_world_sweep_all", move || unsafe {
        with_batch(world, queries, count, options, &|batch| {
            batch.list_each(World::sweep_one_all, slots, hits, capacity, needed)
        })
    })
}
