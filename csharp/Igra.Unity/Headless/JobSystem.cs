#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Reflection;
using Unity.Collections;
using Unity.Jobs;
using UnityEngine;

namespace Headless
{
    /// <summary>
    /// Runs each job as late as Unity may: when something completes it. Like the editor's safety checks, it refuses a
    /// container that is disposed, or that a job which has not been completed or depended on still uses.
    /// </summary>
    internal static class JobSystem
    {
        private static readonly HashSet<int> Containers = new();
        private static readonly Dictionary<long, Job> Pending = new();
        private static int lastKey;
        private static long lastSerial;
        private static Job? running;

        /// <summary>Containers that have not been disposed, and jobs that have not been completed.</summary>
        public static int Outstanding => Containers.Count + Pending.Count;

        public static bool IsPending(long serial) => Pending.ContainsKey(serial);

        public static int Register()
        {
            Containers.Add(++lastKey);
            return lastKey;
        }

        public static void Release(int key)
        {
            CheckAccess(key, writes: true);
            Containers.Remove(key);
        }

        public static void CheckAccess(int key, bool writes)
        {
            if (!Containers.Contains(key)) throw new ObjectDisposedException("NativeArray");
            if (running != null && writes && !running.Uses.Contains((key, 1)))
                throw new InvalidOperationException("The job writes to a container that it declared [ReadOnly].");
            if (running == null) RefuseRaces(key, writes, null);
        }

        public static JobHandle Combine(JobHandle first, JobHandle second)
        {
            JobHandle combined = Schedule(0, (_, _, _) => { }, first);
            Pending[combined.Serial].Second = second.Serial;
            return combined;
        }

        public static JobHandle Schedule<T>(T data, Action<T, int, List<Transform>?> execute, JobHandle dependsOn,
            int count = 1, List<Transform>? transforms = null) where T : struct
        {
            Job<T> job = Job<T>.Spare.Count > 0 ? Job<T>.Spare.Pop() : new Job<T>();
            (job.Data, job.Execute, job.Count, job.Transforms) = (data, execute, count, transforms);
            (job.First, job.Second) = (dependsOn.Serial, 0);
            job.Uses.Clear();
            foreach ((Func<T, int> keyOf, bool writes) in Job<T>.Fields)
            {
                if (!Containers.Contains(keyOf(data)))
                    throw new InvalidOperationException($"A container of {typeof(T)} is not assigned.");
                RefuseRaces(keyOf(data), writes, job);
                job.Uses.Add((keyOf(data), writes ? 1 : 0));
            }
            Pending.Add(++lastSerial, job);
            return new JobHandle { Serial = lastSerial };
        }

        public static void Complete(long serial)
        {
            if (!Pending.Remove(serial, out Job? job)) return;
            Complete(job.First);
            Complete(job.Second);
            running = job;
            try { job.Run(); }
            catch (Exception exception) { Debug.LogException(exception); }
            running = null;
        }

        private static void RefuseRaces(int key, bool writes, Job? newcomer)
        {
            foreach ((long serial, Job other) in Pending)
            {
                bool clashes = other.Uses.Contains((key, 1)) || (writes && other.Uses.Contains((key, 0)));
                if (clashes && !Follows(newcomer, serial))
                    throw new InvalidOperationException(
                        $"The scheduled {other} uses this container. Complete it, or depend on it.");
            }
        }

        private static bool Follows(Job? job, long serial) =>
            job != null && (job.First == serial || job.Second == serial || Follows(Pending.GetValueOrDefault(job.First),
                serial) || Follows(Pending.GetValueOrDefault(job.Second), serial));

        private abstract class Job
        {
            public readonly List<(int Key, int Writes)> Uses = new();
            public long First, Second;

            public abstract void Run();
        }

        private sealed class Job<T> : Job where T : struct
        {
            public static readonly Stack<Job<T>> Spare = new();
            public static readonly (Func<T, int> KeyOf, bool Writes)[] Fields =
                typeof(T).GetFields(Serialization.Declared)
                .Select(Checked).Where(field => field.FieldType.Name == "NativeArray`1")
                .Select(field => (KeyReader(field), !field.IsDefined(typeof(ReadOnlyAttribute)))).ToArray();

            public T Data;
            public Action<T, int, List<Transform>?> Execute = null!;
            public int Count;
            public List<Transform>? Transforms;

            public override void Run()
            {
                for (int i = 0; i < Count; i++) Execute(Data, i, Transforms);
                Spare.Push(this);
            }

            private static FieldInfo Checked(FieldInfo field) => field.FieldType.IsValueType ? field
                : throw new InvalidOperationException($"{typeof(T)}.{field.Name} is not a value type.");

            private static Func<T, int> KeyReader(FieldInfo field)
            {
                ParameterExpression job = Expression.Parameter(typeof(T));
                PropertyInfo key = field.FieldType.GetProperty("Key", Serialization.Declared);
                return Expression.Lambda<Func<T, int>>(Expression.Property(Expression.Field(job, field), key), job)
                    .Compile();
            }
        }
    }
}
