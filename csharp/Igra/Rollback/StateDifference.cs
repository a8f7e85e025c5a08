#nullable enable
using System;
using System.Text;
using static Igra.Native.NativeMethods;

namespace Igra
{
    public unsafe partial struct StateDifference
    {
        private const int TextRoom = 240;

        /// <summary>The first difference between two peers' saves of one tick.</summary>
        public static StateDifference Between(ReadOnlySpan<byte> ours, ReadOnlySpan<byte> theirs)
        {
            Interop.Load();
            StateDifference difference;
            fixed (byte* a = ours.Pinnable(), b = theirs.Pinnable())
                Interop.Check(igra_state_difference(a, ours.Length, b, theirs.Length, out difference));
            return difference;
        }

        /// <summary>A sentence that names the tick, the object, the item, the field and both values.</summary>
        public override string ToString()
        {
            if (!Found) return "no difference";
            fixed (byte* from = text)
                return Encoding.UTF8.GetString(from, new Span<byte>(from, TextRoom).IndexOf((byte)0));
        }

        /// <summary>The same, with a part of its sentence replaced.</summary>
        internal StateDifference Reworded(string old, string better)
        {
            StateDifference copy = this;
            byte[] words = Encoding.UTF8.GetBytes(ToString().Replace(old, better));
            for (int at = 0; at < TextRoom; at++)
                copy.text[at] = at < Math.Min(words.Length, TextRoom - 1) ? words[at] : (byte)0;
            return copy;
        }
    }
}
