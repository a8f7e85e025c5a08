use crate::bodies::{CONVEX_KINDS, Cloud, body};
use crate::{lattice_point, point};
use igra::collision::*;
use igra::glam::{Quat, Vec3, camera, vec3};
use igra::random::Random;

fn size(body: &Body) -> Vec3 {
    match body.shape {
        Shape::Sphere { radius, .. } => Vec3::splat(radius),
        Shape::Box { half_extents, .. } => half_extents,
        Shape::Capsule { a, b, radius } => vec3(a.distance(b), radius, 0.0),
        _ => unreachable!("no other shape is fitted"),
    }
}

#[test]
fn every_fit_holds_its_points_and_the_sphere_is_the_smallest() {
    for seed in 0..200 {
        let random = &mut Random::new(seed);
        let flatten = [Vec3::ONE, vec3(5.0, 1.0, 0.3), vec3(1.0, 0.0, 1.0), Vec3::X][seed as usize % 4];
        let mut next = || if seed % 3 == 0 { lattice_point(random, 2) } else { point(random, 2.0) } * flatten + 30.0;
        let points: Vec<Vec3> = (0..1 + seed / 4).map(|_| next()).collect();
        let fits =
            [Fit::Sphere, Fit::Box, Fit::OrientedBox, Fit::Capsule].map(|fit| fit.round_points(&points).unwrap());
        assert!(fits.iter().all(|fit| points.iter().all(|point| fit.closest_point(*point).distance < 1e-7)), "{seed}");
        // A sphere is the smallest if and only if the points on it surround its centre.
        let (center, radius) = (fits[0].placement.position, size(&fits[0]).x);
        let on_it = Vec::from_iter(points.iter().copied().filter(|point| point.distance(center) > radius - 1e-4));
        assert!(
            Shape::mesh(Mesh::convex_hull(&on_it).unwrap()).at(Vec3::ZERO).closest_point(center).distance < 1e-4,
            "{seed}"
        );
        let area = |fit: &Body| size(fit).dot(vec3(size(fit).y, size(fit).z, size(fit).x));
        assert!(area(&fits[2]) <= area(&fits[1]) + 1e-4);
    }
}

#[test]
fn a_turned_box_and_capsule_are_found_again() {
    for seed in 0..20 {
        let (random, half) = (&mut Random::new(seed), vec3(3.0, 0.5, 1.0));
        let turn = Quat::from_scaled_axis(point(random, 3.0));
        let in_box = Vec::from_iter((0..300).map(|_| turn * (lattice_point(random, 1) * half)));
        let mut found = size(&Fit::OrientedBox.round_mesh(&Mesh::convex_hull(&in_box).unwrap()).unwrap()).to_array();
        found.sort_by(f32::total_cmp);
        assert!(Vec3::from(found).abs_diff_eq(vec3(0.5, 1.0, 3.0), 1e-4), "{found:?}");
        let on_capsule = Vec::from_iter(
            (0..1500).map(|end| turn * (point(random, 1.0).normalize() + Vec3::X * (end % 2 * 6) as f32)),
        );
        let found = size(&Fit::Capsule.round_points(&on_capsule).unwrap());
        assert!(found.abs_diff_eq(vec3(6.0, 1.0, 0.0), 0.1), "{found}");
    }
}

#[test]
fn bounds_are_tight_and_merge() {
    for seed in 0..100 {
        let random = &mut Random::new(seed.into());
        let body = body(random, seed % (CONVEX_KINDS - 1), false, 9);
        let cloud = Cloud::of(&body);
        let expected = Aabb::from_points(cloud.points.iter().map(|point| point.as_vec3())).grown(cloud.radius as f32);
        assert!(
            body.bounds().unwrap().min.abs_diff_eq(expected.min, 1e-5)
                && body.bounds().unwrap().max.abs_diff_eq(expected.max, 1e-5)
        );
        let [a, b] = [(); 2].map(|()| Sphere { center: point(random, 2.0), radius: random.range(0.0, 4.0) });
        let (merged, span) = (a.merge(&b), (a.center.distance(b.center) + a.radius + b.radius) / 2.0);
        assert!([a, b].iter().all(|own| merged.center.distance(own.center) + own.radius <= merged.radius + 1e-6));
        assert!((merged.radius - span.max(a.radius).max(b.radius)).abs() < 1e-5);
    }
}

#[test]
fn culling_agrees_with_clip_space_and_with_corners() {
    let random = &mut Random::new(1);
    let view = camera::rh::view::look_at_mat4(Vec3::ONE, vec3(3.0, 0.0, -4.0), Vec3::Y);
    let projections = [
        camera::rh::proj::opengl::perspective(1.5, 1.3, 2.0, 9.0),
        camera::rh::proj::directx::perspective(1.5, 1.3, 2.0, 9.0),
    ];
    let boxes = Vec::from_iter((0..3000).map(|_| Aabb::around(point(random, 10.0), point(random, 1.0).abs())));
    let points = Vec::from_iter(boxes.iter().map(|bounds| Sphere { center: bounds.min, radius: 0.0 }));
    let mut sides = vec![Side::CROSSING; boxes.len()];
    for (projection, depth_from_zero) in projections.into_iter().zip([false, true]) {
        let planes = frustum_planes(&(projection * view), depth_from_zero).repeat(1 + usize::from(depth_from_zero));
        cull_spheres(&planes, &points, &mut sides).unwrap();
        for (point, side) in points.iter().zip(&sides) {
            let clip = projections[0] * view * point.center.extend(1.0);
            assert_eq!(*side == Side::IN_FRONT, clip.truncate().abs().max_element() < clip.w);
        }
        cull_boxes(&planes, &boxes, &mut sides).unwrap();
        for (bounds, side) in boxes.iter().zip(&sides) {
            let corners = Cloud::of(&Shape::cuboid(bounds.half_extents()).at(bounds.center())).points;
            let in_front = |plane: &Plane| {
                corners.iter().filter(|corner| corner.as_vec3().dot(plane.normal) + plane.distance > 0.0).count()
            };
            let fewest = planes.iter().map(in_front).min().unwrap();
            assert_eq!(*side, Side(u8::from(fewest > 0) + u8::from(fewest == 8)));
        }
        assert!(sides.contains(&Side::IN_FRONT));
    }
    let floor = [Plane { normal: Vec3::Y * 5.0, distance: 0.0 }];
    cull_spheres(&floor, &[-1.5, -1.0, 1.5].map(|y| Sphere { center: Vec3::Y * y, radius: 1.0 }), &mut sides[..3])
        .unwrap();
    assert_eq!(sides[..3], [Side::BEHIND, Side::CROSSING, Side::IN_FRONT]);
}

#[test]
fn lines_are_as_far_apart_as_long_segments() {
    let random = &mut Random::new(2);
    for _ in 0..3000 {
        let lines = [(); 2].map(|()| {
            let (start, end) =
                [(0.0, 1.0), (0.0, f32::INFINITY), (f32::NEG_INFINITY, f32::INFINITY)][random.below(3) as usize];
            Line { origin: lattice_point(random, 3), direction: lattice_point(random, 1), start, end }
        });
        let [a, b] = lines.map(|line| {
            let ends =
                [line.start, line.end].map(|at| (line.origin + line.direction * at.clamp(-99.0, 99.0)).as_dvec3());
            Cloud { points: ends.to_vec(), radius: 0.0 }
        });
        assert!((f64::from(lines[0].closest(&lines[1]).distance) - a.exact_distance(&b)).abs() < 1e-5, "{lines:?}");
    }
}
