//! Perfect mazes against `Mazeir`, `irrgarten` and `amaze`, and how each generator's cost per cell grows with size.

use amaze::generators::{MazeGenerator2D, Wilson4};
use igra_bench::abi::*;
use igra_bench::{Row, Suite, call};
use mazeir::algorithm::DepthFirst;
use mazeir::map::Orthogonal;
use rand_core::SeedableRng;
use rand_xorshift::XorShiftRng;

const KINDS: [(&str, u32); 4] = [
    ("Dungeon", IGRA_MAZE_DUNGEON),
    ("Winding maze", IGRA_MAZE_WINDING),
    ("Unbiased maze", IGRA_MAZE_UNBIASED),
    ("Caves", IGRA_MAZE_CAVES),
];
const SMALL: usize = 256;
const LARGE: usize = 4096;
const MOST_GROWTH: f64 = 1.5;

struct Level(IgraMaze);

impl Level {
    fn new(kind: u32, side: usize, seed: u64) -> Self {
        let (mut options, mut maze): (IgraMazeOptions, IgraMaze) = bytemuck::Zeroable::zeroed();
        call!(igra_maze_options_init(&mut options, size_of_val(&options) as u32));
        options.kind = kind;
        call!(igra_maze_create(seed, side as u32, side as u32, &options, &mut maze));
        Self(maze)
    }

    /// The passages of a perfect maze that is this many cells a side.
    fn passages(kind: u32, cells: usize) -> usize {
        let (level, mut terrain) = (Self::new(kind, 2 * cells + 1, 1), vec![0u8; (2 * cells + 1).pow(2)]);
        call!(igra_maze_terrain(level.0, terrain.as_mut_ptr(), terrain.len() as u32, &mut 0));
        terrain.iter().map(|&floor| usize::from(floor)).sum::<usize>() - cells * cells
    }
}

impl Drop for Level {
    fn drop(&mut self) {
        call!(igra_maze_destroy(self.0));
    }
}

/// A new seed for each run, so that the processor cannot learn one maze's branches.
fn seeded<R>(mut generate: impl FnMut(u64) -> R) -> impl FnMut() -> R {
    let mut seed = 0;
    move || {
        seed += 1;
        generate(seed)
    }
}

fn mazeir(cells: usize, seed: u64) -> Orthogonal {
    let mut maze = Orthogonal::new(cells, cells);
    maze.depth_first_with_rng(&mut XorShiftRng::seed_from_u64(seed));
    maze
}

fn irrgarten(cells: usize, seed: u64) -> irrgarten::Maze {
    let maze = irrgarten::Maze::new(2 * cells + 1, 2 * cells + 1).expect("the sides are odd");
    maze.generate(&mut XorShiftRng::seed_from_u64(seed))
}

fn race_peers(suite: &Suite) {
    let race = |kind: usize, cells: usize, peer, target, passages, generate: &dyn Fn(u64)| {
        let (name, kind) = (format!("{} of {cells}² passage cells, a cell", KINDS[kind].0), KINDS[kind].1);
        assert_eq!([Level::passages(kind, cells), passages], [cells * cells - 1; 2], "{name}, {peer}");
        let row = Row { name: &name, peer, items: cells * cells, target };
        suite.race(row, seeded(|seed| Level::new(kind, 2 * cells + 1, seed)), seeded(generate));
    };
    for cells in [128, 1024] {
        let maze = mazeir(cells, 1);
        let passages = (0..cells * cells).map(|at| (maze.get(at % cells, at / cells) & 3).count_ones() as usize).sum();
        let generate = |seed| drop(std::hint::black_box(mazeir(cells, seed)));
        race(1, cells, "`Mazeir` depth-first", 3.0, passages, &generate);
        race(2, cells, "`Mazeir` depth-first, which is biased", 0.0, passages, &generate);
    }
    let passages = irrgarten(128, 1).iter().flatten().filter(|&&tile| tile == 0).count() - 128 * 128;
    race(1, 128, "`irrgarten`", 3.0, passages, &|seed| drop(std::hint::black_box(irrgarten(128, seed))));
    let wilson = |seed| Wilson4::new_from_seed(seed).generate(32, 32);
    let maze = wilson(1);
    let passages = maze.coords().map(|cell| maze.open_neighbors(cell).count()).sum::<usize>() / 2;
    race(2, 32, "`amaze` Wilson", 3.0, passages, &|seed| drop(std::hint::black_box(wilson(seed))));
}

/// What the C allocator, which the library uses, has handed out.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn heap_bytes() -> Option<usize> {
    let heap = unsafe { libc::mallinfo2() };
    Some(heap.uordblks + heap.hblkhd)
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn heap_bytes() -> Option<usize> {
    None
}

fn bytes_per_tile(kind: u32, side: usize) -> Option<f64> {
    let before = heap_bytes()?;
    let _level = Level::new(kind, side, 1);
    Some((heap_bytes()? - before) as f64 / (side * side) as f64)
}

fn measure_growth(suite: &Suite) {
    for (name, kind) in KINDS {
        let mut small = seeded(|seed| drop(Level::new(kind, SMALL, seed)));
        let (row, peer) = (format!("{name} growth: time a tile at {SMALL}²"), format!("Igra at {LARGE}²"));
        let growth = suite.race(
            Row { name: &row, peer: &peer, items: LARGE * LARGE, target: 0.0 },
            || (0..(LARGE / SMALL).pow(2)).for_each(|_| small()),
            seeded(|seed| Level::new(kind, LARGE, seed)),
        );
        let Some(growth) = growth else { continue };
        suite.at_most(&format!("{name} growth in time a tile"), growth, MOST_GROWTH, "times");
        if let Some((small, large)) = bytes_per_tile(kind, SMALL).zip(bytes_per_tile(kind, LARGE)) {
            let name = format!("{name} growth in memory a tile, {small:.2} to {large:.2} bytes");
            suite.at_most(&name, large / small, MOST_GROWTH, "times");
        }
    }
}

fn main() {
    let suite = Suite::start();
    race_peers(&suite);
    measure_growth(&suite);
}
