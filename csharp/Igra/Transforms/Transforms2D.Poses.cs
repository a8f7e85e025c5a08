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
    public static unsafe partial class Transforms2D
    {
        /// <summary>Builds matrices that scale, then rotate, then translate.</summary>
        public static void Compose(ReadOnlySpan<Vector2> positions, ReadOnlySpan<float> angles,
            ReadOnlySpan<Vector2> scales, Span<Matrix2D> results)
        {
            Load();
            RequireLength(angles.Length, positions.Length, nameof(angles));
            RequireLength(scales.Length, positions.Length, nameof(scales));
            RequireRoom(results.Length, positions.Length, nameof(results));
            fixed (Vector2* positionsAt = positions.Pinnable(), scalesAt = scales.Pinnable())
            fixed (float* anglesAt = angles.Pinnable())
            fixed (Matrix2D* resultsAt = results)
            {
                Check((int)Compose(positionsAt, anglesAt, scalesAt, positions.Length, resultsAt));
            }
        }

        /// <summary>Undoes <c>Compose</c>. A mirror gives a negative x scale, and shear is lost.</summary>
        public static void Decompose(ReadOnlySpan<Matrix2D> matrices, Span<Vector2> positions, Span<float> angles,
            Span<Vector2> scales)
        {
            Load();
            RequireRoom(positions.Length, matrices.Length, nameof(positions));
            RequireRoom(angles.Length, matrices.Length, nameof(angles));
            RequireRoom(scales.Length, matrices.Length, nameof(scales));
            fixed (Matrix2D* matricesAt = matrices.Pinnable())
            fixed (Vector2* positionsAt = positions, scalesAt = scales)
            fixed (float* anglesAt = angles)
            {
                Check((int)Decompose(matricesAt, matrices.Length, positionsAt, anglesAt, scalesAt));
            }
        }

        /// <summary>Blends positions or scales, by a weight for all or for each.</summary>
        public static void Lerp(ReadOnlySpan<Vector2> from, ReadOnlySpan<Vector2> to, ReadOnlySpan<float> weights,
            Span<Vector2> results)
        {
            Load();
            RequireLength(to.Length, from.Length, nameof(to));
            RequireRoom(results.Length, from.Length, nameof(results));
            RequireApart(from, results);
            RequireApart(to, results);
            fixed (Vector2* fromAt = from.Pinnable(), toAt = to.Pinnable(), resultsAt = results)
            fixed (float* weightsAt = weights.Pinnable())
            {
                Check((int)Lerp(fromAt, toAt, weightsAt, weights.Length, from.Length, resultsAt));
            }
        }

        /// <summary>Blends angles the short way round, by a weight for all or for each.</summary>
        public static void LerpAngles(ReadOnlySpan<float> from, ReadOnlySpan<float> to, ReadOnlySpan<float> weights,
            Span<float> results)
        {
            Load();
            RequireLength(to.Length, from.Length, nameof(to));
            RequireRoom(results.Length, from.Length, nameof(results));
            RequireApart(from, results);
            RequireApart(to, results);
            RequireApart(weights, results);
            fixed (float* fromAt = from.Pinnable(), toAt = to.Pinnable(), resultsAt = results)
            fixed (float* weightsAt = weights.Pinnable())
            {
                Check((int)LerpAngles(fromAt, toAt, weightsAt, weights.Length, from.Length,
                    resultsAt));
            }
        }
    }
}
