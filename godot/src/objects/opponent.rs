//! A computer player.

use super::game::IgraGame;
use super::script_rules::ScriptRules;
use crate::convert::{options, packed_ids, unsigned};
use crate::report::Guard;
use anyhow::{Context, Result, bail, ensure};
use godot::prelude::*;
use igra::search::{Algorithm, Decision, Opponent, OpponentOptions, check_rules};

/// Chooses moves in an IgraGame, or in a game that is written in GDScript.
///
/// A script's game is any object with these methods. A move is any 32-bit integer but -1.
///
/// - `get_turn() -> int`: a player from 0, `IgraGame.OVER` or `IgraGame.CHANCE`.
/// - `get_moves() -> PackedInt32Array`: at least one legal move, the likely best first. An `Array` will do.
/// - `play(move: int)` and `undo(move: int)`.
/// - `get_score(player: int) -> int`: within 900,000 of zero, or after the end `IgraGame.WIN` or `IgraGame.LOSS`.
///
/// It may also have `get_hash() -> int` for a deeper search, `get_player_count() -> int`, `get_weight(move: int) -> int`
/// for uneven chances, and `deal(observer: int, seed: int)` with `undeal()` for hidden hands.
#[derive(GodotClass)]
#[class(init)]
pub struct IgraOpponent {
    /// One of the ALGORITHM constants.
    #[var]
    algorithm: i64,
    /// From 0, a beginner, to 1, full strength.
    #[var]
    #[init(val = 1.0)]
    difficulty: f32,
    /// Varies mistakes, playouts and the choice among equal moves. One position and seed always give one move.
    #[var]
    seed: i64,
    /// The positions to visit for one decision. 0 sets no limit.
    #[var]
    #[init(val = OpponentOptions::default().max_nodes as i64)]
    max_nodes: i64,
    /// How many moves to look ahead. 0 is the limit of 500.
    #[var]
    max_depth: i64,
    /// It is taken out during a search, in which the game's methods may read this object.
    opponent: Option<Opponent>,
    is_thinking: bool,
    decision: Decision,
}

impl IgraOpponent {
    fn take_opponent(&mut self) -> Result<Opponent> {
        ensure!(!self.is_thinking, "this opponent is already thinking");
        let algorithm = match self.algorithm {
            Self::ALGORITHM_ALPHA_BETA => Algorithm::AlphaBeta,
            Self::ALGORITHM_MINIMAX => Algorithm::Minimax,
            Self::ALGORITHM_MAX_N => Algorithm::MaxN,
            Self::ALGORITHM_MONTE_CARLO => Algorithm::MonteCarlo,
            other => bail!("`algorithm` is {other}, which is none of the ALGORITHM constants"),
        };
        let (max_nodes, max_depth) = (unsigned("max_nodes", self.max_nodes)?, unsigned("max_depth", self.max_depth)?);
        let options = options(|it: &mut OpponentOptions| {
            (it.algorithm, it.difficulty, it.seed) = (algorithm, self.difficulty, self.seed as u64);
            (it.max_nodes, it.max_depth) = (max_nodes.into(), max_depth);
        });
        let mut opponent = self.opponent.take().map_or_else(|| Opponent::new(&options), Ok)?;
        opponent.set_options(&options)?;
        self.is_thinking = true;
        Ok(opponent)
    }
}

#[godot_api]
impl IgraOpponent {
    /// Alpha-beta with iterative deepening, which suits most games.
    #[constant]
    const ALGORITHM_ALPHA_BETA: i64 = 0;
    /// The same values, with nothing pruned.
    #[constant]
    const ALGORITHM_MINIMAX: i64 = 1;
    /// Each of three or more players takes what is best for themselves.
    #[constant]
    const ALGORITHM_MAX_N: i64 = 2;
    /// Monte Carlo tree search, which needs scores only at the end.
    #[constant]
    const ALGORITHM_MONTE_CARLO: i64 = 3;

    /// The move to play, or -1 if the game is over. With `slice_nodes`, it stops after so many positions with the best
    /// move so far, and the next call carries on until `is_done`. The last answer does not depend on the slices.
    #[func(gd_self)]
    fn think(mut this: Gd<Self>, game: Option<Gd<Object>>, #[opt(default = 0)] slice_nodes: i64) -> i32 {
        let chosen = Self::attempt("think", || {
            // A loop that waits for `is_done` must end after an error too.
            this.bind_mut().decision = options(|it: &mut Decision| it.is_done = true);
            let (game, slice) = (game.context("`game` is null")?, unsigned("slice_nodes", slice_nodes)?.into());
            let mut opponent = this.bind_mut().take_opponent()?;
            let decision = match game.try_cast::<IgraGame>() {
                Ok(mut built_in) => opponent.think(&mut built_in.bind_mut().game, slice).map_err(Into::into),
                Err(game) => ScriptRules::run(game, |rules| opponent.think_custom(rules, slice)),
            };
            let mut this = this.bind_mut();
            (this.opponent, this.is_thinking) = (Some(opponent), false);
            this.decision = decision?;
            Ok(this.decision.chosen)
        });
        chosen.flatten().map_or(-1, |chosen| chosen as i32)
    }

    /// Whether the last `think` ended its search.
    #[func]
    fn is_done(&self) -> bool {
        self.decision.is_done
    }

    /// The chosen move's value for the player to move. A win after n moves is `IgraGame.WIN - n`.
    #[func]
    fn get_value(&self) -> i32 {
        self.decision.value
    }

    /// The expected moves, starting with the chosen one.
    #[func]
    fn get_line(&self) -> PackedInt32Array {
        packed_ids(self.opponent.as_ref().map_or(&[], Opponent::line))
    }

    /// Drops an unfinished search. Call it if a game without `get_hash` has changed between two slices.
    #[func]
    fn restart(&mut self) {
        self.opponent.iter_mut().for_each(Opponent::restart);
    }

    /// Plays a script's game at random. If `undo` leaves a trace, or two positions share a hash, it logs the moves that
    /// show the fault, and returns false.
    #[func]
    fn check_rules(game: Option<Gd<Object>>, #[opt(default = 20)] games: i64) -> bool {
        Self::guard("check_rules", || {
            let games = unsigned("games", games)?;
            ScriptRules::run(game.context("`game` is null")?, |rules| check_rules(rules, 1, games)).map(|()| true)
        })
    }
}
