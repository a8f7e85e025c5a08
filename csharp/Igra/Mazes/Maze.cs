#nullable enable
using System;
using Igra.Native;
using static Igra.Interop;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>
    /// A generated level. Its border is solid, and all its floor is connected through shared edges. Arrays with an
    /// element for each cell hold it at y * Width + x.
    /// </summary>
    public sealed unsafe partial class Maze : NativeObject<MazeView>
    {
        private MazeTile[]? cachedTiles;
        private int[]? cachedDistances;

        /// <summary>
        /// Generates a level. A seed with the same size and options gives the same level everywhere.
        /// </summary>
        public Maze(ulong seed, int width, int height, MazeOptions? options = null)
        {
            MazeOptions chosen = options ?? MazeOptions.Default;
            Check(igra_maze_create(seed, Unsigned(width, nameof(width)), Unsigned(height, nameof(height)), &chosen,
                out IgraMaze handle));
            (Bits, Width, Height) = (handle.bits, width, height);
        }

        private Maze(ReadOnlySpan<byte> bytes)
        {
            IgraMaze handle;
            fixed (byte* from = bytes.Pinnable()) Check(igra_maze_load(from, bytes.Length, out handle));
            Bits = handle.bits;
            Check(igra_maze_size(handle, out int width, out int height));
            (Width, Height) = (width, height);
        }

        /// <summary>Cells in a row.</summary>
        public int Width { get; }

        /// <summary>The number of rows.</summary>
        public int Height { get; }

        /// <summary>Where the player starts. Among several rooms, it is the centre of one.</summary>
        public Cell Entrance => Route().Entrance;

        /// <summary>The cell furthest from the entrance or, among several rooms, the furthest centre.</summary>
        public Cell Exit => Route().Exit;

        /// <summary>The steps from the entrance to the exit.</summary>
        public int RouteLength => Route().Steps;

        internal new MazeView View => new MazeView(Handle);

        private protected override MazeView LendView() => View;

        internal IgraMaze Handle => new IgraMaze { bits = Bits };

        /// <summary>A cell's tile. Outside the level there is void.</summary>
        public MazeTile this[int x, int y] => Contains(x, y) ? (cachedTiles ??= Tiles())[y * Width + x] : MazeTile.Void;

        /// <inheritdoc cref="this[int, int]"/>
        public MazeTile this[Cell cell] => this[cell.X, cell.Y];

        /// <summary>Makes a level from what <see cref="Save"/> gave.</summary>
        public static Maze Load(ReadOnlySpan<byte> bytes) => new Maze(bytes);

        /// <summary>The level, as bytes that load on any machine.</summary>
        public byte[] Save() => Saved();

        /// <summary>Whether a cell can be walked on.</summary>
        public bool IsFloor(Cell cell) => this[cell] >= MazeTile.Room;

        /// <summary>A cell's steps from the entrance, across edges, or -1 if it is not floor.</summary>
        public int Distance(Cell cell) =>
            Contains(cell.X, cell.Y) ? (cachedDistances ??= Distances())[cell.Y * Width + cell.X] : -1;

        /// <summary>One byte per cell: 1 for floor, 0 otherwise.</summary>
        public byte[] Terrain()
        {
            Fits(igra_maze_terrain(Handle, null, 0, out int needed));
            var items = new byte[needed];
            fixed (byte* to = items) Check(igra_maze_terrain(Handle, to, needed, out needed));
            return items;
        }

        /// <summary>Writes the terrain to the caller's buffer.</summary>
        public void GetTerrain(Span<byte> terrain)
        {
            fixed (byte* to = terrain) Check(View.Terrain(to, terrain.Length, out _));
        }

        /// <summary>One tile per cell.</summary>
        public MazeTile[] Tiles()
        {
            Fits(igra_maze_tiles(Handle, null, 0, out int needed));
            var items = new MazeTile[needed];
            fixed (MazeTile* to = items) Check(igra_maze_tiles(Handle, (byte*)to, needed, out needed));
            return items;
        }

        /// <summary>Each cell's steps from the entrance, or -1 where it is solid.</summary>
        public int[] Distances()
        {
            Fits(igra_maze_distances(Handle, null, 0, out int needed));
            var items = new int[needed];
            fixed (int* to = items) Check(igra_maze_distances(Handle, to, needed, out needed));
            return items;
        }

        /// <summary>A dungeon's rooms, without their walls. Other kinds have none.</summary>
        public CellRect[] Rooms()
        {
            Fits(igra_maze_rooms(Handle, null, 0, out int needed));
            var items = new CellRect[needed];
            fixed (CellRect* to = items) Check(igra_maze_rooms(Handle, to, needed, out needed));
            return items;
        }

        /// <summary>A dungeon's graph of rooms: the spanning tree first, then the loops.</summary>
        public RoomLink[] Links()
        {
            Fits(igra_maze_links(Handle, null, 0, out int needed));
            var items = new RoomLink[needed];
            fixed (RoomLink* to = items) Check(igra_maze_links(Handle, to, needed, out needed));
            return items;
        }

        /// <summary>The cells of a dungeon's quadtree, each before its children.</summary>
        public MazePartition[] Partitions()
        {
            Fits(igra_maze_partitions(Handle, null, 0, out int needed));
            var items = new MazePartition[needed];
            fixed (MazePartition* to = items)
                Check(igra_maze_partitions(Handle, to, needed, out needed));
            return items;
        }

        /// <summary>Seeded, spaced floor cells: as many of <paramref name="count"/> as there is room for.</summary>
        public Cell[] SpawnPoints(ulong seed, int count, SpawnOptions? options = null)
        {
            var points = new Cell[Math.Min(Unsigned(count, nameof(count)), Width * Height)];
            Array.Resize(ref points, SpawnPoints(seed, points, options));
            return points;
        }

        /// <summary>Fills the caller's buffer with spawn points, and returns how many there was room for.</summary>
        public int SpawnPoints(ulong seed, Span<Cell> points, SpawnOptions? options = null)
        {
            SpawnOptions chosen = options ?? SpawnOptions.Default;
            int found;
            fixed (Cell* to = points) Check(View.SpawnPoints(seed, points.Length, &chosen, to, out found));
            return found;
        }

        private protected override Status SaveTo(byte* bytes, int capacity, out int needed) =>
            igra_maze_save(Handle, bytes, capacity, out needed);

        private protected override void Destroy(ulong handle) => igra_maze_destroy(new IgraMaze { bits = handle });

        private bool Contains(int x, int y) => (uint)x < Width && (uint)y < Height;

        private (Cell Entrance, Cell Exit, int Steps) Route()
        {
            Check(View.Route(out Cell entrance, out Cell exit, out int steps));
            return (entrance, exit, steps);
        }
    }
}
