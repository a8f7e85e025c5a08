//! Builds the native library for this machine.

use crate::project::{shell, step, target};
use anyhow::Result;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::PathBuf;
use xshell::cmd;

/// A folder that holds a built library.
pub struct Library {
    pub folder: PathBuf,
}

impl Library {
    /// The build that users get.
    pub fn shipped() -> Result<Self> {
        step("Building the library");
        // Cargo skips link-time optimisation when it also has to write an rlib.
        let shell = shell()?;
        cmd!(shell, "cargo rustc --release --lib --crate-type cdylib,staticlib").quiet().run()?;
        Ok(Self { folder: target().join("release") })
    }

    /// A quick build, with overflow checks and debug assertions.
    pub fn checked() -> Result<Self> {
        step("Building the library with debug checks");
        let shell = shell()?;
        cmd!(shell, "cargo build --lib").quiet().run()?;
        Ok(Self { folder: target().join("debug") })
    }

    pub fn shared(&self) -> PathBuf {
        self.folder.join(format!("{DLL_PREFIX}igra{DLL_SUFFIX}"))
    }
}
