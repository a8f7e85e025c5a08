//! The layer laid out for sweeps. A band of rows is cut into slanted lines, on which x + 2y is constant and each row
//! has a lane. No step stays within a line, so a whole line can be relaxed at once. The even rows come first, so that
//! a step between rows crosses the lanes of a vector only every other time.
//!
//! Bands share a row, and tiles, which are runs of lines, share as many as a step can span. So each step lies in a tile.

use super::Steps;
use crate::Result;
use crate::batch::memory::filled;
use crate::path::grid::lattice::Lattice;
use crate::path::grid::rect::CellRect;
use glam::IVec2;

pub const LANES: usize = 16;
/// From one band to the next.
pub const BAND_ROWS: i32 = LANES as i32 - 1;
/// From one tile to the next. It divides the slant of a band, so that the tiles of two bands line up.
pub const TILE_STRIDE: i32 = 30;
pub const SHARED_LINES: usize = 3;
pub const TILE_LINES: usize = TILE_STRIDE as usize + SHARED_LINES;
/// By how many tiles a band's last lane is behind the next band's first.
pub const SLANT: i32 = 2 * BAND_ROWS / TILE_STRIDE;

/// The row of a band that has a lane. The first and the last keep their places.
#[inline(always)]
pub const fn row_of(lane: usize) -> i32 {
    (lane % (LANES / 2) * 2 + lane / (LANES / 2)) as i32
}

#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub struct Line {
    pub ground: [u8; LANES],
    /// For each direction, the lanes that a step from there may enter.
    pub entries: [u16; 8],
}

pub struct Tiles {
    /// Tiles in a band, and bands.
    pub counts: IVec2,
    lines: Vec<Line>,
}

impl Tiles {
    pub fn new(lattice: &Lattice) -> Result<Self> {
        let last = lattice.bounds().high;
        let counts = IVec2::new(last.x / TILE_STRIDE + SLANT + 1, ((last.y + BAND_ROWS - 1) / BAND_ROWS).max(1));
        let mut tiles = Self { counts, lines: Vec::new() };
        tiles.lines = filled(Line::default(), tiles.first_line(IVec2::new(0, counts.y)))?;
        Ok(tiles)
    }

    #[inline(always)]
    fn first_line(&self, tile: IVec2) -> usize {
        (tile.y * (self.counts.x * TILE_STRIDE + SHARED_LINES as i32) + tile.x * TILE_STRIDE) as usize
    }

    #[inline(always)]
    pub fn lines(&self, tile: IVec2) -> &[Line; TILE_LINES] {
        self.lines[self.first_line(tile)..].first_chunk().expect("a band ends with a whole tile")
    }

    /// A cell's own tile, which of those that share it is the last, and its line and lane there.
    #[inline(always)]
    pub fn locate(&self, cell: IVec2) -> (IVec2, usize, usize) {
        let band = (cell.y / BAND_ROWS).min(self.counts.y - 1);
        let row = cell.y - band * BAND_ROWS;
        let (line, lane) = (cell.x + 2 * row, row as usize % 2 * (LANES / 2) + row as usize / 2);
        (IVec2::new(line / TILE_STRIDE, band), (line % TILE_STRIDE) as usize, lane)
    }

    #[inline(always)]
    pub fn cell(tile: IVec2, line: usize, lane: usize) -> IVec2 {
        IVec2::new(tile.x * TILE_STRIDE + line as i32 - 2 * row_of(lane), tile.y * BAND_ROWS + row_of(lane))
    }

    pub fn repair(&mut self, steps: &Steps, rect: CellRect) {
        for band in (rect.low.y - 1) / BAND_ROWS..(rect.high.y / BAND_ROWS + 1).min(self.counts.y) {
            let (tile, top) = (IVec2::new(0, band), band * BAND_ROWS);
            let rows = (rect.low.y - top).max(0)..=(rect.high.y - top).min(BAND_ROWS);
            let first = self.first_line(tile);
            for number in rect.low.x + 2 * rows.start()..=rect.high.x + 2 * rows.end() {
                let (line, mut entries) = (&mut self.lines[first + number as usize], [0; LANES]);
                for (lane, entry) in entries.iter_mut().enumerate() {
                    let cell = Self::cell(tile, number as usize, lane);
                    let index = if steps.lattice.contains(cell) { steps.lattice.index_of(cell) } else { 0 };
                    line.ground[lane] = steps.ground[index];
                    *entry = if line.ground[lane] == 0 { 0 } else { steps.entries(index) };
                }
                line.entries = std::array::from_fn(|direction| lanes_with(entries, direction));
            }
        }
    }
}

/// The bytes that have a bit. One product gathers it from eight.
#[inline(always)]
fn lanes_with(bytes: [u8; LANES], bit: usize) -> u16 {
    let gather = |eight: u64| ((eight >> bit & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u16;
    let all = u128::from_le_bytes(bytes);
    gather(all as u64) | gather((all >> 64) as u64) << 8
}
