//! Perfect mazes: spanning trees of the cells at odd coordinates, kept as one byte a node that points to its parent.
//!
//! Wilson's method grows the walls rather than the passages. The walls of a perfect maze are a spanning tree of the
//! posts between cells, rooted at the border, and each such tree is one maze. A random walk finds a whole border far
//! sooner than it finds one root cell.

use super::options::chance;
use super::tiles::Tiles;
use super::{MazeKind, MazeOptions, Tile};
use crate::Result;
use crate::batch::memory::filled;
use crate::random::Random;

/// Set in a node that is in the tree, or on the border. The two bits below it are the direction of its parent.
const JOINED: u8 = 4;

/// Index offsets, to be added with wrapping. A direction's opposite differs in its lowest bit.
fn steps(stride: usize) -> [usize; 4] {
    [1, usize::MAX, stride, stride.wrapping_neg()]
}

/// For each set of directions, its members repeated over 12 places, which 1, 2, 3 and 4 all divide.
const CHOICES: [[u8; 16]; 16] = {
    let mut choices = [[0; 16]; 16];
    let mut set = 1;
    while set < 16 {
        let (mut place, mut direction) = (0, 0);
        while place < 12 {
            if set >> direction & 1 == 1 {
                choices[set][place] = direction;
                place += 1;
            }
            direction = (direction + 1) % 4;
        }
        set += 1;
    }
    choices
};

fn choose(directions: u8, random: &mut Random) -> u8 {
    CHOICES[usize::from(directions & 15)][((u64::from(random.next_u32()) * 12) >> 32) as usize]
}

pub(super) fn generate(tiles: &mut Tiles, random: &mut Random, options: &MazeOptions) -> Result {
    let (columns, rows) = ((tiles.width - 1) / 2, (tiles.height - 1) / 2);
    let of_walls = options.kind == MazeKind::Unbiased;
    let inset = usize::from(of_walls);
    let (across, down) = (columns - inset, rows - inset);
    let stride = across + 2;
    let mut nodes = filled(JOINED, stride * (down + 2))?;
    nodes.chunks_exact_mut(stride).skip(1).take(down).for_each(|row| row[1..=across].fill(0));
    if of_walls {
        walk_and_erase_loops(&mut nodes, stride, random);
    } else {
        let root = (1 + random.below(down as u32) as usize) * stride + 1 + random.below(across as u32) as usize;
        backtrack(&mut nodes, stride, root, random);
    }

    let (ground, tree) = if of_walls { (Tile::Corridor, Tile::Wall) } else { (Tile::Wall, Tile::Corridor) };
    for (y, row) in tiles.cells.chunks_exact_mut(tiles.width).take(2 * rows + 1).enumerate() {
        row[..=2 * columns].fill(Tile::Wall);
        if y != 0 && y != 2 * rows {
            row[1..2 * columns].fill(ground);
        }
    }
    let steps = steps(tiles.width);
    for (y, row) in nodes.chunks_exact(stride).skip(1).take(down).enumerate() {
        let first = (2 * y + 1 + inset) * tiles.width + 1 + inset;
        for (x, node) in row[1..=across].iter().enumerate() {
            tiles.cells[first + 2 * x] = tree;
            if node & JOINED != 0 {
                tiles.cells[(first + 2 * x).wrapping_add(steps[usize::from(node & 3)])] = tree;
            }
        }
    }
    if options.braid > 0.0 {
        braid(tiles, columns, rows, random, options.braid);
        tiles.raise_walls()?;
    }
    Ok(())
}

/// A depth-first walk. The parents are its stack. The root alone ends up not joined, since it has no parent.
fn backtrack(nodes: &mut [u8], stride: usize, root: usize, random: &mut Random) {
    let (steps, mut at) = (steps(stride), root);
    nodes[root] = JOINED;
    loop {
        let joined = |direction: usize| (nodes[at.wrapping_add(steps[direction])] & JOINED) << direction;
        let open = (joined(0) | joined(1) | joined(2) | joined(3)) >> 2 ^ 15;
        if open != 0 {
            let direction = choose(open, random);
            at = at.wrapping_add(steps[usize::from(direction & 3)]);
            nodes[at] = JOINED | direction ^ 1;
        } else if at == root {
            break;
        } else {
            at = at.wrapping_add(steps[usize::from(nodes[at] & 3)]);
        }
    }
    nodes[root] = 0;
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

fn braid(tiles: &mut Tiles, columns: usize, rows: usize, random: &mut Random, share: f32) {
    let steps = steps(tiles.width);
    for y in 0..rows {
        for x in 0..columns {
            let at = (2 * y + 1) * tiles.width + 2 * x + 1;
            let set = |members: [bool; 4]| members.iter().rev().fold(0, |set, &member| set << 1 | u8::from(member));
            let walls = set(steps.map(|step| tiles.cells[at.wrapping_add(step)] == Tile::Wall));
            let inner_walls = walls & set([x + 1 < columns, x > 0, y + 1 < rows, y > 0]);
            if walls.count_ones() == 3 && inner_walls != 0 && chance(random, share) {
                tiles.cells[at.wrapping_add(steps[usize::from(choose(inner_walls, random))])] = Tile::Corridor;
            }
        }
    }
}
