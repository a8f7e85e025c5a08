//! The statuses, outcomes and maths types that every domain shares.

use crate::Outcome;
use bytemuck::{Pod, Zeroable};

/// Did the call work? After a failure, `igra_last_error` has the cause. More codes may follow.
pub type IgraStatus = i32;
/// The call worked.
pub const IGRA_OK: IgraStatus = 0;
/// An argument breaks a rule of the call. An illegal move is one too.
pub const IGRA_INVALID_ARGUMENT: IgraStatus = 1;
/// A handle is null, destroyed, made up, or of another kind.
pub const IGRA_INVALID_HANDLE: IgraStatus = 2;
/// `*needed` says how many elements the result has. Past UINT32_MAX the status is IGRA_LIMIT_EXCEEDED.
pub const IGRA_BUFFER_TOO_SMALL: IgraStatus = 3;
/// A size or depth is past a limit that this header states.
pub const IGRA_LIMIT_EXCEEDED: IgraStatus = 4;
/// Another call is using the object, and one of the two is a writer.
pub const IGRA_BUSY: IgraStatus = 5;
/// The system refused an allocation.
pub const IGRA_OUT_OF_MEMORY: IgraStatus = 6;
/// A fault in Igra. An object that the call was changing accepts only destroy from then on.
pub const IGRA_INTERNAL_ERROR: IgraStatus = 7;

/// What did one item of a batch come to? More outcomes may follow; negative ones mean that the item was invalid.
pub type IgraOutcome = i32;
/// The item broke a rule, such as a query that is not finite or a ray with a zero direction.
pub const IGRA_INVALID_ITEM: IgraOutcome = -1;
/// A miss, no path, or not solved within the budget.
pub const IGRA_NONE: IgraOutcome = 0;
/// The item has an answer.
pub const IGRA_FOUND: IgraOutcome = 1;
/// The goal is out of reach, and the path ends as close to it as it can.
pub const IGRA_PARTIAL: IgraOutcome = 2;
/// The budget ran out first. Another call carries on.
pub const IGRA_IN_PROGRESS: IgraOutcome = 3;
const _: () = assert!(IGRA_PARTIAL == Outcome::PARTIAL.0 && IGRA_IN_PROGRESS == Outcome::IN_PROGRESS.0);

/// Stands where an id does not apply.
pub const IGRA_NO_ID: u32 = 0xFFFF_FFFFu32;
/// The most elements in any one array. Some calls state a lower limit.
pub const IGRA_MAX_COUNT: u32 = 268_435_456;
/// The greatest stride, in bytes.
pub const IGRA_MAX_STRIDE: u32 = 1_048_576;
/// The most bytes in a save.
pub const IGRA_MAX_SAVE_BYTES: u32 = 1_073_741_824;
const _: () = assert!(IGRA_MAX_SAVE_BYTES as usize == crate::save::Format::MAX_BYTES);

/// A point or direction in 2D.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraVec2 {
    /// The first coordinate.
    pub x: f32,
    /// The second coordinate.
    pub y: f32,
}

/// A point or direction, laid out as Unity's Vector3.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraVec3 {
    /// The first coordinate.
    pub x: f32,
    /// The second coordinate.
    pub y: f32,
    /// The third coordinate.
    pub z: f32,
}

/// A rotation, as a unit quaternion.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraQuat {
    /// The axis's x, times the sine of half the angle.
    pub x: f32,
    /// The axis's y, times the sine of half the angle.
    pub y: f32,
    /// The axis's z, times the sine of half the angle.
    pub z: f32,
    /// The cosine of half the angle.
    pub w: f32,
}

/// A 4 x 4 matrix that multiplies column vectors.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraMat4 {
    /// Column-major: the translation is elements 12 to 14.
    pub m: [f32; 16],
}

/// An axis-aligned box, its faces included.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraAabb {
    /// The lowest corner.
    pub min: IgraVec3,
    /// The highest corner.
    pub max: IgraVec3,
}

/// A cell of a grid or a board.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraCell {
    /// The column, from 0.
    pub x: i32,
    /// The row, from 0.
    pub y: i32,
}

/// An axis-aligned rectangle, its edges included.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraAabb2 {
    /// The lowest corner.
    pub min: IgraVec2,
    /// The highest corner.
    pub max: IgraVec2,
}

/// A 2D transform, which takes p to `x_axis` * p.x + `y_axis` * p.y + `translation`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraAffine2 {
    /// The image of (1, 0), as a direction.
    pub x_axis: IgraVec2,
    /// The image of (0, 1), as a direction.
    pub y_axis: IgraVec2,
    /// The image of the origin.
    pub translation: IgraVec2,
}

/// Where one query's results are in the batch's buffer. With IGRA_BUFFER_TOO_SMALL these are still complete, and the
/// buffer holds the results that fit.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraSlots {
    /// IGRA_FOUND where there is at least one result.
    pub outcome: IgraOutcome,
    /// The first result's index.
    pub offset: u32,
    /// The number of results.
    pub count: u32,
}
