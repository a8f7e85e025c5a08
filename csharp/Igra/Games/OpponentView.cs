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
        public Status Think(GameView game, long sliceNodes, out Decision decision) =>
            igra_opponent_think(Handle, game.Handle, sliceNodes, out decision);

        /// <inheritdoc cref="Opponent.Line()"/>
        public Status Line(int* moves, int capacity, out int needed) =>
            igra_opponent_line(Handle, moves, capacity, out needed);

        /// <inheritdoc cref="Opponent.MoveValues()"/>
        public Status MoveValues(MoveValue* values, int capacity, out int needed) =>
            igra_opponent_move_values(Handle, values, capacity, out needed);
    }
}
