#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>What happened to some items.</summary>
    public enum InventoryEventKind : uint
    {
        /// <summary>The items came from the host.</summary>
        Added = IGRA_INVENTORY_EVENT_ADDED,
        /// <summary>The items went to the host.</summary>
        Removed = IGRA_INVENTORY_EVENT_REMOVED,
        /// <summary>The items were used up.</summary>
        Used = IGRA_INVENTORY_EVENT_USED,
        /// <summary>The items went from one slot to another.</summary>
        Moved = IGRA_INVENTORY_EVENT_MOVED,
        /// <summary>The items went to another inventory.</summary>
        Sent = IGRA_INVENTORY_EVENT_SENT,
        /// <summary>The items came from another inventory.</summary>
        Received = IGRA_INVENTORY_EVENT_RECEIVED,
    }
}
