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
        public Hit Raycast(Vector3 origin, Vector3 direction, float maxDistance = float.PositiveInfinity,
            uint layers = IgraLibrary.AllLayers, int ignore = IgraLibrary.NoId, CastOptions options = default)
        {
            var ray = new RayQuery(origin, direction, maxDistance, layers);
            Hit hit;
            Check(View.Raycast(&ray, &ignore, 1, &hit, options));
            return hit;
        }

        /// <summary>
        /// Writes a hit for each ray. <paramref name="ignored"/> has a collider for each to pass through, or is empty.
        /// </summary>
        public void Raycast(ReadOnlySpan<RayQuery> rays, Span<Hit> hits, CastOptions options = default,
            ReadOnlySpan<int> ignored = default) => RaycastEach(rays, hits, options, ignored);

        /// <summary>Fills the list with the first hit on every collider along a ray, nearest first.</summary>
        public void RaycastAll(RayQuery ray, List<Hit> hits, int ignore = IgraLibrary.NoId,
            CastOptions options = default) =>
            RaycastAll(new Span<RayQuery>(&ray, 1), stackalloc Slots[1], hits, options, new Span<int>(&ignore,
                1));

        /// <summary>Fills the list with every hit of each ray, and says where each ray's are.</summary>
        public void RaycastAll(ReadOnlySpan<RayQuery> rays, Span<Slots> slots, List<Hit> hits,
            CastOptions options = default, ReadOnlySpan<int> ignored = default) =>
            RaycastAllEach(rays, slots, hits, options, ignored);

        /// <summary>
        /// Moves a body in a line until it touches a collider. If it starts touching one, the normal is the way out.
        /// </summary>
        public Hit Cast(Body body, Vector3 direction, float maxDistance = float.PositiveInfinity,
            uint layers = IgraLibrary.AllLayers, int ignore = IgraLibrary.NoId, CastOptions options = default)
        {
            var query = new ShapeQuery(body, direction, maxDistance, layers, ignore);
            Hit hit;
            Check(View.Cast(&query, 1, &hit, options));
            body.CheckAlive(hit.Outcome);
            return hit;
        }

        /// <summary>Writes the first hit of each swept body.</summary>
        public void Cast(ReadOnlySpan<ShapeQuery> queries, Span<Hit> hits, CastOptions options = default) =>
            HitEach(Call.Cast, queries, hits, options);

        /// <summary>Fills the list with the first hit on every collider along a body's way, nearest first.</summary>
        public void CastAll(ShapeQuery query, List<Hit> hits, CastOptions options = default) =>
            query.Body.CheckAlive(ListOne(Call.CastAll, query, hits, options));

        /// <summary>Fills the list with every hit of each swept body, and says where each body's are.</summary>
        public void CastAll(ReadOnlySpan<ShapeQuery> queries, Span<Slots> slots, List<Hit> hits,
            CastOptions options = default) => ListEach(Call.CastAll, queries, slots, hits, options);

        /// <summary>
        /// The collider that is nearest a body, with its closest point. Those that overlap it are at distance 0.
        /// </summary>
        public Hit Nearest(Body body, float maxDistance = float.PositiveInfinity, uint layers = IgraLibrary.AllLayers,
            int ignore = IgraLibrary.NoId, CastOptions options = default)
        {
            var query = new ShapeQuery(body, default, maxDistance, layers, ignore);
            Hit hit;
            Check(View.Nearest(&query, 1, &hit, options));
            body.CheckAlive(hit.Outcome);
            return hit;
        }

        /// <summary>Writes the collider that is nearest each body.</summary>
        public void Nearest(ReadOnlySpan<ShapeQuery> queries, Span<Hit> hits, CastOptions options = default) =>
            HitEach(Call.Nearest, queries, hits, options);

        /// <summary>Whether a body overlaps or touches any collider.</summary>
        public bool Overlaps(Body body, uint layers = IgraLibrary.AllLayers, int ignore = IgraLibrary.NoId,
            CastOptions options = default)
        {
            var query = new ShapeQuery(body, default, 0, layers, ignore);
            Slots slots;
            options.AnyHit = true;
            Check(View.Overlap(&query, 1, &slots, null, 0, out _, options));
            body.CheckAlive(slots.Outcome);
            return slots.Outcome == Outcome.Found;
        }

        /// <summary>Fills the list with the colliders that a body overlaps or touches, by rising id.</summary>
        public void Overlap(Body body, List<int> ids, uint layers = IgraLibrary.AllLayers,
            int ignore = IgraLibrary.NoId, CastOptions options = default)
        {
            var query = new ShapeQuery(body, default, 0, layers, ignore);
            Slots slots;
            Overlap(new Span<ShapeQuery>(&query, 1), new Span<Slots>(&slots, 1), ids, options);
            body.CheckAlive(slots.Outcome);
        }

        /// <summary>Fills the list with the colliders that each body touches, and says where each body's are.</summary>
        public void Overlap(ReadOnlySpan<ShapeQuery> queries, Span<Slots> slots, List<int> ids,
            CastOptions options = default) => OverlapEach(queries, slots, ids, options);

        /// <summary>
        /// Fills the list with each triangle, part and plain collider that a body touches. A hit's Distance is the
        /// depth as a negative number, and its Normal is the way out of that piece.
        /// </summary>
        public void OverlapParts(Body body, List<Hit> hits, uint layers = IgraLibrary.AllLayers,
            int ignore = IgraLibrary.NoId, CastOptions options = default)
        {
            var query = new ShapeQuery(body, default, 0, layers, ignore);
            body.CheckAlive(ListOne(Call.OverlapParts, query, hits, options));
        }

        /// <summary>Fills the list with the pieces that each body touches, and says where each body's are.</summary>
        public void OverlapParts(ReadOnlySpan<ShapeQuery> queries, Span<Slots> slots, List<Hit> hits,
            CastOptions options = default) => ListEach(Call.OverlapParts, queries, slots, hits, options);

        /// <summary>
        /// The push that takes a body clear of all colliders, as the hit's Normal times its Distance. It is a miss if
        /// the body touches nothing.
        /// </summary>
        public Hit PushOut(Body body, uint layers = IgraLibrary.AllLayers, int ignore = IgraLibrary.NoId,
            CastOptions options = default)
        {
            var query = new ShapeQuery(body, default, 0, layers, ignore);
            Hit hit;
            Check(View.PushOut(&query, 1, &hit, options));
            body.CheckAlive(hit.Outcome);
            return hit;
        }

        /// <summary>Writes the push that takes each body clear of all colliders.</summary>
        public void PushOut(ReadOnlySpan<ShapeQuery> queries, Span<Hit> hits, CastOptions options = default) =>
            HitEach(Call.PushOut, queries, hits, options);

        /// <summary>The first hit of a body as it moves and turns. Its Distance is the time, from 0 to 1.</summary>
        public Hit Sweep(SweepQuery query, CastOptions options = default)
        {
            Hit hit;
            Check(View.Sweep(&query, 1, &hit, options));
            query.Body.CheckAlive(hit.Outcome);
            return hit;
        }

        /// <summary>Writes the first hit of each body as it moves and turns.</summary>
        public void Sweep(ReadOnlySpan<SweepQuery> queries, Span<Hit> hits, CastOptions options = default) =>
            HitEach(Call.Sweep, queries, hits, options);

        /// <summary>Fills the list with the first hit on every collider along a sweep, earliest first.</summary>
        public void SweepAll(SweepQuery query, List<Hit> hits, CastOptions options = default) =>
            query.Body.CheckAlive(ListOne(Call.SweepAll, query, hits, options));

        /// <summary>Fills the list with every hit of each sweep, and says where each one's are.</summary>
        public void SweepAll(ReadOnlySpan<SweepQuery> queries, Span<Slots> slots, List<Hit> hits,
            CastOptions options = default) => ListEach(Call.SweepAll, queries, slots, hits, options);
    }
}
