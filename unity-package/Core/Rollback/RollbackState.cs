#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>What scripts held at one tick. Each call keeps a field, or else puts it back.</summary>
    public sealed class RollbackState
    {
        private const ulong HashPrime = 0x100000001B3;

        // A list for each type, so that nothing is boxed.
        private readonly Dictionary<Type, Lane> lanes = new Dictionary<Type, Lane>();

        internal RollbackState()
        {
        }

        /// <summary>Whether the fields are being put back.</summary>
        public bool IsRestoring { get; private set; }

        internal List<IRollbackObject> Natives { get; } = new List<IRollbackObject>();

        /// <summary>The members of the batches, each of which must be covered too.</summary>
        internal List<MonoBehaviour> Enrolled { get; } = new List<MonoBehaviour>();

        /// <summary>Puts the batches' members in order, as they are kept.</summary>
        internal Comparison<MonoBehaviour>? Order { get; set; }

        /// <summary>Something that has happened, and that no rollback could undo.</summary>
        internal string? Loss { get; set; }

        internal ulong Hash { get; set; }
        internal int Calls { get; private set; }

        /// <summary>A number, or a struct of them with no padding. It counts in the tick's hash.</summary>
        public unsafe void Value<T>(ref T value) where T : unmanaged
        {
            fixed (T* field = &value) Values(new Span<T>(field, 1));
        }

        /// <summary>An array's contents, which count in the tick's hash.</summary>
        public void Values<T>(Span<T> values) where T : unmanaged
        {
            Span<byte> bytes = MemoryMarshal.AsBytes(values);
            Block(bytes);
            for (int i = 0; i < bytes.Length && !IsRestoring; i++) Hash = (Hash ^ bytes[i]) * HashPrime;
        }

        /// <summary>Which object a field refers to.</summary>
        public void Reference<T>(ref T? reference) where T : class => Field(ref reference);

        /// <summary>Which objects a list holds.</summary>
        public void References<T>(List<T> list) where T : class? => Items(list);

        /// <summary>One of Igra's objects, such as an inventory. It must be the same one at every tick.</summary>
        public void Native(IRollbackObject native)
        {
            if (!IsRestoring) Natives.Add(native ?? throw new ArgumentNullException(nameof(native)));
        }

        internal void BeginKeeping()
        {
            Rewind();
            foreach (Lane lane in lanes.Values) lane.Clear();
            Natives.Clear();
            Enrolled.Clear();
            (IsRestoring, Loss) = (false, null);
        }

        internal void Rewind()
        {
            foreach (Lane lane in lanes.Values) lane.Next = 0;
            (IsRestoring, Calls) = (true, 0);
        }

        /// <summary>Anything, with no hash.</summary>
        internal void Field<T>(ref T field) => field = Field(field);

        /// <summary>Keeps a value and returns it, or returns the one that was kept.</summary>
        internal T Field<T>(T now)
        {
            Span<T> kept = Take<T>(1);
            return IsRestoring ? kept[0] : kept[0] = now;
        }

        internal void Block<T>(Span<T> items)
        {
            if (IsRestoring) Take<T>(items.Length).CopyTo(items);
            else items.CopyTo(Take<T>(items.Length));
        }

        internal void Items<T>(List<T> list)
        {
            int count = Field(list.Count);
            Span<T> kept = Take<T>(count);
            if (IsRestoring) list.Clear();
            for (int i = 0; i < count; i++)
            {
                if (IsRestoring) list.Add(kept[i]);
                else kept[i] = list[i];
            }
        }

        internal void Entries<TKey, TValue>(Dictionary<TKey, TValue> map) where TKey : notnull
        {
            Span<KeyValuePair<TKey, TValue>> kept = Take<KeyValuePair<TKey, TValue>>(Field(map.Count));
            if (IsRestoring)
            {
                map.Clear();
                foreach ((TKey key, TValue value) in kept) map.Add(key, value);
                return;
            }
            int count = 0;
            foreach (KeyValuePair<TKey, TValue> entry in map) kept[count++] = entry;
        }

        internal void Members<T>(Roster<T> roster) where T : MonoBehaviour
        {
            if (!IsRestoring && Order != null) roster.Sort(Order);
            roster.KeepState(this);
            for (int i = 0; i < roster.Count && !IsRestoring; i++) Enrolled.Add(roster[i]!);
        }

        private Span<T> Take<T>(int count)
        {
            var lane = (Lane<T>)(lanes.TryGetValue(typeof(T), out Lane? known) ? known : lanes[typeof(T)] =
                new Lane<T>());
            Calls += 1 + count;
            int start = lane.Next;
            lane.Next += count;
            if (lane.Next > lane.Items.Length) Array.Resize(ref lane.Items, 2 * lane.Next);
            return lane.Items.AsSpan(start, count);
        }

        private abstract class Lane
        {
            public int Next;

            public abstract void Clear();
        }

        private sealed class Lane<T> : Lane
        {
            public T[] Items = Array.Empty<T>();

            public override void Clear() => Array.Clear(Items, 0, Items.Length);
        }
    }
}
