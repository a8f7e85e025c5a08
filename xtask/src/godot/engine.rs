//! Finds Godot or sets it up, and runs projects in it.

use crate::project::{root, shell, step, target};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use xshell::{Cmd, cmd};

const PACKAGES: &str =
    "godot libgl1 libgl1-mesa-dri libglx-mesa0 libxcursor1 libxinerama1 libxrandr2 libxi6 libxkbcommon0";

/// It runs on sid's own C library, which may be newer than the system's.
const LAUNCHER: &str = r#"#!/bin/sh
root=$(dirname "$(readlink -f "$0")")/root
lib=$root/usr/lib/x86_64-linux-gnu
LIBGL_DRIVERS_PATH=$lib/dri exec "$lib/ld-linux-x86-64.so.2" --library-path "$lib:$lib/pulseaudio" "$root/usr/bin/godot" "$@"
"#;

pub struct Godot {
    program: PathBuf,
    pub version: String,
}

impl Godot {
    /// The one on the path, or else one that was set up earlier.
    pub fn find() -> Option<Self> {
        [PathBuf::from("godot"), folder().join("godot")].into_iter().find_map(|program| {
            let version = shell().ok()?.cmd(&program).arg("--version").quiet().ignore_stderr().read().ok()?;
            version.starts_with("4.").then_some(Self { program, version })
        })
    }

    pub fn find_or_install() -> Result<Self> {
        if let Some(godot) = Self::find() {
            return Ok(godot);
        }
        install().context("put Godot 4 on the path as `godot`: setting it up needs Debian on x86-64")?;
        Self::find().context("the Godot that was set up does not run")
    }
}

fn folder() -> PathBuf {
    root().join(".tools/godot")
}

/// Unpacks Debian sid's packages with a private state for apt, so that nothing is installed on the system.
fn install() -> Result<()> {
    ensure!(cfg!(all(target_os = "linux", target_arch = "x86_64")), "this is another system");
    let (shell, folder) = (shell()?, folder());
    step(format_args!("Unpacking Godot from Debian sid into {}", folder.display()));
    let mirrors = cmd!(shell, "apt-get indextargets --no-release-info --format '$(REPO_URI)'").quiet().read()?;
    let mirror = mirrors.lines().find(|uri| uri.ends_with("/debian/")).context("apt has no Debian mirror")?;
    shell.remove_path(&folder)?;
    let apt = shell.create_dir(folder.join("apt"))?;
    let keys = "[signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]";
    shell.write_file(apt.join("sid.list"), format!("deb {keys} {mirror} sid main\n"))?;
    shell.write_file(apt.join("status"), "")?;
    for part in ["parts", "lists/partial", "cache/archives/partial"] {
        shell.create_dir(apt.join(part))?;
    }
    let places = [
        ("Etc::SourceList", "sid.list"),
        ("Etc::SourceParts", "parts"),
        ("State::Lists", "lists"),
        ("State::status", "status"),
        ("Cache", "cache"),
    ];
    let private = &places.map(|(option, place)| format!("-oDir::{option}={}", apt.join(place).display()));
    cmd!(shell, "apt-get {private...} -qq update").quiet().run()?;
    let download = cmd!(shell, "apt-get {private...} -qq install --download-only --no-install-recommends");
    download.args(PACKAGES.split(' ')).quiet().run()?;
    for package in shell.read_dir(apt.join("cache/archives"))? {
        if package.extension().is_some_and(|extension| extension == "deb") {
            cmd!(shell, "dpkg-deb -x {package} {folder}/root").quiet().run()?;
        }
    }
    shell.remove_path(apt)?;
    shell.write_file(folder.join("godot"), LAUNCHER)?;
    Ok(cmd!(shell, "chmod +x {folder}/godot").quiet().run()?)
}

/// A new project in `target/godot`, with the addon unzipped into it.
pub struct Project<'a> {
    godot: &'a Godot,
    pub folder: PathBuf,
}

impl<'a> Project<'a> {
    /// It is then imported, as by opening it in the editor.
    pub fn create(godot: &'a Godot, name: &str, files: &[impl AsRef<Path>], zip: &[u8]) -> Result<Self> {
        let (shell, folder) = (shell()?, target().join("godot").join(name));
        shell.remove_path(&folder)?;
        shell.write_file(folder.join("project.godot"), "")?;
        files.iter().try_for_each(|file| shell.copy_file(file, &folder))?;
        zip::ZipArchive::new(std::io::Cursor::new(zip))?.extract(&folder)?;
        // A headless editor that has to discover any extension crashes as it quits, so it is told of this one.
        shell.write_file(folder.join(".godot/extension_list.cfg"), "res://addons/igra/igra.gdextension\n")?;
        let project = Self { godot, folder };
        project.run_headless(&["--import"])?;
        Ok(project)
    }

    /// Shows its output as it comes.
    pub fn play(&self, arguments: &[&str]) -> Result<()> {
        let (shell, program, folder) = (shell()?, &self.godot.program, &self.folder);
        Ok(cmd!(shell, "{program} --path {folder} {arguments...}").quiet().run()?)
    }

    /// Returns its output. An error or a warning in the log is a failure.
    pub fn run_headless(&self, arguments: &[&str]) -> Result<String> {
        self.run_claiming("\0", arguments)
    }

    /// Like [`Project::run_headless`], for a run that checks the log's lines with some prefix itself.
    pub fn run_claiming(&self, prefix: &str, arguments: &[&str]) -> Result<String> {
        let (shell, program, folder) = (shell()?, &self.godot.program, &self.folder);
        checked(cmd!(shell, "{program} --path {folder} --headless --fixed-fps 60 {arguments...}"), prefix)
    }

    pub fn run_on_virtual_screen(&self, arguments: &[&str]) -> Result<String> {
        let (shell, program, folder) = (shell()?, &self.godot.program, &self.folder);
        let screen = cmd!(shell, "xvfb-run --auto-servernum -s '-screen 0 1280x720x24' {program} --path {folder}");
        let drivers = ["--rendering-driver", "opengl3", "--audio-driver", "Dummy", "--fixed-fps", "60"];
        // The virtual screen has no vertical sync, and Godot warns of that.
        checked(screen.args(drivers).args(arguments), "WARNING: Could not set V-Sync")
    }
}

fn checked(command: Cmd, claimed: &str) -> Result<String> {
    let output = command.quiet().ignore_status().output()?;
    let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    let is_fault = |line: &&str| (line.contains("ERROR") || line.contains("WARNING")) && !line.starts_with(claimed);
    let fault = log.lines().find(is_fault);
    ensure!(output.status.success(), "{log}\nGodot ended with {}", output.status);
    ensure!(fault.is_none(), "{log}\nGodot logged: {}", fault.unwrap_or_default());
    Ok(log)
}
