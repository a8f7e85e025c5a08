//! One Connect Four, with one evaluation, for both searches: as `minimax`'s traits and as Igra's callbacks.

use igra_bench::abi::{IGRA_SCORE_LOSS, IGRA_SCORE_WIN, IGRA_TURN_OVER, IgraGameRules};
use minimax::Winner;
use std::ffi::c_void;

const BOTTOM: u64 = 0x0408_1020_4081;
const CELLS: u64 = BOTTOM * 63;
const STEPS: [u32; 4] = [1, 6, 7, 8];

/// Bitboards with seven bits a column.
#[derive(Clone, Copy, Default)]
pub struct Board {
    mover: u64,
    filled: u64,
}

impl Board {
    pub fn play(&mut self, column: u32) {
        self.mover ^= self.filled;
        self.filled |= self.filled + (1 << (7 * column));
    }

    fn undo(&mut self, column: u32) {
        self.filled ^= ((self.filled & 63 << (7 * column)) + (1 << (7 * column))) >> 1;
        self.mover ^= self.filled;
    }

    fn moves(self) -> impl Iterator<Item = u32> {
        [3, 2, 4, 1, 5, 0, 6].into_iter().filter(move |column| self.filled >> (7 * column + 5) & 1 == 0)
    }

    fn is_lost(self) -> bool {
        let stones = self.mover ^ self.filled;
        STEPS.map(|step| (stones & stones >> step, step)).iter().any(|(pairs, step)| pairs & pairs >> (2 * step) != 0)
    }

    /// For the mover: the lead in runs of four cells that are still open and hold at least one and two stones.
    fn evaluate(self) -> i32 {
        let worth = |own: u64| {
            let open = CELLS ^ self.filled | own;
            let in_direction = |step: u32| {
                let runs = open & open >> step & open >> (2 * step) & open >> (3 * step);
                let [a, b, c, d] = [0, 1, 2, 3].map(|index| own >> (index * step));
                (runs & (a | b | c | d)).count_ones() + 4 * (runs & (a & b | c & d | (a | b) & (c | d))).count_ones()
            };
            STEPS.into_iter().map(in_direction).sum::<u32>() as i32
        };
        worth(self.mover) - worth(self.mover ^ self.filled)
    }

    fn player(self) -> u32 {
        self.filled.count_ones() % 2
    }

    pub fn callbacks(&mut self) -> IgraGameRules {
        fn board<'a>(user: *mut c_void) -> &'a mut Board {
            unsafe { &mut *user.cast() }
        }
        extern "C" fn turn(user: *mut c_void) -> i32 {
            let board = board(user);
            if board.is_lost() || board.filled == CELLS { IGRA_TURN_OVER } else { board.player() as i32 }
        }
        unsafe extern "C" fn moves(user: *mut c_void, moves: *mut u32) -> u32 {
            board(user).moves().enumerate().map(|(index, column)| unsafe { moves.add(index).write(column) }).count()
                as u32
        }
        extern "C" fn play(user: *mut c_void, column: u32) {
            board(user).play(column);
        }
        extern "C" fn undo(user: *mut c_void, column: u32) {
            board(user).undo(column);
        }
        extern "C" fn score(user: *mut c_void, player: u32) -> i32 {
            let (board, is_mover) = (board(user), board(user).player() == player);
            match board.is_lost() {
                true if is_mover => IGRA_SCORE_LOSS,
                true => IGRA_SCORE_WIN,
                false if is_mover => board.evaluate(),
                false => -board.evaluate(),
            }
        }
        extern "C" fn hash(user: *mut c_void) -> u64 {
            board(user).mover + board(user).filled
        }
        IgraGameRules {
            struct_size: size_of::<IgraGameRules>() as u32,
            players: 2,
            user: (&raw mut *self).cast(),
            turn: Some(turn),
            moves: Some(moves),
            play: Some(play),
            undo: Some(undo),
            score: Some(score),
            hash: Some(hash),
            weight: None,
            deal: None,
            undeal: None,
            failed: std::ptr::null(),
        }
    }
}

pub struct ConnectFour;

impl minimax::Game for ConnectFour {
    type S = Board;
    type M = u8;

    fn generate_moves(board: &Board, moves: &mut Vec<u8>) -> Option<Winner> {
        Self::get_winner(board).or_else(|| {
            moves.extend(board.moves().map(|column| column as u8));
            None
        })
    }

    fn apply(board: &mut Board, column: u8) -> Option<Board> {
        let mut next = *board;
        next.play(column.into());
        Some(next)
    }

    fn get_winner(board: &Board) -> Option<Winner> {
        if board.is_lost() { Some(Winner::PlayerJustMoved) } else { (board.filled == CELLS).then_some(Winner::Draw) }
    }

    fn zobrist_hash(board: &Board) -> u64 {
        let mixed = (board.mover + board.filled).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        mixed ^ mixed >> 32
    }

    fn table_index(column: u8) -> u16 {
        column.into()
    }

    fn max_table_index() -> u16 {
        6
    }
}

impl minimax::Evaluator for ConnectFour {
    type G = Self;

    fn evaluate(&self, board: &Board) -> minimax::Evaluation {
        board.evaluate() as i16
    }
}
