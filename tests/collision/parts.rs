//! Lists of a collider's triangles and parts, against a world in which each is a collider of its own.

use crate::bodies::{CONVEX_KINDS, KINDS, body, tiled_box, world_of};
use crate::{lattice_point, point};
use igra::collision::*;
use igra::glam::{Quat, Vec2, Vec3, vec2};
use igra::random::Random;

fn every_part() -> CastOptions {
    let mut options = CastOptions::default();
    options.every_part = true;
    options
}

/// A mesh or a compound in some place, and its pieces.
fn whole_and_pieces(random: &mut Random) -> (Body, Vec<Body>) {
    let (position, rotation) = (point(random, 100.0), Quat::from_scaled_axis(point(random, 3.0)));
    let (shape, pieces): (_, Vec<Body>) = if random.below(2) == 0 {
        let (corners, scale) = (Vec::from_iter((0..150).map(|_| point(random, 3.0))), Vec3::new(1.5, 0.7, 1.0));
        let indices = Vec::from_iter((0..50).map(|id| [3 * id, 3 * id + 1, 3 * id + 2]));
        let piece =
            |at: &[Vec3]| Shape::Triangle { a: at[0] * scale, b: at[1] * scale, c: at[2] * scale }.at(Vec3::ZERO);
        (
            Shape::Mesh { mesh: Mesh::new(&corners, &indices).unwrap().into(), scale },
            corners.chunks(3).map(piece).collect(),
        )
    } else {
        let parts = Vec::from_iter((0..30).map(|part| body(random, part % CONVEX_KINDS, false, 3)));
        (Shape::Compound(Compound::new(parts.clone()).unwrap().into()), parts)
    };
    let place = |Body { shape, placement }: Body| {
        shape.at(position + rotation * placement.position).turned(rotation * placement.rotation)
    };
    (shape.at(position).turned(rotation), pieces.into_iter().map(place).collect())
}

#[test]
fn every_part_is_listed_as_if_it_were_a_collider() {
    let (random, mut totals, mut differences) = (&mut Random::new(1), [0; 4], 0);
    for _ in 0..300 {
        let (whole, pieces) = whole_and_pieces(random);
        let kind = random.below(KINDS);
        let mut probe = body(random, kind, false, 3);
        probe.placement.position += whole.placement.position;
        let direction = whole.placement.position + point(random, 1.0) - probe.placement.position;
        let (ray, query) =
            (Ray::new(probe.placement.position, direction), ShapeQuery::new(probe.clone()).along(direction, 2.0));
        let sweep = SweepQuery::new(probe, direction * 0.2, point(random, 0.5));
        let mut options = every_part();
        options.skip_back_faces = random.below(4) == 0;
        let [whole, pieces] = [world_of([whole]), world_of(pieces)].map(|world| {
            let mut lists = [const { Vec::new() }; 4];
            world.raycast_one_all(&ray, igra::NO_ID, &options, &mut lists[0]).unwrap();
            world.cast_one_all(&query, &options, &mut lists[1]).unwrap();
            world.sweep_one_all(&sweep, &options, &mut lists[2]).unwrap();
            world.overlap_parts(&query, &options, &mut lists[3]).unwrap();
            assert!(lists[..3].iter().all(|hits| hits.is_sorted_by_key(|hit| hit.distance)));
            assert!(
                lists[3].is_sorted_by_key(|hit| (hit.id, hit.triangle))
                    && lists[3].iter().all(|hit| hit.distance <= 0.0)
            );
            assert_eq!(lists[0].first().copied().unwrap_or_default(), world.raycast_one(&ray, igra::NO_ID, &options));
            lists
        });
        for ((parts, colliders), total) in whole.iter().zip(&pieces).zip(&mut totals) {
            let is_same = |part: &Hit, collider: &Hit| {
                part.triangle == collider.id && (part.distance - collider.distance).abs() < 2e-3
            };
            // The pieces are placed in f32, which may turn a graze into a miss.
            differences += parts.len().abs_diff(colliders.len());
            differences +=
                parts.iter().filter(|part| !colliders.iter().any(|collider| is_same(part, collider))).count();
            *total += parts.len();
        }
    }
    assert!(differences <= 8 && totals.iter().all(|total| *total > 500), "{differences} {totals:?}");
}

#[test]
fn a_ray_through_edges_and_corners_enters_and_leaves_a_closed_mesh_once() {
    let (random, (corners, indices), mut hits) = (&mut Random::new(2), tiled_box(Vec3::splat(4.0), 8), Vec::new());
    let mesh = Mesh::new(&corners, &indices).unwrap();
    for _ in 0..5000 {
        let (inside, direction) = (lattice_point(random, 3), lattice_point(random, 2));
        if direction != Vec3::ZERO {
            mesh.cast_ray_all(&Ray::new(inside - direction * 10.0, direction), &CastOptions::default(), &mut hits)
                .unwrap();
            assert!(hits.iter().map(|hit| hit.flags).eq([0, Hit::BACK_FACE]), "{inside} {direction} {hits:?}");
            assert!(hits.iter().all(|hit| (hit.point.abs().max_element() - 4.0).abs() < 1e-4));
        }
    }
}

#[test]
fn a_ray_through_a_chains_corners_crosses_once_at_each() {
    let points =
        Vec::from_iter((0..41).map(|step| vec2(step as f32 * 3.0, step as f32 + [0.0, 2.0, 0.0, -2.0][step % 4])));
    let (world, mut hits) =
        (world_of([Shape::mesh(Mesh::chain(&points, false).unwrap()).at_2d(Vec2::ZERO, 0.0)]), Vec::new());
    world
        .raycast_one_all(&Ray::new_2d(vec2(-3.0, -1.0), vec2(3.0, 1.0)), igra::NO_ID, &every_part(), &mut hits)
        .unwrap();
    assert_eq!(hits.len(), 21);
    assert!(
        hits.iter().zip(points.iter().step_by(2)).all(|(hit, corner)| hit.point.truncate().distance(*corner) < 1e-3)
    );
}
