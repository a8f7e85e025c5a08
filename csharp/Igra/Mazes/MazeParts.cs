#nullable enable
using System.Runtime.InteropServices;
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

    /// <summary>A rectangle of cells.</summary>
    public struct CellRect
    {
        /// <summary>The first column.</summary>
        public int X;
        /// <summary>The first row.</summary>
        public int Y;
        /// <summary>The number of columns.</summary>
        public int Width;
        /// <summary>The number of rows.</summary>
        public int Height;

        /// <summary>The middle cell, or the later of two.</summary>
        public readonly Cell Center => new Cell(X + Width / 2, Y + Height / 2);

        /// <summary>Whether a cell is one of the rectangle's.</summary>
        public readonly bool Contains(Cell cell) => cell.X >= X && cell.X < X + Width && cell.Y >= Y && cell.Y < Y + Height;
    }

    /// <summary>A corridor between two rooms: an edge of the graph of rooms.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct RoomLink
    {
        /// <summary>The index of one room.</summary>
        public int From;
        /// <summary>The index of the other, which is greater.</summary>
        public int To;
        private readonly int isLoop;

        /// <summary>Whether it is an extra corridor, beside those of the spanning tree.</summary>
        public readonly bool IsLoop => isLoop != 0;
    }

    /// <summary>A cell of a dungeon's quadtree.</summary>
    public struct MazePartition
    {
        /// <summary>The cells that it covers.</summary>
        public CellRect Area;
        /// <summary>0 for the whole level.</summary>
        public int Depth;
        /// <summary>The index of a leaf's room, or IgraLibrary.NoId for a cell that was split.</summary>
        public int Room;
    }
}
