#nullable enable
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
    /// A <see cref="CollisionWorld"/>'s calls for Burst jobs: pointers in, a status out, and no exceptions. Arrays of
    /// ignored colliders, rotations and options may be null.
    /// </summary>
    public readonly unsafe partial struct CollisionWorldView
    {
        private readonly IgraWorld handle;

        internal CollisionWorldView(IgraWorld handle) => this.handle = handle;

        internal IgraWorld Handle => handle;

        /// <summary>Writes a hit for each ray.</summary>
        public Status Raycast(RayQuery* rays, int* ignored, int count, Hit* hits, CastOptions options = default) =>
            (Status)igra_world_raycast(handle, (IgraRay*)rays, (uint*)ignored, (uint)count,
                CastOptions.Sized(&options), (IgraHit*)hits);

        /// <summary>Writes the first hit of each swept body.</summary>
        public Status Cast(ShapeQuery* queries, int count, Hit* hits, CastOptions options = default) =>
            (Status)igra_world_cast(handle, (IgraShapeQuery*)queries, (uint)count, CastOptions.Sized(&options),
                (IgraHit*)hits);

        /// <summary>Writes the collider that is nearest each body.</summary>
        public Status Nearest(ShapeQuery* queries, int count, Hit* hits, CastOptions options = default) =>
            (Status)igra_world_nearest(handle, (IgraShapeQuery*)queries, (uint)count, CastOptions.Sized(&options),
                (IgraHit*)hits);

        /// <summary>Writes every hit of each ray, nearest first.</summary>
        public Status RaycastAll(RayQuery* rays, int* ignored, int count, Slots* slots, Hit* hits,
            int capacity, out int needed, CastOptions options = default)
        {
            uint size = 0;
            int status = igra_world_raycast_all(handle, (IgraRay*)rays, (uint*)ignored, (uint)count,
                CastOptions.Sized(&options), (IgraSlots*)slots, (IgraHit*)hits, Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>Writes every hit of each swept body, nearest first.</summary>
        public Status CastAll(ShapeQuery* queries, int count, Slots* slots, Hit* hits, int capacity,
            out int needed, CastOptions options = default)
        {
            uint size = 0;
            int status = igra_world_cast_all(handle, (IgraShapeQuery*)queries, (uint)count,
                CastOptions.Sized(&options), (IgraSlots*)slots, (IgraHit*)hits, Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>Writes the colliders that each body touches.</summary>
        public Status Overlap(ShapeQuery* queries, int count, Slots* slots, int* ids, int capacity,
            out int needed, CastOptions options = default)
        {
            uint size = 0;
            int status = igra_world_overlap(handle, (IgraShapeQuery*)queries, (uint)count,
                CastOptions.Sized(&options), (IgraSlots*)slots, (uint*)ids, Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>Writes the pairs that were in a phase at the last update.</summary>
        public Status Contacts(ContactPhase phase, Pair* pairs, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_world_contacts(handle, (uint)phase, (IgraPair*)pairs, Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>Writes every collider's id.</summary>
        public Status Ids(int* ids, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_world_ids(handle, (uint*)ids, Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>Writes every projectile.</summary>
        public Status Projectiles(Projectile* projectiles, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_world_projectiles(handle, (IgraProjectile*)projectiles, Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>Writes what happened to projectiles in the last step.</summary>
        public Status ProjectileEvents(ProjectileEvent* events, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_world_projectile_events(handle, (IgraProjectileEvent*)events, Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }

        /// <summary>Writes the colliders as they now are.</summary>
        public Status Get(int* ids, int count, WorldCollider* colliders) =>
            (Status)igra_world_get(handle, (uint*)ids, (uint)count, (IgraCollider*)colliders);

        /// <summary>
        /// Puts colliders in new places, with positions a number of bytes apart. No query may run meanwhile.
        /// </summary>
        public Status Move(int* ids, Vector3* positions, int stride, Quaternion* rotations, int count) =>
            (Status)igra_world_move(handle, (uint*)ids, (IgraVec3*)positions, (uint)stride, (IgraQuat*)rotations,
                (uint)count);

        /// <summary>Moves and slides characters. No query may run meanwhile.</summary>
        public Status MoveCharacters(int* ids, Vector3* displacements, int count, CharacterMove* moves,
            CharacterOptions* options) =>
            (Status)igra_world_move_characters(handle, (uint*)ids, (IgraVec3*)displacements, (uint)count,
                (IgraCharacterOptions*)options, (IgraCharacterMove*)moves);
    }
}
