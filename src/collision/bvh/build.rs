//! Builds a BVH top down by the binned surface area heuristic, SAH (Wald, "On fast construction of SAH-based bounding
//! volume hierarchies", 2007). The cost counts items in eights, since eight cost a query no more than one.

use super::{Bvh, LEAF, Node, UNBOUNDED, WIDTH};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::batch::simd::dispatch;
use crate::geometry::Aabb;
use fearless_simd::{f32x4, f32x8, i32x4, prelude::*};
use glam::Vec3;

const BINS: usize = 16;
/// From this depth on, splits are even, which bounds the depth whatever the input.
const MEDIAN_SPLIT_DEPTH: usize = 14;
/// Makes an id's bits a normal float. Arithmetic on denormals is slow, even in a lane that is thrown away.
const NORMAL: u32 = 1 << 30;

/// A box as its lowest corner, an id, and its highest corner negated, so that a union is one minimum.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub struct Item([f32; 8]);

impl Item {
    #[inline]
    pub fn new(Aabb { min, max }: Aabb, id: u32) -> Self {
        Self([min.x, min.y, min.z, f32::from_bits(id | NORMAL), -max.x, -max.y, -max.z, 0.0])
    }

    #[inline]
    pub fn id(&self) -> u32 {
        self.0[3].to_bits() & !NORMAL
    }

    #[inline(always)]
    fn bounds(&self) -> Aabb {
        Aabb::new(Vec3::from_slice(&self.0), -Vec3::from_slice(&self.0[4..]))
    }

    #[inline(always)]
    fn twice_center(&self, axis: usize) -> f32 {
        self.0[axis] - self.0[axis + 4]
    }

    fn is_unbounded(&self) -> bool {
        self.0[0] <= -UNBOUNDED
    }
}

/// What a leaf stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Leaves {
    /// One item, by its id.
    Single,
    /// Up to eight items in the order that the build leaves them, as `start << 3 | count - 1`.
    Runs,
}

#[derive(Clone, Copy, Default)]
struct Run {
    start: usize,
    count: usize,
    bounds: Aabb,
}

impl Run {
    fn of(items: &[Item], start: usize, count: usize) -> Self {
        let bounds = items[start..][..count].iter().fold(Aabb::EMPTY, |bounds, item| bounds.merge(&item.bounds()));
        Self { start, count, bounds }
    }

    fn cut(self, items: &[Item], count: usize) -> [Self; 2] {
        [Self::of(items, self.start, count), Self::of(items, self.start + count, self.count - count)]
    }
}

impl Bvh {
    /// Replaces the tree, and reorders the items.
    pub fn build(&mut self, items: &mut [Item], leaves: Leaves) -> Result {
        self.build_at(items, leaves, 1)
    }

    /// Like [`Bvh::build`], for a subtree whose root will be at a depth.
    pub(super) fn build_at(&mut self, items: &mut [Item], leaves: Leaves, depth: usize) -> Result {
        self.nodes.clear();
        if !items.is_empty() {
            self.nodes.try_push(Node::EMPTY)?;
            self.build_node(items, Run::of(items, 0, items.len()), leaves, depth)?;
            self.merge_siblings();
        }
        Ok(())
    }

    fn build_node(&mut self, items: &mut [Item], whole: Run, leaves: Leaves, depth: usize) -> Result<u32> {
        let index = self.nodes.len();
        self.nodes.try_push(Node::EMPTY)?;
        let mut runs = [whole; WIDTH];
        let mut used = 1;
        let by_median = depth >= MEDIAN_SPLIT_DEPTH;
        if leaves == Leaves::Single && whole.count <= WIDTH {
            used = whole.count;
            for (start, run) in (whole.start..).zip(&mut runs[..used]) {
                *run = Run { start, count: 1, bounds: items[start].bounds() };
            }
        }
        while used < WIDTH {
            let weight = |lane: &usize| if by_median { runs[*lane].count as f32 } else { runs[*lane].bounds.area() };
            let splittable = (0..used).filter(|&lane| runs[lane].count > WIDTH);
            let Some(lane) = splittable.max_by(|a, b| weight(a).abs().total_cmp(&weight(b).abs())) else { break };
            [runs[lane], runs[used]] = split(items, runs[lane], by_median);
            used += 1;
        }
        for (lane, run) in runs[..used].iter().enumerate() {
            let child = match leaves {
                Leaves::Single if run.count == 1 => LEAF | items[run.start].id(),
                Leaves::Runs if run.count <= WIDTH => LEAF | (run.start << 3 | (run.count - 1)) as u32,
                _ => self.build_node(items, *run, leaves, depth + 1)?,
            };
            let node = &mut self.nodes[index];
            node.set_lane(lane, &run.bounds.padded());
            (node.children[lane], node.layers[lane]) = (child, u32::MAX);
        }
        Ok(index as u32)
    }
}

fn split(items: &mut [Item], run: Run, by_median: bool) -> [Run; 2] {
    let own = &mut items[run.start..][..run.count];
    if !by_median && run.bounds.min.x <= -UNBOUNDED {
        // Half-spaces go apart at once: their area would drown every other cost.
        let count = partition(own, Item::is_unbounded);
        if count < run.count {
            return run.cut(items, count);
        }
    } else if !by_median && let Some((count, left, right)) = dispatch!(simd => split_by_sah(simd, own)) {
        let rest = Run { start: run.start + count, count: run.count - count, bounds: right };
        return [Run { start: run.start, count, bounds: left }, rest];
    }
    let (axis, half) = (run.bounds.half_extents().max_position(), (run.count / 2).next_multiple_of(WIDTH));
    let place = |item: &Item| item.twice_center(axis) + 0.0;
    own.select_nth_unstable_by(half, |a, b| place(a).total_cmp(&place(b)).then(a.id().cmp(&b.id())));
    run.cut(items, half)
}

/// Moves the chosen items to the front without a branch, and counts them.
#[inline(always)]
fn partition(items: &mut [Item], is_chosen: impl Fn(&Item) -> bool) -> usize {
    let mut count = 0;
    for index in 0..items.len() {
        let chosen = is_chosen(&items[index]);
        items.swap(index, count);
        count += usize::from(chosen);
    }
    count
}

/// Partitions at the cheapest plane, and returns the count before it and both boxes. Fails if all centres coincide.
#[inline(always)]
fn split_by_sah<S: Simd>(simd: S, items: &mut [Item]) -> Option<(usize, Aabb, Aabb)> {
    let (mut low, mut high) = (f32x4::splat(simd, f32::INFINITY), f32x4::splat(simd, f32::NEG_INFINITY));
    for item in &*items {
        let (min, negated_max) = f32x8::load_array_ref(simd, &item.0).split();
        (low, high) = (low.min(min - negated_max), high.max(min - negated_max));
    }
    let bins = (4 + items.len() / 8).min(BINS);
    let scale = f32x4::splat(simd, bins as f32 * 0.999) / (high - low).max(1e-30);

    let nothing = f32x8::splat(simd, f32::INFINITY);
    let (mut boxes, mut counts) = ([[nothing; BINS]; 3], [[0u32; BINS]; 3]);
    for item in &*items {
        let bounds = f32x8::load_array_ref(simd, &item.0);
        let (min, negated_max) = bounds.split();
        let places = ((min - negated_max - low) * scale).to_int::<i32x4<S>>().to_array();
        for axis in 0..3 {
            let bin = places[axis] as usize % BINS;
            boxes[axis][bin] = boxes[axis][bin].min(bounds);
            counts[axis][bin] += 1;
        }
    }

    let (mut lowest_cost, mut best) = (f32::INFINITY, (0, 0));
    for axis in 0..3 {
        let (mut after, mut bounds, mut count) = ([0.0; BINS], nothing, 0);
        for bin in (1..bins).rev() {
            (bounds, count) = (bounds.min(boxes[axis][bin]), count + counts[axis][bin]);
            after[bin] = cost(bounds, count);
        }
        (bounds, count) = (nothing, 0);
        for bin in 1..bins {
            (bounds, count) = (bounds.min(boxes[axis][bin - 1]), count + counts[axis][bin - 1]);
            let total = cost(bounds, count) + after[bin];
            (lowest_cost, best) =
                std::hint::select_unpredictable(total < lowest_cost, (total, (axis, bin)), (lowest_cost, best));
        }
    }
    let (axis, plane) = best;
    if plane == 0 {
        return None;
    }
    let mut sides = [nothing; 2];
    for (bin, bounds) in boxes[axis][..bins].iter().enumerate() {
        sides[usize::from(bin >= plane)] = sides[usize::from(bin >= plane)].min(*bounds);
    }
    let (low, scale) = (low[axis], scale[axis]);
    let count = partition(items, |item| (item.twice_center(axis) - low) * scale < plane as f32);
    Some((count, Item(sides[0].to_array()).bounds(), Item(sides[1].to_array()).bounds()))
}

/// NaN for an empty side, so that it is never the lowest.
#[inline(always)]
fn cost<S: Simd>(bounds: f32x8<S>, count: u32) -> f32 {
    let (min, negated_max) = bounds.split();
    let [x, y, z, _] = (min + negated_max).to_array();
    (x * y + y * z + z * x) * count.div_ceil(WIDTH as u32) as f32
}
