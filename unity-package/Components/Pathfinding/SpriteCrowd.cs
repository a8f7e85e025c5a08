#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;
using UnityEngine.Events;

namespace Igra.Components
{
    /// <summary>Thousands of sprites that stream to one goal along a flow field, with no GameObject each.</summary>
    [AddComponentMenu("Igra/Sprite Crowd"), DefaultExecutionOrder(400), Manual("unity-navigation")]
    public sealed class SpriteCrowd : SteppedBehaviour, IRollbackPart
    {
        [Tooltip("Empty uses the scene's, or adds open ground.")]
        public GridMap? map;

        [Tooltip("Where they go. Empty is this object.")]
        public Transform? goal;

        [Min(0), Tooltip("How many there are. They start on random open cells.")]
        public int count = 3000;

        [Min(0.01f), Tooltip("The room that each takes up. Keep it under half a cell.")]
        public float radius = 0.15f;

        [Min(0), Tooltip("In units a second.")]
        public float speed = 3;

        [Tooltip("Send each that arrives back to a random cell.")]
        public bool respawn = true;

        [Tooltip("ORCA sees collisions coming. Separation is cheaper, and lets a horde squeeze.")]
        public Avoidance avoidance = Avoidance.Separation;

        [Tooltip("Scaled to the radius. Empty draws discs.")]
        public Sprite? sprite;

        [Tooltip("An animation, in place of the sprite above. They must share one texture or atlas.")]
        public List<Sprite?> frames = new List<Sprite?>();

        [Min(0), Tooltip("The animation's rate.")]
        public float framesPerSecond = 10;

        [Tooltip("Mirror those that walk to the left.")]
        public bool flipToHeading;

        [Tooltip("It gets the sprites' texture as _MainTex, and the tint as the vertices' colour. Empty is unlit.")]
        public Material? material;

        [SortingLayerId, Tooltip("Where they come among the scene's sprites and tiles.")]
        public int sortingLayer;

        [Tooltip("Their order in that layer.")]
        public int sortingOrder = 100;

        [Tooltip("Tints the sprite.")]
        public Color color = new Color(1, 0.8f, 0.3f);

        [Tooltip("The same seed gives the same crowd on every machine.")]
        public int seed = 1;

        [Tooltip("With the index of one that has arrived.")]
        public UnityEvent<int> onArrived = new UnityEvent<int>();

        private Swarm? swarm;
        private SpriteBatch? batch;
        private double clock;

        /// <summary>With the index of one that has arrived.</summary>
        public event Action<int>? Arrived;

        /// <summary>Where each is in the world.</summary>
        public Span<Vector3> Positions => Prepared(ref swarm).Positions;

        RollbackStage IRollbackPart.Stage => RollbackStage.Crowds;

        private Vector3 Goal => (goal != null ? goal : transform).position;

        void IRollbackPart.Settle(bool wasRestored)
        {
            if (map != null) swarm!.FollowMap();
        }

        void IRollbackState.KeepState(RollbackState state)
        {
            state.Field(ref clock);
            if (IsReady) swarm!.KeepState(state);
        }

        protected override void Create()
        {
            if (map == null) map = Hierarchy.Find<GridMap>(this) ?? Hierarchy.FindOrAdd<SourceGrid>(this);
            swarm = Own(new Swarm(map, avoidance, (ulong)seed));
            swarm.Populate(count, radius, speed);
            List<Sprite?> shown = frames.FindAll(frame => frame != null);
            if (shown.Count == 0 && sprite != null) shown.Add(sprite);
            batch = Own(new SpriteBatch(transform, shown.ToArray()!, count, 2 * radius));
        }

        protected override byte[] Snapshot() => MemoryMarshal.AsBytes(Positions).ToArray();

        protected override void Restore(byte[] snapshot)
        {
            Span<Vector3> saved = MemoryMarshal.Cast<byte, Vector3>(snapshot.AsSpan());
            for (int i = 0; i < saved.Length && i < count; i++) swarm!.Put(i, map!.ToMap.MultiplyPoint3x4(saved[i]));
        }

        protected override void Advance(float seconds)
        {
            if (map == null) return;
            clock += seconds * framesPerSecond;
            Swarm stepped = swarm!;
            foreach (int index in stepped.Step(seconds, Goal))
            {
                Arrived?.Invoke(index);
                onArrived.Invoke(index);
                if (respawn && stepped == swarm) stepped.Respawn(index);
            }
        }

        protected override void Draw()
        {
            Quaternion facing = Camera.main != null ? Camera.main.transform.rotation : Quaternion.identity;
            swarm!.Face(flipToHeading ? facing * Vector3.right : Vector3.zero);
            batch!.Draw(swarm.Between(Blend), swarm.FacesLeft, facing, clock, material, color);
            MeshRenderer look = batch.Renderer;
            (look.enabled, look.sortingLayerID, look.sortingOrder, look.gameObject.layer) =
                (true, sortingLayer, sortingOrder, gameObject.layer);
        }

        private void OnDisable()
        {
            if (IsReady && batch!.Renderer != null) batch.Renderer.enabled = false;
        }

        private void OnDrawGizmosSelected()
        {
            Gizmos.color = color;
            Gizmos.DrawWireSphere(Goal, 0.5f);
        }
    }
}
