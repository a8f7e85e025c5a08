#nullable enable
using System;
using System.Collections.Generic;
using Unity.Jobs;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Igra.Components
{
    /// <summary>
    /// A component that owns native objects. They are made when it is first enabled or used, outlast being disabled,
    /// and are freed when it is destroyed, when Play ends, and before scripts reload.
    /// </summary>
    public abstract class IgraBehaviour : MonoBehaviour
    {
        private static readonly List<IgraBehaviour> Ready = new List<IgraBehaviour>();

        private readonly List<object> owned = new List<object>();
        // Unity carries a private array across a script reload.
        private byte[]? beforeReload;
        [NonSerialized] private JobHandle? jobs;

        /// <summary>The components that hold native objects now.</summary>
        public static IReadOnlyList<IgraBehaviour> Live => Ready;

        /// <summary>Whether the native objects exist.</summary>
        [field: NonSerialized]
        public bool IsReady { get; private set; }

        /// <summary>Whether <see cref="Create"/> is running because of <see cref="Rebuild"/>.</summary>
        [field: NonSerialized]
        internal bool IsRebuilding { get; private set; }

        /// <summary>Starts afresh from the Inspector's settings. Call it after changing them from a script.</summary>
        public void Rebuild()
        {
            Free();
            (beforeReload, IsRebuilding) = (null, true);
            Prepare();
        }

        /// <summary>
        /// Notes a job that reads its native objects, and returns that job. They are neither changed nor freed until
        /// it has ended.
        /// </summary>
        public JobHandle AddJob(JobHandle job)
        {
            jobs = jobs is JobHandle earlier ? JobHandle.CombineDependencies(earlier, job) : job;
            return job;
        }

        /// <summary>
        /// Waits for the jobs that use its native objects. This happens by itself before each change.
        /// </summary>
        public void CompleteJobs()
        {
            jobs?.Complete();
            jobs = null;
        }

        /// <summary>Makes the native objects, unless they exist. Members that use them call this first.</summary>
        public void Prepare()
        {
            if (IsReady) return;
            if (this == null) throw new ObjectDisposedException(GetType().Name);
            LibraryCheck.Require();
            IsReady = true;
            Ready.Add(this);
            try
            {
                Create();
                if (beforeReload?.Length > 0) Restore(beforeReload);
            }
            catch
            {
                Free();
                throw;
            }
            finally
            {
                (beforeReload, IsRebuilding) = (null, false);
            }
        }

        /// <summary>Makes the native objects, passing each through <see cref="Own{T}"/>.</summary>
        protected abstract void Create();

        /// <summary>Runs before what is owned is freed, also when <see cref="Create"/> has thrown.</summary>
        protected virtual void Release()
        {
        }

        /// <summary>The state that should outlast a script reload.</summary>
        protected virtual byte[]? Snapshot() => null;

        /// <summary>Takes back a <see cref="Snapshot"/>, just after <see cref="Create"/>.</summary>
        protected virtual void Restore(byte[] snapshot)
        {
        }

        /// <summary>Ties the life of something disposable, or of a Unity object, to the native objects'.</summary>
        protected T Own<T>(T thing) where T : class
        {
            owned.Add(thing);
            return thing;
        }

        /// <summary>Frees something that is owned, now.</summary>
        protected void Drop(object? thing)
        {
            if (thing != null && owned.Remove(thing)) Dispose(thing);
        }

        /// <summary>Prepares, and then gives the field, for a property that exposes a native object.</summary>
        protected T Prepared<T>(ref T? field) where T : class
        {
            Prepare();
            return field!;
        }

        /// <summary>Prepares. If that fails, says why once and, in Play, switches the component off.</summary>
        protected virtual void OnEnable()
        {
            try
            {
                if (LibraryCheck.Passes()) Prepare();
            }
            catch (Exception problem)
            {
                Debug.LogException(problem, this);
            }
            // Outside Play the scene would save the switch, and the component would stay off once all was well.
            if (!IsReady && Application.IsPlaying(this)) enabled = false;
        }

        /// <summary>Frees the native objects.</summary>
        protected virtual void OnDestroy() => Free();

        private static void Dispose(object thing)
        {
            if (thing is Object unityObject) Art.Discard(unityObject);
            else ((IDisposable)thing).Dispose();
        }

        private void Free()
        {
            if (!IsReady) return;
            try
            {
                CompleteJobs();
                Release();
            }
            finally
            {
                IsReady = false;
                Ready.Remove(this);
                for (int i = owned.Count - 1; i >= 0; i--) Dispose(owned[i]);
                owned.Clear();
            }
        }

        /// <summary>Unity sends no OnDestroy to an object that was never active.</summary>
        internal static void FreeDestroyed()
        {
            foreach (IgraBehaviour gone in Ready.FindAll(behaviour => behaviour == null)) Guard(gone.Free);
        }

        internal static void FreeForReload()
        {
            IgraBehaviour[] all = Ready.ToArray();
            TransformBatch.SettleAll();
            foreach (IgraBehaviour any in all) Guard(any.CompleteJobs);
            foreach (IgraBehaviour living in Ready.FindAll(behaviour => behaviour != null))
                Guard(() => living.beforeReload = living.Snapshot());
            for (int i = all.Length - 1; i >= 0; i--) Guard(all[i].Free);
        }

        private static void Guard(Action action)
        {
            try
            {
                action();
            }
            catch (Exception problem)
            {
                Debug.LogException(problem);
            }
        }
    }
}
