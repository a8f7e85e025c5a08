#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>Placeholder sprites, one unit across, for textures that are painted in code.</summary>
    internal sealed class PaintedSprites : IDisposable
    {
        private readonly Dictionary<Texture2D, Sprite> made = new Dictionary<Texture2D, Sprite>();

        /// <summary>The texture stays the caller's.</summary>
        public Sprite Of(Texture2D texture)
        {
            if (made.TryGetValue(texture, out Sprite? sprite)) return sprite;
            sprite = Sprite.Create(texture, new Rect(0, 0, texture.width, texture.height), Vector2.one / 2,
                texture.width, 0, SpriteMeshType.FullRect);
            sprite.hideFlags = HideFlags.DontSave;
            return made[texture] = sprite;
        }

        public void Dispose()
        {
            foreach (Sprite sprite in made.Values) Art.Discard(sprite);
        }
    }
}
