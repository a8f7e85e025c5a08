//! Finds the steps that are too high. Columns know a step's height only to within what the ground rises over a cell, and
//! several treads may share one. So where that leaves doubt, the edges of the triangles themselves are probed: an edge
//! that lies more than a step above the ground just outside it is a wall.

use super::buffers::{at_least, refill};
use super::extent::{Extent, STEPS};
use super::heightfield::Heightfield;
use super::probes::{Brink, Prober, SEAM, SPACING};
use super::raster::Raster;
use super::recipe::Limits;
use crate::Result;
use crate::batch::memory::TryVec;
use crate::geometry::{clamp, hash_point, max, min, set_bits};
use crate::navmesh::plan::{flat, orient};
use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

#[derive(Default)]
pub struct Risers {
    doubts: Vec<Doubt>,
    /// The places of one sample's treads in its block's list.
    treads: Vec<u32>,
    /// For each triangle, its place in `floors`, or `u32::MAX`.
    places: Vec<u32>,
    /// The triangles that have a tread under a doubtful sample.
    floors: Vec<Floor>,
    /// A hash table of their edges, each as four times its floor plus its place there.
    edges: Vec<u32>,
    prober: Prober,
}

/// A tread that is more than a step above its sample's foot, which is the lowest that its floor or a linked one goes.
struct Doubt {
    sample: u32,
    floor: u32,
    foot: f32,
}

struct Floor {
    /// Anticlockwise seen from above.
    corners: [Vec3; 3],
    /// A bit for each edge that no other floor shares.
    open: u32,
}

impl Risers {
    pub fn mark(&mut self, limits: &Limits, raster: &Raster, field: &mut Heightfield) -> Result {
        self.find_doubts(limits.step, raster, field)?;
        self.close_shared_edges()?;
        for &Doubt { sample, floor, foot } in &self.doubts {
            let Floor { corners, open } = &self.floors[floor as usize];
            for edge in set_bits(*open) {
                let (corner, edge) =
                    (field.column(sample).as_dvec2(), [edge, (edge + 1) % 3].map(|end| corners[end].into()));
                let Some(ends @ [from, to]) = within_column(edge, corner) else { continue };
                if max(from.y, to.y) < f64::from(foot + limits.step) {
                    continue;
                }
                let (patch, lane) = (&mut field.patches[sample as usize / 8], sample as usize % 8);
                let outward = -(edge[1] - edge[0]).xz().perp().normalize();
                let brink = Brink { ends, outward, top: patch.high[lane] + limits.step };
                let places = self.prober.too_high(raster, &brink, limits.step, limits.slack)?;
                if places != 0 {
                    // It may be too high all the way to the probes on either side.
                    let [a, b] =
                        [f64::from(places.trailing_zeros()) - 0.5, f64::from(places.ilog2()) + 1.5].map(|probe| {
                            (from.lerp(to, clamp(probe * SPACING, 0.0, 1.0)).xz() - corner) * f64::from(STEPS)
                        });
                    let (low, high) = (a.min(b).floor(), a.max(b).ceil());
                    let sides = [low.x, low.y, high.x, high.y].map(|side| clamp(side, 0.0, STEPS.into()) as u8);
                    patch.wall[lane] = (Extent(patch.wall[lane]) | Extent::new(sides)).0;
                }
            }
        }
        Ok(())
    }

    fn find_doubts(&mut self, step: f32, raster: &Raster, field: &Heightfield) -> Result {
        self.doubts.clear();
        self.floors.clear();
        refill(&mut self.places, raster.triangles.len(), u32::MAX)?;
        for sample in (0..)
            .step_by(8)
            .zip(&field.steep)
            .flat_map(|(first, &lanes)| set_bits(u32::from(lanes)).map(move |lane| first + lane as u32))
        {
            let low_of = |sample: u32| field.patches[sample as usize / 8].low[sample as usize % 8];
            let ((patch, lane), links) = (field.patch(sample), field.links[sample as usize]);
            let (low, high) = (patch.low[lane], patch.high[lane]);
            let foot = links.into_iter().fold(low, |foot, link| min(foot, low_of(link)));
            if high - foot <= step {
                continue;
            }
            let (entries, mut count) = (raster.entries(raster.block_of(field.column(sample)))[0], 0);
            at_least(&mut self.treads, entries.len(), 0)?;
            for (place, entry) in (0..).zip(entries) {
                let packet = &raster.packets[entry.packet as usize];
                self.treads[count] = place;
                count += usize::from(min(packet.high[lane] - low, high - packet.low[lane]) >= 0.0);
            }
            for entry in self.treads[..count].iter().map(|&place| entries[place as usize]) {
                let floor = &mut self.places[entry.triangle as usize];
                if *floor == u32::MAX {
                    let [a, b, c] = raster.triangles[entry.triangle as usize].corners;
                    let corners = if orient(flat(a), flat(b), flat(c)) > 0.0 { [a, b, c] } else { [a, c, b] };
                    *floor = self.floors.len() as u32;
                    self.floors.try_push(Floor { corners, open: 0b111 })?;
                }
                if raster.packets[entry.packet as usize].high[lane] >= foot + step {
                    self.doubts.try_push(Doubt { sample, floor: *floor, foot })?;
                }
            }
        }
        Ok(())
    }

    /// Most edges of a terrain are shared, and need no probes.
    fn close_shared_edges(&mut self) -> Result {
        let size = (8 * self.floors.len()).next_power_of_two();
        refill(&mut self.edges, size, u32::MAX)?;
        for floor in 0..self.floors.len() {
            let corners = self.floors[floor].corners;
            let hashes = corners.map(hash_point);
            for (edge, next) in [(0, 1), (1, 2), (2, 0)] {
                let mut slot = (hashes[edge] ^ hashes[next]) as usize & (size - 1);
                while self.edges[slot] != u32::MAX {
                    let (other, its_edge) = (self.edges[slot] as usize / 4, self.edges[slot] as usize % 4);
                    let theirs = &self.floors[other].corners;
                    if theirs[its_edge] == corners[next] && theirs[(its_edge + 1) % 3] == corners[edge] {
                        self.floors[other].open &= !(1 << its_edge);
                        self.floors[floor].open &= !(1 << edge);
                    }
                    slot = (slot + 1) & (size - 1);
                }
                self.edges[slot] = (4 * floor + edge) as u32;
            }
        }
        Ok(())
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
