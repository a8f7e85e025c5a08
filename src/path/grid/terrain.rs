//! A grid's true state: its bytes and heights. Every other table is a function of these.

use super::lattice::Lattice;
use crate::Result;
use crate::batch::memory::filled;
use crate::geometry::set_bits;
use crate::state::{digest, term};
use glam::IVec2;

pub struct Terrain {
    pub lattice: Lattice,
    /// With a border of walls, like every table that is indexed by [`Lattice::index`].
    pub bytes: Vec<u8>,
    /// Row by row without a border, or empty.
    pub heights: Vec<f32>,
    /// How many cells have each byte.
    counts: [u32; 256],
    present: [u64; 4],
    /// A term for every eight bytes, and one for the heights.
    sums: [u64; 2],
}

impl Terrain {
    pub fn new(lattice: Lattice, rows: &[u8]) -> Result<Self> {
        let bytes = filled(0, lattice.len())?;
        let mut terrain = Self { lattice, bytes, heights: Vec::new(), counts: [0; 256], present: [0; 4], sums: [0; 2] };
        for (y, row) in (0..).zip(rows.chunks(lattice.width as usize)) {
            terrain.bytes[lattice.row(y)].copy_from_slice(row);
        }
        rows.chunk_by(|a, b| a == b).for_each(|run| terrain.count(run[0], run.len() as i32));
        terrain.sums[0] =
            (0..lattice.len().div_ceil(8)).fold(0, |sum, at| term(at as u64, terrain.word(at)).wrapping_add(sum));
        Ok(terrain)
    }

    #[inline]
    fn word(&self, at: usize) -> u64 {
        let rest = &self.bytes[8 * at..];
        let short = || rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        rest.first_chunk().map_or_else(short, |bytes| u64::from_le_bytes(*bytes))
    }

    /// Of the bytes and heights, whatever the order of their edits.
    pub fn digest(&self) -> u64 {
        self.sums[0].wrapping_add(self.sums[1])
    }

    /// Follows a change of the heights, or of some rows of them.
    pub fn edit_heights(&mut self, rows: std::ops::Range<usize>, edit: impl FnOnce(&mut Vec<f32>)) {
        let sum = |terrain: &Self| {
            let width = terrain.lattice.width as usize;
            let own = terrain.heights[rows.start * width..].chunks(width).zip(rows.clone());
            own.fold(0, |sum, (row, y)| term(!(y as u64), digest(row)).wrapping_add(sum))
        };
        let before = sum(self);
        edit(&mut self.heights);
        self.sums[1] = self.sums[1].wrapping_sub(before).wrapping_add(sum(self));
    }

    /// The cell's byte, or 0 off the grid.
    #[inline]
    pub fn byte(&self, cell: IVec2) -> u8 {
        if self.lattice.contains(cell) { self.bytes[self.lattice.index_of(cell)] } else { 0 }
    }

    /// The cell's height, or 0 off the grid.
    #[inline]
    pub fn height(&self, cell: IVec2) -> f32 {
        let has_height = !self.heights.is_empty() && self.lattice.contains(cell);
        if has_height { self.heights[(cell.y * self.lattice.width + cell.x) as usize] } else { 0.0 }
    }

    /// Returns whether the byte is another than before.
    #[inline]
    pub fn set(&mut self, cell: IVec2, byte: u8) -> bool {
        let index = self.lattice.index_of(cell);
        let old = self.bytes[index];
        if old != byte {
            let (place, word) = ((index / 8) as u64, self.word(index / 8));
            let added = term(place, word ^ u64::from(old ^ byte) << (index % 8 * 8));
            self.sums[0] = self.sums[0].wrapping_sub(term(place, word)).wrapping_add(added);
            self.bytes[index] = byte;
            self.count(old, -1);
            self.count(byte, 1);
        }
        old != byte
    }

    #[inline]
    fn count(&mut self, byte: u8, cells: i32) {
        let byte = usize::from(byte);
        let before = self.counts[byte];
        self.counts[byte] = before.wrapping_add_signed(cells);
        if byte != 0 && (before == 0 || self.counts[byte] == 0) {
            self.present[byte / 64] ^= 1 << (byte % 64);
        }
    }

    /// The bytes other than 0 that some cell has.
    pub fn grounds(&self) -> impl Iterator<Item = u8> {
        (0..).zip(self.present).flat_map(|(word, bits)| set_bits(bits).map(move |bit| (word * 64 + bit) as u8))
    }
}
