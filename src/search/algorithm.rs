//! The kinds of search.

/// A kind of search. All of them take turns of chance, hidden hands and any number of players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Alpha-beta with a table. It is paranoid search with more than two players, and expectimax where there is chance.
    #[default]
    AlphaBeta = 0,
    /// Plain minimax: the same values, with nothing pruned.
    Minimax = 1,
    /// Max^n: each player takes what is best for themselves.
    MaxN = 2,
    /// Monte Carlo tree search, which needs scores only at the end.
    MonteCarlo = 3,
}
