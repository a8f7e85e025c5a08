//! A built-in game in progress. It checks every move, so it is always in a legal position.

use super::Solution;
use super::games::BuiltIn;
use super::games::tree::TreeNode;
use super::rules::{Turn, WIN};
use super::save::{FORMAT, GameV1, SettingV1};
use super::solver::Solver;
use crate::batch::memory::{TryVec, boxed_with, copied, reserve_for};
use crate::error::{check_length, check_limit};
use crate::save::List;
use crate::state::{State, Writer, contract, digest, kept_by_cloning, kind};
use crate::{Error, Result};
use std::borrow::Cow;

/// The most memory that a search's table may be given, in bytes.
pub const MAX_TABLE_BYTES: u32 = 1 << 30;

/// How to make a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameOptions {
    /// The most memory for the table of [`Game::solve`], which the first solve allocates.
    pub table_bytes: u32,
}

impl Default for GameOptions {
    fn default() -> Self {
        Self { table_bytes: 16 << 20 }
    }
}

/// Which game a [`Game`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameKind {
    /// See [`Game::in_a_row`].
    InARow = 0,
    /// See [`Game::draughts`].
    Draughts = 1,
    /// See [`Game::reversi`].
    Reversi = 2,
    /// See [`Game::whist`].
    Whist = 3,
    /// See [`Game::tree`].
    Tree = 4,
}

/// A board and the player to move.
type SetUp = (Vec<u8>, u32);

/// One of the built-in games, and its position.
pub struct Game {
    setting: SettingV1,
    /// Tells apart games whose positions may hash alike.
    setting_checksum: u32,
    setting_digest: u64,
    table_bytes: u32,
    set_up: Option<SetUp>,
    history: Vec<u32>,
    rules: Box<dyn BuiltIn>,
    legal_moves: Vec<u32>,
    solver: Solver,
}

impl Game {
    /// k in a row. A move is a cell, `y * width + x`, or with gravity a column.
    pub fn in_a_row(width: u32, height: u32, k: u32, gravity: bool, options: &GameOptions) -> Result<Self> {
        Self::new(SettingV1::InARow { width, height, k, gravity }, options)
    }

    /// English draughts. Take moves from [`Game::legal_moves`], and their paths from [`Game::move_cells`].
    pub fn draughts(options: &GameOptions) -> Result<Self> {
        Self::new(SettingV1::Draughts, options)
    }

    /// Reversi. A move is a cell, or [`super::REVERSI_PASS`].
    pub fn reversi(options: &GameOptions) -> Result<Self> {
        Self::new(SettingV1::Reversi, options)
    }

    /// A deal of whist for 3 or 4 players. A move is a card, `suit * 8 + rank`, and suit 3 is trumps.
    pub fn whist(players: u32, seed: u64, options: &GameOptions) -> Result<Self> {
        Self::new(SettingV1::Whist { players, seed }, options)
    }

    /// A game given as a tree, which starts at node 0. A move is a child's index. `scores`, if given, holds every
    /// player's score of every node, at `node * players + player`.
    pub fn tree(nodes: &[TreeNode], players: u32, scores: Option<&[i32]>, options: &GameOptions) -> Result<Self> {
        let (nodes, scores) = (List::of(nodes.iter().copied())?, scores.map(copied).transpose()?.map(List));
        Self::new(SettingV1::Tree { nodes, players, scores }, options)
    }

    /// The game that [`Game::save`] saved, with its history.
    pub fn load(bytes: &[u8], options: &GameOptions) -> Result<Self> {
        check_limit("options.table_bytes", options.table_bytes, MAX_TABLE_BYTES)?;
        let GameV1(setting, set_up, List(history)) = FORMAT.read(bytes)?;
        let replay = || {
            let mut game = Self::new(setting.into_owned(), options)?;
            set_up.map_or(Ok(()), |(cells, player)| game.set_up(cells, player))?;
            history.into_iter().try_for_each(|chosen| game.play(chosen))?;
            Ok(game)
        };
        replay().map_err(|error| FORMAT.blame(error))
    }

    fn new(setting: SettingV1, options: &GameOptions) -> Result<Self> {
        check_limit("options.table_bytes", options.table_bytes, MAX_TABLE_BYTES)?;
        let saved = FORMAT.write(&GameV1(Cow::Borrowed(&setting), None, List(Vec::new())))?;
        let mut game = Self {
            rules: setting.build()?,
            setting_checksum: crc32fast::hash(&saved),
            setting_digest: digest(&saved),
            table_bytes: options.table_bytes,
            setting,
            set_up: None,
            history: Vec::new(),
            legal_moves: Vec::new(),
            solver: Solver::new(options.table_bytes),
        };
        game.list_moves();
        Ok(game)
    }

    /// The game, its position and its history, as bytes that load on any platform and in later releases.
    pub fn save(&self) -> Result<Vec<u8>> {
        let set_up = self.set_up.as_ref().map(|(cells, player)| (&cells[..], *player));
        FORMAT.write(&GameV1(Cow::Borrowed(&self.setting), set_up, List(copied(&self.history)?)))
    }

    /// Becomes the same as another, by taking back and playing the moves in which they differ. It keeps its own table for
    /// [`Game::solve`], which is a cache.
    pub fn copy_from(&mut self, source: &Self) -> Result {
        if self.setting_digest != source.setting_digest {
            let mut game = boxed_with(|| source.at_opening(self.table_bytes))?;
            return game.copy_from(source).map(|()| std::mem::swap(self, &mut game));
        }
        reserve_for(&mut self.history, &source.history)?;
        if self.set_up != source.set_up {
            match &source.set_up {
                Some((cells, player)) => self.set_up(cells, *player)?,
                None => self.reset(),
            }
        }
        let shared = self.history.iter().zip(&source.history).take_while(|(own, other)| own == other).count();
        self.history.drain(shared..).rev().for_each(|chosen| self.rules.undo(chosen));
        source.history[shared..].iter().for_each(|&chosen| self.rules.play(chosen));
        self.history.extend_from_slice(&source.history[shared..]);
        self.list_moves();
        Ok(())
    }

    fn at_opening(&self, table_bytes: u32) -> Result<Self> {
        Self::new(self.setting.try_clone()?, &GameOptions { table_bytes })
    }

    /// Which game this is.
    pub fn kind(&self) -> GameKind {
        match self.setting {
            SettingV1::InARow { .. } => GameKind::InARow,
            SettingV1::Draughts => GameKind::Draughts,
            SettingV1::Reversi => GameKind::Reversi,
            SettingV1::Whist { .. } => GameKind::Whist,
            SettingV1::Tree { .. } => GameKind::Tree,
        }
    }

    /// How many play.
    pub fn players(&self) -> u32 {
        self.rules.players()
    }

    /// Who acts next.
    pub fn turn(&self) -> Turn {
        self.rules.turn()
    }

    /// The player who ended with the highest score. `None` for a draw, and until the end.
    pub fn winner(&self) -> Option<u32> {
        let score = |player| self.rules.score(player);
        let beats_the_rest = |&player: &u32| match self.players() {
            1 => score(player) == WIN,
            players => (0..players).all(|other| other == player || score(other) < score(player)),
        };
        (0..self.players()).filter(|_| self.legal_moves.is_empty()).find(beats_the_rest)
    }

    /// The legal moves, lowest first. There are none after the end.
    pub fn legal_moves(&self) -> &[u32] {
        &self.legal_moves
    }

    /// The moves played since the first position, or since the one that was set up.
    pub fn history(&self) -> &[u32] {
        &self.history
    }

    /// The board's width and height. A tree has none, and whist has a cell for each card.
    pub fn size(&self) -> (u32, u32) {
        self.rules.size()
    }

    /// Each cell in turn, at `y * width + x`: 0 if empty, or 1 + its player. A king adds 2. In whist, a card is 0 if
    /// it was not dealt, or its player plus 1 in the hand, 5 on the table and 9 in a won trick.
    pub fn board(&self) -> impl ExactSizeIterator<Item = u8> {
        let (width, height) = self.size();
        (0..(width * height) as usize).map(|cell| self.rules.cell(cell))
    }

    /// Gives `add` the cells of every line of k in a row, lowest first.
    pub fn winning_line(&self, mut add: impl FnMut(u32)) {
        self.rules.winning_line(&mut add);
    }

    /// Gives `add` the cells of a legal move: where a stone lands, a disc and those that it flips, a piece's path from
    /// start to end, or the card.
    pub fn move_cells(&self, chosen: u32, mut add: impl FnMut(u32)) -> Result {
        self.check_legal(chosen)?;
        self.rules.move_cells(chosen, &mut add);
        Ok(())
    }

    /// Makes a move, if it is legal.
    pub fn play(&mut self, chosen: u32) -> Result {
        self.check_legal(chosen)?;
        self.history.try_push(chosen)?;
        self.rules.play(chosen);
        self.list_moves();
        Ok(())
    }

    /// Takes back the last move.
    pub fn undo(&mut self) -> Result {
        let chosen = self.history.pop().ok_or_else(|| Error::invalid("game", "has no move to take back"))?;
        self.rules.undo(chosen);
        self.list_moves();
        Ok(())
    }

    /// Starts from another position, if it is a possible one. `cells` are as [`Game::board`] gives them.
    pub fn set_up(&mut self, cells: &[u8], player: u32) -> Result {
        check_length("cells", cells.len(), self.board().len())?;
        if player >= self.players() {
            return Err(Error::invalid("player", format_args!("is {player}, but the last is {}", self.players() - 1)));
        }
        self.rules.set_up(cells, player)?;
        self.set_up = Some((cells.to_vec(), player));
        self.history.clear();
        self.list_moves();
        Ok(())
    }

    /// Goes back to the position that the game was made with, and forgets what earlier solves learned.
    pub fn reset(&mut self) {
        self.rules.reset();
        self.solver.forget();
        self.set_up = None;
        self.history.clear();
        self.list_moves();
    }

    /// Works out the result of perfect play of a board game. A `max_nodes` of 0 sets no limit; otherwise another call
    /// carries on.
    pub fn solve(&mut self, max_nodes: u64) -> Result<Solution> {
        self.solve_until(max_nodes, &|| false)
    }

    /// Like [`Game::solve`], but also stops soon after `cancelled` returns true.
    pub fn solve_until(&mut self, max_nodes: u64, cancelled: &dyn Fn() -> bool) -> Result<Solution> {
        if matches!(self.kind(), GameKind::Whist | GameKind::Tree) {
            return Err(Error::invalid("game", "is not a board game for two: search it with an opponent"));
        }
        self.solver.solve(&mut *self.rules, max_nodes, cancelled)
    }

    /// The rules, for a search that leaves them as it found them, and a number for the setting.
    pub(super) fn searchable(&mut self) -> (&mut dyn BuiltIn, u32) {
        (&mut *self.rules, self.setting_checksum)
    }

    fn check_legal(&self, chosen: u32) -> Result {
        if self.legal_moves.contains(&chosen) {
            return Ok(());
        }
        let reason =
            if self.legal_moves.is_empty() { "the game is over".into() } else { self.rules.why_illegal(chosen) };
        Err(Error::invalid("move", format_args!("is {chosen}, but {reason}")))
    }

    fn list_moves(&mut self) {
        self.legal_moves.clear();
        if self.rules.turn() != Turn::Over {
            self.rules.moves(&mut self.legal_moves);
            self.legal_moves.sort_unstable();
        }
    }
}

kind!(Game, FORMAT => unpack |bytes| Game::load(bytes, &GameOptions::default()));
contract!(Game: hash);

/// The moves count as well as the position, since they can be read and taken back.
impl State for Game {
    kept_by_cloning!(|own| own.at_opening(own.table_bytes));

    fn describe(&self, out: &mut Writer) -> Result {
        let (cells, player) = self.set_up.as_ref().map_or((&[][..], crate::NO_ID), |(cells, player)| (cells, *player));
        out.one("rules", self.setting_digest)?;
        out.table("cell set up", cells)?;
        out.one("first player", player)?;
        out.table("move", &self.history)
    }

    fn pack(&self) -> Result<Vec<u8>> {
        self.save()
    }
}
