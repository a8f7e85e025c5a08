//! Commands, events, snapshots and bad input.

use crate::*;
use igra::navmesh::{NavLink, NavMesh, NavMeshOptions, NavMeshSource};

fn events_over(crowd: &mut Crowd, ground: Ground, steps: usize) -> Vec<CrowdEventKind> {
    let mut kinds = Vec::new();
    for _ in 0..steps {
        crowd.step(STEP, ground).unwrap();
        kinds.extend(crowd.events().iter().map(|event| event.kind));
    }
    kinds
}

fn position(crowd: &Crowd, id: u32) -> Vec3 {
    crowd.state(id).unwrap().position
}

#[test]
fn a_pile_separates_and_leaves_the_wall_that_it_starts_in() {
    let grid = grid_of(30, 30, |x, y| !(14..17).contains(&x) || !(14..17).contains(&y));
    for avoidance in [Avoidance::Orca, Avoidance::Separation] {
        let mut crowd = crowd_of(&options(|o| o.avoidance = avoidance), &[at(15.5, 15.5); 60], Command::stop);
        events_over(&mut crowd, Ground::Grid(&grid, &[]), 70);
        assert_eq!(overlapping(&positions(&crowd)), [], "{avoidance:?}");
        positions(&crowd).iter().for_each(|&(_, position)| assert_clear_of_walls(&grid, position));
    }
}

#[test]
fn a_pile_spreads_in_two_seconds_and_then_stands_still() {
    for avoidance in [Avoidance::Orca, Avoidance::Separation] {
        for rate in [10, 30, 144] {
            let mut crowd = crowd_of(&options(|o| o.avoidance = avoidance), &[Vec3::ZERO; 60], Command::stop);
            let mut after = |seconds| {
                (0..seconds * rate).for_each(|_| crowd.step(1.0 / rate as f32, Ground::Open).unwrap());
                positions(&crowd)
            };
            assert_eq!(overlapping(&after(2)), [], "{avoidance:?} at {rate}");
            let settled = after(3);
            assert!(after(1) == settled, "{avoidance:?} jitters at {rate}");
            assert!(settled.iter().all(|(_, position)| position.length() < 5.0));
        }
    }
}

#[test]
fn an_agent_that_is_held_back_in_each_step_keeps_its_speed_and_its_way() {
    let grid = grid_of(12, 12, |x, y| x != 6 || y > 8);
    let (ground, goal) = (Ground::Grid(&grid, &[]), at(10.5, 1.5));
    let mut crowd = crowd_of(&CrowdOptions::default(), &[at(1.5, 1.5)], |id| Command::move_to(id, goal, 0.2));
    let mut kinds = Vec::new();
    for step in 0..900 {
        let before = position(&crowd, 0);
        kinds.extend(events_over(&mut crowd, ground, 1));
        let state = crowd.state(0).unwrap();
        assert_clear_of_walls(&grid, state.position);
        assert!(step != 30 || state.velocity.length() > 0.99 * crowd.settings(0).unwrap().max_speed);
        crowd.command(&[Command::reposition(0, before.midpoint(state.position))]).unwrap();
        assert_eq!(position(&crowd, 0), before.midpoint(state.position));
    }
    assert_eq!(kinds, [CrowdEventKind::ARRIVED]);
    assert!(position(&crowd, 0).distance(goal) < 0.3);
}

#[test]
fn an_agent_whose_body_the_game_stops_says_so_and_carries_on_when_freed() {
    for (case, rate) in [10, 30, 60, 144].into_iter().cycle().take(24).enumerate() {
        let (steps_per_reposition, origin) = (1 + case / 4 % 3, at([0.0, 3000.0][case / 12], 0.0));
        let way = igra::glam::Quat::from_rotation_y(case as f32) * Vec3::X;
        let options = CrowdOptions::default();
        let mut crowd = crowd_of(&options, &[origin], |id| Command::move_to(id, origin + way * 20.0, 0.2));
        let mut events = Vec::new();
        for step in 0..30 * rate {
            crowd.step(1.0 / rate as f32, Ground::Open).unwrap();
            let (now, seconds) = (position(&crowd, 0), step as f32 / rate as f32);
            events.extend(crowd.events().iter().map(|event| (event.kind, seconds)));
            // A wall of the game's own stands 3 along the way, for 8 seconds.
            let through = if seconds < 8.0 { ((now - origin).dot(way) - 3.0).max(0.0) } else { 0.0 };
            if step % steps_per_reposition == 0 {
                crowd.command(&[Command::reposition(0, now - way * through)]).unwrap();
            }
        }
        let (first, last) = (events[0], events[events.len() - 1]);
        assert!(first.0 == CrowdEventKind::STUCK && first.1 > options.stuck_time, "case {case}: {events:?}");
        assert!(first.1 < options.stuck_time + 2.5, "case {case}: {events:?}");
        assert!(last.0 == CrowdEventKind::ARRIVED && last.1 < 16.0, "case {case}: {events:?}");
    }
}

#[test]
fn a_body_that_is_pinned_at_a_corner_stays_stuck_though_it_jitters() {
    let grid = grid_of(12, 12, |x, y| x != 6 || y > 8);
    for (seed, rate) in (0..48).zip([10, 30, 60, 144].into_iter().cycle()) {
        let (random, jitter) = (&mut igra::random::Random::new(seed), [0.0, 0.001, 0.01][seed as usize % 3]);
        let (options, mut pin) = (CrowdOptions::default(), at(random.range(3.0, 5.4), random.range(6.5, 9.5)));
        let mut crowd = crowd_of(&options, &[pin], |id| Command::move_to(id, at(8.5, 1.5), 0.2));
        let mut events = Vec::new();
        for step in 0..20 * rate {
            crowd.step(1.0 / rate as f32, Ground::Grid(&grid, &[])).unwrap();
            events.extend(crowd.events().iter().map(|event| (event.kind, step as f32 / rate as f32)));
            pin = if step < rate { position(&crowd, 0) } else { pin };
            crowd.command(&[Command::reposition(0, pin + random.direction().with_y(0.0) * jitter)]).unwrap();
        }
        let is_once = matches!(events[..], [(CrowdEventKind::STUCK, time)] if time < options.stuck_time + 1.5);
        assert!(is_once, "seed {seed}: {events:?}");
    }
}

#[test]
fn odd_time_steps_have_their_stated_results() {
    let mut crowd = crowd_of(&CrowdOptions::default(), &[Vec3::ZERO], |id| Command::set_velocity(id, Vec3::X));
    crowd.step(0.0, Ground::Open).unwrap();
    for bad in [-1.0, f32::NAN] {
        assert!(crowd.step(bad, Ground::Open).unwrap_err().to_string().contains("`seconds`"));
    }
    assert_eq!(position(&crowd, 0), Vec3::ZERO);
    crowd.step(f32::INFINITY, Ground::Open).unwrap();
    assert_eq!(position(&crowd, 0), at(0.1, 0.0));
}

#[test]
fn a_bad_item_is_named_and_changes_nothing() {
    let mut crowd = crowd_of(&CrowdOptions::default(), &[Vec3::ZERO], Command::stop);
    let before = crowd.save().unwrap();
    for bad in [Command::pause(1), Command::knock(0, Vec3::NAN), Command::follow(0, 0, -1.0)] {
        assert!(crowd.command(&[Command::remove(0), bad]).unwrap_err().to_string().contains("`commands[1]`"));
    }
    let error = crowd.add(&[agent(Vec3::X), Agent { radius: 0.0, ..agent(Vec3::X) }], &mut [0; 2]).unwrap_err();
    assert!(error.to_string().contains("`agents[1]` has a radius"));
    assert_eq!(crowd.save().unwrap(), before);
}

#[test]
fn knocks_slide_as_far_as_braking_allows_and_never_into_walls() {
    let mut crowd = crowd_of(&CrowdOptions::default(), &[at(2.5, 2.5)], |id| Command::knock(id, at(10.0, 0.0)));
    let grid = grid_of(20, 5, |x, _| x != 10);
    events_over(&mut crowd, Ground::Grid(&grid, &[]), 40);
    assert!((position(&crowd, 0).x - 2.5 - 10.0 * 10.0 / (2.0 * 20.0)).abs() < 0.3);
    crowd.command(&[Command::knock(0, at(5000.0, 0.0))]).unwrap();
    events_over(&mut crowd, Ground::Grid(&grid, &[]), 40);
    assert!((position(&crowd, 0).x - 9.7).abs() < 0.01);
}

#[test]
fn a_paused_agent_blocks_a_passage_unless_it_is_on_a_layer_that_is_not_avoided() {
    let grid = grid_of(12, 1, |_, _| true);
    let ground = Ground::Grid(&grid, &[]);
    let mut crowd = crowd_of(&CrowdOptions::default(), &[at(0.5, 0.5), at(5.5, 0.5)], |id| {
        Command::move_to(id, at(11.5, 0.5), 0.1)
    });
    crowd.command(&[Command::pause(1)]).unwrap();
    assert_eq!(events_over(&mut crowd, ground, 200), [CrowdEventKind::STUCK]);
    crowd.set(&[0], &[Agent { avoids: 2, ..agent(Vec3::ZERO) }]).unwrap();
    assert_eq!(events_over(&mut crowd, ground, 200), [CrowdEventKind::ARRIVED]);
    assert_eq!(position(&crowd, 1), at(5.5, 0.5));
    crowd.command(&[Command::remove(0), Command::resume(1), Command::teleport(1, at(10.5, 0.5))]).unwrap();
    assert_eq!(events_over(&mut crowd, ground, 20), [CrowdEventKind::ARRIVED]);
}

#[test]
fn the_lower_priority_swerves_more() {
    let starts = [at(-5.0, 0.0), at(5.0, 0.0)];
    let mut crowd = crowd_of(&CrowdOptions::default(), &starts, |id| Command::move_to(id, -starts[id as usize], 0.1));
    crowd.set(&[1], &[Agent { priority: 1, ..agent(Vec3::ZERO) }]).unwrap();
    let mut swerves = [0.0; 2];
    for _ in 0..100 {
        crowd.step(STEP, Ground::Open).unwrap();
        (0..2).for_each(|id| swerves[id] += position(&crowd, id as u32).z.abs());
    }
    assert!(swerves[0] > 2.0 * swerves[1], "{swerves:?}");
}

#[test]
fn an_agent_replans_when_a_door_opens() {
    let mut grid = grid_of(20, 20, |x, _| x != 10);
    let mut crowd = crowd_of(&CrowdOptions::default(), &[at(2.5, 2.5)], |id| Command::move_to(id, at(17.5, 2.5), 0.1));
    assert_eq!(events_over(&mut crowd, Ground::Grid(&grid, &[]), 200), [CrowdEventKind::NO_PATH]);
    grid.set_cells(&[IVec2::new(10, 18)], &[1]).unwrap();
    assert_eq!(events_over(&mut crowd, Ground::Grid(&grid, &[]), 400), [CrowdEventKind::ARRIVED]);
    assert!(position(&crowd, 0).distance(at(17.5, 2.5)) < 0.2);
}

#[test]
fn an_agent_crosses_a_link() {
    let corners = [0.0, 10.0].map(|x| [at(x, 0.0), at(x + 6.0, 0.0), at(x, 6.0)]);
    let links = [NavLink { from: at(3.0, 1.0), to: at(11.0, 1.0), area: 0, two_way: 0 }];
    let mut source = NavMeshSource::new(corners.as_flattened(), &[[0, 1, 2], [3, 4, 5]]);
    source.links = &links;
    let mesh = NavMesh::new(&source, &NavMeshOptions::default()).unwrap();
    let mut crowd = crowd_of(&CrowdOptions::default(), &[at(1.0, 1.0)], |id| Command::move_to(id, at(11.0, 4.0), 0.1));
    assert_eq!(events_over(&mut crowd, Ground::Mesh(&mesh), 200), [CrowdEventKind::LINK, CrowdEventKind::ARRIVED]);
    for (x, event) in [(8.5, CrowdEventKind::NO_PATH), (9.6, CrowdEventKind::ARRIVED)] {
        crowd.command(&[Command::move_to(0, at(x, 1.0), 0.1)]).unwrap();
        assert_eq!(events_over(&mut crowd, Ground::Mesh(&mesh), 100), [event], "a goal beside the mesh");
    }
}

#[test]
fn snapshots_taken_in_the_middle_of_searches_replay() {
    let make = || grid_of(40, 40, |x, y| x < 8 || (x * 7 + y * 13) % 11 != 0);
    let (grid, twin) = (make(), make());
    let starts = block(at(0.5, 0.5), 8, 24);
    let mut crowd =
        crowd_of(&options(|o| o.max_nodes = 25), &starts, |id| Command::move_to(id, at(38.5, 14.5 + id as f32), 1.0));
    let mut copy = Crowd::default();
    for round in 0..6 {
        copy.copy_from(&crowd).unwrap();
        let mut loaded = Crowd::load(&crowd.save().unwrap()).unwrap();
        events_over(&mut crowd, Ground::Grid(&grid, &[]), 17);
        assert!(round > 0 || crowd.state(23).unwrap().status == AgentStatus::PLANNING);
        for other in [&mut copy, &mut loaded] {
            events_over(other, Ground::Grid(&twin, &[]), 17);
            assert!(other.save().unwrap() == crowd.save().unwrap());
        }
    }
    assert!(position(&crowd, 0).distance(starts[0]) > 1.0);
}

#[test]
fn a_wall_built_across_the_way_is_walked_round() {
    let mut grid = grid_of(20, 20, |_, _| true);
    let mut field = field_to(&grid, &[IVec2::new(17, 2)]);
    let orders = [Command::move_to(0, at(17.5, 5.5), 0.1), Command::follow(1, 0, 0.0)];
    let mut crowd = crowd_of(&CrowdOptions::default(), &[at(2.5, 5.5), at(2.5, 2.5)], |id| orders[id as usize]);
    assert_eq!(events_over(&mut crowd, Ground::Grid(&grid, &[&field]), 30), []);
    grid.set_cells(&(0..17).map(|y| IVec2::new(10, y)).collect::<Vec<_>>(), &[0; 17]).unwrap();
    field.build(&grid, &[IVec2::new(17, 2)], &PathOptions::default()).unwrap();
    assert_eq!(events_over(&mut crowd, Ground::Grid(&grid, &[&field]), 300), [CrowdEventKind::ARRIVED; 2]);
}

#[test]
fn chasers_keep_up_with_a_goal_that_moves_every_step_on_a_small_budget() {
    let grid = grid_of(40, 40, |x, y| x % 10 != 9 || y % 20 > 15);
    let mut crowd = crowd_of(&options(|o| o.max_nodes = 200), &block(at(1.0, 1.0), 5, 10), Command::stop);
    let mut quarry = Vec3::ZERO;
    for step in 0..700 {
        quarry = at(35.5, 2.0 + 0.05 * step as f32);
        crowd.command(&(0..10).map(|id| Command::move_to(id, quarry, 1.0)).collect::<Vec<_>>()).unwrap();
        crowd.step(STEP, Ground::Grid(&grid, &[])).unwrap();
    }
    positions(&crowd).iter().for_each(|&(_, position)| assert!(position.distance(quarry) < 4.0, "{position}"));
}

#[test]
fn a_wide_agent_passes_a_narrow_door_by_for_a_wide_one() {
    let grid = grid_of(30, 30, |x, y| x != 15 || y == 4 || (20..23).contains(&y));
    let mut crowd = crowd_of(&CrowdOptions::default(), &[at(4.5, 4.5)], |id| Command::move_to(id, at(25.5, 4.5), 0.2));
    crowd.set(&[0], &[Agent { radius: 1.2, ..agent(Vec3::ZERO) }]).unwrap();
    assert_eq!(events_over(&mut crowd, Ground::Grid(&grid, &[]), 500), [CrowdEventKind::ARRIVED]);
}
