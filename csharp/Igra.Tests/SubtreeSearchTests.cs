using System;
using System.Collections.Generic;
using System.Linq;

namespace Igra.Tests
{
    /// <summary>The searches that run in C#, against the library's own on the same random trees.</summary>
    internal static class SubtreeSearchTests
    {
        private static readonly SearchAlgorithm[] Algorithms = (SearchAlgorithm[])Enum.GetValues(typeof(SearchAlgorithm));

        [Test]
        public static void EverySearchDecidesAsTheLibrarysOwnDoesHoweverItIsSliced()
        {
            var random = new Random(1);
            using Opponent native = new Opponent(), managed = new Opponent();
            for (int round = 0; round < 1500; round++)
            {
                TreeRules rules = round % 4 == 0 ? new TreeRules(random) : new HashedTreeRules(random);
                OpponentOptions options = RandomOptions(random);
                if (!(rules is IHashedGame))
                {
                    // The built-in tree has a hash, which seeds chance. With no limit on nodes, paths would be keys.
                    (options.Seed, options.Difficulty, options.MaxNodes) = (0, 1, options.MaxNodes + 1);
                    if (options.Algorithm == SearchAlgorithm.MonteCarlo) continue;
                }
                managed.Options = options;
                if (!(rules is IHashedGame)) options.TableBytes = 0;
                native.Options = options;
                using Game tree = rules.AsTree();
                Decision decision;
                do
                {
                    int slice = round % 3 == 0 ? 0 : random.Next(1, 100);
                    decision = managed.Think(rules, slice);
                    Assert.Equal(native.Think(tree, slice), decision);
                    Assert.Sequence(native.Line(), managed.Line());
                    Assert.Sequence(native.MoveValues(), managed.MoveValues());
                    Assert.Equal(0, rules.At);
                }
                while (!decision.IsDone);
            }
        }

        [Test]
        public static void AGameWithNoHashDecidesAsWithNoTableAtAFixedDepth()
        {
            var random = new Random(3);
            using Opponent native = new Opponent(), managed = new Opponent();
            for (int round = 0; round < 400; round++)
            {
                var rules = new TreeRules(random);
                OpponentOptions options = OpponentOptions.Default;
                (options.MaxDepth, options.MaxNodes, options.ValuesEveryMove) = (random.Next(3, 7), 0, round % 2 == 0);
                managed.Options = options;
                options.TableBytes = 0;
                native.Options = options;
                using Game tree = rules.AsTree();
                Decision expected = native.Think(tree), whole = managed.Think(rules), sliced;
                Assert.Equal((expected.Move, expected.Value, expected.Depth), (whole.Move, whole.Value, whole.Depth));
                Assert.Sequence(native.MoveValues(), managed.MoveValues());
                do sliced = managed.Think(rules, random.Next(1, 100)); while (!sliced.IsDone);
                Assert.Equal(whole, sliced);
            }
        }

        /// <summary>No built-in game lacks a hash, so <c>tests/search/paths.rs</c> has the same game and counts.</summary>
        [Test]
        public static void AGameWithNoHashTakesTheNodesThatItDoesInRust()
        {
            foreach ((int tableBytes, long nodes) in new[] { (0, 7351L), (2000, 5457), (1 << 18, 4864) })
            {
                OpponentOptions options = OpponentOptions.Default;
                (options.MaxDepth, options.MaxNodes, options.TableBytes) = (9, 0, tableBytes);
                using var opponent = new Opponent(options);
                Assert.Equal(nodes, opponent.Think(new Drift()).Nodes);
            }
        }

        [Test]
        public static void OneOpponentTakesTurnsAtBothKindsOfGameAndResumesFromASave()
        {
            var random = new Random(2);
            using Opponent shared = new Opponent(), native = new Opponent();
            for (int round = 0; round < 40; round++)
            {
                var rules = new HashedTreeRules(random);
                using Game tree = rules.AsTree();
                Decision expected = native.Think(tree);
                Assert.Equal(expected, shared.Think(tree));
                Assert.Equal(expected, shared.Think(rules));
                shared.Think(rules, (expected.Nodes + 1) / 2);
                using Opponent loaded = Opponent.Load(shared.Save());
                Assert.Equal((expected, expected), (loaded.Think(rules), shared.Think(rules)));
            }
        }

        [Test]
        public static void NonsenseIsNamedInTheLibrarysWordsAndTheGameIsRestored()
        {
            static string Reason(Exception exception) => exception.Message.Substring(exception.Message.IndexOf('`'));
            foreach (string fault in new[] { "turn", "turn low", "moves", "moves many", "moves -1", "score", "weight" })
            {
                var game = new Endless { Fault = fault };
                string member = $"`rules.{fault.Split(' ')[0]}` gave";
                string[] reasons = Algorithms.Select(algorithm =>
                {
                    using Opponent opponent = OpponentFor(algorithm);
                    IgraException refusal = Assert.Throws<IgraException>(member, () => opponent.Think(game));
                    Assert.Equal((Status.InvalidArgument, 0), (refusal.Status, game.Plies));
                    return Reason(refusal);
                }).ToArray();
                // Monte Carlo search runs in the library.
                Assert.Sequence(reasons.Select(_ => reasons[(int)SearchAlgorithm.MonteCarlo]), reasons);
            }
        }

        [Test]
        public static void AnExceptionInAnySliceOfAnySearchRestoresTheGame()
        {
            var thrown = new FormatException("mine");
            foreach (SearchAlgorithm algorithm in Algorithms)
            {
                using Opponent opponent = OpponentFor(algorithm);
                for (int failingCall = 0; failingCall < 400; failingCall++)
                {
                    int calls = 0;
                    var game = new Endless { Width = 2, OnCall = () => { if (calls++ >= failingCall) throw thrown; } };
                    Assert.Throws<FormatException>("mine", () => { while (!opponent.Think(game, 7).IsDone) { } });
                    Assert.Equal(0, game.Plies);
                }
            }
        }

        [Test]
        public static void CancellingOrDisposingStopsASubtreeWithinAFewNodes()
        {
            foreach (SearchAlgorithm algorithm in Algorithms)
            {
                using Opponent opponent = OpponentFor(algorithm);
                foreach (Action stop in new Action[] { opponent.Cancel, opponent.Dispose })
                {
                    opponent.Restart();
                    var game = new Endless { Width = 5 };
                    game.OnCall = () => { if (game.Plays == 50_000) stop(); };
                    Assert.True(opponent.Think(game).WasCancelled);
                    Assert.True(game.Plays <= 50_040 && game.Plies == 0, $"{game.Plays} moves were played");
                }
            }
        }

        [Test]
        public static void AnEndlessGameMeetsTheDepthLimit()
        {
            foreach (SearchAlgorithm algorithm in Algorithms)
            {
                using Opponent opponent = OpponentFor(algorithm);
                var game = new Endless();
                Assert.True(opponent.Think(game).IsDone);
                Assert.Equal((0, 500), (game.Plies, game.Deepest));
            }
        }

        private static Opponent OpponentFor(SearchAlgorithm algorithm)
        {
            OpponentOptions options = OpponentOptions.Default;
            (options.Algorithm, options.MaxNodes) = (algorithm, 200_000);
            return new Opponent(options);
        }

        private static OpponentOptions RandomOptions(Random random)
        {
            T OneOf<T>(params T[] choices) => choices[random.Next(choices.Length)];
            OpponentOptions options = OpponentOptions.Default;
            options.Algorithm = OneOf(SearchAlgorithm.AlphaBeta, OneOf(Algorithms));
            options.MaxDepth = OneOf(0, 1, 2, 3, 5, 6);
            bool canEnd = options.MaxDepth > 0 && options.Algorithm != SearchAlgorithm.MonteCarlo;
            options.MaxNodes = OneOf(canEnd ? 0 : 3000, random.Next(1, 3000));
            (options.Difficulty, options.Seed) = (OneOf(1, 1, 0.6f), OneOf(0UL, 7UL));
            (options.TableBytes, options.ValuesEveryMove) = (OneOf(0, 100, 2000, 1 << 16), OneOf(false, false, true));
            return options;
        }

        /// <summary>Children are shared between parents at different depths, which exercises the table.</summary>
        private class TreeRules : IChanceGame, IMultiplayerGame
        {
            private readonly GameTreeNode[] nodes;
            private readonly int[] scores;
            private readonly Stack<int> earlier = new Stack<int>();

            public TreeRules(Random random)
            {
                Players = new[] { 2, 2, 1, 3, 8 }[random.Next(5)];
                int spread = new[] { 2, 100, Game.MaxScore }[random.Next(3)], widest = random.Next(2, 12);
                bool hasChance = random.Next(3) == 0;
                nodes = new GameTreeNode[random.Next(30, 300)];
                scores = new int[nodes.Length * Players];
                for (int at = 0; at < nodes.Length; at++)
                {
                    int first = Math.Min(at + random.Next(1, 25), nodes.Length);
                    int count = at > 0 && random.Next(8) == 0 ? 0 : Math.Min(random.Next(widest) + 1, nodes.Length - first);
                    int turn = hasChance && at > 0 && random.Next(4) == 0 ? Game.Chance : random.Next(Players);
                    nodes[at] = GameTreeNode.Branch(turn, first, count, random.Next(9) == 0 ? int.MaxValue : 1 + at % 5);
                    for (int player = 0; player < Players; player++)
                    {
                        int end = count == 0 && random.Next(3) == 0 ? random.Next(2) * 2 - 1 : 0;
                        scores[at * Players + player] = end != 0 ? end * Game.Win : random.Next(-spread, spread + 1);
                    }
                }
            }

            public int At { get; private set; }
            public int Players { get; }
            public int Turn => nodes[At].ChildCount == 0 ? Game.Over : nodes[At].Turn;
            public void GetLegalMoves(List<int> moves) =>
                moves.AddRange(Enumerable.Range(nodes[At].FirstChild, nodes[At].ChildCount));
            public void Undo(int move) => At = At == move ? earlier.Pop() : throw new ArgumentException("not the last");
            public int Score(int player) => scores[At * Players + player];
            public int Weight(int move) => nodes[move].Weight;
            public Game AsTree() => Game.Tree(nodes, Players, scores);

            public void Play(int move)
            {
                earlier.Push(At);
                At = move;
            }
        }

        private sealed class HashedTreeRules : TreeRules, IHashedGame
        {
            public HashedTreeRules(Random random) : base(random)
            {
            }

            public ulong Hash => (ulong)At;
        }

        /// <summary>Each move shifts the score by an amount that depends on all the moves so far.</summary>
        private sealed class Drift : IGameRules
        {
            private readonly Stack<(uint Noise, int Score)> states = new Stack<(uint, int)>(new[] { (1U, 0) });

            public int Turn => (states.Count - 1) % 2;
            public void GetLegalMoves(List<int> moves) => moves.AddRange(Enumerable.Range(0, 4));
            public void Undo(int move) => states.Pop();
            public int Score(int player) => states.Peek().Score * (1 - 2 * player);

            public void Play(int move)
            {
                uint noise = (states.Peek().Noise + (uint)move) * 0x9E37_79B1;
                states.Push((noise, states.Peek().Score + ((int)noise >> 28)));
            }
        }

        /// <summary>A game that never ends, with a fault from its fourth move on.</summary>
        private sealed class Endless : IChanceGame
        {
            public string Fault = "";
            public Action? OnCall;
            public int Width = 1, Plies, Plays, Deepest;

            public int Turn => Called(Has("turn") ? 2 : Has("turn low") ? -3 : Has("weight") ? Game.Chance : Plies % 2);
            public int Score(int player) => Called(Has("score") ? Game.Win : 0);
            public int Weight(int move) => 0;

            public void GetLegalMoves(List<int> moves) => moves.AddRange(
                Enumerable.Range(Has("moves -1") ? -1 : 0, Called(Has("moves") ? 0 : Has("moves many") ? 4097 : Width)));

            public void Play(int move)
            {
                Plies = Called(Plies + 1);
                (Plays, Deepest) = (Plays + 1, Math.Max(Deepest, Plies));
            }

            public void Undo(int move) => Called(--Plies);

            private bool Has(string fault) => Plies >= 4 && Fault == fault;

            private int Called(int result)
            {
                OnCall?.Invoke();
                return result;
            }
        }
    }
}
