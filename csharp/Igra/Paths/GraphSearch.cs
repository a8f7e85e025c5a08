#nullable enable
using System;
using System.Collections.Generic;
using Igra.Native;
using static Igra.Interop;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>
    /// A search that runs a few nodes each frame, and ends with the path that the graph would give at once.
    /// </summary>
    public sealed unsafe class GraphSearch : NativeObject<GraphSearchView>, IRollbackObject
    {
        /// <summary>Makes a search on a graph, with no request yet.</summary>
        public GraphSearch(PathGraph graph)
        {
            Graph = graph ?? throw new ArgumentNullException(nameof(graph));
            Check(igra_graph_search_create(out IgraGraphSearch handle));
            Bits = handle.bits;
        }

        private GraphSearch(PathGraph graph, ReadOnlySpan<byte> bytes)
        {
            Graph = graph ?? throw new ArgumentNullException(nameof(graph));
            IgraGraphSearch handle;
            fixed (byte* from = bytes.Pinnable()) Check(igra_graph_search_load(from, bytes.Length, out handle));
            Bits = handle.bits;
        }

        /// <summary>The graph that is searched.</summary>
        public PathGraph Graph { get; }

        private IgraGraphSearch Handle => new IgraGraphSearch { bits = Bits };

        internal new GraphSearchView View => new GraphSearchView(Handle, Graph.Handle);

        private protected override GraphSearchView LendView()
        {
            Graph.Pin();
            return View;
        }

        /// <summary>Drops any earlier request, and takes a new one.</summary>
        public void Start(int start, int goal, GraphSearchOptions? options = null)
        {
            GraphSearchOptions copy;
            Check(View.Start(start, goal, GraphSearchOptions.Address(options, &copy)));
        }

        /// <summary>
        /// Expands up to <paramref name="maxNodes"/> nodes, or with 0 as many as it takes. The outcome is InProgress
        /// and the list empty until the search ends. An unfinished search starts again if the graph has changed.
        /// </summary>
        public PathResult Advance(List<int> nodes, long maxNodes = 0)
        {
            Check(View.Advance(Budget(maxNodes, nameof(maxNodes)), out PathResult path));
            fixed (int* to = nodes.Resize(path.Count)) Check(View.Nodes(to, path.Count, out _));
            return path;
        }

        /// <summary>Becomes the same as another. It stays on its own graph.</summary>
        public void CopyFrom(GraphSearch source) =>
            Copied(igra_graph_search_copy(Handle, new IgraGraphSearch { bits = BitsOf(source) }), source);

        /// <inheritdoc/>
        public ulong Hash() => Hashed(igra_graph_search_hash(Handle, out ulong hash), hash);

        /// <inheritdoc/>
        public byte[] Save() => Saved();

        /// <summary>One that carries on as the saved one would, on an equal graph.</summary>
        public static GraphSearch Load(PathGraph graph, ReadOnlySpan<byte> bytes) => new GraphSearch(graph, bytes);

        private protected override Status SaveTo(byte* bytes, int capacity, out int needed) =>
            igra_graph_search_save(Handle, bytes, capacity, out needed);

        private protected override void Destroy(ulong handle) =>
            igra_graph_search_destroy(new IgraGraphSearch { bits = handle });
    }

    /// <summary>A <see cref="GraphSearch"/> for Burst jobs: pointers in, a status out, and no exceptions.</summary>
    public readonly unsafe struct GraphSearchView
    {
        private readonly IgraGraphSearch handle;
        private readonly IgraGraph graph;

        internal GraphSearchView(IgraGraphSearch handle, IgraGraph graph) =>
            (this.handle, this.graph) = (handle, graph);

        /// <inheritdoc cref="GraphSearch.Start"/>
        public Status Start(int start, int goal, GraphSearchOptions* options) =>
            igra_graph_search_start(handle, graph, start, goal, options);

        /// <summary>Expands up to <paramref name="maxNodes"/> nodes, or with 0 as many as it takes.</summary>
        public Status Advance(long maxNodes, out PathResult path) =>
            igra_graph_search_advance(handle, graph, maxNodes, out path);

        /// <summary>Writes the nodes of the finished path, whose Count says how many there are.</summary>
        public Status Nodes(int* nodes, int capacity, out int needed) =>
            igra_graph_search_nodes(handle, nodes, capacity, out needed);
    }
}
