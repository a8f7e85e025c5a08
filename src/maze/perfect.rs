//! Perfect mazes: spanning trees of the cells at odd coordinates, by the recursive backtracker or by Wilson's algorithm
//! (loop-erased random walks; Wilson, 1996).
//!
//! Wilson's method grows the walls rather than the passages. The walls of a perfect maze are a spanning tree of the
//! posts between cells, rooted at the border, and each such tree is one maze. A random walk finds a whole border far
//! sooner than it finds one root cell.

use super::options::chance;
use super::tiles::Tiles;
use super::{MazeKind, MazeOptions, Tile};
use crate::Result;
use crate::batch::memory::{TryVec, filled};
use crate::random::Random;
use std::hint::select_unpredictable;

/// Stands in a cell that the depth-first walk has yet to reach.
const UNVISITED: u8 = 0;
/// Stands in the border, and in the cell where that walk starts.
const NO_STEP: u8 = 2;

/// Set in a node that is in the tree, or on the border. The two bits below it are the direction of its parent.
const JOINED: u8 = 4;

/// Index offsets, to be added with wrapping. A direction's opposite differs in its lowest bit.
fn steps(stride: usize) -> [usize; 4] {
    [1, usize::MAX, stride, stride.wrapping_neg()]
}

/// Every order of the four directions.
const ORDERS: [[usize; 4]; 24] = {
    let mut orders = [[0, 1, 2, 3]; 24];
    let mut index = 0;
    while index < 24 {
        orders[index].swap(3, index % 4);
        orders[index].swap(2, index / 4 % 3);
        orders[index].swap(1, index / 12);
        index += 1;
    }
    orders
};

pub(super) fn generate(tiles: &mut Tiles, random: &mut Random, options: &MazeOptions) -> Result {
    let (columns, rows) = ((tiles.width - 1) / 2, (tiles.height - 1) / 2);
    if options.kind == MazeKind::Unbiased {
        wilson(tiles, columns, rows, random)?;
    } else {
        recursive_backtracker(tiles, columns, rows, random)?;
    }
    if options.braid > 0.0 {
        braid(tiles, columns, rows, random, options.braid);
        tiles.raise_walls()?;
    }
    Ok(())
}

/// Lays the border, the posts and the cells. `passages` fills in the pairs of tiles in an inner row: a post and the gap
/// after it in even rows, and a gap and the cell after it in odd ones.
fn lay_rows(tiles: &mut Tiles, columns: usize, rows: usize, passages: impl Fn(usize, &mut [[Tile; 2]])) {
    for (y, row) in tiles.cells.chunks_exact_mut(tiles.width).take(2 * rows + 1).enumerate() {
        let pairs = &mut row.as_chunks_mut().0[..columns];
        if y == 0 || y == 2 * rows {
            pairs.fill([Tile::Wall; 2])
        } else {
            passages(y, pairs)
        }
        (row[0], row[2 * columns]) = (Tile::Wall, Tile::Wall);
    }
}

/// Walks a sheet of one byte a cell, in which each cell keeps the low byte of the step that reached it.
fn recursive_backtracker(tiles: &mut Tiles, columns: usize, rows: usize, random: &mut Random) -> Result {
    // Rows of this length spread over the cache's sets, and give the four steps different low bytes.
    let stride = (columns + 63) / 128 * 128 + 66;
    let mut cells = filled(NO_STEP, stride * (rows + 2))?;
    cells.chunks_exact_mut(stride).skip(1).take(rows).for_each(|row| row[1..=columns].fill(UNVISITED));
    let [x, y] = [columns, rows].map(|count| random.below(count as u32) as usize + 1);
    backtrack(&mut cells, stride, y * stride + x, random.next_u64())?;
    lay_rows(tiles, columns, rows, |y, pairs| {
        let (first, step) = ((y / 2 + 1) * stride + 1, if y % 2 == 0 { stride } else { 1 });
        for ((pair, &here), &before) in pairs.iter_mut().zip(&cells[first..]).zip(&cells[first - step..]) {
            let is_open = (here == step as u8) | (before == step.wrapping_neg() as u8);
            let gap = if is_open { Tile::Corridor } else { Tile::Wall };
            *pair = if y % 2 == 0 { [Tile::Wall, gap] } else { [gap, Tile::Corridor] };
        }
    });
    Ok(())
}

/// A depth-first walk. Each step tries the neighbours in a random order without a branch, and only cells that had
/// another way out are kept to come back to.
fn backtrack(cells: &mut [u8], stride: usize, mut at: usize, mut random: u64) -> Result {
    let steps = steps(stride);
    let orders = ORDERS.map(|order| order.map(|direction| steps[direction]));
    let is_open = |cells: &[u8], at: usize| cells[at] == UNVISITED;
    let (mut forks, mut fork_count) = (filled(0u32, 64)?, 0);
    cells[at] = NO_STEP;
    loop {
        // The top bits of PCG's bare sequence are enough to pick one of 24.
        random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let (mut next, mut ways) = (at, 0u8);
        for step in orders[(((random >> 32) * 24) >> 32) as usize] {
            let neighbor = at.wrapping_add(step);
            let open = is_open(cells, neighbor);
            (next, ways) = (select_unpredictable(open, neighbor, next), ways + u8::from(open));
        }
        if ways == 0 {
            let has_way = |&at: &u32| {
                steps.iter().fold(false, |any, &step| any | is_open(cells, (at as usize).wrapping_add(step)))
            };
            let Some(fork) = forks[..fork_count].iter().rposition(has_way) else { return Ok(()) };
            (at, fork_count) = (forks[fork] as usize, fork);
            continue;
        }
        if fork_count >= forks.len() {
            forks.try_resize(2 * fork_count, 0)?;
        }
        forks[fork_count] = at as u32;
        fork_count += usize::from(ways > 1);
        cells[next] = next.wrapping_sub(at) as u8;
        at = next;
    }
}

/// Joins each inner post to its parent in a random tree, which is kept as one byte a post.
fn wilson(tiles: &mut Tiles, columns: usize, rows: usize, random: &mut Random) -> Result {
    let stride = columns + 1;
    let mut posts = filled(JOINED, stride * (rows + 1))?;
    posts.chunks_exact_mut(stride).take(rows).skip(1).for_each(|row| row[1..columns].fill(0));
    walk_and_erase_loops(&mut posts, stride, random);
    lay_rows(tiles, columns, rows, |y, pairs| pairs.fill([[Tile::Wall, Tile::Corridor][y % 2], Tile::Corridor]));
    let steps = steps(tiles.width);
    for (y, row) in posts.chunks_exact(stride).enumerate().take(rows).skip(1) {
        for (post, at) in row[1..columns].iter().zip((2 * y * tiles.width + 2..).step_by(2)) {
            tiles.cells[at.wrapping_add(steps[usize::from(post & 3)])] = Tile::Wall;
        }
    }
    Ok(())
}

/// Wilson's method. Each node keeps the direction in which the walk last left it, which erases the loops.
fn walk_and_erase_loops(nodes: &mut [u8], stride: usize, random: &mut Random) {
    let steps = steps(stride);
    let (mut bits, mut steps_left) = (0, 0);
    for start in 0..nodes.len() {
        let mut at = start;
        while nodes[at] & JOINED == 0 {
            if steps_left == 0 {
                (bits, steps_left) = (random.next_u64(), 32);
            }
            nodes[at] = bits as u8 & 3;
            at = at.wrapping_add(steps[bits as usize & 3]);
            (bits, steps_left) = (bits >> 2, steps_left - 1);
        }
        at = start;
        while nodes[at] & JOINED == 0 {
            nodes[at] |= JOINED;
            at = at.wrapping_add(steps[usize::from(nodes[at] & 3)]);
        }
    }
}

fn braid(tiles: &mut Tiles, columns: usize, rows: usize, random: &mut Random, probability: f32) {
    let steps = steps(tiles.width);
    for y in 0..rows {
        for x in 0..columns {
            let at = (2 * y + 1) * tiles.width + 2 * x + 1;
            let is_wall = steps.map(|step| tiles.cells[at.wrapping_add(step)] == Tile::Wall);
            if is_wall.iter().filter(|&&is_wall| is_wall).count() == 3 && chance(random, probability) {
                let is_inner = [x + 1 < columns, x > 0, y + 1 < rows, y > 0];
                let order = ORDERS[random.below(24) as usize];
                if let Some(way) = order.into_iter().find(|&way| is_wall[way] && is_inner[way]) {
                    tiles.cells[at.wrapping_add(steps[way])] = Tile::Corridor;
                }
            }
        }
    }
}
