using System.Linq;
using System.Numerics;
using System.Runtime.CompilerServices;

namespace Igra.Benchmarks
{
    /// <summary>A balanced KD-tree in one array, with small leaves and scalar arithmetic, which Mono compiles best.</summary>
    internal sealed class PlainKdTree
    {
        private const int LeafSize = 8;

        private readonly int[] ids;
        private readonly float[] coordinates, query = new float[3];
        private int best;
        private float bestDistance;

        public PlainKdTree(Vector3[] points)
        {
            float[][] rows = points.Select(point => new[] { point.X, point.Y, point.Z }).ToArray();
            ids = Enumerable.Range(0, points.Length).ToArray();
            Split(rows, 0, ids.Length, 0);
            coordinates = ids.SelectMany(id => rows[id]).ToArray();
        }

        public int Nearest(Vector3 position)
        {
            (query[0], query[1], query[2], bestDistance) = (position.X, position.Y, position.Z, float.MaxValue);
            Search(0, ids.Length, 0);
            return ids[best];
        }

        private void Split(float[][] rows, int from, int to, int axis)
        {
            if (to - from <= LeafSize) return;
            ids.Skip(from).Take(to - from).OrderBy(id => rows[id][axis]).ToArray().CopyTo(ids, from);
            Split(rows, from, (from + to) / 2, (axis + 1) % 3);
            Split(rows, (from + to) / 2 + 1, to, (axis + 1) % 3);
        }

        private void Search(int from, int to, int axis)
        {
            if (to - from <= LeafSize)
            {
                for (int at = from; at < to; at++) Try(at);
                return;
            }
            int middle = (from + to) / 2, next = axis == 2 ? 0 : axis + 1;
            float gap = query[axis] - coordinates[3 * middle + axis];
            if (gap < 0) Search(from, middle, next);
            else Search(middle + 1, to, next);
            if (gap * gap >= bestDistance) return;
            Try(middle);
            if (gap < 0) Search(middle + 1, to, next);
            else Search(from, middle, next);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void Try(int at)
        {
            float x = coordinates[3 * at] - query[0], y = coordinates[3 * at + 1] - query[1];
            float z = coordinates[3 * at + 2] - query[2], distance = x * x + y * y + z * z;
            if (distance < bestDistance) (best, bestDistance) = (at, distance);
        }
    }
}
