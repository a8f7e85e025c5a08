//! Every grid query against the model, on random grids of every kind, after random edits.

use crate::assert_near;
use crate::grid_model::Model;
use igra::Outcome;
use igra::glam::{IVec2, Vec3};
use igra::path::{FlowField, Grid, GridSearch, GridWalker, Path, PathOptions, PathRequest, PathShape, ReachedCell};
use igra::random::Random;

pub fn edited(seed: u64) -> (Random, Model, Grid) {
    let mut random = Random::new(seed);
    let mut model = Model::random(&mut random);
    let mut grid = model.grid();
    (0..random.below(12)).for_each(|_| model.edit(&mut grid, &mut random));
    (random, model, grid)
}

fn find(grid: &Grid, start: IVec2, goal: IVec2, options: &PathOptions) -> (Path, Vec<IVec2>) {
    let mut cells = Vec::new();
    (grid.find_path(start, goal, options, &mut cells).unwrap(), cells)
}

fn paths_are_the_cheapest(seed: u64) {
    let (mut random, model, grid) = edited(seed);
    let start = model.random_cell(&mut random);
    let (costs, options) = (model.costs(&[start], false), model.path_options());
    let requests: Vec<_> = model.cells().step_by(3).map(|goal| PathRequest { start, goal }).collect();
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

fn regions_and_cuts_are_exact(seed: u64) {
    let (mut random, mut model, grid) = edited(seed);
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
    let (mut random, model, grid) = edited(seed);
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
        assert_eq!(sight[0].is_found(), model.sees(start, goal), "{start} to {goal} in {model:?}");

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
    let (mut random, mut model, mut grid) = edited(seed);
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
    assert_eq!(
        (search.advance(&grid, 1).unwrap(), search.cells().to_vec()),
        find(&grid, start, goal, &model.path_options())
    );
}

fn flow_leads_along_cheapest_paths(seed: u64) {
    let (mut random, model, grid) = edited(seed);
    let goals: Vec<_> = (0..random.between(1, 3)).map(|_| model.random_cell(&mut random)).collect();
    let (mut costs, mut options) = (model.costs(&goals, true), model.path_options());
    options.max_cost = [f32::INFINITY, 7.77][random.below(2) as usize];
    costs.retain(|_, cost| *cost <= options.max_cost.into());
    let (mut field, mut sliced) = (FlowField::default(), FlowField::default());
    let expected = if costs.is_empty() { Outcome::GOAL_BLOCKED } else { Outcome::FOUND };
    assert_eq!(field.build(&grid, &goals, &options), Ok(expected));
    sliced.start(&grid, &goals, &options).unwrap();
    while sliced.advance(&grid, 7) == Ok(Outcome::IN_PROGRESS) {}
    for cell in model.cells() {
        let (mut centre, mut back) = ([Vec3::ZERO], [IVec2::ZERO]);
        grid.positions_of(&[cell], options.unit_size, &mut centre).unwrap();
        grid.cells_at(&[centre[0] + Vec3::new(0.3, 9.0, -0.3)], options.unit_size, &mut back).unwrap();
        let sample = field.sample(centre[0]);
        assert_eq!(
            (back[0], sliced.sample(centre[0]), sample.outcome.is_found()),
            (cell, sample, costs.contains_key(&cell))
        );
        if let Some(&cost) = costs.get(&cell).filter(|&&cost| cost > 0.0) {
            assert_near(sample.cost, cost);
            assert_near(sample.cost, model.walk(&[cell, sample.next]) + costs[&sample.next]);
            let towards = (grid.position_of(sample.next) - grid.position_of(cell)).normalize();
            assert!(sample.direction.abs_diff_eq(towards, 1e-4));
        }
    }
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

for_many_seeds!(400;
    a_walker_replans_as_if_afresh,
    paths_are_the_cheapest,
    regions_and_cuts_are_exact,
    limits_partial_paths_and_many_goals,
    ends_snap_to_the_nearest_open_cell,
    lines_and_shapes_respect_walls,
    slices_change_nothing,
    flow_leads_along_cheapest_paths,
);
