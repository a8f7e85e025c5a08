//! Game search against `connect-four-ai` and `minimax`.

mod search {
    mod connect_four;
    pub mod generic;
    pub mod solving;
}

fn main() {
    let suite = igra_bench::Suite::start();
    search::solving::race(&suite);
    search::generic::race(&suite);
}
