#nullable enable
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public unsafe partial struct MazeGeometryOptions
    {
        /// <summary>The middle of a cell's floor.</summary>
        public readonly Vector3 CellToWorld(Cell cell)
        {
            MazeGeometryOptions options = this;
            Vector3 position;
            Interop.Check(igra_maze_cells_to_world(&cell, 1, &options, &position, 12));
            return position;
        }

        /// <summary>The cell under a position, which may be outside the level.</summary>
        public readonly Cell WorldToCell(Vector3 position)
        {
            MazeGeometryOptions options = this;
            Cell cell;
            Interop.Check(igra_maze_world_to_cells(&position, 12, 1, &options, &cell));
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
