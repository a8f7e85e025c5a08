//! Compiles the library's own source for the handle table and the private pool against loom's atomics and locks, and
//! checks it in every interleaving with a bounded number of preemptions.

#![cfg(test)]
#![allow(dead_code, reason = "the models use part of each source file")]

/// Gives the library's thread-locals one value for each of loom's threads.
macro_rules! thread_local {
    (static $name:ident: $type:ty = const { $value:expr }) => {
        loom::thread_local!(static $name: $type = $value);
    };
}

mod handle;
mod pool;
mod sync;
#[path = "../../../src/batch/thread.rs"]
mod thread;

mod batch {
    pub(crate) use crate::{sync, thread};
}

type Result<T = ()> = std::result::Result<T, std::collections::TryReserveError>;

mod error {
    pub fn check_limit(_: &str, _: u32, _: usize) -> crate::Result {
        Ok(())
    }
}

fn model(preemptions: usize, test: impl Fn() + Send + Sync + 'static) {
    let mut builder = loom::model::Builder::new();
    builder.preemption_bound.get_or_insert(preemptions);
    builder.check(move || {
        sync::reset();
        test();
    });
}
