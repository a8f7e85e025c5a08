using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Runtime.CompilerServices;

namespace Igra.Benchmarks
{
    /// <summary>A binary hierarchy of boxes over triangles, walked nearer child first, in scalar arithmetic.</summary>
    internal sealed class PlainMesh
    {
        private const int LeafSize = 3;

        private readonly Node[] nodes;
        private readonly Triangle[] triangles;
        private readonly int[] stack = new int[64];

        public PlainMesh(Vector3[] corners)
        {
            triangles = Enumerable.Range(0, corners.Length / 3).Select(id => new Triangle
            {
                Id = id,
                Corner = corners[3 * id],
                First = corners[3 * id + 1] - corners[3 * id],
                Second = corners[3 * id + 2] - corners[3 * id],
            }).ToArray();
            var built = new List<Node> { default };
            Build(built, 0, 0, triangles.Length);
            nodes = built.ToArray();
        }

        /// <summary>The first triangle along the ray, or -1.</summary>
        public int Raycast(Vector3 origin, Vector3 direction)
        {
            var inverse = new Vector3(1 / direction.X, 1 / direction.Y, 1 / direction.Z);
            (float nearest, int struck, int depth) = (float.MaxValue, -1, 1);
            stack[0] = 0;
            while (depth > 0)
            {
                ref Node node = ref nodes[stack[--depth]];
                for (int at = node.Start; at < node.Start + node.Count; at++)
                {
                    float distance = triangles[at].Distance(in origin, in direction);
                    if (distance >= 0 && distance < nearest) (nearest, struck) = (distance, triangles[at].Id);
                }
                if (node.Count > 0) continue;
                float left = nodes[node.Start].Entry(in origin, in inverse);
                float right = nodes[node.Start + 1].Entry(in origin, in inverse);
                int near = left <= right ? 0 : 1;
                if ((near == 0 ? right : left) < nearest) stack[depth++] = node.Start + 1 - near;
                if ((near == 0 ? left : right) < nearest) stack[depth++] = node.Start + near;
            }
            return struck;
        }

        private void Build(List<Node> built, int index, int from, int count)
        {
            Triangle[] part = triangles.AsSpan(from, count).ToArray();
            Vector3[] corners = part.SelectMany(one => new[] { one.Corner, one.Corner + one.First, one.Corner + one.Second })
                .ToArray();
            Vector3 min = corners.Aggregate(Vector3.Min), max = corners.Aggregate(Vector3.Max), size = max - min;
            bool isLeaf = count <= LeafSize;
            int children = built.Count;
            built[index] = new Node { Min = min, Max = max, Start = isLeaf ? from : children, Count = isLeaf ? count : 0 };
            if (isLeaf) return;
            Vector3 axis = size.X >= size.Y && size.X >= size.Z ? Vector3.UnitX : size.Y >= size.Z ? Vector3.UnitY : Vector3.UnitZ;
            part.OrderBy(one => Vector3.Dot(3 * one.Corner + one.First + one.Second, axis)).ToArray().CopyTo(triangles, from);
            built.AddRange(new Node[2]);
            Build(built, children, from, count / 2);
            Build(built, children + 1, from + count / 2, count - count / 2);
        }

        private struct Node
        {
            public Vector3 Min, Max;
            public int Start, Count;

            public readonly float Entry(in Vector3 origin, in Vector3 inverse)
            {
                float enter = 0, leave = float.MaxValue;
                Clip((Min.X - origin.X) * inverse.X, (Max.X - origin.X) * inverse.X, ref enter, ref leave);
                Clip((Min.Y - origin.Y) * inverse.Y, (Max.Y - origin.Y) * inverse.Y, ref enter, ref leave);
                Clip((Min.Z - origin.Z) * inverse.Z, (Max.Z - origin.Z) * inverse.Z, ref enter, ref leave);
                return enter <= leave ? enter : float.MaxValue;
            }

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            private static void Clip(float a, float b, ref float enter, ref float leave)
            {
                float low = a < b ? a : b, high = a < b ? b : a;
                if (low > enter) enter = low;
                if (high < leave) leave = high;
            }
        }

        private struct Triangle
        {
            public Vector3 Corner, First, Second;
            public int Id;

            /// <summary>By Möller and Trumbore's method. A miss is negative.</summary>
            public readonly float Distance(in Vector3 origin, in Vector3 way)
            {
                float px = way.Y * Second.Z - way.Z * Second.Y, py = way.Z * Second.X - way.X * Second.Z;
                float pz = way.X * Second.Y - way.Y * Second.X, scale = 1 / (First.X * px + First.Y * py + First.Z * pz);
                float x = origin.X - Corner.X, y = origin.Y - Corner.Y, z = origin.Z - Corner.Z;
                float u = (x * px + y * py + z * pz) * scale;
                if (!(u >= 0 && u <= 1)) return -1;
                float qx = y * First.Z - z * First.Y, qy = z * First.X - x * First.Z, qz = x * First.Y - y * First.X;
                float v = (way.X * qx + way.Y * qy + way.Z * qz) * scale;
                return v >= 0 && u + v <= 1 ? (Second.X * qx + Second.Y * qy + Second.Z * qz) * scale : -1;
            }
        }
    }
}
