//! A mesh as it is saved. Its tree is built again on loading, so the format does not depend on the tree's layout.

use super::{Heightfield, Mesh};
use crate::Result;
use crate::batch::memory::{copied, filled};
use crate::geometry::check_vectors;
use crate::save::List;
use glam::Vec3;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum MeshV1 {
    /// Each triangle's corners, and those of a convex hull.
    Triangles(List<[Vec3; 3]>, List<Vec3>),
    /// The columns, the rows, the heights, the solid cells if any is a hole, and the scale.
    Heightfield(u32, u32, List<f32>, List<u8>, Vec3),
}

impl MeshV1 {
    pub fn of(mesh: &Mesh) -> Result<Self> {
        if let Some(layout) = mesh.layout() {
            let (samples, solid) = (layout.samples, mesh.solid_cells(layout)?);
            let mut heights = filled(0.0, samples.counts()?.0)?;
            mesh.read_heights(samples, &mut heights)?;
            return Ok(Self::Heightfield(samples.columns, samples.rows, List(heights), List(solid), layout.scale));
        }
        Ok(Self::Triangles(List(mesh.corners_by_id()?), List(copied(&mesh.hull)?)))
    }

    pub fn load(self) -> Result<Mesh> {
        match self {
            Self::Heightfield(columns, rows, List(heights), List(solid), scale) => {
                let solid = (!solid.is_empty()).then_some(&solid[..]);
                Mesh::heightfield(&Heightfield { columns, rows, heights: &heights, solid, scale })
            }
            Self::Triangles(List(corners), List(hull)) => {
                check_vectors("hull", hull.iter().copied())?;
                let mut indices = filled([0; 3], corners.len())?;
                (0..).zip(indices.as_flattened_mut()).for_each(|(index, slot)| *slot = index);
                Ok(Mesh { hull, ..Mesh::new(corners.as_flattened(), &indices)? })
            }
        }
    }
}
