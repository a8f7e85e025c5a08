//! Stands between a search and the user's rules. After the first nonsense or failure the game seems over, and the
//! user's code hears only the undos that bring it back to where it started.

use super::rules::{MAX_MOVES, MAX_SCORE, Rules, Turn, WIN, check_players};
use super::subtree::Subtree;
use crate::{Error, NO_ID, Result};
use std::cell::OnceCell;
use std::fmt::Display;

pub struct Guarded<'a, R: ?Sized> {
    rules: &'a mut R,
    players: u32,
    violation: OnceCell<Error>,
    /// Moves and deals that the search believes were made.
    skipped: u32,
}

impl<'a, R: Rules + ?Sized> Guarded<'a, R> {
    /// Runs `work`, whose result stands only if the rules behaved.
    pub fn run<T>(rules: &'a mut R, work: impl FnOnce(&mut dyn Rules) -> Result<T>) -> Result<T> {
        let players = rules.players();
        check_players("rules.players", players)?;
        let mut guarded = Self { rules, players, violation: OnceCell::new(), skipped: 0 };
        let result = work(&mut guarded);
        match guarded.violation.take() {
            Some(error) => Err(error),
            None if guarded.rules.has_failed() => Err(Error::invalid("rules", "reported a failure")),
            None => result,
        }
    }

    #[cold]
    fn refuse(&self, method: &'static str, reason: impl Display) {
        if !self.has_failed() {
            self.violation.get_or_init(|| Error::invalid(method, reason));
        }
    }

    /// Leaves at least one move, so that no search meets an empty list.
    fn check_moves(&self, moves: &mut Vec<u32>) {
        if moves.is_empty() {
            self.refuse("rules.moves", "gave no move, but the game is not over: make a pass a move");
        } else if moves.len() > MAX_MOVES {
            self.refuse("rules.moves", format_args!("gave more than the limit of {MAX_MOVES} moves"));
        } else if moves.contains(&NO_ID) {
            self.refuse("rules.moves", "gave -1, which stands for no move");
        }
        if self.has_failed() {
            moves.clear();
            moves.push(0);
        }
    }

    #[inline]
    fn change(&mut self, change: impl FnOnce(&mut R)) {
        if !self.has_failed() {
            change(self.rules);
        }
        self.skipped += u32::from(self.has_failed());
    }

    #[inline]
    fn take_back(&mut self, take_back: impl FnOnce(&mut R)) {
        if self.skipped > 0 { self.skipped -= 1 } else { take_back(self.rules) }
    }
}

impl<R: Rules + ?Sized> Rules for Guarded<'_, R> {
    fn turn(&self) -> Turn {
        match if self.has_failed() { Turn::Over } else { self.rules.turn() } {
            Turn::Player(player) if player >= self.players => {
                self.refuse(
                    "rules.turn",
                    format_args!("gave {}, but there are {} players", player as i32, self.players),
                );
                Turn::Over
            }
            turn => turn,
        }
    }

    fn moves(&self, moves: &mut Vec<u32>) {
        if !self.has_failed() {
            self.rules.moves(moves);
        }
        self.check_moves(moves);
    }

    fn ordered_moves(&self, depth: u32, moves: &mut Vec<u32>) -> bool {
        let is_ordered = !self.has_failed() && self.rules.ordered_moves(depth, moves);
        if is_ordered {
            self.check_moves(moves);
        }
        is_ordered
    }

    fn play(&mut self, chosen: u32) {
        self.change(|rules| rules.play(chosen));
    }

    fn undo(&mut self, chosen: u32) {
        self.take_back(|rules| rules.undo(chosen));
    }

    fn score(&self, player: u32) -> i32 {
        let score = if self.has_failed() { 0 } else { self.rules.score(player) };
        let size = score.unsigned_abs();
        if size <= MAX_SCORE as u32 || (size == WIN as u32 && self.turn() == Turn::Over) {
            return score;
        }
        self.refuse("rules.score", format_args!("gave {score}, past ±{MAX_SCORE} and not a win or loss at the end"));
        0
    }

    fn players(&self) -> u32 {
        self.players
    }

    fn hash(&self) -> Option<u64> {
        if self.has_failed() { None } else { self.rules.hash() }
    }

    fn weight(&self, chosen: u32) -> u32 {
        let weight = if self.has_failed() { 1 } else { self.rules.weight(chosen) };
        if !(1..=i32::MAX as u32).contains(&weight) {
            self.refuse("rules.weight", format_args!("gave {} for move {chosen}, but must be positive", weight as i32));
        }
        weight
    }

    fn has_secrets(&self) -> bool {
        self.rules.has_secrets()
    }

    fn deal(&mut self, observer: u32, seed: u64) {
        self.change(|rules| rules.deal(observer, seed));
    }

    fn undeal(&mut self) {
        self.take_back(R::undeal);
    }

    fn searches_subtrees(&self) -> bool {
        self.rules.searches_subtrees()
    }

    fn search_subtree(&mut self, subtree: &mut Subtree) {
        let depth = subtree.depth;
        self.rules.search_subtree(subtree);
        if subtree.nodes == 0 {
            self.refuse("subtree.nodes", "is 0, but each call must visit a position");
        } else if subtree.line_count > depth {
            self.refuse("subtree.line_count", "is more than the depth");
        } else if subtree.value.is_some_and(|value| value.unsigned_abs() > WIN as u32) {
            self.refuse("subtree.value", "is past a win or a loss");
        }
        subtree.value = subtree.value.filter(|_| !self.has_failed());
    }

    #[inline]
    fn has_failed(&self) -> bool {
        self.violation.get().is_some() || self.rules.has_failed()
    }
}
