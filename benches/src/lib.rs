//! What the benchmark suites in `src/bin` share: Igra's C ABI, and a fair race.

mod figures;
mod race;
pub mod scenes;

pub use race::{Row, Suite};

/// The shipped library's C ABI.
pub mod abi {
    use bytemuck::{Pod, Zeroable};
    #[allow(unused_imports)]
    use std::ffi::{c_char, c_void};

    include!(concat!(env!("OUT_DIR"), "/abi.rs"));
}

/// Calls an export, and panics with its message if it fails.
#[macro_export]
macro_rules! call {
    ($function:ident($($argument:expr),* $(,)?)) => {{
        #[allow(clippy::macro_metavars_in_unsafe, unused_unsafe)]
        let status = unsafe { $crate::abi::$function($($argument),*) };
        if status != $crate::abi::IGRA_OK {
            $crate::fail();
        }
    }};
}

#[doc(hidden)]
#[cold]
pub fn fail() -> ! {
    let mut message = [0u8; 512];
    let length = unsafe { abi::igra_last_error(message.as_mut_ptr().cast(), message.len() as u32) };
    panic!("{}", String::from_utf8_lossy(&message[..(length as usize).min(message.len() - 1)]));
}
