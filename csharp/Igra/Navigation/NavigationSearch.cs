#nullable enable
using System;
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
    /// A search on a <see cref="NavigationMesh"/> that can stop and carry on. Slicing never changes its path. It
    /// starts again if the mesh changes where it has been.
    /// </summary>
    public sealed unsafe class NavigationSearch : NativeObject<NavigationSearchView>, IRollbackObject
    {
        /// <summary>A search with nothing to do yet. It keeps the mesh's memory alive.</summary>
        public NavigationSearch(NavigationMesh mesh)
        {
            Check(igra_nav_search_create(mesh.Handle, out IgraNavSearch handle));
            GC.KeepAlive(mesh);
            Bits = handle.bits;
        }

        private NavigationSearch(NavigationMesh mesh, ReadOnlySpan<byte> bytes)
        {
            IgraNavMesh ground = (mesh ?? throw new ArgumentNullException(nameof(mesh))).Handle;
            IgraNavSearch handle;
            fixed (byte* from = bytes.Pinnable())
                Check(igra_nav_search_load(ground, from, bytes.Length, out handle));
            GC.KeepAlive(mesh);
            Bits = handle.bits;
        }

        private IgraNavSearch Handle => new IgraNavSearch { bits = Bits };

        internal new NavigationSearchView View => new NavigationSearchView(Handle);

        private protected override NavigationSearchView LendView() => View;

        /// <summary>Begins a new search, in place of any earlier one.</summary>
        public void Start(Vector3 start, Vector3 goal, in NavPathOptions? options = null)
        {
            NavPathOptions chosen = options ?? NavPathOptions.Default;
            Check(View.Start(new RouteRequest(start, goal), &chosen));
        }

        /// <summary>
        /// Expands at most so many nodes, or any number for 0. The list gets the path once the search is done.
        /// </summary>
        public PathResult Advance(List<NavStep> steps, long maxNodes = 0)
        {
            Check(View.Advance(Budget(maxNodes, nameof(maxNodes)), out PathResult path));
            fixed (NavStep* to = steps.Resize(path.Count)) Check(View.Steps(to, path.Count, out _));
            return path;
        }

        /// <summary>Becomes the same as another. It stays on its own mesh.</summary>
        public void CopyFrom(NavigationSearch source) =>
            Copied(igra_nav_search_copy(Handle, new IgraNavSearch { bits = BitsOf(source) }), source);

        /// <inheritdoc/>
        public ulong Hash() => Hashed(igra_nav_search_hash(Handle, out ulong hash), hash);

        /// <inheritdoc/>
        public byte[] Save() => Saved();

        /// <summary>One that carries on as the saved one would, on an equal mesh.</summary>
        public static NavigationSearch Load(NavigationMesh mesh, ReadOnlySpan<byte> bytes) =>
            new NavigationSearch(mesh, bytes);

        private protected override Status SaveTo(byte* bytes, int capacity, out int needed) =>
            igra_nav_search_save(Handle, bytes, capacity, out needed);

        private protected override void Destroy(ulong handle) =>
            igra_nav_search_destroy(new IgraNavSearch { bits = handle });
    }

    /// <summary>A <see cref="NavigationSearch"/> for Burst jobs: pointers in, a status out, and no exceptions.</summary>
    public readonly unsafe struct NavigationSearchView
    {
        private readonly IgraNavSearch handle;

        internal NavigationSearchView(IgraNavSearch handle) => this.handle = handle;

        /// <summary>Begins a new search, in place of any earlier one.</summary>
        public Status Start(RouteRequest request, NavPathOptions* options) =>
            igra_nav_search_start(handle, &request, options);

        /// <summary>Expands up to <paramref name="maxNodes"/> nodes, or with 0 as many as it takes.</summary>
        public Status Advance(long maxNodes, out PathResult path) =>
            igra_nav_search_advance(handle, maxNodes, out path);

        /// <summary>Writes the steps of the finished path, whose Count says how many there are.</summary>
        public Status Steps(NavStep* steps, int capacity, out int needed) =>
            igra_nav_search_steps(handle, steps, capacity, out needed);
    }
}
