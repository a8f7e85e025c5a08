#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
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

    /// <remarks>An algorithm converts to these by itself.</remarks>
    public unsafe partial struct GraphSearchOptions
    {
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
