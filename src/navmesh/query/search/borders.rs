//! Crossings from ground of one cost into ground of another.

use super::{Kind, Root, Search};
use crate::Result;
use crate::navmesh::plan::{closest_on, closest_t, flat};
use crate::navmesh::view::View;
use glam::DVec2;

/// A border has this many parts, each of which is crossed once.
const PARTS: u32 = 8;

impl Search {
    /// Leaves a root at the best point of a stretch of a border, which is a side of a node's cell.
    #[inline(never)]
    pub(super) fn push_crossing(&mut self, view: View, parent: u32, place: u32, [first, last]: [f64; 2]) -> Result {
        let node = &self.nodes[parent as usize];
        let (root, from) = (self.roots[node.root as usize], node.cell);
        let (origin, side) = (flat(root.at.point), &view.sides(from)[place as usize]);
        let (costs, [right, left]) = ([from, side.across].map(|cell| self.cost_in(view, cell)), side.ends());
        let best = match self.target {
            Some(goal) => refract([right, left], [origin, flat(goal.point)], costs, [first, last]),
            None => closest_on(right.lerp(left, first), right.lerp(left, last), origin),
        };
        let part = (closest_t(right, left, best) * f64::from(PARTS)) as u32;
        // Two cells of one tile may each have a side with this place that leads to the same neighbour.
        let (at, kind) = (view.on_floor(side.across, best), Kind::Border((from.0 << 16) | place, part));
        self.push_new_root(Root { at, kind, cost: root.cost + root.at.point.distance(at.point) * costs[0], parent })
    }
}

/// Snell's law: the cheapest point of a segment, within a range of t, for a way between two ends at two costs.
pub fn refract([from, to]: [DVec2; 2], ends: [DVec2; 2], costs: [f32; 2], [mut low, mut high]: [f64; 2]) -> DVec2 {
    let slope = |t: f64| {
        let pull =
            |end: usize| (from.lerp(to, t) - ends[end]).normalize_or_zero().dot(to - from) * f64::from(costs[end]);
        pull(0) + pull(1)
    };
    let (mut at_low, mut at_high) = (slope(low), slope(high));
    if at_low >= 0.0 || at_high <= 0.0 {
        return from.lerp(to, if at_low >= 0.0 { low } else { high });
    }
    for _ in 0..8 {
        let (middle, at_middle) = (low.midpoint(high), slope(low.midpoint(high)));
        *(if at_middle < 0.0 { &mut low } else { &mut high }) = middle;
        *(if at_middle < 0.0 { &mut at_low } else { &mut at_high }) = at_middle;
    }
    from.lerp(to, low + (high - low) * at_low / (at_low - at_high))
}
