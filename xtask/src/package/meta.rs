//! Unity's .meta files. They are text templates, because one key is a bare colon that YAML libraries would rewrite.

use super::plugins::{Import, WEB};
use std::path::Path;

/// Unity's group and name for each target that a plugin can be kept out of.
const TARGETS: [[&str; 2]; 8] = [
    ["Android", "Android"],
    ["Editor", "Editor"],
    ["Standalone", "Linux64"],
    ["Standalone", "OSXUniversal"],
    ["WebGL", "WebGL"],
    ["Standalone", "Win"],
    ["Standalone", "Win64"],
    ["iPhone", "iOS"],
];

const SCRIPT: &str = "  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n  icon: {instanceID: 0}\n";

fn meta(guid: &str, importer: &str, settings: &str) -> String {
    let ending = "  userData: \n  assetBundleName: \n  assetBundleVariant: \n";
    format!("fileFormatVersion: 2\nguid: {guid}\n{importer}:\n  externalObjects: {{}}\n{settings}{ending}")
}

pub fn for_folder(guid: &str) -> String {
    meta(guid, "folderAsset: yes\nDefaultImporter", "")
}

pub fn for_file(path: &str, guid: &str) -> String {
    let (importer, settings) = match Path::new(path).extension().and_then(|extension| extension.to_str()) {
        _ if path == "package.json" => ("PackageManifestImporter", ""),
        Some("jslib") => return for_plugin(&WEB, guid),
        Some("cs") => ("MonoImporter", SCRIPT),
        Some("asmdef") => ("AssemblyDefinitionImporter", ""),
        Some("md" | "txt" | "json" | "xml") => ("TextScriptImporter", ""),
        Some("prefab") => ("PrefabImporter", ""),
        Some("asset") => ("NativeFormatImporter", "  mainObjectFileID: 11400000\n"),
        Some("mat") => ("NativeFormatImporter", "  mainObjectFileID: 2100000\n"),
        Some("shader") => ("ShaderImporter", "  defaultTextures: []\n  nonModifiableTextures: []\n"),
        _ => ("DefaultImporter", ""),
    };
    meta(guid, importer, settings)
}

pub fn for_plugin(plugin: &Import, guid: &str) -> String {
    let is_wanted = |target: [&str; 2]| target == plugin.player || (target[0] == "Editor" && plugin.editor.is_some());
    let exclusions = TARGETS.map(|target| format!("Exclude {}: {}", target[1], u8::from(!is_wanted(target))));
    let [cpu, os] = plugin.cpu.zip(plugin.editor).map_or(["AnyCPU", "AnyOS"], Into::into);
    let editor = [format!("CPU: {cpu}"), "DefaultValueInitialized: true".to_owned(), format!("OS: {os}")];
    let more = plugin.more.iter().map(|&setting| setting.to_owned());
    let player: Vec<String> = plugin.cpu.map(|cpu| format!("CPU: {cpu}")).into_iter().chain(more).collect();
    let settings = [
        // Not preloaded: a library that is never called is then never locked.
        "  serializedVersion: 2\n  iconMap: {}\n  executionOrder: {}\n  defineConstraints: []\n  isPreloaded: 0\n",
        "  isOverridable: 1\n  isExplicitlyReferenced: 0\n  validateReferences: 1\n  platformData:\n",
        &platform(["", "Any"], false, &exclusions),
        &platform(["Any", ""], false, &[]),
        &platform(["Editor", "Editor"], plugin.editor.is_some(), &editor),
        &platform(plugin.player, true, &player),
    ];
    meta(guid, "PluginImporter", &settings.concat())
}

fn platform([group, name]: [&str; 2], enabled: bool, settings: &[String]) -> String {
    let lines: String = settings.iter().map(|setting| format!("\n        {setting}")).collect();
    let (enabled, settings) = (u8::from(enabled), if settings.is_empty() { " {}" } else { &lines });
    format!("  - first:\n      {group}: {name}\n    second:\n      enabled: {enabled}\n      settings:{settings}\n")
}
