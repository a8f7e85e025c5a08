use crate::{find, nearest, walk};
use igra::glam::{Vec3, vec3};
use igra::navmesh::*;
use igra::path::GridPlane;
use igra::random::Random;
use igra::{NO_ID, Outcome};

/// Each quad is x and z from and to, its heights at the two x, and its area.
fn quads(quads: &[([f32; 6], u32)], links: &[NavLink]) -> NavMesh {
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
    for (gap, rise, is_joined) in [(0.005, 0.0, true), (0.0, 0.3, true), (0.05, 0.0, false), (0.0, 0.5, false)] {
        let mesh = quads(&[([0.0, 0.0, 2.0, 2.0, 0.0, 0.0], 0), ([2.0 + gap, 0.5, 4.0, 3.0, rise, rise], 0)], &[]);
        let (start, goal) = (vec3(1.0, 0.0, 1.0), vec3(3.0, rise, 1.0));
        assert_eq!(find(&mesh, start, goal, &NavPathOptions::default()).0.outcome.is_found(), is_joined);
        assert_eq!(walk(&mesh, start, goal).end.outcome.is_found(), is_joined);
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
    (0..8000).for_each(|_| quarters[mesh.random_point(random).point.x as usize] += 1);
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
            let [start, goal] = [(); 2].map(|()| mesh.random_point(random).point);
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
