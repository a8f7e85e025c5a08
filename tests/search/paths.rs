//! A game with no hash, whose table is keyed by the moves that lead to a position.

use crate::opponent;
use igra::random::Random;
use igra::search::{Rules, Turn};

/// Each move shifts the score by an amount that depends on all the moves so far.
struct Drift(Vec<(u32, i32)>);

impl Rules for Drift {
    fn turn(&self) -> Turn {
        Turn::Player((self.0.len() as u32 - 1) % 2)
    }
    fn moves(&self, moves: &mut Vec<u32>) {
        moves.extend(0..4);
    }
    fn play(&mut self, chosen: u32) {
        let (noise, score) = self.0[self.0.len() - 1];
        let noise = noise.wrapping_add(chosen).wrapping_mul(0x9E37_79B1);
        self.0.push((noise, score + (noise as i32 >> 28)));
    }
    fn undo(&mut self, _: u32) {
        self.0.pop();
    }
    fn score(&self, player: u32) -> i32 {
        self.0[self.0.len() - 1].1 * (1 - 2 * player as i32)
    }
}

/// The move, its value and any hints, and the nodes.
fn search(noise: u32, depth: u32, hints: bool, table_bytes: u32) -> (Vec<(u32, i32)>, u64) {
    let mut opponent = opponent(|options| {
        (options.max_depth, options.max_nodes) = (depth, 0);
        (options.values_every_move, options.table_bytes) = (hints, table_bytes);
    });
    let decision = opponent.think_custom(&mut Drift(vec![(noise, 0)]), 0).unwrap();
    ([&[(decision.chosen.unwrap(), decision.value)], opponent.move_values()].concat(), decision.nodes)
}

#[test]
fn the_table_saves_nodes_and_changes_no_choice() {
    let (mut random, mut with, mut without) = (Random::new(9), 0, 0);
    for round in 0..300 {
        let (noise, depth) = (random.next_u64() as u32, random.between(1, 8));
        let [kept, bare] = [1 << 18, 0].map(|table_bytes| search(noise, depth, round % 4 == 0, table_bytes));
        assert_eq!(kept.0, bare.0, "round {round}");
        (with, without) = (with + kept.1, without + bare.1);
    }
    assert!(with < without * 9 / 10, "{with} nodes against {without}");
}

/// `SubtreeSearchTests.cs` has the same game and counts, which holds the search in C# to this one.
#[test]
fn the_nodes_are_those_of_the_search_in_csharp() {
    assert_eq!([0, 2000, 1 << 18].map(|table_bytes| search(1, 9, false, table_bytes).1), [7351, 5457, 4864]);
}
