#nullable enable
using System;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>Draws a board's pieces, layers and effects on a panel.</summary>
    internal sealed class Match3Art : IDisposable
    {
        private readonly Match3Textures textures = new Match3Textures();
        private readonly Panels panels;

        public Match3Art(Panels panels) => this.panels = panels;

        public void DrawGround(Rect cell, Match3Square ground, bool isOdd)
        {
            if (ground.IsHole) return;
            Rect tile = Panels.Inset(cell, 0.02f * cell.width);
            float corner = 0.12f * cell.width / Panels.Point;
            panels.Box(tile, Picture.Lit(Panels.Hollow, isOdd ? 0.03f : -0.1f), corner);
            for (int layer = 0; layer < Mathf.Min(ground.Ice, 3); layer++)
                panels.Box(Panels.Inset(tile, layer * 0.05f * cell.width), new Color(0.65f, 0.9f, 1, 0.45f), corner);
            if (ground.Blocker == 0) return;
            Panels.Image(cell, textures.Rock, Color.white);
            panels.Number(cell, ground.Blocker, 0.4f * cell.width / Panels.Point, Panels.Back, 0.5f);
        }

        public void DrawGlow(Vector2 center, float side, Color color) =>
            Panels.Image(Panels.Square(center, side), textures.Glow, color);

        public void DrawPiece(Rect area, in Match3Piece piece, Match3Settings settings, float alpha)
        {
            Color tint = Panels.Faded(Color.white, alpha);
            if (piece.Bonus != Match3Bonus.None) DrawGlow(area.center, 1.6f * area.width, Panels.Faded(tint, 0.8f));
            if (piece.Color < 0)
            {
                Panels.Image(area, textures.Rainbow, tint);
                return;
            }
            Match3Look look = Match3Textures.LookOf(piece.Color, settings);
            if (look.sprite != null) Panels.Image(area, look.sprite, tint);
            else Panels.Image(area, textures.Gem(look.color, piece.Color), tint);
            if (piece.Bonus != Match3Bonus.None) Panels.Image(area, textures.Badge(piece.Bonus), tint);
        }

        public void DrawEffect(Rect board, Rect cell, in Match3Event change, float age, Match3Settings settings)
        {
            (float side, Vector2 center) = (cell.width, cell.center);
            float left = 1 - 2 * age, beam = 0.7f * side * left;
            Color flash = Panels.Faded(Color.white, left);
            switch (change.Kind)
            {
                case Match3EventKind.Scored:
                    var label = new Rect(cell.x, cell.y - 0.7f * side * age, side, side);
                    panels.Number(new Rect(label.position + Vector2.one * (2 * Panels.Point), label.size), change.Value, 22, Panels.Faded(Color.black, 2 - 3 * age), 0.5f);
                    panels.Number(label, change.Value, 22, Panels.Faded(Color.white, 3 - 3 * age), 0.5f);
                    break;
                case Match3EventKind.Triggered when change.Bonus == Match3Bonus.Row:
                    panels.Box(new Rect(board.x, center.y - beam / 2, board.width, beam), flash, 20);
                    break;
                case Match3EventKind.Triggered when change.Bonus == Match3Bonus.Column:
                    panels.Box(new Rect(center.x - beam / 2, board.y, beam, board.height), flash, 20);
                    break;
                case Match3EventKind.Triggered:
                    DrawGlow(center, side * (3 + 8 * age), flash);
                    break;
                case Match3EventKind.Cleared or Match3EventKind.BlockerHit or Match3EventKind.IceHit when left > 0:
                    Color spark = change.Color < 0 ? Color.white
                        : Picture.Lit(Match3Textures.LookOf(change.Color, settings).color, 0.3f);
                    for (int i = 0; i < 6; i++)
                    {
                        float angle = i * Mathf.PI / 3 + change.Piece;
                        panels.Dot(center + new Vector2(Mathf.Cos(angle), Mathf.Sin(angle)) * (side * (0.9f - 0.7f * left * left)), 0.2f * side * left, spark);
                    }
                    break;
            }
        }

        public void Dispose() => textures.Dispose();
    }
}
