using System;
using System.Numerics;
using Igra;

namespace TowerDefence
{
    /// <summary>The enemies. One that falls or arrives starts again far away, so their number never changes.</summary>
    internal sealed class Horde : IDisposable
    {
        public const float Radius = 0.3f;
        public const int FullHealth = 3;
        private const float Speed = 4, GoalReach = 2;

        private readonly Level level;
        private readonly FlowSample[] flow;
        private SeededRandom random;

        public Horde(Level level, ulong seed, int count)
        {
            (this.level, random, flow) = (level, new SeededRandom(seed, stream: 1), new FlowSample[count]);
            (Positions, Velocities, Health) = (new Vector3[count], new Vector3[count], new int[count]);
            for (int enemy = 0; enemy < count; enemy++) Spawn(enemy, nearest: 0.1);
        }

        public Vector3[] Positions { get; }

        public Vector3[] Velocities { get; }

        public int[] Health { get; }

        public int Killed { get; private set; }

        public int Arrived { get; private set; }

        public void Step(float seconds)
        {
            level.Flow.Sample(Positions, flow);
            for (int enemy = 0; enemy < flow.Length; enemy++)
            {
                Velocities[enemy] = flow[enemy].Direction * Speed;
                if (flow[enemy].Found && flow[enemy].Cost > GoalReach) continue;
                if (flow[enemy].Found) Arrived++;
                Spawn(enemy);
            }
            Transforms.Move(Positions, Velocities, seconds);
        }

        public void Wound(int enemy)
        {
            if (--Health[enemy] > 0) return;
            Killed++;
            Spawn(enemy);
        }

        public void Dispose()
        {
        }

        private void Spawn(int enemy, double nearest = 0.6)
        {
            Vector3 scatter = new Vector3(random.NextFloat(-0.2f, 0.2f), 0, random.NextFloat(-0.2f, 0.2f));
            Positions[enemy] = level.Grid.CellToWorld(level.RandomFloor(ref random, nearest, 1)) + scatter;
            Health[enemy] = FullHealth;
        }
    }
}
