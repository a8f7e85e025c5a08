#nullable enable
using System;
using System.Collections.Generic;
using static Igra.Interop;

namespace Igra
{
    public sealed unsafe partial class PathGrid
    {
        /// <summary>
        /// Writes the cells that a unit can move to under some rules, cheapest first and each with its way there, and
        /// returns how many there are. A short span gets the cheapest.
        /// </summary>
        public int FindRange(Cell start, float maxCost, ReadOnlySpan<CellRule> rules, Span<RangeCell> range,
            in PathOptions? options = null)
        {
            PathOptions copy;
            fixed (CellRule* from = rules.Pinnable())
            fixed (RangeCell* to = range)
            {
                Fits(View.FindRange(start, maxCost, from, rules.Length, PathOptions.Address(options, &copy), to,
                    range.Length, out int needed));
                return needed;
            }
        }

        /// <summary>Replaces the range's contents with the cells that a unit can move to under some rules.</summary>
        public void FindRange(Cell start, float maxCost, ReadOnlySpan<CellRule> rules, MovementRange range,
            in PathOptions? options = null)
        {
            int needed;
            do needed = FindRange(start, maxCost, rules, SpareBuffer<RangeCell>.Items, options);
            while (!range.Take(needed));
        }

        /// <summary>The fewest steps between two cells on open ground.</summary>
        public int Distance(Cell a, Cell b)
        {
            var pair = new PathRequest(a, b);
            int distance;
            Check(View.Distances(&pair, 1, &distance));
            return distance;
        }

        /// <summary>
        /// Replaces the list's contents with the cells of the grid that are one step from a cell, anticlockwise from
        /// +x, walls included.
        /// </summary>
        public void Neighbors(Cell center, List<Cell> cells)
        {
            const int Most = 8;
            Cell* found = stackalloc Cell[Most];
            Check(View.Neighbors(center, found, Most, out int needed));
            new ReadOnlySpan<Cell>(found, needed).CopyTo(cells.Resize(needed));
        }

        /// <summary>
        /// Replaces the list's contents with the cells of the grid that are from <paramref name="inner"/> to
        /// <paramref name="outer"/> steps from a cell, row by row, walls included.
        /// </summary>
        public void Ring(Cell center, int inner, int outer, List<Cell> cells)
        {
            (int least, int most) = (Unsigned(inner, nameof(inner)), Unsigned(outer, nameof(outer)));
            int needed;
            do
            {
                Cell[] spare = SpareBuffer<Cell>.Items;
                fixed (Cell* to = spare) Fits(View.Ring(center, least, most, to, spare.Length, out needed));
            }
            while (!SpareBuffer<Cell>.Deliver(needed, cells));
        }

        /// <summary>
        /// Replaces the list's contents with the steps that keep closest to a straight line, ends and walls included.
        /// </summary>
        public void Line(Cell start, Cell goal, List<Cell> cells)
        {
            Fits(View.Line(start, goal, null, 0, out int needed));
            fixed (Cell* to = cells.Resize(needed)) Check(View.Line(start, goal, to, needed, out needed));
        }
    }
}
