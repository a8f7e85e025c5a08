#nullable enable
using System;
using System.Collections.Generic;
using Igra.Native;
using static Igra.Interop;
using static Igra.Native.NativeMethods;

namespace Igra
{
    public sealed unsafe partial class NavigationMesh
    {
        private NavigationMesh() { }

        /// <summary>A number that rises with each change.</summary>
        public long Revision
        {
            get
            {
                Check(igra_navmesh_revision(Handle, out long revision));
                return revision;
            }
        }

        /// <summary>
        /// Where the walker can stand on the world's static colliders within the bounds, shrunk by its radius.
        /// </summary>
        public static NavigationMesh Bake(CollisionWorld world, Aabb bounds, WalkOptions? walk = null,
            BakeOptions? options = null)
        {
            if (world == null) throw new ArgumentNullException(nameof(world));
            var mesh = new NavigationMesh();
            WalkOptions unit = walk ?? WalkOptions.Default;
            BakeOptions chosen = options ?? BakeOptions.Default;
            mesh.Check(igra_navmesh_bake(world.Handle, &bounds, &unit, &chosen, out IgraNavMesh handle));
            GC.KeepAlive(world);
            mesh.Bits = handle.bits;
            return mesh;
        }

        /// <summary>A mesh whose tiles are yet to be baked or loaded.</summary>
        public static NavigationMesh Empty(Aabb bounds, WalkOptions? walk = null, BakeOptions? options = null)
        {
            var mesh = new NavigationMesh();
            WalkOptions unit = walk ?? WalkOptions.Default;
            BakeOptions chosen = options ?? BakeOptions.Default;
            mesh.Check(igra_navmesh_create_empty(&bounds, &unit, &chosen, out IgraNavMesh handle));
            mesh.Bits = handle.bits;
            return mesh;
        }

        /// <summary>Bakes again the tiles that a change within the box can affect.</summary>
        public void Rebake(CollisionWorld world, Aabb changed) => Rebake(world, stackalloc[] { changed });

        /// <summary>Bakes again the tiles that a change within the boxes can affect.</summary>
        public void Rebake(CollisionWorld world, ReadOnlySpan<Aabb> changed)
        {
            if (world == null) throw new ArgumentNullException(nameof(world));
            fixed (Aabb* from = changed.Pinnable())
                Check(igra_navmesh_rebake(Handle, world.Handle, from, changed.Length));
            GC.KeepAlive(world);
        }

        /// <summary>Takes all the tiles of a finished bake at once.</summary>
        public void Apply(NavigationBaker baker)
        {
            if (baker == null) throw new ArgumentNullException(nameof(baker));
            Check(igra_navmesh_apply(Handle, baker.Handle));
            GC.KeepAlive(baker);
        }

        /// <summary>
        /// Replaces the list with the tiles that have changed after a <see cref="Revision"/>. After 0, that is all that
        /// ever had a floor.
        /// </summary>
        public void ChangedTiles(long sinceRevision, List<NavTile> tiles)
        {
            long since = Budget(sinceRevision, nameof(sinceRevision));
            int needed;
            do
            {
                NavTile[] spare = SpareBuffer<NavTile>.Items;
                fixed (NavTile* to = spare)
                    Fits(igra_navmesh_changed_tiles(Handle, since, to, spare.Length, out needed));
            }
            while (!SpareBuffer<NavTile>.Deliver(needed, tiles));
        }

        /// <summary>Empties a tile. Obstacles and links there stay, for when the floor comes back.</summary>
        public void RemoveTile(int id) => RemoveTiles(stackalloc[] { id });

        /// <summary>Empties tiles.</summary>
        public void RemoveTiles(ReadOnlySpan<int> ids)
        {
            fixed (int* from = ids.Pinnable()) Check(igra_navmesh_remove_tiles(Handle, from, ids.Length));
        }

        /// <summary>One tile as it was baked, without obstacles or added links.</summary>
        public byte[] SaveTile(int id)
        {
            Fits(igra_navmesh_save_tile(Handle, id, null, 0, out int needed));
            var bytes = new byte[needed];
            fixed (byte* to = bytes) Check(igra_navmesh_save_tile(Handle, id, to, needed, out needed));
            return bytes;
        }

        /// <summary>
        /// Puts a saved tile in its place, and returns its id. This mesh must have the bounds and options of the tile's
        /// own.
        /// </summary>
        public int LoadTile(ReadOnlySpan<byte> bytes)
        {
            int id;
            fixed (byte* from = bytes.Pinnable()) Check(igra_navmesh_load_tile(Handle, from, bytes.Length, out id));
            return id;
        }
    }
}
