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
    /// A <see cref="PathGrid"/>'s queries for Burst jobs: pointers in, a status out, and no exceptions.
    /// Null options mean the defaults.
    /// </summary>
    public readonly unsafe struct PathGridView
    {
        internal readonly IgraGrid Handle;

        internal PathGridView(IgraGrid handle) => Handle = handle;

        /// <summary>
        /// Finds the cheapest path for each request. The paths are complete even if the cells do not fit.
        /// </summary>
        public Status FindPaths(PathRequest* requests, int count, PathOptions* options, PathResult* paths, Cell* cells,
            int capacity, out int needed) =>
            igra_grid_find_paths(Handle, requests, count, options, paths, cells, capacity, out needed);

        /// <summary>Finds the path from each start to whichever goal is the cheapest for it to reach.</summary>
        public Status FindPathsToNearest(Cell* starts, int count, Cell* goals, int goalCount, PathOptions* options,
            PathResult* paths, Cell* cells, int capacity, out int needed) =>
            igra_grid_find_paths_to_nearest(Handle, starts, count, goals, goalCount, options, paths, cells, capacity,
                out needed);

        /// <summary>Gives the first start that walls on the cells would cut off from the goal, or NoId.</summary>
        public Status WouldBlock(Cell* cells, int count, Cell* starts, int startCount, Cell goal, PathOptions* options,
            out int firstCutOff)
        {
            Status status = igra_grid_would_block(Handle, cells, count, starts, startCount, &goal, options,
                out firstCutOff);
            if (status != Status.Ok) firstCutOff = IgraLibrary.NoId;
            return status;
        }

        /// <summary>Writes Found for each clear line, None for a blocked one, or what is wrong with an end.</summary>
        public Status LineOfSight(PathRequest* lines, int count, PathOptions* options, Outcome* outcomes) =>
            igra_grid_line_of_sight(Handle, lines, count, options, outcomes);

        /// <summary>Writes whether both cells of each pair are open and no walls part them.</summary>
        public Status Connected(PathRequest* pairs, int count, bool* connected) =>
            igra_grid_connected(Handle, pairs, count, (byte*)connected);

        /// <summary>Lists the cells within a cost of the start, cheapest first.</summary>
        public Status Reachable(Cell start, float maxCost, PathOptions* options, ReachedCell* reached, int capacity,
            out int needed) =>
            igra_grid_reachable(Handle, &start, maxCost, options, reached, capacity, out needed);

        /// <summary>Writes each cell's byte, or 0 off the grid.</summary>
        public Status GetCells(Cell* cells, int count, byte* terrain) =>
            igra_grid_get_cells(Handle, cells, count, terrain);

        /// <summary>Writes the cell of a unit that is centred on each position. The stride is in bytes.</summary>
        public Status WorldToCells(Vector3* positions, int stride, int count, int unitSize, Cell* cells) =>
            igra_grid_world_to_cells(Handle, positions, stride, count, unitSize, cells);

        /// <summary>Writes the centre of a unit on each cell, at the cell's height. The stride is in bytes.</summary>
        public Status CellsToWorld(Cell* cells, int count, int unitSize, Vector3* positions, int stride) =>
            igra_grid_cells_to_world(Handle, cells, count, unitSize, positions, stride);
    }
}
