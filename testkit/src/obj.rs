//! Wavefront OBJ files.

use anyhow::{Context, Result};
use std::path::Path;

/// Vertices, and triangles that index them.
pub type Mesh = (Vec<[f32; 3]>, Vec<[u32; 3]>);

/// All the faces of a file, as one mesh.
pub fn read(path: &Path) -> Result<Mesh> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let options =
        tobj::LoadOptions { triangulate: true, ignore_points: true, ignore_lines: true, ..Default::default() };
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let (models, _) = tobj::load_obj_buf(&mut text.as_bytes(), &options, |_| Ok(Default::default()))
        .with_context(|| format!("{} is not an OBJ file", path.display()))?;
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for tobj::Model { mesh, .. } in models {
        let first = vertices.len() as u32;
        triangles.extend(mesh.indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|corner| first + corner)));
        vertices.extend_from_slice(mesh.positions.as_chunks::<3>().0);
    }
    Ok((vertices, triangles))
}
