use super::{Digest, Part, scatter};
use crate::Result;
use crate::path::*;
use crate::random::Random;
use glam::IVec2;

pub const PARTS: &[Part] = &[
    Part { name: "grid paths", expected: 0x611d_7e4a_d083_cee7, run: grids },
    Part { name: "graph paths", expected: 0xd558_7088_32fa_2aa8, run: graphs },
];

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

fn graphs(digest: &mut Digest) -> Result {
    const NODES: u32 = 100;
    let random = &mut Random::new(5);
    let positions = scatter(random, NODES as usize, 10.0);
    let edges = [(); 400].map(|()| {
        let (from, to) = (random.below(NODES), random.below(NODES));
        Edge { from, to, weight: positions[from as usize].distance(positions[to as usize]) * random.range(1.0, 2.0) }
    });
    let mut graph = Graph::new(NODES, &edges, &GraphOptions { directed: true, ..GraphOptions::default() })?;
    graph.set_positions(&positions)?;
    let requests = [(); 20].map(|()| GraphRequest { start: random.below(NODES), goal: random.below(NODES) });
    let (mut paths, mut nodes, mut walker) = ([Path::default(); 20], [0; 300], GraphWalker::default());
    for algorithm in [Algorithm::AStar, Algorithm::BreadthFirst, Algorithm::BellmanFord] {
        let options = GraphSearchOptions { algorithm, ..GraphSearchOptions::default() };
        graph.find_paths(&requests, &options, &mut paths, &mut nodes)?;
        digest.add(&paths);
        digest.add(&nodes);
        graph.set_weights(&[random.below(400)], &[f32::INFINITY])?;
        digest.add(&[walker.plan(&graph, random.below(NODES), 0, 0)?]);
        digest.add(walker.nodes());
    }
    digest.add(AllPairs::new(&graph)?.costs());
    Ok(())
}
