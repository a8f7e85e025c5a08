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
            ReadOnlySpan<Vector3> scales, Span<Matrix4x4> results)
        {
            Load();
            RequireLength(rotations.Length, positions.Length, nameof(rotations));
            RequireLength(scales.Length, positions.Length, nameof(scales));
            RequireRoom(results.Length, positions.Length, nameof(results));
            fixed (Vector3* positionsAt = positions.Pinnable(), scalesAt = scales.Pinnable())
            fixed (Quaternion* rotationsAt = rotations.Pinnable())
            fixed (Matrix4x4* resultsAt = results)
            {
                Check((int)Compose(positionsAt, rotationsAt, scalesAt, positions.Length, resultsAt));
            }
        }

        /// <summary>Undoes <c>Compose</c>. A mirror gives a negative x scale, and shear is lost.</summary>
        public static void Decompose(ReadOnlySpan<Matrix4x4> matrices, Span<Vector3> positions,
            Span<Quaternion> rotations, Span<Vector3> scales)
        {
            Load();
            RequireRoom(positions.Length, matrices.Length, nameof(positions));
            RequireRoom(rotations.Length, matrices.Length, nameof(rotations));
            RequireRoom(scales.Length, matrices.Length, nameof(scales));
            fixed (Matrix4x4* matricesAt = matrices.Pinnable())
            fixed (Vector3* positionsAt = positions, scalesAt = scales)
            fixed (Quaternion* rotationsAt = rotations)
            {
                Check((int)Decompose(matricesAt, matrices.Length, positionsAt, rotationsAt, scalesAt));
            }
        }

        /// <summary>Blends positions or scales, by a weight for all or for each.</summary>
        public static void Lerp(ReadOnlySpan<Vector3> from, ReadOnlySpan<Vector3> to, ReadOnlySpan<float> weights,
            Span<Vector3> results)
        {
            Load();
            RequireLength(to.Length, from.Length, nameof(to));
            RequireRoom(results.Length, from.Length, nameof(results));
            RequireApart(from, results);
            RequireApart(to, results);
            fixed (Vector3* fromAt = from.Pinnable(), toAt = to.Pinnable(), resultsAt = results)
            fixed (float* weightsAt = weights.Pinnable())
            {
                Check((int)Lerp(fromAt, toAt, weightsAt, weights.Length, from.Length, resultsAt));
            }
        }

        /// <summary>
        /// Blends rotations the short way round, faster in the middle, by a weight for all or for each.
        /// </summary>
        public static void Lerp(ReadOnlySpan<Quaternion> from, ReadOnlySpan<Quaternion> to,
            ReadOnlySpan<float> weights, Span<Quaternion> results)
        {
            Load();
            RequireLength(to.Length, from.Length, nameof(to));
            RequireRoom(results.Length, from.Length, nameof(results));
            RequireApart(from, results);
            RequireApart(to, results);
            fixed (Quaternion* fromAt = from.Pinnable(), toAt = to.Pinnable(), resultsAt = results)
            fixed (float* weightsAt = weights.Pinnable())
            {
                Check((int)Lerp(fromAt, toAt, weightsAt, weights.Length, from.Length, resultsAt));
            }
        }

        /// <summary>Blends rotations the short way round at a steady rate, by a weight for all or for each.</summary>
        public static void Slerp(ReadOnlySpan<Quaternion> from, ReadOnlySpan<Quaternion> to,
            ReadOnlySpan<float> weights, Span<Quaternion> results)
        {
            Load();
            RequireLength(to.Length, from.Length, nameof(to));
            RequireRoom(results.Length, from.Length, nameof(results));
            RequireApart(from, results);
            RequireApart(to, results);
            fixed (Quaternion* fromAt = from.Pinnable(), toAt = to.Pinnable(), resultsAt = results)
            fixed (float* weightsAt = weights.Pinnable())
            {
                Check((int)Slerp(fromAt, toAt, weightsAt, weights.Length, from.Length, resultsAt));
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
                Check((int)Build(stepsAt, steps.Length, resultsAt, outcomesAt));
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
                Check((int)EulerAngles(rotationsAt, rotations.Length, resultsAt));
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
                Check((int)Move(at, rates, positions.Length, seconds));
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
                Check((int)Turn(at, rates, rotations.Length, seconds));
            }
        }
    }
}
