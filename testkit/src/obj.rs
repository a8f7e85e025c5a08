//! Wavefront OBJ files.

use anyhow::{Context, Result};
use std::path::Path;

/// Vertices, and triangles that index them.
pub type Mesh = (Vec<[f32; 3]>, Vec<[u32; 3]>);
/// Vertices, and polygons that index them.
pub type Faces = (Vec<[f32; 3]>, Vec<Vec<u32>>);

/// All the faces of a file, as one mesh. Each face is cut into a fan, as Recast cuts those of its own levels.
pub fn read(path: &Path) -> Result<Mesh> {
    let (vertices, faces) = read_faces(path)?;
    Ok((vertices, faces.iter().flat_map(|corners| fan(corners)).collect()))
}

/// The triangles of a convex face.
pub fn fan(corners: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    corners.windows(2).skip(1).map(|edge| [corners[0], edge[0], edge[1]])
}

/// All the faces of a file, each with three corners or more.
pub fn read_faces(path: &Path) -> Result<Faces> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let options = tobj::LoadOptions { ignore_points: true, ignore_lines: true, ..Default::default() };
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let (models, _) = tobj::load_obj_buf(&mut text.as_bytes(), &options, |_| Ok(Default::default()))
        .with_context(|| format!("{} is not an OBJ file", path.display()))?;
    let (mut vertices, mut faces) = (Vec::new(), Vec::new());
    for tobj::Model { mesh, .. } in models {
        let first = vertices.len() as u32;
        let mut corners = mesh.indices.iter().map(|corner| first + corner);
        // There are no arities where every face is a triangle.
        let arities = if mesh.face_arities.is_empty() { vec![3; corners.len() / 3] } else { mesh.face_arities };
        faces.extend(arities.into_iter().map(|arity| corners.by_ref().take(arity as usize).collect()));
        vertices.extend_from_slice(mesh.positions.as_chunks::<3>().0);
    }
    Ok((vertices, faces))
}
