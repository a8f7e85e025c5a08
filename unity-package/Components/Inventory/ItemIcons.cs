#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using static Igra.Components.Picture;

namespace Igra.Components
{
    /// <summary>The icons that are drawn for items with none of their own.</summary>
    public enum ItemPlaceholder { Gem, Potion, Sword, Shield, Coin, Arrow, Turret, Kit, Wrench }

    /// <summary>Draws items, and paints each placeholder the first time that it is needed.</summary>
    public sealed class ItemIcons : IDisposable
    {
        private static readonly Color Steel = new Color(0.72f, 0.77f, 0.86f), Wood = new Color(0.6f, 0.4f, 0.22f);

        private readonly Dictionary<ItemDefinition, Texture2D> painted = new Dictionary<ItemDefinition, Texture2D>();
        private readonly PaintedSprites sprites = new PaintedSprites();

        /// <summary>An item's icon, or its placeholder, which lasts as long as this does.</summary>
        public Sprite SpriteOf(ItemDefinition item) => item.icon != null ? item.icon : sprites.Of(Placeholder(item));

        /// <summary>Draws an item's icon, while a panel shows.</summary>
        public void Draw(Rect area, ItemDefinition item, Color tint)
        {
            if (item.icon != null) Panels.Image(area, item.icon, tint);
            else Panels.Image(area, Placeholder(item), tint);
        }

        /// <inheritdoc/>
        public void Dispose()
        {
            sprites.Dispose();
            foreach (Texture2D texture in painted.Values) Art.Discard(texture);
        }

        private Texture2D Placeholder(ItemDefinition item)
        {
            if (!painted.TryGetValue(item, out Texture2D? texture))
                painted[item] = texture = Paint(item.placeholder, item.color.a > 0 ? item.color : Color.white).ToTexture();
            return texture;
        }

        private static Func<Vector2, float> Both(Func<Vector2, float> first, Func<Vector2, float> second) => at => Mathf.Min(first(at), second(at));

        private static Func<Vector2, float> Cut(Func<Vector2, float> shape, Func<Vector2, float> hole) => at => Mathf.Max(shape(at), -hole(at));

        /// <summary>A blade that points to the top right, from `from` to `to` along the diagonal.</summary>
        private static Func<Vector2, float> Blade(float from, float to, float halfWidth) => at =>
        {
            float along = 0.707f * (at.x + at.y), across = 0.707f * Mathf.Abs(at.x - at.y);
            return Mathf.Max(Mathf.Max(from - along, across - halfWidth), 0.5f * (along - to) + 0.86f * across);
        };

        private static Func<Vector2, float> Crest(float size) => at =>
            Mathf.Max(Mathf.Max(at.y - 0.75f * size, Mathf.Abs(at.x) - 0.7f * size),
                new Vector2(Mathf.Abs(at.x) + 0.6f * size, Mathf.Min(at.y - 0.25f * size, 0)).magnitude - 1.3f * size);

        private static Picture Paint(ItemPlaceholder placeholder, Color color) => placeholder switch
        {
            ItemPlaceholder.Potion => new Picture().Solid(Both(Disc(0, -0.25f, 0.6f), Box(0, 0.4f, 0.2f, 0.3f)), Steel)
                .Fill(Cut(Disc(0, -0.25f, 0.52f), at => 0.05f - at.y), at => Lit(color, 0.4f * at.y + 0.1f))
                .Solid(Box(0, 0.72f, 0.26f, 0.13f, 0.05f), Wood).Fill(Disc(-0.24f, -0.15f, 0.08f), Color.white),
            ItemPlaceholder.Sword => new Picture().Solid(Line(-0.7f, -0.7f, -0.3f, -0.3f, 0.1f), Wood).Solid(Blade(-0.4f, 1.2f, 0.16f), Steel)
                .Fill(Line(-0.2f, -0.2f, 0.55f, 0.55f, 0.025f), Lit(Steel, -0.3f)).Solid(Line(-0.6f, -0.08f, -0.08f, -0.6f, 0.09f), color),
            ItemPlaceholder.Shield => new Picture().Solid(Crest(1), Steel).Solid(Crest(0.76f), color).Solid(Disc(0, 0.05f, 0.16f), Steel),
            ItemPlaceholder.Coin => new Picture().Solid(Disc(0, 0, 0.74f), color).Fill(Ring(0.54f, 0.04f), Lit(color, -0.3f))
                .Fill(Box(0, 0, 0.09f, 0.3f, 0.05f), Lit(color, -0.3f)),
            ItemPlaceholder.Arrow => new Picture().Solid(Line(-0.7f, -0.7f, 0.5f, 0.5f, 0.05f), Wood).Solid(Blade(0.62f, 1.18f, 0.3f), Steel)
                .Solid(Blade(-1, -0.35f, 0.17f), color),
            ItemPlaceholder.Turret => new Picture().Solid(Line(0, 0.1f, 0.66f, 0.58f, 0.13f), Steel).Solid(Disc(-0.08f, -0.08f, 0.48f), color)
                .Solid(Box(-0.08f, -0.55f, 0.68f, 0.22f, 0.12f), Lit(Steel, -0.25f)).Fill(Disc(-0.24f, 0.1f, 0.09f), Color.white),
            ItemPlaceholder.Kit => new Picture().Solid(Cut(Box(0, 0.55f, 0.34f, 0.24f, 0.12f), Box(0, 0.5f, 0.2f, 0.16f, 0.05f)), Steel)
                .Solid(Box(0, -0.12f, 0.8f, 0.6f, 0.16f), color).Fill(Both(Box(0, -0.12f, 0.38f, 0.12f, 0.03f), Box(0, -0.12f, 0.12f, 0.38f, 0.03f)), Color.white),
            ItemPlaceholder.Wrench => new Picture()
                .Solid(Cut(Both(Line(-0.6f, -0.6f, 0.3f, 0.3f, 0.14f), Disc(0.4f, 0.4f, 0.42f)), Line(0.45f, 0.45f, 0.9f, 0.9f, 0.18f)), Steel)
                .Solid(Line(-0.62f, -0.62f, -0.12f, -0.12f, 0.18f), color),
            _ => new Picture().Gem(color, 6, 0),
        };
    }
}
