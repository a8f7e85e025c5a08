//! Agents that move together.

use crate::goals::grounds;
use crate::stage::*;
use crate::*;
use igra::collision::Aabb;
use igra::random::Random;

/// How far the agent that is farthest from its place in a shape is, wherever the shape has got to.
fn misshapen(stage: &Stage, shape: &[Vec3]) -> f32 {
    let shifts: Vec<_> = (0..).zip(shape).map(|(id, place)| stage.position(id) - *place).collect();
    let mean = shifts.iter().sum::<Vec3>() / shifts.len() as f32;
    shifts.iter().map(|shift| shift.distance(mean)).fold(0.0, f32::max)
}

#[test]
fn a_block_that_moves_together_keeps_its_shape() {
    let shape: Vec<_> =
        (0..100).map(|index| at(5.0 + 1.2 * (index % 10) as f32, 20.0 + 1.2 * (index / 10) as f32)).collect();
    for rate in [10.0, 20.0, 144.0] {
        for (name, map) in grounds() {
            let mut stage = Stage::new(&format!("block-{name}"), map);
            stage.rate = rate;
            for &start in &shape {
                let id = stage.add_agent(Agent { max_speed: 8.0, acceleration: 40.0, ..Agent::at(start) });
                stage.order(Command::move_to(id, start + at(70.0, 7.0), 0.1));
            }
            let mut worst = 0.0f32;
            stage.run_until(12.0, |stage| {
                worst = worst.max(misshapen(stage, &shape));
                stage.count(CrowdEventKind::ARRIVED) == 100
            });
            assert!(worst < 0.1 && stage.time() < 9.11, "{name} at {rate}: {worst} off, in {}", stage.time());
        }
    }
}

#[test]
fn a_group_closes_up_at_a_gap_and_forms_again() {
    let shape: Vec<_> =
        (0..36).map(|index| at(5.0 + 1.5 * (index % 6) as f32, 20.0 + 1.5 * (index / 6) as f32)).collect();
    let rooms = [[0.0, 0.0, 29.5, 64.0], [29.5, 30.5, 32.5, 32.5], [32.5, 0.0, 120.0, 64.0]];
    for (name, map) in
        [("grid", cells(120, 64, |x, y| !(30..32).contains(&x) || (30..33).contains(&y))), ("mesh", floors(&rooms))]
    {
        let mut stage = Stage::new(&format!("group-{name}"), map);
        let agent = |(index, &start): (usize, &Vec3)| Agent { max_speed: 4.0 + (index % 3) as f32, ..Agent::at(start) };
        let (ids, mut options) = (
            shape.iter().enumerate().map(agent).map(|agent| stage.add_agent(agent)).collect::<Vec<_>>(),
            GroupOptions::default(),
        );
        options.distance = 0.1;
        stage.crowd.move_group(&ids, at(105.0, 25.0), &options).unwrap();
        assert!(stage.run_until(60.0, |stage| stage.position(0).x > 92.0));
        assert!(misshapen(&stage, &shape) < 1.5, "{name}: {} off on the way", misshapen(&stage, &shape));
        assert!(stage.all_arrive(10.0) && misshapen(&stage, &shape) < 0.4, "{name}");
        for (formation, size) in
            [(Formation::Line, at(0.0, 42.0)), (Formation::Box, at(6.0, 6.0)), (Formation::Column, at(42.0, 0.0))]
        {
            (options.formation, options.facing) = (formation, Vec3::X);
            stage.crowd.move_group(&ids, at(70.0, 32.0), &options).unwrap();
            assert!(stage.all_arrive(40.0), "{name}: {formation:?}");
            stage.run(5.0);
            let bounds = Aabb::from_points(ids.iter().map(|&id| stage.position(id)));
            assert!((bounds.max - bounds.min).distance(size) < 0.8, "{name}: {formation:?} is {bounds:?}");
        }
    }
}

#[test]
fn repeating_a_groups_order_changes_nothing() {
    for formation in [Formation::Present, Formation::Column] {
        let [once, always] = [false, true].map(|repeats| {
            let mut stage = Stage::new("repeated", cells(60, 40, |x, y| x != 30 || (30..33).contains(&y)));
            let ids: Vec<_> = (0..12)
                .map(|at| stage.add(crate::at(5.0 + 1.5 * (at % 4) as f32, 5.0 + 1.5 * (at / 4) as f32), 0.5))
                .collect();
            let mut options = GroupOptions::default();
            options.formation = formation;
            for step in 0..500 {
                if repeats || step == 0 {
                    stage.crowd.move_group(&ids, at(48.0, 12.0), &options).unwrap();
                }
                stage.step();
            }
            assert!(stage.all_arrive(0.1));
            (stage.crowd.save().unwrap(), stage.events.len())
        });
        assert!(once == always);
    }
}

#[test]
fn members_reach_slots_that_the_groups_route_does_not() {
    // A pillar hides a slot from the goal, a pillar stands on the goal, and a member starts beyond the wall.
    type IsOpen = fn(i32, i32) -> bool;
    let scenes: [(IsOpen, _, _, _); 3] = [
        (|x, y| x != 31 || !(14..16).contains(&y), [at(5.0, 15.0), at(11.0, 15.0), at(17.0, 15.0)], at(17.0, 0.0), 6.0),
        (
            |x, y| !(27..29).contains(&x) || !(14..16).contains(&y),
            [at(5.0, 10.0), at(5.0, 20.0), at(14.0, 15.0)],
            at(20.0, 0.0),
            6.0,
        ),
        (|x, y| x != 30 || y >= 36, [at(27.0, 5.0), at(29.0, 5.0), at(32.0, 5.0)], at(15.0, 0.0), 14.0),
    ];
    for (is_open, starts, shift, seconds) in scenes {
        let mut stage = Stage::new("slots", cells(60, 40, is_open));
        let ids = starts.map(|start| stage.add(start, 0.5));
        stage.crowd.move_group(&ids, starts.iter().sum::<Vec3>() / 3.0 + shift, &GroupOptions::default()).unwrap();
        assert!(stage.run_until(6.0, |stage| stage.status(2) == AgentStatus::ARRIVED) && stage.all_arrive(seconds));
        assert!(ids.iter().all(|&id| stage.position(id).distance(starts[id as usize] + shift) < 0.3));
        assert_eq!(stage.count(CrowdEventKind::NO_PATH), 0);
    }
}

#[test]
fn a_rooted_member_says_so_and_holds_nobody_back() {
    let mut stage = Stage::new("rooted", Map::Open);
    let ids = [stage.add(Vec3::ZERO, 0.5), stage.add_agent(Agent { max_speed: 0.0, ..Agent::at(at(0.0, 3.0)) })];
    stage.crowd.move_group(&ids, at(40.0, 1.5), &GroupOptions::default()).unwrap();
    stage.run(5.5);
    assert_eq!(ids.map(|id| stage.status(id)), [AgentStatus::ARRIVED, AgentStatus::STUCK]);
}

#[test]
fn groups_arrive_wherever_their_slots_fall() {
    let mut faults = Vec::new();
    for seed in seeds(40) {
        let random = &mut Random::new(seed);
        // A block in each plot but the first, with streets between.
        let blocks: Vec<_> = (1..12)
            .map(|plot| {
                let size = IVec2::new(random.between(1, 8) as i32, random.between(1, 8) as i32);
                (IVec2::new(plot % 4, plot / 4) * 10 + 10 - size, size)
            })
            .collect();
        let is_open = |x: i32, y: i32| {
            blocks
                .iter()
                .all(|&(low, size)| !(low.x..low.x + size.x).contains(&x) || !(low.y..low.y + size.y).contains(&y))
        };
        let open: Vec<_> = (0..40 * 30).map(|at| (at % 40, at / 40)).filter(|&(x, y)| is_open(x, y)).collect();
        let tiles: Vec<_> = open.iter().map(|&(x, y)| [x, y, x + 1, y + 1].map(|edge| edge as f32)).collect();
        let map = if seed % 2 == 0 { cells(40, 30, is_open) } else { floors(&tiles) };
        let mut stage = Stage::new(&format!("slots-{seed}"), map);
        stage.rate = [10.0, 30.0, 60.0][random.below(3) as usize];
        let place = |index: u32| at(1.0 + 1.4 * (index % 6) as f32, 1.0 + 1.4 * (index / 6) as f32);
        let ids: Vec<_> =
            (0..random.between(3, 30)).map(|index| stage.add(place(index), random.range(0.3, 0.5))).collect();
        let (mut options, (x, y)) = (GroupOptions::default(), open[random.below(open.len() as u32) as usize]);
        options.formation =
            [Formation::Present, Formation::Line, Formation::Column, Formation::Box][random.below(4) as usize];
        stage.crowd.move_group(&ids, at(x as f32 + 0.5, y as f32 + 0.5), &options).unwrap();
        if !stage.all_arrive(90.0) {
            let left = ids.iter().filter(|&&id| stage.status(id) != AgentStatus::ARRIVED);
            faults.push(format!("seed {seed}: {:?}", left.map(|&id| (id, stage.status(id).0)).collect::<Vec<_>>()));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
