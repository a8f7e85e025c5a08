#nullable enable
using System;
using System.Collections.Generic;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public sealed unsafe partial class NavigationMesh
    {
        /// <summary>Replaces the list with references to the polygons that the cheapest path crosses.</summary>
        public PathResult FindCorridor(Vector3 start, Vector3 goal, List<ulong> polygons,
            in NavPathOptions? options = null)
        {
            NavPathOptions chosen = options.GetValueOrDefault();
            var request = new RouteRequest(start, goal);
            PathResult path;
            int needed;
            do
            {
                ulong[] spare = SpareBuffer<ulong>.Items;
                fixed (ulong* to = spare)
                    Fits(View.FindCorridors(&request, 1, options.HasValue ? &chosen : null, &path, to, spare.Length,
                        out needed));
            }
            while (!SpareBuffer<ulong>.Deliver(needed, polygons));
            return path;
        }

        /// <summary>
        /// Replaces the list with the path to whichever goal is the cheapest to reach. <paramref name="goal"/> gets its
        /// index, or -1.
        /// </summary>
        public PathResult FindPathToNearest(Vector3 start, ReadOnlySpan<Vector3> goals, List<NavStep> steps,
            out int goal, in NavPathOptions? options = null)
        {
            NavPathOptions chosen = options.GetValueOrDefault();
            PathResult path;
            fixed (Vector3* from = goals.Pinnable())
            {
                int needed;
                do
                {
                    NavStep[] spare = SpareBuffer<NavStep>.Items;
                    fixed (NavStep* to = spare)
                        Fits(View.FindPathToNearest(start, from, goals.Length, options.HasValue ? &chosen : null,
                            out path, out goal, to, spare.Length, out needed));
                }
                while (!SpareBuffer<NavStep>.Deliver(needed, steps));
            }
            return path;
        }
    }
}
