#nullable enable
using System;
using UnityEngine;
using UnityEngine.Events;
using UnityEngine.Rendering;

namespace Igra.Components
{
    /// <summary>Moves, turns and draws many copies of a mesh, with no GameObject each. All is in local space.</summary>
    [AddComponentMenu("Igra/Instance Batch"), Manual("unity")]
    public sealed class InstanceBatch : SteppedBehaviour, IHasHandles
    {
        [Min(0), Tooltip("How many instances there are.")]
        public int count = 20000;

        [Tooltip("What each instance looks like. Empty draws cubes.")]
        public Mesh? mesh;

        [Tooltip("Needs Enable GPU Instancing. Empty draws in the colour below.")]
        public Material? material;

        [Tooltip("The colour, when there is no material.")]
        public Color color = new Color(0.35f, 0.7f, 1);

        [Tooltip("Give each a colour of its own, between the one above and the one below.")]
        public bool varyColor;

        [Tooltip("The other end of their colours.")]
        public Color secondColor = new Color(1, 0.45f, 0.6f);

        [Tooltip("The per-instance property of the material's shader that takes each one's colour.")]
        public string colorProperty = "_Color";

        [Tooltip("Whether they cast shadows.")]
        public ShadowCastingMode castShadows = ShadowCastingMode.On;

        [Tooltip("Whether shadows fall on them, with a lit material.")]
        public bool receiveShadows = true;

        [Tooltip("The box in which instances start.")]
        public Vector3 area = new Vector3(30, 10, 30);

        [Tooltip("Turn instances back at the walls of the box.")]
        public bool bounce = true;

        [Min(0), Tooltip("Each instance's starting scale.")]
        public float size = 0.15f;

        [Min(0), Tooltip("The highest starting speed, in units a second.")]
        public float speed = 2;

        [Min(0), Tooltip("The highest starting spin, in degrees a second.")]
        public float spin = 180;

        [Tooltip("The same seed gives the same instances on every machine.")]
        public int seed = 1;

        [Tooltip("After each step.")]
        public UnityEvent onStepped = new UnityEvent();

        [NonSerialized] private Instances? instances;
        private MaterialPropertyBlock? block;

        /// <summary>After each step.</summary>
        public event Action? Stepped;

        /// <summary>The poses and velocities, to read or to write.</summary>
        public Instances Instances => Prepared(ref instances);

        void IHasHandles.ShowHandles(ISceneHandles handles) => handles.Size(transform.localToWorldMatrix, ref area);

        protected override void Create()
        {
            if (material != null && !material.enableInstancing)
                throw new InvalidOperationException($"Tick Enable GPU Instancing on the material \"{material.name}\".");
            (instances, block) = (new Instances(count) { UsualColor = color }, new MaterialPropertyBlock());
            if (varyColor) instances.Tint((ulong)seed, color, secondColor);
            instances.Scatter((ulong)seed, area, size, speed, spin * Mathf.Deg2Rad);
        }

        protected override void Advance(float seconds)
        {
            if (fixedStep) Instances.Remember();
            Instances.Advance(seconds);
            if (bounce) Instances.Bounce(area);
            Stepped?.Invoke();
            onStepped.Invoke();
        }

        protected override void Draw()
        {
            var settings = new RenderParams(material != null ? material : Art.MaterialOf(color, this))
            {
                layer = gameObject.layer,
                shadowCastingMode = castShadows,
                receiveShadows = receiveShadows,
                matProps = Instances.OwnColors != null ? block : null,
            };
            Art.DrawInstances(mesh != null ? mesh : Art.MeshOf(Shape.Cube), settings,
                Instances.Place(transform.localToWorldMatrix, Blend), Instances.Positions.Length, Instances.OwnColors,
                Shader.PropertyToID(colorProperty));
        }

        private void OnDrawGizmosSelected()
        {
            (Gizmos.matrix, Gizmos.color) = (transform.localToWorldMatrix, color);
            Gizmos.DrawWireCube(Vector3.zero, area);
        }
    }
}
