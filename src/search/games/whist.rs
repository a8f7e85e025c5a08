//! Whist for three or four, each for themselves: eight cards each from a deck of 32, follow suit, and spades are
//! trumps. A card is `suit * 8 + rank`, and a hand is a set of them.

use super::{BuiltIn, cells_holding, check_cells, impossible, members};
use crate::random::Random;
use crate::search::rules::{Rules, Turn, mix};
use crate::{Error, Result};

const HAND_SIZE: u32 = 8;
const DECK: u64 = 0xFFFF_FFFF;
const TRUMPS: u32 = 3;
const TRICK_SCORE: i32 = 100;
/// A cell's value is one of these plus a player, or 0 for a card that was not dealt.
const IN_HAND: u8 = 1;
const ON_TABLE: u8 = 5;
const WON: u8 = 9;

fn suit_of(card: u32) -> u64 {
    0xFF << (card & !7)
}

/// What everybody at the table has seen.
#[derive(Clone, Copy, Default)]
struct Public {
    players: usize,
    player: usize,
    /// Each player's card in this trick, if they have played it.
    table: [Option<u8>; 4],
    won: [u64; 4],
    /// The cards of the suits that each player has failed to follow.
    lacks: [u64; 4],
}

impl Public {
    fn cards_on_table(&self) -> usize {
        self.table.iter().flatten().count()
    }

    fn led_card(&self) -> Option<u32> {
        self.table[(self.player + self.players - self.cards_on_table()) % self.players].map(u32::from)
    }

    fn table_set(&self) -> u64 {
        self.table.iter().flatten().fold(0, |set, card| set | 1 << card)
    }

    fn tricks(&self, player: usize) -> u32 {
        self.won[player].count_ones() / self.players as u32
    }

    fn hand_size(&self, player: usize) -> u32 {
        let tricks: u32 = (0..self.players).map(|winner| self.tricks(winner)).sum();
        HAND_SIZE.saturating_sub(tricks + u32::from(self.table[player].is_some()))
    }

    fn trick_taker(&self) -> Option<usize> {
        // Trumps are the highest cards of the deck.
        let best = (self.table_set() & (suit_of(self.led_card()?) | suit_of(TRUMPS * 8))).ilog2();
        self.table.iter().position(|&card| card == Some(best as u8))
    }

    /// Hands that agree with all this and with the observer's own hand, which is all that it is given.
    fn guess_hands(&self, observer: usize, own_hand: u64, seed: u64) -> [u64; 4] {
        const STOCK: usize = 4;
        let mut unseen = DECK & !self.won.iter().fold(own_hand | self.table_set(), |seen, won| seen | won);
        let (mut hands, mut room, mut lacks) = ([0; 5], [0; 5], [0; 5]);
        for player in (0..self.players).filter(|&player| player != observer) {
            (room[player], lacks[player]) = (self.hand_size(player), self.lacks[player]);
        }
        room[STOCK] = unseen.count_ones() - room.iter().sum::<u32>();
        hands[observer] = own_hand;

        // Hall's condition: every set of suits fits the hands that may hold one of them.
        let can_finish = |unseen: u64, room: &[u32; 5]| {
            (1..16).all(|suits| {
                let cards = unseen & members(suits).fold(0, |cards, suit| cards | suit_of(suit * 8));
                cards.count_ones() <= (0..5).filter(|&hand| cards & !lacks[hand] != 0).map(|hand| room[hand]).sum()
            })
        };
        let mut random = Random::new(seed);
        for card in members(unseen) {
            unseen ^= 1 << card;
            let weights: [u32; 5] = std::array::from_fn(|hand| {
                let mut after = room;
                after[hand] = after[hand].saturating_sub(1);
                if lacks[hand] >> card & 1 == 0 && can_finish(unseen, &after) { room[hand] } else { 0 }
            });
            let (mut ticket, mut hand) = (random.below(weights.iter().sum()), 0);
            while ticket >= weights[hand] {
                (ticket, hand) = (ticket - weights[hand], hand + 1);
            }
            hands[hand] |= 1 << card;
            room[hand] -= 1;
        }
        [hands[0], hands[1], hands[2], hands[3]]
    }
}

pub struct Whist {
    seed: u64,
    public: Public,
    hands: [u64; 4],
    earlier: Vec<Public>,
    set_aside: [u64; 4],
}

impl Whist {
    pub fn new(players: u32, seed: u64) -> Result<Self> {
        if !(3..=4).contains(&players) {
            return Err(Error::invalid("players", format_args!("is {players}, but must be 3 or 4")));
        }
        let public = Public { players: players as usize, ..Public::default() };
        let mut game = Self { seed, public, hands: [0; 4], earlier: Vec::new(), set_aside: [0; 4] };
        game.reset();
        Ok(game)
    }
}

impl Rules for Whist {
    fn turn(&self) -> Turn {
        if self.hands[self.public.player] == 0 { Turn::Over } else { Turn::Player(self.next_player()) }
    }

    fn moves(&self, moves: &mut Vec<u32>) {
        let hand = self.hands[self.public.player];
        let following = hand & self.public.led_card().map_or(0, suit_of);
        moves.extend(members(if following == 0 { hand } else { following }));
    }

    fn play(&mut self, card: u32) {
        self.earlier.push(self.public);
        let (public, player) = (&mut self.public, self.earlier[self.earlier.len() - 1].player);
        self.hands[player] ^= 1 << card;
        public.lacks[player] |= public.led_card().map_or(0, suit_of) & !suit_of(card);
        public.table[player] = Some(card as u8);
        public.player = (player + 1) % public.players;
        if public.cards_on_table() == public.players
            && let Some(taker) = public.trick_taker()
        {
            public.won[taker] |= public.table_set();
            (public.player, public.table) = (taker, [None; 4]);
        }
    }

    fn undo(&mut self, card: u32) {
        self.public = self.earlier.pop().unwrap_or(self.public);
        self.hands[self.public.player] ^= 1 << card;
    }

    /// The tricks taken, and a guess at those that the hand will take.
    fn score(&self, player: u32) -> i32 {
        let player = player as usize;
        let ucb = |card: u32| match (card / 8, card % 8) {
            (TRUMPS, rank) => 30 + 9 * rank as i32,
            (_, rank) => [0, 1, 2, 4, 8, 16, 32, 60][rank as usize],
        };
        let leading = if self.public.trick_taker() == Some(player) { 70 } else { 0 };
        TRICK_SCORE * self.public.tricks(player) as i32 + leading + members(self.hands[player]).map(ucb).sum::<i32>()
    }

    fn players(&self) -> u32 {
        self.public.players as u32
    }

    fn hash(&self) -> Option<u64> {
        let public = &self.public;
        Some((0..public.players).fold(public.player as u64, |hash, player| {
            let card = public.table[player].map_or(0, |card| u64::from(card) + 1);
            mix(hash ^ self.hands[player] << 32 ^ card << 16 ^ u64::from(public.won[player].count_ones()) << 8)
        }))
    }

    fn has_secrets(&self) -> bool {
        true
    }

    fn deal(&mut self, observer: u32, seed: u64) {
        let guess = self.public.guess_hands(observer as usize, self.hands[observer as usize], seed);
        self.set_aside = std::mem::replace(&mut self.hands, guess);
    }

    fn undeal(&mut self) {
        self.hands = self.set_aside;
    }
}

impl BuiltIn for Whist {
    fn size(&self) -> (u32, u32) {
        (8, 4)
    }

    fn cell(&self, card: usize) -> u8 {
        let place = |player: usize| {
            let on_table = self.public.table[player].map_or(0, |card| 1 << card);
            let places = [(self.hands[player], IN_HAND), (on_table, ON_TABLE), (self.public.won[player], WON)];
            places.into_iter().find(|(cards, _)| cards >> card & 1 == 1).map(|(_, place)| place + player as u8)
        };
        (0..self.public.players).find_map(place).unwrap_or(0)
    }

    fn move_cells(&self, card: u32, add: &mut dyn FnMut(u32)) {
        add(card);
    }

    fn set_up(&mut self, cells: &[u8], player: u32) -> Result {
        check_cells(cells, WON + 3)?;
        let [hands, table, won] =
            [IN_HAND, ON_TABLE, WON].map(|place| [0, 1, 2, 3].map(|player| cells_holding(cells, place + player)));
        let (players, player) = (self.public.players, player as usize);
        let cards = table.map(|set| members(set).next().map(|card| card as u8));
        let mut public = Public { players, player, table: cards, won, lacks: [0; 4] };
        if players == 3 && hands[3] | table[3] | won[3] != 0 {
            return impossible("a fourth player has cards");
        }
        let played = public.cards_on_table();
        let has_played = |seat: usize| (1..=played).contains(&((player + players - seat) % players));
        if (0..players).any(|seat| table[seat].count_ones() != u32::from(has_played(seat))) {
            return impossible(format_args!("the table must hold one card from each player just before {player}"));
        }
        if let Some(seat) = won.iter().position(|cards| !cards.count_ones().is_multiple_of(players as u32)) {
            return impossible(format_args!("player {seat} has won part of a trick"));
        }
        let tricks: u32 = (0..players).map(|seat| public.tricks(seat)).sum();
        for seat in 0..players {
            let count = (hands[seat] | table[seat]).count_ones();
            if count + tricks != HAND_SIZE {
                return impossible(format_args!("player {seat} has {count} cards after {tricks} of 8 tricks"));
            }
            let led_suit = public.led_card().map_or(0, suit_of);
            public.lacks[seat] = if table[seat] & !led_suit != 0 { led_suit } else { 0 };
            if hands[seat] & public.lacks[seat] != 0 {
                return impossible(format_args!("player {seat} did not follow suit"));
            }
        }
        (self.public, self.hands) = (public, hands);
        self.earlier.clear();
        Ok(())
    }

    fn reset(&mut self) {
        let mut deck: [u32; 32] = std::array::from_fn(|card| card as u32);
        Random::new(self.seed).shuffle(&mut deck);
        self.public = Public { players: self.public.players, ..Public::default() };
        for (hand, cards) in self.hands[..self.public.players].iter_mut().zip(deck.chunks(HAND_SIZE as usize)) {
            *hand = cards.iter().fold(0, |hand, card| hand | 1 << card);
        }
        self.earlier.clear();
    }

    fn next_player(&self) -> u32 {
        self.public.player as u32
    }

    fn why_illegal(&self, card: u32) -> String {
        let is_held = card < 32 && self.hands[self.public.player] >> card & 1 == 1;
        format!("player {} {}", self.public.player, if is_held { "must follow suit" } else { "holds no such card" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guessed_deal_explains_every_card_that_was_played() {
        let mut random = Random::new(1);
        for seed in 0..200 {
            let (mut game, mut played) = (Whist::new(3 + seed % 2, seed.into()).unwrap(), Vec::new());
            let legal_moves = |game: &Whist| {
                let mut moves = Vec::new();
                game.moves(&mut moves);
                moves
            };
            while let Turn::Player(observer) = game.turn() {
                let real = game.hands;
                game.deal(observer, random.next_u64());
                assert_eq!(game.hands.map(u64::count_ones), real.map(u64::count_ones));
                assert_eq!(game.hands[observer as usize], real[observer as usize]);
                played.iter().rev().for_each(|&card| game.undo(card));
                assert_eq!(game.hands.iter().fold(0, |all, hand| all | hand).count_ones(), HAND_SIZE * game.players());
                for &card in &played {
                    assert!(legal_moves(&game).contains(&card));
                    game.play(card);
                }
                game.undeal();
                let moves = legal_moves(&game);
                played.push(moves[random.below(moves.len() as u32) as usize]);
                game.play(played[played.len() - 1]);
            }
        }
    }
}
