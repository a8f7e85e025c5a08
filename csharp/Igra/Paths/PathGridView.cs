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

        /// <summary>Writes whether the unit has any path for each request.</summary>
        public Status CanReach(PathRequest* requests, int count, PathOptions* options, bool* answers) =>
            igra_grid_can_reach(Handle, requests, count, options, (byte*)answers);

        /// <summary>
        /// Writes the cell closest to each goal that the unit can get to, or int.MinValue twice for a bad start.
        /// </summary>
        public Status ClosestReachable(PathRequest* requests, int count, PathOptions* options, Cell* cells) =>
            igra_grid_closest_reachable(Handle, requests, count, options, cells);

        /// <summary>Lists the cells that a unit can move to under some rules, cheapest first.</summary>
        public Status FindRange(Cell start, float maxCost, CellRule* rules, int ruleCount, PathOptions* options,
            RangeCell* range, int capacity, out int needed) =>
            igra_grid_movement_range(Handle, &start, maxCost, rules, ruleCount, options, range, capacity, out needed);

        /// <summary>Writes the fewest steps between the cells of each pair on open ground.</summary>
        public Status Distances(PathRequest* pairs, int count, int* distances) =>
            igra_grid_distances(Handle, pairs, count, distances);

        /// <summary>Lists the cells of the grid that are one step from a cell, which are at most 8.</summary>
        public Status Neighbors(Cell center, Cell* cells, int capacity, out int needed) =>
            igra_grid_neighbors(Handle, &center, cells, capacity, out needed);

        /// <summary>Lists the cells of the grid whose distance from a cell lies in a range.</summary>
        public Status Ring(Cell center, int inner, int outer, Cell* cells, int capacity, out int needed) =>
            igra_grid_ring(Handle, &center, inner, outer, cells, capacity, out needed);

        /// <summary>Lists the steps that keep closest to a straight line.</summary>
        public Status Line(Cell start, Cell goal, Cell* cells, int capacity, out int needed) =>
            igra_grid_line(Handle, &start, &goal, cells, capacity, out needed);

        /// <summary>Lists the cells that a viewer sees.</summary>
        public Status FieldOfView(Viewer viewer, SightOptions* options, Cell* cells, int capacity, out int needed) =>
            igra_grid_field_of_view(Handle, &viewer, options, cells, capacity, out needed);

        /// <summary>Writes Found for each viewer that sees its target, None if not, or what is wrong with it.</summary>
        public Status CanSee(Viewer* viewers, Cell* targets, int count, SightOptions* options, Outcome* outcomes) =>
            igra_grid_can_see(Handle, viewers, targets, count, options, outcomes);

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
