using System;
using System.Linq;
using System.Numerics;

namespace Igra.Tests
{
    internal static class TransformTests
    {
        private static readonly Vector3 Point = new Vector3(1, -2, 3), Pivot = new Vector3(4, 5, -6);

        private static void Same(Matrix4x4 expected, TransformStep step) =>
            Assert.Near(Vector3.Transform(Point, expected), Transforms.Transform(step.ToMatrix(), Point));

        private static void Same(Matrix3x2 expected, TransformStep2D step) => Assert.Near(0, Vector2.Distance(
            Vector2.Transform(new Vector2(1, -2), expected),
                Transforms2D.Transform(step.ToMatrix(), new Vector2(1, -2))));

        [Test]
        public static void EveryStepAgreesWithSystemNumerics()
        {
            Same(Matrix4x4.CreateTranslation(Pivot), TransformStep.Translate(Pivot));
            Same(Matrix4x4.CreateScale(Point, Pivot), TransformStep.Scale(Point, Pivot));
            Same(Matrix4x4.CreateScale(1, 3, 1, Pivot), TransformStep.ScaleAlong(Vector3.UnitY, 3, Pivot));
            Same(Matrix4x4.CreateRotationY(2, Pivot), TransformStep.Rotate(Vector3.UnitY, 2, Pivot));
            Same(Matrix4x4.CreateFromYawPitchRoll(-2, 1, 3), TransformStep.RotateEuler(Point));
            Same(Matrix4x4.CreateRotationZ(MathF.PI / 2), TransformStep.RotateFromTo(Vector3.UnitX, Vector3.UnitY));
            Same(Matrix4x4.CreateWorld(Pivot, Pivot - Point, Vector3.UnitY),
                TransformStep.LookAt(Pivot, Point, Vector3.UnitY));
            Same(Matrix4x4.CreateReflection(new Plane(Vector3.UnitX, -4)),
                TransformStep.ReflectInPlane(Vector3.UnitX, Pivot));
            Same(Matrix4x4.CreateRotationX(MathF.PI, Pivot), TransformStep.ReflectInLine(Vector3.UnitX, Pivot));
            Same(Matrix4x4.CreateScale(-1, Pivot), TransformStep.ReflectInPoint(Pivot));
            Same(Matrix4x4.CreateTranslation(Pivot * Point.Z), TransformStep.Shear(Pivot, Vector3.UnitZ));

            var pivot = new Vector2(4, 5);
            Same(Matrix3x2.CreateTranslation(pivot), TransformStep2D.Translate(pivot));
            Same(Matrix3x2.CreateScale(2, 3, pivot), TransformStep2D.Scale(new Vector2(2, 3), pivot));
            Same(Matrix3x2.CreateScale(2, 1, pivot), TransformStep2D.ScaleAlong(Vector2.UnitX, 2, pivot));
            Same(Matrix3x2.CreateRotation(2, pivot), TransformStep2D.Rotate(2, pivot));
            Same(Matrix3x2.CreateRotation(MathF.PI / 2, pivot),
                TransformStep2D.RotateFromTo(Vector2.UnitX, Vector2.UnitY, pivot));
            Same(new Matrix3x2(0, 1, -1, 0, 4, 5), TransformStep2D.LookAt(pivot, pivot + Vector2.UnitY));
            Same(Matrix3x2.CreateScale(1, -1, pivot), TransformStep2D.ReflectInLine(Vector2.UnitX, pivot));
            Same(Matrix3x2.CreateScale(-1, pivot), TransformStep2D.ReflectInPoint(pivot));
            Same(Matrix3x2.CreateSkew(MathF.Atan(2), 0, pivot),
                TransformStep2D.Shear(new Vector2(2, 0), Vector2.UnitY, pivot));
            Assert.Throws<InvalidOperationException>("zero direction", () =>
                TransformStep.Rotate(Vector3.Zero, 1).ToMatrix());
        }

        [Test]
        public static void PosesGoToMatricesThroughAHierarchyAndBack()
        {
            Quaternion half = TransformStep.Rotate(Vector3.UnitY, 0.5f).ToRotation();
            var (positions, rotations, scales) = (new[] { Point, Pivot }, new[] { half, half },
                new[] { Vector3.One, Vector3.One * 2 });
            var (locals, world, outcomes) = (new Matrix4x4[2], new Matrix4x4[2], new Outcome[2]);
            Transforms.Compose(positions, rotations, scales, locals);
            Transforms.WorldMatrices(locals, new[] { 1, -1 }, world);
            Assert.Near(Vector3.Transform(Point, locals[0] * locals[1]), Vector3.Transform(Point, world[0]));
            Transforms.Decompose(world, positions, rotations, scales);
            Transforms.EulerAngles(rotations, positions);
            Assert.Near(Vector3.UnitY, positions[0]);
            Assert.Near(Vector3.One * 2, scales[0]);

            Transforms.Invert(new[] { world[0], default }, locals, outcomes);
            Assert.Sequence(new[] { Outcome.Found, Outcome.None }, outcomes);
            Assert.Near(Point, Transforms.Transform(Transforms.Multiply(locals[0], world[0]), Point));
            Assert.Throws<ArgumentException>("overlap", () => Transforms.Invert(world, world, outcomes));
        }

        [Test]
        public static void BlendsAndMotionAgreeWithSystemNumerics()
        {
            Quaternion[] from = { Quaternion.Identity }, to = { Quaternion.Identity }, blended = new Quaternion[1];
            Transforms.Turn(to, new[] { Vector3.UnitX }, 2);
            Transforms.Slerp(from, to, new[] { 0.25f }, blended);
            Assert.Near(1, Quaternion.Dot(Quaternion.CreateFromAxisAngle(Vector3.UnitX, 0.5f), blended[0]));
            Transforms.Lerp(from, to, new[] { 0.25f }, blended);
            Assert.Near(1, Quaternion.Dot(Quaternion.Lerp(from[0], to[0], 0.25f), blended[0]));

            var points = new Vector3[2];
            Transforms.Lerp(new[] { Point, Point }, new[] { Pivot, Pivot }, new[] { 0f, 0.75f }, points);
            Transforms.Move(points, new[] { Pivot, Vector3.Zero }, 2);
            Assert.Sequence(new[] { Point + Pivot * 2, Vector3.Lerp(Point, Pivot, 0.75f) }, points);

            var (matrices, boxes) = (new Matrix2D[1], new Aabb2D[1]);
            Transforms2D.Compose(new[] { Vector2.One }, new[] { 0f }, new[] { new Vector2(-2, 3) }, matrices);
            Transforms2D.TransformBoxes(matrices, new[] { new Aabb2D(Vector2.Zero, Vector2.One) }, boxes);
            Assert.Equal(new Aabb2D(new Vector2(-1, 1), new Vector2(1, 4)), boxes[0]);
        }

        [Test]
        public static void PosesIn2DGoThroughAHierarchyAndBlend()
        {
            Vector2[] positions = { new Vector2(1, -2), new Vector2(4, 5) }, scales = { Vector2.One, Vector2.One * 2 };
            var (locals, world, outcomes) = (new Matrix2D[2], new Matrix2D[2], new Outcome[2]);
            float[] angles = { 0.5f, 0.25f };
            Transforms2D.Compose(positions, angles, scales, locals);
            Transforms2D.WorldMatrices(locals, new[] { 1, -1 }, world);
            Vector2 origin = Vector2.Transform(positions[0] * 2, Matrix3x2.CreateRotation(0.25f)) + positions[1];
            Transforms2D.Decompose(world, positions, angles, scales);
            Assert.Near(0, Vector2.Distance(origin, positions[0]) + Vector2.Distance(Vector2.One * 2, scales[0]));
            Assert.Near(0.75f, angles[0]);

            Transforms2D.Invert(new[] { world[0], default }, locals, outcomes);
            Assert.Sequence(new[] { Outcome.Found, Outcome.None }, outcomes);
            Assert.Near(0, Transforms2D.Multiply(locals[0], world[0]).Translation.Length());

            Transforms2D.Lerp(new[] { Vector2.Zero }, new[] { new Vector2(4, 8) }, new[] { 0.25f }, positions);
            Transforms2D.LerpAngles(new[] { 0.5f }, new[] { 2 * MathF.PI - 0.5f }, new[] { 0.25f }, angles);
            Assert.Equal(new Vector2(1, 2), positions[0]);
            Assert.Near(0.25f, angles[0]);
        }

        [Test]
        public static void AnEndlessBoxStaysEndlessAlongOneAxis()
        {
            Aabb[] strip = { new Aabb(Vector3.Zero, new Vector3(float.PositiveInfinity, 1, 1)) }, moved = new Aabb[1];
            Transforms.TransformBoxes(new[] { Matrix4x4.CreateTranslation(Point) }, strip, moved);
            Assert.Equal(new Aabb(Point, strip[0].Max + Point), moved[0]);
        }

        [Test]
        public static void ACopyOfAGeneratorReplaysIt()
        {
            var random = new SeededRandom(5);
            var (copy, rolls) = (new SeededRandom { State = random.State }, new int[200]);
            random.Fill(rolls, 1, 6);
            Assert.Sequence(rolls, rolls.Select(_ => copy.NextInt(1, 6)).ToArray());
            Assert.Sequence(Enumerable.Range(1, 6), rolls.Distinct().OrderBy(roll => roll));
            Assert.Near(1, random.NextDirection().Length());
            Assert.Near(MathF.Atan2(1, -2), PortableMath.Atan2(1, -2));
            Assert.Near(8, PortableMath.Pow(2, 3));
            Assert.Near(MathF.Cos(2), PortableMath.Cos(2));
        }

        [Test]
        public static void SmallAndPooledBatchesMakeNoGarbage()
        {
            var (points, rotations, matrices) = (new Vector3[410_000], new Quaternion[100], new Matrix4x4[100]);
            Assert.NoGarbage(() =>
            {
                Transforms.TransformPoints(TransformStep.Translate(Point).ToMatrix(), points, points);
                Transforms.Compose(points.AsSpan(0, 100), rotations, points.AsSpan(0, 100), matrices);
            });
        }
    }
}
