//! The k nearest neighbours (kNN).

use super::KdTree;
use super::collect::{FEW, Few, One, Visit, Visitor, write_slot};
use super::group::{GROUP, nearest_of_group};
use super::search::search;
use super::seeker::{Query, Seeker};
use crate::batch::simd::dispatch;
use crate::batch::{Out, Output, Strided, pool};
use crate::spatial::neighbor::{NearestHeap, Neighbor, check_nearest};
use crate::spatial::{NearestOptions, Point};
use crate::{NO_ID, Outcome, Result};
use fearless_simd::Simd;

const QUERIES_PER_TASK: usize = 256;

impl<P: Point> KdTree<P> {
    /// The nearest point to one position.
    pub fn nearest_one(&self, position: P) -> Option<Neighbor> {
        let mut slot = [Neighbor::NONE];
        (self.answer(Seeker::at(position).to_query::<P>().as_ref(), slot.room()) > 0).then_some(slot[0])
    }

    /// Writes `k` slots per query, nearest first. `found[i]` is the number used, or -1 for a query that is not finite.
    #[inline(always)]
    pub fn nearest<'a>(
        &self,
        queries: impl Into<Strided<'a, P>>,
        k: usize,
        options: &NearestOptions,
        neighbors: &mut (impl Output<Neighbor> + ?Sized),
        found: &mut (impl Output<i32> + ?Sized),
    ) -> Result {
        let queries = queries.into();
        let bound = options.bound()?;
        self.answer_all(queries.len(), k, neighbors.room(), found.room(), |index| {
            let position = queries.get(index).widen();
            let ignore = if options.ignore_self { index as u32 } else { NO_ID };
            position.is_finite().then_some(Query {
                position,
                bound,
                layers: options.layers,
                ignore,
                only: NO_ID,
                cone: None,
            })
        })
    }

    /// Like [`Self::nearest`], where each query has its own range, view and layers.
    pub fn nearest_to(
        &self,
        seekers: &[Seeker],
        k: usize,
        neighbors: &mut (impl Output<Neighbor> + ?Sized),
        found: &mut (impl Output<i32> + ?Sized),
    ) -> Result {
        self.answer_all(seekers.len(), k, neighbors.room(), found.room(), |index| seekers[index].to_query::<P>())
    }

    #[inline]
    fn answer_all(
        &self,
        count: usize,
        k: usize,
        neighbors: &mut [Out<Neighbor>],
        found: &mut [Out<i32>],
        query: impl Fn(usize) -> Option<Query> + Sync,
    ) -> Result {
        check_nearest(count, k, neighbors, found)?;
        let run = |first: usize, neighbors: &mut [Out<Neighbor>], found: &mut [Out<i32>]| {
            for (group, found) in found.chunks_mut(GROUP).enumerate() {
                let (start, slots) = (first + group * GROUP, &mut neighbors[group * GROUP * k..]);
                if k == 1
                    && found.len() == GROUP
                    && self.answer_group(|index| query(start + index), slots, found).is_some()
                {
                    continue;
                }
                for (index, found) in found.iter_mut().enumerate() {
                    found.set(self.answer(query(start + index).as_ref(), &mut slots[index * k..][..k]));
                }
            }
        };
        if count <= QUERIES_PER_TASK || k == 0 {
            run(0, neighbors, found);
        } else {
            let tasks =
                neighbors.chunks_mut(QUERIES_PER_TASK.saturating_mul(k)).zip(found.chunks_mut(QUERIES_PER_TASK));
            let nanos = count.saturating_mul(60 + 25 * k);
            pool::for_each(nanos, tasks.enumerate(), |(task, (neighbors, found))| {
                run(task * QUERIES_PER_TASK, neighbors, found)
            });
        }
        Ok(())
    }

    /// `None` where the queries must be answered one by one.
    #[inline(never)]
    fn answer_group(
        &self,
        query: impl Fn(usize) -> Option<Query>,
        slots: &mut [Out<Neighbor>],
        found: &mut [Out<i32>],
    ) -> Option<()> {
        let mut queries = [query(0)?; GROUP];
        for (index, slot) in queries.iter_mut().enumerate() {
            *slot = query(index)?;
        }
        for ((one, slot), found) in self.search_group(&queries)?.iter().zip(slots).zip(found) {
            found.set(write_slot(slot, one.best).into());
        }
        Some(())
    }

    #[inline(never)]
    fn search_group(&self, queries: &[Query; GROUP]) -> Option<[One; GROUP]> {
        let [tier] = self.tiers_in_use() else { return None };
        if const { P::DIMENSIONS == 2 } {
            dispatch!(simd => nearest_of_group::<_, 2>(simd, tier, queries))
        } else {
            dispatch!(simd => nearest_of_group::<_, 3>(simd, tier, queries))
        }
    }

    /// Fills the slots, and returns what belongs in `found`.
    #[inline]
    pub(super) fn answer(&self, query: Option<&Query>, slots: &mut [Out<Neighbor>]) -> i32 {
        let Some(query) = query else {
            slots.init(|_| Neighbor::NONE);
            return Outcome::INVALID_ITEM.0;
        };
        match slots {
            [] => 0,
            [slot] => self.answer_one(query, slot).into(),
            slots if slots.len() <= FEW => self.answer_few(query, slots),
            slots => {
                let mut heap = NearestHeap::new(slots, query.bound);
                self.visit(query, &mut |entry, distance_squared| {
                    heap.offer(Neighbor { id: entry.id, distance_squared });
                    heap.bound
                });
                heap.finish() as i32
            }
        }
    }

    #[inline(never)]
    fn answer_one(&self, query: &Query, slot: &mut Out<Neighbor>) -> bool {
        dispatch!(simd => {
            let mut one = One::new(query.bound);
            self.search(simd, query, &mut one);
            write_slot(slot, one.best)
        })
    }

    #[inline(never)]
    fn answer_few(&self, query: &Query, slots: &mut [Out<Neighbor>]) -> i32 {
        dispatch!(simd => {
            let mut few = Few::new(simd, slots.len(), query.bound);
            self.search(simd, query, &mut few);
            slots.iter_mut().enumerate().map(|(index, slot)| i32::from(write_slot(slot, few.get(index)))).sum()
        })
    }

    #[inline(never)]
    pub(super) fn visit(&self, query: &Query, visit: Visit) {
        let mut visitor = Visitor { bound: query.bound, visit };
        dispatch!(simd => self.search(simd, query, &mut visitor));
    }

    #[inline(always)]
    fn search<S: Simd>(&self, simd: S, query: &Query, collector: &mut impl super::collect::Collector<S>) {
        if const { P::DIMENSIONS == 2 } {
            search::<S, 2>(simd, self.tiers_in_use(), query, collector);
        } else {
            search::<S, 3>(simd, self.tiers_in_use(), query, collector);
        }
    }
}
