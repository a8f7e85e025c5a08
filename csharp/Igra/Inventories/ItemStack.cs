#nullable enable

namespace Igra
{
    /// <summary>Some items of one kind and value.</summary>
    public struct ItemStack
    {
        /// <summary>The id of their kind, or IgraLibrary.NoId in an empty slot.</summary>
        public int Item;
        /// <summary>How many there are.</summary>
        public int Count;
        /// <summary>
        /// Your own, such as wear or an enchantment. It stays with the items, and only equal ones stack.
        /// </summary>
        public ulong Value;

        /// <summary>Some items.</summary>
        public ItemStack(int item, int count = 1, ulong value = 0) => (Item, Count, Value) = (item, count, value);

        /// <summary>Whether there are none.</summary>
        public readonly bool IsEmpty => Count == 0;

        /// <inheritdoc/>
        public override readonly string ToString() => IsEmpty ? "empty" : $"{Count} of item {Item}";
    }

    /// <summary>Items of a save that have no place under today's catalogue.</summary>
    public struct ItemMisfit
    {
        /// <summary>The items.</summary>
        public ItemStack Stack;
        /// <summary>The slot that they were saved in.</summary>
        public int Slot;
        /// <summary>Why they do not fit.</summary>
        public ItemObstacle Obstacle;
    }
}
