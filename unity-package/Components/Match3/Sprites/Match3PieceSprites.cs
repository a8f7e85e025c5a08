#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// How a <see cref="Match3Sprites"/> shows a piece. A sprite that is left empty is painted in code.
    /// </summary>
    [AddComponentMenu("Igra/Match-3 Piece Sprites"), Manual("unity-gameplay")]
    public sealed class Match3PieceSprites : MonoBehaviour
    {
        [Tooltip("A child, which takes the sprite of the piece's colour.")]
        public SpriteRenderer body = null!;

        [Tooltip("A child, which takes the sprite of its bonus.")]
        public SpriteRenderer badge = null!;

        [Tooltip("Laid over a piece with that bonus.")]
        public Sprite? row, column, bomb;

        [Tooltip("Takes the place of the piece.")]
        public Sprite? colorBomb;

        [Min(0), Tooltip("In cells, at rest and while it is chosen or hinted at.")]
        public float size = 0.9f, highlightedSize = 1.1f;

        internal void Show(Vector3 place, in Match3Piece piece, float highlight, Match3Settings settings,
            Match3Placeholders art)
        {
            (transform.localPosition, transform.localScale) =
                (place, Vector3.one * (piece.Scale * Mathf.Lerp(size, highlightedSize, highlight)));
            if (piece.Color < 0) Match3Placeholders.Fit(body, colorBomb, art.Rainbow);
            else Match3Placeholders.Fit(body, art.PieceOf(piece.Color, settings), null);
            // One that is falling in comes into view at the board's edge.
            body.color = badge.color = Panels.Faded(Color.white, 1 + 2 * piece.Position.y);
            badge.enabled = piece.Color >= 0 && piece.Bonus != Match3Bonus.None;
            if (badge.enabled)
                Match3Placeholders.Fit(badge, piece.Bonus == Match3Bonus.Row ? row : piece.Bonus == Match3Bonus.Column
                    ? column : bomb, art.Badge(piece.Bonus));
        }
    }
}
