#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// Shows an item's id in the Inspector as a choice among names: those of the Inventory Holder on or above the
    /// object, or else of the project's only Item Database.
    /// </summary>
    public sealed class ItemIdAttribute : PropertyAttribute
    {
    }
}
