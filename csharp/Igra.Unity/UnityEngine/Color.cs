#nullable enable
namespace UnityEngine
{
    public partial struct Color
    {
        public float r, g, b, a;

        public Color(float r, float g, float b, float a) => (this.r, this.g, this.b, this.a) = (r, g, b, a);
        public Color(float r, float g, float b) : this(r, g, b, 1) { }

        public static Color clear => default;
        public static Color black => new(0, 0, 0);
        public static Color white => new(1, 1, 1);
        public static Color gray => new(0.5f, 0.5f, 0.5f);
        public static Color red => new(1, 0, 0);
        public static Color green => new(0, 1, 0);
        public static Color cyan => new(0, 1, 1);
        public static Color yellow => new(1, 0.92f, 0.016f);

        public Color linear => new(Decode(r), Decode(g), Decode(b), a);

        public static implicit operator Vector4(Color c) => new(c.r, c.g, c.b, c.a);
        public static Color operator +(Color a, Color b) => new(a.r + b.r, a.g + b.g, a.b + b.b, a.a + b.a);
        public static Color operator *(Color a, Color b) => new(a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a);
        public static Color operator *(Color a, float b) => new(a.r * b, a.g * b, a.b * b, a.a * b);
        public static bool operator ==(Color lhs, Color rhs) =>
            (lhs.r, lhs.g, lhs.b, lhs.a) == (rhs.r, rhs.g, rhs.b, rhs.a);
        public static bool operator !=(Color lhs, Color rhs) => !(lhs == rhs);
        public override bool Equals(object? other) => other is Color color && this == color;
        public override int GetHashCode() => (r, g, b, a).GetHashCode();
        public static Color Lerp(Color a, Color b, float t) => a * (1 - Mathf.Clamp01(t)) + b * Mathf.Clamp01(t);

        public static Color HSVToRGB(float H, float S, float V)
        {
            float Channel(float turn) => V * (1 - S * Mathf.Clamp01(2 - Mathf.Abs(Mathf.Repeat(turn + H * 6, 6) - 2)));
            return new Color(Channel(5), Channel(3), Channel(1));
        }

        private static float Decode(float value) =>
            value <= 0.04045f ? value / 12.92f : (float)System.Math.Pow((value + 0.055f) / 1.055f, 2.4);
    }

    public partial struct Color32
    {
        public byte r, g, b, a;

        public Color32(byte r, byte g, byte b, byte a) => (this.r, this.g, this.b, this.a) = (r, g, b, a);

        public static implicit operator Color32(Color c) => new(Byte(c.r), Byte(c.g), Byte(c.b), Byte(c.a));
        public static implicit operator Color(Color32 c) => new Color(c.r, c.g, c.b, c.a) * (1 / 255f);

        private static byte Byte(float value) => (byte)(Mathf.Clamp01(value) * 255 + 0.5f);
    }
}
