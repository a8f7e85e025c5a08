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
    public sealed unsafe class NavigationBaker : NativeObject, IRollbackObject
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

        private NavigationBaker(ReadOnlySpan<byte> bytes)
        {
            IgraNavBaker handle;
            fixed (byte* from = bytes.Pinnable()) Check(igra_nav_baker_load(from, bytes.Length, out handle));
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

        /// <summary>Becomes the same as another.</summary>
        public void CopyFrom(NavigationBaker source) =>
            Copied(igra_nav_baker_copy(Handle, new IgraNavBaker { bits = BitsOf(source) }), source);

        /// <inheritdoc/>
        public ulong Hash() => Hashed(igra_nav_baker_hash(Handle, out ulong hash), hash);

        /// <inheritdoc/>
        public byte[] Save() => Saved();

        /// <summary>One that carries on as the saved one would.</summary>
        public static NavigationBaker Load(ReadOnlySpan<byte> bytes) => new NavigationBaker(bytes);

        private protected override Status SaveTo(byte* bytes, int capacity, out int needed) =>
            igra_nav_baker_save(Handle, bytes, capacity, out needed);

        private protected override void Destroy(ulong handle) =>
            igra_nav_baker_destroy(new IgraNavBaker { bits = handle });
    }
}
