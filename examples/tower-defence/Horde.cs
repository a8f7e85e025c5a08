using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Igra;

namespace TowerDefence
{
    /// <summary>
    /// The enemies: a crowd that follows the level's flow field. One that falls or arrives starts again far away, so
    /// their number never changes.
    /// </summary>
    internal sealed class Horde : IDisposable
    {
        public const int FullHealth = 3;
        private const float Speed = 4, GoalReach = 3;

        /// <summary>Enemies shrink from their full radius until they cover no more than this of the floor.</summary>
        private const float FullRadius = 0.3f, MostCover = 0.12f;

        /// <summary>A larger horde only pushes apart, which is cheaper than looking ahead.</summary>
        private const int MostClever = 20_000;

        private readonly Level level;
        private readonly Crowd crowd;
        private SeededRandom random;

        public Horde(Level level, ulong seed, int count)
        {
            (this.level, random) = (level, new SeededRandom(seed, stream: 1));
            (Positions, Velocities, Health) = (new Vector3[count], new Vector3[count], new int[count]);
            Radius = MathF.Min(FullRadius, MathF.Sqrt(MostCover * level.Floor.Count / (MathF.PI * count)));
            Radius = MathF.Max(Radius, 0.01f);
            CrowdOptions options = CrowdOptions.Default;
            options.Avoidance = count <= MostClever ? Avoidance.Orca : Avoidance.Separation;
            crowd = new Crowd(level.Grid, options) { Fields = { level.Flow } };
            for (int enemy = 0; enemy < count; enemy++)
            {
                crowd.Follow(crowd.Add(new CrowdAgent(Vector3.Zero, Radius, Speed)), distance: GoalReach);
                Spawn(enemy, nearest: 0.1);
            }
        }

        public float Radius { get; }

        public Vector3[] Positions { get; }

        public Vector3[] Velocities { get; }

        public int[] Health { get; }

        public int Killed { get; private set; }

        public int Arrived { get; private set; }

        public void Step(float seconds)
        {
            ReadOnlySpan<CrowdEvent> events = crowd.Step(seconds, Positions, Velocities);
            // The benchmark runs this on Debian's Mono too, which cannot index a ReadOnlySpan.
            foreach (CrowdEvent happened in MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(events), events.Length))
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
            float room = 0.5f - Radius;
            Vector3 scatter = new Vector3(random.NextFloat(-room, room), 0, random.NextFloat(-room, room));
            Positions[enemy] = level.Grid.CellToWorld(level.RandomFloor(ref random, nearest, 1)) + scatter;
            crowd.Teleport(enemy, Positions[enemy]);
            Health[enemy] = FullHealth;
        }
    }
}
