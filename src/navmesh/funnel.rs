//! The funnel algorithm (string pulling): turns a search's corridor of portals into the shortest path through it, as
//! seen from above, and lays that on the surface. Besides its corners, a path keeps a point wherever the slope changes,
//! so that it neither floats over a ramp nor cuts into one.

use super::paths::NavStep;
use super::search::Search;
use super::{MeshPosition, NavMesh, Portal, crossing};
use crate::batch::memory::TryVec;
use crate::geometry::{side, xz};
use crate::{NO_ID, Result};
use glam::Vec3;

/// A change of slope that moves the path less than this is not worth a point.
const HEIGHT_TOLERANCE: f32 = 1e-3;

#[derive(Default)]
pub struct FunnelPath {
    corridor: Vec<Portal>,
    /// With y up.
    pub steps: Vec<NavStep>,
}

impl FunnelPath {
    /// Replaces `steps` with the path, and returns its cost.
    pub fn build(&mut self, mesh: &NavMesh, search: &Search) -> Result<f32> {
        let (end, mut portals) = search.corridor();
        self.corridor.clear();
        portals.try_for_each(|portal| self.corridor.try_push(mesh.portals[portal as usize]))?;
        self.corridor.reverse();
        self.steps.clear();
        self.steps.try_reserve(2 * self.corridor.len() + 2)?;

        let mut tracer = Tracer { mesh, search, steps: &mut self.steps, at: search.start, cost: 0.0 };
        tracer.steps.push(NavStep { point: search.start.point, link: NO_ID });
        for stretch in self.corridor.split_inclusive(|portal| portal.link != NO_ID) {
            match stretch.split_last() {
                Some((link, edges)) if link.link != NO_ID => {
                    tracer.follow(edges, link.right);
                    tracer.jump(link);
                }
                _ => tracer.follow(stretch, end.point),
            }
        }
        tracer.follow(&[], end.point);
        Ok(tracer.cost as f32)
    }
}

struct Tracer<'a> {
    mesh: &'a NavMesh,
    search: &'a Search,
    steps: &'a mut Vec<NavStep>,
    at: MeshPosition,
    cost: f64,
}

impl Tracer<'_> {
    fn follow(&mut self, mut edges: &[Portal], end: Vec3) {
        while let Some((passed, corner)) = next_corner(self.at.point, edges, end) {
            self.go_straight(&edges[..passed], corner);
            self.at.triangle = edges[passed].to;
            edges = &edges[passed + 1..];
        }
        self.go_straight(edges, end);
    }

    fn go_straight(&mut self, edges: &[Portal], to: Vec3) {
        let from = self.at.point;
        let crossings = edges.iter().map(|portal| (crossing([portal.right, portal.left], from, to), portal.to));
        let mut kept = from;
        for (point, next) in crossings.chain([(to, NO_ID)]) {
            // A portal that the line only starts on or runs along may be crossed anywhere, so stay on the line.
            let is_on_the_way = xz(point - self.at.point).dot(xz(to - point)) > 0.0;
            if is_on_the_way || next == NO_ID {
                let (before, whole) = (xz(self.at.point - kept).length(), xz(point - kept).length());
                if ((self.at.point.y - kept.y) * whole - (point.y - kept.y) * before).abs() > HEIGHT_TOLERANCE * before
                {
                    kept = self.at.point;
                    self.add(kept);
                }
                let area = self.mesh.triangles[self.at.triangle as usize].area;
                self.cost += f64::from(self.at.point.distance(point) * self.search.unit_cost(area));
                self.at.point = point;
            }
            if next != NO_ID {
                self.at.triangle = next;
            }
        }
        self.add(to);
    }

    fn jump(&mut self, link: &Portal) {
        let unit_cost = self.search.options.area_costs[self.mesh.links[link.link as usize].area as usize];
        self.cost += f64::from(link.right.distance(link.left) * unit_cost);
        self.steps.last_mut().expect("a path has its start").link = link.link;
        self.steps.push(NavStep { point: link.left, link: NO_ID });
        self.at = MeshPosition { point: link.left, triangle: link.to };
    }

    fn add(&mut self, point: Vec3) {
        if self.steps.last().is_none_or(|last| last.point != point) {
            self.steps.push(NavStep { point, link: NO_ID });
        }
    }
}

/// The first corner that the way from `apex` to `end` turns at, with the index of its portal.
fn next_corner(apex: Vec3, edges: &[Portal], end: Vec3) -> Option<(usize, Vec3)> {
    let (mut right, mut left) = ((0, apex), (0, apex));
    for (index, [new_right, new_left]) in
        edges.iter().map(|portal| [portal.right, portal.left]).chain([[end; 2]]).enumerate()
    {
        if side(apex, left.1, new_right) > 0.0 && side(apex, right.1, new_right) >= 0.0 {
            return Some(left);
        }
        if side(apex, right.1, new_left) < 0.0 && side(apex, left.1, new_left) <= 0.0 {
            return Some(right);
        }
        // A portal that the apex stands on hides nothing.
        let (along, reach) = (xz(new_left - new_right), xz(apex - new_right));
        if xz(right.1) == xz(apex)
            && xz(left.1) == xz(apex)
            && along.perp_dot(reach) <= 1e-6 * along.length_squared()
            && (0.0..=along.length_squared()).contains(&along.dot(reach))
        {
            continue;
        }
        if side(apex, right.1, new_right) >= 0.0 {
            right = (index, new_right);
        }
        if side(apex, left.1, new_left) <= 0.0 {
            left = (index, new_left);
        }
    }
    None
}
