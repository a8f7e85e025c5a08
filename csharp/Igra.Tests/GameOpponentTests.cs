using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using static Igra.GameTreeNode;

namespace Igra.Tests
{
    internal static class GameOpponentTests
    {
        [Test]
        public static void ACustomGameIsSolvedInSlices()
        {
            var game = new Nim();
            using var opponent = new Opponent();
            Decision whole = opponent.Think(game), sliced;
            Assert.Equal((1, 11, true), (whole.Move, whole.Plies, whole.IsExact));
            do
            {
                sliced = opponent.Think(game, sliceNodes: 7);
                Assert.Equal(21, game.Sticks);
            }
            while (!sliced.IsDone);
            Assert.Equal(whole, sliced);
            do sliced = opponent.ThinkFor(game, milliseconds: 0.01); while (!sliced.IsDone);
            Assert.Equal(whole, sliced);
            Assert.Equal(11, opponent.Line().Count);
        }

        [Test]
        public static void AnExceptionAtAnyCallReachesTheCallerAndTheGameIsRestored()
        {
            using var opponent = new Opponent();
            var thrown = new FormatException("mine");
            for (int failingCall = 0; failingCall < 300; failingCall++)
            {
                int calls = 0;
                var game = new Nim { OnCall = () => { if (calls++ == failingCall) throw thrown; } };
                Assert.Equal(thrown, Assert.Throws<FormatException>("mine", () => opponent.Think(game)));
                Assert.Equal(21, game.Sticks);
            }
            Assert.Equal(1, opponent.Think(new Nim()).Move);
        }

        [Test]
        public static void ACallbackFindsItsOpponentBusyButMayUseAnother()
        {
            using Opponent opponent = new Opponent(), other = new Opponent(0f);
            var reentrant = new Nim { OnCall = () => opponent.Think(new Nim()) };
            Assert.Equal(Status.Busy, Assert.Throws<IgraException>("in use", () => opponent.Think(reentrant)).Status);
            Assert.Equal(1, opponent.Think(new Nim { OnCall = () => other.Think(new Nim()) }).Move);
        }

        [Test]
        public static void AnotherThreadCancels()
        {
            OpponentOptions endless = OpponentOptions.Default;
            endless.MaxNodes = 0;
            using var opponent = new Opponent(endless);
            using var game = Game.Gomoku();
            Task<Decision> search = Task.Run(() => opponent.Think(game));
            while (!search.Wait(1)) opponent.Cancel();
            Assert.True(search.Result.WasCancelled && game.LegalMoves().Contains(search.Result.Move));
            using var timeout = new CancellationTokenSource(5);
            Assert.True(opponent.Think(game, timeout.Token).WasCancelled);
        }

        [Test]
        public static void TheCheckerFindsAWrongUndo()
        {
            GameRules.Check(new Nim());
            Assert.Throws<IgraException>("`rules.undo`", () => GameRules.Check(new Nim { ForgetsTurn = true }));
        }

        [Test]
        public static void ChanceSecretsAndPlayersReachTheSearch()
        {
            OpponentOptions options = OpponentOptions.Default;
            options.ValuesEveryMove = true;
            using var opponent = new Opponent(options);
            var game = new Wager();
            GameRules.Check(game);
            opponent.Think(game);
            Assert.Sequence(new[] { (1, 30), (0, 20) }, opponent.MoveValues().Select(hint => (hint.Move, hint.Value)));

            using var tree = Game.Tree(
                new[] { Branch(0, 1, 2), Leaf(20), Branch(Game.Chance, 3, 2), Leaf(0), Leaf(40, 3) });
            Assert.Equal((2, 30), (opponent.Think(tree).Move, opponent.Think(tree).Value));
        }

        [Test]
        public static void ThinkingMakesNoGarbage()
        {
            using var opponent = new Opponent(0.5f);
            using var game = Game.Reversi();
            var (nim, moves) = (new Nim(), new List<int>());
            Assert.NoGarbage(() =>
            {
                opponent.Difficulty = 0.5f;
                opponent.Think(nim, 50);
                opponent.ThinkFor(game, 0.01);
                opponent.GetLine(moves);
                game.GetLegalMoves(moves);
            });
        }

        /// <summary>Take one to three sticks; whoever takes the last wins.</summary>
        private sealed class Nim : IHashedGame
        {
            public int Sticks = 21;
            public bool ForgetsTurn;
            public Action? OnCall;
            private int player;

            public int Turn => Called(Sticks == 0 ? Game.Over : player);
            public ulong Hash => (ulong)Called(Sticks * 2 + player);
            public int Score(int of) => Called(Sticks > 0 ? 0 : of == player ? Game.Loss : Game.Win);
            public void Play(int move) => (Sticks, player) = (Called(Sticks - move), 1 - player);

            public void GetLegalMoves(List<int> moves)
            {
                for (int take = Called(1); take <= Math.Min(3, Sticks); take++) moves.Add(take);
            }

            public void Undo(int move)
            {
                (Sticks, player) = (Sticks + move, ForgetsTurn ? player : 1 - player);
                OnCall?.Invoke();
            }

            private int Called(int result)
            {
                OnCall?.Invoke();
                return result;
            }
        }

        /// <summary>
        /// The third player keeps 20, or stakes it on a loaded coin for a prize that they can only guess.
        /// </summary>
        private sealed class Wager : IChanceGame, IHiddenGame, IMultiplayerGame
        {
            private readonly List<int> played = new List<int>();
            private int prize = 4;

            public int Players => 3;
            public int Turn => played.Count == 0 ? 2 : played.Count == 1 && played[0] == 1 ? Game.Chance : Game.Over;
            public void GetLegalMoves(List<int> moves) => moves.AddRange(new[] { 0, 1 });
            public void Play(int move) => played.Add(move);
            public void Undo(int move) => played.RemoveAt(played.Count - 1);
            public int Score(int player) => played.Count == 2 ? played[1] * prize : 20;
            public int Weight(int move) => move == 1 ? 3 : 1;
            public void Deal(int observer, ulong seed) => prize = 40;
            public void Undeal() => prize = 4;
        }
    }
}
