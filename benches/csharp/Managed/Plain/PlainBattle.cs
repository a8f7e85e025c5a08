using System;
using System.Collections.Generic;
using System.Linq;
using TowerDefence;

namespace Igra.Benchmarks
{
    /// <summary>
    /// The demo's frame as a game would write it in plain C#, making no garbage. One grid of buckets serves avoidance,
    /// targeting and hits, and walls are looked up in the terrain.
    /// </summary>
    internal sealed class PlainBattle
    {
        private const float Seconds = 1f / 30, Speed = 4, Range = 12, ShotSpeed = 20, ShotRadius = 0.2f;
        private const int Neighbors = 10, NeighborCells = 3;

        private readonly PlainGrid grid;
        private readonly PlainAvoidance avoidance = new PlainAvoidance();
        private readonly Random random = new Random(1);
        private readonly Level level;
        private readonly float radius;
        private readonly int width, height;
        private readonly Mover[] enemies, sorted, towers;
        private readonly List<Mover> shots = new List<Mover>(2048);
        private readonly int[] starts, near = new int[Neighbors];
        private readonly float[] nearness = new float[Neighbors];

        /// <summary>Carries on from a battle whose towers are all built.</summary>
        public PlainBattle(Level level, Battle battle)
        {
            (this.level, radius, width, height) = (level, battle.Horde.Radius, level.Width, level.Height);
            var terrain = new byte[width * height];
            level.Grid.GetTerrain(terrain);
            (grid, starts) = (new PlainGrid(width, terrain), new int[terrain.Length + 1]);
            grid.Flood(level.Goal);
            enemies = battle.Horde.Positions
                .Select((at, id) => new Mover { X = at.X, Y = at.Z, Life = battle.Horde.Health[id] }).ToArray();
            towers = Enumerable.Range(0, battle.Towers.Count).Select(battle.Towers.Position)
                .Select(at => new Mover { X = at.X, Y = at.Z }).ToArray();
            sorted = new Mover[enemies.Length];
        }

        public int Killed { get; private set; }

        public void Step(int frame)
        {
            if (frame % 60 == 0) grid.Flood(level.Goal);
            SortIntoCells();
            for (int enemy = 0; enemy < enemies.Length; enemy++) Walk(enemy);
            for (int tower = 0; tower < towers.Length; tower++) Aim(in towers[tower], tower % 4 == frame % 4);
            for (int shot = shots.Count - 1; shot >= 0; shot--)
            {
                Mover flown = shots[shot];
                bool lasts = Fly(ref flown);
                shots[shot] = lasts ? flown : shots[shots.Count - 1];
                if (!lasts) shots.RemoveAt(shots.Count - 1);
            }
        }

        private int CellAt(float x, float y) => (int)y * width + (int)x;

        private void SortIntoCells()
        {
            Array.Clear(starts, 0, starts.Length);
            foreach (Mover enemy in enemies) starts[CellAt(enemy.X, enemy.Y)]++;
            for (int cell = 1; cell < starts.Length; cell++) starts[cell] += starts[cell - 1];
            foreach (Mover enemy in enemies) sorted[--starts[CellAt(enemy.X, enemy.Y)]] = enemy;
        }

        /// <summary>The stretch of the sorted enemies in one row of a square of cells.</summary>
        private (int From, int To) Row(in Mover center, int row, int reach)
        {
            int x = (int)center.X, y = (int)center.Y + row;
            if (y < 0 || y >= height) return (0, 0);
            return (starts[y * width + Math.Max(x - reach, 0)], starts[y * width + Math.Min(x + reach + 1, width)]);
        }

        private int FindNeighbors(int self, int reach)
        {
            ref Mover me = ref sorted[self];
            (int found, float limit) = (0, reach * reach);
            for (int row = -reach; row <= reach; row++)
            {
                (int from, int to) = Row(in me, row, reach);
                for (int other = from; other < to; other++)
                {
                    float x = sorted[other].X - me.X, y = sorted[other].Y - me.Y, squared = x * x + y * y;
                    if (squared >= limit || other == self) continue;
                    int hole = found < Neighbors ? found++ : Neighbors - 1;
                    for (; hole > 0 && nearness[hole - 1] > squared; hole--)
                        (near[hole], nearness[hole]) = (near[hole - 1], nearness[hole - 1]);
                    (near[hole], nearness[hole]) = (other, squared);
                    if (found == Neighbors) limit = nearness[Neighbors - 1];
                }
            }
            return found;
        }

        private void Walk(int self)
        {
            Mover me = sorted[self];
            // In a throng the nearest are close by, so the wide search is seldom needed.
            int found = FindNeighbors(self, 2), cell = CellAt(me.X, me.Y), next = grid.Previous[cell];
            if (found < Neighbors) found = FindNeighbors(self, NeighborCells);
            avoidance.Clear();
            for (int at = 0; at < found; at++)
            {
                ref Mover other = ref sorted[near[at]];
                avoidance.Add(other.X - me.X, other.Y - me.Y, me.SpeedX - other.SpeedX, me.SpeedY - other.SpeedY,
                    me.SpeedX, me.SpeedY, 2 * radius, Seconds);
            }
            float scale = Speed / (next == cell || next % width == cell % width || next / width == cell / width ? 1 : 1.414f);
            (me.SpeedX, me.SpeedY) = ((next % width - cell % width) * scale, (next / width - cell / width) * scale);
            avoidance.Solve(ref me.SpeedX, ref me.SpeedY, Speed);
            float x = me.X + me.SpeedX * Seconds, y = me.Y + me.SpeedY * Seconds;
            if (grid.Terrain[CellAt(x + (me.SpeedX > 0 ? radius : -radius), me.Y)] != 0) me.X = x;
            if (grid.Terrain[CellAt(me.X, y + (me.SpeedY > 0 ? radius : -radius))] != 0) me.Y = y;
            enemies[self] = grid.Costs[cell] < 3 ? Spawn() : me;
        }

        private Mover Spawn()
        {
            Cell cell;
            do cell = level.Floor[random.Next(level.Floor.Count * 6 / 10, level.Floor.Count)].Cell;
            while (grid.Terrain[cell.Y * width + cell.X] == 0);
            return new Mover { X = cell.X + 0.4f + 0.2f * (float)random.NextDouble(), Y = cell.Y + 0.5f, Life = Horde.FullHealth };
        }

        private void Aim(in Mover tower, bool fires)
        {
            (int target, float best) = (-1, Range * Range);
            // Rows come nearest first, so that few need a line of sight.
            for (int turn = 0; turn <= 2 * Range; turn++)
            {
                (int from, int to) = Row(in tower, turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2, (int)MathF.Sqrt(best) + 1);
                for (int enemy = from; enemy < to; enemy++)
                {
                    float x = enemies[enemy].X - tower.X, y = enemies[enemy].Y - tower.Y, squared = x * x + y * y;
                    if (squared < best && IsClear(tower.X, tower.Y, x, y)) (target, best) = (enemy, squared);
                }
            }
            if (target < 0 || !fires) return;
            float flight = MathF.Sqrt(best) / ShotSpeed;
            float aimX = enemies[target].X + enemies[target].SpeedX * flight - tower.X;
            float aimY = enemies[target].Y + enemies[target].SpeedY * flight - tower.Y;
            float scale = ShotSpeed / MathF.Sqrt(aimX * aimX + aimY * aimY);
            shots.Add(new Mover { X = tower.X, Y = tower.Y, SpeedX = aimX * scale, SpeedY = aimY * scale, Life = 24 });
        }

        private bool IsClear(float x, float y, float alongX, float alongY)
        {
            int steps = (int)(2 * (MathF.Abs(alongX) + MathF.Abs(alongY))) + 1;
            for (int step = 1; step <= steps; step++)
                if (!level.IsOpen((int)(x + alongX * step / steps), (int)(y + alongY * step / steps))) return false;
            return true;
        }

        private bool Fly(ref Mover shot)
        {
            if (--shot.Life < 0 || !IsClear(shot.X, shot.Y, shot.SpeedX * Seconds, shot.SpeedY * Seconds)) return false;
            (shot.X, shot.Y) = (shot.X + shot.SpeedX * Seconds, shot.Y + shot.SpeedY * Seconds);
            for (int row = -1; row <= 1; row++)
            {
                (int from, int to) = Row(in shot, row, 1);
                for (int at = from; at < to; at++)
                {
                    ref Mover enemy = ref enemies[at];
                    if (MathF.Max(MathF.Abs(enemy.X - shot.X), MathF.Abs(enemy.Y - shot.Y)) > radius + ShotRadius) continue;
                    if (--enemy.Life == 0) (enemy, Killed) = (Spawn(), Killed + 1);
                    return false;
                }
            }
            return true;
        }

        private struct Mover
        {
            public float X, Y, SpeedX, SpeedY;
            public int Life;
        }
    }
}
