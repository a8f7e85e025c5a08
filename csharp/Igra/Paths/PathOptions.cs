#nullable enable
using Igra.Native;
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

    /// <summary>Who is walking on a grid, and what path is wanted. Start from <see cref="Default"/>.</summary>
    public unsafe struct PathOptions
    {
        private IgraPathOptions native;

        /// <summary>The cheapest path for a unit of one cell, with every cell of it.</summary>
        public static PathOptions Default
        {
            get
            {
                PathOptions options;
                igra_path_options_init(&options.native, (uint)sizeof(IgraPathOptions));
                return options;
            }
        }

        /// <summary>
        /// The side of the square that the unit covers, with its cell as the lowest corner. On hexagons it covers the
        /// cells fewer than this many steps away. It pays for the dearest ground that it covers.
        /// </summary>
        public int UnitSize { readonly get => (int)native.unit_size; set => native.unit_size = (uint)value; }

        /// <summary>Dearer paths are not found. Inclusive, and infinite by default.</summary>
        public float MaxCost { readonly get => native.max_cost; set => native.max_cost = value; }

        /// <summary>
        /// An end that is blocked or off the grid moves to the nearest open cell within this many cells.
        /// </summary>
        public int SnapRadius { readonly get => (int)native.snap_radius; set => native.snap_radius = (uint)value; }

        /// <summary>
        /// Whether a goal that is blocked or out of reach gives the path to the closest cell in reach.
        /// </summary>
        public bool Partial { readonly get => native.partial != 0; set => native.partial = value ? 1u : 0u; }

        /// <summary>Which cells of the path are written.</summary>
        public PathShape Shape { readonly get => (PathShape)native.shape; set => native.shape = (uint)value; }

        /// <summary>What a step of length 1 into a terrain byte costs this unit. By default it is the byte.</summary>
        public readonly float GetCost(byte terrain) => native.costs[terrain];

        /// <summary>Sets what a terrain byte costs, from 1/256 to 1024. 0 or infinity bars the unit from it.</summary>
        public void SetCost(byte terrain, float cost) => native.costs[terrain] = cost;

        /// <summary>The options as views take them: in <paramref name="copy"/>, or null for the defaults.</summary>
        internal static PathOptions* Address(in PathOptions? options, PathOptions* copy)
        {
            if (!options.HasValue) return null;
            *copy = options.GetValueOrDefault();
            return copy;
        }
    }
}
