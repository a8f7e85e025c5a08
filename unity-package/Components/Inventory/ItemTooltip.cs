#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>The card that describes an item. It stays on the screen, and shows the item's text as it is.</summary>
    internal static class ItemTooltip
    {
        private static readonly Color[] Rarities =
        {
            Panels.Ink, new Color(0.4f, 0.9f, 0.5f), new Color(0.35f, 0.68f, 1), new Color(0.78f, 0.5f, 1), new Color(1, 0.62f, 0.2f),
        };

        public static Color ColorOf(ItemDefinition item) => Rarities[Mathf.Clamp(item.rarity, 0, Rarities.Length - 1)];

        public static void Draw(Panels panels, ItemDefinition item, Rect slot)
        {
            float point = Panels.Point, margin = 12 * point, width = 220 * point, line = 20 * point;
            float title = panels.HeightOf(item.name, 16, width, bold: true) + 4 * point;
            float text = item.description.Length > 0 ? panels.HeightOf(item.description, 13, width) + 6 * point : 0;
            int lines = (item.price > 0 ? 1 : 0) + (item.weight > 0 ? 1 : 0) + (item.usable ? 1 : 0);
            var size = new Vector2(width + 2 * margin, title + text + lines * line + 2 * margin);
            float top = slot.yMax + size.y < Screen.height ? slot.yMax : Mathf.Max(slot.y - size.y, 0);
            var card = new Rect(new Vector2(Mathf.Clamp(slot.x, 0, Screen.width - size.x), top), size);
            panels.Box(card, Picture.Lit(ColorOf(item), -0.4f), 10);
            panels.Box(Panels.Inset(card, 2 * point), Picture.Lit(Panels.Back, -0.3f));

            float y = card.y + margin;
            Rect Next(float height) => new Rect(card.x + margin, (y += height) - height, width, height);
            void Figure(string label, int count)
            {
                Rect row = Next(line);
                panels.Text(row, label, 13, Panels.Quiet);
                panels.Number(row, count, 13, Panels.Ink);
            }
            panels.Text(Next(title), item.name, 16, ColorOf(item), TextAnchor.UpperLeft, true);
            panels.Text(Next(text), item.description, 13, Panels.Ink, TextAnchor.UpperLeft);
            if (item.price > 0) Figure("Price", item.price);
            if (item.weight > 0) Figure("Weight", item.weight);
            if (item.usable) panels.Text(Next(line), "Right-click to use", 13, Panels.Accent);
        }
    }
}
