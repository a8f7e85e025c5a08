//! What a step must know before it starts: totals over the agents, and who needs more than steering.

use super::avoidance::Summary;
use super::body::*;
use crate::Result;
use crate::batch::memory::TryVec;
use crate::batch::pool;
use crate::geometry::set_bits;

const AGENTS_PER_TASK: usize = 2048;

/// The lists hold ids.
#[derive(Default)]
pub struct Stock {
    pub summary: Summary,
    /// A bit for each of a mesh's surfaces that any stands on.
    pub surfaces: u32,
    pub waiting: Vec<u32>,
    pub holders: Vec<u32>,
    pub returning: Vec<u32>,
    pub claimants: Vec<u32>,
}

/// Working memory.
#[derive(Default)]
pub struct Tally {
    parts: Vec<Stock>,
    /// A bit for each agent.
    aside: Vec<u64>,
}

impl Tally {
    pub fn set_aside(&self) -> impl Iterator<Item = usize> {
        self.aside.iter().enumerate().flat_map(|(word, &bits)| set_bits(bits).map(move |bit| 64 * word + bit))
    }
}

impl Stock {
    /// Counts everyone but those that it is told to set aside.
    pub fn take(&mut self, bodies: &[Body], tally: &mut Tally, sets_aside: impl Fn(&Body) -> bool + Sync) -> Result {
        let (Tally { parts, aside }, count) = (tally, bodies.len().div_ceil(AGENTS_PER_TASK));
        parts.try_reserve(count.saturating_sub(parts.len()))?;
        parts.resize_with(count.max(parts.len()), Self::default);
        aside.clear();
        aside.try_resize(bodies.len().div_ceil(64), 0)?;
        let tasks = bodies.chunks(AGENTS_PER_TASK).zip(&mut *parts).zip(aside.chunks_mut(AGENTS_PER_TASK / 64));
        pool::try_for_each(8 * bodies.len(), tasks.enumerate(), |(task, ((bodies, part), aside))| {
            part.clear();
            for (at, body) in bodies.iter().enumerate() {
                if sets_aside(body) {
                    aside[at / 64] |= 1 << (at % 64);
                } else {
                    part.add((task * AGENTS_PER_TASK + at) as u32, body)?;
                }
            }
            Ok(())
        })?;
        self.clear();
        for part in &mut parts[..count] {
            self.summary.merge(&part.summary);
            self.surfaces |= part.surfaces;
            for (all, some) in self.lists().into_iter().zip(part.lists()) {
                all.try_reserve(some.len())?;
                all.append(some);
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn add(&mut self, id: u32, body: &Body) -> Result {
        if body.is_on_ground() {
            body.is(WANTS_ROUTE).then(|| self.waiting.try_push(id)).transpose()?;
            body.is(FIXED).then(|| self.holders.try_push(id)).transpose()?;
            body.may_be_ousted().then(|| self.returning.try_push(id)).transpose()?;
            body.may_claim().then(|| self.claimants.try_push(id)).transpose()?;
        }
        self.summary.add(body);
        self.surfaces |= u32::from(body.is(LIVE)) << (body.surface % 32);
        Ok(())
    }

    /// Those who were added late take their places by id. Claimants have an order of their own.
    pub fn put_in_order(&mut self) {
        for list in [&mut self.waiting, &mut self.holders, &mut self.returning] {
            list.sort_unstable();
        }
    }

    fn lists(&mut self) -> [&mut Vec<u32>; 4] {
        [&mut self.waiting, &mut self.holders, &mut self.returning, &mut self.claimants]
    }

    fn clear(&mut self) {
        (self.summary, self.surfaces) = (Summary::default(), 0);
        self.lists().into_iter().for_each(Vec::clear);
    }
}
