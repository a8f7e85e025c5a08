#nullable enable
using System;
using System.Collections.Generic;
using Igra.Native;
using static Igra.Interop;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>
    /// A search that runs a few nodes each frame, and ends with the path that the grid would give at once.
    /// </summary>
    public sealed unsafe class GridSearch : NativeObject<GridSearchView>, IRollbackObject
    {
        /// <summary>Makes a search on a grid, with no request yet.</summary>
        public GridSearch(PathGrid grid)
        {
            Grid = grid ?? throw new ArgumentNullException(nameof(grid));
            Check(igra_grid_search_create(out IgraGridSearch handle));
            Bits = handle.bits;
        }

        private GridSearch(PathGrid grid, ReadOnlySpan<byte> bytes)
        {
            Grid = grid ?? throw new ArgumentNullException(nameof(grid));
            IgraGridSearch handle;
            fixed (byte* from = bytes.Pinnable()) Check(igra_grid_search_load(from, bytes.Length, out handle));
            Bits = handle.bits;
        }

        /// <summary>The grid that is searched.</summary>
        public PathGrid Grid { get; }

        private IgraGridSearch Handle => new IgraGridSearch { bits = Bits };

        internal new GridSearchView View => new GridSearchView(Handle, Grid.Handle);

        private protected override GridSearchView LendView()
        {
            Grid.Pin();
            return View;
        }

        /// <summary>Drops any earlier request, and takes a new one.</summary>
        public void Start(Cell start, Cell goal, in PathOptions? options = null) =>
            Start(start, new ReadOnlySpan<Cell>(&goal, 1), options);

        /// <summary>Drops any earlier request, and takes one for the cheapest of some goals.</summary>
        public void Start(Cell start, ReadOnlySpan<Cell> goals, in PathOptions? options = null)
        {
            PathOptions copy;
            fixed (Cell* ends = goals.Pinnable()) Check(View.Start(start, ends, goals.Length,
                PathOptions.Address(options, &copy)));
        }

        /// <summary>
        /// Expands up to <paramref name="maxNodes"/> nodes, or with 0 as many as it takes. The outcome is InProgress
        /// and the list empty until the search ends. An unfinished search starts again if the grid has changed.
        /// </summary>
        public PathResult Advance(List<Cell> cells, long maxNodes = 0)
        {
            Check(View.Advance(Budget(maxNodes, nameof(maxNodes)), out PathResult path));
            fixed (Cell* to = cells.Resize(path.Count)) Check(View.Cells(to, path.Count, out _));
            return path;
        }

        /// <summary>Becomes the same as another. It stays on its own grid.</summary>
        public void CopyFrom(GridSearch source) =>
            Copied(igra_grid_search_copy(Handle, new IgraGridSearch { bits = BitsOf(source) }), source);

        /// <inheritdoc/>
        public ulong Hash() => Hashed(igra_grid_search_hash(Handle, out ulong hash), hash);

        /// <inheritdoc/>
        public byte[] Save() => Saved();

        /// <summary>One that carries on as the saved one would, on an equal grid.</summary>
        public static GridSearch Load(PathGrid grid, ReadOnlySpan<byte> bytes) => new GridSearch(grid, bytes);

        private protected override Status SaveTo(byte* bytes, int capacity, out int needed) =>
            igra_grid_search_save(Handle, bytes, capacity, out needed);

        private protected override void Destroy(ulong handle) =>
            igra_grid_search_destroy(new IgraGridSearch { bits = handle });
    }

    /// <summary>A <see cref="GridSearch"/> for Burst jobs: pointers in, a status out, and no exceptions.</summary>
    public readonly unsafe struct GridSearchView
    {
        private readonly IgraGridSearch handle;
        private readonly IgraGrid grid;

        internal GridSearchView(IgraGridSearch handle, IgraGrid grid) => (this.handle, this.grid) = (handle, grid);

        /// <summary>Drops any earlier request, and takes one for the cheapest of some goals.</summary>
        public Status Start(Cell start, Cell* goals, int count, PathOptions* options) =>
            igra_grid_search_start(handle, grid, &start, goals, count, options);

        /// <summary>Expands up to <paramref name="maxNodes"/> nodes, or with 0 as many as it takes.</summary>
        public Status Advance(long maxNodes, out PathResult path) =>
            igra_grid_search_advance(handle, grid, maxNodes, out path);

        /// <summary>Writes the cells of the finished path, whose Count says how many there are.</summary>
        public Status Cells(Cell* cells, int capacity, out int needed) =>
            igra_grid_search_cells(handle, cells, capacity, out needed);
    }
}
