#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>What kind of graph to make. Start from <see cref="Default"/>.</summary>
    public unsafe struct PathGraphOptions
    {
        private IgraGraphOptions native;

        /// <summary>An undirected graph.</summary>
        public static PathGraphOptions Default
        {
            get
            {
                PathGraphOptions options;
                igra_graph_options_init(&options.native, (uint)sizeof(IgraGraphOptions));
                return options;
            }
        }

        /// <summary>Whether edges lead one way only.</summary>
        public bool Directed { readonly get => native.directed != 0; set => native.directed = value ? 1u : 0u; }

        /// <summary>Whether a 0 in an adjacency matrix is a free edge, rather than none.</summary>
        public bool ZeroIsEdge
        {
            readonly get => native.zero_is_edge != 0;
            set => native.zero_is_edge = value ? 1u : 0u;
        }
    }

    /// <summary>How to search a graph.</summary>
    public enum GraphAlgorithm : uint
    {
        /// <summary>Dijkstra's search, guided by the nodes' positions if there are any. Always exact.</summary>
        AStar = IGRA_GRAPH_SEARCH_A_STAR,
        /// <summary>Takes no notice of positions.</summary>
        Dijkstra = IGRA_GRAPH_SEARCH_DIJKSTRA,
        /// <summary>The fewest edges. Every open edge costs 1.</summary>
        BreadthFirst = IGRA_GRAPH_SEARCH_BREADTH_FIRST,
        /// <summary>
        /// Takes negative weights. If a negative cycle can be reached from the start, that is the result.
        /// </summary>
        BellmanFord = IGRA_GRAPH_SEARCH_BELLMAN_FORD,
    }

    /// <summary>
    /// The choices for a search of a graph. Start from <see cref="Default"/>, or give just an algorithm.
    /// </summary>
    public unsafe struct GraphSearchOptions
    {
        private IgraGraphSearchOptions native;

        /// <summary>A* with no limit.</summary>
        public static GraphSearchOptions Default
        {
            get
            {
                GraphSearchOptions options;
                igra_graph_search_options_init(&options.native, (uint)sizeof(IgraGraphSearchOptions));
                return options;
            }
        }

        /// <summary>How to search.</summary>
        public GraphAlgorithm Algorithm
        {
            readonly get => (GraphAlgorithm)native.algorithm;
            set => native.algorithm = (uint)value;
        }

        /// <summary>Dearer paths are not found. Inclusive, and infinite by default.</summary>
        public float MaxCost { readonly get => native.max_cost; set => native.max_cost = value; }

        /// <summary>The default options with another algorithm.</summary>
        public static implicit operator GraphSearchOptions(GraphAlgorithm algorithm)
        {
            GraphSearchOptions options = Default;
            options.Algorithm = algorithm;
            return options;
        }

        /// <summary>The options as views take them: in <paramref name="copy"/>, or null for the defaults.</summary>
        internal static GraphSearchOptions* Address(GraphSearchOptions? options, GraphSearchOptions* copy)
        {
            *copy = options.GetValueOrDefault();
            return options.HasValue ? copy : null;
        }
    }
}
