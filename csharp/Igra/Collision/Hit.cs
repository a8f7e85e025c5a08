#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    public readonly partial struct Hit
    {
        /// <summary>Whether something was met.</summary>
        public bool Found => Outcome == Outcome.Found;

        /// <summary>Whether the query began inside a solid, or touching it.</summary>
        public bool StartedInside => (flags & IGRA_HIT_STARTED_INSIDE) != 0;

        /// <summary>Whether a triangle was met from behind.</summary>
        public bool BackFace => (flags & IGRA_HIT_BACK_FACE) != 0;
    }
}
