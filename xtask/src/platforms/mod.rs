//! Builds the library for every platform, from one x86-64 Linux machine, into `target/platforms`.
//! Each target is compiled once, as a static library; the shared ones are linked from that with an export list.

mod android;
mod apple;
mod desktop;
mod emulate;
pub mod extension;
mod inspect;
mod toolchain;
mod web;
mod wine;

use crate::project::{files, step, target};
use anyhow::{Result, ensure};
use std::path::PathBuf;
pub use toolchain::{RUST, Toolchain, conda, rust_with_source};
pub use wine::Wine;

const STAMP: &str = "source-digest.txt";

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Platform {
    LinuxX64,
    LinuxArm64,
    /// Not packaged: it runs the self-test on a 32-bit processor
    LinuxArm,
    WindowsX64,
    WindowsArm64,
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

    /// The one that this program runs on, if it is among them.
    pub fn of_this_machine() -> Option<Self> {
        match (std::env::consts::OS, std::env::consts::ARCH) {
            ("linux", "x86_64") => Some(Self::LinuxX64),
            ("linux", "aarch64") => Some(Self::LinuxArm64),
            ("windows", "x86_64") => Some(Self::WindowsX64),
            ("windows", "aarch64") => Some(Self::WindowsArm64),
            ("macos", _) => Some(Self::Macos),
            _ => None,
        }
    }

    /// The Rust targets that its library holds.
    pub fn triples(self) -> &'static [&'static str] {
        match self {
            Self::LinuxX64 => &["x86_64-unknown-linux-gnu"],
            Self::LinuxArm64 => &["aarch64-unknown-linux-gnu"],
            Self::LinuxArm => &["armv7-unknown-linux-gnueabihf"],
            Self::WindowsX64 => &["x86_64-pc-windows-gnullvm"],
            Self::WindowsArm64 => &["aarch64-pc-windows-gnullvm"],
            Self::Macos => &["aarch64-apple-darwin", "x86_64-apple-darwin"],
            Self::AndroidArm64 => &["aarch64-linux-android"],
            Self::AndroidArm => &["armv7-linux-androideabi"],
            Self::AndroidX64 => &["x86_64-linux-android"],
            Self::Ios => &["aarch64-apple-ios"],
            // Unity builds for an x86-64 simulator unless told otherwise, on Apple silicon too.
            Self::IosSimulator => &["aarch64-apple-ios-sim", "x86_64-apple-ios"],
            Self::Web => &["wasm32-unknown-emscripten"],
        }
    }

    /// Whether it has been built and inspected since the source last changed.
    pub fn is_current(self) -> bool {
        let stamp = std::fs::read_to_string(self.folder().join(STAMP));
        stamp.is_ok_and(|stamp| source_digest().is_ok_and(|digest| digest == stamp))
    }

    /// Builds and inspects it.
    pub fn build(self, tools: &Toolchain) -> Result<()> {
        step(format_args!("Building {}", self.name()));
        let (out, triples, digest) = (&self.folder(), self.triples(), source_digest()?);
        tools.shell.remove_path(out)?;
        tools.shell.create_dir(out)?;
        match self {
            Self::LinuxX64 | Self::LinuxArm64 | Self::LinuxArm => desktop::linux(tools, triples[0], out),
            Self::WindowsX64 | Self::WindowsArm64 => desktop::windows(tools, triples[0], out),
            Self::Macos => apple::macos(tools, triples, out),
            Self::AndroidArm64 | Self::AndroidArm | Self::AndroidX64 => {
                android::build(tools, &android::Abi::of(triples[0]), out)
            }
            Self::Ios => apple::ios(tools, triples, "ios", out),
            Self::IosSimulator => apple::ios(tools, triples, "ios-simulator", out),
            Self::Web => web::build(tools, triples[0], out),
        }?;
        inspect::check(tools, self)?;
        Ok(tools.shell.write_file(out.join(STAMP), digest)?)
    }
}

fn processor(triple: &str) -> &str {
    triple.split('-').next().unwrap_or_default()
}

fn source_digest() -> Result<String> {
    let sources = [files("src/**/*.rs")?, files("build.rs")?, files("capi/*")?, files("Cargo.*")?]
        .concat()
        .into_iter()
        .map(std::fs::read);
    Ok(uuid::Uuid::new_v5(&uuid::Uuid::nil(), &sources.collect::<Result<Vec<_>, _>>()?.concat()).to_string())
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let platforms = if arguments.platforms.is_empty() { Platform::all() } else { &arguments.platforms };
    let tools = Toolchain::install()?;
    let mut hashes = Vec::new();
    for &platform in platforms {
        platform.build(&tools)?;
        if arguments.run {
            hashes.extend(emulate::self_test(&tools, platform)?);
        }
    }
    ensure!(hashes.windows(2).all(|pair| pair[0] == pair[1]), "the platforms' hashes differ: {hashes:?}");
    if let Some(hash) = hashes.first() {
        step(format_args!("All {} runs gave the hash {hash}", hashes.len()));
    }
    Ok(())
}
