//! A mesh as it is saved. Its tree is built again on loading, so the format does not depend on the tree's layout.

use super::heightfield::Grid;
use super::{Mesh, Triangles};
use crate::Result;
use crate::batch::memory::filled;
use crate::geometry::check_vectors;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

#[derive(Serialize, Deserialize)]
pub enum SavedMesh<'a> {
    Triangles {
        #[serde(deserialize_with = "crate::save::list")]
        corners: Vec<[Vec3; 3]>,
        #[serde(deserialize_with = "crate::save::borrowed_list")]
        hull: Cow<'a, [Vec3]>,
    },
    Heightfield(Cow<'a, Grid>),
}

impl<'a> SavedMesh<'a> {
    pub fn of(mesh: &'a Mesh) -> Result<Self> {
        if let Triangles::Grid(grid) = &mesh.triangles {
            return Ok(Self::Heightfield(Cow::Borrowed(grid)));
        }
        let mut corners = filled([Vec3::ZERO; 3], mesh.triangle_count)?;
        mesh.for_each_triangle(&mut |triangle, id| corners[id as usize] = triangle);
        Ok(Self::Triangles { corners, hull: Cow::Borrowed(&mesh.hull) })
    }

    pub fn load(self) -> Result<Mesh> {
        match self {
            Self::Heightfield(grid) => Mesh::heightfield(&grid.as_heightfield()),
            Self::Triangles { corners, hull } => {
                check_vectors("hull", hull.iter().copied())?;
                let mut indices = filled([0; 3], corners.len())?;
                (0..).zip(indices.as_flattened_mut()).for_each(|(index, slot)| *slot = index);
                Ok(Mesh { hull: hull.into_owned(), ..Mesh::new(corners.as_flattened(), &indices)? })
            }
        }
    }
}
