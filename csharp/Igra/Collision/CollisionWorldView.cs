#nullable enable
using Igra.Native;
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
            igra_world_raycast(handle, rays, ignored, count, CastOptions.Sized(&options), hits);

        /// <summary>Writes the first hit of each swept body.</summary>
        public Status Cast(ShapeQuery* queries, int count, Hit* hits, CastOptions options = default) =>
            igra_world_cast(handle, queries, count, CastOptions.Sized(&options), hits);

        /// <summary>Writes the collider that is nearest each body.</summary>
        public Status Nearest(ShapeQuery* queries, int count, Hit* hits, CastOptions options = default) =>
            igra_world_nearest(handle, queries, count, CastOptions.Sized(&options), hits);

        /// <summary>Writes every hit of each ray, nearest first.</summary>
        public Status RaycastAll(RayQuery* rays, int* ignored, int count, Slots* slots, Hit* hits,
            int capacity, out int needed, CastOptions options = default) =>
            igra_world_raycast_all(handle, rays, ignored, count, CastOptions.Sized(&options), slots, hits, capacity,
                out needed);

        /// <summary>Writes every hit of each swept body, nearest first.</summary>
        public Status CastAll(ShapeQuery* queries, int count, Slots* slots, Hit* hits, int capacity,
            out int needed, CastOptions options = default) =>
            igra_world_cast_all(handle, queries, count, CastOptions.Sized(&options), slots, hits, capacity, out needed);

        /// <summary>Writes the colliders that each body touches.</summary>
        public Status Overlap(ShapeQuery* queries, int count, Slots* slots, int* ids, int capacity,
            out int needed, CastOptions options = default) =>
            igra_world_overlap(handle, queries, count, CastOptions.Sized(&options), slots, ids, capacity, out needed);

        /// <summary>Writes a hit for each triangle and part that each body touches.</summary>
        public Status OverlapParts(ShapeQuery* queries, int count, Slots* slots, Hit* hits, int capacity,
            out int needed, CastOptions options = default) =>
            igra_world_overlap_parts(handle, queries, count, CastOptions.Sized(&options), slots, hits,
                capacity, out needed);

        /// <summary>Writes the push that takes each body clear of all colliders.</summary>
        public Status PushOut(ShapeQuery* queries, int count, Hit* hits, CastOptions options = default) =>
            igra_world_push_out(handle, queries, count, CastOptions.Sized(&options), hits);

        /// <summary>Writes the first hit of each body as it moves and turns.</summary>
        public Status Sweep(SweepQuery* queries, int count, Hit* hits, CastOptions options = default) =>
            igra_world_sweep(handle, queries, count, CastOptions.Sized(&options), hits);

        /// <summary>Writes every hit of each body as it moves and turns, earliest first.</summary>
        public Status SweepAll(SweepQuery* queries, int count, Slots* slots, Hit* hits, int capacity,
            out int needed, CastOptions options = default) =>
            igra_world_sweep_all(handle, queries, count, CastOptions.Sized(&options), slots, hits,
                capacity, out needed);

        /// <summary>Changes some samples of a collider's heightfield. No query may run meanwhile.</summary>
        public Status EditHeightfield(int id, int x, int z, int columns, int rows, float* heights, byte* solid) =>
            igra_world_edit_heightfield(handle, id, x, z, columns, rows, heights, solid);

        /// <summary>Writes some samples of a collider's heightfield.</summary>
        public Status ReadHeightfield(int id, int x, int z, int columns, int rows, float* heights) =>
            igra_world_read_heightfield(handle, id, x, z, columns, rows, heights);

        /// <summary>Writes the pairs that were in a phase at the last update.</summary>
        public Status Contacts(ContactPhase phase, Pair* pairs, int capacity, out int needed) =>
            igra_world_contacts(handle, (int)phase, pairs, capacity, out needed);

        /// <summary>Writes every collider's id.</summary>
        public Status Ids(int* ids, int capacity, out int needed) => igra_world_ids(handle, ids, capacity, out needed);

        /// <summary>Writes every projectile.</summary>
        public Status Projectiles(Projectile* projectiles, int capacity, out int needed) =>
            igra_world_projectiles(handle, projectiles, capacity, out needed);

        /// <summary>Writes what happened to projectiles in the last step.</summary>
        public Status ProjectileEvents(ProjectileEvent* events, int capacity, out int needed) =>
            igra_world_projectile_events(handle, events, capacity, out needed);

        /// <summary>Writes the colliders as they now are.</summary>
        public Status Get(int* ids, int count, WorldCollider* colliders) =>
            igra_world_get(handle, ids, count, colliders);

        /// <summary>
        /// Puts colliders in new places, with positions a number of bytes apart. No query may run meanwhile.
        /// </summary>
        public Status Move(int* ids, Vector3* positions, int stride, Quaternion* rotations, int count) =>
            igra_world_move(handle, ids, positions, stride, rotations, count);

        /// <summary>Moves and slides characters. No query may run meanwhile.</summary>
        public Status MoveCharacters(int* ids, Vector3* displacements, int count, CharacterMove* moves,
            CharacterOptions* options) =>
            igra_world_move_characters(handle, ids, displacements, count, options, moves);

        /// <summary>Writes what the characters touched in the last call that moved any.</summary>
        public Status CharacterTouches(CharacterTouch* touches, int capacity, out int needed) =>
            igra_world_character_touches(handle, touches, capacity, out needed);

        /// <summary>Gives a character another body if there is room for it. No query may run meanwhile.</summary>
        public Status ReshapeCharacter(int id, Body* body, CharacterOptions* options, out int fits) =>
            igra_world_reshape_character(handle, id, body, options, out fits);
    }
}
