//! Folds the cells under a wide unit into one value: a morphological dilation, a row at a time so that it vectorises.

use crate::path::grid::lattice::Lattice;
use crate::path::grid::options::PathOptions;
use crate::path::grid::rect::CellRect;

const CHUNK: usize = 256;

/// Writes into `table`, for each cell of `rect`, the values of the cells that a unit covers from there, combined.
/// 0 combines with any value to give that value. `finish` takes the result and the cell's row.
#[inline(always)]
pub fn fold_footprints(
    lattice: &Lattice,
    unit_size: u32,
    rect: CellRect,
    table: &mut [u8],
    value: impl Fn(glam::IVec2) -> u8,
    combine: impl Fn(u8, u8) -> u8,
    finish: impl Fn(u8, i32) -> u8,
    mut changed: impl FnMut(u8, u8),
) {
    let (mut values, mut folded) = ([0; CHUNK + 2 * PathOptions::MAX_UNIT_SIZE as usize], [0; CHUNK]);
    for y in rect.rows() {
        for (x, entries) in (rect.low.x..).step_by(CHUNK).zip(table[lattice.row_of(rect, y)].chunks_mut(CHUNK)) {
            let folded = &mut folded[..entries.len()];
            folded.fill(0);
            for (first, length) in lattice.footprint([x, y].into(), unit_size) {
                let values = &mut values[..entries.len() + length as usize - 1];
                (first.x..).zip(values.iter_mut()).for_each(|(x, read)| *read = value(first.with_x(x)));
                for shifted in values.windows(entries.len()) {
                    folded.iter_mut().zip(shifted).for_each(|(sum, &more)| *sum = combine(*sum, more));
                }
            }
            for (entry, &sum) in entries.iter_mut().zip(&*folded) {
                let new = finish(sum, y);
                changed(std::mem::replace(entry, new), new);
            }
        }
    }
}
