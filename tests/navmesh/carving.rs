//! Obstacles, volumes and clearances, against the bodies themselves and the visibility graph of what they leave.

use crate::levels::Frame;
use crate::walls::Walls;
use crate::*;

/// One level floor: baked, or as a few large triangles.
pub fn yard(frame: &Frame, is_baked: bool) -> NavMesh {
    if is_baked {
        let world = world_of(&[frame.slab(vec3(16.0, 0.5, 16.0), vec3(0.0, -0.5, 0.0), Quat::IDENTITY)]);
        return NavMesh::bake(&world, &frame.bounds(), &frame.walk(), &BakeOptions::default()).unwrap();
    }
    let mut options = NavMeshOptions::default();
    (options.radius, options.height, options.step_height) = (0.5 * frame.scale, 2.0 * frame.scale, 0.3 * frame.scale);
    let corner = |cell: u32, step: u32| {
        vec3((cell % 2 + step % 2) as f32, 0.0, (cell / 2 + step / 2) as f32) * 15.5 - vec3(15.5, 0.0, 15.5)
    };
    soup(
        &Vec::from_iter((0..4).flat_map(|cell| [0, 1, 2, 1, 3, 2].map(|step| frame.point(corner(cell, step))))),
        &options,
    )
}

pub fn cluttered(frame: &Frame, count: usize, random: &mut Random) -> (NavMesh, World) {
    let (mut mesh, bodies) =
        (yard(frame, random.below(2) == 0), Vec::from_iter((0..count).map(|_| frame.clutter(random))));
    mesh.add_obstacles(&bodies, &mut vec![0; count]).unwrap();
    (mesh, world_of(&bodies))
}

#[test]
fn obstacles_take_the_floor_where_they_are_in_the_way_and_no_more() {
    for seed in seeds(20) {
        let random = &mut Random::new(seed);
        let frame = Frame::new(seed, random);
        let (mesh, world) = cluttered(&frame, 40, random);
        for _ in 0..1500 {
            let point = frame.point(vec3(random.range(-15.0, 15.0), 0.0, random.range(-15.0, 15.0)));
            // The walker is a cylinder, which lies between these two capsules.
            if has_floor(&mesh, point, 0.1 * frame.scale) {
                assert!(frame.room(&world, point, [0.8, 1.5]) > 0.49, "seed {seed}: floor at {point}");
            } else {
                assert!(frame.room(&world, point, [0.3, 2.0]) < 0.57, "seed {seed}: none at {point}");
            }
        }
    }
}

#[test]
fn faces_and_nearest_points_keep_out_of_obstacles() {
    for seed in seeds(60) {
        let random = &mut Random::new(seed);
        let mut frame = Frame::new(seed, random);
        frame.origin *= random.range(0.01, 0.5);
        let (mesh, world) = cluttered(&frame, 6, random);
        let (room, walls) =
            (|point| frame.room(&world, point, [0.8, 1.5]), Walls::of(&mesh, &NavPathOptions::default()));
        for clearance in [0.0, 0.8] {
            for ([a, b, c], _) in triangles(&mesh, &options(|options| options.clearance = clearance * frame.scale)) {
                let centre = a + (b - a + (c - a)) / 3.0;
                let is_clear = room(centre) > 0.48 && walls.distance(centre) > (clearance - 0.02) * frame.scale;
                assert!(is_clear, "seed {seed}: a face at {centre}, for {clearance}");
            }
        }
        for _ in 0..200 {
            let found = nearest(&mesh, frame.point(vec3(random.range(-15.0, 15.0), 0.0, random.range(-15.0, 15.0))));
            assert!(room(found.point) > 0.48, "seed {seed}: {found:?}");
        }
    }
}

#[test]
fn paths_among_obstacles_are_the_shortest_for_any_clearance() {
    for seed in seeds(16) {
        let random = &mut Random::new(seed);
        let ((mesh, _), clearance) = (
            cluttered(&Frame::new(seed % 2, random), 30, random),
            [0.0, random.range(0.05, 0.9)][seed as usize / 2 % 2],
        );
        let options = options(|options| options.clearance = clearance);
        let (plain, own) = (Walls::of(&mesh, &NavPathOptions::default()), Walls::of(&mesh, &options));
        let mut roomy = std::iter::repeat_with(|| anywhere(&mesh, random))
            .filter(|point| plain.distance(*point) > clearance + 0.06);
        for _ in 0..8 {
            let [start, goal] = [(); 2].map(|()| roomy.next().unwrap());
            let ((path, steps), shortest) = (find(&mesh, start, goal, &options), own.shortest(start, goal));
            let case = format!("seed {seed}, {start} to {goal}: {path:?} for {shortest:?}");
            assert_eq!(path.outcome.is_found(), shortest.is_some(), "{case}");
            let exact = exact_cost(&mesh, start, goal, &options);
            assert!((exact - shortest.unwrap_or(0.0)).abs() < 5e-3, "{case}");
            assert!((exact - 1e-3..=1.01 * exact + 1e-3).contains(&path.cost), "{case}");
            assert!(steps.is_empty() || [steps[0].point, steps[steps.len() - 1].point] == [start, goal], "{case}");
            for (leg, share) in steps.windows(2).flat_map(|leg| (0..20).map(move |step| (leg, step as f32 / 20.0))) {
                assert!(plain.distance(leg[0].point.lerp(leg[1].point, share)) > clearance - 1e-3, "{case}");
            }
        }
    }
}

#[test]
fn every_leg_of_a_path_can_be_walked_in_any_frame() {
    for seed in seeds(30) {
        let random = &mut Random::new(seed);
        let frame = Frame::new(seed, random);
        let (mesh, world) = cluttered(&frame, 60, random);
        for _ in 0..40 {
            let [start, goal] = [(); 2].map(|()| anywhere(&mesh, random));
            let [(there, steps), (back, _)] =
                [(start, goal), (goal, start)].map(|(start, goal)| find(&mesh, start, goal, &frame.options()));
            let case = format!("seed {seed}, {start} to {goal}: {there:?} and {back:?}");
            let [exact, reverse] =
                [(start, goal), (goal, start)].map(|(start, goal)| exact_cost(&mesh, start, goal, &frame.options()));
            assert!(
                there.outcome == back.outcome && (exact - reverse).abs() < 0.05 * frame.scale,
                "{case}: {exact}, {reverse}"
            );
            assert!(there.cost.max(back.cost) < 1.01 * exact + 0.05 * frame.scale, "{case}: {exact}");
            for leg in steps.windows(2) {
                assert!(walk(&mesh, leg[0].point, leg[1].point).end.outcome.is_found(), "{case}: {leg:?}");
                assert!(
                    frame.room(&world, leg[0].point.lerp(leg[1].point, random.unit()), [0.8, 1.5]) > 0.48,
                    "{case}"
                );
            }
        }
    }
}

#[test]
fn an_obstacle_cuts_its_own_floor_only_and_exactly() {
    let mut mesh = cases::quads(&[([0.0, 0.0, 10.0, 10.0, 0.0, 0.0], 0), ([0.0, 0.0, 10.0, 10.0, 3.0, 3.0], 0)], &[]);
    for (low, high, lost) in [(0.0, 1.0, 6.0), (3.0, 4.0, 6.0), (0.0, 4.0, 12.0), (2.1, 3.0, 0.0), (0.0, 0.3, 0.0)] {
        let id = add_obstacle(&mut mesh, block([2.0, low, 2.0], [4.0, high, 5.0]));
        assert!((surface(&mesh) - (200.0 - lost)).abs() < 1e-3, "{low} to {high}: {}", surface(&mesh));
        mesh.remove_obstacles(&[id]).unwrap();
    }
}

#[test]
fn a_wall_narrows_its_own_floor_only() {
    let floors = [([0.0, 0.0, 10.0, 10.0, 0.0, 0.0], 0), ([4.0, 0.0, 7.0, 10.0, 3.0, 3.0], 0)];
    let (mesh, wide) = (cases::quads(&floors, &[]), options(|options| options.clearance = 1.0));
    assert_eq!(find(&mesh, vec3(1.0, 0.0, 5.0), vec3(9.0, 0.0, 5.0), &wide).0.cost, 8.0);
    assert_eq!(locate(&mesh, vec3(4.2, 3.0, 5.0), &wide).point, vec3(5.0, 3.0, 5.0));
}

#[test]
fn a_volume_sets_a_cost_or_closes_a_way() {
    let (mut mesh, mut ids) = (yard(&Frame::PLAIN, true), [0; 2]);
    mesh.add_volumes(
        &[block([-1.0, -1.0, -20.0], [1.0, 1.0, 20.0]), block([0.0, -1.0, -20.0], [4.0, 1.0, 20.0])],
        &[5, 2],
        &mut ids,
    )
    .unwrap();
    let cost = |mesh: &NavMesh, five: f32| {
        let options = options(|options| (options.area_costs[5], options.area_costs[2]) = (five, 2.0));
        find(mesh, Vec3::X * -5.0, Vec3::X * 5.0, &options).0.cost
    };
    assert_eq!([cost(&mesh, 4.0), cost(&mesh, 0.0)].map(|cost| (cost * 100.0).round()), [1900.0, 0.0]);
    mesh.remove_obstacles(&ids[..1]).unwrap();
    assert!((cost(&mesh, 0.0) - 14.0).abs() < 1e-2);
}

#[test]
fn a_building_is_known_to_cut_a_route_before_it_is_placed() {
    let (mesh, route) = (yard(&Frame::PLAIN, true), |x: f32| RouteRequest { start: Vec3::X * -9.0, goal: Vec3::X * x });
    let (routes, before) = ([route(-4.0), route(9.0)], mesh.save().unwrap());
    let blocks = |end: f32, clearance: f32| {
        mesh.would_block(
            &[block([0.0, 0.0, -20.0], [1.0, 2.0, end])],
            &routes,
            &options(|options| options.clearance = clearance),
        )
        .unwrap()
    };
    assert_eq!([blocks(20.0, 0.0), blocks(13.0, 0.0), blocks(13.0, 1.2)], [Some(1), None, Some(1)]);
    assert_eq!(mesh.save().unwrap(), before);
}

#[test]
fn a_goal_in_costly_ground_is_entered_from_beside_it() {
    for seed in seeds(6) {
        let (mut mesh, random) = (yard(&Frame::PLAIN, seed % 2 == 0), &mut Random::new(seed));
        let (half, cost) =
            (Vec2::new(random.range(1.0, 5.0), random.range(1.0, 5.0)), [3.0, 10.0, 100.0][seed as usize % 3]);
        mesh.add_volumes(&[Shape::cuboid(level(half).with_y(1.0)).at(Vec3::ZERO)], &[1], &mut [0]).unwrap();
        let (around, costly) =
            (options(|options| options.area_costs[1] = 0.0), options(|options| options.area_costs[1] = cost));
        let rim = (-20..=20).map(|step| step as f32 / 20.0).flat_map(|t| [(t, -1.0), (t, 1.0), (-1.0, t), (1.0, t)]);
        for _ in 0..20 {
            let goal = level(half * Vec2::new(random.range(-1.0, 1.0), random.range(-1.0, 1.0)));
            let start = random.direction().with_y(0.0).normalize() * random.range(7.5, 12.0);
            let by = |entry: Vec3| find(&mesh, start, entry, &around).0.cost + cost * entry.distance(goal);
            let least = rim.clone().map(|entry| by(level(Vec2::from(entry) * (half + 1e-3)))).fold(f32::MAX, f32::min);
            let found = find(&mesh, start, goal, &costly).0.cost;
            assert!(found < 1.05 * least, "seed {seed}, {start} to {goal}: {found} for {least}");
        }
    }
}

#[test]
fn a_building_over_the_goal_blocks_its_route() {
    let route = RouteRequest { start: Vec3::X * -9.0, goal: Vec3::X * 9.0 };
    let building = block([8.0, 0.0, -1.0], [10.0, 2.0, 1.0]);
    assert_eq!(yard(&Frame::PLAIN, true).would_block(&[building], &[route], &NavPathOptions::default()), Ok(Some(0)));
}

#[test]
fn corners_that_touch_leave_no_gap_at_any_angle() {
    for step in 0..32 {
        let frame = Frame { turn: Quat::from_rotation_y(0.2 * step as f32), ..Frame::PLAIN };
        let mut mesh = cases::quads(&[([-5.0, -5.0, 5.0, 5.0, 0.0, 0.0], 0)], &[]);
        for centre in [10.0, -10.0] {
            add_obstacle(&mut mesh, frame.slab(vec3(10.0, 1.0, 10.0), vec3(centre, 0.0, centre), Quat::IDENTITY));
        }
        assert!(!is_joined(&mesh, frame.point(vec3(-2.0, 0.0, 1.0)), frame.point(vec3(2.0, 0.0, -1.0))), "{step}");
    }
}

#[test]
fn a_floor_of_two_triangles_takes_thousands_of_obstacles() {
    let (mut mesh, random) = (cases::quads(&[([0.0, 0.0, 200.0, 200.0, 0.0, 20.0], 0)], &[]), &mut Random::new(1));
    let on_floor = |random: &mut Random| vec3(200.0, 20.0, 0.0) * random.unit() + Vec3::Z * 200.0 * random.unit();
    let centres = Vec::from_iter((0..3000).map(|_| on_floor(random) + Vec3::Y));
    mesh.add_obstacles(
        &Vec::from_iter(centres.iter().map(|centre| Shape::sphere(0.6).at(*centre))),
        &mut vec![0; 3000],
    )
    .unwrap();
    let loaded = NavMesh::load(&mesh.save().unwrap()).unwrap();
    assert_eq!((loaded.triangle_count(), loaded.skipped_triangles(), loaded.save()), (2, 0, mesh.save()));
    for point in (0..500).map(|_| on_floor(random)) {
        let gap = centres.iter().map(|centre| flat(*centre).distance(flat(point))).fold(f32::MAX, f32::min);
        assert!(if has_floor(&mesh, point, 0.01) { gap > 0.599 } else { gap < 0.62 }, "{gap} at {point}");
        let found = nearest(&loaded, point);
        assert_eq!((found, found.triangle), (nearest(&mesh, point), u32::from(found.point.z > found.point.x)));
    }
    let before = mesh.revision();
    add_obstacle(&mut mesh, block([90.0, 8.0, 60.0], [92.0, 12.0, 62.0]));
    assert!(
        mesh.changed_tiles(before)
            .all(|tile| tile.polygon_count < 1500 && tile.bounds.half_extents().max_element() < 26.0)
    );
}
