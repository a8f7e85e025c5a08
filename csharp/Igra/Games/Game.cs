#nullable enable
using System;
using Igra.Native;
using static Igra.Interop;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>A built-in game and its position. It checks every move, so the position is always legal.</summary>
    public sealed unsafe partial class Game : NativeObject<GameView>, IRollbackObject
    {
        /// <summary>The move of a Reversi player who can place no disc.</summary>
        public const int ReversiPass = IGRA_REVERSI_PASS;

        private Game()
        {
        }

        internal new GameView View => new GameView(Handle);

        private protected override GameView LendView() => View;

        internal IgraGame Handle => new IgraGame { bits = Bits };

        /// <summary>k in a row, up to 19 by 19. A move is a cell, y * width + x, or with gravity a column.</summary>
        public static Game InARow(int width, int height, int k, bool gravity = false, GameOptions? options = null)
        {
            var game = new Game();
            GameOptions chosen = options ?? GameOptions.Default;
            return game.Own(igra_game_create_in_a_row(Unsigned(width, nameof(width)), Unsigned(height, nameof(height)),
                Unsigned(k, nameof(k)), gravity ? 1 : 0, &chosen, out IgraGame handle), handle);
        }

        /// <summary>Three in a row on 3 by 3 cells.</summary>
        public static Game TicTacToe() => InARow(3, 3, 3);

        /// <summary>Four in a row with gravity, on 7 columns of 6.</summary>
        public static Game ConnectFour(GameOptions? options = null) => InARow(7, 6, 4, true, options);

        /// <summary>Five or more in a row on 15 by 15 cells.</summary>
        public static Game Gomoku() => InARow(15, 15, 5);

        /// <summary>
        /// English draughts. Take moves from <see cref="LegalMoves()"/>, and paths from <see cref="MoveCells(int)"/>.
        /// </summary>
        public static Game Draughts(GameOptions? options = null)
        {
            var game = new Game();
            GameOptions chosen = options ?? GameOptions.Default;
            return game.Own(igra_game_create_draughts(&chosen, out IgraGame handle), handle);
        }

        /// <summary>Reversi. A move is a cell, y * 8 + x, or <see cref="ReversiPass"/>.</summary>
        public static Game Reversi(GameOptions? options = null)
        {
            var game = new Game();
            GameOptions chosen = options ?? GameOptions.Default;
            return game.Own(igra_game_create_reversi(&chosen, out IgraGame handle), handle);
        }

        /// <summary>
        /// A deal of whist for 3 or 4 players. A move is a card, suit * 8 + rank, and suit 3 is trumps.
        /// </summary>
        public static Game Whist(int players, ulong seed, GameOptions? options = null)
        {
            var game = new Game();
            GameOptions chosen = options ?? GameOptions.Default;
            return game.Own(igra_game_create_whist(Unsigned(players, nameof(players)), seed, &chosen,
                out IgraGame handle), handle);
        }

        /// <summary>
        /// A game given as a tree, which starts at node 0. A move is a child's index. The scores, if given, are every
        /// player's for every node, at node * players + player.
        /// </summary>
        public static Game Tree(ReadOnlySpan<GameTreeNode> nodes, int players = 2, ReadOnlySpan<int> scores = default,
            GameOptions? options = null)
        {
            var game = new Game();
            GameOptions chosen = options ?? GameOptions.Default;
            IgraGame handle;
            if (!scores.IsEmpty) RequireLength(scores.Length, (long)nodes.Length * players, nameof(scores));
            fixed (GameTreeNode* from = nodes.Pinnable())
            fixed (int* allScores = scores.Pinnable())
            {
                return game.Own(igra_game_create_tree(from, nodes.Length, Unsigned(players, nameof(players)),
                    allScores, &chosen, out handle), handle);
            }
        }

        /// <summary>The game that <see cref="Save"/> saved, with its history.</summary>
        public static Game Load(ReadOnlySpan<byte> bytes, GameOptions? options = null)
        {
            var game = new Game();
            GameOptions chosen = options ?? GameOptions.Default;
            fixed (byte* from = bytes.Pinnable())
            {
                return game.Own(igra_game_load(from, bytes.Length, &chosen, out IgraGame handle), handle);
            }
        }

        /// <summary>
        /// The game, its position and its history, as bytes that load anywhere and in later releases.
        /// </summary>
        public byte[] Save() => Saved();

        /// <summary>Makes a move. An illegal one throws with the reason, and changes nothing.</summary>
        public void Play(int move) => Check(View.Play(move));

        /// <summary>Takes back the last move.</summary>
        public void Undo() => Check(View.Undo());

        /// <summary>
        /// Starts from another position, given as <see cref="Board()"/> gives it. An impossible one throws with the
        /// reason.
        /// </summary>
        public void SetUp(ReadOnlySpan<byte> cells, int player)
        {
            fixed (byte* from = cells.Pinnable())
            {
                Check(igra_game_set_up(Handle, from, cells.Length, Unsigned(player, nameof(player))));
            }
        }

        /// <summary>
        /// Goes back to the position that the game was made with, and forgets what earlier solves learned.
        /// </summary>
        public void Reset() => Check(View.Reset());

        /// <summary>
        /// Works out the result of perfect play. A budget of 0 sets no limit; after a spent one, another call carries
        /// on.
        /// </summary>
        public Solution Solve(long maxNodes = 0)
        {
            Check(View.Solve(Budget(maxNodes, nameof(maxNodes)), out Solution solution));
            return solution;
        }

        /// <summary>
        /// Stops the solve or search of this game that is running on another thread, if there is one.
        /// </summary>
        public void Cancel() => Check(igra_game_cancel(Handle));

        /// <summary>Becomes the same as another.</summary>
        public void CopyFrom(Game source) =>
            Copied(igra_game_copy(Handle, new IgraGame { bits = BitsOf(source) }), source);

        /// <inheritdoc/>
        public ulong Hash() => Hashed(igra_game_hash(Handle, out ulong hash), hash);

        private protected override Status SaveTo(byte* bytes, int capacity, out int needed) =>
            igra_game_save(Handle, bytes, capacity, out needed);

        private protected override void Destroy(ulong handle) => igra_game_destroy(new IgraGame { bits = handle });

        private Game Own(Status status, IgraGame handle)
        {
            Check(status);
            Bits = handle.bits;
            return this;
        }
    }
}
