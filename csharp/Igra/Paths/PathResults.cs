#nullable enable
using System;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>The two ends of a path or a line on a grid.</summary>
    public struct PathRequest
    {
        /// <summary>Where it begins.</summary>
        public Cell Start;
        /// <summary>Where it ends.</summary>
        public Cell Goal;

        /// <summary>The request from one cell to another.</summary>
        public PathRequest(Cell start, Cell goal) => (Start, Goal) = (start, goal);
    }

    /// <summary>One answer of a batch. Its cells, nodes or points lie in the buffer that the batch shares.</summary>
    public readonly struct PathResult
    {
        /// <summary>Whether there is a path, or what was wrong with the request.</summary>
        public readonly Outcome Outcome;
        /// <summary>The sum of its steps' costs, or 0 without a path.</summary>
        public readonly float Cost;
        /// <summary>Where it starts in the buffer.</summary>
        public readonly int Offset;
        /// <summary>How many elements it has there, both ends included.</summary>
        public readonly int Count;

        /// <summary>Whether the path reaches its goal.</summary>
        public bool Found => Outcome == Outcome.Found;

        /// <summary>This path's share of the batch's buffer.</summary>
        public Span<T> In<T>(Span<T> buffer) => buffer.Slice(Offset, Count);
    }

    /// <summary>A cell that a unit can get to.</summary>
    public readonly struct ReachedCell
    {
        /// <summary>The cell.</summary>
        public readonly Cell Cell;
        /// <summary>The cost of the cheapest path to it.</summary>
        public readonly float Cost;
    }

    /// <summary>What a flow field says at one place. The other fields are 0 unless <see cref="Found"/>.</summary>
    public readonly struct FlowSample
    {
        /// <summary>
        /// Found; None on a wall, out of range or cut off; InProgress where an unfinished field has yet to come;
        /// StartOutside off the grid; InvalidItem for a position that is not finite.
        /// </summary>
        public readonly Outcome Outcome;
        /// <summary>The cost from this cell to its goal, so 0 on a goal.</summary>
        public readonly float Cost;
        /// <summary>The unit vector in the grid's plane towards the centre of the next cell, or 0 on a goal.</summary>
        public readonly Vector3 Direction;
        /// <summary>The next cell of a cheapest path, or this one on a goal.</summary>
        public readonly Cell Next;

        /// <summary>Whether there is a way to a goal from here.</summary>
        public bool Found => Outcome == Outcome.Found;
    }
}
