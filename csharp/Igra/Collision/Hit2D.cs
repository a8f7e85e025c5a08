#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    public readonly partial struct Hit2D
    {
        /// <summary>Whether something was met.</summary>
        public bool Found => Outcome == Outcome.Found;

        /// <summary>Whether the query began inside a solid, or touching it.</summary>
        public bool StartedInside => (flags & IGRA_HIT_STARTED_INSIDE) != 0;

        /// <summary>Whether a chain's edge was met from its left.</summary>
        public bool BackFace => (flags & IGRA_HIT_BACK_FACE) != 0;

        /// <summary>The hit of any query of 2D shapes.</summary>
        public static unsafe explicit operator Hit2D(Hit hit) => *(Hit2D*)&hit;
    }
}
