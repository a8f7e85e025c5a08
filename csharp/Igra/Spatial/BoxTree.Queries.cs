#nullable enable
using System;
using System.Collections.Generic;
using static Igra.Interop;
using static Igra.Native.NativeMethods;

namespace Igra
{
    public abstract unsafe partial class BoxTree<TVector, TBox, TPlane>
    {
        /// <summary>
        /// The items that touch each sphere, nearest first. Replaces the list; each query's slots say which part is its
        /// own.
        /// </summary>
        public void InSpheres(ReadOnlySpan<TVector> centers, ReadOnlySpan<float> radii,
            Span<Slots> slots, List<Neighbor> neighbors, uint layers = IgraLibrary.AllLayers)
        {
            RequireLength(radii.Length, centers.Length, nameof(radii));
            RequireRoom(slots.Length, centers.Length, nameof(slots));
            fixed (TVector* c = centers.Pinnable())
            fixed (float* r = radii.Pinnable())
            fixed (Slots* s = slots)
            {
                for (var list = new ListFill<Neighbor>(neighbors); list.Continues; list.Finish(Fits(list.Status)))
                {
                    fixed (Neighbor* to = list.Room)
                        list.Status = Calls.InSpheres(c, r, centers.Length, layers, s, to, list.Room.Length,
                            out list.Needed);
                }
            }
        }

        /// <summary>Replaces the list with the items that touch one sphere, nearest first.</summary>
        public void InSphere(TVector center, float radius, List<Neighbor> neighbors,
            uint layers = IgraLibrary.AllLayers) =>
            InSpheres(stackalloc[] { center }, stackalloc[] { radius }, stackalloc Slots[1], neighbors, layers);

        /// <summary>
        /// The items along each ray, nearest first. Replaces the list; each query's slots say which part is its own.
        /// </summary>
        public void AlongRays(ReadOnlySpan<TreeRay<TVector>> rays, float maxDistance,
            Span<Slots> slots, List<BoxHit> hits, uint layers = IgraLibrary.AllLayers)
        {
            RequireRoom(slots.Length, rays.Length, nameof(slots));
            fixed (TreeRay<TVector>* r = rays.Pinnable())
            fixed (Slots* s = slots)
            {
                for (var list = new ListFill<BoxHit>(hits); list.Continues; list.Finish(Fits(list.Status)))
                {
                    fixed (BoxHit* to = list.Room)
                        list.Status = Calls.AlongRays(r, rays.Length, maxDistance, layers, s, to, list.Room.Length,
                            out list.Needed);
                }
            }
        }

        /// <summary>Replaces the list with the items along one ray, nearest first.</summary>
        public void AlongRay(TVector origin, TVector direction, float maxDistance, List<BoxHit> hits,
            uint layers = IgraLibrary.AllLayers) =>
            AlongRays(stackalloc[] { new TreeRay<TVector>(origin, direction) }, maxDistance, stackalloc Slots[1], hits,
                layers);

        /// <summary>
        /// The ids that reach the inner side of every plane of a frustum, for one frustum per slot, each with equally
        /// many planes. Replaces the list; each query's slots say which part is its own.
        /// </summary>
        public void InFrusta(ReadOnlySpan<TPlane> planes,
            Span<Slots> slots, List<int> ids, uint layers = IgraLibrary.AllLayers)
        {
            int each = planes.Length / Math.Max(slots.Length, 1);
            RequireLength(planes.Length, (long)each * slots.Length, nameof(planes));
            fixed (TPlane* p = planes.Pinnable())
            fixed (Slots* s = slots)
            {
                for (var list = new ListFill<int>(ids); list.Continues; list.Finish(Fits(list.Status)))
                {
                    fixed (int* to = list.Room)
                        list.Status = Calls.InFrusta(p, each, slots.Length, layers, s, to, list.Room.Length,
                            out list.Needed);
                }
            }
        }

        /// <summary>
        /// Replaces the list with the ids that reach the inner side of every plane, in ascending order.
        /// </summary>
        public void InFrustum(ReadOnlySpan<TPlane> planes, List<int> ids, uint layers = IgraLibrary.AllLayers) =>
            InFrusta(planes, stackalloc Slots[1], ids, layers);

        /// <summary>Replaces the list with the tree's cells, parents first, for drawing.</summary>
        public void GetCells(List<TreeCell> cells)
        {
            for (var list = new ListFill<TreeCell>(cells); list.Continues; list.Finish(Fits(list.Status)))
            {
                fixed (TreeCell* to = list.Room)
                    list.Status = igra_boxtree_cells(Handle, to, list.Room.Length, out list.Needed);
            }
        }
    }
}
