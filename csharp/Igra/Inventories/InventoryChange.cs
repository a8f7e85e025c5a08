#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>What a change does when only a part of it can be done.</summary>
    public enum ChangeMode : uint
    {
        /// <summary>A change that cannot be done in full changes nothing.</summary>
        AllOrNothing = IGRA_CHANGE_MODE_ALL_OR_NOTHING,
        /// <summary>A change does as much as it can, and says what was left over.</summary>
        Partial = IGRA_CHANGE_MODE_PARTIAL,
    }

    /// <summary>Why a change fell short.</summary>
    public enum ItemObstacle : uint
    {
        /// <summary>The change did not fall short.</summary>
        None = IGRA_ITEM_OBSTACLE_NONE,
        /// <summary>The slots that take the item are full, or hold something else.</summary>
        NoRoom = IGRA_ITEM_OBSTACLE_NO_ROOM,
        /// <summary>It would pass the weight limit.</summary>
        TooHeavy = IGRA_ITEM_OBSTACLE_TOO_HEAVY,
        /// <summary>No slot in question takes the item's type.</summary>
        WrongType = IGRA_ITEM_OBSTACLE_WRONG_TYPE,
        /// <summary>There are fewer items than the change asked for.</summary>
        NotEnough = IGRA_ITEM_OBSTACLE_NOT_ENOUGH,
        /// <summary>A save names an item that the catalogue no longer has.</summary>
        UnknownItem = IGRA_ITEM_OBSTACLE_UNKNOWN_ITEM,
    }

    /// <summary>What to sort by. Ties go by id, then by value.</summary>
    public enum ItemOrder : uint
    {
        /// <summary>The lowest type first, and within it the rarest.</summary>
        Type = IGRA_ITEM_ORDER_TYPE,
        /// <summary>The rarest first.</summary>
        Rarity = IGRA_ITEM_ORDER_RARITY,
        /// <summary>The costliest first.</summary>
        Price = IGRA_ITEM_ORDER_PRICE,
        /// <summary>The heaviest first.</summary>
        Weight = IGRA_ITEM_ORDER_WEIGHT,
        /// <summary>The lowest id first.</summary>
        Id = IGRA_ITEM_ORDER_ID,
    }

    public partial struct InventoryChange
    {
        /// <summary>Whether all of it was done.</summary>
        public readonly bool IsComplete => Obstacle == ItemObstacle.None;
    }
}
