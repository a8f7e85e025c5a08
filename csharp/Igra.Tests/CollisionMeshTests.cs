using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Igra.Tests
{
    internal static class CollisionMeshTests
    {
        [Test]
        public static void PairsFillAListWithoutGarbage()
        {
            var boxes = new[] { new Aabb(Vector3.Zero, Vector3.One), new Aabb(-Vector3.One, Vector3.Zero), default };
            var pairs = new List<Pair>();
            Assert.NoGarbage(() => BroadPhase.FindPairs(boxes, pairs));
            Assert.Sequence(new[] { new Pair(0, 1), new Pair(0, 2), new Pair(1, 2) }, pairs);
            Assert.Equal(3, BroadPhase.FindPairs(boxes, new Pair[1]));
            boxes[2].Min = Vector3.One;
            Assert.Throws<IgraException>("`boxes[2]`", () => BroadPhase.FindPairs(boxes, pairs));
        }

        [Test]
        public static void RaysHitAMeshWithoutGarbage()
        {
            using var mesh = new CollisionMesh(new[] { Vector3.Zero, Vector3.UnitX, Vector3.UnitY }, new[] { 0, 1, 2 });
            var ray = new RayQuery(new Vector3(0.25f, 0.5f, -2), Vector3.UnitZ);
            Hit hit = mesh.Raycast(ray);
            Assert.Equal((true, 2f, 0.25f, 0.5f, 0, IgraLibrary.NoId), (hit.BackFace, hit.Distance, hit.U, hit.V, hit.Triangle, hit.Id));
            Assert.True(!mesh.Raycast(ray, CastOptions.LikeUnity).Found);
            var (rays, hits) = (new RayQuery[2001], new Hit[2001]);
            rays[7] = ray;
            Assert.NoGarbage(() => mesh.Raycast(rays, hits));
            Assert.Equal((Outcome.InvalidItem, Outcome.Found), (hits[6].Outcome, hits[7].Outcome));
        }

        [Test]
        public static void ABodyOutlivesEveryReferenceToItsMesh()
        {
            var bodies = new List<Body>();
            for (int made = 0; made < 20; made++)
            {
                bodies.Add(Body.Mesh(CollisionMesh.Hull(new[] { Vector3.Zero, Vector3.One })));
                bodies.Add(Body.Compound(new CompoundShape(new[] { Body.Sphere(1) })));
                bodies.Add(Body2D.Mesh(CollisionMesh.Chain(new[] { Vector2.Zero, Vector2.One })));
            }
            GC.Collect();
            GC.WaitForPendingFinalizers();
            using var world = new CollisionWorld();
            foreach (Body body in bodies)
                Assert.True(Bodies.Overlap(body, Body.Sphere(1)) && world.Contains(world.Add(body)));
        }

        [Test]
        public static unsafe void WhatABodyOrAViewNamesLivesUntilItIsFreedAsAbandoned()
        {
            using var world = new CollisionWorld();
            IgraLibrary.FreeAbandonedObjects();
            int before = IgraLibrary.LiveObjects;
            (Body body, CollisionWorldView view) = Abandon(world);
            for (int round = 0; round < 2; round++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
            Assert.Equal(before + 2, IgraLibrary.LiveObjects);
            Assert.True(world.Overlaps(body) && view.Ids(null, 0, out _) == Status.Ok);

            Assert.Equal((2, before), (IgraLibrary.FreeAbandonedObjects(), IgraLibrary.LiveObjects));
            Assert.Throws<ObjectDisposedException>("CollisionMesh", () => world.Overlaps(body));
            Assert.True(world.Overlaps(Body.Sphere(1)) && view.Ids(null, 0, out _) == Status.InvalidHandle);
        }

        // Mono finds stale references on a stack, so the objects are made on one that ends.
        private static (Body, CollisionWorldView) Abandon(CollisionWorld world)
        {
            (Body, CollisionWorldView) made = default;
            var maker = new System.Threading.Thread(() =>
            {
                Vector3[] ends = { Vector3.Zero, Vector3.One };
                world.Add(CollisionMesh.Hull(ends), isStatic: true);
                Assert.Equal(0, new CollisionWorld().Count);
                made = (Body.Mesh(CollisionMesh.Hull(ends)), new CollisionWorld().View);
            });
            maker.Start();
            maker.Join();
            return made;
        }

        [Test]
        public static void ACraterIsFoundByEveryQueryWithoutGarbage()
        {
            using var terrain = CollisionMesh.Heightfield(new float[40, 40], Vector3.One);
            using var world = new CollisionWorld();
            var (id, hits) = (world.Add(terrain, isStatic: true), new List<Hit>());
            world.EditHeightfield(id, 32, 5, new float[,] { { 2, 0, 3 } });
            var heights = new float[2];
            world.ReadHeightfield(id, 33, 5, 2, 1, heights);
            Assert.Sequence(new[] { 0f, 3f }, heights);

            var ray = new RayQuery(new Vector3(0, 1, 5), Vector3.UnitX);
            Assert.NoGarbage(() => world.RaycastAll(ray, hits, options: new CastOptions { EveryPart = true }));
            Assert.Sequence(new[] { false, true, false, true }, hits.Select(hit => hit.BackFace));
            Assert.NoGarbage(() => terrain.RaycastAll(ray, hits));
            Assert.Equal(0, hits.Count);

            Body ball = Body.Sphere(0.5f).At(new Vector3(9, 0.25f, 9));
            Assert.NoGarbage(() => world.OverlapParts(ball, hits));
            Assert.True(hits.Count == 6 && hits.All(hit => hit.Distance == -0.25f));
            Assert.NoGarbage(() => world.PushOut(ball));
            Assert.Near(Vector3.UnitY * 0.25f, world.PushOut(ball).Normal * Bodies.PushOut(ball, Body.Mesh(terrain)).Distance);
            world.EditHeightfield(id, 8, 8, 3, 3, default, new bool[4]);
            Assert.True(!world.PushOut(ball).Found);
        }

        [Test]
        public static void ASwordPassesThroughWhatItIgnores()
        {
            using var world = new CollisionWorld();
            int Post(float angle) => world.Add(Body.Sphere(0).At(new Vector3(MathF.Cos(angle), MathF.Sin(angle), 0)));
            (int shield, int friend, int foe, var hits) = (Post(0.5f), Post(1), Post(1.5f), new List<Hit>());
            world.SetGroup(shield, 3);
            Assert.Equal((3, 0), (world.GetGroup(shield), world.GetGroup(foe)));
            Body blade = Body.Capsule(Vector3.Zero, Vector3.UnitX * 2, 0.001f);
            SweepQuery cut = SweepQuery.To(blade, Vector3.Zero, -Quaternion.CreateFromAxisAngle(Vector3.UnitZ, 2),
                ignore: CollisionWorld.WholeGroup(3));
            Assert.NoGarbage(() => world.SweepAll(cut, hits));
            Assert.Sequence(new[] { friend, foe }, hits.Select(hit => hit.Id));
            Hit hit = world.Sweep(cut, CastOptions.Default.Ignoring(stackalloc[] { friend }));
            Assert.Near(1.499f / 2, hit.Distance);
            Assert.Throws<ArgumentException>("17", () => CastOptions.Default.Ignoring(new int[17]));

            Body2D flipper = Body2D.Rectangle(new Vector2(2, 0)).At(Vector2.UnitX);
            Assert.Near(0.25f, world.Sweep(new SweepQuery2D(flipper, default, 2, -Vector2.UnitX)).Distance);
            Assert.Near(1, Bodies.PushOut(Body2D.Circle(1).At(Vector2.UnitY), Body2D.Circle(1)).Distance, 1e-3f);
        }

        [Test]
        public static void AQueryOfADisposedMeshThrows()
        {
            using var world = new CollisionWorld();
            CollisionMesh mesh = CollisionMesh.Chain(new[] { Vector2.Zero, Vector2.One });
            (Body dead, Body2D flat, Body ball) = (Body.Mesh(mesh), Body2D.Mesh(mesh), Body.Sphere(1));
            Assert.True(!world.Overlaps(dead.At(new Vector3(float.NaN))));
            mesh.Dispose();
            Action[] queries =
            {
                () => Body.Mesh(mesh),
                () => Bodies.Overlap(ball, dead),
                () => Bodies.Contact(dead, ball),
                () => Bodies.Sweep(ball, Vector3.One, dead),
                () => Bodies.Raycast(dead, new RayQuery(Vector3.Zero, Vector3.One)),
                () => Bodies.ClosestPoint(dead, Vector3.One),
                () => Bodies.PushOut(ball, dead),
                () => world.Add(mesh),
                () => world.PushOut(flat),
                () => world.OverlapParts(dead, new List<Hit>()),
                () => world.Sweep(new SweepQuery(dead, Vector3.One, Vector3.One)),
                () => world.SweepAll(new SweepQuery2D(flat, Vector2.One, 1), new List<Hit2D>()),
                () => world.Overlaps(dead),
                () => world.Overlap(dead, new List<int>()),
                () => world.Nearest(dead),
                () => world.Cast(dead, Vector3.One),
                () => world.CastAll(new ShapeQuery(dead, Vector3.One), new List<Hit>()),
                () => world.CastAll(new ShapeQuery2D(flat, Vector2.One), new List<Hit2D>()),
            };
            foreach (Action query in queries) Assert.Throws<ObjectDisposedException>("CollisionMesh", query);
        }

        [Test]
        public static void AHeightfieldTakesUnitysArrays()
        {
            using var terrain = CollisionMesh.Heightfield(new float[,] { { 0, 1, 1 }, { 0, 1, 1 } }, new Vector3(2, 4, 2),
                new[,] { { true, false } });
            Assert.Near(7, terrain.Raycast(new Vector3(1, 9, 1), -Vector3.UnitY).Distance);
            Assert.True(!terrain.Raycast(new Vector3(3, 9, 1), -Vector3.UnitY).Found);
        }
    }
}
