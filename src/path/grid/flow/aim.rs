//! Straight lines through a flow field. A cell's cheapest steps span a cone, in which every direction is as cheap. Each
//! cell aims at the goal or the next corner, as far as its cone allows, and inherits that aim from the cells that its
//! steps lead to, as in Theta*. Their two aims stand in for the line-of-sight test.

use crate::batch::simd::dispatch;
use crate::geometry::set_bits;
use crate::path::grid::lattice::{COMPASSES, CornerRule, Neighbors, Node, neighbor, unpack};
use crate::path::grid::layer::Steps;
use fearless_simd::i32x8;
use fearless_simd::prelude::*;
use glam::IVec2;

/// Cells are settled this many at a time, in stages.
pub const BATCH: usize = 64;
const LANES: usize = 8;

/// A cell's step and aim in one word. The step takes the four bits that a node leaves free.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Way(pub u32);

impl Way {
    pub const NONE: Self = Self(u32::MAX);
    const AT_GOAL: u32 = 8;
    const AIM: u32 = 0x3FFF_3FFF;

    #[inline(always)]
    fn new(step: u32, aim: Node) -> Self {
        Self(aim | (step & 3) << 14 | (step >> 2) << 30)
    }

    #[inline(always)]
    fn to_neighbor(node: Node, direction: usize) -> Self {
        static STEP_BITS: [u32; 8] =
            [0, 1 << 14, 2 << 14, 3 << 14, 4 << 28, 4 << 28 | 1 << 14, 4 << 28 | 2 << 14, 4 << 28 | 3 << 14];
        Self(neighbor(node, direction) | STEP_BITS[direction])
    }

    pub fn at_goal(goal: Node) -> Self {
        Self::new(Self::AT_GOAL, goal)
    }

    /// The direction of the next cell, or none on a goal.
    #[inline(always)]
    pub fn direction(self) -> Option<usize> {
        (self.0 >> 31 == 0).then_some((self.0 >> 14 & 3 | self.0 >> 28 & 4) as usize)
    }

    /// The cell itself where no line is safe but that through the border with the next cell.
    #[inline(always)]
    pub fn aim(self) -> IVec2 {
        unpack(self.0 & Self::AIM)
    }
}

/// One step, or two that are next to each other on the compass.
#[derive(Clone, Copy)]
struct Cone {
    right: u8,
    left: u8,
    /// The other cells that a unit may cross if it is not at the centre of its own.
    flanks: u8,
}

impl Cone {
    #[inline(always)]
    fn edges(self) -> [usize; 2] {
        [usize::from(self.right % 8), usize::from(self.left % 8)]
    }
}

/// By compass, and then by the set of cheapest steps.
static CONES: [[Cone; 256]; 4] = {
    let (mut cones, mut entry) = ([[Cone { right: 0, left: 0, flanks: 0 }; 256]; 4], 0);
    while entry < 4 * 256 {
        let (compass, steps) = (COMPASSES[entry / 256], entry % 256);
        let (points, mut point, mut is_pair) = (compass.len(), 0, false);
        while point < points && !is_pair {
            let (right, next) = (compass[point], compass[(point + 1) % points]);
            if steps >> right & 1 != 0 {
                is_pair = steps >> next & 1 != 0;
                let left = if is_pair { next } else { right };
                let corner = if right > left { right } else { left };
                let flanks = match points {
                    6 => 1 << compass[(point + 5) % 6] | 1 << compass[(point + 1 + is_pair as usize) % 6],
                    _ if corner >= 4 => 1 << (corner % 4) | 1 << ((corner + 1) % 4),
                    _ => 0,
                };
                cones[entry / 256][steps] = Cone { right, left, flanks };
            }
            point += 1;
        }
        entry += 1;
    }
    cones
};

/// The cones of a batch of cells, from which their ways are chosen a vector at a time.
pub struct Cones {
    nodes: [Node; BATCH],
    /// For the right edge and the left: the way that aims at the next cell, and that cell's own.
    steps: [[u32; BATCH]; 2],
    onward: [[u32; BATCH]; 2],
    chosen: [u32; BATCH],
}

impl Cones {
    pub const EMPTY: Self = Self { nodes: [0; _], steps: [[0; _]; 2], onward: [[0; _]; 2], chosen: [0; _] };

    /// The way from each of some cells, given its node, its index and its cheapest steps. One without any keeps its way.
    #[inline(always)]
    pub fn ways_from(
        &mut self,
        steps: &Steps,
        ways: &[Way],
        cells: impl ExactSizeIterator<Item = (Node, usize, u8)>,
    ) -> &[u32] {
        let (lattice, offsets, count) = (&steps.lattice, steps.lattice.offsets(), cells.len());
        // Under the default rules, every line within a cone is safe.
        let is_plain = (lattice.neighbors, lattice.corner_rule) == (Neighbors::Eight, CornerRule::BothOpen);
        for (place, (node, index, cheapest)) in (0..BATCH).zip(cells) {
            let edges = match cheapest {
                0 => Err(ways[index]),
                _ if is_plain => Ok(CONES[0][usize::from(cheapest)].edges()),
                _ => safe_edges(steps, &offsets, node, index, cheapest),
            };
            self.nodes[place] = node;
            for side in 0..2 {
                let (step, onward) = match edges.map(|edges| edges[side]) {
                    Ok(edge) => (Way::to_neighbor(node, edge), ways[index.wrapping_add(offsets[edge])]),
                    Err(only) => (only, Way::NONE),
                };
                (self.steps[side][place], self.onward[side][place]) = (step.0, onward.0);
            }
        }
        dispatch!(256: simd => self.choose(simd, count, lattice.is_hex()));
        &self.chosen[..count]
    }

    #[inline(always)]
    fn choose<S: Simd>(&mut self, simd: S, count: usize, is_hex: bool) {
        let (zero, slant) = (i32x8::splat(simd, 0), -i32::from(is_hex));
        for first in (0..BATCH).step_by(LANES).take_while(|&first| first < count) {
            let cell = straighten(load(simd, &self.nodes, first), slant);
            let steps = [load(simd, &self.steps[0], first), load(simd, &self.steps[1], first)];
            let edges = [span(cell, steps[0], slant), span(cell, steps[1], slant)];
            // Each edge's aim, and how many steps along each edge it takes. One outside is hidden by the next cell.
            let mut aims = [[zero; 3]; 2];
            for (side, aim) in aims.iter_mut().enumerate() {
                let way = load(simd, &self.onward[side], first);
                let span = span(cell, way, slant);
                let counts = [perp_dot(span, edges[1]), perp_dot(edges[0], span)];
                // An edit in the middle of a wave can leave a settled cell without a way.
                let is_hidden = (counts[0] | counts[1]).simd_lt(zero) | way.simd_eq(Way::NONE.0 as i32);
                *aim = [
                    is_hidden.select(zero + i32::from(side == 0), counts[0]),
                    is_hidden.select(zero + i32::from(side == 1), counts[1]),
                    is_hidden.select(steps[side], way) & Way::AIM as i32,
                ];
            }
            // If the two lines cross, the nearer aim is a corner that hides the farther.
            let [right, left] = aims;
            let do_cross = (right[0] * left[1]).simd_lt(right[1] * left[0]);
            let takes_right = right[2].simd_eq(left[2]) | (do_cross ^ (right[0] + right[1]).simd_gt(left[0] + left[1]));
            let leans_left = takes_right.select(right[1] - right[0], left[1] - left[0]).simd_gt(zero);
            let step = leans_left.select(steps[1], steps[0]) & !Way::AIM as i32;
            let way = step | takes_right.select(right[2], left[2]);
            way.store_slice(bytemuck::cast_slice_mut(&mut self.chosen[first..][..LANES]));
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u32; BATCH], first: usize) -> i32x8<S> {
    i32x8::from_slice(simd, bytemuck::cast_slice(&words[first..][..LANES]))
}

/// The ways' aims, in coordinates in which a straight run repeats one step. `slant` has all bits set on hexagons.
#[inline(always)]
fn straighten<S: Simd>(ways: i32x8<S>, slant: i32) -> [i32x8<S>; 2] {
    let (x, y) = (ways & (Way::AIM & 0xFFFF) as i32, (ways >> 16) & (Way::AIM >> 16) as i32);
    [x - ((y >> 1) & slant), y]
}

#[inline(always)]
fn span<S: Simd>(from: [i32x8<S>; 2], ways: i32x8<S>, slant: i32) -> [i32x8<S>; 2] {
    let to = straighten(ways, slant);
    [to[0] - from[0], to[1] - from[1]]
}

#[inline(always)]
fn perp_dot<S: Simd>(a: [i32x8<S>; 2], b: [i32x8<S>; 2]) -> i32x8<S> {
    a[0] * b[1] - a[1] * b[0]
}

/// The edges of a cell's cone under other rules, or its only way if no line is safe but that through the border.
#[inline(always)]
fn safe_edges(steps: &Steps, offsets: &[usize; 8], node: Node, index: usize, cheapest: u8) -> Result<[usize; 2], Way> {
    let (lattice, row) = (&steps.lattice, unpack(node).y);
    let cone = CONES[lattice.compass_number(row)][usize::from(cheapest)];
    let ([right, mut left], beside) = (cone.edges(), |direction: usize| index.wrapping_add(offsets[direction]));
    if lattice.neighbors == Neighbors::Four && !is_square(steps, beside(right), left, beside(left), right) {
        left = right;
    }
    let is_hemmed_in = |flank: usize| steps.moves[beside(flank)].count_ones() < lattice.compass(row).len() as u32;
    if cone.flanks & !steps.moves[index] != 0 || steps.has_limits() && set_bits(cone.flanks).any(is_hemmed_in) {
        return Err(Way::new(right.min(left) as u32, node));
    }
    Ok([right, left])
}

/// Whether two steps from a cell both lead on to the cell across its corner.
fn is_square(steps: &Steps, first: usize, first_turn: usize, second: usize, second_turn: usize) -> bool {
    steps.moves[first] >> first_turn & steps.moves[second] >> second_turn & 1 != 0
}
