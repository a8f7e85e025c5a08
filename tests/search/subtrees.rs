//! A game that searches its own subtrees, against the same game searched by the opponent.

use crate::opponent;
use igra::random::Random;
use igra::search::{Algorithm, LOSS, MAX_SCORE, Rules, Subtree, Turn, WIN};

/// Take one to three sticks; whoever takes the last wins.
#[derive(Default)]
struct Nim {
    sticks: u32,
    player: u32,
    /// Changes each answer. Without it the opponent searches.
    spoil: Option<fn(&mut Subtree)>,
    /// The nodes that the subtree under way has been charged.
    charged: u64,
}

impl Nim {
    fn minimax(&mut self, player: u32, depth: u32, nodes: &mut u64) -> i32 {
        *nodes += 1;
        if self.sticks == 0 || depth == 0 {
            return self.score(player);
        }
        let (sign, takes) = (if self.player == player { 1 } else { -1 }, 1..=self.sticks.min(3));
        let value_of = |take| {
            self.play(take);
            let value = sign * self.minimax(player, depth - 1, nodes);
            self.undo(take);
            value
        };
        let best = takes.map(value_of).max().unwrap();
        sign * if best.abs() > MAX_SCORE { best - best.signum() } else { best }
    }
}

impl Rules for Nim {
    fn turn(&self) -> Turn {
        if self.sticks == 0 { Turn::Over } else { Turn::Player(self.player) }
    }
    fn moves(&self, moves: &mut Vec<u32>) {
        moves.extend(1..=self.sticks.min(3));
    }
    fn play(&mut self, take: u32) {
        (self.sticks, self.player) = (self.sticks - take, self.player ^ 1);
    }
    fn undo(&mut self, take: u32) {
        (self.sticks, self.player) = (self.sticks + take, self.player ^ 1);
    }
    fn score(&self, player: u32) -> i32 {
        match self.sticks {
            0 if player == self.player => LOSS,
            0 => WIN,
            sticks => (sticks * 7 % 5) as i32 * if player == 0 { 1 } else { -1 },
        }
    }
    fn hash(&self) -> Option<u64> {
        Some((self.sticks * 2 + self.player).into())
    }
    fn searches_subtrees(&self) -> bool {
        self.spoil.is_some()
    }
    /// Searches it all each time, and is done once the slices have paid for that.
    fn search_subtree(&mut self, subtree: &mut Subtree) {
        assert_eq!(subtree.is_resumed, self.charged > 0);
        let mut nodes = 0;
        let value = self.minimax(subtree.player, subtree.depth, &mut nodes);
        subtree.nodes = subtree.max_nodes.min(nodes - self.charged);
        self.charged = (self.charged + subtree.nodes) % nodes;
        subtree.value = (self.charged == 0).then_some(value);
        self.spoil.unwrap()(subtree);
    }
}

fn delegating(sticks: u32, spoil: fn(&mut Subtree)) -> Nim {
    Nim { sticks, spoil: Some(spoil), ..Nim::default() }
}

#[test]
fn a_delegated_minimax_decides_as_the_opponent_does_in_any_slices() {
    let mut random = Random::new(8);
    for _ in 0..100 {
        let (sticks, depth, seed) = (random.between(4, 20), random.between(1, 7), random.next_u64());
        let mut opponent = opponent(|options| {
            (options.algorithm, options.max_depth, options.seed) = (Algorithm::Minimax, depth, seed)
        });
        let expected = opponent.think_custom(&mut Nim { sticks, ..Nim::default() }, 0).unwrap();
        let (mut game, mut nodes) = (delegating(sticks, |_| {}), 0);
        let decision = loop {
            let slice = random.between(1, 50).into();
            let decision = opponent.think_custom(&mut game, slice).unwrap();
            assert!(decision.nodes - std::mem::replace(&mut nodes, decision.nodes) <= slice && game.sticks == sticks);
            if decision.is_done {
                break decision;
            }
        };
        assert_eq!(decision, expected);
    }
}

#[test]
fn a_search_that_changes_hands_runs_its_nodes_again() {
    let (mut opponent, mut plain) = (opponent(|_| {}), Nim { sticks: 21, ..Nim::default() });
    let expected = opponent.think_custom(&mut plain, 0).unwrap();
    assert!(!opponent.think_custom(&mut delegating(21, |_| {}), 60).unwrap().is_done);
    assert_eq!(opponent.think_custom(&mut plain, 0).unwrap(), expected);
}

#[test]
fn a_lent_table_starts_empty() {
    let mut opponent = opponent(|options| options.max_depth = 5);
    opponent.think_custom(&mut Nim { sticks: 21, ..Nim::default() }, 0).unwrap();
    let mut game = delegating(21, |subtree| assert!(subtree.table.iter().max() == Some(&0)));
    assert_eq!(opponent.think_custom(&mut game, 0).unwrap().depth, 5);
}

#[test]
fn a_nonsensical_answer_is_named() {
    for (mut game, field) in [
        (delegating(9, |subtree| subtree.nodes = 0), "nodes"),
        (delegating(9, |subtree| subtree.line_count = subtree.depth + 1), "line_count"),
        (delegating(9, |subtree| subtree.value = Some(i32::MIN)), "value"),
    ] {
        let error = opponent(|_| {}).think_custom(&mut game, 0).unwrap_err();
        assert!(error.to_string().starts_with(&format!("`subtree.{field}` is")) && game.sticks == 9, "{error}");
    }
}
