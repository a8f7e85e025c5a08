//! Builds the native library for this machine, and puts it where programs load it.

use crate::project::{shell, step, target};
use anyhow::Result;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// A folder that holds a built library.
#[derive(Clone)]
pub struct Library {
    pub folder: PathBuf,
    /// The shared library's file name.
    name: String,
}

impl Library {
    /// The build that users get.
    pub fn shipped() -> Result<Self> {
        static IS_BUILT: Mutex<bool> = Mutex::new(false);
        let mut arguments = vec!["rustc", "--release", "--package", "igra-capi"];
        if cfg!(target_env = "msvc") {
            // A player's PC may lack VCRUNTIME140.dll.
            arguments.extend(["--", "-Ctarget-feature=+crt-static"]);
        }
        build_once(&IS_BUILT, "Building the library", &arguments)?;
        Ok(Self::in_folder(target().join("release")))
    }

    /// A quick build, with overflow checks and debug assertions.
    pub fn checked() -> Result<Self> {
        static IS_BUILT: Mutex<bool> = Mutex::new(false);
        build_once(&IS_BUILT, "Building the library with debug checks", &["build", "--lib"])?;
        Ok(Self::in_folder(target().join("debug")))
    }

    /// One for this machine.
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder, name: format!("{DLL_PREFIX}igra{DLL_SUFFIX}") }
    }

    pub fn for_windows(folder: PathBuf) -> Self {
        Self { folder, name: "igra.dll".to_owned() }
    }

    /// What Microsoft's linker takes to import the DLL. To Cargo, `igra.lib` is the static library.
    pub fn import_library(&self) -> PathBuf {
        self.folder.join("igra.dll.lib")
    }

    pub fn copy_for_c(&self, folder: &Path) -> Result<()> {
        self.copy_to(&folder.join(&self.name))
    }

    pub fn copy_for_csharp(&self, folder: &Path) -> Result<()> {
        self.copy_to(&folder.join(name_for_csharp(&self.name)))
    }

    /// Makes a new file: macOS kills a program that loads a library which was overwritten in place.
    fn copy_to(&self, path: &Path) -> Result<()> {
        let shell = shell()?;
        shell.remove_path(path)?;
        Ok(shell.copy_file(self.folder.join(&self.name), path)?)
    }
}

/// C# loads `libigra` on every system, since to Windows `igra.dll` and the assembly `Igra.dll` are one name.
pub fn name_for_csharp(name: &str) -> String {
    format!("lib{}", name.trim_start_matches("lib"))
}

/// Even with nothing to compile, Cargo may replace its output, which another suite may be reading.
fn build_once(is_built: &Mutex<bool>, what: &str, arguments: &[&str]) -> Result<()> {
    let mut is_built = is_built.lock().expect("a build panicked");
    if !*is_built {
        step(what);
        shell()?.cmd("cargo").args(arguments).quiet().run()?;
        *is_built = true;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_for_csharp_spares_the_assembly_and_the_file_that_is_loaded() {
        let shell = shell().unwrap();
        let folder = shell.create_temp_dir().unwrap();
        shell.change_dir(folder.path());
        for (path, text) in [("built/igra.dll", "new"), ("out/Igra.dll", "assembly"), ("out/libigra.dll", "old")] {
            shell.write_file(path, text).unwrap();
        }
        shell.hard_link("out/libigra.dll", "loaded").unwrap();
        Library::for_windows(folder.path().join("built")).copy_for_csharp(&folder.path().join("out")).unwrap();
        let texts = ["out/libigra.dll", "out/Igra.dll", "loaded"].map(|path| shell.read_file(path).unwrap());
        assert_eq!(texts, ["new", "assembly", "old"]);
    }
}
