#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// Shots in flight, with a pool for each prefab. One whose target goes flies on to where it last was.
    /// </summary>
    internal sealed class Shots : IDisposable
    {
        private readonly Dictionary<Transform, PrefabPool<Transform>> pools =
            new Dictionary<Transform, PrefabPool<Transform>>();
        private readonly List<Shot> flying = new List<Shot>();
        private readonly Queue<Shot> arrived = new Queue<Shot>();

        public int Count => flying.Count;

        /// <summary>Points an object's forward along a direction; in 2D, its right.</summary>
        public static void Face(Transform thing, Vector3 direction, bool is2D)
        {
            if (direction.sqrMagnitude < 1e-8f) return;
            thing.rotation = is2D ? Quaternion.Euler(0, 0, Mathf.Atan2(direction.y, direction.x) * Mathf.Rad2Deg)
                : Quaternion.LookRotation(direction);
        }

        public void Add(Transform? prefab, Vector3 from, Targetable target, float speed, float damage)
        {
            var shot = new Shot
            {
                Position = from,
                Goal = target.AimPoint,
                Target = target,
                Life = target.Life,
                Speed = speed,
                Damage = damage
            };
            if (prefab != null)
            {
                if (!pools.TryGetValue(prefab, out shot.Pool))
                    pools[prefab] = shot.Pool = new PrefabPool<Transform>(prefab);
                shot.Look = shot.Pool.Get(from, Quaternion.identity);
            }
            flying.Add(shot);
        }

        public void Advance(float seconds, bool is2D)
        {
            int kept = 0;
            for (int i = 0; i < flying.Count; i++)
            {
                Shot shot = flying[i];
                if (shot.HasTarget) shot.Goal = shot.Target.AimPoint;
                if (is2D) shot.Goal.z = shot.Position.z;
                if (shot.Look != null) Face(shot.Look, shot.Goal - shot.Position, is2D);
                shot.Position = Vector3.MoveTowards(shot.Position, shot.Goal, shot.Speed * seconds);
                if (shot.Look != null) shot.Look.position = shot.Position;
                if (shot.Position == shot.Goal) arrived.Enqueue(shot);
                else flying[kept++] = shot;
            }
            flying.RemoveRange(kept, flying.Count - kept);
            while (arrived.TryDequeue(out Shot shot))
            {
                shot.Pool?.Release(shot.Look!);
                if (shot.HasTarget) shot.Target.Damage(shot.Damage);
            }
        }

        public void Dispose()
        {
            foreach (PrefabPool<Transform> pool in pools.Values) pool.Dispose();
        }

        private struct Shot
        {
            public Vector3 Position, Goal;
            public float Speed, Damage;
            public Targetable Target;
            public int Life;
            public PrefabPool<Transform>? Pool;
            public Transform? Look;

            public bool HasTarget => Target.IsInPlay && Target.Life == Life;
        }
    }
}
