//! Flow fields against the model, against fields that were built afresh, and against units that follow them.

use crate::assert_near;
use crate::grid_cases::drawn;
use crate::grid_model::Model;
use crate::grid_properties::{edited, edited_among};
use igra::Outcome;
use igra::glam::{IVec2, Vec3, ivec2};
use igra::path::{FlowField, FlowSample, Grid, GridOptions, Neighbors, PathOptions};

fn built(grid: &Grid, goals: &[IVec2], options: &PathOptions) -> FlowField {
    let mut field = FlowField::default();
    field.build(grid, goals, options).unwrap();
    field
}

fn centre(grid: &Grid, cell: IVec2, unit_size: u32) -> Vec3 {
    let mut centre = [Vec3::ZERO];
    grid.positions_of(&[cell], unit_size, &mut centre).unwrap();
    centre[0]
}

fn samples(model: &Model, grid: &Grid, field: &FlowField, size: u32) -> Vec<FlowSample> {
    model.cells().map(|cell| field.sample_for(centre(grid, cell, size), size)).collect()
}

/// The places of a point that follows the field to its goal.
fn follow(field: &FlowField, mut position: Vec3, stride: f32) -> Vec<Vec3> {
    let mut places = vec![position];
    loop {
        let sample = field.sample(position);
        assert!(sample.outcome.is_found() && places.len() < 100_000, "lost at {position} from {}", places[0]);
        if sample.cost == 0.0 {
            return places;
        }
        position += sample.direction * stride;
        places.push(position);
    }
}

fn open_grid(side: u32, neighbors: Neighbors) -> Grid {
    let mut options = GridOptions::default();
    options.neighbors = neighbors;
    Grid::new(side, side, &vec![1; (side * side) as usize], &options).unwrap()
}

#[test]
fn a_follower_goes_straight_over_open_ground_at_any_angle() {
    for neighbors in [Neighbors::Eight, Neighbors::Four, Neighbors::Hex] {
        let (grid, goal) = (open_grid(280, neighbors), IVec2::splat(140));
        let (field, end) = (built(&grid, &[goal], &PathOptions::default()), grid.position_of(goal));
        for degrees in 0..360 {
            let (sine, cosine) = libm::sincosf((degrees as f32).to_radians());
            let away = Vec3::new(cosine, 0.0, sine);
            let stray = |place: &Vec3| (place - end).cross(away).length();
            assert!(
                follow(&field, end + away * 112.0, 0.2).iter().all(|place| stray(place) < 0.01),
                "{neighbors:?} {degrees}"
            );
        }
    }
}

#[test]
fn a_follower_heads_for_the_corner_only_while_it_hides_the_goal() {
    let mut grid = open_grid(120, Neighbors::Eight);
    grid.fill(ivec2(50, 0), 1, 20, 0).unwrap();
    let field = built(&grid, &[IVec2::ZERO], &PathOptions::default());
    let length = |from| follow(&field, grid.position_of(from), 0.05).len() as f32 * 0.05;
    // The wall is within the cheapest paths from both, but hides the goal from the second only.
    assert!((length(ivec2(100, 60)) - 116.6).abs() < 1.0);
    assert!((length(ivec2(100, 5)) - (52.2 + 53.9)).abs() < 1.0);
}

#[test]
fn a_repair_pays_for_what_changed_and_the_field_is_never_blank() {
    let mut grid = open_grid(200, Neighbors::Eight);
    let mut field = built(&grid, &[ivec2(20, 100)], &PathOptions::default());
    grid.fill(ivec2(180, 150), 2, 2, 0).unwrap();
    assert_eq!(field.advance(&grid, 0), Ok(Outcome::FOUND));
    assert!(field.nodes_expanded() < 1000, "{}", field.nodes_expanded());
    assert_eq!((field.advance(&grid, 0), field.nodes_expanded()), (Ok(Outcome::FOUND), 0));

    // Most of the map is behind the goal, and keeps its ways.
    field.move_goals(&[ivec2(21, 100)]).unwrap();
    field.advance(&grid, 0).unwrap();
    assert!(field.nodes_expanded() < 41_000);
    // A goal that never rests starves no cell of the news of a wall.
    grid.fill(ivec2(150, 20), 1, 180, 0).unwrap();
    for frame in 0..200 {
        field.move_goals(&[ivec2(20 + frame % 9, 100)]).unwrap();
        assert_eq!(field.advance(&grid, 1000), Ok(Outcome::IN_PROGRESS));
        assert!([ivec2(199, 199), ivec2(151, 100), ivec2(0, 0)].iter().all(|&cell| field.next(cell).is_some()));
    }
    assert!(field.next(ivec2(151, 100)).unwrap().1 > 200.0);
}

#[test]
fn sizes_that_a_field_does_not_serve_are_refused() {
    let grid = drawn(&["...", "...", "..."], Neighbors::Eight);
    let mut field = built(&grid, &[IVec2::ZERO], &PathOptions::default());
    let error = field.sample_all_for(&[Vec3::ONE], 2, &mut [FlowSample::default()]).unwrap_err();
    assert_eq!(error.to_string(), "`unit_size` is 2, which is not among the field's sizes");
    assert_eq!(field.set_unit_sizes(&[2, 33]).unwrap_err().to_string(), "`sizes[1]` is 33, but must be from 1 to 32");
    field.set_unit_sizes(&[3]).unwrap();
    assert_eq!([1, 2, 3, 4].map(|size| field.size_for(size)), [1, 3, 3, 3]);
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
            let towards = (grid.position_of(sample.next) - grid.position_of(cell)).with_y(0.0).normalize();
            assert!(sample.direction.is_normalized() && sample.direction.dot(towards) > 0.7);
        }
    }
}

fn followers_arrive_without_touching_a_wall(seed: u64) {
    let (mut random, model, grid) = edited_among(seed, 2);
    let (goal, options) = (model.random_cell(&mut random), model.path_options());
    let field = built(&grid, &[goal], &options);
    for cell in [(); 8].map(|()| model.random_cell(&mut random)).into_iter().filter(|&cell| field.next(cell).is_some())
    {
        let offset = Vec3::new(random.range(-0.34, 0.34), 0.0, random.range(-0.34, 0.34));
        follow(&field, centre(&grid, cell, options.unit_size) + offset, 0.11);
    }
}

fn a_repaired_field_equals_a_new_one_for_each_size(seed: u64) {
    let (mut random, mut model, mut grid) = edited_among(seed, 4);
    let unit = model.clone();
    let mut options = unit.path_options();
    options.max_cost = [f32::INFINITY, 15.3][random.below(2) as usize];
    options.snap_radius = random.below(3);
    let mut goals: Vec<_> = (0..random.between(1, 2)).map(|_| model.random_cell(&mut random)).collect();
    let mut field = FlowField::default();
    field.set_unit_sizes(&[1, 2]).unwrap();
    field.start(&grid, &goals, &options).unwrap();
    for _ in 0..5 {
        for _ in 0..random.between(1, 4) {
            match random.below(7) {
                0..4 => model.edit(&mut grid, &mut random),
                4 => goals[0] = model.random_cell(&mut random),
                _ => goals[0] += ivec2(random.below(3) as i32, random.below(3) as i32) - 1,
            }
            field.move_goals(&goals).unwrap();
            let budget = u64::from(random.between(1, model.terrain.len() as u32 * 2));
            field.advance(&grid, budget).unwrap();
            assert!(field.nodes_expanded() <= budget);
        }
        let budget = u64::from(random.below(2) * 50);
        while field.advance(&grid, budget) == Ok(Outcome::IN_PROGRESS) {}
        for size in [1, 2, options.unit_size] {
            let mut options = options;
            options.unit_size = size;
            let (repaired, new) = (
                samples(&model, &grid, &field, size),
                samples(&model, &grid, &built(&model.grid(), &goals, &options), size),
            );
            model
                .cells()
                .zip(repaired.iter().zip(&new))
                .for_each(|(cell, (a, b))| assert_eq!(a, b, "at {cell} for size {size}"));
        }
    }
}

for_many_seeds!(200;
    flow_leads_along_cheapest_paths,
    followers_arrive_without_touching_a_wall,
    a_repaired_field_equals_a_new_one_for_each_size,
);
