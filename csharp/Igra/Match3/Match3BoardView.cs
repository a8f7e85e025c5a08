#nullable enable
using Igra.Native;
using static Igra.Interop;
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
        public Status Squares(Match3Square* squares, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_match3_squares(handle, (IgraMatch3Square*)squares, Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>The goals, with their progress.</summary>
        public Status Goals(Match3Goal* goals, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_match3_goals(handle, (IgraMatch3Goal*)goals, Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>What the last change did.</summary>
        public Status Events(Match3Event* events, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_match3_events(handle, (IgraMatch3Event*)events, Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>Every legal swap.</summary>
        public Status LegalMoves(Match3Move* moves, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_match3_legal_moves(handle, (IgraMatch3Move*)moves, Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>The board's size and standing.</summary>
        public Status Info(out Match3Info info)
        {
            info = default;
            fixed (Match3Info* to = &info) return (Status)igra_match3_info(handle, (IgraMatch3Info*)to);
        }

        /// <summary>Swaps two neighbours, if that is a legal move.</summary>
        public Status Swap(Cell from, Cell to, out bool played)
        {
            uint flag = 0;
            int status = igra_match3_swap(handle, from.X, from.Y, to.X, to.Y, &flag);
            played = flag != 0;
            return (Status)status;
        }

        /// <summary>The best swap that a player can see, if there is one.</summary>
        public Status Hint(out Match3Move hint, out bool found)
        {
            (Match3Move best, uint flag) = (default, 0);
            int status = igra_match3_hint(handle, (IgraMatch3Move*)&best, &flag);
            (hint, found) = (best, flag != 0);
            return (Status)status;
        }
    }
}
