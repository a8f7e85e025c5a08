//! What wraps every export: the default floating-point mode, a catch for panics, and the thread's error message.

use super::types::*;
use crate::batch::DefaultFloatMode;
use crate::{Error, Result};
use std::any::Any;
use std::cell::RefCell;
use std::fmt::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A fixed array: it needs no allocation after one has failed, and no destructor after the library is unloaded.
struct Message {
    bytes: [u8; 512],
    length: usize,
}

impl Write for Message {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fitting = text.floor_char_boundary(self.bytes.len() - self.length);
        self.bytes[self.length..][..fitting].copy_from_slice(&text.as_bytes()[..fitting]);
        self.length += fitting;
        if fitting == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

thread_local!(static LAST_ERROR: RefCell<Message> = const { RefCell::new(Message { bytes: [0; 512], length: 0 }) });

#[inline(always)]
pub fn guard(function: &'static str, call: impl Fn() -> Result) -> IgraStatus {
    run_guarded(function, &call)
}

/// One copy serves every export.
#[inline(never)]
fn run_guarded(function: &'static str, call: &dyn Fn() -> Result) -> IgraStatus {
    let _mode = DefaultFloatMode::enter();
    // A panic poisons the object that was being changed, so nothing half done is seen again.
    match catch_unwind(AssertUnwindSafe(|| call().map_or_else(|error| report(function, error), |()| IGRA_OK))) {
        Ok(status) => status,
        Err(panic) => report(function, describe(panic)),
    }
}

#[cold]
fn describe(panic: Box<dyn Any + Send>) -> Error {
    let text = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
    Error::Internal(text.unwrap_or("a panic").to_owned())
}

#[cold]
fn report(function: &'static str, mut error: Error) -> IgraStatus {
    if let Error::InvalidArgument { argument, .. } | Error::LimitExceeded { argument, .. } = &mut error {
        *argument = in_header(argument);
    }
    LAST_ERROR.with_borrow_mut(|message| {
        message.length = 0;
        // An overlong message is cut short, which is all that can fail.
        let _ = write!(message, "{function}: {error}");
    });
    match error {
        Error::InvalidArgument { .. } => IGRA_INVALID_ARGUMENT,
        Error::InvalidHandle { .. } => IGRA_INVALID_HANDLE,
        Error::BufferTooSmall { .. } => IGRA_BUFFER_TOO_SMALL,
        Error::LimitExceeded { .. } => IGRA_LIMIT_EXCEEDED,
        Error::Busy { .. } => IGRA_BUSY,
        Error::OutOfMemory => IGRA_OUT_OF_MEMORY,
        Error::Internal(_) => IGRA_INTERNAL_ERROR,
    }
}

/// The header's name for an argument that a domain names otherwise.
fn in_header(argument: &'static str) -> &'static str {
    match argument {
        "indices.as_flattened()" | "triangles.as_flattened()" => "indices",
        "stack.count" => "amount",
        "options.layout.origin" => "options.origin",
        "options.layout.cell_size" => "options.cell_size",
        "rules.colors" => "options.colors",
        "rules.bomb_radius" => "options.bomb_radius",
        "rules.max_waves" => "options.max_waves",
        "rules.undo_depth" => "options.undo_depth",
        "rules.move_limit" => "options.move_limit",
        "rules.piece_score" => "options.piece_score",
        "rules.bonus_score" => "options.bonus_score",
        "rules.layer_score" => "options.layer_score",
        "rules.cascade_percent" => "options.cascade_percent",
        same => same,
    }
}

pub fn with_last_error<R>(read: impl FnOnce(&str) -> R) -> R {
    LAST_ERROR.with_borrow(|message| read(str::from_utf8(&message.bytes[..message.length]).unwrap_or_default()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message_cut_between_characters() {
        assert_eq!(guard("igra_tests", move || panic!("{}", "é".repeat(400))), IGRA_INTERNAL_ERROR);
        let message = with_last_error(str::to_owned);
        assert_eq!(message, format!("igra_tests: internal error: {}", "é".repeat(242)));
    }
}
