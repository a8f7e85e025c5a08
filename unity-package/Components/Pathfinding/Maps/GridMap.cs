#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Unity.Collections;
using Unity.Jobs;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// A map of cells, each a wall (0) or ground with a cost from 1 to 255. Obstacles lie over the ground.
    /// </summary>
    public abstract class GridMap : NavigationMap
    {
        private const int MaxGizmoCells = 40_000, MaxSnapCells = 64;

        [Tooltip("Let paths on square cells run at any angle.")]
        public bool smooth = true;

        private readonly List<Cell> covered = new List<Cell>(), edited = new List<Cell>();
        private readonly Dictionary<Cell, byte> overlay = new Dictionary<Cell, byte>(),
            edits = new Dictionary<Cell, byte>();
        private readonly List<Vector3> points = new List<Vector3>();
        private readonly List<byte> costs = new List<byte>();
        [NonSerialized] private byte[] bareCosts = null!;
        private PathGrid? grid;
        private int groundEdits;
        private bool isGroundEdited;

        /// <summary>
        /// The native grid, with obstacles, once the jobs that read it have ended. Edit it through
        /// <see cref="SetCost(Vector3, byte)"/>.
        /// </summary>
        public PathGrid Grid
        {
            get
            {
                CompleteJobs();
                return Cells;
            }
        }

        /// <summary>The native grid for a job of your own, whose handle goes to AddJob.</summary>
        public PathGridView View => Cells.View;

        /// <summary>For queries, which may run beside jobs.</summary>
        internal PathGrid Cells
        {
            get
            {
                CatchUp();
                return grid!;
            }
        }

        internal override GridPlane Plane => Prepared(ref grid).Options.Plane;

        private PathOptions Options
        {
            get
            {
                PathOptions options = PathOptions.Default;
                (options.Partial, options.SnapRadius) = (true, 2);
                options.Shape = smooth && grid!.Options.Neighbors != GridNeighbors.Hex ? PathShape.Smooth
                    : PathShape.Corners;
                return options;
            }
        }

        /// <summary>The cell at a position. It may be off the grid.</summary>
        public Cell CellAt(Vector3 position) => Cells.WorldToCell(ToMap.MultiplyPoint3x4(position));

        /// <summary>The middle of a cell.</summary>
        public Vector3 CenterOf(Cell cell)
        {
            Vector3 center = Cells.CellToWorld(cell);
            return ToWorld.MultiplyPoint3x4(center);
        }

        /// <summary>What it costs to step to a position, obstacles included. 0 is a wall, or off the grid.</summary>
        public byte CostAt(Vector3 position) => Cells[CellAt(position)];

        /// <summary>Changes the ground at a position until the next rebuild. False if that is off the grid.</summary>
        public bool SetCost(Vector3 position, byte cost) => Edit(CellAt(position), cost);

        /// <summary>
        /// Finds paths in a job, as FindPath does but from cell to cell, and writes in needed[0] the length that cells
        /// should have. The map's next change waits for it.
        /// </summary>
        public JobHandle SchedulePaths(NativeArray<PathRequest> requests, NativeArray<PathResult> paths,
            NativeArray<Cell> cells, NativeArray<int> needed, JobHandle dependsOn = default) =>
            AddJob(View.SchedulePaths(requests, paths, cells, needed, Options, dependsOn));

        internal override bool Carry(Crowd crowd)
        {
            crowd.Grid = grid;
            return true;
        }

        internal override Outcome Search(Vector3 start, Vector3 goal, List<Vector3> corners) =>
            grid!.FindPath(start, goal, corners, Options).Outcome;

        // By position, since a Tilemap's cells are numbered anew when it grows.
        protected override byte[] Snapshot()
        {
            var saved = new List<Vector4>();
            foreach ((Cell cell, byte cost) in edits)
            {
                Vector3 at = grid!.CellToWorld(cell);
                saved.Add(new Vector4(at.x, at.y, at.z, cost));
            }
            return MemoryMarshal.AsBytes(saved.AsSpan()).ToArray();
        }

        protected override void Restore(byte[] snapshot)
        {
            foreach (Vector4 edit in MemoryMarshal.Cast<byte, Vector4>(snapshot.AsSpan()))
                Edit(grid!.WorldToCell(edit), (byte)edit.w);
        }

        private protected override Vector3? Sample(Vector3 point, float maxDistance)
        {
            PathOptions options = PathOptions.Default;
            options.SnapRadius = Mathf.CeilToInt(Mathf.Min(maxDistance / grid!.Options.CellSize, MaxSnapCells));
            if (!grid.FindPath(point, point, points, options).Found) return null;
            Vector3 found = grid[grid.WorldToCell(point)] != 0 ? OnGround(point) : points[0];
            return Vector3.Distance(found, point) <= maxDistance ? found : (Vector3?)null;
        }

        private protected override Vector3 Slide(Vector3 from, Vector3 to)
        {
            float stride = grid!.Options.CellSize / 4;
            for (Vector3 next; from != to; from = next)
            {
                next = Vector3.MoveTowards(from, to, stride);
                if (next.Equals(from) || grid[grid.WorldToCell(next)] == 0) break;
            }
            return OnGround(from);
        }

        /// <summary>Owns a new grid.</summary>
        private protected void Adopt(PathGrid made)
        {
            (grid, bareCosts) = (Own(made), new byte[made.Width * made.Height]);
            made.GetTerrain(bareCosts);
            covered.Clear();
            edits.Clear();
        }

        private protected bool Covers(Cell cell) => (uint)cell.X < grid!.Width && (uint)cell.Y < grid.Height;

        private protected void ForgetEdit(Cell cell) => edits.Remove(cell);

        private protected bool SetGround(Cell cell, byte cost)
        {
            if (!Covers(cell)) return false;
            bareCosts[cell.Y * grid!.Width + cell.X] = cost;
            covered.Add(cell);
            groundEdits++;
            return isGroundEdited = true;
        }

        // The grid itself has the ground, except under obstacles.
        private protected override void KeepState(RollbackState state, bool isUndone)
        {
            state.Native(grid!);
            state.Items(covered);
            state.Entries(edits);
            int before = groundEdits;
            (groundEdits, isGroundEdited) = state.Field((groundEdits, isGroundEdited));
            if (groundEdits != before) grid!.GetTerrain(bareCosts);
            foreach (Cell cell in covered) state.Field(ref bareCosts[cell.Y * grid!.Width + cell.X]);
        }

        private protected override void ApplyEdits(bool modifiersChanged)
        {
            if (!modifiersChanged && !isGroundEdited) return;
            isGroundEdited = false;
            overlay.Clear();
            for (int i = 0; i < MapModifier.Active.Count; i++)
            {
                if (MapModifier.Active[i] is PathObstacle obstacle) Cover(obstacle);
            }
            edited.Clear();
            costs.Clear();
            foreach (Cell cell in covered) Reconcile(cell);
            covered.Clear();
            foreach (KeyValuePair<Cell, byte> over in overlay) covered.Add(over.Key);
            foreach (Cell cell in covered) Reconcile(cell);
            if (edited.Count == 0) return;
            CompleteJobs();
            grid!.SetCells(edited.AsSpan(), costs.AsSpan());
            Revision++;
        }

        private static byte Harder(byte a, byte b) => a == 0 || b == 0 ? (byte)0 : Math.Max(a, b);

        private bool Edit(Cell cell, byte cost)
        {
            if (Covers(cell)) edits[cell] = cost;
            return SetGround(cell, cost);
        }

        private Vector3 OnGround(Vector3 point)
        {
            Cell cell = grid!.WorldToCell(point);
            if (Plane == GridPlane.XZ && Covers(cell)) point.y = grid.CellToWorld(cell).y;
            return point;
        }

        private void Reconcile(Cell cell)
        {
            byte cost = bareCosts[cell.Y * grid!.Width + cell.X];
            if (overlay.TryGetValue(cell, out byte over)) cost = Harder(cost, over);
            if (grid[cell] == cost) return;
            edited.Add(cell);
            costs.Add(cost);
        }

        /// <summary>
        /// Takes the cells whose centres are in the box, seen from above. A thin box counts as a cell wide.
        /// </summary>
        private void Cover(PathObstacle obstacle)
        {
            float cellSize = grid!.Options.CellSize * Scale;
            Matrix4x4 box = ToMap * obstacle.Box.Matrix(minSize: cellSize), toBox = box.inverse;
            (Vector2Int low, Vector2Int high) = (new Vector2Int(grid.Width, grid.Height), new Vector2Int(-2, -2));
            for (int i = 0; i < 8; i++)
            {
                Vector2Int corner =
                    grid.WorldToCell(box.MultiplyPoint3x4(new Vector3(i & 1, i >> 1 & 1, i >> 2) - Vector3.one / 2));
                (low, high) = (Vector2Int.Min(low, corner), Vector2Int.Max(high, corner));
            }
            int upAxis = Plane == GridPlane.XZ ? 1 : 2;
            for (int y = Mathf.Max(low.y, 0); y <= high.y && y < grid.Height; y++)
            {
                for (int x = Mathf.Max(low.x - 1, 0); x <= high.x + 1 && x < grid.Width; x++)
                {
                    var cell = new Cell(x, y);
                    Vector3 center = grid.CellToWorld(cell);
                    center[upAxis] = box.GetPosition()[upAxis];
                    Vector3 inside = toBox.MultiplyPoint3x4(center);
                    if (Mathf.Max(Mathf.Max(Mathf.Abs(inside.x), Mathf.Abs(inside.y)), Mathf.Abs(inside.z)) > 0.5001f)
                        continue;
                    overlay[cell] = Harder(overlay.TryGetValue(cell, out byte other) ? other : (byte)1, obstacle.Cost);
                }
            }
        }

        /// <summary>Crosses out the walls in red, and costly ground in yellow.</summary>
        protected virtual void OnDrawGizmosSelected()
        {
            if (!IsReady) return;
            Gizmos.matrix = ToWorld;
            float arm = 0.3f * grid!.Options.CellSize;
            Vector3 across = Vector3.right * arm, along = (Plane == GridPlane.XZ ? Vector3.forward : Vector3.up) * arm;
            for (int i = 0, drawn = 0; i < bareCosts.Length && drawn < MaxGizmoCells; i++)
            {
                var cell = new Cell(i % grid.Width, i / grid.Width);
                if (grid[cell] == 1) continue;
                Vector3 center = grid.CellToWorld(cell);
                Gizmos.color = grid[cell] == 0 ? Color.red : Color.yellow;
                Gizmos.DrawLine(center - across - along, center + across + along);
                Gizmos.DrawLine(center - across + along, center + across - along);
                drawn++;
            }
        }
    }
}
