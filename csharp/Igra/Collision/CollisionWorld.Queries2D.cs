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
            HitEach(Call.Cast2D, queries, hits, options);

        /// <summary>Fills the list with the first hit on every collider along a body's way, nearest first.</summary>
        public void CastAll(ShapeQuery2D query, List<Hit2D> hits, CastOptions options = default) =>
            query.Body.CheckAlive(ListOne(Call.CastAll2D, query, hits, options));

        /// <summary>Fills the list with every hit of each swept body, and says where each body's are.</summary>
        public void CastAll(ReadOnlySpan<ShapeQuery2D> queries, Span<Slots> slots, List<Hit2D> hits,
            CastOptions options = default) => ListEach(Call.CastAll2D, queries, slots, hits, options);

        /// <summary>The collider that is nearest a 2D body, with its closest point.</summary>
        public Hit2D Nearest(Body2D body, float maxDistance = float.PositiveInfinity,
            uint layers = IgraLibrary.AllLayers, int ignore = IgraLibrary.NoId, CastOptions options = default) =>
            (Hit2D)Nearest((Body)body, maxDistance, layers, ignore, options);

        /// <summary>Writes the collider that is nearest each body.</summary>
        public void Nearest(ReadOnlySpan<ShapeQuery2D> queries, Span<Hit2D> hits, CastOptions options = default) =>
            HitEach(Call.Nearest2D, queries, hits, options);

        /// <summary>Fills the list with the colliders that each body touches, and says where each body's are.</summary>
        public void Overlap(ReadOnlySpan<ShapeQuery2D> queries, Span<Slots> slots, List<int> ids,
            CastOptions options = default) => OverlapEach(queries, slots, ids, options);

        /// <summary>
        /// Fills the list with each triangle, part and plain collider that a body touches. A hit's Distance is the
        /// depth as a negative number, and its Normal is the way out of that piece.
        /// </summary>
        public void OverlapParts(Body2D body, List<Hit2D> hits, uint layers = IgraLibrary.AllLayers,
            int ignore = IgraLibrary.NoId, CastOptions options = default)
        {
            var query = new ShapeQuery2D(body, default, 0, layers, ignore);
            body.CheckAlive(ListOne(Call.OverlapParts2D, query, hits, options));
        }

        /// <summary>Fills the list with the pieces that each body touches, and says where each body's are.</summary>
        public void OverlapParts(ReadOnlySpan<ShapeQuery2D> queries, Span<Slots> slots, List<Hit2D> hits,
            CastOptions options = default) => ListEach(Call.OverlapParts2D, queries, slots, hits, options);

        /// <summary>
        /// The push that takes a body clear of all colliders, as the hit's Normal times its Distance. It is a miss if
        /// the body touches nothing.
        /// </summary>
        public Hit2D PushOut(Body2D body, uint layers = IgraLibrary.AllLayers, int ignore = IgraLibrary.NoId,
            CastOptions options = default)
        {
            var query = new ShapeQuery2D(body, default, 0, layers, ignore);
            Hit2D hit;
            Check(View.PushOut(&query, 1, &hit, options));
            body.CheckAlive(hit.Outcome);
            return hit;
        }

        /// <summary>Writes the push that takes each body clear of all colliders.</summary>
        public void PushOut(ReadOnlySpan<ShapeQuery2D> queries, Span<Hit2D> hits, CastOptions options = default) =>
            HitEach(Call.PushOut2D, queries, hits, options);

        /// <summary>The first hit of a body as it moves and turns. Its Distance is the time, from 0 to 1.</summary>
        public Hit2D Sweep(SweepQuery2D query, CastOptions options = default)
        {
            Hit2D hit;
            Check(View.Sweep(&query, 1, &hit, options));
            query.Body.CheckAlive(hit.Outcome);
            return hit;
        }

        /// <summary>Writes the first hit of each body as it moves and turns.</summary>
        public void Sweep(ReadOnlySpan<SweepQuery2D> queries, Span<Hit2D> hits, CastOptions options = default) =>
            HitEach(Call.Sweep2D, queries, hits, options);

        /// <summary>Fills the list with the first hit on every collider along a sweep, earliest first.</summary>
        public void SweepAll(SweepQuery2D query, List<Hit2D> hits, CastOptions options = default) =>
            query.Body.CheckAlive(ListOne(Call.SweepAll2D, query, hits, options));

        /// <summary>Fills the list with every hit of each sweep, and says where each one's are.</summary>
        public void SweepAll(ReadOnlySpan<SweepQuery2D> queries, Span<Slots> slots, List<Hit2D> hits,
            CastOptions options = default) => ListEach(Call.SweepAll2D, queries, slots, hits, options);
    }
}
