#nullable enable
using Igra.Native;
using static Igra.Interop;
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
            int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_grid_find_paths(Handle, (IgraPathRequest*)requests, (uint)count,
                (IgraPathOptions*)options,
                (IgraPath*)paths, (IgraCell*)cells, Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>Finds the path from each start to whichever goal is the cheapest for it to reach.</summary>
        public Status FindPathsToNearest(Cell* starts, int count, Cell* goals, int goalCount, PathOptions* options,
            PathResult* paths, Cell* cells, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_grid_find_paths_to_nearest(Handle, (IgraCell*)starts, (uint)count, (IgraCell*)goals,
                (uint)goalCount, (IgraPathOptions*)options, (IgraPath*)paths, (IgraCell*)cells, Capacity(capacity),
                    &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>Gives the first start that walls on the cells would cut off from the goal, or NoId.</summary>
        public Status WouldBlock(Cell* cells, int count, Cell* starts, int startCount, Cell goal, PathOptions* options,
            out int firstCutOff)
        {
            uint first = IGRA_NO_ID;
            int status = igra_grid_would_block(Handle, (IgraCell*)cells, (uint)count, (IgraCell*)starts,
                (uint)startCount,
                (IgraCell*)&goal, (IgraPathOptions*)options, &first);
            firstCutOff = (int)first;
            return (Status)status;
        }

        /// <summary>Writes Found for each clear line, None for a blocked one, or what is wrong with an end.</summary>
        public Status LineOfSight(PathRequest* lines, int count, PathOptions* options, Outcome* outcomes) =>
            (Status)igra_grid_line_of_sight(Handle, (IgraPathRequest*)lines, (uint)count, (IgraPathOptions*)options,
                (int*)outcomes);

        /// <summary>Writes whether both cells of each pair are open and no walls part them.</summary>
        public Status Connected(PathRequest* pairs, int count, bool* connected) =>
            (Status)igra_grid_connected(Handle, (IgraPathRequest*)pairs, (uint)count, (byte*)connected);

        /// <summary>Lists the cells within a cost of the start, cheapest first.</summary>
        public Status Reachable(Cell start, float maxCost, PathOptions* options, ReachedCell* reached, int capacity,
            out int needed)
        {
            uint size = 0;
            int status = igra_grid_reachable(Handle, (IgraCell*)&start, maxCost, (IgraPathOptions*)options,
                (IgraReachedCell*)reached, Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>Writes each cell's byte, or 0 off the grid.</summary>
        public Status GetCells(Cell* cells, int count, byte* terrain) =>
            (Status)igra_grid_get_cells(Handle, (IgraCell*)cells, (uint)count, terrain);

        /// <summary>Writes the cell of a unit that is centred on each position. The stride is in bytes.</summary>
        public Status WorldToCells(Vector3* positions, int stride, int count, int unitSize, Cell* cells) =>
            (Status)igra_grid_world_to_cells(Handle, (IgraVec3*)positions, (uint)stride, (uint)count, (uint)unitSize,
                (IgraCell*)cells);

        /// <summary>Writes the centre of a unit on each cell, at the cell's height. The stride is in bytes.</summary>
        public Status CellsToWorld(Cell* cells, int count, int unitSize, Vector3* positions, int stride) =>
            (Status)igra_grid_cells_to_world(Handle, (IgraCell*)cells, (uint)count, (uint)unitSize,
                (IgraVec3*)positions,
                (uint)stride);
    }
}
