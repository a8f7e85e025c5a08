#nullable enable
using System.Collections.Generic;
using static Igra.Native.NativeMethods;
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
        /// Replaces the list with the surface as it is now, with its heights: three corners a triangle.
        /// </summary>
        public void Triangles(List<Vector3> corners)
        {
            int needed;
            do
            {
                Vector3[] spare = SpareBuffer<Vector3>.Items;
                fixed (Vector3* to = spare)
                    Fits(igra_navmesh_triangles(Handle, to, spare.Length, out needed));
            }
            while (!SpareBuffer<Vector3>.Deliver(needed, corners));
        }

        /// <summary>Like <see cref="Triangles"/>, with each triangle's area, and for any clearance.</summary>
        public void Faces(List<NavFace> faces, in NavPathOptions? options = null)
        {
            NavPathOptions chosen = options.GetValueOrDefault();
            int needed;
            do
            {
                NavFace[] spare = SpareBuffer<NavFace>.Items;
                fixed (NavFace* to = spare)
                    Fits(igra_navmesh_faces(Handle, options.HasValue ? &chosen : null, to, spare.Length, out needed));
            }
            while (!SpareBuffer<NavFace>.Deliver(needed, faces));
        }

        /// <summary>Replaces the list with the walls, the joins between polygons and the links in use.</summary>
        public void Edges(List<NavEdge> edges, in NavPathOptions? options = null)
        {
            NavPathOptions chosen = options.GetValueOrDefault();
            int needed;
            do
            {
                NavEdge[] spare = SpareBuffer<NavEdge>.Items;
                fixed (NavEdge* to = spare)
                    Fits(igra_navmesh_edges(Handle, options.HasValue ? &chosen : null, to, spare.Length, out needed));
            }
            while (!SpareBuffer<NavEdge>.Deliver(needed, edges));
        }

        /// <summary>
        /// Replaces the list with a polygon's corners. A reference is good until its tile changes, and for one
        /// clearance.
        /// </summary>
        public void Polygon(ulong polygon, List<Vector3> corners, in NavPathOptions? options = null)
        {
            NavPathOptions chosen = options.GetValueOrDefault();
            int needed;
            do
            {
                Vector3[] spare = SpareBuffer<Vector3>.Items;
                fixed (Vector3* to = spare)
                    Fits(View.Polygon(polygon, options.HasValue ? &chosen : null, to, spare.Length, out needed));
            }
            while (!SpareBuffer<Vector3>.Deliver(needed, corners));
        }
    }
}
