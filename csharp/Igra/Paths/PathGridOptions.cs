#nullable enable
using Igra.Native;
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

    /// <summary>How a grid's cells connect, and where they lie. Start from <see cref="Default"/>.</summary>
    public unsafe struct PathGridOptions
    {
        private IgraGridOptions native;

        /// <summary>Eight neighbours, no corner cutting, and cells of size 1 from the origin of the XZ plane.</summary>
        public static PathGridOptions Default
        {
            get
            {
                PathGridOptions options;
                igra_grid_options_init(&options.native, (uint)sizeof(IgraGridOptions));
                return options;
            }
        }

        /// <summary>Which cells are a step apart.</summary>
        public GridNeighbors Neighbors
        {
            readonly get => (GridNeighbors)native.neighbors;
            set => native.neighbors = (uint)value;
        }

        /// <summary>Applies to eight neighbours only.</summary>
        public CornerRule CornerRule
        {
            readonly get => (CornerRule)native.corner_rule;
            set => native.corner_rule = (uint)value;
        }

        /// <summary>The plane of the cells.</summary>
        public GridPlane Plane { readonly get => (GridPlane)native.plane; set => native.plane = (uint)value; }

        /// <summary>The lowest corner: the centre of cell (0, 0) is half a cell further along both axes.</summary>
        public Vector3 Origin
        {
            readonly get => new Vector3(native.origin.x, native.origin.y, native.origin.z);
            set => native.origin = *(IgraVec3*)&value;
        }

        /// <summary>
        /// The distance between the centres of two cells in a row. Costs count cells, whatever their size.
        /// </summary>
        public float CellSize { readonly get => native.cell_size; set => native.cell_size = value; }

        internal static PathGridOptions Of(in IgraGridInfo info)
        {
            PathGridOptions options = Default;
            ref IgraGridOptions to = ref options.native;
            (to.neighbors, to.corner_rule, to.plane) = (info.neighbors, info.corner_rule, info.plane);
            (to.origin, to.cell_size) = (info.origin, info.cell_size);
            return options;
        }
    }
}
