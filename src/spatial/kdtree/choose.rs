//! Target selection, as for a turret. Line of sight is tested only for a point that would beat the best so far.

use super::KdTree;
use super::layout::Entry;
use super::seeker::{Query, Seeker};
use crate::batch::pool;
use crate::error::check_length;
use crate::spatial::Point;
use crate::spatial::neighbor::rank;
use crate::{NO_ID, Outcome, Result};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

const SEEKERS_PER_TASK: usize = 32;

/// What a seeker has chosen.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Target {
    /// Found, none, or invalid where the seeker was.
    pub outcome: Outcome,
    /// [`NO_ID`] unless found.
    pub id: u32,
    /// Where the target is; z is 0 in 2D.
    pub position: Vec3,
    /// The square of its distance from the seeker.
    pub distance_squared: f32,
}

impl Target {
    /// No target.
    pub const NONE: Self = Self { outcome: Outcome::NONE, id: NO_ID, position: Vec3::ZERO, distance_squared: 0.0 };

    fn found(entry: Entry, distance_squared: f32) -> Self {
        Self { outcome: Outcome::FOUND, id: entry.id, position: entry.position, distance_squared }
    }
}

/// Says whether the second point can be seen from the first.
pub type Sight<'a> = &'a (dyn Fn(Vec3, Vec3) -> bool + Sync);

impl<P: Point> KdTree<P> {
    /// Chooses each seeker's target. One that `targets` already holds as found is kept for as long as it qualifies.
    ///
    /// Without `scores` the nearest wins. With them the highest `scores[id]` does, and then the nearest; a point whose
    /// score is NaN or past the array's end does not qualify.
    pub fn choose(
        &self,
        seekers: &[Seeker],
        scores: Option<&[f32]>,
        sight: Option<Sight>,
        targets: &mut [Target],
    ) -> Result {
        check_length("targets", targets.len(), seekers.len())?;
        let nanos = seekers.len().saturating_mul(if sight.is_some() { 1000 } else { 250 });
        let tasks = seekers.chunks(SEEKERS_PER_TASK).zip(targets.chunks_mut(SEEKERS_PER_TASK));
        pool::for_each(nanos, tasks, |(seekers, targets)| {
            for (seeker, target) in seekers.iter().zip(targets) {
                *target =
                    seeker.to_query::<P>().map_or(Target { outcome: Outcome::INVALID_ITEM, ..Target::NONE }, |query| {
                        let best = |query| self.best(&query, scores, sight);
                        let kept =
                            target.outcome.is_found().then(|| best(Query { only: target.id, ..query })).flatten();
                        kept.or_else(|| best(query)).unwrap_or(Target::NONE)
                    });
            }
        });
        Ok(())
    }

    fn best(&self, query: &Query, scores: Option<&[f32]>, sight: Option<Sight>) -> Option<Target> {
        let (mut best, mut best_score, mut best_rank) = (None, f32::NEG_INFINITY, query.bound);
        self.visit(query, &mut |entry, distance_squared| {
            let score = scores.map_or(0.0, |scores| scores.get(entry.id as usize).copied().unwrap_or(f32::NAN));
            let rank = rank(distance_squared, entry.id);
            let is_better = score > best_score || (score == best_score && rank < best_rank);
            if is_better && sight.is_none_or(|sees| sees(query.position, entry.position)) {
                (best, best_score, best_rank) = (Some(Target::found(entry, distance_squared)), score, rank);
            }
            if scores.is_some() && query.only == NO_ID { query.bound } else { best_rank }
        });
        best
    }
}
