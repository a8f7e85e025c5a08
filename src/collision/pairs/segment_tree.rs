//! Touching boxes by streamed segment trees (Zomorodian and Edelsbrunner, "Fast software for box intersections", 2002).
//! It is slower than a sweep on ordinary boxes, but takes O(n log³ n + pairs) whatever their shapes.
//!
//! Two ranges overlap if the one that starts first holds the other's start, so on each axis one box of a pair acts as
//! an interval and the other as a point. Each level halves the points, which bounds the recursion.

use super::sort::sort_key;
use crate::geometry::Aabb;

/// Below this many intervals or points, testing every pair is faster.
const FEW: usize = 12;

#[derive(Clone, Copy)]
pub struct Item {
    pub bounds: Aabb,
    pub id: u32,
}

impl Item {
    /// Orders the starts on an axis, with no ties.
    #[inline]
    fn start(&self, axis: usize) -> u64 {
        sort_key(self.bounds.min.as_ref()[axis] + 0.0, self.id)
    }

    /// Above every start that the box reaches.
    #[inline]
    fn end(&self, axis: usize) -> u64 {
        sort_key(self.bounds.max.as_ref()[axis] + 0.0, u32::MAX)
    }
}

/// Reports the ids of each touching pair once. Both lists hold all the boxes, and are reordered.
pub fn touching_pairs(intervals: &mut [Item], points: &mut [Item], report: &mut dyn FnMut(u32, u32)) {
    stream(intervals, points, 2, report);
}

/// Moves the chosen items to the front, and splits them from the rest.
fn partition(items: &mut [Item], is_chosen: impl Fn(&Item) -> bool) -> (&mut [Item], &mut [Item]) {
    let mut count = 0;
    for index in 0..items.len() {
        if is_chosen(&items[index]) {
            items.swap(index, count);
            count += 1;
        }
    }
    items.split_at_mut(count)
}

/// Reports each interval that holds a point on this axis and overlaps it on the lower ones.
fn stream(intervals: &mut [Item], points: &mut [Item], axis: usize, report: &mut dyn FnMut(u32, u32)) {
    if intervals.is_empty() {
        return;
    }
    let starts = points.iter().map(|point| point.start(axis));
    let (first, last) = starts.fold((u64::MAX, 0), |(first, last), start| (first.min(start), last.max(start)));
    let (intervals, _) = partition(intervals, |item| item.start(axis) < last && item.end(axis) > first);
    if intervals.len().min(points.len()) < FEW {
        for interval in &*intervals {
            let range = interval.start(axis) + 1..interval.end(axis);
            let touched = points.iter().filter(|point| interval.bounds.touches(&point.bounds));
            touched.filter(|point| range.contains(&point.start(axis))).for_each(|point| report(interval.id, point.id));
        }
    } else if axis == 0 {
        points.sort_unstable_by_key(|point| point.start(0));
        for interval in &*intervals {
            let later = &points[points.partition_point(|point| point.start(0) <= interval.start(0))..];
            later
                .iter()
                .take_while(|point| point.start(0) < interval.end(0))
                .for_each(|point| report(interval.id, point.id));
        }
    } else {
        let (spanning, rest) = partition(intervals, |item| item.start(axis) < first && item.end(axis) > last);
        if !spanning.is_empty() {
            stream(spanning, points, axis - 1, report);
            stream(points, spanning, axis - 1, report);
        }
        let half = points.len() / 2;
        points.select_nth_unstable_by_key(half, |point| point.start(axis));
        let (before, after) = points.split_at_mut(half);
        stream(rest, before, axis, report);
        stream(rest, after, axis, report);
    }
}
