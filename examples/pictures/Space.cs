using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Igra;
using static Pictures.Canvas;

namespace Pictures
{
    /// <summary>Transforms, collision, motion and targets.</summary>
    internal static class Space
    {
        public static void Transforms(Canvas canvas)
        {
            Vector2[] flag = { new(0, 0), new(1, 0), new(1, 5), new(6, 7), new(0, 9) };
            for (int panel = 0; panel < 4; panel++)
            {
                var pivot = new Vector2(8 + 18 * panel, 9);
                TransformStep2D[] steps =
                {
                    TransformStep2D.Rotate(0.9f, pivot), TransformStep2D.Scale(new Vector2(1.2f, 1.7f), pivot),
                    TransformStep2D.ReflectInLine(Vector2.UnitY, pivot),
                    TransformStep2D.Shear(new Vector2(-0.7f, 0), Vector2.UnitY, pivot),
                };
                Matrix2D matrix = steps[panel].ToMatrix();
                Vector2[] before = flag.Select(corner => corner + pivot + Vector2.UnitX).ToArray();
                canvas.Polygon(Blue, "none", before.Select(corner => Transforms2D.Transform(matrix, corner)).ToArray());
                canvas.Polygon("none", Solid, before);
                canvas.Dot(Orange, pivot);
            }
            canvas.Captions("Rotate", "Scale", "Reflect", "Shear");
        }

        public static void PairsAndRays(Canvas canvas)
        {
            var random = new SeededRandom(3);
            Aabb[] boxes = Scatter(1, 40, new Vector2(1, 1), new Vector2(30, 23)).Select(low => new Vector3(low, 0))
                .Select(low => new Aabb(low, low + new Vector3(random.NextFloat(1, 4), random.NextFloat(1, 4), 0)))
                .ToArray();
            var pairs = new List<Pair>();
            BroadPhase.FindPairs(boxes, pairs);
            for (int id = 0; id < boxes.Length; id++)
            {
                bool touches = pairs.Any(pair => pair.A == id || pair.B == id);
                canvas.Box(touches ? Orange + "55" : Faint, touches ? Orange : Solid, Flat(boxes[id].Min), Flat(boxes[id].Max));
            }

            float[] heights = Enumerable.Range(0, 17).Select(_ => random.NextFloat(2, 11)).ToArray();
            using var hills = CollisionMesh.Heightfield(17, 2, heights.Concat(heights).ToArray(), new Vector3(2, 1, 1));
            var (eye, shift) = (new Vector3(14, 26, 0.5f), new Vector2(38, 0));
            canvas.Line(Ink, 0.2f, heights.Select((height, column) => new Vector2(2 * column, height) + shift));
            for (float slant = -0.55f; slant < 0.75f; slant += 0.1f)
            {
                Hit hit = hills.Raycast(eye, new Vector3(slant, -1, 0));
                if (!hit.Found) continue;
                canvas.Line(Blue, 0.1f, Flat(eye) + shift, Flat(hit.Point) + shift);
                canvas.Dot(Orange, Flat(hit.Point) + shift);
            }
            canvas.Captions("Boxes that are in a pair", "Rays on a heightfield");
        }

        public static void Shapes(Canvas canvas)
        {
            Vector3[] centers = { new(6, 20, 0), new(35, 17, 0), new(52, 24, 0) };
            for (int panel = 0; panel < 3; panel++)
            {
                Body ball = Body.Sphere(3).At(centers[panel]);
                Body rod = Body.Capsule(new Vector3(-5, -3, 0), new Vector3(5, 3, 0), 3).At(new Vector3(13 + 24 * panel, panel == 1 ? 13 : 8, 0));
                canvas.Line(Solid, 2 * rod.Radius, Flat(rod.Position + rod.A), Flat(rod.Position + rod.B));
                canvas.Circle(Blue + "44", Blue, Flat(ball.Position), ball.Radius);
                if (panel < 2)
                {
                    Contact contact = Bodies.Contact(ball, rod);
                    canvas.Line(Orange, 0.3f, Flat(contact.PointA), Flat(contact.PointB));
                    continue;
                }
                var movement = new Vector3(14, -22, 0);
                Hit impact = Bodies.Sweep(ball, movement, rod);
                Vector2 stop = Flat(ball.Position + impact.Distance * movement);
                canvas.Line(Blue, 0.1f, Flat(ball.Position), stop);
                canvas.Circle("none", Blue, stop, ball.Radius);
                canvas.Dot(Orange, Flat(impact.Point), 0.5f);
            }
            canvas.Captions("Distance", "Depth", "Time of impact");
        }

        public static void World(Canvas canvas)
        {
            using CollisionWorld world = Ground(canvas, new(71, 1), new(71, 26), new(66, 26), new(66, 4), new(54, 4), new(44, 12),
                new(35, 12), new(35, 10), new(31, 10), new(31, 8), new(27, 8), new(27, 6), new(20, 6), new(10, 2), new(1, 2), new(1, 1));
            int hero = world.Add(Body2D.Capsule(new Vector2(3, 7)).At(new Vector2(4, 6)));
            CharacterOptions options = CharacterOptions.Default;
            (options.StepHeight, options.SnapDistance) = (2.2f, 2.2f);
            for (int frame = 0; frame < 131; frame++)
            {
                CharacterMove2D move = world.MoveCharacter(hero, new Vector2(0.5f, -0.5f), options);
                if (frame % 10 != 0) continue;
                canvas.Line((move.HitWall ? Orange : Blue) + "77", 3, move.Position - 2 * Vector2.UnitY, move.Position + 2 * Vector2.UnitY);
            }
            canvas.Captions("A character that is pushed to the right takes slopes and steps, and stops at the wall");
        }

        public static void Motion(Canvas canvas)
        {
            using CollisionWorld world = Ground(canvas, new(71, 1), new(71, 20), new(69, 20), new(69, 2), new(48, 2), new(40, 8),
                new(30, 8), new(30, 2), new(1, 2), new(1, 1));
            var (muzzle, target, gravity) = (new Vector2(3, 3), new Vector2(35, 8.4f), new Vector2(0, -9.81f));
            Aim2D aim = Ballistics.Aim(new ShotQuery2D(muzzle, 21.5f, target, gravity: gravity));
            foreach ((string color, Vector2 velocity) in new[] { (Blue, aim.Velocity), (Green, aim.HighVelocity) })
            {
                int id = world.AddProjectile(new Projectile2D(muzzle, velocity) { Radius = 0.4f, Bounces = -1, Restitution = 0.6f, Friction = 0.1f });
                var trail = new List<Vector2>();
                while (trail.Count < 260 && world.TryGetProjectile(id, out Projectile2D shot))
                {
                    trail.Add(shot.Position);
                    world.StepProjectiles(1 / 30f);
                }
                canvas.Line(color, 0.2f, trail);
            }
            canvas.Dot(Orange, target, 0.7f);
            canvas.Captions("The low and the high arc to one target, flown on by bouncing projectiles");
        }

        public static void Targets(Canvas canvas)
        {
            Vector2[] points = Scatter(5, 260, new Vector2(1, 1), new Vector2(71, 27));
            using var tree = new KdTree2D();
            tree.Rebuild(points);
            foreach (Vector2 point in points) canvas.Dot(Solid, point);
            var (tower, mortar, guard) = (new Vector2(12, 14), new Vector2(36, 14), new Vector2(52, 14));
            canvas.Circle("none", Blue, mortar, 9);
            canvas.Polygon("none", Blue, Enumerable.Range(-10, 21).Select(step => step * 0.05f)
                .Select(angle => guard + 17 * new Vector2(MathF.Cos(angle), MathF.Sin(angle))).Append(guard).ToArray());

            List<Neighbor> inRange = new(), inView = new();
            tree.Within(new Seeker(mortar, 9), inRange);
            tree.Within(new Seeker(guard, 17).Facing(Vector2.UnitX, 0.5f), inView);
            Neighbor[] nearest = tree.Nearest(new Seeker(tower), new Neighbor[8]).ToArray();
            foreach (Neighbor found in nearest) canvas.Line(Blue, 0.1f, tower, points[found.Id]);
            foreach (Neighbor found in nearest.Concat(inRange).Concat(inView)) canvas.Dot(Orange, points[found.Id], 0.45f);
            foreach (Vector2 seeker in new[] { tower, mortar, guard }) canvas.Dot(Blue, seeker, 0.7f);
            canvas.Captions("The nearest eight", "All in range", "All in view");
        }

        private static Vector2[] Scatter(ulong seed, int count, Vector2 min, Vector2 max)
        {
            var random = new SeededRandom(seed);
            return Enumerable.Range(0, count)
                .Select(_ => new Vector2(random.NextFloat(min.X, max.X), random.NextFloat(min.Y, max.Y))).ToArray();
        }

        private static CollisionWorld Ground(Canvas canvas, params Vector2[] outline)
        {
            canvas.Polygon(Solid, "none", outline);
            var world = new CollisionWorld();
            using CompoundShape ground = CompoundShape.Polygon(outline);
            world.Add(Body2D.Compound(ground), isStatic: true);
            return world;
        }
    }
}
