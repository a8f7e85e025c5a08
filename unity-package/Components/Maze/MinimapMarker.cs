#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>Shows its object as a dot on minimaps, while it is enabled.</summary>
    [AddComponentMenu("Igra/Minimap Marker"), Manual("unity-gameplay")]
    public sealed class MinimapMarker : MonoBehaviour
    {
        internal static readonly Roster<MinimapMarker> Shown = new Roster<MinimapMarker>();

        [Tooltip("Of the dot.")]
        public Color color = new Color(1, 0.78f, 0.28f);

        [Min(0), Tooltip("Across the dot, on a screen 540 high.")]
        public float size = 6;

        private void OnEnable() => Shown.Add(this);

        private void OnDisable() => Shown.Remove(this);
    }
}
