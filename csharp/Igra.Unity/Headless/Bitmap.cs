#nullable enable
using System;
using System.IO;
using System.Linq;
using UnityEngine;

namespace Headless
{
    /// <summary>The screen's pixels, from the top left.</summary>
    internal sealed class Bitmap
    {
        public readonly int Width = Screen.width, Height = Screen.height;
        private readonly Color[] pixels = new Color[Screen.width * Screen.height];

        public Color this[Vector2 pixel] => pixels[(int)pixel.y * Width + (int)pixel.x];

        /// <summary>The part of the picture, from 0 to 1, whose colour passes a test.</summary>
        public float Share(Func<Color, bool> passes) => (float)pixels.Count(passes) / pixels.Length;

        public void Blend(int x, int y, Color color)
        {
            if (x < 0 || y < 0 || x >= Width || y >= Height) return;
            pixels[y * Width + x] = Color.Lerp(pixels[y * Width + x], color, color.a);
        }

        public void Fill(Rect area, Color color, Texture? image = null, Rect part = default)
        {
            for (int y = Mathf.RoundToInt(Mathf.Max(area.y, 0)); y + 0.5f < Mathf.Min(area.yMax, Height); y++)
            {
                for (int x = Mathf.RoundToInt(Mathf.Max(area.x, 0)); x + 0.5f < Mathf.Min(area.xMax, Width); x++)
                {
                    var within = new Vector2((x + 0.5f - area.x) / area.width, (area.yMax - y - 0.5f) / area.height);
                    Blend(x, y, image is null ? color : color * image.Sample(part.position + within * part.size));
                }
            }
        }

        /// <summary>Writes the width and then RGB bytes, which xtask turns into a PNG.</summary>
        public void Save(string name)
        {
            using var file = new BinaryWriter(File.Create($"pictures/{name}.rgb"));
            file.Write(Width);
            foreach (Color32 pixel in pixels)
            {
                file.Write(pixel.r);
                file.Write(pixel.g);
                file.Write(pixel.b);
            }
        }
    }
}
