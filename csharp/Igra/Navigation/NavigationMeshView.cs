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
            (Status)igra_navmesh_nearest(handle, (IgraVec3*)positions, (uint)sizeof(Vector3), (uint)count, maxDistance,
                (IgraNavPoint*)points);

        /// <summary>Points spread evenly over the whole surface.</summary>
        public Status RandomPoints(SeededRandom* random, int count, NavPoint* points) =>
            (Status)igra_navmesh_random_points(handle, (IgraRandom*)random, (uint)count, (IgraNavPoint*)points);

        /// <summary>Walks straight from each start toward its goal.</summary>
        public Status Walk(RouteRequest* requests, int count, NavPathOptions* options, NavWalk* walks) =>
            (Status)igra_navmesh_walk(handle, (IgraRouteRequest*)requests, (uint)count, (IgraNavPathOptions*)options,
                (IgraNavWalk*)walks);

        /// <summary>Finds paths, and writes those that fit.</summary>
        public Status FindPaths(RouteRequest* requests, int count, NavPathOptions* options, PathResult* paths,
            NavStep* steps, int capacity, out int needed)
        {
            uint total = 0;
            int status = igra_navmesh_find_paths(handle, (IgraRouteRequest*)requests, (uint)count,
                (IgraNavPathOptions*)options, (IgraPath*)paths, (IgraNavStep*)steps, Capacity(capacity), &total);
            needed = (int)total;
            return (Status)status;
        }
    }
}
