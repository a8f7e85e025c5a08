#nullable enable
using System;
using static Igra.Interop;
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>Bounding boxes and spheres: finding, merging and culling them.</summary>
    public static unsafe class Volumes
    {
        /// <summary>Writes a box round each body.</summary>
        public static void BoundsOf(ReadOnlySpan<Body> bodies, Span<Aabb> bounds)
        {
            Load();
            RequireRoom(bounds.Length, bodies.Length, nameof(bounds));
            fixed (Body* bodiesStart = bodies.Pinnable())
            fixed (Aabb* boundsStart = bounds)
                Check(BoundsOf(bodiesStart, bodies.Length, boundsStart));
        }

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status BoundsOf(Body* bodies, int count, Aabb* bounds) =>
            igra_bodies_bounds(bodies, count, bounds);

        /// <summary>The smallest box that holds all the boxes.</summary>
        public static Aabb BoundsOf(ReadOnlySpan<Aabb> boxes)
        {
            Load();
            Aabb merged;
            fixed (Aabb* from = boxes.Pinnable())
                Check(igra_aabb_bounds(from, boxes.Length, out merged));
            return merged;
        }

        /// <summary>Writes the smallest sphere that holds each pair.</summary>
        public static void Merge(ReadOnlySpan<SphereBounds> a, ReadOnlySpan<SphereBounds> b, Span<SphereBounds> merged)
        {
            Load();
            RequireLength(b.Length, a.Length, nameof(b));
            RequireRoom(merged.Length, a.Length, nameof(merged));
            fixed (SphereBounds* aStart = a.Pinnable())
            fixed (SphereBounds* bStart = b.Pinnable())
            fixed (SphereBounds* mergedStart = merged)
                Check(Merge(aStart, bStart, a.Length, mergedStart));
        }

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status Merge(SphereBounds* a, SphereBounds* b, int count, SphereBounds* merged) =>
            igra_spheres_merge(a, b, count, merged);

        /// <summary>The smallest sphere that holds both.</summary>
        public static SphereBounds Merge(SphereBounds a, SphereBounds b)
        {
            Load();
            SphereBounds result;
            Check(Merge(&a, &b, 1, &result));
            return result;
        }

        /// <summary>
        /// Writes the six planes of a view-projection matrix, facing in. Clip depth runs from 0 to 1 in .NET's
        /// projections, and from -1 to 1 in Unity's Camera.projectionMatrix.
        /// </summary>
        public static void FrustumPlanes(Matrix4x4 viewProjection, bool depthFromZero, Span<Plane> planes)
        {
            Load();
            RequireRoom(planes.Length, 6, nameof(planes));
            fixed (Plane* to = planes)
                Check(igra_frustum_planes(&viewProjection, depthFromZero ? 1 : 0, to));
        }

        /// <summary>
        /// Writes where each box lies against up to 32 planes. With a frustum's, those that are Behind are out of view.
        /// </summary>
        public static void Cull(ReadOnlySpan<Plane> planes, ReadOnlySpan<Aabb> boxes, Span<PlaneSide> sides)
        {
            Load();
            RequireRoom(sides.Length, boxes.Length, nameof(sides));
            fixed (Plane* walls = planes.Pinnable())
            fixed (Aabb* from = boxes.Pinnable())
            fixed (PlaneSide* to = sides) Check(Cull(walls, planes.Length, from, boxes.Length, to));
        }

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status Cull(Plane* planes, int planeCount, Aabb* boxes, int count, PlaneSide* sides) =>
            igra_cull_boxes(planes, planeCount, boxes, count, (byte*)sides);

        /// <summary>Where one box lies against a plane.</summary>
        public static PlaneSide Side(Plane plane, Aabb box)
        {
            Load();
            PlaneSide side;
            Check(Cull(&plane, 1, &box, 1, &side));
            return side;
        }

        /// <summary>
        /// Writes where each sphere lies against up to 32 planes. With a frustum's, those that are Behind are out of
        /// view.
        /// </summary>
        public static void Cull(ReadOnlySpan<Plane> planes, ReadOnlySpan<SphereBounds> spheres, Span<PlaneSide> sides)
        {
            Load();
            RequireRoom(sides.Length, spheres.Length, nameof(sides));
            fixed (Plane* walls = planes.Pinnable())
            fixed (SphereBounds* from = spheres.Pinnable())
            fixed (PlaneSide* to = sides) Check(Cull(walls, planes.Length, from, spheres.Length, to));
        }

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status Cull(Plane* planes, int planeCount, SphereBounds* spheres, int count, PlaneSide* sides) =>
            igra_cull_spheres(planes, planeCount, spheres, count, (byte*)sides);

        /// <summary>Where one sphere lies against a plane.</summary>
        public static PlaneSide Side(Plane plane, SphereBounds sphere)
        {
            Load();
            PlaneSide side;
            Check(Cull(&plane, 1, &sphere, 1, &side));
            return side;
        }
    }

    public partial struct SphereBounds
    {
        /// <summary>A sphere, or a point.</summary>
        public SphereBounds(Vector3 center, float radius = 0) => (Center, Radius) = (center, radius);
    }

    /// <summary>Where something lies against a set of planes.</summary>
    public enum PlaneSide : byte
    {
        /// <summary>Wholly behind one of the planes, so outside a frustum.</summary>
        Behind = IGRA_SIDE_BEHIND,
        /// <summary>It touches a plane, or has a NaN.</summary>
        Crossing = IGRA_SIDE_CROSSING,
        /// <summary>Wholly in front of every plane.</summary>
        InFront = IGRA_SIDE_IN_FRONT,
    }
}
