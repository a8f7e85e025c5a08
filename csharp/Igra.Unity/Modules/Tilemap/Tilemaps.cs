#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public partial struct BoundsInt
    {
        public int xMin { get; set; }
        public int yMin { get; set; }
        public int xMax { get; set; }
        public int yMax { get; set; }
    }

    public partial class GridLayout : Behaviour
    {
        public enum CellLayout { Rectangle, Hexagon, Isometric }

        public enum CellSwizzle { XYZ, XZY, YXZ }

        public CellLayout cellLayout => GetComponentInParent<Grid>().cellLayout;
    }

    public sealed partial class Grid : GridLayout
    {
        public new CellLayout cellLayout { get; set; }
        public CellSwizzle cellSwizzle { get; set; }
        public Vector3 cellSize { get; set; } = Vector3.one;

        /// <summary>Odd rows of hexagons lie half a cell further along x.</summary>
        internal Vector3 CenterOf(Vector3Int cell)
        {
            Vector2 at = (Vector2)cellSize * cellLayout switch
            {
                CellLayout.Hexagon => new Vector2(cell.x + (cell.y & 1) / 2f, cell.y * 0.75f),
                CellLayout.Isometric => new Vector2(cell.x - cell.y, cell.x + cell.y + 1) / 2,
                _ => new Vector2(cell.x + 0.5f, cell.y + 0.5f),
            };
            return cellSwizzle == CellSwizzle.XZY ? new Vector3(at.x, 0, at.y)
                : cellSwizzle == CellSwizzle.YXZ ? new Vector3(at.y, at.x, 0) : (Vector3)at;
        }
    }
}

namespace UnityEngine.Tilemaps
{
    public abstract partial class TileBase : ScriptableObject { }

    public partial class Tile : TileBase
    {
        public Sprite? sprite { get; set; }
        public Color color { get; set; } = Color.white;
    }

    public sealed partial class TilemapRenderer : Renderer
    {
        internal override void Draw(Headless.Photo photo)
        {
            Tilemap map = GetComponent<Tilemap>();
            foreach ((Vector3Int cell, TileBase tile) in map.Tiles)
                photo.Add(((Tile)tile).sprite, ((Tile)tile).color,
                    Matrix4x4.Translate(map.GetCellCenterWorld(cell)), this);
        }
    }

    public sealed partial class Tilemap : GridLayout
    {
        internal readonly Dictionary<Vector3Int, TileBase> Tiles = new();

        public static event Action<Tilemap, SyncTile[]>? tilemapTileChanged;

        public BoundsInt cellBounds => Alive(Tiles).Count == 0 ? default : new BoundsInt
        {
            xMin = Tiles.Keys.Min(cell => cell.x),
            yMin = Tiles.Keys.Min(cell => cell.y),
            xMax = Tiles.Keys.Max(cell => cell.x) + 1,
            yMax = Tiles.Keys.Max(cell => cell.y) + 1,
        };

        public TileBase? GetTile(Vector3Int position) => Alive(Tiles).GetValueOrDefault(position);

        public Vector3 GetCellCenterWorld(Vector3Int position) =>
            transform.TransformPoint(GetComponentInParent<Grid>().CenterOf(position));

        public void SetTile(Vector3Int position, TileBase? tile)
        {
            if (tile is null) Tiles.Remove(position);
            else Tiles[position] = tile;
            tilemapTileChanged?.Invoke(this, new[] { new SyncTile { position = position, tile = tile } });
        }

        public struct SyncTile
        {
            public Vector3Int position { get; internal set; }
            public TileBase? tile { get; internal set; }
        }
    }

    public sealed partial class TilemapCollider2D : Collider2D
    {
        internal override IEnumerable<Vector2[]> Pieces => GetComponent<Tilemap>().Tiles.Keys.Select(cell =>
            new[] { Vector2.zero, Vector2.right, Vector2.one, Vector2.up }
                .Select(corner => corner + (Vector2)(Vector3)cell).ToArray());

        public void ProcessTilemapChanges() { }
    }
}
