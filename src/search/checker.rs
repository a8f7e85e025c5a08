//! Plays the user's rules at random, and reports the first undo, hash or deal that is wrong.

use super::engine::Cursor;
use super::guarded::Guarded;
use super::rules::{MAX_DEPTH, Rules, Turn, mix};
use crate::batch::memory::TryVec;
use crate::random::Random;
use crate::{Error, Result};
use std::collections::HashMap;

const MOVES_TRIED_PER_POSITION: usize = 16;
const MAX_REMEMBERED_HASHES: usize = 1 << 18;

/// Plays `games` random games from the current position, and returns to it. An error names the faulty method and the
/// moves that show the fault.
pub fn check_rules<R: Rules + ?Sized>(rules: &mut R, seed: u64, games: u32) -> Result {
    Guarded::run(rules, |rules| check(rules, seed, games))
}

fn check(rules: &mut dyn Rules, seed: u64, games: u32) -> Result {
    let mut checker = Checker { random: Random::new(seed), seen: HashMap::new(), moves: Vec::new() };
    for _ in 0..games {
        checker.moves.clear();
        Cursor::visit(rules, &mut Vec::new(), |cursor| checker.play_game(cursor))?;
        if rules.has_failed() {
            break;
        }
    }
    Ok(())
}

/// All that the rules say about a position.
#[derive(PartialEq)]
struct Snapshot {
    turn: Turn,
    moves: Vec<u32>,
    weights: Vec<u32>,
    scores: Vec<i32>,
    hash: Option<u64>,
}

impl Snapshot {
    fn of(rules: &dyn Rules) -> Self {
        let (turn, mut moves) = (rules.turn(), Vec::new());
        if turn != Turn::Over {
            rules.moves(&mut moves);
            moves.sort_unstable();
        }
        let weights = moves.iter().filter(|_| turn == Turn::Chance).map(|&chosen| rules.weight(chosen)).collect();
        let scores = (0..rules.players()).map(|player| rules.score(player)).collect();
        Self { turn, moves, weights, scores, hash: rules.hash() }
    }

    fn difference(&self, other: &Self) -> Option<&'static str> {
        let parts = [
            ("turn", self.turn != other.turn),
            ("legal moves", self.moves != other.moves || self.weights != other.weights),
            ("score", self.scores != other.scores),
            ("hash", self.hash != other.hash),
        ];
        parts.into_iter().find(|part| part.1).map(|part| part.0)
    }

    fn digest(&self) -> (Turn, u64) {
        let words =
            self.moves.iter().chain(&self.weights).copied().chain(self.scores.iter().map(|&score| score as u32));
        (self.turn, words.fold(1, |digest, word| mix(digest ^ u64::from(word))))
    }
}

struct Checker {
    random: Random,
    seen: HashMap<u64, (Turn, u64)>,
    moves: Vec<u32>,
}

impl Checker {
    fn play_game(&mut self, cursor: &mut Cursor) -> Result {
        let mut earlier = Vec::new();
        loop {
            let now = self.look(cursor.rules)?;
            if now.turn == Turn::Over || cursor.depth() == MAX_DEPTH {
                break;
            }
            if let Turn::Player(observer) = now.turn
                && cursor.rules.has_secrets()
            {
                self.try_deal(cursor.rules, observer, &now)?;
            }
            let mut choices = now.moves.clone();
            self.random.shuffle(&mut choices);
            for &chosen in choices.iter().take(MOVES_TRIED_PER_POSITION) {
                self.play(cursor, chosen);
                self.look(cursor.rules)?;
                self.undo(cursor, &now)?;
            }
            self.play(cursor, choices[0]);
            earlier.try_push(now)?;
        }
        earlier.iter().rev().try_for_each(|before| self.undo(cursor, before))
    }

    fn play(&mut self, cursor: &mut Cursor, chosen: u32) {
        cursor.play(chosen);
        self.moves.push(chosen);
    }

    fn undo(&mut self, cursor: &mut Cursor, before: &Snapshot) -> Result {
        cursor.undo();
        if let Some(part) = Snapshot::of(cursor.rules).difference(before) {
            return self.fault("rules.undo", &format!("of the last move did not restore the {part}"));
        }
        self.moves.pop();
        Ok(())
    }

    fn look(&mut self, rules: &dyn Rules) -> Result<Snapshot> {
        let now = Snapshot::of(rules);
        if let Some(pair) = now.moves.windows(2).find(|pair| pair[0] == pair[1]) {
            self.fault("rules.moves", &format!("gave {} twice", pair[0]))?;
        }
        if let Some(hash) = now.hash {
            match self.seen.get(&hash) {
                Some(&(turn, _)) if turn != now.turn => self.fault("rules.hash", "is the same for different turns")?,
                Some(&known) if known != now.digest() => self.fault("rules.hash", "is that of a different position")?,
                None if self.seen.len() < MAX_REMEMBERED_HASHES => drop(self.seen.insert(hash, now.digest())),
                _ => {}
            }
        }
        Ok(now)
    }

    fn try_deal(&mut self, rules: &mut dyn Rules, observer: u32, real: &Snapshot) -> Result {
        let seed = self.random.next_u64();
        let [guess, again] = [(); 2].map(|()| {
            rules.deal(observer, seed);
            let guess = Snapshot::of(rules);
            rules.undeal();
            guess
        });
        if let Some(part) = Snapshot::of(rules).difference(real) {
            self.fault("rules.undeal", &format!("did not restore the {part}"))
        } else if guess.turn != real.turn || guess.moves != real.moves {
            self.fault("rules.deal", "changed the observer's own turn or legal moves")
        } else if guess != again {
            self.fault("rules.deal", "gave two guesses for one seed")
        } else {
            Ok(())
        }
    }

    fn fault(&self, method: &'static str, reason: &str) -> Result {
        Err(Error::invalid(method, format_args!("{reason}, after the moves {:?}", self.moves)))
    }
}
