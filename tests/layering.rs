//! Imports run one way. A module may use what its own `mod.rs` defines; between siblings there is no circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// What all domains stand on, lowest first. Each may use those before it.
const BASE: [&str; 9] = ["error", "outcome", "math", "pages", "batch", "geometry", "random", "save", "state"];
/// These may use every domain.
const TOP: [&str; 4] = ["rollback", "selftest", "replay", "ffi"];
/// The domains that are built on others.
const BUILT_ON: [(&str, &[&str]); 4] = [
    ("path", &["collision"]),
    ("maze", &["path"]),
    ("navmesh", &["collision", "path"]),
    ("crowd", &["navmesh", "path"]),
];
/// Folders whose files still import each other.
const TANGLED: [&str; 1] = ["crate::ffi::handle"];

type Module = Vec<String>;

/// Every path in a tree such as `a::{b, c::d}`, made absolute.
fn expand(module: &Module, tree: &str) -> Vec<Module> {
    let (mut found, mut path, mut depths) = (Vec::new(), module.clone(), vec![module.len()]);
    for piece in tree.split_inclusive(['{', '}', ',']) {
        path.truncate(depths[depths.len() - 1]);
        let names = piece.split([':', '{', '}', ',']).filter_map(|name| name.split_whitespace().next());
        names.clone().for_each(|name| match name {
            "crate" => path.truncate(1),
            "super" => drop(path.pop()),
            _ => path.push(name.into()),
        });
        if piece.ends_with('{') {
            depths.push(path.len());
            continue;
        }
        found.extend((names.count() > 0).then(|| path.clone()));
        depths.truncate(depths.len() - usize::from(piece.ends_with('}')));
    }
    found
}

/// Lists the paths that each module names, in `use` lines or inline. Unit tests may import anything.
fn read(file: &Path, module: Module, imports: &mut BTreeMap<Module, Vec<Module>>) {
    if file.is_dir() {
        for entry in file.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let name = entry.file_stem().unwrap().to_str().unwrap().to_string();
            let child = (!["mod", "lib"].contains(&&*name)).then_some(name);
            read(&entry, module.iter().cloned().chain(child).collect(), imports);
        }
    } else if !file.ends_with("tests.rs") {
        let text = std::fs::read_to_string(file).unwrap();
        let lines = text.split("\nmod tests {").next().unwrap().lines();
        let code: String = lines.flat_map(|line| [" ", line.split(['"', '/']).next().unwrap()]).collect();
        let uses = code.split(" use ").skip(1).map(|rest| rest.split(';').next().unwrap());
        let words = code.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter));
        let inline = words.filter(|word| word.starts_with("crate::") || word.starts_with("super::"));
        imports.insert(module.clone(), uses.chain(inline).flat_map(|tree| expand(&module, tree)).collect());
    }
}

/// The module that defines what a path names, through any re-exports.
fn home(path: &Module, imports: &BTreeMap<Module, Vec<Module>>) -> Module {
    let length = (1..=path.len()).rfind(|&length| imports.contains_key(&path[..length])).unwrap();
    let is_source = |other: &&Module| other.len() > length + 1 && other.last() == path.get(length);
    let source = imports[&path[..length]].iter().filter(|other| *other != path).find(is_source);
    source.map_or(path[..length].to_vec(), |source| home(source, imports))
}

/// Each import between two files, as the folder that holds both and the children of it that they are in.
fn sibling_imports() -> BTreeSet<[String; 3]> {
    let mut imports = BTreeMap::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), vec!["crate".into()], &mut imports);
    let pairs = imports.iter().flat_map(|(from, paths)| paths.iter().map(move |path| (from, path)));
    let siblings = pairs.filter_map(|(from, path)| {
        let to = home(path, &imports);
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        Some([from[..shared].join("::"), from.get(shared)?.clone(), to.get(shared)?.clone()])
    });
    siblings.collect()
}

#[test]
fn no_import_runs_against_the_layers() {
    let rank = |name: &str| BASE.iter().position(|base| *base == name).unwrap_or(BASE.len());
    let mut wrong = sibling_imports();
    assert!(wrong.contains(&["crate", "crowd", "path"].map(String::from)), "the sources were not understood");
    wrong.retain(|[folder, from, to]| {
        let is_built_on = BUILT_ON.iter().any(|(domain, lower)| domain == from && lower.contains(&&**to));
        folder == "crate" && rank(to) >= rank(from) && !is_built_on && !TOP.contains(&&**from)
    });
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn only_the_listed_folders_have_circles() {
    // An import that nothing leads to, or that leads to nothing, is on no circle.
    let mut left = sibling_imports();
    while let Some(loose) = left.iter().find(|[folder, from, to]| {
        let has = |place: usize, name| left.iter().any(|other| &other[0] == folder && &other[place] == name);
        !has(2, from) || !has(1, to)
    }) {
        left.remove(&loose.clone());
    }
    let folders = BTreeSet::from_iter(left.iter().map(|import| &*import[0]));
    let untied: Vec<_> = left.iter().filter(|import| !TANGLED.contains(&&*import[0])).collect();
    assert_eq!(folders, TANGLED.into(), "{untied:?}");
}
