//! The C library: the exports of `src/ffi`, and an allocator that the host can replace. It is a crate of its own
//! because a program has one global allocator, and a Rust program that depends on `igra` must keep its own.

#[global_allocator]
static ALLOCATOR: igra::batch::Allocator = igra::batch::Allocator;
