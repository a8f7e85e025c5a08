//! A game's save: its setting, the position that was set up, and the moves since. Loading replays them, and so checks
//! them.

use super::games::tree::TreeNode;
use super::games::{BuiltIn, draughts, in_a_row, reversi, tree, whist};
use crate::Result;
use crate::batch::memory::copied;
use crate::save::{Body, Format, List, saved_as};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

pub const FORMAT: Format = Format { tag: *b"GAME", name: "game" };

saved_as! {
    struct TreeNodeV1 for TreeNode { turn: i32, first_child: u32, child_count: u32, weight: u32, score: i32 }
}

/// All that a game was made from. A game keeps it to save it, and plays by the rules that it builds.
#[derive(Clone, Serialize, Deserialize)]
pub enum SettingV1 {
    InARow { width: u32, height: u32, k: u32, gravity: bool },
    Draughts,
    Reversi,
    Whist { players: u32, seed: u64 },
    Tree { nodes: List<TreeNodeV1>, players: u32, scores: Option<List<i32>> },
}

/// The setting, any board that was set up with its player to move, and the moves.
#[derive(Serialize, Deserialize)]
pub struct GameV1<'a>(pub Cow<'a, SettingV1>, #[serde(borrow)] pub Option<(&'a [u8], u32)>, pub List<u32>);

impl<'a> Body<'a> for GameV1<'a> {}

impl SettingV1 {
    pub fn try_clone(&self) -> Result<Self> {
        let Self::Tree { nodes, players, scores } = self else { return Ok(self.clone()) };
        let scores = scores.as_ref().map(|scores| copied(&scores.0).map(List)).transpose()?;
        Ok(Self::Tree { nodes: List(copied(&nodes.0)?), players: *players, scores })
    }

    pub fn build(&self) -> Result<Box<dyn BuiltIn>> {
        Ok(match *self {
            Self::InARow { width, height, k, gravity } => Box::new(in_a_row::InARow::new(width, height, k, gravity)?),
            Self::Draughts => Box::new(draughts::Draughts::new()),
            Self::Reversi => Box::new(reversi::Reversi::new()),
            Self::Whist { players, seed } => Box::new(whist::Whist::new(players, seed)?),
            Self::Tree { ref nodes, players, ref scores } => {
                let List(nodes) = List::of(nodes.0.iter().copied())?;
                Box::new(tree::GameTree::new(&nodes, players, scores.as_ref().map(|scores| &scores.0[..]))?)
            }
        })
    }
}
