#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>What fills a cell of a level.</summary>
    public enum MazeTile : byte
    {
        /// <summary>Solid rock that no floor touches.</summary>
        Void = IGRA_TILE_VOID,
        /// <summary>Solid, and touches floor at an edge or a corner.</summary>
        Wall = IGRA_TILE_WALL,
        /// <summary>The floor of a room or a cavern.</summary>
        Room = IGRA_TILE_ROOM,
        /// <summary>The floor of a corridor, a passage or a tunnel.</summary>
        Corridor = IGRA_TILE_CORRIDOR,
        /// <summary>Floor where a corridor passes through a room's wall.</summary>
        Door = IGRA_TILE_DOOR,
    }

    public partial struct CellRect
    {
        /// <summary>The middle cell, or the later of two.</summary>
        public readonly Cell Center => new Cell(X + Width / 2, Y + Height / 2);

        /// <summary>Whether a cell is one of the rectangle's.</summary>
        public readonly bool Contains(Cell cell) =>
            cell.X >= X && cell.X < X + Width && cell.Y >= Y && cell.Y < Y + Height;
    }
}
