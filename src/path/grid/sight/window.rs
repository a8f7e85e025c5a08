//! The view of a near viewer on squares, as a word for each row of the grid. Whole rows are compared at once, and bits
//! are laid down the columns as they pass.

use super::slopes::{self, Quadrants};
use super::viewer::SightOptions;
use crate::batch::simd::dispatch;
use crate::batch::{Out, Output};
use crate::geometry::set_bits;
use crate::path::grid::terrain::Terrain;
use fearless_simd::prelude::*;
use fearless_simd::u8x32;
use glam::IVec2;

const RADIUS: i32 = slopes::RADIUS as i32;
const MIDDLE: usize = slopes::RADIUS;
const SIDE: usize = 32;
/// With more opaque bytes on the map, looking each cell up is faster.
const MOST_BYTES: usize = 4;

pub struct Window {
    /// The cells that are seen, apart from the viewer's, and how many they are.
    rows: [u32; SIDE],
    count: usize,
    /// The cell of the first row's first bit, which may be off the grid.
    corner: IVec2,
}

impl Window {
    /// None where it would not serve.
    #[inline(never)]
    pub fn around(terrain: &Terrain, options: &SightOptions, cell: IVec2, radius: i32) -> Option<Self> {
        // On a narrower grid, a row could reach past the table.
        if radius > RADIUS || terrain.lattice.width < RADIUS {
            return None;
        }
        let mut opaque = [0].into_iter().chain(terrain.grounds()).filter(|&byte| options.opaque[usize::from(byte)]);
        let first = opaque.next()?;
        let bytes = std::array::from_fn(|at| if at == 0 { first } else { opaque.next().unwrap_or(first) });
        if opaque.next().is_some() {
            return None;
        }
        let corner = cell - RADIUS;
        let (mut window, room) = (Self { rows: [0; _], count: 0, corner }, terrain.lattice.bounds().high - corner);
        dispatch!(simd => {
            let seen = slopes::cast(simd, &Self::walls(simd, terrain, bytes, cell, radius), radius as u8);
            window.fill(simd, &seen, radius, room);
        });
        Some(window)
    }

    /// What it says of cells off the grid or out of range means nothing, but they shade only others that are too.
    #[inline(always)]
    fn walls<S: Simd>(simd: S, terrain: &Terrain, opaque: [u8; MOST_BYTES], cell: IVec2, radius: i32) -> Quadrants {
        let (lattice, none) = (&terrain.lattice, u8x32::splat(simd, 0));
        let (mut rows, mut eighths) = ([0; SIDE], [none; SIDE / 8]);
        let (top, bottom) = (RADIUS - radius.min(cell.y), RADIUS + radius.min(lattice.height - 1 - cell.y));
        let mut first = lattice.index_of(cell.with_y(cell.y + top - RADIUS)) - RADIUS as usize;
        for (eighth, columns) in (0..).zip(&mut eighths) {
            let (mut bits, from) = (none, top.max(8 * eighth));
            let mut bit = u8x32::splat(simd, 1 << (from % 8));
            for row in from..(bottom + 1).min(8 * eighth + 8) {
                let bytes = u8x32::from_slice(simd, &terrain.bytes[first..first + SIDE]);
                let mut is_opaque = bytes.simd_eq(opaque[0]);
                for &byte in &opaque[1..] {
                    is_opaque |= bytes.simd_eq(byte);
                }
                rows[row as usize % SIDE] = is_opaque.to_bitmask() as u32;
                bits |= is_opaque.select(bit, none);
                (bit, first) = (bit + bit, first + lattice.stride);
            }
            *columns = bits;
        }
        // Each column's four bytes become a word.
        let ((a, b), (c, d)) = (eighths[0].interleave(eighths[2]), eighths[1].interleave(eighths[3]));
        let ((first, second), (third, fourth)) = (a.interleave(c), b.interleave(d));
        let mut columns = [[0; 4]; SIDE];
        for (eight, bytes) in columns.chunks_exact_mut(8).zip([first, second, third, fourth]) {
            bytes.store_slice(eight.as_flattened_mut());
        }
        let (column, mut walls) = (|at: usize| u32::from_le_bytes(columns[at]), [[0; _]; _]);
        for (depth, walls) in walls.iter_mut().enumerate() {
            *walls = [column(MIDDLE + depth), column(MIDDLE - depth), rows[MIDDLE + depth], rows[MIDDLE - depth]];
        }
        walls
    }

    /// Turns the quadrants back into rows, and cuts them to the grid, whose last cell is at `room`.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, seen: &Quadrants, radius: i32, room: IVec2) {
        let (mut columns, mut rows) = ([[0; 4]; SIDE], [0; SIDE]);
        for (depth, &[east, west, north, south]) in seen.iter().enumerate() {
            (columns[MIDDLE + depth], columns[MIDDLE - depth]) = (east.to_le_bytes(), west.to_le_bytes());
            (rows[MIDDLE + depth], rows[MIDDLE - depth]) = (north, south);
        }
        let mut words = [u8x32::splat(simd, 0); 4];
        for (words, eight) in words.iter_mut().zip(columns.chunks_exact(8)) {
            *words = u8x32::from_slice(simd, eight.as_flattened());
        }
        let ((a, c), (b, d)) = (words[0].deinterleave(words[1]), words[2].deinterleave(words[3]));
        let ((first, third), (second, fourth)) = (a.deinterleave(b), c.deinterleave(d));
        let on_grid = (2 << room.x.min(2 * RADIUS)) - (1u32 << (-self.corner.x).max(0));
        let eighths = [first, second, third, fourth];
        for row in (RADIUS - radius).max(-self.corner.y)..(RADIUS + radius).min(room.y) + 1 {
            let at = row as usize % SIDE;
            let bit = u8x32::splat(simd, 1 << (at % 8));
            self.rows[at] = (rows[at] | (eighths[at / 8] & bit).simd_eq(bit).to_bitmask() as u32) & on_grid;
            self.count += self.rows[at].count_ones() as usize;
        }
    }

    /// For each row that has any: its first cell that is seen, and a bit for that and each after it.
    #[inline(always)]
    pub fn rows(&self) -> impl Iterator<Item = (IVec2, u32)> {
        let rows = (0..).zip(&self.rows).filter(|&(_, &bits)| bits != 0);
        rows.map(|(y, &bits)| {
            (self.corner + IVec2::new(bits.trailing_zeros() as i32, y), bits >> bits.trailing_zeros())
        })
    }

    /// Writes the viewer's cell and then the others row by row, as far as they fit, and returns how many there are.
    #[inline(never)]
    pub fn list(&self, cells: &mut [Out<IVec2>]) -> usize {
        /// For four bits, the steps along a row to those that are set.
        static STEPS: [([IVec2; 4], usize); 16] = {
            let (mut table, mut bit) = ([([IVec2::ZERO; _], 0); _], 0);
            while bit < 16 * 4 {
                let (steps, count) = &mut table[bit / 4];
                if (bit / 4) >> (bit % 4) & 1 != 0 {
                    (steps[*count].x, *count) = (bit as i32 % 4, *count + 1);
                }
                bit += 1;
            }
            table
        };
        let (room, mut at) = (cells.len().min(self.count + 1), 1);
        let cells = &mut cells[..room];
        cells.set_each([self.corner + RADIUS]);
        for (mut first, mut bits) in self.rows() {
            // Four cells are written whether or not they are seen, and the next four go over those that are not.
            while bits != 0
                && let Some(four) = cells.get_mut(at..at + 4)
            {
                let (steps, count) = &STEPS[bits as usize % 16];
                four.iter_mut().zip(steps).for_each(|(cell, &step)| cell.set(first + step));
                (at, first.x, bits) = (at + count, first.x + 4, bits >> 4);
            }
            for (cell, x) in cells.iter_mut().skip(at).zip(set_bits(bits)) {
                cell.set(first + IVec2::X * x as i32);
                at += 1;
            }
        }
        self.count + 1
    }
}
