//! A* over portals. Measuring from portal to portal would zigzag and choose the wrong way round obstacles, so each
//! portal carries a funnel as in Polyanya (Cui, Harabor and Grastien, 2017): the last corner, and the two that narrow
//! the view from it. Unlike Polyanya, a portal keeps its best funnel only, which gives up a little length for time
//! that is linear in the mesh and allows costs and links.

use super::paths::NavPathOptions;
use super::{MeshPosition, NavMesh, Portal, crossing};
use crate::batch::memory::TryVec;
use crate::geometry::{closest, max, side, xz};
use crate::{NO_ID, Outcome, Result};
use glam::Vec3;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

/// How many triangles without a choice one node may pass through.
const MOST_PASSED: usize = 8;

#[derive(Clone, Copy, Default)]
struct Funnel {
    corner: Vec3,
    /// Of the path up to the corner.
    cost: f32,
    /// What bounds the view from the corner. Both are the corner itself where nothing does yet.
    right: Vec3,
    left: Vec3,
}

#[derive(Clone, Copy, Default)]
struct Label {
    funnel: Funnel,
    estimate: f32,
    /// The portal before, or [`NO_ID`].
    parent: u32,
    from_triangle: u32,
    /// Even while open and odd once closed. Lower values are of earlier searches.
    stamp: u32,
}

#[derive(Default)]
pub struct Search {
    labels: Vec<Label>,
    /// An estimate's bits above a portal, or above [`NO_ID`] for arriving.
    open: BinaryHeap<Reverse<u64>>,
    stamp: u32,
    pub start: MeshPosition,
    goal: MeshPosition,
    pub options: NavPathOptions,
    least_cost: f32,
    /// The best way to the goal so far: its cost and its last portal.
    arrival: Option<(f32, u32)>,
    /// The nearest mesh position to the goal so far, for a partial path: its squared distance, and the last portal.
    closest: (f32, MeshPosition, u32),
}

impl Funnel {
    fn at(corner: Vec3, cost: f32) -> Self {
        Self { corner, cost, right: corner, left: corner }
    }

    /// The corner and its cost after turning at the right bound, else at the left, or at neither.
    /// Which it is cannot be predicted, so points are chosen by their addresses, which needs no branch.
    #[inline(always)]
    fn turned(&self, at_right: bool, at_left: bool, unit_cost: f32) -> (Vec3, f32) {
        let corner =
            *select_unpredictable(at_right, &self.right, select_unpredictable(at_left, &self.left, &self.corner));
        (corner, self.cost + self.corner.distance(corner) * unit_cost)
    }

    /// Whether each bound hides a point.
    #[inline(always)]
    fn hides(&self, point: Vec3) -> [bool; 2] {
        [side(self.corner, self.right, point) < 0.0, side(self.corner, self.left, point) > 0.0]
    }

    #[inline(always)]
    fn cost_to(&self, point: Vec3, unit_cost: f32) -> f32 {
        let [at_right, at_left] = self.hides(point);
        let (corner, cost) = self.turned(at_right, at_left, unit_cost);
        cost + corner.distance(point) * unit_cost
    }

    #[inline(always)]
    fn through(&self, Portal { right, left, .. }: &Portal, unit_cost: f32) -> Self {
        let ([narrows_right, all_left], [all_right, narrows_left]) = (self.hides(*right), self.hides(*left));
        let (corner, cost) = self.turned(all_right | (all_left & narrows_right), all_left, unit_cost);
        let is_seen = !(all_right | all_left);
        let right = *select_unpredictable(is_seen & narrows_right, &self.right, right);
        let left = *select_unpredictable(is_seen & narrows_left, &self.left, left);
        Self { corner, cost, right, left }
    }
}

impl Search {
    pub fn start(
        &mut self,
        mesh: &NavMesh,
        start: MeshPosition,
        goal: MeshPosition,
        options: &NavPathOptions,
    ) -> Result {
        if self.stamp >= u32::MAX - 3 {
            self.stamp = 0;
            self.labels.clear();
        }
        self.labels.try_resize(self.labels.len().max(mesh.portals.len()), Label::default())?;
        self.open.clear();
        (self.stamp, self.start, self.goal, self.options, self.arrival) = (self.stamp + 2, start, goal, *options, None);
        self.closest = (f32::INFINITY, start, NO_ID);
        self.least_cost = mesh.least_cost(options);
        let [from, to] = [start, goal].map(|location| mesh.triangles[location.triangle as usize].region);
        if from == to || options.partial {
            self.expand(mesh, NO_ID, start.triangle, NO_ID, Funnel::at(start.point, 0.0))?;
        }
        Ok(())
    }

    /// Expands portals while the budget lasts, and takes them off it.
    pub fn advance(&mut self, mesh: &NavMesh, budget: &mut u64) -> Result<Outcome> {
        while let Some(&Reverse(key)) = self.open.peek() {
            let portal = key as u32;
            if portal == NO_ID {
                return Ok(Outcome::FOUND);
            }
            let label = &mut self.labels[portal as usize];
            if label.stamp == self.stamp && *budget == 0 {
                return Ok(Outcome::IN_PROGRESS);
            }
            self.open.pop();
            if label.stamp == self.stamp {
                (label.stamp, *budget) = (self.stamp + 1, *budget - 1);
                let (Portal { to, link, .. }, Label { funnel, from_triangle, .. }) =
                    (mesh.portals[portal as usize], *label);
                let (mut entry, mut triangle, mut funnel) = (portal, to, funnel);
                let mut came_from = if link == NO_ID { from_triangle } else { NO_ID };
                for _ in 0..MOST_PASSED {
                    let Some((index, exit)) = self.only_way_on(mesh, triangle, came_from) else { break };
                    funnel = funnel.through(exit, self.unit_cost(mesh.triangles[triangle as usize].area));
                    let label = &mut self.labels[index as usize];
                    (label.parent, label.stamp) = (entry, self.stamp + 1);
                    (entry, came_from, triangle) = (index, triangle, exit.to);
                }
                self.expand(mesh, entry, triangle, came_from, funnel)?;
            }
        }
        Ok(if self.options.partial { Outcome::PARTIAL } else { Outcome::NONE })
    }

    /// Where a finished search's path ends, and its portals from that end backwards.
    pub fn corridor(&self) -> (MeshPosition, impl Iterator<Item = u32>) {
        let (end, last) = self.arrival.map_or((self.closest.1, self.closest.2), |(_, last)| (self.goal, last));
        let known = |portal: u32| (portal != NO_ID).then_some(portal);
        (end, std::iter::successors(known(last), move |&portal| known(self.labels[portal as usize].parent)))
    }

    /// The cost of a unit of length in an area. A path may leave a closed area that it starts in.
    #[inline]
    pub fn unit_cost(&self, area: u8) -> f32 {
        let cost = self.options.area_costs[usize::from(area) % super::AREAS];
        if cost > 0.0 { cost } else { 1.0 }
    }

    /// The far side of a triangle that only leads on. No other funnel can reach it, so it needs no estimate.
    #[inline]
    fn only_way_on<'a>(&self, mesh: &'a NavMesh, triangle: u32, came_from: u32) -> Option<(u32, &'a Portal)> {
        let here = &mesh.triangles[triangle as usize];
        // A link could land here, and a partial path could end here.
        if here.portals.len() != 2 || triangle == self.goal.triangle || !mesh.links.is_empty() || self.options.partial {
            return None;
        }
        let mut exits = mesh.exits(triangle);
        let (first, second) = (exits.next()?, exits.next()?);
        let (back, on) = select_unpredictable(first.1.to == came_from, (first, second), (second, first));
        let is_plain =
            back.1.to == came_from && on.1.to != came_from && mesh.triangles[on.1.to as usize].area == here.area;
        (is_plain && self.labels[on.0 as usize].stamp < self.stamp).then_some(on)
    }

    fn expand(&mut self, mesh: &NavMesh, entry: u32, triangle: u32, came_from: u32, funnel: Funnel) -> Result {
        let (goal, here) = (self.goal.point, &mesh.triangles[triangle as usize]);
        let unit_cost = self.unit_cost(here.area);
        self.open.try_reserve(here.portals.len() + 1)?;
        if triangle == self.goal.triangle {
            let cost = funnel.cost_to(goal, unit_cost);
            if self.arrival.is_none_or(|(best, _)| cost < best) {
                self.arrival = Some((cost, entry));
                self.open.push(Reverse(u64::from(cost.to_bits()) << 32 | u64::from(NO_ID)));
            }
        } else if self.options.partial {
            let point = closest::on_floor(here.corners, goal);
            if point.distance_squared(goal) < self.closest.0 {
                self.closest = (point.distance_squared(goal), MeshPosition { point, triangle }, entry);
            }
        }
        for (index, portal) in mesh.exits(triangle) {
            let (next, label) = (&mesh.triangles[portal.to as usize], &self.labels[index as usize]);
            let next_cost = self.options.area_costs[usize::from(next.area) % super::AREAS];
            if (portal.to == came_from && portal.link == NO_ID)
                || label.stamp > self.stamp
                || (next_cost == 0.0 && next.area != here.area)
            {
                continue;
            }
            let Some((funnel, estimate)) = self.cross(mesh, portal, &funnel, [unit_cost, self.unit_cost(next.area)])
            else {
                continue;
            };
            if label.stamp < self.stamp || estimate < label.estimate {
                self.labels[index as usize] =
                    Label { funnel, estimate, parent: entry, from_triangle: triangle, stamp: self.stamp };
                self.open.push(Reverse(u64::from(estimate.to_bits()) << 32 | u64::from(index)));
            }
        }
        Ok(())
    }

    /// The funnel beyond a portal, and an estimate of the whole path through it.
    #[inline]
    fn cross(
        &self,
        mesh: &NavMesh,
        portal: &Portal,
        funnel: &Funnel,
        [unit_cost, next_cost]: [f32; 2],
    ) -> Option<(Funnel, f32)> {
        let (&Portal { right, left, .. }, goal) = (portal, self.goal.point);
        if portal.link != NO_ID {
            let link_cost = self.options.area_costs[mesh.links[portal.link as usize].area as usize];
            let cost = funnel.cost_to(right, unit_cost) + right.distance(left) * link_cost;
            return (link_cost > 0.0).then(|| (Funnel::at(left, cost), cost + left.distance(goal) * self.least_cost));
        }
        let beyond = funnel.through(portal, unit_cost);
        // The way to a goal on this side crosses the portal where the way to its mirror image does.
        let (behind, along) = (side(right, left, goal), xz(left - right));
        let shift = along.perp() * (2.0 * max(behind, 0.0) / along.length_squared());
        let point = crossing([right, left], beyond.corner, goal - Vec3::new(shift.x, 0.0, shift.y));
        let cost = beyond.cost_to(point, unit_cost);
        let beyond = if next_cost == unit_cost { beyond } else { Funnel::at(point, cost) };
        Some((beyond, cost + point.distance(goal) * self.least_cost))
    }
}

impl NavMesh {
    /// The least that a unit of length can cost, which keeps estimates from being too high.
    fn least_cost(&self, options: &NavPathOptions) -> f32 {
        let areas = 0..self.used_areas.checked_ilog2().map_or(0, |highest| highest as usize + 1);
        let used = areas.filter(|area| self.used_areas >> area & 1 == 1).map(|area| options.area_costs[area]);
        used.map(|cost| if cost > 0.0 { cost } else { 1.0 }).fold(f32::INFINITY, f32::min)
    }
}
