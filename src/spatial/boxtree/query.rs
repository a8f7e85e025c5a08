//! Batched queries on a box tree. Those with lists write what fits, and return how many results there are in all.

use super::cells::ROOT;
use super::traversal::QueryShape;
use super::{BoxTree, region};
use crate::batch::simd::dispatch;
use crate::batch::{Appender, Output, Slots};
use crate::batch::{Strided, pool};
use crate::error::check_length;
use crate::geometry::{Aabb, check_not_negative};
use crate::spatial::lists::{PACKET, Queries, gather, gather_in_packets};
use crate::spatial::neighbor::{NearestHeap, Neighbor, check_nearest, last_rank_within, rank};
use crate::spatial::{NearestOptions, Point};
use crate::{NO_ID, Outcome, Result};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

const QUERIES_PER_TASK: usize = 64;

/// A box that a ray meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct BoxHit {
    /// The item.
    pub id: u32,
    /// Where the ray enters it, in world units; 0 if it starts inside.
    pub distance: f32,
}

/// One cell of a tree, for drawing. In 2D, z is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct TreeCell {
    /// The middle of the cell.
    pub center: Vec3,
    /// Half of its side.
    pub half_size: f32,
    /// 0 for the root.
    pub depth: u32,
    /// How many items it holds itself.
    pub item_count: u32,
}

impl<P: Point> BoxTree<P> {
    /// The ids that touch each box, in ascending order.
    pub fn in_boxes(
        &self,
        boxes: &[[P; 2]],
        layers: u32,
        slots: &mut (impl Output<Slots> + ?Sized),
        ids: &mut (impl Output<u32> + ?Sized),
    ) -> Result<usize> {
        let run = &|index: usize, list: &mut Vec<u64>| {
            let bounds = region(&boxes[index]);
            if bounds.is_valid() {
                self.cells.collect(QueryShape { bounds, test: |_: &Aabb| Some(0.0), layers, list })?;
            }
            Ok(bounds.is_valid())
        };
        let run_packet = &|order: &[u64], list: &mut Vec<u64>| {
            let mut regions = [Aabb::default(); PACKET];
            let regions = &mut regions[..order.len()];
            regions.iter_mut().zip(order).for_each(|(to, &index)| *to = region(&boxes[index as u32 as usize]));
            if !regions.iter().all(Aabb::is_valid) {
                return Ok(false);
            }
            if const { P::DIMENSIONS == 2 } {
                dispatch!(simd => self.cells.collect_packet::<_, 2>(simd, regions, layers, list))?;
            } else {
                dispatch!(simd => self.cells.collect_packet::<_, 3>(simd, regions, layers, list))?;
            }
            Ok(true)
        };
        let queries = Queries { count: boxes.len(), place: &|index| boxes[index][0].widen(), run };
        gather_in_packets(queries, run_packet, slots.room(), ids.room(), |id| id as u32)
    }

    /// The items that touch each sphere, nearest first.
    pub fn in_spheres(
        &self,
        centers: &[P],
        radii: &[f32],
        layers: u32,
        slots: &mut (impl Output<Slots> + ?Sized),
        neighbors: &mut (impl Output<Neighbor> + ?Sized),
    ) -> Result<usize> {
        check_length("radii", radii.len(), centers.len())?;
        let run = &|index: usize, list: &mut Vec<u64>| {
            let (center, radius) = (centers[index].widen(), radii[index]);
            let Some(bound) = last_rank_within(radius).filter(|_| center.is_finite()) else { return Ok(false) };
            // The margin covers the rounding, and the underflow, of squared distances.
            let bounds = Aabb::cube(center, radius * 1.001 + 1e-18);
            let test = |region: &Aabb| Some(region.distance_squared(center)).filter(|&square| rank(square, 0) <= bound);
            self.cells.collect(QueryShape { bounds, test, layers, list }).map(|()| true)
        };
        let queries = Queries { count: centers.len(), place: &|index| centers[index].widen(), run };
        gather(queries, slots.room(), neighbors.room(), Neighbor::from_rank)
    }

    /// The items along each ray, nearest first. A ray is an origin and a direction of any length.
    pub fn along_rays(
        &self,
        rays: &[[P; 2]],
        max_distance: f32,
        layers: u32,
        slots: &mut (impl Output<Slots> + ?Sized),
        hits: &mut (impl Output<BoxHit> + ?Sized),
    ) -> Result<usize> {
        check_not_negative("max_distance", max_distance)?;
        let decode = |key: u64| BoxHit { id: key as u32, distance: f32::from_bits((key >> 32) as u32) };
        let run = &|index: usize, list: &mut Vec<u64>| {
            let [origin, direction] = rays[index].map(P::widen);
            let Some(direction) = direction.as_dvec3().try_normalize().filter(|_| origin.is_finite()) else {
                return Ok(false);
            };
            let test = |region: &Aabb| region.entry(origin, direction.as_vec3(), max_distance);
            self.cells.collect(QueryShape { bounds: Aabb::EVERYWHERE, test, layers, list }).map(|()| true)
        };
        let queries = Queries { count: rays.len(), place: &|index| rays[index][0].widen(), run };
        gather(queries, slots.room(), hits.room(), decode)
    }

    /// The ids, in ascending order, of the items that reach the inner side of every plane of a frustum. `planes` holds
    /// equally many for each frustum. A plane is a normal and an offset, and is inner where `normal · p + offset >= 0`.
    pub fn in_frusta(
        &self,
        planes: &[P::Plane],
        layers: u32,
        slots: &mut (impl Output<Slots> + ?Sized),
        ids: &mut (impl Output<u32> + ?Sized),
    ) -> Result<usize> {
        let slots = slots.room();
        let each = planes.len().checked_div(slots.len()).unwrap_or(0);
        check_length("planes", planes.len(), each * slots.len())?;
        let run = &|index: usize, list: &mut Vec<u64>| {
            let planes = planes[index * each..][..each].iter().map(|&plane| P::widen_plane(plane));
            let is_valid = planes.clone().all(|plane| plane.is_finite());
            if is_valid {
                let test = |region: &Aabb| {
                    planes.clone().all(|plane| region.reaches(plane.truncate(), plane.w)).then_some(0.0)
                };
                self.cells.collect(QueryShape { bounds: Aabb::EVERYWHERE, test, layers, list })?;
            }
            Ok(is_valid)
        };
        gather(Queries { count: slots.len(), place: &|_| Vec3::ZERO, run }, slots, ids.room(), |id| id as u32)
    }

    /// Writes `k` slots per query, nearest box first. `found[i]` is the number used, or -1 for a query that is not
    /// finite.
    pub fn nearest<'a>(
        &self,
        queries: impl Into<Strided<'a, P>>,
        k: usize,
        options: &NearestOptions,
        neighbors: &mut (impl Output<Neighbor> + ?Sized),
        found: &mut (impl Output<i32> + ?Sized),
    ) -> Result {
        let (queries, neighbors, found) = (queries.into(), neighbors.room(), found.room());
        check_nearest(queries.len(), k, neighbors, found)?;
        let bound = options.bound()?;
        let (mut rest, nanos) = (neighbors, queries.len().saturating_mul(400 + 50 * k));
        let tasks = found.chunks_mut(QUERIES_PER_TASK).enumerate().map(|(task, found)| {
            (task * QUERIES_PER_TASK, rest.split_off_mut(..found.len() * k).expect("lengths were checked"), found)
        });
        pool::for_each(nanos, tasks, |(first, neighbors, found)| {
            for (index, found) in found.iter_mut().enumerate() {
                let (point, slots) = (queries.get(first + index).widen(), &mut neighbors[index * k..][..k]);
                let mut heap = NearestHeap::new(slots, bound);
                if point.is_finite() && k > 0 {
                    let ignore = if options.ignore_self { (first + index) as u32 } else { NO_ID };
                    self.cells.nearest(ROOT, point, (options.layers, ignore), &mut heap);
                }
                let used = heap.finish() as i32;
                found.set(if point.is_finite() { used } else { Outcome::INVALID_ITEM.0 });
            }
        });
        Ok(())
    }

    /// Lists the cells, parents first. Writes what fits, and returns how many there are.
    /// Unlike the answers to queries, the cells depend on the order of past edits.
    pub fn cells(&self, out: &mut (impl Output<TreeCell> + ?Sized)) -> usize {
        let mut out = Appender::new(out.room());
        self.cells.each_cell(ROOT, 0, &mut |cell, depth| {
            out.push(TreeCell { center: cell.center, half_size: cell.half, depth, item_count: cell.chain.len });
        });
        out.count()
    }
}
