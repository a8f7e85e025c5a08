use crate::point;
use igra::collision::*;
use igra::glam::{Vec2, Vec3, vec2};
use igra::random::Random;
use std::sync::Arc;

/// A 2D body, and the same as points grown by a radius.
fn flat_body(random: &mut Random, kind: u32) -> (Body, Vec<Vec2>, f32) {
    let mut near = || point(random, 2.0).truncate();
    let (center, half, corners) = (near(), near().abs(), [near(), near(), near(), near()]);
    let rectangle = |half: Vec2| {
        [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)].map(|sign| center + half * sign).to_vec()
    };
    let (shape, points, radius) = match kind {
        0 => (Shape::circle(center, half.x), vec![center], half.x),
        1 => (Shape::rectangle(center, half, 0.0), rectangle(half), 0.0),
        2 => (Shape::capsule_2d(center, half), rectangle(half - half.min_element()), half.min_element()),
        3 => (
            Shape::mesh_2d(Mesh::convex_polygon(&corners).unwrap(), half),
            corners.map(|corner| corner * half).to_vec(),
            0.0,
        ),
        _ => (Shape::mesh_2d(Mesh::chain(&corners[..2], false).unwrap(), Vec2::ONE), corners[..2].to_vec(), 0.0),
    };
    let (position, angle) = (near(), near().x);
    (
        shape.at_2d(position, angle),
        points.into_iter().map(|point| Vec2::from_angle(angle).rotate(point) + position).collect(),
        radius,
    )
}

#[test]
fn contacts_are_those_of_the_plane() {
    for seed in 0..4000 {
        let random = &mut Random::new(seed.into());
        let ((a, own, own_radius), (b, other, other_radius)) =
            (flat_body(random, seed % 4), flat_body(random, seed / 4 % 5));
        let all = [own.clone(), other.clone()].concat();
        let offsets = all.iter().flat_map(|from| all.iter().filter_map(move |to| (to - from).try_normalize()));
        let reach =
            |points: &[Vec2], normal: Vec2| points.iter().map(|point| point.dot(normal)).fold(f32::MIN, f32::max);
        let gaps = offsets
            .flat_map(|offset| [offset, offset.perp()])
            .map(|normal| -reach(&own, normal) - reach(&other, -normal));
        let (expected, contact) = (gaps.fold(f32::MIN, f32::max) - own_radius - other_radius, a.contact(&b));
        assert!(
            (contact.distance - expected).abs() < 1e-4 && contact.normal.z.abs() < 1e-5,
            "{seed}: {contact:?} {expected}"
        );
    }
}

#[test]
fn a_concave_polygon_holds_what_the_crossing_rule_says() {
    for seed in 0..40 {
        let (random, turn) = (&mut Random::new(seed), if seed % 2 == 0 { 0.25 } else { -0.25 });
        let outline = Vec::from_iter((0..25).map(|step| Vec2::from_angle(step as f32 * turn) * random.range(0.5, 4.0)));
        let solid = Shape::Compound(Arc::new(Compound::polygon(&outline).unwrap())).at(Vec3::ZERO);
        let edges = Shape::mesh(Mesh::chain(&outline, true).unwrap()).at(Vec3::ZERO);
        for _ in 0..100 {
            let at = point(random, 4.0).truncate();
            let sides = outline.iter().zip(outline.iter().cycle().skip(1));
            let crossings = sides
                .filter(|(a, b)| (a.y > at.y) != (b.y > at.y) && a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y) > at.x)
                .count();
            let [on_solid, on_edges] =
                [&solid, &edges].map(|body| body.cast_ray(&Ray::new_2d(at, Vec2::X), &CastOptions::default()));
            assert_eq!(
                (on_solid.flags == Hit::STARTED_INSIDE, on_edges.is_found()),
                (crossings % 2 == 1, crossings > 0)
            );
            assert!(crossings % 2 == 1 || (on_solid.distance - on_edges.distance).abs() < 1e-4);
        }
    }
    let bow = Compound::polygon(&[Vec2::ZERO, Vec2::ONE, Vec2::X, Vec2::Y]).unwrap_err();
    assert!(bow.to_string().starts_with("`points[2]`"), "{bow}");
}

#[test]
fn characters_and_projectiles_stay_in_the_plane_and_in_their_cave() {
    let (random, mut world, mut moves) = (&mut Random::new(1), World::new(), [CharacterMove::default(); 3]);
    let cave = Vec::from_iter((0..25).map(|step| Vec2::from_angle(step as f32 * 0.25) * random.range(6.0, 9.0)));
    world.add_one(Collider::fixed(Shape::mesh(Mesh::chain(&cave, true).unwrap()).at(Vec3::ZERO)).on_layers(2)).unwrap();
    let shapes = [
        Shape::circle(Vec2::ZERO, 0.5),
        Shape::capsule_2d(Vec2::ZERO, vec2(0.4, 0.9)),
        Shape::rectangle(Vec2::ZERO, Vec2::splat(0.5), 0.0),
    ];
    let ids = shapes.map(|shape| {
        world.add_one(Collider::moving(shape.at_2d(Vec2::X * (world.len() as f32 * 2.0 - 4.0), 0.0))).unwrap()
    });
    let shot = |()| Projectile {
        bounces: u32::MAX,
        restitution: 0.9,
        ..Projectile::new(Vec3::Y * 3.0, point(random, 50.0).with_z(0.0))
    };
    world.add_projectiles(&[(); 20].map(shot), &mut [0; 20]).unwrap();
    for _ in 0..600 {
        world
            .move_characters(
                &ids,
                &[(); 3].map(|()| point(random, 6.0).with_z(0.0)),
                &CharacterOptions::default(),
                &mut moves,
            )
            .unwrap();
        world.step_projectiles(0.02, &ProjectileOptions::default()).unwrap();
        let mut positions =
            moves.iter().map(|moved| moved.position).chain(world.projectiles().iter().map(|shot| shot.position));
        assert!(positions.all(|at| at.z == 0.0 && world.is_clear(at, Vec3::ZERO, 2)), "{moves:?}");
    }
}

#[test]
fn an_outline_that_touches_itself_is_a_solid_from_any_first_point() {
    let outlines: [&[[i8; 2]]; 4] = [
        &[[0, 0], [1, 0], [1, -1], [2, -1], [2, -2], [3, -2], [3, 0], [1, 0], [1, 1], [2, 1], [2, 2], [0, 2]],
        // A hole that touches the rim, one at the end of a slit, and squares on a bent bridge of no width.
        &[[0, 0], [2, 0], [1, 2], [3, 2], [2, 0], [4, 0], [4, 4], [0, 4]],
        &[[0, 0], [1, 1], [1, 3], [3, 3], [3, 1], [1, 1], [0, 0], [4, 0], [4, 4], [0, 4]],
        &[[0, 0], [1, 0], [3, 0], [3, 2], [4, 2], [4, 3], [3, 3], [3, 2], [3, 0], [1, 0], [1, 1], [0, 1]],
    ];
    let random = &mut Random::new(9);
    for outline in outlines {
        let mut points = Vec::from_iter(outline.iter().map(|at| Vec2::from(at.map(f32::from))));
        for turn in 0..2 * points.len() {
            points.rotate_left(1);
            if turn == points.len() {
                points.reverse();
            }
            let solid = Shape::Compound(Arc::new(Compound::polygon(&points).unwrap())).at(Vec3::ZERO);
            for at in (0..200).map(|_| point(random, 4.0).truncate() + 1.0) {
                let crosses = |(a, b): &(&Vec2, &Vec2)| {
                    (a.y <= at.y) != (b.y <= at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y)
                };
                let is_inside = points.iter().zip(points.iter().cycle().skip(1)).filter(crosses).count() % 2 == 1;
                assert_eq!(solid.overlaps(&Shape::circle(at, 0.0).at(Vec3::ZERO)).is_found(), is_inside, "{points:?}");
            }
        }
    }
}

#[test]
fn a_ray_along_an_edge_hits_its_first_corner() {
    let random = &mut Random::new(10);
    let mut cases = vec![[Vec2::ZERO, Vec2::new(3.0, 1.0)]];
    cases.extend((0..500).map(|_| [9, 5].map(|extent| crate::lattice_point(random, extent).truncate())));
    for [corner, edge] in cases.into_iter().filter(|[_, edge]| *edge != Vec2::ZERO) {
        let corners = [corner, corner + edge, corner + edge.perp()];
        let meshes = [Mesh::convex_polygon(&corners), Mesh::chain(&corners, true), Mesh::chain(&corners[..2], false)];
        for body in meshes.map(|mesh| Shape::mesh(mesh.unwrap()).at(Vec3::ZERO)) {
            let cast = |origin| body.cast_ray(&Ray::new_2d(origin, edge), &CastOptions::default());
            let hit = cast(corner - edge);
            assert!(hit.is_found() && (hit.distance - edge.length()).abs() < 1e-4, "{corner} {edge} {hit:?}");
            assert!(!cast(corner - edge - edge.perp() * 1e-4).is_found());
        }
    }
}
