#nullable enable
using System;
using static Igra.Interop;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public static unsafe partial class Transforms
    {
        /// <summary>Builds matrices that scale, then rotate, then translate.</summary>
        public static void Compose(ReadOnlySpan<Vector3> positions, ReadOnlySpan<Quaternion> rotations,
            ReadOnlySpan<Vector3> scales, Span<Matrix4x4> results) =>
            TransformBatches<Matrix4x4, Vector3>.Compose(positions, rotations, scales, results);

        /// <summary>Undoes <c>Compose</c>. A mirror gives a negative x scale, and shear is lost.</summary>
        public static void Decompose(ReadOnlySpan<Matrix4x4> matrices, Span<Vector3> positions,
            Span<Quaternion> rotations, Span<Vector3> scales) =>
            TransformBatches<Matrix4x4, Vector3>.Decompose(matrices, positions, rotations, scales);

        /// <summary>Blends positions or scales, by a weight for all or for each.</summary>
        public static void Lerp(ReadOnlySpan<Vector3> from, ReadOnlySpan<Vector3> to, ReadOnlySpan<float> weights,
            Span<Vector3> results) => TransformBatches<Matrix4x4, Vector3>.Lerp(from, to, weights, results);

        /// <summary>
        /// Blends rotations the short way round, faster in the middle, by a weight for all or for each.
        /// </summary>
        public static void Lerp(ReadOnlySpan<Quaternion> from, ReadOnlySpan<Quaternion> to,
            ReadOnlySpan<float> weights, Span<Quaternion> results)
        {
            TransformBatches<Matrix4x4, Vector3>.RequireBlend(from, to, results);
            fixed (Quaternion* fromAt = from.Pinnable(), toAt = to.Pinnable(), resultsAt = results)
            fixed (float* weightsAt = weights.Pinnable())
            {
                Check(Lerp(fromAt, toAt, weightsAt, weights.Length, from.Length, resultsAt));
            }
        }

        /// <summary>Blends rotations the short way round at a steady rate, by a weight for all or for each.</summary>
        public static void Slerp(ReadOnlySpan<Quaternion> from, ReadOnlySpan<Quaternion> to,
            ReadOnlySpan<float> weights, Span<Quaternion> results)
        {
            TransformBatches<Matrix4x4, Vector3>.RequireBlend(from, to, results);
            fixed (Quaternion* fromAt = from.Pinnable(), toAt = to.Pinnable(), resultsAt = results)
            fixed (float* weightsAt = weights.Pinnable())
            {
                Check(Slerp(fromAt, toAt, weightsAt, weights.Length, from.Length, resultsAt));
            }
        }

        /// <summary>The rotation of each rotating or look-at step. Any other gives the identity.</summary>
        public static void Build(ReadOnlySpan<TransformStep> steps, Span<Quaternion> results, Span<Outcome> outcomes)
        {
            Load();
            RequireRoom(results.Length, steps.Length, nameof(results));
            RequireRoom(outcomes.Length, steps.Length, nameof(outcomes));
            fixed (TransformStep* stepsAt = steps.Pinnable())
            fixed (Quaternion* resultsAt = results)
            fixed (Outcome* outcomesAt = outcomes)
            {
                Check(Build(stepsAt, steps.Length, resultsAt, outcomesAt));
            }
        }

        /// <summary>Each rotation's angles in Unity's order: about z, then x, then y.</summary>
        public static void EulerAngles(ReadOnlySpan<Quaternion> rotations, Span<Vector3> results)
        {
            Load();
            RequireRoom(results.Length, rotations.Length, nameof(results));
            fixed (Quaternion* rotationsAt = rotations.Pinnable())
            fixed (Vector3* resultsAt = results)
            {
                Check(EulerAngles(rotationsAt, rotations.Length, resultsAt));
            }
        }

        /// <summary>Moves positions at steady velocities.</summary>
        public static void Move(Span<Vector3> positions, ReadOnlySpan<Vector3> velocities, float seconds)
        {
            Load();
            RequireLength(velocities.Length, positions.Length, nameof(velocities));
            fixed (Vector3* at = positions)
            fixed (Vector3* rates = velocities.Pinnable())
            {
                Check(Move(at, rates, positions.Length, seconds));
            }
        }

        /// <summary>Turns rotations at steady rates, in radians a second about world axes.</summary>
        public static void Turn(Span<Quaternion> rotations, ReadOnlySpan<Vector3> angularVelocities, float seconds)
        {
            Load();
            RequireLength(angularVelocities.Length, rotations.Length, nameof(angularVelocities));
            fixed (Quaternion* at = rotations)
            fixed (Vector3* rates = angularVelocities.Pinnable())
            {
                Check(Turn(at, rates, rotations.Length, seconds));
            }
        }
    }
}
