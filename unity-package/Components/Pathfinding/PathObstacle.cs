#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>A box that blocks every map while it is enabled, and may move. It carves navigation meshes.</summary>
    [AddComponentMenu("Igra/Path Obstacle"), Manual("unity-navigation")]
    public sealed class PathObstacle : MapModifier, IMoving, IHasHandles
    {
        [Tooltip("The box's middle, in local space.")]
        public Vector3 center;

        [Tooltip("The box's size, in local space.")]
        public Vector3 size = Vector3.one;

        [Range(0, 255)]
        [Tooltip("0 is a wall. Anything else makes a grid's cells costly, as mud does. On a mesh, an Area Volume " +
            "does that.")]
        public int cost;

        internal byte Cost => (byte)Mathf.Clamp(cost, 0, 255);
        internal LocalBox Box => new LocalBox(transform, center, size);

        bool IMoving.Moves => true;

        private protected override (Matrix4x4, int) Effect => (Box.Matrix(), Cost);

        void IHasHandles.ShowHandles(ISceneHandles handles) =>
            handles.Box(transform.localToWorldMatrix, ref center, ref size);

        internal override int AddTo(NavigationMesh mesh, bool is2D) => Cost == 0 ? mesh.AddObstacle(Box.Solid(is2D))
            : IgraLibrary.NoId;

        private void OnDrawGizmosSelected() => Box.DrawGizmo(Cost == 0 ? Color.red : Color.yellow);
    }
}
