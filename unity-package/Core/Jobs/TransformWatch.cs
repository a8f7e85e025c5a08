#nullable enable
using Unity.Collections;
using UnityEngine;
using UnityEngine.Jobs;

namespace Igra.Components
{
    /// <summary>A transform's matrix, and whether that has changed since its reader last cleared this.</summary>
    internal struct WatchedMatrix
    {
        public Matrix4x4 ToWorld;
        public bool HasChanged;
    }

    /// <summary>Reads many transforms in one job.</summary>
    internal sealed class TransformWatch : TransformTable<WatchedMatrix>
    {
        private const int TransformsPerBatch = 128;

        public void Add(TableRow row, Transform transform) =>
            Add(row, transform, new WatchedMatrix { ToWorld = transform.localToWorldMatrix, HasChanged = true });

        public void Read()
        {
            if (Count > 0) new ReadJob { Seen = values }.ScheduleReadOnly(transforms, TransformsPerBatch).Complete();
        }

#if IGRA_BURST
        [Unity.Burst.BurstCompile]
#endif
        private struct ReadJob : IJobParallelForTransform
        {
            public NativeArray<WatchedMatrix> Seen;

            public void Execute(int index, TransformAccess transform)
            {
                if (!transform.isValid) return;
                Matrix4x4 now = transform.localToWorldMatrix;
                if (!now.Equals(Seen[index].ToWorld))
                    Seen[index] = new WatchedMatrix { ToWorld = now, HasChanged = true };
            }
        }
    }
}
