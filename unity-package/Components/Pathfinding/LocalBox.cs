#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>A box in an object's local space, scaled as a BoxCollider is.</summary>
    internal readonly struct LocalBox
    {
        private readonly Vector3 middle, size;
        private readonly Quaternion rotation;

        public LocalBox(Transform space, Vector3 center, Vector3 localSize)
        {
            Vector3 signed = Vector3.Scale(localSize, space.lossyScale);
            (middle, rotation, size) = (space.TransformPoint(center), space.rotation, Vector3.Max(signed, -signed));
        }

        /// <summary>Takes the unit cube to the box.</summary>
        public Matrix4x4 Matrix(float minSize = 0) =>
            Matrix4x4.TRS(middle, rotation, Vector3.Max(size, Vector3.one * minSize));

        public Body Solid(bool is2D) =>
            (is2D ? Body2D.Rectangle(size) : Body.BoxOfSize(size))
            .At(is2D ? new Vector3(middle.x, middle.y, 0) : middle, rotation);

        public void DrawGizmo(Color color)
        {
            (Gizmos.matrix, Gizmos.color) = (Matrix(), color);
            Gizmos.DrawWireCube(Vector3.zero, Vector3.one);
        }
    }
}
