#nullable enable
using System;
using System.Collections.Generic;
using static Igra.Interop;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public sealed unsafe partial class PathGrid
    {
        [ThreadStatic] private static List<Cell>? cellsOfPoints;

        /// <summary>Finds the cheapest path, and replaces the list's contents with it.</summary>
        public PathResult FindPath(Cell start, Cell goal, List<Cell> cells, in PathOptions? options = null) =>
            FindPathToNearest(start, new ReadOnlySpan<Cell>(&goal, 1), cells, options);

        /// <summary>
        /// Finds the cheapest path between two positions, as the centres of its cells at their heights.
        /// </summary>
        public PathResult FindPath(Vector3 start, Vector3 goal, List<Vector3> points, in PathOptions? options = null)
        {
            int size = options?.UnitSize ?? 1;
            List<Cell> cells = cellsOfPoints ??= new List<Cell>();
            PathResult path = FindPath(WorldToCell(start, size), WorldToCell(goal, size), cells, options);
            CellsToWorld(cells.AsSpan(), points.Resize(cells.Count), size);
            return path;
        }

        /// <summary>Finds the path to whichever goal is the cheapest to reach.</summary>
        public PathResult FindPathToNearest(Cell start, ReadOnlySpan<Cell> goals, List<Cell> cells,
            in PathOptions? options = null)
        {
            PathResult path;
            FindPathsToNearest(new ReadOnlySpan<Cell>(&start, 1), goals, new Span<PathResult>(&path, 1), cells,
                options);
            return path;
        }

        /// <summary>
        /// Finds the cheapest path for each request, and returns how many cells they have together. The paths are
        /// always complete, and the cells of those that fit are written, so no room at all asks for costs alone.
        /// </summary>
        public int FindPaths(ReadOnlySpan<PathRequest> requests, Span<PathResult> paths, Span<Cell> cells,
            in PathOptions? options = null)
        {
            RequireRoom(paths.Length, requests.Length, nameof(paths));
            PathOptions copy;
            fixed (PathRequest* from = requests.Pinnable())
            fixed (PathResult* results = paths)
            fixed (Cell* to = cells)
            {
                Fits(View.FindPaths(from, requests.Length, PathOptions.Address(options, &copy), results, to,
                    cells.Length, out int needed));
                return needed;
            }
        }

        /// <summary>
        /// Finds the cheapest path for each request, and replaces the list's contents with their cells.
        /// </summary>
        public void FindPaths(ReadOnlySpan<PathRequest> requests, Span<PathResult> paths, List<Cell> cells,
            in PathOptions? options = null)
        {
            while (!SpareBuffer<Cell>.Deliver(FindPaths(requests, paths, SpareBuffer<Cell>.Items, options), cells)) { }
        }

        /// <summary>
        /// Finds the path from each start to whichever goal is the cheapest for it to reach, and returns how many
        /// cells they have together. The cells of those that fit are written.
        /// </summary>
        public int FindPathsToNearest(ReadOnlySpan<Cell> starts, ReadOnlySpan<Cell> goals, Span<PathResult> paths,
            Span<Cell> cells, in PathOptions? options = null)
        {
            RequireRoom(paths.Length, starts.Length, nameof(paths));
            PathOptions copy;
            fixed (Cell* from = starts.Pinnable(), ends = goals.Pinnable(), to = cells)
            fixed (PathResult* results = paths)
            {
                Fits(View.FindPathsToNearest(from, starts.Length, ends, goals.Length,
                    PathOptions.Address(options, &copy), results, to, cells.Length, out int needed));
                return needed;
            }
        }

        /// <summary>Finds the path from each start to its cheapest goal, with the cells in a list.</summary>
        public void FindPathsToNearest(ReadOnlySpan<Cell> starts, ReadOnlySpan<Cell> goals, Span<PathResult> paths,
            List<Cell> cells, in PathOptions? options = null)
        {
            int needed;
            do needed = FindPathsToNearest(starts, goals, paths, SpareBuffer<Cell>.Items, options);
            while (!SpareBuffer<Cell>.Deliver(needed, cells));
        }

        /// <summary>Whether a wall on the cell would leave no path from the start to the goal.</summary>
        public bool WouldBlock(Cell cell, Cell start, Cell goal, in PathOptions? options = null) =>
            WouldBlock(new ReadOnlySpan<Cell>(&cell, 1), new ReadOnlySpan<Cell>(&start, 1), goal, options);

        /// <summary>Whether walls on the cells would leave any of the starts with no path to the goal.</summary>
        public bool WouldBlock(ReadOnlySpan<Cell> cells, ReadOnlySpan<Cell> starts, Cell goal,
            in PathOptions? options = null)
        {
            PathOptions copy;
            fixed (Cell* walls = cells.Pinnable(), from = starts.Pinnable())
            {
                Check(View.WouldBlock(walls, cells.Length, from, starts.Length, goal,
                    PathOptions.Address(options, &copy), out int firstCutOff));
                return firstCutOff != IgraLibrary.NoId;
            }
        }

        /// <summary>Whether both cells are open and no walls part them. It takes no search.</summary>
        public bool Connected(Cell a, Cell b)
        {
            var pair = new PathRequest(a, b);
            bool connected;
            Check(View.Connected(&pair, 1, &connected));
            return connected;
        }

        /// <summary>Whether the unit has any path. It takes no search, unless MaxClimb and MaxDrop differ.</summary>
        public bool CanReach(Cell start, Cell goal, in PathOptions? options = null)
        {
            var request = new PathRequest(start, goal);
            PathOptions copy;
            bool answer;
            Check(View.CanReach(&request, 1, PathOptions.Address(options, &copy), &answer));
            return answer;
        }

        /// <summary>
        /// The cell closest to the goal that the unit can get to, or null if it cannot stand at the start. The goal
        /// may be anywhere.
        /// </summary>
        public Cell? ClosestReachable(Cell start, Cell goal, in PathOptions? options = null)
        {
            var request = new PathRequest(start, goal);
            PathOptions copy;
            Cell closest;
            Check(View.ClosestReachable(&request, 1, PathOptions.Address(options, &copy), &closest));
            return closest.X < 0 ? (Cell?)null : closest;
        }

        /// <summary>Whether the unit can step along every cell that the line between two centres meets.</summary>
        public bool LineOfSight(Cell from, Cell to, in PathOptions? options = null)
        {
            var line = new PathRequest(from, to);
            Outcome outcome;
            LineOfSight(new ReadOnlySpan<PathRequest>(&line, 1), new Span<Outcome>(&outcome, 1), options);
            return outcome == Outcome.Found;
        }

        /// <summary>Writes Found for each clear line, None for a blocked one, or what is wrong with an end.</summary>
        public void LineOfSight(ReadOnlySpan<PathRequest> lines, Span<Outcome> outcomes, in PathOptions? options = null)
        {
            RequireRoom(outcomes.Length, lines.Length, nameof(outcomes));
            PathOptions copy;
            fixed (PathRequest* from = lines.Pinnable())
            fixed (Outcome* to = outcomes)
                Check(View.LineOfSight(from, lines.Length, PathOptions.Address(options, &copy), to));
        }

        /// <summary>
        /// Writes the cells that cost at most <paramref name="maxCost"/> to reach, cheapest first, and returns how
        /// many there are. A short span gets the cheapest.
        /// </summary>
        public int Reachable(Cell start, float maxCost, Span<ReachedCell> reached, in PathOptions? options = null)
        {
            PathOptions copy;
            fixed (ReachedCell* to = reached)
            {
                Fits(View.Reachable(start, maxCost, PathOptions.Address(options, &copy), to, reached.Length,
                    out int needed));
                return needed;
            }
        }

        /// <summary>Replaces the list's contents with the cells within a cost of the start, cheapest first.</summary>
        public void Reachable(Cell start, float maxCost, List<ReachedCell> reached, in PathOptions? options = null)
        {
            int needed;
            do needed = Reachable(start, maxCost, SpareBuffer<ReachedCell>.Items, options);
            while (!SpareBuffer<ReachedCell>.Deliver(needed, reached));
        }
    }
}
