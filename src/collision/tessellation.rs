//! Bodies as plain triangles and edges, for those who bake or carve with them.

use super::bvh::Region;
use super::convex::{Convex, Core};
use super::frame::Frame;
use super::mesh::Shell;
use super::shape::placed::Placed;
use super::{Body, Mesh, Shape};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::geometry::{Aabb, clamp};
use glam::{DMat3, DVec3, Vec3};

/// What a triangle is part of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Facet {
    /// A surface with nothing behind it.
    Sheet,
    /// A closed surface, wound so that (b − a) × (c − a) points out of the solid.
    Solid,
}

pub(crate) type Visit<'a> = dyn FnMut([DVec3; 3], Facet) -> Result + 'a;

/// The edges of a convex part's core, and its radius.
pub(crate) type Edges = (Vec<[Vec3; 2]>, f32);

/// Where triangles are wanted, and how closely they must follow a round shape. They lie outside it.
#[derive(Clone, Copy)]
pub(crate) struct Tessellation {
    pub bounds: Aabb,
    /// The part of the bounds that a half-space must fill.
    pub filled: Aabb,
    pub up: DVec3,
    pub error: f64,
}

impl Tessellation {
    /// Visits at least the triangles that touch the bounds.
    pub fn of_body(&self, body: &Body, visit: &mut Visit) -> Result {
        self.of_shape(&body.shape, Frame::new(&body.placement), visit)
    }

    /// The bounds may be very tall, and would then grow very wide in a frame that is turned.
    fn within(&self, own: &Aabb) -> Aabb {
        let own = own.padded();
        Aabb::new(self.bounds.min.clamp(own.min, own.max), self.bounds.max.clamp(own.min, own.max))
    }

    fn of_shape(&self, shape: &Shape, frame: Frame, visit: &mut Visit) -> Result {
        let Convex { core, radius } = match (shape, Placed::in_frame(shape, frame)) {
            (Shape::Mesh { mesh, scale }, _) => return self.of_mesh(mesh, frame.scaled(*scale), visit),
            (_, Placed::Compound(compound, _)) => {
                let mut result = Ok(());
                let own = Placed::Compound(compound, frame).bounds();
                compound.tree.touching(
                    &frame.inverse().bounds_of(&self.within(&own)).padded(),
                    u32::MAX,
                    &mut |index| {
                        let part = &compound.parts()[index as usize];
                        result = self.of_shape(&part.shape, frame.nested(&part.placement), visit);
                        result.is_ok()
                    },
                );
                return result;
            }
            (_, Placed::Convex(convex)) => convex,
            (_, Placed::Mesh(..)) => unreachable!("only a mesh is placed as one"),
        };
        let facing = |z: DVec3| {
            let (x, y) = z.any_orthonormal_pair();
            DMat3::from_cols(x, y, x.cross(y))
        };
        let (frame, half_extents) = match core {
            Core::Triangle(corners) => return visit(corners, Facet::Sheet),
            Core::Box(frame, half_extents) => (frame, half_extents),
            Core::Point(origin) => (Frame { axes: DMat3::IDENTITY, origin }, DVec3::ZERO),
            Core::Segment([a, b]) => (
                Frame { axes: facing((b - a).normalize_or(DVec3::Z)), origin: a.midpoint(b) },
                DVec3::Z * a.distance(b) / 2.0,
            ),
            Core::Plane(normal, distance) => {
                let (middle, reach) =
                    (self.filled.center().as_dvec3(), 1.1 * self.filled.half_extents().as_dvec3().length());
                let above = normal.dot(middle) + distance;
                let depth = 0.5 * (reach - above).max(reach);
                (
                    Frame { axes: facing(normal), origin: middle - normal * (above + depth) },
                    DVec3::new(reach, reach, depth),
                )
            }
            Core::Hull(..) => unreachable!("a hull is a mesh"),
        };
        self.of_rounded_box(&frame, half_extents, radius, visit)
    }

    fn of_mesh(&self, mesh: &Mesh, frame: Frame, visit: &mut Visit) -> Result {
        let region =
            Region::new(frame.inverse().bounds_of(&self.within(&frame.bounds_of(&mesh.bounds()))), None, u32::MAX);
        let is_mirrored = frame.axes.determinant() < 0.0;
        let mut each = |mesh: &Mesh, facet: &dyn Fn(u32) -> Facet| {
            let mut result = Ok(());
            mesh.triangles_in(&region, 0.0, &mut |[a, b, c], id| {
                let (facet, a, b, c) = (facet(id), frame.point(a), frame.point(b), frame.point(c));
                // Copying a whole result for each triangle would cost as much as placing it.
                let Err(error) = visit(if is_mirrored { [a, c, b] } else { [a, b, c] }, facet) else { return 0.0 };
                result = Err(error);
                -1.0
            });
            result
        };
        let Some(solids) = mesh.solids()? else {
            return each(mesh, &|_| if mesh.hull().is_empty() { Facet::Sheet } else { Facet::Solid });
        };
        let is_up = [1, 2].map(|axis| frame.axes.col(axis).normalize_or_zero().dot(self.up) > 0.99);
        each(mesh, &|id| match solids.of_triangle(id) {
            Shell::Closed => Facet::Solid,
            Shell::Bottomless(axis) if is_up[usize::from(axis) - 1] => Facet::Solid,
            _ => Facet::Sheet,
        })?;
        let bottoms =
            solids.bottoms.iter().zip(is_up).filter_map(|(bottom, is_up)| bottom.as_deref().filter(|_| is_up));
        bottoms.into_iter().try_for_each(|bottom| each(bottom, &|_| Facet::Solid))
    }

    /// A cube sphere, pulled apart into its eight corners.
    fn of_rounded_box(&self, frame: &Frame, half_extents: DVec3, radius: f64, visit: &mut Visit) -> Result {
        let steps = if radius > 0.0 { clamp((0.5 * (radius / self.error).sqrt()) as i32 + 1, 2, 24) } else { 0 };
        let outer_radius = radius * (1.0 + 0.25 / f64::from(steps * steps).max(1.0));
        // Along each axis, a line of the grid has a direction and a side of the box.
        let line = |index: i32| {
            if index <= steps { (f64::from(index - steps), -1.0) } else { (f64::from(index - steps - 1), 1.0) }
        };
        for (axis, end) in (0..3).flat_map(|axis| [(axis, 0), (axis, 2 * steps + 1)]) {
            let corner = |u: i32, v: i32| {
                let mut indices = [end; 3];
                (indices[(axis + 1) % 3], indices[(axis + 2) % 3]) = if end == 0 { (v, u) } else { (u, v) };
                let lines = indices.map(line);
                let round = DVec3::from(lines.map(|line| line.0)).normalize_or_zero() * outer_radius;
                frame.axes * (DVec3::from(lines.map(|line| line.1)) * half_extents + round) + frame.origin
            };
            for (u, v) in (0..=2 * steps).flat_map(|u| (0..=2 * steps).map(move |v| (u, v))) {
                let [a, b, c, d] = [corner(u, v), corner(u + 1, v), corner(u + 1, v + 1), corner(u, v + 1)];
                for corners in [[a, b, c], [a, c, d]].into_iter().filter(|[a, b, c]| a != b && b != c && c != a) {
                    visit(corners, Facet::Solid)?;
                }
                // A box of no thickness still has its edges.
                if radius == 0.0 && (a == b || b == c) {
                    visit([a, c, c], Facet::Sheet)?;
                }
            }
        }
        Ok(())
    }
}

impl Body {
    /// Each convex part, unless it is a half-space or has a triangle mesh.
    pub(crate) fn convex_edges(&self) -> Result<Option<Vec<Edges>>> {
        let (frame, mut parts) = (Frame::new(&self.placement), Vec::new());
        let own =
            if let Shape::Compound(compound) = &self.shape { compound.parts() } else { std::slice::from_ref(self) };
        for part in own {
            let frame = if std::ptr::eq(part, self) { frame } else { frame.nested(&part.placement) };
            let Placed::Convex(Convex { core, radius }) = Placed::in_frame(&part.shape, frame) else { return Ok(None) };
            let mut edges = Vec::new();
            edges.try_reserve_exact(if let Shape::Mesh { mesh, .. } = &part.shape {
                3 * mesh.triangle_count() + 1
            } else {
                12
            })?;
            let mut add = |a: DVec3, b: DVec3| edges.push([a, b].map(crate::geometry::narrow));
            match (core, &part.shape) {
                (Core::Point(point), _) => add(point, point),
                (Core::Segment([a, b]), _) => add(a, b),
                (Core::Triangle([a, b, c]), _) => [(a, b), (b, c), (c, a)].into_iter().for_each(|(a, b)| add(a, b)),
                (Core::Box(frame, half), _) => {
                    let corner = |bits: usize| {
                        frame.axes * DVec3::select([1, 2, 4].map(|bit| bits & bit != 0).into(), half, -half)
                            + frame.origin
                    };
                    let pairs = (0..8).flat_map(|bits| [1, 2, 4].map(|bit| (bits, bits | bit)));
                    pairs.filter(|(a, b)| a != b).for_each(|(a, b)| add(corner(a), corner(b)));
                }
                (Core::Hull(frame, corners, _), Shape::Mesh { mesh, .. }) => {
                    add(frame.point(corners[0]), frame.point(corners[0]));
                    mesh.for_each_triangle(&mut |[a, b, c], _| {
                        let once = [(a, b), (b, c), (c, a)].into_iter().filter(|(a, b)| a.to_array() < b.to_array());
                        once.for_each(|(a, b)| add(frame.point(a), frame.point(b)));
                    });
                }
                _ => return Ok(None),
            }
            parts.try_push((edges, radius as f32))?;
        }
        Ok(Some(parts))
    }
}
