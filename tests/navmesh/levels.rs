//! Generated levels, and where in the world they lie.

use crate::*;
use igra::collision::{CastOptions, Compound, Heightfield, Mesh, Ray, ShapeQuery};
use std::sync::Arc;

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub scale: f32,
    pub origin: Vec3,
    pub turn: Quat,
}

impl Frame {
    pub const PLAIN: Self = Self { scale: 1.0, origin: Vec3::ZERO, turn: Quat::IDENTITY };

    /// As it is, turned, in centimetres, 10 km out, or all three.
    pub fn new(seed: u64, random: &mut Random) -> Self {
        let (scale, distance) = [(1.0, 0.0), (1.0, 0.0), (100.0, 0.0), (1.0, 1e4), (100.0, 1e4)][seed as usize % 5];
        let turn = Quat::from_rotation_y(if seed.is_multiple_of(5) { 0.0 } else { random.range(0.0, 6.3) });
        Self { scale, origin: vec3(0.7, 0.01, -0.7) * distance * scale, turn }
    }

    pub fn point(&self, point: Vec3) -> Vec3 {
        self.turn * point * self.scale + self.origin
    }

    pub fn place(&self, shape: Shape, at: Vec3, turn: Quat) -> Body {
        shape.at(self.point(at)).turned((self.turn * turn).normalize())
    }

    pub fn slab(&self, half_extents: Vec3, at: Vec3, turn: Quat) -> Body {
        self.place(Shape::cuboid(half_extents * self.scale), at, turn)
    }

    pub fn walk(&self) -> WalkOptions {
        let mut walk = WalkOptions::default();
        (walk.radius, walk.height, walk.step_height) = (0.5 * self.scale, 2.0 * self.scale, 0.3 * self.scale);
        walk
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.origin, Vec3::splat(24.0 * self.scale))
    }

    pub fn options(&self) -> NavPathOptions {
        options(|options| options.snap_distance *= self.scale)
    }

    /// A convex body, or a compound, anywhere on the ground.
    pub fn clutter(&self, random: &mut Random) -> Body {
        let (size, radius) =
            ((random.direction().abs() * 1.6 + 0.05) * self.scale, random.range(0.1, 1.2) * self.scale);
        let shape = match random.below(7) {
            0 => Shape::sphere(radius),
            1 => Shape::Capsule { a: size, b: -size, radius: 0.5 * radius },
            2 => Shape::mesh(Mesh::convex_hull(&[(); 12].map(|()| random.direction() * size * 1.5)).unwrap()),
            3 => Shape::Compound(Arc::new(
                Compound::new(vec![Shape::cuboid(0.5 * size).at(size), Shape::sphere(radius).at(Vec3::ZERO)]).unwrap(),
            )),
            4 => Shape::Triangle { a: size, b: size.with_x(-size.x), c: -2.0 * size },
            _ => Shape::cuboid(size),
        };
        let (at, is_upright) =
            (vec3(random.range(-14.0, 14.0), random.range(-0.5, 2.5), random.range(-14.0, 14.0)), random.below(2) == 0);
        self.place(
            shape,
            at,
            Quat::from_axis_angle(if is_upright { Vec3::Y } else { random.direction() }, random.range(0.0, 6.3)),
        )
    }

    /// Flat or hilly ground, a deck with a ramp and stairs to it, and clutter that overlaps them all.
    pub fn level(&self, random: &mut Random) -> Vec<Body> {
        let (upright, relief) = (Quat::IDENTITY, [0.0, 0.0, 0.9][random.below(3) as usize]);
        let heights: Vec<f32> = (0..33 * 33)
            .map(|at| relief * (libm::sinf((at % 33) as f32 / 3.0) * libm::cosf((at / 33) as f32 / 2.5) - 0.5))
            .collect();
        let terrain =
            Heightfield { columns: 33, rows: 33, heights: &heights, solid: None, scale: Vec3::splat(self.scale) };
        let mut bodies = vec![
            if relief == 0.0 {
                self.slab(vec3(16.0, 0.5, 16.0), vec3(0.0, -0.5, 0.0), upright)
            } else {
                self.place(Shape::mesh(Mesh::heightfield(&terrain).unwrap()), vec3(-16.0, 0.0, -16.0), upright)
            },
            self.slab(vec3(4.0, 0.1, 8.0), vec3(6.0, 2.9, 0.0), upright),
            self.slab(vec3(6.0, 0.1, 1.5), vec3(-3.45, 0.59, -5.0), Quat::from_rotation_z(0.4)),
        ];
        let (rise, run) = (random.range(0.1, 0.25), random.range(0.32, 0.5));
        for step in (0..(4.0 / rise) as u32).map(|step| step as f32) {
            bodies.push(self.slab(
                vec3(0.5 * run, 0.5, 1.4),
                vec3(2.0 - (step + 0.5) * run, 2.5 - (step + 1.0) * rise, 5.0),
                upright,
            ));
        }
        bodies.extend((0..random.below(24)).map(|_| self.clutter(random)));
        bodies
    }

    /// The height of the ground near a point, or beside it if that is over a crack.
    pub fn ground(&self, world: &World, point: Vec3) -> Option<f32> {
        let mut hits = [vec3(0.0, 0.8, 0.0), vec3(0.12, 0.8, 0.09), vec3(-0.09, 0.8, 0.12)].into_iter().map(|offset| {
            let ray = Ray { max_distance: 1.6 * self.scale, ..Ray::new(point + offset * self.scale, Vec3::NEG_Y) };
            world.raycast_one(&ray, NO_ID, &CastOptions::default())
        });
        hits.find(|hit| hit.outcome.is_found()).map(|hit| hit.point.y)
    }

    /// How far the nearest collider is from the axis of a capsule whose ends are these heights above a point.
    pub fn room(&self, world: &World, point: Vec3, heights: [f32; 2]) -> f32 {
        let [a, b] = heights.map(|height| Vec3::Y * height * self.scale);
        let query = ShapeQuery::new(Shape::Capsule { a, b, radius: 0.0 }.at(point)).along(Vec3::ZERO, f32::INFINITY);
        let hit = world.nearest_one(&query, &CastOptions::default());
        if hit.outcome.is_found() { hit.distance / self.scale } else { f32::INFINITY }
    }
}
