//! Grids and waypoint graphs made from collision worlds.

use crate::assert_near;
use igra::Outcome;
use igra::collision::{Aabb, Collider, Shape, World};
use igra::glam::{Quat, Vec3, Vec3Swizzles, ivec2, vec3};
use igra::path::{
    Graph, Grid, GridOptions, GridPlane, Neighbors, Path, PathOptions, PathShape, RouteRequest, WalkOptions,
};
use igra::random::Random;

const BOUNDS: Aabb = Aabb { min: vec3(0.0, -1.0, 0.0), max: vec3(20.0, 6.0, 20.0) };

/// A floor at height 0, and boxes between pairs of corners.
fn level(boxes: &[[Vec3; 2]]) -> World {
    let mut world = World::new();
    for &[low, high] in [[vec3(0.0, -1.0, 0.0), vec3(20.0, 0.0, 20.0)]].iter().chain(boxes) {
        world.add_one(Collider::fixed(Shape::cuboid((high - low) / 2.0).at((low + high) / 2.0))).unwrap();
    }
    world
}

fn slim() -> WalkOptions {
    let mut walk = WalkOptions::default();
    walk.radius = 0.3;
    walk
}

fn survey(world: &World, walk: &WalkOptions) -> Grid {
    Grid::from_world(world, &BOUNDS, walk, &GridOptions::default()).unwrap()
}

fn route(graph: &Graph, world: &World, start: Vec3, goal: Vec3) -> (Path, Vec<Vec3>) {
    let (mut path, mut points) = ([Path::default()], vec![Vec3::ZERO; 99]);
    let count = graph.find_routes(world, &[RouteRequest { start, goal }], &slim(), &mut path, &mut points).unwrap();
    points.truncate(count);
    (path[0], points)
}

#[test]
fn a_kerb_passes_but_a_ledge_a_thin_fence_and_a_low_beam_do_not() {
    let crosses = |x: [f32; 2], y: [f32; 2]| {
        let world = level(&[[vec3(x[0], y[0], 0.0), vec3(x[1], y[1], 20.0)]]);
        survey(&world, &slim()).connected(ivec2(2, 2), ivec2(17, 17))
    };
    assert!(crosses([10.0, 20.0], [0.0, 0.29]) && crosses([9.99, 10.01], [2.1, 2.2]));
    assert!(
        !crosses([10.0, 20.0], [0.0, 0.35])
            && !crosses([9.99, 10.01], [0.0, 1.0])
            && !crosses([9.99, 10.01], [1.8, 1.9])
    );
}

#[test]
fn cells_keep_the_heights_of_a_slope_that_is_not_too_steep() {
    let (mut world, mut walk) = (level(&[]), slim());
    let ramp = Shape::cuboid(vec3(5.0, 0.001, 10.0)).at(vec3(10.0, 0.0, 10.0)).turned(Quat::from_rotation_z(0.5));
    world.add_one(Collider::fixed(ramp)).unwrap();
    let (grid, mut cells) = (survey(&world, &walk), Vec::new());
    assert!(grid.find_path(ivec2(2, 5), ivec2(12, 5), &PathOptions::default(), &mut cells).unwrap().outcome.is_found());
    assert!(grid.position_of(cells[10]).abs_diff_eq(vec3(12.5, 2.5 * 0.546_302_5, 5.5), 0.01));
    walk.max_slope = 0.4;
    assert!(!survey(&world, &walk).is_open(ivec2(12, 5)));
}

#[test]
fn ground_at_the_very_top_of_the_box_counts() {
    for bottom in [-1.0, 0.0] {
        let bounds = Aabb { min: Vec3::Y * bottom, max: BOUNDS.max.with_y(0.0) };
        let grid = Grid::from_world(&level(&[]), &bounds, &slim(), &GridOptions::default()).unwrap();
        assert!(grid.connected(ivec2(0, 0), ivec2(19, 19)) && grid.position_of(ivec2(3, 3)).y.abs() < 1e-6);
    }
}

#[test]
fn a_flat_game_needs_no_ground() {
    let (mut world, mut walk, mut options) = (World::new(), slim(), GridOptions::default());
    world.add_one(Collider::fixed(Shape::sphere(1.0).at(vec3(2.5, 2.5, 0.0)))).unwrap();
    (walk.on_ground, options.layout.plane) = (false, GridPlane::Xy);
    let bounds = Aabb { min: vec3(0.0, 0.0, -1.0), max: vec3(5.0, 5.0, 1.0) };
    let grid = Grid::from_world(&world, &bounds, &walk, &options).unwrap();
    assert_eq!((grid.is_open(ivec2(2, 1)), grid.position_of(ivec2(0, 4))), (false, vec3(0.5, 4.5, 0.0)));
    assert!(grid.connected(ivec2(0, 0), ivec2(4, 4)));
}

#[test]
fn a_route_uses_the_waypoints_that_it_needs() {
    let world = level(&[[vec3(9.0, 0.0, 0.0), vec3(11.0, 3.0, 10.0)]]);
    let waypoints = [vec3(8.0, 1.0, 11.0), vec3(12.0, 0.0, 11.0), vec3(10.0, 0.0, 5.0), vec3(10.0, 0.0, 18.0)];
    let graph = Graph::from_waypoints(&world, &waypoints, f32::INFINITY, &slim()).unwrap();
    let (start, goal) = (vec3(5.0, 0.0, 7.0), vec3(15.0, 0.0, 7.0));
    let (path, points) = route(&graph, &world, start, goal);
    assert_near(path.cost, 14.0);
    assert_eq!((points.len(), graph.edges().len()), (4, 3));
    assert_eq!(route(&graph, &world, start, vec3(8.9, 0.0, 2.0)).1.len(), 2);
    assert_eq!(route(&graph, &world, start, waypoints[2]).0.outcome, Outcome::GOAL_BLOCKED);
    assert_eq!(route(&graph, &world, Vec3::NAN, goal).0.outcome, Outcome::INVALID_ITEM);
    let unlinked = Graph::from_waypoints(&world, &waypoints[..2], 3.0, &slim()).unwrap();
    assert_eq!(route(&unlinked, &world, start, goal).0.outcome, Outcome::NONE);
}

fn routes_keep_clear_of_boxes_and_are_as_short_as_grid_paths(seed: u64) {
    let random = &mut Random::new(seed);
    let boxes = [(); 4].map(|()| {
        let low = vec3(random.between(2, 13) as f32, 0.0, random.between(2, 13) as f32);
        [low, low + vec3(random.between(1, 5) as f32, 9.0, random.between(1, 5) as f32)]
    });
    let gap = |point: Vec3| {
        boxes.iter().map(|[low, high]| point.clamp(*low, *high).xz().distance(point.xz())).fold(9.0, f32::min)
    };
    let world = level(&boxes);
    let grid = survey(&world, &slim());
    let graph = Graph::from_waypoints(&world, &grid.waypoints().collect::<Vec<_>>(), f32::INFINITY, &slim()).unwrap();
    for _ in 0..10 {
        let [start, goal] = [(); 2].map(|()| ivec2(random.below(20) as i32, random.below(20) as i32));
        assert_eq!(grid.is_open(start), gap(start.as_vec2().extend(0.0).xzy() + 0.5) > 0.3);
        let steps = grid.find_path(start, goal, &PathOptions::default(), &mut Vec::new()).unwrap();
        let (path, points) = route(&graph, &world, grid.position_of(start), grid.position_of(goal));
        if steps.outcome.is_found() {
            assert!(path.outcome.is_found() && path.cost <= steps.cost + 1e-3, "{path:?} against {steps:?}");
            assert_near(path.cost, points.windows(2).map(|leg| f64::from(leg[0].distance(leg[1]))).sum());
            assert!(points.windows(2).all(|leg| (0..50).all(|at| gap(leg[0].lerp(leg[1], at as f32 / 50.0)) > 0.299)));
        }
    }
}

fn smooth_paths_keep_clear_of_thin_turned_walls(seed: u64) {
    let (random, mut world, mut walk) = (&mut Random::new(seed), level(&[]), slim());
    let walls = [(); 14].map(|()| {
        let (middle, turn) = (
            vec3(random.range(1.0, 19.0), 0.0, random.range(1.0, 19.0)),
            Quat::from_rotation_y(random.range(0.0, 3.2)),
        );
        let reach = random.range(0.5, 3.0);
        world.add_one(Collider::fixed(Shape::cuboid(vec3(reach, 9.0, 0.02)).at(middle).turned(turn))).unwrap();
        (middle, turn * Vec3::X, reach)
    });
    let gap = |point: Vec3| {
        let gaps = walls.iter().map(|&(middle, along, reach)| {
            point.distance(middle + along * (point - middle).dot(along).clamp(-reach, reach))
        });
        gaps.fold(9.0, f32::min)
    };
    let (mut options, mut smooth, mut cells) = (GridOptions::default(), PathOptions::default(), Vec::new());
    options.neighbors = [Neighbors::Eight, Neighbors::Eight, Neighbors::Four, Neighbors::Hex][random.below(4) as usize];
    (walk.radius, smooth.shape, smooth.snap_radius) = ([0.2, 0.3][random.below(2) as usize], PathShape::Smooth, 2);
    let grid = Grid::load(&Grid::from_world(&world, &BOUNDS, &walk, &options).unwrap().save().unwrap()).unwrap();
    for _ in 0..100 {
        let [start, goal] = [(); 2].map(|()| ivec2(random.below(20) as i32, random.below(20) as i32));
        grid.find_path(start, goal, &smooth, &mut cells).unwrap();
        for [from, to] in cells.windows(2).map(|leg| [leg[0], leg[1]].map(|cell| grid.position_of(cell))) {
            let samples = (from.distance(to) * 10.0) as u32;
            assert!(
                (0..samples).all(|at| gap(from.lerp(to, at as f32 / samples as f32)) > walk.radius),
                "{from} to {to}"
            );
        }
    }
}

for_many_seeds!(20; smooth_paths_keep_clear_of_thin_turned_walls, routes_keep_clear_of_boxes_and_are_as_short_as_grid_paths);
