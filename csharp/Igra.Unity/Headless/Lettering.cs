#nullable enable
using System.Collections.Generic;
using System.IO;
using System.Text.RegularExpressions;
using UnityEngine;

namespace Headless
{
    /// <summary>Lays out and draws ASCII in a fixed-width font that is a little wider than Unity's.</summary>
    internal static class Lettering
    {
        private const int Rows = 32, Glyphs = 95;
        private static readonly byte[] Font = File.ReadAllBytes("font.bin");
        private static readonly int Columns = Font.Length / Glyphs / Rows;
        private static readonly Regex Markup = new("</?(b|i|size|color)(=[^>]*)?>");

        public static Vector2 Glyph(GUIStyle style) =>
            new Vector2(0.55f, 1.2f) * (style.fontSize > 0 ? style.fontSize : 13);

        public static string Plain(string text, GUIStyle style) => style.richText ? Markup.Replace(text, "") : text;

        public static List<string> Lines(string text, GUIStyle style, float width)
        {
            var lines = new List<string>();
            foreach (string paragraph in Plain(text ?? "", style).Split('\n'))
            {
                string? line = null;
                foreach (string word in paragraph.Split(' '))
                {
                    bool breaks = style.wordWrap && (line?.Length + 1 + word.Length) * Glyph(style).x > width;
                    if (breaks) lines.Add(line!);
                    line = breaks || line == null ? word : $"{line} {word}";
                }
                lines.Add(line!);
            }
            return lines;
        }

        public static void Draw(Bitmap canvas, Rect area, string text, GUIStyle style, Color tint, float scale)
        {
            List<string> lines = Lines(text, style, area.width / scale);
            Vector2 glyph = Glyph(style) * scale;
            float top = area.y + (int)style.alignment / 3 * (area.height - lines.Count * glyph.y) / 2;
            foreach (string line in lines)
            {
                float left = area.x + (int)style.alignment % 3 * (area.width - line.Length * glyph.x) / 2;
                for (int i = 0; i < line.Length; i++)
                    Stamp(canvas, new Rect(new Vector2(left + i * glyph.x, top), glyph), line[i],
                        tint * style.normal.textColor);
                top += glyph.y;
            }
        }

        private static void Stamp(Bitmap canvas, Rect area, char letter, Color color)
        {
            int first = (letter is >= ' ' and <= '~' ? letter - ' ' : '?' - ' ') * Rows * Columns;
            for (int y = (int)area.y; y < area.yMax; y++)
            {
                for (int x = (int)area.x; x < area.xMax; x++)
                {
                    float ink = 0;
                    for (int sample = 0; sample < 9; sample++)
                    {
                        int column = Mathf.FloorToInt((x + sample % 3 / 3f - area.x) / area.width * Columns);
                        int row = Mathf.FloorToInt((y + sample / 3 / 3f - area.y) / area.height * Rows);
                        if (column >= 0 && column < Columns && row >= 0 && row < Rows)
                            ink += Font[first + row * Columns + column];
                    }
                    canvas.Blend(x, y, color * new Color(1, 1, 1, ink / (7 * 255)));
                }
            }
        }
    }
}
