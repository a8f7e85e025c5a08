#nullable enable
using System;
using static Igra.Interop;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public sealed unsafe partial class NavigationMesh
    {
        /// <summary>
        /// Cuts a convex body, or a compound of them, out of the floors on which it is in the walker's way, and returns
        /// its id. It is grown by the walker's radius.
        /// </summary>
        public int AddObstacle(Body body)
        {
            int id;
            Check(View.AddObstacles(&body, 1, &id));
            return id;
        }

        /// <summary>Adds obstacles, which may overlap.</summary>
        public void AddObstacles(ReadOnlySpan<Body> bodies, Span<int> ids)
        {
            RequireRoom(ids.Length, bodies.Length, nameof(ids));
            fixed (Body* from = bodies.Pinnable())
            fixed (int* to = ids)
                Check(View.AddObstacles(from, bodies.Length, to));
        }

        /// <summary>
        /// Gives the floor inside a body an area, and returns an id that is moved and removed as an obstacle is. Where
        /// volumes overlap, the highest area wins.
        /// </summary>
        public int AddVolume(Body body, int area)
        {
            int id;
            Check(View.AddVolumes(&body, &area, 1, &id));
            return id;
        }

        /// <summary>Adds volumes.</summary>
        public void AddVolumes(ReadOnlySpan<Body> bodies, ReadOnlySpan<int> areas, Span<int> ids)
        {
            RequireLength(areas.Length, bodies.Length, nameof(areas));
            RequireRoom(ids.Length, bodies.Length, nameof(ids));
            fixed (Body* from = bodies.Pinnable())
            fixed (int* given = areas.Pinnable(), to = ids)
                Check(View.AddVolumes(from, given, bodies.Length, to));
        }

        /// <summary>Gives an obstacle or a volume a new body.</summary>
        public void MoveObstacle(int id, Body body) => Check(View.MoveObstacles(&id, &body, 1));

        /// <summary>Gives obstacles or volumes new bodies.</summary>
        public void MoveObstacles(ReadOnlySpan<int> ids, ReadOnlySpan<Body> bodies)
        {
            RequireLength(bodies.Length, ids.Length, nameof(bodies));
            fixed (int* given = ids.Pinnable())
            fixed (Body* from = bodies.Pinnable())
                Check(View.MoveObstacles(given, from, ids.Length));
        }

        /// <summary>Removes an obstacle or a volume.</summary>
        public void RemoveObstacle(int id) => Check(View.RemoveObstacles(&id, 1));

        /// <summary>Removes obstacles or volumes.</summary>
        public void RemoveObstacles(ReadOnlySpan<int> ids)
        {
            fixed (int* given = ids.Pinnable()) Check(View.RemoveObstacles(given, ids.Length));
        }

        /// <summary>
        /// Adds a link, and returns its id. It is in use while both ends are within reach of the mesh.
        /// </summary>
        public int AddLink(NavLink link)
        {
            int id;
            Check(View.AddLinks(&link, 1, &id));
            return id;
        }

        /// <summary>Adds links.</summary>
        public void AddLinks(ReadOnlySpan<NavLink> links, Span<int> ids)
        {
            RequireRoom(ids.Length, links.Length, nameof(ids));
            fixed (NavLink* from = links.Pinnable())
            fixed (int* to = ids)
                Check(View.AddLinks(from, links.Length, to));
        }

        /// <summary>Switches an added link on or off.</summary>
        public void SwitchLink(int id, bool on) => Check(View.SwitchLinks(&id, 1, on));

        /// <summary>Switches added links on or off.</summary>
        public void SwitchLinks(ReadOnlySpan<int> ids, bool on)
        {
            fixed (int* given = ids.Pinnable()) Check(View.SwitchLinks(given, ids.Length, on));
        }

        /// <summary>Removes an added link.</summary>
        public void RemoveLink(int id) => Check(View.RemoveLinks(&id, 1));

        /// <summary>Removes added links.</summary>
        public void RemoveLinks(ReadOnlySpan<int> ids)
        {
            fixed (int* given = ids.Pinnable()) Check(View.RemoveLinks(given, ids.Length));
        }

        /// <summary>Whether an obstacle would cut the way between two points. It changes nothing.</summary>
        public bool WouldBlock(Body body, Vector3 start, Vector3 goal, in NavPathOptions? options = null) =>
            WouldBlock(stackalloc[] { body }, stackalloc[] { new RouteRequest(start, goal) }, options) >= 0;

        /// <summary>
        /// The index of the first request that has a path now but would have none with the bodies as obstacles, or -1.
        /// </summary>
        public int WouldBlock(ReadOnlySpan<Body> bodies, ReadOnlySpan<RouteRequest> requests,
            in NavPathOptions? options = null)
        {
            NavPathOptions chosen = options.GetValueOrDefault();
            int first;
            fixed (Body* from = bodies.Pinnable())
            fixed (RouteRequest* routes = requests.Pinnable())
                Check(View.WouldBlock(from, bodies.Length, routes, requests.Length, options.HasValue ? &chosen : null,
                    out first));
            return first;
        }
    }
}
