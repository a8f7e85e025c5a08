//! Shadowcasting without beams, for a near viewer. The edges of an octant's cells cut its slopes into 96 rays, each of
//! which is wholly lit or wholly dark. A wall puts out those that cross it, so light is a set of bits, and all eight
//! octants are cast at once with no branch.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

pub const RADIUS: usize = 15;
/// A word of cells for each depth and each quadrant: towards +x, -x, +y and -y. Column 0 is bit `RADIUS`.
pub type Quadrants = [[u32; 4]; RADIUS + 1];

const WORDS: usize = 3;
/// Twice the least common multiple of the depths, so that every edge and every centre has a whole slope.
const ONE: usize = 720_720;

/// The slopes at which the rays begin, and that at which the last ends.
const EDGES: [usize; 32 * WORDS + 1] = {
    let (mut edges, mut ray) = ([0; _], 0);
    while ray < 32 * WORDS {
        let (mut next, mut depth) = (ONE, 1);
        while depth <= RADIUS {
            let half = ONE / 2 / depth;
            let edge = (edges[ray] + half) / (2 * half) * 2 * half + half;
            (next, depth) = (if edge < next { edge } else { next }, depth + 1);
        }
        (edges[ray + 1], ray) = (next, ray + 1);
    }
    assert!(edges[ray - 1] < ONE && edges[ray] == ONE);
    edges
};

/// Where the rays of one word cross a cell.
#[derive(Clone, Copy)]
struct Crossing {
    rays: u32,
    /// Those of them that touch its centre.
    central: u32,
    depth: u8,
    column: u8,
    /// The least that takes in the cell.
    radius: u8,
}

/// For each word, by radius and then by depth, so a cell comes before those that it shades. No radius reaches the
/// places that are left over.
static CROSSINGS: [[Crossing; 56]; WORDS] = {
    let (mut all, mut word) = ([[Crossing { rays: 0, central: 0, depth: 0, column: 0, radius: u8::MAX }; _]; _], 0);
    while word < WORDS {
        let (mut count, mut at) = (0, 0);
        while at < 32 * RADIUS * RADIUS {
            let (radius, depth, bit) = (at / 32 / RADIUS + 1, at / 32 % RADIUS + 1, at % 32);
            let (low, high, width) = (EDGES[32 * word + bit], EDGES[32 * word + bit + 1], ONE / depth);
            let column = (low + width / 2) / width;
            if (depth * depth + column * column - 1).isqrt() + 1 == radius {
                count += (bit == 0 || low + width / 2 == column * width) as usize;
                let crossing = &mut all[word][count - 1];
                (crossing.depth, crossing.column, crossing.radius) = (depth as u8, column as u8, radius as u8);
                crossing.rays |= 1 << bit;
                crossing.central |= ((low <= column * width && column * width <= high) as u32) << bit;
            }
            at += 1;
        }
        word += 1;
    }
    all
};

/// A column's bit in each octant: on the low side of each quadrant, and then on the high.
static COLUMNS: [[u32; 8]; RADIUS + 1] = {
    let (mut bits, mut column) = ([[0; _]; _], 0);
    while column <= RADIUS {
        let (low, high) = (1 << (RADIUS - column), 1 << (RADIUS + column));
        (bits[column], column) = ([low, low, low, low, high, high, high, high], column + 1);
    }
    bits
};

/// The cells that are seen, within a radius. Both quadrants that share a diagonal agree on it.
#[inline(always)]
pub fn cast<S: Simd>(simd: S, walls: &Quadrants, radius: u8) -> Quadrants {
    let (none, mut seen) = (u32x8::splat(simd, 0), [[0; 8]; RADIUS + 1]);
    for crossings in &CROSSINGS {
        let mut light = !none;
        for crossing in crossings {
            if crossing.radius > radius {
                break;
            }
            let (depth, rays) = (usize::from(crossing.depth % 16), u32x8::splat(simd, crossing.rays));
            let cell = u32x8::from_slice(simd, &COLUMNS[usize::from(crossing.column % 16)]);
            let is_clear = (u32x8::block_splat(walls[depth].simd_into(simd)) & cell).simd_eq(none);
            let shadow = is_clear.select(none, rays);
            let is_dark = (light & (shadow | crossing.central)).simd_eq(none);
            (u32x8::from_slice(simd, &seen[depth]) | is_dark.select(none, cell)).store_slice(&mut seen[depth]);
            light &= !shadow;
        }
    }
    let mut rows = [[0; 4]; _];
    for (row, octants) in rows.iter_mut().zip(&seen) {
        let (low, high) = u32x8::from_slice(simd, octants).split();
        (low | high).store_slice(row);
    }
    rows
}
