#nullable enable
using UnityEngine;
using UnityEngine.UI;

namespace Igra.Components
{
    /// <summary>
    /// The card that describes an item, beside its slot and within its Canvas. Any of its texts may be empty.
    /// </summary>
    [AddComponentMenu("Igra/Item Tooltip UI"), Manual("unity-gameplay")]
    public sealed class ItemTooltipUI : MonoBehaviour
    {
        [Tooltip("A Text or a TextMeshPro text.")]
        public Graphic? title, description, figures;

        [Tooltip("Lines among the figures. {0} is the number.")]
        public string priceFormat = "Price {0}", weightFormat = "Weight {0}";

        [Tooltip("A line among the figures, for an item that can be used.")]
        public string useHint = "Choose twice to use";

        [System.NonSerialized] private ItemDefinition? shown;

        /// <summary>Describes an item.</summary>
        public void Show(ItemDefinition item, RectTransform slot)
        {
            var card = (RectTransform)transform;
            if (shown != item)
            {
                Write(shown = item);
                LayoutRebuilder.ForceRebuildLayoutImmediate(card);
            }
            var screen = (RectTransform)GetComponentInParent<Canvas>().rootCanvas.transform;
            Vector2 Corner(RectTransform of, Vector2 local) => screen.InverseTransformPoint(of.TransformPoint(local));
            (Vector2 low, Vector2 high) = (Corner(slot, slot.rect.min), Corner(slot, slot.rect.max));
            Vector2 size = Corner(card, card.rect.max) - Corner(card, card.rect.min);
            // Below the slot if there is room, and else above it.
            var corner = new Vector2(Mathf.Max(Mathf.Min(low.x, screen.rect.xMax - size.x), screen.rect.x),
                low.y - size.y >= screen.rect.y ? low.y - size.y : Mathf.Min(high.y, screen.rect.yMax - size.y));
            card.position = screen.TransformPoint(corner + size * card.pivot);
        }

        private void Write(ItemDefinition item)
        {
            string lines = (item.price > 0 ? string.Format(priceFormat, item.price) + "\n" : "")
                + (item.weight > 0 ? string.Format(weightFormat, item.weight) + "\n" : "")
                + (item.usable ? useHint : "");
            Ui.Write(title, item.name);
            Ui.Write(description, item.description);
            Ui.Write(figures, lines.TrimEnd());
            if (title != null) title.color = ItemTooltip.ColorOf(item);
        }
    }
}
