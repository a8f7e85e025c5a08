#nullable enable
using System;
using System.Collections.Generic;

namespace Igra
{
    /// <summary>A position being searched. There is one for each height, and it is used again and again.</summary>
    internal sealed class SearchFrame
    {
        public readonly SearchFrame? Parent;
        public SearchFrame? Child;

        public readonly List<int> MoveList = new List<int>();
        /// <summary>The storage of <see cref="MoveList"/>.</summary>
        public int[] Moves = Array.Empty<int>();
        public int Count, Index;
        /// <summary>The move being tried, and whether it is on the board.</summary>
        public int Move;
        public bool IsPlayed;

        public int[] Line = Array.Empty<int>();
        public int LineCount;

        public int Depth, Turn;
        /// <summary>Whether the value rests on ended games alone.</summary>
        public bool IsProven;

        // The rest is alpha-beta's. Values are for the side that moves here, as seen after the move.
        public int Sign, FirstAlpha, Alpha, Beta, Best, BestMove;
        /// <summary>Moves from this index on are in no known order.</summary>
        public int UnorderedFrom;
        public bool WantsLine, IsScouting;
        public ulong Key;
        public long WeightedSum, Weight;

        public SearchFrame(SearchFrame? parent) => Parent = parent;

        /// <summary>Makes the line a move, followed by the first moves of the child's line.</summary>
        public void SetLine(int move, int following)
        {
            if (Line.Length <= following) Line = new int[2 * following + 8];
            (Line[0], LineCount) = (move, following + 1);
            for (int index = 0; index < following; index++) Line[index + 1] = Child!.Line[index];
        }
    }
}
