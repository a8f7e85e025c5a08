//! The ground that a convex part takes away: its slice between two heights, seen from above and grown by a radius.
//!
//! The result is a list of half-planes, each touching the slice. So flat faces are exact, and round ones are
//! circumscribed, by at most 2% of their radius.

use crate::Result;
use crate::batch::memory::TryVec;
use crate::batch::sort::CompactSort;
use crate::geometry::{clamp, max, min};
use crate::navmesh::plan::{flat, orient};
use crate::navmesh::shape::Part;
use glam::DVec2;

/// The cosines of an eighth of a right angle and its multiples.
const COSINES: [f64; 9] = [
    1.0,
    0.980_785_280_4,
    0.923_879_532_5,
    0.831_469_612_3,
    std::f64::consts::FRAC_1_SQRT_2,
    0.555_570_233,
    0.382_683_432_4,
    0.195_090_322,
    0.0,
];
/// A direction this close to a flat face's normal would only cut a sliver.
const NEARLY_PARALLEL: f64 = 0.9995;
/// How many discs stand for a thick edge.
const DISCS: u32 = 12;

/// The points p with normal · p ≤ offset.
#[derive(Clone, Copy)]
pub struct HalfPlane {
    pub normal: DVec2,
    pub offset: f64,
}

#[derive(Default)]
pub struct Footprint {
    pub planes: Vec<HalfPlane>,
    /// The slice is their convex hull.
    discs: Vec<(DVec2, f64)>,
    hull: Vec<DVec2>,
}

impl Footprint {
    /// Returns whether the part reaches between the heights at all.
    pub fn of_part(&mut self, part: &Part, [low, high]: [f32; 2], growth: f64, least: f64) -> Result<bool> {
        self.discs.clear();
        let (low, high, radius) = (f64::from(low), f64::from(high), f64::from(part.radius));
        for [from, to] in part.edges.iter().map(|ends| ends.map(|end| end.as_dvec3())) {
            // Beyond the heights, a thick edge still reaches in between them with a smaller disc.
            let crossing = |height: f64| clamp((height - from.y) / (to.y - from.y), 0.0, 1.0);
            let samples = if radius > 0.0 && from != to { 0..DISCS } else { 0..0 };
            let [first, last] = [crossing(low - radius), crossing(high + radius)];
            let samples = samples.map(|step| first + (last - first) * f64::from(step) / f64::from(DISCS));
            for t in [0.0, 1.0, crossing(low), crossing(high)].into_iter().chain(samples) {
                let point = from.lerp(to, t);
                let beyond = max(max(low - point.y, point.y - high), 0.0);
                if beyond <= radius + 1e-9 * point.y.abs() + 1e-12 {
                    let disc = (DVec2::new(point.x, point.z), max(radius * radius - beyond * beyond, 0.0).sqrt());
                    self.discs.try_push(disc)?;
                }
            }
        }
        let is_met = !self.discs.is_empty();
        // A large ball needs more sides than an agent's radius does.
        self.surround(growth, least, if radius > 2.0 * growth { 1 } else { 2 }).map(|()| is_met)
    }

    pub fn of_wall(&mut self, ends: [glam::Vec3; 2], growth: f64) -> Result {
        self.discs.clear();
        self.discs.extend(ends.map(|end| (flat(end), 0.0)));
        self.surround(growth, 0.0, 2)
    }

    /// Whether a segment passes through it, by Cyrus and Beck's clipping.
    pub fn meets(&self, ends: [DVec2; 2]) -> bool {
        let (mut enters, mut leaves) = (0.0, 1.0);
        for plane in &self.planes {
            let [from, to] = ends.map(|end| plane.normal.dot(end) - plane.offset);
            match (from >= 0.0, to >= 0.0) {
                (true, true) => return false,
                (true, false) => enters = max(enters, from / (from - to)),
                (false, true) => leaves = min(leaves, from / (from - to)),
                (false, false) => {}
            }
        }
        enters < leaves
    }

    /// It grows by at least `least`, so that a thin wall still parts the floor, and corners that touch leave no gap.
    fn surround(&mut self, growth: f64, least: f64, stride: usize) -> Result {
        self.planes.clear();
        self.find_hull()?;
        self.planes.try_reserve(self.hull.len() + 32)?;
        let thickest = self.discs.iter().fold(0.0, |thickest, disc| max(thickest, disc.1));
        let touching = |normal: DVec2| {
            let reach = match thickest > 0.0 {
                true => {
                    self.discs.iter().fold(f64::MIN, |reach, (centre, radius)| max(reach, normal.dot(*centre) + radius))
                }
                false => self.hull.iter().fold(f64::MIN, |reach, corner| max(reach, normal.dot(*corner))),
            };
            HalfPlane { normal, offset: reach + max(growth, least) }
        };
        for (from, to) in self.hull.iter().zip(self.hull.iter().cycle().skip(1)) {
            // The edge that rounding leaves where two corners lie one above the other has no true direction.
            if from.distance_squared(*to) > least * least {
                self.planes.push(touching(-(to - from).perp().normalize()));
            }
        }
        let faces = self.planes.len();
        for step in (0..32).step_by(stride).filter(|_| growth + thickest > 0.0 || faces < 3) {
            let first_quarter = DVec2::new(COSINES[step % 8], COSINES[8 - step % 8]);
            let normal = (0..step / 8).fold(first_quarter, |normal, _| normal.perp());
            if self.planes[..faces].iter().all(|face| face.normal.dot(normal) < NEARLY_PARALLEL) {
                self.planes.push(touching(normal));
            }
        }
        Ok(())
    }

    /// Of the discs' centres, anticlockwise, by Andrew's monotone chain.
    fn find_hull(&mut self) -> Result {
        self.discs
            .sort_compact_by(|a, b| a.0.x.total_cmp(&b.0.x).then(a.0.y.total_cmp(&b.0.y)).then(b.1.total_cmp(&a.1)));
        self.discs.dedup_by_key(|disc| disc.0);
        self.hull.clear();
        self.hull.try_reserve(2 * self.discs.len())?;
        let count = self.discs.len();
        for is_upper in [false, true] {
            let start = self.hull.len();
            for (point, _) in (0..count).map(|index| self.discs[if is_upper { count - 1 - index } else { index }]) {
                while let [.., a, b] = self.hull[start..]
                    && orient(a, b, point) <= 1e-9 * a.distance_squared(point)
                {
                    self.hull.pop();
                }
                self.hull.push(point);
            }
            self.hull.truncate(self.hull.len().saturating_sub(usize::from(count > 1 || is_upper)));
        }
        Ok(())
    }
}
