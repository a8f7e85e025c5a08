#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>A kind of search. All of them take turns of chance, hidden hands and any number of players.</summary>
    public enum SearchAlgorithm
    {
        /// <summary>
        /// Alpha-beta with a table: paranoid search with more than two players, expectimax with chance.
        /// </summary>
        AlphaBeta = IGRA_GAME_SEARCH_ALPHA_BETA,
        /// <summary>Plain minimax: the same values, with nothing pruned.</summary>
        Minimax = IGRA_GAME_SEARCH_MINIMAX,
        /// <summary>Max^n: each player takes what is best for themselves.</summary>
        MaxN = IGRA_GAME_SEARCH_MAX_N,
        /// <summary>Monte Carlo tree search, which needs scores only at the end.</summary>
        MonteCarlo = IGRA_GAME_SEARCH_MONTE_CARLO,
    }
}
