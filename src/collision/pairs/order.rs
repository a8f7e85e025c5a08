//! Sorts a column roughly along the sweep axis, by a bucket sort into even steps. A sweep is right in any order, and
//! only slower in a poor one, so only a crowded step is sorted exactly.

use super::columns::{Column, FIRST_BINS};
use super::plan::Plan;
use super::sort::{accumulate, sort_key};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::batch::simd::dispatch;
use crate::geometry::Aabb;
use fearless_simd::{f32x16, i32x16, prelude::*};

const BOXES_PER_STEP: usize = 2;
const CROWDED: u32 = 24;

#[derive(Default)]
pub struct Order {
    /// The entries as they came, the step of each, and their places in order.
    lists: [Vec<u32>; 3],
    /// Each entry's box. Among many boxes every read misses the cache, so there is only one.
    boxes: Vec<Aabb>,
    ends: Vec<u32>,
    keys: Vec<u64>,
}

/// A column's entries and their boxes, and the order to sweep them in.
pub struct Ordered<'a> {
    pub entries: &'a [u32],
    pub boxes: &'a [Aabb],
    pub places: &'a [u32],
}

impl Order {
    pub fn of(&mut self, column: &Column, boxes: &[Aabb], plan: &Plan) -> Result<Ordered<'_>> {
        let (count, axis) = (column.len(), plan.axes[0] % 3);
        let room = count.next_multiple_of(16);
        self.lists.iter_mut().try_for_each(|list| list.try_resize(list.len().max(room), 0))?;
        let [entries, steps, ordered] = self.lists.each_mut().map(|list| &mut list[..room]);
        self.boxes.try_resize(self.boxes.len().max(count), Aabb::EMPTY)?;
        let mut start = 0;
        for (run, lost_flags) in column.0 {
            for ((&entry, slot), own) in run.iter().zip(&mut entries[start..]).zip(&mut self.boxes[start..]) {
                (*slot, *own) = (entry & !lost_flags, boxes[(entry & !FIRST_BINS) as usize]);
            }
            start += run.len();
        }
        let boxes = &self.boxes[..count];
        let low = |bounds: &Aabb| bounds.min.as_ref()[axis];
        steps.iter_mut().zip(boxes).for_each(|(step, bounds)| *step = low(bounds).to_bits());
        let (first, last_step) = (steps[0], count / BOXES_PER_STEP);
        steps[count..].fill(first);
        dispatch!(simd => find_steps(simd, steps.as_chunks_mut().0, plan.range, last_step));

        self.ends.clear();
        self.ends.try_resize(last_step + 1, 0)?;
        let ends = &mut self.ends[..];
        steps[..count].iter().for_each(|&step| ends[step as usize] += 1);
        let is_crowded = ends.iter().fold(false, |is_crowded, &boxes| is_crowded | (boxes > CROWDED));
        accumulate(ends);
        for (entry, &step) in (0..).zip(&steps[..count]) {
            let place = ends[step as usize];
            (ordered[place as usize], ends[step as usize]) = (entry, place + 1);
        }
        if is_crowded {
            let mut start = 0;
            for &end in &*ends {
                let step = &mut ordered[std::mem::replace(&mut start, end) as usize..end as usize];
                if step.len() > CROWDED as usize {
                    self.keys.try_resize(step.len(), 0)?;
                    self.keys
                        .iter_mut()
                        .zip(&*step)
                        .for_each(|(key, &entry)| *key = sort_key(low(&boxes[entry as usize]), entry));
                    self.keys.sort_unstable();
                    step.iter_mut().zip(&self.keys).for_each(|(entry, &key)| *entry = key as u32);
                }
            }
        }
        Ok(Ordered { entries: &entries[..count], boxes, places: &ordered[..count] })
    }
}

/// Replaces the bits of each coordinate with its step.
#[inline(always)]
fn find_steps<S: Simd>(simd: S, blocks: &mut [[u32; 16]], [least, most]: [f32; 2], last_step: usize) {
    let (mut low, mut high) = (f32x16::splat(simd, most), f32x16::splat(simd, least));
    for block in &*blocks {
        let coordinates = f32x16::load_array_ref(simd, bytemuck::must_cast_ref(block));
        (low, high) = (low.min(coordinates), high.max(coordinates));
    }
    let (low, high) = (low.reduce_min().max(least), high.reduce_max().min(most));
    let scale = last_step as f32 / (high - low).max(1e-20);
    for block in blocks {
        let coordinates = f32x16::load_array_ref(simd, bytemuck::must_cast_ref(block));
        let steps = ((coordinates.max(low).min(high) - low) * scale).to_int::<i32x16<S>>();
        steps.min(last_step as i32).store_array(bytemuck::must_cast_mut(block));
    }
}
