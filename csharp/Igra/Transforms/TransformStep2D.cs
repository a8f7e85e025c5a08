#nullable enable
using System;
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public readonly unsafe partial struct TransformStep2D
    {
        private TransformStep2D(int kind, Vector2 vector, Vector2 pivot = default, Vector2 second = default,
            float amount = 0) =>
            (this.kind, this.vector, this.second, this.amount, this.pivot) = (kind, vector, second, amount, pivot);

        /// <summary>Moves by an offset.</summary>
        public static TransformStep2D Translate(Vector2 offset) => new TransformStep2D(IGRA_STEP_TRANSLATE, offset);

        /// <summary>Scales each axis by its factor.</summary>
        public static TransformStep2D Scale(Vector2 factors, Vector2 pivot = default) =>
            new TransformStep2D(IGRA_STEP_SCALE, factors, pivot);

        /// <summary>Scales along one direction only.</summary>
        public static TransformStep2D ScaleAlong(Vector2 direction, float factor, Vector2 pivot = default) =>
            new TransformStep2D(IGRA_STEP_SCALE_ALONG, direction, pivot, amount: factor);

        /// <summary>Turns about a point. A positive angle turns x toward y.</summary>
        public static TransformStep2D Rotate(float angle, Vector2 pivot = default) =>
            new TransformStep2D(IGRA_STEP_ROTATE, default, pivot, amount: angle);

        /// <summary>Places an object at the eye, with its +x toward the target.</summary>
        public static TransformStep2D LookAt(Vector2 eye, Vector2 target) =>
            new TransformStep2D(IGRA_STEP_LOOK_AT, target, eye);

        /// <summary>The shortest turn from one direction to another.</summary>
        public static TransformStep2D RotateFromTo(Vector2 from, Vector2 to, Vector2 pivot = default) =>
            new TransformStep2D(IGRA_STEP_ROTATE_FROM_TO, from, pivot, to);

        /// <summary>Reflects through the line through the pivot.</summary>
        public static TransformStep2D ReflectInLine(Vector2 direction, Vector2 pivot = default) =>
            new TransformStep2D(IGRA_STEP_REFLECT_IN_LINE, direction, pivot);

        /// <summary>Reflects through a point.</summary>
        public static TransformStep2D ReflectInPoint(Vector2 pivot) =>
            new TransformStep2D(IGRA_STEP_REFLECT_IN_POINT, default, pivot);

        /// <summary>
        /// Slides each point by an amount for each unit of its height above the line through the pivot.
        /// </summary>
        public static TransformStep2D Shear(Vector2 slidePerUnit, Vector2 normal, Vector2 pivot = default) =>
            new TransformStep2D(IGRA_STEP_SHEAR, slidePerUnit, pivot, normal);

        /// <summary>The step's matrix.</summary>
        public Matrix2D ToMatrix()
        {
            Matrix2D result;
            Outcome outcome;
            Transforms2D.Build(stackalloc[] { this }, new Span<Matrix2D>(&result, 1), new Span<Outcome>(&outcome, 1));
            return outcome == Outcome.Found ? result
                : throw new InvalidOperationException("The step has a zero direction, or is not finite.");
        }
    }
}
