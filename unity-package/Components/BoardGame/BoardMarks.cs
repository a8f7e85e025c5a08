#nullable enable
using System;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// What any view of a Board Game draws in its cells: placeholder marks, and how the last one comes in.
    /// </summary>
    internal sealed class BoardMarks : IDisposable
    {
        private const float AppearSeconds = 0.2f;

        private readonly BoardGame board;
        private readonly Texture2D cross, ring, stone;
        private readonly PaintedSprites sprites = new PaintedSprites();
        private float movedAt;

        public BoardMarks(BoardGame board)
        {
            this.board = board;
            board.Moved += NoteMove;
            var (rising, falling) =
                (Picture.Line(-0.52f, -0.52f, 0.52f, 0.52f, 0.15f), Picture.Line(-0.52f, 0.52f, 0.52f, -0.52f, 0.15f));
            var pale = new Color(0.92f, 0.92f, 0.92f);
            cross = new Picture().Solid(at => Mathf.Min(rising(at), falling(at)), pale).ToTexture();
            ring = new Picture().Solid(Picture.Ring(0.55f, 0.14f), pale).ToTexture();
            stone = new Picture().Solid(Picture.Disc(0, 0, 0.86f), pale)
                .Fill(Picture.Ring(0.58f, 0.04f), new Color(0, 0, 0, 0.18f)).ToTexture();
        }

        public Texture2D TextureOf(int player) => board.HasGravity || board.Game.Width > 8 ? stone
            : player == 0 ? cross : ring;

        public Sprite SpriteOf(int player) => sprites.Of(TextureOf(player));

        /// <summary>
        /// Whose mark a cell shows while another is pointed at: faintly, if it is only on offer, and some cells above
        /// its place while it falls.
        /// </summary>
        public (int Player, float Alpha, float Scale, float Rise) In(int cell, int pointed)
        {
            if (board.IsPersonsTurn && cell == board.Landing(pointed)) return (board.Game.Turn, 0.25f, 1, 0);
            float arrived = cell == board.LastCell ? Mathf.Clamp01((Time.unscaledTime - movedAt) / AppearSeconds) : 1;
            return board.HasGravity ? (board.OwnerOf(cell), 1, 1,
                (1 - arrived * arrived) * (board.Game.Height - 1 - cell / board.Game.Width))
                : (board.OwnerOf(cell), 1, arrived * (2 - arrived), 0);
        }

        public void Dispose()
        {
            board.Moved -= NoteMove;
            sprites.Dispose();
            foreach (Texture2D texture in new[] { cross, ring, stone }) Art.Discard(texture);
        }

        private void NoteMove(int move) => movedAt = Time.unscaledTime;
    }
}
