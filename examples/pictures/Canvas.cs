using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Xml.Linq;

namespace Pictures
{
    /// <summary>An SVG picture of 72 by 28 units with y up, and a strip for captions below.</summary>
    internal sealed class Canvas
    {
        public const string Solid = "#9aa3b0", Faint = "#dfe3e9", Ink = "#2b3240";
        public const string Blue = "#2f6fde", Orange = "#e8792b", Green = "#2b9a66";
        private const int Width = 72, Height = 28, Margin = 3, PixelsPerUnit = 10;
        private static readonly XNamespace Svg = "http://www.w3.org/2000/svg";
        private readonly XElement root = new(Svg + "svg");

        public Canvas()
        {
            Set(root, ("width", Width * PixelsPerUnit), ("height", (Height + Margin) * PixelsPerUnit),
                ("font-family", "sans-serif"), ("font-size", 13), ("text-anchor", "middle"),
                ("stroke-linecap", "round"), ("stroke-linejoin", "round"));
            Add("rect", ("width", "100%"), ("height", "100%"), ("fill", "white"));
        }

        public void Line(string color, float width, params Vector2[] points) => Line(color, width, points.AsEnumerable());

        public void Line(string color, float width, IEnumerable<Vector2> points) => Add("polyline",
            ("points", Join(points)), ("fill", "none"), ("stroke", color), ("stroke-width", Pixels(width)));

        public void Polygon(string fill, string edge, params Vector2[] points) =>
            Add("polygon", ("points", Join(points)), ("fill", fill), ("stroke", edge));

        public void Box(string fill, string edge, Vector2 min, Vector2 max) =>
            Polygon(fill, edge, min, new Vector2(max.X, min.Y), max, new Vector2(min.X, max.Y));

        public void Circle(string fill, string edge, Vector2 center, float radius) => Add("circle",
            ("cx", Pixels(center.X)), ("cy", Pixels(Height - center.Y)), ("r", Pixels(radius)), ("fill", fill),
            ("stroke", edge));

        public void Dot(string color, Vector2 center, float radius = 0.35f) => Circle(color, "none", center, radius);

        public void Text(string text, Vector2 center, string color = Ink) =>
            Add("text", ("x", Pixels(center.X)), ("y", Pixels(Height - center.Y + 0.45f)), ("fill", color)).Add(text);

        /// <summary>Writes each caption under an equal share of the width.</summary>
        public void Captions(params string[] captions)
        {
            for (int index = 0; index < captions.Length; index++)
                Text(captions[index], new Vector2(Width * (index + 0.5f) / captions.Length, -Margin / 2f));
        }

        public void Save(string path) => root.Save(path);

        public static Vector2 Flat(Vector3 point) => new(point.X, point.Y);

        public static Vector2 FromAbove(Vector3 point) => new(point.X, point.Z);

        private static int Pixels(float units) => (int)MathF.Round(units * PixelsPerUnit);

        private static string Join(IEnumerable<Vector2> points) =>
            string.Join(" ", points.Select(point => $"{Pixels(point.X)},{Pixels(Height - point.Y)}"));

        private XElement Add(string name, params (string, object)[] attributes)
        {
            var element = new XElement(Svg + name);
            Set(element, attributes);
            root.Add(element);
            return element;
        }

        private static void Set(XElement element, params (string, object)[] attributes)
        {
            foreach ((string name, object value) in attributes) element.SetAttributeValue(name, value);
        }
    }
}
