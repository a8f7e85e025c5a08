using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;

namespace Igra.Benchmarks
{
    /// <summary>
    /// Recorded games of random moves on 8×8 boards of six colours, played by Igra and by <see cref="PlainBoard"/>.
    /// Both give the same events, and Igra's time includes fetching them.
    /// </summary>
    internal static class Match3Moves
    {
        private const int Size = 8, Games = 30, MostMoves = 300;

        public static void Run(Suite suite)
        {
            const string name = "A match-3 move with its cascade";
            if (!suite.Wants(name)) return;
            Match3Move[][] games = Enumerable.Range(0, Games).Select(Record).ToArray();
            suite.Race(name, Suite.IsOnMono ? 10 : 0, () => Race(games));
        }

        private static (Match3Board, PlainBoard) Deal(int seed)
        {
            using var dealt = new Match3Board((ulong)seed, Size, Size);
            var layout = Enumerable.Range(0, Size * Size).Select(at => dealt[at % Size, at / Size]).ToArray();
            var board = new Match3Board((ulong)seed, Size, Size, layout: layout);
            return (board, new PlainBoard(board, (ulong)seed));
        }

        /// <summary>Plays both boards and compares every event, until the game needs a combo or a shuffle.</summary>
        private static Match3Move[] Record(int seed)
        {
            (Match3Board board, PlainBoard plain) = Deal(seed);
            var (random, legal, played) = (new Random(seed), new List<Match3Move>(), new List<Match3Move>());
            bool IsPlain(Cell cell, Cell other) => board[cell].Bonus == Match3Bonus.None &&
                board[other].Bonus != Match3Bonus.ColorBomb;
            while (played.Count < MostMoves && !plain.IsStuck)
            {
                board.GetLegalMoves(legal);
                legal.RemoveAll(swap => !IsPlain(swap.From, swap.To) && !IsPlain(swap.To, swap.From));
                Match3Move move = legal[random.Next(legal.Count)];
                bool bothPlayed = board.Swap(move) && plain.Swap(move.From, move.To);
                if (plain.IsStuck) break;
                if (!bothPlayed || !board.Events.ToArray().SequenceEqual(plain.Events))
                {
                    throw new InvalidOperationException($"The boards disagree at move {played.Count} of game {seed}.");
                }
                played.Add(move);
            }
            board.Dispose();
            return played.ToArray();
        }

        /// <summary>Seconds a move.</summary>
        private static (double Igra, double Peer) Race(Match3Move[][] games)
        {
            Stopwatch ours = new Stopwatch(), theirs = new Stopwatch();
            int surplus = 0;
            for (int seed = 0; seed < games.Length; seed++)
            {
                (Match3Board board, PlainBoard plain) = Deal(seed);
                ours.Start();
                foreach (Match3Move move in games[seed]) surplus += board.Swap(move) ? board.Events.Length : 0;
                ours.Stop();
                theirs.Start();
                foreach (Match3Move move in games[seed])
                    surplus -= plain.Swap(move.From, move.To) ? plain.Events.Count : 0;
                theirs.Stop();
                board.Dispose();
            }
            if (surplus != 0) throw new InvalidOperationException("The boards gave different numbers of events.");
            double scale = 1.0 / Stopwatch.Frequency / games.Sum(game => game.Length);
            return (ours.ElapsedTicks * scale, theirs.ElapsedTicks * scale);
        }
    }
}
