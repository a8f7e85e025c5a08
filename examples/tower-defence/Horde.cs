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
        private readonly Crowd crowd;
        private SeededRandom random;

        public Horde(Level level, ulong seed, int count)
        {
            (this.level, random) = (level, new SeededRandom(seed, stream: 1));
            (Positions, Velocities, Health) = (new Vector3[count], new Vector3[count], new int[count]);
            crowd = new Crowd(level.Grid) { Fields = { level.Flow } };
            for (int enemy = 0; enemy < count; enemy++)
            {
                crowd.Follow(crowd.Add(new CrowdAgent(Vector3.Zero, Radius, Speed)), distance: GoalReach);
                Spawn(enemy, nearest: 0.1);
            }
        }

        public Vector3[] Positions { get; }

        public Vector3[] Velocities { get; }

        public int[] Health { get; }

        public int Killed { get; private set; }

        public int Arrived { get; private set; }

        public void Step(float seconds)
        {
            foreach (CrowdEvent happened in crowd.Step(seconds, Positions, Velocities))
            {
                if (happened.Kind != CrowdEventKind.Arrived) continue;
                Arrived++;
                Spawn(happened.Agent);
            }
        }

        public void Wound(int enemy)
        {
            if (--Health[enemy] > 0) return;
            Killed++;
            Spawn(enemy);
        }

        public void Dispose() => crowd.Dispose();

        private void Spawn(int enemy, double nearest = 0.6)
        {
            Vector3 scatter = new Vector3(random.NextFloat(-0.2f, 0.2f), 0, random.NextFloat(-0.2f, 0.2f));
            Positions[enemy] = level.Grid.CellToWorld(level.RandomFloor(ref random, nearest, 1)) + scatter;
            crowd.Teleport(enemy, Positions[enemy]);
            Health[enemy] = FullHealth;
        }
    }
}
