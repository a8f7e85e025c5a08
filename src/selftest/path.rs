use super::{Digest, Part, scatter};
use crate::Result;
use crate::path::*;
use crate::random::Random;
use glam::IVec2;

pub const PARTS: &[Part] = &[Part { name: "grid paths", expected: 0x611d_7e4a_d083_cee7, run: grids }];

fn grids(digest: &mut Digest) -> Result {
    const SIDE: u32 = 48;
    let random = &mut Random::new(4);
    let cell = |random: &mut Random| IVec2::new(random.below(SIDE) as i32, random.below(SIDE) as i32);
    let mut costs = TerrainCosts::default();
    costs.set(3, 0.7)?;
    for (neighbors, kinds) in [(Neighbors::Eight, 1), (Neighbors::Eight, 3), (Neighbors::Hex, 3)] {
        let ground = |_| if random.below(6) == 0 { 0 } else { random.between(1, kinds) as u8 };
        let terrain: Vec<u8> = (0..SIDE * SIDE).map(ground).collect();
        let mut grid = Grid::new(SIDE, SIDE, &terrain, &GridOptions { neighbors, ..GridOptions::default() })?;
        grid.fill(cell(random), 9, 2, 0)?;
        let requests = [(); 44].map(|()| PathRequest { start: cell(random), goal: cell(random) });
        let (mut paths, mut cells) = ([Path::default(); 44], vec![IVec2::ZERO; 4096]);
        let shape = if kinds == 1 { PathShape::Cells } else { PathShape::Smooth };
        let options = PathOptions { costs: &costs, snap_radius: 2, partial: true, shape, ..PathOptions::default() };
        grid.find_paths(&requests, &options, &mut paths, &mut cells)?;
        digest.add(&paths);
        digest.add(&cells);

        let (mut field, mut samples) = (FlowField::default(), [FlowSample::default(); 200]);
        field.build(&grid, &[cell(random), cell(random)], &options)?;
        field.sample_all(&scatter(random, samples.len(), SIDE as f32), &mut samples)?;
        digest.add(&samples);
    }
    Ok(())
}
