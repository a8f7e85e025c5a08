#nullable enable
using System;
using System.Collections.Generic;
using static Igra.Interop;

namespace Igra
{
    public sealed unsafe partial class PathGraph
    {
        /// <summary>
        /// Finds the cheapest path, and replaces the list's contents with it. With the outcome NegativeCycle, the nodes
        /// and the cost are those of the cycle, which ends where it starts.
        /// </summary>
        public PathResult FindPath(int start, int goal, List<int> nodes, GraphSearchOptions? options = null)
        {
            var request = new GraphRequest(start, goal);
            PathResult path;
            FindPaths(new ReadOnlySpan<GraphRequest>(&request, 1), new Span<PathResult>(&path, 1), nodes, options);
            return path;
        }

        /// <summary>
        /// Finds the cheapest path for each request, and returns how many nodes they have together. The paths are
        /// always complete, and the nodes of those that fit are written.
        /// </summary>
        public int FindPaths(ReadOnlySpan<GraphRequest> requests, Span<PathResult> paths, Span<int> nodes,
            GraphSearchOptions? options = null)
        {
            RequireRoom(paths.Length, requests.Length, nameof(paths));
            GraphSearchOptions copy;
            fixed (GraphRequest* from = requests.Pinnable())
            fixed (PathResult* results = paths)
            fixed (int* to = nodes)
            {
                Fits(View.FindPaths(from, requests.Length, GraphSearchOptions.Address(options, &copy), results, to,
                    nodes.Length, out int needed));
                return needed;
            }
        }

        /// <summary>
        /// Finds the cheapest path for each request, and replaces the list's contents with their nodes.
        /// </summary>
        public void FindPaths(ReadOnlySpan<GraphRequest> requests, Span<PathResult> paths, List<int> nodes,
            GraphSearchOptions? options = null)
        {
            while (!SpareBuffer<int>.Deliver(FindPaths(requests, paths, SpareBuffer<int>.Items, options), nodes)) { }
        }

        /// <summary>Like the overload for many sources, from one.</summary>
        public Outcome CostsFrom(int source, Span<float> costs, Span<int> previous = default,
            GraphSearchOptions? options = null) =>
                CostsFrom(new ReadOnlySpan<int>(&source, 1), costs, previous, options);

        /// <summary>
        /// Writes every node's cost from the nearest source, infinite if there is no path, and if there is a span for
        /// it the node before, or NoId. Returns Found, or NegativeCycle with nothing written.
        /// </summary>
        public Outcome CostsFrom(ReadOnlySpan<int> sources, Span<float> costs, Span<int> previous = default,
            GraphSearchOptions? options = null)
        {
            int nodes = NodeCount;
            RequireRoom(costs.Length, nodes, nameof(costs));
            if (!previous.IsEmpty) RequireRoom(previous.Length, nodes, nameof(previous));
            GraphSearchOptions copy;
            fixed (int* from = sources.Pinnable(), before = previous)
            fixed (float* to = costs)
            {
                Check(View.CostsFrom(from, sources.Length, GraphSearchOptions.Address(options, &copy), to, before,
                    nodes,
                    out Outcome outcome));
                return outcome;
            }
        }

        /// <summary>
        /// Looks for a negative cycle anywhere, and replaces the list's contents with it; it ends where it starts.
        /// The outcome is NegativeCycle or None.
        /// </summary>
        public PathResult FindNegativeCycle(List<int> nodes)
        {
            PathResult cycle;
            do
            {
                int[] spare = SpareBuffer<int>.Items;
                fixed (int* to = spare) Fits(View.FindNegativeCycle(to, spare.Length, out cycle));
            }
            while (!SpareBuffer<int>.Deliver(cycle.Count, nodes));
            return cycle;
        }
    }
}
