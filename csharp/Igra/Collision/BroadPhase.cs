#nullable enable
using System;
using System.Collections.Generic;
using static Igra.Interop;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>Finds the boxes that touch. It keeps nothing between calls, so every box may move every frame.</summary>
    public static unsafe class BroadPhase
    {
        /// <summary>Fills the list with every pair of boxes that overlap or touch, sorted by A and then B.</summary>
        public static void FindPairs(ReadOnlySpan<Aabb> boxes, List<Pair> pairs)
        {
            // Room to spare saves a second search when a frame has a few more pairs than the last.
            int found = FindPairs(boxes, pairs.Resize(Math.Min(pairs.Capacity, 2 * pairs.Count + boxes.Length)));
            if (found > pairs.Count)
            {
                if (found > pairs.Capacity) pairs.Capacity = found + found / 2;
                FindPairs(boxes, pairs.Resize(found));
            }
            pairs.Resize(found);
        }

        /// <summary>Returns the number of pairs. If that is more than fit, the span's contents are unspecified.</summary>
        public static int FindPairs(ReadOnlySpan<Aabb> boxes, Span<Pair> pairs)
        {
            Load();
            fixed (Aabb* from = boxes.Pinnable())
            fixed (Pair* to = pairs)
            {
                Status status = FindPairs(from, boxes.Length, to, pairs.Length, out int needed);
                if (status != Status.BufferTooSmall) Check(status);
                return checked((int)unchecked((uint)needed));
            }
        }

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status FindPairs(Aabb* boxes, int count, Pair* pairs, int capacity, out int needed) =>
            igra_aabb_pairs(boxes, count, pairs, capacity, out needed);
    }
}
