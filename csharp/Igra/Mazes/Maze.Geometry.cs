#nullable enable
using Igra.Native;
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
            uint needed;
            Fits(igra_maze_wall_rects(Handle, null, 0, &needed));
            var items = new CellRect[needed];
            fixed (CellRect* to = items) Check(igra_maze_wall_rects(Handle, (IgraCellRect*)to, needed, &needed));
            return items;
        }

        /// <summary>Colliders: a box for each wall rectangle, then the floor's if it has a thickness.</summary>
        public Aabb[] Boxes(MazeGeometryOptions? options = null)
        {
            MazeGeometryOptions chosen = options ?? MazeGeometryOptions.Default;
            uint needed;
            Fits(igra_maze_boxes(Handle, (IgraMazeGeometryOptions*)&chosen, null, 0, &needed));
            var items = new Aabb[needed];
            fixed (Aabb* to = items)
                Check(igra_maze_boxes(Handle, (IgraMazeGeometryOptions*)&chosen, (IgraAabb*)to, needed, &needed));
            return items;
        }

        /// <summary>
        /// A picture of the level as RGBA bytes, from row 0, as an RGBA32 texture of Width * Scale by Height *
        /// Scale loads them.
        /// </summary>
        public byte[] Minimap(MinimapOptions? options = null)
        {
            MinimapOptions chosen = options ?? MinimapOptions.Default;
            uint needed;
            Fits(igra_maze_minimap(Handle, (IgraMinimapOptions*)&chosen, null, 0, &needed));
            var items = new byte[needed];
            fixed (byte* to = items)
                Check(igra_maze_minimap(Handle, (IgraMinimapOptions*)&chosen, to, needed, &needed));
            return items;
        }

        /// <summary>The floor, and the tops and exposed sides of the walls, as one mesh.</summary>
        public MazeMesh Mesh(MazeGeometryOptions? options = null)
        {
            MazeGeometryOptions chosen = options ?? MazeGeometryOptions.Default;
            var native = (IgraMazeGeometryOptions*)&chosen;
            IgraMazeMeshSize size;
            Fits(igra_maze_mesh(Handle, native, null, null, null, 0, null, 0, &size));
            var mesh = new MazeMesh((int)size.vertex_count, (int)size.index_count, (int)size.floor_index_count);
            fixed (Vector3* positions = mesh.Positions, normals = mesh.Normals)
            fixed (Vector2* uvs = mesh.Uvs)
            fixed (int* indices = mesh.Indices)
            {
                Check(igra_maze_mesh(Handle, native, (IgraVec3*)positions, (IgraVec3*)normals, (IgraVec2*)uvs,
                    size.vertex_count, (uint*)indices, size.index_count, &size));
            }
            return mesh;
        }
    }
}
