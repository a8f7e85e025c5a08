#nullable enable
using Igra.Native;
using static Igra.Interop;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>A KD-tree's queries for Burst jobs: pointers in, a status out, and no exceptions.</summary>
    public readonly unsafe struct KdTreeView<TVector, TBox> where TVector : unmanaged where TBox : unmanaged
    {
        private readonly IgraKdTree handle;

        internal KdTreeView(IgraKdTree handle) => this.handle = handle;

        /// <summary>Writes k slots per query, nearest first. <paramref name="options"/> may be null.</summary>
        public Status Nearest(TVector* queries, int count, int k, NearestOptions* options, Neighbor* neighbors,
            int* found) =>
            (Status)igra_kdtree_nearest(handle, (float*)queries, (uint)sizeof(TVector), (uint)count, (uint)k,
                (IgraNearestOptions*)options, (IgraNeighbor*)neighbors, found);

        /// <summary>The nearest item to one position.</summary>
        public Status Nearest(TVector position, out Neighbor neighbor)
        {
            Neighbor slot = new Neighbor { Id = IgraLibrary.NoId };
            int found;
            Status status = Nearest(&position, 1, 1, null, &slot, &found);
            neighbor = slot;
            return status;
        }

        /// <summary>Writes k slots per seeker, nearest first.</summary>
        public Status Nearest(Seeker* seekers, int count, int k, Neighbor* neighbors, int* found) =>
            (Status)igra_kdtree_nearest_to(handle, (IgraSeeker*)seekers, (uint)count, (uint)k,
                (IgraNeighbor*)neighbors, found);

        /// <summary>Everything that each seeker sees, nearest first. Writes as many results as fit.</summary>
        public Status Within(Seeker* seekers, int count, Slots* slots,
            Neighbor* neighbors, int capacity, out int needed)
        {
            uint total = 0;
            int status = igra_kdtree_within(handle, (IgraSeeker*)seekers, (uint)count,
                (IgraSlots*)slots, (IgraNeighbor*)neighbors, Capacity(capacity), &total);
            needed = (int)total;
            return (Status)status;
        }

        /// <summary>The ids in each box, in ascending order. Writes as many results as fit.</summary>
        public Status InBoxes(TBox* boxes, int count, uint layers, Slots* slots,
            int* ids, int capacity, out int needed)
        {
            uint total = 0;
            int status = igra_kdtree_in_boxes(handle, (float*)boxes, (uint)count, layers,
                (IgraSlots*)slots, (uint*)ids, Capacity(capacity), &total);
            needed = (int)total;
            return (Status)status;
        }

        /// <summary>Chooses each seeker's target. <paramref name="scores"/> may be null.</summary>
        public Status Choose(Seeker* seekers, int count, float* scores, int scoreCount, Target* targets) =>
            (Status)igra_kdtree_choose(
                handle, (IgraSeeker*)seekers, (uint)count, scores, (uint)scoreCount, (IgraTarget*)targets);

        /// <summary>Chooses each seeker's target, among those that no collider on the blocking layers hides.</summary>
        public Status Choose(Seeker* seekers, int count, float* scores, int scoreCount, Target* targets,
            CollisionWorldView sight, uint blockingLayers) =>
            (Status)igra_kdtree_choose_in_sight(handle, sight.Handle, blockingLayers,
                (IgraSeeker*)seekers, (uint)count, scores, (uint)scoreCount, (IgraTarget*)targets);
    }
}
