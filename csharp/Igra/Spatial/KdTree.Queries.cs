#nullable enable
using System;
using System.Collections.Generic;
using static Igra.Interop;

namespace Igra
{
    public abstract unsafe partial class KdTree<TVector, TBox>
    {
        /// <summary>
        /// Writes k slots per seeker, nearest first. found[i] is the number used, or -1 for an invalid seeker.
        /// </summary>
        public void Nearest(ReadOnlySpan<Seeker> seekers, int k, Span<Neighbor> neighbors, Span<int> found)
        {
            RequireRoom(neighbors.Length, (long)seekers.Length * Unsigned(k, nameof(k)), nameof(neighbors));
            RequireRoom(found.Length, seekers.Length, nameof(found));
            fixed (Seeker* s = seekers.Pinnable())
            fixed (Neighbor* n = neighbors)
            fixed (int* f = found)
            {
                Check(Calls.Nearest(s, seekers.Length, k, n, f));
            }
        }

        /// <summary>The nearest point that a seeker sees, if there is one.</summary>
        public Neighbor Nearest(Seeker seeker)
        {
            Neighbor neighbor;
            int found;
            Check(Calls.Nearest(&seeker, 1, 1, &neighbor, &found));
            return neighbor;
        }

        /// <summary>
        /// Fills the span with the nearest points that a seeker sees, and returns the part that was used.
        /// </summary>
        public Span<Neighbor> Nearest(Seeker seeker, Span<Neighbor> neighbors)
        {
            int found;
            fixed (Neighbor* n = neighbors) Check(Calls.Nearest(&seeker, 1, neighbors.Length, n, &found));
            return neighbors.Slice(0, Math.Max(found, 0));
        }

        /// <summary>
        /// Everything that each seeker sees, nearest first. Replaces the list; each query's slots say which part is its
        /// own.
        /// </summary>
        public void Within(ReadOnlySpan<Seeker> seekers,
            Span<Slots> slots, List<Neighbor> neighbors)
        {
            RequireRoom(slots.Length, seekers.Length, nameof(slots));
            fixed (Seeker* from = seekers.Pinnable())
            fixed (Slots* s = slots)
            {
                for (var list = new ListFill<Neighbor>(neighbors); list.Continues; list.Finish(Fits(list.Status)))
                {
                    fixed (Neighbor* to = list.Room)
                        list.Status = Calls.Within(from, seekers.Length, s, to, list.Room.Length, out list.Needed);
                }
            }
        }

        /// <summary>Replaces the list with everything that one seeker sees, nearest first.</summary>
        public void Within(Seeker seeker, List<Neighbor> neighbors) =>
            Within(stackalloc[] { seeker }, stackalloc Slots[1], neighbors);

        /// <summary>Chooses each seeker's target as a turret does, keeping its last while that qualifies.</summary>
        /// <param name="seekers">Who is choosing.</param>
        /// <param name="targets">Each seeker's current target, and then its new one.</param>
        /// <param name="scores">By id. The highest wins, and a NaN never does. Without them, the nearest wins.</param>
        /// <param name="sight">If given, only points that its colliders do not hide qualify.</param>
        /// <param name="blockingLayers">The colliders that hide. Leave out the seekers' and the targets' own.</param>
        public void Choose(ReadOnlySpan<Seeker> seekers, Span<Target> targets, ReadOnlySpan<float> scores = default,
            CollisionWorld? sight = null, uint blockingLayers = IgraLibrary.AllLayers)
        {
            RequireRoom(targets.Length, seekers.Length, nameof(targets));
            fixed (Seeker* from = seekers.Pinnable())
            fixed (Target* to = targets)
            fixed (float* s = scores.Pinnable())
            {
                Check(sight == null
                    ? Calls.Choose(from, seekers.Length, s, scores.Length, to)
                    : Calls.Choose(from, seekers.Length, s, scores.Length, to, sight.View, blockingLayers));
            }
            GC.KeepAlive(sight);
        }
    }
}
