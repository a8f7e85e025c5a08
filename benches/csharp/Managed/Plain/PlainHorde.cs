using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using TowerDefence;

namespace Igra.Benchmarks
{
    /// <summary>
    /// The demo's enemies, steered by those rules of Igra's crowd that the demo uses: a flow field, a limit to
    /// acceleration, ORCA among the ten nearest, walls, and making way. It knows that all are alike.
    /// </summary>
    internal sealed class PlainHorde
    {
        public const float Seconds = 1f / 30, Speed = 4;
        private const float Acceleration = 20, Range = 3, GoalReach = 3, ResponseRate = PlainAvoidance.ResponseRate;
        private const int Neighbors = 10;

        private readonly PlainAvoidance avoidance = new PlainAvoidance();
        private readonly Random random = new Random(1);
        private readonly Level level;
        private readonly float radius;
        private readonly int width, height;
        private readonly Enemy[] sorted;
        private readonly int[] routes, starts, near = new int[Neighbors];
        private readonly Vector2[] aims;
        private readonly List<(int Own, int Other, Vector2 Toward, float Closing)> guards = new();
        private readonly float[] nearness = new float[Neighbors];

        public PlainHorde(Level level, Horde horde)
        {
            (this.level, radius, width, height) = (level, horde.Radius, level.Width, level.Height);
            var terrain = new byte[width * height];
            level.Grid.GetTerrain(terrain);
            (Grid, starts) = (new PlainGrid(width, terrain), new int[terrain.Length + 1]);
            Grid.Flood(level.Goal);
            (routes, aims) = (new int[terrain.Length], new Vector2[terrain.Length]);
            TakeRoutes();
            Enemies = horde.Positions
                .Select((at, id) => new Enemy { Id = id, X = at.X, Y = at.Z, Health = horde.Health[id] })
                .ToArray();
            sorted = new Enemy[Enemies.Length];
        }

        public PlainGrid Grid { get; }

        /// <summary>In the order of the cells that they stood in before the last step.</summary>
        public Enemy[] Enemies { get; }

        public static void Shorten(ref float x, ref float y, float length)
        {
            float squared = x * x + y * y;
            if (squared <= length * length) return;
            float scale = length / MathF.Sqrt(squared);
            (x, y) = (x * scale, y * scale);
        }

        public void Step()
        {
            Enemy[] enemies = Enemies;
            Array.Clear(starts, 0, starts.Length);
            for (int at = 0; at < enemies.Length; at++) starts[Steer(ref enemies[at])]++;
            for (int cell = 0, sum = 0; cell < starts.Length; cell++) starts[cell] = sum += starts[cell];
            for (int at = 0; at < enemies.Length; at++) sorted[--starts[enemies[at].Cell]] = enemies[at];
            guards.Clear();
            for (int at = 0; at < enemies.Length; at++) Choose(at);
            KeepApart();
            for (int at = 0; at < enemies.Length; at++)
            {
                enemies[at].X += enemies[at].SpeedX * Seconds;
                enemies[at].Y += enemies[at].SpeedY * Seconds;
            }
        }

        /// <summary>The stretch of the enemies in one row of cells, within a reach of x.</summary>
        public void Row(int row, float x, float reach, out int from, out int to)
        {
            from = to = 0;
            if (row < 0 || row >= height) return;
            from = starts[row * width + Math.Max((int)(x - reach), 0)];
            to = starts[row * width + Math.Min((int)(x + reach) + 1, width)];
        }

        public void Spawn(ref Enemy enemy)
        {
            Cell cell;
            do cell = level.Floor[random.Next(level.Floor.Count * 6 / 10, level.Floor.Count)].Cell;
            while (Grid.Terrain[cell.Y * width + cell.X] == 0);
            float x = cell.X + radius + (1 - 2 * radius) * (float)random.NextDouble();
            float y = cell.Y + radius + (1 - 2 * radius) * (float)random.NextDouble();
            enemy = new Enemy { Id = enemy.Id, X = x, Y = y, Health = Horde.FullHealth };
        }

        /// <summary>
        /// Equally short routes abound, and the choice decides where queues form. So the peer uses its own costs, but
        /// follows Igra's routes. All the towers stand before the race, so neither side reroutes during it.
        /// </summary>
        private void TakeRoutes()
        {
            foreach (ReachedCell floor in level.Floor)
            {
                Vector3 middle = level.Grid.CellToWorld(floor.Cell);
                FlowSample sample = level.Flow.Sample(middle);
                if (sample.Outcome != Outcome.Found) continue;
                int cell = floor.Cell.Y * width + floor.Cell.X;
                Suite.Require(Math.Abs(sample.Cost - Grid.Costs[cell]) < 0.01f, "the flow field's costs");
                routes[cell] = sample.Next.Y * width + sample.Next.X;
                // A cell's aim is where the ways from two of its points cross.
                Vector3 way = sample.Direction, aside = new Vector3(-way.Z, 0, way.X);
                Vector3 other = level.Flow.Sample(middle + 0.4f * aside).Direction;
                Vector3 aim = middle - way * (0.4f * Vector3.Dot(other, way) / Vector3.Dot(other, aside));
                aims[cell] = new Vector2(aim.X, aim.Z);
            }
        }

        /// <summary>Points an enemy along the field, notes whether it is getting on, and returns its cell.</summary>
        private int Steer(ref Enemy enemy)
        {
            if (Grid.Costs[(int)enemy.Y * width + (int)enemy.X] <= GoalReach) Spawn(ref enemy);
            int cell = (int)enemy.Y * width + (int)enemy.X, next = routes[cell], row = next / width;
            float x = aims[cell].X - enemy.X, y = aims[cell].Y - enemy.Y, scale = 1 / MathF.Sqrt(x * x + y * y);
            (x, y) = (x * scale, y * scale);
            (enemy.WishX, enemy.WishY) = (x * Speed, y * Speed);
            enemy.Remaining = Grid.Costs[cell] + (next - row * width + 0.5f - enemy.X) * x + (row + 0.5f - enemy.Y) * y;
            float forward = enemy.SpeedX * x + enemy.SpeedY * y;
            enemy.Setback -= forward * Seconds;
            if (enemy.Setback < -0.5f * radius) (enemy.Setback, enemy.IsStalled) = (0, false);
            else enemy.IsStalled |= forward < (enemy.IsHindered ? 0.25f * Speed : 0);
            if (enemy.IsHindered) return enemy.Cell = cell;
            (x, y) = (enemy.WishX - enemy.SpeedX, enemy.WishY - enemy.SpeedY);
            Shorten(ref x, ref y, Acceleration * Seconds);
            (enemy.SpeedX, enemy.SpeedY) = (enemy.SpeedX + x, enemy.SpeedY + y);
            (enemy.IntentX, enemy.IntentY) = (enemy.WishX, enemy.WishY);
            return enemy.Cell = cell;
        }

        /// <summary>Reads rows outwards, each only as far as could hold someone nearer.</summary>
        private int FindNeighbors(int self)
        {
            (Enemy[] all, int[] near, float[] nearness) = (sorted, this.near, this.nearness);
            float ownX = all[self].X, ownY = all[self].Y, limit = Range * Range;
            int found = 0, ownRow = (int)ownY, side = ownY - ownRow < 0.5f ? -1 : 1;
            for (int turn = 0; ; turn++)
            {
                int row = ownRow + ((turn & 1) == 0 ? -side : side) * ((turn + 1) >> 1);
                float gap = row == ownRow ? 0 : row > ownRow ? row - ownY : ownY - row - 1;
                if (gap * gap >= limit) return found;
                Row(row, ownX, MathF.Sqrt(limit - gap * gap), out int from, out int to);
                for (int other = from; other < to; other++)
                {
                    ref Enemy enemy = ref all[other];
                    float x = enemy.X - ownX, y = enemy.Y - ownY, squared = x * x + y * y;
                    if (squared >= limit || other == self) continue;
                    int hole = found < Neighbors ? found++ : Neighbors - 1;
                    for (; hole > 0 && nearness[hole - 1] > squared; hole--)
                    {
                        near[hole] = near[hole - 1];
                        nearness[hole] = nearness[hole - 1];
                    }
                    near[hole] = other;
                    nearness[hole] = squared;
                    if (found == Neighbors) limit = nearness[Neighbors - 1];
                }
            }
        }

        private void Choose(int self)
        {
            ref Enemy own = ref sorted[self];
            ref Enemy moved = ref Enemies[self];
            moved = own;
            (moved.IntentX, moved.IntentY, moved.IsPiled) = (own.WishX, own.WishY, false);
            float radii = 2 * radius, reach = 0.9f * radii + 2 * Speed * Seconds;
            if (reach < 1.35f * radii) reach = 1.35f * radii;
            avoidance.Clear();
            AvoidWalls(ref own);
            int walls = avoidance.FirmCount;
            Contacts contacts = default;
            for (int at = 0, found = FindNeighbors(self); at < found; at++)
            {
                bool dodges = nearness[at] >= reach * reach || Meet(self, near[at], MathF.Sqrt(nearness[at]), ref contacts);
                if (dodges && !own.IsStalled) avoidance.AddSoft(ref own, ref sorted[near[at]], radii);
            }
            float aside = contacts.Passing.X * contacts.Away.Y >= contacts.Passing.Y * contacts.Away.X ? 0.7f : -0.7f;
            moved.IntentX -= contacts.Away.Y * aside * contacts.Least;
            moved.IntentY += contacts.Away.X * aside * contacts.Least;
            avoidance.SolveWithin(walls, contacts.Away, contacts.Least, ref moved.IntentX, ref moved.IntentY);

            float x = moved.IntentX + contacts.Push.X, y = moved.IntentY + contacts.Push.Y;
            bool isPlain = IsSame(x - own.WishX, y - own.WishY);
            (x, y) = isPlain && !own.IsHindered ? (0, 0) : (x - own.SpeedX, y - own.SpeedY);
            Shorten(ref x, ref y, Acceleration * Seconds);
            (moved.SpeedX, moved.SpeedY) = (x, y) = (x + own.SpeedX, y + own.SpeedY);
            if (contacts.Least > 0) avoidance.DropSoft();
            avoidance.Solve(ref moved.SpeedX, ref moved.SpeedY);
            moved.IsHindered = !isPlain || !IsSame(x - moved.SpeedX, y - moved.SpeedY);
        }

        private static bool IsSame(float x, float y) => x * x + y * y <= Speed * Speed * 1e-6f;

        /// <summary>Slows those who counted on a neighbour moving on, where it did not.</summary>
        private void KeepApart()
        {
            bool Slow(ref Enemy enemy, float speed, float allowed)
            {
                if (speed <= allowed * 1.001f) return false;
                (enemy.SpeedX, enemy.SpeedY) = (enemy.SpeedX * allowed / speed, enemy.SpeedY * allowed / speed);
                return enemy.IsHindered = true;
            }
            bool isChanged = true;
            for (int sweep = 0; isChanged; sweep++)
            {
                isChanged = false;
                foreach ((int own, int other, Vector2 toward, float closing) in guards)
                {
                    float ahead = Enemies[own].SpeedX * toward.X + Enemies[own].SpeedY * toward.Y;
                    float back = -Enemies[other].SpeedX * toward.X - Enemies[other].SpeedY * toward.Y;
                    if (ahead + back <= closing) continue;
                    isChanged |= Slow(ref Enemies[own], ahead, MathF.Max(0.5f * closing, sweep < 8 ? closing - back : 0));
                    isChanged |= Slow(ref Enemies[other], back, MathF.Max(0.5f * closing, sweep < 8 ? closing - ahead : 0));
                }
            }
        }

        private void AvoidWalls(ref Enemy own)
        {
            int column = (int)own.X, row = (int)own.Y;
            int sideX = own.X - column < 0.5f ? -1 : 1, sideY = own.Y - row < 0.5f ? -1 : 1;
            float x = own.X - (column + (sideX + 1) / 2), y = own.Y - (row + (sideY + 1) / 2);
            byte[] terrain = Grid.Terrain;
            bool alongX = terrain[own.Cell + sideX] == 0, alongY = terrain[own.Cell + sideY * width] == 0;
            if (alongX) avoidance.AddFirm(-sideX, 0, (-sideX * x - radius) / Seconds);
            if (alongY) avoidance.AddFirm(0, -sideY, (-sideY * y - radius) / Seconds);
            if (alongX || alongY || terrain[own.Cell + sideX + sideY * width] != 0) return;
            float distance = MathF.Sqrt(x * x + y * y) + 1e-20f;
            avoidance.AddFirm(x / distance, y / distance, (distance - radius) / Seconds);
        }

        /// <summary>Keeps clear of a close neighbour, and makes way for it. Says whether to dodge it.</summary>
        private bool Meet(int self, int neighbor, float distance, ref Contacts contacts)
        {
            ref Enemy own = ref Enemies[self];
            ref Enemy other = ref sorted[neighbor];
            float radii = 2 * radius, scale = 1 / (distance + 1e-20f);
            float x = (own.X - other.X) * scale, y = (own.Y - other.Y) * scale;
            float coming = other.SpeedX * x + other.SpeedY * y;
            bool isMerged = distance < 0.8f * radii || (sorted[self].IsPiled && other.IsPiled);
            if (!isMerged)
            {
                float closing = MathF.Max(distance - 0.9f * radii, 0) / Seconds;
                avoidance.AddFirm(x, y, 0.5f * closing + MathF.Max(-coming, 0));
                if (coming < 0 && 0.5f * closing < Speed) guards.Add((self, neighbor, new Vector2(-x, -y), closing));
            }
            if (distance >= 1.35f * radii) return !isMerged;
            if (distance < 0.95f * radii) contacts.Push += new Vector2(x, y) * ((radii - distance) * (0.5f * ResponseRate));
            own.IsPiled |= distance < 0.88f * radii;

            bool precedes = other.Remaining < own.Remaining;
            bool goesAlike = own.WishX * other.WishX + own.WishY * other.WishY > 0.7071f * Speed * Speed;
            if (!(goesAlike ? (own.WishX + other.WishX) * x + (own.WishY + other.WishY) * y < 0 : precedes)) return false;
            float pressing = MathF.Min(other.IntentX * x + other.IntentY * y, MathF.Max(coming, 0) + 0.5f * Speed);
            float leading = other.IsHindered ? coming : other.WishX * x + other.WishY * y;
            float least = pressing > 0
                ? pressing - MathF.Max((distance - radii) * ResponseRate, 0)
                : MathF.Min(leading - (distance - 1.1f * radii) * ResponseRate, 0);
            float lack = least - (own.IntentX * x + own.IntentY * y);
            if (lack > 0) (own.IntentX, own.IntentY) = (own.IntentX + x * lack, own.IntentY + y * lack);
            if (least > 0 && least > own.WishX * x + own.WishY * y && (precedes || contacts.Least == 0))
                (contacts.Away, contacts.Least, contacts.Passing) = (new(x, y), least, new(other.IntentX, other.IntentY));
            return false;
        }

        public struct Enemy
        {
            public float X, Y, SpeedX, SpeedY, WishX, WishY;

            /// <summary>The wish, after making way for others.</summary>
            public float IntentX, IntentY;

            /// <summary>How far it has to go, and how far it has fallen back from the best that it has done.</summary>
            public float Remaining, Setback;
            public int Id, Cell, Health;
            public bool IsHindered, IsStalled, IsPiled;
        }

        private struct Contacts
        {
            public Vector2 Push;

            /// <summary>The least speed away from the neighbour that it gives way to, and which way that one goes.</summary>
            public Vector2 Away, Passing;
            public float Least;
        }
    }
}
