#nullable enable
using System;
using System.Collections.Generic;
using Igra.Native;
using static Igra.Interop;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>
    /// The cheapest paths between all nodes of a graph as it was. It never changes.
    /// </summary>
    public sealed unsafe class AllPairs : NativeObject<AllPairsView>
    {
        /// <summary>The most nodes. The time is that of a search from each, and at most cubic.</summary>
        public const int MaxNodes = IGRA_MAX_ALL_PAIRS_NODES;

        /// <summary>Computes the table. Weights may be negative, but a negative cycle throws.</summary>
        public AllPairs(PathGraph graph)
        {
            NodeCount = (graph ?? throw new ArgumentNullException(nameof(graph))).NodeCount;
            Check(igra_all_pairs_create(graph.Handle, out IgraAllPairs handle));
            Bits = handle.bits;
            GC.KeepAlive(graph);
        }

        /// <summary>The number of nodes.</summary>
        public int NodeCount { get; }

        internal new AllPairsView View => new AllPairsView(new IgraAllPairs { bits = Bits });

        private protected override AllPairsView LendView() => View;

        /// <summary>Writes the cost from a to b at a * NodeCount + b, infinite where there is no path.</summary>
        public void GetCosts(Span<float> costs)
        {
            fixed (float* to = costs) Check(View.Costs(to, costs.Length, out _));
        }

        /// <summary>Reads off one path, and replaces the list's contents with it.</summary>
        public PathResult FindPath(int start, int goal, List<int> nodes)
        {
            var request = new GraphRequest(start, goal);
            PathResult path;
            int needed;
            do needed = FindPaths(new ReadOnlySpan<GraphRequest>(&request, 1), new Span<PathResult>(&path, 1),
                SpareBuffer<int>.Items);
            while (!SpareBuffer<int>.Deliver(needed, nodes));
            return path;
        }

        /// <summary>
        /// Reads off each path, and returns how many nodes they have together. Those that fit are written.
        /// </summary>
        public int FindPaths(ReadOnlySpan<GraphRequest> requests, Span<PathResult> paths, Span<int> nodes)
        {
            RequireRoom(paths.Length, requests.Length, nameof(paths));
            fixed (GraphRequest* from = requests.Pinnable())
            fixed (PathResult* results = paths)
            fixed (int* to = nodes)
            {
                Fits(View.FindPaths(from, requests.Length, results, to, nodes.Length, out int needed));
                return needed;
            }
        }

        private protected override void Destroy(ulong handle) =>
            igra_all_pairs_destroy(new IgraAllPairs { bits = handle });
    }

    /// <summary>An <see cref="AllPairs"/> table for Burst jobs: pointers in, a status out, and no exceptions.</summary>
    public readonly unsafe struct AllPairsView
    {
        private readonly IgraAllPairs handle;

        internal AllPairsView(IgraAllPairs handle) => this.handle = handle;

        /// <inheritdoc cref="AllPairs.GetCosts"/>
        public Status Costs(float* costs, int capacity, out int needed) =>
            igra_all_pairs_costs(handle, costs, capacity, out needed);

        /// <summary>Reads off each path. The paths are complete even if the nodes do not fit.</summary>
        public Status FindPaths(GraphRequest* requests, int count, PathResult* paths, int* nodes, int capacity,
            out int needed) =>
            igra_all_pairs_paths(handle, requests, count, paths, nodes, capacity, out needed);
    }
}
