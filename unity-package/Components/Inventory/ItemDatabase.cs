#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>A kind of item: its rules, and how it is shown.</summary>
    [Serializable]
    public sealed class ItemDefinition
    {
        [Tooltip("Shown as it is, without markup.")]
        public string name = "Item";

        [Min(0), Tooltip("Saves name items by it, so never give an old id to a new kind.")]
        public int id;

        [TextArea, Tooltip("Shown as it is, without markup.")]
        public string description = "";

        [Tooltip("Empty draws the placeholder below.")]
        public Sprite? icon;

        [Tooltip("Drawn when there is no icon.")]
        public ItemPlaceholder placeholder;

        [Tooltip("Of the placeholder.")]
        public Color color = Color.white;

        [Min(1), Tooltip("How many one slot holds.")]
        public int stackSize = 1;

        [Range(0, 31), Tooltip("Your own grouping, by which slots choose what they take.")]
        public int type;

        [Range(0, 4), Tooltip("From common to legendary. It colours the name and the slot.")]
        public int rarity;

        [Min(0), Tooltip("Of one item, in a whole unit.")]
        public int price, weight;

        [Tooltip("Whether the player can use one up.")]
        public bool usable;
    }

    /// <summary>The kinds of item in a game. Inventories that share one can trade.</summary>
    [CreateAssetMenu(menuName = "Igra/Item Database", fileName = "Items"), Manual("unity-gameplay")]
    public sealed class ItemDatabase : ScriptableObject
    {
        [Tooltip("Their order does not matter. Their ids must differ.")]
        public List<ItemDefinition> items = new List<ItemDefinition>();

        /// <summary>The item with an id, or null.</summary>
        public ItemDefinition? Find(int id)
        {
            foreach (ItemDefinition item in items)
            {
                if (item.id == id) return item;
            }
            return null;
        }

        /// <summary>The first item with a name, or null.</summary>
        public ItemDefinition? FindByName(string itemName)
        {
            foreach (ItemDefinition item in items)
            {
                if (item.name == itemName) return item;
            }
            return null;
        }

        /// <summary>A catalogue of the items, for the caller to own.</summary>
        public ItemCatalog CreateCatalog() => new ItemCatalog(items.ConvertAll(KindOf).ToArray());

        private ItemKind KindOf(ItemDefinition item)
        {
            ItemDefinition first = Find(item.id)!;
            if (first != item) throw new InvalidOperationException($"In \"{name}\", \"{first.name}\" and \"{item.name}\" both have the id {item.id}.");
            // The Inspector starts a list's first entry with zeros.
            return new ItemKind(item.id, Mathf.Max(item.stackSize, 1), item.type, item.rarity, item.price, item.weight);
        }
    }
}
