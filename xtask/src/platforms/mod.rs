//! Builds the library for every platform, from one x86-64 Linux machine, into `target/platforms`.
//! Each target is compiled once, as a static library; the shared ones are linked from that with an export list.

mod android;
mod apple;
mod desktop;
mod emulate;
mod inspect;
mod toolchain;
mod web;

use crate::project::{step, target};
use anyhow::{Result, ensure};
use std::path::PathBuf;
pub use toolchain::{Toolchain, conda};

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

pub fn run(arguments: &Arguments) -> Result<()> {
    let platforms = if arguments.platforms.is_empty() { Platform::all() } else { &arguments.platforms };
    let tools = Toolchain::install()?;
    let mut hashes = Vec::new();
    for &platform in platforms {
        step(format_args!("Building {}", platform.name()));
        let checked = platform.build(&tools).and_then(|()| inspect::check(&tools, platform));
        if checked.is_err() {
            // Packaging takes whatever it finds here.
            tools.shell.remove_path(platform.folder().with_extension("failed"))?;
            std::fs::rename(platform.folder(), platform.folder().with_extension("failed"))?;
        }
        checked?;
        if arguments.run {
            hashes.extend(emulate::self_test(&tools, platform)?);
        }
    }
    ensure!(hashes.windows(2).all(|pair| pair[0] == pair[1]), "the platforms' hashes differ: {hashes:?}");
    Ok(())
}
