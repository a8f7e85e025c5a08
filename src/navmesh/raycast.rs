//! The navmesh raycast: a straight walk along the surface, as seen from above. It is a flood fill through every portal
//! that the line touches, so a line that passes exactly through a corner, as a funnel's paths do, is no special case.

use super::locate::NavPoint;
use super::paths::NavPathOptions;
use super::{MeshPosition, NavMesh};
use crate::batch::memory::TryVec;
use crate::batch::pool;
use crate::batch::scratch::Scratch;
use crate::error::check_length;
use crate::geometry::{nearest_t, on_plane, saturate, side, xz};
use crate::path::RouteRequest;
use crate::{NO_ID, Outcome, Result};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

const WALKS_PER_TASK: usize = 128;

static FLOODS: Scratch<Flood> = Scratch::new();

/// How a raycast, or straight walk, went.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct NavWalk {
    /// Where it ended. The outcome is found if that is the goal, and partial if something stopped it.
    pub end: NavPoint,
    /// The level normal of what stopped it, or zero.
    pub normal: Vec3,
}

/// Working memory for visiting triangles once each.
#[derive(Default)]
pub(crate) struct Flood {
    is_seen: Vec<bool>,
    seen: Vec<u32>,
}

impl Flood {
    /// Visits triangles from a first one. Each visit names those to go on to, or returns true to stop.
    fn run(&mut self, mesh: &NavMesh, first: u32, mut visit: impl FnMut(u32, &mut dyn FnMut(u32)) -> bool) -> Result {
        self.seen.drain(..).for_each(|triangle| self.is_seen[triangle as usize] = false);
        self.is_seen.try_resize(self.is_seen.len().max(mesh.triangles.len()), false)?;
        self.seen.try_reserve(mesh.triangles.len())?;
        self.is_seen[first as usize] = true;
        self.seen.push(first);
        let mut next = 0;
        while let Some(&triangle) = self.seen.get(next) {
            let mut add = |triangle: u32| {
                if !std::mem::replace(&mut self.is_seen[triangle as usize], true) {
                    self.seen.push(triangle);
                }
            };
            if visit(triangle, &mut add) {
                break;
            }
            next += 1;
        }
        Ok(())
    }
}

impl NavMesh {
    /// A raycast: walks straight from each start toward its goal, over areas whose cost is not 0 and without using
    /// links. It stays on the start's floor, so it ends above or below the goal if that is on another.
    pub fn walk(&self, requests: &[RouteRequest], options: &NavPathOptions, walks: &mut [NavWalk]) -> Result {
        check_length("walks", walks.len(), requests.len())?;
        let open_areas = options.open_areas()?;
        let tasks = requests.chunks(WALKS_PER_TASK).zip(walks.chunks_mut(WALKS_PER_TASK));
        pool::try_for_each(requests.len().saturating_mul(500), tasks, |(requests, walks)| {
            FLOODS.with(|flood| {
                for (request, walk) in requests.iter().zip(walks) {
                    *walk = match self.locate_start(request, options) {
                        Err(outcome) => NavWalk { end: NavPoint { outcome, ..NavPoint::NONE }, normal: Vec3::ZERO },
                        Ok(start) => {
                            let (end, normal) = self.walk_from(start, self.swap_up(request.goal), open_areas, flood)?;
                            let outcome = if normal.is_some() { Outcome::PARTIAL } else { Outcome::FOUND };
                            NavWalk {
                                end: NavPoint { outcome, ..self.describe(end) },
                                normal: self.swap_up(normal.unwrap_or_default()),
                            }
                        }
                    };
                }
                Ok(())
            })
        })
    }

    /// Where the walk ends, with the normal of what stopped it. `open_areas` has a bit for each area that may be
    /// entered.
    pub(crate) fn walk_from(
        &self,
        start: MeshPosition,
        goal: Vec3,
        open_areas: u32,
        flood: &mut Flood,
    ) -> Result<(MeshPosition, Option<Vec3>)> {
        let (from, length) = (start.point, xz(goal - start.point).length());
        let slack = 1e-5 + 5e-7 * (xz(from).abs().max_element() + length);
        let (mut farthest, mut end) = (-1.0, (start, None));
        flood.run(self, start.triangle, |triangle, go_on_to| {
            let corners = self.triangles[triangle as usize].corners;
            let exit = exit_from(corners, from, goal, slack);
            let t = exit.map_or(f32::INFINITY, |(t, _)| t);
            if t > farthest {
                let point = on_plane(corners, clamp_into(corners, exit.map_or(goal, |_| from.lerp(goal, t))));
                (farthest, end) = (t, (MeshPosition { point, triangle }, exit.map(|(_, normal)| normal)));
            }
            for (_, portal) in self.exits(triangle).filter(|(_, portal)| portal.link == NO_ID) {
                let [right, left] = [portal.right, portal.left];
                let spans = |a: f32, b: f32, slack: f32| (a <= slack || b <= slack) && (a >= -slack || b >= -slack);
                let along = |point: Vec3| xz(point - from).dot(xz(goal - from));
                let touches = spans(side(from, goal, right), side(from, goal, left), slack * length)
                    && spans(side(right, left, from), side(right, left, goal), slack * xz(left - right).length())
                    && (along(right) >= -slack * length || along(left) >= -slack * length)
                    && (along(right) <= (length + slack) * length || along(left) <= (length + slack) * length);
                if touches && open_areas >> self.triangles[portal.to as usize].area & 1 == 1 {
                    go_on_to(portal.to);
                }
            }
            exit.is_none()
        })?;
        Ok(end)
    }

    /// Visits the walls within a horizontal radius that can be reached without leaving it. The floor is
    /// on each one's left.
    pub(crate) fn walls_near(
        &self,
        location: MeshPosition,
        radius: f32,
        flood: &mut Flood,
        mut visit: impl FnMut([Vec3; 2]),
    ) -> Result {
        let is_near = |ends: [Vec3; 2]| {
            xz(ends[0].lerp(ends[1], nearest_t(ends, location.point)) - location.point).length_squared()
                <= radius * radius
        };
        flood.run(self, location.triangle, |triangle, go_on_to| {
            self.walls_of(triangle).iter().copied().filter(|&wall| is_near(wall)).for_each(&mut visit);
            let edges = self.exits(triangle).filter(|(_, portal)| portal.link == NO_ID);
            edges
                .filter(|(_, portal)| is_near([portal.right, portal.left]))
                .for_each(|(_, portal)| go_on_to(portal.to));
            false
        })
    }
}

/// How far along a line it leaves the triangle, with that edge's inward normal; `None` if it ends inside.
fn exit_from([a, b, c]: [Vec3; 3], from: Vec3, goal: Vec3, slack: f32) -> Option<(f32, Vec3)> {
    let exits = [[a, b], [b, c], [c, a]].into_iter().filter_map(|[right, left]| {
        let (at_from, at_goal, along) = (side(right, left, from), side(right, left, goal), xz(left - right));
        (at_goal < 0.0 && at_goal < -slack * along.length()).then(|| {
            let inward = along.perp().normalize();
            (
                if at_from > 0.0 { saturate(at_from / (at_from - at_goal)) } else { 0.0 },
                Vec3::new(inward.x, 0.0, inward.y),
            )
        })
    });
    exits.reduce(|first, other| if other.0 < first.0 { other } else { first })
}

/// The nearest point of the triangle as seen from above, which corrects for rounding.
fn clamp_into([a, b, c]: [Vec3; 3], point: Vec3) -> Vec3 {
    let outside = [[a, b], [b, c], [c, a]].into_iter().filter(|&[from, to]| side(from, to, point) < 0.0);
    let gap = |other: Vec3| xz(other - point).length_squared();
    let nearest = outside.map(|edge| edge[0].lerp(edge[1], nearest_t(edge, point)));
    nearest.reduce(|best, other| if gap(other) < gap(best) { other } else { best }).unwrap_or(point)
}
