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

        /// <inheritdoc cref="Game.Reset"/>
        public Status Reset() => (Status)igra_game_reset(Handle);

        /// <inheritdoc cref="Game.Solve"/>
        public Status Solve(ulong maxNodes, out Solution solution)
        {
            solution = default;
            fixed (Solution* to = &solution) return (Status)igra_game_solve(Handle, maxNodes, (IgraSolution*)to);
        }
    }
}
