//! Alpha-beta to a fixed depth over the caller's own game, against the `minimax` crate at its fastest settings.

use super::connect_four::{Board, ConnectFour};
use bytemuck::Zeroable;
use igra_bench::abi::{IgraDecision, IgraOpponent, IgraOpponentOptions};
use igra_bench::{Row, Suite, call};
use minimax::{IterativeOptions, IterativeSearch, Strategy};
use std::time::Instant;

const DEPTH: u8 = 10;
const TABLE_BYTES: u32 = 1 << 20;

pub fn race(suite: &Suite) {
    let name = "Alpha-beta through C callbacks, Connect Four to depth 10";
    if !suite.wants(name) {
        return;
    }
    let opening = |columns: [u32; 2]| {
        let mut board = Board::default();
        columns.into_iter().for_each(|column| board.play(column));
        board
    };
    let boards: Vec<Board> = (0..49).step_by(3).map(|index| opening([index / 7, index % 7])).collect();

    let (mut options, mut opponent) = (IgraOpponentOptions::zeroed(), IgraOpponent::zeroed());
    call!(igra_opponent_options_init(&mut options, size_of_val(&options) as u32));
    (options.max_depth, options.max_nodes, options.table_bytes) = (DEPTH.into(), 0, TABLE_BYTES);
    call!(igra_opponent_create(&options, &mut opponent));
    let igra = || {
        let value = |mut board: Board| {
            let mut decision = IgraDecision::zeroed();
            call!(igra_opponent_think_custom(opponent, &board.callbacks(), 0, &mut decision));
            decision.value
        };
        boards.iter().copied().map(value).collect::<Vec<_>>()
    };
    let peer = |options: IterativeOptions| {
        let value = |board: &Board| {
            let mut search = IterativeSearch::new(ConnectFour, options.with_table_byte_size(TABLE_BYTES as usize));
            search.set_max_depth(DEPTH);
            search.choose_move(board);
            i32::from(search.root_value())
        };
        boards.iter().map(value).collect::<Vec<_>>()
    };
    let fastest = peer_settings().into_iter().min_by_key(|&options| {
        let start = Instant::now();
        peer(options);
        start.elapsed()
    });
    let fastest = fastest.unwrap();
    assert_eq!(igra(), peer(fastest));
    suite.race(Row { name, peer: "minimax", items: boards.len(), target: 1.0 }, igra, || peer(fastest));
    call!(igra_opponent_destroy(opponent));
}

/// Those that search every line to the full depth.
fn peer_settings() -> Vec<IterativeOptions> {
    let plain = IterativeOptions::new();
    let windows = [plain, plain.with_mtdf(), plain.with_aspiration_window(8)];
    let steps = windows.into_iter().flat_map(|options| [options, options.with_double_step_increment()]);
    steps.flat_map(|options| [options, options.with_countermoves()]).collect()
}
