#nullable enable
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
}
