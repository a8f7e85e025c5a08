#nullable enable
using System;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// Paints a square texture in code, shape over shape, with smooth edges. It runs from -1 to 1 each way, with y up.
    /// A shape is a function that gives a point's distance from its edge, negative inside.
    /// </summary>
    public sealed class Picture
    {
        private readonly int size;
        private readonly Color[] pixels;

        /// <summary>A clear picture with this many pixels a side.</summary>
        public Picture(int size = 128) => (this.size, pixels) = (size, new Color[size * size]);

        /// <summary>A disc.</summary>
        public static Func<Vector2, float> Disc(float x, float y, float radius) => at => (at - new Vector2(x, y)).magnitude - radius;

        /// <summary>A circle's outline.</summary>
        public static Func<Vector2, float> Ring(float radius, float halfWidth) => at => Mathf.Abs(at.magnitude - radius) - halfWidth;

        /// <summary>A rectangle about a centre, with round corners.</summary>
        public static Func<Vector2, float> Box(float x, float y, float halfWidth, float halfHeight, float corner = 0) => at =>
        {
            float across = Mathf.Abs(at.x - x) - halfWidth + corner, up = Mathf.Abs(at.y - y) - halfHeight + corner;
            return new Vector2(Mathf.Max(across, 0), Mathf.Max(up, 0)).magnitude + Mathf.Min(Mathf.Max(across, up), 0) - corner;
        };

        /// <summary>A stroke with round ends.</summary>
        public static Func<Vector2, float> Line(float fromX, float fromY, float toX, float toY, float halfWidth)
        {
            Vector2 from = new Vector2(fromX, fromY), along = new Vector2(toX, toY) - from;
            return at => (at - from - along * Mathf.Clamp01(Vector2.Dot(at - from, along) / along.sqrMagnitude)).magnitude - halfWidth;
        }

        /// <summary>A colour moved towards white, or for a negative amount towards black.</summary>
        public static Color Lit(Color color, float amount) =>
            Color.Lerp(color, amount > 0 ? new Color(1, 1, 1, color.a) : new Color(0, 0, 0, color.a), Mathf.Abs(amount));

        /// <summary>Paints a shape in one colour.</summary>
        public Picture Fill(Func<Vector2, float> shape, Color color) => Fill(shape, _ => color);

        /// <summary>Paints a shape with a dark outline, lighter at the top.</summary>
        public Picture Solid(Func<Vector2, float> shape, Color color) =>
            Fill(at => shape(at) - 0.05f, Lit(color, -0.65f)).Fill(shape, at => Lit(color, 0.3f * at.y - 0.1f * at.x));

        /// <summary>Paints a shape in the colour that a function gives each point.</summary>
        public Picture Fill(Func<Vector2, float> shape, Func<Vector2, Color> paint)
        {
            for (int i = 0; i < pixels.Length; i++)
            {
                var at = new Vector2((i % size + 0.5f) * 2 / size - 1, (i / size + 0.5f) * 2 / size - 1);
                float distance = shape(at) * size / 4;
                if (distance > 2) continue;
                Color over = paint(at), under = pixels[i];
                float cover = over.a * Mathf.Clamp01(0.5f - distance), alpha = cover + under.a * (1 - cover);
                // Clear pixels beside an edge take its colour, or filtering would darken the edge.
                pixels[i] = alpha > 0 ? Color.Lerp(under, over, cover / alpha) : over;
                pixels[i].a = alpha;
            }
            return this;
        }

        /// <summary>Paints a cut stone. One side faces <paramref name="degrees"/> anticlockwise from the right.</summary>
        public Picture Gem(Color color, int sides, float degrees)
        {
            var normals = new Vector2[sides];
            for (int i = 0; i < sides; i++) normals[i] = Quaternion.Euler(0, 0, degrees + i * 360f / sides) * Vector2.right;
            float inner = Mathf.Min(0.74f, 1.05f * Mathf.Cos(Mathf.PI / sides));
            Vector2 Facet(Vector2 at)
            {
                Vector2 nearest = normals[0];
                foreach (Vector2 normal in normals) nearest = Vector2.Dot(at, normal) > Vector2.Dot(at, nearest) ? normal : nearest;
                return nearest;
            }
            float Edge(Vector2 at) => Mathf.Max(Vector2.Dot(at, Facet(at)) - inner, at.magnitude - 0.92f);
            return Fill(at => Edge(at) - 0.06f, Lit(color, -0.7f))
                .Fill(Edge, at => Lit(color, 0.48f * Vector2.Dot(Facet(at), new Vector2(-0.5f, 0.86f))))
                .Fill(at => Vector2.Dot(at, Facet(at)) - 0.58f * inner, at => Lit(color, 0.14f + 0.3f * (at.y - at.x)))
                .Fill(Disc(-0.25f * inner, 0.25f * inner, 0.07f), new Color(1, 1, 1, 0.85f));
        }

        /// <summary>Paints a light that fades from the middle.</summary>
        public Picture Glow(Color color) =>
            Fill(_ => -1, at => color * new Color(1, 1, 1, Mathf.Clamp01(1 - at.magnitude) * Mathf.Clamp01(1 - at.sqrMagnitude)));

        /// <summary>A texture for the caller to own.</summary>
        public Texture2D ToTexture(TextureWrapMode wrap = TextureWrapMode.Clamp)
        {
            var texture = new Texture2D(size, size, TextureFormat.RGBA32, true) { hideFlags = HideFlags.DontSave, wrapMode = wrap };
            texture.SetPixels32(Array.ConvertAll(pixels, pixel => (Color32)pixel));
            texture.Apply();
            return texture;
        }
    }
}
