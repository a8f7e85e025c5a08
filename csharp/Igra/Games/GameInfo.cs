#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>Which game a <see cref="Game"/> is.</summary>
    public enum GameKind
    {
        /// <summary>k in a row.</summary>
        InARow = IGRA_GAME_IN_A_ROW,
        /// <summary>English draughts.</summary>
        Draughts = IGRA_GAME_DRAUGHTS,
        /// <summary>Reversi.</summary>
        Reversi = IGRA_GAME_REVERSI,
        /// <summary>Whist.</summary>
        Whist = IGRA_GAME_WHIST,
        /// <summary>A tree given as arrays.</summary>
        Tree = IGRA_GAME_TREE,
    }
}
