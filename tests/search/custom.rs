//! The user's own rules: good, endless, nonsensical and subtly wrong.

use crate::{ALGORITHMS, opponent};
use igra::search::{MAX_DEPTH, Rules, Turn, WIN, check_rules};
use std::cell::RefCell;

/// Each player picks 0 or 1, and the leaves are 8, 11, 4 and 14.
#[derive(Default)]
struct Textbook {
    path: Vec<u32>,
    scored: RefCell<Vec<i32>>,
}

impl Rules for Textbook {
    fn turn(&self) -> Turn {
        if self.path.len() == 2 { Turn::Over } else { Turn::Player(self.path.len() as u32) }
    }
    fn moves(&self, moves: &mut Vec<u32>) {
        moves.extend([0, 1]);
    }
    fn play(&mut self, chosen: u32) {
        self.path.push(chosen);
    }
    fn undo(&mut self, _: u32) {
        self.path.pop();
    }
    fn score(&self, _: u32) -> i32 {
        let [first, second] = self.path[..] else { return 0 };
        let score = [[8, 11], [4, 14]][first as usize][second as usize];
        self.scored.borrow_mut().push(score);
        score
    }
}

#[test]
fn alpha_beta_never_looks_at_the_pruned_leaf() {
    let mut game = Textbook::default();
    let decision = opponent(|_| {}).think_custom(&mut game, 0).unwrap();
    assert_eq!((decision.chosen, decision.value, decision.is_exact), (Some(0), 8, true));
    assert_eq!(game.scored.into_inner(), [8, 11, 4]);
}

/// A game that never ends, with a fault from its fourth move on.
#[derive(Default)]
struct Endless {
    fault: &'static str,
    plies: u32,
    deepest: u32,
    is_dealt: bool,
}

impl Endless {
    fn has(&self, fault: &str) -> bool {
        self.fault == fault && self.plies >= 4
    }
}

impl Rules for Endless {
    fn turn(&self) -> Turn {
        if self.has("weight") { Turn::Chance } else { Turn::Player(if self.has("turn") { 2 } else { self.plies % 2 }) }
    }
    fn moves(&self, moves: &mut Vec<u32>) {
        let count = if self.has("moves") { 0 } else { 1 + usize::from(self.has("twice")) };
        moves.resize(count, u32::from(self.has("deal") && self.is_dealt));
    }
    fn play(&mut self, _: u32) {
        self.plies += 1;
        self.deepest = self.deepest.max(self.plies);
    }
    fn undo(&mut self, _: u32) {
        self.plies = self.plies.saturating_sub(1 + u32::from(self.has("undo")));
    }
    fn score(&self, _: u32) -> i32 {
        if self.has("score") { WIN } else { self.plies as i32 }
    }
    fn hash(&self) -> Option<u64> {
        Some(if self.has("hash") { 0 } else { self.plies.into() })
    }
    fn weight(&self, _: u32) -> u32 {
        0
    }
    fn has_secrets(&self) -> bool {
        !self.fault.is_empty()
    }
    fn deal(&mut self, _: u32, _: u64) {
        self.is_dealt = true;
    }
    fn undeal(&mut self) {
        self.is_dealt = false;
    }
}

#[test]
fn an_endless_game_meets_the_depth_limit_on_a_small_stack() {
    let search = || {
        for algorithm in ALGORITHMS {
            let mut game = Endless::default();
            let decision = opponent(|options| options.algorithm = algorithm).think_custom(&mut game, 0).unwrap();
            assert!(decision.is_done && !decision.is_exact);
            assert_eq!((game.plies, game.deepest), (0, MAX_DEPTH));
        }
        check_rules(&mut Endless::default(), 0, 2).unwrap();
        for name in ["connect_four", "draughts"] {
            assert_eq!(crate::built_in(name).solve(50_000).unwrap().nodes, 50_000);
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(search).unwrap().join().unwrap();
}

#[test]
fn nonsense_is_named_and_the_game_is_restored() {
    for algorithm in ALGORITHMS {
        for fault in ["turn", "moves", "score", "weight"] {
            let mut game = Endless { fault, ..Endless::default() };
            let error = opponent(|options| options.algorithm = algorithm).think_custom(&mut game, 0).unwrap_err();
            assert!(error.to_string().starts_with(&format!("`rules.{fault}` gave")), "{error}");
            assert_eq!((game.plies, game.is_dealt), (0, false));
        }
    }
}

#[test]
fn the_checker_names_the_fault_and_the_moves() {
    for (fault, message) in [
        ("undo", "`rules.undo` of the last move did not restore the turn, after the moves [0, 0, 0, 0]"),
        ("hash", "`rules.hash` is that of a different position, after the moves [0, 0, 0, 0]"),
        ("twice", "`rules.moves` gave 0 twice, after the moves [0, 0, 0, 0]"),
        ("deal", "`rules.deal` changed the observer's own turn or legal moves, after the moves [0, 0, 0, 0]"),
    ] {
        let mut game = Endless { fault, ..Endless::default() };
        assert_eq!(check_rules(&mut game, 0, 1).unwrap_err().to_string(), message);
    }
}
