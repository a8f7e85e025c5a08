//! A* as a game would write it for a grid: a binary heap, and labels in a stamped array that is kept between searches.
//! The `pathfinding` crate serves any graph, so it keeps them in a new hash table.

use super::maps::{Map, to_float};
use igra_bench::abi::IgraPathRequest;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Copy, Default)]
struct Label {
    cost: u64,
    parent: u32,
    search: u32,
}

pub struct ArraySearch<'a> {
    map: &'a Map,
    labels: Vec<Label>,
    /// Of equal estimates, the one nearest the goal comes first.
    open: BinaryHeap<(Reverse<u64>, u64, u32)>,
    path: Vec<u32>,
    search: u32,
}

impl<'a> ArraySearch<'a> {
    pub fn new(map: &'a Map) -> Self {
        let labels = vec![Label::default(); map.terrain.len()];
        Self { map, labels, open: BinaryHeap::new(), path: Vec::new(), search: 0 }
    }

    /// Lists the cheapest path, and returns its cost, or 0 if there is none.
    pub fn find(&mut self, IgraPathRequest { start, goal }: IgraPathRequest) -> f32 {
        self.search += 1;
        let (search, Self { map, labels, open, path, .. }) = (self.search, self);
        let (start, end) = (map.index(start), map.index(goal));
        labels[start as usize] = Label { cost: 0, parent: start, search };
        open.clear();
        open.push((Reverse(0), 0, start));
        while let Some((_, cost, index)) = open.pop() {
            if index == end {
                path.clear();
                path.extend(std::iter::successors(Some(end), |&at| (at != start).then(|| labels[at as usize].parent)));
                path.reverse();
                return to_float(cost);
            } else if cost > labels[index as usize].cost {
                continue;
            }
            for (next, step) in map.successors(index) {
                let (label, cost) = (&mut labels[next as usize], cost + step);
                if label.search != search || cost < label.cost {
                    *label = Label { cost, parent: index, search };
                    open.push((Reverse(cost + map.estimate(next, goal)), cost, next));
                }
            }
        }
        0.0
    }
}
