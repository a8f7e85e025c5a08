#nullable enable
using Igra.Native;
using static Igra.Interop;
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
            int* nodes, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_graph_find_paths(handle, (IgraGraphRequest*)requests, (uint)count,
                (IgraGraphSearchOptions*)options, (IgraPath*)paths, (uint*)nodes, Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>
        /// Writes every node's cost from the nearest source, and the node before it unless that is null.
        /// </summary>
        public Status CostsFrom(int* sources, int count, GraphSearchOptions* options, float* costs, int* previous,
            int capacity, out Outcome outcome)
        {
            uint needed;
            int result = IGRA_NONE;
            int status = igra_graph_costs_from(handle, (uint*)sources, (uint)count, (IgraGraphSearchOptions*)options,
                &result, costs, (uint*)previous, Capacity(capacity), &needed);
            outcome = (Outcome)result;
            return (Status)status;
        }

        /// <summary>Looks for a negative cycle anywhere. Its Count is right even if its nodes do not fit.</summary>
        public Status FindNegativeCycle(int* nodes, int capacity, out PathResult cycle)
        {
            uint needed;
            fixed (PathResult* to = &cycle)
                return (Status)igra_graph_find_negative_cycle(handle, (IgraPath*)to, (uint*)nodes, Capacity(capacity),
                    &needed);
        }
    }
}
