//! Agents of any speed, acceleration and size take their turns and stop at their goals, at any time step.

use crate::*;
use igra::maze::{GeometryOptions, Maze, MazeKind, MazeOptions};
use igra::navmesh::{NavMesh, NavMeshOptions, NavMeshSource};
use igra::random::Random;

fn floor_of(level: &Maze) -> NavMesh {
    let mesh = level.mesh(&GeometryOptions::default()).unwrap();
    let source = NavMeshSource::new(&mesh.positions, mesh.indices[..mesh.floor_index_count].as_chunks().0);
    NavMesh::new(&source, &NavMeshOptions::default()).unwrap()
}

/// The seconds that it takes to arrive, if fewer than the limit, and where it then comes to rest.
fn walk(agent: Agent, order: Command, ground: Ground, step: f32, limit: f32) -> Option<(f32, Vec3)> {
    let mut crowd = Crowd::default();
    crowd.add(&[agent], &mut [0]).unwrap();
    crowd.command(&[order]).unwrap();
    let mut state = || crowd.step(step, ground).and_then(|()| crowd.state(0)).unwrap();
    let steps = (1..(limit / step) as u32).find(|_| state().status == AgentStatus::ARRIVED)?;
    let rest = std::iter::repeat_with(state).find(|state| state.velocity == Vec3::ZERO)?;
    Some((steps as f32 * step, rest.position))
}

#[test]
fn any_agent_crosses_any_level_in_good_time() {
    let mut faults = Vec::new();
    for seed in 0..300 {
        let mut random = Random::new(seed);
        let mut between = |low: f32, high: f32| low * libm::powf(high / low, random.unit());
        let (max_speed, acceleration, radius, step) = match seed {
            0..12 => (6.0, 10.0, 0.2, 1.0 / 60.0),
            _ => (between(1.0, 30.0), between(1.0, 300.0), between(0.05, 0.48), between(1.0 / 144.0, 0.1)),
        };
        let kind = [MazeKind::Dungeon, MazeKind::Winding, MazeKind::Caves][seed as usize % 3];
        let size = if kind == MazeKind::Winding { 15 } else { 40 };
        let level = Maze::generate(seed, size, size, &MazeOptions::of(kind)).unwrap();
        let (grid, route) = (level.path_grid(&GridOptions::default()).unwrap(), level.route().unwrap());
        let (field, mesh) = (field_to(&grid, &[route.exit]), floor_of(&level));
        let (start, goal) = (grid.position_of(route.entrance), grid.position_of(route.exit));
        let agent = Agent { max_speed, acceleration, radius, ..Agent::at(start) };
        // The time to cover the way at top speed, and besides to start and stop, and lose a step, at every cell.
        let limit = (route.length + 2) as f32 * (1.0 / max_speed + (1.0 / acceleration).sqrt() + step) * 1.2;
        let ways = [
            ("path", Command::move_to(0, goal, 0.1), Ground::Grid(&grid, &[])),
            ("field", Command::follow(0, 0, 0.0), Ground::Grid(&grid, &[&field])),
            ("mesh", Command::move_to(0, goal, 0.1), Ground::Mesh(&mesh)),
            ("open", Command::move_to(0, goal, 0.1), Ground::Open),
        ];
        for (way, order, ground) in ways {
            let outcome = walk(agent, order, ground, step, limit);
            if outcome.is_none_or(|(_, rest)| rest.distance(goal) > if way == "field" { 0.75 } else { 0.3 }) {
                let (late, traits) = (walk(agent, order, ground, step, 9.0 * limit), [max_speed, acceleration, radius]);
                faults.push(format!("{seed} {way} {traits:.2?} at {step:.3}: {late:.2?} for {goal} in {limit:.1}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn nobody_slows_without_need() {
    let grid = grid_of(80, 60, |_, _| true);
    let (field, start, goal) = (field_to(&grid, &[IVec2::new(70, 40)]), at(5.5, 15.5), at(70.5, 40.5));
    let agent = Agent { max_speed: 6.0, acceleration: 10.0, ..agent(start) };
    for order in [Command::move_to(0, goal, 0.1), Command::follow(0, 0, 0.0)] {
        let limit = (40.0 + 25.0 * 2f32.sqrt()) / 6.0 + 1.5;
        assert!(walk(agent, order, Ground::Grid(&grid, &[&field]), STEP, limit).is_some());
    }
}
