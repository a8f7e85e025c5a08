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
    /// <summary>The way to the cheapest of some goals from every cell of a grid, for any number of units.</summary>
    public sealed unsafe class FlowField : NativeObject<FlowFieldView>, IRollbackObject
    {
        /// <summary>Makes a field over a grid, with no goals yet.</summary>
        public FlowField(PathGrid grid)
        {
            Grid = grid ?? throw new ArgumentNullException(nameof(grid));
            Check(igra_flow_field_create(out IgraFlowField handle));
            Bits = handle.bits;
        }

        private FlowField(PathGrid grid, ReadOnlySpan<byte> bytes)
        {
            Grid = grid ?? throw new ArgumentNullException(nameof(grid));
            IgraFlowField handle;
            fixed (byte* from = bytes.Pinnable()) Check(igra_flow_field_load(from, bytes.Length, out handle));
            Bits = handle.bits;
        }

        /// <summary>The grid that the field covers.</summary>
        public PathGrid Grid { get; }

        internal new FlowFieldView View => new FlowFieldView(Handle, Grid.Handle);

        private protected override FlowFieldView LendView()
        {
            Grid.Pin();
            return View;
        }

        internal IgraFlowField Handle => new IgraFlowField { bits = Bits };

        /// <summary>Computes the whole field towards one goal.</summary>
        public Outcome Build(Cell goal, in PathOptions? options = null) =>
            Build(new ReadOnlySpan<Cell>(&goal, 1), options);

        /// <summary>Computes the whole field towards the cheapest of some goals.</summary>
        public Outcome Build(ReadOnlySpan<Cell> goals, in PathOptions? options = null)
        {
            Start(goals, options);
            return Advance();
        }

        /// <summary>
        /// Drops the field and takes new goals, for <see cref="Advance"/> to spread from. Those that are blocked or
        /// off the grid are passed over. The options' MaxCost is the field's range.
        /// </summary>
        public void Start(ReadOnlySpan<Cell> goals, in PathOptions? options = null)
        {
            PathOptions copy;
            fixed (Cell* from = goals.Pinnable()) Check(View.Start(from, goals.Length,
                PathOptions.Address(options, &copy)));
        }

        /// <summary>Takes a new goal and keeps the field, for <see cref="Advance"/> to repair.</summary>
        public void MoveGoal(Cell goal) => Check(View.MoveGoals(&goal, 1));

        /// <summary>Takes new goals and keeps the field, for <see cref="Advance"/> to repair.</summary>
        public void MoveGoals(ReadOnlySpan<Cell> goals)
        {
            fixed (Cell* from = goals.Pinnable()) Check(View.MoveGoals(from, goals.Length));
        }

        /// <summary>
        /// Sets the sizes of unit that the field serves besides that of its options, from the next
        /// <see cref="Advance"/> on.
        /// </summary>
        public void SetUnitSizes(params int[] sizes)
        {
            if (sizes == null) throw new ArgumentNullException(nameof(sizes));
            fixed (int* from = sizes) Check(igra_flow_field_set_unit_sizes(Handle, from, sizes.Length));
        }

        /// <summary>
        /// Works on up to <paramref name="maxNodes"/> cells, or with 0 on all that are left, and repairs what edits of
        /// the grid and moves of the goals have changed. Until then a cell keeps its old way. Returns Found once the
        /// field is whole, InProgress until then, or what is wrong with the first goal if none is usable.
        /// </summary>
        public Outcome Advance(long maxNodes = 0)
        {
            Check(View.Advance(Budget(maxNodes, nameof(maxNodes)), out Outcome outcome));
            return outcome;
        }

        /// <summary>The field at the centre of a unit.</summary>
        public FlowSample Sample(Vector3 position)
        {
            FlowSample sample;
            Check(View.Sample(&position, sizeof(Vector3), 1, &sample));
            return sample;
        }

        /// <summary>The field at each position.</summary>
        public void Sample(ReadOnlySpan<Vector3> positions, Span<FlowSample> samples)
        {
            RequireRoom(samples.Length, positions.Length, nameof(samples));
            fixed (Vector3* from = positions.Pinnable())
            fixed (FlowSample* to = samples)
                Check(View.Sample(from, sizeof(Vector3), positions.Length, to));
        }

        /// <summary>The field at the centre of a unit of one of the sizes that it serves.</summary>
        public FlowSample Sample(Vector3 position, int unitSize)
        {
            FlowSample sample;
            Check(View.Sample(&position, sizeof(Vector3), 1, unitSize, &sample));
            return sample;
        }

        /// <summary>The field at each position, for units of one of the sizes that it serves.</summary>
        public void Sample(ReadOnlySpan<Vector3> positions, Span<FlowSample> samples, int unitSize)
        {
            RequireRoom(samples.Length, positions.Length, nameof(samples));
            fixed (Vector3* from = positions.Pinnable())
            fixed (FlowSample* to = samples)
                Check(View.Sample(from, sizeof(Vector3), positions.Length, unitSize, to));
        }

        /// <summary>Becomes the same as another. It stays on its own grid.</summary>
        public void CopyFrom(FlowField source) =>
            Copied(igra_flow_field_copy(Handle, new IgraFlowField { bits = BitsOf(source) }), source);

        /// <inheritdoc/>
        public ulong Hash() => Hashed(igra_flow_field_hash(Handle, out ulong hash), hash);

        /// <inheritdoc/>
        public byte[] Save() => Saved();

        /// <summary>One that carries on as the saved one would, on an equal grid.</summary>
        public static FlowField Load(PathGrid grid, ReadOnlySpan<byte> bytes) => new FlowField(grid, bytes);

        private protected override Status SaveTo(byte* bytes, int capacity, out int needed) =>
            igra_flow_field_save(Handle, bytes, capacity, out needed);

        private protected override void Destroy(ulong handle) =>
            igra_flow_field_destroy(new IgraFlowField { bits = handle });
    }

    /// <summary>A <see cref="FlowField"/> for Burst jobs: pointers in, a status out, and no exceptions.</summary>
    public readonly unsafe struct FlowFieldView
    {
        private readonly IgraFlowField handle;
        private readonly IgraGrid grid;

        internal FlowFieldView(IgraFlowField handle, IgraGrid grid) => (this.handle, this.grid) = (handle, grid);

        internal IgraFlowField Handle => handle;

        /// <inheritdoc cref="FlowField.Start"/>
        public Status Start(Cell* goals, int count, PathOptions* options) =>
            igra_flow_field_start(handle, grid, goals, count, options);

        /// <inheritdoc cref="FlowField.MoveGoals"/>
        public Status MoveGoals(Cell* goals, int count) => igra_flow_field_move_goals(handle, goals, count);

        /// <inheritdoc cref="FlowField.Advance"/>
        public Status Advance(long maxNodes, out Outcome outcome) =>
            igra_flow_field_advance(handle, grid, maxNodes, out outcome);

        /// <summary>The field at each position. The stride is in bytes.</summary>
        public Status Sample(Vector3* positions, int stride, int count, FlowSample* samples) =>
            igra_flow_field_sample(handle, positions, stride, count, samples);

        /// <summary>The field at each position, for units of one of the sizes that it serves.</summary>
        public Status Sample(Vector3* positions, int stride, int count, int unitSize, FlowSample* samples) =>
            igra_flow_field_sample_for(handle, positions, stride, count, unitSize, samples);
    }
}
