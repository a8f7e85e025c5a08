//! Queries from known places, against the walls and against paths.

use crate::carving::{cluttered, yard};
use crate::levels::Frame;
use crate::walls::Walls;
use crate::*;

#[test]
fn walls_rays_and_slides_agree_with_the_outline() {
    for seed in seeds(10) {
        let (random, everyone, mut hits) = (&mut Random::new(seed), NavPathOptions::default(), [NavHit::default()]);
        let (mesh, _) = cluttered(&Frame::new(seed % 2, random), 30, random);
        let walls = Walls::of(&mesh, &everyone);
        for _ in 0..100 {
            let (start, shift) =
                (locate(&mesh, anywhere(&mesh, random), &everyone), random.direction().with_y(0.0) * 6.0);
            let case = format!("seed {seed}, {} by {shift}", start.point);
            mesh.nearest_walls(&[start], f32::INFINITY, &everyone, &mut hits).unwrap();
            assert!((hits[0].distance - walls.distance(start.point)).abs() < 1e-4, "{case}");
            assert!((hits[0].end.point + hits[0].normal * hits[0].distance).distance(start.point) < 1e-3, "{case}");

            mesh.raycast(&[start], &[shift], &everyone, &mut hits).unwrap();
            let NavHit { end, distance, .. } = hits[0];
            let crossings =
                walls.0.iter().map(|wall| wall.map(|end| end.as_vec2() - flat(start.point))).filter_map(|[a, b]| {
                    let t = a.perp_dot(b) / flat(shift).perp_dot(b - a);
                    (flat(shift).perp_dot(a) < 0.0 && flat(shift).perp_dot(b) > 0.0 && t > 0.0).then_some(t)
                });
            let share = crossings.fold(1.0, f32::min);
            assert!(
                (distance - share * shift.length()).abs() < 2e-3 && end.outcome.is_found() == (share == 1.0),
                "{case}"
            );

            mesh.slide(&[start], &[shift], &everyone, &mut hits).unwrap();
            let (slid, _) = find(&mesh, start.point, hits[0].end.point, &everyone);
            assert!(slid.outcome.is_found() && slid.cost < shift.length() + 1e-3, "{case}");
            assert!((hits[0].end.point - end.point).dot(shift) > -1e-3, "{case}");
        }
    }
}

#[test]
fn a_slide_follows_a_wall_into_a_corner() {
    let (mesh, mut hits) = (yard(&Frame::PLAIN, false), [NavHit::default(); 2]);
    let starts = [NavPlace::at(vec3(14.5, 0.0, 0.0)); 2];
    mesh.slide(&starts, &[vec3(4.0, 0.0, 3.0), vec3(30.0, 0.0, 30.0)], &NavPathOptions::default(), &mut hits).unwrap();
    assert_eq!(hits.map(|hit| (hit.end.point * 1e3).round() / 1e3), [vec3(15.5, 0.0, 3.0), vec3(15.5, 0.0, 15.5)]);
}

#[test]
fn random_points_near_are_even_and_stay_on_this_side_of_a_wall() {
    let (mut mesh, mut places) = (yard(&Frame::PLAIN, true), vec![NavPlace::default(); 4000]);
    add_obstacle(&mut mesh, block([-2.0, 0.0, -10.0], [-0.5, 1.0, 10.0]));
    mesh.random_points_near(
        &NavPlace::at(Vec3::X * 1e-3),
        6.0,
        &NavPathOptions::default(),
        &mut Random::new(1),
        &mut places,
    )
    .unwrap();
    assert!(places.iter().all(|place| place.point.x >= 0.0 && place.point.length() < 6.01));
    let inner = places.iter().filter(|place| place.point.length() < 3.0).count();
    assert!((900..1100).contains(&inner), "{inner}");
}

#[test]
fn the_nearest_goal_and_all_within_a_cost_agree_with_single_paths() {
    for seed in seeds(10) {
        let (random, everyone) = (&mut Random::new(seed), NavPathOptions::default());
        let (mesh, _) = cluttered(&Frame::PLAIN, 40, random);
        let (start, goals) = (anywhere(&mesh, random), [(); 40].map(|()| anywhere(&mesh, random)));
        let costs = goals.map(|goal| {
            Some(find(&mesh, start, goal, &everyone).0)
                .filter(|path| path.outcome.is_found())
                .map_or(f32::MAX, |_| exact_cost(&mesh, start, goal, &everyone))
        });
        for count in [1, 3, 40] {
            let (path, chosen) = mesh.find_path_to_nearest(start, &goals[..count], &everyone, &mut []).unwrap();
            let least = (0..count).filter(|&goal| costs[goal] < f32::MAX).min_by_key(|&goal| costs[goal].to_bits());
            assert_eq!(chosen, least.map(|goal| goal as u32), "seed {seed}");
            let (least, excess) = (least.map_or(0.0, |goal| costs[goal]), if count == 1 { 1.01 } else { 1.0 });
            assert!((least - 1e-3..excess * least + 1e-3).contains(&path.cost), "seed {seed}");
        }

        let mut reached = vec![NavReach::default(); 2000];
        let count = mesh.reachable(&NavPlace::at(start), 12.0, &everyone, &mut reached).unwrap();
        assert!(reached[..count].is_sorted_by_key(|reach| reach.cost) && reached[count - 1].cost <= 12.0);
        for (goal, cost) in goals.into_iter().zip(costs) {
            let polygon = locate(&mesh, goal, &everyone).polygon;
            let listed =
                reached[..count].iter().find(|reach| reach.polygon == polygon).map_or(12.0, |reach| reach.cost);
            let mut size = 0.0f32;
            mesh.polygon(polygon, &everyone, |corner| size = size.max(corner.distance(goal))).unwrap();
            assert!(
                listed <= cost + 1e-3 && listed >= (cost - size).min(12.0) - 1e-3,
                "seed {seed}: {listed} for {cost}"
            );
        }
    }
}

#[test]
fn a_goal_out_of_reach_is_answered_without_a_search() {
    let ((mut mesh, _), mut search) = (cluttered(&Frame::PLAIN, 20, &mut Random::new(1)), NavSearch::default());
    add_obstacle(&mut mesh, block([9.0, 0.0, -20.0], [10.0, 2.0, 13.0]));
    let request = RouteRequest { start: vec3(-14.0, 0.0, -14.0), goal: vec3(14.0, 0.0, -14.0) };
    let first_answer = [0.0, 1.5].map(|clearance| {
        search.start(&request, &options(|options| options.clearance = clearance)).unwrap();
        search.advance(&mesh, 1).unwrap().outcome
    });
    assert_eq!(first_answer, [Outcome::IN_PROGRESS, Outcome::NONE]);
}

#[test]
fn a_walker_that_stops_at_a_closed_area_is_still_outside_it() {
    let dry = options(|options| options.area_costs[1] = 0.0);
    for seed in seeds(10) {
        let (random, mut mesh) = (&mut Random::new(seed), baked(&[block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0])]));
        let (centre, turn) = (0.2 * anywhere(&mesh, random), Quat::from_rotation_y(seed as f32));
        mesh.add_volumes(&[Frame::PLAIN.slab(Vec3::splat(3.0), centre, turn)], &[1], &mut [0]).unwrap();
        let walk_in = |start| {
            let mut walks = [bytemuck::Zeroable::zeroed()];
            mesh.walk(&[RouteRequest { start, goal: centre }], &dry, &mut walks).unwrap();
            walks[0].end
        };
        for angle in 0..40 {
            let start = centre + Quat::from_rotation_y(angle as f32) * Vec3::new(6.0, 0.0, 0.0);
            let shore = walk_in(start).point;
            assert!(walk_in(shore).point.distance(shore) < 1e-3, "seed {seed}: it walks in from {shore}");
            assert_eq!(locate(&mesh, shore, &dry).area, 0, "seed {seed}");
            assert!(find(&mesh, start, shore, &dry).0.outcome.is_found(), "seed {seed}: no path to {shore}");
        }
        assert_eq!(locate(&mesh, centre, &dry).area, 1, "seed {seed}");
    }
}

#[test]
fn with_several_costs_no_goal_is_cheaper_than_the_nearest() {
    let costs = options(|options| options.area_costs[1..3].copy_from_slice(&[5.0, 0.3]));
    for seed in seeds(10) {
        let (random, mut mesh) = (&mut Random::new(seed), baked(&[block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0])]));
        for patch in 0..12 {
            let turn = Quat::from_rotation_y(patch as f32);
            let body = Frame::PLAIN.slab(Vec3::new(5.0, 1.0, 2.0), anywhere(&mesh, random), turn);
            mesh.add_volumes(&[body], &[1 + patch % 2], &mut [0]).unwrap();
        }
        for _ in 0..10 {
            let (start, goals) = (anywhere(&mesh, random), [(); 6].map(|()| anywhere(&mesh, random)));
            let least = goals.map(|goal| find(&mesh, start, goal, &costs).0.cost).into_iter().fold(f32::MAX, f32::min);
            let mut steps = [NavStep::default(); 200];
            let (path, chosen) = mesh.find_path_to_nearest(start, &goals, &costs, &mut steps).unwrap();
            assert!(path.cost <= least + 1e-3, "seed {seed}: {} for {least}", path.cost);
            let end = steps[path.count as usize - 1].point;
            assert!(end.distance(goals[chosen.unwrap() as usize]) < 1e-3, "seed {seed}");
        }
    }
}
