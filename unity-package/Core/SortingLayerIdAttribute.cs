#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>Shows a sorting layer's id as a choice among the layers' names.</summary>
    public sealed class SortingLayerIdAttribute : PropertyAttribute
    {
    }
}
