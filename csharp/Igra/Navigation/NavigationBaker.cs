#nullable enable
using System;
using Igra.Native;
using static Igra.Interop;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>
    /// A bake that runs across frames, or on another thread, while the mesh and the world stay in use. The mesh changes
    /// only in <see cref="NavigationMesh.Apply"/>, so disposing a baker abandons it.
    /// </summary>
    public sealed unsafe class NavigationBaker : NativeObject
    {
        /// <summary>Prepares to bake the tiles that a change within the box can affect.</summary>
        public NavigationBaker(NavigationMesh mesh, CollisionWorld world, Aabb changed)
            : this(mesh, world, new[] { changed }) { }

        /// <summary>
        /// Prepares to bake the tiles that a change within the boxes can affect, from the static colliders as they are
        /// now.
        /// </summary>
        public NavigationBaker(NavigationMesh mesh, CollisionWorld world, ReadOnlySpan<Aabb> changed)
        {
            if (mesh == null) throw new ArgumentNullException(nameof(mesh));
            if (world == null) throw new ArgumentNullException(nameof(world));
            IgraNavBaker handle;
            fixed (Aabb* from = changed.Pinnable())
                Check(igra_nav_baker_create(mesh.Handle, world.Handle, from, changed.Length, out handle));
            GC.KeepAlive(mesh);
            GC.KeepAlive(world);
            Bits = handle.bits;
        }

        internal IgraNavBaker Handle => new IgraNavBaker { bits = Bits };

        /// <summary>Bakes up to so many more tiles, or all that are left for 0.</summary>
        public BakeProgress Advance(int maxTiles = 0)
        {
            Check(igra_nav_baker_advance(Handle, Unsigned(maxTiles, nameof(maxTiles)), out BakeProgress progress));
            return progress;
        }

        /// <summary>Makes an <see cref="Advance"/> on another thread return once its present tiles are done.</summary>
        public void Cancel() => Check(igra_nav_baker_cancel(Handle));

        private protected override void Destroy(ulong handle) =>
            igra_nav_baker_destroy(new IgraNavBaker { bits = handle });
    }
}
