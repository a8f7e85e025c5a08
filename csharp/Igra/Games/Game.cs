#nullable enable
using Igra.Native;
using static Igra.Interop;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>A built-in game and its position. It checks every move, so the position is always legal.</summary>
    public sealed unsafe partial class Game : NativeObject
    {
        private Game()
        {
        }

        /// <summary>A plain struct for Burst jobs. It is valid until this object is disposed.</summary>
        public GameView View => new GameView(Handle);

        internal IgraGame Handle => new IgraGame { bits = Bits };

        /// <summary>k in a row, up to 19 by 19. A move is a cell, y * width + x, or with gravity a column.</summary>
        public static Game InARow(int width, int height, int k, bool gravity = false, GameOptions? options = null)
        {
            var game = new Game();
            GameOptions chosen = options ?? GameOptions.Default;
            IgraGame handle;
            return game.Own(igra_game_create_in_a_row(Unsigned(width, nameof(width)), Unsigned(height, nameof(height)),
                Unsigned(k, nameof(k)), gravity ? 1u : 0u, (IgraGameOptions*)&chosen, &handle), &handle);
        }

        /// <summary>Three in a row on 3 by 3 cells.</summary>
        public static Game TicTacToe() => InARow(3, 3, 3);

        /// <summary>Four in a row with gravity, on 7 columns of 6.</summary>
        public static Game ConnectFour(GameOptions? options = null) => InARow(7, 6, 4, true, options);

        /// <summary>Five or more in a row on 15 by 15 cells.</summary>
        public static Game Gomoku() => InARow(15, 15, 5);

        /// <summary>Makes a move. An illegal one throws with the reason, and changes nothing.</summary>
        public void Play(int move) => Check(View.Play(move));

        /// <summary>Goes back to the first position, and forgets what earlier solves learned.</summary>
        public void Reset() => Check(View.Reset());

        /// <summary>
        /// Works out the result of perfect play. A budget of 0 sets no limit; after a spent one, another call carries on.
        /// </summary>
        public Solution Solve(long maxNodes = 0)
        {
            Check(View.Solve(Budget(maxNodes, nameof(maxNodes)), out Solution solution));
            return solution;
        }

        /// <summary>Stops the <see cref="Solve"/> that is running on another thread, if there is one.</summary>
        public void Cancel() => Check(igra_game_cancel(Handle));

        internal static ulong Budget(long nodes, string name) =>
            nodes >= 0 ? (ulong)nodes : throw new System.ArgumentOutOfRangeException(name, nodes, "Must not be negative.");

        private protected override void Destroy(ulong handle) => igra_game_destroy(new IgraGame { bits = handle });

        private Game Own(int status, IgraGame* handle)
        {
            Check(status);
            Bits = handle->bits;
            return this;
        }
    }
}
