#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>A <see cref="CollisionMesh"/>'s queries for Burst jobs: pointers in, a status out.</summary>
    public readonly unsafe struct CollisionMeshView
    {
        private readonly IgraMesh handle;

        internal CollisionMeshView(IgraMesh handle) => this.handle = handle;

        /// <summary>Writes a hit for each ray.</summary>
        public Status Raycast(RayQuery* rays, int count, Hit* hits, CastOptions options = default) =>
            igra_mesh_raycast(handle, rays, count, CastOptions.Sized(&options), hits);

        /// <summary>Writes every crossing of each ray, nearest first.</summary>
        public Status RaycastAll(RayQuery* rays, int count, Slots* slots, Hit* hits, int capacity, out int needed,
            CastOptions options = default) =>
            igra_mesh_raycast_all(handle, rays, count, CastOptions.Sized(&options), slots, hits, capacity, out needed);
    }
}
