//! Builds a tier: splits level by level down to leaves, then boxes them from the bottom up.

use super::layout::{Entry, FANOUT, LEAF_SIZE, Leaf, MAX_LEVELS, Node, Tier, halves, lane_bits};
use super::split::{Columns, SOURCE, extent, split};
use crate::batch::memory::TryVec;
use crate::batch::scratch::Scratch;
use crate::batch::simd::dispatch;
use crate::batch::{Strided, pool};
use crate::geometry::{check_finite, set_bits};
use crate::spatial::{ALL_LAYERS, Point};
use crate::{NO_ID, Result};
use fearless_simd::{f32x16, prelude::*, u32x16};

/// This many points stay in cache while one thread splits them down to leaves.
const BLOCK: usize = 4096;
const NANOS_PER_POINT_AND_LEVEL: usize = 3;

/// Padding repeats the last point, so that it widens no box. This stands in for its index.
const PADDING: u32 = 0x7F00_0000;

static COLUMNS: Scratch<[Vec<f32>; 8]> = Scratch::new();

/// Each point's id and layers, by its index in the input. The defaults are the index itself, and all layers.
#[derive(Clone, Copy, Default)]
pub struct Labels<'a> {
    pub ids: Option<&'a [u32]>,
    pub layers: Option<&'a [u32]>,
}

/// Replaces the tier's contents, or leaves them as they were.
pub fn build<P: Point>(tier: &mut Tier, points: Strided<P>, labels: Labels) -> Result {
    COLUMNS.with(|storage| {
        let padded = points.len().next_multiple_of(LEAF_SIZE);
        storage.iter_mut().try_for_each(|column| column.try_resize(column.len().max(padded), 0.0))?;
        let [x, y, z, source, spare @ ..] = storage.each_mut().map(|column| &mut column[..padded]);
        let mut columns = Columns { values: [x, y, z, source], spare };
        transpose(points, &mut columns.values)?;
        shape(tier, padded / LEAF_SIZE)?;
        if P::DIMENSIONS == 2 {
            fill::<2>(tier, columns, labels)
        } else {
            fill::<3>(tier, columns, labels)
        }
        Ok(())
    })
}

fn transpose<P: Point>(points: Strided<P>, [x, y, z, source]: &mut [&mut [f32]; 4]) -> Result {
    let count = points.len();
    let mut all_finite = true;
    for (((point, x), y), z) in points.iter().zip(&mut **x).zip(&mut **y).zip(&mut **z) {
        [*x, *y, *z] = point.widen().to_array();
    }
    for column in [x, y, z] {
        all_finite &= column[..count].iter().fold(true, |all, value| all & value.is_finite());
        if let Some(&last) = column[..count].last() {
            column[count..].fill(last);
        }
    }
    (0..).zip(&mut source[..count]).for_each(|(index, source)| *source = f32::from_bits(index));
    source[count..].fill(f32::from_bits(PADDING));
    if all_finite { Ok(()) } else { check_finite("points", points.iter().map(P::widen)) }
}

fn shape(tier: &mut Tier, leaves: usize) -> Result {
    let (mut level_starts, mut levels, mut nodes, mut width) = ([0; MAX_LEVELS], 0, 0, leaves);
    while width > 1 || (width == 1 && levels == 0) {
        width = width.div_ceil(FANOUT);
        level_starts[levels] = nodes;
        (levels, nodes) = (levels + 1, nodes + width);
    }
    tier.nodes.try_reserve(nodes.saturating_sub(tier.nodes.len()))?;
    tier.leaves.try_resize(leaves, Leaf::EMPTY)?;
    tier.nodes.clear();
    tier.nodes.resize(nodes, Node::EMPTY);
    (tier.level_starts, tier.levels) = (level_starts, levels);
    Ok(())
}

fn fill<const D: usize>(tier: &mut Tier, mut columns: Columns, labels: Labels) {
    let level_nanos = columns.len() * NANOS_PER_POINT_AND_LEVEL;
    let mut half = columns.len().next_power_of_two() / 2;
    while half >= BLOCK {
        pool::for_each(level_nanos, columns.chunks(2 * half), |mut range| split_level::<D>(&mut range, half));
        half /= 2;
    }
    let blocks = columns.chunks(BLOCK).zip(tier.leaves.chunks_mut(BLOCK / LEAF_SIZE));
    let tasks = blocks.zip(tier.nodes.chunks_mut(BLOCK / LEAF_SIZE / FANOUT));
    pool::for_each(level_nanos * 7, tasks, |((mut block, leaves), nodes)| {
        for level in (LEAF_SIZE.ilog2()..BLOCK.ilog2()).rev() {
            split_level::<D>(&mut block, 1 << level);
        }
        for (index, (points, leaf)) in block.chunks(LEAF_SIZE).zip(leaves).enumerate() {
            dispatch!(simd => write_leaf(simd, &points, labels, leaf, &mut nodes[index / FANOUT], index % FANOUT));
        }
    });
    for level in 1..tier.levels {
        let (below, parents) = tier.nodes.split_at_mut(tier.level_starts[level]);
        for (index, child) in below[tier.level_starts[level - 1]..].iter().enumerate() {
            summarize(child, &mut parents[index / FANOUT], index % FANOUT);
        }
    }
}

/// Splits every run of `2 * half` points after its first `half`.
#[inline(never)]
fn split_level<const D: usize>(columns: &mut Columns, half: usize) {
    dispatch!(simd => {
        for mut run in columns.chunks(2 * half) {
            if run.len() > half {
                split::<_, D>(simd, &mut run, half);
            }
        }
    });
}

#[inline(always)]
fn write_leaf<S: Simd>(simd: S, points: &Columns, labels: Labels, leaf: &mut Leaf, parent: &mut Node, lane: usize) {
    for (axis, column) in leaf.axes.iter_mut().enumerate() {
        column.copy_from_slice(points.values[axis]);
        [parent.bounds[axis][0][lane], parent.bounds[axis][1][lane]] = extent(simd, column);
    }
    let sources: [u32; LEAF_SIZE] = bytemuck::cast_slice(points.values[SOURCE]).try_into().expect("a whole leaf");
    let look_up = |labels: &[u32]| sources.map(|source| labels.get(source as usize).copied().unwrap_or(0));
    leaf.ids = labels.ids.map_or(sources, look_up);
    leaf.layers = labels.layers.map_or([ALL_LAYERS; LEAF_SIZE], look_up);

    let [low, high] = halves::<S, u32x16<S>>(simd, &sources);
    set_bits(lane_bits(low.simd_eq(PADDING), high.simd_eq(PADDING))).for_each(|lane| leaf.set(lane, Entry::EMPTY));
    let [low, high] = halves::<S, u32x16<S>>(simd, &leaf.ids);
    parent.lowest_ids[lane] = low.min(high).reduce_min();
    parent.layers[lane] = leaf.layers.iter().fold(0, |all, layers| all | layers);
}

fn summarize(child: &Node, parent: &mut Node, lane: usize) {
    dispatch!(simd => {
        for (bounds, [lows, highs]) in parent.bounds.iter_mut().zip(&child.bounds) {
            bounds[0][lane] = f32x16::load_array_ref(simd, lows).reduce_min();
            bounds[1][lane] = f32x16::load_array_ref(simd, highs).reduce_max();
        }
    });
    parent.lowest_ids[lane] = child.lowest_ids.into_iter().fold(NO_ID, u32::min);
    parent.layers[lane] = child.layers.iter().fold(0, |all, layers| all | layers);
}
