//! The minimal bounding sphere (smallest enclosing ball), by pivoting: it has at most four support points, and the
//! farthest point outside it joins them until there is none.

use super::round_up;
use crate::geometry::{max, set_bits};
use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

const MAX_PIVOTS: usize = 200;

/// A bounding sphere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Sphere {
    /// Its middle.
    pub center: Vec3,
    /// 0 makes it a point.
    pub radius: f32,
}

impl Sphere {
    /// The smallest sphere that holds both.
    pub fn merge(&self, other: &Self) -> Self {
        let (from, to, [own, others]) =
            (self.center.as_dvec3(), other.center.as_dvec3(), [self.radius, other.radius].map(f64::from));
        let distance = from.distance(to);
        if distance <= (own - others).abs() {
            return if own < others { *other } else { *self };
        }
        let center = (from + (to - from) * ((distance + others - own) / (2.0 * distance))).as_vec3();
        Self { center, radius: round_up(max(from.distance(center.into()) + own, to.distance(center.into()) + others)) }
    }
}

pub fn minimal_center(count: usize, point: &dyn Fn(usize) -> DVec3) -> DVec3 {
    let (mut support, mut len, mut center, mut squared) = ([point(0); 5], 1, point(0), 0.0);
    for _ in 0..MAX_PIVOTS {
        let farther = |a: DVec3, b: DVec3| if b.distance_squared(center) > a.distance_squared(center) { b } else { a };
        let outsider = (0..count).map(point).fold(center, farther);
        if outsider.distance_squared(center) <= squared * (1.0 + 1e-12) {
            break;
        }
        support[len] = outsider;
        let chosen = |subset: u32| set_bits(subset).map(|index| support[index]);
        let spheres = (1..1u32 << len).filter(|subset| subset.count_ones() < 4).map(|subset| {
            let center = outsider + circumcenter(chosen(subset).map(|member| member - outsider));
            (support[..=len].iter().map(|member| member.distance_squared(center)).fold(0.0, max), subset, center)
        });
        let Some((least, subset, middle)) =
            spheres.filter(|sphere| sphere.2.is_finite()).min_by(|a, b| a.0.total_cmp(&b.0))
        else {
            break;
        };
        let mut kept = [outsider; 5];
        chosen(subset).zip(&mut kept[1..]).for_each(|(member, slot)| *slot = member);
        (support, len, center, squared) = (kept, 1 + subset.count_ones() as usize, middle, least);
    }
    center
}

/// The centre of the smallest sphere through the origin and one to three points. Not finite if they are degenerate.
fn circumcenter(mut points: impl Iterator<Item = DVec3>) -> DVec3 {
    match (points.next().unwrap_or_default(), points.next(), points.next()) {
        (a, None, _) => a / 2.0,
        (a, Some(b), None) => {
            (b * a.length_squared() - a * b.length_squared()).cross(a.cross(b)) / (2.0 * a.cross(b).length_squared())
        }
        (a, Some(b), Some(c)) => {
            let sum =
                b.cross(c) * a.length_squared() + c.cross(a) * b.length_squared() + a.cross(b) * c.length_squared();
            sum / (2.0 * a.dot(b.cross(c)))
        }
    }
}
