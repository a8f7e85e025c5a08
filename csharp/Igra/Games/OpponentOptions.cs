#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>A kind of search. All of them take turns of chance, hidden hands and any number of players.</summary>
    public enum SearchAlgorithm
    {
        /// <summary>
        /// Alpha-beta with a table: paranoid search with more than two players, expectimax with chance.
        /// </summary>
        AlphaBeta = (int)IGRA_GAME_SEARCH_ALPHA_BETA,
        /// <summary>Plain minimax: the same values, with nothing pruned.</summary>
        Minimax = (int)IGRA_GAME_SEARCH_MINIMAX,
        /// <summary>Max^n: each player takes what is best for themselves.</summary>
        MaxN = (int)IGRA_GAME_SEARCH_MAX_N,
        /// <summary>Monte Carlo tree search, which needs scores only at the end.</summary>
        MonteCarlo = (int)IGRA_GAME_SEARCH_MONTE_CARLO,
    }

    /// <summary>How an opponent searches. Start from <see cref="Default"/>.</summary>
    public unsafe struct OpponentOptions
    {
        private IgraOpponentOptions native;

        /// <summary>Alpha-beta at full strength, over 500,000 positions a move.</summary>
        public static OpponentOptions Default
        {
            get
            {
                OpponentOptions options;
                igra_opponent_options_init(&options.native, (uint)sizeof(IgraOpponentOptions));
                return options;
            }
        }

        /// <summary>The kind of search.</summary>
        public SearchAlgorithm Algorithm
        {
            readonly get => (SearchAlgorithm)native.algorithm;
            set => native.algorithm = (uint)value;
        }

        /// <summary>From 0, a beginner, to 1, full strength.</summary>
        public float Difficulty
        {
            readonly get => native.difficulty;
            set => native.difficulty = value;
        }

        /// <summary>Varies mistakes, playouts, deals and ties. With 0, equal moves go by the game's order.</summary>
        public ulong Seed
        {
            readonly get => native.seed;
            set => native.seed = value;
        }

        /// <summary>The positions to visit for one decision, over all its slices. 0 sets no limit.</summary>
        public long MaxNodes
        {
            readonly get => (long)native.max_nodes;
            set => native.max_nodes = (ulong)Interop.Budget(value, nameof(MaxNodes));
        }

        /// <summary>How many moves to look ahead. 0 is the limit of 500.</summary>
        public int MaxDepth
        {
            readonly get => (int)native.max_depth;
            set => native.max_depth = (uint)value;
        }

        /// <summary>The memory for the transposition table, or for the Monte Carlo tree.</summary>
        public int TableBytes
        {
            readonly get => (int)native.table_bytes;
            set => native.table_bytes = (uint)value;
        }

        /// <summary>In a game with secrets, how many guesses at them share the nodes.</summary>
        public int Deals
        {
            readonly get => (int)native.deals;
            set => native.deals = (uint)value;
        }

        /// <summary>Whether to find a value for every legal move, for hints. The search is then less deep.</summary>
        public bool ValuesEveryMove
        {
            readonly get => native.values_every_move != 0;
            set => native.values_every_move = value ? 1u : 0u;
        }
    }
}
