use crate::{lattice_point, point, published_mesh};
use igra::collision::{CastOptions, Heightfield, Hit, Mesh, Ray};
use igra::glam::Vec3;
use igra::random::Random;
use igra::{NO_ID, Outcome};
use proptest::prelude::*;

/// Möller and Trumbore's test in f64: the distance, u, v and whether it is from behind.
fn cross(ray: &Ray, corners: [Vec3; 3]) -> Option<(f64, f64, f64, bool)> {
    let ([a, b, c], direction) = (corners.map(Vec3::as_dvec3), ray.direction.as_dvec3().normalize());
    let (p, offset) = (direction.cross(c - a), ray.origin.as_dvec3() - a);
    let (determinant, q) = ((b - a).dot(p), offset.cross(b - a));
    let [t, u, v] = [(c - a).dot(q), offset.dot(p), direction.dot(q)].map(|value| value / determinant);
    (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && t >= 0.0 && t <= ray.max_distance.into()).then_some((
        t,
        u,
        v,
        determinant < 0.0,
    ))
}

fn cast_all(mesh: &Mesh, rays: &[Ray], options: &CastOptions) -> Vec<Hit> {
    let mut hits = vec![Hit::MISS; rays.len()];
    mesh.raycast(rays, options, &mut hits).unwrap();
    hits
}

fn check_against_every_triangle(mesh: &Mesh, triangles: &[[Vec3; 3]], random: &mut Random) {
    let mut options = CastOptions::default();
    options.skip_back_faces = random.below(2) == 0;
    let mut any = options;
    any.any_hit = true;
    let mut ray = || Ray { max_distance: random.range(0.0, 40.0), ..Ray::new(point(random, 10.0), point(random, 5.0)) };
    let rays: Vec<Ray> = (0..150 + 150 * usize::from(triangles.len() < 200)).map(|_| ray()).collect();
    for ((ray, hit), any) in rays.iter().zip(cast_all(mesh, &rays, &options)).zip(cast_all(mesh, &rays, &any)) {
        assert_eq!((hit, hit.outcome), (mesh.cast_ray(ray, &options), any.outcome));
        let crossings = (0..).zip(triangles).filter_map(|(id, corners)| Some((id, cross(ray, *corners)?)));
        let counted = crossings.filter(|(_, crossing)| !(crossing.3 && options.skip_back_faces));
        let Some((id, (distance, u, v, behind))) = counted.min_by(|a, b| a.1.0.total_cmp(&b.1.0)) else {
            assert_eq!(hit, Hit::MISS);
            continue;
        };
        assert_eq!((hit.triangle, hit.id, hit.flags), (id, NO_ID, Hit::BACK_FACE * u32::from(behind)));
        assert!(Vec3::new(hit.distance, hit.u, hit.v).as_dvec3().abs_diff_eq([distance, u, v].into(), 1e-3));
        let [a, b, c] = triangles[id as usize];
        assert!(hit.point.abs_diff_eq(a + (b - a) * hit.u + (c - a) * hit.v, 1e-3));
        assert!(
            hit.normal.is_normalized() && hit.normal.dot(ray.direction) < 0.0 && hit.normal.dot(b - a).abs() < 1e-4
        );
        assert_eq!(mesh.cast_ray(&Ray { max_distance: hit.distance, ..*ray }, &options), hit);
    }
}

fn soup(triangles: &[[Vec3; 3]]) -> Mesh {
    let indices: Vec<[u32; 3]> = (0..triangles.len() as u32).map(|id| [3 * id, 3 * id + 1, 3 * id + 2]).collect();
    Mesh::new(triangles.as_flattened(), &indices).unwrap()
}

proptest! {
    #![proptest_config(testkit::seeded(40))]

    #[test]
    fn rays_meet_the_closest_triangle(seed: u64, count in prop_oneof![0..20usize, 0..900usize], copies in 1..3usize) {
        let random = &mut Random::new(seed);
        let mut triangle = || { let center = point(random, 10.0); [(); 3].map(|()| center + point(random, 2.0)) };
        let triangles = (0..count).map(|_| triangle()).collect::<Vec<_>>().repeat(copies);
        check_against_every_triangle(&soup(&triangles), &triangles, random);
    }

    #[test]
    fn a_heightfield_is_its_triangles(seed: u64, columns in 2..20u32, rows in 2..20u32) {
        let (random, scale) = (&mut Random::new(seed), Vec3::new(0.7, 2.0, 1.1));
        let heights: Vec<f32> = (0..columns * rows).map(|_| random.unit()).collect();
        let solid: Vec<u8> = (0..(columns - 1) * (rows - 1)).map(|_| random.below(4) as u8).collect();
        let at = |x: u32, z: u32| Vec3::new(x as f32, heights[(z * columns + x) as usize], z as f32) * scale;
        let triangles: Vec<[Vec3; 3]> = (0..).zip(&solid).flat_map(|(cell, solid)| {
            let (x, z) = (cell % (columns - 1), cell / (columns - 1));
            let both = [[at(x, z), at(x, z + 1), at(x + 1, z + 1)], [at(x, z), at(x + 1, z + 1), at(x + 1, z)]];
            if *solid == 0 { [[Vec3::ZERO; 3]; 2] } else { both }
        }).collect();
        let mesh = Mesh::heightfield(&Heightfield { columns, rows, heights: &heights, solid: Some(&solid), scale }).unwrap();
        check_against_every_triangle(&mesh, &triangles, random);
    }
}

#[test]
fn no_ray_escapes_spot_even_through_a_corner_or_an_edge() {
    let Some((vertices, triangles)) = published_mesh("spot.obj") else { return };
    let (mesh, random) = (Mesh::new(&vertices, &triangles).unwrap(), &mut Random::new(1));
    let middles = triangles.iter().map(|[a, b, _]| vertices[*a as usize].midpoint(vertices[*b as usize]));
    let targets: Vec<Vec3> = middles.chain(vertices.iter().copied()).collect();
    for _ in 0..12 {
        let origin = Vec3::new(0.0, -0.05, 0.2) + point(random, 0.1);
        let rays: Vec<Ray> = targets.iter().map(|target| Ray::new(origin, *target - origin)).collect();
        assert!(cast_all(&mesh, &rays, &CastOptions::default()).iter().all(Hit::is_found));
    }
}

#[test]
fn rays_along_the_faces_of_the_trees_boxes_hit() {
    let flat = Heightfield { columns: 21, rows: 21, heights: &[0.0; 441], solid: None, scale: Vec3::ONE };
    let (mesh, random) = (Mesh::heightfield(&flat).unwrap(), &mut Random::new(2));
    for zero in [0.0, -0.0].repeat(300) {
        let origin = (lattice_point(random, 10) + 10.0).with_y(3.0);
        assert_eq!(
            mesh.cast_ray(&Ray::new(origin, Vec3::new(zero, -1e-30, zero)), &CastOptions::default()).distance,
            3.0
        );
    }
}

#[test]
fn a_batch_answers_as_single_rays_do_at_every_scale() {
    let random = &mut Random::new(3);
    for (size, offset, distance) in
        [(1.0, 0.0, 5.0), (1e-9, 0.0, 1e8), (1.0, 1e6, 3.0), (1.0, 0.0, 1e6), (1e7, 0.0, 1.0)]
    {
        let corner = |random: &mut Random| lattice_point(random, 4) * size + offset;
        let triangles: Vec<[Vec3; 3]> = (0..200).map(|_| [(); 3].map(|()| corner(random))).collect();
        let ray = |turn: usize| {
            let away = if turn.is_multiple_of(2) { lattice_point(random, 1) } else { point(random, 1.0) };
            // A single ray takes a shortcut if its direction is unit length to within a few roundings.
            let length = 1.0 + (random.below(9) as f32 - 4.0) * f32::EPSILON;
            let direction = if turn % 5 < 2 { away } else { away.normalize_or_zero() * length };
            Ray { layers: turn as u32 % 3, ..Ray::new(corner(random) + away * distance, -direction) }
        };
        let (mesh, rays, options) = (soup(&triangles), Vec::from_iter((0..1500).map(ray)), CastOptions::default());
        let hits = cast_all(&mesh, &rays, &options);
        assert!(hits.iter().any(Hit::is_found));
        for (ray, hit) in rays.iter().zip(hits) {
            assert_eq!(hit, mesh.cast_ray(ray, &options), "{ray:?}");
            assert_eq!(hit, mesh.cast_ray(&Ray { max_distance: hit.distance, ..*ray }, &options), "{ray:?}");
        }
    }
}

#[test]
fn equal_and_ever_growing_triangles_make_a_tree_of_bounded_depth() {
    let wall = |x: f32| [Vec3::new(x, -x, -x), Vec3::new(x, x, -x), Vec3::new(x, 0.0, x)];
    let growing = std::iter::successors(Some(1e-12f32), |x| Some(x * 1.01)).take_while(|x| *x < 1e8);
    for triangles in [growing.map(wall).collect(), vec![wall(1.0); 5000]] {
        let hits = cast_all(&soup(&triangles), &[Ray::new(Vec3::ZERO, Vec3::X); 9], &CastOptions::default());
        assert_eq!(hits[4].triangle, 0);
    }
}

#[test]
fn bad_input_is_named_or_spoils_its_own_slot() {
    let corners = [Vec3::X, Vec3::Y, Vec3::Z];
    assert!(
        Mesh::new(&corners, &[[0, 1, 2], [0, 3, 1]])
            .unwrap_err()
            .to_string()
            .starts_with("`indices.as_flattened()[4]` is 3")
    );
    assert!(Mesh::new(&[Vec3::X, Vec3::NAN], &[]).unwrap_err().to_string().starts_with("`vertices[1]`"));
    let good = Ray::new(Vec3::ZERO, Vec3::splat(3e38));
    let bad = [Ray::new(Vec3::NAN, Vec3::X), Ray::new(Vec3::ZERO, Vec3::ZERO), Ray { max_distance: -1.0, ..good }];
    let worse = [Vec3::X.with_y(f32::INFINITY), Vec3::X.with_z(f32::NAN)].map(|direction| Ray { direction, ..good });
    let far = [Ray { origin: Vec3::Y * -2e9, ..good }, Ray { max_distance: f32::NAN, ..good }];
    let rays = [bad[0], bad[1], good, bad[2], worse[0], worse[1], far[0]];
    for rays in [rays.to_vec(), [&rays[..], &far].concat().repeat(40)] {
        for (ray, hit) in rays.iter().zip(cast_all(&soup(&[corners]), &rays, &CastOptions::default())) {
            assert_eq!(hit.outcome, if *ray == good { Outcome::FOUND } else { Outcome::INVALID_ITEM });
        }
    }
}
