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
    }
}
