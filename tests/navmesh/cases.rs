//! Meshes from triangles, where the answer is known.

use crate::*;

/// Each quad is x and z from and to, its heights at the two x, and its area.
pub fn quads(quads: &[([f32; 6], u32)], links: &[NavLink]) -> NavMesh {
    let corners = |&([x0, z0, x1, z1, y0, y1], _): &([f32; 6], u32)| {
        [vec3(x0, y0, z0), vec3(x1, y1, z0), vec3(x1, y1, z1), vec3(x0, y0, z1)]
    };
    let vertices: Vec<Vec3> = quads.iter().flat_map(corners).collect();
    let triangles: Vec<_> = (0..quads.len() as u32)
        .flat_map(|quad| [[0, 1, 2], [0, 2, 3]].map(|own| own.map(|corner| 4 * quad + corner)))
        .collect();
    let areas: Vec<u32> = quads.iter().flat_map(|quad| [quad.1; 2]).collect();
    let source = NavMeshSource { areas: Some(&areas), links, ..NavMeshSource::new(&vertices, &triangles) };
    NavMesh::new(&source, &NavMeshOptions::default()).unwrap()
}

fn points(steps: &[NavStep]) -> Vec<Vec3> {
    steps.iter().map(|step| step.point).collect()
}

#[test]
fn a_floor_above_a_floor_is_reached_by_the_ramp() {
    let (ground, ramp) = ([0.0, 0.0, 4.0, 4.0, 0.0, 0.0], [4.0, 0.0, 8.0, 2.0, 0.0, 3.0]);
    let (landing, upstairs) = ([8.0, 0.0, 10.0, 4.0, 3.0, 3.0], [0.0, 2.0, 8.0, 4.0, 3.0, 3.0]);
    let mesh = quads(&[ground, ramp, landing, upstairs].map(|quad| (quad, 0)), &[]);
    let (below, above) = (vec3(1.0, 0.0, 3.0), vec3(1.0, 3.0, 3.0));
    let (path, steps) = find(&mesh, below, above, &NavPathOptions::default());
    assert_eq!(points(&steps), [below, vec3(4.0, 0.0, 2.0), vec3(8.0, 3.0, 2.0), above]);
    assert!((path.cost - (10f32.sqrt() + 5.0 + 50f32.sqrt())).abs() < 1e-4);
    assert_eq!((nearest(&mesh, vec3(1.0, 1.4, 3.0)).point, nearest(&mesh, vec3(1.0, 1.6, 3.0)).point), (below, above));
    assert_eq!(walk(&mesh, below, above + Vec3::X).end.point, below + Vec3::X);
}

#[test]
fn seams_and_steps_are_joined_but_gaps_and_drops_are_not() {
    for (gap, rise, joins) in [(0.005, 0.0, true), (0.0, 0.3, true), (0.05, 0.0, false), (0.0, 0.5, false)] {
        let mesh = quads(&[([0.0, 0.0, 2.0, 2.0, 0.0, 0.0], 0), ([2.0 + gap, 0.5, 4.0, 3.0, rise, rise], 0)], &[]);
        let (start, goal) = (vec3(1.0, 0.0, 1.0), vec3(3.0, rise, 1.0));
        assert_eq!(find(&mesh, start, goal, &NavPathOptions::default()).0.outcome.is_found(), joins);
        assert_eq!(walk(&mesh, start, goal).end.outcome.is_found(), joins);
    }
}

#[test]
fn costs_choose_between_a_swamp_and_a_road() {
    let ends = [([0.0, 0.0, 1.0, 5.0, 0.0, 0.0], 0), ([5.0, 0.0, 6.0, 5.0, 0.0, 0.0], 0)];
    let mesh =
        quads(&[&ends[..], &[([1.0, 0.0, 5.0, 1.0, 0.0, 0.0], 3), ([1.0, 4.5, 5.0, 5.0, 0.0, 0.0], 0)]].concat(), &[]);
    let mut options = NavPathOptions::default();
    for (swamp, cost) in [(1.0, 6.0), (2.0, 10.0), (3.0, 4.0 + 2.0 * 17f32.sqrt()), (0.0, 4.0 + 2.0 * 17f32.sqrt())] {
        options.area_costs[3] = swamp;
        assert!(
            (find(&mesh, vec3(0.0, 0.0, 0.5), vec3(6.0, 0.0, 0.5), &options).0.cost - cost).abs() < 1e-4,
            "{swamp}"
        );
    }
}

#[test]
fn a_one_way_link_is_named_and_can_be_closed() {
    let drop = NavLink { from: vec3(2.0, 4.0, 1.0), to: vec3(5.0, 0.0, 1.0), area: 2, two_way: 0 };
    let floors = [([0.0, 0.0, 2.0, 2.0, 4.0, 4.0], 0), ([4.0, 0.0, 7.0, 2.0, 0.0, 0.0], 0)];
    let mesh = quads(&floors, &[NavLink { to: Vec3::splat(50.0), ..drop }, drop]);
    let (top, bottom, mut options) = (vec3(1.0, 4.0, 1.0), vec3(6.0, 0.0, 1.0), NavPathOptions::default());
    let (path, steps) = find(&mesh, top, bottom, &options);
    assert_eq!((path.cost, points(&steps), mesh.skipped_links()), (7.0, vec![top, drop.from, drop.to, bottom], 1));
    assert_eq!(steps.iter().map(|step| step.link).collect::<Vec<_>>(), [NO_ID, 1, NO_ID, NO_ID]);
    assert_eq!(find(&mesh, bottom, top, &options).0.outcome, Outcome::NONE);
    assert_eq!(find(&quads(&floors, &[NavLink { two_way: 1, ..drop }]), bottom, top, &options).0.cost, 7.0);

    (options.area_costs[2], options.partial) = (0.0, true);
    let (path, steps) = find(&mesh, top, bottom, &options);
    assert_eq!((path.outcome, points(&steps)), (Outcome::PARTIAL, vec![top, drop.from]));
}

#[test]
fn bad_input_is_skipped_or_named() {
    let (vertices, mut options) = ([Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::X * 2.0], NavMeshOptions::default());
    options.plane = GridPlane::Xy;
    let mesh = NavMesh::new(&NavMeshSource::new(&vertices, &[[0, 1, 3], [1, 1, 2], [0, 1, 2]]), &options).unwrap();
    let found = nearest(&mesh, vec3(0.25, 0.5, 9.0));
    assert_eq!((mesh.skipped_triangles(), found.triangle, found.point), (2, 2, vec3(0.25, 0.5, 0.0)));
    assert_eq!(nearest(&NavMesh::load(&mesh.save().unwrap()).unwrap(), vec3(0.25, 0.5, 9.0)), found);

    let outcome = |start, goal| find(&mesh, start, goal, &NavPathOptions::default()).0.outcome;
    let outcomes = [outcome(Vec3::NAN, Vec3::X), outcome(Vec3::Z * 9.0, Vec3::X), outcome(Vec3::X, Vec3::Z * 9.0)];
    assert_eq!(outcomes, [Outcome::INVALID_ITEM, Outcome::START_OUTSIDE, Outcome::GOAL_OUTSIDE]);
    let refusal = NavMesh::new(&NavMeshSource::new(&vertices, &[[0, 1, 2], [0, 4, 2]]), &options).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "`triangles.as_flattened()[4]` is 4, a corner of triangle 1, but there are 4 vertices"
    );
}

#[test]
fn random_points_favour_no_triangle() {
    let (mesh, random) =
        (quads(&[([0.0, 0.0, 1.0, 1.0, 0.0, 0.0], 0), ([1.0, 0.0, 4.0, 1.0, 0.0, 0.0], 0)], &[]), &mut Random::new(1));
    let mut quarters = [0; 4];
    (0..8000).for_each(|_| quarters[anywhere(&mesh, random).x as usize] += 1);
    assert!(quarters.iter().all(|count| (1880..2120).contains(count)), "{quarters:?}");
}

#[test]
fn paths_over_a_real_levels_floors_stay_on_them() {
    for name in ["nav_test.obj", "dungeon.obj"] {
        let Some((vertices, mut triangles)) = testkit::data::mesh(name) else { return };
        let vertices: Vec<Vec3> = vertices.into_iter().map(Vec3::from).collect();
        let corners = |triangle: &[u32; 3]| triangle.map(|index| vertices[index as usize]);
        triangles.retain(
            |triangle| matches!(corners(triangle), [a, b, c] if (b - a).cross(c - a).normalize_or_zero().y > 0.7),
        );
        let mesh = NavMesh::new(&NavMeshSource::new(&vertices, &triangles), &NavMeshOptions::default()).unwrap();
        let (random, mut found) = (&mut Random::new(2), 0);
        for _ in 0..300 {
            let [start, goal] = [(); 2].map(|()| anywhere(&mesh, random));
            let (path, steps) = find(&mesh, start, goal, &NavPathOptions::default());
            found += usize::from(path.outcome.is_found());
            for point in
                steps.windows(2).flat_map(|leg| [0.2, 0.5, 0.8].map(|share| leg[0].point.lerp(leg[1].point, share)))
            {
                // A leg may climb a step, and so pass up to that far from the surface.
                assert!(nearest(&mesh, point).point.distance(point) <= 0.41, "{name}: {point}");
            }
        }
        assert!(found > 20, "{name}: {found}");
    }
}

#[test]
fn a_path_from_an_inner_edge_goes_straight() {
    let floors =
        [(0.0, 0.0), (10.0, 0.0), (0.0, 10.0), (10.0, 10.0)].map(|(x, z)| ([x, z, x + 10.0, z + 10.0, 0.0, 0.0], 0));
    assert_eq!(
        find(&quads(&floors, &[]), vec3(1.0, 0.0, 11.0), vec3(0.0, 0.0, 11.0), &NavPathOptions::default()).0.cost,
        1.0
    );
}

#[test]
fn a_long_thin_strip_is_a_way() {
    let floors =
        [[0.0, 0.0, 5.0, 5.0, 0.0, 0.0], [5.0, 1.0, 5005.0, 1.02, 0.0, 0.0], [5005.0, 0.0, 5010.0, 5.0, 0.0, 0.0]];
    let mesh = quads(&floors.map(|floor| (floor, 0)), &[]);
    let (path, _) = find(&mesh, vec3(1.0, 0.0, 1.01), vec3(5009.0, 0.0, 1.01), &NavPathOptions::default());
    assert_eq!((mesh.skipped_triangles(), path.cost), (0, 5008.0));
}

#[test]
fn ends_on_the_real_ground_move_straight_up_or_down_to_a_coarse_mesh() {
    // The larger triangles are divided.
    for size in [1.0, 2.0] {
        let ground =
            |point: Vec2| level(point).with_y(6.0 * libm::sinf(point.x / 9.0) * libm::cosf(point.y / 11.0)) * size;
        let corner =
            |cell: u32, step: u32| ground(Vec2::new((cell % 5 + step % 2) as f32, (cell / 5 + step / 2) as f32) * 20.0);
        let corners: Vec<Vec3> = (0..25).flat_map(|cell| [0, 1, 2, 1, 3, 2].map(|step| corner(cell, step))).collect();
        let (mesh, random) = (soup(&corners, &NavMeshOptions::default()), &mut Random::new(3));
        for _ in 0..500 {
            let [start, goal] = [(); 2].map(|()| ground(Vec2::new(random.range(0.0, 100.0), random.range(0.0, 100.0))));
            let (path, steps) = find(&mesh, start, goal, &NavPathOptions::default());
            assert_eq!(path.outcome, Outcome::FOUND, "{start} to {goal}");
            assert_eq!([steps[0], steps[steps.len() - 1]].map(|step| flat(step.point)), [start, goal].map(flat));
        }
    }
}

#[test]
fn a_path_bends_at_dearer_ground_as_light_does() {
    let mesh = quads(&[([0.0, 0.0, 10.0, 30.0, 0.0, 0.0], 0), ([10.0, 0.0, 20.0, 30.0, 0.0, 0.0], 1)], &[]);
    let (start, goal) = (vec3(1.0, 0.0, 1.0), vec3(19.0, 0.0, 29.0));
    let by = |step: u32| vec3(10.0, 0.0, step as f32 / 100.0);
    let least = (0..3000).map(|step| start.distance(by(step)) + 3.0 * goal.distance(by(step))).fold(f32::MAX, f32::min);
    assert!((find(&mesh, start, goal, &options(|options| options.area_costs[1] = 3.0)).0.cost - least).abs() < 1e-3);
}

#[test]
fn a_path_can_be_had_as_corners_or_as_polygons() {
    let floors = [[0.0, 0.0, 4.0, 2.0, 0.0, 0.0], [4.0, 0.0, 8.0, 2.0, 0.0, 2.0], [8.0, 0.0, 10.0, 9.0, 2.0, 2.0]];
    let mut mesh = quads(&[(floors[0], 0), (floors[1], 1), (floors[2], 0)], &[]);
    let (start, goal, everyone) = (vec3(0.0, 0.0, 1.0), vec3(9.0, 2.0, 8.0), NavPathOptions::default());
    let (path, steps) = find(&mesh, start, goal, &options(|options| options.corners_only = true));
    assert_eq!(points(&steps), [start, vec3(8.0, 2.0, 2.0), goal]);
    assert_eq!((path.cost, find(&mesh, start, goal, &everyone).0.count), (69f32.sqrt() + 37f32.sqrt(), 4));

    let (mut paths, mut polygons) = ([Path::default()], [0; 3]);
    assert_eq!(mesh.find_corridors(&[RouteRequest { start, goal }], &everyone, &mut paths, &mut polygons), Ok(3));
    for (polygon, [x0, z0, x1, z1, y0, y1]) in polygons.into_iter().zip(floors) {
        let mut corners = Vec::new();
        mesh.polygon(polygon, &everyone, |corner| corners.push(corner)).unwrap();
        assert_eq!(Aabb::from_points(corners), Aabb::new(vec3(x0, y0, z0), vec3(x1, y1, z1)));
    }
    add_obstacle(&mut mesh, block([1.0, 0.0, 0.0], [2.0, 1.0, 1.0]));
    assert!(mesh.polygon(polygons[0], &everyone, |_| ()).unwrap_err().to_string().contains("its tile has changed"));
}
