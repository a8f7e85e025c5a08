#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;
using Object = UnityEngine.Object;

namespace Igra.Components
{
    /// <summary>The colours and materials of a <see cref="MazeLevel"/>.</summary>
    [Serializable]
    public sealed class MazeLook
    {
        [Tooltip("Textures repeat once a cell. Empty draws slabs in the colours below.")]
        public Material? material;

        [Tooltip("Gives the floor a material, and so a mesh, of its own.")]
        public Material? floorMaterial;

        [Tooltip("These are the mesh's vertex colours.")]
        public Color room = new Color(0.78f, 0.7f, 0.56f), corridor = new Color(0.62f, 0.55f, 0.46f), wall = new Color(0.4f, 0.46f, 0.62f);

        [Tooltip("Far fewer triangles, for a large level. Tiles then have no tint or shadow of their own.")]
        public bool mergeFaces;

        /// <summary>Adds the renderers, and lists what it made for the caller to destroy.</summary>
        internal void Build(GameObject root, Maze maze, MazeGeometryOptions geometry, List<Object> made)
        {
            MazeMesh faces = maze.Mesh(geometry);
            Color32[] colors = Paint(faces, maze, geometry);
            void Show(GameObject owner, int[] triangles, Material surface)
            {
                var mesh = new Mesh { name = owner.name, hideFlags = HideFlags.DontSave };
                made.Add(mesh);
                mesh.indexFormat = faces.Positions.Length > ushort.MaxValue ? IndexFormat.UInt32 : IndexFormat.UInt16;
                mesh.SetVertices(faces.Positions);
                mesh.SetNormals(faces.Normals);
                mesh.SetUVs(0, faces.Uvs);
                mesh.SetColors(colors);
                mesh.SetTriangles(triangles, 0);
                owner.AddComponent<MeshFilter>().sharedMesh = mesh;
                owner.AddComponent<MeshRenderer>().sharedMaterial = surface;
            }
            Show(root, floorMaterial == null ? faces.Indices : faces.WallIndices.ToArray(), material != null ? material : Slabs(geometry, made));
            if (floorMaterial == null) return;
            var floor = new GameObject("Floor") { layer = root.layer };
            floor.transform.SetParent(root.transform, false);
            Show(floor, faces.FloorIndices.ToArray(), floorMaterial);
        }

        private static Material Slabs(MazeGeometryOptions geometry, List<Object> made)
        {
            Texture2D slab = new Picture(64).Fill(_ => -1, new Color(0.74f, 0.74f, 0.78f))
                .Fill(Picture.Box(0, 0, 0.96f, 0.96f, 0.14f), Color.white)
                .Fill(Picture.Box(0.02f, -0.04f, 0.92f, 0.92f, 0.14f), new Color(0.91f, 0.91f, 0.91f)).ToTexture(TextureWrapMode.Repeat);
            Material slabs = Art.NewMaterial(Color.white, slab, shaded: geometry.Plane == GridPlane.XZ);
            made.Add(slab);
            made.Add(slabs);
            return slabs;
        }

        private Color32[] Paint(MazeMesh faces, Maze maze, MazeGeometryOptions geometry)
        {
            MazeTile[] tiles = maze.Tiles();
            Vector3 up = geometry.Plane == GridPlane.XY ? Vector3.back : Vector3.up;
            Vector3 across = Vector3.right * (geometry.CellSize / 2), along = (geometry.Plane == GridPlane.XY ? Vector3.up : Vector3.forward) * (geometry.CellSize / 2);
            MazeTile TileAt(Vector3 position)
            {
                Cell cell = geometry.WorldToCell(position);
                return tiles[cell.Y * maze.Width + cell.X];
            }
            var colors = new Color32[faces.Positions.Length];
            var random = new SeededRandom(1);
            for (int first = 0; first < colors.Length; first += 4)
            {
                Vector3 middle = (faces.Positions[first] + faces.Positions[first + 1] + faces.Positions[first + 2] + faces.Positions[first + 3]) / 4;
                bool isFloor = Vector3.Dot(middle, up) < geometry.WallHeight / 4;
                Color color = !isFloor ? wall : mergeFaces || TileAt(middle) == MazeTile.Room ? room : corridor;
                if (!mergeFaces) color = Picture.Lit(color, random.NextFloat(-0.07f, 0.03f));
                for (int i = first; i < first + 4; i++)
                {
                    Vector3 corner = faces.Positions[i];
                    float shadow = !isFloor && Vector3.Dot(corner, up) < geometry.WallHeight / 2 ? 0.45f : 0;
                    for (int side = 0; side < 4 && isFloor && !mergeFaces; side++)
                        shadow += TileAt(corner + across * (side % 2 * 2 - 1) + along * (side / 2 * 2 - 1)) == MazeTile.Wall ? 0.15f : 0;
                    colors[i] = Picture.Lit(color, -shadow);
                }
            }
            return colors;
        }
    }
}
