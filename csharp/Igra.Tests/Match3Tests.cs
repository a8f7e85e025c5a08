using System.Collections.Generic;
using System.Linq;

namespace Igra.Tests
{
    internal static class Match3Tests
    {
        [Test]
        public static void AnLLeavesABombAndUndoTakesItBack()
        {
            using Match3Board board = Match3Board.FromLayout(1, "BCAD\r\nCDAB\r\nAABA\r\nDBCD\r\n");
            Assert.True(!board.Swap(new Cell(0, 0), new Cell(1, 0)) && board.Swap(new Cell(2, 2), new Cell(3, 2)));
            Assert.Equal(Match3Bonus.Bomb, board.Events.ToArray().First(e => e.Kind == Match3EventKind.Created).Bonus);
            Assert.True(board.Undo() && board.Score == 0 && board[2, 2].Color == 1);
        }

        [Test]
        public static void MoreMovesLetALostGameGoOn()
        {
            Match3Options options = Match3Options.Default;
            options.MoveLimit = -1;
            Assert.Throws<IgraException>("`options.move_limit`", () => new Match3Board(1, 8, 8, options));
            options.MoveLimit = 1;
            using var board = new Match3Board(1, 8, 8, options);
            Assert.True(board.Swap(board.Hint()!.Value) && board.State == Match3State.Lost);
            board.AddMoves(5);
            Assert.Equal((Match3State.Playing, 5), (board.State, board.MovesLeft));
        }

        [Test]
        public static void SpacesBetweenCellsDoNotMakeRows()
        {
            using Match3Board board = Match3Board.FromLayout(1, "\n  # . . .\r\n\r\n  . . . .\n\t. . . 2 \n");
            Assert.True(board.Width == 4 && board.Height == 3 && board[0, 0].IsHole && board[3, 2].Blocker == 2);
        }

        [Test]
        public static void ALevelIsWonAndPlayMakesNoGarbage()
        {
            Match3Goal[] goals = { new Match3Goal(Match3GoalKind.Blockers) };
            using Match3Board level = Match3Board.FromLayout(2, "#....# ...... ..22.. ...... ~~~~~~", goals: goals);
            while (level.Hint() is Match3Move hint) level.Swap(hint);
            using Match3Board loaded = Match3Board.Load(level.Save());
            Assert.Equal(Match3State.Won, loaded.State);
            using var board = new Match3Board(1, 8, 8);
            var moves = new List<Match3Move>(128);
            Assert.NoGarbage(() =>
            {
                board.GetLegalMoves(moves);
                Assert.True(board.Swap(moves[0]) && board.Events.Length > 2);
            });
        }
    }
}
