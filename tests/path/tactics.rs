//! Movement ranges, distances, rings and lines against the model.

use crate::assert_near;
use crate::grid_cases::drawn;
use crate::grid_model::Model;
use crate::grid_properties::edited;
use igra::NO_ID;
use igra::glam::{IVec2, ivec2};
use igra::path::{CellRule, Neighbors, PathOptions, RangeCell};
use igra::random::Random;

fn a_range_keeps_its_rules(seed: u64) {
    let (mut random, model, grid) = edited(seed);
    let start = model.random_cell(&mut random);
    let rule =
        |_| CellRule { cell: model.random_cell(&mut random) - 1, effects: [1, 1, 2, 3, 4][random.below(5) as usize] };
    let rules: Vec<_> = (0..model.terrain.len() / 8).map(rule).collect();
    let effects = |cell: IVec2| {
        let holding =
            rules.iter().filter(|rule| cell != start && model.footprint(cell).any(|under| under == rule.cell));
        holding.fold(0, |all, rule| all | rule.effects)
    };
    let step = |from, to| {
        model
            .step(from, to)
            .filter(|_| effects(from) & CellRule::ENDS_MOVE == 0 && effects(to) & CellRule::BLOCKED == 0)
    };
    let mut costs = model.costs_by(&[start], step);
    costs.retain(|_, cost| *cost <= 9.03);
    let mut range = vec![RangeCell::default(); costs.len()];
    assert_eq!(grid.movement_range(start, 9.03, &rules, &model.path_options(), &mut range), Ok(costs.len()));
    assert!(range.is_sorted_by_key(|entry| entry.cost));
    for (place, entry) in range.iter().enumerate() {
        assert_near(entry.cost, costs[&entry.cell]);
        assert_eq!((entry.effects, entry.previous == NO_ID), (effects(entry.cell), entry.cell == start));
        if entry.cell != start {
            let before = range[..place][entry.previous as usize].cell;
            assert_near(entry.cost, costs[&before] + step(before, entry.cell).unwrap());
        }
    }
}

fn distances_rings_and_lines_count_steps(seed: u64) {
    let random = &mut Random::new(seed);
    let model = Model::random(random);
    let (grid, centre) = (model.grid(), model.random_cell(random));
    let reach = if model.options.neighbors == Neighbors::Eight { 1.5 } else { 1.1 };
    let mut steps = std::collections::HashMap::from([(centre, 0)]);
    let mut queue = std::collections::VecDeque::from([centre]);
    while let Some(cell) = queue.pop_front() {
        for next in
            Model::square(cell, -1..2).filter(|&next| model.contains(next) && model.distance(cell, next) < reach)
        {
            if !steps.contains_key(&next) {
                steps.insert(next, steps[&cell] + 1);
                queue.push_back(next);
            }
        }
    }
    let (inner, outer) = (random.below(6), 5 + random.below(20));
    let listed = |list: &dyn Fn(&mut Vec<IVec2>) -> igra::Result<usize>| {
        let mut cells = vec![IVec2::ZERO; list(&mut Vec::new()).unwrap()];
        list(&mut cells).map(|_| cells).unwrap()
    };
    let between = |inner, outer| Vec::from_iter(model.cells().filter(|cell| (inner..=outer).contains(&steps[cell])));
    assert_eq!(listed(&|cells| grid.ring(centre, inner, outer, cells)), between(inner, outer));
    let mut neighbors = Vec::from_iter(grid.neighbors(centre));
    neighbors.sort_by_key(|cell| (cell.y, cell.x));
    assert_eq!(neighbors, between(1, 1));
    for cell in model.cells() {
        let (line, mut back) =
            (listed(&|cells| grid.line(centre, cell, cells)), listed(&|cells| grid.line(cell, centre, cells)));
        back.reverse();
        assert_eq!(
            (grid.distance(centre, cell), line.len() as u32 - 1, line[0], &line),
            (steps[&cell], steps[&cell], centre, &back)
        );
        assert!(line.windows(2).all(|pair| model.contains(pair[1]) && model.distance(pair[0], pair[1]) < reach));
        let along = (model.centre(cell) - model.centre(centre)).normalize_or_zero();
        assert!(line.iter().all(|&on| along.perp_dot(model.centre(on) - model.centre(centre)).abs() < 0.71));
    }
}

#[test]
fn a_unit_drops_from_a_ledge_that_it_cannot_climb() {
    let (mut grid, mut options) = (drawn(&["...."], Neighbors::Eight), PathOptions::default());
    grid.set_heights(&[3.0, 3.0, 1.0, 0.5]).unwrap();
    (options.max_climb, options.max_drop) = (0.5, 2.0);
    let (top, bottom) = (ivec2(0, 0), ivec2(3, 0));
    assert_eq!((grid.can_reach(top, bottom, &options), grid.can_reach(bottom, top, &options)), (Ok(true), Ok(false)));
    assert_eq!(grid.closest_reachable(bottom, top, &options), Ok(Some(ivec2(2, 0))));
    grid.set_heights(&[]).unwrap();
    assert_eq!(grid.can_reach(bottom, top, &options), Ok(true));
}

#[test]
fn bad_input_is_named() {
    let (grid, mut options) = (drawn(&["..", ".."], Neighbors::Hex), PathOptions::default());
    let rules = [CellRule { cell: IVec2::MAX, effects: 7 }, CellRule { cell: IVec2::ONE, effects: 8 }];
    let unknown = grid.movement_range(IVec2::ZERO, 3.0, &rules, &options, &mut []);
    options.max_drop = f32::NAN;
    for (result, message) in [
        (unknown, "`rules[1]` has unknown effects: 8"),
        (grid.movement_range(IVec2::ZERO, 3.0, &[], &options, &mut []), "`options.max_drop` is NaN"),
        (grid.ring(IVec2::ZERO, 2, 1, &mut []), "`inner` is 2, which is more than `outer`, 1"),
        (grid.line(IVec2::ZERO, ivec2(2, 0), &mut []), "`goal` is (2, 0), off the grid"),
    ] {
        assert!(result.unwrap_err().to_string().starts_with(message), "{message}");
    }
    assert_eq!(
        (grid.distance(IVec2::MIN, IVec2::MAX), grid.ring(IVec2::ZERO, 0, u32::MAX, &mut [])),
        (i32::MAX as u32, Ok(4))
    );
}

for_many_seeds!(200; a_range_keeps_its_rules, distances_rings_and_lines_count_steps);
