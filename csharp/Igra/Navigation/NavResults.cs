#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    public readonly partial struct NavPoint
    {
        /// <summary>Whether there is such a point.</summary>
        public bool Found => Outcome == Outcome.Found;
    }

    public readonly partial struct NavWalk
    {
        /// <summary>Whether nothing was in the way.</summary>
        public bool Arrived => End.Found;
    }

    public partial struct NavPlace
    {
        /// <summary>Whether it is on the mesh. The end of a move is, even if a wall stopped it.</summary>
        public readonly bool Found => Polygon != 0;
    }

    public readonly partial struct NavHit
    {
        /// <summary>Whether a wall was met or found.</summary>
        public bool HitWall => Normal != default;
    }

    public readonly partial struct BakeProgress
    {
        /// <summary>Whether every tile is baked.</summary>
        public bool IsDone => Done == Total;
    }

    /// <summary>What a <see cref="NavEdge"/> stands for.</summary>
    public enum NavEdgeKind : uint
    {
        /// <summary>Part of the outline.</summary>
        Wall = IGRA_NAV_EDGE_WALL,
        /// <summary>A join between two polygons.</summary>
        Portal = IGRA_NAV_EDGE_PORTAL,
        /// <summary>One way over a link.</summary>
        Link = IGRA_NAV_EDGE_LINK,
    }
}
