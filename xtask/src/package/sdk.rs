//! The archive for C and C++ engines: headers, each built platform's libraries, a CMake package and pkg-config files.

use super::archive::{Entries, tar_gz};
use super::{VERSION, write};
use crate::library::Library;
use crate::platforms::Platform;
use crate::project::{files, relative, root};
use anyhow::Result;
use std::collections::BTreeMap;

pub fn name() -> String {
    format!("igra-sdk-{VERSION}")
}

pub fn write_archive(host: &Library, notices: &str) -> Result<()> {
    let mut contents = BTreeMap::from([("THIRD-PARTY-NOTICES.md".to_owned(), notices.as_bytes().to_vec())]);
    for file in [files("include/*")?, files("cmake/*")?, vec![root().join("LICENSE")]].concat() {
        contents.insert(relative(&file).to_string_lossy().replace('\\', "/"), std::fs::read(&file)?);
    }
    contents.insert("cmake/igraConfigVersion.cmake".to_owned(), cmake_version().into_bytes());
    for &platform in Platform::all().iter().filter(|&&platform| platform != Platform::LinuxArm) {
        let names = ["libigra.a", "libigra.so", "libigra.dylib", "igra.dll", "igra.lib"];
        for (name, file) in names.into_iter().filter_map(|name| Some((name, platform.file(name, host)?))) {
            contents.insert(format!("lib/{}/{name}", platform.name()), std::fs::read(file)?);
            contents.insert(format!("lib/{}/pkgconfig/igra.pc", platform.name()), pkg_config(platform).into_bytes());
        }
    }
    let entries: Entries =
        contents.iter().map(|(path, bytes)| (format!("{}/{path}", name()), Some(&bytes[..]))).collect();
    write(&format!("{}.tar.gz", name()), &tar_gz(&entries)?)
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
        Platform::WindowsX64 => "-lunwind -lntdll -luserenv -lws2_32",
        _ => "",
    };
    format!(
        "libdir=${{pcfiledir}}/..\nincludedir=${{pcfiledir}}/../../../include\n\n\
         Name: igra\nDescription: A game's heavy work in batches\nVersion: {VERSION}\n\
         Cflags: -I${{includedir}}\nLibs: -L${{libdir}} -ligra\nLibs.private: {private}\n"
    )
}
