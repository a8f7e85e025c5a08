//! Rays, hits and the options of every cast.

use crate::collision::{self, CastOptions, Hit, Ray};
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::options::{self, options_for};
use crate::ffi::types::*;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// The greatest size of a coordinate or a length in a mesh, a shape, a pose or a ray's origin.
pub const IGRA_MAX_COORDINATE: u32 = 1_000_000_000;
const _: () = assert!(IGRA_MAX_COORDINATE as f32 == collision::MAX_COORDINATE);

/// A hit's flag: the query began inside a solid, or touching it.
pub const IGRA_HIT_STARTED_INSIDE: u32 = 1u32;
/// A hit's flag: the ray runs along (b - a) x (c - a), not against it.
pub const IGRA_HIT_BACK_FACE: u32 = 2u32;
const _: () = assert!(IGRA_HIT_STARTED_INSIDE == Hit::STARTED_INSIDE && IGRA_HIT_BACK_FACE == Hit::BACK_FACE);

/// A ray. Start from `igra_ray_init`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraRay {
    /// Where it starts.
    pub origin: IgraVec3,
    /// Any length but zero; distances are in world units whatever it is.
    pub direction: IgraVec3,
    /// Inclusive. Default infinity.
    pub max_distance: f32,
    /// Selects colliders in a world; a lone mesh or shape ignores it. Default all.
    pub layers: u32,
}

/// What a query met. Ids that do not apply are IGRA_NO_ID, and other such fields are 0.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraHit {
    /// IGRA_FOUND, IGRA_NONE for a miss, or IGRA_INVALID_ITEM.
    pub outcome: IgraOutcome,
    /// How far the ray or shape went.
    pub distance: f32,
    /// Where it touched.
    pub point: IgraVec3,
    /// Unit length, facing the ray.
    pub normal: IgraVec3,
    /// The collider.
    pub id: u32,
    /// The triangle of a mesh or heightfield, the edge of a 2D chain, or the part of a compound.
    pub triangle: u32,
    /// For a ray, the weight of the triangle's second corner.
    pub u: f32,
    /// For a ray, the weight of the triangle's third corner.
    pub v: f32,
    /// IGRA_HIT_STARTED_INSIDE and IGRA_HIT_BACK_FACE.
    pub flags: u32,
}

/// What counts as a hit. The default is the closest, on either face of a triangle.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraCastOptions {
    /// Set by `igra_cast_options_init`.
    pub struct_size: u32,
    /// Whether to stop at the first hit, as for a line of sight. Only the hit's outcome is set. Default 0.
    pub any_hit: u32,
    /// Whether to pass through triangles from behind. Default 0.
    pub skip_back_faces: u32,
    /// Whether to pass through whatever the cast starts inside. Default 0.
    pub skip_started_inside: u32,
    /// Whether to meet a world's sensors too. Default 0.
    pub include_sensors: u32,
    /// Whether a list of hits has each triangle of a mesh and each part of a compound, and not only a collider's first.
    /// Default 0.
    pub every_part: u32,
    /// How many of `ignored` are in use, up to 16. Default 0.
    pub ignored_count: u32,
    /// Colliders and groups that every query passes through, besides the one that each may name itself.
    pub ignored: [u32; 16],
}

const IGNORED_COUNTS: [u32; CastOptions::MAX_IGNORED + 1] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16];

options_for! {
    options: IgraCastOptions => CastOptions {
        any_hit, skip_back_faces, skip_started_inside, include_sensors, every_part, ignored_count in IGNORED_COUNTS, ignored
    }
}

impl IgraCastOptions {
    /// Like `read`, but leaves them where they were written: moving them would cost a lone ray a twentieth of its time.
    #[inline(always)]
    pub(super) unsafe fn lend(pointer: *const Self, work: impl FnOnce(&CastOptions) -> crate::Result) -> crate::Result {
        // SAFETY: the caller lends the struct to read.
        match unsafe { Self::read(pointer) } {
            Ok(ref options) => work(options),
            Err(error) => Err(error),
        }
    }
}

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_cast_options_init(options: *mut IgraCastOptions, size: u32) -> IgraStatus {
    // SAFETY: the caller lends `options` to write.
    guard("igra_cast_options_init", move || unsafe { options::init(options, size) })
}

/// Writes an endless ray from the origin that meets every layer. It still needs a direction.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_ray_init(out: *mut IgraRay) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_ray_init", move || unsafe { args::write("out", out, Ray::new(Vec3::ZERO, Vec3::ZERO)) })
}
