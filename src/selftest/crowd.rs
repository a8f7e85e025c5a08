use super::{Digest, Part};
use crate::Result;
use crate::crowd::*;
use crate::path::{FlowField, Grid, GridOptions, PathOptions};
use crate::random::Random;
use glam::{IVec2, Vec3};

pub const PARTS: &[Part] = &[Part { name: "crowd", expected: 0x02e0_1f61_35df_7145, run }];

fn run(digest: &mut Digest) -> Result {
    let random = &mut Random::new(7);
    let terrain: Vec<u8> = (0..32 * 32).map(|at| u8::from(at % 13 != 0)).collect();
    let (grid, mut field) = (Grid::new(32, 32, &terrain, &GridOptions::default())?, FlowField::default());
    field.build(&grid, &[IVec2::splat(16)], &PathOptions::default())?;
    let mut point = || Vec3::new(random.range(0.0, 32.0), 0.0, random.range(0.0, 32.0));
    for avoidance in [Avoidance::Orca, Avoidance::Separation] {
        let mut crowd = Crowd::new(&CrowdOptions { avoidance, max_nodes: 500, ..CrowdOptions::default() })?;
        for id in 0..800 {
            crowd.add(&[Agent { radius: 0.3, priority: id % 2, ..Agent::at(point()) }], &mut [0])?;
            let orders = [Command::move_to(id, point(), 0.5), Command::follow(id, 0, 1.0), Command::knock(id, point())];
            crowd.command(&[orders[id as usize % 3]])?;
        }
        (0..6).try_for_each(|_| crowd.step(0.1, Ground::Grid(&grid, &[&field])))?;
        digest.add(&crowd.save()?);
    }
    Ok(())
}
