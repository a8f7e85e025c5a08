//! Sweeps that turn, against poses sampled closely in time, and known answers.

use crate::bodies::{CONVEX_KINDS, KINDS, body, world_of};
use crate::point;
use igra::Outcome;
use igra::collision::*;
use igra::glam::{Quat, Vec2, Vec3, vec2, vec3};
use igra::random::Random;
use std::f32::consts::{FRAC_PI_2, PI};

fn pose(query: &SweepQuery, time: f32) -> Body {
    let (turn, Placement { position, rotation }) = (Quat::from_scaled_axis(query.turn * time), query.body.placement);
    let offset = query.pivot + query.movement * time - turn * query.pivot;
    query.body.shape.clone().at(position + offset).turned(turn * rotation)
}

#[test]
fn a_sweep_stops_where_sampled_poses_first_touch() {
    let (random, mut hits, mut misses) = (&mut Random::new(1), 0, 0);
    for trial in 0..900 {
        let kinds = [(); 2].map(|()| random.below(if trial % 6 == 0 { KINDS } else { CONVEX_KINDS }));
        let center = point(random, [0.0, 500.0][trial % 2]);
        let [own, mut other] = kinds.map(|kind| body(random, kind, trial % 5 == 0, 3));
        if trial % 20 == 1 {
            other.shape = Shape::Plane { normal: point(random, 1.0), distance: 3.0 };
        }
        let [own, other] =
            [own, other].map(|body| body.shape.at(body.placement.position + center).turned(body.placement.rotation));
        let movement = (other.placement.position - own.placement.position) * random.below(3) as f32 * 0.6;
        let mut query = SweepQuery::new(own, movement, point(random, [0.0, 1.0, 6.0][trial % 3]));
        query.pivot = point(random, 2.0) * random.below(2) as f32;
        let hit = world_of([other.clone()]).sweep_one(&query, &CastOptions::default());
        assert_eq!(hit.flags & Hit::STARTED_INSIDE != 0, query.body.overlaps(&other).is_found());
        if hit.flags & Hit::STARTED_INSIDE != 0 {
            continue;
        }
        let end = if hit.is_found() { hit.distance } else { 1.0 };
        for body in (0..=150).map(|step| pose(&query, end * step as f32 / 150.0)) {
            assert!(!body.overlaps(&other).is_found() || body.contact(&other).distance > -1e-3, "{trial}: {hit:?}");
        }
        if hit.is_found() {
            let body = pose(&query, end);
            assert!(
                [&body, &other].iter().all(|body| body.closest_point(hit.point).distance < 1e-3),
                "{trial}: {hit:?}"
            );
            assert!(hit.normal.is_normalized());
        }
        *if hit.is_found() { &mut hits } else { &mut misses } += 1;
    }
    assert!(hits > 200 && misses > 100, "{hits} {misses}");
}

#[test]
fn a_sword_meets_thin_posts_that_neither_end_of_its_swing_touches() {
    let post = |angle: f32| Shape::capsule(0.01, 4.0).at(Quat::from_rotation_y(angle) * Vec3::X);
    let (world, mut hits) = (world_of([post(2.0), post(0.5), post(-0.3)]), Vec::new());
    let sword = Shape::Capsule { a: Vec3::ZERO, b: Vec3::X * 1.5, radius: 0.01 }.at(Vec3::ZERO);
    world.sweep_one_all(&SweepQuery::new(sword, Vec3::ZERO, Vec3::Y * PI), &CastOptions::default(), &mut hits).unwrap();
    assert!(hits.iter().map(|hit| hit.id).eq([1, 0]));
    assert!(
        hits.iter().zip([0.5, 2.0]).all(|(hit, angle)| (hit.distance * PI - angle + libm::asinf(0.02)).abs() < 1e-5)
    );
}

#[test]
fn a_door_swings_a_hair_from_its_floor_and_frame_until_it_meets_a_crate() {
    for gap in [1e-2, 1e-4, 1e-6] {
        let floor = Shape::cuboid(vec3(50.0, 1.0, 50.0)).at(Vec3::NEG_Y * (1.0 + gap));
        let frame = Shape::cuboid(vec3(1.0, 3.0, 1.0)).at(vec3(-1.0 - gap, 0.0, 0.0));
        let mut world = world_of([floor, frame]);
        let mut door =
            SweepQuery::new(Shape::cuboid(vec3(0.5, 1.0, 0.0)).at(vec3(0.5, 1.0, 0.0)), Vec3::ZERO, Vec3::Y * 1.5);
        door.pivot = Vec3::X * -0.5;
        assert_eq!(world.sweep_one(&door, &CastOptions::default()), Hit::MISS, "{gap}");
        let id = world.add_one(Collider::moving(Shape::cuboid(Vec3::splat(0.1)).at(vec3(0.4, 1.0, -0.6)))).unwrap();
        let hit = world.sweep_one(&door, &CastOptions::default());
        assert!(hit.id == id && (hit.distance * 1.5 - FRAC_PI_2 / 2.0).abs() < 1e-5, "{gap} {hit:?}");
    }
}

#[test]
fn a_flipper_turns_in_the_plane() {
    let chain = Shape::mesh(Mesh::chain(&[vec2(9.0, 1.0), vec2(-9.0, 1.0)], false).unwrap()).at_2d(Vec2::ZERO, 0.0);
    let flipper = Shape::rectangle(Vec2::X, Vec2::X, 0.0).at_2d(Vec2::ZERO, 0.0);
    let hit = world_of([chain]).sweep_one(&SweepQuery::new(flipper, Vec3::ZERO, Vec3::Z), &CastOptions::default());
    assert!((hit.distance - PI / 6.0).abs() < 1e-5 && hit.normal.abs_diff_eq(Vec3::NEG_Y, 1e-4), "{hit:?}");
}

#[test]
fn a_bad_sweep_is_invalid() {
    let (ball, plane) =
        (Shape::sphere(1.0).at(Vec3::ZERO), Shape::Plane { normal: Vec3::Y, distance: 0.0 }.at(Vec3::ZERO));
    let bad = [
        (&plane, Vec3::X, Vec3::X),
        (&ball, Vec3::NAN, Vec3::X),
        (&ball, Vec3::X, Vec3::NAN),
        (&ball, Vec3::X, Vec3::X * 33.0),
    ];
    for (body, movement, turn) in bad {
        let hit = World::new().sweep_one(&SweepQuery::new(body.clone(), movement, turn), &CastOptions::default());
        assert_eq!(hit.outcome, Outcome::INVALID_ITEM);
    }
}
