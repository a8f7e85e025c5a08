//! Reads a finished package from its bytes, sharing no code with what wrote it.

use super::modules::{self, Module};
use crate::project::shell;
use anyhow::{Context, Result, bail, ensure};
use regex::{Captures, Regex};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::Path;
use yaml_rust2::{Yaml, YamlLoader};

/// The GUIDs of Unity's two files of built-in assets, and of uGUI's Image, Text, Button, Slider, Canvas Scaler, Graphic
/// Raycaster, Aspect Ratio Fitter, Vertical Layout Group and Content Size Fitter.
const UNITYS_OWN: [&str; 11] = [
    "0000000000000000e000000000000000",
    "0000000000000000f000000000000000",
    "fe87c0e1cc204ed48ad3b37840f39efc",
    "5f7201a12d95ffc409449d95f23cf332",
    "4e29b1a8efbd4b44bb3f3716e73f07ff",
    "67db9e8f0e2ae9c40bc1e2b64352a6b4",
    "0cd44c1031e13a943bb63640046fad76",
    "dc42784cf147c0c48a680349fa168899",
    "86710e43de46f6f4bac7c8e50813a599",
    "59f8146938fff824cb5fd77236b75775",
    "3245ec927659c4140ac4f8d17403cc18",
];

/// Files by their paths in a project, .meta files among them.
pub struct Package(BTreeMap<String, Vec<u8>>);

pub struct AssemblyDefinition {
    pub name: String,
    pub references: Vec<String>,
    pub sources: Vec<String>,
    pub allows_unsafe: bool,
    is_for_editor: bool,
    /// Symbols that must be defined or, after a `!`, must not.
    constraints: Vec<String>,
    /// A package, its least version, and the symbol that it defines for this assembly.
    version_defines: Vec<[String; 3]>,
}

impl AssemblyDefinition {
    pub fn own_references(&self) -> impl Iterator<Item = &String> {
        self.references.iter().filter(|name| name.starts_with("Igra"))
    }

    /// Those that its version defines give it in a project with these modules.
    pub fn symbols(&self, modules: &[&Module]) -> impl Iterator<Item = &str> {
        let is_met = |package, least: &str| modules.iter().any(|has| has.package == package && has.version >= least);
        let met = self.version_defines.iter().filter(move |[package, least, _]| is_met(package.as_str(), least));
        met.map(|[.., symbol]| symbol.as_str())
    }

    /// In a project that has these modules, and these symbols between semicolons.
    pub fn is_compiled(&self, symbols: &str, modules: &[&Module]) -> bool {
        let is_defined = |symbol: &str| symbols.split(';').chain(self.symbols(modules)).any(|it| it == symbol);
        let holds = |constraint: &String| is_defined(constraint.trim_start_matches('!')) != constraint.starts_with('!');
        self.constraints.iter().all(holds)
    }

    /// In a project that has every module.
    pub fn is_in_player(&self, symbols: &str) -> bool {
        !self.is_for_editor && self.is_compiled(symbols, &modules::all())
    }
}

impl Package {
    pub fn open(name: &str, bytes: &[u8]) -> Result<Self> {
        let mut entries = BTreeMap::new();
        for entry in tar::Archive::new(flate2::read::GzDecoder::new(bytes)).entries()? {
            let (mut entry, mut content) = (entry?, Vec::new());
            entry.read_to_end(&mut content)?;
            if entry.header().entry_type().is_file() {
                entries.insert(String::from_utf8(entry.path_bytes().into())?, content);
            }
        }
        if name.ends_with(".tgz") {
            return Ok(Self(entries));
        }
        let mut files = BTreeMap::new();
        for (guid, path) in entries.iter().filter_map(|(name, path)| Some((name.strip_suffix("/pathname")?, path))) {
            let path = str::from_utf8(path)?;
            let meta = entries.get(&format!("{guid}/asset.meta")).with_context(|| format!("{path} has no .meta"))?;
            ensure!(str::from_utf8(meta)?.contains(guid), "{path} is filed under another GUID");
            files.insert(format!("{path}.meta"), meta.clone());
            files.extend(entries.get(&format!("{guid}/asset")).map(|content| (path.to_owned(), content.clone())));
        }
        Ok(Self(files))
    }

    /// Every file has a .meta, and every reference to an object, an asset or an assembly resolves within the package.
    pub fn check(&self) -> Result<()> {
        let mut paths_by_guid = BTreeMap::new();
        for (path, content) in &self.0 {
            let Some(asset) = path.strip_suffix(".meta") else {
                ensure!(self.0.contains_key(&format!("{path}.meta")), "{path} has no .meta");
                continue;
            };
            let (meta, folder) = (str::from_utf8(content)?, asset.rsplit_once('/').context("a loose file")?.0);
            ensure!(self.0.contains_key(asset) != meta.contains("folderAsset: yes"), "{path} is an orphan");
            let needs_no_meta = !folder.contains('/') || folder.rsplit('/').take(2).any(|name| name.ends_with('~'));
            ensure!(needs_no_meta || self.0.contains_key(&format!("{folder}.meta")), "{folder} has no .meta");
            let guid = meta.lines().find_map(|line| line.strip_prefix("guid: ")).context("a .meta with no GUID")?;
            ensure!(paths_by_guid.insert(guid, asset).is_none(), "{asset} repeats a GUID");
        }
        let reference = Regex::new(r"\{fileID: (-?\d+)(?:, guid: (\w+), type: \d)?\}")?;
        for (path, text) in self.yaml() {
            documents(text).with_context(|| format!("cannot parse {path}"))?;
            let is_own = |found: &Captures| found.get(2).is_none_or(|guid| !UNITYS_OWN.contains(&guid.as_str()));
            for found in reference.captures_iter(text).filter(|found| &found[1] != "0" && is_own(found)) {
                let file = found.get(2).map_or(Some(path), |guid| paths_by_guid.get(guid.as_str()).copied());
                let file = file.with_context(|| format!("{path} refers to a missing asset: {}", &found[0]))?;
                let resolves = match file.rsplit('.').next() {
                    Some("cs") => &found[1] == "11500000",
                    Some("shader") => &found[1] == "4800000",
                    _ => str::from_utf8(&self.0[file])?.contains(&format!(" &{}\n", &found[1])),
                };
                ensure!(resolves, "{path} refers to a missing object: {}", &found[0]);
            }
        }
        let assemblies = self.assemblies()?;
        let names: BTreeSet<&String> = assemblies.iter().map(|assembly| &assembly.name).collect();
        let mut references = assemblies.iter().flat_map(AssemblyDefinition::own_references);
        if let Some(missing) = references.find(|name| !names.contains(name)) {
            bail!("the assembly {missing} is missing");
        }
        assemblies.iter().try_for_each(|assembly| self.check_symbols(assembly))?;
        self.check_names(&assemblies)
    }

    /// Unity defines a symbol only for the assembly that asks, and elsewhere drops the code without a word.
    fn check_symbols(&self, assembly: &AssemblyDefinition) -> Result<()> {
        for source in &assembly.sources {
            let lines = str::from_utf8(&self.0[source])?.lines().filter(|line| line.starts_with('#'));
            let words = lines.chain(assembly.constraints.iter().map(String::as_str));
            let words = words.flat_map(|line| line.split([' ', '!', '(', ')']));
            for symbol in words.filter(|word| word.starts_with("IGRA_")) {
                let is_defined = assembly.version_defines.iter().any(|[.., defined]| defined == symbol);
                ensure!(is_defined, "{source} needs {symbol}, which {} does not define", assembly.name);
            }
        }
        Ok(())
    }

    /// Windows and macOS ignore case in paths, and every editor refuses a plugin that is named like an assembly.
    fn check_names(&self, assemblies: &[AssemblyDefinition]) -> Result<()> {
        let paths = self.0.keys().filter_map(|path| path.strip_suffix(".meta"));
        let libraries: BTreeSet<&str> =
            paths.clone().filter(|path| path.ends_with(".dll")).filter_map(|path| path.rsplit('/').next()).collect();
        let compiled: Vec<String> = assemblies.iter().map(|assembly| format!("{}.dll", assembly.name)).collect();
        let mut seen = BTreeMap::new();
        for name in paths.chain(libraries).chain(compiled.iter().map(String::as_str)) {
            if let Some(other) = seen.insert(name.to_lowercase(), name) {
                bail!("{other} and {name} are one name where case is ignored");
            }
        }
        Ok(())
    }

    /// A script belongs to the nearest assembly definition above it.
    pub fn assemblies(&self) -> Result<Vec<AssemblyDefinition>> {
        let mut by_folder = BTreeMap::new();
        for (path, content) in self.0.iter().filter(|(path, _)| path.ends_with(".asmdef")) {
            let definition: Value = serde_json::from_slice(content)?;
            let strings = |key: &str| definition[key].as_array().into_iter().flatten().filter_map(Value::as_str);
            let defines = definition["versionDefines"].as_array().into_iter().flatten();
            let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
            let assembly = AssemblyDefinition {
                name: definition["name"].as_str().context("an assembly with no name")?.to_owned(),
                references: strings("references").map(str::to_owned).collect(),
                sources: Vec::new(),
                allows_unsafe: definition["allowUnsafeCode"] == true,
                is_for_editor: strings("includePlatforms").eq(["Editor"]),
                constraints: strings("defineConstraints").map(str::to_owned).collect(),
                version_defines: defines
                    .map(|found| ["name", "expression", "define"].map(|key| text(&found[key])))
                    .collect(),
            };
            by_folder.insert(Path::new(path).parent().context("a loose file")?, assembly);
        }
        for path in self.0.keys().filter(|path| path.ends_with(".cs")) {
            let folder = Path::new(path).ancestors().find(|folder| by_folder.contains_key(folder));
            let assembly = folder.and_then(|folder| by_folder.get_mut(folder));
            assembly.with_context(|| format!("{path} is in no assembly"))?.sources.push(path.clone());
        }
        Ok(by_folder.into_values().collect())
    }

    /// Writes the files, and beside each YAML asset its documents as JSON, which the stand-in can read.
    pub fn unpack(&self, project: &Path) -> Result<()> {
        let shell = shell()?;
        for (path, content) in &self.0 {
            shell.write_file(project.join(path), content)?;
        }
        for (path, text) in self.yaml() {
            shell.write_file(project.join(format!("{path}.json")), documents(text)?.to_string())?;
        }
        Ok(())
    }

    fn yaml(&self) -> impl Iterator<Item = (&str, &str)> {
        let yaml = self.0.iter().filter(|(_, content)| content.starts_with(b"%YAML"));
        yaml.filter_map(|(path, content)| Some((path.as_str(), str::from_utf8(content).ok()?)))
    }
}

/// Unity declares its tag once for all documents, which YAML does not allow, so each is parsed on its own.
fn documents(text: &str) -> Result<Value> {
    let parse = |document: &str| -> Result<Value> {
        let (header, body) = document.split_once('\n').context("an empty document")?;
        let id: i64 = header.split_once(" &").context("a document with no id")?.1.parse()?;
        let body = YamlLoader::load_from_str(body)?.pop().and_then(Yaml::into_hash);
        let (class, fields) = body.and_then(|mut body| body.pop_front()).context("a document with no class")?;
        Ok(json!({ "id": id, "class": to_json(class), "fields": to_json(fields) }))
    };
    text.split("\n--- !u!").skip(1).map(parse).collect()
}

/// Numbers stay text, since only the field's type says what they are.
fn to_json(yaml: Yaml) -> Value {
    match yaml {
        Yaml::String(text) | Yaml::Real(text) => text.into(),
        Yaml::Integer(number) => number.to_string().into(),
        Yaml::Array(items) => items.into_iter().map(to_json).collect(),
        Yaml::Hash(fields) => {
            fields.into_iter().map(|(key, value)| (key.into_string().unwrap_or_default(), to_json(value))).collect()
        }
        _ => "".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn package(files: &[(&str, &str)]) -> Package {
        let with_metas = files.iter().enumerate().flat_map(|(guid, (path, text))| {
            [(path.to_string(), text.to_string()), (format!("{path}.meta"), format!("guid: {guid}"))]
        });
        Package(with_metas.map(|(path, text)| (path, text.into_bytes())).collect())
    }

    #[test]
    fn names_that_differ_by_case_alone_are_refused() {
        let check = |path, text| package(&[("Assets/A.asmdef", r#"{"name": "Igra"}"#), (path, text)]).check();
        assert!(check("Assets/libigra.dll", "").is_ok());
        for (path, text) in [("Assets/igra.dll", ""), ("Assets/a.asmdef", r#"{"name": "B"}"#)] {
            assert!(check(path, text).unwrap_err().to_string().contains("case"), "{path}");
        }
    }

    #[test]
    fn an_assembly_is_in_the_players_that_meet_its_constraints() {
        let definition = include_str!("../../../../unity-package/Core/InputSystem/Igra.InputSystem.asmdef");
        let assembly = package(&[("Assets/A.asmdef", definition)]).assemblies().unwrap().remove(0);
        assert!(assembly.is_in_player(super::super::compile::PLAYER_SYMBOLS));
        assert!(!assembly.is_in_player("ENABLE_LEGACY_INPUT_MANAGER"));
        assert!(!assembly.is_compiled("ENABLE_INPUT_SYSTEM", &[]));
    }

    #[test]
    fn a_symbol_that_its_assembly_does_not_define_is_refused() {
        let check = |definition| package(&[("Assets/A.asmdef", definition), ("Assets/A.cs", "#if !IGRA_AI")]).check();
        assert!(check(r#"{"name": "A", "versionDefines": [{"define": "IGRA_AI"}]}"#).is_ok());
        assert!(check(r#"{"name": "A"}"#).unwrap_err().to_string().contains("IGRA_AI"));
    }

    #[test]
    fn a_reference_to_nothing_is_found() {
        let check = |reference: &str| {
            let prefab = format!("%YAML 1.1\n--- !u!1 &7\nGameObject:\n  other: {reference}\n");
            let files = [("Assets/A.prefab", prefab.as_str()), ("Assets/A.prefab.meta", "guid: ab")];
            Package(files.map(|(path, text)| (path.to_owned(), text.into())).into()).check()
        };
        assert!(check("{fileID: 7}").is_ok() && check("{fileID: 7, guid: ab, type: 3}").is_ok());
        assert!(check("{fileID: 8}").is_err() && check("{fileID: 7, guid: cd, type: 3}").is_err());
    }
}
