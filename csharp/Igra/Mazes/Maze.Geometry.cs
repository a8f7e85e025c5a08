#nullable enable
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public sealed unsafe partial class Maze
    {
        /// <summary>A path grid on which floor costs 1.</summary>
        public PathGrid ToPathGrid(PathGridOptions? options = null) => new PathGrid(Width, Height, Terrain(), options);

        /// <summary>A path grid that lies exactly on the mesh that these options give.</summary>
        public PathGrid ToPathGrid(MazeGeometryOptions geometry) => ToPathGrid(geometry.ToGridOptions());

        /// <summary>The level's mesh, ready for rays and for a collision world.</summary>
        public CollisionMesh ToCollisionMesh(MazeGeometryOptions? options = null)
        {
            MazeMesh mesh = Mesh(options);
            return new CollisionMesh(mesh.Positions, mesh.Indices);
        }

        /// <summary>Few rectangles that cover every wall tile exactly once, for 2D colliders.</summary>
        public CellRect[] WallRects()
        {
            Fits(igra_maze_wall_rects(Handle, null, 0, out int needed));
            var items = new CellRect[needed];
            fixed (CellRect* to = items) Check(igra_maze_wall_rects(Handle, to, needed, out needed));
            return items;
        }

        /// <summary>Colliders: a box for each wall rectangle, then the floor's if it has a thickness.</summary>
        public Aabb[] Boxes(MazeGeometryOptions? options = null)
        {
            MazeGeometryOptions chosen = options ?? MazeGeometryOptions.Default;
            Fits(igra_maze_boxes(Handle, &chosen, null, 0, out int needed));
            var items = new Aabb[needed];
            fixed (Aabb* to = items)
                Check(igra_maze_boxes(Handle, &chosen, to, needed, out needed));
            return items;
        }

        /// <summary>
        /// A picture of the level as RGBA bytes, from row 0, as an RGBA32 texture of Width * Scale by Height *
        /// Scale loads them.
        /// </summary>
        public byte[] Minimap(MinimapOptions? options = null)
        {
            MinimapOptions chosen = options ?? MinimapOptions.Default;
            Fits(igra_maze_minimap(Handle, &chosen, null, 0, out int needed));
            var items = new byte[needed];
            fixed (byte* to = items)
                Check(igra_maze_minimap(Handle, &chosen, to, needed, out needed));
            return items;
        }

        /// <summary>The floor, and the tops and exposed sides of the walls, as one mesh.</summary>
        public MazeMesh Mesh(MazeGeometryOptions? options = null)
        {
            MazeGeometryOptions chosen = options ?? MazeGeometryOptions.Default;
            Fits(igra_maze_mesh(Handle, &chosen, null, null, null, 0, null, 0, out MazeMeshSize size));
            var mesh = new MazeMesh(size.VertexCount, size.IndexCount, size.FloorIndexCount);
            fixed (Vector3* positions = mesh.Positions, normals = mesh.Normals)
            fixed (Vector2* uvs = mesh.Uvs)
            fixed (int* indices = mesh.Indices)
            {
                Check(igra_maze_mesh(Handle, &chosen, positions, normals, uvs, size.VertexCount, indices,
                    size.IndexCount, out size));
            }
            return mesh;
        }
    }
}
