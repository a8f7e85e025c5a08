#nullable enable
using System.Collections.Generic;
using System.Linq;
using Headless;
using Igra.Components;
using NUnit.Framework;
using UnityEngine;

namespace Igra.Tests
{
    internal static class Match3Tests
    {
        public static void DragTheBestMove(Match3Game game)
        {
            (Match3Move move, Match3View view) = (game.Board.Hint()!.Value, game.GetComponent<Match3View>());
            Desk.Drag(view.AreaOf(move.From).center, view.AreaOf(move.To).center);
            Assert.True(game.Animation.IsBusy, "the drag made no move");
        }

        [Test]
        public static void TheSampleIsWonByDraggingAndThePictureKeepsUpWithTheBoard()
        {
            Match3Game game = Sample();
            (long points, int ends, bool hasBlast) = (0, 0, false);
            game.Scored += earned => points += earned;
            game.onEnded.AddListener(won => ends += won ? 1 : 100);
            game.Happened += change => hasBlast |= change.Kind == Match3EventKind.Triggered;
            for (bool hasPicture = false; !game.IsOver;)
            {
                DragTheBestMove(game);
                Engine.RunUntil(() => !game.Animation.IsBusy || (hasBlast && !hasPicture), 30);
                if (hasBlast && !hasPicture)
                {
                    Engine.Frames(7);
                    Engine.Photograph("match3-blast");
                    hasPicture = true;
                }
                Engine.RunUntil(() => !game.Animation.IsBusy, 30);
                ExpectPictureOfBoard(game);
            }
            Assert.Equal(((long)game.Board.Score, 1, true), (points, ends, hasBlast));
            Engine.Photograph("match3-won");
            Desk.Click("Play again");
            Assert.Equal(25, game.Board.MovesLeft);
        }

        [Test]
        public static void AnIdlePlayerGetsABlinkingHintAndABadSwapSpringsBack()
        {
            Match3Game game = Sample();
            Match3View view = Engine.Find<Match3View>();
            var legal = new List<Match3Move>();
            game.Board.GetLegalMoves(legal);
            int x = Enumerable.Range(0, 8).First(column => !legal.Any(move => move.From == new Cell(column, 1)));
            Desk.Drag(view.AreaOf(new Cell(x, 1)).center, view.AreaOf(new Cell(x + 1, 1)).center);
            Assert.True(game.Animation.IsBusy && game.Board.MovesLeft == 25);
            Engine.Run(3);
            ExpectPictureOfBoard(game);
            Assert.True(game.Hint == null);
            Engine.RunUntil(() => game.HintBlink > 0.99f, 3);
            Match3Move hint = game.Hint!.Value;
            Vector2 edge = view.AreaOf(hint.From).position + new Vector2(8, 2);
            float bright = Engine.Photograph("match3-hint")[edge].r;
            Engine.RunUntil(() => game.HintBlink < 0.01f, 1);
            Assert.True(bright > Engine.Photograph("match3")[edge].r + 0.15f, "the hint does not blink");
            Desk.Click(view.AreaOf(hint.From).center);
            Desk.Click(view.AreaOf(hint.To).center);
            Assert.True(game.Board.MovesLeft == 24 && game.Hint == null);
            Scenes.ExpectNoGarbage(60);
        }

        [Test]
        public static void SteppedGamesOnSmallBoardsStayInStepThroughShufflesAndBoosters()
        {
            var settings = ScriptableObject.CreateInstance<Match3Settings>();
            (settings.width, settings.height) = (5, 4);
            var game = Scenes.Add<Match3Game>(it => (it.settings, it.manualStep) = (settings, true));
            var seen = new HashSet<Match3EventKind>();
            game.Happened += change => seen.Add(change.Kind);
            for (int move = 0; move < 200; move++)
            {
                Match3Move best = game.Board.Hint()!.Value;
                Assert.True(move % 7 == 0 ? game.Strike(best.To) : game.Swap(best.From, best.To));
                Engine.Frame();
                Assert.True(!game.Swap(best.From, best.To));
                game.Step(1000);
                ExpectPictureOfBoard(game);
            }
            Assert.True(seen.Contains(Match3EventKind.Shuffled) && seen.Contains(Match3EventKind.Created));
            byte[] save = game.Save();
            Assert.Throws<IgraException>("cut off", () => game.Load(save[..^3]));
            Scenes.Reload();
            Assert.Sequence(save, game.Save());
            ExpectPictureOfBoard(game);
        }

        private static Match3Game Sample()
        {
            Engine.Play("Match3Sample");
            Match3Game game = Engine.Find<Match3Game>();
            game.seed = 4;
            game.NewGame();
            Engine.Frame();
            return game;
        }

        private static void ExpectPictureOfBoard(Match3Game game)
        {
            var squares = new List<Match3Square>();
            game.Board.GetSquares(squares);
            int width = game.Board.Width;
            Assert.Sequence(
                squares.Select((square, i) => (square.Piece, square.Color, square.Bonus, new Vector2(i % width, i / width), 1f)).Where(piece => piece.Piece >= 0),
                game.Animation.Pieces.OrderBy(piece => piece.Position.y * width + piece.Position.x)
                    .Select(piece => (piece.Id, piece.Color, piece.Bonus, piece.Position, piece.Scale)));
            Assert.Sequence(squares.Select(square => (square.Ice, square.Blocker)),
                squares.Select((_, i) => game.Animation.Ground(i % width, i / width)).Select(square => (square.Ice, square.Blocker)));
            Assert.Equal((long)game.Board.Score, game.Animation.Score);
        }
    }
}
