//! Compiles each assembly definition on its own, as Unity does, so that it sees only what it refers to.

use super::modules::{self, MODULES, Module};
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
const EDITOR_SYMBOLS: &str = "UNITY_5_3_OR_NEWER;UNITY_EDITOR;UNITY_INCLUDE_TESTS;ENABLE_INPUT_SYSTEM";
/// With the Input System package alone, so that all the code which only players have is compiled.
pub const PLAYER_SYMBOLS: &str = "UNITY_5_3_OR_NEWER;UNITY_WEBGL;ENABLE_INPUT_SYSTEM";

/// Builds `editor/` with the tests. If asked, also compiles for projects that lack modules, and builds `player/`, for
/// the Web, which lacks the editor's symbols and types.
pub fn all(package: &Package, project: &Path, is_thorough: bool) -> Result<()> {
    let definitions = package.assemblies()?;
    let mut editor = Compiler::new(project.join("editor"), EDITOR_SYMBOLS)?;
    let mut unity = editor.compile_engine()?;
    editor.compile(EDITOR, &in_stand_in(EDITOR)?, &[ENGINE], &[])?;
    editor.compile_in_order(definitions.iter().collect(), project, &[ENGINE, EDITOR])?;
    unity.push(EDITOR);
    let everything: Vec<&str> = definitions.iter().map(|found| found.name.as_str()).chain(unity).collect();
    let tests = [in_stand_in("Tests")?, files("csharp/Igra.Tests/Assert.cs")?].concat();
    editor.compile("Manual", &manual(project)?, &everything, &[])?;
    let options = ["-unsafe", "-target:exe", "-nullable:enable", "-define:HAS_MANUAL"];
    editor.compile("Igra.Unity.Tests", &tests, &[&everything[..], &["Manual"]].concat(), &options)?;

    if is_thorough {
        for (gone, left) in modules::reduced_projects() {
            editor.compile_as_one(&format!("Without{gone}"), &definitions, project, &left)?;
        }
        let mut player = Compiler::new(project.join("player"), PLAYER_SYMBOLS)?;
        player.compile_engine()?;
        let in_player = definitions.iter().filter(|found| found.is_in_player(PLAYER_SYMBOLS));
        player.compile_in_order(in_player.collect(), project, &[ENGINE])?;
        let options = ["-target:exe", "-nullable:enable"];
        player.compile("Igra.Unity.WebTests", &in_stand_in("Web")?, &[ENGINE, "Igra.Core"], &options)?;
    }
    Ok(())
}

fn in_stand_in(folder: &str) -> Result<Vec<PathBuf>> {
    files(&format!("{STAND_IN}/{folder}/**/*.cs"))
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

/// The compiler refuses an empty list, so this repeats a symbol that every assembly has.
fn define<'a>(symbols: impl Iterator<Item = &'a str>) -> String {
    symbols.fold("-define:UNITY_5_3_OR_NEWER".to_owned(), |list, symbol| format!("{list};{symbol}"))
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

    /// Returns the names of the assemblies.
    fn compile_engine(&mut self) -> Result<Vec<&'static str>> {
        self.compile(ENGINE, &[in_stand_in(ENGINE)?, in_stand_in("Headless")?].concat(), &[], &["-unsafe"])?;
        let mut names = vec![ENGINE];
        for module in &MODULES {
            let mut sources = in_stand_in(&format!("Modules/{}", module.folder))?;
            sources.extend(files(&format!("{STAND_IN}/Modules/Friends.cs"))?);
            self.compile(module.assembly, &sources, &names, &[])?;
            names.push(module.assembly);
        }
        Ok(names)
    }

    fn compile_in_order(&mut self, mut left: Vec<&AssemblyDefinition>, project: &Path, unity: &[&str]) -> Result<()> {
        while !left.is_empty() {
            let is_due = |found: &&AssemblyDefinition| found.own_references().all(|name| self.built.contains(name));
            let next = left.iter().position(is_due).with_context(|| format!("{} lacks a reference", left[0].name))?;
            let definition = left.remove(next);
            let sources: Vec<PathBuf> = definition.sources.iter().map(|source| project.join(source)).collect();
            let is_named = |module: &Module| definition.references.iter().any(|name| name == module.assembly);
            let seen = MODULES.iter().filter(|module| module.is_built_in() || is_named(module));
            let mut references: Vec<&str> = definition.own_references().map(String::as_str).collect();
            references.extend(seen.map(|module| module.assembly).chain(unity.iter().copied()));
            let symbols = define(definition.symbols(&modules::all()));
            let safety = if definition.allows_unsafe { "-unsafe+" } else { "-unsafe-" };
            self.compile(&definition.name, &sources, &references, &[&symbols, safety])?;
        }
        Ok(())
    }

    /// Compiles all that a project with only some modules would, in one run of the compiler.
    fn compile_as_one(
        &mut self,
        name: &str,
        definitions: &[AssemblyDefinition],
        project: &Path,
        modules: &[&Module],
    ) -> Result<()> {
        let kept =
            definitions.iter().filter(|found| found.name != "Igra" && found.is_compiled(EDITOR_SYMBOLS, modules));
        let sources: Vec<PathBuf> = kept.clone().flat_map(|found| &found.sources).map(|it| project.join(it)).collect();
        let references = modules.iter().map(|module| module.assembly).chain([ENGINE, EDITOR, "Igra"]);
        let symbols = define(kept.flat_map(|found| found.symbols(modules)));
        self.compile(name, &sources, &references.collect::<Vec<_>>(), &[&symbols, "-unsafe"])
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
