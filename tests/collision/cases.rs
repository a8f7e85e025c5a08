//! Small inputs of the kinds that break other libraries.

use igra::NO_ID;
use igra::collision::*;
use igra::glam::{Vec3, vec3};

/// The distance, which must be the same alone, in a world, and in a batch.
fn ray_distance(body: &Body, origin: Vec3, direction: Vec3) -> Option<f32> {
    let (ray, options, mut world) = (Ray::new(origin, direction), CastOptions::default(), World::new());
    world.add_one(Collider::moving(body.clone())).unwrap();
    let far = (0..40).map(|step| Collider::moving(Shape::sphere(1.0).at(vec3(50.0, 70.0, step as f32))));
    world.add(&far.collect::<Vec<_>>(), &mut [0; 40]).unwrap();
    let (alone, mut batch) = (body.cast_ray(&ray, &options), [Hit::MISS; 9]);
    world.raycast(&[ray; 9], None, &options, &mut batch).unwrap();
    assert_eq!(
        [Hit { id: NO_ID, ..batch[8] }, Hit { id: NO_ID, ..world.raycast_one(&ray, NO_ID, &options) }],
        [alone; 2]
    );
    alone.is_found().then_some(alone.distance)
}

fn sweep_sphere(radius: f32, from: Vec3, direction: Vec3, reach: f32, target: &Body) -> Hit {
    let mut world = World::new();
    world.add_one(Collider::fixed(target.clone())).unwrap();
    world.cast_one(&ShapeQuery::new(Shape::sphere(radius).at(from)).along(direction, reach), &CastOptions::default())
}

fn capsule(a: Vec3, b: Vec3, radius: f32) -> Body {
    Shape::Capsule { a, b, radius }.at(Vec3::ZERO)
}

#[test]
fn rays_along_a_boxs_faces() {
    let cube = Shape::cuboid(Vec3::ONE).at(Vec3::ONE);
    assert_eq!(ray_distance(&cube, vec3(-3.0, 2.0, 1.0), Vec3::X), Some(3.0));
    assert_eq!(ray_distance(&cube, vec3(-3.0, 0.0, 1.0), vec3(1.0, -0.0, 0.0)), Some(3.0));
    assert_eq!(ray_distance(&cube, vec3(5.0, -4.0, 1.0), Vec3::Y), None);
    assert_eq!(ray_distance(&cube, vec3(1.0, -4.0, 1.0), Vec3::Y), Some(4.0));
}

#[test]
fn parallel_segments() {
    let segment = capsule(Vec3::ZERO, Vec3::X * 4.0, 0.0);
    for (from, to, distance) in [(1.0, 3.0, 3.0), (8.0, 12.0, 5.0), (2.0, 2.0, 3.0)] {
        assert_eq!(segment.contact(&capsule(vec3(from, 3.0, 0.0), vec3(to, 3.0, 0.0), 0.0)).distance, distance);
    }
}

#[test]
fn rays_beside_and_inside_solids() {
    let pill = capsule(Vec3::Y * -2.0, Vec3::Y * 2.0, 1.0);
    let (origin, away) = (vec3(0.875, 0.0, 0.875), vec3(1.0, 0.0, 1.0));
    assert_eq!(ray_distance(&pill, origin, away), None);
    assert!((ray_distance(&pill, origin, -away).unwrap() - 0.237_436_9).abs() < 1e-6);
    assert_eq!(ray_distance(&pill, Vec3::Y * 9.0, Vec3::NEG_Y), Some(6.0));
    let mut skipping = CastOptions::default();
    skipping.skip_started_inside = true;
    for solid in [Shape::sphere(1.0).at(Vec3::ZERO), Shape::cuboid(Vec3::ONE).at(Vec3::ZERO), pill] {
        let ray = Ray::new(Vec3::X * 0.25, Vec3::X);
        let hit = solid.cast_ray(&ray, &CastOptions::default());
        assert_eq!((hit.is_found(), hit.distance, hit.flags), (true, 0.0, Hit::STARTED_INSIDE));
        assert_eq!(solid.cast_ray(&ray, &skipping), Hit::MISS);
    }
}

#[test]
fn a_sphere_swept_at_a_sliver() {
    let low = 8.0 - 1.0 / 2048.0;
    let sliver =
        Shape::Triangle { a: vec3(10.0, 8.0, 0.0), b: vec3(10.0, low, -3.0), c: vec3(10.0, low, -6.0) }.at(Vec3::ZERO);
    assert_eq!(sweep_sphere(0.25, vec3(11.0, 5.0, -4.0), Vec3::NEG_X, 2.0, &sliver), Hit::MISS);
    assert!((sweep_sphere(0.25, vec3(10.0, 5.0, -4.0), Vec3::Y, 9.0, &sliver).distance - 2.749_511_7).abs() < 1e-6);
}

#[test]
fn a_capsule_beside_a_far_box() {
    let cube = Shape::cuboid(Vec3::splat(2.0)).at(vec3(32.0, 0.0, 40.0));
    for (x, distance) in [(34.515_625, 0.015_625), (34.484_375, -0.015_625)] {
        let contact = cube.contact(&capsule(vec3(x, -1.0, 40.0), vec3(x, 1.0, 40.0), 0.5));
        assert!(contact.distance == distance && contact.normal.abs_diff_eq(Vec3::X, 1e-7), "{contact:?}");
    }
}

#[test]
fn a_capsule_of_no_length_is_a_sphere() {
    let (ball, origin, mut world) = (capsule(Vec3::ONE, Vec3::ONE, 0.5), vec3(-2.0, 1.0, 1.0), World::new());
    assert_eq!(ray_distance(&ball, origin, Vec3::X), Some(2.5));
    let id = world.add_one(Collider::moving(capsule(Vec3::ZERO, Vec3::Z, 0.1))).unwrap();
    world.replace(&[id], &[Collider::moving(ball)]).unwrap();
    assert_eq!(world.raycast_one(&Ray::new(origin, Vec3::X), NO_ID, &CastOptions::default()).distance, 2.5);
}

#[test]
fn a_shallow_sweep_at_a_long_box() {
    let plank = Shape::cuboid(vec3(200.0, 0.25, 1.0)).at(Vec3::ZERO);
    let hit = sweep_sphere(0.75, vec3(-100.0, 29.0, 0.0), vec3(0.96, -0.28, 0.0), f32::INFINITY, &plank);
    assert!((hit.distance - 100.0).abs() < 1e-4 && hit.normal == Vec3::Y, "{hit:?}");
}

#[test]
fn trails_that_cross_at_different_times() {
    let (first, second) = (Shape::sphere(0.5).at(Vec3::X * -5.0), Shape::sphere(0.5).at(Vec3::NEG_Z));
    assert_eq!(first.sweep(Vec3::X * 10.0, &second, Vec3::Z * 10.0), Hit::MISS);
    assert!(first.sweep(Vec3::X * 10.0, &second, Vec3::Z * 2.0).is_found());
}

#[test]
fn a_triangle_without_area_is_its_longest_edge() {
    let line = Shape::Triangle { a: Vec3::X, b: Vec3::ZERO, c: Vec3::X * 4.0 }.at(Vec3::ZERO);
    let distances = [0.5, 3.0, 5.0].map(|x| ray_distance(&line, vec3(x, 2.0, 0.0), Vec3::NEG_Y));
    assert_eq!(distances, [Some(2.0), Some(2.0), None]);
}
