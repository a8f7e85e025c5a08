//! Compares two replay files, and names the first difference.

use clap::Parser;
use igra::replay::Replay;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Names the first tick at which two replays differ. It exits with 1 if they do, and with 2 if they cannot be compared.
#[derive(Parser)]
#[command(bin_name = "cargo xtask replays")]
struct Arguments {
    ours: PathBuf,
    theirs: PathBuf,
}

fn open(path: &Path) -> Result<Replay, String> {
    let bytes = std::fs::read(path).map_err(|error| error.to_string());
    let replay = bytes.and_then(|bytes| Replay::load(&bytes).map_err(|error| error.to_string()));
    replay.map_err(|error| format!("{}: {error}", path.display()))
}

fn are_alike(Arguments { ours, theirs }: Arguments) -> Result<bool, String> {
    let (ours, theirs) = (open(&ours)?, open(&theirs)?);
    let difference = ours.first_difference(&theirs).map_err(|error| error.to_string())?;
    let (first, end) = (ours.ticks().start.max(theirs.ticks().start), ours.ticks().end.min(theirs.ticks().end));
    match &difference {
        Some(difference) => println!("{difference}"),
        None => println!("No difference in ticks {first} to {}.", end - 1),
    }
    Ok(difference.is_none())
}

fn main() -> ExitCode {
    match are_alike(Arguments::parse()) {
        Ok(are_alike) => ExitCode::from(u8::from(!are_alike)),
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}
