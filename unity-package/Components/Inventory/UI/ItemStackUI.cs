#nullable enable
using UnityEngine;
using UnityEngine.UI;

namespace Igra.Components
{
    /// <summary>Shows an item and a count on a Canvas. Any of its parts may be empty.</summary>
    [AddComponentMenu("Igra/Item Stack UI"), Manual("unity-gameplay")]
    public sealed class ItemStackUI : MonoBehaviour
    {
        [Tooltip("Takes the item's icon.")]
        public Image? icon;

        [Tooltip("A Text or a TextMeshPro text, for a count above one.")]
        public Graphic? count;

        [Tooltip("Takes the colour of the item's rarity, and keeps its own alpha. A common item hides it.")]
        public Graphic? rarity;

        /// <summary>With a count of 0 the item is faint, as where it has been lifted from.</summary>
        public void Show(ItemDefinition? item, int amount, ItemIcons icons)
        {
            if (icon != null) icon.enabled = item != null;
            if (rarity != null) rarity.enabled = item?.rarity > 0;
            if (item != null && amount > 1) Ui.Write(count, amount);
            else Ui.Write(count, "");
            if (item == null) return;
            if (icon != null)
                (icon.sprite, icon.color) = (icons.SpriteOf(item), Panels.Faded(Color.white, amount > 0 ? 1 : 0.25f));
            if (rarity != null) rarity.color = Panels.Faded(ItemTooltip.ColorOf(item), rarity.color.a);
        }
    }
}
