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
    /// <summary>Tests between bodies, outside any world. A batch pairs the items at each index.</summary>
    public static unsafe class Bodies
    {
        /// <summary>Writes Found for each pair that overlaps or touches.</summary>
        public static void Overlap(ReadOnlySpan<Body> a, ReadOnlySpan<Body> b, Span<Outcome> outcomes)
        {
            Load();
            RequireLength(b.Length, a.Length, nameof(b));
            RequireRoom(outcomes.Length, a.Length, nameof(outcomes));
            fixed (Body* aStart = a.Pinnable())
            fixed (Body* bStart = b.Pinnable())
            fixed (Outcome* outcomesStart = outcomes)
                Check(Overlap(aStart, bStart, a.Length, outcomesStart));
        }

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status Overlap(Body* a, Body* b, int count, Outcome* outcomes) =>
            igra_bodies_overlap(a, b, count, outcomes);

        /// <summary>Whether two valid bodies overlap or touch.</summary>
        public static bool Overlap(Body a, Body b)
        {
            Load();
            Outcome outcome;
            Check(Overlap(&a, &b, 1, &outcome));
            a.CheckAlive(outcome);
            b.CheckAlive(outcome);
            return outcome == Outcome.Found;
        }

        /// <summary>Writes each pair's distance and closest points, or its depth and normal.</summary>
        public static void Contact(ReadOnlySpan<Body> a, ReadOnlySpan<Body> b, Span<Contact> contacts)
        {
            Load();
            RequireLength(b.Length, a.Length, nameof(b));
            RequireRoom(contacts.Length, a.Length, nameof(contacts));
            fixed (Body* aStart = a.Pinnable())
            fixed (Body* bStart = b.Pinnable())
            fixed (Contact* contactsStart = contacts)
                Check(Contact(aStart, bStart, a.Length, contactsStart));
        }

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status Contact(Body* a, Body* b, int count, Contact* contacts) =>
            igra_bodies_contact(a, b, count, contacts);

        /// <summary>The distance and closest points, or the depth and normal.</summary>
        public static Contact Contact(Body a, Body b)
        {
            Load();
            Contact result;
            Check(Contact(&a, &b, 1, &result));
            a.CheckAlive(result.Outcome);
            b.CheckAlive(result.Outcome);
            return result;
        }

        /// <summary>Writes the push that takes each first body clear of the whole of its second.</summary>
        public static void PushOut(ReadOnlySpan<Body> a, ReadOnlySpan<Body> b, Span<Hit> hits)
        {
            Load();
            RequireLength(b.Length, a.Length, nameof(b));
            RequireRoom(hits.Length, a.Length, nameof(hits));
            fixed (Body* aStart = a.Pinnable(), bStart = b.Pinnable())
            fixed (Hit* hitsStart = hits)
                Check(PushOut(aStart, bStart, a.Length, hitsStart));
        }

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status PushOut(Body* a, Body* b, int count, Hit* hits) => igra_bodies_push_out(a, b, count, hits);

        /// <summary>The push that takes a clear of the whole of b, as the hit's Normal times its Distance.</summary>
        public static Hit PushOut(Body a, Body b)
        {
            Load();
            Hit result;
            Check(PushOut(&a, &b, 1, &result));
            a.CheckAlive(result.Outcome);
            b.CheckAlive(result.Outcome);
            return result;
        }

        /// <summary>The push within the plane that takes a clear of the whole of b.</summary>
        public static Hit2D PushOut(Body2D a, Body2D b)
        {
            Load();
            Hit2D result;
            Check(igra_bodies_push_out_2d(&a, &b, 1, (Hit*)&result));
            a.CheckAlive(result.Outcome);
            b.CheckAlive(result.Outcome);
            return result;
        }

        /// <summary>
        /// Writes each pair's first impact while both move in a line. Leave bMovements empty for bodies at rest.
        /// </summary>
        public static void Sweep(ReadOnlySpan<Body> a, ReadOnlySpan<Vector3> aMovements, ReadOnlySpan<Body> b,
            ReadOnlySpan<Vector3> bMovements, Span<Hit> hits)
        {
            Load();
            RequireLength(aMovements.Length, a.Length, nameof(aMovements));
            RequireLength(b.Length, a.Length, nameof(b));
            if (!bMovements.IsEmpty) RequireLength(bMovements.Length, a.Length, nameof(bMovements));
            RequireRoom(hits.Length, a.Length, nameof(hits));
            fixed (Body* aStart = a.Pinnable())
            fixed (Vector3* aMovementsStart = aMovements.Pinnable())
            fixed (Body* bStart = b.Pinnable())
            fixed (Vector3* bMovementsStart = bMovements.Pinnable())
            fixed (Hit* hitsStart = hits)
                Check(Sweep(aStart, aMovementsStart, bStart, bMovementsStart, a.Length, hitsStart));
        }

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status Sweep(Body* a, Vector3* aMovements, Body* b, Vector3* bMovements, int count, Hit* hits) =>
            igra_bodies_sweep(a, aMovements, b, bMovements, count, hits);

        /// <summary>
        /// The first impact while both move. The hit's Distance is the time, from 0 to 1, and its point and normal are
        /// b's.
        /// </summary>
        public static Hit Sweep(Body a, Vector3 aMovement, Body b, Vector3 bMovement = default)
        {
            Load();
            Hit result;
            Check(Sweep(&a, &aMovement, &b, &bMovement, 1, &result));
            a.CheckAlive(result.Outcome);
            b.CheckAlive(result.Outcome);
            return result;
        }

        /// <summary>Casts each ray at its body.</summary>
        public static void Raycast(ReadOnlySpan<Body> bodies, ReadOnlySpan<RayQuery> rays, Span<Hit> hits,
            CastOptions options = default)
        {
            Load();
            RequireLength(rays.Length, bodies.Length, nameof(rays));
            RequireRoom(hits.Length, bodies.Length, nameof(hits));
            fixed (Body* bodiesStart = bodies.Pinnable())
            fixed (RayQuery* raysStart = rays.Pinnable())
            fixed (Hit* hitsStart = hits)
                Check(Raycast(bodiesStart, raysStart, bodies.Length, hitsStart, options));
        }

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status Raycast(Body* bodies, RayQuery* rays, int count, Hit* hits,
            CastOptions options = default) =>
            igra_bodies_raycast(bodies, rays, count, CastOptions.Sized(&options), hits);

        /// <summary>Casts a ray at one body.</summary>
        public static Hit Raycast(Body body, RayQuery ray, CastOptions options = default)
        {
            Load();
            Hit result;
            Check(Raycast(&body, &ray, 1, &result, options));
            body.CheckAlive(result.Outcome);
            return result;
        }

        /// <summary>Writes each body's closest point, as a hit.</summary>
        public static void ClosestPoints(ReadOnlySpan<Body> bodies, ReadOnlySpan<Vector3> points, Span<Hit> hits)
        {
            Load();
            RequireLength(points.Length, bodies.Length, nameof(points));
            RequireRoom(hits.Length, bodies.Length, nameof(hits));
            fixed (Body* bodiesStart = bodies.Pinnable())
            fixed (Vector3* pointsStart = points.Pinnable())
            fixed (Hit* hitsStart = hits)
                Check(ClosestPoints(bodiesStart, pointsStart, bodies.Length, hitsStart));
        }

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status ClosestPoints(Body* bodies, Vector3* points, int count, Hit* hits) =>
            igra_bodies_closest_points(bodies, points, count, hits);

        /// <summary>The body's closest point, as a hit. Inside a solid it is the point itself.</summary>
        public static Hit ClosestPoint(Body body, Vector3 point)
        {
            Load();
            Hit result;
            Check(ClosestPoints(&body, &point, 1, &result));
            body.CheckAlive(result.Outcome);
            return result;
        }

        /// <summary>Writes the distance and closest points of each pair of lines.</summary>
        public static void Closest(ReadOnlySpan<LineQuery> a, ReadOnlySpan<LineQuery> b, Span<Contact> contacts)
        {
            Load();
            RequireLength(b.Length, a.Length, nameof(b));
            RequireRoom(contacts.Length, a.Length, nameof(contacts));
            fixed (LineQuery* aStart = a.Pinnable())
            fixed (LineQuery* bStart = b.Pinnable())
            fixed (Contact* contactsStart = contacts)
                Check(Closest(aStart, bStart, a.Length, contactsStart));
        }

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status Closest(LineQuery* a, LineQuery* b, int count, Contact* contacts) =>
            igra_lines_closest(a, b, count, contacts);

        /// <summary>The distance and closest points of two points, segments, rays or lines.</summary>
        public static Contact Closest(LineQuery a, LineQuery b)
        {
            Load();
            Contact result;
            Check(Closest(&a, &b, 1, &result));
            return result;
        }
    }
}
