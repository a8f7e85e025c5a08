//! Hints and automatic play. A move is judged by its first clearing alone, so a hint never peeks at future pieces.

use super::engine::Engine;
use super::state::State;
use super::{Board, GoalKind, Playthrough, Progress, Swap};
use crate::Result;
use crate::batch::{Output, pool};
use crate::error::check_limit;
use crate::geometry::check_range;
use crate::random::Random;

const GAMES_PER_TASK: usize = 8;

/// The move that does most for the goals, then for the score. Ties go to the first.
fn best_move(position: &State, trial: &mut Engine) -> Result<Option<[usize; 2]>> {
    let (rules, mut best) = (trial.rules, None);
    trial.state.copy_from(position);
    for [a, b] in position.legal_moves(&rules) {
        trial.begin()?;
        trial.swap(a, b);
        let counted = trial.state.goals.iter().filter(|goal| goal.kind != GoalKind::Score);
        let worth = (counted.map(|goal| u64::from(goal.progress)).sum::<u64>(), trial.state.score);
        if best.is_none_or(|(most, _)| worth > most) {
            best = Some((worth, [a, b]));
        }
        // Every cell that changed has an event.
        for event in &trial.events {
            trial.state.copy_cell_from(position, position.at(event.to.x as usize, event.to.y as usize));
        }
        trial.state.copy_standing_from(position);
    }
    Ok(best.map(|(_, swap)| swap))
}

impl Engine {
    /// Won or lost, if it is either.
    pub(super) fn ending(&self) -> Option<Progress> {
        let State { goals, moves, .. } = &self.state;
        if !goals.is_empty() && goals.iter().all(|goal| goal.progress >= goal.target) {
            return Some(Progress::Won);
        }
        (1..=*moves).contains(&self.rules.move_limit).then_some(Progress::Lost)
    }
}

impl Board {
    fn swap_of(&self, [a, b]: [usize; 2]) -> Swap {
        Swap { from: self.engine.state.cell(a), to: self.engine.state.cell(b) }
    }

    /// Every legal swap, once, in reading order. A game that is over has none.
    pub fn legal_moves(&self) -> impl Iterator<Item = Swap> {
        let is_open = self.engine.ending().is_none();
        self.engine.state.legal_moves(&self.engine.rules).filter(move |_| is_open).map(|swap| self.swap_of(swap))
    }

    /// The best swap that a player can see. It uses the board's working memory, and changes nothing else.
    pub fn hint(&mut self) -> Result<Option<Swap>> {
        let best = best_move(&self.engine.state, &mut self.trial)?.filter(|_| self.engine.ending().is_none());
        Ok(best.map(|swap| self.swap_of(swap)))
    }

    /// Plays a game from this position for each result, with different falling pieces, for at most `max_moves`.
    /// `skill` is the fraction of moves that follow the hint; the others are random.
    pub fn playthroughs(
        &self,
        seed: u64,
        skill: f32,
        max_moves: u32,
        results: &mut (impl Output<Playthrough> + ?Sized),
    ) -> Result {
        check_limit("max_moves", max_moves, 100_000)?;
        check_range("skill", skill, 0.0..=1.0)?;
        let results = results.room();
        pool::try_for_each(
            results.len().saturating_mul(50_000),
            results.chunks_mut(GAMES_PER_TASK).enumerate(),
            |(task, results)| {
                let (mut game, mut trial) = (self.engine.try_clone()?, self.engine.try_clone()?);
                for (number, result) in (task * GAMES_PER_TASK..).zip(results) {
                    let (mut player, mut moves) = (Random::with_stream(seed, number as u64), 0);
                    game.state.copy_from(&self.engine.state);
                    game.state.random = Random::new(player.next_u64());
                    while moves < max_moves && game.ending().is_none() {
                        let choice = if player.unit() < skill {
                            best_move(&game.state, &mut trial)?
                        } else {
                            let legal = || game.state.legal_moves(&game.rules);
                            legal().nth(player.below(legal().count() as u32) as usize)
                        };
                        let Some([a, b]) = choice else { break };
                        game.begin()?;
                        game.swap(a, b);
                        game.settle()?;
                        moves += 1;
                    }
                    let won = (game.ending() == Some(Progress::Won)).into();
                    result.set(Playthrough { score: game.state.score, moves, won });
                }
                Ok(())
            },
        )
    }
}
