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
        private readonly List<Aabb> boxes;
        private readonly List<Pair> pairs;
        private readonly bool[] spent = new bool[Room];

        public Shots(CollisionWorld world, int enemies)
        {
            (this.world, boxes, pairs) = (world, new List<Aabb>(enemies + Room), new List<Pair>(16 * enemies + Room));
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
            boxes.Clear();
            foreach (Vector3 position in horde.Positions) boxes.Add(Around(position, horde.Radius));
            foreach (Projectile shot in Flying) boxes.Add(Around(shot.Position, Radius));
            BroadPhase.FindPairs(boxes.AsSpan(), pairs);

            int enemies = horde.Positions.Length;
            Array.Clear(spent, 0, Flying.Count);
            foreach (Pair pair in pairs)
            {
                if (pair.A >= enemies || pair.B < enemies || spent[pair.B - enemies]) continue;
                spent[pair.B - enemies] = true;
                horde.Wound(pair.A);
                world.RemoveProjectile(Flying[pair.B - enemies].Id);
            }
        }

        private static Aabb Around(Vector3 center, float reach) =>
            new Aabb(center - new Vector3(reach), center + new Vector3(reach));
    }
}
