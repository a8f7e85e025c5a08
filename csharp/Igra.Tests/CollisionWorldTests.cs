using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Igra.Tests
{
    internal static class CollisionWorldTests
    {
        private static CollisionWorld Yard(out int floor, out int ball)
        {
            var world = new CollisionWorld();
            floor = world.Add(Body.HalfSpace(Vector3.UnitY), isStatic: true, user: 7);
            ball = world.Add(Body.Sphere(1).At(new Vector3(0, 5, 0)), layers: 2);
            return world;
        }

        [Test]
        public static void QueriesHonourLayersAndTheIgnoredCollider()
        {
            using var world = Yard(out int floor, out int ball);
            var (above, down) = (new Vector3(0, 10, 0), -Vector3.UnitY);
            Assert.Equal((ball, 4f), (world.Raycast(above, down).Id, world.Raycast(above, down).Distance));
            Assert.Equal((floor, floor), (world.Raycast(above, down, layers: 1).Id, world.Raycast(above, down, ignore: ball).Id));
            Assert.Near(3, world.Cast(Body.Capsule(0.5f, 2).At(above), down).Distance);
            Assert.Near(new Vector3(0, 6, 0), world.Nearest(Body.Sphere(0).At(above)).Point);
            Assert.True(world.Overlaps(Body.Sphere(4).At(above)) && !world.Overlaps(Body.Sphere(3.9f).At(above)));

            var (hits, ids, ranges) = (new List<Hit>(), new List<int>(), new Slots[2]);
            world.RaycastAll(new RayQuery(above, down), hits);
            Assert.Sequence(new[] { 4f, 10f }, hits.Select(hit => hit.Distance));
            world.CastAll(new ShapeQuery(Body.Sphere(1).At(above), down), hits);
            Assert.Sequence(new[] { 3f, 9f }, hits.Select(hit => hit.Distance));
            world.Overlap(new[] { new ShapeQuery(Body.Sphere(-1)), new ShapeQuery(Body.Sphere(9)) }, ranges, ids);
            Assert.Sequence(new[] { floor, ball }, ids);
            Assert.Equal((Outcome.InvalidItem, 2), (ranges[0].Outcome, ranges[1].Count));
        }

        [Test]
        public static void AWorldKeepsItsMeshesAndSavesThem()
        {
            using var world = new CollisionWorld();
            using (var hull = CollisionMesh.Hull(new[] { Vector3.Zero, Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ }))
            using (var both = new CompoundShape(new[] { Body.Sphere(1).At(Vector3.UnitY * 9), Body.Mesh(hull, Vector3.One * 4) }))
                world.Add(Body.Compound(both), isSensor: true, user: 5);
            using var loaded = CollisionWorld.Load(world.Save());
            var (origin, sensors) = (new Vector3(9, 1, 1), new CastOptions { IncludeSensors = true });
            Hit hit = loaded.Raycast(origin, -Vector3.UnitX, options: sensors);
            Assert.Equal((7f, 1, 5ul, true), (hit.Distance, hit.Triangle, loaded.Get(hit.Id).User, loaded.Get(hit.Id).IsSensor));
            Assert.True(!loaded.Raycast(origin, -Vector3.UnitX).Found);
            loaded.Remove(hit.Id);
            Assert.Equal((0, false), (loaded.Count, loaded.Contains(hit.Id)));
            Assert.Throws<IgraException>("`ids[0]`", () => loaded.Move(hit.Id, Vector3.One));
        }

        [Test]
        public static void AFrameWithRollbackMakesNoGarbage()
        {
            using var world = Yard(out int floor, out int ball);
            using var snapshot = new CollisionWorld();
            int hero = world.Add(Body.Capsule(0.5f, 2).At(new Vector3(9, 3, 0)));
            var (pairs, events, shots, ids) = (new List<Pair>(), new List<ProjectileEvent>(), new List<Projectile>(), new List<int>());
            CharacterMove move = default;
            snapshot.CopyFrom(world);
            Assert.NoGarbage(() =>
            {
                world.CopyFrom(snapshot);
                world.Move(ball, Vector3.UnitY, Quaternion.Identity);
                move = world.MoveCharacter(hero, new Vector3(1, -5, 0), CharacterOptions.Default);
                world.AddProjectile(new Projectile(new Vector3(5, 1, 0), Vector3.UnitY * -20) { Bounces = 1, Restitution = 1 });
                world.StepProjectiles(0.1f);
                world.UpdateContacts();
                world.GetContacts(ContactPhase.Enter, pairs);
                world.GetProjectileEvents(events);
                world.GetProjectiles(shots);
                world.Overlap(Body.BoxOfSize(Vector3.One), ids);
            });
            Assert.Sequence(new[] { new Pair(floor, ball) }, pairs);
            Assert.Near(new Vector3(10, 1.01f, 0), move.Position);
            Assert.True(move.IsGrounded && move.Ground == floor && !move.HitWall);
            Assert.Equal((true, false, 7ul, Vector3.UnitY), (events[0].IsHit, events[0].Removed, events[0].ColliderUser, events[0].Normal));
            Assert.True(shots[0].Bounces == 0 && shots[0].Velocity.Y > 19 && world.TryGetProjectile(shots[0].Id, out Projectile _));
        }

        [Test]
        public static void A2DGameUses2DVectorsThroughout()
        {
            using var world = new CollisionWorld();
            using var ground = CollisionMesh.Chain(new[] { new Vector2(20, 0), Vector2.Zero, new Vector2(-20, 0) });
            world.Add(Body2D.Mesh(ground), isStatic: true);
            int crate = world.Add(Body2D.Rectangle(new Vector2(4, 2)));
            int hero = world.Add(Body2D.Capsule(new Vector2(1, 2)).At(new Vector2(0, 1.01f)));
            world.Move(crate, new Vector2(6, 2), MathF.PI / 2);
            Hit2D hit = world.Raycast(new Vector2(-3, 4), -Vector2.UnitY);
            Assert.Equal((4f, 1, Vector2.UnitY, false), (hit.Distance, hit.Part, hit.Normal, hit.BackFace));
            Assert.Near(4, world.Cast(Body2D.Circle(1).At(new Vector2(6, 9)), -Vector2.UnitY).Distance);
            CharacterMove2D move = world.MoveCharacter(hero, new Vector2(9, -1));
            Assert.True(move.IsGrounded && move.Wall == crate && Math.Abs(move.Position.X - 4.49f) < 1e-3f);

            var events = new List<ProjectileEvent2D>();
            world.AddProjectile(new Projectile2D(new Vector2(12, 3), Vector2.UnitX * -100) { GravityScale = 0 });
            world.StepProjectiles(1);
            world.GetProjectileEvents(events);
            Assert.True(events[0].ColliderId == crate && Vector2.Distance(events[0].Point, new Vector2(7, 3)) < 1e-3f);
        }

        [Test]
        public static void ACharacterRidesAOneWayLiftAndFindsNoRoomToGrow()
        {
            using var world = new CollisionWorld();
            int lift = world.Add(new WorldCollider(Body.Box(Vector3.One)) { IsOneWay = true });
            int hero = world.Add(Body.Sphere(0.5f).At(Vector3.UnitY * -3));
            world.Add(Body.HalfSpace(-Vector3.UnitY, 4), isStatic: true);
            (CharacterOptions options, var touches) = (CharacterOptions.Default, new List<CharacterTouch>());
            options.RidePlatforms = true;
            Assert.True(world.MoveCharacter(hero, Vector3.UnitY * 9, options).HitCeiling);
            Assert.Equal(lift, world.MoveCharacter(hero, Vector3.UnitY * -9, options).Ground);
            Vector3 place = Vector3.Zero;
            Assert.NoGarbage(() =>
            {
                world.Move(lift, place += Vector3.UnitX);
                world.MoveCharacter(hero, Vector3.Zero, options);
                world.GetCharacterTouches(touches);
            });
            Assert.True(touches.Count == 1 && touches[0].IsGround && world.Get(lift).IsOneWay);
            Assert.Near(Vector3.UnitX, touches[0].Carried);
            Assert.True(!world.TryReshapeCharacter(hero, Body.Capsule(0.5f, 4).At(place + Vector3.UnitY * 3.01f)));
            Assert.True(world.TryReshapeCharacter(hero, Body.Capsule(0.5f, 2).At(place + Vector3.UnitY * 2.01f)));
        }

        [Test]
        public static void BatchesOf2DQueriesGive2DHits()
        {
            using var world = new CollisionWorld();
            int near = world.Add(Body2D.Circle(1).At(new Vector2(5, 0)));
            int far = world.Add(Body2D.Rectangle(new Vector2(2, 2)).At(new Vector2(9, 0)), layers: 2);
            Body2D disc = Body2D.Circle(1);
            ShapeQuery2D[] queries =
            {
                new ShapeQuery2D(disc, Vector2.UnitX),
                new ShapeQuery2D(disc, Vector2.UnitX, ignore: near),
                new ShapeQuery2D(disc.At(new Vector2(7, 0)), -Vector2.UnitX, 1, layers: 1),
            };
            var (hits, all, ids, slots) = (new Hit2D[3], new List<Hit2D>(), new List<int>(), new Slots[3]);
            (int, float)[] expected = { (near, 3), (far, 7), (near, 0) };
            Assert.NoGarbage(() => world.Cast(queries, hits));
            Assert.Sequence(expected, hits.Select(hit => (hit.Id, hit.Distance)));
            world.Nearest(queries, hits);
            Assert.Sequence(expected, hits.Select(hit => (hit.Id, hit.Distance)));
            world.CastAll(queries, slots, all);
            Assert.Sequence(new[] { 3f, 7f, 7f, 0f }, all.Select(hit => hit.Distance));
            world.Overlap(queries, slots, ids);
            Assert.Equal((0, 1, near), (slots[0].Count, slots[2].Count, ids[0]));
            world.RaycastAll(new RayQuery2D(Vector2.Zero, Vector2.UnitX), all);
            Assert.Sequence(new[] { new Vector2(4, 0), new Vector2(8, 0) }, all.Select(hit => hit.Point));
        }

        [Test]
        public static void BodiesAreTestedFittedScaledAndCulled()
        {
            Body pill = Body.Capsule(0.5f, 4, axis: 0).Scaled(new Vector3(2, 1, -3)), dot = Body.Sphere(0).At(Vector3.UnitX * 9);
            Assert.Equal(new Vector3(4, 1.5f, 1.5f), pill.Bounds.Max);
            Assert.Equal((5f, false), (Bodies.Contact(pill, dot).Distance, Bodies.Overlap(pill, dot)));
            Assert.Near(0.5f, Bodies.Sweep(pill, Vector3.UnitX * 4, dot, Vector3.UnitX * -6).Distance);
            Assert.Near(1.5f, Bodies.ClosestPoint(pill, Vector3.UnitY * 3).Distance);
            Assert.True(Bodies.Raycast(pill, new RayQuery(Vector3.Zero, Vector3.One)).StartedInside);
            Assert.Equal(2f, Bodies.Closest(new LineQuery(Vector3.Zero, Vector3.UnitX), new LineQuery(new Vector3(7, 2, 7), Vector3.UnitZ)).Distance);
            Assert.Equal(1f, Body.Fit(new[] { Vector3.UnitX, -Vector3.UnitX, Vector3.UnitY / 2 }, FitKind.Sphere).Radius);
            Assert.Equal(3f, Volumes.Merge(new SphereBounds(Vector3.Zero, 1), new SphereBounds(Vector3.UnitX * 4, 1)).Radius);

            var (planes, sides) = (new Plane[6], new PlaneSide[3]);
            var spheres = new[] { -5f, -1f, 5f }.Select(z => new SphereBounds(Vector3.UnitZ * z, 0.5f)).ToArray();
            Volumes.FrustumPlanes(Matrix4x4.CreatePerspectiveFieldOfView(1, 1, 1, 100), true, planes);
            Assert.NoGarbage(() => Volumes.Cull(planes, spheres, sides));
            Assert.Sequence(new[] { PlaneSide.InFront, PlaneSide.Crossing, PlaneSide.Behind }, sides);
        }
    }
}
