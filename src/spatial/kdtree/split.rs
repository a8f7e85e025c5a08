//! One KD split: an exact rank along the widest axis, found by counting, then a stable SIMD partition.
//! Exact ranks fill every leaf, so the tree needs no pointers and no input can unbalance it.

use fearless_simd::prelude::*;

/// Points by axis. Lengths are multiples of a leaf, and so of every vector width.
pub struct Columns<'a> {
    /// x, y, z, and the bits of each point's index in the input.
    pub values: [&'a mut [f32]; 4],
    /// As long as `values`, to hold the far side during a partition.
    pub spare: [&'a mut [f32]; 4],
}

pub const SOURCE: usize = 3;

impl<'a> Columns<'a> {
    pub fn len(&self) -> usize {
        self.values[0].len()
    }

    #[inline(always)]
    pub fn chunks(&mut self, size: usize) -> impl ExactSizeIterator<Item = Columns<'_>> {
        let count = self.len().div_ceil(size);
        let mut values = self.values.each_mut().map(|column| column.chunks_mut(size));
        let mut spare = self.spare.each_mut().map(|column| column.chunks_mut(size));
        (0..count).map(move |_| Columns {
            values: values.each_mut().map(|chunks| chunks.next().unwrap_or_default()),
            spare: spare.each_mut().map(|chunks| chunks.next().unwrap_or_default()),
        })
    }
}

#[inline(always)]
pub fn extent<S: Simd>(simd: S, keys: &[f32]) -> [f32; 2] {
    let (mut low, mut high) = (S::f32s::splat(simd, f32::INFINITY), S::f32s::splat(simd, f32::NEG_INFINITY));
    for keys in keys.chunks_exact(S::f32s::LEN) {
        let keys = S::f32s::from_slice(simd, keys);
        (low, high) = (low.min(keys), high.max(keys));
    }
    [low.reduce_min(), high.reduce_max()]
}

/// Moves the `rank` lowest points along the widest axis to the front.
#[inline(always)]
pub fn split<S: Simd, const D: usize>(simd: S, columns: &mut Columns, rank: usize) {
    let (mut axis, mut widest) = (0, extent(simd, columns.values[0]));
    for other in 1..D {
        let [low, high] = extent(simd, columns.values[other]);
        if high - low > widest[1] - widest[0] {
            (axis, widest) = (other, [low, high]);
        }
    }
    let (pivot, ties) = find_pivot(simd, columns.values[axis], widest, rank);
    partition::<S, D>(simd, columns, axis, pivot, ties);
}

/// A pivot, and how many keys equal to it must join those below it to make up `rank`.
/// Interpolation search, with both ends snapped to real keys so that repeats end it quickly.
#[inline(always)]
fn find_pivot<S: Simd>(simd: S, keys: &[f32], [mut low, mut high]: [f32; 2], rank: usize) -> (f32, usize) {
    let (mut below_low, mut up_to_high) = (0, keys.len());
    let mut step = 0;
    while low < high {
        // Interpolation can crawl on clustered keys; halving now and then bounds that.
        let halves = step > 3 && step % 2 == 0;
        let t = if halves { 0.5 } else { ((rank - below_low) as f32 - 0.5) / (up_to_high - below_low - 1) as f32 };
        let guess = low * (1.0 - t) + high * t;
        let guess = if guess > low && guess < high { guess } else { high };

        let (least, most) = (S::f32s::splat(simd, low), S::f32s::splat(simd, high));
        let (mut below, mut highest_below, mut lowest_above) = (0, least, most);
        for keys in keys.chunks_exact(S::f32s::LEN) {
            let keys = S::f32s::from_slice(simd, keys);
            let is_below = keys.simd_lt(guess);
            below += is_below.to_bitmask().count_ones() as usize;
            highest_below = highest_below.max(is_below.select(keys, least));
            lowest_above = lowest_above.min(is_below.select(most, keys));
        }
        if below == rank {
            return (guess, 0);
        }
        let (raised, lowered) = ((lowest_above.reduce_min(), below), (highest_below.reduce_max(), below));
        (low, below_low) = std::hint::select_unpredictable(below < rank, raised, (low, below_low));
        (high, up_to_high) = std::hint::select_unpredictable(below < rank, (high, up_to_high), lowered);
        step += 1;
    }
    (low, rank - below_low)
}

#[inline(always)]
fn partition<S: Simd, const D: usize>(simd: S, columns: &mut Columns, axis: usize, pivot: f32, mut ties: usize) {
    let (lanes, length) = (S::f32s::LEN, columns.len());
    let used = |column: usize| column < D || column == SOURCE;
    let mut near = 0;
    for at in (0..length).step_by(lanes) {
        let keys = S::f32s::from_slice(simd, &columns.values[axis][at..at + lanes]);
        let mut is_near = keys.simd_lt(pivot);
        if ties > 0 {
            let mut taken = keys.simd_eq(pivot).to_bitmask();
            while taken.count_ones() as usize > ties {
                taken ^= 1 << taken.ilog2();
            }
            ties -= taken.count_ones() as usize;
            is_near |= S::mask32s::from_bitmask(simd, taken);
        }
        // The near side is packed in place: its stores never pass the vector that was just loaded.
        let far = at - near;
        for column in 0..4 {
            if used(column) {
                let values = S::f32s::from_slice(simd, &columns.values[column][at..at + lanes]);
                values.compress(is_near).store_slice(&mut columns.values[column][near..near + lanes]);
                values.compress(!is_near).store_slice(&mut columns.spare[column][far..far + lanes]);
            }
        }
        near += is_near.to_bitmask().count_ones() as usize;
    }
    for column in (0..4).filter(|&column| used(column)) {
        columns.values[column][near..].copy_from_slice(&columns.spare[column][..length - near]);
    }
}
