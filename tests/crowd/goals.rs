//! Orders stay alive: ranges, chases, rings, groups, knocks, facing and links.

use crate::stage::*;
use crate::*;
use igra::collision::Aabb;
use igra::glam::Quat;
use igra::navmesh::NavLink;
use igra::random::Random;

pub fn grounds() -> [(&'static str, Map); 3] {
    [("open", Map::Open), ("grid", cells(100, 64, |_, _| true)), ("mesh", floors(&[[0.0, 0.0, 100.0, 64.0]]))]
}

#[test]
fn one_that_is_knocked_or_shoved_from_its_goal_walks_back() {
    for (name, map) in grounds() {
        let (mut stage, goal) = (Stage::new(&format!("back-{name}"), map), at(30.0, 30.0));
        let id = stage.send(at(28.0, 30.0), 0.5, goal, 0.2);
        assert!(stage.all_arrive(3.0));
        stage.order(Command::knock(id, at(12.0, 0.0)));
        assert!(stage.run_until(2.0, |stage| stage.status(id) == AgentStatus::MOVING));
        stage.run(8.0);
        assert!(stage.position(id).distance(goal) <= 0.2 && stage.count(CrowdEventKind::ARRIVED) == 2, "{name}");
        for place in (0..20).map(|index| at((index / 4) as f32, (index % 4) as f32 - 1.5) * 1.1) {
            stage.send(goal + place - at(12.0, 0.0), 0.5, goal + place + at(12.0, 0.0), 0.2);
        }
        stage.run(15.0);
        assert!(stage.position(id).distance(goal) <= 0.2 && stage.all_arrive(0.1), "{name}");
    }
}

#[test]
fn followers_go_on_when_their_field_moves() {
    let grid = grid_of(90, 50, |_, _| true);
    let field = field_to(&grid, &[IVec2::new(30, 25)]);
    let mut stage = Stage::new("field-moves", Map::Grid(grid, vec![field]));
    for start in block(at(2.0, 15.0), 25, 400) {
        let id = stage.add(start, 0.3);
        stage.order(Command::follow(id, 0, 1.0));
    }
    assert!(stage.all_arrive(30.0));
    let Map::Grid(grid, fields) = &mut stage.map else { unreachable!() };
    fields[0] = field_to(grid, &[IVec2::new(70, 25)]);
    stage.run(25.0);
    assert!(
        stage.all_arrive(0.1) && stage.ids().into_iter().all(|id| stage.position(id).distance(at(70.5, 25.5)) < 12.0)
    );
}

#[test]
fn those_behind_close_in_when_the_nearest_leave() {
    for count in [4, 12] {
        let (mut stage, goal) = (Stage::new(&format!("close-in-{count}"), cells(40, 40, |_, _| true)), at(20.0, 20.0));
        let mut ids: Vec<_> =
            (0..count).map(|place| stage.send(at(15.0 - 1.1 * place as f32, 20.0), 0.5, goal, 1.0)).collect();
        stage.run(10.0);
        ids.sort_by(|&a, &b| stage.position(a).distance(goal).total_cmp(&stage.position(b).distance(goal)));
        let last = ids.pop().unwrap();
        assert_eq!(stage.status(last), AgentStatus::ARRIVED);
        assert!(count == 4 || stage.progress(last) == AgentProgress::BEHIND_OTHERS);
        ids.into_iter().for_each(|id| stage.order(Command::remove(id)));
        stage.run(2.0);
        assert!(stage.position(last).distance(goal) <= 1.0 && stage.progress(last) == AgentProgress::IN_RANGE);
    }
}

#[test]
fn a_faster_chaser_catches_up_at_any_rate() {
    for (rate, by_order) in [10.0, 20.0, 60.0, 144.0].into_iter().flat_map(|rate| [(rate, false), (rate, true)]) {
        for (name, map) in grounds() {
            let mut stage = Stage::new(&format!("chase-{name}"), map);
            let [chaser, quarry] = [(2.0, 8.0), (10.0, 6.0)].map(|(x, max_speed)| {
                stage.add_agent(Agent { max_speed, acceleration: 40.0, ..Agent::at(at(x, 30.0)) })
            });
            stage.rate = rate;
            stage.order(Command::set_velocity(quarry, at(6.0, 0.0)));
            for step in 0..10 * rate as u32 {
                stage.order(if by_order {
                    Command::chase(chaser, quarry, 0.08)
                } else {
                    Command::move_to(chaser, stage.position(quarry), 1.2)
                });
                stage.step();
                let gap = stage.position(chaser).distance(stage.position(quarry));
                assert!(
                    step < 6 * rate as u32 || gap <= 1.201,
                    "{name} at {rate}, by order: {by_order}: {gap} at {}",
                    stage.time()
                );
            }
            assert!((stage.position(quarry).x - 69.6).abs() < 0.5, "the quarry is not pushed or held");
        }
    }
}

#[test]
fn a_chaser_stops_when_its_quarry_leaves_even_if_the_id_is_used_again() {
    let mut stage = Stage::new("quarry-leaves", Map::Open);
    let (chaser, quarry) = (stage.add(Vec3::ZERO, 0.5), stage.add(at(30.0, 0.0), 0.5));
    stage.order(Command::chase(chaser, quarry, 0.0));
    stage.run(1.0);
    let serial = stage.crowd.serial(quarry).unwrap();
    stage.order(Command::remove(quarry));
    assert_eq!(stage.add(at(-30.0, 0.0), 0.5), quarry);
    stage.run(1.0);
    assert_ne!(stage.crowd.serial(quarry).unwrap(), serial);
    assert_eq!((stage.count(CrowdEventKind::NO_PATH), stage.crowd.state(chaser).unwrap().velocity), (1, Vec3::ZERO));
}

#[test]
fn a_goal_inside_a_building_is_met_at_the_near_wall() {
    let around = [[0.0, 0.0, 80.0, 27.5], [0.0, 36.5, 80.0, 60.0], [0.0, 27.5, 33.5, 36.5], [46.5, 27.5, 80.0, 36.5]];
    for goal in [at(40.0, 32.0), at(40.0, 32.3)] {
        for map in [cells(80, 60, |x, y| !(34..=45).contains(&x) || !(28..=35).contains(&y)), floors(&around)] {
            let mut stage = Stage::new("building", map);
            let id = stage.send(at(40.0, 10.0), 0.5, goal, 5.0);
            assert!(stage.all_arrive(7.0) && stage.position(id).z < 28.0 && stage.count(CrowdEventKind::NO_PATH) == 0);
            stage.order(Command::move_to(id, goal, 2.0));
            stage.run(10.0);
            assert_eq!(stage.status(id), AgentStatus::NO_PATH);
        }
    }
}

#[test]
fn attackers_ring_their_target() {
    for (by_order, (name, map)) in
        [false, true].into_iter().flat_map(|by_order| grounds().map(|ground| (by_order, ground)))
    {
        let (mut stage, middle) = (Stage::new(&format!("ring-{name}-{by_order}"), map), at(40.0, 30.0));
        let target = stage.add(middle, 1.0);
        for place in 0..30 {
            let id = stage.send(at(20.0 + 1.2 * (place / 6) as f32, 27.0 + 1.2 * (place % 6) as f32), 0.5, middle, 2.0);
            if by_order {
                stage.order(Command::chase(id, target, 0.32));
            }
        }
        stage.run(25.0);
        let in_range = stage.ids().into_iter().filter(|&id| stage.progress(id) == AgentProgress::IN_RANGE).count();
        println!("ring {name}: {in_range}");
        // Twelve fit shoulder to shoulder.
        assert!(
            in_range >= 10 && stage.position(target).distance(middle) < 0.6,
            "{name}, by order: {by_order}: {in_range} round {}",
            stage.position(target)
        );
        let settled: Vec<_> = stage.ids().into_iter().map(|id| stage.position(id)).collect();
        assert!(stage.all_arrive(0.1));
        stage.run(2.0);
        assert!(stage.ids().into_iter().all(|id| stage.position(id) == settled[id as usize]), "{name}: it jitters");
    }
}

#[test]
fn attackers_spread_along_a_turned_building() {
    let (middle, turn) = (at(40.0, 30.0), Quat::from_rotation_y(0.5));
    let mut stage = Stage::new("box", floors(&[[0.0, 0.0, 80.0, 60.0]]));
    let building = igra::collision::Shape::cuboid(Vec3::new(4.5, 2.0, 2.5)).at(middle).turned(turn);
    stage.mesh().add_obstacles(&[building], &mut [0]).unwrap();
    let ids: Vec<_> = (0..16)
        .map(|place| stage.add(at(20.0 + 1.2 * (place / 4) as f32, 28.0 + 1.2 * (place % 4) as f32), 0.5))
        .collect();
    stage.crowd.approach(&ids, &Aabb::around(middle + Vec3::Y * 2.0, Vec3::new(4.0, 2.0, 2.0)), turn, 0.3).unwrap();
    stage.run(30.0);
    let gap =
        |id| ((turn.inverse() * (stage.position(id) - middle)).abs() - at(4.0, 2.0)).max(Vec3::ZERO).length() - 0.5;
    assert!(ids.iter().all(|&id| gap(id) <= 0.37), "{:?}", ids.iter().map(|&id| gap(id)).collect::<Vec<_>>());
}

#[test]
fn a_knock_is_shared_by_mass() {
    let thrown = |mass: f32| {
        let mut stage = Stage::new("knock", Map::Open);
        let ids: Vec<_> = (0..4).map(|place| stage.add(at(1.05 * place as f32, 0.0), 0.5)).collect();
        stage.crowd.set_traits(&[0], &[AgentTraits { mass, ..AgentTraits::default() }]).unwrap();
        stage.rate = 60.0;
        stage.order(Command::knock(0, at(20.0, 0.0)));
        stage.run(2.0);
        ids.iter().map(|&id| stage.position(id).distance(at(1.05 * id as f32, 0.0))).collect::<Vec<_>>()
    };
    // Together they go at 20 m / (m + 3), and stop in v² / 80.
    let [light, even, heavy] = [0.01, 1.0, 100.0].map(thrown);
    assert!(light[3] < 0.05 && (0.1..0.8).contains(&even[3]) && heavy[3] > 1.8, "{light:?} {even:?} {heavy:?}");
}

#[test]
fn an_agent_turns_before_it_walks() {
    for rate in [10.0, 144.0] {
        let mut stage = Stage::new("turn", Map::Open);
        let id = stage.add(Vec3::ZERO, 0.5);
        stage.order(Command::face(id, Vec3::NEG_X));
        stage.crowd.set_traits(&[id], &[AgentTraits { turn_rate: 1.0, ..AgentTraits::default() }]).unwrap();
        stage.order(Command::move_to(id, at(10.0, 0.01), 0.1));
        stage.rate = rate;
        stage.run(1.5);
        let facing = stage.crowd.details(id).unwrap().facing;
        assert!((facing.x + libm::cosf(1.5)).abs() < 1e-3 && stage.position(id) == Vec3::ZERO, "{facing}");
        assert!(stage.all_arrive(3.5) && stage.count(CrowdEventKind::STUCK) == 0);
    }
}

#[test]
fn the_game_can_take_over_a_link() {
    let mut stage = Stage::new("link", floors(&[[0.0, 0.0, 6.0, 6.0], [10.0, 0.0, 16.0, 6.0]]));
    stage
        .mesh()
        .add_links(&[NavLink { from: at(6.0, 3.0), to: at(10.0, 3.0), area: 2, two_way: 0 }], &mut [0])
        .unwrap();
    let [jumper, barred] = [1.0, 5.0].map(|z| stage.send(at(1.0, z), 0.5, at(15.0, z), 0.1));
    let traits = [
        AgentTraits { manual_links: 1, ..AgentTraits::default() },
        AgentTraits { profile: 3, ..AgentTraits::default() },
    ];
    stage.crowd.set_traits(&[jumper, barred], &traits).unwrap();
    stage.crowd.set_profile_area_cost(3, 2, 0.0).unwrap();
    stage.run(6.0);
    assert_eq!([jumper, barred].map(|id| stage.status(id)), [AgentStatus::ON_LINK, AgentStatus::NO_PATH]);
    assert!(stage.position(jumper).x <= 6.0 && stage.crowd.details(jumper).unwrap().next == at(10.0, 3.0));
    assert_eq!(stage.crowd.traits(jumper).unwrap(), traits[0]);
    stage.order(Command::finish_link(jumper));
    assert!(stage.run_until(3.0, |stage| stage.status(jumper) == AgentStatus::ARRIVED));
    assert_eq!(stage.count(CrowdEventKind::LINK), 1);
}

#[test]
fn a_given_path_is_walked_point_by_point_and_round_what_is_between() {
    let around = [[0.0, 0.0, 30.0, 11.5], [0.0, 18.5, 30.0, 30.0], [0.0, 11.5, 20.5, 18.5], [28.5, 11.5, 30.0, 18.5]];
    for map in [cells(30, 30, |x, y| !(21..28).contains(&x) || !(12..18).contains(&y)), floors(&around)] {
        let (mut stage, points) =
            (Stage::new("patrol", map), [at(24.0, 4.0), at(24.0, 26.0), at(4.0, 26.0), at(4.0, 4.0)]);
        let id = stage.add(points[3], 0.5);
        stage.crowd.set_path(id, &points, 0.1).unwrap();
        stage.step();
        assert_eq!(stage.crowd.path(id).unwrap().skip(1).map(|step| step.point).collect::<Vec<_>>(), points);
        for point in points {
            assert_eq!(stage.count(CrowdEventKind::ARRIVED), 0);
            assert!(stage.run_until(12.0, |stage| stage.position(id).distance(point) < 1.4), "{point}");
        }
        assert!(stage.all_arrive(2.0));
    }
}

#[test]
fn a_goal_far_above_the_floor_has_no_path() {
    let mut stage = Stage::new("above", floors(&[[0.0, 0.0, 10.0, 10.0]]));
    let [high, low] = [(2.0, 30.0), (8.0, 1.0)].map(|(x, y)| stage.send(at(x, 1.0), 0.5, Vec3::new(x, y, 8.0), 0.1));
    stage.run(5.0);
    assert_eq!([high, low].map(|id| stage.status(id)), [AgentStatus::NO_PATH, AgentStatus::ARRIVED]);
    assert_eq!((stage.count(CrowdEventKind::NO_PATH), stage.count(CrowdEventKind::ARRIVED)), (1, 1));
}

#[test]
fn agents_move_at_their_speed_far_from_the_origin() {
    for far in [1e5, 1e6, 9e6] {
        for map in [Map::Open, floors(&[[far - 64.0, far - 64.0, far + 64.0, far + 64.0]])] {
            let mut stage = Stage::new("far", map);
            let id = stage.add(at(far, far), 0.5);
            stage.rate = 60.0;
            stage.order(Command::set_velocity(id, at(1.2, 0.2)));
            stage.run(10.0);
            assert!(
                (stage.position(id) - at(far, far)).distance(at(12.0, 2.0)) < 0.12 + 1e-7 * far,
                "{}",
                stage.position(id)
            );
        }
    }
}

#[test]
fn neighbours_are_those_that_comparing_everyone_finds() {
    let (mut stage, random) = (Stage::new("neighbours", Map::Open), &mut igra::random::Random::new(1));
    for index in 0..600 {
        let id = stage.add(
            at(random.range(0.0, 90.0), random.range(0.0, 60.0)),
            [0.3f32, 0.3, 0.3, 0.4, 1.0, 3.0][index % 6].min(if index < 60 { 9.0 } else { 1.0 }),
        );
        stage.order(Command::move_to(id, at(random.range(0.0, 90.0), random.range(0.0, 60.0)), 0.5));
    }
    for gap in [0.0, 2.0, 40.0] {
        stage.run(1.0);
        let discs: Vec<_> = (0..600).map(|id| stage.crowd.settings(id).unwrap()).collect();
        for (id, own) in (0..).zip(&discs) {
            let apart = |other: &u32| {
                discs[*other as usize].position.distance(own.position) - (own.radius + discs[*other as usize].radius)
            };
            let (mut expected, mut found) =
                ((0..600).filter(|other| *other != id && apart(other) <= gap).collect::<Vec<_>>(), [0; 600]);
            expected.sort_by(|a, b| apart(a).total_cmp(&apart(b)));
            let count = stage.crowd.neighbors(id, gap, &mut found).unwrap();
            assert_eq!(found[..count], expected);
        }
    }
    stage.faults.clear();
}

#[test]
fn a_giant_walks_through_a_horde_and_over_nobody() {
    let mut stage = Stage::new("giant", Map::Open);
    block(at(10.0, -12.0), 30, 900).into_iter().for_each(|start| _ = stage.add(start, 0.35));
    let giant = stage.add_agent(Agent { radius: 8.0, ..Agent::at(Vec3::ZERO) });
    stage.order(Command::move_to(giant, at(50.0, 0.0), 0.5));
    assert!(stage.all_arrive(60.0));
    println!("giant: {}", stage.time());
}

#[test]
fn a_given_path_may_be_repeated_and_may_leave_the_map_at_any_rate() {
    for seed in seeds(40) {
        let (mut stage, random) = (
            Stage::new("given", cells(30, 20, |x, y| (x != 15 || y >= 17) && x != 27)),
            &mut igra::random::Random::new(seed),
        );
        let mut within = |low, high| at(random.range(low, high), random.range(1.0, 16.0));
        let id = stage.add_agent(Agent { max_speed: 3.0, ..Agent::at(within(1.0, 14.0)) });
        let points = [within(1.0, 14.0), within(17.0, 26.0), within(28.6, 29.4), within(1.0, 14.0)];
        let (points, end) =
            if seed % 4 == 0 { (&points[..3], AgentStatus::NO_PATH) } else { (&points[..], AgentStatus::ARRIVED) };
        stage.rate = [10.0, 20.0, 60.0][seed as usize % 3];
        stage.crowd.set_path(id, points, 0.1).unwrap();
        let ends = stage.run_until(60.0, |stage| {
            let has_ended = stage.status(id) == end;
            stage.crowd.set_path(id, points, 0.1).unwrap();
            has_ended
        });
        assert!(ends, "seed {seed}");
    }
}

#[test]
fn one_that_keeps_up_with_a_creeping_goal_arrives_once() {
    let mut stage = Stage::new("creeping", Map::Open);
    let id = stage.add(Vec3::ZERO, 0.5);
    for step in 0..100 {
        stage.order(Command::move_to(id, at(0.001 * step as f32, 0.0), 3.0));
        stage.step();
    }
    assert_eq!(stage.count(CrowdEventKind::ARRIVED), 1);
}

#[test]
fn one_whose_goal_is_held_walks_up_to_the_holder() {
    let mut stage = Stage::new("held", Map::Open);
    let (holder, id) = (stage.add(at(20.0, 0.0), 0.5), stage.add_agent(Agent::at(Vec3::ZERO)));
    stage.crowd.command(&[Command::hold(holder), Command::move_to(id, at(20.0, 0.0), 0.0)]).unwrap();
    stage.run(15.0);
    assert!(stage.position(id).distance(at(20.0, 0.0)) < 1.5 && stage.progress(id) == AgentProgress::TRAPPED);
}

#[test]
fn agents_whose_goals_overlap_come_to_rest_round_them() {
    for seed in seeds(12) {
        let (name, map) = grounds().into_iter().nth(seed as usize % 3).unwrap();
        let (mut stage, random) = (Stage::new(&format!("overlap-{seed}"), map), &mut Random::new(seed));
        let (count, spread, middle) = (random.between(2, 60) as usize, random.range(0.1, 3.0), at(30.0, 30.0));
        for start in block(at(10.0, 25.0), 8, count) {
            stage.send(start, 0.35, middle + at(random.range(-spread, spread), random.range(-spread, spread)), 0.0);
        }
        assert!(stage.all_arrive(40.0), "seed {seed} on {name}");
        stage.run(10.0);
        let before = positions(&stage.crowd);
        stage.run(2.0);
        for (id, place) in before {
            assert!(stage.position(id).distance(place) < 0.1, "seed {seed} on {name}: {id} still moves");
            assert!(
                place.distance(middle) < 1.5 * spread + 0.8 * (count as f32).sqrt(),
                "seed {seed}: {id} is far off"
            );
        }
    }
}

#[test]
fn agents_whose_goals_only_just_fit_each_get_their_own() {
    for seed in seeds(12) {
        let (name, map) = grounds().into_iter().nth(seed as usize % 3).unwrap();
        let (mut stage, random) = (Stage::new(&format!("tight-{seed}"), map), &mut Random::new(seed));
        let mut goals = block(at(30.0, 25.0), 5, 25);
        (1..goals.len()).for_each(|last| goals.swap(last, random.below(last as u32 + 1) as usize));
        for (start, &goal) in block(at(10.0, 25.0), 5, 25).into_iter().zip(&goals) {
            stage.send(start, 0.33, goal, 0.1);
        }
        let is_there = |stage: &mut Stage| (0..).zip(&goals).all(|(id, goal)| stage.position(id).distance(*goal) < 0.2);
        assert!(stage.run_until(60.0, is_there), "seed {seed} on {name}");
    }
}

#[test]
fn the_hardest_knock_leaves_an_agent_within_the_range_of_coordinates() {
    let mut stage = Stage::new("far-knock", Map::Open);
    let id = stage.add(Vec3::ZERO, 0.5);
    stage.order(Command::knock(id, at(1e7, -1e7)));
    stage.run(5.0);
    assert_eq!(stage.position(id), at(1e7, -1e7));
}
