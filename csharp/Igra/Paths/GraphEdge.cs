#nullable enable

namespace Igra
{
    public partial struct GraphEdge
    {
        /// <summary>The edge from one node to another.</summary>
        public GraphEdge(int from, int to, float weight = 1) => (From, To, Weight) = (from, to, weight);
    }

    public partial struct GraphRequest
    {
        /// <summary>The request from one node to another.</summary>
        public GraphRequest(int start, int goal) => (Start, Goal) = (start, goal);
    }
}
