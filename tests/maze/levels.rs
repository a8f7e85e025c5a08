use super::*;
use igra::NO_ID;
use igra::maze::{SpawnOptions, Tile};
use std::collections::{BTreeMap, VecDeque};

fn distances_from(maze: &Maze, start: IVec2) -> Vec<u32> {
    let (mut distances, mut queue) = (vec![NO_ID; maze.tiles().len()], VecDeque::from([(start, 0)]));
    while let Some((cell, distance)) = queue.pop_front() {
        let known = &mut distances[(cell.y * maze.width() as i32 + cell.x) as usize];
        if maze.tile(cell).is_floor() && *known == NO_ID {
            *known = distance;
            queue.extend(STEPS.map(|step| (cell + step, distance + 1)));
        }
    }
    distances
}

fn floor_count(maze: &Maze) -> usize {
    maze.tiles().iter().filter(|tile| tile.is_floor()).count()
}

fn assert_sound(maze: &Maze) {
    let route = maze.route().unwrap();
    assert!(route.distances == distances_from(maze, route.entrance));
    assert_eq!(route.distances.iter().filter(|&&distance| distance != NO_ID).count(), floor_count(maze));
    let last = IVec2::new(maze.width() as i32 - 1, maze.height() as i32 - 1);
    for cell in cells(maze) {
        if maze.tile(cell).is_floor() {
            assert!(cell.cmpgt(IVec2::ZERO).all() && cell.cmplt(last).all(), "the border is open at {cell}");
        } else {
            let touches_floor = (0..9).any(|at| maze.tile(cell + IVec2::new(at % 3 - 1, at / 3 - 1)).is_floor());
            assert_eq!(maze.tile(cell) == Tile::Wall, touches_floor);
        }
    }
}

#[test]
fn every_level_is_connected_walled_and_survives_a_save() {
    for maze in (0..4000).map(|seed| any_level(seed, 50)) {
        assert_sound(&maze);
        let loaded = Maze::load(&maze.save().unwrap()).unwrap();
        assert!(loaded.tiles() == maze.tiles() && loaded.route() == maze.route() && loaded.links() == maze.links());
    }
}

#[test]
fn default_dungeons_are_a_tenth_to_four_fifths_floor_at_every_size() {
    let small = (24..90).flat_map(|width| (24..90).map(move |height| (width, height)));
    for (seed, (width, height)) in small.chain([(24, 16_384), (16_384, 24), (700, 900)]).enumerate() {
        let maze = Maze::generate(seed as u64, width, height, &MazeOptions::default()).unwrap();
        assert!((10..80).contains(&(100 * floor_count(&maze) / maze.tiles().len())), "{width} by {height}");
        if seed % 16 == 0 || width.max(height) > 90 {
            assert_sound(&maze);
        }
    }
}

#[test]
fn a_dungeons_rooms_graph_and_quadtree_match_its_tiles() {
    for maze in (0..1000).map(|seed| any_level(4 * seed, 70)) {
        let room_area: u32 = maze.rooms().iter().map(|room| room.width * room.height).sum();
        assert_eq!(room_area as usize, maze.tiles().iter().filter(|&&tile| tile == Tile::Room).count());
        let leaves = maze.partitions().iter().filter(|cell| cell.room != NO_ID);
        assert_eq!(leaves.map(|leaf| leaf.area.width * leaf.area.height).sum::<u32>() as usize, maze.tiles().len());
        let tree = maze.links().iter().filter(|link| link.is_loop == 0).map(|link| (link.from, link.to));
        let tree = petgraph::graph::UnGraph::<(), ()>::from_edges(tree);
        assert!(tree.edge_count() == maze.rooms().len() - 1 && !petgraph::algo::is_cyclic_undirected(&tree));
        for cell in cells(&maze).filter(|&cell| matches!(maze.tile(cell), Tile::Door | Tile::Corridor)) {
            assert_eq!(maze.tile(cell) == Tile::Door, STEPS.iter().any(|&step| maze.tile(cell + step) == Tile::Room));
        }
    }
}

#[test]
fn a_dungeon_keeps_to_its_room_sizes_depth_corridor_width_and_share_of_loops() {
    for seed in 0..200 {
        let (mut options, turn) = (MazeOptions::default(), seed as u32);
        (options.min_room_size, options.max_room_size) = (3 + turn % 3, 5 + turn % 7);
        (options.corridor_width, options.max_depth) = (1 + turn / 3 % 3, turn % 5);
        let maze = Maze::generate(seed, 90, 70, &options).unwrap();
        let mut sides = maze.rooms().iter().flat_map(|room| [room.width, room.height]);
        assert!(sides.all(|side| (options.min_room_size..=options.max_room_size).contains(&side)));
        assert!(maze.rooms().len() <= 4usize.pow(options.max_depth));
        let width = options.corridor_width as i32;
        let square = || (0..width * width).map(|at| IVec2::new(at % width, at / width));
        for cell in cells(&maze).filter(|&cell| maze.tile(cell).is_floor()) {
            assert!(square().any(|back| square().all(|on| maze.tile(cell - back + on).is_floor())), "seed {seed}");
        }
    }
    let [none, some, all] = [0.0, 0.3, 1.0].map(|loops| {
        let mut options = MazeOptions::default();
        options.loops = loops;
        Maze::generate(1, 800, 800, &options).unwrap().links().iter().filter(|link| link.is_loop == 1).count() as f32
    });
    assert!(none == 0.0 && all > 1000.0 && (some / all - 0.3).abs() < 0.04, "{some} of {all}");
}

#[test]
fn unbiased_mazes_are_all_equally_likely() {
    for (columns, rows, possible) in [(1, 1, 1), (1, 5, 1), (2, 2, 4), (2, 3, 15), (3, 3, 192)] {
        let mut seen = BTreeMap::new();
        for seed in 0..200 * possible {
            let maze =
                Maze::generate(seed, 2 * columns + 1, 2 * rows + 1, &MazeOptions::of(MazeKind::Unbiased)).unwrap();
            *seen.entry(maze.terrain().unwrap()).or_insert(0.0) += 1.0;
        }
        assert_eq!(seen.len() as u64, possible);
        let chi_squared: f64 = seen.values().map(|count: &f64| (count - 200.0) * (count - 200.0) / 200.0).sum();
        let freedom = (possible - 1) as f64;
        assert!(chi_squared <= freedom + 4.0 * (2.0 * freedom).sqrt(), "{chi_squared} for {columns} by {rows}");
    }
}

#[test]
fn perfect_mazes_are_trees_with_the_furthest_ends_and_a_full_braid_has_no_dead_end() {
    for seed in 0..800 {
        let (columns, rows) = (1 + seed / 2 % 6, 1 + seed / 12 % 6);
        let mut options = MazeOptions::of(KINDS[1 + seed as usize % 2]);
        let maze = Maze::generate(seed.into(), 2 * columns + 1, 2 * rows + 1, &options).unwrap();
        assert_sound(&maze);
        assert_eq!(floor_count(&maze) as u32 - columns * rows, columns * rows - 1);
        let longest = cells(&maze).flat_map(|cell| distances_from(&maze, cell)).filter(|&steps| steps != NO_ID).max();
        assert_eq!(Some(maze.route().unwrap().length), longest);
        options.braid = 1.0;
        let maze = Maze::generate(seed.into(), 21, 15, &options).unwrap();
        for cell in cells(&maze).filter(|&cell| maze.tile(cell).is_floor()) {
            assert!(STEPS.iter().filter(|&&step| maze.tile(cell + step).is_floor()).count() >= 2);
        }
    }
}

#[test]
fn spawn_points_keep_their_distance_and_run_out_only_when_the_level_is_full() {
    for seed in 0..400 {
        let (maze, mut options, mut points) = (any_level(seed, 25), SpawnOptions::default(), [IVec2::ZERO; 1000]);
        (options.spacing, options.entrance_distance, options.rooms_only) =
            (seed as u32 % 7, seed as u32 % 5, seed % 3 == 0);
        let in_corridors = !options.rooms_only || !maze.tiles().contains(&Tile::Room);
        let (found, route) = (maze.spawn_points(seed, &options, &mut points).unwrap(), maze.route().unwrap());
        for (cell, &distance) in cells(&maze).zip(&route.distances) {
            let allowed = (maze.tile(cell) == Tile::Room || in_corridors && maze.tile(cell) == Tile::Corridor)
                && distance >= options.entrance_distance
                && ![route.entrance, route.exit].contains(&cell);
            let near = points[..found]
                .iter()
                .filter(|point| point.distance_squared(cell) < options.spacing.max(1).pow(2) as i32)
                .count();
            assert!(if points[..found].contains(&cell) { allowed && near == 1 } else { !allowed || near > 0 });
        }
    }
}

#[test]
fn impossible_options_say_which_to_change() {
    let refusal = |kind, side, change: fn(&mut MazeOptions)| {
        let mut options = MazeOptions::of(kind);
        change(&mut options);
        Maze::generate(1, side, side, &options).unwrap_err().to_string()
    };
    assert!(refusal(MazeKind::Dungeon, 5, |_| ()).contains("min_room_size"));
    assert!(refusal(MazeKind::Dungeon, 50, |options| options.corridor_width = 5).contains("corridor_width"));
    assert!(refusal(MazeKind::Winding, 50, |options| options.braid = f32::NAN).contains("braid"));
    assert!(refusal(MazeKind::Caves, 50, |options| options.cave_fill = 0.9).contains("cave_fill"));
}

/// Players share seeds, so these never change.
#[test]
fn seeds_give_the_levels_that_they_always_gave() {
    let hashes = KINDS.map(|kind| {
        let levels = (0..8).map(|seed| Maze::generate(seed, 97, 64, &MazeOptions::of(kind)).unwrap());
        crc32fast::hash(&levels.flat_map(|maze| bytemuck::cast_slice(maze.tiles()).to_vec()).collect::<Vec<u8>>())
    });
    assert_eq!(hashes, [4187915852, 1756145387, 3424302841, 2904537878]);
    let of_any_options = (0..200).flat_map(|seed| bytemuck::cast_slice(any_level(seed, 60).tiles()).to_vec());
    assert_eq!(crc32fast::hash(&of_any_options.collect::<Vec<u8>>()), 2720635473);
}

#[test]
fn the_first_releases_save_loads() {
    let made = Maze::generate(1, 32, 24, &MazeOptions::default()).unwrap();
    let loaded = Maze::load(include_bytes!("saves/dungeon.save")).unwrap();
    assert_eq!((loaded.tiles(), loaded.rooms(), loaded.links()), (made.tiles(), made.rooms(), made.links()));
}
