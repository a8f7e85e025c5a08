//! 2D shapes, in the plane z = 0. Solids reach so far along z that leaving sideways is always shorter, so every normal
//! lies in the plane and the 3D tests serve unchanged. Results' z means nothing, and `truncate()` drops it.

use super::mesh::fin_tip;
use super::{Body, Compound, MAX_HULL_POINTS, MAX_TRIANGLES, Mesh, Placement, Ray, Shape};
use crate::batch::memory::{TryVec, filled};
use crate::error::check_limit;
use crate::geometry::{Aabb, check_vectors, max, min};
use crate::{Error, Result};
use glam::{DVec2, Quat, Vec2, Vec3};
use std::sync::Arc;

/// The most corners of a concave polygon.
pub const MAX_POLYGON_POINTS: usize = 4096;

/// More than any overlap of a shape with these half extents can be deep.
fn half_height(half_extents: Vec2) -> f32 {
    2.0 * (half_extents.x.abs() + half_extents.y.abs()) + 1.0
}

/// A turn anticlockwise in the plane, in radians.
pub fn rotation_2d(angle: f32) -> Quat {
    let (sine, cosine) = libm::sincos(f64::from(angle) / 2.0);
    Quat::from_xyzw(0.0, 0.0, sine as f32, cosine as f32)
}

impl Shape {
    /// A disc.
    pub fn circle(center: Vec2, radius: f32) -> Self {
        Self::Sphere { center: center.extend(0.0), radius }
    }

    /// All within `radius` of a rectangle.
    pub fn rectangle(center: Vec2, half_extents: Vec2, radius: f32) -> Self {
        Self::Box {
            center: center.extend(0.0),
            half_extents: half_extents.extend(half_height(half_extents + radius)),
            radius,
        }
    }

    /// The capsule that fills a rectangle, along its longer side.
    pub fn capsule_2d(center: Vec2, half_extents: Vec2) -> Self {
        let radius = min(half_extents.x, half_extents.y);
        Self::rectangle(center, half_extents - radius, radius)
    }

    /// A polygon or a chain under a scale.
    pub fn mesh_2d(mesh: impl Into<Arc<Mesh>>, scale: Vec2) -> Self {
        Self::Mesh { mesh: mesh.into(), scale: scale.extend(max(scale.x.abs(), scale.y.abs())) }
    }

    /// The shape at a position in the plane, turned anticlockwise by some radians.
    pub fn at_2d(self, position: Vec2, angle: f32) -> Body {
        Body { shape: self, placement: Placement { position: position.extend(0.0), rotation: rotation_2d(angle) } }
    }
}

impl Ray {
    /// An endless ray in the plane.
    pub fn new_2d(origin: Vec2, direction: Vec2) -> Self {
        Self::new(origin.extend(0.0), direction.extend(0.0))
    }
}

fn lift(points: &[Vec2]) -> Result<Vec<Vec3>> {
    let mut lifted = filled(Vec3::ZERO, points.len())?;
    lifted.iter_mut().zip(points).for_each(|(lifted, point)| *lifted = point.extend(0.0));
    check_vectors("points", lifted.iter().copied())?;
    Ok(lifted)
}

fn prism(points: &[Vec3], half_height: f32) -> Result<Mesh> {
    let mut corners = Vec::new();
    [-half_height, half_height]
        .into_iter()
        .try_for_each(|z| points.iter().try_for_each(|point| corners.try_push(point.with_z(z))))?;
    Mesh::convex_hull(&corners)
}

fn half_height_round(points: &[Vec3]) -> f32 {
    half_height(Aabb::from_points(points.iter().copied()).half_extents().truncate())
}

impl Mesh {
    /// The solid convex hull of points in the plane.
    pub fn convex_polygon(points: &[Vec2]) -> Result<Self> {
        // Each point becomes two corners of a prism.
        check_limit("points", points.len(), MAX_HULL_POINTS / 2)?;
        let points = lift(points)?;
        prism(&points, half_height_round(&points))
    }

    /// Edges from each point to the next, and from the last to the first if it is a loop. A hit's `triangle` is the edge.
    /// An edge's front is on its right, so an anticlockwise loop faces out.
    pub fn chain(points: &[Vec2], is_loop: bool) -> Result<Self> {
        check_limit("points", points.len(), MAX_TRIANGLES + usize::from(!is_loop))?;
        let (mut vertices, count) = (lift(points)?, points.len() as u32);
        if count < 2 {
            return Err(Error::invalid("points", format_args!("has {count} elements, but an edge takes 2")));
        }
        let mut indices = Vec::new();
        // Each edge is the base of a fin, which gives rays something to cross.
        for (from, to) in (0..count - u32::from(!is_loop)).map(|from| (from, (from + 1) % count)) {
            let (a, b) = (points[from as usize], points[to as usize]);
            indices.try_push([from, to, vertices.len() as u32])?;
            vertices.try_push(fin_tip(a, b))?;
        }
        Self::new(&vertices, &indices)
    }
}

fn turn([a, b, c]: [DVec2; 3]) -> f64 {
    (b - a).perp_dot(c - a)
}

/// Whether a triangle is anticlockwise and inside an outline. Corners alone cannot tell where the outline touches
/// itself, so no edge may enter the triangle, and the outline must wind once round it.
fn is_inside(triangle: [DVec2; 3], ring: &[DVec2]) -> bool {
    let [a, b, c] = triangle;
    let edges = || ring.iter().zip(ring.iter().cycle().skip(1)).map(|(from, to)| [*from, *to]);
    let enters = |[from, to]: [DVec2; 2]| {
        [[c, a], [a, b], [b, c]].iter().all(|&[u, v]| turn([u, v, from]) > 0.0 || turn([u, v, to]) > 0.0)
            && triangle.iter().any(|corner| turn([from, to, *corner]) > 0.0)
            && triangle.iter().any(|corner| turn([from, to, *corner]) < 0.0)
    };
    let middle = (a + b + c) / 3.0;
    let winding = |[from, to]: [DVec2; 2]| match (from.y <= middle.y, to.y <= middle.y) {
        (true, false) => i32::from(turn([from, to, middle]) > 0.0),
        (false, true) => -i32::from(turn([from, to, middle]) < 0.0),
        _ => 0,
    };
    turn(triangle) > 0.0 && !edges().any(enters) && edges().map(winding).sum::<i32>() == 1
}

impl Compound {
    /// The solid inside an outline, in either direction, cut into triangles by ear clipping. The outline may be concave
    /// and may touch itself.
    pub fn polygon(points: &[Vec2]) -> Result<Self> {
        check_limit("points", points.len(), MAX_POLYGON_POINTS)?;
        let height = half_height_round(&lift(points)?);
        let mut ring = Vec::new();
        points.iter().try_for_each(|point| ring.try_push(point.as_dvec2()))?;
        let edge = |index: usize| [ring[index], ring[(index + 1) % ring.len()]];
        let straddles = |[a, b]: [DVec2; 2], [c, d]: [DVec2; 2]| turn([a, b, c]) * turn([a, b, d]) < 0.0;
        let crosses = |index: &usize| {
            (0..*index).any(|other| straddles(edge(*index), edge(other)) && straddles(edge(other), edge(*index)))
        };
        if let Some(index) = (0..ring.len()).find(crosses) {
            return Err(Error::invalid_item("points", index, "starts an edge that crosses an earlier one"));
        }
        if (0..ring.len()).map(|index| turn([ring[0], edge(index)[0], edge(index)[1]])).sum::<f64>() < 0.0 {
            ring.reverse();
        }
        let (mut parts, mut next) = (Vec::new(), 0);
        while ring.len() >= 3 {
            let corner = |index: usize| [ring.len() - 1, 0, 1].map(|step| ring[(index + step) % ring.len()]);
            let is_ear = |index: &usize| turn(corner(*index)) == 0.0 || is_inside(corner(*index), &ring);
            let ear =
                (next..next + ring.len()).find(is_ear).ok_or_else(|| Error::invalid("points", "overlap themselves"))?;
            if turn(corner(ear)) > 0.0 {
                parts.try_push(
                    Shape::mesh(prism(&corner(ear).map(|point| point.as_vec2().extend(0.0)), height)?).at(Vec3::ZERO),
                )?;
            }
            next = ear % ring.len();
            ring.remove(next);
        }
        if parts.is_empty() { Err(Error::invalid("points", "enclose no area")) } else { Self::new(parts) }
    }
}
