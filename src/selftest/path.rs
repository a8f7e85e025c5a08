use super::{Digest, Part, scatter};
use crate::Result;
use crate::batch::memory::filled;
use crate::collision::{Aabb, Collider, Shape, World};
use crate::path::*;
use crate::random::Random;
use glam::{IVec2, Vec3};

pub const PARTS: &[Part] = &[
    Part { name: "grid paths", expected: 0xf317_f437_7dc2_d5bd, run: grids },
    Part { name: "sight and tactics", expected: 0x864d_5b53_8597_6404, run: tactics },
    Part { name: "graph paths", expected: 0xd558_7088_32fa_2aa8, run: graphs },
    Part { name: "paths in a world", expected: 0xe32c_dbfe_1162_58dc, run: worlds },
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
        let (mut paths, mut cells) = ([Path::default(); 44], filled(IVec2::ZERO, 4096)?);
        let shape = if kinds == 1 { PathShape::Cells } else { PathShape::Smooth };
        let options = PathOptions { costs: &costs, snap_radius: 2, partial: true, shape, ..PathOptions::default() };
        grid.find_paths(&requests, &options, &mut paths, &mut cells)?;
        digest.add(&paths);
        digest.add(&cells);

        let (mut field, mut samples) = (FlowField::default(), [FlowSample::default(); 200]);
        field.build(&grid, &[cell(random), cell(random)], &options)?;
        field.sample_all(&scatter(random, samples.len(), SIDE as f32)?, &mut samples)?;
        digest.add(&samples);
    }
    Ok(())
}

fn tactics(digest: &mut Digest) -> Result {
    const SIDE: u32 = 24;
    let random = &mut Random::new(7);
    let cell = |random: &mut Random| IVec2::new(random.below(SIDE) as i32, random.below(SIDE) as i32);
    for neighbors in [Neighbors::Eight, Neighbors::Hex] {
        let terrain: Vec<u8> = (0..SIDE * SIDE).map(|_| random.below(12).min(2) as u8).collect();
        let mut grid = Grid::new(SIDE, SIDE, &terrain, &GridOptions { neighbors, ..GridOptions::default() })?;
        grid.set_heights(&terrain.iter().map(|_| random.range(0.0, 1.3)).collect::<Vec<_>>())?;
        let rules = [1, 1, 2, 4].map(|effects| CellRule { cell: cell(random), effects });
        let options = PathOptions { snap_radius: 2, max_climb: 0.7, max_drop: 1.0, ..PathOptions::default() };
        let mut range = filled(RangeCell::default(), 200)?;
        grid.movement_range(cell(random), 15.0, &rules, &options, &mut range)?;
        digest.add(&range);

        let viewers = [(); 6].map(|()| {
            let (facing, half_angle) = (random.direction_2d(), random.range(0.5, 4.0));
            Viewer { facing, half_angle, ..Viewer::new(cell(random), 9) }
        });
        let mut fog = Fog::new(&grid, 1, &SightOptions { use_heights: true, ..SightOptions::default() })?;
        fog.update(&grid, &viewers)?;
        fog.update(&grid, &viewers[..3])?;
        digest.add(&fog.save()?);
    }
    Ok(())
}

fn graphs(digest: &mut Digest) -> Result {
    const NODES: u32 = 100;
    let random = &mut Random::new(5);
    let positions = scatter(random, NODES as usize, 10.0)?;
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

fn worlds(digest: &mut Digest) -> Result {
    let (random, mut world) = (&mut Random::new(6), World::new());
    world.add_one(Collider::fixed(Shape::Plane { normal: Vec3::new(0.1, 1.0, 0.2), distance: 0.0 }.at(Vec3::ZERO)))?;
    for position in scatter(random, 3, 4.0)? {
        world.add_one(Collider::fixed(Shape::capsule(0.6, 20.0).at(position)))?;
    }
    let (bounds, walk) = (Aabb { min: Vec3::splat(-6.0), max: Vec3::splat(6.0) }, WalkOptions::default());
    let grid = Grid::from_world(&world, &bounds, &walk, &GridOptions::default())?;
    digest.add(&grid.save()?);
    let graph = Graph::from_waypoints(&world, &grid.waypoints().collect::<Vec<_>>(), 6.0, &walk)?;
    digest.add(graph.edges());
    let requests = [0, 3, 6, 9].map(|y| RouteRequest {
        start: grid.position_of(IVec2::new(0, y)),
        goal: grid.position_of(IVec2::new(11, 11 - y)),
    });
    let (mut paths, mut points) = ([Path::default(); 4], [Vec3::ZERO; 40]);
    graph.find_routes(&world, &requests, &walk, &mut paths, &mut points)?;
    digest.add(&paths);
    digest.add(&points);
    Ok(())
}
