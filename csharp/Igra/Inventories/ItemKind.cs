#nullable enable

namespace Igra
{
    /// <summary>What all items of one id share. No field may be negative.</summary>
    public struct ItemKind
    {
        /// <summary>Saves name items by it, so it must keep its meaning between releases.</summary>
        public int Id;
        /// <summary>From 0 to 31. Slots choose what they take by it.</summary>
        public int Type;
        /// <summary>Greater is rarer.</summary>
        public int Rarity;
        /// <summary>The price of one.</summary>
        public int Price;
        /// <summary>How many one slot holds, at least 1.</summary>
        public int StackSize;
        /// <summary>The weight of one, in a whole unit such as grams.</summary>
        public int Weight;

        /// <summary>A kind of item.</summary>
        public ItemKind(int id, int stackSize = 1, int type = 0, int rarity = 0, int price = 0, int weight = 0) =>
            (Id, Type, Rarity, Price, StackSize, Weight) = (id, type, rarity, price, stackSize, weight);
    }
}
