#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>What one item of a batch came to. Negative values mean that the item was invalid.</summary>
    public enum Outcome
    {
        /// <summary>The item broke a rule, such as a query that is not finite.</summary>
        InvalidItem = IGRA_INVALID_ITEM,
        /// <summary>A miss, no path, or not solved within the budget.</summary>
        None = IGRA_NONE,
        /// <summary>The item has an answer.</summary>
        Found = IGRA_FOUND,
    }
}
