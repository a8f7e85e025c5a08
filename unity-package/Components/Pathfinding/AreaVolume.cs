#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>Gives an area, such as water or a locked room, to the navigation mesh in a box. It may move.</summary>
    [AddComponentMenu("Igra/Area Volume"), Manual("unity-navigation")]
    public sealed class AreaVolume : MapModifier, IHasHandles
    {
        [Tooltip("The box's middle, in local space.")]
        public Vector3 center;

        [Tooltip("The box's size, in local space.")]
        public Vector3 size = new Vector3(4, 2, 4);

        [Range(0, MeshMap.Areas - 1)]
        [Tooltip("The map gives it a cost, and an agent's Area Mask can bar it. Where volumes overlap, the " +
            "highest wins.")]
        public int area = 3;

        private LocalBox Box => new LocalBox(transform, center, size);

        private protected override (Matrix4x4, int) Effect => (Box.Matrix(), area);

        void IHasHandles.ShowHandles(ISceneHandles handles) =>
            handles.Box(transform.localToWorldMatrix, ref center, ref size);

        internal override int AddTo(NavigationMesh mesh, bool is2D) => mesh.AddVolume(Box.Solid(is2D), area);

        private void OnDrawGizmosSelected() => Box.DrawGizmo(MeshPicture.ColorOf(area));
    }
}
