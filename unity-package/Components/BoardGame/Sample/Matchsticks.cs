#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components.Samples
{
    /// <summary>
    /// A game of your own: take one to three matches, and whoever takes the last wins. The Computer Opponent on the same
    /// object finds the rules by itself.
    /// </summary>
    public sealed class Matchsticks : PanelBehaviour, IGameRules
    {
        private const int Pile = 13;
        private static readonly string[] Takes = { "Take 1", "Take 2", "Take 3" };

        private int left = Pile, mover;

        public int Turn => left == 0 ? Game.Over : mover;

        public void GetLegalMoves(List<int> moves)
        {
            for (int taken = 1; taken <= Mathf.Min(3, left); taken++) moves.Add(taken);
        }

        public void Play(int move) => (left, mover) = (left - move, 1 - mover);

        public void Undo(int move) => (left, mover) = (left + move, 1 - mover);

        public int Score(int player) => left > 0 ? 0 : player == mover ? Game.Loss : Game.Win;

        protected override void Show()
        {
            float point = Panels.Point;
            Rect inner = Panels.Inset(Pixels, 14 * point);
            Rect Row(int row) => new Rect(inner.x, inner.y + (150 + row * 40) * point, inner.width, 34 * point);
            Panels.Panel(Pixels);
            string status = left > 0 ? "Your own game: take the last match to win." : mover == 0 ? "The computer took the last." : "You took the last!";
            Panels.Text(new Rect(inner.x, inner.y, inner.width, 60 * point), status, 14, Panels.Ink, TextAnchor.UpperCenter);
            for (int i = 0; i < left; i++)
            {
                var head = new Vector2(inner.x + (i + 0.5f) * inner.width / Pile, inner.y + 74 * point);
                Panels.Box(new Rect(head.x - 2 * point, head.y, 4 * point, 60 * point), new Color(0.9f, 0.75f, 0.5f), 1);
                Panels.Dot(head, 9 * point, new Color(1, 0.4f, 0.35f));
            }
            for (int i = 0; i < Mathf.Min(3, left); i++)
            {
                if (Panels.Button(Row(i), Takes[i]) && Turn == 0) Play(i + 1);
            }
            if (left == 0 && Panels.Button(Row(0), "Again", true)) (left, mover) = (Pile, 0);
        }
    }
}
