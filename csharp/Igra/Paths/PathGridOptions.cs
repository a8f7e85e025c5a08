#nullable enable
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>Which cells are a step apart.</summary>
    public enum GridNeighbors : uint
    {
        /// <summary>Across sides and corners.</summary>
        Eight = IGRA_NEIGHBORS_EIGHT,
        /// <summary>Across sides.</summary>
        Four = IGRA_NEIGHBORS_FOUR,
        /// <summary>Pointy-topped hexagons, with odd rows shifted half a cell towards +x.</summary>
        Hex = IGRA_NEIGHBORS_HEX,
    }

    /// <summary>What a diagonal step needs of the two cells beside it.</summary>
    public enum CornerRule : uint
    {
        /// <summary>Both are open, so paths never touch a wall.</summary>
        BothOpen = IGRA_CORNERS_BOTH_OPEN,
        /// <summary>At least one is open.</summary>
        OneOpen = IGRA_CORNERS_ONE_OPEN,
        /// <summary>Nothing, so paths squeeze between walls that meet at a corner.</summary>
        Always = IGRA_CORNERS_ALWAYS,
    }

    /// <summary>The plane of the world in which a grid lies.</summary>
    public enum GridPlane : uint
    {
        /// <summary>Rows follow one another along z, and heights are along y.</summary>
        XZ = IGRA_GRID_PLANE_XZ,
        /// <summary>Rows follow one another along y, and heights are along z.</summary>
        XY = IGRA_GRID_PLANE_XY,
    }

    public partial struct PathGridOptions
    {
        internal static PathGridOptions Of(in GridInfo info, bool wideLines)
        {
            PathGridOptions options = Default;
            (options.Neighbors, options.CornerRule, options.Plane) = (info.Neighbors, info.CornerRule, info.Plane);
            (options.Origin, options.CellSize, options.WideLines) = (info.Origin, info.CellSize, wideLines);
            return options;
        }
    }
}
