#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// A jump, a ladder or a door on a navigation mesh. It is in use while it is enabled, and may move.
    /// </summary>
    [AddComponentMenu("Igra/Navigation Link"), Manual("unity-navigation")]
    public sealed class NavigationLink : MapModifier, IHasHandles
    {
        [Tooltip("Where it starts, in local space.")]
        public Vector3 startPoint = new Vector3(0, 0, -2);

        [Tooltip("Where it lands, in local space.")]
        public Vector3 endPoint = new Vector3(0, 0, 2);

        [Tooltip("It can also be crossed backwards.")]
        public bool bidirectional = true;

        [Range(0, MeshMap.Areas - 1), Tooltip("Crossing it costs its length times this area's cost.")]
        public int area;

        private Vector3 From => transform.TransformPoint(startPoint);
        private Vector3 To => transform.TransformPoint(endPoint);

        private protected override (Matrix4x4, int) Effect =>
            (new Matrix4x4(From, To, Vector3.zero, Vector3.zero), bidirectional ? area : ~area);

        void IHasHandles.ShowHandles(ISceneHandles handles)
        {
            handles.Point(transform, ref startPoint);
            handles.Point(transform, ref endPoint);
        }

        internal override int AddTo(NavigationMesh mesh, bool is2D) =>
            mesh.AddLink(new NavLink(is2D ? (Vector3)(Vector2)From : From, is2D ? (Vector3)(Vector2)To : To,
                bidirectional, area));

        private void OnDrawGizmos()
        {
            Gizmos.color = MeshPicture.ColorOf(area);
            Gizmos.DrawLine(From, To);
            Gizmos.DrawWireSphere(To, 0.2f);
            if (bidirectional) Gizmos.DrawWireSphere(From, 0.2f);
        }
    }
}
