use crate::bodies::{CONVEX_KINDS, Cloud, body};
use crate::{lattice_point, point};
use igra::collision::*;
use igra::glam::{Quat, Vec3};
use igra::random::Random;
use parry3d_f64::math::Pose;
use std::sync::Arc;

const CLOSE: f64 = 2e-5;

/// Every pair of convex kinds, half of them on the lattice.
fn pairs(rounds: u32) -> impl Iterator<Item = (Body, Body, Random)> {
    (0..rounds * 2 * CONVEX_KINDS * CONVEX_KINDS).map(|seed| {
        let (mut random, on_lattice) = (Random::new(seed.into()), seed % 2 == 0);
        let kinds = [seed / 2 % CONVEX_KINDS, seed / 2 / CONVEX_KINDS % CONVEX_KINDS];
        let [a, b] = kinds.map(|kind| body(&mut random, kind, on_lattice, 1));
        (a, b, random)
    })
}

#[test]
fn contacts_agree_with_parry_and_the_exact_method() {
    let (mut compared, mut agreed, mut touching) = (0, 0, 0);
    for (a, b, _) in pairs(80) {
        let (contact, first, second) = (a.contact(&b), Cloud::of(&a), Cloud::of(&b));
        let (exact, distance) = (first.exact_distance(&second), f64::from(contact.distance));
        let case = || format!("{first:?} {second:?} {contact:?} {exact}");
        assert!((distance - exact).abs() < CLOSE, "{}", case());
        assert!(
            contact.normal.is_normalized() && (first.gap_along(&second, contact.normal.into()) - exact).abs() < CLOSE,
            "{}",
            case()
        );
        assert!((contact.point_b - contact.point_a).abs_diff_eq(contact.normal * contact.distance, 1e-4), "{}", case());
        assert!(first.exact_distance(&Cloud::dot(contact.point_a)).abs() < CLOSE, "{}", case());
        assert!(second.exact_distance(&Cloud::dot(contact.point_b)).abs() < CLOSE, "{}", case());
        assert_eq!([a.overlaps(&b).is_found(), distance <= 0.0], [exact < 1e-12; 2], "{}", case());
        touching += u32::from(exact.abs() < 1e-12);
        if let Some((first, second)) = first.to_parry().zip(second.to_parry()) {
            let theirs =
                parry3d_f64::query::contact(&Pose::IDENTITY, &*first, &Pose::IDENTITY, &*second, 100.0).unwrap();
            compared += 1;
            agreed += u32::from(theirs.is_some_and(|theirs| (theirs.dist - distance).abs() < 1e-3));
        }
    }
    assert!(
        touching > 200 && compared > 3000 && agreed * 100 > compared * 95,
        "{touching} touch; {agreed} of {compared} agree"
    );
}

/// The gap is a convex function of the travel, so a ternary search finds its least value.
fn least_gap(gap_at: impl Fn(f32) -> f32, mut range: [f32; 2]) -> f32 {
    for _ in 0..40 {
        let [low, high] = [1.0, 2.0].map(|third| range[0] + (range[1] - range[0]) * third / 3.0);
        if gap_at(low) < gap_at(high) { range[1] = high } else { range[0] = low }
    }
    gap_at(range[0])
}

fn moved(body: &Body, offset: Vec3) -> Body {
    body.shape.clone().at(body.placement.position + offset).turned(body.placement.rotation)
}

#[test]
fn sweeps_stop_at_the_first_touch() {
    let (mut hits, mut agreed, mut compared) = (0, 0, 0);
    for (a, b, mut random) in pairs(30) {
        let (own, drift) = (lattice_point(&mut random, 1) * 8.0, lattice_point(&mut random, 2));
        let a = moved(&a, -own * 0.5);
        let (hit, relative) = (a.sweep(own + drift, &b, drift), own.as_dvec3());
        let (first, second) = (Cloud::of(&a), Cloud::of(&b));
        let gap_at = |time| moved(&a, own * time).contact(&b).distance;
        let case = || format!("{first:?} {second:?} {own} {hit:?}");
        assert_eq!(hit.flags & Hit::STARTED_INSIDE != 0, gap_at(0.0) <= 0.0, "{}", case());
        if !hit.is_found() {
            assert!(
                least_gap(gap_at, [0.0, 1.0]) > -1e-5 && (0..=16).all(|step| gap_at(step as f32 / 16.0) > 0.0),
                "{}",
                case()
            );
        } else if hit.distance > 0.0 {
            let there = first.moved(relative * f64::from(hit.distance));
            assert!(there.exact_distance(&second).abs() < CLOSE && gap_at(hit.distance - 0.01) > 0.0, "{}", case());
            assert!(there.gap_along(&second, -hit.normal.as_dvec3()).abs() < 1e-3, "{}", case());
            assert!(second.exact_distance(&Cloud::dot(hit.point - drift * hit.distance)).abs() < CLOSE, "{}", case());
            hits += 1;
            if let Some((first, second)) = first.to_parry().zip(second.to_parry()) {
                let (velocity, still, here) = (relative.to_array().into(), [0.0; 3].into(), &Pose::IDENTITY);
                let theirs =
                    parry3d_f64::query::cast_shapes(here, velocity, &*first, here, still, &*second, Default::default());
                compared += 1;
                agreed += u32::from(
                    theirs.unwrap().is_some_and(|theirs| (theirs.time_of_impact as f32 - hit.distance).abs() < 1e-3),
                );
            }
        }
    }
    assert!(hits > 500 && agreed * 100 > compared * 85, "{hits} hits; {agreed} of {compared} agree");
}

#[test]
fn a_ray_hits_where_a_swept_point_does() {
    let mut hits = 0;
    for seed in 0..9000 {
        let random = &mut Random::new(seed.into());
        let target = if seed % 10 == 9 {
            Shape::Plane { normal: point(random, 3.0), distance: 1.0 }
                .at(point(random, 1.0))
                .turned(Quat::from_scaled_axis(point(random, 3.0)))
        } else {
            body(random, seed % 10, false, 1)
        };
        let origin = point(random, 5.0);
        let ray = Ray { max_distance: 20.0, ..Ray::new(origin, point(random, 2.0) - origin) };
        let hit = target.cast_ray(&ray, &CastOptions::default());
        let swept = Shape::sphere(0.0).at(origin).sweep(ray.direction.normalize() * 20.0, &target, Vec3::ZERO);
        assert_eq!((hit.outcome, hit.flags), (swept.outcome, swept.flags), "{seed}");
        assert!((hit.distance - swept.distance * 20.0).abs() < 1e-3, "{seed}");
        if hit.distance > 0.0 {
            assert!(hit.point.abs_diff_eq(swept.point, 1e-3) && hit.normal.abs_diff_eq(swept.normal, 1e-2), "{seed}");
            hits += 1;
        }
    }
    assert!(hits > 2500, "{hits}");
}

#[test]
fn a_mesh_or_compound_answers_as_its_best_piece() {
    for seed in 0..150 {
        let (random, scale) = (&mut Random::new(seed), Vec3::new(-2.0, 0.3, 1.0));
        let corners: Vec<Vec3> = (0..30)
            .flat_map(|_| {
                let center = point(random, 4.0);
                [(); 3].map(|()| center + point(random, 1.0))
            })
            .collect();
        let indices: Vec<[u32; 3]> = (0..30).map(|id| [3 * id, 3 * id + 1, 3 * id + 2]).collect();
        let triangles =
            corners.chunks(3).map(|at| Shape::Triangle { a: at[0] * scale, b: at[1] * scale, c: at[2] * scale });
        let (position, rotation) = (point(random, 2.0), Quat::from_scaled_axis(point(random, 3.0)));
        let pieces: Vec<Body> = triangles.clone().map(|shape| shape.at(position).turned(rotation)).collect();
        let mesh = Shape::Mesh { mesh: Mesh::new(&corners, &indices).unwrap().into(), scale };
        let compound =
            Shape::Compound(Arc::new(Compound::new(triangles.map(|shape| shape.at(Vec3::ZERO)).collect()).unwrap()));
        let (other, movement) = (body(random, seed as u32 % 8, false, 6), point(random, 12.0));
        let distance = pieces.iter().map(|piece| other.contact(piece).distance).fold(f32::MAX, f32::min);
        let impacts = pieces.iter().map(|piece| other.sweep(movement, piece, Vec3::ZERO)).filter(Hit::is_found);
        let time = impacts.map(|hit| hit.distance).reduce(f32::min);
        for whole in [mesh, compound].map(|shape| shape.at(position).turned(rotation)) {
            assert!(
                (other.contact(&whole).distance - distance).abs() < 1e-4
                    && (whole.contact(&other).distance - distance).abs() < 1e-4
            );
            assert_eq!(whole.overlaps(&other).is_found(), distance <= 0.0);
            for hit in [other.sweep(movement, &whole, Vec3::ZERO), whole.sweep(Vec3::ZERO, &other, movement)] {
                assert!(
                    hit.is_found() == time.is_some() && (hit.distance - time.unwrap_or(0.0)).abs() < 1e-4,
                    "{seed}"
                );
            }
        }
    }
}

#[test]
fn a_plane_is_as_far_as_the_lowest_point() {
    for (body, _, mut random) in pairs(2) {
        let normal = point(&mut random, 1.0).normalize();
        let plane = Shape::Plane { normal: normal * 3.0, distance: 1.5 }.at(Vec3::Y);
        let expected = Cloud::dot(Vec3::Y - normal * 0.5).gap_along(&Cloud::of(&body), normal.into()) as f32;
        let (up, down) = (plane.contact(&body), body.contact(&plane));
        assert!((up.distance - expected).abs() < 1e-5 && up.distance == down.distance);
        assert!(up.normal.abs_diff_eq(normal, 1e-5) && down.normal == -up.normal);
    }
}

#[test]
fn a_hull_holds_its_points_and_is_closed() {
    for seed in 0..120 {
        let random = &mut Random::new(seed);
        let flatten = [Vec3::ONE, Vec3::ONE, Vec3::new(1.0, 0.0, 1.0), Vec3::X][seed as usize % 4];
        let mut next =
            || if seed % 3 == 0 { lattice_point(random, 2) } else { point(random, 1.0).normalize() } * flatten;
        let points: Vec<Vec3> = (0..1 + seed * 2).map(|_| next()).collect();
        let mesh = Arc::new(Mesh::convex_hull(&points).unwrap());
        assert!(mesh.hull().iter().all(|corner| points.contains(corner)));
        assert!(flatten != Vec3::ONE || seed < 4 || mesh.triangle_count() == 2 * mesh.hull().len() - 4);
        let hull = Shape::mesh(mesh).at(Vec3::ZERO);
        assert!(points.iter().all(|point| hull.closest_point(*point).distance < 1e-6));
    }
}
