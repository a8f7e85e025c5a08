#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// How a <see cref="Match3Sprites"/> shows a cell. A sprite that is left empty is painted in code.
    /// </summary>
    [AddComponentMenu("Igra/Match-3 Cell Sprites"), Manual("unity-gameplay")]
    public sealed class Match3CellSprites : MonoBehaviour
    {
        [Tooltip("A child, which keeps its own sprite.")]
        public SpriteRenderer tile = null!;

        [Tooltip("A child, which takes a sprite of the list below.")]
        public SpriteRenderer ice = null!, blocker = null!;

        [Tooltip("For one layer, for two, and so on. The last serves for more.")]
        public List<Sprite?> iceLayers = new List<Sprite?>(), blockerLayers = new List<Sprite?>();

        internal void Show(Vector3 place, Match3Square ground, Match3Placeholders art)
        {
            transform.localPosition = place;
            tile.enabled = !ground.IsHole;
            Match3Placeholders.Fit(tile, tile.sprite, art.Tile);
            Show(ice, ground.Ice, iceLayers, art.Tile, new Color(0.65f, 0.9f, 1, 0.15f + 0.3f * ground.Ice));
            Show(blocker, ground.Blocker, blockerLayers, art.Rock,
                Picture.Lit(Color.white, 0.2f - 0.2f * Mathf.Min(ground.Blocker, 4)));
        }

        private static void Show(SpriteRenderer look, int layers, List<Sprite?> sprites, Sprite placeholder,
            Color placeholderColor)
        {
            look.enabled = layers > 0;
            if (layers == 0) return;
            Sprite? own = sprites.Count > 0 ? sprites[Mathf.Min(layers, sprites.Count) - 1] : null;
            Match3Placeholders.Fit(look, own, placeholder);
            if (own == null) look.color = placeholderColor;
        }
    }
}
