//! A save holds the triangles, links and options. Loading joins them again, which also checks them.

use super::{MAX_TRIANGLES, NavLink, NavMesh, NavMeshOptions, NavMeshSource};
use crate::Result;
use crate::batch::memory::{TryVec, filled};
use crate::geometry::GridPlane;
use crate::save::{Body, Format, List, saved_as};
use glam::Vec3;
use serde::{Deserialize, Serialize};

const FORMAT: Format = Format { tag: *b"NAVM", name: "navigation mesh" };

saved_as! { enum PlaneV1 for GridPlane { Xz, Xy } }
saved_as! {
    struct OptionsV1 for NavMeshOptions { plane: PlaneV1, weld_distance: f32, step_height: f32, link_reach: f32 }
}
saved_as! { struct LinkV1 for NavLink { from: Vec3, to: Vec3, area: u32, two_way: u32 } }

#[derive(Serialize, Deserialize)]
struct NavMeshV1 {
    options: OptionsV1,
    /// Corners and an area. Skipped triangles are kept as zeros, so that the others keep their ids.
    triangles: List<([Vec3; 3], u32)>,
    links: List<LinkV1>,
}

impl Body<'_> for NavMeshV1 {}

impl NavMesh {
    /// The mesh as bytes that load on any machine, with the same ids and paths.
    pub fn save(&self) -> Result<Vec<u8>> {
        let mut triangles = filled(([Vec3::ZERO; 3], 0), self.triangles.len() + self.skipped_triangles())?;
        for triangle in &self.triangles {
            triangles[triangle.id as usize] =
                (triangle.corners.map(|corner| self.swap_up(corner)), triangle.area.into());
        }
        let links = List::of(self.links.iter().copied())?;
        FORMAT.write(&NavMeshV1 { options: self.options.into(), triangles: List(triangles), links })
    }

    /// The mesh that was saved.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let NavMeshV1 { options, triangles: List(triangles), links } = FORMAT.read(bytes)?;
        let (mut corners, mut indices, mut areas) = (Vec::new(), Vec::new(), Vec::new());
        for (first, (own, area)) in (0..).step_by(3).zip(triangles).take(MAX_TRIANGLES + 1) {
            corners.try_push(own)?;
            indices.try_push([first, first + 1, first + 2])?;
            areas.try_push(area)?;
        }
        let links = links.convert()?;
        let source = NavMeshSource {
            areas: Some(&areas),
            links: &links,
            ..NavMeshSource::new(corners.as_flattened(), &indices)
        };
        Self::new(&source, &options.into()).map_err(|error| FORMAT.blame(error))
    }
}
