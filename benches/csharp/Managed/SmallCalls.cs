using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Igra.Benchmarks
{
    /// <summary>One question at a time, as most scripts ask them.</summary>
    internal static class SmallCalls
    {
        private const int Questions = 2000;

        public static void Run(Suite suite)
        {
            Nearest(suite);
            Ray(suite);
            ShortPath(suite);
        }

        private static Vector3[] Points(int count, int seed, float side)
        {
            var random = new Random(seed);
            float Next() => ((float)random.NextDouble() - 0.5f) * side;
            return Enumerable.Range(0, count).Select(_ => new Vector3(Next(), Next(), Next())).ToArray();
        }

        private static void Nearest(Suite suite)
        {
            Vector3[] points = Points(10_000, 1, 100), queries = Points(Questions, 2, 100);
            using var tree = new KdTree();
            tree.Rebuild(points);
            var plain = new PlainKdTree(points);
            Suite.Require(queries.All(query => tree.Nearest(query).Id == plain.Nearest(query)), "the nearest point");
            suite.Race("One nearest query among 10k points", Questions, 0,
                () => Array.ForEach(queries, query => tree.Nearest(query)),
                () => Array.ForEach(queries, query => plain.Nearest(query)));
        }

        private static void Ray(Suite suite)
        {
            Vector3[] centers = Points(10_000, 3, 100), origins = Points(Questions, 4, 100);
            Vector3[] corners = Points(30_000, 5, 6).Select((offset, at) => centers[at / 3] + offset).ToArray();
            var rays = origins.Zip(Points(Questions, 6, 1), (from, way) => (From: from, Way: Vector3.Normalize(way)))
                .ToArray();
            using var mesh = new CollisionMesh(corners, Enumerable.Range(0, corners.Length).ToArray());
            var plain = new PlainMesh(corners);
            int Struck(Hit hit) => hit.Found ? hit.Triangle : -1;
            int differences = rays.Count(ray => Struck(mesh.Raycast(ray.From, ray.Way)) != plain.Raycast(ray.From, ray.Way));
            int hits = rays.Count(ray => plain.Raycast(ray.From, ray.Way) >= 0);
            Suite.Require(differences <= Questions / 1000 && hits > Questions / 10, "the triangle that a ray hits");
            suite.Race("One ray among 10k triangles", Questions, 0,
                () => Array.ForEach(rays, ray => mesh.Raycast(ray.From, ray.Way)),
                () => Array.ForEach(rays, ray => plain.Raycast(ray.From, ray.Way)));
        }

        private static void ShortPath(Suite suite)
        {
            using var maze = new Maze(1, 128, 128);
            using PathGrid grid = maze.ToPathGrid();
            var (plain, random, cells) = (new PlainGrid(maze.Width, maze.Terrain()), new Random(7), new List<Cell>());
            var requests = new List<PathRequest>();
            while (requests.Count < Questions)
            {
                var start = new Cell(random.Next(128), random.Next(128));
                var goal = new Cell(start.X + random.Next(-12, 13), start.Y + random.Next(-12, 13));
                PathResult path = grid.FindPath(start, goal, cells);
                if (!path.Found || path.Count < 5 || path.Count > 30) continue;
                Suite.Require(Math.Abs(plain.FindPath(start, goal, cells) - path.Cost) < 1e-3, "a path's cost");
                requests.Add(new PathRequest(start, goal));
            }
            suite.Race("One path of 5 to 30 cells", Questions, 0,
                () => requests.ForEach(request => grid.FindPath(request.Start, request.Goal, cells)),
                () => requests.ForEach(request => plain.FindPath(request.Start, request.Goal, cells)));
        }
    }
}
