#nullable enable
using System;
using System.Collections.Generic;
using Igra.Native;
using static Igra.Interop;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>
    /// The last ticks of some objects and of the game's own state. That state is either arrays that were added, or bytes
    /// that each call is given.
    /// </summary>
    public sealed unsafe class RollbackHistory : NativeObject
    {
        private readonly List<(NativeObject Item, ulong Bits)> objects = new List<(NativeObject, ulong)>();
        private readonly GameArrays arrays = new GameArrays();
        private byte[] block = Array.Empty<byte>();

        /// <summary>A history, with no objects yet, of the last so many ticks that it is given.</summary>
        public RollbackHistory(int length = 60)
        {
            Check(igra_history_create(Unsigned(length, nameof(length)), out IgraHistory handle));
            Bits = handle.bits;
        }

        /// <summary>The number of ticks that it holds.</summary>
        public int Count => Info().TickCount;

        /// <summary>The oldest tick that it holds, or -1.</summary>
        public int OldestTick => Info().Oldest;

        /// <summary>The newest tick that it holds, or -1.</summary>
        public int NewestTick => Info().Newest;

        internal IgraHistory Handle => new IgraHistory { bits = Bits };

        /// <summary>Adds objects, and forgets all ticks. Peers add theirs in the same order.</summary>
        public void Add(params IRollbackObject[] items)
        {
            foreach (IRollbackObject item in items ?? throw new ArgumentNullException(nameof(items)))
            {
                NativeObject native = Native(item, nameof(items));
                Check(igra_history_add(Handle, native.LiveBits));
                objects.Add((native, native.LiveBits));
            }
        }

        /// <summary>
        /// Adds an array of the game's own, before the first tick. Every tick keeps its contents, and a rollback puts them
        /// back. Its structs should have no padding, whose bytes are hashed too.
        /// </summary>
        public void AddArray<T>(T[] array) where T : unmanaged
        {
            if (Count > 0) throw new InvalidOperationException("Arrays must be added before the first tick is kept.");
            arrays.Add(array ?? throw new ArgumentNullException(nameof(array)));
            block = new byte[arrays.Size];
        }

        /// <summary>Takes an object out, even one that has been disposed, and forgets all ticks.</summary>
        public void Remove(IRollbackObject item)
        {
            NativeObject native = Native(item, nameof(item));
            int index = objects.FindIndex(own => own.Item == native);
            if (index < 0) throw new ArgumentException("Is not in the history.", nameof(item));
            Check(igra_history_remove(Handle, objects[index].Bits));
            objects.RemoveAt(index);
        }

        /// <summary>Keeps everything as a tick, and returns its hash. It replaces that tick and all later ones.</summary>
        public ulong Keep(int tick, ReadOnlySpan<byte> data = default)
        {
            ulong hash;
            data = Gathered(data);
            fixed (byte* from = data.Pinnable())
                Check(igra_history_keep(Handle, Unsigned(tick, nameof(tick)), from, data.Length, out hash));
            return hash;
        }

        /// <summary>
        /// Makes everything as it was at a tick, and returns the game's bytes then, which are valid until the next call.
        /// Later ticks stay until one is kept.
        /// </summary>
        public ReadOnlySpan<byte> RollBack(int tick)
        {
            int size;
            while (true)
            {
                fixed (byte* to = block)
                    if (Fits(igra_history_roll_back(Handle, Unsigned(tick, nameof(tick)), to, block.Length, out size)))
                        break;
                block = new byte[size + size / 2];
            }
            return Restored(size);
        }

        /// <summary>The hash of everything at a tick.</summary>
        public ulong Hash(int tick) =>
            Hashed(igra_history_hash(Handle, Unsigned(tick, nameof(tick)), out ulong hash), hash);

        /// <summary>The game's bytes at a tick, which are valid until the next call.</summary>
        public ReadOnlySpan<byte> Data(int tick)
        {
            Fits(igra_history_data(Handle, Unsigned(tick, nameof(tick)), null, 0, out int size));
            if (size > block.Length) block = new byte[size + size / 2];
            fixed (byte* to = block) Check(igra_history_data(Handle, tick, to, block.Length, out size));
            return block.AsSpan(0, size);
        }

        /// <summary>
        /// Makes <paramref name="into"/> as an object was at a tick, so that it can be queried, as a world is for lag
        /// compensation.
        /// </summary>
        public void Recall<T>(int tick, T item, T into) where T : NativeObject, IRollbackObject
        {
            NativeObject own = Native(item, nameof(item)), target = Native(into, nameof(into));
            Check(igra_history_recall(Handle, Unsigned(tick, nameof(tick)), own.LiveBits, target.LiveBits));
            target.Refresh();
            GC.KeepAlive(target);
        }

        /// <summary>The whole state at a tick, for a late joiner or for <see cref="Difference"/>.</summary>
        public byte[] Save(int tick)
        {
            Fits(igra_history_save_tick(Handle, Unsigned(tick, nameof(tick)), null, 0, out int needed));
            var bytes = new byte[needed];
            fixed (byte* to = bytes) Check(igra_history_save_tick(Handle, tick, to, needed, out needed));
            return bytes;
        }

        /// <summary>
        /// Loads a whole state into the objects and arrays, which must be of the same kinds and sizes, and returns its
        /// tick. That is then the only one in the history.
        /// </summary>
        public int Load(ReadOnlySpan<byte> bytes)
        {
            int size = InfoOf(bytes).DataSize, tick;
            if (!arrays.IsEmpty && size != arrays.Size)
                throw new ArgumentException($"Has {size} bytes of the game's, but the arrays take {arrays.Size}.",
                    nameof(bytes));
            fixed (byte* from = bytes.Pinnable()) Check(igra_history_load_tick(Handle, from, bytes.Length, out tick));
            Restored(Data(tick).Length);
            return tick;
        }

        /// <summary>The first difference between this history and another peer's save, at the tick of that save.</summary>
        public StateDifference Difference(ReadOnlySpan<byte> theirs) =>
            Named(StateDifference.Between(Save(InfoOf(theirs).Tick), theirs));

        /// <summary>The first difference between a kept tick and everything as it is now.</summary>
        public StateDifference Compare(int tick, ReadOnlySpan<byte> data = default)
        {
            StateDifference difference;
            data = Gathered(data);
            fixed (byte* from = data.Pinnable())
                Check(igra_history_compare(Handle, Unsigned(tick, nameof(tick)), from, data.Length, out difference));
            return Named(difference);
        }

        /// <summary>
        /// Finds nondeterminism. Call it after each Keep: it rolls back by up to <paramref name="depth"/> ticks, plays them
        /// again, and reports the first that does not repeat. <paramref name="step"/> plays from the tick that it is
        /// given to the next. A game without arrays passes the bytes that it plays on. Either way it ends at the newest
        /// tick.
        /// </summary>
        public StateDifference CheckReplay(int depth, Action<int> step, Span<byte> data = default)
        {
            if (step is null) throw new ArgumentNullException(nameof(step));
            HistoryInfo info = Info();
            int tick = Math.Max(info.Oldest, info.Newest - Unsigned(depth, nameof(depth)));
            StateDifference difference = default;
            if (tick == info.Newest) return difference;
            RollBackInto(tick, data);
            try
            {
                while (tick < info.Newest && !difference.Found)
                {
                    step(tick);
                    difference = Compare(++tick, data);
                }
            }
            finally
            {
                if (tick < info.Newest || difference.Found) RollBackInto(info.Newest, data);
            }
            return difference;
        }

        /// <summary>Gives a byte of the arrays the name of its element and field.</summary>
        internal StateDifference Named(StateDifference difference)
        {
            bool isInData = difference.Found && difference.ObjectIndex < 0 && difference.Item >= 0;
            string? name = isInData ? arrays.NameOf(difference.Item) : null;
            return name is null ? difference : difference.Reworded("data, byte", $"data, {name}, byte");
        }

        private protected override void Destroy(ulong handle) => igra_history_destroy(new IgraHistory { bits = handle });

        private static NativeObject Native(IRollbackObject item, string name) =>
            (item ?? throw new ArgumentNullException(name)) as NativeObject
            ?? throw new ArgumentException("Is not an object of Igra's. Add a game's own state as an array.", name);

        private static StateInfo InfoOf(ReadOnlySpan<byte> bytes)
        {
            StateInfo info;
            fixed (byte* from = bytes.Pinnable()) Interop.Check(igra_state_info(from, bytes.Length, out info));
            return info;
        }

        private void RollBackInto(int tick, Span<byte> data)
        {
            if (arrays.IsEmpty) RequireLength(data.Length, Data(tick).Length, nameof(data));
            RollBack(tick).Slice(0, arrays.IsEmpty ? data.Length : 0).CopyTo(data);
        }

        private ReadOnlySpan<byte> Gathered(ReadOnlySpan<byte> data)
        {
            if (arrays.IsEmpty) return data;
            if (!data.IsEmpty) throw new ArgumentException("Must be empty, since the history has arrays.", nameof(data));
            arrays.Gather(block);
            return block.AsSpan(0, arrays.Size);
        }

        private ReadOnlySpan<byte> Restored(int size)
        {
            arrays.Scatter(block);
            foreach ((NativeObject item, _) in objects) item.Refresh();
            return block.AsSpan(0, size);
        }

        private HistoryInfo Info()
        {
            Check(igra_history_info(Handle, out HistoryInfo info));
            return info;
        }
    }
}
