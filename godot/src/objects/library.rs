//! The library as a whole.

use crate::convert::unsigned;
use crate::report::Guard;
use godot::prelude::*;

// SAFETY: it is declared so in igra.h.
unsafe extern "C" {
    safe fn igra_allocated_bytes() -> u64;
}

/// The version, self-test, threads and memory of the Igra library.
#[derive(GodotClass)]
#[class(init)]
pub struct Igra;

#[godot_api]
impl Igra {
    /// The library's version, such as "1.0.0".
    #[func]
    fn get_version() -> GString {
        env!("CARGO_PKG_VERSION").into()
    }

    /// Runs a scenario through all of Igra, and returns its hash as 16 hexadecimal digits. Every device that has this
    /// version gives the same, so peers can compare it. A device that disagrees logs why, and returns an empty string.
    #[func]
    fn self_test() -> GString {
        Self::guard("self_test", || Ok(format!("{:016x}", igra::selftest::run()?).as_str().into()))
    }

    /// Sets the most threads that run a bake or a large batch. 0, the default, is one for each core. Results do not
    /// depend on it.
    #[func]
    fn set_thread_count(threads: i64) {
        Self::guard("set_thread_count", || {
            Ok(igra::batch::pool::set_thread_count(unsigned("threads", threads)? as usize)?)
        });
    }

    /// The bytes that the addon holds. Godot's own memory monitors do not count them.
    #[func]
    fn get_allocated_bytes() -> i64 {
        igra_allocated_bytes() as i64
    }

    /// Frees scratch memory and stops Igra's threads, as between levels. Objects stay valid.
    #[func]
    fn release_scratch() {
        igra::batch::shutdown();
    }
}
