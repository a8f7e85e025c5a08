#nullable enable
using System;

namespace Igra
{
    public partial struct PathRequest
    {
        /// <summary>The request from one cell to another.</summary>
        public PathRequest(Cell start, Cell goal) => (Start, Goal) = (start, goal);
    }

    public readonly partial struct PathResult
    {
        /// <summary>Whether the path reaches its goal.</summary>
        public bool Found => Outcome == Outcome.Found;

        /// <summary>This path's share of the batch's buffer.</summary>
        public Span<T> In<T>(Span<T> buffer) => buffer.Slice(Offset, Count);
    }

    public readonly partial struct FlowSample
    {
        /// <summary>Whether there is a way to a goal from here.</summary>
        public bool Found => Outcome == Outcome.Found;
    }
}
