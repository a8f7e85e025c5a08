#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>The placeholder art of a board, painted in code.</summary>
    internal sealed class Match3Textures : IDisposable
    {
        private static readonly (int Sides, float Degrees)[] Cuts =
            { (4, 0), (6, 0), (4, 45), (12, 15), (5, 270), (3, 90), (8, 0), (3, 270) };

        private readonly Dictionary<int, Texture2D> gems = new Dictionary<int, Texture2D>();
        private readonly Texture2D row = Arrows(1, 0), column = Arrows(0, 1), bomb = PaintBomb();

        public Texture2D Rainbow { get; } = PaintRainbow();
        public Texture2D Rock { get; } = PaintRock();
        public Texture2D Glow { get; } = new Picture(64).Glow(Color.white).ToTexture();
        public Texture2D Tile { get; } = new Picture(64).Fill(Picture.Box(0, 0, 0.95f, 0.95f, 0.22f), Color.white)
            .ToTexture();

        public Texture2D Badge(Match3Bonus bonus) => bonus == Match3Bonus.Row ? row : bonus == Match3Bonus.Column
            ? column : bomb;

        public void Dispose()
        {
            foreach (Texture2D texture
                in new List<Texture2D>(gems.Values) { row, column, bomb, Rainbow, Rock, Glow, Tile })
                Art.Discard(texture);
        }

        // A save may come from settings that had more colours.
        public static Match3Look LookOf(int color, Match3Settings settings) =>
            color < settings.pieces.Count ? settings.pieces[color]
            : new Match3Look { color = Color.HSVToRGB(color * 0.618f % 1, 0.5f, 1) };

        private static Texture2D Arrows(float x, float y)
        {
            float Arrow(Vector2 at)
            {
                float along = Mathf.Abs(at.x * x + at.y * y), across = Mathf.Abs(at.x * y + at.y * x);
                return Mathf.Min(Mathf.Max(along - 0.6f, across - 0.09f),
                    Mathf.Max(0.5f - along, 0.7f * (along + across - 0.88f)));
            }
            return new Picture().Solid(Arrow, Color.white).ToTexture();
        }

        private static Texture2D PaintBomb() => new Picture().Fill(Picture.Disc(0, -0.04f, 0.47f), Color.white)
            .Solid(Picture.Line(0.1f, 0.2f, 0.4f, 0.55f, 0.06f), new Color(0.9f, 0.8f, 0.6f))
            .Solid(Picture.Disc(0, -0.04f, 0.36f), new Color(0.15f, 0.16f, 0.22f))
            .Fill(Picture.Disc(-0.12f, 0.1f, 0.07f), Color.white).Solid(Picture.Disc(0.45f, 0.6f, 0.13f), Panels.Accent)
                .ToTexture();

        private static Texture2D PaintRainbow() => new Picture().Solid(Picture.Disc(0, 0, 0.82f), Color.white)
            .Fill(Picture.Disc(0, 0, 0.76f), at => Color.HSVToRGB(
                Mathf.Repeat(Mathf.Atan2(at.y, at.x) / (2 * Mathf.PI) + 0.4f * at.magnitude, 1),
                Mathf.Clamp01(1.5f * at.magnitude), 1)).ToTexture();

        private static Texture2D PaintRock() =>
            new Picture().Solid(Picture.Box(0, 0, 0.86f, 0.86f, 0.22f), new Color(0.5f, 0.47f, 0.46f))
            .Fill(Picture.Box(0, 0, 0.62f, 0.62f, 0.14f), new Color(0.68f, 0.65f, 0.62f)).ToTexture();

        public Texture2D Gem(Color color, int index)
        {
            (int sides, float degrees) = Cuts[index % Cuts.Length];
            if (!gems.TryGetValue(index, out Texture2D? gem))
                gems[index] = gem = new Picture().Gem(color, sides, degrees).ToTexture();
            return gem;
        }
    }
}
