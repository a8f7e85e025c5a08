#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>
    /// A <see cref="PathGraph"/>'s queries for Burst jobs: pointers in, a status out, and no exceptions.
    /// Null options mean the defaults.
    /// </summary>
    public readonly unsafe partial struct PathGraphView
    {
        private readonly IgraGraph handle;

        internal PathGraphView(IgraGraph handle) => this.handle = handle;

        /// <summary>
        /// Finds the cheapest path for each request. The paths are complete even if the nodes do not fit.
        /// </summary>
        public Status FindPaths(GraphRequest* requests, int count, GraphSearchOptions* options, PathResult* paths,
            int* nodes, int capacity, out int needed) =>
            igra_graph_find_paths(handle, requests, count, options, paths, nodes, capacity, out needed);

        /// <summary>
        /// Writes every node's cost from the nearest source, and the node before it unless that is null.
        /// </summary>
        public Status CostsFrom(int* sources, int count, GraphSearchOptions* options, float* costs, int* previous,
            int capacity, out Outcome outcome) =>
            igra_graph_costs_from(handle, sources, count, options, out outcome, costs, previous, capacity, out _);

        /// <summary>Looks for a negative cycle anywhere. Its Count is right even if its nodes do not fit.</summary>
        public Status FindNegativeCycle(int* nodes, int capacity, out PathResult cycle) =>
            igra_graph_find_negative_cycle(handle, out cycle, nodes, capacity, out _);
    }
}
