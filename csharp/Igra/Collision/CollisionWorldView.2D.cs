#nullable enable
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public readonly unsafe partial struct CollisionWorldView
    {
        /// <summary>Writes a hit for each 2D ray.</summary>
        public Status Raycast(RayQuery2D* rays, int* ignored, int count, Hit2D* hits, CastOptions options = default) =>
            igra_world_raycast_2d(handle, rays, ignored, count, CastOptions.Sized(&options), (Hit*)hits);

        /// <summary>Writes the first hit of each swept body.</summary>
        public Status Cast(ShapeQuery2D* queries, int count, Hit2D* hits, CastOptions options = default) =>
            igra_world_cast_2d(handle, queries, count, CastOptions.Sized(&options), (Hit*)hits);

        /// <summary>Writes the collider that is nearest each body.</summary>
        public Status Nearest(ShapeQuery2D* queries, int count, Hit2D* hits, CastOptions options = default) =>
            igra_world_nearest_2d(handle, queries, count, CastOptions.Sized(&options), (Hit*)hits);

        /// <summary>Writes every hit of each ray, nearest first.</summary>
        public Status RaycastAll(RayQuery2D* rays, int* ignored, int count, Slots* slots, Hit2D* hits,
            int capacity, out int needed, CastOptions options = default) =>
            igra_world_raycast_all_2d(handle, rays, ignored, count, CastOptions.Sized(&options), slots, (Hit*)hits, capacity,
                out needed);

        /// <summary>Writes every hit of each swept body, nearest first.</summary>
        public Status CastAll(ShapeQuery2D* queries, int count, Slots* slots, Hit2D* hits, int capacity,
            out int needed, CastOptions options = default) =>
            igra_world_cast_all_2d(handle, queries, count, CastOptions.Sized(&options), slots, (Hit*)hits, capacity,
                out needed);

        /// <summary>Writes the colliders that each body touches.</summary>
        public Status Overlap(ShapeQuery2D* queries, int count, Slots* slots, int* ids, int capacity,
            out int needed, CastOptions options = default) =>
            igra_world_overlap_2d(handle, queries, count, CastOptions.Sized(&options), slots, ids, capacity,
                out needed);

        /// <summary>Writes a hit for each triangle and part that each body touches.</summary>
        public Status OverlapParts(ShapeQuery2D* queries, int count, Slots* slots, Hit2D* hits, int capacity,
            out int needed, CastOptions options = default) =>
            igra_world_overlap_parts_2d(handle, queries, count, CastOptions.Sized(&options), slots, (Hit*)hits,
                capacity, out needed);

        /// <summary>Writes the push that takes each body clear of all colliders.</summary>
        public Status PushOut(ShapeQuery2D* queries, int count, Hit2D* hits, CastOptions options = default) =>
            igra_world_push_out_2d(handle, queries, count, CastOptions.Sized(&options), (Hit*)hits);

        /// <summary>Writes the first hit of each body as it moves and turns.</summary>
        public Status Sweep(SweepQuery2D* queries, int count, Hit2D* hits, CastOptions options = default) =>
            igra_world_sweep_2d(handle, queries, count, CastOptions.Sized(&options), (Hit*)hits);

        /// <summary>Writes every hit of each body as it moves and turns, earliest first.</summary>
        public Status SweepAll(SweepQuery2D* queries, int count, Slots* slots, Hit2D* hits, int capacity,
            out int needed, CastOptions options = default) =>
            igra_world_sweep_all_2d(handle, queries, count, CastOptions.Sized(&options), slots, (Hit*)hits,
                capacity, out needed);

        /// <summary>Writes every projectile.</summary>
        public Status Projectiles(Projectile2D* projectiles, int capacity, out int needed) =>
            Projectiles((Projectile*)projectiles, capacity, out needed);

        /// <summary>Writes what happened to projectiles in the last step.</summary>
        public Status ProjectileEvents(ProjectileEvent2D* events, int capacity, out int needed) =>
            ProjectileEvents((ProjectileEvent*)events, capacity, out needed);

        /// <summary>
        /// Puts colliders in new places, with positions a number of bytes apart. No query may run meanwhile.
        /// </summary>
        public Status Move(int* ids, Vector2* positions, int stride, float* angles, int count) =>
            igra_world_move_2d(handle, ids, positions, stride, angles, count);

        /// <summary>Moves and slides characters. No query may run meanwhile.</summary>
        public Status MoveCharacters(int* ids, Vector2* displacements, int count, CharacterMove2D* moves,
            CharacterOptions* options) =>
            igra_world_move_characters_2d(handle, ids, displacements, count, options, (CharacterMove*)moves);
    }
}
