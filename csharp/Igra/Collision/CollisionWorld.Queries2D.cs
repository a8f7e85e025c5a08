#nullable enable
using System;
using System.Collections.Generic;
using static Igra.Interop;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public sealed unsafe partial class CollisionWorld
    {
        /// <summary>Casts one ray.</summary>
        public Hit2D Raycast(Vector2 origin, Vector2 direction, float maxDistance = float.PositiveInfinity,
            uint layers = IgraLibrary.AllLayers, int ignore = IgraLibrary.NoId, CastOptions options = default)
        {
            var ray = new RayQuery2D(origin, direction, maxDistance, layers);
            Hit2D hit;
            Check(View.Raycast(&ray, &ignore, 1, &hit, options));
            return hit;
        }

        /// <summary>
        /// Writes a hit for each ray. <paramref name="ignored"/> has a collider for each to pass through, or is empty.
        /// </summary>
        public void Raycast(ReadOnlySpan<RayQuery2D> rays, Span<Hit2D> hits, CastOptions options = default,
            ReadOnlySpan<int> ignored = default) => RaycastEach(rays, hits.As<Hit2D, Hit>(), options, ignored);

        /// <summary>Fills the list with the first hit on every collider along a 2D ray, nearest first.</summary>
        public void RaycastAll(RayQuery2D ray, List<Hit2D> hits, int ignore = IgraLibrary.NoId,
            CastOptions options = default) =>
            RaycastAll(new Span<RayQuery2D>(&ray, 1), stackalloc Slots[1], hits, options, new Span<int>(&ignore, 1));

        /// <summary>Fills the list with every hit of each ray, and says where each ray's are.</summary>
        public void RaycastAll(ReadOnlySpan<RayQuery2D> rays, Span<Slots> slots, List<Hit2D> hits,
            CastOptions options = default, ReadOnlySpan<int> ignored = default) =>
            RaycastAllEach(rays, slots, hits, options, ignored);

        /// <summary>Moves a 2D body in a line until it touches a collider.</summary>
        public Hit2D Cast(Body2D body, Vector2 direction, float maxDistance = float.PositiveInfinity,
            uint layers = IgraLibrary.AllLayers, int ignore = IgraLibrary.NoId, CastOptions options = default) =>
            (Hit2D)Cast((Body)body, Vectors.Lift(direction), maxDistance, layers, ignore, options);

        /// <summary>Writes the first hit of each swept body.</summary>
        public void Cast(ReadOnlySpan<ShapeQuery2D> queries, Span<Hit2D> hits, CastOptions options = default) =>
            CastEach(queries, hits.As<Hit2D, Hit>(), options);

        /// <summary>Fills the list with the first hit on every collider along a body's way, nearest first.</summary>
        public void CastAll(ShapeQuery2D query, List<Hit2D> hits, CastOptions options = default)
        {
            Slots slots;
            CastAll(new Span<ShapeQuery2D>(&query, 1), new Span<Slots>(&slots, 1), hits, options);
            query.Body.CheckAlive(slots.Outcome);
        }

        /// <summary>Fills the list with every hit of each swept body, and says where each body's are.</summary>
        public void CastAll(ReadOnlySpan<ShapeQuery2D> queries, Span<Slots> slots, List<Hit2D> hits,
            CastOptions options = default) => CastAllEach(queries, slots, hits, options);

        /// <summary>The collider that is nearest a 2D body, with its closest point.</summary>
        public Hit2D Nearest(Body2D body, float maxDistance = float.PositiveInfinity,
            uint layers = IgraLibrary.AllLayers, int ignore = IgraLibrary.NoId, CastOptions options = default) =>
            (Hit2D)Nearest((Body)body, maxDistance, layers, ignore, options);

        /// <summary>Writes the collider that is nearest each body.</summary>
        public void Nearest(ReadOnlySpan<ShapeQuery2D> queries, Span<Hit2D> hits, CastOptions options = default) =>
            NearestEach(queries, hits.As<Hit2D, Hit>(), options);

        /// <summary>Fills the list with the colliders that each body touches, and says where each body's are.</summary>
        public void Overlap(ReadOnlySpan<ShapeQuery2D> queries, Span<Slots> slots, List<int> ids,
            CastOptions options = default) => OverlapEach(queries, slots, ids, options);
    }
}
