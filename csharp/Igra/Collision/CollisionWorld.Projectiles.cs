#nullable enable
using System;
using System.Collections.Generic;
using static Igra.Interop;
using static Igra.Native.NativeMethods;

namespace Igra
{
    public sealed unsafe partial class CollisionWorld
    {
        /// <summary>
        /// Flies every projectile for some seconds through the colliders as they now stand, and keeps the events.
        /// </summary>
        public void StepProjectiles(float seconds, ProjectileOptions? options = null)
        {
            ProjectileOptions chosen = options.GetValueOrDefault();
            Check(igra_world_step_projectiles(Handle, seconds, options.HasValue ? &chosen : null));
        }

        /// <summary>Adds a projectile, and returns its id.</summary>
        public int AddProjectile(Projectile projectile)
        {
            int id;
            Check(igra_world_add_projectiles(Handle, &projectile, 1, &id));
            return id;
        }

        /// <summary>Adds projectiles and writes their ids, which are counted apart from those of colliders.</summary>
        public void AddProjectiles(ReadOnlySpan<Projectile> projectiles, Span<int> ids)
        {
            RequireRoom(ids.Length, projectiles.Length, nameof(ids));
            fixed (Projectile* from = projectiles.Pinnable())
            fixed (int* to = ids)
                Check(igra_world_add_projectiles(Handle, from, projectiles.Length, to));
        }

        /// <summary>
        /// Overwrites projectiles, as when steering or kicking them. They keep their ids, and are flying again.
        /// </summary>
        public void ReplaceProjectiles(ReadOnlySpan<int> ids, ReadOnlySpan<Projectile> projectiles)
        {
            RequireLength(projectiles.Length, ids.Length, nameof(projectiles));
            fixed (int* which = ids.Pinnable())
            fixed (Projectile* from = projectiles.Pinnable())
                Check(igra_world_replace_projectiles(Handle, which, from, ids.Length));
        }

        /// <summary>Gets a projectile as it now is, unless it is gone.</summary>
        public bool TryGetProjectile(int id, out Projectile projectile)
        {
            fixed (Projectile* to = &projectile) Check(igra_world_get_projectiles(Handle, &id, 1, to));
            return projectile.Id != IgraLibrary.NoId;
        }

        /// <summary>Fills the list with every projectile, oldest first.</summary>
        public void GetProjectiles(List<Projectile> projectiles) => ListProjectiles(projectiles);

        /// <summary>
        /// Fills the list with what happened in the last step: by projectile, oldest first, and then by time.
        /// </summary>
        public void GetProjectileEvents(List<ProjectileEvent> events) => ListProjectileEvents(events);

        /// <summary>Removes a projectile, with no event.</summary>
        public void RemoveProjectile(int id) => Check(igra_world_remove_projectiles(Handle, &id, 1));

        /// <summary>Removes projectiles, with no event.</summary>
        public void RemoveProjectiles(ReadOnlySpan<int> ids)
        {
            fixed (int* which = ids.Pinnable())
                Check(igra_world_remove_projectiles(Handle, which, ids.Length));
        }
    }
}
