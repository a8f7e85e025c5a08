//! The archive for C and C++ engines: headers, each built platform's libraries, a CMake package and pkg-config files.

use super::archive::{Entries, tar_gz};
use super::natives::Natives;
use super::{VERSION, write};
use crate::library::Library;
use crate::platforms::Platform;
use crate::project::{files, relative, root, shell, stem, target};
use anyhow::{Context, Result};
use std::collections::BTreeMap;

pub fn name() -> String {
    format!("igra-sdk-{VERSION}")
}

pub fn write_archive(all: &[Natives], notices: &str) -> Result<()> {
    let mut contents = BTreeMap::from([("THIRD-PARTY-NOTICES.md".to_owned(), notices.as_bytes().to_vec())]);
    for file in [files("include/*")?, files("cmake/*")?, files("LICENSE")?, files("CHANGELOG.md")?].concat() {
        contents.insert(relative(&file).to_string_lossy().replace('\\', "/"), std::fs::read(&file)?);
    }
    contents.insert("cmake/igraConfigVersion.cmake".to_owned(), cmake_version().into_bytes());
    for natives in all {
        let folder = format!("lib/{}", natives.name());
        contents.extend(natives.files.iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes.clone())));
        contents.insert(format!("{folder}/pkgconfig/igra.pc"), pkg_config(natives.platform).into_bytes());
    }
    let entries: Entries =
        contents.iter().map(|(path, bytes)| (format!("{}/{path}", name()), Some(&bytes[..]))).collect();
    write(&format!("{}.tar.gz", name()), &tar_gz(&entries)?)
}

/// This machine's library, out of the archive in `dist/`.
pub fn unpack_library() -> Result<Library> {
    let (shell, folder, archive) = (shell()?, target().join("sdk"), root().join(format!("dist/{}.tar.gz", name())));
    let bytes = shell.read_binary_file(archive).context("run `cargo xtask package` first")?;
    shell.remove_path(&folder)?;
    tar::Archive::new(flate2::read::GzDecoder::new(&bytes[..])).unpack(&folder)?;
    let platform = Platform::of_this_machine().context("the packages have no library for this system")?.name();
    let libraries = shell.read_dir(folder.join(name()).join("lib"))?;
    let own = libraries.into_iter().find(|folder| stem(folder).starts_with(&platform));
    let library = Library::in_folder(own.with_context(|| format!("the SDK archive has no library for {platform}"))?);
    if cfg!(windows) {
        shell.copy_file(library.folder.join("igra.lib"), library.import_library())?;
    }
    Ok(library)
}

/// A later release keeps every earlier program working.
fn cmake_version() -> String {
    format!(
        "set(PACKAGE_VERSION {VERSION})\n\
         if(NOT PACKAGE_VERSION VERSION_LESS PACKAGE_FIND_VERSION)\n    set(PACKAGE_VERSION_COMPATIBLE TRUE)\nendif()\n"
    )
}

fn pkg_config(platform: Platform) -> String {
    let private = match platform {
        Platform::LinuxX64 | Platform::LinuxArm64 => "-lpthread -ldl -lm",
        Platform::WindowsX64 | Platform::WindowsArm64 => "-lunwind -lntdll -luserenv -lws2_32",
        _ => "",
    };
    format!(
        "libdir=${{pcfiledir}}/..\nincludedir=${{pcfiledir}}/../../../include\n\n\
         Name: igra\nDescription: A game's heavy work in batches\nVersion: {VERSION}\n\
         Cflags: -I${{includedir}}\nLibs: -L${{libdir}} -ligra\nLibs.private: {private}\n"
    )
}
