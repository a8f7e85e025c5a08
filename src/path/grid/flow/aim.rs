//! Straight lines through a flow field. A cell's cheapest steps span a cone, in which every direction is as cheap. Each
//! cell aims at the goal or the next corner, as far as its cone allows, and inherits that aim from the cells that its
//! steps lead to, as in Theta*. Their two aims stand in for the line-of-sight test.

use crate::geometry::set_bits;
use crate::path::grid::lattice::{COMPASSES, CornerRule, DIRECTIONS, Neighbors, Node, neighbor, pack, unpack};
use crate::path::grid::layer::Steps;
use glam::IVec2;

/// A cell's step and aim in one word. The step takes the four bits that a node leaves free.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Way(u32);

impl Way {
    pub const NONE: Self = Self(u32::MAX);
    const AT_GOAL: u32 = 8;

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
        unpack(self.0 & 0x3FFF_3FFF)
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

/// The way from a cell, given its cheapest steps, of which there is at least one, and the ways where they lead.
#[inline(always)]
pub fn way_from(steps: &Steps, offsets: &[usize; 8], ways: &[Way], node: Node, index: usize, cheapest: u8) -> Way {
    let (lattice, cell) = (&steps.lattice, unpack(node));
    let Cone { right, left, flanks } = CONES[lattice.compass_number(cell.y)][usize::from(cheapest)];
    let (right, mut left) = (usize::from(right % 8), usize::from(left % 8));
    let beside = |direction: usize| index.wrapping_add(offsets[direction]);
    if lattice.neighbors == Neighbors::Four
        && left != right
        && !is_square(steps, beside(right), left, beside(left), right)
    {
        left = right;
    }
    if lattice.corner_rule != CornerRule::BothOpen || lattice.is_hex() {
        let points = lattice.compass(cell.y).len() as u32;
        let is_hemmed_in = |flank: usize| steps.moves[beside(flank)].count_ones() < points;
        if flanks & !steps.moves[index] != 0 || steps.has_limits() && set_bits(flanks).any(is_hemmed_in) {
            return Way::new(right.min(left) as u32, node);
        }
    }
    let origin = lattice.straighten(cell);
    let edge = |direction: usize| lattice.straighten(cell + DIRECTIONS[direction]) - origin;
    let (right_edge, left_edge) = (edge(right), edge(left));
    // An aim, and how many steps along each edge of the cone it takes. One outside is hidden by the next cell.
    let inherit = |direction: usize, own: IVec2| {
        let aim = ways[beside(direction)].aim();
        let span = lattice.straighten(aim) - origin;
        let counts = IVec2::new(span.perp_dot(left_edge), right_edge.perp_dot(span));
        if counts.x | counts.y >= 0 && ways[beside(direction)] != Way::NONE {
            (pack(aim), counts)
        } else {
            (neighbor(node, direction), own)
        }
    };
    let (by_right, by_left) = (inherit(right, IVec2::X), inherit(left, IVec2::Y));
    // If the two lines cross, the nearer aim is a corner that hides the farther.
    let wants_farther = by_right.1.perp_dot(by_left.1) >= 0;
    let (aim, counts) =
        if (by_right.1.element_sum() > by_left.1.element_sum()) == wants_farther { by_right } else { by_left };
    Way::new(if counts.y > counts.x { left } else { right } as u32, aim)
}

/// Whether two steps from a cell both lead on to the cell across its corner.
fn is_square(steps: &Steps, first: usize, first_turn: usize, second: usize, second_turn: usize) -> bool {
    steps.moves[first] >> first_turn & steps.moves[second] >> second_turn & 1 != 0
}
