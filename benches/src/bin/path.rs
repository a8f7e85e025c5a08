//! Paths against the `pathfinding` and `petgraph` crates.

mod path {
    pub mod graphs;
    pub mod grids;
    pub mod maps;
    pub mod replans;
}

use igra_bench::Suite;

fn main() {
    let suite = Suite::start();
    path::grids::run(&suite);
    path::replans::run(&suite);
    path::graphs::run(&suite);
}
