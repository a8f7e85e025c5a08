#nullable enable
using System;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>The sprites that stand in for those that a prefab leaves empty.</summary>
    internal sealed class Match3Placeholders : IDisposable
    {
        private readonly Match3Textures textures = new Match3Textures();
        private readonly PaintedSprites sprites = new PaintedSprites();

        public Sprite Tile => sprites.Of(textures.Tile);
        public Sprite Rock => sprites.Of(textures.Rock);
        public Sprite Glow => sprites.Of(textures.Glow);
        public Sprite Rainbow => sprites.Of(textures.Rainbow);

        /// <summary>Shows a sprite so many cells across, whatever its pixels per unit.</summary>
        public static void Fit(SpriteRenderer look, Sprite? own, Sprite? placeholder, float size = 1)
        {
            Sprite sprite = look.sprite = own != null ? own : placeholder!;
            look.transform.localScale = Vector3.one * (size / Mathf.Max(sprite.bounds.size.x, sprite.bounds.size.y));
        }

        public Sprite Badge(Match3Bonus bonus) => sprites.Of(textures.Badge(bonus));

        public Sprite PieceOf(int color, Match3Settings settings)
        {
            Match3Look look = Match3Textures.LookOf(color, settings);
            return look.sprite != null ? look.sprite : sprites.Of(textures.Gem(look.color, color));
        }

        public void Dispose()
        {
            sprites.Dispose();
            textures.Dispose();
        }
    }
}
