use super::{Digest, Part};
use crate::Result;
use crate::batch::memory::boxed_with;
use crate::crowd::*;
use crate::navmesh::{NavMesh, NavMeshOptions, NavMeshSource};
use crate::path::{FlowField, Grid, GridOptions, PathOptions};
use crate::random::Random;
use glam::{IVec2, Vec3};

pub const PARTS: &[Part] = &[Part { name: "crowd", expected: 0xac45_3d83_da3f_1152, run }];

/// A step takes most of the stack, so all else is boxed, and made in frames that are gone by then.
fn run(digest: &mut Digest) -> Result {
    let (random, (grid, field, mesh)) = (&mut Random::new(7), grounds()?);
    let on_grid = Ground::Grid(&grid, &[&field]);
    for (avoidance, ground, count) in [
        (Avoidance::Orca, on_grid, 800),
        (Avoidance::Separation, on_grid, 400),
        (Avoidance::Orca, Ground::Mesh(&mesh), 200),
    ] {
        let mut crowd = crowd_of(avoidance, count, random)?;
        (0..6).try_for_each(|_| crowd.step(0.1, ground))?;
        add_save(digest, &crowd)?;
    }
    let (mut crowd, grid) = crossed_pair()?;
    (0..25).try_for_each(|_| crowd.step(0.1, Ground::Grid(&grid, &[])))?;
    add_save(digest, &crowd)
}

/// Two who must change places in a passage with a bay.
#[inline(never)]
fn crossed_pair() -> Result<(Box<Crowd>, Box<Grid>)> {
    let (mut crowd, ends) = (boxed_with(|| Ok(Crowd::default()))?, [3.5, 5.5].map(|x| Vec3::new(x, 0.0, 0.5)));
    crowd.add(&ends.map(|end| Agent { radius: 0.4, ..Agent::at(end) }), &mut [0; 2])?;
    crowd.command(&[Command::move_to(0, ends[1], 0.1), Command::move_to(1, ends[0], 0.1)])?;
    Ok((crowd, boxed_with(|| Grid::new(6, 2, &[1, 1, 1, 1, 1, 1, 0, 1, 0, 0, 0, 0], &GridOptions::default()))?))
}

#[inline(never)]
fn grounds() -> Result<(Box<Grid>, Box<FlowField>, Box<NavMesh>)> {
    let terrain: Vec<u8> = (0..32 * 32).map(|at| u8::from(at % 13 != 0)).collect();
    let grid = boxed_with(|| Grid::new(32, 32, &terrain, &GridOptions::default()))?;
    let mut field = boxed_with(|| Ok(FlowField::default()))?;
    field.build(&grid, &[IVec2::splat(16)], &PathOptions::default())?;
    let corners =
        [(0.0, 0.0), (32.0, 0.0), (0.0, 32.0), (32.0, 32.0), (16.0, 20.0)].map(|(x, z)| Vec3::new(x, 0.1 * x, z));
    let source = NavMeshSource::new(&corners, &[[0, 2, 4], [0, 4, 1], [1, 4, 3]]);
    Ok((grid, field, boxed_with(|| NavMesh::new(&source, &NavMeshOptions::default()))?))
}

#[inline(never)]
fn crowd_of(avoidance: Avoidance, count: u32, random: &mut Random) -> Result<Box<Crowd>> {
    let mut point = || Vec3::new(random.range(0.0, 32.0), 0.0, random.range(0.0, 32.0));
    let mut crowd = boxed_with(|| Crowd::new(&CrowdOptions { avoidance, max_nodes: 500, ..CrowdOptions::default() }))?;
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
    Ok(crowd)
}

#[inline(never)]
fn add_save(digest: &mut Digest, crowd: &Crowd) -> Result {
    digest.add(&crowd.save()?);
    Ok(())
}
