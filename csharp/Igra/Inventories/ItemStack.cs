#nullable enable

namespace Igra
{
    public partial struct ItemStack
    {
        /// <summary>Some items.</summary>
        public ItemStack(int item, int count = 1, ulong value = 0) => (Item, Count, Value) = (item, count, value);

        /// <summary>Whether there are none.</summary>
        public readonly bool IsEmpty => Count == 0;

        /// <inheritdoc/>
        public override readonly string ToString() => IsEmpty ? "empty" : $"{Count} of item {Item}";
    }
}
