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
    public sealed unsafe partial class CollisionWorld
    {
        /// <summary>
        /// Puts a 2D collider in a new place, turned anticlockwise by some radians if they are given.
        /// </summary>
        public void Move(int id, Vector2 position, float? angle = null)
        {
            float turn = angle.GetValueOrDefault();
            Move(new Span<int>(&id, 1), new Span<Vector2>(&position, 1), new Span<float>(&turn,
                angle.HasValue ? 1 : 0));
        }

        /// <summary>Puts 2D colliders in new places. Without angles, they keep theirs.</summary>
        public void Move(ReadOnlySpan<int> ids, ReadOnlySpan<Vector2> positions, ReadOnlySpan<float> angles = default)
        {
            RequireLength(positions.Length, ids.Length, nameof(positions));
            if (!angles.IsEmpty) RequireLength(angles.Length, ids.Length, nameof(angles));
            fixed (int* which = ids.Pinnable())
            fixed (Vector2* places = positions.Pinnable())
            fixed (float* turns = angles.Pinnable())
                Check(View.Move(which, places, sizeof(Vector2), turns, ids.Length));
        }

        /// <summary>Moves a convex 2D collider, sliding along walls and climbing slopes and steps.</summary>
        public CharacterMove2D MoveCharacter(int id, Vector2 displacement, CharacterOptions? options = null)
        {
            CharacterMove move = MoveCharacter(id, Vectors.Lift(displacement), options);
            return *(CharacterMove2D*)&move;
        }

        /// <summary>Moves 2D characters in turn.</summary>
        public void MoveCharacters(ReadOnlySpan<int> ids, ReadOnlySpan<Vector2> displacements,
            Span<CharacterMove2D> moves, CharacterOptions? options = null)
        {
            RequireLength(displacements.Length, ids.Length, nameof(displacements));
            RequireRoom(moves.Length, ids.Length, nameof(moves));
            CharacterOptions chosen = options.GetValueOrDefault();
            fixed (int* which = ids.Pinnable())
            fixed (Vector2* steps = displacements.Pinnable())
            fixed (CharacterMove2D* to = moves)
                Check(View.MoveCharacters(which, steps, ids.Length, to, options.HasValue ? &chosen : null));
        }

        /// <summary>Adds a projectile, and returns its id.</summary>
        public int AddProjectile(Projectile2D projectile)
        {
            uint id;
            Check(igra_world_add_projectiles(Handle, (IgraProjectile*)&projectile, 1, &id));
            return (int)id;
        }

        /// <summary>Adds projectiles and writes their ids, which are counted apart from those of colliders.</summary>
        public void AddProjectiles(ReadOnlySpan<Projectile2D> projectiles, Span<int> ids)
        {
            RequireRoom(ids.Length, projectiles.Length, nameof(ids));
            fixed (Projectile2D* from = projectiles.Pinnable())
            fixed (int* to = ids)
                Check(igra_world_add_projectiles(Handle, (IgraProjectile*)from, (uint)projectiles.Length, (uint*)to));
        }

        /// <summary>
        /// Overwrites projectiles, as when steering or kicking them. They keep their ids, and are flying again.
        /// </summary>
        public void ReplaceProjectiles(ReadOnlySpan<int> ids, ReadOnlySpan<Projectile2D> projectiles)
        {
            RequireLength(projectiles.Length, ids.Length, nameof(projectiles));
            fixed (int* which = ids.Pinnable())
            fixed (Projectile2D* from = projectiles.Pinnable())
                Check(igra_world_replace_projectiles(Handle, (uint*)which, (IgraProjectile*)from, (uint)ids.Length));
        }

        /// <summary>Gets a projectile as it now is, unless it is gone.</summary>
        public bool TryGetProjectile(int id, out Projectile2D projectile)
        {
            fixed (Projectile2D* to = &projectile) Check(igra_world_get_projectiles(Handle, (uint*)&id, 1,
                (IgraProjectile*)to));
            return projectile.Id != IgraLibrary.NoId;
        }

        /// <summary>Fills the list with every projectile, oldest first.</summary>
        public void GetProjectiles(List<Projectile2D> projectiles)
        {
            for (var fill = new ListFill<Projectile2D>(projectiles); fill.Continues; fill.Finish(Fits(fill.Status)))
            {
                fixed (Projectile2D* to = fill.Room)
                    fill.Status = View.Projectiles(to, fill.Room.Length, out fill.Needed);
            }
        }

        /// <summary>
        /// Fills the list with what happened in the last step: by projectile, oldest first, and then by time.
        /// </summary>
        public void GetProjectileEvents(List<ProjectileEvent2D> events)
        {
            for (var fill = new ListFill<ProjectileEvent2D>(events); fill.Continues; fill.Finish(Fits(fill.Status)))
            {
                fixed (ProjectileEvent2D* to = fill.Room)
                    fill.Status = View.ProjectileEvents(to, fill.Room.Length, out fill.Needed);
            }
        }
    }
}
