using System;
using System.Collections.Generic;
using System.Numerics;
using Igra;

namespace TowerDefence
{
    /// <summary>Towers stand in the enemies' way, and fire at the nearest one that they can see.</summary>
    internal sealed class Towers : IDisposable
    {
        private const int Most = 120, ReloadFrames = 4, GoalClearance = 5;
        private const float Range = 12;

        private readonly Level level;
        private readonly KdTree enemies = new KdTree();
        private readonly Seeker[] seekers = new Seeker[Most];
        private readonly Target[] targets = new Target[Most];
        private readonly Cell[] lairs = new Cell[32];
        private readonly List<Cell> road;
        private SeededRandom random;

        public Towers(Level level, ulong seed)
        {
            (this.level, random) = (level, new SeededRandom(seed, stream: 2));
            road = new List<Cell>(level.Floor.Count);
            for (int lair = 0; lair < lairs.Length; lair++) lairs[lair] = level.RandomFloor(ref random, 0.6, 1);
        }

        public int Count { get; private set; }

        public Vector3 Position(int tower) => seekers[tower].Position;

        /// <summary>
        /// Builds some more on the enemies' roads, where they shut nobody in, and repairs the enemies' field.
        /// </summary>
        public void Build(int attempts)
        {
            for (int attempt = 0; attempt < attempts && Count < Most; attempt++)
            {
                level.Grid.FindPath(lairs[random.NextInt(0, lairs.Length - 1)], level.Goal, road);
                if (road.Count < 2 * GoalClearance) continue;
                Cell cell = road[random.NextInt(road.Count / 3, road.Count - GoalClearance)];
                if (!HasRoomAround(cell) || level.Grid.WouldBlock(stackalloc[] { cell }, lairs, level.Goal)) continue;
                level.Grid[cell] = 0;
                seekers[Count++] = new Seeker(level.Grid.CellToWorld(cell), Range);
            }
            level.Flow.Advance();
        }

        public void Watch(Horde horde) => enemies.Rebuild(horde.Positions);

        public void Choose()
        {
            // Starting from no target makes each tower take the nearest, and not keep its last.
            targets.AsSpan().Clear();
            enemies.Choose(seekers.AsSpan(0, Count), targets, sight: level.World);
        }

        public void Fire(int frame, Horde horde, Shots shots)
        {
            for (int tower = frame % ReloadFrames; tower < Count; tower += ReloadFrames)
            {
                Target target = targets[tower];
                if (target.Found) shots.Fire(Position(tower), target.Position, horde.Velocities[target.Id]);
            }
        }

        public void Dispose() => enemies.Dispose();

        /// <summary>
        /// Keeps towers out of corridors and away from each other, where they would only make a queue.
        /// </summary>
        private bool HasRoomAround(Cell cell)
        {
            for (int at = 0; at < 9; at++)
            {
                int x = cell.X + at % 3 - 1, y = cell.Y + at / 3 - 1;
                if (!level.IsOpen(x, y) || level.Grid[x, y] == 0) return false;
            }
            return true;
        }
    }
}
