#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>Where a search stands after a slice.</summary>
    public struct Decision
    {
        /// <summary>Found once the search has ended.</summary>
        public Outcome Outcome;
        /// <summary>Legal after any slice, and <see cref="IgraLibrary.NoId"/> only where the game is over.</summary>
        public int Move;
        /// <summary>The move's value for the player who makes it, on the scale of the game's scores.</summary>
        public int Value;
        /// <summary>The moves until the win or loss that the value stands for. Otherwise 0.</summary>
        public int Plies;
        /// <summary>How many moves ahead every line was searched.</summary>
        public int Depth;
        private uint flags;
        /// <summary>The positions visited, over all slices.</summary>
        public long Nodes;

        /// <summary>Whether the search has ended. If not, another call carries on.</summary>
        public readonly bool IsDone => Outcome == Outcome.Found;

        /// <summary>Whether a deeper search would give the same value.</summary>
        public readonly bool IsExact => (flags & IGRA_DECISION_EXACT) != 0;

        /// <summary>Whether this slice was cancelled.</summary>
        public readonly bool WasCancelled => (flags & IGRA_DECISION_CANCELLED) != 0;

        internal readonly Decision Cancelled()
        {
            Decision cancelled = this;
            cancelled.flags |= IGRA_DECISION_CANCELLED;
            return cancelled;
        }
    }

    /// <summary>A legal move, and what it is worth to the player who makes it.</summary>
    public struct MoveValue
    {
        /// <summary>The move.</summary>
        public int Move;
        /// <summary>On the scale of the game's scores.</summary>
        public int Value;
    }
}
