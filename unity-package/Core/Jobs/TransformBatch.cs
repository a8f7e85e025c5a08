#nullable enable
using System.Collections.Generic;
using Unity.Collections;
using UnityEngine;
using UnityEngine.Jobs;

namespace Igra.Components
{
    /// <summary>Where a simulation has put an object at its last two steps.</summary>
    internal struct SimulatedPose
    {
        public Vector3 LastPosition, Position;
        public Quaternion LastRotation, Rotation;

        /// <summary>The transform's position is left to the game.</summary>
        public bool IsLoose;

        /// <summary>Something else has moved the transform, since the simulation last cleared this.</summary>
        public bool WasMoved;

        // What the transform was told and what it then said, which differ by rounding under a parent.
        internal Vector3 ToldPosition, SeenPosition;
        internal Quaternion ToldRotation, SeenRotation;

        public SimulatedPose(Vector3 position, Quaternion rotation) : this()
        {
            LastPosition = Position = ToldPosition = SeenPosition = position;
            LastRotation = Rotation = ToldRotation = SeenRotation = rotation;
        }

        public void StepTo(Vector3 position, Quaternion rotation) =>
            (LastPosition, LastRotation, Position, Rotation) = (Position, Rotation, position, rotation);
    }

    /// <summary>
    /// Reads and writes the transforms of simulated objects in one job. Between steps they may show a blend of the last
    /// two, which is taken back before anything simulates.
    /// </summary>
    internal sealed class TransformBatch : TransformTable<SimulatedPose>
    {
        private static readonly List<TransformBatch> Blended = new List<TransformBatch>();

        /// <summary>Puts every blended transform where its last step left it.</summary>
        public static void SettleAll()
        {
            while (Blended.Count > 0) Blended[Blended.Count - 1].Sync();
        }

        public void Add(TableRow row, Transform transform) =>
            Add(row, transform, new SimulatedPose(transform.position, transform.rotation));

        public void Settle()
        {
            if (Blended.Contains(this)) Sync();
        }

        /// <summary>
        /// Takes in what scripts have done to the transforms, as jumps, and shows the rest at a blend.
        /// </summary>
        public void Sync(float blend = 1) => Run(blend, isStep: false);

        /// <summary>Takes in what has been done to the transforms since <see cref="Sync"/>, as a step.</summary>
        public void RecordStep() => Run(1, isStep: true);

        /// <summary>Ends a row, and leaves its transform where the last step did.</summary>
        public void Leave(TableRow row, Transform transform)
        {
            if (!row.IsListed) return;
            SimulatedPose pose = this[row];
            Remove(row);
            if (!Blended.Contains(this)) return;
            if (!pose.IsLoose && transform.position.Equals(pose.SeenPosition)) transform.position = pose.Position;
            if (transform.rotation.Equals(pose.SeenRotation)) transform.rotation = pose.Rotation;
        }

        public void KeepState(RollbackState state, TableRow row, Transform transform)
        {
            (bool isListed, SimulatedPose pose) = state.Field((row.IsListed, row.IsListed ? this[row] : default));
            if (!isListed) Remove(row);
            else if (row.IsListed) this[row] = pose;
            else Add(row, transform, pose);
        }

        public override void Dispose()
        {
            Settle();
            base.Dispose();
        }

        private void Run(float blend, bool isStep)
        {
            Blended.Remove(this);
            if (Count == 0) return;
            if (blend < 1) Blended.Add(this);
            new SyncJob { Poses = values, Blend = blend, IsStep = isStep }.Schedule(transforms).Complete();
        }

#if IGRA_BURST
        [Unity.Burst.BurstCompile]
#endif
        private struct SyncJob : IJobParallelForTransform
        {
            public NativeArray<SimulatedPose> Poses;
            public float Blend;
            public bool IsStep;

            public void Execute(int index, TransformAccess transform)
            {
                if (!transform.isValid) return;
                SimulatedPose pose = Poses[index];
                if (IsStep)
                {
                    pose.LastPosition = pose.Position;
                    pose.LastRotation = pose.Rotation;
                }
                Read(ref pose, transform.position, transform.rotation);

                Vector3 position = Blend < 1 ? Vector3.Lerp(pose.LastPosition, pose.Position, Blend) : pose.Position;
                if (!pose.IsLoose && !position.Equals(pose.ToldPosition))
                {
                    transform.position = pose.ToldPosition = position;
                    pose.SeenPosition = transform.position;
                }
                bool turns = Blend < 1 && !pose.LastRotation.Equals(pose.Rotation);
                Quaternion rotation = turns ? Nlerp(pose.LastRotation, pose.Rotation, Blend) : pose.Rotation;
                if (!rotation.Equals(pose.ToldRotation))
                {
                    transform.rotation = pose.ToldRotation = rotation;
                    pose.SeenRotation = transform.rotation;
                }
                Poses[index] = pose;
            }

            // Quaternion.Lerp calls into the engine, which Burst may not.
            private static Quaternion Nlerp(Quaternion a, Quaternion b, float t)
            {
                float s = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? t - 1 : 1 - t;
                float x = s * a.x + t * b.x, y = s * a.y + t * b.y, z = s * a.z + t * b.z, w = s * a.w + t * b.w;
                float length = Mathf.Sqrt(x * x + y * y + z * z + w * w);
                return new Quaternion(x / length, y / length, z / length, w / length);
            }

            private void Read(ref SimulatedPose pose, Vector3 position, Quaternion rotation)
            {
                if (!position.Equals(pose.SeenPosition))
                {
                    pose.SeenPosition = position;
                    // A step is written back, so that it ends with the same rounding as the end of a blend.
                    if (!IsStep) pose.ToldPosition = position;
                    if (!pose.IsLoose) pose.Position = position;
                    if (!pose.IsLoose && !IsStep) pose.LastPosition = position;
                    pose.WasMoved |= !pose.IsLoose;
                }
                if (rotation.Equals(pose.SeenRotation)) return;
                pose.Rotation = pose.SeenRotation = rotation;
                if (!IsStep) pose.LastRotation = pose.ToldRotation = rotation;
            }
        }
    }
}
