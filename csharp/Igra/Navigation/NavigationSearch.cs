#nullable enable
using System.Collections.Generic;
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
    /// A search on a <see cref="NavigationMesh"/> that can stop and carry on. Slicing never changes its path.
    /// </summary>
    public sealed unsafe class NavigationSearch : NativeObject
    {
        /// <summary>A search with nothing to do yet. It keeps the mesh's memory alive.</summary>
        public NavigationSearch(NavigationMesh mesh)
        {
            IgraNavSearch handle;
            Check(igra_nav_search_create(mesh.Handle, &handle));
            System.GC.KeepAlive(mesh);
            Bits = handle.bits;
        }

        private IgraNavSearch Handle => new IgraNavSearch { bits = Bits };

        /// <summary>Begins a new search, in place of any earlier one.</summary>
        public void Start(Vector3 start, Vector3 goal, in NavPathOptions? options = null)
        {
            var request = new NavRequest(start, goal);
            NavPathOptions chosen = options ?? NavPathOptions.Default;
            Check(igra_nav_search_start(Handle, (IgraNavRequest*)&request, (IgraNavPathOptions*)&chosen));
        }

        /// <summary>
        /// Expands at most so many nodes, or any number for 0. The list gets the path once the search is done.
        /// </summary>
        public PathResult Advance(int maxNodes, List<NavStep> steps)
        {
            PathResult path;
            uint needed;
            Check(igra_nav_search_advance(Handle, Unsigned(maxNodes, nameof(maxNodes)), (IgraPath*)&path));
            fixed (NavStep* to = steps.Resize(path.Count))
                Check(igra_nav_search_steps(Handle, (IgraNavStep*)to, (uint)path.Count, &needed));
            return path;
        }

        private protected override void Destroy(ulong handle) =>
            igra_nav_search_destroy(new IgraNavSearch { bits = handle });
    }
}
