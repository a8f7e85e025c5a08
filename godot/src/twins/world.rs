//! The collision world, filled with Godot's shapes.

use super::geometry::Wanted;
use super::*;
use crate::convert::{ALL_LAYERS, ids, packed_ids};
use crate::objects::history::Stateful;
use igra::NO_ID;
use igra::collision::{
    self, Body, CastOptions, CharacterMove, CharacterOptions, Collider, ContactPhase, Hit, Ray, ShapeQuery,
};
use igra::rollback::State;

object! {
    IgraWorld2D IgraWorld3D,
    /// Colliders for rays, shape queries, contacts and characters, with the same results on every platform.
    ///
    /// It is apart from Godot's physics, so it can be asked at any time and from any thread, and an IgraHistory can roll
    /// it back. It takes Godot's shape resources, and copies them.
    pub struct World {
        /// Away from the ground, for characters. Zero means that all is wall, as in a top-down game.
        #[var]
        #[init(val = UP)]
        up_direction: Vector,
        /// The steepest ground that characters stand on, in radians.
        #[var]
        #[init(val = std::f32::consts::FRAC_PI_4)]
        floor_max_angle: f32,
        /// The highest step that characters take, up or down.
        #[var]
        #[init(val = 0.3 * METRE)]
        step_height: f32,
        world: collision::World,
    }
}

fn body(shape: Option<Gd<Resource>>, transform: Transform) -> Result<Body> {
    shapes::read(&shape.context("`shape` is null")?)?.at(affine(transform)).body()
}

fn ray(from: Vec3, to: Vec3, mask: i64) -> Ray {
    Ray { layers: mask as u32, ..Ray::between(from, to) }
}

fn described(hit: Hit) -> VarDictionary {
    if !hit.is_found() {
        return VarDictionary::new();
    }
    vdict! { "id": hit.id as i32, "position": narrow(hit.point), "normal": narrow(hit.normal), "distance": hit.distance }
}

#[godot_api]
impl World {
    /// Adds a collider on some layers, and returns its id, or -1 after an error. Static ones make no contacts with each
    /// other, and cost a history nothing while they stay as they are.
    #[func]
    fn add_shape(
        &mut self,
        shape: Option<Gd<Resource>>,
        transform: Transform,
        #[opt(default = 1)] layers: i64,
        #[opt(default = false)] is_static: bool,
    ) -> i32 {
        let id = Self::attempt("add_shape", || {
            let mut collider = Collider::moving(body(shape, transform)?).on_layers(layers as u32);
            collider.is_static = is_static;
            Ok(self.world.add_one(collider)?)
        });
        id.unwrap_or(NO_ID) as i32
    }

    /// Adds the static bodies at and below a node, on their own layers. Returns each new id with its node.
    #[func]
    fn add_static_bodies(&mut self, root: Option<Gd<Node>>, #[opt(default = ALL_LAYERS)] mask: i64) -> VarDictionary {
        Self::guard("add_static_bodies", || {
            let root =
                root.filter(|root| root.is_inside_tree()).context("`root` is null, or not inside the scene tree")?;
            let pieces = geometry::collect(&root, Wanted { mask: mask as u32, meshes: false });
            let collider = |piece: &crate::level::Piece| {
                let mut collider =
                    Collider::fixed(piece.part.body().with_context(|| piece.node.get_path().to_string())?);
                collider.is_one_way = piece.part.is_one_way;
                Ok(collider.on_layers(piece.layers))
            };
            let mut added = zeroed::<u32>(pieces.len())?;
            self.world.add(&pieces.iter().map(collider).collect::<Result<Vec<_>>>()?, &mut added)?;
            Ok(added.into_iter().zip(pieces).map(|(id, piece)| (id as i32, piece.node)).collect())
        })
    }

    /// Removes colliders.
    #[func]
    fn remove(&mut self, ids: PackedInt32Array) {
        Self::guard("remove", || Ok(self.world.remove(convert::ids(&ids))?));
    }

    /// Puts colliders in new places, without looking at what lies between. With no rotations, they keep theirs. A
    /// rotation is an angle in 2D, and a quaternion's x, y, z and w in 3D.
    #[func]
    fn move_to(
        &mut self,
        ids: PackedInt32Array,
        positions: Vectors,
        #[opt(default = &Rotations::new())] rotations: Rotations,
    ) {
        Self::guard("move_to", || {
            let rotations = (!rotations.is_empty()).then(|| quaternions(&rotations));
            Ok(self.world.move_to(convert::ids(&ids), &widen_all(&positions), rotations.as_deref())?)
        });
    }

    /// Where colliders are.
    #[func]
    fn get_positions(&self, ids: PackedInt32Array) -> Vectors {
        Self::guard("get_positions", || {
            let position = |(index, &id): (usize, &u32)| {
                let collider = self
                    .world
                    .get(id)
                    .with_context(|| format!("`ids[{index}]` is {}, which is no collider", id as i32))?;
                Ok(narrow(collider.body.placement.position))
            };
            convert::ids(&ids).iter().enumerate().map(position).collect()
        })
    }

    /// The first hit between two points, as `id`, `position`, `normal` and `distance`, or an empty dictionary. As in
    /// Godot, a ray passes through a solid that it starts inside.
    #[func]
    fn intersect_ray(&self, from: Vector, to: Vector, #[opt(default = ALL_LAYERS)] mask: i64) -> VarDictionary {
        Self::guard("intersect_ray", || {
            let options = options(|it: &mut CastOptions| it.skip_started_inside = true);
            Ok(described(self.world.raycast_one(&ray(finite("from", from)?, finite("to", to)?, mask), NO_ID, &options)))
        })
    }

    /// `intersect_ray` for each pair of points, on all cores, as the packed arrays `ids`, `positions` and `normals`. A
    /// miss has the id -1, and ends at its `to`.
    #[func]
    fn intersect_rays(&self, from: Vectors, to: Vectors, #[opt(default = ALL_LAYERS)] mask: i64) -> VarDictionary {
        Self::guard("intersect_rays", || {
            let rays = Vec::from_iter(finite_pairs(&from, &to)?.map(|(from, to)| ray(from, to, mask)));
            let mut hits = zeroed::<Hit>(rays.len())?;
            self.world.raycast(
                &rays,
                None,
                &options(|it: &mut CastOptions| it.skip_started_inside = true),
                &mut hits,
            )?;
            let ends =
                hits.iter().zip(to.as_slice()).map(|(hit, &to)| if hit.is_found() { hit.point } else { widen(to) });
            Ok(vdict! {
                "ids": packed_ids(&Vec::from_iter(hits.iter().map(|hit| hit.id))),
                "positions": packed(ends),
                "normals": packed(hits.iter().map(|hit| hit.normal)),
            })
        })
    }

    /// The colliders that a shape overlaps or touches.
    #[func]
    fn intersect_shape(
        &self,
        shape: Option<Gd<Resource>>,
        transform: Transform,
        #[opt(default = ALL_LAYERS)] mask: i64,
    ) -> PackedInt32Array {
        Self::guard("intersect_shape", || {
            let (query, mut found) = (ShapeQuery::new(body(shape, transform)?).on_layers(mask as u32), Vec::new());
            let outcome = self.world.overlap_one(&query, &CastOptions::default(), &mut found)?;
            ensure!(!outcome.is_invalid(), "`shape` cannot be used in a query");
            Ok(packed_ids(&found))
        })
    }

    /// The first hit of a shape that moves in a line, as `intersect_ray` gives it. One that starts in touch has the
    /// distance 0.
    #[func]
    fn cast_shape(
        &self,
        shape: Option<Gd<Resource>>,
        transform: Transform,
        motion: Vector,
        #[opt(default = ALL_LAYERS)] mask: i64,
    ) -> VarDictionary {
        Self::guard("cast_shape", || {
            let (query, motion) =
                (ShapeQuery::new(body(shape, transform)?).on_layers(mask as u32), finite("motion", motion)?);
            let hit = self
                .world
                .cast_one(&query.along(motion.normalize_or(Vec3::X), motion.length()), &CastOptions::default());
            ensure!(!hit.outcome.is_invalid(), "`shape` cannot be cast");
            Ok(described(hit))
        })
    }

    /// Finds the colliders that touch. Returns `entered`, `stayed` and `exited` since the last call, each with two ids
    /// for a pair.
    #[func]
    fn update_contacts(&mut self) -> VarDictionary {
        Self::guard("update_contacts", || {
            self.world.update_contacts()?;
            let pairs = |phase| packed_ids(bytemuck::cast_slice(self.world.contacts(phase)));
            Ok(
                vdict! { "entered": pairs(ContactPhase::Enter), "stayed": pairs(ContactPhase::Stay), "exited": pairs(ContactPhase::Exit) },
            )
        })
    }

    /// Moves each collider by its motion, sliding along walls and climbing steps. Add gravity to the motion yourself.
    /// Returns the packed arrays `positions` and `on_floor`.
    #[func]
    fn move_characters(
        &mut self,
        characters: PackedInt32Array,
        motions: Vectors,
        #[opt(default = ALL_LAYERS)] mask: i64,
    ) -> VarDictionary {
        Self::guard("move_characters", || {
            let options = options(|it: &mut CharacterOptions| {
                (it.up, it.max_slope, it.layers) = (widen(self.up_direction), self.floor_max_angle, mask as u32);
                (it.step_height, it.snap_distance, it.skin) = (self.step_height, self.step_height, it.skin * METRE);
            });
            same_size(["characters", "motions"], [characters.len(), motions.len()])?;
            let mut moves = zeroed::<CharacterMove>(characters.len())?;
            self.world.move_characters(ids(&characters), &all_finite("motions", &motions)?, &options, &mut moves)?;
            let on_floor = PackedByteArray::from_iter(moves.iter().map(|moved| u8::from(moved.is_grounded())));
            Ok(vdict! { "positions": packed(moves.iter().map(|moved| moved.position)), "on_floor": on_floor })
        })
    }
}

#[godot_dyn]
impl Stateful for World {
    fn state(&mut self) -> Result<&mut dyn State> {
        Ok(&mut self.world)
    }
}
