using System;
using System.Collections.Generic;
using System.Linq;

namespace Igra.Benchmarks
{
    /// <summary>
    /// Games written in C#, searched by an opponent and by <see cref="PlainSearch"/>, from positions of random play.
    /// </summary>
    internal static class GameSearches
    {
        private const int Positions = 16;

        public static void Run(Suite suite)
        {
            Race(suite, "Kalah", () => new Kalah(), minimaxDepth: 5, alphaBetaDepth: 10);
            Race(suite, "simple chess", () => new Chess(), minimaxDepth: 3, alphaBetaDepth: 4);
            Race(suite, "bitboard Connect Four", () => new ConnectFour(), minimaxDepth: 4, alphaBetaDepth: 8);
            Race(suite, "one with next to no rules", () => new Counting(), minimaxDepth: 6, alphaBetaDepth: 10);
        }

        private static void Race(Suite suite, string game, Func<IGameRules> start, int minimaxDepth, int alphaBetaDepth)
        {
            var positions = Enumerable.Range(0, Positions).Select(seed => PlayAtRandom(start(), seed)).ToArray();
            var plain = new PlainSearch();

            string name = $"A node of a game written in C#, minimax in {game}";
            if (suite.Wants(name))
            {
                using Opponent opponent = OpponentFor(SearchAlgorithm.Minimax, minimaxDepth);
                Decision[] Igra() => positions.Select(position => opponent.Think(position)).ToArray();
                int[] Plain() => positions.Select(position => plain.Minimax(position, minimaxDepth)).ToArray();
                Suite.Require(Igra().Select(decision => decision.Value).SequenceEqual(Plain()), name);
                Suite.Require(Igra().Sum(decision => decision.Nodes) == plain.Nodes, name);
                suite.Race(name, plain.Nodes, 0.6, () => Igra(), () => Plain());
            }

            name = $"A decision in a game written in C#, {game} to depth {alphaBetaDepth}";
            if (suite.Wants(name))
            {
                using Opponent opponent = OpponentFor(SearchAlgorithm.AlphaBeta, alphaBetaDepth);
                int[] Igra() => positions.Select(position => opponent.Think(position).Value).ToArray();
                int[] Plain() => positions.Select(position => plain.AlphaBeta(position, alphaBetaDepth)).ToArray();
                Suite.Require(Igra().SequenceEqual(Plain()), name);
                suite.Race(name, Positions, 1, () => Igra(), () => Plain());
            }
        }

        private static Opponent OpponentFor(SearchAlgorithm algorithm, int depth)
        {
            OpponentOptions options = OpponentOptions.Default;
            (options.Algorithm, options.MaxDepth, options.MaxNodes) = (algorithm, depth, 0);
            return new Opponent(options);
        }

        private static IGameRules PlayAtRandom(IGameRules game, int seed)
        {
            var (random, moves) = (new Random(seed), new List<int>());
            for (int played = 0; played < seed; played++)
            {
                moves.Clear();
                game.GetLegalMoves(moves);
                int move = moves[random.Next(moves.Count)];
                game.Play(move);
                if (game.Turn == Game.Over) game.Undo(move);
            }
            return game;
        }
    }
}
