#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>
    /// A <see cref="Match3Board"/>'s calls for Burst jobs: pointers in, a status out, and no exceptions.
    /// </summary>
    public readonly unsafe struct Match3BoardView
    {
        private readonly IgraMatch3 handle;

        internal Match3BoardView(IgraMatch3 handle) => this.handle = handle;

        /// <summary>Every square, in reading order.</summary>
        public Status Squares(Match3Square* squares, int capacity, out int needed) =>
            igra_match3_squares(handle, squares, capacity, out needed);

        /// <summary>The goals, with their progress.</summary>
        public Status Goals(Match3Goal* goals, int capacity, out int needed) =>
            igra_match3_goals(handle, goals, capacity, out needed);

        /// <summary>What the last change did.</summary>
        public Status Events(Match3Event* events, int capacity, out int needed) =>
            igra_match3_events(handle, events, capacity, out needed);

        /// <summary>Every legal swap.</summary>
        public Status LegalMoves(Match3Move* moves, int capacity, out int needed) =>
            igra_match3_legal_moves(handle, moves, capacity, out needed);

        /// <summary>The board's size and standing.</summary>
        public Status Info(out Match3Info info) => igra_match3_info(handle, out info);

        /// <summary>Swaps two neighbours, if that is a legal move.</summary>
        public Status Swap(Cell from, Cell to, out bool played)
        {
            Status status = igra_match3_swap(handle, from.X, from.Y, to.X, to.Y, out int flag);
            played = flag != 0;
            return status;
        }

        /// <summary>The best swap that a player can see, if there is one.</summary>
        public Status Hint(out Match3Move hint, out bool found)
        {
            Status status = igra_match3_hint(handle, out hint, out int flag);
            found = flag != 0;
            return status;
        }
    }
}
