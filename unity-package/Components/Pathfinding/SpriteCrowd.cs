#nullable enable
using System;
using UnityEngine;
using UnityEngine.Events;

namespace Igra.Components
{
    /// <summary>Thousands of sprites that stream to one goal along a flow field, with no GameObject each.</summary>
    [AddComponentMenu("Igra/Sprite Crowd"), DefaultExecutionOrder(400)]
    public sealed class SpriteCrowd : SteppedBehaviour
    {
        [Tooltip("A grid of square or isometric cells. Empty uses the scene's, or adds open ground.")]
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

        [Tooltip("Tints the sprite.")]
        public Color color = new Color(1, 0.8f, 0.3f);

        [Tooltip("The same seed gives the same crowd on every machine.")]
        public int seed = 1;

        [Tooltip("With the index of one that has arrived.")]
        public UnityEvent<int> onArrived = new UnityEvent<int>();

        private Swarm? swarm;
        private SpriteBatch? batch;

        /// <summary>With the index of one that has arrived.</summary>
        public event Action<int>? Arrived;

        /// <summary>Where each is in the world.</summary>
        public Span<Vector3> Positions => Prepared(ref swarm).Positions;

        private Vector3 Goal => (goal != null ? goal : transform).position;

        protected override void Create()
        {
            if (map == null) map = Hierarchy.Find<GridMap>(this) ?? Hierarchy.FindOrAdd<SourceGrid>(this);
            if (map.IsHex) throw new InvalidOperationException(
                $"\"{name}\" needs square cells. On hexagons, use Path Agents.");
            swarm = Own(new Swarm(map, avoidance, (ulong)seed));
            swarm.Populate(count, radius, speed);
            batch = Own(new SpriteBatch(sprite, color, 2 * radius));
        }

        protected override void Advance(float seconds)
        {
            if (map == null) return;
            Swarm stepped = swarm!;
            foreach (int index in stepped.Step(seconds, Goal))
            {
                Arrived?.Invoke(index);
                onArrived.Invoke(index);
                if (respawn && stepped == swarm) stepped.Respawn(index);
            }
        }

        protected override void Draw() =>
            batch!.Draw(Positions, Camera.main != null ? Camera.main.transform.rotation : Quaternion.identity,
                gameObject.layer);

        private void OnDrawGizmosSelected()
        {
            Gizmos.color = color;
            Gizmos.DrawWireSphere(Goal, 0.5f);
        }
    }
}
