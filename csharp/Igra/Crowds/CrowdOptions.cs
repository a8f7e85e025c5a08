#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>How agents keep out of each other's way.</summary>
    public enum Avoidance : uint
    {
        /// <summary>Reciprocal velocity obstacles: agents see collisions coming, and barely overlap.</summary>
        Orca = IGRA_AVOIDANCE_ORCA,
        /// <summary>Agents that touch push apart. It is cheaper, and a horde may squeeze.</summary>
        Separation = IGRA_AVOIDANCE_SEPARATION,
    }
}
