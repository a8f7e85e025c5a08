#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>What happened on a board.</summary>
    public enum Match3EventKind : uint
    {
        /// <summary>The player moved the piece. A swap gives two of these.</summary>
        Swapped = IGRA_MATCH3_EVENT_SWAPPED,
        /// <summary>The piece left the board.</summary>
        Cleared = IGRA_MATCH3_EVENT_CLEARED,
        /// <summary>A new piece appeared in place: a bonus, or one that the host set.</summary>
        Created = IGRA_MATCH3_EVENT_CREATED,
        /// <summary>The piece fell.</summary>
        Fell = IGRA_MATCH3_EVENT_FELL,
        /// <summary>A new piece fell in from a negative row, above the board.</summary>
        Spawned = IGRA_MATCH3_EVENT_SPAWNED,
        /// <summary>A match or a blast earned Value points.</summary>
        Scored = IGRA_MATCH3_EVENT_SCORED,
        /// <summary>The piece's bonus went off.</summary>
        Triggered = IGRA_MATCH3_EVENT_TRIGGERED,
        /// <summary>A blocker now has Value layers.</summary>
        BlockerHit = IGRA_MATCH3_EVENT_BLOCKER_HIT,
        /// <summary>The ice now has Value layers.</summary>
        IceHit = IGRA_MATCH3_EVENT_ICE_HIT,
        /// <summary>A shuffle moved the piece, and may have changed its colour.</summary>
        Shuffled = IGRA_MATCH3_EVENT_SHUFFLED,
    }
}
