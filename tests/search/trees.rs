//! The searches against recursive, obvious versions, on seeded random trees.

use crate::{ALGORITHMS, BUILT_IN, built_in, opponent, play_at_random};
use igra::random::Random;
use igra::search::{Algorithm, Game, GameOptions, LOSS, MAX_SCORE, TreeNode, Turn, WIN};

struct Tree {
    nodes: Vec<TreeNode>,
    scores: Vec<Vec<i32>>,
}

impl Tree {
    /// Children are shared between parents at different depths, which exercises the table.
    fn random(random: &mut Random, players: u32, has_chance: bool) -> Self {
        let (count, spread) = (random.between(8, 50), [2, 100, MAX_SCORE as u32][random.below(3) as usize]);
        let (mut nodes, mut scores) = (Vec::new(), Vec::new());
        for index in 0..count {
            let first_child = index + random.between(1, 9);
            let is_leaf = index > 0 && random.below(5) == 0;
            let child_count = if is_leaf { 0 } else { random.between(1, 4).min(count.saturating_sub(first_child)) };
            let (first_child, child_count) = if index == 0 { (1, 4) } else { (first_child, child_count) };
            let is_chance = has_chance && index > 0 && random.below(4) == 0;
            let turn = if is_chance { TreeNode::CHANCE } else { random.below(players) as i32 };
            nodes.push(TreeNode { turn, first_child, child_count, weight: random.between(1, 5), score: 0 });
            let mut score = || match random.below(5) {
                0 if child_count == 0 => WIN,
                1 if child_count == 0 => LOSS,
                _ => random.between(0, 2 * spread) as i32 - spread as i32,
            };
            let first = score();
            scores.push(if players == 2 { vec![first, -first] } else { (0..players).map(|_| score()).collect() });
        }
        Self { nodes, scores }
    }

    fn game(&self) -> Game {
        Game::tree(&self.nodes, self.scores[0].len() as u32, Some(&self.scores.concat()), &GameOptions::default())
            .unwrap()
    }

    /// Every player's value of a node.
    fn values(&self, at: u32, depth: u32, is_max_n: bool) -> Vec<i32> {
        let (node, me) = (self.nodes[at as usize], self.nodes[0].turn as usize);
        let children = node.first_child..node.first_child + node.child_count;
        let options = children.clone().map(|child| self.values(child, depth - 1, is_max_n));
        if depth == 0 || children.is_empty() {
            return self.scores[at as usize].clone();
        }
        let values = if node.turn == TreeNode::CHANCE {
            let weighted: Vec<_> =
                options.zip(children.map(|child| i64::from(self.nodes[child as usize].weight))).collect();
            let total: i64 = weighted.iter().map(|option| option.1).sum();
            let sum =
                |player: usize| weighted.iter().map(|(values, weight)| i64::from(values[player]) * weight).sum::<i64>();
            (0..self.scores[0].len()).map(|player| (sum(player) / total) as i32).collect()
        } else if is_max_n || node.turn as usize == me {
            options.min_by_key(|values| (-values[node.turn as usize], values[me])).unwrap()
        } else {
            options.min_by_key(|values| values[me]).unwrap()
        };
        values.into_iter().map(one_move_earlier).collect()
    }
}

fn one_move_earlier(value: i32) -> i32 {
    if value.abs() > MAX_SCORE { value - value.signum() } else { value }
}

#[test]
fn every_search_equals_its_definition() {
    let mut random = Random::new(4);
    for round in 0..3000 {
        let (players, depth) = ([2, 2, 1, 3, 4][round % 5], [1, 2, 3, 4, 6, 60][random.below(6) as usize]);
        let tree = Tree::random(&mut random, players, round % 3 == 0);
        let (mut game, me) = (tree.game(), tree.nodes[0].turn as usize);
        for algorithm in [Algorithm::AlphaBeta, Algorithm::Minimax, Algorithm::MaxN] {
            // With two players, max^n is held to the values of minimax.
            let value_of = |child, depth: u32| {
                one_move_earlier(tree.values(child, depth - 1, algorithm == Algorithm::MaxN && players != 2)[me])
            };
            let best_at = |depth| (1..5).map(|child| value_of(child, depth)).max().unwrap();
            let mut opponent = opponent(|options| {
                (options.algorithm, options.max_depth, options.max_nodes) = (algorithm, depth, 0);
                (options.seed, options.values_every_move) = (random.below(3).into(), random.below(2) == 0);
                options.table_bytes = [0, 64, 4096][random.below(3) as usize];
            });
            let decision = opponent.think(&mut game, 0).unwrap();
            let context = format!("round {round}, {algorithm:?}");
            assert_eq!(decision.value, best_at(depth), "{context}");
            assert_eq!(decision.value, value_of(decision.chosen.unwrap(), depth), "{context}");
            assert!(if decision.is_exact { decision.value == best_at(60) } else { depth < 60 }, "{context}");
            assert_eq!(opponent.move_values().len(), 4 * usize::from(opponent.options().values_every_move));
            opponent
                .move_values()
                .iter()
                .for_each(|&(child, value)| assert_eq!(value, value_of(child, depth), "{context}"));

            opponent.line().iter().for_each(|&chosen| game.play(chosen).unwrap());
            if game.turn() != Turn::Chance {
                let (end, length) =
                    (tree.scores[*opponent.line().last().unwrap() as usize][me], opponent.line().len() as i32);
                assert_eq!(
                    decision.value,
                    if end.abs() == WIN { end - end.signum() * length } else { end },
                    "{context}"
                );
            }
            game.reset();
        }
    }
}

#[test]
fn monte_carlo_proofs_and_choices_are_sound() {
    let (mut random, mut exact, mut best) = (Random::new(5), 0, 0);
    for round in 0..300 {
        let tree = Tree::random(&mut random, 2, round % 2 == 0);
        let value_of = |child| one_move_earlier(tree.values(child, 60, false)[tree.nodes[0].turn as usize]);
        let mut opponent = opponent(|options| (options.algorithm, options.max_nodes) = (Algorithm::MonteCarlo, 10_000));
        let decision = opponent.think(&mut tree.game(), 0).unwrap();
        let (found, expected) = (value_of(decision.chosen.unwrap()), (1..5).map(value_of).max().unwrap());
        assert!(!decision.is_exact || (decision.value, found) == (expected, expected), "round {round}");
        (exact, best) = (exact + u32::from(decision.is_exact), best + u32::from(found == expected));
    }
    assert!(exact > 100 && best > 260, "{exact} exact, {best} best");
}

#[test]
fn alpha_beta_equals_minimax_in_the_built_in_games() {
    let mut random = Random::new(6);
    for name in BUILT_IN.repeat(3) {
        let mut game = built_in(name);
        while game.turn() != Turn::Over {
            let depth = random.between(1, 4);
            let [pruned, plain] = [Algorithm::AlphaBeta, Algorithm::Minimax].map(|algorithm| {
                let mut opponent =
                    opponent(|options| (options.algorithm, options.max_depth, options.deals) = (algorithm, depth, 2));
                opponent.think(&mut game, 0).unwrap().value
            });
            assert_eq!(pruned, plain, "{name} after {:?}", game.history());
            play_at_random(&mut game, &mut random);
        }
    }
}

#[test]
fn slices_and_cancellations_change_nothing() {
    let mut random = Random::new(7);
    for (name, algorithm) in BUILT_IN.into_iter().flat_map(|name| ALGORITHMS.map(|algorithm| (name, algorithm))) {
        let mut game = built_in(name);
        for difficulty in [1.0, 0.4, 0.8, 1.0] {
            let mut opponent = opponent(|options| {
                (options.algorithm, options.difficulty, options.max_nodes) = (algorithm, difficulty, 3000);
                (options.seed, options.deals) = (random.next_u64(), 5);
            });
            let (whole, line) = (opponent.think(&mut game, 0).unwrap(), opponent.line().to_vec());
            let (board, mut nodes): (Vec<u8>, _) = (game.board().collect(), 0);
            let last = loop {
                let (slice, is_cancelled) = (random.between(1, 40).into(), random.below(4) == 0);
                let decision = opponent.think_until(&mut game, slice, &|| is_cancelled).unwrap();
                assert!(
                    game.legal_moves().contains(&decision.chosen.unwrap()) && game.board().eq(board.iter().copied())
                );
                assert!(decision.nodes - std::mem::replace(&mut nodes, decision.nodes) <= slice);
                if decision.is_done {
                    break decision;
                }
            };
            assert_eq!((last, opponent.line()), (whole, &line[..]), "{name}, {algorithm:?}");
            assert!(whole.nodes <= 3000);
            game.play(line[0]).unwrap();
        }
    }
}

#[test]
fn an_unfinished_search_is_not_carried_into_another_game() {
    let mut opponent = opponent(|_| {});
    for height in [6, 2] {
        let mut game = Game::in_a_row(7, height, 4, true, &GameOptions::default()).unwrap();
        assert_eq!(opponent.think(&mut game, 500).unwrap().nodes, 500);
    }
}

#[test]
fn malformed_trees_are_refused_with_the_node() {
    let leaf = TreeNode::default();
    let root = TreeNode { first_child: 1, child_count: 1, ..leaf };
    for (nodes, reason) in [
        ([TreeNode { first_child: 0, ..root }, leaf], "`nodes[0]` has the children 0..1"),
        ([TreeNode { child_count: u32::MAX, ..root }, leaf], "within the array"),
        ([TreeNode { turn: 2, ..root }, leaf], "has the turn 2"),
        ([TreeNode { turn: TreeNode::CHANCE, ..root }, leaf], "weight 0"),
        ([root, TreeNode { score: i32::MIN, ..leaf }], "`nodes[1]` has the score"),
    ] {
        let message = Game::tree(&nodes, 2, None, &GameOptions::default()).err().unwrap().to_string();
        assert!(message.contains(reason), "{message}");
    }
}
