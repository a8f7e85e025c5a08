#nullable enable
using System;
using System.Collections.Generic;
using static Igra.Interop;

namespace Igra
{
    /// <summary>What every KD-tree, quadtree and octree can do. Equal distances go to the lowest id.</summary>
    public abstract unsafe class SpatialTree<TVector, TBox> : NativeObject
        where TVector : unmanaged where TBox : unmanaged
    {
        private protected SpatialTree()
        {
        }

        /// <summary>The number of items.</summary>
        public int Count
        {
            get
            {
                Check(CountItems(out int count));
                return count;
            }
        }

        /// <summary>Removes items that are in the tree.</summary>
        public void Remove(ReadOnlySpan<int> ids)
        {
            fixed (int* i = ids.Pinnable()) Check(Remove(i, ids.Length));
        }

        /// <summary>Removes one item.</summary>
        public void Remove(int id) => Check(Remove(&id, 1));

        /// <summary>The nearest item to a position, if there is one: see <see cref="Neighbor.Found"/>.</summary>
        public Neighbor Nearest(TVector position)
        {
            Neighbor neighbor;
            int found;
            Check(Nearest(&position, 1, 1, null, &neighbor, &found));
            return neighbor;
        }

        /// <summary>
        /// Writes k slots per query, nearest first. found[i] is the number used, or -1 for a query that is not finite.
        /// </summary>
        public void Nearest(ReadOnlySpan<TVector> queries, int k, Span<Neighbor> neighbors, Span<int> found,
            NearestOptions? options = null)
        {
            RequireRoom(neighbors.Length, (long)queries.Length * Unsigned(k, nameof(k)), nameof(neighbors));
            RequireRoom(found.Length, queries.Length, nameof(found));
            NearestOptions chosen = options.GetValueOrDefault();
            fixed (TVector* q = queries.Pinnable())
            fixed (Neighbor* n = neighbors)
            fixed (int* f = found)
            {
                Check(Nearest(q, queries.Length, k, options.HasValue ? &chosen : null, n, f));
            }
        }

        /// <summary>
        /// The ids that touch each box, in ascending order. Replaces the list; each query's slots say which part is its
        /// own.
        /// </summary>
        public void InBoxes(ReadOnlySpan<TBox> boxes,
            Span<Slots> slots, List<int> ids, uint layers = IgraLibrary.AllLayers)
        {
            RequireRoom(slots.Length, boxes.Length, nameof(slots));
            fixed (TBox* b = boxes.Pinnable())
            fixed (Slots* s = slots)
            {
                for (var list = new ListFill<int>(ids); list.Continues; list.Finish(Fits(list.Status)))
                {
                    fixed (int* to = list.Room)
                        list.Status = InBoxes(b, boxes.Length, layers, s, to, list.Room.Length, out list.Needed);
                }
            }
        }

        /// <summary>Replaces the list with the ids that touch one box, in ascending order.</summary>
        public void InBox(TBox box, List<int> ids, uint layers = IgraLibrary.AllLayers) =>
            InBoxes(stackalloc[] { box }, stackalloc Slots[1], ids, layers);

        private protected abstract Status CountItems(out int count);

        private protected abstract Status Remove(int* ids, int count);

        private protected abstract Status Nearest(TVector* queries, int count, int k, NearestOptions* options,
            Neighbor* neighbors, int* found);

        private protected abstract Status InBoxes(TBox* boxes, int count, uint layers, Slots* slots, int* ids,
            int capacity, out int needed);
    }
}
