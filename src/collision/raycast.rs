//! A ray against a body: takes the ray into the shape's own space, and picks the test for its kind.

use super::bvh::{Region, STOP};
use super::contact::PartImpact;
use super::convex::Convex;
use super::frame::{Frame, invertible};
use super::ray::triangle::Shear;
use super::ray::{Entry, capsule, cuboid, sphere};
use super::shape::placed::Placed;
use super::{Body, CastOptions, Hit, Ray, Shape};
use crate::batch::memory::TryVec;
use crate::geometry::narrow;
use crate::{NO_ID, Result};
use glam::{DVec3, Quat, Vec3};

impl Body {
    /// Casts a ray at this body alone. One that starts inside a solid, or on it, hits at distance 0.
    pub fn cast_ray(&self, ray: &Ray, options: &CastOptions) -> Hit {
        let Some(ray) = ray.checked().filter(|_| self.fault().is_none()) else { return Hit::INVALID };
        self.cast_checked(&ray, options).map_or(Hit::MISS, |hit| if options.any_hit { Hit::FOUND } else { hit })
    }

    /// Appends its first hit or, with `every_part`, all of them.
    pub(super) fn push_hits(&self, ray: &Ray, options: &CastOptions, hits: &mut Vec<Hit>) -> Result {
        if options.every_part && matches!(self.shape, Shape::Mesh { .. } | Shape::Compound(_)) {
            return push_hits(&self.shape, &Frame::new(&self.placement), ray, options, hits);
        }
        self.cast_checked(ray, options).map_or(Ok(()), |hit| hits.try_push(hit))
    }

    #[inline(always)]
    pub(super) fn cast_checked(&self, ray: &Ray, options: &CastOptions) -> Option<Hit> {
        let (origin, direction) =
            (ray.origin.as_dvec3() - self.placement.position.as_dvec3(), ray.direction.as_dvec3());
        match self.shape {
            Shape::Sphere { center: Vec3::ZERO, radius } => {
                sphere::enter(origin, direction, radius.into()).to_hit(ray, options)
            }
            Shape::Box { center, half_extents, radius: 0.0 } if self.placement.rotation == Quat::IDENTITY => {
                cuboid::enter(origin - center.as_dvec3(), direction, half_extents.into()).to_hit(ray, options)
            }
            _ => cast_in_frame(&self.shape, &Frame::new(&self.placement), ray, options),
        }
    }
}

/// The ray in a scaled frame's space. Its distances stay the same.
#[inline]
fn local_ray(ray: &Ray, frame: &Frame, scale: DVec3) -> Ray {
    let local = |vector: DVec3| (frame.along_axes(vector) / scale).as_vec3();
    Ray { origin: local(ray.origin.as_dvec3() - frame.origin), direction: local(ray.direction.into()), ..*ray }
}

#[inline]
fn world_hit(hit: Hit, ray: &Ray, frame: &Frame, scale: DVec3) -> Hit {
    let normal = narrow(frame.axes * (hit.normal.as_dvec3() / scale).normalize_or_zero());
    Hit { point: ray.origin + ray.direction * hit.distance, normal, ..hit }
}

/// Appends every crossing of a mesh, and the hits on every part of a compound, in no set order.
fn push_hits(shape: &Shape, frame: &Frame, ray: &Ray, options: &CastOptions, hits: &mut Vec<Hit>) -> Result {
    let first = hits.len();
    match *shape {
        Shape::Mesh { ref mesh, scale } if mesh.hull().is_empty() => {
            let scale = invertible(scale);
            mesh.push_crossings(&local_ray(ray, frame, scale), options, hits)?;
            hits[first..].iter_mut().for_each(|hit| *hit = world_hit(*hit, ray, frame, scale));
            Ok(())
        }
        Shape::Compound(ref compound) => {
            let mut stored = Ok(());
            compound.tree.search(&Region::along(&local_ray(ray, frame, DVec3::ONE)), ray.max_distance, &mut |index| {
                let (part, first) = (&compound.parts()[index as usize], hits.len());
                stored = push_hits(&part.shape, &frame.nested(&part.placement), ray, options, hits);
                hits[first..].iter_mut().for_each(|hit| hit.triangle = index);
                if stored.is_ok() { ray.max_distance } else { STOP }
            });
            stored
        }
        _ => cast_in_frame(shape, frame, ray, options).map_or(Ok(()), |hit| hits.try_push(hit)),
    }
}

fn cast_in_frame(shape: &Shape, frame: &Frame, ray: &Ray, options: &CastOptions) -> Option<Hit> {
    let (origin, direction) =
        (frame.along_axes(ray.origin.as_dvec3() - frame.origin), frame.along_axes(ray.direction.into()));
    let entry = match *shape {
        Shape::Sphere { center, radius } => sphere::enter(origin - center.as_dvec3(), direction, radius.into()),
        Shape::Capsule { a, b, radius } => {
            capsule::enter(origin - a.as_dvec3(), direction, b.as_dvec3() - a.as_dvec3(), radius.into())
        }
        Shape::Box { center, half_extents, radius: 0.0 } => {
            cuboid::enter(origin - center.as_dvec3(), direction, half_extents.into())
        }
        Shape::Box { .. } => {
            let point = Placed::Convex(Convex::ball(ray.origin.into(), 0.0));
            match point.cast(ray.direction.into(), &Placed::in_frame(shape, *frame), ray.max_distance, &|_, _| true)? {
                PartImpact { impact, .. } if impact.started_inside => Entry::StartsInside,
                PartImpact { impact, .. } => Entry::At(impact.travel, frame.along_axes(impact.normal)),
            }
        }
        Shape::Plane { normal, distance } => {
            let (height, fall) = (origin.dot(normal.into()) + f64::from(distance), -direction.dot(normal.into()));
            match (height > 0.0, fall > 0.0) {
                (false, _) => Entry::StartsInside,
                (true, false) => Entry::Never,
                (true, true) => Entry::At(height / fall, normal.as_dvec3().normalize()),
            }
        }
        Shape::Triangle { a, b, c } if (b - a).as_dvec3().cross((c - a).as_dvec3()) == DVec3::ZERO => {
            let length = |[from, to]: &[Vec3; 2]| from.as_dvec3().distance_squared(to.as_dvec3());
            let longer = |best, edge| if length(&edge) > length(&best) { edge } else { best };
            let [a, b] = [[b, c], [c, a]].into_iter().fold([a, b], longer);
            return cast_in_frame(&Shape::Capsule { a, b, radius: 0.0 }, frame, ray, options);
        }
        Shape::Triangle { a, b, c } => {
            let corners = [a, b, c].map(|corner| frame.point(corner).as_vec3());
            let crossing = Shear::new(ray.origin, ray.direction).cross(|corner, axis| corners[corner][axis]);
            let counts = crossing.is_hit
                && crossing.distance <= ray.max_distance
                && !(options.skip_back_faces && crossing.is_from_behind);
            return counts.then(|| crossing.to_hit(ray.origin, ray.direction, corners));
        }
        Shape::Mesh { ref mesh, scale } => {
            let scale = invertible(scale);
            if !mesh.holds(origin / scale) {
                let hit = mesh.cast_checked(&local_ray(ray, frame, scale), options);
                return hit.is_found().then(|| world_hit(hit, ray, frame, scale));
            }
            Entry::StartsInside
        }
        Shape::Compound(ref compound) => {
            let region = Region::along(&local_ray(ray, frame, DVec3::ONE));
            let mut best = Hit { distance: ray.max_distance, triangle: NO_ID, ..Hit::MISS };
            compound.tree.search(&region, ray.max_distance, &mut |index| {
                let (part, ray) = (&compound.parts()[index as usize], Ray { max_distance: best.distance, ..*ray });
                if let Some(hit) = cast_in_frame(&part.shape, &frame.nested(&part.placement), &ray, options)
                    && (hit.distance, index) < (best.distance, best.triangle)
                {
                    best = Hit { triangle: index, ..hit };
                }
                best.distance
            });
            return best.is_found().then_some(best);
        }
    };
    match entry {
        Entry::At(distance, normal) => Entry::At(distance, frame.axes * normal),
        other => other,
    }
    .to_hit(ray, options)
}
