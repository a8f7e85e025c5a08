#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Igra.Components
{
    /// <summary>Some items of one kind.</summary>
    [Serializable]
    public struct ItemAmount
    {
        [ItemId, Tooltip("One of the database's.")]
        public int item;

        [Min(1), Tooltip("How many.")]
        public int count;
    }

    /// <summary>The slots of a bag, a chest or a shop. It changes only when it is asked to, so it needs no stepping.</summary>
    [AddComponentMenu("Igra/Inventory Holder"), DisallowMultipleComponent, Manual("unity-gameplay")]
    public sealed class InventoryHolder : IgraBehaviour
    {
        [Tooltip("The kinds of item. Make one with Create > Igra > Item Database.")]
        public ItemDatabase? database;

        [Min(1), Tooltip("In slots.")]
        public int width = 6, height = 4;

        [Min(0), Tooltip("The most that it carries. Zero is no limit.")]
        public int maxWeight;

        [Tooltip("What it holds at the start.")]
        public List<ItemAmount> startingItems = new List<ItemAmount>();

        [Tooltip("Its slots have changed.")]
        public UnityEvent onChanged = new UnityEvent();

        [Tooltip("One item has been used up, whose id is given. Give it its effect here.")]
        public UnityEvent<int> onUsed = new UnityEvent<int>();

        private ItemCatalog? catalog;
        private Inventory? inventory;

        /// <summary>Its slots have changed.</summary>
        public event Action? Changed;

        /// <summary>One item has been used up. Give it its effect here.</summary>
        public event Action<ItemDefinition>? Used;

        /// <summary>Asked before a usable item is used, as for a potion at full health. False keeps the item.</summary>
        public Predicate<ItemDefinition>? CanUse { get; set; }

        /// <summary>The slots. After changing them directly, as with a recipe, call <see cref="NotifyChanged"/>.</summary>
        public Inventory Inventory => Prepared(ref inventory);

        /// <summary>The kind of item in a slot, or null.</summary>
        public ItemDefinition? ItemAt(int slot) => Inventory[slot].IsEmpty ? null : database!.Find(Inventory[slot].Item);

        /// <summary>Adds as many as fit. The result counts the rest, and says why they did not.</summary>
        public InventoryChange Add(int item, int amount = 1) => Announce(Inventory.Add(item, amount, ChangeMode.Partial));

        /// <summary>Adds one item if it fits. A UnityEvent can call this.</summary>
        public void Give(int item) => Add(item);

        /// <summary>Adds one item by its name, if it fits. A UnityEvent can call this.</summary>
        public void GiveByName(string itemName) => Add((database != null ? database.FindByName(itemName) : null)?.id
            ?? throw new ArgumentException($"The database of \"{name}\" has no item named \"{itemName}\".",
                nameof(itemName)));

        /// <summary>Removes that many, or none if it has fewer.</summary>
        public bool Remove(int item, int amount = 1) => Announce(Inventory.Remove(item, amount)).IsComplete;

        /// <summary>Uses up one item of a slot. False if there is none that can be used now.</summary>
        public bool Use(int slot)
        {
            if (!(ItemAt(slot) is ItemDefinition item) || !item.usable || CanUse?.Invoke(item) == false) return false;
            if (!Announce(Inventory.Use(slot)).IsComplete) return false;
            Used?.Invoke(item);
            onUsed.Invoke(item.id);
            return true;
        }

        /// <summary>
        /// Does what a drag does, within this holder or to another: fills an empty slot, tops up a like stack, or trades
        /// places with a different one. False if nothing moved.
        /// </summary>
        public bool Move(int from, InventoryHolder target, int to = Inventory.AnySlot, int amount = Inventory.WholeStack)
        {
            ItemStack moved = Inventory[from], met = to == Inventory.AnySlot ? default : target.Inventory[to];
            if (moved.IsEmpty || target.database != database || (target == this && from == to)) return false;
            bool trades = !met.IsEmpty && (met.Item, met.Value) != (moved.Item, moved.Value) && (amount == Inventory.WholeStack || amount == moved.Count);
            InventoryChange change = trades ? Inventory.Swap(from, target.Inventory, to) : Inventory.Transfer(from, target.Inventory, to, amount);
            if (target != this) target.Announce(change);
            return Announce(change).Done > 0;
        }

        /// <summary>Merges stacks, and orders them by type and rarity.</summary>
        public void Sort()
        {
            Inventory.Sort();
            NotifyChanged();
        }

        /// <summary>Raises the events for a change.</summary>
        public void NotifyChanged()
        {
            Changed?.Invoke();
            onChanged.Invoke();
        }

        /// <summary>The slots, as bytes that load on any machine.</summary>
        public byte[] Save() => Inventory.Save();

        /// <summary>
        /// Takes the slots of a save, and returns the items that today's database has no place for. A damaged save
        /// throws, and changes nothing.
        /// </summary>
        public ItemMisfit[] Load(byte[] save)
        {
            Inventory loaded = Own(Inventory.Load(Prepared(ref catalog), save));
            Drop(inventory);
            inventory = loaded;
            ItemMisfit[] misfits = loaded.Misfits();
            NotifyChanged();
            return misfits;
        }

        protected override void Create()
        {
            catalog = Own(database != null ? database.CreateCatalog() : new ItemCatalog(Array.Empty<ItemKind>()));
            inventory = Own(new Inventory(catalog, width, height));
            if (maxWeight > 0) inventory.MaxWeight = maxWeight;
            foreach (ItemAmount start in startingItems)
            {
                InventoryChange change = inventory.Add(start.item, start.count, ChangeMode.Partial);
                if (!change.IsComplete) Debug.LogWarning($"\"{name}\" starts without {change.LeftOver} of item {start.item}: {change.Obstacle}.", this);
            }
        }

        protected override byte[] Snapshot() => Save();

        protected override void Restore(byte[] snapshot) => Load(snapshot);

        private InventoryChange Announce(InventoryChange change)
        {
            if (change.Done > 0) NotifyChanged();
            return change;
        }
    }
}
