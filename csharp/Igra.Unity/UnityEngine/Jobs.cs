#nullable enable
using System;
using System.Collections.Generic;
using Headless;
using Unity.Jobs;

namespace Unity.Jobs
{
    public interface IJob
    {
        void Execute();
    }

    public interface IJobParallelFor
    {
        void Execute(int index);
    }

    public struct JobHandle
    {
        internal long Serial { get; set; }

        public bool IsCompleted => !JobSystem.IsPending(Serial);

        public static JobHandle CombineDependencies(JobHandle job0, JobHandle job1) => JobSystem.Combine(job0, job1);
        public static void ScheduleBatchedJobs() { }
        public void Complete() => JobSystem.Complete(Serial);
    }

    public static class IJobExtensions
    {
        public static JobHandle Schedule<T>(this T jobData, JobHandle dependsOn = default) where T : struct, IJob =>
            JobSystem.Schedule(jobData, (job, _, _) => job.Execute(), dependsOn);
    }

    public static class IJobParallelForExtensions
    {
        public static JobHandle Schedule<T>(this T jobData, int arrayLength, int innerloopBatchCount,
            JobHandle dependsOn = default) where T : struct, IJobParallelFor =>
            JobSystem.Schedule(jobData, (job, index, _) => job.Execute(index), dependsOn, arrayLength);
    }
}

namespace UnityEngine.Jobs
{
    public interface IJobParallelForTransform
    {
        void Execute(int index, TransformAccess transform);
    }

    public struct TransformAccess
    {
        internal Transform Target { get; set; }

        public bool isValid => Target;
        public Matrix4x4 localToWorldMatrix => Target.localToWorldMatrix;

        public Vector3 position
        {
            get => Target.position;
            set => Target.position = value;
        }

        public Quaternion rotation
        {
            get => Target.rotation;
            set => Target.rotation = value;
        }
    }

    public struct TransformAccessArray : IDisposable
    {
        private readonly List<Transform> transforms;
        private readonly int key;

        public TransformAccessArray(int capacity, int desiredJobCount = -1) =>
            (transforms, key) = (new(), JobSystem.Register());

        public int length => Checked.Count;

        internal List<Transform> Checked
        {
            get
            {
                JobSystem.CheckAccess(key, writes: true);
                return transforms;
            }
        }

        public void Add(Transform transform) => Checked.Add(transform);
        public void Dispose() => JobSystem.Release(key);

        public void RemoveAtSwapBack(int index)
        {
            Checked[index] = transforms[^1];
            transforms.RemoveAt(transforms.Count - 1);
        }
    }

    public static class IJobParallelForTransformExtensions
    {
        public static JobHandle Schedule<T>(this T jobData, TransformAccessArray transforms,
            JobHandle dependsOn = default)
            where T : struct, IJobParallelForTransform => JobSystem.Schedule(jobData,
            (job, index, all) => job.Execute(index, new TransformAccess { Target = all![index] }),
            dependsOn, transforms.length, transforms.Checked);

        public static JobHandle ScheduleReadOnly<T>(this T jobData, TransformAccessArray transforms, int batchSize,
            JobHandle dependsOn = default) where T : struct, IJobParallelForTransform =>
            jobData.Schedule(transforms, dependsOn);
    }
}
