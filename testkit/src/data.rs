//! Public data with known answers. It is not ours to ship, so it is read in place where there is a copy.

use crate::obj::Mesh;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Where this variable is set, a missing file fails its test.
pub const REQUIRED: &str = "IGRA_DATA_REQUIRED";

/// `IGRA_DATA`, or else `../shared/data` beside the project. It may not exist.
pub fn folder() -> PathBuf {
    let beside_project = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data");
    std::env::var_os("IGRA_DATA").map_or_else(beside_project, PathBuf::from)
}

/// The path of a file or folder of the data. Where it is absent, says that the caller is skipped.
pub fn find(relative: &str) -> Option<PathBuf> {
    let path = folder().join(relative);
    if path.exists() {
        return Some(path);
    }
    assert!(std::env::var_os(REQUIRED).is_none(), "the published data lacks {}", path.display());
    // The test harness hides what `eprintln!` writes in a passing test.
    let thread = std::thread::current();
    let _ = writeln!(std::io::stderr(), "skipped {}: no {relative} in IGRA_DATA", thread.name().unwrap_or("a test"));
    None
}

/// An OBJ file under `meshes/`.
pub fn mesh(name: &str) -> Option<Mesh> {
    Some(crate::obj::read(&find(&format!("meshes/{name}"))?).expect("the mesh is readable"))
}

/// The ends of a path, and its published shortest length.
pub type Route = ([[f32; 3]; 2], f32);

/// The walkable triangles of a level of Iron Harvest, and paths over them.
pub fn navigation_mesh() -> Option<(Mesh, Vec<Route>)> {
    let rows = |name: &str, skipped: usize, first: usize| {
        let text = std::fs::read_to_string(find(name)?).expect("it is readable");
        let numbers = |line: &str| line.split_whitespace().skip(first).map(|word| word.parse().unwrap()).collect();
        Some(text.lines().skip(skipped).map(numbers).filter(|row: &Vec<f32>| !row.is_empty()).collect::<Vec<_>>())
    };
    let (mesh, routes) = (rows("navmesh/scene_mp_2p_01.mesh", 2, 0)?, rows("navmesh/scene_mp_2p_01.mesh.scen", 1, 4)?);
    let (vertices, faces) = mesh[1..].split_at(mesh[0][0] as usize);
    let vertices = vertices.iter().map(|row| [row[0], 0.0, row[1]]).collect();
    let triangles =
        faces.iter().filter(|row| row[0] == 1.0).map(|row| [2, 3, 4].map(|at| row[at] as u32 - 1)).collect();
    Some((
        (vertices, triangles),
        routes.iter().map(|row| ([[row[0], 0.0, row[1]], [row[2], 0.0, row[3]]], row[4])).collect(),
    ))
}
