//! A game whose rules are an object's methods.

use super::game::IgraGame;
use anyhow::{Error, Result, anyhow, ensure};
use godot::prelude::*;
use igra::search::{Rules, Turn};
use std::cell::OnceCell;

pub struct ScriptRules {
    game: Gd<Object>,
    /// Made once, since a search calls them at every node.
    required: [StringName; 5],
    hash: Option<StringName>,
    weight: Option<StringName>,
    players: u32,
    has_secrets: bool,
    failure: OnceCell<Error>,
}

const REQUIRED: [&str; 5] = ["get_turn", "get_moves", "play", "undo", "get_score"];
const TURN: usize = 0;
const MOVES: usize = 1;
const PLAY: usize = 2;
const UNDO: usize = 3;
const SCORE: usize = 4;

impl ScriptRules {
    /// Lends the rules to a search. A failure of the script is the cause of whatever the search then reports.
    pub fn run<T>(game: Gd<Object>, search: impl FnOnce(&mut Self) -> igra::Result<T>) -> Result<T> {
        let optional = |method: &str| game.has_method(method).then(|| StringName::from(method));
        let has_secrets = game.has_method("deal");
        for method in REQUIRED.into_iter().chain(has_secrets.then_some("undeal")) {
            ensure!(game.has_method(method), "`game` has no method `{method}`");
        }
        let (hash, weight, count) = (optional("get_hash"), optional("get_weight"), optional("get_player_count"));
        let required = REQUIRED.map(StringName::from);
        let mut rules = Self { game, required, hash, weight, players: 2, has_secrets, failure: OnceCell::new() };
        rules.players = count.map_or(2, |method| rules.integer(&method, &[]));
        let result = search(&mut rules);
        rules.failure.into_inner().map_or_else(|| Ok(result?), Err)
    }

    fn fail(&self, error: Error) {
        _ = self.failure.set(error);
    }

    fn call(&self, method: &StringName, arguments: &[Variant]) -> Variant {
        if !self.game.is_instance_valid() {
            self.fail(anyhow!("`game` was freed during the search"));
            return Variant::nil();
        }
        self.game.clone().try_call(method, arguments).unwrap_or_else(|_| {
            self.fail(anyhow!("`game.{method}` cannot be called with {} integer arguments", arguments.len()));
            Variant::nil()
        })
    }

    fn integer<T: FromGodot + Default>(&self, method: &StringName, arguments: &[Variant]) -> T {
        let value = self.call(method, arguments);
        value.try_to().unwrap_or_else(|_| {
            self.fail(anyhow!("`game.{method}` returned {value}, which is not an integer in its range"));
            T::default()
        })
    }
}

fn as_moves(list: &Variant) -> Option<Vec<i32>> {
    match list.get_type() {
        VariantType::PACKED_INT32_ARRAY => Some(list.to::<PackedInt32Array>().to_vec()),
        _ => match list.try_to::<Array<i64>>() {
            Ok(typed) => typed.iter_shared().map(|chosen| chosen.try_into().ok()).collect(),
            Err(_) => list.try_to::<VarArray>().ok()?.iter_shared().map(|chosen| chosen.try_to().ok()).collect(),
        },
    }
}

impl Rules for ScriptRules {
    fn turn(&self) -> Turn {
        match i64::from(self.integer::<i32>(&self.required[TURN], &[])) {
            IgraGame::OVER => Turn::Over,
            IgraGame::CHANCE => Turn::Chance,
            player => Turn::Player(player as u32),
        }
    }

    fn moves(&self, moves: &mut Vec<u32>) {
        let list = self.call(&self.required[MOVES], &[]);
        match as_moves(&list) {
            Some(list) => moves.extend(list.into_iter().map(|chosen| chosen as u32)),
            None => self.fail(anyhow!("`game.get_moves` returned {list}, which is not an array of 32-bit integers")),
        }
    }

    fn play(&mut self, chosen: u32) {
        self.call(&self.required[PLAY], vslice![chosen as i32]);
    }

    fn undo(&mut self, chosen: u32) {
        self.call(&self.required[UNDO], vslice![chosen as i32]);
    }

    fn score(&self, player: u32) -> i32 {
        self.integer(&self.required[SCORE], vslice![player])
    }

    fn players(&self) -> u32 {
        self.players
    }

    fn hash(&self) -> Option<u64> {
        self.hash.as_ref().map(|method| self.integer::<i64>(method, &[]) as u64)
    }

    fn weight(&self, chosen: u32) -> u32 {
        self.weight.as_ref().map_or(1, |method| self.integer(method, vslice![chosen as i32]))
    }

    fn has_secrets(&self) -> bool {
        self.has_secrets
    }

    fn deal(&mut self, observer: u32, seed: u64) {
        self.call(&"deal".into(), vslice![observer, seed as i64]);
    }

    fn undeal(&mut self) {
        self.call(&"undeal".into(), &[]);
    }

    fn has_failed(&self) -> bool {
        self.failure.get().is_some()
    }
}
