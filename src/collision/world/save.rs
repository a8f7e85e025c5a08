//! A world as bytes. A mesh or compound that colliders share is saved once, and shared again on loading.

use super::characters::Footing;
use super::ids::Ids;
use super::{Collider, ColliderSet, Entry, Projectile, ProjectileEvent, STATIC, Statics, World};
use crate::batch::memory::TryVec;
use crate::collision::mesh::MeshV1;
use crate::collision::{Body, Compound, Mesh, Pair, Placement, Shape};
use crate::save::{Format, List, saved_as};
use crate::{Error, Result, save};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::Arc;

pub(super) const FORMAT: Format = Format { tag: *b"WRLD", name: "collision world" };

#[derive(Clone, Copy, Serialize, Deserialize)]
enum ShapeV1 {
    Sphere(Vec3, f32),
    Capsule(Vec3, Vec3, f32),
    Box(Vec3, Vec3, f32),
    Triangle(Vec3, Vec3, Vec3),
    Plane(Vec3, f32),
    Mesh(u32, Vec3),
    Compound(u32),
}

saved_as! { struct PlacementV1 for Placement { position: Vec3, rotation: Quat } }
saved_as! { struct PairV1 for Pair { a: u32, b: u32 } }
saved_as! {
    struct ProjectileV1 for Projectile {
        user: u64, position: Vec3, velocity: Vec3, radius: f32, gravity_scale: f32, drag: f32, restitution: f32,
        friction: f32, lifetime: f32, bounces: u32, layers: u32, ignore: u32, id: u32, state: u32, reserved: u32,
    }
}
saved_as! {
    struct EventV1 for ProjectileEvent {
        user: u64, collider_user: u64, projectile: u32, collider: u32, triangle: u32, flags: u32, time: f32,
        point: Vec3, normal: Vec3, velocity: Vec3,
    }
}

type BodyV1 = (ShapeV1, PlacementV1);
/// Each slot's id and place, and the queue of free slots.
type IdsV1 = (List<(u32, u32)>, List<u32>);

#[derive(Serialize, Deserialize)]
struct ColliderV1 {
    id: u32,
    body: BodyV1,
    layers: u32,
    is_static: bool,
    is_sensor: bool,
    user: u64,
}

#[derive(Serialize, Deserialize)]
struct WorldV1 {
    meshes: List<MeshV1>,
    compounds: List<List<BodyV1>>,
    colliders: List<ColliderV1>,
    ids: IdsV1,
    layer_matrix: [u32; 32],
    /// Those that began, went on and ended.
    contacts: [List<PairV1>; 3],
    projectiles: List<ProjectileV1>,
    projectile_ids: IdsV1,
    events: List<EventV1>,
}

impl save::Body<'_> for WorldV1 {}

#[derive(Serialize, Deserialize)]
struct WorldV2 {
    world: WorldV1,
    /// The ids of the one-way colliders.
    one_way: List<u32>,
    /// Each character that rides, its ground, and where that was.
    footings: List<(u32, u32, PlacementV1)>,
    /// The ids of the colliders that are in groups, and those groups.
    groups: [List<u32>; 2],
    /// Each character that has a lift just below it, that lift, and where it was.
    lifts: List<(u32, u32, PlacementV1)>,
}

impl save::Body<'_> for WorldV2 {
    const VERSION: u32 = 2;

    fn migrate(old: save::Stored) -> Result<Self> {
        let none = || List(Vec::new());
        let (footings, lifts) = (List(Vec::new()), List(Vec::new()));
        Ok(Self { world: old.decode()?, one_way: none(), footings, groups: [none(), none()], lifts })
    }
}

#[derive(Default)]
struct Saver {
    meshes: Vec<MeshV1>,
    compounds: Vec<List<BodyV1>>,
    /// The index of each mesh and compound, by its address.
    indices: HashMap<*const (), u32>,
}

impl Saver {
    fn body(&mut self, body: &Body) -> Result<BodyV1> {
        self.indices.try_reserve(1)?;
        let shape = match body.shape {
            Shape::Sphere { center, radius } => ShapeV1::Sphere(center, radius),
            Shape::Capsule { a, b, radius } => ShapeV1::Capsule(a, b, radius),
            Shape::Box { center, half_extents, radius } => ShapeV1::Box(center, half_extents, radius),
            Shape::Triangle { a, b, c } => ShapeV1::Triangle(a, b, c),
            Shape::Plane { normal, distance } => ShapeV1::Plane(normal, distance),
            Shape::Mesh { ref mesh, scale } => {
                let next = self.meshes.len() as u32;
                let index = *self.indices.entry(Arc::as_ptr(mesh).cast()).or_insert(next);
                if index == next {
                    self.meshes.try_push(MeshV1::of(mesh)?)?;
                }
                ShapeV1::Mesh(index, scale)
            }
            Shape::Compound(ref compound) => {
                let next = self.compounds.len() as u32;
                let index = *self.indices.entry(Arc::as_ptr(compound).cast()).or_insert(next);
                if index == next {
                    let parts = List::try_of(compound.parts().iter().map(|part| self.body(part)))?;
                    self.compounds.try_push(parts)?;
                }
                ShapeV1::Compound(index)
            }
        };
        Ok((shape, body.placement.into()))
    }
}

fn load_body((shape, placement): BodyV1, meshes: &[Arc<Mesh>], compounds: &[Arc<Compound>]) -> Result<Body> {
    let missing = || Error::invalid("colliders", "use a mesh or compound that is missing");
    let shape = match shape {
        ShapeV1::Sphere(center, radius) => Shape::Sphere { center, radius },
        ShapeV1::Capsule(a, b, radius) => Shape::Capsule { a, b, radius },
        ShapeV1::Box(center, half_extents, radius) => Shape::Box { center, half_extents, radius },
        ShapeV1::Triangle(a, b, c) => Shape::Triangle { a, b, c },
        ShapeV1::Plane(normal, distance) => Shape::Plane { normal, distance },
        ShapeV1::Mesh(index, scale) => {
            Shape::Mesh { mesh: meshes.get(index as usize).ok_or_else(missing)?.clone(), scale }
        }
        ShapeV1::Compound(index) => Shape::Compound(compounds.get(index as usize).ok_or_else(missing)?.clone()),
    };
    let body = Body { shape, placement: placement.into() };
    body.fault().map_or(Ok(body), |fault| Err(Error::invalid("collider", fault)))
}

impl World {
    /// Everything in the world, meshes included. A world loaded from it gives the same answers, ids and events.
    pub fn save(&self) -> Result<Vec<u8>> {
        let mut saver = Saver::default();
        let colliders =
            List::try_of(self.iter().map(|(id, &Collider { ref body, layers, is_static, is_sensor, user, .. })| {
                Ok(ColliderV1 { id, body: saver.body(body)?, layers, is_static, is_sensor, user })
            }))?;
        let ids = |ids: &Ids| Ok::<_, Error>((List::of(ids.slots())?, List::of(ids.free())?));
        let [entered, stayed, exited] = self.contacts.each_ref().map(|pairs| List::of(pairs.iter().copied()));
        let world = WorldV1 {
            meshes: List(saver.meshes),
            compounds: List(saver.compounds),
            colliders,
            ids: ids(&self.ids)?,
            layer_matrix: self.layer_matrix,
            contacts: [entered?, stayed?, exited?],
            projectiles: List::of(self.projectiles.iter().copied())?,
            projectile_ids: ids(&self.projectile_ids)?,
            events: List::of(self.events.iter().copied())?,
        };
        let one_way = List::of(self.iter().filter(|(_, collider)| collider.is_one_way).map(|(id, _)| id))?;
        let saved = |footings: &[Footing]| {
            let live = footings.iter().filter(|footing| footing.is_live(self));
            List::of(live.map(|footing| (footing.character, footing.ground, PlacementV1::from(footing.placement))))
        };
        let (footings, lifts) = (saved(&self.footings)?, saved(&self.lifts)?);
        let grouped = || self.entries().filter(|entry| entry.group != 0);
        let groups = [List::of(grouped().map(|entry| entry.id))?, List::of(grouped().map(|entry| entry.group))?];
        // A save is in the earliest format that can hold it.
        if one_way.0.is_empty() && footings.0.is_empty() && lifts.0.is_empty() && groups[0].0.is_empty() {
            FORMAT.write(&world)
        } else {
            FORMAT.write(&WorldV2 { world, one_way, footings, groups, lifts })
        }
    }

    /// The world that [`World::save`] wrote.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        Self::assemble(FORMAT.read(bytes)?).map_err(|error| FORMAT.blame(error))
    }

    fn assemble(
        WorldV2 { world: saved, one_way: List(mut one_way), footings, groups, lifts }: WorldV2,
    ) -> Result<Self> {
        one_way.sort_unstable();
        let footing = |(character, ground, placement): (u32, u32, PlacementV1)| {
            let Body { placement, .. } = load_body((ShapeV1::Sphere(Vec3::ZERO, 0.0), placement), &[], &[])?;
            Ok(Footing::new(character, ground, placement))
        };
        let List(footings) = List::try_of(footings.0.into_iter().map(footing))?;
        let List(lifts) = List::try_of(lifts.0.into_iter().map(footing))?;
        let [ids, projectile_ids] =
            [saved.ids, saved.projectile_ids].map(|(slots, free)| Ids::from_parts(slots.0, free.0));
        let [entered, stayed, exited] = saved.contacts.map(List::convert::<Pair>);
        let (ids, projectile_ids, contacts) = (ids?, projectile_ids?, [entered?, stayed?, exited?]);
        let (projectiles, events) = (saved.projectiles.convert::<Projectile>()?, saved.events.convert()?);
        let List(meshes) = List::try_of(saved.meshes.0.into_iter().map(|mesh| mesh.load().map(Arc::new)))?;
        let compound = |List(parts): List<BodyV1>| {
            Compound::new(List::try_of(parts.into_iter().map(|part| load_body(part, &meshes, &[])))?.0)
        };
        let List(compounds) = List::try_of(saved.compounds.0.into_iter().map(|parts| compound(parts).map(Arc::new)))?;
        let [mut fixed, mut moving] = [(); 2].map(|()| ColliderSet::default());
        for ColliderV1 { id, body, layers, is_static, is_sensor, user } in saved.colliders.0 {
            let (body, is_one_way) = (load_body(body, &meshes, &compounds)?, one_way.binary_search(&id).is_ok());
            let collider = Collider { body, layers, is_static, is_sensor, is_one_way, user };
            if is_static { &mut fixed } else { &mut moving }.entries.try_push(Entry { id, group: 0, collider })?;
        }
        let places = (STATIC..).zip(&fixed.entries).chain((0..).zip(&moving.entries));
        let is_sound = ids.matches(places.map(|(place, entry)| (entry.id, place)))?
            && projectile_ids.matches((0..).zip(&projectiles).map(|(place, projectile)| (projectile.id, place)))?
            && projectiles.iter().all(|projectile| projectile.fault().is_none())
            && [&footings, &lifts].iter().all(|list| list.is_sorted_by(|a: &Footing, b| a.character < b.character))
            && contacts.iter().all(|pairs| pairs.is_sorted());
        if !is_sound {
            return Err(Error::invalid("ids", "do not match the colliders, projectiles or contacts"));
        }
        for ColliderSet { entries, index } in [&mut fixed, &mut moving] {
            index.extend(&mut entries.iter().map(|entry| entry.collider.leaf()), entries.len())?;
        }
        let layer_matrix = saved.layer_matrix;
        let may_have_lifts = !lifts.is_empty() || moving.entries.iter().any(|entry| entry.collider.is_lift());
        let mut world = Self {
            fixed: Statics::new(fixed),
            fixed_sum: Default::default(),
            moving,
            ids,
            layer_matrix,
            contacts,
            projectiles,
            projectile_ids,
            events,
            footings,
            lifts,
            may_have_lifts,
            touches: Vec::new(),
        };
        world.set_groups(&groups[0].0, &groups[1].0).map(|()| world)
    }
}
