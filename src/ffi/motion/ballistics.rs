//! Ballistics without drag.

use crate::batch::Output;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::types::*;
use crate::motion::{Launch, Shot};
use bytemuck::{Pod, Zeroable};

/// A throw.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraLaunch {
    /// Where it starts.
    pub position: IgraVec3,
    /// In units a second.
    pub velocity: IgraVec3,
    /// An acceleration, whose direction is down.
    pub gravity: IgraVec3,
    /// How far below the start the ground is. Negative for ground above it.
    pub drop: f32,
}

/// Where a throw peaks and lands.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraTrajectory {
    /// IGRA_NONE if it never comes down to the ground: there is no gravity, or the ground is above the apex, which is
    /// still set.
    pub outcome: IgraOutcome,
    /// The time of flight.
    pub time: f32,
    /// The distance to the landing, across gravity.
    pub range: f32,
    /// Where it lands.
    pub landing: IgraVec3,
    /// When it is highest: 0 for a throw that does not rise.
    pub apex_time: f32,
    /// How far it rises.
    pub apex_height: f32,
    /// Where it is highest.
    pub apex: IgraVec3,
}

/// Something to hit.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraShot {
    /// Where the projectile starts.
    pub from: IgraVec3,
    /// How fast it leaves.
    pub speed: f32,
    /// Where the target is now.
    pub target: IgraVec3,
    /// The target keeps this velocity.
    pub target_velocity: IgraVec3,
    /// Acts on the projectile alone. May be zero.
    pub gravity: IgraVec3,
}

/// The ways to hit. Where there is only one, both are the same.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraAim {
    /// IGRA_NONE if the target is out of reach.
    pub outcome: IgraOutcome,
    /// The launch that arrives first: the low arc.
    pub velocity: IgraVec3,
    /// Its time of flight.
    pub time: f32,
    /// The launch that arrives last: the high arc.
    pub high_velocity: IgraVec3,
    /// Its time of flight.
    pub high_time: f32,
}

/// Writes each throw's range, apex and time of flight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_ballistics_trajectories(
    launches: *const IgraLaunch,
    count: u32,
    trajectories: *mut IgraTrajectory,
) -> IgraStatus {
    // SAFETY: the caller lends `launches` to read, and `trajectories` to write.
    guard("igra_ballistics_trajectories", move || unsafe {
        let count = args::count("count", count)?;
        let launches = args::slice::<_, Launch>("launches", launches, count)?;
        args::out_slice("trajectories", trajectories, count)?.set_each(launches.iter().map(Launch::trajectory));
        Ok(())
    })
}

/// Writes both launch arcs of each shot, with the lead on a moving target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_ballistics_aim(shots: *const IgraShot, count: u32, aims: *mut IgraAim) -> IgraStatus {
    // SAFETY: the caller lends `shots` to read, and `aims` to write.
    guard("igra_ballistics_aim", move || unsafe {
        let count = args::count("count", count)?;
        let shots = args::slice::<_, Shot>("shots", shots, count)?;
        args::out_slice("aims", aims, count)?.set_each(shots.iter().map(Shot::aim));
        Ok(())
    })
}

/// Writes points of a throw at even times from its start to `seconds`, both included. NaN passes through.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_ballistics_arc(
    launch: *const IgraLaunch,
    seconds: f32,
    count: u32,
    points: *mut IgraVec3,
) -> IgraStatus {
    // SAFETY: the caller lends `launch` to read, and `points` to write.
    guard("igra_ballistics_arc", move || unsafe {
        let count = args::count("count", count)?;
        args::input::<_, Launch>("launch", launch)?.arc(seconds, args::out_slice("points", points, count)?);
        Ok(())
    })
}

/// Like `igra_ballistics_arc`, with the x and y of each point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_ballistics_arc_2d(
    launch: *const IgraLaunch,
    seconds: f32,
    count: u32,
    points: *mut IgraVec2,
) -> IgraStatus {
    // SAFETY: the caller lends `launch` to read, and `points` to write.
    guard("igra_ballistics_arc_2d", move || unsafe {
        let count = args::count("count", count)?;
        args::input::<_, Launch>("launch", launch)?.arc_2d(seconds, args::out_slice("points", points, count)?);
        Ok(())
    })
}
