#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>Which cells of a path are written.</summary>
    public enum PathShape : uint
    {
        /// <summary>Every cell.</summary>
        Cells = IGRA_PATH_CELLS,
        /// <summary>The ends, and the cells where it turns.</summary>
        Corners = IGRA_PATH_CORNERS,
        /// <summary>
        /// The ends of straight lines at any angle, which cross no wall and cost no more than the steps.
        /// </summary>
        Smooth = IGRA_PATH_SMOOTH,
    }

    public unsafe partial struct PathOptions
    {
        /// <summary>What a step of length 1 into a terrain byte costs this unit. By default it is the byte.</summary>
        public readonly float GetCost(byte terrain) => costs[terrain];

        /// <summary>Sets what a terrain byte costs, from 1/256 to 1024. 0 or infinity bars the unit from it.</summary>
        public void SetCost(byte terrain, float cost) => costs[terrain] = cost;

        /// <summary>The options as views take them: in <paramref name="copy"/>, or null for the defaults.</summary>
        internal static PathOptions* Address(in PathOptions? options, PathOptions* copy)
        {
            if (!options.HasValue) return null;
            *copy = options.GetValueOrDefault();
            return copy;
        }
    }
}
