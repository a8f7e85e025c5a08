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
        public Status Play(int move) => (Status)igra_game_play(Handle, (uint)move);

        /// <inheritdoc cref="Game.Undo"/>
        public Status Undo() => (Status)igra_game_undo(Handle);

        /// <inheritdoc cref="Game.Reset"/>
        public Status Reset() => (Status)igra_game_reset(Handle);

        /// <inheritdoc cref="Game.Solve"/>
        public Status Solve(long maxNodes, out Solution solution)
        {
            solution = default;
            fixed (Solution* to = &solution) return (Status)igra_game_solve(Handle, (ulong)maxNodes, (IgraSolution*)to);
        }

        /// <inheritdoc cref="Game.Info"/>
        public Status Info(out GameInfo info)
        {
            info = default;
            fixed (GameInfo* to = &info) return (Status)igra_game_info(Handle, (IgraGameInfo*)to);
        }

        /// <inheritdoc cref="Game.Board()"/>
        public Status Board(byte* cells, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_game_board(Handle, cells, Interop.Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <inheritdoc cref="Game.LegalMoves()"/>
        public Status LegalMoves(int* moves, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_game_legal_moves(Handle, (uint*)moves, Interop.Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <inheritdoc cref="Game.History()"/>
        public Status History(int* moves, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_game_history(Handle, (uint*)moves, Interop.Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <inheritdoc cref="Game.WinningLine()"/>
        public Status WinningLine(int* cells, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_game_winning_line(Handle, (uint*)cells, Interop.Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <inheritdoc cref="Game.MoveCells(int)"/>
        public Status MoveCells(int move, int* cells, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_game_move_cells(Handle, (uint)move, (uint*)cells, Interop.Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }
    }
}
