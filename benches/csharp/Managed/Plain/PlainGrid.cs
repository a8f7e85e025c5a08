using System;
using System.Collections.Generic;

namespace Igra.Benchmarks
{
    /// <summary>A* and Dijkstra on a walled grid, with a binary heap and stamped arrays that are never cleared.</summary>
    internal sealed class PlainGrid
    {
        private const float Diagonal = 1.41421356f;
        private static readonly int[] StepX = { 1, -1, 0, 0, 1, 1, -1, -1 }, StepY = { 0, 0, 1, -1, 1, -1, 1, -1 };

        private readonly int[] stamps;
        private readonly (float Priority, int At)[] heap;
        private int stamp, queued;

        public PlainGrid(int width, byte[] terrain) =>
            (Width, Terrain, Costs, Previous, stamps, heap) = (width, terrain, new float[terrain.Length],
                new int[terrain.Length], new int[terrain.Length], new (float, int)[8 * terrain.Length]);

        public int Width { get; }

        public byte[] Terrain { get; }

        public float[] Costs { get; }

        /// <summary>Each reached cell's neighbour towards the start of the last search.</summary>
        public int[] Previous { get; }

        public float FindPath(Cell start, Cell goal, List<Cell> cells)
        {
            int from = start.Y * Width + start.X, to = goal.Y * Width + goal.X;
            Search(from, to);
            cells.Clear();
            for (int at = to; at != from; at = Previous[at]) cells.Add(new Cell(at % Width, at / Width));
            cells.Add(start);
            cells.Reverse();
            return Costs[to];
        }

        public void Flood(Cell goal) => Search(goal.Y * Width + goal.X, -1);

        private void Search(int start, int goal)
        {
            (stamp, queued) = (stamp + 2, 0);
            int goalX = goal % Width, goalY = goal / Width, closed = stamp + 1;
            (Costs[start], stamps[start], Previous[start]) = (0, stamp, start);
            Push(0, start);
            while (queued > 0)
            {
                int at = Pop(), x = at % Width, y = at / Width;
                if (at == goal) return;
                if (stamps[at] == closed) continue;
                stamps[at] = closed;
                for (int way = 0; way < 8; way++)
                {
                    int alongX = StepX[way], alongY = StepY[way] * Width, next = at + alongX + alongY;
                    if (Terrain[next] == 0 || Terrain[at + alongX] == 0 || Terrain[at + alongY] == 0) continue;
                    float cost = Costs[at] + (way < 4 ? 1 : Diagonal);
                    if (stamps[next] >= stamp && Costs[next] <= cost) continue;
                    (Costs[next], stamps[next], Previous[next]) = (cost, stamp, at);
                    int gapX = Math.Abs(x + alongX - goalX), gapY = Math.Abs(y + StepY[way] - goalY);
                    Push(goal < 0 ? cost : cost + gapX + gapY + (Diagonal - 2) * Math.Min(gapX, gapY), next);
                }
            }
        }

        private void Push(float priority, int at)
        {
            int hole = queued++;
            for (; hole > 0 && heap[(hole - 1) / 2].Priority > priority; hole = (hole - 1) / 2)
                heap[hole] = heap[(hole - 1) / 2];
            heap[hole] = (priority, at);
        }

        private int Pop()
        {
            (int first, int hole) = (heap[0].At, 0);
            (float Priority, int At) last = heap[--queued];
            for (int child = 1; child < queued; child = 2 * hole + 1)
            {
                if (child + 1 < queued && heap[child + 1].Priority < heap[child].Priority) child++;
                if (heap[child].Priority >= last.Priority) break;
                (heap[hole], hole) = (heap[child], child);
            }
            heap[hole] = last;
            return first;
        }
    }
}
