//! A world's state: its colliders by id, in no order, and its contacts, projectiles and riders.

use super::characters::Footing;
use super::set::Entry;
use super::{Collider, Projectile, ProjectileEvent, World, save};
use crate::Result;
use crate::collision::{Body, Pair, Placement, Shape};
use crate::state::{Memo, State, Stores, Writer, contract, digest, digest_of, kept_by_cloning, kind, mix, record};
use glam::{Quat, Vec3};

record! { struct StoredPlacement for Placement { position: Vec3, rotation: Quat } }
record! {
    /// The points are a shape's vectors in the order of its fields, and `geometry` is a digest of a mesh or compound.
    struct StoredShape { kind: u32, points: [Vec3; 3], radius: f32, geometry: u64 }
}
record! {
    struct StoredCollider {
        id: u32, placement: StoredPlacement, shape: StoredShape, layers: u32, group: u32, user: u64, is_static: u8,
        is_sensor: u8, is_one_way: u8, unused: u8,
    }
}
record! { struct StoredPair for Pair { a: u32, b: u32 } }
record! { struct StoredFooting { character: u32, ground: u32, placement: StoredPlacement } }
record! {
    struct StoredProjectile for Projectile {
        id: u32, position: Vec3, velocity: Vec3, user: u64, radius: f32, gravity_scale: f32, drag: f32, restitution: f32,
        friction: f32, lifetime: f32, bounces: u32, layers: u32, ignore: u32, state: u32, reserved: u32,
    }
}
record! {
    struct StoredEvent for ProjectileEvent {
        projectile: u32, collider: u32, triangle: u32, flags: u32, time: f32, point: Vec3, normal: Vec3, velocity: Vec3,
        user: u64, collider_user: u64,
    }
}

kind!(World, save::FORMAT => unpack World::load);
contract!(World: hash);

impl StoredShape {
    fn of(shape: &Shape) -> Self {
        let (kind, points, radius, geometry) = match *shape {
            Shape::Sphere { center, radius } => (0, [center, Vec3::ZERO, Vec3::ZERO], radius, 0),
            Shape::Capsule { a, b, radius } => (1, [a, b, Vec3::ZERO], radius, 0),
            Shape::Box { center, half_extents, radius } => (2, [center, half_extents, Vec3::ZERO], radius, 0),
            Shape::Triangle { a, b, c } => (3, [a, b, c], 0.0, 0),
            Shape::Plane { normal, distance } => (4, [normal, Vec3::ZERO, Vec3::ZERO], distance, 0),
            Shape::Mesh { ref mesh, scale } => (5, [scale, Vec3::ZERO, Vec3::ZERO], 0.0, mesh.digest()),
            Shape::Compound(ref compound) => {
                let part =
                    |part: &Body| mix(digest_of(Self::of(&part.shape)), digest_of(StoredPlacement::of(part.placement)));
                (6, [Vec3::ZERO; 3], 0.0, compound.digest.get_or(|| compound.parts().iter().map(part).fold(0, mix)))
            }
        };
        Self { kind, points, radius, geometry }
    }
}

impl StoredCollider {
    fn of(&Entry { id, group, ref collider }: &Entry) -> Self {
        let &Collider { body: Body { ref shape, placement }, layers, is_static, is_sensor, is_one_way, user } =
            collider;
        let [is_static, is_sensor, is_one_way] = [is_static, is_sensor, is_one_way].map(u8::from);
        let (placement, shape) = (Stores::of(placement), StoredShape::of(shape));
        Self { id, placement, shape, layers, group, user, is_static, is_sensor, is_one_way, unused: 0 }
    }
}

impl Entry {
    /// Adds a static collider's term to the world's sum, or takes it away, if that sum is in use.
    #[inline]
    pub(super) fn count_in(&self, sum: &Memo, adds: bool) {
        if let Some(before) = sum.known().filter(|_| self.collider.is_static) {
            let term = digest_of(StoredCollider::of(self));
            sum.remember(if adds { before.wrapping_add(term) } else { before.wrapping_sub(term) });
        }
    }
}

impl World {
    fn stored_statics(&self) -> impl Iterator<Item = StoredCollider> {
        (0..self.fixed.len()).map(|item| StoredCollider::of(self.fixed.get(item)))
    }

    /// Of the static colliders, whatever their ids and groups.
    pub(crate) fn statics_digest(&self) -> u64 {
        self.stored_statics()
            .fold(1, |sum, stored| digest_of(StoredCollider { id: 0, group: 0, ..stored }).wrapping_add(sum))
    }
}

impl State for World {
    kept_by_cloning!(|_own| Ok(Self::new()));

    fn describe(&self, out: &mut Writer) -> Result {
        let Self {
            moving,
            ids,
            layer_matrix,
            contacts,
            projectiles,
            projectile_ids,
            events,
            footings,
            lifts,
            touches,
            fixed_sum,
            fixed: _,
            may_have_lifts: _,
        } = self;
        let sum = fixed_sum.get_or(|| self.stored_statics().fold(1, |sum, stored| digest_of(stored).wrapping_add(sum)));
        out.summary("static colliders", sum, &|out| out.set("collider", &mut self.stored_statics()))?;
        out.set("collider", &mut moving.entries.iter().map(StoredCollider::of))?;
        out.rows("projectile", projectiles.iter().copied().map(StoredProjectile::of))?;
        ids.describe("collider ids to come", out)?;
        projectile_ids.describe("projectile ids to come", out)?;
        out.table("layer matrix", layer_matrix)?;
        for (name, pairs) in ["contacts begun", "contacts going on", "contacts ended"].into_iter().zip(contacts) {
            out.rows(name, pairs.iter().copied().map(StoredPair::of))?;
        }
        out.rows("projectile event", events.iter().copied().map(StoredEvent::of))?;
        for (name, list) in [("rider", footings), ("lift below character", lifts)] {
            let stored = |&Footing { character, ground, placement, .. }| StoredFooting {
                character,
                ground,
                placement: Stores::of(placement),
            };
            out.set(name, &mut list.iter().filter(|footing| footing.is_live(self)).map(stored))?;
        }
        out.notes(&|out| out.one("touches", digest(touches)))
    }

    fn pack(&self) -> Result<Vec<u8>> {
        self.save()
    }
}
