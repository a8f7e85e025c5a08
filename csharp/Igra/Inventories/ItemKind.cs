#nullable enable

namespace Igra
{
    /// <remarks>No field may be negative.</remarks>
    public partial struct ItemKind
    {
        /// <summary>A kind of item.</summary>
        public ItemKind(int id, int stackSize = 1, int type = 0, int rarity = 0, int price = 0, int weight = 0) =>
            (Id, Type, Rarity, Price, StackSize, Weight) = (id, type, rarity, price, stackSize, weight);
    }
}
