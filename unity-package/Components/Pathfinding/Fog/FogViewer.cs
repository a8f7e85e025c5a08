#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>Lifts a team's fog round its object, while it is enabled.</summary>
    [AddComponentMenu("Igra/Fog Viewer"), Manual("unity-navigation")]
    public sealed class FogViewer : MonoBehaviour, IHasHandles, IRollbackState
    {
        [Tooltip("Empty uses the scene's, which is added if there is none.")]
        public SceneFog? fog;

        [Range(0, 31), Tooltip("Whose fog it lifts.")]
        public int team;

        [Min(0), Tooltip("How far it sees.")]
        public float range = 8;

        [Range(0, 360), Tooltip("Across its cone of sight, in degrees, about its forward; in 2D, its right.")]
        public float angle = 360;

        [Min(0), Tooltip("Raises its eyes, as on a tower, where the fog uses heights.")]
        public float elevation;

        internal TableRow Row { get; } = new TableRow();

        void IHasHandles.ShowHandles(ISceneHandles handles) => handles.Range(transform.position, ref range);

        // It has only its object to keep.
        void IRollbackState.KeepState(RollbackState state)
        {
        }

        private void OnEnable()
        {
            if (fog == null) fog = Hierarchy.FindOrAdd<SceneFog>(this);
            fog.Viewers.Add(this);
        }

        private void OnDisable()
        {
            if (fog != null) fog.Leave(this);
        }
    }
}
