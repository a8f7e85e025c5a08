//! Obstacles, which cut the floor away, and volumes, which give it an area. They share one set of ids.

use super::edit::check_ids;
use super::shape::Shape;
use super::{FIRST_BAKED_LINK, MAX_TRIANGLES, NavMesh, checked_area};
use crate::batch::Output;
use crate::batch::memory::TryVec;
use crate::collision::Body;
use crate::error::{check_length, check_limit};
use crate::{Error, Result};
use std::sync::Arc;

impl NavMesh {
    /// Cuts convex bodies, or compounds of them, out of the floors on which they are in the agent's way. They are grown
    /// by its radius, and may overlap.
    pub fn add_obstacles(&mut self, bodies: &[Body], ids: &mut (impl Output<u32> + ?Sized)) -> Result {
        self.add_shapes(self.shapes_of(bodies, |_| Ok(None))?, ids)
    }

    /// Gives the floor inside each body an area. Where volumes overlap, the highest area wins.
    pub fn add_volumes(&mut self, bodies: &[Body], areas: &[u32], ids: &mut (impl Output<u32> + ?Sized)) -> Result {
        check_length("areas", areas.len(), bodies.len())?;
        self.add_shapes(self.shapes_of(bodies, |index| checked_area("areas", index, areas[index]).map(Some))?, ids)
    }

    /// Gives obstacles or volumes new bodies.
    pub fn move_obstacles(&mut self, ids: &[u32], bodies: &[Body]) -> Result {
        check_length("bodies", bodies.len(), ids.len())?;
        check_ids(ids, &self.shapes, "obstacle or volume")?;
        let (old, new) = (self.shapes_with(ids)?, self.shapes_of(bodies, |index| Ok(self.shapes[&ids[index]].area))?);
        let moved = || ids.iter().zip(old.iter().zip(&new)).filter(|(_, (old, new))| old.hash != new.hash);
        self.edit(|edit| {
            moved().try_for_each(|(_, (old, new))| edit.remove_shape(old).and_then(|()| edit.add_shape(new)))
        })?;
        moved().for_each(|(id, (_, new))| self.shapes.get_mut(id).expect("it was checked").clone_from(new));
        Ok(())
    }

    /// Removes obstacles or volumes.
    pub fn remove_obstacles(&mut self, ids: &[u32]) -> Result {
        check_ids(ids, &self.shapes, "obstacle or volume")?;
        let old = self.shapes_with(ids)?;
        self.edit(|edit| old.iter().try_for_each(|shape| edit.remove_shape(shape)))?;
        ids.iter().for_each(|id| drop(self.shapes.remove(id)));
        Ok(())
    }

    fn add_shapes(&mut self, shapes: Vec<Arc<Shape>>, ids: &mut (impl Output<u32> + ?Sized)) -> Result {
        let ids = ids.room_for("ids", shapes.len())?;
        let first = self.next_ids.shape;
        check_limit("obstacles ever added", first as usize + shapes.len(), FIRST_BAKED_LINK)?;
        self.insert_shapes((first..).zip(&shapes))?;
        ids.set_each(first..);
        self.next_ids.shape += shapes.len() as u32;
        Ok(())
    }

    pub(super) fn insert_shapes<'a>(&mut self, shapes: impl Iterator<Item = (u32, &'a Arc<Shape>)> + Clone) -> Result {
        self.shapes.try_reserve(shapes.size_hint().0)?;
        self.edit(|edit| shapes.clone().try_for_each(|(_, shape)| edit.add_shape(shape)))?;
        self.shapes.extend(shapes.map(|(id, shape)| (id, shape.clone())));
        Ok(())
    }

    fn shapes_with(&self, ids: &[u32]) -> Result<Vec<Arc<Shape>>> {
        let mut shapes = Vec::new();
        ids.iter().try_for_each(|id| shapes.try_push(self.shapes[id].clone())).map(|()| shapes)
    }

    fn shapes_of(&self, bodies: &[Body], area: impl Fn(usize) -> Result<Option<u8>>) -> Result<Vec<Arc<Shape>>> {
        check_limit("bodies", bodies.len(), MAX_TRIANGLES)?;
        let mut shapes = Vec::new();
        for (index, body) in bodies.iter().enumerate() {
            let refuse = |reason| Error::invalid_item("bodies", index, reason);
            body.fault().map_or(Ok(()), |fault| Err(refuse(fault)))?;
            let mut parts =
                body.convex_edges()?.ok_or_else(|| refuse("is a half-space or a triangle mesh: use a convex hull"))?;
            parts.iter_mut().flat_map(|part| part.0.as_flattened_mut()).for_each(|end| *end = self.swap_up(*end));
            shapes.try_push(Arc::new(Shape::new(parts, area(index)?)?))?;
        }
        Ok(shapes)
    }
}
