//! A board's calls. Each change keeps its events in the board.

use super::types::*;
use crate::batch::Output;
use crate::batch::memory::TryVec;
use crate::error::check_limit;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::types::*;
use crate::match3::{self, Board, Bonus, Goal, GoalKind, Level, Square};
use crate::{Error, Result};
use bytemuck::{Pod, Zeroable, cast, cast_slice};
use glam::IVec2;

/// The greatest width or height of a match-3 board.
pub const IGRA_MAX_MATCH3_SIDE: u32 = 256;
const _: () = assert!(IGRA_MAX_MATCH3_SIDE == match3::MAX_SIDE);

/// A match-3 board and the game on it. Row 0 is the top, and pieces fall towards greater y.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraMatch3 {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraMatch3 => Board);

fn known<T: Copy>(argument: &'static str, index: usize, value: u32, choices: &[T]) -> Result<T> {
    choices
        .get(value as usize)
        .copied()
        .ok_or_else(|| Error::invalid_item(argument, index, format_args!("has the unknown kind {value}")))
}

unsafe fn read_squares(argument: &'static str, squares: *const IgraMatch3Square, count: u32) -> Result<Vec<Square>> {
    check_limit(argument, count, IGRA_MAX_MATCH3_SIDE.pow(2))?;
    let mut read = Vec::new();
    for (index, &IgraMatch3Square { piece, color, bonus, blocker, ice, hole }) in
        // SAFETY: the caller lends `squares` to read.
        unsafe { args::slice(argument, squares, count as usize)? }.iter().enumerate()
    {
        read.try_push(Square { piece, color, bonus: known(argument, index, bonus, &Bonus::ALL)?, blocker, ice, hole })?;
    }
    Ok(read)
}

/// Deals a board with no match and at least one move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_match3_create(
    seed: u64,
    width: u32,
    height: u32,
    options: *const IgraMatch3Options,
    out: *mut IgraMatch3,
) -> IgraStatus {
    // SAFETY: the caller lends `options` to read, and `out` to write.
    guard("igra_match3_create", move || unsafe {
        args::output("out", out)?.write(IgraMatch3::new(Board::new(
            seed,
            width,
            height,
            &IgraMatch3Options::read(options)?,
            &Level::default(),
        )?)?)
    })
}

/// Deals an authored level. Each count may be 0. Otherwise `layout` has a square for each cell at y * width + x, with
/// at most 255 layers; `weights` has one for each colour, up to 65,535, three of them above 0; and there are at most
/// 256 `goals`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_match3_create_level(
    seed: u64,
    width: u32,
    height: u32,
    layout: *const IgraMatch3Square,
    layout_count: u32,
    weights: *const u32,
    weight_count: u32,
    goals: *const IgraMatch3Goal,
    goal_count: u32,
    options: *const IgraMatch3Options,
    out: *mut IgraMatch3,
) -> IgraStatus {
    // SAFETY: the caller lends `options`, `layout`, `weights` and `goals` to read, and `out` to write.
    guard("igra_match3_create_level", move || unsafe {
        check_limit("weight_count", weight_count, match3::MAX_COLORS)?;
        check_limit("goal_count", goal_count, match3::MAX_GOALS)?;
        let layout = read_squares("layout", layout, layout_count)?;
        let (weights, out) = (args::slice("weights", weights, weight_count as usize)?, args::output("out", out)?);
        let mut read = Vec::new();
        for (index, &IgraMatch3Goal { kind, color, target, progress }) in
            args::slice("goals", goals, goal_count as usize)?.iter().enumerate()
        {
            read.push(Goal { kind: known("goals", index, kind, &GoalKind::ALL)?, color, target, progress });
        }
        let level = Level { layout: &layout, weights, goals: &read };
        out.write(IgraMatch3::new(Board::new(seed, width, height, &IgraMatch3Options::read(options)?, &level)?)?)
    })
}

/// Gives the board's size and standing. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_match3_info(board: IgraMatch3, out: *mut IgraMatch3Info) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_match3_info", move || unsafe {
        let board = board.read("board")?;
        args::write::<_, IgraMatch3Info>("out", out, cast(board.info()))
    })
}

/// Gives what a cell holds. Outside the board there are holes. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_match3_square(
    board: IgraMatch3,
    x: i32,
    y: i32,
    out: *mut IgraMatch3Square,
) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_match3_square", move || unsafe {
        let board = board.read("board")?;
        args::write::<_, IgraMatch3Square>("out", out, cast(board.square(IVec2::new(x, y))))
    })
}

/// Writes every square, at y * width + x. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_match3_squares(
    board: IgraMatch3,
    squares: *mut IgraMatch3Square,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `squares` and `needed` to write.
    guard("igra_match3_squares", move || unsafe {
        let board = board.read("board")?;
        let buffer = args::out_buffer::<_, IgraMatch3Square>("squares", squares, capacity, needed)?;
        buffer.items.set_each(board.squares().map(cast::<_, IgraMatch3Square>));
        buffer.finish(board.squares().len())
    })
}

/// Writes the goals, with their progress. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_match3_goals(
    board: IgraMatch3,
    goals: *mut IgraMatch3Goal,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `goals` and `needed` to write.
    guard("igra_match3_goals", move || unsafe {
        let board = board.read("board")?;
        args::out_buffer::<_, IgraMatch3Goal>("goals", goals, capacity, needed)?.copy_from(cast_slice(board.goals()))
    })
}

/// Writes what the last change did, in order. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_match3_events(
    board: IgraMatch3,
    events: *mut IgraMatch3Event,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `events` and `needed` to write.
    guard("igra_match3_events", move || unsafe {
        let board = board.read("board")?;
        args::out_buffer::<_, IgraMatch3Event>("events", events, capacity, needed)?
            .copy_from(cast_slice(board.events()))
    })
}

/// Writes every legal swap, once, in reading order. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_match3_legal_moves(
    board: IgraMatch3,
    moves: *mut IgraMatch3Move,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `moves` and `needed` to write.
    guard("igra_match3_legal_moves", move || unsafe {
        let board = board.read("board")?;
        args::out_buffer("moves", moves, capacity, needed)?.fill(|moves| {
            board.legal_moves().for_each(|swap| moves.push(swap));
            Ok(())
        })
    })
}

/// Swaps two neighbours and plays out the cascade. `*played` is 0, and there are no events, if that is not a legal
/// move or the game is over. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_match3_swap(
    board: IgraMatch3,
    from_x: i32,
    from_y: i32,
    to_x: i32,
    to_y: i32,
    played: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `played` to write.
    guard("igra_match3_swap", move || unsafe {
        let mut board = board.write("board")?;
        let played = args::output::<_, u32>("played", played)?;
        played.write(board.swap(IVec2::new(from_x, from_y), IVec2::new(to_x, to_y))?.into())
    })
}

/// Gives the swap whose first clearing does most for the goals, then for the score. `*found` is 0 if there is none.
/// A writer, though it changes nothing that can be seen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_match3_hint(board: IgraMatch3, hint: *mut IgraMatch3Move, found: *mut u32) -> IgraStatus {
    // SAFETY: the caller lends `hint` and `found` to write.
    guard("igra_match3_hint", move || unsafe {
        let mut board = board.write("board")?;
        let (hint, found) = (args::output("hint", hint)?, args::output::<_, u32>("found", found)?);
        let best = board.hint()?;
        hint.write(best.unwrap_or_default())?;
        found.write(best.is_some().into())
    })
}

/// Strikes cells as a blast does, and plays out the cascade. It costs no move. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_match3_clear_cells(board: IgraMatch3, cells: *const IgraCell, count: u32) -> IgraStatus {
    // SAFETY: the caller lends `cells` to read.
    guard("igra_match3_clear_cells", move || unsafe {
        board.write("board")?.clear_cells(args::slice("cells", cells, args::count("count", count)?)?)
    })
}

/// Replaces what cells hold, layers included, and plays out any cascade. No cell may come twice, or become or stop
/// being a hole. It costs no move. What it removes earns no points, but layers count towards the goals. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_match3_set_cells(
    board: IgraMatch3,
    cells: *const IgraCell,
    squares: *const IgraMatch3Square,
    count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `cells` and `squares` to read.
    guard("igra_match3_set_cells", move || unsafe {
        let mut board = board.write("board")?;
        check_limit("count", count, IGRA_MAX_MATCH3_SIDE.pow(2))?;
        board.set_cells(args::slice("cells", cells, count as usize)?, &read_squares("squares", squares, count)?)
    })
}

/// Raises the move limit, which lets a lost game go on. Undo does not take it back. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_match3_add_moves(board: IgraMatch3, moves: u32) -> IgraStatus {
    guard("igra_match3_add_moves", move || board.write("board")?.add_moves(moves))
}

/// Rearranges the pieces to have no match and a move. Colours change only if no arrangement is found. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_match3_shuffle(board: IgraMatch3) -> IgraStatus {
    guard("igra_match3_shuffle", move || board.write("board")?.shuffle())
}

/// Takes back the last change, and leaves no events. `*undone` is 0 if there is none to take back. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_match3_undo(board: IgraMatch3, undone: *mut u32) -> IgraStatus {
    // SAFETY: the caller lends `undone` to write.
    guard("igra_match3_undo", move || unsafe {
        let mut board = board.write("board")?;
        let undone = args::output::<_, u32>("undone", undone)?;
        undone.write(board.undo().into())
    })
}

/// Plays `count` games from this position, each for at most `max_moves` (up to 100,000). `skill` is the share of moves,
/// from 0 to 1, that follow the hint; the others are random. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_match3_playthroughs(
    board: IgraMatch3,
    seed: u64,
    skill: f32,
    max_moves: u32,
    count: u32,
    results: *mut IgraMatch3Playthrough,
) -> IgraStatus {
    // SAFETY: the caller lends `results` to write.
    guard("igra_match3_playthroughs", move || unsafe {
        board.read("board")?.playthroughs(
            seed,
            skill,
            max_moves,
            args::out_slice("results", results, args::count("count", count)?)?,
        )
    })
}

/// Writes the board with its rules and random state, but not its undo history. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_match3_save(
    board: IgraMatch3,
    bytes: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_match3_save", move || unsafe {
        let board = board.read("board")?;
        args::out_buffer("bytes", bytes, capacity, needed)?.copy_from(&board.save()?)
    })
}

/// Makes a board from what `igra_match3_save` wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_match3_load(bytes: *const u8, size: u32, out: *mut IgraMatch3) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `out` to write.
    guard("igra_match3_load", move || unsafe {
        let (bytes, out) = (args::saved(bytes, size)?, args::output("out", out)?);
        out.write(IgraMatch3::new(Board::load(bytes)?)?)
    })
}

/// Frees the board.
#[unsafe(no_mangle)]
pub extern "C" fn igra_match3_destroy(board: IgraMatch3) -> IgraStatus {
    guard("igra_match3_destroy", move || board.destroy("board"))
}

/// Writes a plain piece, whose colour the board draws.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_match3_square_init(out: *mut IgraMatch3Square) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_match3_square_init", move || unsafe {
        args::write::<_, IgraMatch3Square>("out", out, cast(Square::ANY))
    })
}
