//! Game search against `connect-four-ai` and `minimax`.

mod solving;

fn main() {
    let suite = igra_bench::Suite::start();
    solving::race(&suite);
}
