//! Cuts convex footprints out of a convex polygon, as a BSP tree does: each face of a footprint splits off a convex
//! piece. No triangulation is needed, and no other polygon is touched.
//!
//! Every edge carries a label: its polygon's edge, or the split that made it. Pieces are later joined by those, so
//! rounding can never join the two sides of an obstacle.

use super::footprint::HalfPlane;
use crate::Result;
use crate::batch::memory::TryVec;
use crate::batch::sort::CompactSort;
use glam::DVec2;
use std::ops::Range;

/// Labels from here on are splits. The two sides of one differ in the lowest bit.
pub const FIRST_SPLIT: u32 = 1 << 16;

/// A corner, and the label of the edge that starts there.
pub type Corner = (DVec2, u32);

#[derive(Default)]
pub struct Splitter {
    /// Each one's corners and area.
    pub pieces: Vec<(Range<usize>, u8)>,
    pub corners: Vec<Corner>,
    pub is_changed: bool,
    /// Anything thinner than this is no piece.
    tolerance: f64,
    next_label: u32,
    inner: Vec<Corner>,
    spare: Vec<Corner>,
    /// The half-planes that bound the overlap, with the squared length of their edge of it.
    faces: Vec<(f64, u32)>,
}

impl Splitter {
    pub fn start(&mut self, ring: impl Iterator<Item = DVec2>, area: u8, tolerance: f64) -> Result {
        self.corners.clear();
        ring.zip(0..).try_for_each(|corner| self.corners.try_push(corner))?;
        self.pieces.clear();
        (self.is_changed, self.tolerance, self.next_label) = (false, tolerance, FIRST_SPLIT);
        self.pieces.try_push((0..self.corners.len(), area))
    }

    /// Gives the floor of some areas inside the half-planes a new area, or without one takes it away.
    pub fn apply(&mut self, planes: &[HalfPlane], areas: u32, new_area: Option<u8>) -> Result {
        for index in 0..self.pieces.len() {
            let (range, area) = self.pieces[index].clone();
            if new_area == Some(area) || areas >> area & 1 == 0 || !self.find_faces(range.clone(), planes)? {
                continue;
            }
            self.load(range)?;
            for face in 0..self.faces.len() {
                let (plane, label) = (planes[self.faces[face].1 as usize], self.next_label);
                if self.reach(plane)[1] > self.tolerance {
                    let start = self.corners.len();
                    let outer = HalfPlane { normal: -plane.normal, offset: -plane.offset };
                    clip(&self.inner, outer, label + 1, self.tolerance, &mut self.corners)?;
                    self.pieces.try_push((start..self.corners.len(), area))?;
                    self.clip_inner(plane, label)?;
                    self.next_label += 2;
                }
            }
            let start = self.corners.len();
            if new_area.is_some() {
                self.corners.try_reserve(self.inner.len())?;
                self.corners.extend_from_slice(&self.inner);
            }
            (self.pieces[index], self.is_changed) = ((start..self.corners.len(), new_area.unwrap_or(0)), true);
        }
        self.pieces.retain(|piece| piece.0.len() >= 3);
        Ok(())
    }

    /// Whether the piece overlaps the footprint. Its longest faces come first, so that short ones cut off little.
    fn find_faces(&mut self, piece: Range<usize>, planes: &[HalfPlane]) -> Result<bool> {
        const TRIAL: u32 = 1 << 31;
        let corners = &self.corners[piece.clone()];
        let is_outside = |plane: &HalfPlane| corners.iter().all(|corner| height(*plane, corner.0) >= -self.tolerance);
        if planes.iter().any(is_outside) {
            return Ok(false);
        }
        self.load(piece)?;
        for (index, plane) in (0..).zip(planes) {
            let [least, most] = self.reach(*plane);
            if least >= -self.tolerance {
                return Ok(false);
            } else if most > self.tolerance {
                self.clip_inner(*plane, TRIAL | index)?;
            }
        }
        self.faces.clear();
        for (from, to) in self.inner.iter().zip(self.inner.iter().cycle().skip(1)).filter(|(from, _)| from.1 >= TRIAL) {
            self.faces.try_push((from.0.distance_squared(to.0), from.1 - TRIAL))?;
        }
        self.faces.sort_compact_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        Ok(true)
    }

    fn load(&mut self, piece: Range<usize>) -> Result {
        self.inner.clear();
        self.inner.try_reserve(piece.len())?;
        self.inner.extend_from_slice(&self.corners[piece]);
        Ok(())
    }

    /// The least and the most that the inner piece rises above a half-plane.
    #[inline]
    fn reach(&self, plane: HalfPlane) -> [f64; 2] {
        let heights = self.inner.iter().map(|corner| height(plane, corner.0));
        heights.fold([f64::MAX, f64::MIN], |[least, most], height| [least.min(height), most.max(height)])
    }

    fn clip_inner(&mut self, plane: HalfPlane, label: u32) -> Result {
        self.spare.clear();
        clip(&self.inner, plane, label, self.tolerance, &mut self.spare)?;
        std::mem::swap(&mut self.inner, &mut self.spare);
        Ok(())
    }
}

#[inline(always)]
fn height(plane: HalfPlane, point: DVec2) -> f64 {
    plane.normal.dot(point) - plane.offset
}

/// Appends the part of a ring inside a half-plane. A corner within the tolerance counts as on the line.
#[inline]
fn clip(ring: &[Corner], plane: HalfPlane, label: u32, tolerance: f64, kept: &mut Vec<Corner>) -> Result {
    kept.try_reserve(2 * ring.len())?;
    for (&(from, edge), &(to, _)) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        let (at_from, at_to) = (height(plane, from), height(plane, to));
        let crossing = || from + (to - from) * (at_from / (at_from - at_to));
        if at_from <= tolerance {
            let leaves_here = at_from >= -tolerance && at_to > tolerance;
            kept.push((from, if leaves_here { label } else { edge }));
            if !leaves_here && at_to > tolerance {
                kept.push((crossing(), label));
            }
        } else if at_to < -tolerance {
            kept.push((crossing(), edge));
        }
    }
    Ok(())
}
