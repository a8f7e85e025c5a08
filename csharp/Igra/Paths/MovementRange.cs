#nullable enable
using System;
using System.Collections.Generic;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>What a cell does to a move.</summary>
    [Flags]
    public enum CellEffects : uint
    {
        /// <summary>Nothing.</summary>
        None = 0,
        /// <summary>A unit that enters goes no further, as in a zone of control.</summary>
        EndsMove = IGRA_CELL_ENDS_MOVE,
        /// <summary>A unit may pass but not stop, as where a friend stands.</summary>
        PassOnly = IGRA_CELL_PASS_ONLY,
        /// <summary>A unit may not enter, as where an enemy stands.</summary>
        Blocked = IGRA_CELL_BLOCKED,
    }

    public partial struct CellRule
    {
        /// <summary>The rule that gives a cell some effects.</summary>
        public CellRule(Cell cell, CellEffects effects) => (Cell, Effects) = (cell, effects);
    }

    public readonly partial struct RangeCell
    {
        /// <summary>Whether a move may end here.</summary>
        public bool CanStop => (Effects & CellEffects.PassOnly) == 0;
    }

    /// <summary>Where a unit can move, cheapest first, and by which way. One range can be filled many times.</summary>
    public sealed class MovementRange
    {
        private readonly List<RangeCell> cells = new List<RangeCell>();
        private readonly Dictionary<Cell, int> places = new Dictionary<Cell, int>();

        /// <summary>How many cells there are, with those that can only be passed.</summary>
        public int Count => cells.Count;

        /// <summary>A cell by its place. The start is first.</summary>
        public RangeCell this[int place] => cells[place];

        /// <summary>Goes through the cells.</summary>
        public List<RangeCell>.Enumerator GetEnumerator() => cells.GetEnumerator();

        /// <summary>A cell's place, or -1 if it is out of range.</summary>
        public int IndexOf(Cell cell)
        {
            for (int place = places.Count; place < cells.Count; place++) places.Add(cells[place].Cell, place);
            return places.TryGetValue(cell, out int found) ? found : -1;
        }

        /// <summary>Whether the unit can get to a cell and stop there.</summary>
        public bool CanMoveTo(Cell cell) => IndexOf(cell) is int place && place >= 0 && cells[place].CanStop;

        /// <summary>
        /// Replaces the list's contents with the way from the start to a cell, and says whether it is in range.
        /// </summary>
        public bool PathTo(Cell cell, List<Cell> path)
        {
            path.Clear();
            for (int place = IndexOf(cell); place >= 0; place = cells[place].Previous) path.Add(cells[place].Cell);
            path.Reverse();
            return path.Count > 0;
        }

        internal bool Take(int needed)
        {
            places.Clear();
            return SpareBuffer<RangeCell>.Deliver(needed, cells);
        }
    }
}
