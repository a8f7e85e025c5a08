//! Monte Carlo tree search (MCTS): UCT (Kocsis and Szepesvári, 2006) with random playouts, in which every player seeks
//! their own reward. With one or two players, ended games are backed up as proofs (MCTS-Solver: Winands, Björnsson and
//! Saito, 2008). A full tree stops growing.

use super::{Analysis, Cursor, Method, NodeCounter, Task};
use crate::Result;
use crate::batch::memory::with_capacity;
use crate::batch::sort::CompactSort;
use crate::random::Random;
use crate::search::rules::{MAX_PLAYERS, MAX_SCORE, Rules, Turn, one_move_earlier, plies_to_end};
use std::cmp::Reverse;
use std::ops::Range;

/// The reward of a win. A loss gets its negative.
const FULL_REWARD: i64 = 1000;
const BEST_SCORE_REWARD: i64 = 900;
const EXPLORATION: f32 = 1.4 * FULL_REWARD as f32;

#[derive(Clone, Copy, Default)]
struct Node {
    chosen: u32,
    first_child: u32,
    child_count: u16,
    /// The player who chose the move, and whom `rewards` and `proof` are for.
    mover: u8,
    is_chance: bool,
    visits: u32,
    rewards: i64,
    proof: Option<i32>,
}

impl Node {
    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.child_count)
    }

    /// A proven win comes first and a proven loss last.
    fn verdict(&self) -> i32 {
        self.proof.filter(|proof| proof.abs() > MAX_SCORE).unwrap_or(0)
    }
}

pub struct MonteCarlo {
    nodes: Vec<Node>,
    max_nodes: usize,
    task: Task,
    random: Random,
    /// The nodes from the root to where this playout left the tree.
    tree_path: Vec<usize>,
    moves: Vec<u32>,
    /// The greatest score yet seen besides a win, which sets the scale of rewards.
    scale: i32,
}

impl MonteCarlo {
    pub fn new(table_bytes: u32) -> Result<Self> {
        let max_nodes = table_bytes as usize / size_of::<Node>();
        let (nodes, task, random) = (with_capacity(max_nodes)?, Task::default(), Random::new(0));
        Ok(Self { nodes, max_nodes, task, random, tree_path: Vec::new(), moves: Vec::new(), scale: 1 })
    }

    fn expand(&mut self, at: usize, mover: u32) {
        (self.nodes[at].first_child, self.nodes[at].child_count) = (self.nodes.len() as u32, self.moves.len() as u16);
        self.nodes.reserve_exact(self.moves.len());
        self.nodes.extend(self.moves.iter().map(|&chosen| Node { chosen, mover: mover as u8, ..Node::default() }));
    }

    /// Makes one move of the playout, or ends it.
    fn step(&mut self, cursor: &mut Cursor) {
        let (at, turn) = (self.tree_path[self.tree_path.len() - 1], cursor.rules.turn());
        let is_in_tree = self.tree_path.len() > cursor.depth() as usize;
        if is_in_tree && turn == Turn::Over {
            self.nodes[at].proof = Some(cursor.rules.score(self.nodes[at].mover.into()));
        }
        let node = self.nodes[at];
        if turn == Turn::Over || cursor.depth() >= self.task.max_depth || node.proof.is_some() {
            self.backpropagate(cursor.rules);
            (0..cursor.depth()).for_each(|_| cursor.undo());
            return;
        }
        if !is_in_tree || node.child_count == 0 {
            self.moves.clear();
            cursor.rules.moves(&mut self.moves);
            if !is_in_tree || node.visits == 0 || self.nodes.len() + self.moves.len() > self.max_nodes {
                let weight = |index: usize| cursor.rules.weight(self.moves[index]);
                let index = match turn {
                    Turn::Chance => draw(&mut self.random, 0..self.moves.len(), weight),
                    _ => self.random.below(self.moves.len() as u32) as usize,
                };
                return cursor.play(self.moves[index]);
            }
            self.nodes[at].is_chance = turn == Turn::Chance;
            self.expand(at, if let Turn::Player(mover) = turn { mover } else { self.task.player });
        }
        let node = self.nodes[at];
        let weight = |child: usize| cursor.rules.weight(self.nodes[child].chosen);
        let child = if node.is_chance { draw(&mut self.random, node.children(), weight) } else { self.select(at) };
        self.tree_path.push(child);
        cursor.play(self.nodes[child].chosen);
    }

    fn select(&self, at: usize) -> usize {
        let parent = &self.nodes[at];
        let log_visits = libm::logf(parent.visits.max(1) as f32);
        // Once the root has a win, the rest of the budget looks for a quicker one.
        let has_won = at == 0 && self.nodes[parent.children()].iter().any(|child| child.verdict() > 0);
        let mut best = (parent.first_child as usize, (i32::MIN, 0.0));
        for (index, child) in parent.children().zip(&self.nodes[parent.children()]) {
            if child.visits == 0 {
                return index;
            }
            let visits = child.visits as f32;
            let ucb = child.rewards as f32 / visits + EXPLORATION * (log_visits / visits).sqrt();
            let merit = (if has_won { i32::from(child.proof.is_none()) } else { child.verdict() }, ucb);
            if merit > best.1 {
                best = (index, merit);
            }
        }
        best.0
    }

    fn backpropagate(&mut self, rules: &dyn Rules) {
        let (leaf, players) = (self.nodes[self.tree_path[self.tree_path.len() - 1]], rules.players());
        let mut scores = [0; MAX_PLAYERS as usize];
        for (player, score) in (0..players).zip(&mut scores) {
            *score = match leaf.proof {
                Some(proof) if players <= 2 => proof * if player == u32::from(leaf.mover) { 1 } else { -1 },
                _ => rules.score(player),
            };
            if score.abs() <= MAX_SCORE {
                self.scale = self.scale.max(score.abs());
            }
        }
        let mut is_proven = leaf.proof.is_some() && players <= 2;
        for &at in self.tree_path.iter().rev() {
            if is_proven && at != 0 && self.nodes[at].proof.is_none() {
                self.nodes[at].proof = self.proof_from_children(&self.nodes[at]);
                is_proven = self.nodes[at].proof.is_some();
            }
            let node = &mut self.nodes[at];
            let score = i64::from(scores[usize::from(node.mover)]);
            node.visits = node.visits.saturating_add(1);
            node.rewards += if score.abs() > i64::from(MAX_SCORE) {
                FULL_REWARD * score.signum()
            } else {
                BEST_SCORE_REWARD * score / i64::from(self.scale)
            };
        }
        self.tree_path.truncate(1);
    }

    fn proof_from_children(&self, node: &Node) -> Option<i32> {
        let children = &self.nodes[node.children()];
        let best = children.iter().filter_map(|child| child.proof).max()?;
        let holds = !node.is_chance && (best > MAX_SCORE || children.iter().all(|child| child.proof.is_some()));
        holds.then(|| one_move_earlier(best) * if children[0].mover == node.mover { 1 } else { -1 })
    }

    /// Whether more playouts would change nothing.
    fn is_settled(&self) -> bool {
        let children = &self.nodes[self.nodes[0].children()];
        let wins_at_once = |child: &Node| child.proof.and_then(plies_to_end) == Some(0) && child.verdict() > 0;
        children.iter().all(|child| child.proof.is_some())
            || (!self.task.values_every_move && children.iter().any(wins_at_once))
    }

    /// Lower is better. Visits are steadier than the mean, but say nothing once every move is proven.
    fn place(&self, parent: usize) -> impl Fn(&usize) -> (Reverse<(i32, u32)>, usize) {
        let are_proven = self.nodes[self.nodes[parent].children()].iter().all(|child| child.proof.is_some());
        move |&index| {
            let child = &self.nodes[index];
            (Reverse((child.proof.filter(|_| are_proven).unwrap_or(child.verdict()), child.visits)), index)
        }
    }

    fn report(&self, analysis: &mut Analysis) {
        let place = self.place(0);
        analysis.ranking.clear();
        analysis.ranking.extend(self.nodes[0].children().map(|child| (child as u32, 0)));
        analysis.ranking.sort_compact_by_key(|&(child, _)| (place(&(child as usize)), child));
        for entry in &mut analysis.ranking {
            let child = &self.nodes[entry.0 as usize];
            let mean = child.rewards / i64::from(child.visits.max(1)) * (i64::from(MAX_SCORE) / FULL_REWARD);
            *entry = (child.chosen, child.proof.map_or(mean as i32, one_move_earlier));
        }
        analysis.line.clear();
        let mut at = 0;
        while let Some(best) =
            self.nodes[at].children().min_by_key(self.place(at)).filter(|_| !self.nodes[at].is_chance)
        {
            analysis.line.push(self.nodes[best].chosen);
            at = best;
        }
        analysis.depth = analysis.line.len() as u32;
        // A longer proof may have missed a quicker way.
        let is_shortest = |entry: &(u32, i32)| plies_to_end(entry.1).is_none_or(|plies| plies <= 2);
        let reported = if self.task.values_every_move { &analysis.ranking[..] } else { &analysis.ranking[..1] };
        analysis.is_exact = self.is_settled() && reported.iter().all(is_shortest);
    }
}

/// One of the indices, at random by weight.
fn draw(random: &mut Random, mut indices: Range<usize>, weight: impl Fn(usize) -> u32) -> usize {
    let total: u64 = indices.clone().map(|index| u64::from(weight(index))).sum();
    let (first, ticket, mut sum) = (indices.start, random.next_u64() % total.max(1), 0);
    let is_drawn = |&index: &usize| {
        sum += u64::from(weight(index));
        sum > ticket
    };
    indices.find(is_drawn).unwrap_or(first)
}

impl Method for MonteCarlo {
    fn reserve(&mut self, moves: usize) -> Result {
        Ok(self.nodes.try_reserve_exact((moves + 1).saturating_sub(self.nodes.len()))?)
    }

    fn start(&mut self, task: Task, moves: &[u32]) {
        (self.task, self.random, self.scale) = (task, Random::new(task.seed), 1);
        self.nodes.clear();
        self.nodes.reserve_exact(1);
        self.nodes.push(Node::default());
        self.tree_path.clear();
        self.tree_path.push(0);
        moves.clone_into(&mut self.moves);
        self.expand(0, task.player);
    }

    fn run(&mut self, cursor: &mut Cursor, counter: &mut NodeCounter, analysis: &mut Analysis) -> Result<bool> {
        let mut is_settled = false;
        while !is_settled && counter.spend(cursor.rules) {
            self.step(cursor);
            is_settled = cursor.depth() == 0 && self.is_settled();
        }
        self.report(analysis);
        Ok(is_settled)
    }
}
