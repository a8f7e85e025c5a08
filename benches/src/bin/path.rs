//! Paths against the `pathfinding` and `petgraph` crates, and sight against `doryen-fov`.

mod path {
    mod array_search;
    pub mod edits;
    pub mod graphs;
    pub mod grids;
    pub mod maps;
    pub mod replans;
    pub mod sight;
    pub mod units;
}

use igra_bench::Suite;

fn main() {
    let suite = Suite::start();
    path::grids::run(&suite);
    path::units::run(&suite);
    path::edits::run(&suite);
    path::replans::run(&suite);
    path::sight::run(&suite);
    path::graphs::run(&suite);
}
