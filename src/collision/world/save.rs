//! A world as bytes. A mesh or compound that colliders share is saved once, and shared again on loading.

use super::ids::Ids;
use super::{Collider, Entry, Group, Projectile, ProjectileEvent, STATIC, World};
use crate::batch::memory::TryVec;
use crate::collision::mesh::SavedMesh;
use crate::collision::{Body, Compound, Mesh, Pair, Placement, Shape};
use crate::save::{Format, List};
use crate::{Error, Result};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::Arc;

const FORMAT: Format = Format { tag: *b"WRLD", name: "collision world", version: 1 };

#[derive(Clone, Copy, Serialize, Deserialize)]
enum SavedShape {
    Sphere(Vec3, f32),
    Capsule(Vec3, Vec3, f32),
    Box(Vec3, Vec3, f32),
    Triangle(Vec3, Vec3, Vec3),
    Plane(Vec3, f32),
    Mesh(u32, Vec3),
    Compound(u32),
}

type SavedBody = (SavedShape, Placement);

#[derive(Serialize, Deserialize)]
struct SavedCollider {
    id: u32,
    body: SavedBody,
    layers: u32,
    is_static: bool,
    is_sensor: bool,
    user: u64,
}

#[derive(Default, Serialize, Deserialize)]
struct Geometry<'a> {
    #[serde(deserialize_with = "crate::save::list")]
    meshes: Vec<SavedMesh<'a>>,
    #[serde(deserialize_with = "crate::save::list")]
    compounds: Vec<List<SavedBody>>,
    #[serde(deserialize_with = "crate::save::list")]
    colliders: Vec<SavedCollider>,
}

/// What follows the geometry, in the order that [`World::save`] writes it.
type State = (Ids, [u32; 32], [List<Pair>; 3], List<Projectile>, Ids, List<ProjectileEvent>);

#[derive(Default)]
struct Saver<'a> {
    geometry: Geometry<'a>,
    /// The index of each mesh and compound, by its address.
    indices: HashMap<*const (), u32>,
}

impl<'a> Saver<'a> {
    fn body(&mut self, body: &'a Body) -> Result<SavedBody> {
        self.indices.try_reserve(1)?;
        let shape = match body.shape {
            Shape::Sphere { center, radius } => SavedShape::Sphere(center, radius),
            Shape::Capsule { a, b, radius } => SavedShape::Capsule(a, b, radius),
            Shape::Box { center, half_extents, radius } => SavedShape::Box(center, half_extents, radius),
            Shape::Triangle { a, b, c } => SavedShape::Triangle(a, b, c),
            Shape::Plane { normal, distance } => SavedShape::Plane(normal, distance),
            Shape::Mesh { ref mesh, scale } => {
                let next = self.geometry.meshes.len() as u32;
                let index = *self.indices.entry(Arc::as_ptr(mesh).cast()).or_insert(next);
                if index == next {
                    self.geometry.meshes.try_push(SavedMesh::of(mesh)?)?;
                }
                SavedShape::Mesh(index, scale)
            }
            Shape::Compound(ref compound) => {
                let next = self.geometry.compounds.len() as u32;
                let index = *self.indices.entry(Arc::as_ptr(compound).cast()).or_insert(next);
                if index == next {
                    let parts = collect(compound.parts().iter().map(|part| self.body(part)))?;
                    self.geometry.compounds.try_push(List(parts))?;
                }
                SavedShape::Compound(index)
            }
        };
        Ok((shape, body.placement))
    }
}

fn collect<T>(items: impl Iterator<Item = Result<T>>) -> Result<Vec<T>> {
    let mut collected = Vec::new();
    items.into_iter().try_for_each(|item| collected.try_push(item?))?;
    Ok(collected)
}

fn load_body((shape, placement): SavedBody, meshes: &[Arc<Mesh>], compounds: &[Arc<Compound>]) -> Result<Body> {
    let missing = || Error::invalid("colliders", "use a mesh or compound that is missing");
    let shape = match shape {
        SavedShape::Sphere(center, radius) => Shape::Sphere { center, radius },
        SavedShape::Capsule(a, b, radius) => Shape::Capsule { a, b, radius },
        SavedShape::Box(center, half_extents, radius) => Shape::Box { center, half_extents, radius },
        SavedShape::Triangle(a, b, c) => Shape::Triangle { a, b, c },
        SavedShape::Plane(normal, distance) => Shape::Plane { normal, distance },
        SavedShape::Mesh(index, scale) => {
            Shape::Mesh { mesh: meshes.get(index as usize).ok_or_else(missing)?.clone(), scale }
        }
        SavedShape::Compound(index) => Shape::Compound(compounds.get(index as usize).ok_or_else(missing)?.clone()),
    };
    let body = Body { shape, placement };
    body.fault().map_or(Ok(body), |fault| Err(Error::invalid("collider", fault)))
}

impl World {
    /// Everything in the world, meshes included. A world loaded from it gives the same answers, ids and events.
    pub fn save(&self) -> Result<Vec<u8>> {
        let mut saver = Saver::default();
        for (id, &Collider { ref body, layers, is_static, is_sensor, user }) in self.iter() {
            let body = saver.body(body)?;
            saver.geometry.colliders.try_push(SavedCollider { id, body, layers, is_static, is_sensor, user })?;
        }
        let state =
            (&self.ids, &self.layer_matrix, &self.contacts, &self.projectiles, &self.projectile_ids, &self.events);
        FORMAT.write(&(saver.geometry, state))
    }

    /// The world that [`World::save`] wrote.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let (geometry, state) = FORMAT.read(bytes)?;
        Self::assemble(geometry, state).map_err(|error| FORMAT.blame(error))
    }

    fn assemble(
        geometry: Geometry,
        (ids, layer_matrix, contacts, List(projectiles), projectile_ids, List(events)): State,
    ) -> Result<Self> {
        let contacts = contacts.map(|pairs| pairs.0);
        let meshes = collect(geometry.meshes.into_iter().map(|mesh| mesh.load().map(Arc::new)))?;
        let compound = |List(parts): List<SavedBody>| {
            Compound::new(collect(parts.into_iter().map(|part| load_body(part, &meshes, &[])))?)
        };
        let compounds = collect(geometry.compounds.into_iter().map(|parts| compound(parts).map(Arc::new)))?;
        let [mut fixed, mut moving] = [(); 2].map(|()| Group::default());
        for SavedCollider { id, body, layers, is_static, is_sensor, user } in geometry.colliders {
            let collider = Collider { body: load_body(body, &meshes, &compounds)?, layers, is_static, is_sensor, user };
            if is_static { &mut fixed } else { &mut moving }.entries.try_push(Entry { id, collider })?;
        }
        let places = (STATIC..).zip(&fixed.entries).chain((0..).zip(&moving.entries));
        let is_sound = ids.matches(places.map(|(place, entry)| (entry.id, place)))
            && projectile_ids.matches((0..).zip(&projectiles).map(|(place, projectile)| (projectile.id, place)))
            && projectiles.iter().all(|projectile| projectile.fault().is_none())
            && contacts.iter().all(|pairs| pairs.is_sorted());
        if !is_sound {
            return Err(Error::invalid("ids", "do not match the colliders, projectiles or contacts"));
        }
        for Group { entries, index } in [&mut fixed, &mut moving] {
            index.extend(&mut entries.iter().map(|entry| entry.collider.leaf()), entries.len())?;
        }
        Ok(Self { fixed: Arc::new(fixed), moving, ids, layer_matrix, contacts, projectiles, projectile_ids, events })
    }
}
