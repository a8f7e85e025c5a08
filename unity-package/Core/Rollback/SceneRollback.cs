#nullable enable
using System;
using System.Collections.Generic;
using Unity.Profiling;
using UnityEngine;
using UnityEngine.Events;

namespace Igra.Components
{
    /// <summary>
    /// Plays the scene's maps, crowds, worlds and fog in ticks, and keeps the last of them, so that they can be played
    /// again when an input comes late. A tick lasts Time.fixedDeltaTime.
    /// </summary>
    [AddComponentMenu("Igra/Scene Rollback"), DisallowMultipleComponent, DefaultExecutionOrder(400), Manual("unity")]
    public sealed class SceneRollback : IgraBehaviour
    {
        private static readonly ProfilerMarker KeepMarker = new ProfilerMarker("Igra.SceneRollback.Keep");
        private static readonly ProfilerMarker RollBackMarker = new ProfilerMarker("Igra.SceneRollback.RollBack");
        private static SceneRollback? running;

        [Range(1, 1024), Tooltip("How many ticks it can go back.")]
        public int length = 60;

        [Tooltip("Play a tick only when a script calls Step, as a game that waits for its peers does.")]
        public bool manualStep;

        [Min(0), Tooltip("To find desyncs on one machine: after each tick, play this many again, and log the first " +
            "that does not repeat.")]
        public int checkDepth;

        [Tooltip("A tick is about to be played, maybe not for the first time. Apply its inputs now.")]
        public UnityEvent<int> onTicking = new UnityEvent<int>();

        private readonly RollbackCast cast = new RollbackCast();
        private readonly List<IRollbackObject> natives = new List<IRollbackObject>();
        [NonSerialized] private RollbackFrame[] frames = null!;
        [NonSerialized] private string? beganBecause;
        [NonSerialized] private bool isBusy;
        private RollbackFrame present = new RollbackFrame();
        private RollbackHistory? history;

        /// <summary>A tick is about to be played, maybe not for the first time. Apply its inputs now.</summary>
        public event Action<int>? Ticking;

        /// <summary>How many ticks have been played, which is the number of the next.</summary>
        public int Tick { get; private set; }

        /// <summary>The earliest tick that it can go back to.</summary>
        public int OldestTick => IsReady && history!.Count > 0 ? history.OldestTick : Tick;

        /// <summary>
        /// Whether it is going back, or playing ticks again. Sounds and effects should then be skipped.
        /// </summary>
        [field: NonSerialized]
        public bool IsReplaying { get; private set; }

        /// <summary>Plays one tick, and keeps the result.</summary>
        public void Step()
        {
            using (Enter(replays: false))
            {
                Play();
                Keep();
                if (checkDepth > 0) Check();
            }
        }

        /// <summary>
        /// Puts everything back as it was just before a tick was played, and forgets what came after.
        /// </summary>
        public void RollBack(int tick)
        {
            using (Enter(replays: true)) GoBack(tick);
        }

        /// <summary>
        /// Goes back to a tick, and plays from there to the present. Call it when that tick's input changes.
        /// </summary>
        public void ReplayFrom(int tick)
        {
            using (Enter(replays: true))
            {
                int now = Tick;
                for (GoBack(tick); Tick < now; Keep()) Play();
            }
        }

        /// <summary>
        /// Switches on a copy of a prefab, below this object, in a way that can be rolled back. To be rid of it, switch
        /// it off.
        /// </summary>
        public GameObject Spawn(GameObject prefab, Vector3 position, Quaternion rotation)
        {
            if (prefab == null) throw new ArgumentNullException(nameof(prefab));
            GameObject copy = cast.Spare(prefab, transform);
            copy.transform.SetPositionAndRotation(position, rotation);
            copy.SetActive(true);
            return copy;
        }

        /// <summary>The hash of everything just before a tick, to compare with a peer's.</summary>
        public ulong Hash(int tick) => Holding(tick).Hash(tick);

        /// <summary>Igra's objects just before a tick, for a peer's <see cref="Difference"/>.</summary>
        public byte[] Save(int tick) => Holding(tick).Save(tick);

        /// <summary>Names the first difference from a peer's <see cref="Save"/>, at the tick of that save.</summary>
        public StateDifference Difference(ReadOnlySpan<byte> theirs) => Holding(Tick).Difference(theirs);

        /// <summary>Whether a component is stepped by a rollback.</summary>
        internal static bool Drives(IgraBehaviour behaviour) => running is object && behaviour is IRollbackPart;

        protected override void Create()
        {
            frames = new RollbackFrame[Mathf.Max(length, 1) + 1];
            for (int i = 0; i < frames.Length; i++) frames[i] = new RollbackFrame();
            history = Own(new RollbackHistory(frames.Length));
            natives.Clear();
            beganBecause = Tick == 0 ? null : IsRebuilding ? "it was rebuilt" : "scripts were reloaded";
        }

        protected override void OnEnable()
        {
            if (running is object)
            {
                Debug.LogError($"\"{name}\" is switched off, since another Scene Rollback is running.", this);
                enabled = false;
                return;
            }
            base.OnEnable();
            if (IsReady) running = this;
        }

        private void OnDisable()
        {
            if (running == this) running = null;
        }

        private void FixedUpdate()
        {
            if (!manualStep) Step();
        }

        private Work Enter(bool replays)
        {
            if (isBusy)
                throw new InvalidOperationException("A tick can neither step nor roll back. Do so between ticks.");
            Holding(Tick);
            (isBusy, IsReplaying) = (true, replays);
            return new Work(this);
        }

        /// <summary>The first tick is kept when it is first needed, by when the game has set its scene up.</summary>
        private RollbackHistory Holding(int tick)
        {
            if (Prepared(ref history).Count == 0) Keep();
            if (tick >= OldestTick && tick <= Tick) return history!;
            bool wasCut = beganBecause != null && tick < OldestTick && Tick - tick < frames.Length;
            throw new ArgumentOutOfRangeException(nameof(tick), tick, $"The history holds ticks {OldestTick} to {Tick}."
                + (wasCut ? $" It began anew because {beganBecause}." : ""));
        }

        private void Play()
        {
            Settle();
            Ticking?.Invoke(Tick);
            onTicking.Invoke(Tick);
            foreach (IgraBehaviour part in cast.Parts)
            {
                if (part == null || !part.isActiveAndEnabled) continue;
                if (part is SteppedBehaviour stepped) stepped.Step(Time.fixedDeltaTime);
                else ((IRollbackPart)part).Settle(wasRestored: false);
            }
            Tick++;
        }

        private void Settle(bool wasRestored = false)
        {
            TransformBatch.SettleAll();
            foreach (IgraBehaviour part in cast.Parts)
            {
                if (part == null || !part.IsReady) continue;
                ((IRollbackPart)part).Settle(wasRestored);
                part.CompleteJobs();
            }
        }

        private void Keep()
        {
            using (KeepMarker.Auto())
            {
                if (Survey()) Commit();
            }
        }

        private void Commit()
        {
            history!.Keep(Tick, BytesOf(present.Hash, stackalloc byte[sizeof(ulong)]));
            (frames[Tick % frames.Length], present) = (present, frames[Tick % frames.Length]);
        }

        /// <summary>
        /// Reads the present. False if things have come or gone for good, so that the history has begun anew with it.
        /// </summary>
        private bool Survey()
        {
            if (Prepared(ref history).Count > 0)
            {
                Settle();
                string? change = cast.Change();
                if (change == null) cast.Keep(present);
                change ??= cast.Change(present) ?? (HasSameNatives() ? null : "a native object was made or rebuilt");
                if (change == null) return true;
                beganBecause = change;
            }
            BeginAnew();
            return false;
        }

        private bool HasSameNatives()
        {
            List<IRollbackObject> now = present.State.Natives;
            bool isSame = now.Count == natives.Count;
            for (int i = 0; isSame && i < now.Count; i++) isSame = now[i] == natives[i];
            return isSame;
        }

        private void BeginAnew()
        {
            cast.Gather(new[] { this });
            foreach (IgraBehaviour part in cast.Parts)
            {
                if (part is SteppedBehaviour stepped) stepped.fixedStep = true;
            }
            cast.Keep(present);
            cast.Gather(new List<MonoBehaviour>(present.State.Enrolled) { this });
            cast.SortBatches(present);
            Settle();
            cast.Keep(present);

            Drop(history);
            history = Own(new RollbackHistory(frames.Length));
            natives.Clear();
            natives.AddRange(present.State.Natives);
            history.Add(natives.ToArray());
            Commit();
        }

        private void GoBack(int tick)
        {
            using (RollBackMarker.Auto())
            {
                Survey();
                RollbackHistory held = Holding(tick);
                RollbackFrame frame = frames[tick % frames.Length];
                cast.RestoreObjects(frame);
                held.RollBack(tick);
                cast.RestoreScripts(frame);
                Tick = tick;
                Settle(wasRestored: true);
            }
        }

        private void Check()
        {
            (int now, bool isComparable, string? fault) = (Tick, true, null);
            IsReplaying = true;
            for (GoBack(Mathf.Max(OldestTick, now - checkDepth)); Tick < now;)
            {
                Play();
                if (!Survey()) isComparable = false;
                else if (isComparable) isComparable = (fault = Divergence()) == null;
                if (!isComparable) Keep();
            }
            if (fault == null) return;
            checkDepth = 0;
            Debug.LogError($"A tick did not repeat, so checking is now off: {fault}. Something that decides it is " +
                "not kept, or was changed between ticks.", this);
        }

        private string? Divergence()
        {
            List<(string Name, ulong Hash)> now = present.Hashes, then = frames[Tick % frames.Length].Hashes;
            for (int i = 0; i < now.Count && i < then.Count; i++)
            {
                if (now[i].Hash != then[i].Hash) return $"tick {Tick}, the values of {then[i].Name}";
            }
            StateDifference difference = history!.Compare(Tick, BytesOf(present.Hash, stackalloc byte[sizeof(ulong)]));
            return difference.Found ? difference.ToString() : null;
        }

        private static Span<byte> BytesOf(ulong hash, Span<byte> bytes)
        {
            BitConverter.TryWriteBytes(bytes, hash);
            return bytes;
        }

        private readonly struct Work : IDisposable
        {
            private readonly SceneRollback owner;

            public Work(SceneRollback owner) => this.owner = owner;

            public void Dispose() => (owner.isBusy, owner.IsReplaying) = (false, false);
        }
    }
}
