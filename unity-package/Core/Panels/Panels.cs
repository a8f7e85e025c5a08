#nullable enable
using System;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>What the left or right mouse button is doing to an area.</summary>
    public enum Gesture { None, Press, Drag, Release }

    /// <summary>
    /// IMGUI boxes, text and controls for a <see cref="PanelBehaviour"/>, with either input system and any pipeline.
    /// Nothing here makes garbage, and text is never read as markup. Positions are pixels from the top left.
    /// </summary>
    public sealed class Panels : IDisposable
    {
        /// <summary>The colours of text, quiet text, a panel, a hollow in a panel, and what stands out.</summary>
        public static readonly Color Ink = new Color(0.93f, 0.95f, 1), Quiet = new Color(0.6f, 0.66f, 0.78f),
            Back = new Color(0.11f, 0.13f, 0.2f), Hollow = new Color(0.17f, 0.2f, 0.3f), Accent = new Color(1, 0.78f, 0.28f);

        private static readonly string[] Digits = { "0", "1", "2", "3", "4", "5", "6", "7", "8", "9" };

        private readonly Texture2D disc = new Picture(64).Fill(Picture.Disc(0, 0, 1), Color.white).ToTexture();
        private readonly GUIStyle style = new GUIStyle { richText = false, wordWrap = true };
        private readonly GUIContent measured = new GUIContent("");
        private Vector2 pressedAt;
        private Gesture gesture;
        private int control;

        /// <summary>The pixels that one point takes. The screen is at least 960 by 540 points.</summary>
        public static float Point => Mathf.Min(Screen.width / 960f, Screen.height / 540f);

        /// <summary>Whether this pass is the one that draws.</summary>
        public static bool IsPainting => PanelMouse.Pass == EventType.Repaint;

        /// <summary>Where the mouse is.</summary>
        public Vector2 Mouse => PanelMouse.Position;

        /// <summary>Whether a press on one of these panels is still down.</summary>
        public bool IsHeld { get; private set; }

        /// <summary>The largest rectangle of a shape in the middle of an area.</summary>
        public static Rect Fit(Rect area, float width, float height)
        {
            Vector2 size = new Vector2(width, height) * Mathf.Min(area.width / width, area.height / height);
            return new Rect(area.center - size / 2, size);
        }

        /// <summary>An area with a margin taken off each side.</summary>
        public static Rect Inset(Rect area, float margin) =>
            new Rect(area.x + margin, area.y + margin, area.width - 2 * margin, area.height - 2 * margin);

        /// <summary>A square about a centre.</summary>
        public static Rect Square(Vector2 center, float side) => new Rect(center.x - side / 2, center.y - side / 2, side, side);

        /// <summary>A colour that is partly clear.</summary>
        public static Color Faded(Color color, float alpha) => color * new Color(1, 1, 1, Mathf.Clamp01(alpha));

        /// <summary>Draws a tinted texture.</summary>
        public static void Image(Rect area, Texture texture, Color tint) => Image(area, texture, tint, new Rect(0, 0, 1, 1));

        /// <summary>Draws a part of a texture, which is given from 0 to 1.</summary>
        public static void Image(Rect area, Texture texture, Color tint, Rect part)
        {
            if (!IsPainting) return;
            GUI.color = tint;
            GUI.DrawTextureWithTexCoords(area, texture, part);
            GUI.color = Color.white;
        }

        /// <summary>Draws a sprite as large as it fits. An atlas must not pack it tightly or turn it.</summary>
        public static void Image(Rect area, Sprite sprite, Color tint)
        {
            (Rect part, Texture2D sheet) = (sprite.textureRect, sprite.texture);
            var perPixel = new Vector2(1f / sheet.width, 1f / sheet.height);
            Image(Fit(area, part.width, part.height), sheet, tint, new Rect(part.position * perPixel, part.size * perPixel));
        }

        /// <summary>Starts a pass.</summary>
        internal void Begin(int controlId)
        {
            // One control stands for all the panels, so a press cannot be stranded by a button that vanishes.
            control = controlId;
            IsHeld &= GUIUtility.hotControl == control;
            gesture = !IsHeld ? Gesture.None : PanelMouse.Pass == EventType.MouseDrag ? Gesture.Drag
                : PanelMouse.Pass == EventType.MouseUp ? Gesture.Release : Gesture.None;
            if (gesture == Gesture.Release) LetGo();
            if (gesture != Gesture.None) PanelMouse.Use();
        }

        /// <summary>Takes a press in an area, and follows it to its release. The first area to ask gets each event.</summary>
        public Gesture Track(Rect area)
        {
            if (PanelMouse.Pass == EventType.MouseDown && area.Contains(Mouse))
            {
                (pressedAt, IsHeld, GUIUtility.hotControl) = (Mouse, true, control);
                PanelMouse.Use();
                return Gesture.Press;
            }
            if (!area.Contains(pressedAt)) return Gesture.None;
            Gesture taken = gesture;
            gesture = Gesture.None;
            return taken;
        }

        /// <summary>Gives up a press that is still down.</summary>
        public void LetGo()
        {
            if (IsHeld && GUIUtility.hotControl == control) GUIUtility.hotControl = 0;
            IsHeld = false;
        }

        /// <summary>Draws a disc.</summary>
        public void Dot(Vector2 center, float diameter, Color color) => Image(Square(center, diameter), disc, color);

        /// <summary>Draws a box, whose corners have a radius in points.</summary>
        public void Box(Rect area, Color color, float corner = 8)
        {
            if (!IsPainting) return;
            // The parts meet on whole pixels, so no seam shows.
            int x = Mathf.RoundToInt(area.x), width = Mathf.RoundToInt(area.xMax) - x;
            int y = Mathf.RoundToInt(area.y), height = Mathf.RoundToInt(area.yMax) - y;
            if (width <= 0 || height <= 0) return;
            int r = Mathf.Min(Mathf.RoundToInt(corner * Point), Mathf.Min(width, height) / 2);
            Image(new Rect(x, y + r, width, height - 2 * r), Texture2D.whiteTexture, color);
            for (int low = 0; low < 2 && r > 0; low++)
            {
                int top = y + low * (height - r);
                Image(new Rect(x + r, top, width - 2 * r, r), Texture2D.whiteTexture, color);
                Image(new Rect(x, top, r, r), disc, color, new Rect(0, 0.5f - 0.5f * low, 0.5f, 0.5f));
                Image(new Rect(x + width - r, top, r, r), disc, color, new Rect(0.5f, 0.5f - 0.5f * low, 0.5f, 0.5f));
            }
        }

        /// <summary>Draws a panel with a rim.</summary>
        public void Panel(Rect area)
        {
            Box(area, Picture.Lit(Hollow, 0.08f), 12);
            Box(Inset(area, 2 * Point), Back, 10);
        }

        /// <summary>Draws a bar that is filled to a share, from 0 to 1.</summary>
        public void Bar(Rect area, float share, Color color)
        {
            Box(area, Hollow);
            Box(new Rect(area.x, area.y, area.width * Mathf.Clamp01(share), area.height), color);
        }

        /// <summary>Draws text as it is, wrapped, at a size in points.</summary>
        public void Text(Rect area, string text, float size, Color color, TextAnchor anchor = TextAnchor.MiddleLeft, bool bold = false)
        {
            if (!IsPainting) return;
            SetFont(size, bold);
            (style.alignment, style.normal.textColor) = (anchor, color);
            GUI.Label(area, text, style);
        }

        /// <summary>The pixels that text takes from top to bottom, when it is wrapped to a width.</summary>
        public float HeightOf(string text, float size, float width, bool bold = false)
        {
            SetFont(size, bold);
            measured.text = text;
            return style.CalcHeight(measured, width);
        }

        /// <summary>Draws a count digit by digit, which needs no string. `align` runs from 0, left, to 1, right.</summary>
        public void Number(Rect area, long count, float size, Color color, float align = 1)
        {
            float step = 0.6f * size * Point, width = step;
            for (long rest = count; rest > 9; rest /= 10) width += step;
            float right = area.x + width + (area.width - width) * align;
            for (long rest = Math.Max(count, 0); width > step / 2; rest /= 10, width -= step, right -= step)
                Text(new Rect(right - 1.5f * step, area.y, 2 * step, area.height), Digits[rest % 10], size, color, TextAnchor.MiddleCenter, true);
        }

        /// <summary>Draws a button. True when it is clicked.</summary>
        public bool Button(Rect area, string text, bool standsOut = false)
        {
            bool isOver = area.Contains(Mouse);
            Box(area, Picture.Lit(standsOut ? Accent : Hollow, !isOver ? 0.06f : IsHeld ? -0.15f : 0.2f));
            Text(area, text, 14, standsOut ? Back : Ink, TextAnchor.MiddleCenter, true);
            return Track(area) == Gesture.Release && isOver;
        }

        /// <summary>Draws a slider from 0 to 1, and returns its value.</summary>
        public float Slider(Rect area, float value)
        {
            float knob = 18 * Point;
            var rail = new Rect(area.x + knob / 2, area.center.y - knob / 6, area.width - knob, knob / 3);
            if (Track(area) != Gesture.None) value = Mathf.Clamp01((Mouse.x - rail.x) / rail.width);
            Bar(rail, value, Accent);
            Dot(new Vector2(rail.x + rail.width * value, rail.center.y), knob, Ink);
            return value;
        }

        /// <inheritdoc/>
        public void Dispose()
        {
            LetGo();
            Art.Discard(disc);
        }

        private void SetFont(float size, bool bold) =>
            (style.fontSize, style.fontStyle) = (Mathf.Max(1, Mathf.RoundToInt(size * Point)), bold ? FontStyle.Bold : FontStyle.Normal);
    }
}
