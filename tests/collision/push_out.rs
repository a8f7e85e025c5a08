//! The push out of many pieces, against a search of many shorter pushes, and known answers.

use crate::bodies::{CONVEX_KINDS, KINDS, body, tiled_box, world_of};
use crate::point;
use igra::collision::*;
use igra::glam::{Quat, Vec2, Vec3, vec2, vec3};
use igra::random::Random;

fn moved(body: &Body, offset: Vec3) -> Body {
    body.shape.clone().at(body.placement.position + offset).turned(body.placement.rotation)
}

#[test]
fn a_push_always_frees_and_a_search_seldom_finds_a_shorter_one() {
    let (random, mut pushes, mut beaten) = (&mut Random::new(1), 0, 0);
    for trial in 0..600 {
        let (center, kind) =
            (point(random, [0.0, 1000.0][trial % 2]), random.below(if trial % 10 == 0 { KINDS } else { CONVEX_KINDS }));
        let own = moved(&body(random, kind, trial % 5 == 0, 1), center);
        let other = moved(&body(random, CONVEX_KINDS + trial as u32 % 3, trial % 5 == 0, 1), center);
        let hit = own.push_out(&other);
        assert_eq!(hit.outcome, own.overlaps(&other));
        if hit.is_found() {
            assert!(!moved(&own, hit.normal * hit.distance).overlaps(&other).is_found(), "{trial}: {hit:?}");
            assert!(hit.distance >= -own.contact(&other).distance, "{trial}");
            let shorter = (0.97 * hit.distance - 0.01).max(0.0);
            let mut is_free = || {
                let push = point(random, 1.0).normalize() * shorter * libm::powf(random.unit(), 0.1);
                !moved(&own, push).overlaps(&other).is_found()
            };
            (pushes, beaten) = (pushes + 1, beaten + usize::from((0..400).any(|_| is_free())));
        }
    }
    println!("{beaten} of {pushes}");
    assert!(pushes > 300 && beaten * 50 < pushes, "{beaten} of {pushes}");
}

#[test]
fn a_body_leaves_the_floor_and_walls_of_a_finely_cut_room_straight() {
    let random = &mut Random::new(2);
    for trial in 0..200 {
        // Every other room is a corridor that the body only just fits.
        let (half, room) = (vec3(0.4, 0.9, 0.4), vec3([2.0, 0.41][trial % 2], 2.0, 3.0));
        let (corners, indices) = tiled_box(room, [1, 7, 24][trial % 3]);
        let (center, turn) = (point(random, 50.0), Quat::from_scaled_axis(point(random, 3.0)));
        let walls = Shape::mesh(Mesh::new(&corners, &indices).unwrap()).at(center).turned(turn);
        let sunk = vec3(random.range(-0.015, 0.25), random.range(0.0, 0.5), random.range(-0.5, 0.25));
        let shape = if trial % 4 < 2 { Shape::capsule(0.4, 1.8) } else { Shape::cuboid(half) };
        let hit = shape.at(center + turn * (half - room - sunk)).turned(turn).push_out(&walls);
        assert!(
            (turn.inverse() * hit.normal * hit.distance).abs_diff_eq(sunk.max(Vec3::ZERO), 2e-3),
            "{trial}: {sunk} {hit:?}"
        );
    }
}

#[test]
fn a_world_frees_a_body_from_all_its_colliders_at_once() {
    let block = |x: f32| Shape::cuboid(vec3(0.5, 1.0, 9.0)).at(vec3(x, 0.0, 0.0));
    let wall = |side: f32| Shape::Plane { normal: Vec3::X * side, distance: 0.2 }.at(Vec3::ZERO);
    let (mut query, options) = (ShapeQuery::new(Shape::sphere(0.3).at(vec3(0.1, 0.2, 0.0))), CastOptions::default());
    let row = world_of((-5..6).map(|x| block(x as f32)));
    let hit = row.push_out(&query, &options);
    assert!((hit.normal * hit.distance).abs_diff_eq(Vec3::Y * 1.1, 1e-4) && hit.id == 5, "{hit:?}");
    let hit = world_of([wall(1.0), wall(-1.0)]).push_out(&query, &options);
    assert_eq!((hit.is_found(), hit.distance, hit.flags), (true, 0.0, Hit::STARTED_INSIDE));
    query.ignore = 5;
    assert_eq!(row.push_out(&query, &options), Hit::MISS);
}

#[test]
fn a_disc_leaves_a_wedge_of_edges_within_the_plane() {
    let wedge = Mesh::chain(&[vec2(-3.0, 4.0), Vec2::ZERO, vec2(3.0, 4.0)], false).unwrap();
    let hit = Shape::circle(Vec2::ZERO, 0.6).at_2d(Vec2::Y * 0.6, 0.0).push_out_2d(&Shape::mesh(wedge).at(Vec3::ZERO));
    assert!((hit.normal * hit.distance).abs_diff_eq(Vec3::Y * 0.4, 1e-4) && hit.normal.z == 0.0, "{hit:?}");
}
