#nullable enable
using System;
using System.Collections.Generic;
using Igra.Native;
using static Igra.Interop;
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public partial struct RouteRequest
    {
        /// <summary>The request from one position to another.</summary>
        public RouteRequest(Vector3 start, Vector3 goal) => (Start, Goal) = (start, goal);
    }

    public sealed unsafe partial class PathGraph
    {
        /// <summary>
        /// Links every two waypoints that the unit can walk straight between, by an edge that weighs their distance.
        /// Each is first set on the ground below it; one where the unit cannot stand gets no edges.
        /// </summary>
        public static PathGraph FromWaypoints(CollisionWorld world, ReadOnlySpan<Vector3> waypoints,
            WalkOptions? walk = null, float maxLength = float.PositiveInfinity)
        {
            if (world == null) throw new ArgumentNullException(nameof(world));
            var graph = new PathGraph();
            WalkOptions unit = walk ?? WalkOptions.Default;
            IgraGraph handle;
            fixed (Vector3* from = waypoints.Pinnable())
                graph.Check(igra_graph_create_from_waypoints(world.Handle, from, sizeof(Vector3), waypoints.Length,
                    maxLength, &unit, out handle));
            GC.KeepAlive(world);
            graph.Bits = handle.bits;
            return graph;
        }

        /// <summary>Finds the cheapest route between two positions, and replaces the list's contents with it.</summary>
        public PathResult FindRoute(CollisionWorld world, Vector3 start, Vector3 goal, List<Vector3> points,
            WalkOptions? walk = null)
        {
            var request = new RouteRequest(start, goal);
            PathResult path;
            int needed;
            do
            {
                needed = FindRoutes(world, new ReadOnlySpan<RouteRequest>(&request, 1), new Span<PathResult>(&path, 1),
                    SpareBuffer<Vector3>.Items, walk);
            }
            while (!SpareBuffer<Vector3>.Deliver(needed, points));
            return path;
        }

        /// <summary>
        /// Finds each route: straight if the unit can, and otherwise by waypoints that it can walk to. Returns how many
        /// points they have together, ends included. The points of those that fit are written.
        /// </summary>
        public int FindRoutes(CollisionWorld world, ReadOnlySpan<RouteRequest> requests, Span<PathResult> paths,
            Span<Vector3> points, WalkOptions? walk = null)
        {
            if (world == null) throw new ArgumentNullException(nameof(world));
            RequireRoom(paths.Length, requests.Length, nameof(paths));
            WalkOptions unit = walk ?? WalkOptions.Default;
            fixed (RouteRequest* from = requests.Pinnable())
            fixed (PathResult* results = paths)
            fixed (Vector3* to = points)
            {
                Fits(View.FindRoutes(world.View, from, requests.Length, &unit, results, to, points.Length,
                    out int needed));
                GC.KeepAlive(world);
                return needed;
            }
        }
    }

    public readonly unsafe partial struct PathGraphView
    {
        /// <summary>Finds each route through a world. The paths are complete even if the points do not fit.</summary>
        public Status FindRoutes(CollisionWorldView world, RouteRequest* requests, int count, WalkOptions* walk,
            PathResult* paths, Vector3* points, int capacity, out int needed) =>
            igra_graph_find_routes(handle, world.Handle, requests, count, walk, paths, points, capacity, out needed);
    }
}
