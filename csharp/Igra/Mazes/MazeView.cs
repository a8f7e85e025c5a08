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
    /// <summary>A <see cref="Maze"/>'s queries for Burst jobs: pointers in, a status out, and no exceptions.</summary>
    public readonly unsafe struct MazeView
    {
        private readonly IgraMaze handle;

        internal MazeView(IgraMaze handle) => this.handle = handle;

        /// <summary>One byte per cell: 1 for floor, 0 otherwise.</summary>
        public Status Terrain(byte* terrain, int capacity, out int needed) =>
            igra_maze_terrain(handle, terrain, capacity, out needed);

        /// <summary>One tile per cell.</summary>
        public Status Tiles(MazeTile* tiles, int capacity, out int needed) =>
            igra_maze_tiles(handle, (byte*)tiles, capacity, out needed);

        /// <summary>Each cell's steps from the entrance, or -1 where it is solid.</summary>
        public Status Distances(int* distances, int capacity, out int needed) =>
            igra_maze_distances(handle, distances, capacity, out needed);

        /// <summary>A dungeon's rooms.</summary>
        public Status Rooms(CellRect* rooms, int capacity, out int needed) =>
            igra_maze_rooms(handle, rooms, capacity, out needed);

        /// <summary>A dungeon's graph of rooms.</summary>
        public Status Links(RoomLink* links, int capacity, out int needed) =>
            igra_maze_links(handle, links, capacity, out needed);

        /// <summary>The cells of a dungeon's quadtree.</summary>
        public Status Partitions(MazePartition* partitions, int capacity, out int needed) =>
            igra_maze_partitions(handle, partitions, capacity, out needed);

        /// <summary>Few rectangles that cover the walls.</summary>
        public Status WallRects(CellRect* rects, int capacity, out int needed) =>
            igra_maze_wall_rects(handle, rects, capacity, out needed);

        /// <summary>Colliders. The options may be null.</summary>
        public Status Boxes(MazeGeometryOptions* options, Aabb* boxes, int capacity, out int needed) =>
            igra_maze_boxes(handle, options, boxes, capacity, out needed);

        /// <summary>
        /// The mesh, as <see cref="MazeMesh"/> describes it. The options, normals and UVs may be null. The counts are
        /// written even when a capacity is too small.
        /// </summary>
        public Status Mesh(MazeGeometryOptions* options, Vector3* positions, Vector3* normals, Vector2* uvs,
            int vertexCapacity, int* indices, int indexCapacity, out int vertexCount, out int indexCount,
            out int floorIndexCount)
        {
            Status status = igra_maze_mesh(handle, options, positions, normals, uvs, vertexCapacity, indices,
                indexCapacity, out MazeMeshSize size);
            (vertexCount, indexCount, floorIndexCount) = (size.VertexCount, size.IndexCount, size.FloorIndexCount);
            return status;
        }

        /// <summary>A picture, as RGBA bytes. The options may be null.</summary>
        public Status Minimap(MinimapOptions* options, byte* pixels, int capacity, out int needed) =>
            igra_maze_minimap(handle, options, pixels, capacity, out needed);

        /// <summary>The entrance, the exit and the steps between them.</summary>
        public Status Route(out Cell entrance, out Cell exit, out int steps) =>
            igra_maze_route(handle, out entrance, out exit, out steps);

        /// <summary>Picks up to <paramref name="count"/> spaced floor cells. The options may be null.</summary>
        public Status SpawnPoints(ulong seed, int count, SpawnOptions* options, Cell* points, out int found) =>
            igra_maze_spawn_points(handle, seed, count, options, points, out found);
    }
}
