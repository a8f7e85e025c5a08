#nullable enable
using System;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>What a view of a Board Game says above the board.</summary>
    [Serializable]
    public sealed class BoardCaptions
    {
        [Tooltip("Against the computer.")]
        public string yourMove = "Your move", thinking = "Thinking...", youWin = "You win!", youLose = "You lose";

        [Tooltip("Between two people.")]
        public string firstToMove = "Player 1 to move", secondToMove = "Player 2 to move", firstWins = "Player 1 wins!",
            secondWins = "Player 2 wins!";

        [Tooltip("When nobody has won.")]
        public string draw = "A draw";

        /// <summary>The one that fits now.</summary>
        public string Of(BoardGame board)
        {
            Game game = board.Game;
            if (game.IsOver && game.Winner == BoardGame.Nobody) return draw;
            if (board.Opponent is ComputerOpponent rival)
                return game.IsOver ? game.Winner == rival.player ? youLose : youWin
                    : board.IsPersonsTurn ? yourMove : thinking;
            return game.IsOver ? game.Winner == 0 ? firstWins : secondWins : game.Turn == 0 ? firstToMove
                : secondToMove;
        }
    }
}
