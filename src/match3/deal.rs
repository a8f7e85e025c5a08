//! Dealing and shuffling: fill cells in order without making a line, and try again until there is a move.
//! Later tries favour one colour, which makes a move likely even on a tiny board of many colours.

use super::EventKind;
use super::engine::Engine;
use super::state::Piece;
use crate::NO_ID;
use crate::batch::sort::CompactSort;

const FAIR_TRIES: u32 = 20;
const TRIES: u32 = 300;

impl Engine {
    /// Colours the pieces in the pool's cells. Without a move after every try, the last try stands.
    pub(super) fn deal(&mut self) -> bool {
        let Self { state, palette, pool, rules, .. } = self;
        (0..TRIES).any(|attempt| {
            pool.iter().for_each(|&(_, at)| state.keys[at] = 0);
            let favorite = palette.draw(&mut state.random);
            for &(_, at) in pool.iter() {
                let favors = attempt >= FAIR_TRIES && state.random.below(2) == 0;
                let drawn = if favors { favorite } else { palette.draw(&mut state.random) };
                let others = (0..rules.colors).map(|offset| ((u32::from(drawn) - 1 + offset) % rules.colors + 1) as u8);
                let mut usable = others.filter(|&key| palette.weights[usize::from(key) - 1] > 0);
                state.keys[at] = usable.find(|&key| !state.would_match(at, key, 0)).unwrap_or(drawn);
            }
            !state.has_match() && state.has_move(rules)
        })
    }

    fn rearrange(&mut self) -> bool {
        let Self { state, pool, rules, .. } = self;
        (0..TRIES).any(|attempt| {
            state.random.shuffle(pool);
            pool.iter().for_each(|&(_, at)| state.keys[at] = 0);
            let (favorite, mut placed) = (pool.first().map_or(0, |first| first.0.key), 0);
            for at in state.span() {
                if state.ids[at] != NO_ID {
                    let favors = attempt >= FAIR_TRIES && state.random.below(2) == 0;
                    let fits = |index: &usize| !state.would_match(at, pool[*index].0.key, 0);
                    let nearby = placed..pool.len().min(placed + 256);
                    let favored = nearby.clone().filter(|&index| favors && pool[index].0.key == favorite).find(fits);
                    let Some(chosen) = favored.or_else(|| nearby.into_iter().find(fits)) else { return false };
                    pool.swap(placed, chosen);
                    state.put(at, pool[placed].0);
                    placed += 1;
                }
            }
            state.has_move(rules)
        })
    }

    /// Leaves no match, and a move if the board's shape has room for one. Colours change only if they must.
    pub(super) fn shuffle(&mut self) {
        self.pool.clear();
        let pieces = self.state.span().map(|at| (self.state.piece(at), at));
        self.pool.extend(pieces.filter(|(piece, _)| piece.id != NO_ID));
        if self.rearrange() {
            let places = self.state.span().filter(|&at| self.state.ids[at] != NO_ID);
            self.struck.extend(places);
        } else {
            self.pool.sort_compact_by_key(|&(_, at)| at);
            self.pool.iter().for_each(|&(piece, at)| self.state.put(at, piece));
            self.pool.retain(|(piece, _): &(Piece, _)| piece.key != 0);
            self.deal();
            self.struck.extend(self.pool.iter().map(|&(_, at)| at));
        }
        for index in 0..self.pool.len() {
            let (from, to) = (self.pool[index].1, self.struck[index]);
            self.emit(EventKind::Shuffled, self.state.piece(to), self.state.cell(from), self.state.cell(to), 0);
        }
        self.struck.clear();
        self.step += 1;
    }
}
