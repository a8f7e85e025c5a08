#nullable enable
using System.Runtime.InteropServices;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>How a game stands.</summary>
    public enum Match3State : uint
    {
        /// <summary>There is a move to make.</summary>
        Playing = IGRA_MATCH3_STATE_PLAYING,
        /// <summary>Every goal is met.</summary>
        Won = IGRA_MATCH3_STATE_WON,
        /// <summary>The moves ran out first.</summary>
        Lost = IGRA_MATCH3_STATE_LOST,
        /// <summary>No swap is legal. A shuffle or a booster may help.</summary>
        Stuck = IGRA_MATCH3_STATE_STUCK,
    }

    /// <summary>A board's size and standing.</summary>
    public struct Match3Info
    {
        /// <summary>The points so far.</summary>
        public ulong Score;
        /// <summary>Cells in a row.</summary>
        public int Width;
        /// <summary>The number of rows.</summary>
        public int Height;
        /// <summary>The swaps so far.</summary>
        public int MovesPlayed;
        /// <summary>The swaps that remain, or IgraLibrary.NoId with no limit.</summary>
        public int MovesLeft;
        /// <summary>How the game stands.</summary>
        public Match3State State;
        /// <summary>How many changes can be undone now.</summary>
        public int UndoCount;
    }

    /// <summary>A swap of two neighbours.</summary>
    public struct Match3Move
    {
        /// <summary>The upper or left cell.</summary>
        public Cell From;
        /// <summary>The other cell.</summary>
        public Cell To;
    }

    /// <summary>How one automatic game ended.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Match3Playthrough
    {
        /// <summary>The final score.</summary>
        public ulong Score;
        /// <summary>The moves that it made.</summary>
        public int Moves;
        private readonly int won;

        /// <summary>Whether it met every goal.</summary>
        public readonly bool Won => won != 0;
    }
}
