//! Warm calls of the path domain.

use crate::{alone, assert_no_allocation_once_warm};
use igra::glam::{IVec2, Vec3, ivec2};
use igra::path::*;
use testkit::allocations::retained_bytes;

/// Open ground with a pillar on every fifth cell of every fifth row.
fn pillars(side: u32) -> Grid {
    let terrain: Vec<u8> =
        (0..side * side).map(|cell| u8::from(cell % side % 5 != 2 || cell / side % 5 != 2)).collect();
    Grid::new(side, side, &terrain, &GridOptions::default()).unwrap()
}

#[test]
fn small_and_pooled_batches_of_grid_paths() {
    let _alone = alone();
    let (grid, mut wide) = (pillars(512), PathOptions::default());
    (wide.unit_size, wide.shape) = (2, PathShape::Smooth);
    for (count, options) in [(1, PathOptions::default()), (16, PathOptions::default()), (2, wide)] {
        let requests = vec![PathRequest { start: IVec2::ZERO, goal: ivec2(14, 9) }; count];
        let (mut paths, mut cells) = (vec![Path::default(); count], vec![IVec2::ZERO; 1000]);
        assert_no_allocation_once_warm(|| {
            assert!(grid.find_paths(&requests, &options, &mut paths, &mut cells).unwrap() > 0)
        });
    }
}

#[test]
fn edits_fields_and_sliced_searches() {
    let _alone = alone();
    let (mut grid, options, goal) = (pillars(16), PathOptions::default(), ivec2(14, 9));
    let (mut field, mut search) = (FlowField::default(), GridSearch::default());
    assert_no_allocation_once_warm(|| {
        assert_eq!(grid.would_block(&[ivec2(5, 5)], &[IVec2::ZERO], goal, &options), Ok(None));
        grid.fill(ivec2(5, 5), 2, 2, 1 - grid.terrain(ivec2(5, 5))).unwrap();
        field.build(&grid, &[goal], &options).unwrap();
        field.sample_all(&[Vec3::ONE; 8], &mut [FlowSample::default(); 8]).unwrap();
        search.start(&grid, IVec2::ZERO, &[goal], &options).unwrap();
        search.advance(&grid, 0).unwrap();
        grid.reachable(goal, 3.0, &options, &mut [ReachedCell::default(); 50]).unwrap();
    });
}

#[test]
fn a_grid_takes_24_bytes_a_cell_and_a_searching_thread_16() {
    let _alone = alone();
    igra::batch::shutdown();
    let (grid, grid_bytes) = retained_bytes(|| pillars(512));
    let search = || grid.find_path(IVec2::ZERO, ivec2(511, 300), &PathOptions::default(), &mut Vec::new());
    let (_, search_bytes) = retained_bytes(search);
    assert!(grid_bytes <= 24 * 512 * 512 && search_bytes <= 16 * 512 * 512, "{grid_bytes} and {search_bytes}");
}

#[test]
fn searches_over_costs_and_repairs_of_fields() {
    let _alone = alone();
    let (mut grid, mut tank, mut field) = (pillars(64), PathOptions::default(), FlowField::default());
    (0..64).step_by(3).for_each(|x| grid.fill(ivec2(x, 0), 1, 2 * x as u32, 3).unwrap());
    (tank.unit_size, tank.partial) = (2, true);
    field.set_unit_sizes(&[1]).unwrap();
    field.build(&grid, &[IVec2::ZERO], &tank).unwrap();
    let (mut cells, mut turn) = (Vec::with_capacity(999), 0);
    assert_no_allocation_once_warm(|| {
        for _ in 0..2 {
            turn = 1 - turn;
            grid.fill(ivec2(30, 0), 1, 64, turn).unwrap();
            field.move_goals(&[ivec2(turn.into(), 0)]).unwrap();
            while field.advance(&grid, 500) == Ok(igra::Outcome::IN_PROGRESS) {}
            assert!(grid.find_path(IVec2::ZERO, ivec2(60, 60), &tank, &mut cells).unwrap().count > 0);
        }
    });
}

#[test]
fn a_thousand_viewers_take_2_bytes_a_cell_and_then_nothing() {
    let _alone = alone();
    let (grid, options) = (pillars(512), SightOptions::default());
    let mut viewers: Vec<_> =
        (0..1000).map(|place| Viewer::new(ivec2(20 + place % 40 * 12, 20 + place / 40 * 19), 12)).collect();
    let (mut fog, bytes) = retained_bytes(|| {
        let mut fog = Fog::new(&grid, 1, &options).unwrap();
        fog.update(&grid, &viewers).map(|_| fog).unwrap()
    });
    assert!(bytes <= 2 * 512 * 512, "{bytes}");
    let mut kept = Fog::new(&grid, 1, &options).unwrap();
    assert_no_allocation_once_warm(|| {
        viewers[7].cell.x ^= 1;
        assert_eq!(fog.update(&grid, &viewers), Ok(1));
        kept.copy_from(&fog).unwrap();
        grid.field_of_view(&viewers[7], &options, &mut [IVec2::ZERO; 500]).unwrap();
        let rules = [CellRule { cell: IVec2::ONE, effects: CellRule::ENDS_MOVE }];
        grid.movement_range(IVec2::ZERO, 5.0, &rules, &PathOptions::default(), &mut [RangeCell::default(); 50])
            .unwrap();
    });
}

#[test]
fn graph_searches_and_walkers() {
    let _alone = alone();
    let edges: Vec<_> =
        (0..4000).map(|edge| Edge { from: edge % 20, to: edge * 7 % 19, weight: 1.0 + edge as f32 }).collect();
    let mut graph = Graph::new(20, &edges[..40], &GraphOptions::default()).unwrap();
    let (mut grid, mut options, mut weight) = (pillars(16), GraphSearchOptions::default(), 0.0);
    let (mut search, mut walker, mut grid_walker) =
        (GraphSearch::default(), GraphWalker::default(), GridWalker::default());
    grid_walker.set_goal(&grid, ivec2(14, 9), &PathOptions::default()).unwrap();
    assert_no_allocation_once_warm(|| {
        weight = 50.0 - weight;
        graph.set_weights(&[3], &[weight]).unwrap();
        walker.plan(&graph, 3, 9, 0).unwrap();
        grid.fill(ivec2(1, 1), 1, 1, weight as u8).unwrap();
        grid_walker.plan(&grid, IVec2::ZERO, 0).unwrap();
        for algorithm in [Algorithm::AStar, Algorithm::BreadthFirst, Algorithm::BellmanFord] {
            options.algorithm = algorithm;
            graph.costs_from(&[0], &options, &mut [0.0; 20], None).unwrap();
            search.start(&graph, 3, 9, &options).unwrap();
            search.advance(&graph, 0).unwrap();
        }
    });
    graph.add_edges(&edges[40..]).unwrap();
    let (requests, options) = ([GraphRequest { start: 1, goal: 7 }; 18], GraphSearchOptions::default());
    assert_no_allocation_once_warm(|| {
        _ = graph.find_paths(&requests, &options, &mut [Path::default(); 18], &mut [0; 99]).unwrap()
    });
}

#[test]
fn routes_through_a_world() {
    use igra::collision::{Collider, Shape, World};
    let _alone = alone();
    let (mut world, mut walk) = (World::new(), WalkOptions::default());
    walk.on_ground = false;
    world.add_one(Collider::fixed(Shape::sphere(1.0).at(Vec3::ZERO))).unwrap();
    let graph = Graph::from_waypoints(&world, &[Vec3::Z * 4.0], f32::INFINITY, &walk).unwrap();
    let requests = [RouteRequest { start: Vec3::X * -4.0, goal: Vec3::X * 4.0 }; 5];
    assert_no_allocation_once_warm(|| {
        assert_eq!(graph.find_routes(&world, &requests, &walk, &mut [Path::default(); 5], &mut []), Ok(15))
    });
}
