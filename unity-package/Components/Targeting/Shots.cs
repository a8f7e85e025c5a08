#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>A shot in flight, as a script reload can keep it.</summary>
    [Serializable]
    internal struct Shot
    {
        public Transform? prefab;
        public Targetable? target;
        public Vector3 position, goal;
        public float speed, damage;
    }

    /// <summary>
    /// Shots in flight, with a pool for each prefab. One whose target goes flies on to where it last was.
    /// </summary>
    internal sealed class Shots : IDisposable
    {
        // A reload counts as a new life of every target.
        private const int UnknownLife = -1;

        private readonly Dictionary<Transform, PrefabPool<Transform>> pools =
            new Dictionary<Transform, PrefabPool<Transform>>();
        private readonly TransformBatch poses = new TransformBatch();
        private readonly List<Flight> flying = new List<Flight>();
        private readonly Queue<Flight> arrived = new Queue<Flight>();
        private readonly Stack<Flight> spare = new Stack<Flight>();

        public int Count => flying.Count;

        /// <summary>Points an object's forward along a direction; in 2D, its right.</summary>
        public static Quaternion Facing(Vector3 direction, bool is2D, Quaternion otherwise) =>
            direction.sqrMagnitude < 1e-8f ? otherwise
            : is2D ? Quaternion.Euler(0, 0, Mathf.Atan2(direction.y, direction.x) * Mathf.Rad2Deg)
            : Quaternion.LookRotation(direction);

        public void Add(Shot shot, bool is2D, bool isReloaded = false)
        {
            Flight flight = spare.Count > 0 ? spare.Pop() : new Flight();
            (flight.Shot, flight.Life, flight.Look) = (shot, isReloaded ? UnknownLife : shot.target!.Life, null);
            if (shot.prefab != null)
            {
                if (!pools.TryGetValue(shot.prefab, out flight.Pool))
                    pools[shot.prefab] = flight.Pool = new PrefabPool<Transform>(shot.prefab);
                flight.Look =
                    flight.Pool.Get(shot.position, Facing(shot.goal - shot.position, is2D, Quaternion.identity));
                poses.Add(flight.Row, flight.Look);
            }
            flying.Add(flight);
        }

        public List<Shot> Save() => flying.ConvertAll(flight =>
        {
            Shot shot = flight.Shot;
            if (flight.Life != UnknownLife) shot.target = flight.Target;
            return shot;
        });

        public void Advance(float seconds, bool is2D)
        {
            int kept = 0;
            for (int i = 0; i < flying.Count; i++)
            {
                Flight flight = flying[i];
                ref Shot shot = ref flight.Shot;
                if (flight.Life == UnknownLife && shot.target != null) flight.Life = shot.target.Life;
                if (flight.Target is Targetable target) shot.goal = target.AimPoint;
                if (is2D) shot.goal.z = shot.position.z;
                Vector3 way = shot.goal - shot.position;
                shot.position = Vector3.MoveTowards(shot.position, shot.goal, shot.speed * seconds);
                if (flight.Row.IsListed)
                    poses[flight.Row].StepTo(shot.position, Facing(way, is2D, poses[flight.Row].Rotation));
                if (shot.position == shot.goal) arrived.Enqueue(flight);
                else flying[kept++] = flight;
            }
            flying.RemoveRange(kept, flying.Count - kept);
            poses.Sync();
            while (arrived.TryDequeue(out Flight? flight))
            {
                (Targetable? target, float damage) = (flight.Target, flight.Shot.damage);
                poses.Remove(flight.Row);
                if (flight.Look is object) flight.Pool!.Release(flight.Look);
                spare.Push(flight);
                target?.Damage(damage);
            }
        }

        public void Show(float blend) => poses.Sync(blend);

        public void Dispose()
        {
            poses.Dispose();
            foreach (PrefabPool<Transform> pool in pools.Values) pool.Dispose();
        }

        private sealed class Flight
        {
            public readonly TableRow Row = new TableRow();
            public Shot Shot;
            public int Life;
            public PrefabPool<Transform>? Pool;
            public Transform? Look;

            public Targetable? Target => Shot.target is { IsInPlay: true } target && target.Life == Life
                ? target : null;
        }
    }
}
