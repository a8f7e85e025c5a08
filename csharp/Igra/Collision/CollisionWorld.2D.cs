#nullable enable
using System;
using System.Collections.Generic;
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
        public void Move(ReadOnlySpan<int> ids, ReadOnlySpan<Vector2> positions, ReadOnlySpan<float> angles = default) =>
            MoveEach(ids, positions, angles);

        /// <summary>Moves a convex 2D collider, sliding along walls and climbing slopes and steps.</summary>
        public CharacterMove2D MoveCharacter(int id, Vector2 displacement, CharacterOptions? options = null) =>
            Vectors.As<CharacterMove, CharacterMove2D>(MoveCharacter(id, Vectors.Lift(displacement), options));

        /// <summary>Moves 2D characters in turn.</summary>
        public void MoveCharacters(ReadOnlySpan<int> ids, ReadOnlySpan<Vector2> displacements,
            Span<CharacterMove2D> moves, CharacterOptions? options = null) =>
            MoveEachCharacter(ids, displacements, moves.As<CharacterMove2D, CharacterMove>(), options);

        /// <summary>Adds a projectile, and returns its id.</summary>
        public int AddProjectile(Projectile2D projectile) => AddProjectile(*(Projectile*)&projectile);

        /// <summary>Adds projectiles and writes their ids, which are counted apart from those of colliders.</summary>
        public void AddProjectiles(ReadOnlySpan<Projectile2D> projectiles, Span<int> ids) =>
            AddProjectiles(projectiles.As<Projectile2D, Projectile>(), ids);

        /// <summary>
        /// Overwrites projectiles, as when steering or kicking them. They keep their ids, and are flying again.
        /// </summary>
        public void ReplaceProjectiles(ReadOnlySpan<int> ids, ReadOnlySpan<Projectile2D> projectiles) =>
            ReplaceProjectiles(ids, projectiles.As<Projectile2D, Projectile>());

        /// <summary>Gets a projectile as it now is, unless it is gone.</summary>
        public bool TryGetProjectile(int id, out Projectile2D projectile)
        {
            fixed (Projectile2D* to = &projectile) return TryGetProjectile(id, out *(Projectile*)to);
        }

        /// <summary>Fills the list with every projectile, oldest first.</summary>
        public void GetProjectiles(List<Projectile2D> projectiles) => ListProjectiles(projectiles);

        /// <summary>
        /// Fills the list with what happened in the last step: by projectile, oldest first, and then by time.
        /// </summary>
        public void GetProjectileEvents(List<ProjectileEvent2D> events) => ListProjectileEvents(events);
    }
}
