#nullable enable
using UnityEngine;

namespace Igra.Components.Samples
{
    /// <summary>Gives the bag's potions their effect, and keeps them when they would be wasted.</summary>
    public sealed class Adventurer : PanelBehaviour
    {
        [Tooltip("Whose usable items heal.")]
        public InventoryHolder bag = null!;

        [Range(0, 100), Tooltip("A potion adds 25.")]
        public int health = 40;

        protected override void Create()
        {
            base.Create();
            bag.CanUse = _ => health < 100;
            bag.Used += Drink;
        }

        protected override void Release() => bag.Used -= Drink;

        protected override void Show()
        {
            Panels.Bar(Pixels, health / 100f, new Color(0.85f, 0.25f, 0.3f));
            Panels.Text(Panels.Inset(Pixels, 8 * Panels.Point), "Health", 14, Panels.Ink, bold: true);
            Panels.Number(Panels.Inset(Pixels, 8 * Panels.Point), health, 14, Panels.Ink);
        }

        private void Drink(ItemDefinition potion) => health = Mathf.Min(health + 25, 100);
    }
}
