#nullable enable
#if IGRA_TILEMAP
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Igra.Components
{
    /// <summary>What a kind of tile costs.</summary>
    [Serializable]
    public struct TileCost
    {
        [Tooltip("The tile.")]
        public TileBase? tile;

        [Range(0, 255), Tooltip("0 is a wall.")]
        public int cost;
    }

    /// <summary>
    /// A grid that follows Tilemaps as they are edited: rectangular, isometric or hexagonal, all under one Grid. A cell
    /// needs a ground tile, unless there are no ground maps, and takes the cost of the hardest tile on it.
    /// </summary>
    [AddComponentMenu("Igra/Tilemap Grid"), DefaultExecutionOrder(300), Manual("unity-navigation")]
    public sealed class TilemapGrid : GridMap, IBakeSource
    {
        [Tooltip("Tiles here cost 1. With both lists empty, every Tilemap in the scene is used: as walls if it has a " +
            "Tilemap Collider 2D, and otherwise as ground.")]
        public List<Tilemap> ground = new List<Tilemap>();

        [Tooltip("Tiles here are walls.")]
        public List<Tilemap> walls = new List<Tilemap>();

        [Tooltip("Tiles that cost something else, on any of the maps.")]
        public List<TileCost> tileCosts = new List<TileCost>();

        [Tooltip("Allow steps across corners, on square and isometric cells.")]
        public bool diagonals = true;

        [SerializeField, HideInInspector] private BakedPart baked = new BakedPart();

        private readonly List<Tilemap> floors = new List<Tilemap>(), barriers = new List<Tilemap>();
        private readonly List<Vector3Int> changes = new List<Vector3Int>();
        private Vector2Int first;
        private bool hasGrown;

        private protected override bool IsStale => hasGrown;

        /// <summary>The Tilemap's coordinates for a cell of the grid, whose own start from 0.</summary>
        public Vector3Int TileOf(Cell cell) => new Vector3Int(cell.X + first.x, cell.Y + first.y, 0);

        // Tilemaps can always be read, so only servers load this map's part.
        BakedPart IBakeSource.Part => baked;
        bool IBakeSource.BakesWithBuild => false;

        void IBakeSource.Survey(Fingerprint print)
        {
            using PathGrid grid = ReadTiles(out _);
            print.AddBytes(grid.Save().AsSpan());
        }

        void IBakeable.Use(BakedPart part) => baked = part;

        void IBakeable.Bake(BakedScene file, BakedPart part)
        {
            using PathGrid grid = ReadTiles(out _);
            file.Add(part.name, grid);
        }

        private protected override Matrix4x4 Build()
        {
            if (Application.isEditor && !IsRebuilding) baked.ReportIfStale(this);
            Adopt(ReadTiles(out Matrix4x4 toWorld));
            changes.Clear();
            hasGrown = false;
            Tilemap.tilemapTileChanged += NoteChanges;
            return toWorld;
        }

        protected override void Release() => Tilemap.tilemapTileChanged -= NoteChanges;

        // A map that has only grown keeps the costs that scripts have set.
        private protected override void Renew()
        {
            byte[] edits = Snapshot();
            Rebuild();
            Restore(edits);
        }

        private protected override void ApplyEdits(bool modifiersChanged)
        {
            foreach (Vector3Int tile in changes) SetGround(new Cell(tile.x - first.x, tile.y - first.y), CostOf(tile));
            changes.Clear();
            base.ApplyEdits(modifiersChanged);
        }

        private void NoteChanges(Tilemap map, Tilemap.SyncTile[] tiles)
        {
            if (!floors.Contains(map) && !barriers.Contains(map)) return;
            foreach (Tilemap.SyncTile changed in tiles)
            {
                Vector3Int at = changed.position;
                changes.Add(new Vector3Int(at.x, at.y, 0));
                var cell = new Cell(at.x - first.x, at.y - first.y);
                ForgetEdit(cell);
                hasGrown |= changed.tile != null && !Covers(cell);
            }
        }

        private PathGrid ReadTiles(out Matrix4x4 toWorld)
        {
            List<Tilemap> maps = ChooseMaps();
            (Vector2Int low, Vector2Int high) = maps.Count > 0 ? Extent(maps[0]) : default;
            foreach (Tilemap map in maps)
                (low, high) = (Vector2Int.Min(low, Extent(map).Low), Vector2Int.Max(high, Extent(map).High));
            // Odd rows of hexagons are shifted, so the grid's row 0 must be an even one.
            first = new Vector2Int(low.x, low.y & ~1);
            (int width, int height) = (Mathf.Max(high.x - first.x, 1), Mathf.Max(high.y - first.y, 1));
            var terrain = new byte[width * height];
            for (int i = 0; i < terrain.Length; i++) terrain[i] = CostOf(TileOf(new Cell(i % width, i / width)));
            return new PathGrid(width, height, terrain, Layout(maps.Count > 0 ? maps[0] : null, out toWorld));
        }

        private static (Vector2Int Low, Vector2Int High) Extent(Tilemap map)
        {
            BoundsInt cells = map.cellBounds;
            return (new Vector2Int(cells.xMin, cells.yMin), new Vector2Int(cells.xMax, cells.yMax));
        }

        private List<Tilemap> ChooseMaps()
        {
            List<Tilemap> found = ground.Count + walls.Count == 0 ? Hierarchy.All<Tilemap>(gameObject.scene)
                : new List<Tilemap>();
            floors.Clear();
            barriers.Clear();
            floors.AddRange(ground.FindAll(map => map != null));
            barriers.AddRange(walls.FindAll(map => map != null));
            foreach (Tilemap map in found) (map.TryGetComponent(out TilemapCollider2D _) ? barriers : floors).Add(map);
            var maps = new List<Tilemap>(floors);
            maps.AddRange(barriers);
            return maps;
        }

        /// <summary>
        /// The grid has regular cells in its XY plane, and a tile keeps its place there however the map grows. Three
        /// tiles' centres fix the matrix, whatever the Tilemap's layout, swizzle, scale and turn.
        /// </summary>
        private PathGridOptions Layout(Tilemap? map, out Matrix4x4 toWorld)
        {
            Vector3 Center(int x, int y) =>
                map != null ? map.GetCellCenterWorld(new Vector3Int(x, y, 0)) : new Vector3(x, y, 0);
            bool isHex = map != null && map.cellLayout == GridLayout.CellLayout.Hexagon;
            Vector3 across = Center(1, 0) - Center(0, 0);
            float side = across.magnitude, rowHeight = isHex ? side * Mathf.Sqrt(0.75f) : side;
            Vector3 xAxis = across / side, yAxis = (Center(0, 2) - Center(0, 0)) / (2 * rowHeight);
            Vector3 zAxis = Vector3.Cross(xAxis, yAxis).normalized, corner = Center(0, 0) - (xAxis + yAxis) * side / 2;
            toWorld = new Matrix4x4(xAxis, yAxis, zAxis, new Vector4(corner.x, corner.y, corner.z, 1));
            PathGridOptions options = PathGridOptions.Default;
            (options.Plane, options.CellSize, options.Origin) =
                (GridPlane.XY, side, new Vector3(first.x * side, first.y * rowHeight, 0));
            options.Neighbors = isHex ? GridNeighbors.Hex : diagonals ? GridNeighbors.Eight : GridNeighbors.Four;
            return options;
        }

        private byte CostOf(Vector3Int cell)
        {
            int cost = floors.Count == 0 ? 1 : 0;
            return (byte)(Admits(floors, cell, 1, ref cost) && Admits(barriers, cell, 0, ref cost) ? cost : 0);
        }

        private bool Admits(List<Tilemap> maps, Vector3Int cell, int usualCost, ref int hardest)
        {
            foreach (Tilemap map in maps)
            {
                TileBase? tile = map != null ? map.GetTile(cell) : null;
                if (tile == null) continue;
                int cost = usualCost;
                foreach (TileCost listed in tileCosts)
                    cost = listed.tile == tile ? Mathf.Clamp(listed.cost, 0, 255) : cost;
                if (cost == 0) return false;
                hardest = Mathf.Max(hardest, cost);
            }
            return true;
        }
    }
}
#endif
