//! A computer player, which runs one search at a time, in slices. Hidden information is handled by determinization: it
//! searches many deals of what it cannot see, and averages them.

mod state;

use super::algorithm::Algorithm;
use super::connect_four::{Endgame, Position};
use super::engine::alpha_beta::AlphaBeta;
use super::engine::deepening::Deepening;
use super::engine::minimax::Minimax;
use super::engine::monte_carlo::MonteCarlo;
use super::engine::{Analysis, Cursor, Method, NodeCounter, Task};
use super::game::Game;
use super::guarded::Guarded;
use super::options::OpponentOptions;
use super::rules::{Rules, Turn, mix, plies_to_end};
use crate::batch::sort::CompactSort;
use crate::random::Random;
use crate::{Error, Result};
use std::cmp::Reverse;

/// Alpha-beta goes first, to have a good move ready if the Connect Four solver runs out of nodes.
const MAX_NODES_BEFORE_SOLVING: u64 = 1 << 20;

/// Where a search stands after a slice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// Whether the search has ended. If not, another call carries on.
    pub is_done: bool,
    /// The move to play: legal after any slice, and `None` only where the game is over.
    pub chosen: Option<u32>,
    /// Its value for the player to move, on the scale of [`Rules::score`].
    pub value: i32,
    /// The moves until the win or loss that `value` stands for, if it does.
    pub plies: Option<u32>,
    /// How many moves ahead every line was searched.
    pub depth: u32,
    /// Whether a deeper search would give the same value.
    pub is_exact: bool,
    /// Whether this slice was cancelled.
    pub was_cancelled: bool,
    /// The positions visited, over all slices.
    pub nodes: u64,
}

/// The search under way. All of it is fixed at the start, so slicing cannot change the answer.
#[derive(Clone, Copy, Default)]
struct Plan {
    task: Task,
    mistakes: usize,
    /// 1 for a game without secrets.
    deals: u32,
    nodes_per_deal: u64,
}

/// A computer player for any game. Each search starts afresh, so a position, options and seed always give one move.
pub struct Opponent {
    options: OpponentOptions,
    method: AnyMethod,
    endgame: Endgame,
    /// What names the position of an unfinished search.
    position: Option<(u64, u32)>,
    /// Whether the search has had its `nodes`. One that was restored has yet to run them again.
    is_current: bool,
    plan: Plan,
    moves: Vec<u32>,
    /// Takes the legal moves while a search is under way.
    scratch: Vec<u32>,
    path: Vec<u32>,
    nodes: u64,
    deals_done: u32,
    /// The count of nodes at which the deal under way must stop.
    deal_ends_at: Option<u64>,
    deal_analysis: Analysis,
    /// Each move, and the sum of its values over the deals.
    totals: Vec<(u32, i64)>,
    analysis: Analysis,
    line: Vec<u32>,
}

type AnyMethod = Box<dyn Method + Send + Sync>;

/// Alpha-beta leaves a quarter of the memory to the Connect Four solver.
fn searches_for(options: &OpponentOptions) -> Result<(AnyMethod, Endgame)> {
    let solver_bytes = if options.algorithm == Algorithm::AlphaBeta { options.table_bytes / 4 } else { 0 };
    let method: AnyMethod = match options.algorithm {
        Algorithm::AlphaBeta => Box::new(Deepening::new(AlphaBeta::new(options.table_bytes - solver_bytes)?)),
        Algorithm::Minimax => Box::new(Deepening::new(Minimax::new(false))),
        Algorithm::MaxN => Box::new(Deepening::new(Minimax::new(true))),
        Algorithm::MonteCarlo => Box::new(MonteCarlo::new(options.table_bytes)?),
    };
    Ok((method, Endgame::new(solver_bytes)?))
}

/// What a built-in game tells a search besides its rules.
#[derive(Default)]
struct Extras {
    setting: u32,
    connect_four: Option<Position>,
}

impl Opponent {
    /// Allocates the table.
    pub fn new(options: &OpponentOptions) -> Result<Self> {
        options.check()?;
        let (method, endgame) = searches_for(options)?;
        Ok(Self {
            options: *options,
            method,
            endgame,
            position: None,
            is_current: false,
            plan: Plan::default(),
            moves: Vec::new(),
            scratch: Vec::new(),
            path: Vec::new(),
            nodes: 0,
            deals_done: 0,
            deal_ends_at: None,
            deal_analysis: Analysis::default(),
            totals: Vec::new(),
            analysis: Analysis::default(),
            line: Vec::new(),
        })
    }

    /// The options in use.
    pub fn options(&self) -> &OpponentOptions {
        &self.options
    }

    /// Changes the options. If they differ, an unfinished search starts again.
    pub fn set_options(&mut self, options: &OpponentOptions) -> Result {
        options.check()?;
        if (options.algorithm, options.table_bytes) != (self.options.algorithm, self.options.table_bytes) {
            (self.method, self.endgame) = searches_for(options)?;
        }
        if std::mem::replace(&mut self.options, *options) != *options {
            self.restart();
        }
        Ok(())
    }

    /// Drops an unfinished search. Needed only when rules without a hash have changed position since the last slice.
    pub fn restart(&mut self) {
        self.position = None;
    }

    /// Searches a built-in game for up to `slice_nodes` positions, or with 0 to the end. It carries on with an
    /// unfinished search of the same position, and otherwise starts one.
    pub fn think(&mut self, game: &mut Game, slice_nodes: u64) -> Result<Decision> {
        self.think_until(game, slice_nodes, &|| false)
    }

    /// Like [`Opponent::think`], but also stops soon after `cancelled` returns true.
    pub fn think_until(&mut self, game: &mut Game, slice_nodes: u64, cancelled: &dyn Fn() -> bool) -> Result<Decision> {
        let (rules, setting) = game.searchable();
        let extras = Extras { setting, connect_four: rules.as_connect_four() };
        self.run("game", rules, extras, slice_nodes, cancelled)
    }

    /// Like [`Opponent::think`], for the caller's own game. The game ends up where it started, even after an error.
    pub fn think_custom<R: Rules + ?Sized>(&mut self, rules: &mut R, slice_nodes: u64) -> Result<Decision> {
        self.think_custom_until(rules, slice_nodes, &|| false)
    }

    /// Like [`Opponent::think_custom`], but also stops soon after `cancelled` returns true.
    pub fn think_custom_until<R: Rules + ?Sized>(
        &mut self,
        rules: &mut R,
        slice_nodes: u64,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Decision> {
        let search = |rules: &mut dyn Rules| self.run("rules", rules, Extras::default(), slice_nodes, cancelled);
        Guarded::run(rules, search).inspect_err(|_| self.forget())
    }

    /// The expected moves, starting with the chosen one. It stops at chance, at secrets and after a mistake.
    pub fn line(&self) -> &[u32] {
        &self.line
    }

    /// Every legal move and its value, best first. It is empty unless the options ask for it.
    pub fn move_values(&self) -> &[(u32, i32)] {
        if self.options.values_every_move && self.plan.task.values_every_move { &self.analysis.ranking } else { &[] }
    }

    fn forget(&mut self) {
        self.restart();
        self.analysis.start(&[]);
        self.line.clear();
    }

    fn run(
        &mut self,
        argument: &'static str,
        rules: &mut dyn Rules,
        Extras { setting, connect_four }: Extras,
        slice_nodes: u64,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Decision> {
        let player = match rules.turn() {
            Turn::Player(player) => player,
            Turn::Chance => {
                return Err(Error::invalid(argument, "is at a turn of chance: play its outcome, then search"));
            }
            Turn::Over => {
                self.forget();
                return Ok(Decision { is_done: true, ..Decision::default() });
            }
        };
        let (has_secrets, fingerprint) = (rules.has_secrets(), self.fingerprint(rules, player));
        let carries_on = self.position == Some((fingerprint, setting));
        // A search that changes hands has to run its nodes again.
        self.is_current &= self.plan.task.is_delegated == rules.searches_subtrees();
        let behind = if carries_on && !self.is_current { self.nodes } else { 0 };
        if !carries_on || !self.is_current {
            let moves = self.scratch.len();
            self.analysis.ranking.try_reserve(moves)?;
            self.deal_analysis.ranking.try_reserve(moves)?;
            self.totals.try_reserve(moves)?;
            self.method.reserve(moves)?;
            self.start(rules, player, fingerprint, connect_four);
        }
        // Unset while the search runs, so that one that a panic has cut short is never carried on.
        (self.position, self.is_current) = (None, true);
        let budget = if slice_nodes == 0 { 0 } else { slice_nodes.saturating_add(behind) };
        let mut counter = NodeCounter::new(self.nodes, budget, cancelled);
        while self.deals_done < self.plan.deals && self.search_deal(rules, has_secrets, &mut counter)? {}
        let is_done = self.deals_done == self.plan.deals && self.endgame.run(&mut counter, &mut self.analysis);
        self.nodes = counter.nodes;
        self.position = Some((fingerprint, setting)).filter(|_| !is_done);
        Ok(Decision { is_done, was_cancelled: counter.was_stopped, ..self.decide() })
    }

    /// Lists the legal moves in `scratch`, and hashes what the player can see of the position.
    fn fingerprint(&mut self, rules: &mut dyn Rules, player: u32) -> u64 {
        let has_secrets = rules.has_secrets();
        if has_secrets {
            rules.deal(player, 0);
        }
        self.scratch.clear();
        rules.moves(&mut self.scratch);
        let position = rules.hash().unwrap_or_else(|| rules.score(player) as u64);
        if has_secrets {
            rules.undeal();
        }
        self.scratch.iter().chain([&player]).fold(mix(position), |hash, &word| mix(hash ^ (u64::from(word) + 1)))
    }

    fn start(&mut self, rules: &dyn Rules, player: u32, fingerprint: u64, connect_four: Option<Position>) {
        let (options, has_secrets) = (&self.options, rules.has_secrets());
        let mut random = Random::new(mix(options.seed) ^ fingerprint);
        self.moves.clone_from(&self.scratch);
        if options.seed != 0 {
            random.shuffle(&mut self.moves);
        }
        let (mistakes, mut nodes) = (options.draw_mistakes(&mut random), options.nodes_at_difficulty());
        let connect_four = connect_four.filter(|_| options.wants_perfect_play());
        self.endgame.start(connect_four, nodes);
        if connect_four.is_some() {
            nodes = nodes.div_ceil(3).min(MAX_NODES_BEFORE_SOLVING);
        }
        let affordable_deals = (nodes / self.moves.len() as u64).clamp(1, options.deals.into()) as u32;
        let deals = if has_secrets { affordable_deals } else { 1 };
        let values_every_move = options.values_every_move || has_secrets || mistakes > 0;
        let (max_depth, must_reach_depth) =
            (options.depth_at_difficulty(), options.max_nodes == 0 && options.max_depth > 0);
        let (algorithm, is_delegated, seed) = (options.algorithm, rules.searches_subtrees(), random.next_u64());
        let task = Task { algorithm, is_delegated, player, seed, max_depth, must_reach_depth, values_every_move };
        self.plan = Plan { task, mistakes, deals, nodes_per_deal: nodes / u64::from(deals) };
        (self.nodes, self.deals_done, self.deal_ends_at) = (0, 0, None);
        self.analysis.start(&self.moves);
        self.totals.clear();
        self.totals.extend(self.moves.iter().map(|&chosen| (chosen, 0)));
    }

    /// Returns whether the deal's search has ended.
    fn search_deal(&mut self, rules: &mut dyn Rules, has_secrets: bool, counter: &mut NodeCounter) -> Result<bool> {
        let task = Task { seed: mix(self.plan.task.seed ^ u64::from(self.deals_done)), ..self.plan.task };
        let analysis = if has_secrets { &mut self.deal_analysis } else { &mut self.analysis };
        let ends_at = *self.deal_ends_at.get_or_insert_with(|| {
            self.path.clear();
            self.method.start(task, &self.moves);
            analysis.start(&self.moves);
            counter.nodes.saturating_add(self.plan.nodes_per_deal)
        });
        let slice_ends_at = counter.limit;
        counter.limit = slice_ends_at.min(ends_at);
        if has_secrets {
            rules.deal(task.player, mix(task.seed));
        }
        let has_ended = Cursor::visit(rules, &mut self.path, |cursor| self.method.run(cursor, counter, analysis));
        if has_secrets {
            rules.undeal();
        }
        counter.limit = slice_ends_at;
        if !has_ended? && counter.nodes < ends_at {
            return Ok(false);
        }
        (self.deals_done, self.deal_ends_at) = (self.deals_done + 1, None);
        if has_secrets {
            self.add_deal();
        }
        Ok(true)
    }

    fn add_deal(&mut self) {
        let (deal, analysis) = (&mut self.deal_analysis, &mut self.analysis);
        deal.ranking.sort_compact_by_key(|&entry| entry);
        for (chosen, total) in &mut self.totals {
            *total += i64::from(deal.ranking[deal.ranking.partition_point(|entry| entry.0 < *chosen)].1);
        }
        // The ranking holds places in `totals` while it is sorted, since equal totals keep that order.
        analysis.ranking.iter_mut().zip(0..).for_each(|(entry, place)| entry.0 = place);
        analysis.ranking.sort_compact_by_key(|&(place, _)| (Reverse(self.totals[place as usize].1), place));
        for entry in &mut analysis.ranking {
            let (chosen, total) = self.totals[entry.0 as usize];
            *entry = (chosen, (total / i64::from(self.deals_done)) as i32);
        }
        analysis.line[0] = analysis.ranking[0].0;
        analysis.depth = if self.deals_done == 1 { deal.depth } else { analysis.depth.min(deal.depth) };
    }

    /// A mistake is the next best move, but never throws away a win, or walks into a loss, that the search has seen.
    fn decide(&mut self) -> Decision {
        let Analysis { ranking, line, depth, is_exact } = &self.analysis;
        let undecided = ranking.iter().take_while(|entry| plies_to_end(entry.1).is_none()).count();
        let place = if *depth == 0 { 0 } else { self.plan.mistakes.min(undecided.saturating_sub(1)) };
        let (chosen, value) = ranking[place];
        self.line.clear();
        self.line.extend_from_slice(if place == 0 { line } else { std::slice::from_ref(&chosen) });
        let (plies, depth, is_exact) = (plies_to_end(value), *depth, *is_exact);
        Decision { chosen: Some(chosen), value, plies, depth, is_exact, nodes: self.nodes, ..Decision::default() }
    }
}
