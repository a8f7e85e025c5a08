#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>Placeholder art: fills in its object's mesh and material. Remove it to use your own.</summary>
    [AddComponentMenu("Igra/Simple Shape"), ExecuteAlways, DisallowMultipleComponent, DefaultExecutionOrder(-900)]
    [Manual("unity")]
    [RequireComponent(typeof(MeshFilter)), RequireComponent(typeof(MeshRenderer))]
    public sealed class SimpleShape : MonoBehaviour
    {
        [SerializeField, Tooltip("One unit across, before the transform's scale.")]
        private Shape shape;

        [SerializeField, Tooltip("Shapes of one colour share a material.")]
        private Color color = Color.white;

        /// <summary>The shape's colour.</summary>
        public Color Color
        {
            get => color;
            set
            {
                color = value;
                var look = GetComponent<MeshRenderer>();
                look.sharedMaterial = Art.MaterialOf(value, look);
            }
        }

        /// <summary>Changes what is shown.</summary>
        public void Set(Shape newShape, Color newColor)
        {
            (shape, Color) = (newShape, newColor);
            GetComponent<MeshFilter>().sharedMesh = Art.MeshOf(shape);
        }

        private void OnEnable() => Set(shape, color);

#if UNITY_EDITOR
        // Unity forbids changing a renderer in OnValidate, so edits in the Inspector are picked up here.
        private void Update()
        {
            if (!Application.IsPlaying(gameObject)) OnEnable();
        }
#endif
    }
}
