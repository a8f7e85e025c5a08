//! All points within a seeker's range, or in a box.

use super::KdTree;
use super::layout::{FANOUT, Leaf, Tier};
use super::seeker::Seeker;
use crate::Result;
use crate::batch::memory::TryVec;
use crate::batch::{Output, Slots};
use crate::geometry::set_bits;
use crate::spatial::lists::{Queries, gather};
use crate::spatial::neighbor::{Neighbor, rank};
use crate::spatial::{Point, selects};
use glam::Vec3;

impl<P: Point> KdTree<P> {
    /// Everything that each seeker sees, nearest first. Writes what fits, and returns how many there are in all.
    pub fn within(
        &self,
        seekers: &[Seeker],
        slots: &mut (impl Output<Slots> + ?Sized),
        neighbors: &mut (impl Output<Neighbor> + ?Sized),
    ) -> Result<usize> {
        let run = &|index: usize, list: &mut Vec<u64>| {
            let Some(query) = seekers[index].to_query::<P>() else { return Ok(false) };
            let mut pushed = Ok(true);
            self.visit(&query, &mut |entry, distance_squared| {
                if let Err(error) = list.try_push(rank(distance_squared, entry.id)) {
                    pushed = Err(error);
                }
                query.bound
            });
            pushed
        };
        let queries = Queries { count: seekers.len(), place: &|index| seekers[index].position, run };
        gather(queries, slots.room(), neighbors.room(), Neighbor::from_rank)
    }

    /// The ids in each box, given by its lowest and highest corners, in ascending order.
    /// Writes what fits, and returns how many there are in all.
    pub fn in_boxes(
        &self,
        boxes: &[[P; 2]],
        layers: u32,
        slots: &mut (impl Output<Slots> + ?Sized),
        ids: &mut (impl Output<u32> + ?Sized),
    ) -> Result<usize> {
        let run = &|index: usize, list: &mut Vec<u64>| {
            let [min, max] = boxes[index].map(P::widen);
            let mut query = BoxQuery { min, max, layers, list };
            let is_valid = min.cmple(max).all();
            for tier in self.tiers_in_use().iter().filter(|_| is_valid) {
                match tier.levels {
                    0 => tier.leaves.iter().try_for_each(|leaf| query.scan(leaf))?,
                    levels => query.descend(tier, levels - 1, 0)?,
                }
            }
            Ok(is_valid)
        };
        let queries = Queries { count: boxes.len(), place: &|index| boxes[index][0].widen(), run };
        gather(queries, slots.room(), ids.room(), |id| id as u32)
    }
}

struct BoxQuery<'a> {
    min: Vec3,
    max: Vec3,
    layers: u32,
    list: &'a mut Vec<u64>,
}

impl BoxQuery<'_> {
    fn overlapping<const N: usize>(&self, extents: impl Fn(usize) -> [[f32; N]; 2], layers: &[u32; N]) -> u32 {
        let mut overlaps = layers.map(|layers| selects(self.layers, layers));
        for axis in 0..3 {
            let [lows, highs] = extents(axis);
            (0..N).for_each(|lane| overlaps[lane] &= (lows[lane] <= self.max[axis]) & (highs[lane] >= self.min[axis]));
        }
        (0..N).fold(0, |bits, lane| bits | u32::from(overlaps[lane]) << lane)
    }

    fn descend(&mut self, tier: &Tier, level: usize, index: usize) -> Result {
        let node = &tier.nodes[tier.level_starts[level] + index];
        let overlapping = set_bits(self.overlapping(|axis| node.bounds[axis], &node.layers));
        for child in overlapping.filter(|&lane| node.lowest_ids[lane] != crate::NO_ID).map(|lane| index * FANOUT + lane)
        {
            if level == 0 { self.scan(&tier.leaves[child])? } else { self.descend(tier, level - 1, child)? }
        }
        Ok(())
    }

    fn scan(&mut self, leaf: &Leaf) -> Result {
        let inside = self.overlapping(|axis| [leaf.axes[axis]; 2], &leaf.layers);
        set_bits(inside).try_for_each(|lane| self.list.try_push(leaf.ids[lane].into()))
    }
}
