//! What a shape or a mesh of Godot's holds, and the body that it makes under a transform.
//!
//! Reading and hashing one is cheap, so a scene can be compared with its last state before any body is built.

use anyhow::{Result, ensure};
use igra::collision::{Body, Compound, Mesh, Placement, Shape};
use igra::glam::{Affine3A, Mat3, Quat, Vec2, Vec3};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// What a solid's points stand for.
#[derive(Clone, Copy, Hash, PartialEq)]
pub enum Form {
    /// The radius as x, and the whole height as y. With no height it is a sphere or a circle.
    Capsule,
    /// The half extents.
    Box,
    Rectangle,
    /// The normal, and then the distance from the origin as x.
    Plane,
    Hull,
    Triangles,
    ConvexPolygon,
    Polygon,
    /// Two points each.
    Segments,
}

pub struct Solid {
    form: Form,
    points: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    hash: u64,
}

/// A solid in its place.
#[derive(Clone)]
pub struct Part {
    pub solid: Arc<Solid>,
    pub transform: Affine3A,
    /// Whether characters only stand on it, as on a 2D platform.
    pub is_one_way: bool,
}

pub fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub fn bits(points: &[Vec3]) -> &[u32] {
    bytemuck::cast_slice(points)
}

impl Solid {
    pub fn new(form: Form, points: impl Into<Vec<Vec3>>) -> Arc<Self> {
        Self::with_triangles(form, points.into(), Vec::new())
    }

    pub fn capsule(radius: f32, height: f32) -> Arc<Self> {
        Self::new(Form::Capsule, [Vec3::new(radius, height, 0.0)])
    }

    /// Takes Godot's winding, in which a front face is clockwise.
    pub fn mesh(points: Vec<Vec3>, clockwise: impl IntoIterator<Item = [u32; 3]>) -> Arc<Self> {
        Self::with_triangles(Form::Triangles, points, clockwise.into_iter().map(|[a, b, c]| [a, c, b]).collect())
    }

    fn with_triangles(form: Form, points: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Arc<Self> {
        let hash = hash_of((form, bits(&points), triangles.as_flattened()));
        Arc::new(Self { form, points, triangles, hash })
    }

    /// As a shape is when it has just been made in the editor.
    pub fn is_empty(&self) -> bool {
        self.points.is_empty() || self.form == Form::Triangles && self.triangles.is_empty()
    }

    pub fn is_convex(&self) -> bool {
        !matches!(self.form, Form::Plane | Form::Triangles | Form::Segments)
    }

    pub fn at(self: &Arc<Self>, transform: Affine3A) -> Part {
        Part { solid: self.clone(), transform, is_one_way: false }
    }

    fn shape(&self, stretch: Mat3) -> Result<Shape> {
        ensure!(!self.is_empty(), "the shape has no points");
        let scale = Vec3::new(stretch.x_axis.x, stretch.y_axis.y, stretch.z_axis.z);
        let is_sheared = !stretch.abs_diff_eq(Mat3::from_diagonal(scale), 1e-5 * scale.abs().max_element());
        let first = self.points[0];
        let corners =
            || (0..8).map(|at| Vec3::from([1, 2, 4].map(|bit| if at & bit == 0 { -1.0 } else { 1.0 })) * first);
        let points: Vec<Vec3> = match self.form {
            Form::Box | Form::Rectangle => corners().map(|corner| stretch * corner).collect(),
            _ => self.points.iter().map(|&point| stretch * point).collect(),
        };
        let flat = || points.iter().map(|point| point.truncate()).collect::<Vec<Vec2>>();
        Ok(match self.form {
            Form::Capsule if first.y == 0.0 => Shape::sphere(first.x).scaled(scale)?,
            Form::Capsule => Shape::capsule(first.x, first.y).scaled(scale)?,
            Form::Box if !is_sheared => Shape::cuboid(first * scale.abs()),
            Form::Rectangle if !is_sheared => Shape::rectangle(Vec2::ZERO, (first * scale.abs()).truncate(), 0.0),
            Form::Plane => Shape::Plane { normal: stretch.inverse().transpose() * first, distance: -self.points[1].x },
            Form::Box | Form::Hull => Shape::mesh(Mesh::convex_hull(&points)?),
            Form::Rectangle | Form::ConvexPolygon => Shape::mesh(Mesh::convex_polygon(&flat())?),
            Form::Polygon => Shape::Compound(Compound::polygon(&flat())?.into()),
            Form::Segments => {
                let segment = |ends| Ok(Shape::mesh(Mesh::chain(ends, false)?).at(Vec3::ZERO));
                Shape::Compound(Compound::new(flat().chunks_exact(2).map(segment).collect::<Result<_>>()?)?.into())
            }
            // A mirror turns a solid inside out, unless its winding is turned too.
            Form::Triangles if stretch.determinant() < 0.0 => {
                Shape::mesh(Mesh::new(&points, &Vec::from_iter(self.triangles.iter().map(|&[a, b, c]| [a, c, b])))?)
            }
            Form::Triangles => Shape::mesh(Mesh::new(&points, &self.triangles)?),
        })
    }
}

/// A rotation, and the scale and shear that come before it (Gram-Schmidt).
pub fn split(transform: &Affine3A) -> (Quat, Mat3) {
    let basis = Mat3::from(transform.matrix3);
    let turn = basis.x_axis.try_normalize().and_then(|x| {
        let y = basis.y_axis.reject_from_normalized(x).try_normalize()?;
        Some(Mat3::from_cols(x, y, x.cross(y)))
    });
    let turn = turn.unwrap_or(Mat3::IDENTITY);
    (Quat::from_mat3(&turn).normalize(), turn.transpose() * basis)
}

impl Part {
    pub fn key(&self) -> u64 {
        hash_of((self.solid.hash, self.transform.to_cols_array().map(f32::to_bits)))
    }

    pub fn body(&self) -> Result<Body> {
        ensure!(self.transform.is_finite(), "the transform is not finite");
        let (rotation, stretch) = split(&self.transform);
        let placement = Placement { position: self.transform.translation.into(), rotation };
        let body = Body { shape: self.solid.shape(stretch)?, placement };
        body.fault().map_or(Ok(body), |fault| Err(anyhow::anyhow!("the shape {fault}")))
    }
}
