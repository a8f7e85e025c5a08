using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Igra.Tests
{
    internal static class SpatialTests
    {
        private static Vector3[] Cloud(int count)
        {
            var random = new Random(count);
            return Enumerable.Range(0, count)
                .Select(_ => new Vector3(random.Next(99), random.Next(99), random.Next(99))).ToArray();
        }

        [Test]
        public static void NearestAndWithinAgreeWithSorting()
        {
            Vector3[] points = Cloud(3000);
            using var tree = new KdTree();
            tree.Rebuild(points);
            var seen = new List<Neighbor>();
            foreach (Vector3 query in Cloud(20))
            {
                int[] order = Enumerable.Range(0, points.Length)
                    .OrderBy(id => Vector3.DistanceSquared(points[id], query)).ToArray();
                Assert.Equal(order[0], tree.Nearest(query).Id);
                Assert.Sequence(order.Take(5),
                    tree.Nearest(new Seeker(query), new Neighbor[5]).ToArray().Select(n => n.Id));
                tree.Within(new Seeker(query, range: 20), seen);
                Assert.Sequence(order.TakeWhile(id =>
                    Vector3.Distance(points[id], query) <= 20), seen.Select(n => n.Id));
            }
        }

        [Test]
        public static void PointsIn2DAreEditedAndFilteredByIdLayerAndView()
        {
            using var tree = new KdTree2D();
            Assert.True(!tree.Nearest(Vector2.Zero).Found);
            tree.Rebuild(new[] { 10, 20 }, new[] { new Vector2(1, 0), new Vector2(0, 2) }, new uint[] { 1, 2 });
            tree.Insert(30, new Vector2(-9, 0));
            tree.Move(30, new Vector2(-3, 0));
            Assert.Equal(20, tree.Nearest(new Seeker(Vector2.Zero, layers: 2)).Id);
            Assert.Equal(20, tree.Nearest(new Seeker(Vector2.Zero, ignore: 10)).Id);
            Assert.Equal(9f, tree.Nearest(new Seeker(Vector2.Zero).Facing(-Vector2.UnitX, 1)).DistanceSquared);
            tree.Remove(10);
            var ids = new List<int>();
            tree.InBox(new Aabb2D(new Vector2(-3, 0), new Vector2(5, 5)), ids);
            Assert.Sequence(new[] { 20, 30 }, ids);
            Assert.Throws<IgraException>("igra_kdtree_remove: `ids[0]` is 10", () => tree.Remove(10));
            Assert.Throws<ArgumentException>("neighbors", () =>
                tree.Nearest(new Vector2[2], 2, new Neighbor[3], new int[2]));
            Assert.Equal(2, tree.Count);
        }

        [Test]
        public static void ATurretKeepsItsTargetUntilAWallHidesIt()
        {
            using var tree = new KdTree();
            using var world = new CollisionWorld();
            tree.Rebuild(new[] { new Vector3(2, 0, 0), new Vector3(0, 0, 5), new Vector3(-7, 0, 0) });
            var (turret, target) = (new[] { new Seeker(Vector3.Zero, range: 10) }, new Target[1]);
            tree.Choose(turret, target, scores: new[] { 1f, 9f, 3f });
            Assert.Equal(1, target[0].Id);
            Assert.NoGarbage(() => tree.Choose(turret, target, sight: world));
            Assert.Equal(new Vector3(0, 0, 5), target[0].Position);
            world.Add(Body.Sphere(1).At(new Vector3(0, 0, 3)));
            tree.Choose(turret, target, sight: world);
            Assert.Equal(0, target[0].Id);
        }

        [Test]
        public static void TheGroundDoesNotHideWhatStandsOnIt()
        {
            using var tree = new KdTree();
            using var world = new CollisionWorld();
            world.Add(Body.HalfSpace(Vector3.UnitY));
            tree.Rebuild(new[] { new Vector3(2, -0.01f, 0), new Vector3(40, 0, 30) });
            var target = new Target[1];
            tree.Choose(new[] { new Seeker(Vector3.UnitY) }, target, sight: world);
            Assert.Equal(1, target[0].Id);
        }

        [Test]
        public static void AnOctreeAnswersEveryKindOfQuery()
        {
            using var tree = new Octree();
            for (int id = 0; id < 100; id++) tree.Insert(id,
                new Aabb(new Vector3(2 * id, 0, 0), new Vector3(2 * id + 1, 1, 1)));
            tree.Remove(2);
            tree.Move(3, new Aabb(new Vector3(0, 9, 0), new Vector3(1, 10, 1)));
            var (ids, neighbors, hits, cells) = (new List<int>(), new List<Neighbor>(), new List<BoxHit>(),
                new List<TreeCell>());

            tree.InBox(new Aabb(Vector3.One, new Vector3(8, 2, 2)), ids);
            Assert.Sequence(new[] { 0, 1, 4 }, ids);
            tree.InFrustum(new[] { new Plane(Vector3.UnitX, -195), new Plane(-Vector3.UnitX, 197) }, ids);
            Assert.Sequence(new[] { 97, 98 }, ids);
            tree.InSphere(new Vector3(0, 6, 0), 5, neighbors);
            Assert.Sequence(new[] { (3, 9f), (0, 25f) }, neighbors.Select(n => (n.Id, n.DistanceSquared)));
            tree.AlongRay(new Vector3(9.5f, 0, 0), -Vector3.UnitX, 7, hits);
            Assert.Sequence(new[] { (4, 0.5f), (1, 6.5f) }, hits.Select(hit => (hit.Id, hit.Distance)));
            Assert.Equal(99, tree.Nearest(new Vector3(1000)).Id);
            tree.GetCells(cells);
            Assert.Equal(99, cells.Sum(cell => cell.ItemCount));
            tree.Clear();
            Assert.Equal(0, tree.Count);
        }

        [Test]
        public static void WarmCallsMakeNoGarbage()
        {
            var points = new List<Vector3>(Cloud(2500));
            var (neighbors, found, seen, ids) = (new Neighbor[2500], new int[2500], new List<Neighbor>(),
                new List<int>());
            using var tree = new KdTree();
            using var quadtree = new Quadtree();
            Assert.NoGarbage(() =>
            {
                tree.Rebuild(points.AsSpan());
                tree.Nearest(points.AsSpan(), 1, neighbors, found, NearestOptions.Default);
                tree.Nearest(Vector3.One);
                tree.Within(new Seeker(Vector3.One, 30), seen);
                quadtree.Insert(1, new Aabb2D(Vector2.Zero, Vector2.One));
                quadtree.InBox(default, ids);
                quadtree.Remove(1);
            });
        }
    }
}
