using System;
using System.Linq;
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
        private readonly float[] nearness = new float[Neighbors];

        public PlainHorde(Level level, Horde horde)
        {
            (this.level, radius, width, height) = (level, horde.Radius, level.Width, level.Height);
            var terrain = new byte[width * height];
            level.Grid.GetTerrain(terrain);
            (Grid, starts) = (new PlainGrid(width, terrain), new int[terrain.Length + 1]);
            Grid.Flood(level.Goal);
            routes = TakeRoutes();
            Enemies = horde.Positions
                .Select((at, id) => new Enemy { Id = id, X = at.X, Y = at.Z, Health = horde.Health[id] }).ToArray();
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
            for (int at = 0; at < enemies.Length; at++) Walk(at);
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
        /// Equally short routes abound, and the choice decides where queues form. So the peer floods the map as often
        /// as Igra and uses its own costs, but follows Igra's routes.
        /// </summary>
        private int[] TakeRoutes()
        {
            var next = new int[width * height];
            foreach (ReachedCell floor in level.Floor)
            {
                FlowSample sample = level.Flow.Sample(level.Grid.CellToWorld(floor.Cell));
                if (sample.Outcome != Outcome.Found) continue;
                int cell = floor.Cell.Y * width + floor.Cell.X;
                Suite.Require(Math.Abs(sample.Cost - Grid.Costs[cell]) < 0.01f, "the flow field's costs");
                next[cell] = sample.Next.Y * width + sample.Next.X;
            }
            return next;
        }

        /// <summary>Points an enemy along the field, notes whether it is getting on, and returns its cell.</summary>
        private int Steer(ref Enemy enemy)
        {
            if (Grid.Costs[(int)enemy.Y * width + (int)enemy.X] <= GoalReach) Spawn(ref enemy);
            int cell = (int)enemy.Y * width + (int)enemy.X, next = routes[cell], row = next / width;
            float x = next - row * width + 0.5f - enemy.X, y = row + 0.5f - enemy.Y;
            float distance = MathF.Sqrt(x * x + y * y);
            float scale = Speed / distance, remaining = Grid.Costs[next] + distance;
            (enemy.WishX, enemy.WishY, enemy.Remaining) = (x * scale, y * scale, remaining);
            bool gains = remaining < enemy.Least - 0.5f * radius;
            if (gains || enemy.Least == 0 || remaining > enemy.Least + 4 * radius) enemy.Least = remaining;
            enemy.Stalled = gains ? 0 : enemy.Stalled + Seconds;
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

        private void Walk(int self)
        {
            ref Enemy own = ref sorted[self];
            ref Enemy moved = ref Enemies[self];
            moved = own;
            (moved.IntentX, moved.IntentY) = (own.WishX, own.WishY);
            float radii = 2 * radius, reach = 0.9f * radii + 2 * Speed * Seconds, x = 0, y = 0;
            if (reach < 1.35f * radii) reach = 1.35f * radii;
            avoidance.Clear();
            AvoidWalls(ref own);
            for (int at = 0, found = FindNeighbors(self); at < found; at++)
            {
                ref Enemy other = ref sorted[near[at]];
                if (nearness[at] >= reach * reach || Meet(ref moved, ref other, MathF.Sqrt(nearness[at]), ref x, ref y))
                    avoidance.AddSoft(ref own, ref other, radii);
            }
            Shorten(ref moved.IntentX, ref moved.IntentY, Speed);
            (x, y) = (x + moved.IntentX - own.SpeedX, y + moved.IntentY - own.SpeedY);
            Shorten(ref x, ref y, Acceleration * Seconds);
            (x, y) = (x + own.SpeedX, y + own.SpeedY);
            avoidance.Solve(ref x, ref y);
            (moved.SpeedX, moved.SpeedY, moved.X, moved.Y) = (x, y, own.X + x * Seconds, own.Y + y * Seconds);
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
        private bool Meet(ref Enemy own, ref Enemy other, float distance, ref float pushX, ref float pushY)
        {
            float radii = 2 * radius, scale = 1 / (distance + 1e-20f);
            float x = (own.X - other.X) * scale, y = (own.Y - other.Y) * scale;
            bool isMerged = distance < 0.8f * radii;
            if (!isMerged) avoidance.AddFirm(x, y, (distance - 0.9f * radii) * (0.5f / Seconds));
            if (distance >= 1.35f * radii) return true;
            if (distance < 0.95f * radii)
            {
                float push = (radii - distance) * (0.5f * ResponseRate);
                (pushX, pushY) = (pushX + x * push, pushY + y * push);
            }
            if (own.Remaining < other.Remaining || (own.Remaining == other.Remaining && own.Id < other.Id))
                return !isMerged && own.Stalled <= 0.3f;
            float pressing = other.IntentX * x + other.IntentY * y, room = (distance - 1.1f * radii) * ResponseRate;
            float following = other.SpeedX * x + other.SpeedY * y - room;
            float least = pressing > 0 ? pressing - (room > 0 ? room : 0) : following < 0 ? following : 0;
            float lack = least - (own.IntentX * x + own.IntentY * y);
            if (lack > 0) (own.IntentX, own.IntentY) = (own.IntentX + x * lack, own.IntentY + y * lack);
            return !isMerged;
        }

        public struct Enemy
        {
            public float X, Y, SpeedX, SpeedY, WishX, WishY;

            /// <summary>The wish, after making way for others.</summary>
            public float IntentX, IntentY;

            /// <summary>How far it has to go, the least that this has been, and the seconds since then.</summary>
            public float Remaining, Least, Stalled;
            public int Id, Cell, Health;
        }
    }
}
