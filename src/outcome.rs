//! What one item of a batch came to. A miss or an invalid item never fails the batch.

use bytemuck::{Pod, Zeroable};

/// Stands where an id does not apply.
pub const NO_ID: u32 = u32::MAX;

/// The outcome of one query. Negative values mean that the query itself was invalid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Outcome(pub i32);

impl Outcome {
    /// The query was not finite, or broke another rule of its call.
    pub const INVALID_ITEM: Self = Self(-1);
    /// A miss, no path, or no answer within the budget.
    pub const NONE: Self = Self(0);
    /// The query has an answer.
    pub const FOUND: Self = Self(1);

    /// Whether the query has a complete answer.
    pub fn is_found(self) -> bool {
        self == Self::FOUND
    }

    /// Whether the query itself was invalid.
    pub fn is_invalid(self) -> bool {
        self.0 < 0
    }
}
