#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Headless;
using Igra.Components;
using NUnit.Framework;
using UnityEngine;

namespace Igra.Tests
{
    internal static class BoardGameTests
    {
        /// <summary>Clicks through a game. A perfect player takes the solver's moves, and a careless one the first.</summary>
        public static void PlayOut(BoardGame board, bool perfectly)
        {
            while (true)
            {
                Engine.RunUntil(() => board.IsPersonsTurn || board.Game.IsOver, 60);
                if (board.Game.IsOver) return;
                int cell = perfectly ? board.Game.Solve().Move : board.Game.LegalMoves()[0];
                Desk.Click(board.GetComponent<BoardGameView>().AreaOf(cell).center);
                Assert.True(board.OwnerOf(board.LastCell) == 0, "the click made no move");
            }
        }

        [Test]
        public static void AtFullStrengthItPunishesCarelessnessAndDrawsWithPerfectPlay()
        {
            Engine.Play("BoardGameSample");
            (BoardGame board, BoardGameView view) = (Engine.Find<BoardGame>(), Engine.Find<BoardGameView>());
            var results = new List<int>();
            board.Ended += results.Add;
            board.onEnded.AddListener(results.Add);
            Scenes.ExpectNoGarbage();
            Desk.Drag(view.SliderArea.center, view.SliderArea.center + Vector2.right * 300);
            Assert.Equal(1f, board.Opponent!.difficulty);
            PlayOut(board, perfectly: false);
            Engine.Run(0.3f);
            Engine.Photograph("board-xo");
            Assert.True(Desk.Sees("You lose"));
            Desk.Click("New game");
            PlayOut(board, perfectly: true);
            Assert.True(Desk.Sees("A draw"));
            Assert.Sequence(new[] { 1, 1, BoardGame.Nobody, BoardGame.Nobody }, results);
        }

        [Test]
        public static void StonesDropAndAGameOutlastsUndoAndAReload()
        {
            Engine.Play("BoardGameSample");
            (BoardGame board, BoardGameView view) = (Engine.Find<BoardGame>(), Engine.Find<BoardGameView>());
            Engine.Frame();
            Desk.Click("Connect Four");
            foreach (int column in new[] { 3, 2, 4 })
            {
                Desk.Click(view.AreaOf(35 + column).center);
                Assert.True(!board.Play(0), "a move was taken out of turn");
                Engine.RunUntil(() => board.IsPersonsTurn, 60);
            }
            Assert.Equal((0, 6), (board.OwnerOf(3), board.Game.Info.MovesPlayed));
            Engine.Run(0.3f);
            Engine.Photograph("board-four");
            List<int> moves = board.Game.History();
            Desk.Click("Undo");
            Scenes.Reload();
            Assert.Sequence(moves.Take(4), board.Game.History());
            Assert.True(board.Play(0));
            Scenes.ExpectNoGarbage(5);
            Engine.RunUntil(() => board.IsPersonsTurn, 60);
            using Game other = Game.InARow(7, 6, 4);
            other.Play(20);
            Assert.Throws<ArgumentException>("another game", () => board.Load(other.Save()));
            Assert.Equal(6, board.Game.Info.MovesPlayed);
        }

        [Test]
        public static void TwoPeopleShareABoardOrTheComputerStarts()
        {
            Engine.Play("BoardGameSample");
            BoardGame board = Engine.Find<BoardGame>();
            Engine.Frame();
            Desk.Click("Gomoku");
            Desk.Click("Two people");
            foreach (int cell in new[] { 112, 113, 113, 96, 97, 128, 98, 80, 99, 144 }) Desk.Click(Engine.Find<BoardGameView>().AreaOf(cell).center);
            Engine.Photograph("board-gomoku");
            Assert.True(Desk.Sees("Player 1 wins") && board.IsInWinningLine(80) && !board.IsInWinningLine(113));
            Desk.Click("XO");
            Desk.Click("Computer starts");
            Engine.RunUntil(() => board.Game.Info.MovesPlayed == 1, 5);
        }

        [Test]
        public static void TheOpponentPlaysAScriptsOwnGame()
        {
            Engine.Play("BoardGameSample");
            ComputerOpponent opponent = Engine.All<ComputerOpponent>().Single(found => found.name == "Own Game");
            var replies = new List<int>();
            opponent.Moved += replies.Add;
            Engine.Frame();
            // From 13, taking 2 lets the opponent leave a multiple of four each time.
            foreach (string take in new[] { "Take 2", "Take 3", "Take 2" })
            {
                Desk.Click(take);
                Engine.RunUntil(() => !opponent.IsThinking, 10);
            }
            Assert.Sequence(new[] { 3, 1, 2 }, replies);
            Assert.True(Desk.Sees("The computer took the last"));
        }

        [Test]
        public static void ManualStepsCountNodesAndGiveTheMoveOfAnUnslicedSearch()
        {
            using Game game = Game.ConnectFour();
            OpponentOptions options = OpponentOptions.Default;
            options.MaxNodes = 6000;
            using var whole = new Opponent(options);
            Decision expected = whole.Think(game);
            var sliced = Scenes.Add<ComputerOpponent>(it =>
                (it.manualStep, it.player, it.difficulty, it.maxNodes, it.nodesPerStep, it.pause) = (true, 0, 1, 6000, 500, 0));
            sliced.Attach(game);
            Engine.Frames(30);
            int steps = 0;
            for (; sliced.IsThinking; steps++) sliced.Step(0.1f);
            Assert.Equal((expected.Move, expected.Nodes), (game.History().Single(), sliced.LastDecision.Nodes));
            Assert.True(Math.Abs(steps - expected.Nodes / 500) <= 1, $"{steps} steps");
        }
    }
}
