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
    /// <summary>
    /// A <see cref="NavigationMesh"/>'s calls for Burst jobs: pointers in, a status out, and no exceptions. Options
    /// may be null.
    /// </summary>
    public readonly unsafe struct NavigationMeshView
    {
        private readonly IgraNavMesh handle;

        internal NavigationMeshView(IgraNavMesh handle) => this.handle = handle;

        /// <summary>The nearest point of the mesh to each position.</summary>
        public Status Nearest(Vector3* positions, int count, float maxDistance, NavPoint* points) =>
            igra_navmesh_nearest(handle, positions, sizeof(Vector3), count, maxDistance, points);

        /// <summary>Points spread evenly over the whole surface.</summary>
        public Status RandomPoints(SeededRandom* random, int count, NavPoint* points) =>
            igra_navmesh_random_points(handle, random, count, points);

        /// <summary>Walks straight from each start toward its goal.</summary>
        public Status Walk(RouteRequest* requests, int count, NavPathOptions* options, NavWalk* walks) =>
            igra_navmesh_walk(handle, requests, count, options, walks);

        /// <summary>Finds paths, and writes those that fit.</summary>
        public Status FindPaths(RouteRequest* requests, int count, NavPathOptions* options, PathResult* paths,
            NavStep* steps, int capacity, out int needed) =>
            igra_navmesh_find_paths(handle, requests, count, options, paths, steps, capacity, out needed);

        /// <summary>Finds paths as the polygons that they cross.</summary>
        public Status FindCorridors(RouteRequest* requests, int count, NavPathOptions* options, PathResult* paths,
            ulong* polygons, int capacity, out int needed) => igra_navmesh_find_corridors(handle, requests, count,
            options, paths, polygons, capacity, out needed);

        /// <summary>Finds the path to whichever goal is the cheapest to reach.</summary>
        public Status FindPathToNearest(Vector3 start, Vector3* goals, int count, NavPathOptions* options,
            out PathResult path, out int goal, NavStep* steps, int capacity,
            out int needed) => igra_navmesh_find_path_to_nearest(handle, &start, goals, count, options, out path,
            out goal, steps, capacity, out needed);

        /// <summary>Where each position is on the mesh.</summary>
        public Status Locate(Vector3* positions, int count, NavPathOptions* options, NavPlace* places) =>
            igra_navmesh_locate(handle, positions, sizeof(Vector3), count, options, places);

        /// <summary>Walks straight from known places.</summary>
        public Status Raycast(NavPlace* starts, Vector3* displacements, int count, NavPathOptions* options,
            NavHit* hits) => igra_navmesh_raycast(handle, starts, displacements, count, options, hits);

        /// <summary>Moves from known places, along the walls that it meets.</summary>
        public Status Slide(NavPlace* starts, Vector3* displacements, int count, NavPathOptions* options,
            NavHit* hits) => igra_navmesh_slide(handle, starts, displacements, count, options, hits);

        /// <summary>The nearest wall to each place.</summary>
        public Status NearestWalls(NavPlace* places, int count, float maxDistance, NavPathOptions* options,
            NavHit* hits) => igra_navmesh_nearest_walls(handle, places, count, maxDistance, options, hits);

        /// <summary>Points that can be walked to without leaving a circle.</summary>
        public Status RandomPointsNear(NavPlace start, float radius, NavPathOptions* options, SeededRandom* random,
            int count, NavPlace* places) => igra_navmesh_random_points_near(handle, &start, radius, options, random,
            count, places);

        /// <summary>The polygons that can be reached within a cost, cheapest first.</summary>
        public Status Reachable(NavPlace start, float maxCost, NavPathOptions* options, NavReach* reached,
            int capacity, out int needed) => igra_navmesh_reachable(handle, &start, maxCost, options, reached,
            capacity, out needed);

        /// <summary>The corners of a polygon.</summary>
        public Status Polygon(ulong polygon, NavPathOptions* options, Vector3* corners, int capacity,
            out int needed) => igra_navmesh_polygon(handle, polygon, options, corners, capacity, out needed);

        /// <summary>The first request that the bodies would leave without a path, or -1.</summary>
        public Status WouldBlock(Body* bodies, int bodyCount, RouteRequest* requests, int count,
            NavPathOptions* options, out int first) => igra_navmesh_would_block(handle, bodies, bodyCount, requests,
            count, options, out first);

        /// <summary>Adds obstacles.</summary>
        public Status AddObstacles(Body* bodies, int count, int* ids) =>
            igra_navmesh_add_obstacles(handle, bodies, count, ids);

        /// <summary>Adds volumes.</summary>
        public Status AddVolumes(Body* bodies, int* areas, int count, int* ids) =>
            igra_navmesh_add_volumes(handle, bodies, areas, count, ids);

        /// <summary>Gives obstacles or volumes new bodies.</summary>
        public Status MoveObstacles(int* ids, Body* bodies, int count) =>
            igra_navmesh_move_obstacles(handle, ids, bodies, count);

        /// <summary>Removes obstacles or volumes.</summary>
        public Status RemoveObstacles(int* ids, int count) => igra_navmesh_remove_obstacles(handle, ids, count);

        /// <summary>Adds links.</summary>
        public Status AddLinks(NavLink* links, int count, int* ids) =>
            igra_navmesh_add_links(handle, links, count, ids);

        /// <summary>Switches added links on or off.</summary>
        public Status SwitchLinks(int* ids, int count, bool on) =>
            igra_navmesh_switch_links(handle, ids, count, on ? 1 : 0);

        /// <summary>Removes added links.</summary>
        public Status RemoveLinks(int* ids, int count) => igra_navmesh_remove_links(handle, ids, count);
    }
}
