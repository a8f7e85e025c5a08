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

        private enum Call
        {
            Cast, Cast2D, Nearest, Nearest2D, PushOut, PushOut2D, Sweep, Sweep2D,
            CastAll, CastAll2D, OverlapParts, OverlapParts2D, SweepAll, SweepAll2D,
        }

        private void HitEach<TQuery, THit>(Call call, ReadOnlySpan<TQuery> queries, Span<THit> hits,
            CastOptions options) where TQuery : unmanaged where THit : unmanaged
        {
            int count = queries.Length;
            RequireRoom(hits.Length, count, nameof(hits));
            fixed (void* from = queries.Pinnable(), to = hits)
            {
                Check(call switch
                {
                    Call.Cast => View.Cast((ShapeQuery*)from, count, (Hit*)to, options),
                    Call.Cast2D => View.Cast((ShapeQuery2D*)from, count, (Hit2D*)to, options),
                    Call.Nearest => View.Nearest((ShapeQuery*)from, count, (Hit*)to, options),
                    Call.Nearest2D => View.Nearest((ShapeQuery2D*)from, count, (Hit2D*)to, options),
                    Call.PushOut => View.PushOut((ShapeQuery*)from, count, (Hit*)to, options),
                    Call.PushOut2D => View.PushOut((ShapeQuery2D*)from, count, (Hit2D*)to, options),
                    Call.Sweep => View.Sweep((SweepQuery*)from, count, (Hit*)to, options),
                    _ => View.Sweep((SweepQuery2D*)from, count, (Hit2D*)to, options),
                });
            }
        }

        private void ListEach<TQuery, THit>(Call call, ReadOnlySpan<TQuery> queries, Span<Slots> slots, List<THit> hits,
            CastOptions options) where TQuery : unmanaged where THit : unmanaged
        {
            int count = queries.Length;
            RequireRoom(slots.Length, count, nameof(slots));
            for (var fill = new ListFill<THit>(hits); fill.Continues; fill.Finish(Fits(fill.Status)))
            {
                int room = fill.Room.Length;
                fixed (void* from = queries.Pinnable(), to = fill.Room)
                fixed (Slots* parts = slots)
                {
                    fill.Status = call switch
                    {
                        Call.CastAll => View.CastAll((ShapeQuery*)from, count, parts, (Hit*)to,
                            room, out fill.Needed, options),
                        Call.CastAll2D => View.CastAll((ShapeQuery2D*)from, count, parts, (Hit2D*)to,
                            room, out fill.Needed, options),
                        Call.OverlapParts => View.OverlapParts((ShapeQuery*)from, count, parts, (Hit*)to,
                            room, out fill.Needed, options),
                        Call.OverlapParts2D => View.OverlapParts((ShapeQuery2D*)from, count, parts, (Hit2D*)to,
                            room, out fill.Needed, options),
                        Call.SweepAll => View.SweepAll((SweepQuery*)from, count, parts, (Hit*)to,
                            room, out fill.Needed, options),
                        _ => View.SweepAll((SweepQuery2D*)from, count, parts, (Hit2D*)to,
                            room, out fill.Needed, options),
                    };
                }
            }
        }

        private Outcome ListOne<TQuery, THit>(Call call, TQuery query, List<THit> hits, CastOptions options)
            where TQuery : unmanaged where THit : unmanaged
        {
            Slots slots;
            ListEach<TQuery, THit>(call, new Span<TQuery>(&query, 1), new Span<Slots>(&slots, 1), hits, options);
            return slots.Outcome;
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
