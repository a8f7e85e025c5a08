#nullable enable
using System;
using System.Collections.Generic;
using static Igra.Interop;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    // The checks and pins that 2D and 3D batches share. A 2D result has the layout of its 3D twin.
    public sealed unsafe partial class CollisionWorld
    {
        private void RaycastEach<TRay>(ReadOnlySpan<TRay> rays, Span<Hit> hits, CastOptions options,
            ReadOnlySpan<int> ignored) where TRay : unmanaged
        {
            RequireRoom(hits.Length, rays.Length, nameof(hits));
            if (!ignored.IsEmpty) RequireLength(ignored.Length, rays.Length, nameof(ignored));
            fixed (TRay* from = rays.Pinnable())
            fixed (int* skipped = ignored.Pinnable())
            fixed (Hit* to = hits)
            {
                Check(sizeof(TRay) == sizeof(RayQuery2D)
                    ? View.Raycast((RayQuery2D*)from, skipped, rays.Length, (Hit2D*)to, options)
                    : View.Raycast((RayQuery*)from, skipped, rays.Length, to, options));
            }
        }

        private void RaycastAllEach<TRay, THit>(ReadOnlySpan<TRay> rays, Span<Slots> slots, List<THit> hits,
            CastOptions options, ReadOnlySpan<int> ignored) where TRay : unmanaged where THit : unmanaged
        {
            RequireRoom(slots.Length, rays.Length, nameof(slots));
            if (!ignored.IsEmpty) RequireLength(ignored.Length, rays.Length, nameof(ignored));
            for (var fill = new ListFill<THit>(hits); fill.Continues; fill.Finish(Fits(fill.Status)))
            {
                fixed (void* from = rays.Pinnable(), to = fill.Room)
                fixed (int* skipped = ignored.Pinnable())
                fixed (Slots* parts = slots)
                {
                    fill.Status = sizeof(TRay) == sizeof(RayQuery2D)
                        ? View.RaycastAll((RayQuery2D*)from, skipped, rays.Length, parts, (Hit2D*)to, fill.Room.Length,
                            out fill.Needed, options)
                        : View.RaycastAll((RayQuery*)from, skipped, rays.Length, parts, (Hit*)to, fill.Room.Length,
                            out fill.Needed, options);
                }
            }
        }

        private void CastEach<TQuery>(ReadOnlySpan<TQuery> queries, Span<Hit> hits, CastOptions options)
            where TQuery : unmanaged
        {
            RequireRoom(hits.Length, queries.Length, nameof(hits));
            fixed (TQuery* from = queries.Pinnable())
            fixed (Hit* to = hits)
            {
                Check(sizeof(TQuery) == sizeof(ShapeQuery2D)
                    ? View.Cast((ShapeQuery2D*)from, queries.Length, (Hit2D*)to, options)
                    : View.Cast((ShapeQuery*)from, queries.Length, to, options));
            }
        }

        private void NearestEach<TQuery>(ReadOnlySpan<TQuery> queries, Span<Hit> hits, CastOptions options)
            where TQuery : unmanaged
        {
            RequireRoom(hits.Length, queries.Length, nameof(hits));
            fixed (TQuery* from = queries.Pinnable())
            fixed (Hit* to = hits)
            {
                Check(sizeof(TQuery) == sizeof(ShapeQuery2D)
                    ? View.Nearest((ShapeQuery2D*)from, queries.Length, (Hit2D*)to, options)
                    : View.Nearest((ShapeQuery*)from, queries.Length, to, options));
            }
        }

        private void CastAllEach<TQuery, THit>(ReadOnlySpan<TQuery> queries, Span<Slots> slots, List<THit> hits,
            CastOptions options) where TQuery : unmanaged where THit : unmanaged
        {
            RequireRoom(slots.Length, queries.Length, nameof(slots));
            for (var fill = new ListFill<THit>(hits); fill.Continues; fill.Finish(Fits(fill.Status)))
            {
                fixed (void* from = queries.Pinnable(), to = fill.Room)
                fixed (Slots* parts = slots)
                {
                    fill.Status = sizeof(TQuery) == sizeof(ShapeQuery2D)
                        ? View.CastAll((ShapeQuery2D*)from, queries.Length, parts, (Hit2D*)to, fill.Room.Length,
                            out fill.Needed, options)
                        : View.CastAll((ShapeQuery*)from, queries.Length, parts, (Hit*)to, fill.Room.Length,
                            out fill.Needed, options);
                }
            }
        }

        private void OverlapEach<TQuery>(ReadOnlySpan<TQuery> queries, Span<Slots> slots, List<int> ids,
            CastOptions options) where TQuery : unmanaged
        {
            RequireRoom(slots.Length, queries.Length, nameof(slots));
            for (var fill = new ListFill<int>(ids); fill.Continues; fill.Finish(Fits(fill.Status)))
            {
                fixed (TQuery* from = queries.Pinnable())
                fixed (Slots* parts = slots)
                fixed (int* to = fill.Room)
                {
                    fill.Status = sizeof(TQuery) == sizeof(ShapeQuery2D)
                        ? View.Overlap((ShapeQuery2D*)from, queries.Length, parts, to, fill.Room.Length,
                            out fill.Needed, options)
                        : View.Overlap((ShapeQuery*)from, queries.Length, parts, to, fill.Room.Length,
                            out fill.Needed, options);
                }
            }
        }

        private void MoveEach<TVector, TTurn>(ReadOnlySpan<int> ids, ReadOnlySpan<TVector> positions,
            ReadOnlySpan<TTurn> turns) where TVector : unmanaged where TTurn : unmanaged
        {
            bool is2D = sizeof(TVector) == sizeof(Vector2);
            RequireLength(positions.Length, ids.Length, nameof(positions));
            if (!turns.IsEmpty) RequireLength(turns.Length, ids.Length, is2D ? "angles" : "rotations");
            fixed (int* which = ids.Pinnable())
            fixed (void* places = positions.Pinnable(), by = turns.Pinnable())
            {
                Check(is2D
                    ? View.Move(which, (Vector2*)places, sizeof(Vector2), (float*)by, ids.Length)
                    : View.Move(which, (Vector3*)places, sizeof(Vector3), (Quaternion*)by, ids.Length));
            }
        }

        private void MoveEachCharacter<TVector>(ReadOnlySpan<int> ids, ReadOnlySpan<TVector> displacements,
            Span<CharacterMove> moves, CharacterOptions? options) where TVector : unmanaged
        {
            RequireLength(displacements.Length, ids.Length, nameof(displacements));
            RequireRoom(moves.Length, ids.Length, nameof(moves));
            CharacterOptions copy = options.GetValueOrDefault();
            CharacterOptions* chosen = options.HasValue ? &copy : null;
            fixed (int* which = ids.Pinnable())
            fixed (void* steps = displacements.Pinnable(), to = moves)
            {
                Check(sizeof(TVector) == sizeof(Vector2)
                    ? View.MoveCharacters(which, (Vector2*)steps, ids.Length, (CharacterMove2D*)to, chosen)
                    : View.MoveCharacters(which, (Vector3*)steps, ids.Length, (CharacterMove*)to, chosen));
            }
        }

        private void ListProjectiles<T>(List<T> projectiles) where T : unmanaged
        {
            for (var fill = new ListFill<T>(projectiles); fill.Continues; fill.Finish(Fits(fill.Status)))
            {
                fixed (T* to = fill.Room)
                    fill.Status = View.Projectiles((Projectile*)to, fill.Room.Length, out fill.Needed);
            }
        }

        private void ListProjectileEvents<T>(List<T> events) where T : unmanaged
        {
            for (var fill = new ListFill<T>(events); fill.Continues; fill.Finish(Fits(fill.Status)))
            {
                fixed (T* to = fill.Room)
                    fill.Status = View.ProjectileEvents((ProjectileEvent*)to, fill.Room.Length, out fill.Needed);
            }
        }
    }
}
