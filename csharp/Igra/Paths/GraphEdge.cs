#nullable enable

namespace Igra
{
    /// <summary>A link between two nodes of a graph. Parallel edges and loops are allowed.</summary>
    public struct GraphEdge
    {
        /// <summary>The node that it leaves.</summary>
        public int From;
        /// <summary>The node that it enters.</summary>
        public int To;
        /// <summary>What it costs. Infinity closes it.</summary>
        public float Weight;

        /// <summary>The edge from one node to another.</summary>
        public GraphEdge(int from, int to, float weight = 1) => (From, To, Weight) = (from, to, weight);
    }

    /// <summary>The two ends of a path on a graph.</summary>
    public struct GraphRequest
    {
        /// <summary>The node where the path begins.</summary>
        public int Start;
        /// <summary>The node where it ends.</summary>
        public int Goal;

        /// <summary>The request from one node to another.</summary>
        public GraphRequest(int start, int goal) => (Start, Goal) = (start, goal);
    }
}
