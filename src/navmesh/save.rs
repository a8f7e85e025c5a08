//! A save holds the triangles, links and options. Loading joins them again, which also checks them.

use super::{MAX_TRIANGLES, NavLink, NavMesh, NavMeshOptions, NavMeshSource};
use crate::Result;
use crate::batch::memory::{TryVec, copied, filled};
use crate::geometry::GridPlane;
use crate::save::Format;
use glam::Vec3;
use serde::{Deserialize, Serialize};

const FORMAT: Format = Format { tag: *b"NAVM", name: "navigation mesh", version: 1 };

#[derive(Serialize, Deserialize)]
struct Saved {
    is_xy: bool,
    weld_distance: f32,
    step_height: f32,
    link_reach: f32,
    /// Skipped triangles are kept as zeros, so that the others keep their ids.
    #[serde(deserialize_with = "crate::save::list")]
    triangles: Vec<([Vec3; 3], u32)>,
    #[serde(deserialize_with = "crate::save::list")]
    links: Vec<NavLink>,
}

impl NavMesh {
    /// The mesh as bytes that load on any machine, with the same ids and paths.
    pub fn save(&self) -> Result<Vec<u8>> {
        let mut triangles = filled(([Vec3::ZERO; 3], 0), self.triangles.len() + self.skipped_triangles())?;
        for triangle in &self.triangles {
            triangles[triangle.id as usize] =
                (triangle.corners.map(|corner| self.swap_up(corner)), triangle.area.into());
        }
        let NavMeshOptions { plane, weld_distance, step_height, link_reach } = self.options;
        FORMAT.write(&Saved {
            is_xy: plane == GridPlane::Xy,
            weld_distance,
            step_height,
            link_reach,
            triangles,
            links: copied(&self.links)?,
        })
    }

    /// The mesh that was saved.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let Saved { is_xy, weld_distance, step_height, link_reach, triangles, links } = FORMAT.read(bytes)?;
        let (mut corners, mut indices, mut areas) = (Vec::new(), Vec::new(), Vec::new());
        for (first, (own, area)) in (0..).step_by(3).zip(triangles).take(MAX_TRIANGLES + 1) {
            corners.try_push(own)?;
            indices.try_push([first, first + 1, first + 2])?;
            areas.try_push(area)?;
        }
        let source = NavMeshSource {
            areas: Some(&areas),
            links: &links,
            ..NavMeshSource::new(corners.as_flattened(), &indices)
        };
        let plane = if is_xy { GridPlane::Xy } else { GridPlane::Xz };
        Self::new(&source, &NavMeshOptions { plane, weld_distance, step_height, link_reach })
            .map_err(|error| FORMAT.blame(error))
    }
}
