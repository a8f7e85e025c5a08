//! For `capi`, names the shared library. For `igra`, tells the build scripts of dependent crates where `igra.h` is, in
//! `DEP_IGRA_INCLUDE`.

#![allow(unexpected_cfgs, reason = "only `igra` has the feature")]

#[cfg(feature = "generate-header")]
#[path = "build/header/mod.rs"]
mod header;

use std::env::{var, var_os};
use std::error::Error;
use std::path::{Path, PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    // The library's sources do not matter here, and any one such line stops Cargo from watching them.
    println!("cargo::rerun-if-changed=Cargo.toml");
    if var("CARGO_PKG_NAME")? == "igra-capi" {
        // Without a name, a program that links the library records the path at which it found it.
        if var("CARGO_CFG_TARGET_VENDOR")? == "apple" {
            println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libigra.dylib");
        } else if var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|families| families == "unix") {
            println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libigra.so");
        }
        return Ok(());
    }
    let root = PathBuf::from(var_os("CARGO_MANIFEST_DIR").ok_or("Cargo did not set CARGO_MANIFEST_DIR")?);
    println!("cargo::metadata=include={}", include_folder(&root)?.display());
    Ok(())
}

#[cfg(not(feature = "generate-header"))]
fn include_folder(root: &Path) -> Result<PathBuf, Box<dyn Error>> {
    Ok(root.join("include"))
}

/// A build script may write only under `OUT_DIR`, so the committed header stays as it is.
#[cfg(feature = "generate-header")]
fn include_folder(root: &Path) -> Result<PathBuf, Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/ffi");
    println!("cargo::rerun-if-changed=build/header");
    let folder = PathBuf::from(var_os("OUT_DIR").ok_or("Cargo did not set OUT_DIR")?).join("include");
    std::fs::create_dir_all(&folder)?;
    std::fs::write(folder.join("igra.h"), header::generate(root)?)?;
    std::fs::copy(root.join("include/igra.hpp"), folder.join("igra.hpp"))?;
    Ok(folder)
}
