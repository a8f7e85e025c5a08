using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;

namespace Igra.Benchmarks
{
    /// <summary>
    /// What calling back into C# costs a node: plain minimax over a game that does next to nothing, against the same
    /// calls made by a search written in C#.
    /// </summary>
    internal static class Program
    {
        private const string Name = "A node of a game written in C#, callbacks included";
        private const int Depth = 8, Rounds = 21;

        private static readonly List<int>[] MoveLists =
            Enumerable.Range(0, Depth).Select(_ => new List<int>()).ToArray();
        private static long nodes;

        private static void Main(string[] arguments)
        {
            Console.WriteLine("| Work | Peer | Igra | Peer's time | Ratio (quartiles) | Target |");
            Console.WriteLine("|---|---|--:|--:|--:|--:|");
            if (!Name.Contains(arguments.FirstOrDefault() ?? "")) return;
            OpponentOptions options = OpponentOptions.Default;
            (options.Algorithm, options.MaxDepth, options.MaxNodes) = (SearchAlgorithm.Minimax, Depth, 0);
            using var opponent = new Opponent(options);
            var game = new Counting();
            Decision decision = opponent.Think(game);
            if ((Deepen(game), nodes) != (decision.Value, decision.Nodes))
            {
                throw new InvalidOperationException("The two searches disagree.");
            }

            var rounds = Enumerable.Range(0, 2 * Rounds)
                .Select(_ => (Igra: NanosecondsPerNode(() => opponent.Think(game)),
                    Peer: NanosecondsPerNode(() => Deepen(game))))
                .ToArray().Skip(Rounds).ToArray();
            double Quartile(int quarter, Func<(double Igra, double Peer), double> figure) =>
                rounds.Select(figure).OrderBy(value => value).ElementAt(Rounds * quarter / 4);
            double Ratio(int quarter) => Quartile(quarter, round => round.Peer / round.Igra);
            Console.WriteLine($"| {Name} | the same calls within C# | {Quartile(2, round => round.Igra):0.0} ns | " +
                $"{Quartile(2, round => round.Peer):0.0} ns | " +
                $"{Ratio(2):0.00}× ({Ratio(1):0.00}–{Ratio(3):0.00}) |  |");
        }

        private static double NanosecondsPerNode(Action search)
        {
            var watch = Stopwatch.StartNew();
            search();
            return watch.Elapsed.TotalMilliseconds * 1e6 / nodes;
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
            game.Moves(moves);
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

            public void Moves(List<int> moves)
            {
                for (int move = 0; move < 4; move++) moves.Add(move);
            }
        }
    }
}
