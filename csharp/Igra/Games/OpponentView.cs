#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>
    /// An <see cref="Opponent"/>'s calls for Burst jobs: pointers in, a status out, and no exceptions.
    /// </summary>
    public readonly unsafe struct OpponentView
    {
        internal readonly IgraOpponent Handle;

        internal OpponentView(IgraOpponent handle) => Handle = handle;

        /// <inheritdoc cref="Opponent.Think(Game, long)"/>
        public Status Think(GameView game, long sliceNodes, out Decision decision)
        {
            decision = default;
            fixed (Decision* to = &decision)
            {
                return (Status)igra_opponent_think(Handle, game.Handle, (ulong)sliceNodes, (IgraDecision*)to);
            }
        }

        /// <inheritdoc cref="Opponent.Line()"/>
        public Status Line(int* moves, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_opponent_line(Handle, (uint*)moves, Interop.Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <inheritdoc cref="Opponent.MoveValues()"/>
        public Status MoveValues(MoveValue* values, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_opponent_move_values(Handle, (IgraMoveValue*)values, Interop.Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }
    }
}
