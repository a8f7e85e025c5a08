//! Play a built-in game against Igra in the terminal: `cargo run --release --example board_games -- reversi 0.5`.

use igra::search::{Game, GameKind, GameOptions, Opponent, OpponentOptions, Turn};
use std::error::Error;
use std::process::ExitCode;

const USAGE: &str =
    "usage: board_games tic-tac-toe|connect-four|gomoku|draughts|reversi|whist [DIFFICULTY 0..1] [SEED]";
const HELP: &str = "Type a move, or: moves, hint, undo, quit.";

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("{error}\n{USAGE}");
    ExitCode::FAILURE
}

fn run() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let clock = std::time::UNIX_EPOCH.elapsed()?.as_secs();
    let mut options = OpponentOptions::default();
    options.difficulty =
        arguments.get(1).map_or(Ok(0.5), |text| text.parse()).map_err(|_| "the difficulty is not a number")?;
    options.seed =
        arguments.get(2).map_or(Ok(clock), |text| text.parse()).map_err(|_| "the seed is not a whole number")?;
    let (name, defaults) = (arguments.first().ok_or("name a game")?, &GameOptions::default());
    let game = match name.as_str() {
        "tic-tac-toe" => Game::in_a_row(3, 3, 3, false, defaults),
        "connect-four" => Game::in_a_row(7, 6, 4, true, defaults),
        "gomoku" => Game::in_a_row(15, 15, 5, false, defaults),
        "draughts" => Game::draughts(defaults),
        "reversi" => Game::reversi(defaults),
        "whist" => Game::whist(4, options.seed, defaults),
        _ => return Err(format!("no game is called {name}").into()),
    }?;
    Table { game, moves_are_columns: name == "connect-four" }.play(&mut Opponent::new(&options)?)
}

/// The person is player 0.
struct Table {
    game: Game,
    moves_are_columns: bool,
}

impl Table {
    fn play(&mut self, opponent: &mut Opponent) -> Result<(), Box<dyn Error>> {
        println!("{HELP}");
        while let Turn::Player(player) = self.game.turn() {
            if player != 0 {
                let chosen = opponent.think(&mut self.game, 0)?.chosen.ok_or("no move")?;
                println!("Player {} plays {}.", player + 1, self.name(chosen));
                self.game.play(chosen)?;
                continue;
            }
            self.draw();
            let Some(line) = std::io::stdin().lines().next().transpose()? else { return Ok(()) };
            let names: Vec<String> = self.game.legal_moves().iter().map(|&chosen| self.name(chosen)).collect();
            match line.trim().to_lowercase().as_str() {
                "quit" => return Ok(()),
                "moves" => println!("{}", names.join(" ")),
                "hint" => {
                    let hint = Opponent::new(&OpponentOptions::default())?.think(&mut self.game, 0)?;
                    println!("Try {}.", self.name(hint.chosen.ok_or("no move")?));
                }
                "undo" => while self.game.undo().is_ok() && self.game.turn() != Turn::Player(0) {},
                typed => match names.iter().position(|name| name.eq_ignore_ascii_case(typed)) {
                    Some(index) => self.game.play(self.game.legal_moves()[index])?,
                    None => println!("That is not a legal move; one is {}. {HELP}", names[0]),
                },
            }
        }
        self.draw();
        match self.game.winner() {
            Some(0) => println!("You win."),
            Some(winner) => println!("Player {} wins.", winner + 1),
            None => println!("A draw."),
        }
        Ok(())
    }

    fn name(&self, chosen: u32) -> String {
        let (width, mut cells) = (self.game.size().0, Vec::new());
        let square = |cell: u32| format!("{}{}", column_letter(cell % width), cell / width + 1);
        self.game.move_cells(chosen, |cell| cells.push(square(cell))).expect("the move is legal");
        match self.game.kind() {
            GameKind::Whist => card_name(chosen as usize),
            GameKind::Draughts => cells.join("-"),
            _ if self.moves_are_columns => column_letter(chosen).into(),
            _ => cells.into_iter().next().unwrap_or("pass".into()),
        }
    }

    fn draw(&self) {
        let (cells, width): (Vec<u8>, _) = (self.game.board().collect(), self.game.size().0);
        if self.game.kind() == GameKind::Whist {
            let cards = |place| (0..32).filter(|&card| cells[card] == place).map(card_name).collect::<Vec<_>>();
            let tricks: Vec<usize> = (9..13).map(|place| cards(place).len() / 4).collect();
            let history = self.game.history();
            let table: Vec<_> = history[history.len() / 4 * 4..].iter().map(|&card| card_name(card as usize)).collect();
            return println!(
                "Tricks {tricks:?}, spades are trumps. Table: {}\nYour hand: {}",
                table.join(" "),
                cards(1).join(" ")
            );
        }
        for (y, row) in cells.chunks(width as usize).enumerate().rev() {
            let row: String = row.iter().map(|&cell| [" .", " x", " o", " X", " O"][usize::from(cell)]).collect();
            println!("{:2}{row}", y + 1);
        }
        println!("  {}   You are x.", (0..width).flat_map(|x| [' ', column_letter(x)]).collect::<String>());
    }
}

fn column_letter(x: u32) -> char {
    char::from(b'a' + x as u8)
}

fn card_name(card: usize) -> String {
    format!("{}{}", ["7", "8", "9", "10", "J", "Q", "K", "A"][card % 8], ["c", "d", "h", "s"][card / 8])
}
