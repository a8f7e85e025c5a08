using System;
using System.Collections.Generic;
using System.Numerics;
using Igra;

namespace TowerDefence
{
    /// <summary>
    /// Shots fly as projectiles of the world, where walls stop them, and meet enemies in the pair query.
    /// </summary>
    internal sealed class Shots
    {
        private const float Speed = 20, Radius = 0.2f, Lifetime = 0.8f;
        private const int Room = 2048;

        private readonly CollisionWorld world;
        private readonly ProjectileOptions weightless = ProjectileOptions.Default;
        private readonly int width;
        private readonly byte[] underFire;
        private readonly int[] exposed;
        private readonly Aabb[] boxes;
        private readonly List<Pair> pairs;
        private readonly bool[] spent = new bool[Room];

        public Shots(Level level, int enemies)
        {
            (world, width, underFire) = (level.World, level.Width, new byte[level.Width * level.Height]);
            (exposed, boxes, pairs) = (new int[enemies], new Aabb[enemies + Room], new List<Pair>(16 * enemies + Room));
            weightless.Gravity = Vector3.Zero;
        }

        public List<Projectile> Flying { get; } = new List<Projectile>(Room);

        public int Fired { get; private set; }

        public void Fire(Vector3 from, Vector3 target, Vector3 targetVelocity)
        {
            Aim aim = Ballistics.Aim(new ShotQuery(from, Speed, target, targetVelocity));
            if (!aim.Found) return;
            world.AddProjectile(new Projectile(from, aim.Velocity) { Radius = Radius, Lifetime = Lifetime });
            Fired++;
        }

        public void Fly(float seconds)
        {
            world.StepProjectiles(seconds, weightless);
            world.GetProjectiles(Flying);
        }

        public void Hit(Horde horde)
        {
            int enemies = FindExposed(horde), count = 0;
            for (; count < enemies; count++) SetBox(count, in horde.Positions[exposed[count]], horde.Radius);
            foreach (ref Projectile shot in Flying.AsSpan()) SetBox(count++, shot.Position, Radius);
            BroadPhase.FindPairs(boxes.AsSpan(0, count), pairs);

            Array.Clear(spent, 0, Flying.Count);
            foreach (Pair pair in pairs)
            {
                if (pair.A >= enemies || pair.B < enemies || spent[pair.B - enemies]) continue;
                spent[pair.B - enemies] = true;
                horde.Wound(exposed[pair.A]);
                world.RemoveProjectile(Flying[pair.B - enemies].Id);
            }
        }

        /// <summary>Lists the enemies in cells that a shot reaches. Pairs among the rest would be wasted.</summary>
        private int FindExposed(Horde horde)
        {
            Array.Clear(underFire, 0, underFire.Length);
            float reach = Radius + horde.Radius;
            foreach (ref Projectile shot in Flying.AsSpan())
            {
                for (int y = (int)(shot.Position.Z - reach); y <= (int)(shot.Position.Z + reach); y++)
                {
                    for (int x = (int)(shot.Position.X - reach); x <= (int)(shot.Position.X + reach); x++)
                        if ((uint)(y * width + x) < underFire.Length) underFire[y * width + x] = 1;
                }
            }
            (Vector3[] positions, int count) = (horde.Positions, 0);
            for (int enemy = 0; enemy < positions.Length; enemy++)
            {
                exposed[count] = enemy;
                count += underFire[(int)positions[enemy].Z * width + (int)positions[enemy].X];
            }
            return count;
        }

        private void SetBox(int index, in Vector3 center, float reach) =>
            boxes[index] = new Aabb(new Vector3(center.X - reach, center.Y - reach, center.Z - reach),
                new Vector3(center.X + reach, center.Y + reach, center.Z + reach));
    }
}
