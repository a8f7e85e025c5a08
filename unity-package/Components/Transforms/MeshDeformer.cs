#nullable enable
using System;
using UnityEngine;
using UnityEngine.Events;

namespace Igra.Components
{
    /// <summary>
    /// Shears and mirrors a copy of its object's mesh, which a Transform cannot do. All is in local space.
    /// </summary>
    [AddComponentMenu("Igra/Mesh Deformer"), DisallowMultipleComponent, RequireComponent(typeof(MeshFilter))]
    [Manual("unity")]
    public sealed class MeshDeformer : SteppedBehaviour
    {
        [Tooltip("How far a vertex slides for each unit of its height along the shear normal.")]
        public Vector3 shear = new Vector3(0.5f, 0, 0);

        [Tooltip("The direction in which height is measured. Zero turns the shear off.")]
        public Vector3 shearNormal = Vector3.up;

        [Tooltip("After the shear, mirror in the plane with this normal. Zero turns the mirror off.")]
        public Vector3 mirrorNormal;

        [Tooltip("The point that stays where it is.")]
        public Vector3 pivot;

        [Min(0), Tooltip("Swings of the shear to and fro, a second. Zero holds it still.")]
        public float sway;

        [Tooltip("After the mesh has changed.")]
        public UnityEvent onDeformed = new UnityEvent();

        [NonSerialized] private DeformedMesh? deformed;
        private Mesh? source;
        private float phase, lastStride;

        /// <summary>After the mesh has changed.</summary>
        public event Action? Deformed;

        protected override void Create()
        {
            source = GetComponent<MeshFilter>().sharedMesh;
            if (source == null || !source.isReadable)
                throw new InvalidOperationException($"\"{name}\" needs a mesh with Read/Write on, to deform it.");
            deformed = new DeformedMesh(Own(Instantiate(source)));
            GetComponent<MeshFilter>().sharedMesh = deformed.Mesh;
        }

        protected override void OnEnable()
        {
            base.OnEnable();
            // A Simple Shape puts its own mesh back whenever the object is activated.
            if (IsReady) GetComponent<MeshFilter>().sharedMesh = deformed!.Mesh;
        }

        protected override void Release()
        {
            if (this != null && TryGetComponent(out MeshFilter filter)) filter.sharedMesh = source;
        }

        protected override void Advance(float seconds)
        {
            lastStride = sway * seconds;
            phase = sway > 0 ? (phase + lastStride) % 1 : 0;
            if (!fixedStep) Deform(phase);
        }

        protected override void Draw()
        {
            if (fixedStep) Deform(phase - (1 - Blend) * lastStride);
        }

        private void Deform(float swing)
        {
            Matrix4x4 matrix = shearNormal == Vector3.zero ? Matrix4x4.identity
                : TransformStep.Shear(shear * PortableMath.Cos(2 * Mathf.PI * swing), shearNormal, pivot).ToMatrix();
            if (mirrorNormal != Vector3.zero)
                matrix = Transforms.Multiply(TransformStep.ReflectInPlane(mirrorNormal, pivot).ToMatrix(), matrix);
            if (!deformed!.Apply(matrix)) return;
            Deformed?.Invoke();
            onDeformed.Invoke();
        }

        private void OnDrawGizmosSelected()
        {
            (Gizmos.matrix, Gizmos.color) = (transform.localToWorldMatrix, Color.yellow);
            Gizmos.DrawLine(pivot, pivot + shearNormal.normalized + shear);
            if (mirrorNormal == Vector3.zero) return;
            Gizmos.matrix *= Matrix4x4.TRS(pivot, Quaternion.LookRotation(mirrorNormal), Vector3.one);
            Gizmos.DrawWireCube(Vector3.zero, new Vector3(2, 2, 0));
        }
    }
}
