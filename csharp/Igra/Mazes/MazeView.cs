#nullable enable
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
    /// <summary>A <see cref="Maze"/>'s queries for Burst jobs: pointers in, a status out, and no exceptions.</summary>
    public readonly unsafe struct MazeView
    {
        private readonly IgraMaze handle;

        internal MazeView(IgraMaze handle) => this.handle = handle;

        /// <summary>One byte per cell: 1 for floor, 0 otherwise.</summary>
        public Status Terrain(byte* terrain, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_maze_terrain(handle, terrain, Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>One tile per cell.</summary>
        public Status Tiles(MazeTile* tiles, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_maze_tiles(handle, (byte*)tiles, Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>Each cell's steps from the entrance, or -1 where it is solid.</summary>
        public Status Distances(int* distances, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_maze_distances(handle, (uint*)distances, Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>A dungeon's rooms.</summary>
        public Status Rooms(CellRect* rooms, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_maze_rooms(handle, (IgraCellRect*)rooms, Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>A dungeon's graph of rooms.</summary>
        public Status Links(RoomLink* links, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_maze_links(handle, (IgraRoomLink*)links, Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>The cells of a dungeon's quadtree.</summary>
        public Status Partitions(MazePartition* partitions, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_maze_partitions(handle, (IgraMazePartition*)partitions, Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>Few rectangles that cover the walls.</summary>
        public Status WallRects(CellRect* rects, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_maze_wall_rects(handle, (IgraCellRect*)rects, Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>Colliders. The options may be null.</summary>
        public Status Boxes(MazeGeometryOptions* options, Aabb* boxes, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_maze_boxes(handle, (IgraMazeGeometryOptions*)options, (IgraAabb*)boxes,
                Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>
        /// The mesh, as <see cref="MazeMesh"/> describes it. The options, normals and UVs may be null. The counts are
        /// written even when a capacity is too small.
        /// </summary>
        public Status Mesh(MazeGeometryOptions* options, Vector3* positions, Vector3* normals, Vector2* uvs,
            int vertexCapacity, int* indices, int indexCapacity, out int vertexCount, out int indexCount,
            out int floorIndexCount)
        {
            IgraMazeMeshSize size = default;
            int status = igra_maze_mesh(handle, (IgraMazeGeometryOptions*)options, (IgraVec3*)positions,
                (IgraVec3*)normals, (IgraVec2*)uvs, Capacity(vertexCapacity), (uint*)indices, Capacity(indexCapacity),
                &size);
            vertexCount = (int)size.vertex_count;
            indexCount = (int)size.index_count;
            floorIndexCount = (int)size.floor_index_count;
            return (Status)status;
        }

        /// <summary>A picture, as RGBA bytes. The options may be null.</summary>
        public Status Minimap(MinimapOptions* options, byte* pixels, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_maze_minimap(handle, (IgraMinimapOptions*)options, pixels, Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>The entrance, the exit and the steps between them.</summary>
        public Status Route(out Cell entrance, out Cell exit, out int steps)
        {
            (entrance, exit, steps) = (default, default, 0);
            fixed (Cell* from = &entrance, to = &exit)
            fixed (int* length = &steps)
                return (Status)igra_maze_route(handle, (IgraCell*)from, (IgraCell*)to, (uint*)length);
        }

        /// <summary>Picks up to <paramref name="count"/> spaced floor cells. The options may be null.</summary>
        public Status SpawnPoints(ulong seed, int count, SpawnOptions* options, Cell* points, out int found)
        {
            uint picked = 0;
            int status = igra_maze_spawn_points(handle, seed, (uint)count, (IgraSpawnOptions*)options,
                (IgraCell*)points, &picked);
            found = (int)picked;
            return (Status)status;
        }
    }
}
