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
    /// <summary>
    /// Where a level lies in the world, and how its mesh and boxes are made. Start from <see cref="Default"/>.
    /// </summary>
    public unsafe struct MazeGeometryOptions
    {
        private IgraMazeGeometryOptions native;

        /// <summary>The defaults.</summary>
        public static MazeGeometryOptions Default
        {
            get
            {
                MazeGeometryOptions options;
                igra_maze_geometry_options_init(&options.native, (uint)sizeof(IgraMazeGeometryOptions));
                return options;
            }
        }

        /// <summary>The side of a cell. Default 1.</summary>
        public float CellSize { readonly get => native.cell_size; set => native.cell_size = value; }

        /// <summary>How far walls rise from the floor. Default 2.</summary>
        public float WallHeight { readonly get => native.wall_height; set => native.wall_height = value; }

        /// <summary>The outer corner of cell (0, 0), on the floor. Default zero.</summary>
        public Vector3 Origin
        {
            readonly get => new Vector3(native.origin.x, native.origin.y, native.origin.z);
            set => native.origin = *(IgraVec3*)&value;
        }

        /// <summary>Where the floor lies. Walls rise along y from XZ, the default, and towards -z from XY.</summary>
        public GridPlane Plane { readonly get => (GridPlane)native.plane; set => native.plane = (uint)value; }

        /// <summary>
        /// Whether flat faces merge into large quads. Otherwise each cell has its own, for lighting by vertex.
        /// Default true.
        /// </summary>
        public bool MergeFaces { readonly get => native.merge_faces != 0; set => native.merge_faces = value ? 1u : 0u; }

        /// <summary>If above 0, the boxes end with one that lies under the whole level. Default 0.</summary>
        public float FloorThickness { readonly get => native.floor_thickness; set => native.floor_thickness = value; }

        /// <summary>The middle of a cell's floor.</summary>
        public readonly Vector3 CellToWorld(Cell cell)
        {
            IgraMazeGeometryOptions options = native;
            Vector3 position;
            Interop.Check(igra_maze_cells_to_world((IgraCell*)&cell, 1, &options, (IgraVec3*)&position, 12));
            return position;
        }

        /// <summary>The cell under a position, which may be outside the level.</summary>
        public readonly Cell WorldToCell(Vector3 position)
        {
            IgraMazeGeometryOptions options = native;
            Cell cell;
            Interop.Check(igra_maze_world_to_cells((IgraVec3*)&position, 12, 1, &options, (IgraCell*)&cell));
            return cell;
        }

        /// <summary>Options for a path grid that lies exactly on the level.</summary>
        public readonly PathGridOptions ToGridOptions()
        {
            PathGridOptions grid = PathGridOptions.Default;
            (grid.Origin, grid.CellSize, grid.Plane) = (Origin, CellSize, Plane);
            return grid;
        }
    }
}
