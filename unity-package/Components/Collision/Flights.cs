#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// Steps a world's projectiles, and hands each launcher its own hits and positions. A projectile's user value is
    /// its launcher's number.
    /// </summary>
    internal sealed class Flights
    {
        private readonly SceneWorld scene;
        private readonly Dictionary<ulong, ProjectileLauncher> launchers = new Dictionary<ulong, ProjectileLauncher>();
        private readonly Dictionary<int, Vector3> lastPositions = new Dictionary<int, Vector3>();
        private readonly List<ProjectileEvent> events = new List<ProjectileEvent>();
        private readonly List<Projectile> flying = new List<Projectile>();

        // After a reload, the colliders that they ignore have yet to be found again.
        private Projectile[] reloaded = Array.Empty<Projectile>();

        public Flights(SceneWorld scene) => this.scene = scene;

        public byte[] Save()
        {
            scene.World.GetProjectiles(flying);
            flying.AddRange(reloaded);
            return MemoryMarshal.AsBytes(flying.AsSpan()).ToArray();
        }

        public void Load(byte[] saved) => reloaded = MemoryMarshal.Cast<byte, Projectile>(saved.AsSpan()).ToArray();

        public void KeepState(RollbackState state) => state.Field(ref reloaded);

        public void Settle(bool wasRestored)
        {
            FindLaunchers();
            if (!wasRestored) return;
            lastPositions.Clear();
            scene.World.GetProjectiles(flying);
            Show(1);
        }

        public void Advance(float seconds)
        {
            FindLaunchers();
            foreach (Projectile saved in reloaded) LauncherOf(saved.User)?.Release(saved);
            reloaded = Array.Empty<Projectile>();
            lastPositions.Clear();
            if (scene.fixedStep)
            {
                scene.World.GetProjectiles(flying);
                foreach (Projectile projectile in flying) lastPositions[projectile.Id] = projectile.Position;
            }
            ProjectileOptions options = ProjectileOptions.Default;
            options.Gravity = scene.Flat(scene.gravity);
            scene.World.StepProjectiles(seconds, options);
            scene.World.GetProjectileEvents(events);
            scene.World.GetProjectiles(flying);
            Show(1);
            foreach (ProjectileEvent it in events)
            {
                if (!it.IsHit) continue;
                LauncherOf(it.User)?.Raise(new SceneHit(scene.ColliderOf(it.ColliderId), it.ColliderId,
                    scene.Flat(it.Point), it.Normal, 0, it.Triangle));
            }
        }

        /// <summary>Tells each launcher where its balls are, between the last two steps.</summary>
        public void Show(float blend)
        {
            foreach (ProjectileLauncher launcher in launchers.Values) launcher.Balls.Clear();
            foreach (Projectile ball in flying)
            {
                Vector3 at = lastPositions.TryGetValue(ball.Id, out Vector3 last)
                    ? Vector3.Lerp(last, ball.Position, blend) : ball.Position;
                LauncherOf(ball.User)?.Balls.Add(scene.Flat(at), Mathf.Max(2 * ball.Radius, 0.05f));
            }
        }

        private void FindLaunchers()
        {
            launchers.Clear();
            for (int i = 0; i < scene.Launchers.Count; i++)
            {
                if (scene.Launchers[i] is ProjectileLauncher launcher) launchers[launcher.Number] = launcher;
            }
        }

        private ProjectileLauncher? LauncherOf(ulong number) =>
            launchers.TryGetValue(number, out ProjectileLauncher? found) && found != null && found.isActiveAndEnabled
            ? found : null;
    }
}
