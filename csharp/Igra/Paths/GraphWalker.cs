#nullable enable
using System;
using System.Collections.Generic;
using Igra.Native;
using static Igra.Interop;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>Keeps one walker's cheapest path up to date as it moves and as edges change, by D* Lite.</summary>
    public sealed unsafe class GraphWalker : NativeObject<GraphWalkerView>, IRollbackObject
    {
        /// <summary>Makes a walker on a graph, with no plan yet.</summary>
        public GraphWalker(PathGraph graph)
        {
            Graph = graph ?? throw new ArgumentNullException(nameof(graph));
            Check(igra_graph_walker_create(out IgraGraphWalker handle));
            Bits = handle.bits;
        }

        private GraphWalker(PathGraph graph, ReadOnlySpan<byte> bytes)
        {
            Graph = graph ?? throw new ArgumentNullException(nameof(graph));
            IgraGraphWalker handle;
            fixed (byte* from = bytes.Pinnable()) Check(igra_graph_walker_load(from, bytes.Length, out handle));
            Bits = handle.bits;
        }

        /// <summary>The graph that is searched.</summary>
        public PathGraph Graph { get; }

        private IgraGraphWalker Handle => new IgraGraphWalker { bits = Bits };

        internal new GraphWalkerView View => new GraphWalkerView(Handle, Graph.Handle);

        private protected override GraphWalkerView LendView()
        {
            Graph.Pin();
            return View;
        }

        /// <summary>
        /// Plans from where the walker is now, and replaces the list's contents with the path. A new goal starts
        /// afresh. With a <paramref name="maxNodes"/> above 0, the outcome is InProgress until enough calls are made.
        /// </summary>
        public PathResult Plan(int start, int goal, List<int> nodes, long maxNodes = 0)
        {
            Check(View.Plan(start, goal, Budget(maxNodes, nameof(maxNodes)), out PathResult path));
            fixed (int* to = nodes.Resize(path.Count)) Check(View.Nodes(to, path.Count, out _));
            return path;
        }

        /// <summary>Becomes the same as another. It stays on its own graph.</summary>
        public void CopyFrom(GraphWalker source) =>
            Copied(igra_graph_walker_copy(Handle, new IgraGraphWalker { bits = BitsOf(source) }), source);

        /// <inheritdoc/>
        public ulong Hash() => Hashed(igra_graph_walker_hash(Handle, out ulong hash), hash);

        /// <inheritdoc/>
        public byte[] Save() => Saved();

        /// <summary>One that carries on as the saved one would, on an equal graph.</summary>
        public static GraphWalker Load(PathGraph graph, ReadOnlySpan<byte> bytes) => new GraphWalker(graph, bytes);

        private protected override Status SaveTo(byte* bytes, int capacity, out int needed) =>
            igra_graph_walker_save(Handle, bytes, capacity, out needed);

        private protected override void Destroy(ulong handle) =>
            igra_graph_walker_destroy(new IgraGraphWalker { bits = handle });
    }

    /// <summary>A <see cref="GraphWalker"/> for Burst jobs: pointers in, a status out, and no exceptions.</summary>
    public readonly unsafe struct GraphWalkerView
    {
        private readonly IgraGraphWalker handle;
        private readonly IgraGraph graph;

        internal GraphWalkerView(IgraGraphWalker handle, IgraGraph graph) =>
            (this.handle, this.graph) = (handle, graph);

        /// <summary>
        /// Plans from where the walker is now, for up to <paramref name="maxNodes"/> nodes unless that is 0.
        /// </summary>
        public Status Plan(int start, int goal, long maxNodes, out PathResult path) =>
            igra_graph_walker_plan(handle, graph, start, goal, maxNodes, out path);

        /// <summary>Writes the nodes of the finished path, whose Count says how many there are.</summary>
        public Status Nodes(int* nodes, int capacity, out int needed) =>
            igra_graph_walker_nodes(handle, nodes, capacity, out needed);
    }
}
