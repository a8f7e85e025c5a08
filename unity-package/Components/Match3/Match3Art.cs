#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>Draws a board's pieces, layers and effects, with textures that it paints itself.</summary>
    internal sealed class Match3Art : IDisposable
    {
        private static readonly (int Sides, float Degrees)[] Cuts = { (4, 0), (6, 0), (4, 45), (12, 15), (5, 270), (3, 90), (8, 0), (3, 270) };

        private readonly Dictionary<int, Texture2D> gems = new Dictionary<int, Texture2D>();
        private readonly Texture2D row = Arrows(1, 0), column = Arrows(0, 1), bomb = Bomb(), rainbow = Rainbow(), rock = Rock();
        private readonly Texture2D glow = new Picture(64).Glow(Color.white).ToTexture();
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
            Panels.Image(cell, rock, Color.white);
            panels.Number(cell, ground.Blocker, 0.4f * cell.width / Panels.Point, Panels.Back, 0.5f);
        }

        public void DrawGlow(Vector2 center, float side, Color color) => Panels.Image(Panels.Square(center, side), glow, color);

        public void DrawPiece(Rect area, in Match3Piece piece, Match3Settings settings, float alpha)
        {
            Color tint = Panels.Faded(Color.white, alpha);
            if (piece.Bonus != Match3Bonus.None) DrawGlow(area.center, 1.6f * area.width, Panels.Faded(tint, 0.8f));
            if (piece.Color < 0)
            {
                Panels.Image(area, rainbow, tint);
                return;
            }
            Match3Look look = LookOf(piece.Color, settings);
            if (look.sprite != null) Panels.Image(area, look.sprite, tint);
            else Panels.Image(area, Gem(look.color, piece.Color), tint);
            if (piece.Bonus != Match3Bonus.None)
                Panels.Image(area, piece.Bonus == Match3Bonus.Row ? row : piece.Bonus == Match3Bonus.Column ? column : bomb, tint);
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
                    Color spark = change.Color < 0 ? Color.white : Picture.Lit(LookOf(change.Color, settings).color, 0.3f);
                    for (int i = 0; i < 6; i++)
                    {
                        float angle = i * Mathf.PI / 3 + change.Piece;
                        panels.Dot(center + new Vector2(Mathf.Cos(angle), Mathf.Sin(angle)) * (side * (0.9f - 0.7f * left * left)), 0.2f * side * left, spark);
                    }
                    break;
            }
        }

        public void Dispose()
        {
            foreach (Texture2D texture in new List<Texture2D>(gems.Values) { row, column, bomb, rainbow, rock, glow }) Art.Discard(texture);
        }

        // A save may come from settings that had more colours.
        private static Match3Look LookOf(int color, Match3Settings settings) =>
            color < settings.pieces.Count ? settings.pieces[color] : new Match3Look { color = Color.HSVToRGB(color * 0.618f % 1, 0.5f, 1) };

        private static Texture2D Arrows(float x, float y)
        {
            float Arrow(Vector2 at)
            {
                float along = Mathf.Abs(at.x * x + at.y * y), across = Mathf.Abs(at.x * y + at.y * x);
                return Mathf.Min(Mathf.Max(along - 0.6f, across - 0.09f), Mathf.Max(0.5f - along, 0.7f * (along + across - 0.88f)));
            }
            return new Picture().Solid(Arrow, Color.white).ToTexture();
        }

        private static Texture2D Bomb() => new Picture().Fill(Picture.Disc(0, -0.04f, 0.47f), Color.white)
            .Solid(Picture.Line(0.1f, 0.2f, 0.4f, 0.55f, 0.06f), new Color(0.9f, 0.8f, 0.6f))
            .Solid(Picture.Disc(0, -0.04f, 0.36f), new Color(0.15f, 0.16f, 0.22f))
            .Fill(Picture.Disc(-0.12f, 0.1f, 0.07f), Color.white).Solid(Picture.Disc(0.45f, 0.6f, 0.13f), Panels.Accent).ToTexture();

        private static Texture2D Rainbow() => new Picture().Solid(Picture.Disc(0, 0, 0.82f), Color.white)
            .Fill(Picture.Disc(0, 0, 0.76f), at => Color.HSVToRGB(
                Mathf.Repeat(Mathf.Atan2(at.y, at.x) / (2 * Mathf.PI) + 0.4f * at.magnitude, 1), Mathf.Clamp01(1.5f * at.magnitude), 1)).ToTexture();

        private static Texture2D Rock() => new Picture().Solid(Picture.Box(0, 0, 0.86f, 0.86f, 0.22f), new Color(0.5f, 0.47f, 0.46f))
            .Fill(Picture.Box(0, 0, 0.62f, 0.62f, 0.14f), new Color(0.68f, 0.65f, 0.62f)).ToTexture();

        private Texture2D Gem(Color color, int index)
        {
            (int sides, float degrees) = Cuts[index % Cuts.Length];
            if (!gems.TryGetValue(index, out Texture2D? gem)) gems[index] = gem = new Picture().Gem(color, sides, degrees).ToTexture();
            return gem;
        }
    }
}
