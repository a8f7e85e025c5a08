//! The opaque cells round a viewer on squares, as a word for each row of each quadrant. Whole rows of the grid are
//! compared at once, and bits are laid down the columns as they pass, so nothing is transposed.

use super::viewer::SightOptions;
use crate::batch::simd::dispatch;
use crate::path::grid::terrain::Terrain;
use fearless_simd::prelude::*;
use fearless_simd::u8x32;
use glam::IVec2;

const RADIUS: i32 = 15;
const SIDE: usize = 32;
/// With more opaque bytes on the map, looking each cell up is faster.
const MOST_BYTES: usize = 4;

/// By quadrant, anticlockwise from +x, and by depth. Column 0 is bit `RADIUS`.
pub struct Window([[u32; RADIUS as usize + 1]; 4]);

impl Window {
    /// From the first cell of the longest row to its last.
    pub const STRIDE: i32 = 2 * RADIUS;

    /// None where it would not serve. What it says of cells off the grid means nothing.
    #[inline]
    pub fn around(terrain: &Terrain, options: &SightOptions, cell: IVec2, radius: i32) -> Option<Self> {
        // On a narrower grid, a row could reach past the table.
        if radius > RADIUS || terrain.lattice.width < RADIUS {
            return None;
        }
        let mut opaque = [0].into_iter().chain(terrain.grounds()).filter(|&byte| options.opaque[usize::from(byte)]);
        let first = opaque.next()?;
        let bytes = std::array::from_fn(|at| if at == 0 { first } else { opaque.next().unwrap_or(first) });
        opaque.next().is_none().then(|| dispatch!(simd => Self::gather(simd, terrain, bytes, cell, radius)))
    }

    #[inline(always)]
    fn gather<S: Simd>(simd: S, terrain: &Terrain, opaque: [u8; MOST_BYTES], cell: IVec2, radius: i32) -> Self {
        let (lattice, none) = (&terrain.lattice, u8x32::splat(simd, 0));
        let (mut rows, mut columns) = ([0; SIDE], [[0; SIDE]; SIDE / 8]);
        for (eighth, columns) in columns.iter_mut().enumerate() {
            let mut bits = none;
            for bit in 0..8 {
                let row = 8 * eighth + bit;
                let y = (cell.y + (row as i32 - RADIUS).clamp(-radius, radius)).max(0).min(lattice.height - 1);
                let first = lattice.index_of(cell.with_y(y)) - RADIUS as usize;
                let bytes = u8x32::from_slice(simd, &terrain.bytes[first..][..SIDE]);
                let mut is_opaque = bytes.simd_eq(opaque[0]);
                for &byte in &opaque[1..] {
                    is_opaque |= bytes.simd_eq(byte);
                }
                rows[row] = is_opaque.to_bitmask() as u32;
                bits |= is_opaque.select(u8x32::splat(simd, 1 << bit), none);
            }
            bits.store_slice(columns);
        }
        let column = |at: usize| u32::from_le_bytes([columns[0][at], columns[1][at], columns[2][at], columns[3][at]]);
        let (middle, mut quadrants) = (RADIUS as usize, [[0; _]; 4]);
        for depth in 0..=middle {
            quadrants[0][depth] = column(middle + depth);
            quadrants[1][depth] = rows[middle + depth].reverse_bits() >> 1;
            quadrants[2][depth] = column(middle - depth).reverse_bits() >> 1;
            quadrants[3][depth] = rows[middle - depth];
        }
        Self(quadrants)
    }

    /// A bit for each cell of a row, from a column on.
    #[inline(always)]
    pub fn walls(&self, quadrant: usize, depth: i32, column: i32) -> u32 {
        self.0[quadrant % 4][depth as usize % 16] >> (column + RADIUS)
    }
}
