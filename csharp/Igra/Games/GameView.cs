#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>A <see cref="Game"/>'s calls for Burst jobs: pointers in, a status out, and no exceptions.</summary>
    public readonly unsafe struct GameView
    {
        internal readonly IgraGame Handle;

        internal GameView(IgraGame handle) => Handle = handle;

        /// <summary>Makes a move, if it is legal.</summary>
        public Status Play(int move) => igra_game_play(Handle, move);

        /// <inheritdoc cref="Game.Undo"/>
        public Status Undo() => igra_game_undo(Handle);

        /// <inheritdoc cref="Game.Reset"/>
        public Status Reset() => igra_game_reset(Handle);

        /// <inheritdoc cref="Game.Solve"/>
        public Status Solve(long maxNodes, out Solution solution) => igra_game_solve(Handle, maxNodes, out solution);

        /// <inheritdoc cref="Game.Info"/>
        public Status Info(out GameInfo info) => igra_game_info(Handle, out info);

        /// <inheritdoc cref="Game.Board()"/>
        public Status Board(byte* cells, int capacity, out int needed) =>
            igra_game_board(Handle, cells, capacity, out needed);

        /// <inheritdoc cref="Game.LegalMoves()"/>
        public Status LegalMoves(int* moves, int capacity, out int needed) =>
            igra_game_legal_moves(Handle, moves, capacity, out needed);

        /// <inheritdoc cref="Game.History()"/>
        public Status History(int* moves, int capacity, out int needed) =>
            igra_game_history(Handle, moves, capacity, out needed);

        /// <inheritdoc cref="Game.WinningLine()"/>
        public Status WinningLine(int* cells, int capacity, out int needed) =>
            igra_game_winning_line(Handle, cells, capacity, out needed);

        /// <inheritdoc cref="Game.MoveCells(int)"/>
        public Status MoveCells(int move, int* cells, int capacity, out int needed) =>
            igra_game_move_cells(Handle, move, cells, capacity, out needed);
    }
}
