#nullable enable
using UnityEngine;

namespace Igra.Components.Samples
{
    /// <summary>Buttons that choose the game, and who starts.</summary>
    public sealed class BoardGameMenu : PanelBehaviour
    {
        private static readonly string[] Games = { "XO", "Connect Four", "Gomoku", "Four on 5 x 5" };
        private static readonly string[] Seats = { "Computer starts", "You start", "Two people" };

        [Tooltip("The game to change.")]
        public BoardGame board = null!;

        [Tooltip("Its opponent.")]
        public ComputerOpponent opponent = null!;

        protected override void Show()
        {
            Rect Row(float row) => new Rect(Pixels.x, Pixels.y + row * 42 * Panels.Point, Pixels.width, 36 * Panels.Point);
            for (int i = 0; i < Games.Length; i++)
            {
                if (!Panels.Button(Row(i), Games[i], board.kind == (RowGame)i)) continue;
                board.kind = (RowGame)i;
                board.NewGame();
            }
            for (int i = 0; i < Seats.Length; i++)
            {
                if (!Panels.Button(Row(i + 4.5f), Seats[i], i == (opponent.enabled ? opponent.player : 2))) continue;
                (opponent.enabled, opponent.player) = (i < 2, i % 2);
                board.NewGame();
            }
        }
    }
}
