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
    /// A <see cref="NavigationMesh"/>'s queries for Burst jobs: pointers in, a status out, and no exceptions. Options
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
    }
}
