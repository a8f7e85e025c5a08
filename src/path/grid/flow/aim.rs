//! Straight lines through a flow field. A cell's cheapest steps span a cone, in which every direction is as cheap. Each
//! cell aims at the goal or the next corner, as far as its cone allows, and inherits that aim from the cells that its
//! steps lead to, as in Theta*. Their two aims stand in for the line-of-sight test.

use crate::geometry::set_bits;
use crate::path::grid::lattice::{COMPASSES, CornerRule, DIRECTIONS, Neighbors, Node, neighbor, unpack};
use crate::path::grid::layer::Steps;
use glam::IVec2;
use std::hint::select_unpredictable;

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

/// Whether the default rules hold, under which every line within a cone is safe.
pub fn has_plain_rules(steps: &Steps) -> bool {
    (steps.lattice.neighbors, steps.lattice.corner_rule) == (Neighbors::Eight, CornerRule::BothOpen)
}

/// The way from a cell, given its cheapest steps, of which there is at least one, and the ways where they lead.
#[inline(always)]
pub fn way_from<const PLAIN: bool>(
    steps: &Steps,
    offsets: &[usize; 8],
    ways: &[Way],
    node: Node,
    index: usize,
    cheapest: u8,
) -> Way {
    let (lattice, cell) = (&steps.lattice, unpack(node));
    let Cone { right, left, flanks } =
        CONES[if PLAIN { 0 } else { lattice.compass_number(cell.y) }][usize::from(cheapest)];
    let (right, mut left) = (usize::from(right % 8), usize::from(left % 8));
    let beside = |direction: usize| index.wrapping_add(offsets[direction]);
    if !PLAIN {
        if lattice.neighbors == Neighbors::Four && !is_square(steps, beside(right), left, beside(left), right) {
            left = right;
        }
        let is_hemmed_in =
            |flank: usize| steps.moves[beside(flank)].count_ones() < lattice.compass(cell.y).len() as u32;
        if flanks & !steps.moves[index] != 0 || steps.has_limits() && set_bits(flanks).any(is_hemmed_in) {
            return Way::new(right.min(left) as u32, node);
        }
    }
    let span_to =
        |other: IVec2| if PLAIN { other - cell } else { lattice.straighten(other) - lattice.straighten(cell) };
    let (right_edge, left_edge) = (span_to(cell + DIRECTIONS[right]), span_to(cell + DIRECTIONS[left]));
    // An aim, and how many steps along each edge of the cone it takes. One outside is hidden by the next cell.
    let inherit = |direction: usize, own: IVec2| {
        let way = ways[beside(direction)];
        let aim = way.0 & Way::AIM;
        let span = span_to(unpack(aim));
        let counts = IVec2::new(span.perp_dot(left_edge), right_edge.perp_dot(span));
        // An edit in the middle of a wave can leave a settled cell without a way.
        if (counts.x | counts.y >= 0) & (way != Way::NONE) { (aim, counts) } else { (neighbor(node, direction), own) }
    };
    let (by_right, by_left) = (inherit(right, IVec2::X), inherit(left, IVec2::Y));
    let (aim, counts) = if by_right.0 == by_left.0 {
        by_right
    } else {
        // If the two lines cross, the nearer aim is a corner that hides the farther.
        let wants_farther = by_right.1.perp_dot(by_left.1) >= 0;
        select_unpredictable((by_right.1.element_sum() > by_left.1.element_sum()) == wants_farther, by_right, by_left)
    };
    Way::new(select_unpredictable(counts.y > counts.x, left, right) as u32, aim)
}

/// Whether two steps from a cell both lead on to the cell across its corner.
fn is_square(steps: &Steps, first: usize, first_turn: usize, second: usize, second_turn: usize) -> bool {
    steps.moves[first] >> first_turn & steps.moves[second] >> second_turn & 1 != 0
}
