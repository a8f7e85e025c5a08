//! The contract of every object that changes, histories and replays.

mod arena;
mod contract;
mod edits;
mod history;
mod replays;
mod sync_test;

fn refusal<T>(result: igra::Result<T>) -> String {
    result.err().expect("it should be refused").to_string()
}
