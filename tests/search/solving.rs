use igra::random::Random;
use igra::search::{Game, GameOptions, Solution};
use igra::{NO_ID, Outcome};
use std::collections::HashMap;

type Size = (u32, u32, u32, bool);
const CONNECT_FOUR: Size = (7, 6, 4, true);

fn game((width, height, k, gravity): Size, moves: &[u32]) -> Game {
    let mut game = Game::in_a_row(width, height, k, gravity, &GameOptions::default()).unwrap();
    moves.iter().for_each(|&chosen| game.play(chosen).unwrap());
    game
}

/// k in a row, written the obvious way.
#[derive(Clone)]
struct Plain {
    size: Size,
    cells: Vec<u8>,
    mover: u8,
    is_won: bool,
}

impl Plain {
    fn new(size: Size) -> Self {
        Self { size, cells: vec![0; (size.0 * size.1) as usize], mover: 1, is_won: false }
    }

    fn moves(&self) -> Vec<u32> {
        let (width, height, _, gravity) = self.size;
        let (count, offset) = if gravity { (width, width * (height - 1)) } else { (width * height, 0) };
        (0..count).filter(|chosen| !self.is_won && self.cells[(chosen + offset) as usize] == 0).collect()
    }

    fn after(&self, chosen: u32) -> Self {
        let (width, height, mut next) = (self.size.0 as i32, self.size.1 as i32, self.clone());
        let cell = (chosen as i32..).step_by(width as usize).find(|&cell| self.cells[cell as usize] == 0).unwrap();
        next.cells[cell as usize] = self.mover;
        let owns = |x, y| {
            (0..width).contains(&x) && (0..height).contains(&y) && self.cells[(y * width + x) as usize] == self.mover
        };
        let run = |dx, dy| (1..).take_while(|step| owns(cell % width + step * dx, cell / width + step * dy)).count();
        let longest = [(1, 0), (0, 1), (1, 1), (1, -1)].map(|(dx, dy)| 1 + run(dx, dy) + run(-dx, -dy));
        next.is_won = longest.iter().any(|&length| length >= self.size.2 as usize);
        next.mover = 3 - self.mover;
        next
    }

    /// 1000 less the plies for a win, and the negative of that for a loss.
    fn minimax(&self, known: &mut HashMap<Vec<u8>, i32>) -> i32 {
        if let Some(&value) = known.get(&self.cells) {
            return value;
        }
        let best = self.moves().into_iter().map(|chosen| self.value_of(chosen, known)).max();
        let value = best.unwrap_or(if self.is_won { -1000 } else { 0 });
        known.insert(self.cells.clone(), value);
        value
    }

    fn value_of(&self, chosen: u32, known: &mut HashMap<Vec<u8>, i32>) -> i32 {
        let value = -self.after(chosen).minimax(known);
        value - value.signum()
    }
}

#[test]
fn solutions_equal_plain_minimax_however_they_are_sliced() {
    let mut random = Random::new(1);
    for round in 0..1500 {
        let (width, height) = (random.between(1, 9), random.between(1, 8));
        let k = if round % 2 == 0 { 4 } else { random.between(1, 6) }.min(width.max(height));
        let size = (width, height, k, round % 3 != 0);
        let (mut plain, mut moves) = (Plain::new(size), Vec::new());
        while (width * height) as usize - moves.len() > if size.3 { 12 } else { 7 } && !plain.is_won {
            let mut choices = plain.moves();
            random.shuffle(&mut choices);
            moves.push(choices.iter().copied().find(|&chosen| !plain.after(chosen).is_won).unwrap_or(choices[0]));
            plain = plain.after(moves[moves.len() - 1]);
        }
        let known = &mut HashMap::new();
        let (expected, whole) = (plain.minimax(known), game(size, &moves).solve(0).unwrap());
        assert_eq!(whole.value * (1000 - whole.plies as i32), expected, "{size:?} {moves:?}");
        if plain.moves().is_empty() {
            assert_eq!((whole.outcome, whole.best_move), (Outcome::FOUND, NO_ID));
            continue;
        }
        assert_eq!(plain.value_of(whole.best_move, known), expected, "{size:?} {moves:?}");

        let (mut sliced, budget, mut nodes) = (game(size, &moves), u64::from(random.between(1, 9)), 0);
        let last = loop {
            let slice = sliced.solve(budget).unwrap();
            assert!(slice.nodes <= budget && plain.moves().contains(&slice.best_move));
            nodes += slice.nodes;
            if slice.outcome.is_found() {
                break slice;
            }
        };
        assert_eq!(Solution { nodes, ..last }, whole);
    }
}

/// The score as Pascal Pons defines it, after columns numbered from 1.
fn published_score(game: &mut Game, columns: &str) -> i32 {
    game.reset();
    columns.bytes().for_each(|column| game.play(u32::from(column - b'1')).unwrap());
    let solution = game.solve(0).unwrap();
    solution.value * (22 - (columns.len() as i32 + solution.plies as i32 + 1) / 2)
}

#[test]
fn connect_four_scores_equal_the_published_sets() {
    let mut game = game(CONNECT_FOUR, &[]);
    assert_eq!([published_score(&mut game, "4455"), published_score(&mut game, "44455554221")], [18, -15]);
    for (set, step) in [("L3_R1", 1), ("L2_R2", 1), ("L1_R1", 1), ("L1_R2", 100), ("L1_R3", 400)] {
        let Some(path) = testkit::data::find(&format!("connect4/Test_{set}")) else { return };
        for line in std::fs::read_to_string(path).unwrap().lines().step_by(step) {
            let (columns, score) = line.split_once(' ').unwrap();
            assert_eq!(published_score(&mut game, columns), score.parse().unwrap(), "{set}: {line}");
        }
    }
}

#[test]
fn small_boards_have_their_known_values() {
    let free = [((3, 3, 3), 0), ((4, 3, 3), 1), ((4, 4, 3), 1), ((4, 3, 4), 0), ((4, 4, 4), 0)];
    let falling = [((4, 4, 4), 0), ((5, 4, 4), 0), ((5, 5, 4), 0), ((6, 4, 4), -1)];
    for (boards, gravity) in [(&free[..], false), (&falling[..], true)] {
        for &((width, height, k), value) in boards {
            let solution = game((width, height, k, gravity), &[]).solve(0).unwrap();
            assert_eq!((solution.outcome, solution.value), (Outcome::FOUND, value), "{width} x {height}, {k}");
        }
    }
}

#[test]
fn an_open_three_wins_on_the_largest_board() {
    let solution = game((19, 19, 5, false), &[180, 0, 181, 18, 182, 360]).solve(0).unwrap();
    assert_eq!((solution.value, solution.plies), (1, 3));
    assert!([179, 183].contains(&solution.best_move));
}

#[test]
fn bad_boards_and_moves_are_refused_with_the_reason() {
    let refusal = |width, height, k| Game::in_a_row(width, height, k, false, &GameOptions::default()).err().unwrap();
    assert_eq!(refusal(20, 3, 3).to_string(), "`width` comes to 20, past the limit of 19");
    assert_eq!(refusal(3, 0, 3).to_string(), "`height` is 0, but must be at least 1");
    assert_eq!(refusal(3, 3, 4).to_string(), "`k` is 4, but no such line fits 3 by 3 cells");
    let refusal = |size, moves: &[u32], chosen| game(size, moves).play(chosen).unwrap_err().to_string();
    assert_eq!(refusal(CONNECT_FOUR, &[0; 6], 0), "`move` is 0, but that column is full");
    assert_eq!(refusal(CONNECT_FOUR, &[], 7), "`move` is 7, but the last column is 6");
    assert_eq!(refusal((3, 3, 3, false), &[4], 4), "`move` is 4, but that cell is taken");
    assert_eq!(refusal((3, 3, 3, false), &[0, 3, 1, 4, 2], 5), "`move` is 5, but the game is over");
}
