using System;
using System.Collections.Generic;
using System.Linq;

namespace Igra.Benchmarks
{
    /// <summary>
    /// What calling back into C# costs a node: plain minimax over a game that does next to nothing, against the same
    /// calls made by a search written in C#.
    /// </summary>
    internal static class GameCallbacks
    {
        private const string Name = "A node of a game written in C#, callbacks included";
        private const int Depth = 8;

        private static readonly List<int>[] MoveLists =
            Enumerable.Range(0, Depth).Select(_ => new List<int>()).ToArray();
        private static long nodes;

        public static void Run(Suite suite)
        {
            OpponentOptions options = OpponentOptions.Default;
            (options.Algorithm, options.MaxDepth, options.MaxNodes) = (SearchAlgorithm.Minimax, Depth, 0);
            using var opponent = new Opponent(options);
            var game = new Counting();
            Decision decision = opponent.Think(game);
            Suite.Require((Deepen(game), nodes) == (decision.Value, decision.Nodes), "a search");
            suite.Race(Name, decision.Nodes, 0, () => opponent.Think(game), () => Deepen(game));
        }

        private static int Deepen(IGameRules game)
        {
            nodes = 0;
            return Enumerable.Range(1, Depth).Select(depth => Minimax(game, depth)).ToArray()[Depth - 1];
        }

        private static int Minimax(IGameRules game, int depth)
        {
            int turn = game.Turn;
            if (turn == Game.Over || depth == 0) return game.Score(0);
            List<int> moves = MoveLists[depth - 1];
            moves.Clear();
            game.GetLegalMoves(moves);
            int best = turn == 0 ? int.MinValue : int.MaxValue;
            foreach (int move in moves)
            {
                nodes++;
                game.Play(move);
                int value = Minimax(game, depth - 1);
                game.Undo(move);
                best = turn == 0 ? Math.Max(best, value) : Math.Min(best, value);
            }
            return best;
        }

        private sealed class Counting : IGameRules
        {
            private int total;

            public int Turn { get; private set; }
            public void Play(int move) => (total, Turn) = (total + move, 1 - Turn);
            public void Undo(int move) => (total, Turn) = (total - move, 1 - Turn);
            public int Score(int player) => player == 0 ? total % 7 : -(total % 7);

            public void GetLegalMoves(List<int> moves)
            {
                for (int move = 0; move < 4; move++) moves.Add(move);
            }
        }
    }
}
