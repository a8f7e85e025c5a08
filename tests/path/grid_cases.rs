//! Grids with known answers.

use crate::assert_near;
use igra::Outcome;
use igra::glam::{IVec2, ivec2};
use igra::path::{Grid, GridOptions, GridSearch, Neighbors, Path, PathOptions, PathRequest, PathShape, TerrainCosts};

/// `#` is a wall, `.` costs 1, and a digit costs itself.
pub fn drawn(rows: &[&str], neighbors: Neighbors) -> Grid {
    let byte = |letter: char| letter.to_digit(10).map_or(u8::from(letter == '.'), |cost| cost as u8);
    let mut options = GridOptions::default();
    options.neighbors = neighbors;
    Grid::new(rows[0].len() as u32, rows.len() as u32, &rows.concat().chars().map(byte).collect::<Vec<_>>(), &options)
        .unwrap()
}

fn find(grid: &Grid, start: [i32; 2], goal: [i32; 2], choose: impl FnOnce(&mut PathOptions)) -> (Path, Vec<IVec2>) {
    let (mut options, mut cells) = (PathOptions::default(), Vec::new());
    choose(&mut options);
    (grid.find_path(start.into(), goal.into(), &options, &mut cells).unwrap(), cells)
}

#[test]
fn every_published_length_is_matched() {
    let names = "32room_000 8room_000 AR0011SR Aftershock Aurora Berlin_0_256 arena battleground brc202d den520d \
                 maze512-8-0 random512-10-0";
    for (map, scenarios) in names.split_whitespace().filter_map(testkit::movingai::published) {
        let grid = Grid::new(map.width, map.height, &map.terrain, &GridOptions::default()).unwrap();
        let requests: Vec<_> =
            scenarios.iter().map(|it| PathRequest { start: it.start.into(), goal: it.goal.into() }).collect();
        let mut paths = vec![Path::default(); requests.len()];
        grid.find_paths(&requests, &PathOptions::default(), &mut paths, &mut []).unwrap();
        for (path, scenario) in paths.iter().zip(&scenarios) {
            assert!((f64::from(path.cost) - scenario.length).abs() < 0.01, "{path:?} for {scenario:?}");
        }
    }
}

#[test]
fn a_cheap_road_beats_a_short_one() {
    let (path, cells) = find(&drawn(&["4444444", "4444444", "......."], Neighbors::Four), [0, 0], [6, 0], |_| ());
    assert_eq!((path.cost, cells[5]), (19.0, ivec2(3, 2)));
}

#[test]
fn a_partial_path_ends_at_the_cheapest_of_the_closest_cells() {
    let grid = drawn(&[".....", ".###.", ".#.#.", ".###.", "....."], Neighbors::Four);
    assert_eq!(find(&grid, [4, 3], [2, 2], |_| ()).0.outcome, Outcome::NONE);
    let (path, cells) = find(&grid, [4, 3], [2, 2], |options| options.partial = true);
    assert_eq!((path.outcome, path.cost, cells), (Outcome::PARTIAL, 1.0, vec![ivec2(4, 3), ivec2(4, 2)]));
}

#[test]
fn a_smooth_path_does_not_touch_a_corner() {
    let grid = drawn(&[".#.", "...", "..."], Neighbors::Eight);
    assert_near(find(&grid, [0, 0], [2, 2], |_| ()).0.cost, 3.414214);
    assert_near(find(&grid, [0, 0], [2, 2], |options| options.shape = PathShape::Smooth).0.cost, 3.236068);
}

#[test]
fn a_smooth_path_crosses_open_ground_but_not_a_swamp() {
    let smooth =
        |rows| find(&drawn(rows, Neighbors::Eight), [0, 0], [6, 2], |options| options.shape = PathShape::Smooth).1;
    assert_eq!(smooth(&[".......", ".......", "......."]).len(), 2);
    assert!(smooth(&[".......", "...9...", "......."]).len() > 2);
}

#[test]
fn a_goal_in_a_wall_snaps_to_the_near_side() {
    let grid = drawn(&["..###.."], Neighbors::Eight);
    assert_eq!(find(&grid, [0, 0], [4, 0], |options| options.snap_radius = 3).1, [ivec2(0, 0), ivec2(1, 0)]);
    assert_eq!(
        find(&grid, [i32::MIN, i32::MAX], [0, 0], |options| options.snap_radius = 3).0.outcome,
        Outcome::START_OUTSIDE
    );
}

#[test]
fn the_dearest_ground_on_the_longest_row_keeps_its_precision() {
    let grid = Grid::new(Grid::MAX_SIDE, 1, &[255; Grid::MAX_SIDE as usize], &GridOptions::default()).unwrap();
    assert_eq!(find(&grid, [0, 0], [16_383, 0], |_| ()).0.cost, 255.0 * 16_383.0);
}

#[test]
fn a_path_too_costly_for_narrow_labels_is_found_with_wide_ones() {
    let terrain: Vec<u8> = (0..3 * 4000).map(|cell| [255, 1, 254][cell % 3]).collect();
    let grid = Grid::new(6000, 2, &terrain, &GridOptions::default()).unwrap();
    assert_eq!(find(&grid, [0, 0], [5997, 0], |_| ()).0.cost, 510.0 * 1999.0);
}

#[test]
fn sight_along_the_border_of_hexagons_is_clear() {
    let grid = drawn(&["...", "...", "...", "..."], Neighbors::Hex);
    assert!(grid.line_of_sight(ivec2(0, 0), ivec2(0, 2)) && grid.line_of_sight(ivec2(2, 3), ivec2(2, 1)));
    assert!(!drawn(&["...", "#..", "..."], Neighbors::Hex).line_of_sight(ivec2(0, 0), ivec2(0, 2)));
}

#[test]
fn a_costly_cell_or_a_wide_unit_adds_few_nodes() {
    let is_street = |cell: u32| cell % 256 % 32 < 8 || cell / 256 % 48 < 8;
    let mut grid =
        Grid::new(256, 256, &Vec::from_iter((0..1 << 16).map(|cell| u8::from(is_street(cell)))), &Default::default())
            .unwrap();
    let nodes = |grid: &Grid, unit_size| {
        let (mut search, mut options) = (GridSearch::default(), PathOptions::default());
        options.unit_size = unit_size;
        search.start(grid, ivec2(2, 2), &[ivec2(226, 230)], &options).unwrap();
        assert!(search.advance(grid, 0).unwrap().outcome.is_found());
        search.nodes_expanded()
    };
    let (plain, wide) = (nodes(&grid, 1), nodes(&grid, 3));
    grid.fill(ivec2(100, 100), 1, 1, 2).unwrap();
    assert!(plain < 200 && wide <= 2 * plain && nodes(&grid, 1) <= 2 * plain);
}

#[test]
fn a_corridor_is_one_node_unless_it_is_too_long_for_a_hop() {
    // The last two span too many steps, and too many rows of so wide a grid.
    for (gap, height, most_nodes) in [(200, 30, 12), (1024, 3, 80), (1030, 3, 300), (700, 150, 300)] {
        let width = 3 * gap + 1;
        let is_ladder = |cell: i32| (cell % width % gap == 0) | (cell / width % (height - 1) == 0);
        let terrain = Vec::from_iter((0..width * height).map(|cell| u8::from(is_ladder(cell))));
        let grid = Grid::new(width as u32, height as u32, &terrain, &Default::default()).unwrap();
        let (mut search, goal) = (GridSearch::default(), ivec2(2 * gap, height - 1));
        search.start(&grid, ivec2(gap, 0), &[goal], &PathOptions::default()).unwrap();
        assert_eq!(search.advance(&grid, 0).unwrap().cost, (gap + height - 1) as f32);
        assert!(search.nodes_expanded() <= most_nodes, "{} nodes for {gap}", search.nodes_expanded());
    }
}

#[test]
fn more_kinds_of_unit_than_are_kept_share_a_grid_between_threads() {
    let mut grid = Grid::new(80, 40, &[1; 3200], &GridOptions::default()).unwrap();
    for gap in [20, 9] {
        grid.fill(ivec2(40, gap), 1, 40, 0).unwrap();
        let crosses = |size: u32, barred: u8| {
            let (mut costs, mut options) = (TerrainCosts::default(), PathOptions::default());
            costs.set(barred, 0.0).unwrap();
            (options.unit_size, options.costs) = (size, &costs);
            assert_eq!(grid.can_reach(IVec2::ZERO, ivec2(45, 0), &options), Ok(barred != 1 && size <= gap as u32));
        };
        std::thread::scope(|scope| {
            (1..4).for_each(|barred| _ = scope.spawn(move || (1..=32).for_each(|size| crosses(size, barred))))
        });
    }
}

#[test]
fn a_sliced_search_outlives_the_tables_of_its_kind() {
    let terrain: Vec<u8> = (0..80 * 40).map(|cell| 5 + (cell % 7 % 3) as u8).collect();
    let grid = Grid::new(80, 40, &terrain, &GridOptions::default()).unwrap();
    // The two tables are of one kind on this map, but byte 2 stands for the first's grass and byte 1 for the second's.
    let tables = [1.0, 2.0].map(|unused| {
        let mut costs = TerrainCosts::default();
        [(1, unused), (5, 2.0), (6, 2.0)].into_iter().try_for_each(|(byte, cost)| costs.set(byte, cost)).unwrap();
        costs
    });
    let (mut search, mut options, goal) = (GridSearch::default(), PathOptions::default(), ivec2(79, 33));
    options.costs = &tables[0];
    grid.can_reach(IVec2::ZERO, goal, &options).unwrap();
    options.costs = &tables[1];
    search.start(&grid, IVec2::ZERO, &[goal], &options).unwrap();
    assert_eq!(search.advance(&grid, 40).unwrap().outcome, Outcome::IN_PROGRESS);
    for size in 1..=32 {
        let mut other = PathOptions::default();
        (other.unit_size, other.costs) = (size.max(2), if size == 1 { other.costs } else { &tables[0] });
        grid.can_reach(IVec2::ZERO, goal, &other).unwrap();
    }
    assert_eq!(search.advance(&grid, 0), grid.find_path(IVec2::ZERO, goal, &options, &mut Vec::new()));
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let mut grid = drawn(&["..", ".."], Neighbors::Eight);
    let mut options = PathOptions::default();
    options.max_cost = f32::NAN;
    for (result, message) in [
        (grid.set_cells(&[ivec2(0, 0), ivec2(2, 0)], &[0, 0]), "`cells[1]` is (2, 0), off the grid of 2 x 2"),
        (grid.set_heights(&[0.0, 2e26, 0.0, 0.0]), "`heights[1]` is not finite, or is past 1e9"),
        (grid.set_heights(&[0.0, 0.0, f32::NAN, 0.0]), "`heights[2]` is not finite"),
        (grid.find_path(IVec2::ZERO, IVec2::ONE, &options, &mut Vec::new()).map(drop), "`options.max_cost` is NaN"),
        (TerrainCosts::default().set(0, 1.0), "`cost` is 1, but byte 0 is always a wall"),
        (Grid::new(0, 3, &[], &GridOptions::default()).map(drop), "`width` is 0"),
        (Grid::new(16_384, 16_384, &[], &GridOptions::default()).map(drop), "`width * height` comes to 268435456"),
    ] {
        assert!(result.unwrap_err().to_string().starts_with(message), "{message}");
    }
    assert_eq!((grid.revision(), grid.terrain(IVec2::ZERO)), (0, 1));
}

#[test]
fn a_sliced_search_can_pause_between_its_goals() {
    // The nearer goal is the costlier, so the search goes on after it has a path.
    let rows = ["........#.", "#######.#.", "........#.", "..#######.", ".........."];
    let (start, goals, options) = (ivec2(0, 2), [ivec2(0, 0), ivec2(9, 4)], PathOptions::default());
    for (neighbors, cost) in [(Neighbors::Four, 11.0), (Neighbors::Eight, 9.0 + std::f32::consts::SQRT_2)] {
        let (grid, mut search) = (drawn(&rows, neighbors), GridSearch::default());
        search.start(&grid, start, &goals, &options).unwrap();
        while search.advance(&grid, 1).unwrap().outcome == Outcome::IN_PROGRESS {
            assert!(search.cells().is_empty());
        }
        let (mut paths, mut cells) = ([Path::default()], [IVec2::ZERO; 50]);
        let count = grid.find_paths_to_nearest(&[start], &goals, &options, &mut paths, &mut cells).unwrap();
        assert_eq!((search.advance(&grid, 1).unwrap(), search.cells()), (paths[0], &cells[..count]));
        assert!((paths[0].cost - cost).abs() < 1e-3 && cells[count - 1] == goals[1], "{paths:?}");
    }
}
