//! Builds the library for every platform, from one x86-64 Linux machine, into `target/platforms`.
//! Each target is compiled once, as a static library; the shared ones are linked from that with an export list.

mod android;
mod apple;
mod desktop;
mod emulate;
mod inspect;
mod toolchain;
mod web;

use crate::library::Library;
use crate::project::{files, step, target};
use anyhow::{Result, ensure};
use std::path::PathBuf;
pub use toolchain::{Toolchain, conda, rust_with_source};

const STAMP: &str = "source-digest.txt";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Platform {
    LinuxX64,
    LinuxArm64,
    /// Not packaged: it runs the self-test on a 32-bit processor
    LinuxArm,
    WindowsX64,
    Macos,
    AndroidArm64,
    AndroidArm,
    AndroidX64,
    Ios,
    IosSimulator,
    Web,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// Which platforms to build [default: all]
    platforms: Vec<Platform>,
    /// Also run the self-test on each one that qemu, Wine or node can run, and compare the hashes
    #[arg(long)]
    run: bool,
}

impl Platform {
    pub fn all() -> &'static [Self] {
        <Self as clap::ValueEnum>::value_variants()
    }

    pub fn name(self) -> String {
        clap::ValueEnum::to_possible_value(&self).expect("none is skipped").get_name().to_owned()
    }

    /// Where its libraries are, once built.
    pub fn folder(self) -> PathBuf {
        target().join("platforms").join(self.name())
    }

    /// One of its files, if it has been built. This machine's own build stands in for its platform's.
    pub fn file(self, name: &str, host: &Library) -> Option<PathBuf> {
        let is_host = match self {
            Self::LinuxX64 => cfg!(all(target_os = "linux", target_arch = "x86_64")),
            Self::LinuxArm64 => cfg!(all(target_os = "linux", target_arch = "aarch64")),
            Self::WindowsX64 => cfg!(all(windows, target_arch = "x86_64")),
            Self::Macos => cfg!(target_os = "macos"),
            _ => false,
        };
        let file = match name {
            _ if self.is_current() => self.folder().join(name),
            "igra.lib" if is_host => host.folder.join("igra.dll.lib"),
            _ if is_host => host.folder.join(name),
            _ => return None,
        };
        file.exists().then_some(file)
    }

    /// Whether it has been built and inspected since the source last changed.
    pub fn is_current(self) -> bool {
        let stamp = std::fs::read_to_string(self.folder().join(STAMP));
        stamp.is_ok_and(|stamp| source_digest().is_ok_and(|digest| digest == stamp))
    }

    fn build(self, tools: &Toolchain) -> Result<()> {
        let out = &self.folder();
        tools.shell.remove_path(out)?;
        tools.shell.create_dir(out)?;
        match self {
            Self::LinuxX64 => desktop::linux(tools, "x86_64-unknown-linux-gnu", out),
            Self::LinuxArm64 => desktop::linux(tools, "aarch64-unknown-linux-gnu", out),
            Self::LinuxArm => desktop::linux(tools, "armv7-unknown-linux-gnueabihf", out),
            Self::WindowsX64 => desktop::windows(tools, out),
            Self::Macos => apple::macos(tools, out),
            Self::AndroidArm64 => android::build(tools, &android::ARM64, out),
            Self::AndroidArm => android::build(tools, &android::ARM, out),
            Self::AndroidX64 => android::build(tools, &android::X64, out),
            Self::Ios => apple::ios(tools, "aarch64-apple-ios", "ios", out),
            Self::IosSimulator => apple::ios(tools, "aarch64-apple-ios-sim", "ios-simulator", out),
            Self::Web => web::build(tools, out),
        }
    }
}

fn source_digest() -> Result<String> {
    let sources = [files("src/**/*.rs")?, files("Cargo.*")?].concat().into_iter().map(std::fs::read);
    Ok(uuid::Uuid::new_v5(&uuid::Uuid::nil(), &sources.collect::<Result<Vec<_>, _>>()?.concat()).to_string())
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let platforms = if arguments.platforms.is_empty() { Platform::all() } else { &arguments.platforms };
    let tools = Toolchain::install()?;
    let mut hashes = Vec::new();
    for &platform in platforms {
        step(format_args!("Building {}", platform.name()));
        let digest = source_digest()?;
        platform.build(&tools)?;
        inspect::check(&tools, platform)?;
        tools.shell.write_file(platform.folder().join(STAMP), digest)?;
        if arguments.run {
            hashes.extend(emulate::self_test(&tools, platform)?);
        }
    }
    ensure!(hashes.windows(2).all(|pair| pair[0] == pair[1]), "the platforms' hashes differ: {hashes:?}");
    Ok(())
}
