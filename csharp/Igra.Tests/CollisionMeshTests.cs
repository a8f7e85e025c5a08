using System;
using System.Collections.Generic;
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
