#nullable enable
#if IGRA_AI
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace Igra.Components
{
    /// <summary>
    /// Lays Unity's triangulation, which has heights only at its corners, on the real ground. A triangle is halved at
    /// its longest side until the ground is near it everywhere.
    /// </summary>
    internal sealed class Drape
    {
        private const float SampleSpacing = 1, ShortestSide = 0.5f;

        private readonly List<Hit> hits = new List<Hit>();
        private readonly Stack<(Vector3 A, Vector3 B, Vector3 C)> pending = new Stack<(Vector3, Vector3, Vector3)>();
        private readonly CollisionWorld ground;
        private readonly float tolerance, climb;

        public Drape(CollisionWorld ground, float tolerance, float climb) =>
            (this.ground, this.tolerance, this.climb) = (ground, tolerance, climb);

        public NavMeshTriangulation Lay(NavMeshTriangulation coarse)
        {
            var (corners, areas) = (new List<Vector3>(), new List<int>());
            for (int i = 0; i < coarse.areas.Length; i++)
            {
                Vector3 Corner(int corner) => coarse.vertices[coarse.indices[3 * i + corner]];
                // One whose corners have no collider under them would sink to the floor below.
                if (Drop(Corner(0), climb) is Vector3 a && Drop(Corner(1), climb) is Vector3 b
                    && Drop(Corner(2), climb) is Vector3 c)
                    Divide(a, b, c, corners);
                else corners.AddRange(new[] { Corner(0), Corner(1), Corner(2) });
                while (3 * areas.Count < corners.Count) areas.Add(coarse.areas[i]);
                if (i % 256 == 0) Baking.Progress?.Invoke((float)i / coarse.areas.Length);
            }
            var indices = new int[corners.Count];
            for (int i = 0; i < indices.Length; i++) indices[i] = i;
            return new NavMeshTriangulation
            {
                vertices = corners.ToArray(),
                indices = indices,
                areas = areas.ToArray(),
            };
        }

        private static float Across(Vector3 from, Vector3 to) => new Vector2(to.x - from.x, to.z - from.z).magnitude;

        private void Divide(Vector3 first, Vector3 second, Vector3 third, List<Vector3> corners)
        {
            for (pending.Push((first, second, third)); pending.Count > 0;)
            {
                (Vector3 a, Vector3 b, Vector3 c) = pending.Pop();
                for (int turn = 0; turn < 2 && Across(a, b) < Mathf.Max(Across(b, c), Across(c, a)); turn++)
                    (a, b, c) = (b, c, a);
                // Walkable ground rises by little more than it runs.
                float side = Across(a, b), reach = side / 2 + climb;
                if (side < ShortestSide || Fits(a, b, c, Mathf.Max(Mathf.CeilToInt(side / SampleSpacing), 2), reach))
                {
                    corners.AddRange(new[] { a, b, c });
                    continue;
                }
                Vector3 middle = Drop((a + b) / 2, reach) ?? (a + b) / 2;
                pending.Push((a, middle, c));
                pending.Push((middle, b, c));
            }
        }

        private bool Fits(Vector3 a, Vector3 b, Vector3 c, int steps, float reach)
        {
            for (int i = 0; i <= steps; i++)
            {
                for (int j = 0; i + j <= steps; j++)
                {
                    Vector3 point = a + (b - a) * i / steps + (c - a) * j / steps;
                    if (Drop(point, reach) is Vector3 real && Mathf.Abs(real.y - point.y) > tolerance) return false;
                }
            }
            return true;
        }

        /// <summary>The top of a surface that is nearest, straight above or below.</summary>
        private Vector3? Drop(Vector3 point, float reach)
        {
            ground.RaycastAll(new RayQuery(point + Vector3.up * reach, Vector3.down, 2 * reach), hits,
                options: new CastOptions { SkipBackFaces = true, SkipStartedInside = true, EveryPart = true });
            Vector3? nearest = null;
            foreach (Hit hit in hits)
            {
                if (nearest == null || Mathf.Abs(hit.Point.y - point.y) < Mathf.Abs(nearest.Value.y - point.y))
                    nearest = new Vector3(point.x, hit.Point.y, point.z);
            }
            return nearest;
        }
    }
}
#endif
