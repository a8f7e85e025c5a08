#nullable enable
using System;
using UnityEngine;
using UnityEngine.Events;

namespace Igra.Components
{
    /// <summary>Hides the renderers on and below its object, wherever the fog's shown team cannot see it.</summary>
    [AddComponentMenu("Igra/Hidden in Fog"), DisallowMultipleComponent, Manual("unity-navigation")]
    public sealed class HiddenInFog : MonoBehaviour
    {
        [Tooltip("Empty uses the scene's, which is added if there is none.")]
        public SceneFog? fog;

        [Tooltip("Stay in view on ground that has been explored, as a building does.")]
        public bool showWhenExplored;

        [Tooltip("True when it comes into view, and false when it is hidden.")]
        public UnityEvent<bool> onShown = new UnityEvent<bool>();

        [NonSerialized] private Renderer[] renderers = Array.Empty<Renderer>();

        /// <summary>True when it comes into view, and false when it is hidden.</summary>
        public event Action<bool>? Shown;

        /// <summary>Whether it was in view at the fog's last step.</summary>
        public bool IsShown { get; private set; }

        internal void Follow(SceneFog over)
        {
            CellVisibility known = over.VisibilityAt(over.shownTeam, transform.position);
            bool shows = known >= (showWhenExplored ? CellVisibility.Explored : CellVisibility.Visible);
            if (shows == IsShown) return;
            Hide(!(IsShown = shows));
            Shown?.Invoke(shows);
            onShown.Invoke(shows);
        }

        // This leaves `enabled` to the game.
        private void Hide(bool hides)
        {
            foreach (Renderer part in renderers)
            {
                if (part != null) part.forceRenderingOff = hides;
            }
        }

        private void OnEnable()
        {
            if (fog == null) fog = Hierarchy.FindOrAdd<SceneFog>(this);
            fog.Hiders.Add(this);
            renderers = GetComponentsInChildren<Renderer>(true);
            Hide(!IsShown);
        }

        private void OnDisable()
        {
            if (fog != null) fog.Hiders.Remove(this);
            Hide(false);
        }
    }
}
