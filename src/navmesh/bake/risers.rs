//! Finds the steps that are too high. Columns know a step's height only to within what the ground rises over a cell, and
//! several treads may share one. So where that leaves doubt, the edges of the triangles themselves are probed: an edge
//! that lies more than a step above the ground just outside it is a wall.

use super::heightfield::{Heightfield, union};
use super::raster::{Extent, Fragment, NO_FLOOR, NOTHING, Raster, STEPS};
use super::recipe::{Recipe, Window};
use crate::geometry::{clamp, max, min};
use crate::navmesh::plan::{flat, orient};
use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};

/// In cells. Ground that is this near, and no lower, carries on from the edge.
const SEAM: f64 = 1.0 / 512.0;
/// In cells: how far apart probes are, along an edge and away from it. A narrower tread is no foothold.
const SPACING: f64 = 1.0 / 8.0;
/// In probes: the widest crack that is stepped over, and the widest bevel that belongs to a step.
const CRACK: u32 = 4;
const BEVEL: u32 = 12;

struct Prober<'a> {
    raster: &'a Raster,
    size: IVec2,
    step: f64,
    slack: f64,
    /// What lies higher is no ground for the present sample.
    top: f64,
}

/// The highest surface under a probe.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Ground {
    height: f64,
    is_floor: bool,
    /// The height of its plane at the edge.
    at_edge: f64,
}

pub fn mark(recipe: &Recipe, window: &Window, raster: &Raster, field: &mut Heightfield) {
    let (step, slack) = (recipe.step(), recipe.slack().into());
    for sample in field.samples.iter_mut().filter(|sample| sample.span[1] - sample.foot > step) {
        let (column, [low, high]) = (IVec2::from(sample.column.map(i32::from)), sample.span);
        let prober = Prober { raster, size: window.size, step: step.into(), slack, top: (high + step).into() };
        for fragment in raster.column((column.y * window.size.x + column.x) as usize) {
            if fragment.area != NO_FLOOR && fragment.high >= max(low, sample.foot + step) && fragment.low <= high {
                let [a, b, c] = raster.triangles[fragment.triangle as usize];
                let [a, b, c] =
                    if orient(flat(a), flat(b), flat(c)) > 0.0 { [a, b, c] } else { [a, c, b] }.map(DVec3::from);
                for edge in [[a, b], [b, c], [c, a]] {
                    sample.wall = union(sample.wall, prober.too_high(edge, column.as_dvec2()));
                }
            }
        }
    }
}

impl Prober<'_> {
    /// Where in the column at `corner` an edge, with its floor on its left, is too high.
    fn too_high(&self, edge: [DVec3; 2], corner: DVec2) -> Extent {
        let Some([from, to]) = within_column(edge, corner) else { return NOTHING };
        let outward = -(edge[1] - edge[0]).xz().perp().normalize();
        let carries_on = |t: f64| {
            let point = from.lerp(to, t);
            self.ground(point, outward * SEAM)
                .is_some_and(|ground| ground.at_edge >= point.y - self.slack && ground.is_floor)
        };
        if [0.02, 0.5, 0.98].into_iter().all(carries_on) {
            return NOTHING;
        }
        let places = (0..8).map(|probe| (f64::from(probe) + 0.5) * SPACING);
        places.filter(|&t| !carries_on(t) && self.is_too_high(from.lerp(to, t), outward)).fold(NOTHING, |extent, t| {
            // The probes on either side found nothing, or have their own turn.
            let [a, b] = [t - SPACING, t + SPACING]
                .map(|t| (from.lerp(to, clamp(t, 0.0, 1.0)).xz() - corner) * f64::from(STEPS));
            let (low, high) = (a.min(b).floor(), a.max(b).ceil());
            union(extent, [low.x, low.y, high.x, high.y].map(|side| clamp(side, 0.0, STEPS.into()) as u8))
        })
    }

    /// Where there is no ground at all, the edge is a ledge, which erosion finds.
    fn is_too_high(&self, point: DVec3, outward: DVec2) -> bool {
        let probe = |count: u32| self.ground(point, outward * (SPACING * f64::from(count)));
        let Some((count, Some(foot))) = (1..=BEVEL)
            .map(|count| (count, probe(count)))
            .find(|(_, ground)| ground.is_none_or(|ground| ground.is_floor))
        else {
            return false;
        };
        let height = if count == 1 { foot.at_edge } else { foot.height };
        let is_far_side =
            |ground: Ground| ground.is_floor && ground.at_edge >= max(point.y - self.step, height + 0.5 * self.step);
        point.y - height > self.step && !(count + 1..=CRACK).filter_map(probe).any(is_far_side)
    }

    fn ground(&self, edge: DVec3, offset: DVec2) -> Option<Ground> {
        let point = edge.xz() + offset;
        let column = point.as_ivec2();
        if point.min_element() < 0.0 || column.cmpge(self.size).any() {
            return None;
        }
        let fragments = self.raster.column((column.y * self.size.x + column.x) as usize).iter();
        let [x, z] = ((point - column.as_dvec2()) * f64::from(STEPS)).to_array().map(|steps| steps as u8);
        let may_hold = |&&Fragment { low, extent, .. }: &&Fragment| {
            (f64::from(low) <= self.top)
                & (extent[0] <= x + 1)
                & (x <= extent[2])
                & (extent[1] <= z + 1)
                & (z <= extent[3])
        };
        let surfaces = fragments.filter(may_hold).filter_map(|fragment| {
            let corners = self.raster.triangles[fragment.triangle as usize];
            let weights = |point: DVec2| {
                let [a, b, c] = corners.map(|corner| flat(corner) - point);
                DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b))
            };
            let (own, heights) = (weights(point), DVec3::from(corners.map(|corner| f64::from(corner.y))));
            let whole = own.element_sum();
            (whole != 0.0 && (own * whole).min_element() >= 0.0).then(|| Ground {
                height: own.dot(heights) / whole,
                is_floor: fragment.area != NO_FLOOR,
                at_edge: weights(edge.xz()).dot(heights) / whole,
            })
        });
        surfaces.filter(|ground| ground.height <= self.top).reduce(|a, b| if b > a { b } else { a })
    }
}

/// The part of an edge that lies in a column, by Liang and Barsky's clipping.
fn within_column([from, to]: [DVec3; 2], corner: DVec2) -> Option<[DVec3; 2]> {
    let (start, along, mut range) = (from.xz() - corner, (to - from).xz(), [0.0, 1.0]);
    for axis in 0..2 {
        if along[axis] != 0.0 {
            let [a, b] = [-SEAM, 1.0 + SEAM].map(|side| (side - start[axis]) / along[axis]);
            range = [max(range[0], min(a, b)), min(range[1], max(a, b))];
        } else if !(-SEAM..=1.0 + SEAM).contains(&start[axis]) {
            return None;
        }
    }
    (range[0] < range[1] && along != DVec2::ZERO).then(|| range.map(|t| from.lerp(to, t)))
}
