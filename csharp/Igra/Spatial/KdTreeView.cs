#nullable enable
using Igra.Native;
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
            igra_kdtree_nearest(handle, (float*)queries, sizeof(TVector), count, k, options, neighbors, found);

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
            igra_kdtree_nearest_to(handle, seekers, count, k, neighbors, found);

        /// <summary>Everything that each seeker sees, nearest first. Writes as many results as fit.</summary>
        public Status Within(Seeker* seekers, int count, Slots* slots,
            Neighbor* neighbors, int capacity, out int needed) =>
            igra_kdtree_within(handle, seekers, count, slots, neighbors, capacity, out needed);

        /// <summary>The ids in each box, in ascending order. Writes as many results as fit.</summary>
        public Status InBoxes(TBox* boxes, int count, uint layers, Slots* slots,
            int* ids, int capacity, out int needed) =>
            igra_kdtree_in_boxes(handle, (float*)boxes, count, layers, slots, ids, capacity, out needed);

        /// <summary>Chooses each seeker's target. <paramref name="scores"/> may be null.</summary>
        public Status Choose(Seeker* seekers, int count, float* scores, int scoreCount, Target* targets) =>
            igra_kdtree_choose(handle, seekers, count, scores, scoreCount, targets);

        /// <summary>Chooses each seeker's target, among those that no collider on the blocking layers hides.</summary>
        public Status Choose(Seeker* seekers, int count, float* scores, int scoreCount, Target* targets,
            CollisionWorldView sight, uint blockingLayers) =>
            igra_kdtree_choose_in_sight(handle, sight.Handle, blockingLayers, seekers, count, scores, scoreCount,
                targets);
    }
}
