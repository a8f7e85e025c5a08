//! A game given as an array of nodes. Node 0 is the first position, and a move is the index of a child.

use super::BuiltIn;
use crate::batch::memory::{copied, with_capacity};
use crate::error::{check_length, check_limit};
use crate::search::rules::{MAX_MOVES, MAX_SCORE, Rules, Turn, WIN, check_players};
use crate::{Error, Result};
use bytemuck::{Pod, Zeroable};
use std::ops::Range;

/// The most nodes in a game tree.
pub const MAX_TREE_NODES: usize = 1 << 24;

/// One position of a game tree. Children come after their parent, and may have several parents.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct TreeNode {
    /// The player who chooses a child, or [`TreeNode::CHANCE`]. A node without children ignores it.
    pub turn: i32,
    /// The children are this node and those that follow it.
    pub first_child: u32,
    /// 0 where the game is over.
    pub child_count: u32,
    /// How likely a parent of chance is to choose this node, against its other children.
    pub weight: u32,
    /// For player 0. The others score its negative, unless the tree has an array of scores.
    pub score: i32,
}

impl TreeNode {
    /// The turn of a node whose child is chosen at random.
    pub const CHANCE: i32 = -2;

    fn children(&self) -> Range<u32> {
        self.first_child..self.first_child.saturating_add(self.child_count)
    }

    fn allows(&self, score: i32) -> bool {
        score.unsigned_abs() <= MAX_SCORE as u32 || (self.child_count == 0 && score.unsigned_abs() == WIN as u32)
    }
}

pub struct GameTree {
    nodes: Vec<TreeNode>,
    players: u32,
    scores: Option<Vec<i32>>,
    at: u32,
    earlier: Vec<u32>,
}

impl GameTree {
    pub fn new(nodes: &[TreeNode], players: u32, scores: Option<&[i32]>) -> Result<Self> {
        check_limit("nodes", nodes.len(), MAX_TREE_NODES)?;
        check_players("players", players)?;
        if nodes.is_empty() {
            return Err(Error::invalid("nodes", "is empty, but a tree needs a root"));
        }
        let out_of_range = |score| format!("has the score {score}, past ±{MAX_SCORE} and not a win or loss at the end");
        for (index, node) in nodes.iter().enumerate() {
            let refuse = |reason: String| Err(Error::invalid_item("nodes", index, reason));
            let children = node.children();
            if scores.is_none() && !node.allows(node.score) {
                return refuse(out_of_range(node.score));
            } else if node.child_count == 0 {
                continue;
            } else if children.start as usize <= index || children.end as usize > nodes.len() {
                return refuse(format!("has the children {children:?}, which must come after it and within the array"));
            } else if children.len() > MAX_MOVES {
                return refuse(format!("has {} children, past the limit of {MAX_MOVES}", children.len()));
            } else if node.turn != TreeNode::CHANCE && node.turn as u32 >= players {
                return refuse(format!("has the turn {}, but there are {players} players", node.turn));
            } else if node.turn == TreeNode::CHANCE
                && children.into_iter().any(|child| nodes[child as usize].weight == 0)
            {
                return refuse("is a turn of chance with a child of weight 0".into());
            }
        }
        if let Some(scores) = &scores {
            check_length("scores", scores.len(), nodes.len() * players as usize)?;
            if let Some(at) = (0..scores.len()).find(|&at| !nodes[at / players as usize].allows(scores[at])) {
                return Err(Error::invalid_item("scores", at, out_of_range(scores[at])));
            }
        }
        let earlier = with_capacity(nodes.len())?;
        Ok(Self { nodes: copied(nodes)?, players, scores: scores.map(copied).transpose()?, at: 0, earlier })
    }

    fn node(&self) -> &TreeNode {
        &self.nodes[self.at as usize]
    }
}

impl Rules for GameTree {
    fn turn(&self) -> Turn {
        match *self.node() {
            TreeNode { child_count: 0, .. } => Turn::Over,
            TreeNode { turn: TreeNode::CHANCE, .. } => Turn::Chance,
            TreeNode { turn, .. } => Turn::Player(turn as u32),
        }
    }

    fn moves(&self, moves: &mut Vec<u32>) {
        moves.extend(self.node().children());
    }

    fn play(&mut self, child: u32) {
        self.earlier.push(std::mem::replace(&mut self.at, child));
    }

    fn undo(&mut self, _: u32) {
        self.at = self.earlier.pop().unwrap_or(0);
    }

    fn score(&self, player: u32) -> i32 {
        match &self.scores {
            Some(scores) => scores[(self.at * self.players + player) as usize],
            None if player == 0 => self.node().score,
            None => -self.node().score,
        }
    }

    fn players(&self) -> u32 {
        self.players
    }

    fn hash(&self) -> Option<u64> {
        Some(self.at.into())
    }

    fn weight(&self, child: u32) -> u32 {
        self.nodes[child as usize].weight
    }
}

impl BuiltIn for GameTree {
    fn size(&self) -> (u32, u32) {
        (0, 0)
    }

    fn cell(&self, _: usize) -> u8 {
        unreachable!("a tree has no cells")
    }

    fn move_cells(&self, _: u32, _: &mut dyn FnMut(u32)) {}

    fn set_up(&mut self, _: &[u8], _: u32) -> Result {
        Err(Error::invalid("game", "is a tree, which has no board"))
    }

    fn reset(&mut self) {
        self.at = 0;
        self.earlier.clear();
    }

    fn next_player(&self) -> u32 {
        0
    }

    fn why_illegal(&self, _: u32) -> String {
        format!("the children of node {} are {:?}", self.at, self.node().children())
    }
}
