#nullable enable
using System;
using Igra.Native;
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public sealed unsafe partial class PathGrid
    {
        /// <summary>
        /// Covers a box of a world with cells, from its lowest corner. A cell lies on the highest surface in the box
        /// and keeps its height. It is a wall unless the unit can stand there and walk to its lower neighbours.
        /// </summary>
        public static PathGrid FromWorld(CollisionWorld world, Aabb bounds, WalkOptions? walk = null,
            PathGridOptions? options = null)
        {
            if (world == null) throw new ArgumentNullException(nameof(world));
            var grid = new PathGrid();
            WalkOptions unit = walk ?? WalkOptions.Default;
            PathGridOptions chosen = options ?? PathGridOptions.Default;
            grid.Check(igra_grid_create_from_world(world.Handle, &bounds, &unit, &chosen, out IgraGrid handle));
            GC.KeepAlive(world);
            return grid.Adopt(handle);
        }

        /// <summary>
        /// The centres of the open cells at the outer corners of walls, where every tight path bends.
        /// </summary>
        public Vector3[] Waypoints()
        {
            Fits(igra_grid_waypoints(Handle, null, 0, out int needed));
            var waypoints = new Vector3[needed];
            fixed (Vector3* to = waypoints) Check(igra_grid_waypoints(Handle, to, needed, out needed));
            return waypoints;
        }
    }
}
