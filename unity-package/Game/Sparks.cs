#nullable enable
using UnityEngine;

namespace Igra.Components.DeepMine
{
    /// <summary>Bursts of one colour, as the instances of a batch that are used in turn.</summary>
    internal sealed class Sparks
    {
        private const int Count = 96;

        private readonly InstanceBatch batch;
        private SeededRandom random = new SeededRandom(1);
        private int next;

        /// <summary>The owner must be switched off, so that the batch is set up before it wakes.</summary>
        public Sparks(GameObject owner, Color color)
        {
            batch = owner.AddComponent<InstanceBatch>();
            (batch.count, batch.size, batch.color, batch.mesh) = (Count, 0, color, Art.MeshOf(Shape.Diamond));
            (batch.bounce, batch.manualStep) = (false, true);
        }

        public void Burst(Vector3 position, int count)
        {
            Instances sparks = batch.Instances;
            for (int i = 0; i < count; i++, next = (next + 1) % Count)
            {
                sparks.Positions[next] = position + Vector3.up * 0.6f;
                sparks.Velocities[next] = 4 * random.NextDirection() + 4 * Vector3.up;
                sparks.Scales[next] = Vector3.one * random.NextFloat(0.25f, 0.5f);
            }
        }

        public void Step(float seconds)
        {
            Instances sparks = batch.Instances;
            for (int i = 0; i < Count; i++)
            {
                sparks.Scales[i] = Vector3.one * Mathf.Max(sparks.Scales[i].x - 0.6f * seconds, 0);
                sparks.Velocities[i] = sparks.Scales[i].x > 0 ? sparks.Velocities[i] + Vector3.down * (14 * seconds) : Vector3.zero;
            }
            batch.Step(seconds);
        }
    }
}
