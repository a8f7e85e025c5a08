using System;
using System.Linq;
using System.Numerics;
using TowerDefence;

namespace Igra.Benchmarks
{
    /// <summary>
    /// The demo's frame as a game would write it in plain C#, making no garbage. One grid of buckets serves avoidance,
    /// targeting and hits, and walls are looked up in the terrain.
    /// </summary>
    internal sealed class PlainBattle
    {
        private const float Seconds = PlainHorde.Seconds, Range = 12, ShotSpeed = 20, ShotRadius = 0.2f;

        /// <summary>How far an enemy may have walked since it was put in its bucket.</summary>
        private const float Stride = PlainHorde.Speed * Seconds;

        private readonly Level level;
        private readonly float radius;
        private readonly Vector3[] towers;
        private readonly Shot[] shots = new Shot[2048];
        private int flying;

        /// <summary>Starts like a battle that has its towers, and has yet to take a step.</summary>
        public PlainBattle(Level level, Battle battle)
        {
            (this.level, radius, Horde) = (level, battle.Horde.Radius, new PlainHorde(level, battle.Horde));
            towers = Enumerable.Range(0, battle.Towers.Count).Select(battle.Towers.Position).ToArray();
        }

        public PlainHorde Horde { get; }

        public int Fired { get; private set; }

        public int Killed { get; private set; }

        public void Step(int frame)
        {
            Horde.Step();
            for (int tower = 0; tower < towers.Length; tower++)
            {
                int target = Choose(towers[tower].X, towers[tower].Z);
                if (target >= 0 && tower % 4 == frame % 4)
                    Fire(towers[tower].X, towers[tower].Z, ref Horde.Enemies[target]);
            }
            for (int shot = flying - 1; shot >= 0; shot--)
                if (!Fly(ref shots[shot]) || Hit(ref shots[shot])) shots[shot] = shots[--flying];
        }

        /// <summary>Rows come nearest first, so that few enemies need a line of sight.</summary>
        private int Choose(float towerX, float towerY)
        {
            (PlainHorde.Enemy[] enemies, int target, float best) = (Horde.Enemies, -1, Range * Range);
            for (int turn = 0; ; turn++)
            {
                int rows = (turn + 1) / 2;
                float reach = MathF.Sqrt(best) + Stride;
                if (rows - 0.5f > reach) return target;
                Horde.Row((int)towerY + (turn % 2 == 0 ? rows : -rows), towerX, reach, out int from, out int to);
                for (int enemy = from; enemy < to; enemy++)
                {
                    float x = enemies[enemy].X - towerX, y = enemies[enemy].Y - towerY, squared = x * x + y * y;
                    if (squared < best && IsClear(towerX, towerY, x, y)) (target, best) = (enemy, squared);
                }
            }
        }

        private void Fire(float towerX, float towerY, ref PlainHorde.Enemy target)
        {
            float x = target.X - towerX, y = target.Y - towerY, receding = x * target.SpeedX + y * target.SpeedY;
            float excess = ShotSpeed * ShotSpeed - target.SpeedX * target.SpeedX - target.SpeedY * target.SpeedY;
            float rate = excess / (receding + MathF.Sqrt(receding * receding + excess * (x * x + y * y)));
            float speedX = target.SpeedX + x * rate, speedY = target.SpeedY + y * rate;
            shots[flying++] = new Shot { X = towerX, Y = towerY, SpeedX = speedX, SpeedY = speedY };
            Fired++;
        }

        /// <summary>Walks the cells that a segment crosses.</summary>
        private bool IsClear(float x, float y, float alongX, float alongY)
        {
            int column = (int)x, row = (int)y;
            int steps = Math.Abs((int)(x + alongX) - column) + Math.Abs((int)(y + alongY) - row);
            float perColumn = 1 / Math.Abs(alongX), nextColumn = (alongX < 0 ? x - column : column + 1 - x) * perColumn;
            float perRow = 1 / Math.Abs(alongY), nextRow = (alongY < 0 ? y - row : row + 1 - y) * perRow;
            for (; steps > 0; steps--)
            {
                if (nextColumn < nextRow)
                    (column, nextColumn) = (column + (alongX < 0 ? -1 : 1), nextColumn + perColumn);
                else (row, nextRow) = (row + (alongY < 0 ? -1 : 1), nextRow + perRow);
                if (!level.IsOpen(column, row)) return false;
            }
            return true;
        }

        private bool Fly(ref Shot shot)
        {
            const float nose = Seconds + ShotRadius / ShotSpeed;
            if (++shot.Frames >= 24 || !IsClear(shot.X, shot.Y, shot.SpeedX * nose, shot.SpeedY * nose)) return false;
            (shot.X, shot.Y) = (shot.X + shot.SpeedX * Seconds, shot.Y + shot.SpeedY * Seconds);
            return true;
        }

        /// <summary>Of several enemies, the one with the lowest id is wounded.</summary>
        private bool Hit(ref Shot shot)
        {
            (PlainHorde.Enemy[] enemies, int victim, float reach) = (Horde.Enemies, -1, radius + ShotRadius);
            for (int row = (int)(shot.Y - reach - Stride); row <= (int)(shot.Y + reach + Stride); row++)
            {
                Horde.Row(row, shot.X, reach + Stride, out int from, out int to);
                for (int at = from; at < to; at++)
                {
                    if (Math.Abs(enemies[at].X - shot.X) > reach || Math.Abs(enemies[at].Y - shot.Y) > reach) continue;
                    if (victim < 0 || enemies[at].Id < enemies[victim].Id) victim = at;
                }
            }
            if (victim < 0 || --enemies[victim].Health > 0) return victim >= 0;
            Horde.Spawn(ref enemies[victim]);
            Killed++;
            return true;
        }

        private struct Shot
        {
            public float X, Y, SpeedX, SpeedY;
            public int Frames;
        }
    }
}
