//! The broad phase: all touching pairs of boxes, by sweep and prune (SAP) within a grid of columns.
//!
//! Boxes are binned into columns across two axes, so that a sweep along the third meets few boxes that are far away,
//! and each column is sorted and swept while it is in the cache. A pair is reported only by the column that holds the
//! lowest corner of its overlap. The result is sorted, so it does not depend on how space was cut. A column in
//! which the sweep meets many boxes and finds few pairs, as among long bars, is finished by a segment tree.

mod columns;
mod order;
mod plan;
mod segment_tree;
mod sort;
mod sweep;

use crate::Result;
use crate::batch::scratch::Scratch;
use crate::batch::{Appender, Output};
use crate::error::{check_items, check_limit};
use crate::geometry::Aabb;
use bytemuck::{Pod, Zeroable};
use columns::Columns;
use order::Order;
use plan::Plan;
use sort::Sorter;
use sweep::Sweep;

const MAX_BOXES: usize = 1 << 28;

/// Two ids, the lower first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Pair {
    /// The lower id.
    pub a: u32,
    /// The higher id.
    pub b: u32,
}

/// Finds every pair of boxes that overlap or touch, and returns how many there are. If they all fit, `pairs` starts
/// with them, sorted; otherwise its contents are unspecified. Boxes may be infinite, but not NaN or inside out.
pub fn aabb_pairs(boxes: &[Aabb], pairs: &mut (impl Output<Pair> + ?Sized)) -> Result<usize> {
    static SCRATCH: Scratch<(Columns, Order, Sweep, Sorter)> = Scratch::new();
    check_limit("boxes", boxes.len(), MAX_BOXES)?;
    check_boxes(boxes)?;
    if boxes.len() < 2 {
        return Ok(0);
    }
    SCRATCH.with(|(columns, order, sweep, sorter)| {
        let mut plan = Plan::new(boxes);
        columns.distribute(boxes, &mut plan)?;
        let (pairs, mut found) = (&mut Appender::new(pairs.room()), 0);
        for column in columns.iter(plan.bins).filter(|column| column.len() > 1) {
            found = sweep.run(plan.axes, &order.of(&column, boxes, &plan)?, pairs, found)?;
            check_limit("pairs", found, u32::MAX)?;
        }
        if let Some(pairs) = pairs.written().get_mut(..found as usize) {
            sorter.sort_pairs(pairs, boxes.len())?;
        }
        Ok(found as usize)
    })
}

pub(super) fn check_boxes(boxes: &[Aabb]) -> Result {
    check_items("boxes", boxes, |bounds| (!bounds.is_valid()).then_some("has a NaN, or a `min` above its `max`"))
}
