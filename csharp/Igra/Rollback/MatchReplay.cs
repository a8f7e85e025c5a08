#nullable enable
using System;
using Igra.Native;
using static Igra.Interop;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>
    /// A record of a match. The inputs of a tick are those that lead from it to the next, and its hash is from before them.
    /// </summary>
    public sealed unsafe class MatchReplay : NativeObject
    {
        private byte[] inputs = Array.Empty<byte>();

        /// <summary>An empty replay, which will hold a whole state every so many ticks.</summary>
        public MatchReplay(int keyframeInterval = 600)
        {
            Check(igra_replay_create(Unsigned(keyframeInterval, nameof(keyframeInterval)), out IgraReplay handle));
            Bits = handle.bits;
        }

        private MatchReplay(ReadOnlySpan<byte> bytes)
        {
            IgraReplay handle;
            fixed (byte* from = bytes.Pinnable()) Check(igra_replay_load(from, bytes.Length, out handle));
            Bits = handle.bits;
        }

        /// <summary>Its first tick.</summary>
        public int FirstTick => Ticks().First;

        /// <summary>The tick after its last.</summary>
        public int EndTick => Ticks().End;

        private IgraReplay Handle => new IgraReplay { bits = Bits };

        /// <summary>The replay that was saved. Another Igra's is refused, since it may play out otherwise.</summary>
        public static MatchReplay Load(ReadOnlySpan<byte> bytes) => new MatchReplay(bytes);

        /// <summary>The replay as bytes that load on any machine with this Igra.</summary>
        public byte[] Save() => Saved();

        /// <summary>
        /// Records a tick that the history holds, with its inputs. It follows the last, or replaces one and all after it.
        /// </summary>
        public void Record(RollbackHistory history, int tick, ReadOnlySpan<byte> inputs)
        {
            fixed (byte* from = inputs.Pinnable())
                Check(igra_replay_record(Handle, HandleOf(history), Unsigned(tick, nameof(tick)), from, inputs.Length));
            GC.KeepAlive(history);
        }

        /// <summary>The inputs that lead from a tick to the next, which are valid until the next call.</summary>
        public ReadOnlySpan<byte> Inputs(int tick)
        {
            Fits(igra_replay_inputs(Handle, Unsigned(tick, nameof(tick)), null, 0, out int size));
            if (size > inputs.Length) inputs = new byte[2 * size];
            fixed (byte* to = inputs) Check(igra_replay_inputs(Handle, tick, to, inputs.Length, out size));
            return inputs.AsSpan(0, size);
        }

        /// <summary>
        /// Loads the last whole state at or before a tick into the history's objects, and returns its tick. Playing the
        /// inputs from there reaches the one that was wanted.
        /// </summary>
        public int Seek(RollbackHistory history, int tick)
        {
            if (history is null) throw new ArgumentNullException(nameof(history));
            Fits(igra_replay_keyframe(Handle, Unsigned(tick, nameof(tick)), null, 0, out int size));
            var bytes = new byte[size];
            fixed (byte* to = bytes) Check(igra_replay_keyframe(Handle, tick, to, size, out size));
            return history.Load(bytes);
        }

        /// <summary>
        /// How a tick that the history holds differs from the recorded one. Only at a keyframe does that go further than
        /// the object.
        /// </summary>
        public StateDifference Verify(RollbackHistory history, int tick)
        {
            Check(igra_replay_verify(Handle, HandleOf(history), Unsigned(tick, nameof(tick)),
                out StateDifference difference));
            return history.Named(difference);
        }

        /// <summary>The first of the ticks that both hold whose hashes or inputs differ.</summary>
        public StateDifference Difference(MatchReplay theirs)
        {
            if (theirs is null) throw new ArgumentNullException(nameof(theirs));
            Check(igra_replay_difference(Handle, theirs.Handle, out StateDifference difference));
            GC.KeepAlive(theirs);
            return difference;
        }

        private protected override Status SaveTo(byte* bytes, int capacity, out int needed) =>
            igra_replay_save(Handle, bytes, capacity, out needed);

        private protected override void Destroy(ulong handle) => igra_replay_destroy(new IgraReplay { bits = handle });

        private static IgraHistory HandleOf(RollbackHistory history) =>
            new IgraHistory { bits = (history ?? throw new ArgumentNullException(nameof(history))).LiveBits };

        private (int First, int End) Ticks()
        {
            Check(igra_replay_ticks(Handle, out int first, out int end));
            return (first, end);
        }
    }
}
