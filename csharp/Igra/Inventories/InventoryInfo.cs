#nullable enable

namespace Igra
{
    /// <summary>An inventory's size and totals.</summary>
    public struct InventoryInfo
    {
        /// <summary>The weight of all that it holds.</summary>
        public long Weight;
        /// <summary>The weight limit.</summary>
        public long MaxWeight;
        /// <summary>The price of all that it holds.</summary>
        public long Price;
        /// <summary>Slots in a row.</summary>
        public int Width;
        /// <summary>The number of rows.</summary>
        public int Height;
        /// <summary>The slots that hold something.</summary>
        public int UsedSlots;
        /// <summary>How many stacks of its save found no place.</summary>
        public int MisfitCount;
    }
}
