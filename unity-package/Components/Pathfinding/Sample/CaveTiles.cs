#nullable enable
#if IGRA_TILEMAP
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Igra.Components.Samples
{
    /// <summary>
    /// Paints a cave on a Tilemap round the origin, and digs or fills a tile at the right mouse button.
    /// </summary>
    [DefaultExecutionOrder(-100)]
    public sealed class CaveTiles : IgraBehaviour
    {
        private const int Width = 64, Height = 32;

        [Tooltip("The map that is told about the tiles.")]
        public TilemapGrid map = null!;

        private Tilemap tiles = null!;
        private Tile floor = null!, rock = null!;

        protected override void Create()
        {
            GameObject layout = Own(new GameObject("Cave"));
            layout.AddComponent<Grid>();
            tiles = new GameObject("Tiles").AddComponent<Tilemap>();
            tiles.transform.SetParent(layout.transform, false);
            tiles.gameObject.AddComponent<TilemapRenderer>();
            Texture2D white = Texture2D.whiteTexture;
            Sprite square = Own(Sprite.Create(white, new Rect(0, 0, white.width, white.height), Vector2.one / 2,
                white.width));
            (floor, rock) = (NewTile(square, new Color(0.13f, 0.16f, 0.22f)),
                NewTile(square, new Color(0.36f, 0.4f, 0.5f)));

            MazeOptions options = MazeOptions.Default;
            options.Kind = MazeKind.Caves;
            using var cave = new Maze(seed: 5, Width, Height, options);
            for (int i = 0; i < Width * Height; i++)
            {
                var cell = new Cell(i % Width, i / Width);
                tiles.SetTile(new Vector3Int(cell.X - Width / 2, cell.Y - Height / 2, 0),
                    cave.IsFloor(cell) ? floor : rock);
            }
            map.tileCosts.Clear();
            map.tileCosts.Add(new TileCost { tile = rock, cost = 0 });
            if (map.IsReady) map.Rebuild();
        }

        private Tile NewTile(Sprite sprite, Color color)
        {
            Tile tile = Own(ScriptableObject.CreateInstance<Tile>());
            (tile.sprite, tile.color) = (sprite, color);
            return tile;
        }

        private void Update()
        {
            GuiInput input = GuiInput.On(gameObject);
            if (!input.WasPressed(KeyCode.Mouse1)
                || !input.PointsAt(new Plane(Vector3.back, Vector3.zero), out Vector3 point)) return;
            Vector3Int cell = map.TileOf(map.CellAt(point));
            tiles.SetTile(cell, tiles.GetTile(cell) == floor ? rock : floor);
        }
    }
}
#endif
