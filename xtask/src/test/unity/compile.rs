//! Compiles each assembly definition on its own, as Unity does, so that it sees only what it refers to.

use super::reader::{AssemblyDefinition, Package};
use crate::dotnet::Dotnet;
use crate::project::{files, shell, stem};
use anyhow::{Context, Result};
use regex::Regex;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

const ENGINE: &str = "UnityEngine";
const EDITOR: &str = "UnityEditor";
const STAND_IN: &str = "csharp/Igra.Unity";
/// With the Input System package alone, so that all the code which only players have is compiled.
pub const PLAYER_SYMBOLS: &str = "UNITY_5_3_OR_NEWER;UNITY_WEBGL;ENABLE_INPUT_SYSTEM";

/// Builds `editor/` with the tests, and if asked `player/`, for the Web, which lacks the editor's symbols and types.
pub fn all(package: &Package, project: &Path, also_player: bool) -> Result<()> {
    let definitions = package.assemblies()?;
    let in_stand_in = |folder: &str| files(&format!("{STAND_IN}/{folder}/**/*.cs"));
    let engine = [in_stand_in(ENGINE)?, in_stand_in("Headless")?].concat();

    let mut editor = Compiler::new(project.join("editor"), "UNITY_5_3_OR_NEWER;UNITY_EDITOR;UNITY_INCLUDE_TESTS")?;
    editor.compile(ENGINE, &engine, &[], &["-unsafe"])?;
    editor.compile(EDITOR, &in_stand_in(EDITOR)?, &[ENGINE], &[])?;
    editor.compile_in_order(definitions.iter().collect(), project, &[ENGINE, EDITOR])?;
    let everything: Vec<&str> = definitions.iter().map(|found| found.name.as_str()).chain([ENGINE, EDITOR]).collect();
    let tests = [in_stand_in("Tests")?, files("csharp/Igra.Tests/Assert.cs")?].concat();
    editor.compile("Manual", &manual(project)?, &everything, &[])?;
    let options = ["-unsafe", "-target:exe", "-nullable:enable", "-define:HAS_MANUAL"];
    editor.compile("Igra.Unity.Tests", &tests, &[&everything[..], &["Manual"]].concat(), &options)?;

    if also_player {
        let mut player = Compiler::new(project.join("player"), PLAYER_SYMBOLS)?;
        player.compile(ENGINE, &engine, &[], &["-unsafe"])?;
        let in_player = definitions.iter().filter(|found| found.is_in_player(PLAYER_SYMBOLS));
        player.compile_in_order(in_player.collect(), project, &[ENGINE])?;
        let options = ["-target:exe", "-nullable:enable"];
        player.compile("Igra.Unity.WebTests", &in_stand_in("Web")?, &[ENGINE, "Igra.Core"], &options)?;
    }
    Ok(())
}

/// The manual's `cs` blocks, which are whole types for Unity.
fn manual(project: &Path) -> Result<Vec<PathBuf>> {
    let (shell, block, mut sources) = (shell()?, Regex::new(r"(?ms)^```cs\n(.*?)^```")?, Vec::new());
    for page in files("docs/*.md")? {
        for (number, found) in block.captures_iter(&shell.read_file(&page)?).enumerate() {
            let source = project.join(format!("manual/{}-{number}.cs", stem(&page)));
            shell
                .write_file(&source, format!("using Igra; using Igra.Components; using UnityEngine;\n{}", &found[1]))?;
            sources.push(source);
        }
    }
    Ok(sources)
}

struct Compiler {
    dotnet: Dotnet,
    folder: PathBuf,
    /// The compiler, and the options that all assemblies share.
    common: Vec<String>,
    built: Vec<String>,
}

impl Compiler {
    fn new(folder: PathBuf, symbols: &str) -> Result<Self> {
        let dotnet = Dotnet::find()?;
        let mut common = vec![
            dotnet.sdk.compiler.display().to_string(),
            format!("-r:{}", dotnet.sdk.netstandard.display()),
            format!("-define:{symbols}"),
        ];
        // Unity too turns off the warning about fields that only its serializer assigns.
        let options = "-shared -nologo -noconfig -langversion:9 -warnaserror -nowarn:649 -optimize -deterministic";
        common.extend(options.split(' ').chain(["-debug:portable", "-target:library"]).map(str::to_owned));
        Ok(Self { dotnet, folder: shell()?.create_dir(folder)?, common, built: Vec::new() })
    }

    fn compile_in_order(&mut self, mut left: Vec<&AssemblyDefinition>, project: &Path, unity: &[&str]) -> Result<()> {
        while !left.is_empty() {
            let is_due = |found: &&AssemblyDefinition| found.references.iter().all(|name| self.built.contains(name));
            let next = left.iter().position(is_due).with_context(|| format!("{} lacks a reference", left[0].name))?;
            let AssemblyDefinition { name, sources, references, allows_unsafe, .. } = left.remove(next);
            let sources: Vec<PathBuf> = sources.iter().map(|source| project.join(source)).collect();
            let references: Vec<&str> = references.iter().map(String::as_str).chain(unity.iter().copied()).collect();
            self.compile(name, &sources, &references, if *allows_unsafe { &["-unsafe"] } else { &[] })?;
        }
        Ok(())
    }

    /// Skips an assembly whose inputs are as they were.
    fn compile(&mut self, name: &str, sources: &[PathBuf], references: &[&str], options: &[&str]) -> Result<()> {
        let path = |name: &str, extension: &str| self.folder.join(format!("{name}.{extension}"));
        let references: Vec<PathBuf> = references.iter().map(|name| path(name, "dll")).collect();
        let mut inputs = DefaultHasher::new();
        (&self.common, options).hash(&mut inputs);
        for input in sources.iter().chain(&references) {
            std::fs::read(input)?.hash(&mut inputs);
        }
        let (stamp, inputs) = (path(name, "inputs"), inputs.finish().to_string());
        if !std::fs::read_to_string(&stamp).is_ok_and(|earlier| earlier == inputs) {
            shell()?.remove_path(&stamp)?;
            // Windows limits the length of a command line.
            let list = path(name, "rsp");
            std::fs::write(
                &list,
                String::from_iter(sources.iter().map(|source| format!("\"{}\"\n", source.display()))),
            )?;
            let command = self.dotnet.command().args(&self.common).args(options).arg(format!("@{}", list.display()));
            let command = command.args(references.iter().map(|reference| format!("-r:{}", reference.display())));
            let output = command.arg(format!("-out:{}", path(name, "dll").display())).ignore_status().output()?;
            anyhow::ensure!(output.status.success(), "{name}:\n{}", String::from_utf8_lossy(&output.stdout));
            std::fs::write(stamp, inputs)?;
        }
        self.built.push(name.to_owned());
        Ok(())
    }
}
