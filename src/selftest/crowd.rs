use super::{Digest, Part};
use crate::Result;
use crate::crowd::*;
use crate::navmesh::{NavMesh, NavMeshOptions, NavMeshSource};
use crate::path::{FlowField, Grid, GridOptions, PathOptions};
use crate::random::Random;
use glam::{IVec2, Vec3};

pub const PARTS: &[Part] = &[Part { name: "crowd", expected: 0xdce2_507b_a085_910a, run }];

fn run(digest: &mut Digest) -> Result {
    let random = &mut Random::new(7);
    let terrain: Vec<u8> = (0..32 * 32).map(|at| u8::from(at % 13 != 0)).collect();
    let (grid, mut field) = (Grid::new(32, 32, &terrain, &GridOptions::default())?, FlowField::default());
    field.build(&grid, &[IVec2::splat(16)], &PathOptions::default())?;
    let corners =
        [(0.0, 0.0), (32.0, 0.0), (0.0, 32.0), (32.0, 32.0), (16.0, 20.0)].map(|(x, z)| Vec3::new(x, 0.1 * x, z));
    let mesh =
        NavMesh::new(&NavMeshSource::new(&corners, &[[0, 2, 4], [0, 4, 1], [1, 4, 3]]), &NavMeshOptions::default())?;
    let mut point = || Vec3::new(random.range(0.0, 32.0), 0.0, random.range(0.0, 32.0));
    let on_grid = Ground::Grid(&grid, &[&field]);
    for (avoidance, ground, count) in [
        (Avoidance::Orca, on_grid, 800),
        (Avoidance::Separation, on_grid, 400),
        (Avoidance::Orca, Ground::Mesh(&mesh), 200),
    ] {
        let mut crowd = Crowd::new(&CrowdOptions { avoidance, max_nodes: 500, ..CrowdOptions::default() })?;
        for id in 0..count {
            let radius = if id % 50 == 7 { 0.9 } else { 0.3 };
            crowd.add(&[Agent { radius, priority: id % 2, ..Agent::at(point()) }], &mut [0])?;
            let others = [Command::knock(id, point()), Command::chase(id, id / 2, 0.2), Command::hold(id)];
            let orders = [Command::move_to(id, point(), 0.5), Command::follow(id, 0, 1.0), others[id as usize / 3 % 3]];
            crowd.command(&[orders[id as usize % 3]])?;
        }
        crowd.set_traits(&[0, 2], &[AgentTraits { mass: 9.0, turn_rate: 2.0, ..AgentTraits::default() }; 2])?;
        crowd.move_group(
            &[3, 6, 9, 12],
            point(),
            &GroupOptions { formation: Formation::Box, ..GroupOptions::default() },
        )?;
        (0..6).try_for_each(|_| crowd.step(0.1, ground))?;
        digest.add(&crowd.save()?);
    }
    Ok(())
}
