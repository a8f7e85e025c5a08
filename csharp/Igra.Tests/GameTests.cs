using System.Collections.Generic;

namespace Igra.Tests
{
    internal static class GameTests
    {
        [Test]
        public static void SolvesConnectFourInSlices()
        {
            using var game = Game.ConnectFour();
            foreach (char column in "44455554221") game.Play(column - '1');
            Solution solution;
            do solution = game.Solve(2); while (!solution.IsSolved);
            Assert.Equal((-1, 2), (solution.Value, solution.Plies));
            Assert.Throws<IgraException>("the last column is 6", () => game.Play(7));
        }

        [Test]
        public static void SolvingMakesNoGarbage()
        {
            using var game = Game.TicTacToe();
            Assert.NoGarbage(() =>
            {
                game.Reset();
                game.Play(game.Solve(100).Move);
            });
        }

        [Test]
        public static void EveryGamePlaysSavesAndUndoes()
        {
            using var opponent = new Opponent(0.25f, seed: 1);
            foreach (Game game in new[] { Game.ConnectFour(), Game.Draughts(), Game.Reversi(), Game.Whist(3, 5) })
            {
                byte[] opening = game.Board();
                while (!game.IsOver) game.Play(opponent.Think(game).Move);
                using Game loaded = Game.Load(game.Save());
                Assert.Equal(game.Info, loaded.Info);
                Assert.Sequence(game.History(), loaded.History());
                while (loaded.Info.MovesPlayed > 0) loaded.Undo();
                Assert.Sequence(opening, loaded.Board());
                game.Dispose();
            }
        }

        [Test]
        public static void APositionIsSetUpAndRead()
        {
            using var game = Game.TicTacToe();
            game.SetUp(new byte[] { 1, 1, 0, 2, 2, 0, 0, 0, 0 }, player: 0);
            Assert.Throws<IgraException>("impossible", () => game.SetUp(new byte[9], player: 1));
            var moves = new List<int>(new int[20]);
            game.GetLegalMoves(moves);
            Assert.Sequence(new[] { 2, 5, 6, 7, 8 }, moves);
            Assert.Sequence(new[] { 2 }, game.MoveCells(2));
            game.Play(2);
            Assert.Equal((GameKind.InARow, 0), (game.Info.Kind, game.Winner));
            Assert.Sequence(new[] { 0, 1, 2 }, game.WinningLine());
        }
    }
}
