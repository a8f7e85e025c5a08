#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>
    /// A quadtree's or an octree's queries for Burst jobs: pointers in, a status out, and no exceptions.
    /// </summary>
    public readonly unsafe struct BoxTreeView<TVector, TBox, TPlane>
        where TVector : unmanaged where TBox : unmanaged where TPlane : unmanaged
    {
        private readonly IgraBoxTree handle;

        internal BoxTreeView(IgraBoxTree handle) => this.handle = handle;

        /// <summary>Writes k slots per query, nearest first. <paramref name="options"/> may be null.</summary>
        public Status Nearest(TVector* queries, int count, int k, NearestOptions* options, Neighbor* neighbors,
            int* found) =>
            igra_boxtree_nearest(handle, (float*)queries, sizeof(TVector), count, k, options, neighbors, found);

        /// <summary>The nearest item to one position.</summary>
        public Status Nearest(TVector position, out Neighbor neighbor)
        {
            Neighbor slot = new Neighbor { Id = IgraLibrary.NoId };
            int found;
            Status status = Nearest(&position, 1, 1, null, &slot, &found);
            neighbor = slot;
            return status;
        }

        /// <summary>The ids that touch each box, in ascending order. Writes as many results as fit.</summary>
        public Status InBoxes(TBox* boxes, int count, uint layers, Slots* slots,
            int* ids, int capacity, out int needed) =>
            igra_boxtree_in_boxes(handle, (float*)boxes, count, layers, slots, ids, capacity, out needed);

        /// <summary>The items that touch each sphere, nearest first. Writes as many results as fit.</summary>
        public Status InSpheres(TVector* centers, float* radii, int count, uint layers, Slots* slots,
            Neighbor* neighbors, int capacity, out int needed) =>
            igra_boxtree_in_spheres(handle, (float*)centers, radii, count, layers, slots, neighbors, capacity,
                out needed);

        /// <summary>The items along each ray, nearest first. Writes as many results as fit.</summary>
        public Status AlongRays(TreeRay<TVector>* rays, int count, float maxDistance, uint layers, Slots* slots,
            BoxHit* hits, int capacity, out int needed) =>
            igra_boxtree_along_rays(handle, (float*)rays, count, maxDistance, layers, slots, hits, capacity,
                out needed);

        /// <summary>
        /// The ids that reach the inner side of every plane of each frustum. Writes as many results as fit.
        /// </summary>
        public Status InFrusta(TPlane* planes, int planeCount, int count, uint layers, Slots* slots,
            int* ids, int capacity, out int needed) =>
            igra_boxtree_in_frusta(handle, (float*)planes, planeCount, count, layers, slots, ids, capacity, out needed);
    }
}
