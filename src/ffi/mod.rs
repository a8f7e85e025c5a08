//! The C boundary. `cargo xtask bindings` turns the `Igra*` items and `igra_*` functions here into `include/igra.h`
//! and the C# structs and calls, doc comments included.
//!
//! Every export checks its handles, then its counts and pointers, calls a domain and writes the result, all inside
//! [`guard::guard`]. Its one safety condition is the header's: the caller lends each pointer that is not null for
//! the length of the call, it covers its stated count, and outputs overlap nothing else. [`args`] checks the rest.

#![allow(clippy::missing_safety_doc, reason = "stated once, above")]
#![allow(dead_code, reason = "constants and fields that only the header uses")]

mod args;
mod collision;
mod crowd;
mod guard;
mod handle;
mod hosting;
mod inventory;
mod library;
mod match3;
mod math;
mod maze;
mod motion;
mod navmesh;
mod options;
mod path;
mod random;
mod rollback;
mod save;
mod search;
mod spatial;
mod transform;
mod types;
