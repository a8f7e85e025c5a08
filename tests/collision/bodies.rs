//! Random bodies, and two oracles for them: parry3d in f64, and a slow exact method.

use crate::{lattice_point, point};
use igra::collision::*;
use igra::glam::{DVec3, Quat, Vec3};
use igra::random::Random;
use parry3d_f64::math::Vector;
use parry3d_f64::shape::SharedShape;
use std::sync::Arc;

pub const CONVEX_KINDS: u32 = 6;
pub const KINDS: u32 = 9;

/// On the lattice, sizes are often zero and bodies often touch exactly.
pub fn body(random: &mut Random, kind: u32, on_lattice: bool, spread: u32) -> Body {
    let near = |random: &mut Random| if on_lattice { lattice_point(random, 1) } else { point(random, 1.5) };
    let (a, b, c, radius) = (near(random), near(random), near(random), near(random).x.abs());
    let shape = match kind {
        0 => Shape::Sphere { center: a * random.below(2) as f32, radius },
        1 => Shape::Capsule { a, b: if random.below(3) == 0 { -a } else { b }, radius },
        2 => Shape::Box { center: a * random.below(2) as f32, half_extents: b.abs(), radius: 0.0 },
        3 => Shape::Box { center: a, half_extents: b.abs(), radius },
        4 => Shape::Triangle { a, b, c },
        5 => {
            let points: Vec<Vec3> = (0..random.between(1, 9)).map(|_| near(random)).collect();
            Shape::Mesh { mesh: Mesh::convex_hull(&points).unwrap().into(), scale: Vec3::new(1.0, -0.5, 2.0) }
        }
        6 => {
            let points: Vec<Vec3> = (0..60).map(|_| near(random)).collect();
            let indices: Vec<[u32; 3]> = (0..20).map(|id| [3 * id, 3 * id + 1, 3 * id + 2]).collect();
            Shape::Mesh { mesh: Mesh::new(&points, &indices).unwrap().into(), scale: Vec3::new(-2.0, 0.5, 1.0) }
        }
        7 => {
            let heights: Vec<f32> = (0..25).map(|_| near(random).y).collect();
            Shape::mesh(
                Mesh::heightfield(&Heightfield {
                    columns: 5,
                    rows: 5,
                    heights: &heights,
                    solid: None,
                    scale: Vec3::ONE,
                })
                .unwrap(),
            )
        }
        _ => Shape::Compound(Arc::new(
            Compound::new((0..12).map(|part| body(random, part % 7, on_lattice, 2)).collect()).unwrap(),
        )),
    };
    if on_lattice {
        let turns = [Quat::IDENTITY, Quat::from_xyzw(1.0, 0.0, 0.0, 1.0), Quat::from_xyzw(0.5, 0.5, 0.5, 0.5)];
        shape.at(lattice_point(random, spread)).turned(turns[random.below(3) as usize])
    } else {
        shape.at(point(random, spread as f32)).turned(Quat::from_scaled_axis(point(random, 3.0)))
    }
}

/// A convex body as the hull of some points, grown by a radius.
#[derive(Clone, Debug)]
pub struct Cloud {
    pub points: Vec<DVec3>,
    pub radius: f64,
}

impl Cloud {
    pub fn of(body: &Body) -> Self {
        let (points, radius) = match body.shape {
            Shape::Sphere { center, radius } => (vec![center.as_dvec3()], radius),
            Shape::Capsule { a, b, radius } => (vec![a.into(), b.into()], radius),
            Shape::Triangle { a, b, c } => (vec![a.into(), b.into(), c.into()], 0.0),
            Shape::Box { center, half_extents, radius } => {
                let signs = (0..8)
                    .map(|corner| DVec3::from_array([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 })));
                (signs.map(|sign| center.as_dvec3() + half_extents.as_dvec3() * sign).collect(), radius)
            }
            Shape::Mesh { ref mesh, scale } => {
                (mesh.hull().iter().map(|corner| (corner * scale).into()).collect(), 0.0)
            }
            _ => unreachable!("it is not convex"),
        };
        let Placement { position, rotation } = body.placement;
        let place = |point: DVec3| rotation.as_dquat().normalize() * point + position.as_dvec3();
        Self { points: points.into_iter().map(place).collect(), radius: radius.into() }
    }

    pub fn dot(point: Vec3) -> Self {
        Self { points: vec![point.into()], radius: 0.0 }
    }

    pub fn moved(&self, offset: DVec3) -> Self {
        Self { points: self.points.iter().map(|point| point + offset).collect(), ..*self }
    }

    pub fn gap_along(&self, other: &Self, normal: DVec3) -> f64 {
        let reach =
            |cloud: &Self, normal: DVec3| cloud.points.iter().map(|point| point.dot(normal)).fold(f64::MIN, f64::max);
        -reach(self, normal) - reach(other, -normal) - self.radius - other.radius
    }

    /// The signed distance is the widest gap along any direction, and the best one is normal to a pair of features.
    pub fn exact_distance(&self, other: &Self) -> f64 {
        let edges_of = |points: &[DVec3]| {
            Vec::from_iter((0..points.len()).flat_map(|a| (0..a).map(move |b| points[a] - points[b])))
        };
        let edges = [edges_of(&self.points), edges_of(&other.points), DVec3::AXES.to_vec()].concat();
        let offsets = Vec::from_iter(self.points.iter().flat_map(|a| other.points.iter().map(move |b| b - a)));
        let to_edges = offsets.iter().flat_map(|offset| edges.iter().map(move |edge| edge.cross(*offset).cross(*edge)));
        let to_faces =
            (0..edges.len()).flat_map(|a| (0..a).map(move |b| (a, b))).map(|(a, b)| edges[a].cross(edges[b]));
        let directions = offsets.iter().copied().chain(to_edges).chain(to_faces).filter_map(DVec3::try_normalize);
        directions
            .map(|normal| self.gap_along(other, normal).max(self.gap_along(other, -normal)))
            .fold(f64::MIN, f64::max)
    }

    /// parry3d takes no flat hulls.
    pub fn to_parry(&self) -> Option<SharedShape> {
        let points = Vec::from_iter(self.points.iter().map(|point| Vector::from_array(point.to_array())));
        match points[..] {
            [a] => Some(SharedShape::capsule(a, a, self.radius)),
            [a, b] => Some(SharedShape::capsule(a, b, self.radius)),
            [a, b, c] => Some(SharedShape::triangle(a, b, c)),
            _ if self.exact_distance(self) + 2.0 * self.radius > -1e-3 => None,
            _ => SharedShape::round_convex_hull(&points, self.radius),
        }
    }
}

/// A closed mesh: a box whose faces are each cut into so many squares a side.
pub fn tiled_box(half_extents: Vec3, cuts: u32) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let mut corners = Vec::new();
    for (axis, side) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let [normal, along, across] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3]);
        let share = |step: u32| (2 * step) as f32 / cuts as f32 - 1.0;
        let at = |i: u32, j: u32| (normal * side + along * share(i) * side + across * share(j)) * half_extents;
        for (i, j) in (0..cuts * cuts).map(|cell| (cell / cuts, cell % cuts)) {
            corners.extend([at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j), at(i + 1, j + 1), at(i, j + 1)]);
        }
    }
    let indices = (0..corners.len() as u32 / 3).map(|id| [3 * id, 3 * id + 1, 3 * id + 2]).collect();
    (corners, indices)
}

/// A world of these static colliders, whose ids count from 0.
pub fn world_of(bodies: impl IntoIterator<Item = Body>) -> World {
    let mut world = World::new();
    bodies.into_iter().for_each(|body| _ = world.add_one(Collider::fixed(body)).unwrap());
    world
}
