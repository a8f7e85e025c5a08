//! Every grid query against the model, on random grids of every kind, after random edits.

use crate::assert_near;
use crate::grid_model::Model;
use igra::Outcome;
use igra::glam::IVec2;
use igra::path::{FlowField, Grid, GridSearch, GridWalker, Path, PathOptions, PathRequest, PathShape, ReachedCell};
use igra::random::Random;

/// One in `one_in` is large. The grid has the unit's tables before the edits, so they are repaired.
pub fn edited_among(seed: u64, one_in: u32) -> (Random, Model, Grid) {
    let mut random = Random::new(seed);
    let mut model = if random.below(one_in) == 0 { Model::large(&mut random) } else { Model::random(&mut random) };
    let mut grid = model.grid();
    grid.can_stand(IVec2::ZERO, &model.path_options()).unwrap();
    (0..random.below(12)).for_each(|_| model.edit(&mut grid, &mut random));
    (random, model, grid)
}

pub fn edited(seed: u64) -> (Random, Model, Grid) {
    edited_among(seed, u32::MAX)
}

pub fn find(grid: &Grid, start: IVec2, goal: IVec2, options: &PathOptions) -> (Path, Vec<IVec2>) {
    let mut cells = Vec::new();
    (grid.find_path(start, goal, options, &mut cells).unwrap(), cells)
}

fn paths_are_the_cheapest(seed: u64) {
    let (mut random, model, grid) = edited_among(seed, 2);
    let start = model.random_cell(&mut random);
    let (costs, options) = (model.costs(&[start], false), model.path_options());
    let requests: Vec<_> =
        model.cells().step_by(model.terrain.len() / 70 + 1).map(|goal| PathRequest { start, goal }).collect();
    let mut paths = vec![Path::default(); requests.len()];
    let mut cells = vec![IVec2::ZERO; grid.find_paths(&requests, &options, &mut paths, &mut []).unwrap()];
    grid.find_paths(&requests, &options, &mut paths, &mut cells).unwrap();
    let loaded = Grid::load(&grid.save().unwrap()).unwrap();
    for (&PathRequest { goal, .. }, path) in requests.iter().zip(paths) {
        let cells = &cells[path.range()];
        assert_eq!(find(&loaded, start, goal, &options).1, cells, "edits left a trace");
        let expected = match costs.get(&goal) {
            _ if model.weight(start).is_none() => Outcome::START_BLOCKED,
            _ if model.weight(goal).is_none() => Outcome::GOAL_BLOCKED,
            None => Outcome::NONE,
            Some(&cost) => {
                assert_near(path.cost, cost);
                assert_near(path.cost, model.walk(cells));
                assert_eq!((cells[0], cells[cells.len() - 1]), (start, goal));
                Outcome::FOUND
            }
        };
        assert_eq!(path.outcome, expected);
    }
}

/// Random cells of such maps are mostly walls, so these ends are chosen among the open ones. Edits of single cells join
/// and cut the corridors.
fn paths_through_corridors_are_the_cheapest(seed: u64) {
    let mut random = Random::new(seed);
    let mut model = Model::of_corridors(&mut random);
    let (mut grid, mut search) = (model.grid(), GridSearch::default());
    grid.can_stand(IVec2::ZERO, &model.path_options()).unwrap();
    let mut open = Vec::from_iter(model.cells().filter(|&cell| model.weight(cell).is_some()));
    random.shuffle(&mut open);
    for &near in open.iter().take(random.below(40) as usize) {
        let cell = (near + IVec2::ZERO.map(|_| random.below(3) as i32 - 1)).clamp(IVec2::ZERO, model.size - 1);
        let byte = u8::from(model.weight(cell).is_none());
        model.set(cell, byte);
        grid.set_cells(&[cell], &[byte]).unwrap();
    }
    let Some(&start) = open.last() else { return };
    let (costs, grids) = (model.costs(&[start], false), [grid, model.grid()]);
    for &goal in open.iter().filter(|goal| costs.contains_key(goal)).take(40) {
        let [repaired, new] = grids.each_ref().map(|grid| {
            search.start(grid, start, &[goal], &model.path_options()).unwrap();
            (search.advance(grid, 0).unwrap(), search.cells().to_vec(), search.nodes_expanded())
        });
        assert_eq!(repaired, new, "edits left a trace");
        let (path, cells, _) = repaired;
        assert_near(path.cost, costs[&goal]);
        assert_near(path.cost, model.walk(&cells));
        assert_eq!((cells[0], cells[cells.len() - 1]), (start, goal));
    }
}

fn reach_is_known_without_a_search(seed: u64) {
    let (mut random, model, grid) = edited_among(seed, 2);
    let (start, options, mut search) = (model.random_cell(&mut random), model.path_options(), GridSearch::default());
    let costs = model.costs(&[start], false);
    for _ in 0..20 {
        let goal = model.random_cell(&mut random) * 5 / 4 - 2;
        assert_eq!(grid.can_reach(start, goal, &options), Ok(costs.contains_key(&goal)));
        let gap = |cell: IVec2| (model.distance(cell, goal) * 1e6).round() as i64;
        let closest = grid.closest_reachable(start, goal, &options).unwrap();
        assert_eq!(closest.filter(|cell| costs.contains_key(cell)).map(gap), costs.keys().copied().map(gap).min());
        if !costs.contains_key(&goal) && model.limits[0] == model.limits[1] {
            search.start(&grid, start, &[goal], &options).unwrap();
            assert_ne!(search.advance(&grid, 1).unwrap().outcome, Outcome::IN_PROGRESS);
            assert_eq!(search.nodes_expanded(), 0);
        }
    }
}

fn changes_cover_every_edit(seed: u64) {
    let (mut random, mut model, mut grid) = edited_among(seed, 4);
    let (before, version) = (model.clone(), grid.version());
    assert_eq!(grid.changes_since(version).unwrap().count(), 0);
    (0..3).for_each(|_| model.edit(&mut grid, &mut random));
    let rects: Vec<_> = grid.changes_since(version).unwrap().collect();
    let mut is_as_before = true;
    for (index, cell) in model.cells().enumerate() {
        let is_changed = model.terrain[index] != before.terrain[index] || model.height(cell) != before.height(cell);
        assert!(!is_changed || rects.iter().any(|rect| rect.contains(cell)));
        is_as_before &= !is_changed;
    }
    // A version names contents, so a new grid knows it only if it holds the same.
    assert_eq!(model.grid().changes_since(version).map(Iterator::count), is_as_before.then_some(0));
}

fn regions_and_cuts_are_exact(seed: u64) {
    let (mut random, mut model, grid) = edited_among(seed, 4);
    let goal = model.random_cell(&mut random);
    let mut field = FlowField::default();
    field.build(&model.grid(), &[goal], &PathOptions::default()).unwrap();
    model.cells().for_each(|cell| assert_eq!(grid.connected(cell, goal), field.next(cell).is_some()));

    let corner = model.random_cell(&mut random);
    let walls: Vec<_> =
        model.cells().filter(|cell| cell.x == corner.x && random.below(12) > 0 || *cell == corner + 1).collect();
    walls.iter().for_each(|&cell| model.set(cell, 0));
    let (costs, options) = (model.costs(&[goal], true), model.path_options());
    let starts: Vec<_> = model.cells().step_by(5).collect();
    for first in 0..starts.len().min(30) {
        let expected = starts[first..].iter().position(|start| !costs.contains_key(start));
        assert_eq!(grid.would_block(&walls, &starts[first..], goal, &options), Ok(expected));
    }
}

fn limits_partial_paths_and_many_goals(seed: u64) {
    let (mut random, model, grid) = edited_among(seed, 2);
    let [start, goal, other, third] = [(); 4].map(|()| model.random_cell(&mut random));
    let (mut costs, mut options) = (model.costs(&[start], false), model.path_options());
    if costs.is_empty() {
        return;
    }
    let (goals, mut path) = ([goal, IVec2::NEG_ONE, other, third], [Path::default()]);
    grid.find_paths_to_nearest(&[start], &goals, &options, &mut path, &mut []).unwrap();
    let cheapest = goals.iter().filter_map(|goal| costs.get(goal).copied()).min_by(f64::total_cmp);
    assert_eq!(path[0].outcome.is_found(), cheapest.is_some());
    assert_near(path[0].cost, cheapest.unwrap_or(0.0));
    if cheapest.is_some() {
        let (mut limited, mut again) = (options, [Path::default()]);
        limited.max_cost = path[0].cost;
        grid.find_paths_to_nearest(&[start], &goals, &limited, &mut again, &mut []).unwrap();
        assert_eq!(again, path, "a cost is within its own limit");
    }

    options.max_cost = [f32::INFINITY, 7.77, 3.01][random.below(3) as usize];
    costs.retain(|_, cost| *cost <= options.max_cost.into());
    assert_eq!(find(&grid, start, goal, &options).0.outcome.is_found(), costs.contains_key(&goal));
    let mut reached = vec![ReachedCell::default(); costs.len()];
    assert_eq!(grid.reachable(start, options.max_cost, &model.path_options(), &mut reached), Ok(costs.len()));
    reached.iter().for_each(|reached| assert_near(reached.cost, costs[&reached.cell]));
    assert!(reached.is_sorted_by_key(|reached| reached.cost));

    options.partial = true;
    let (path, cells) = find(&grid, start, goal, &options);
    let rank = |cell: IVec2| ((model.distance(cell, goal) * 1e6).round() as i64, (costs[&cell] * 1e3).round() as i64);
    assert_eq!(Some(rank(cells[cells.len() - 1])), costs.keys().map(|&cell| rank(cell)).min());
    assert_eq!(path.outcome, if costs.contains_key(&goal) { Outcome::FOUND } else { Outcome::PARTIAL });
    assert_near(path.cost, model.walk(&cells));
}

fn ends_snap_to_the_nearest_open_cell(seed: u64) {
    let (mut random, model, grid) = edited(seed);
    let mut options = model.path_options();
    options.snap_radius = random.below(6);
    for _ in 0..10 {
        let cell = model.random_cell(&mut random) * 2 - 4;
        let gap = |other| (model.distance(cell, other) * 1e6).round() as u32;
        let open = model
            .cells()
            .filter(|&other| model.weight(other).is_some() && gap(other) <= options.snap_radius * 1_000_000);
        assert_eq!(find(&grid, cell, cell, &options).1, Vec::from_iter(open.min_by_key(|&other| gap(other))));
    }
}

fn lines_and_shapes_respect_walls(seed: u64) {
    let (mut random, model, grid) = edited(seed);
    let mut options = model.path_options();
    for _ in 0..8 {
        let (start, goal, mut sight) =
            (model.random_cell(&mut random), model.random_cell(&mut random), [Outcome::NONE]);
        grid.lines_of_sight(&[PathRequest { start, goal }], &options, &mut sight).unwrap();
        if model.heights.is_empty() {
            assert_eq!(sight[0].is_found(), model.sees(start, goal), "{start} to {goal} in {model:?}");
        } else if sight[0].is_found() {
            assert!(model.sees(start, goal) && model.costs(&[start], false).contains_key(&goal));
        }

        let [steps, corners, smooth] = [PathShape::Cells, PathShape::Corners, PathShape::Smooth].map(|shape| {
            options.shape = shape;
            find(&grid, start, goal, &options)
        });
        let goes_straight = |at: usize| {
            let [a, b, c] = [at - 1, at, at + 1].map(|at| model.centre(steps.1[at]));
            (a + c).abs_diff_eq(b * 2.0, 1e-9)
        };
        let turns = (0..steps.1.len()).filter(|&at| at == 0 || at + 1 == steps.1.len() || !goes_straight(at));
        assert_eq!(corners.1, turns.map(|at| steps.1[at]).collect::<Vec<_>>());
        assert_eq!((smooth.1.first(), smooth.1.last()), (steps.1.first(), steps.1.last()));
        assert!(smooth.0.cost <= steps.0.cost * 1.00001 && smooth.1.len() <= corners.1.len());
        assert!(smooth.1.windows(2).all(|line| model.sees(line[0], line[1])));
    }
}

fn slices_change_nothing(seed: u64) {
    let (mut random, mut model, mut grid) = edited_among(seed, 2);
    let (start, goal, mut search) =
        (model.random_cell(&mut random), model.random_cell(&mut random), GridSearch::default());
    search.start(&grid, start, &[goal], &model.path_options()).unwrap();
    if search.advance(&grid, 2).unwrap().outcome == Outcome::IN_PROGRESS {
        model.edit(&mut grid, &mut random);
    }
    let budget = u64::from(random.between(1, 9));
    while search.advance(&grid, budget).unwrap().outcome == Outcome::IN_PROGRESS {
        assert_eq!(search.nodes_expanded(), budget);
    }
    let options = model.path_options();
    assert_eq!((search.advance(&grid, 1).unwrap(), search.cells().to_vec()), find(&grid, start, goal, &options));
    let [repaired, new] = [grid, model.grid()].map(|grid| {
        search.start(&grid, start, &[goal], &options).unwrap();
        search.advance(&grid, 0).unwrap();
        search.nodes_expanded()
    });
    assert_eq!(repaired, new, "edits left a trace in the work done");
}

fn a_walker_replans_as_if_afresh(seed: u64) {
    let (mut random, mut model, mut grid) = edited(seed);
    let (mut start, goal, mut walker) =
        (model.random_cell(&mut random), model.random_cell(&mut random), GridWalker::default());
    walker.set_goal(&grid, goal, &model.path_options()).unwrap();
    for _ in 0..12 {
        walker.plan(&grid, start, 5).unwrap();
        // Now and then, more edits than the grid remembers.
        (0..if random.below(60) == 0 { 400 } else { 1 }).for_each(|_| model.edit(&mut grid, &mut random));
        while walker.plan(&grid, start, 9).unwrap().outcome == Outcome::IN_PROGRESS {}
        let (path, expected) =
            (walker.plan(&grid, start, 1).unwrap(), find(&grid, start, goal, &model.path_options()).0);
        assert_eq!((path.outcome, path.cost), (expected.outcome, expected.cost));
        assert_near(path.cost, model.walk(walker.cells()));
        let mut fresh = GridWalker::default();
        fresh.set_goal(&grid, goal, &model.path_options()).unwrap();
        assert_eq!((fresh.plan(&grid, start, 0).unwrap(), fresh.cells()), (path, walker.cells()));
        start = walker.cells().get(2).copied().unwrap_or_else(|| model.random_cell(&mut random));
    }
}

for_many_seeds!(300;
    a_walker_replans_as_if_afresh,
    paths_are_the_cheapest,
    paths_through_corridors_are_the_cheapest,
    regions_and_cuts_are_exact,
    limits_partial_paths_and_many_goals,
    ends_snap_to_the_nearest_open_cell,
    lines_and_shapes_respect_walls,
    slices_change_nothing,
    reach_is_known_without_a_search,
    changes_cover_every_edit,
);
