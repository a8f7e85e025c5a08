#nullable enable
using System;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>A fog's darkness as a texture, and as a sheet over the grid that is drawn through everything.</summary>
    internal sealed class FogOverlay : IDisposable
    {
        private readonly Texture2D texture;
        private readonly Material material;
        private readonly byte[] shades;
        private readonly Vector3 center, size;
        private (int, float, float) shown;

        public FogOverlay(PathGrid grid)
        {
            shades = new byte[grid.Width * grid.Height];
            texture = new Texture2D(grid.Width, grid.Height, TextureFormat.Alpha8, false)
            {
                hideFlags = HideFlags.DontSave,
                wrapMode = TextureWrapMode.Clamp,
            };
            material = Art.NewOverlay(Color.black, texture, showsThrough: true);
            // After the scene's own sprites and glass.
            material.renderQueue += 500;
            PathGridOptions layout = grid.Options;
            float rowHeight = layout.CellSize * (layout.Neighbors == GridNeighbors.Hex ? Mathf.Sqrt(0.75f) : 1);
            size = new Vector3(grid.Width * layout.CellSize, grid.Height * rowHeight, 1);
            center = (grid.CellToWorld(new Cell(0, 0))
                + grid.CellToWorld(new Cell(grid.Width - 1, grid.Height - 1))) / 2;
        }

        public bool IsStale { get; set; } = true;

        public Texture2D Follow(FogOfWar fog, int team, float hidden, float explored)
        {
            if (!IsStale && shown == (team, hidden, explored)) return texture;
            (IsStale, shown) = (false, (team, hidden, explored));
            fog.GetTexture(team, shades, (byte)(Mathf.Clamp01(hidden) * 255), (byte)(Mathf.Clamp01(explored) * 255), 0);
            texture.LoadRawTextureData(shades);
            texture.Apply();
            return texture;
        }

        public void Draw(GridMap map, Vector3 level, int layer)
        {
            (Vector3 middle, int up) = (center, map.Plane == GridPlane.XZ ? 1 : 2);
            middle[up] = map.ToMap.MultiplyPoint3x4(level)[up];
            Matrix4x4 place = map.ToWorld * Matrix4x4.TRS(middle, Quaternion.Euler(up == 1 ? 90 : 0, 0, 0), size);
            Graphics.RenderMesh(new RenderParams(material) { layer = layer }, Art.MeshOf(Shape.Quad), 0, place);
        }

        public void Dispose()
        {
            Art.Discard(material);
            Art.Discard(texture);
        }
    }
}
