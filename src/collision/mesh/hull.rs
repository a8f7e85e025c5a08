//! Convex hulls by Quickhull (Barber, Dobkin and Huhdanpaa, 1996). Points are snapped to a grid of 2³⁰ steps, which
//! makes the orientation predicates exact in integers, so flat, repeated and collinear input cannot break the surface.

use super::Mesh;
use crate::batch::Strided;
use crate::batch::memory::{TryVec, filled};
use crate::collision::convex::{Convex, Core};
use crate::collision::frame::Frame;
use crate::error::check_limit;
use crate::geometry::{Aabb, check_vectors};
use crate::{Error, Result};
use glam::{DMat3, DVec3, Vec3};
use std::collections::HashMap;

/// The most points that a hull is built from.
pub const MAX_HULL_POINTS: usize = 1 << 22;
const STEPS: f64 = (1u32 << 30) as f64;

type Point = [i64; 3];

impl Mesh {
    /// The solid convex hull of at least one point. Points in a plane or on a line give a flat or thin hull.
    /// Tests against it take time in proportion to its corners.
    pub fn convex_hull<'a>(points: impl Into<Strided<'a, Vec3>>) -> Result<Self> {
        Self::hull_of(points.into())
    }

    fn hull_of(points: Strided<Vec3>) -> Result<Self> {
        check_limit("points", points.len(), MAX_HULL_POINTS)?;
        check_point_cloud(points)?;
        let bounds = Aabb::from_points(points.iter());
        let scale = STEPS / (bounds.max.as_dvec3() - bounds.min.as_dvec3()).max_element().max(1e-45);
        let mut grid = Vec::new();
        grid.try_reserve_exact(points.len() + 1)?;
        grid.extend(
            points.iter().map(|point| {
                ((point.as_dvec3() - bounds.min.as_dvec3()) * scale).to_array().map(|at| (at + 0.5) as i64)
            }),
        );
        let triangles = surface(&mut grid)?;

        let (mut is_corner, mut corners) = (filled(false, points.len())?, Vec::new());
        triangles.as_flattened().iter().for_each(|index| is_corner[*index as usize] = true);
        points
            .iter()
            .zip(is_corner)
            .filter(|(_, is_corner)| *is_corner)
            .try_for_each(|(point, _)| corners.try_push(point))?;
        Ok(Self { hull: corners, ..Self::from_indexed(points, &triangles)? })
    }

    /// The corners of a convex hull. Other meshes have none.
    pub fn hull(&self) -> &[Vec3] {
        &self.hull
    }

    #[inline]
    pub(in crate::collision) fn hull_core(&self, frame: Frame) -> Core<'_> {
        Core::Hull(frame, &self.hull, &self.bounds)
    }

    /// Whether it is a hull, and the point is in it.
    #[inline]
    pub(in crate::collision) fn holds(&self, point: DVec3) -> bool {
        !self.hull.is_empty() && self.bounds.touches(&Aabb::from_points([point.as_vec3()])) && {
            let core = self.hull_core(Frame { axes: DMat3::IDENTITY, origin: DVec3::ZERO });
            Convex { core, radius: 0.0 }.touches(&Convex::ball(point, 0.0))
        }
    }
}

fn offset(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1], to[2] - from[2]]
}

fn normal([a, b, c]: [Point; 3]) -> Point {
    let (u, v) = (offset(a, b), offset(a, c));
    [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]]
}

fn dot(a: Point, b: Point) -> i128 {
    (0..3).map(|axis| i128::from(a[axis]) * i128::from(b[axis])).sum()
}

struct Face {
    corners: [u32; 3],
    normal: Point,
    /// The points above it that no other face has claimed.
    outside: Vec<u32>,
    is_alive: bool,
}

struct Builder<'a> {
    points: &'a [Point],
    faces: Vec<Face>,
    /// The face to the left of each edge.
    owners: HashMap<[u32; 2], usize>,
}

/// The hull's triangles, anticlockwise from outside.
fn surface(points: &mut Vec<Point>) -> Result<Vec<[u32; 3]>> {
    let count = points.len() as u32;
    let farthest = |points: &[Point], score: &dyn Fn(Point) -> i128| {
        (0..count).max_by_key(|index| (score(points[*index as usize]), points[*index as usize])).unwrap_or(0)
    };
    let squared = |vector| dot(vector, vector);
    let a = farthest(points, &|_| 0);
    let first = points[a as usize];
    let b = farthest(points, &|point| squared(offset(first, point)));
    let c = farthest(points, &|point| squared(normal([first, points[b as usize], point])));
    let base = normal([a, b, c].map(|index| points[index as usize]));
    if base == [0; 3] {
        return Ok(vec![[a, b, b]]);
    }
    let mut d = farthest(points, &|point| dot(base, offset(first, point)).abs());
    if dot(base, offset(first, points[d as usize])) == 0 {
        // Flat points get an apex, whose faces are dropped afterwards.
        let mut apex = first;
        apex[(0..3).max_by_key(|axis| base[*axis].abs()).unwrap_or(0)] += 1;
        points.push(apex);
        d = count;
    }
    let [a, b] = if dot(base, offset(first, points[d as usize])) > 0 { [b, a] } else { [a, b] };

    let mut builder = Builder { points, faces: Vec::new(), owners: HashMap::new() };
    [[a, b, c], [b, a, d], [c, b, d], [a, c, d]].into_iter().try_for_each(|corners| builder.add(corners))?;
    (0..count).try_for_each(|point| builder.assign(point, 0))?;
    let mut next = 0;
    while next < builder.faces.len() {
        builder.add_farthest(next)?;
        next += 1;
    }
    let mut triangles = Vec::new();
    let mut kept = builder.faces.iter().filter(|face| face.is_alive && !face.corners.contains(&count));
    kept.try_for_each(|face| triangles.try_push(face.corners))?;
    Ok(triangles)
}

impl Builder<'_> {
    fn height(&self, face: usize, point: u32) -> i128 {
        let face = &self.faces[face];
        dot(face.normal, offset(self.points[face.corners[0] as usize], self.points[point as usize]))
    }

    fn add(&mut self, corners: [u32; 3]) -> Result {
        let [a, b, c] = corners;
        self.owners.try_reserve(3)?;
        self.owners.extend([[a, b], [b, c], [c, a]].map(|edge| (edge, self.faces.len())));
        let normal = normal(corners.map(|corner| self.points[corner as usize]));
        self.faces.try_push(Face { corners, normal, outside: Vec::new(), is_alive: true })
    }

    fn assign(&mut self, point: u32, first_face: usize) -> Result {
        let face = (first_face..self.faces.len()).find(|face| self.height(*face, point) > 0);
        face.map_or(Ok(()), |face| self.faces[face].outside.try_push(point))
    }

    /// Takes in the highest point above a face, if there is one.
    fn add_farthest(&mut self, face: usize) -> Result {
        let rank = |point: &u32| (self.height(face, *point), self.points[*point as usize]);
        let Some(eye) = self.faces[face].outside.iter().copied().max_by_key(rank) else { return Ok(()) };
        let (mut visible, mut horizon, mut visited) = (vec![face], Vec::new(), 0);
        self.faces[face].is_alive = false;
        while let Some(&current) = visible.get(visited) {
            visited += 1;
            let [a, b, c] = self.faces[current].corners;
            for [from, to] in [[a, b], [b, c], [c, a]] {
                let neighbour = self.owners[&[to, from]];
                if self.height(neighbour, eye) <= 0 {
                    horizon.try_push([from, to])?;
                } else if std::mem::take(&mut self.faces[neighbour].is_alive) {
                    visible.try_push(neighbour)?;
                }
            }
        }
        let first_new = self.faces.len();
        horizon.into_iter().try_for_each(|[from, to]| self.add([from, to, eye]))?;
        for face in visible {
            std::mem::take(&mut self.faces[face].outside)
                .into_iter()
                .try_for_each(|point| self.assign(point, first_new))?;
        }
        Ok(())
    }
}

pub fn check_point_cloud(points: Strided<Vec3>) -> Result {
    if points.is_empty() { Err(Error::invalid("points", "is empty")) } else { check_vectors("points", points.iter()) }
}
