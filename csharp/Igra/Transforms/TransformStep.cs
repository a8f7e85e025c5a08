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
    public readonly unsafe partial struct TransformStep
    {
        private TransformStep(int kind, Vector3 vector, Vector3 pivot = default, Vector3 second = default,
            float amount = 0) =>
            (this.kind, this.vector, this.second, this.amount, this.pivot) = (kind, vector, second, amount, pivot);

        /// <summary>Moves by an offset.</summary>
        public static TransformStep Translate(Vector3 offset) => new TransformStep(IGRA_STEP_TRANSLATE, offset);

        /// <summary>Scales each axis by its factor.</summary>
        public static TransformStep Scale(Vector3 factors, Vector3 pivot = default) =>
            new TransformStep(IGRA_STEP_SCALE, factors, pivot);

        /// <summary>Scales along one direction only.</summary>
        public static TransformStep ScaleAlong(Vector3 direction, float factor, Vector3 pivot = default) =>
            new TransformStep(IGRA_STEP_SCALE_ALONG, direction, pivot, amount: factor);

        /// <summary>Turns about the line through the pivot. About z, a positive angle turns x toward y.</summary>
        public static TransformStep Rotate(Vector3 axis, float angle, Vector3 pivot = default) =>
            new TransformStep(IGRA_STEP_ROTATE, axis, pivot, amount: angle);

        /// <summary>Turns by three angles in Unity's order: about z, then x, then y.</summary>
        public static TransformStep RotateEuler(Vector3 angles, Vector3 pivot = default) =>
            new TransformStep(IGRA_STEP_ROTATE_EULER, angles, pivot);

        /// <summary>Places an object at the eye, with its +z toward the target and its +y near up.</summary>
        public static TransformStep LookAt(Vector3 eye, Vector3 target, Vector3 up) =>
            new TransformStep(IGRA_STEP_LOOK_AT, target, eye, up);

        /// <summary>Mirrors in the plane through the pivot.</summary>
        public static TransformStep ReflectInPlane(Vector3 normal, Vector3 pivot = default) =>
            new TransformStep(IGRA_STEP_REFLECT_IN_PLANE, normal, pivot);

        /// <summary>The shortest turn from one direction to another.</summary>
        public static TransformStep RotateFromTo(Vector3 from, Vector3 to, Vector3 pivot = default) =>
            new TransformStep(IGRA_STEP_ROTATE_FROM_TO, from, pivot, to);

        /// <summary>Reflects through the line through the pivot.</summary>
        public static TransformStep ReflectInLine(Vector3 direction, Vector3 pivot = default) =>
            new TransformStep(IGRA_STEP_REFLECT_IN_LINE, direction, pivot);

        /// <summary>Reflects through a point.</summary>
        public static TransformStep ReflectInPoint(Vector3 pivot) =>
            new TransformStep(IGRA_STEP_REFLECT_IN_POINT, default, pivot);

        /// <summary>
        /// Slides each point by an amount for each unit of its height above the plane through the pivot.
        /// </summary>
        public static TransformStep Shear(Vector3 slidePerUnit, Vector3 normal, Vector3 pivot = default) =>
            new TransformStep(IGRA_STEP_SHEAR, slidePerUnit, pivot, normal);

        /// <summary>The step's matrix.</summary>
        public Matrix4x4 ToMatrix()
        {
            Matrix4x4 result;
            Outcome outcome;
            Transforms.Build(stackalloc[] { this }, new Span<Matrix4x4>(&result, 1), new Span<Outcome>(&outcome, 1));
            return outcome == Outcome.Found ? result
                : throw new InvalidOperationException("The step has a zero direction, or is not finite.");
        }

        /// <summary>The rotation of a rotating or look-at step.</summary>
        public Quaternion ToRotation()
        {
            Quaternion result;
            Outcome outcome;
            Transforms.Build(stackalloc[] { this }, new Span<Quaternion>(&result, 1), new Span<Outcome>(&outcome, 1));
            return outcome == Outcome.Found ? result
                : throw new InvalidOperationException("The step is no rotation, has a zero direction, or is not finite.");
        }
    }
}
