//! Regroups cbindgen's output by domain. It lists all constants, then all types, then all calls, which nobody can read.

use anyhow::{Result, ensure};
use regex::Regex;
use std::collections::HashMap;
use std::path::Path;

/// A title, and its files in `src/ffi`. A section may use the types of those above it.
const SECTIONS: &[(&str, &[&str])] = &[
    ("Statuses, outcomes and shared types", &["types"]),
    ("The library", &["library", "hosting"]),
    ("Maths and random numbers", &["math", "random"]),
    ("Transforms", &["transform/*"]),
    ("Shapes, meshes and tests between them", &SHAPES),
    ("The collision world, characters and projectiles", &WORLD),
    ("Collision in 2D", &["collision/planar", "collision/planar_query", "collision/planar_projectiles"]),
    ("Ballistics and particles", &["motion/*"]),
    ("Nearest targets", &["spatial/types", "spatial/kdtree", "spatial/boxtree"]),
    ("Paths on grids", &["path/mod", "path/grid", "path/grid_*", "path/flow_field"]),
    ("Tactics, sight and fog of war", &["path/tactics", "path/sight", "path/fog"]),
    ("Paths on graphs", &["path/graph", "path/graph_*", "path/all_pairs"]),
    ("Paths that follow changes, and paths through a world", &["path/walkers", "path/worlds"]),
    ("Navigation meshes", &["navmesh/*"]),
    ("Crowds", &["crowd/object", "crowd/*"]),
    ("Board games and opponents", &["search/game", "search/position", "search/*"]),
    ("Dungeons and mazes", &["maze/level", "maze/*"]),
    ("Match-3", &["match3/types", "match3/*"]),
    ("Inventories", &["inventory/types", "inventory/catalog", "inventory/slots", "inventory/*"]),
    ("Bit vectors", &["save/*"]),
    (
        "Copies, hashes and saves of every object that changes",
        &["rollback/copies", "rollback/hashes", "rollback/saves"],
    ),
    ("Rollback and replays", &["rollback/*"]),
];
const SHAPES: [&str; 6] =
    ["collision/cast", "collision/body", "collision/mesh", "collision/contact", "collision/bounds", "collision/pairs"];
const WORLD: [&str; 6] = [
    "collision/world",
    "collision/terrain",
    "collision/query",
    "collision/sweep",
    "collision/characters",
    "collision/projectiles",
];

pub fn arrange(ffi: &Path, generated: &str) -> Result<String> {
    let places = places(ffi)?;
    let declared = Regex::new(r"(?m)^(?:#define (IGRA_\w+)|typedef \w+ (Igra\w+)|\w+ (igra_\w+)\()")?;
    let mut declarations = Vec::new();
    for text in generated.trim().split("\n\n") {
        let Some(found) = declared.captures(text) else { continue };
        let (_, [name]) = found.extract();
        ensure!(places.contains_key(name), "{name} is in a file that no section of the header lists");
        let (section, place) = places[name];
        // Structs keep cbindgen's order, in which each follows those that it holds.
        let order = match (name.starts_with("igra_"), text.contains("typedef struct")) {
            (true, _) => (2, place),
            (_, true) => (1, 0),
            _ => (0, place),
        };
        declarations.push((section, order, text));
    }
    declarations.sort_by_key(|&(section, order, _)| (section, order));

    let needless_tag = Regex::new(r"struct (Igra\w+ [*\w])")?;
    let (mut contents, mut sections) = (String::new(), String::new());
    for (index, (title, _)) in SECTIONS.iter().enumerate() {
        contents += &format!(" * - {title}\n");
        sections += &format!("/* ---- {title} ---- */\n\n");
        for (.., text) in declarations.iter().filter(|declaration| declaration.0 == index) {
            sections += &format!("{}\n\n", needless_tag.replace_all(text, "$1"));
        }
    }
    Ok(include_str!("frame.h").replace("{contents}", &contents).replace("{sections}", &sections))
}

/// Each name's section, and its place in the sources.
fn places(ffi: &Path) -> Result<HashMap<String, (usize, usize)>> {
    let declared = Regex::new(r"(?i)(?m)^pub (?:const|type|struct|[^\n]*fn) (igra\w+) ?(?::[^:]|[={(])")?;
    let ffi = glob::Pattern::escape(&ffi.to_string_lossy());
    let mut places = HashMap::new();
    for (section, (_, patterns)) in SECTIONS.iter().enumerate() {
        for pattern in *patterns {
            for file in glob::glob(&format!("{ffi}/{pattern}.rs"))? {
                for found in declared.captures_iter(&std::fs::read_to_string(file?)?) {
                    let place = places.len();
                    places.entry(found[1].to_owned()).or_insert((section, place));
                }
            }
        }
    }
    Ok(places)
}
