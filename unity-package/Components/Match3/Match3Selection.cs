#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// Turns presses and drags on any view of a board into swaps. Positions are in cells from the top left corner.
    /// </summary>
    internal sealed class Match3Selection
    {
        public Cell? Chosen { get; set; }

        public void Steer(Match3Game game, Vector2 at, bool isPress)
        {
            if (!game.AcceptsMoves) return;
            var pointed = new Cell(Mathf.FloorToInt(at.x), Mathf.FloorToInt(at.y));
            if (!(Chosen is Cell from)
                || (isPress && Mathf.Abs(pointed.X - from.X) + Mathf.Abs(pointed.Y - from.Y) != 1))
            {
                if (isPress) Chosen = pointed != Chosen && game.Board[pointed].HasPiece ? pointed : (Cell?)null;
                return;
            }
            if (pointed == from) return;
            Vector2 pull = at - new Vector2(from.X + 0.5f, from.Y + 0.5f);
            Chosen = null;
            game.Swap(from, Mathf.Abs(pull.x) > Mathf.Abs(pull.y)
                ? new Cell(from.X + (pull.x > 0 ? 1 : -1), from.Y) : new Cell(from.X, from.Y + (pull.y > 0 ? 1 : -1)));
        }

        /// <summary>How much a piece stands out, from 0 to 1, for being chosen or hinted at.</summary>
        public float Highlight(Match3Game game, in Match3Piece piece)
        {
            var cell = new Cell(Mathf.RoundToInt(piece.Position.x), Mathf.RoundToInt(piece.Position.y));
            return cell == Chosen ? 1 : game.Hint is Match3Move hint && (cell == hint.From || cell == hint.To)
                ? game.HintBlink : 0;
        }
    }
}
