//! Builds, serves and lints the browser playground.

use crate::bindings::typescript;
use crate::package::notices;
use crate::platforms::{RUST, conda};
use crate::project::{root, shell, step, target};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

const TRIPLE: &str = "wasm32-unknown-unknown";
/// Those of `playground/wasm`.
const OWN_EXPORTS: [&str; 3] = ["allocate", "deallocate", "report_panics"];

#[derive(clap::Args)]
pub struct Arguments {
    /// Only write the site to dist/playground
    #[arg(long)]
    build: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let site = Site::prepare()?;
    site.build()?;
    if !arguments.build {
        site.script("serve").run()?;
    }
    Ok(())
}

/// The folder `playground`, with its packages and bindings in place.
pub struct Site {
    shell: Shell,
}

impl Site {
    pub fn prepare() -> Result<Self> {
        let shell = shell()?;
        shell.change_dir("playground");
        // `.ci/install` puts Node.js there on a machine that has none.
        let path = std::env::var_os("PATH").unwrap_or_default();
        let folders = std::env::split_paths(&path).chain([root().join(".tools/node/bin")]);
        shell.set_var("PATH", std::env::join_paths(folders)?);
        let site = Self { shell };
        let (lock, installed) = (site.shell.read_file("package-lock.json")?, "node_modules/installed-lock.json");
        if site.shell.read_file(installed).ok().as_ref() != Some(&lock) {
            step("Installing the playground's packages");
            let install = site.npm().args(["ci", "--no-audit", "--no-fund", "--loglevel=error"]);
            install.run().context("the playground needs Node.js 20.19 or later, with npm")?;
            site.shell.write_file(installed, lock)?;
        }
        typescript::write()?;
        Ok(site)
    }

    fn npm(&self) -> Cmd<'_> {
        self.shell.cmd(if cfg!(windows) { "npm.cmd" } else { "npm" }).quiet()
    }

    /// One of the scripts in package.json. Further arguments go to it.
    pub fn script(&self, name: &str) -> Cmd<'_> {
        self.npm().args(["run", "--silent", name, "--"])
    }

    pub fn build(&self) -> Result<()> {
        build_module(&root().join("playground/src/igra/igra.wasm"))?;
        step("Writing dist/playground");
        self.script("build").run()?;
        Ok(self.shell.write_file(root().join("dist/playground/licences-library.md"), notices::text()?)?)
    }
}

/// Compiles the library whole, and links what the site calls, as a game that links it statically would.
fn build_module(module: &Path) -> Result<()> {
    let (shell, folder) = (shell()?, target().join("playground/build"));
    let (mut cargo, mut rustc) = (PathBuf::from("cargo"), PathBuf::from("rustc"));
    if !Path::new(&cmd!(shell, "rustc --print target-libdir --target {TRIPLE}").read()?).exists() {
        let rust = conda("wasm", &[format!("rust={RUST}"), format!("rust-std-{TRIPLE}={RUST}")])
            .with_context(|| format!("Rust cannot build for the web: run `rustup target add {TRIPLE}`"))?;
        (cargo, rustc) = (rust.join("bin/cargo"), rust.join("bin/rustc"));
    }
    step("Building the library as WebAssembly");
    // Without the remapping, panic messages would carry this machine's paths.
    let remap = format!("--remap-path-prefix={}=", std::env::home_dir().unwrap_or_default().display());
    cmd!(shell, "{cargo} build --quiet --release --package igra-playground --target {TRIPLE} --target-dir {folder}")
        .env("RUSTC", &rustc)
        .env("CARGO_ENCODED_RUSTFLAGS", ["-Ctarget-feature=+simd128", "-Cstrip=symbols", &remap].join("\x1f"))
        .quiet()
        .run()?;

    let linker = Path::new(&cmd!(shell, "{rustc} --print target-libdir").read()?).with_file_name("bin/rust-lld");
    let archive = folder.join(TRIPLE).join("release/libigra_playground.a");
    let exports = typescript::exports_in_use()?.into_iter().chain(OWN_EXPORTS.map(str::to_owned));
    // With the stack first, an overflow traps, and cannot reach the data.
    let link =
        cmd!(shell, "{linker} -flavor wasm --no-entry --stack-first -z stack-size=1048576 {archive} -o {module}");
    Ok(link.args(["--strip-all", "-O2"]).args(exports.map(|name| format!("--export={name}"))).quiet().run()?)
}
