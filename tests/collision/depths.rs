//! Depths of hulls against the separating axis theorem, on the faces that parry3d finds.

use crate::point;
use igra::collision::*;
use igra::glam::{DVec3, Quat, Vec3};
use igra::random::Random;
use parry3d_f64::math::Vector;
use std::collections::BTreeMap;

/// The normals of a hull's faces, and for each edge those on its two sides.
fn gauss_map(corners: &[DVec3]) -> (Vec<DVec3>, Vec<[DVec3; 2]>) {
    let points = Vec::from_iter(corners.iter().map(|corner| Vector::from_array(corner.to_array())));
    let (points, triangles) = parry3d_f64::transformation::convex_hull(&points);
    let (mut normals, mut edges) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for [i, j, k] in triangles {
        let [a, b, c] = [i, j, k].map(|index| DVec3::from_array(points[index as usize].to_array()));
        normals.push((b - a).cross(c - a).normalize());
        for (from, to) in [(i, j), (j, k), (k, i)] {
            edges.entry((from.min(to), from.max(to))).or_default().push(normals[normals.len() - 1]);
        }
    }
    (normals, edges.into_values().map(|sides| [sides[0], sides[1]]).collect())
}

/// The nearest face of the Minkowski difference is a face of one hull, or lies where two edges' arcs cross.
fn exact_depth(first: &[DVec3], second: &[DVec3]) -> f64 {
    let mirrored = Vec::from_iter(second.iter().map(|corner| -*corner));
    let ((mut axes, arcs), (more_axes, other_arcs)) = (gauss_map(first), gauss_map(&mirrored));
    axes.extend(more_axes);
    for [a, b] in arcs {
        let pole = a.cross(b);
        for [c, d] in other_arcs.iter().filter(|[c, d]| pole.dot(*c) * pole.dot(*d) < 0.0) {
            let crossing = (*c * pole.dot(*d).abs() + *d * pole.dot(*c).abs()).normalize();
            axes.extend((a.cross(crossing).dot(pole) >= 0.0 && crossing.cross(b).dot(pole) >= 0.0).then_some(crossing));
        }
    }
    let reach = |corners: &[DVec3], axis: DVec3| corners.iter().map(|at| at.dot(axis)).fold(f64::MIN, f64::max);
    axes.into_iter().map(|axis| reach(first, axis) + reach(&mirrored, axis)).fold(f64::MAX, f64::min)
}

#[test]
fn round_hulls_that_overlap_deeply_get_their_exact_depth() {
    let random = &mut Random::new(1);
    for (count, tries) in [(12, 60), (60, 30), (255, 12), (2000, 2)] {
        for trial in 0..tries {
            let (size, center) = (random.range(0.1, 20.0), point(random, 100.0));
            let [first, mut second] = [0.0, [0.02, 0.3][trial % 2]].map(|offset| {
                let points = Vec::from_iter((0..count).map(|_| point(random, 1.0).normalize() * size));
                let body = Shape::mesh(Mesh::convex_hull(&points).unwrap()).at(center + Vec3::X * offset * size);
                let body = body.turned(Quat::from_scaled_axis(point(random, 2.0)));
                let Placement { position, rotation } = body.placement;
                let place =
                    |at: &Vec3| rotation.as_dquat().normalize() * at.as_dvec3() + (position - center).as_dvec3();
                (Vec::from_iter(points.iter().map(place)), body)
            });
            let (contact, depth) = (first.1.contact(&second.1), exact_depth(&first.0, &second.0) as f32);
            assert!((contact.distance + depth).abs() < 2e-5 * (1.0 + size), "{count}: {contact:?} {depth}");
            second.1.placement.position -= contact.normal * contact.distance;
            assert!(first.1.contact(&second.1).distance.abs() < 1e-4, "{count}");
        }
    }
}

/// Rounding dents the polytope of such a pair, and mending it need not ever end.
#[test]
fn slivers_of_every_scale_in_a_box_get_a_depth_that_parts_them() {
    let random = &mut Random::new(1);
    let mut wild = || {
        let scale = |random: &mut Random| [0.0, 1.0, 1.0, 3.0, 1e-6, 1e-3, 1e6, 5e8][random.below(8) as usize];
        Vec3::from_array([(); 3].map(|()| scale(random) * random.range(-1.0, 1.0)))
    };
    for _ in 0..20_000 {
        let ([a, b, c], half) = ([wild(), wild(), wild()], wild().abs());
        let rotation = Quat::from_scaled_axis(wild().clamp_length_max(3.0));
        let sliver = Shape::Triangle { a, b, c }.at(Vec3::ZERO).turned(rotation);
        let contact = sliver.contact(&Shape::cuboid(half).at(Vec3::ZERO));
        let reach =
            [a, b, c].map(|corner| (rotation * corner).dot(contact.normal)).into_iter().fold(f32::MIN, f32::max);
        let (overlap, size) =
            (reach + half.dot(contact.normal.abs()), a.length() + b.length() + c.length() + half.length());
        assert!(
            contact.distance >= 0.0 || (overlap + contact.distance).abs() <= 1e-5 * size,
            "{sliver:?} in {half}: {contact:?}"
        );
    }
}
