//! Public data with known answers. It is not ours to ship, so it is read in place where there is a copy.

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

/// Vertices, and triangles that index them.
pub type Mesh = (Vec<[f32; 3]>, Vec<[u32; 3]>);

/// An OBJ file under `meshes/`.
pub fn mesh(name: &str) -> Option<Mesh> {
    let options = tobj::LoadOptions { triangulate: true, ..Default::default() };
    let (models, _) = tobj::load_obj(find(&format!("meshes/{name}"))?, &options).expect("the mesh is readable");
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for tobj::Model { mesh, .. } in models {
        let first = vertices.len() as u32;
        triangles.extend(mesh.indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|corner| first + corner)));
        vertices.extend_from_slice(mesh.positions.as_chunks::<3>().0);
    }
    Some((vertices, triangles))
}
