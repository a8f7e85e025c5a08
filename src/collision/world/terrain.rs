//! Editing a collider's heightfield.

use super::{Collider, World};
use crate::batch::Output;
use crate::collision::{Body, HeightfieldEdit, Mesh, Samples, Shape};
use crate::{Error, Result};
use glam::Vec3;

impl World {
    /// Changes part of a collider's heightfield, at a cost that follows the size of that part. Snapshots and other
    /// colliders that share the heightfield keep it as it was.
    pub fn edit_heightfield(&mut self, id: u32, edit: &HeightfieldEdit) -> Result {
        let (collider, mesh, scale) = self.terrain(id)?;
        let body = Body { shape: Shape::Mesh { mesh: mesh.edited(edit)?.into(), scale }, ..collider.body };
        if body.fault().is_some() {
            return Err(Error::invalid("heights", "reach past 1e9 under the collider's scale"));
        }
        self.replace(&[id], &[Collider { body, ..*collider }])
    }

    /// Writes some samples of a collider's heightfield, row by row and unscaled.
    pub fn read_heightfield(&self, id: u32, samples: Samples, heights: &mut (impl Output<f32> + ?Sized)) -> Result {
        self.terrain(id)?.1.read_heights(samples, heights)
    }

    fn terrain(&self, id: u32) -> Result<(&Collider, &Mesh, Vec3)> {
        let collider = self.live(0, id).map_err(|error| error.blaming("id", None))?;
        match &collider.body.shape {
            Shape::Mesh { mesh, scale } if mesh.is_heightfield() => Ok((collider, mesh, *scale)),
            _ => Err(Error::invalid("id", format_args!("is {id}, which is not a heightfield"))),
        }
    }
}
