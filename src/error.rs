//! Why a call failed. A domain names arguments as its Rust API does, and `ffi` translates those that the header names
//! otherwise.

use std::collections::TryReserveError;
use std::fmt::Display;

/// The result of a call that can fail. A failed change changes nothing.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// Why a call failed. Each variant is one status of the C ABI.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message shows what its fields mean")]
pub enum Error {
    /// An argument, or the item of it at `index`, breaks a rule of the call.
    #[error("`{argument}{}` {reason}", index.map(|index| format!("[{index}]")).unwrap_or_default())]
    InvalidArgument { argument: &'static str, index: Option<usize>, reason: String },
    /// A C handle does not stand for a live object of its kind.
    #[error("`{argument}` is not a live {kind}: the handle is null, destroyed, made up or of another kind")]
    InvalidHandle { argument: &'static str, kind: &'static str },
    /// The result does not fit the caller's buffer.
    #[error("`{argument}` has room for {capacity} elements, but {needed} are needed")]
    BufferTooSmall { argument: &'static str, capacity: usize, needed: usize },
    /// A size or depth is past a stated limit.
    #[error("`{argument}` comes to {value}, past the limit of {limit}")]
    LimitExceeded { argument: &'static str, value: u64, limit: u64 },
    /// Another call is using the object.
    #[error("`{argument}` is in use by another call: an object takes many readers or one writer")]
    Busy { argument: &'static str },
    /// The system refused an allocation.
    #[error("out of memory")]
    OutOfMemory,
    /// A fault in Igra itself.
    #[error("internal error: {0}")]
    Internal(String),
}

impl Error {
    /// `reason` completes a sentence whose subject is the argument: "is not finite".
    #[cold]
    #[inline(never)]
    pub fn invalid(argument: &'static str, reason: impl Display) -> Self {
        Self::InvalidArgument { argument, index: None, reason: reason.to_string() }
    }

    /// Like [`Error::invalid`], for one item of an array.
    #[cold]
    #[inline(never)]
    pub fn invalid_item(argument: &'static str, index: usize, reason: impl Display) -> Self {
        Self::InvalidArgument { argument, index: Some(index), reason: reason.to_string() }
    }

    /// Blames another argument for what made this one invalid, as when a batch calls a function for one item.
    #[cold]
    pub(crate) fn blaming(self, argument: &'static str, index: Option<usize>) -> Self {
        if let Self::InvalidArgument { reason, .. } = self {
            Self::InvalidArgument { argument, index, reason }
        } else {
            self
        }
    }
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

#[inline]
pub(crate) fn check_limit(argument: &'static str, value: impl TryInto<u64>, limit: impl TryInto<u64>) -> Result {
    let (value, limit) = (value.try_into().unwrap_or(u64::MAX), limit.try_into().unwrap_or(u64::MAX));
    if value > limit { Err(Error::LimitExceeded { argument, value, limit }) } else { Ok(()) }
}

/// Checks a whole number against the least that makes sense, and against a limit.
pub(crate) fn check_count(argument: &'static str, value: u32, least: u32, limit: u32) -> Result {
    if value < least {
        return Err(Error::invalid(argument, format_args!("is {value}, but must be at least {least}")));
    }
    check_limit(argument, value, limit)
}

/// Fails at the first item for which `fault` gives a reason.
#[inline]
pub(crate) fn check_items<T, Reason: Display>(
    argument: &'static str,
    items: impl IntoIterator<Item = T>,
    fault: impl Fn(T) -> Option<Reason>,
) -> Result {
    let first = items.into_iter().enumerate().find_map(|(index, item)| Some((index, fault(item)?)));
    first.map_or(Ok(()), |(index, reason)| Err(Error::invalid_item(argument, index, reason)))
}

/// The reason of the first rule that does not hold.
#[inline]
pub(crate) fn first_broken<const N: usize>(rules: [(bool, &'static str); N]) -> Option<&'static str> {
    rules.into_iter().find(|(holds, _)| !holds).map(|(_, reason)| reason)
}

/// Checks that an array has exactly as many elements as the batch calls for.
#[inline]
pub(crate) fn check_length(argument: &'static str, length: usize, expected: usize) -> Result {
    if length == expected {
        Ok(())
    } else {
        Err(Error::invalid(argument, format_args!("has {length} elements, but the call takes {expected}")))
    }
}

#[inline]
pub(crate) fn check_capacity(argument: &'static str, capacity: usize, needed: usize) -> Result {
    if needed > capacity { Err(Error::BufferTooSmall { argument, capacity, needed }) } else { Ok(()) }
}
