#nullable enable
using System;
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
    /// <summary>A map of cells, each a wall or ground with a cost, on which to find paths.</summary>
    public sealed unsafe partial class PathGrid : NativeObject<PathGridView>, IRollbackObject
    {
        /// <summary>
        /// Makes a grid from one byte per cell, at y * width + x. 0 is a wall; otherwise a step into the cell costs
        /// its length times the byte.
        /// </summary>
        public PathGrid(int width, int height, ReadOnlySpan<byte> terrain, PathGridOptions? options = null)
        {
            (int columns, int rows) = (Unsigned(width, nameof(width)), Unsigned(height, nameof(height)));
            RequireLength(terrain.Length, (long)width * height, nameof(terrain));
            PathGridOptions chosen = options ?? PathGridOptions.Default;
            IgraGrid handle;
            fixed (byte* from = terrain.Pinnable()) Check(igra_grid_create(columns, rows, from, &chosen,
                out handle));
            Adopt(handle);
        }

        private PathGrid() { }

        /// <summary>Cells in a row.</summary>
        public int Width { get; private set; }

        /// <summary>The number of rows.</summary>
        public int Height { get; private set; }

        /// <summary>The options that the grid was made with.</summary>
        public PathGridOptions Options
        {
            get
            {
                Check(igra_grid_has_wide_lines(Handle, out int wideLines));
                return PathGridOptions.Of(Info(), wideLines != 0);
            }
        }

        /// <summary>How many times a cell has changed since the grid was made or loaded.</summary>
        public long Revision => Info().Revision;

        internal new PathGridView View => new PathGridView(Handle);

        private protected override PathGridView LendView() => View;

        internal IgraGrid Handle => new IgraGrid { bits = Bits };

        /// <summary>A cell's terrain byte. Off the grid it reads as 0, and cannot be set.</summary>
        public byte this[Cell cell]
        {
            get
            {
                byte terrain;
                Check(View.GetCells(&cell, 1, &terrain));
                return terrain;
            }
            set => Check(igra_grid_set_cells(Handle, &cell, &value, 1));
        }

        /// <inheritdoc cref="this[Cell]"/>
        public byte this[int x, int y] { get => this[new Cell(x, y)]; set => this[new Cell(x, y)] = value; }

        /// <summary>Makes a grid from what <see cref="Save"/> gave.</summary>
        public static PathGrid Load(ReadOnlySpan<byte> bytes)
        {
            var grid = new PathGrid();
            IgraGrid handle;
            fixed (byte* from = bytes.Pinnable()) grid.Check(igra_grid_load(from, bytes.Length, out handle));
            return grid.Adopt(handle);
        }

        /// <summary>The grid's options, terrain and heights, as bytes that load on any machine.</summary>
        public byte[] Save() => Saved();

        /// <summary>Writes the terrain as it is now, at y * Width + x.</summary>
        public void GetTerrain(Span<byte> terrain)
        {
            fixed (byte* to = terrain) Check(igra_grid_terrain(Handle, to, terrain.Length, out int needed));
        }

        /// <summary>Gives each cell its new byte, in order. A cell off the grid throws, and nothing changes.</summary>
        public void SetCells(ReadOnlySpan<Cell> cells, ReadOnlySpan<byte> terrain)
        {
            RequireLength(terrain.Length, cells.Length, nameof(terrain));
            fixed (Cell* at = cells.Pinnable())
            fixed (byte* from = terrain.Pinnable())
                Check(igra_grid_set_cells(Handle, at, from, cells.Length));
        }

        /// <summary>
        /// Gives one byte to a rectangle of cells from its lowest corner. The part off the grid is ignored.
        /// </summary>
        public void Fill(Cell corner, int width, int height, byte terrain) =>
            Check(igra_grid_fill(Handle, corner.X, corner.Y, Unsigned(width, nameof(width)), Unsigned(height,
                nameof(height)), terrain));

        /// <summary>
        /// Gives every cell a height above the origin, or with none makes the grid flat. Costs ignore them.
        /// </summary>
        public void SetHeights(ReadOnlySpan<float> heights)
        {
            fixed (float* from = heights.Pinnable()) Check(igra_grid_set_heights(Handle, from, heights.Length));
        }

        /// <summary>The cell of a unit that is centred on a position. It may be off the grid.</summary>
        public Cell WorldToCell(Vector3 position, int unitSize = 1)
        {
            Cell cell;
            Check(View.WorldToCells(&position, sizeof(Vector3), 1, unitSize, &cell));
            return cell;
        }

        /// <summary>The centre of a unit on a cell, at the cell's height.</summary>
        public Vector3 CellToWorld(Cell cell, int unitSize = 1)
        {
            Vector3 position;
            Check(View.CellsToWorld(&cell, 1, unitSize, &position, sizeof(Vector3)));
            return position;
        }

        /// <summary><see cref="WorldToCell"/> for many positions.</summary>
        public void WorldToCells(ReadOnlySpan<Vector3> positions, Span<Cell> cells, int unitSize = 1)
        {
            RequireRoom(cells.Length, positions.Length, nameof(cells));
            fixed (Vector3* from = positions.Pinnable())
            fixed (Cell* to = cells)
                Check(View.WorldToCells(from, sizeof(Vector3), positions.Length, unitSize, to));
        }

        /// <summary><see cref="CellToWorld"/> for many cells.</summary>
        public void CellsToWorld(ReadOnlySpan<Cell> cells, Span<Vector3> positions, int unitSize = 1)
        {
            RequireRoom(positions.Length, cells.Length, nameof(positions));
            fixed (Cell* from = cells.Pinnable())
            fixed (Vector3* to = positions)
                Check(View.CellsToWorld(from, cells.Length, unitSize, to, sizeof(Vector3)));
        }

        /// <summary>Becomes the same as another.</summary>
        public void CopyFrom(PathGrid source) =>
            Copied(igra_grid_copy(Handle, new IgraGrid { bits = BitsOf(source) }), source);

        /// <inheritdoc/>
        public ulong Hash() => Hashed(igra_grid_hash(Handle, out ulong hash), hash);

        internal override void Refresh()
        {
            GridInfo info = Info();
            (Width, Height) = (info.Width, info.Height);
        }

        private protected override Status SaveTo(byte* bytes, int capacity, out int needed) =>
            igra_grid_save(Handle, bytes, capacity, out needed);

        private protected override void Destroy(ulong handle) => igra_grid_destroy(new IgraGrid { bits = handle });

        private PathGrid Adopt(IgraGrid handle)
        {
            Bits = handle.bits;
            Refresh();
            return this;
        }

        private GridInfo Info()
        {
            Check(igra_grid_info(Handle, out GridInfo info));
            return info;
        }
    }
}
