#nullable enable
using System;
using System.Linq;
using Headless;

namespace UnityEngine
{
    public enum TextAnchor
    {
        UpperLeft, UpperCenter, UpperRight, MiddleLeft, MiddleCenter, MiddleRight, LowerLeft, LowerCenter, LowerRight,
    }

    public enum FontStyle { Normal, Bold }

    public enum FocusType { Passive = 2 }

    public sealed partial class GUIStyleState
    {
        public Color textColor { get; set; } = new(0.9f, 0.9f, 0.9f);
    }

    public partial class GUIContent
    {
        public GUIContent(string text) => this.text = text;

        public string text { get; set; }
    }

    public sealed partial class GUIStyle
    {
        public GUIStyle() => normal.textColor = Color.black;

        public GUIStyle(GUIStyle other) => (alignment, fontSize, fontStyle, wordWrap, richText, normal.textColor) =
            (other.alignment, other.fontSize, other.fontStyle, other.wordWrap, other.richText, other.normal.textColor);

        public TextAnchor alignment { get; set; }
        public int fontSize { get; set; }
        public FontStyle fontStyle { get; set; }
        public bool wordWrap { get; set; }
        public bool richText { get; set; } = true;
        public GUIStyleState normal { get; } = new();

        public float CalcHeight(GUIContent content, float width) =>
            Lettering.Lines(content.text, this, width).Count * Lettering.Glyph(this).y;

        public Vector2 CalcSize(GUIContent content) => new(
            Lettering.Lines(content.text, this, float.MaxValue).Max(line => line.Length) * Lettering.Glyph(this).x,
            CalcHeight(content, float.MaxValue));
    }

    public sealed partial class GUISkin : ScriptableObject
    {
        public GUIStyle label { get; } = Style(TextAnchor.UpperLeft, wraps: true);
        public GUIStyle box { get; } = Style(TextAnchor.UpperCenter, wraps: false);
        public GUIStyle button { get; } = Style(TextAnchor.MiddleCenter, wraps: false);

        private static GUIStyle Style(TextAnchor anchor, bool wraps) =>
            new() { alignment = anchor, wordWrap = wraps, normal = { textColor = new Color(0.9f, 0.9f, 0.9f) } };
    }

    public partial class GUIUtility
    {
        public static int hotControl { get; set; }
        internal static int LastControl { get; set; }

        public static void ExitGUI() { }
        public static int GetControlID(FocusType focus) => ++LastControl;
    }

    public partial class GUI
    {
        private static readonly GUISkin Default = new() { IsAsset = true };

        public static Color color { get; set; }
        public static Matrix4x4 matrix { get; set; }
        public static bool enabled { get; set; }

        /// <summary>Scripts with a lower depth draw on top, and get input first.</summary>
        public static int depth { get; set; }

        public static GUISkin skin =>
            Event.current != null ? Default : throw new ArgumentException("GUI calls work only inside OnGUI.");

        public static void Label(Rect position, string text) => Label(position, text, skin.label);
        public static void Box(Rect position, string text) => Box(position, text, skin.box);
        public static bool Button(Rect position, string text) => Button(position, text, skin.button);

        public static void DrawTexture(Rect position, Texture image) =>
            DrawTextureWithTexCoords(position, image, new Rect(0, 0, 1, 1));

        public static void DrawTextureWithTexCoords(Rect position, Texture image, Rect texCoords)
        {
            if (!image) Debug.LogWarning("A null texture was passed to GUI.DrawTexture.");
            else Painting?.Fill(OnScreen(position), color, image, texCoords);
        }

        public static void Label(Rect position, string text, GUIStyle style)
        {
            Desk.Show(text, OnScreen(position), style);
            if (Painting != null) Lettering.Draw(Painting, OnScreen(position), text, style, color, matrix.m11);
        }

        public static void Box(Rect position, string text, GUIStyle style)
        {
            Painting?.Fill(OnScreen(position), color * new Color(0, 0, 0, 0.55f));
            Label(position, text, style);
        }

        public static bool Button(Rect position, string text, GUIStyle style)
        {
            Painting?.Fill(OnScreen(position), color * new Color(0.3f, 0.3f, 0.3f, enabled ? 0.9f : 0.4f));
            Label(position, text, style);
            return Track(position) == EventType.MouseUp && position.Contains(Event.current.mousePosition);
        }

        public static float HorizontalSlider(Rect position, float value, float leftValue, float rightValue)
        {
            float thumb = position.x + (value - leftValue) / (rightValue - leftValue) * (position.width - 10);
            Painting?.Fill(OnScreen(new Rect(position.x, position.y + 4, position.width, 4)), Color.gray);
            Painting?.Fill(OnScreen(new Rect(thumb, position.y, 10, 12)), Color.white);
            return Track(position) == null ? value
                : Mathf.Lerp(leftValue, rightValue, (Event.current.mousePosition.x - position.x) / position.width);
        }

        private static Bitmap? Painting => Event.current.type == EventType.Repaint ? Engine.Photo?.Bitmap : null;

        private static Rect OnScreen(Rect area) =>
            new(matrix.MultiplyPoint3x4(area.position), matrix.MultiplyVector(area.size));

        /// <summary>
        /// Lets a control hold the mouse from a press to its release. Returns the event that it used.
        /// </summary>
        private static EventType? Track(Rect area)
        {
            (int control, EventType type) = (GUIUtility.GetControlID(FocusType.Passive), Event.current.type);
            bool takes = type == EventType.MouseDown ? enabled && area.Contains(Event.current.mousePosition)
                : type is EventType.MouseDrag or EventType.MouseUp && GUIUtility.hotControl == control;
            if (!takes) return null;
            GUIUtility.hotControl = type == EventType.MouseUp ? 0 : control;
            Event.current.Use();
            return type;
        }
    }
}
