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
    /// <summary>Nodes numbered from 0, joined by weighted edges, on which to find paths.</summary>
    public sealed unsafe partial class PathGraph : NativeObject<PathGraphView>, IRollbackObject
    {
        /// <summary>Makes a graph from a list of edges, which keep their indices.</summary>
        public PathGraph(int nodeCount, ReadOnlySpan<GraphEdge> edges, PathGraphOptions? options = null)
        {
            PathGraphOptions chosen = options ?? PathGraphOptions.Default;
            IgraGraph handle;
            fixed (GraphEdge* from = edges.Pinnable())
                Check(igra_graph_create(Unsigned(nodeCount, nameof(nodeCount)), from, edges.Length, &chosen,
                    out handle));
            Bits = handle.bits;
        }

        private PathGraph() { }

        /// <summary>The number of nodes.</summary>
        public int NodeCount => Info().NodeCount;

        /// <summary>The number of edges, closed ones included.</summary>
        public int EdgeCount => Info().EdgeCount;

        /// <summary>Whether edges lead one way only.</summary>
        public bool IsDirected => Info().Directed != 0;

        internal new PathGraphView View => new PathGraphView(Handle);

        private protected override PathGraphView LendView() => View;

        internal IgraGraph Handle => new IgraGraph { bits = Bits };

        /// <summary>
        /// Makes a graph whose edge from a to b weighs element a * nodeCount + b; infinity and, by default, 0 mean no
        /// edge. Edges are numbered row by row. An undirected graph's matrix is symmetric, and its upper half counts.
        /// </summary>
        public static PathGraph FromMatrix(int nodeCount, ReadOnlySpan<float> matrix, PathGraphOptions? options = null)
        {
            int nodes = Unsigned(nodeCount, nameof(nodeCount));
            RequireLength(matrix.Length, (long)nodes * nodes, nameof(matrix));
            var graph = new PathGraph();
            PathGraphOptions chosen = options ?? PathGraphOptions.Default;
            IgraGraph handle;
            fixed (float* from = matrix.Pinnable())
                graph.Check(igra_graph_create_from_matrix(nodes, from, &chosen, out handle));
            graph.Bits = handle.bits;
            return graph;
        }

        /// <summary>Makes a graph from what <see cref="Save"/> gave.</summary>
        public static PathGraph Load(ReadOnlySpan<byte> bytes)
        {
            var graph = new PathGraph();
            IgraGraph handle;
            fixed (byte* from = bytes.Pinnable()) graph.Check(igra_graph_load(from, bytes.Length,
                out handle));
            graph.Bits = handle.bits;
            return graph;
        }

        /// <summary>The graph's edges and positions, as bytes that load on any machine.</summary>
        public byte[] Save() => Saved();

        /// <summary>Replaces the list's contents with every edge, at the weight that it has now.</summary>
        public void GetEdges(List<GraphEdge> edges)
        {
            fixed (GraphEdge* to = edges.Resize(EdgeCount))
                Check(igra_graph_edges(Handle, to, edges.Count, out int needed));
        }

        /// <summary>Replaces the list's contents with the position of each node, if there are any.</summary>
        public void GetPositions(List<Vector3> positions)
        {
            Fits(igra_graph_positions(Handle, null, 0, out int needed));
            fixed (Vector3* to = positions.Resize(needed))
                Check(igra_graph_positions(Handle, to, needed, out needed));
        }

        /// <summary>Appends edges. This lists all edges again, so add many at once, and open doors by weight.</summary>
        public void AddEdges(ReadOnlySpan<GraphEdge> edges)
        {
            fixed (GraphEdge* from = edges.Pinnable()) Check(igra_graph_add_edges(Handle, from, edges.Length));
        }

        /// <summary>Gives an edge, by its index, a new weight. Infinity closes it.</summary>
        public void SetWeight(int edge, float weight) =>
            Check(igra_graph_set_weights(Handle, &edge, &weight, 1));

        /// <summary>Gives each edge its new weight, in order. If any is refused, nothing changes.</summary>
        public void SetWeights(ReadOnlySpan<int> edges, ReadOnlySpan<float> weights)
        {
            RequireLength(weights.Length, edges.Length, nameof(weights));
            fixed (int* which = edges.Pinnable())
            fixed (float* from = weights.Pinnable())
                Check(igra_graph_set_weights(Handle, which, from, edges.Length));
        }

        /// <summary>
        /// Gives every node a position, or with none takes them away. They guide A*, and change no cost.
        /// </summary>
        public void SetPositions(ReadOnlySpan<Vector3> positions)
        {
            fixed (Vector3* from = positions.Pinnable())
                Check(igra_graph_set_positions(Handle, from, sizeof(Vector3), positions.Length));
        }

        /// <summary>Becomes the same as another.</summary>
        public void CopyFrom(PathGraph source) =>
            Copied(igra_graph_copy(Handle, new IgraGraph { bits = BitsOf(source) }), source);

        /// <inheritdoc/>
        public ulong Hash() => Hashed(igra_graph_hash(Handle, out ulong hash), hash);

        private protected override Status SaveTo(byte* bytes, int capacity, out int needed) =>
            igra_graph_save(Handle, bytes, capacity, out needed);

        private protected override void Destroy(ulong handle) => igra_graph_destroy(new IgraGraph { bits = handle });

        private GraphInfo Info()
        {
            Check(igra_graph_info(Handle, out GraphInfo info));
            return info;
        }
    }
}
