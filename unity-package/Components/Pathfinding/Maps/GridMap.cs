#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// A map of cells, each a wall (0) or ground with a cost from 1 to 255. Obstacles lie over the ground.
    /// </summary>
    public abstract class GridMap : NavigationMap
    {
        private const int MaxGizmoCells = 40_000;

        [Tooltip("Let paths on square cells run at any angle.")]
        public bool smooth = true;

        private readonly List<Cell> covered = new List<Cell>(), edited = new List<Cell>();
        private readonly Dictionary<Cell, byte> overlay = new Dictionary<Cell, byte>();
        private readonly List<byte> costs = new List<byte>();
        [System.NonSerialized] private byte[] bareCosts = null!;
        private PathGrid? grid;
        private bool isGroundEdited;

        /// <summary>
        /// The native grid, with obstacles, for batches and jobs. Edit it through <see cref="SetCost(Vector3, byte)"/>.
        /// </summary>
        public PathGrid Grid
        {
            get
            {
                CatchUp();
                return grid!;
            }
        }

        internal override GridPlane Plane => Prepared(ref grid).Options.Plane;
        internal bool IsHex => Prepared(ref grid).Options.Neighbors == GridNeighbors.Hex;

        /// <summary>The cell at a position. It may be off the grid.</summary>
        public Cell CellAt(Vector3 position) => Grid.WorldToCell(ToMap.MultiplyPoint3x4(position));

        /// <summary>The middle of a cell.</summary>
        public Vector3 CenterOf(Cell cell)
        {
            Vector3 center = Grid.CellToWorld(cell);
            return ToWorld.MultiplyPoint3x4(center);
        }

        /// <summary>What it costs to step to a position, obstacles included. 0 is a wall, or off the grid.</summary>
        public byte CostAt(Vector3 position) => Grid[CellAt(position)];

        /// <summary>Changes the ground at a position until the next rebuild. False if that is off the grid.</summary>
        public bool SetCost(Vector3 position, byte cost) => SetCost(CellAt(position), cost);

        internal override bool Carry(Crowd crowd)
        {
            crowd.Grid = IsHex ? null : grid;
            return !IsHex;
        }

        internal override bool Allows(Vector3 point) => grid![grid.WorldToCell(point)] != 0;

        internal override Outcome Search(Vector3 start, Vector3 goal, List<Vector3> corners)
        {
            PathOptions options = PathOptions.Default;
            (options.Partial, options.SnapRadius) = (true, 2);
            options.Shape = smooth && !IsHex ? PathShape.Smooth : PathShape.Corners;
            return grid!.FindPath(start, goal, corners, options).Outcome;
        }

        /// <summary>Owns a new grid.</summary>
        private protected void Adopt(PathGrid made)
        {
            (grid, bareCosts) = (Own(made), new byte[made.Width * made.Height]);
            made.GetTerrain(bareCosts);
            covered.Clear();
        }

        private protected bool Covers(Cell cell) => (uint)cell.X < grid!.Width && (uint)cell.Y < grid.Height;

        private protected bool SetCost(Cell cell, byte cost)
        {
            if (!Covers(cell)) return false;
            bareCosts[cell.Y * grid!.Width + cell.X] = cost;
            covered.Add(cell);
            return isGroundEdited = true;
        }

        private protected override void ApplyEdits(bool obstaclesChanged)
        {
            if (!obstaclesChanged && !isGroundEdited) return;
            isGroundEdited = false;
            overlay.Clear();
            for (int i = 0; i < PathObstacle.Active.Count; i++)
            {
                if (PathObstacle.Active[i] is PathObstacle obstacle) Cover(obstacle);
            }
            edited.Clear();
            costs.Clear();
            foreach (Cell cell in covered) Reconcile(cell);
            covered.Clear();
            foreach (KeyValuePair<Cell, byte> over in overlay) covered.Add(over.Key);
            foreach (Cell cell in covered) Reconcile(cell);
            if (edited.Count == 0) return;
            grid!.SetCells(edited.AsSpan(), costs.AsSpan());
            Revision++;
        }

        private static byte Harder(byte a, byte b) => a == 0 || b == 0 ? (byte)0 : System.Math.Max(a, b);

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
            Matrix4x4 box = ToMap * obstacle.Box(minSize: cellSize), toBox = box.inverse;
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
