#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>Which game a <see cref="Game"/> is.</summary>
    public enum GameKind
    {
        /// <summary>k in a row.</summary>
        InARow = (int)IGRA_GAME_IN_A_ROW,
        /// <summary>English draughts.</summary>
        Draughts = (int)IGRA_GAME_DRAUGHTS,
        /// <summary>Reversi.</summary>
        Reversi = (int)IGRA_GAME_REVERSI,
        /// <summary>Whist.</summary>
        Whist = (int)IGRA_GAME_WHIST,
        /// <summary>A tree given as arrays.</summary>
        Tree = (int)IGRA_GAME_TREE,
    }

    /// <summary>Which game this is, and how it stands.</summary>
    public struct GameInfo
    {
        /// <summary>Which game this is.</summary>
        public GameKind Kind;
        /// <summary>Cells in a row of the board. A tree has none, and whist has a row for each suit.</summary>
        public int Width;
        /// <summary>The number of rows.</summary>
        public int Height;
        /// <summary>How many play.</summary>
        public int Players;
        /// <summary>The player to move, from 0, or <see cref="Game.Over"/> or <see cref="Game.Chance"/>.</summary>
        public int Turn;
        /// <summary>
        /// Who ended with the highest score. <see cref="IgraLibrary.NoId"/> for a draw, and until the end.
        /// </summary>
        public int Winner;
        /// <summary>How many moves can be taken back.</summary>
        public int MovesPlayed;
    }
}
