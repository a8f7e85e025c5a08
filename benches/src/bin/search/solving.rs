//! Exact Connect Four on Pascal Pons's test sets, with no book and nothing kept between positions.

use bytemuck::Zeroable;
use connect_four_ai::{Position, Solver};
use igra_bench::abi::{IgraGame, IgraSolution};
use igra_bench::{Row, Suite, call};

pub fn race(suite: &Suite) {
    for (set, step) in [("L2_R2", 5), ("L1_R1", 1)] {
        let name = &format!("Exact Connect Four, Test_{set}");
        let Some(path) = testkit::data::find(&format!("connect4/Test_{set}")).filter(|_| suite.wants(name)) else {
            continue;
        };
        let text = std::fs::read_to_string(path).unwrap();
        let games: Vec<&str> = text.lines().step_by(step).map(|line| line.split_once(' ').unwrap().0).collect();

        let mut game = IgraGame::zeroed();
        call!(igra_game_create_in_a_row(7, 6, 4, 1, std::ptr::null(), &mut game));
        let igra = || games.iter().map(|columns| score(game, columns)).collect::<Vec<_>>();
        let mut solver = Solver::empty();
        let mut peer = || {
            let score = |columns: &&str| {
                solver.reset();
                i32::from(solver.solve(&Position::from_moves(columns).unwrap()))
            };
            games.iter().map(score).collect::<Vec<_>>()
        };
        assert_eq!(igra(), peer());
        suite.race(Row { name, peer: "connect-four-ai", items: games.len(), target: 1.3 }, igra, peer);
        call!(igra_game_destroy(game));
    }
}

fn score(game: IgraGame, columns: &str) -> i32 {
    call!(igra_game_reset(game));
    columns.bytes().for_each(|column| call!(igra_game_play(game, u32::from(column - b'1'))));
    let mut solution = IgraSolution::zeroed();
    call!(igra_game_solve(game, 0, &mut solution));
    solution.value * (22 - (columns.len() as i32 + solution.plies as i32 + 1) / 2)
}
