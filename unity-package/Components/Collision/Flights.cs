#nullable enable
using System.Collections.Generic;

namespace Igra.Components
{
    /// <summary>Steps a world's projectiles, and hands each launcher its own hits and positions.</summary>
    internal sealed class Flights
    {
        private readonly SceneWorld scene;
        private readonly Dictionary<int, ProjectileLauncher> launchers = new Dictionary<int, ProjectileLauncher>();
        private readonly List<ProjectileEvent> events = new List<ProjectileEvent>();
        private readonly List<Projectile> flying = new List<Projectile>();

        public Flights(SceneWorld scene) => this.scene = scene;

        public int Add(ProjectileLauncher launcher, Projectile projectile)
        {
            int id = scene.World.AddProjectile(projectile);
            launchers[id] = launcher;
            return id;
        }

        public void Advance(float seconds)
        {
            ProjectileOptions options = ProjectileOptions.Default;
            options.Gravity = scene.Flat(scene.gravity);
            scene.World.StepProjectiles(seconds, options);
            scene.World.GetProjectileEvents(events);
            scene.World.GetProjectiles(flying);
            foreach (Projectile projectile in flying) LauncherOf(projectile.Id)?.Show(scene.Flat(projectile.Position));
            foreach (ProjectileEvent it in events)
            {
                ProjectileLauncher? launcher = LauncherOf(it.ProjectileId);
                if (it.Removed) launchers.Remove(it.ProjectileId);
                if (!it.IsHit) continue;
                launcher?.Raise(new SceneHit(scene.ColliderOf(it.ColliderId), it.ColliderId, scene.Flat(it.Point),
                    it.Normal, 0, it.Triangle));
            }
        }

        private ProjectileLauncher? LauncherOf(int projectile) =>
            launchers.TryGetValue(projectile, out ProjectileLauncher? found) && found != null
                && found.isActiveAndEnabled ? found : null;
    }
}
