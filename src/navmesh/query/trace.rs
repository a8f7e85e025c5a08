//! Turns a finished search into steps on the surface. Besides its corners, a path keeps a point wherever the slope
//! changes, so that it neither floats over a ramp nor cuts into one.

use super::search::{Kind, Search, refract};
use super::{NavStep, Query};
use crate::batch::memory::TryVec;
use crate::batch::sort::CompactSort;
use crate::geometry::clamp;
use crate::navmesh::cells::CellId;
use crate::navmesh::plan::{closest_on, closest_t, flat, orient};
use crate::navmesh::view::{Exit, MeshPosition};
use crate::{NO_ID, Result};
use glam::{DVec2, Vec3};

/// A change of slope that moves the path less than this is not worth a point.
const HEIGHT_TOLERANCE: f32 = 1e-3;
/// How often the crossings into other costs are each moved to their best place.
const SWEEPS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Passage {
    /// The path runs straight through the side.
    Straight,
    Turn,
    /// A turn that may slide along its side.
    Border,
    Link(Exit),
}

/// Where the path leaves a cell, or turns in it.
#[derive(Clone, Copy)]
struct Gate {
    passage: Passage,
    side: [DVec2; 2],
    /// Unless it is straight.
    point: DVec2,
    /// The cell after it.
    cell: CellId,
}

#[derive(Default)]
pub struct Trace {
    gates: Vec<Gate>,
    /// Whether [`Self::corridor`] will be asked for.
    pub keeps_corridor: bool,
    /// Where one stretch crosses the edges of detail triangles.
    creases: Vec<f64>,
    /// With y up.
    pub steps: Vec<NavStep>,
    /// The last point that the path has come to, and whether it may turn there.
    at: (Vec3, bool),
    cost: f64,
}

impl Trace {
    /// The cells that the path crosses.
    pub fn corridor(&self) -> impl Iterator<Item = CellId> {
        self.gates.chunk_by(|a, b| a.cell == b.cell).map(|same| same[0].cell)
    }

    pub fn clear(&mut self) {
        self.gates.clear();
        self.steps.clear();
    }

    /// Makes the steps, and returns the path's cost.
    pub fn build(&mut self, query: &Query, search: &Search, goal: MeshPosition, last: u32) -> Result<f32> {
        self.find_gates(query, search, goal, last)?;
        if self.gates.iter().any(|gate| gate.passage == Passage::Border) {
            (0..SWEEPS).for_each(|_| self.refract_borders(query, search));
        }
        let start = search.roots[0].at.point;
        (self.at, self.cost) = ((start, false), 0.0);
        self.add(start)?;
        let mut first = 0;
        while let Some(last) = self.turn_after(first) {
            let (from, to) = (self.gates[first].point, self.gates[last].point);
            let mut reached = 0.0;
            // A leg has one cost, so without its heights only its last cell matters.
            for index in if query.options.corners_only { last } else { first + 1 }..=last {
                let [right, left] = self.gates[index].side;
                let crossing = (right - from).perp_dot(left - right) / (to - from).perp_dot(left - right);
                let t = if index == last { 1.0 } else { clamp(crossing, reached, 1.0) };
                self.walk(query, search, self.gates[index - 1].cell, [from, to], [reached, t])?;
                reached = t;
            }
            self.at.1 = true;
            if let Passage::Link(exit) = self.gates[last].passage {
                self.add(exit.from.point)?;
                self.steps.last_mut().expect("a path has its start").link = exit.link;
                self.steps.try_push(NavStep { point: exit.to.point, link: NO_ID })?;
                self.cost += f64::from(exit.from.point.distance(exit.to.point) * search.costs[usize::from(exit.area)]);
                (self.at, self.gates[last].point) = ((exit.to.point, false), flat(exit.to.point));
            }
            first = last;
        }
        self.add(goal.point).map(|()| self.cost as f32)
    }

    fn find_gates(&mut self, query: &Query, search: &Search, goal: MeshPosition, mut index: u32) -> Result {
        self.clear();
        self.gates.try_push(Gate {
            passage: Passage::Turn,
            side: [DVec2::ZERO; 2],
            point: flat(goal.point),
            cell: goal.cell,
        })?;
        // Without heights or borders, only the last cell of each leg matters.
        let is_brief = query.options.corners_only && search.is_uniform && !self.keeps_corridor;
        while let Some(node) = search.nodes.get(index as usize) {
            let (root, parent) = (&search.roots[node.root as usize], search.nodes.get(node.parent as usize));
            let is_first = parent.is_none_or(|parent| parent.root != node.root);
            let (passage, point) = match root.kind {
                _ if !node.touches_root() => (Passage::Straight, root.at.point),
                Kind::Border(..) if is_first => (Passage::Border, root.at.point),
                Kind::Landing(from, index) if is_first => {
                    let exit = query.view.exits(from)[index as usize];
                    (Passage::Link(exit), exit.from.point)
                }
                _ => (Passage::Turn, root.at.point),
            };
            let side = parent.and_then(|parent| query.view.sides(parent.cell).get(node.side as usize));
            self.gates.try_push(Gate {
                passage,
                side: side.map_or([DVec2::ZERO; 2], |side| side.ends()),
                point: flat(point),
                cell: node.cell,
            })?;
            index = node.parent;
            while is_brief
                && !node.touches_root()
                && let Some(before) = search.nodes.get(index as usize).filter(|before| !before.touches_root())
            {
                index = before.parent;
            }
        }
        self.gates.reverse();
        Ok(())
    }

    fn turn_after(&self, index: usize) -> Option<usize> {
        (index + 1..self.gates.len()).find(|&next| self.gates[next].passage != Passage::Straight)
    }

    /// One Gauss-Seidel sweep of Snell's law. A crossing stays where both of its legs still pass through their gates.
    fn refract_borders(&mut self, query: &Query, search: &Search) {
        let mut before = 0;
        while let Some((index, after)) =
            self.turn_after(before).and_then(|index| Some((index, self.turn_after(index)?)))
        {
            let Gate { passage, side: [from, to], point, cell } = self.gates[index];
            if passage == Passage::Border {
                let left = self.gates[before];
                let ends = [
                    if let Passage::Link(exit) = left.passage { flat(exit.to.point) } else { left.point },
                    self.gates[after].point,
                ];
                let (now, mut range) = (closest_t(from, to, point), [0.0f64, 1.0]);
                for (gates, end, sign) in [(before + 1..index, ends[0], 1.0), (index + 1..after, ends[1], -1.0)] {
                    let corners =
                        self.gates[gates].iter().flat_map(|gate| [(gate.side[0], sign), (gate.side[1], -sign)]);
                    for (corner, sign) in corners {
                        let [at_from, at_to] = [from, to].map(|point| sign * orient(end, corner, point));
                        let limit = at_from / (at_from - at_to);
                        if at_to > at_from {
                            range[0] = range[0].max(limit.min(now));
                        } else if at_to < at_from {
                            range[1] = range[1].min(limit.max(now));
                        }
                    }
                }
                let costs = [self.gates[index - 1].cell, cell]
                    .map(|cell| search.costs[usize::from(query.view.cell(cell).area)]);
                self.gates[index].point = refract([from, to], ends, costs, range);
            }
            before = index;
        }
    }

    /// Follows a leg over one cell, through a range of t.
    fn walk(
        &mut self,
        query: &Query,
        search: &Search,
        id: CellId,
        [from, to]: [DVec2; 2],
        [start, end]: [f64; 2],
    ) -> Result {
        let (view, cell) = (query.view, query.view.cell(id));
        if start == end || from == to {
            return Ok(());
        }
        self.creases.clear();
        if !cell.is_level() && !query.options.corners_only {
            for (_, corners) in view.floor(id).detail(cell.polygon.into()) {
                let (corners, along) = (corners.map(flat), to - from);
                let offsets = corners.map(|corner| along.perp_dot(corner - from));
                // The line leaves a triangle by the edge that runs from its right to its left.
                for (a, b) in [(0, 1), (1, 2), (2, 0)]
                    .into_iter()
                    .filter(|&(a, b)| offsets[a] <= 0.0 && offsets[b] >= 0.0 && offsets[a] < offsets[b])
                {
                    let t = (corners[a].lerp(corners[b], offsets[a] / (offsets[a] - offsets[b])) - from).dot(along)
                        / along.length_squared();
                    if t > start + 1e-6 && t < end - 1e-6 {
                        self.creases.try_push(t)?;
                    }
                }
            }
            self.creases.sort_compact_by(f64::total_cmp);
        }
        self.creases.try_push(end)?;
        for index in 0..self.creases.len() {
            let t = self.creases[index];
            let point = view.on_floor(id, if t == 1.0 { to } else { from.lerp(to, t) }).point;
            let ((at, may_turn), kept) = (self.at, self.steps[self.steps.len() - 1].point);
            let turns = may_turn && closest_on(flat(kept), to, flat(at)).distance(flat(at)) > 0.25 * view.slack(id);
            let bends = !query.options.corners_only && (at.y != kept.y || point.y != kept.y) && {
                let [before, whole] = [at, point].map(|point| flat(point).distance(flat(kept)) as f32);
                ((at.y - kept.y) * whole - (point.y - kept.y) * before).abs()
                    > (HEIGHT_TOLERANCE + 4e-7 * at.y.abs()) * before
            };
            if turns || bends {
                self.add(at)?;
            }
            self.cost += f64::from(at.distance(point) * search.costs[usize::from(cell.area)]);
            self.at = (point, false);
        }
        Ok(())
    }

    fn add(&mut self, point: Vec3) -> Result {
        match self.steps.last() {
            Some(last) if last.point == point => Ok(()),
            _ => self.steps.try_push(NavStep { point, link: NO_ID }),
        }
    }
}
