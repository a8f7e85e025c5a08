#nullable enable
using System;
using System.Collections.Generic;
using Igra.Native;
using static Igra.Interop;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>Keeps one unit's cheapest path up to date as it moves and as cells change, by D* Lite.</summary>
    public sealed unsafe class GridWalker : NativeObject<GridWalkerView>, IRollbackObject
    {
        /// <summary>Makes a walker on a grid, with no goal yet.</summary>
        public GridWalker(PathGrid grid)
        {
            Grid = grid ?? throw new ArgumentNullException(nameof(grid));
            Check(igra_grid_walker_create(out IgraGridWalker handle));
            Bits = handle.bits;
        }

        private GridWalker(PathGrid grid, ReadOnlySpan<byte> bytes)
        {
            Grid = grid ?? throw new ArgumentNullException(nameof(grid));
            IgraGridWalker handle;
            fixed (byte* from = bytes.Pinnable()) Check(igra_grid_walker_load(from, bytes.Length, out handle));
            Bits = handle.bits;
        }

        /// <summary>The grid that is searched.</summary>
        public PathGrid Grid { get; }

        private IgraGridWalker Handle => new IgraGridWalker { bits = Bits };

        internal new GridWalkerView View => new GridWalkerView(Handle, Grid.Handle);

        private protected override GridWalkerView LendView()
        {
            Grid.Pin();
            return View;
        }

        /// <summary>Forgets the plan, and takes a new goal. All options but Partial apply.</summary>
        public void SetGoal(Cell goal, in PathOptions? options = null)
        {
            PathOptions copy;
            Check(View.SetGoal(goal, PathOptions.Address(options, &copy)));
        }

        /// <summary>
        /// Plans from where the walker is now, and replaces the list's contents with the path. With a
        /// <paramref name="maxNodes"/> above 0, the outcome is InProgress until enough calls are made.
        /// </summary>
        public PathResult Plan(Cell start, List<Cell> cells, long maxNodes = 0)
        {
            Check(View.Plan(start, Budget(maxNodes, nameof(maxNodes)), out PathResult path));
            fixed (Cell* to = cells.Resize(path.Count)) Check(View.Cells(to, path.Count, out _));
            return path;
        }

        /// <summary>Becomes the same as another. It stays on its own grid.</summary>
        public void CopyFrom(GridWalker source) =>
            Copied(igra_grid_walker_copy(Handle, new IgraGridWalker { bits = BitsOf(source) }), source);

        /// <inheritdoc/>
        public ulong Hash() => Hashed(igra_grid_walker_hash(Handle, out ulong hash), hash);

        /// <inheritdoc/>
        public byte[] Save() => Saved();

        /// <summary>One that carries on as the saved one would, on an equal grid.</summary>
        public static GridWalker Load(PathGrid grid, ReadOnlySpan<byte> bytes) => new GridWalker(grid, bytes);

        private protected override Status SaveTo(byte* bytes, int capacity, out int needed) =>
            igra_grid_walker_save(Handle, bytes, capacity, out needed);

        private protected override void Destroy(ulong handle) =>
            igra_grid_walker_destroy(new IgraGridWalker { bits = handle });
    }

    /// <summary>A <see cref="GridWalker"/> for Burst jobs: pointers in, a status out, and no exceptions.</summary>
    public readonly unsafe struct GridWalkerView
    {
        private readonly IgraGridWalker handle;
        private readonly IgraGrid grid;

        internal GridWalkerView(IgraGridWalker handle, IgraGrid grid) => (this.handle, this.grid) = (handle, grid);

        /// <inheritdoc cref="GridWalker.SetGoal"/>
        public Status SetGoal(Cell goal, PathOptions* options) =>
            igra_grid_walker_set_goal(handle, grid, &goal, options);

        /// <summary>
        /// Plans from where the walker is now, for up to <paramref name="maxNodes"/> nodes unless that is 0.
        /// </summary>
        public Status Plan(Cell start, long maxNodes, out PathResult path) =>
            igra_grid_walker_plan(handle, grid, &start, maxNodes, out path);

        /// <summary>Writes the cells of the finished path, whose Count says how many there are.</summary>
        public Status Cells(Cell* cells, int capacity, out int needed) =>
            igra_grid_walker_cells(handle, cells, capacity, out needed);
    }
}
